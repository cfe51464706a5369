unit_tests += files('test_answers.c', 'test_edge_cases.c', 'test_self_check.c')

# These tests need a second program: an evaluator with faults to order.
if python.found() and not meson.is_cross_build()
  suspect = executable('suspect', 'suspect.c')
  suites = {'test_verify_child': 'cli', 'test_verify_faults': 'tools', 'test_verify_games': 'tools'}
  foreach name, suite : suites
    test(
      name,
      python,
      args: ['-B', files(name + '.py'), '-v'],
      env: {
        'HANDRANK': handrank_program.full_path(),
        'SUSPECT': suspect.full_path(),
        'PYTHONPATH': meson.current_source_dir() / '..' / 'cli',
      },
      depends: [handrank_program, suspect],
      suite: suite,
      timeout: 600,
    )
  endforeach
endif
