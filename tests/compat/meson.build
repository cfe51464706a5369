# What each release promised. Its folder holds its headers, and what it read and wrote: never edit them.
compat_tests += files('test_recorded_commands.py', 'test_saved_benchmarks.py')

# Neither release ran on Windows.
if cmocka.found() and system != 'windows'
  foreach release : ['0.1', '0.2']
    foreach age, headers : {'old': include_directories(release / 'include'), 'new': public_includes}
      name = 'test_abi_@0@_@1@_headers'.format(release.underscorify(), age)
      test(
        name,
        executable(
          name,
          release / 'test_abi.c',
          include_directories: headers,
          link_with: handrank_library.get_shared_lib(),
          dependencies: [cmocka, system_library],
          override_options: quick_to_build,
        ),
        suite: 'compat',
      )
    endforeach
  endforeach
endif
