unit_tests += files(
  'test_equity_batch.c',
  'test_equity_budget.c',
  'test_equity_calls.c',
  'test_equity_details.c',
  'test_equity_exact.c',
  'test_equity_omaha.c',
  'test_equity_sampled.c',
  'test_range.c',
)
cli_tests += files('test_equity_command.py', 'test_range_command.py', 'test_range_files.py')
tools_tests += files('test_equity_preflop.py')
