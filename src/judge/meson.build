program_sources += files('../cli/judge.c', 'judge.c', 'rules.c')
