unit_tests += files('test_answers.c', 'test_callback.c', 'test_self_check.c')
slow_tests += files('test_edge_cases.c', 'test_patterns.c')
cli_tests += files('test_verify_briefly.py')

# These tests need other programs: evaluators with faults to order.
if runs_program
  on_handrank = declare_dependency(
    link_with: handrank_library.get_static_lib(),
    include_directories: public_includes,
    dependencies: [threads, math],
  )
  suspects = [
    executable('suspect', 'suspect.c'),
    executable('payer', 'payer.c', dependencies: on_handrank),
    executable('spoilt_command', 'spoilt_command.c', 'spoilt.c', dependencies: on_handrank),
    shared_module(
      'spoilt',
      'spoilt.c',
      name_prefix: '',
      name_suffix: 'so',
      link_args: system == 'windows' ? ['-Wl,--export-all-symbols'] : [],
      dependencies: on_handrank,
    ),
  ]
  foreach part : ['child', 'faults', 'games', 'library', 'reports', 'showdowns']
    name = 'test_verify_' + part
    test(
      name,
      python,
      args: ['-B', files(name + '.py'), '-v'],
      env: {
        'HANDRANK': handrank_program.full_path(),
        'PYTHONPATH': meson.current_source_dir() / '..' / 'cli',
      },
      depends: [handrank_program, suspects],
      suite: 'tools',
      timeout: 600,
    )
  endforeach
endif
