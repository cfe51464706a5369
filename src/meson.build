# Each layer includes only those before it.
subdir('lib')
subdir('rows')
subdir('check')
subdir('cli')

program_parts = static_library(
  'program',
  rows_sources + check_sources + cli_sources,
  include_directories: private_includes,
  dependencies: [threads, xxhash, math, system_library],
  override_options: target_options,
  gnu_symbol_visibility: 'hidden',
  build_by_default: false,
  pic: true,
)

# Everything, private headers included: for the program, the tests and the benchmarks.
program_dep = declare_dependency(
  link_with: [program_parts, handrank_library.get_static_lib()],
  include_directories: private_includes,
  dependencies: [threads, xxhash, math, system_library],
)
