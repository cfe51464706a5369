unit_tests += files('test_history_engine.c')
cli_tests += files(
  'test_history_command.py',
  'test_history_formats.py',
  'test_history_played.py',
)
