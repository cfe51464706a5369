# The generator runs on the build machine, so that cross builds work.
generator_program = executable(
  'handrank-gen',
  files(
    'emit.c',
    'faces.c',
    'games.c',
    'hand.c',
    'hashes.c',
    'index.c',
    'main.c',
    'omaha.c',
    'orders.c',
    'prove.c',
    'rules.c',
    'wild.c',
  ),
  '../src/lib/core/game_list.c',
  c_args: '-DXXH_NO_INLINE_HINTS=1', # GCC cannot force its inlining at this level
  include_directories: private_includes,
  dependencies: native_xxhash,
  override_options: ['c_std=c11', 'optimization=1'],
  native: true,
)

tables_source = custom_target(
  'tables',
  output: 'tables.c',
  command: [generator_program, '@OUTPUT@'],
)
