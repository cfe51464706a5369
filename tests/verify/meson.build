unit_tests += files('test_answers.c', 'test_self_check.c')
slow_tests += files('test_edge_cases.c')
cli_tests += files('test_verify_briefly.py')

# These tests need a second program: an evaluator with faults to order.
if python.found() and not meson.is_cross_build()
  suspect = executable('suspect', 'suspect.c')
  foreach name : ['test_verify_child', 'test_verify_faults', 'test_verify_games']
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
      suite: 'tools',
      timeout: 600,
    )
  endforeach
endif
