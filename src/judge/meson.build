program_sources += files('judge.c', 'rules.c')
