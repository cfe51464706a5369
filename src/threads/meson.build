library_sources += files('cores.c', 'workers.c')
