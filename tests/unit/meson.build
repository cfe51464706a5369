unit_tests += files(
  'test_cards.c',
  'test_describe.c',
  'test_eval.c',
  'test_hand.c',
  'test_kernels.c',
  'test_parse_lines.c',
  'test_scoring.c',
  'test_small_stack.c',
  'test_system.c',
  'test_table_reader.c',
  'test_threads.c',
  'test_wild.c',
  'test_winners.c',
)
slow_tests += files('test_exhaustive.c')
