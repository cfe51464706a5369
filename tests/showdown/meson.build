unit_tests += files('test_amounts.c', 'test_expected.c', 'test_pots.c', 'test_showdown.c')
cli_tests += files('test_showdown_command.py', 'test_showdown_file.py', 'test_showdown_money.py')
