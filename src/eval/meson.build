library_sources += files(
  'best.c',
  'compare.c',
  'eval.c',
)
