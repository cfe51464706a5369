program_sources += files(
  'batch.c',
  'chunk.c',
  'pipeline.c',
  'scan.c',
  'score.c',
  'score_array.c',
  'score_text.c',
  'top.c',
)
