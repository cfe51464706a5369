cli_tests += files('test_judge.py')
