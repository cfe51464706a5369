program_sources += files(
  'classes.c',
  'edge_cases.c',
  'staging.c',
)
