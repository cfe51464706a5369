# Each folder lists its tests, by suite. `unit` and `slow` tests are C files that use cmocka; `cli`
# and `tools` tests are Python files that use unittest. Sanitizer and emulator runs leave out
# `slow`, `tools` and `compat`, which has both kinds.
unit_tests = []
slow_tests = []
cli_tests = []
tools_tests = []
compat_tests = []

cmocka = dependency('cmocka', required: false)
python = find_program('python3', required: false)

subdir('unit')
subdir('cli')
subdir('showdown')
subdir('equity')
subdir('verify')
subdir('judge')
subdir('bench')
subdir('install')
subdir('compat')

fs = import('fs')

if get_option('fuzz')
  subdir('fuzz')
endif

if cmocka.found()
  test_support = static_library(
    'test-support',
    'unit/support.c',
    dependencies: [program_dep.partial_dependency(includes: true), cmocka],
  )
  foreach suite, sources : {'unit': unit_tests, 'slow': slow_tests}
    foreach source : sources
      test_program = executable(
        fs.stem(source),
        source,
        include_directories: 'unit',
        link_with: test_support,
        dependencies: [program_dep, cmocka],
      )
      test(fs.stem(source), test_program, suite: suite, timeout: 300)
    endforeach
  endforeach
else
  warning('cmocka is missing, so the unit tests are left out (Debian: libcmocka-dev)')
endif

if python.found() and not meson.is_cross_build()
  foreach suite, sources : {'cli': cli_tests, 'tools': tools_tests, 'compat': compat_tests}
    foreach source : sources
      test(
        fs.stem(source),
        python,
        args: ['-B', source, '-v'],
        env: {
          'HANDRANK': handrank_program.full_path(),
          'PYTHONPATH': meson.current_source_dir() / 'cli',
        },
        depends: handrank_program,
        suite: suite,
        timeout: 600,
      )
    endforeach
  endforeach
endif
