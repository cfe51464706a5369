unit_tests += files(
  'test_cards.c',
  'test_describe.c',
  'test_eval.c',
  'test_hand.c',
  'test_kernels.c',
  'test_parse_lines.c',
  'test_record.c',
  'test_scoring.c',
  'test_source.c',
  'test_cell_kernels.c',
  'test_table_reader.c',
  'test_threads.c',
  'test_wild.c',
  'test_winners.c',
)
# The first needs threads with a small stack, which Wine raises to 1 MiB. The second tests cgroups.
if system == 'linux'
  unit_tests += files('test_small_stack.c', 'test_system.c')
endif
slow_tests += files('test_exhaustive.c')
