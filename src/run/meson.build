program_sources += files(
  'batch.c',
  'chunk.c',
  'pipeline.c',
  'scan.c',
  'scan_commit.c',
  'scan_take.c',
  'score.c',
  'score_array.c',
  'score_text.c',
  'top.c',
)
