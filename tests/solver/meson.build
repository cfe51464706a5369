unit_tests += files('test_index.c')
