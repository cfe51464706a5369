library_sources += files('check.c', 'pots.c', 'reason.c', 'showdown.c')
program_sources += files(
  'line.c',
  'words.c',
  'written.c',
)
