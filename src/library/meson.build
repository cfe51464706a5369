handrank_library = both_libraries(
  'handrank',
  library_sources,
  c_args: kernel_defines,
  link_whole: vector_kernels,
  include_directories: private_includes,
  dependencies: [threads, math],
  override_options: target_options,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  soversion: '0',
  install: installs,
)

# A parent project gets the static library, since a subproject installs nothing.
handrank_dep = declare_dependency(
  link_with: handrank_library.get_static_lib(),
  include_directories: public_includes,
  dependencies: [threads, math],
)
meson.override_dependency('handrank', handrank_dep)

if installs
  install_subdir(meson.project_source_root() / 'include/handrank', install_dir: get_option('includedir'))
  import('pkgconfig').generate(handrank_library, description: 'Poker hand evaluator')
endif
