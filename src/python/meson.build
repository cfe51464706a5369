extension_sources = files(
  'arrow.c',
  'convert.c',
  'deal.c',
  'describe.c',
  'equity.c',
  'files.c',
  'hints.c',
  'history.c',
  'history_stream.c',
  'module.c',
  'objects.c',
  'range.c',
  'rank.c',
  'row.c',
  'run_table.c',
  'score.c',
  'showdown.c',
  'solver.c',
  'table.c',
  'verify.c',
  'winners.c',
)

# The other system's Python cannot run here to describe itself. The stable ABI needs only its headers.
if get_option('python_prefix') != ''
  prefix = get_option('python_prefix')
  on_windows = system == 'windows'
  headers = prefix / (on_windows ? 'include' : 'include/python3.11')
  shared_module(
    '_core',
    extension_sources,
    name_prefix: '',
    name_suffix: on_windows ? 'pyd' : 'abi3.so',
    c_args: ['-DPy_LIMITED_API=0x030B0000', '-isystem' + headers] + (on_windows ? ['-DMS_WIN64'] : []),
    link_args: on_windows ? [prefix / 'python3.dll'] : [],
    dependencies: program_dep,
  )
  subdir_done()
endif

# pip brings its own Meson. Builds without Python never come here, and work on an older one.
if meson.version().version_compare('>=1.3')
  interpreter = import('python').find_installation(pure: false)

  interpreter.extension_module(
    '_core',
    extension_sources,
    include_directories: private_includes,
    link_with: [program_parts, handrank_library.get_static_lib()],
    # Another copy of the library in the same process must not take the place of this one.
    link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
    dependencies: [threads, xxhash, math, system_library],
    limited_api: '3.11',
    subdir: 'handrank',
    install: true,
  )
else
  error('the Python package needs Meson 1.3 or later; "pip install ." fetches one')
endif

interpreter.install_sources(
  files(
    'handrank/__init__.py',
    'handrank/__main__.py',
    'handrank/_annotate.py',
    'handrank/_board.py',
    'handrank/_cards.py',
    'handrank/_columns.py',
    'handrank/_convert.py',
    'handrank/_core.pyi',
    'handrank/_deals.py',
    'handrank/_describe.py',
    'handrank/_equity.py',
    'handrank/_files.py',
    'handrank/_frames.py',
    'handrank/_history.py',
    'handrank/_index.py',
    'handrank/_messages.py',
    'handrank/_options.py',
    'handrank/_ranges.py',
    'handrank/_results.py',
    'handrank/_roles.py',
    'handrank/_rows.py',
    'handrank/_score.py',
    'handrank/_showdown.py',
    'handrank/_types.py',
    'handrank/_verify.py',
    'handrank/dask.py',
    'handrank/py.typed',
  ),
  subdir: 'handrank',
)

# The wheel carries the program itself, so that it starts without an interpreter.
executable(
  'handrank',
  '../cli/main.c',
  dependencies: program_dep,
  override_options: target_options,
  install: true,
)
