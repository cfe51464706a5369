unit_tests += files('test_board.c', 'test_index.c', 'test_sweeps.c')
