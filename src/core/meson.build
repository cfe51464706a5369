library_sources += files(
  'cards.c',
  'deal.c',
  'describe.c',
  'error.c',
  'games.c',
  'text.c',
  'tokenizer.c',
  'version.c',
  'words.c',
)
