library_sources += files('check.c', 'pots.c', 'reason.c', 'showdown.c')
