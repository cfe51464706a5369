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
