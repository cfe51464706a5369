program_sources += files(
  'kernel.c',
  'rank.c',
  'score.c',
)
