unit_tests += files('test_labels.c')
cli_tests += files('test_label_columns.py')
