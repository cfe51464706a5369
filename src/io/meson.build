program_sources += files('fault.c')
