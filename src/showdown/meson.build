library_sources += files('check.c', 'pots.c', 'reason.c', 'showdown.c')
program_sources += files(
  '../cli/showdown.c',
  '../cli/showdown_file.c',
  '../cli/showdown_json.c',
  '../cli/showdown_text.c',
  'line.c',
  'words.c',
  'written.c',
)
