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

# cli/support.py starts a Windows program through Wine.
runs_program = python.found() and (not meson.is_cross_build() or system == 'windows')

# Optimising a test's own code costs more time than it saves. The library keeps its level.
quick_to_build = get_option('optimization') in ['2', '3'] ? ['optimization=g'] : []

subdir('unit')
subdir('cli')
subdir('showdown')
subdir('history')
subdir('equity')
subdir('solver')
subdir('labels')
subdir('verify')
subdir('judge')
subdir('bench')
subdir('install')
subdir('compat')
subdir('windows')

fs = import('fs')

if get_option('fuzz')
  subdir('fuzz')
endif

if cmocka.found()
  test_support = static_library(
    'test-support',
    'unit/support.c',
    system == 'windows' ? 'unit/os/windows.c' : 'unit/os/posix.c',
    dependencies: [program_dep.partial_dependency(includes: true), cmocka],
  )
  foreach suite, sources : {'unit': unit_tests, 'slow': slow_tests}
    foreach source : sources
      test_program = executable(
        fs.stem(source),
        source,
        c_args: '-DXXH_NO_INLINE_HINTS=1',
        include_directories: 'unit',
        link_with: test_support,
        dependencies: [program_dep, cmocka],
        override_options: suite == 'unit' ? quick_to_build : [],
      )
      test(fs.stem(source), test_program, suite: suite, timeout: 300)
    endforeach
  endforeach
else
  warning('cmocka is missing, so the unit tests are left out (Debian: libcmocka-dev)')
endif

if runs_program
  # scripts/test builds only what a test depends on.
  installed_libraries = [handrank_library.get_shared_lib(), handrank_library.get_static_lib()]
  also_needs = {
    'cli': windows_helpers,
    'tools': bench_programs + installed_libraries + suspects,
    'compat': bench_programs,
  }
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
        depends: [handrank_program, also_needs[suite]],
        suite: suite,
        timeout: 600,
      )
    endforeach
  endforeach
endif
