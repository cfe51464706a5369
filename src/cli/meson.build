program_sources += files(
  'arguments.c',
  'common_flags.c',
  'deal.c',
  'help.c',
  'output.c',
  'report.c',
  'signals.c',
  'terminal.c',
)
