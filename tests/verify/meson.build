unit_tests += files('test_edge_cases.c')
