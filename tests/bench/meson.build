tools_tests += files('test_bench_tool.py', 'test_scripts.py')
