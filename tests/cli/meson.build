cli_tests += files(
  'test_corpus.py',
  'test_faults.py',
  'test_input.py',
  'test_npy.py',
  'test_output.py',
  'test_usage.py',
)
