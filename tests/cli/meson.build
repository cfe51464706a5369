cli_tests += files('test_usage.py')
