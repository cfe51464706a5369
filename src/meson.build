# Each folder adds its files to the library or to the program.
library_sources = [tables_source]
program_sources = []

subdir('core')
subdir('kernel')
subdir('eval')
subdir('showdown')
subdir('threads')
subdir('equity')

subdir('reference')
subdir('io')
subdir('run')
subdir('verify')
subdir('judge')
subdir('cli')

subdir('library')

program_parts = static_library(
  'program',
  program_sources,
  include_directories: private_includes,
  dependencies: [threads, xxhash, math],
  override_options: target_options,
  gnu_symbol_visibility: 'hidden',
  build_by_default: false,
  pic: true,
)

# Everything, private headers included: for the program, the tests and the benchmarks.
program_dep = declare_dependency(
  link_with: [program_parts, handrank_library.get_static_lib()],
  include_directories: private_includes,
  dependencies: [threads, xxhash, math],
)
