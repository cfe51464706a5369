# What only Windows does, and what the tests need under Wine.
windows_helpers = []
if system == 'windows'
  windows_helpers += executable('misfit', 'misfit.c')
  zlib = cc.find_library('z', static: true, required: false)
  if zlib.found()
    windows_helpers += executable('gzip', 'gzip.c', dependencies: zlib)
  endif
  windows_helpers += suspects + [handrank_library.get_shared_lib()]
  cli_tests += files('test_windows.py')
endif
