# What 0.1 promised. include/ holds its headers, and files/ what it read and wrote: never edit them.
compat_tests += files('test_recorded_commands.py', 'test_saved_benchmarks.py')

if cmocka.found()
  foreach name, headers : {
    'test_abi_old_headers': include_directories('include'),
    'test_abi_new_headers': public_includes,
  }
    test(
      name,
      executable(
        name,
        'test_abi.c',
        include_directories: headers,
        link_with: handrank_library.get_shared_lib(),
        dependencies: [cmocka, cc.find_library('dl', required: false)],
      ),
      suite: 'compat',
    )
  endforeach
endif
