cli_tests += files(
  'test_advice.py',
  'test_annotate.py',
  'test_corpus.py',
  'test_faults.py',
  'test_input.py',
  'test_npy.py',
  'test_output.py',
  'test_random_tables.py',
  'test_tables.py',
  'test_usage.py',
  'test_wild_games.py',
)
