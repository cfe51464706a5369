project(
  'handrank',
  'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>=1.0.1',
  default_options: ['buildtype=release', 'c_std=c11', 'warning_level=3'],
)

cc = meson.get_compiler('c')

# Each layer's meson.build lists, for each of these systems, the files that it takes from its os/.
system = host_machine.system() in ['linux', 'wasi', 'windows'] ? host_machine.system() : 'posix'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_DARWIN_C_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  '-DHR_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  language: 'c',
)

if system == 'windows'
  # GCC warns that it ignores hidden visibility, which is the default there.
  add_project_arguments('-DHR_BUILDING', '-DWIN32_LEAN_AND_MEAN', '-Wno-attributes', language: 'c')
  # GCC may put a 32-byte vector on a stack that Windows aligns to only 16.
  add_project_arguments(cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move'), language: 'c')
  # MinGW's own libraries are linked in, so that only the DLLs of Windows are needed.
  add_project_link_arguments('-static', language: 'c')
endif

# Wide vectors are passed only to static functions, so their calling convention does not matter.
add_project_arguments(cc.get_supported_arguments('-Wno-psabi'), language: 'c')

# xxHash 0.8.1 forces inlining that GCC cannot do at these levels.
if get_option('optimization') in ['g', '1']
  add_project_arguments('-DXXH_NO_INLINE_HINTS=1', language: 'c')
endif

# Instrumenting every inlined or unrolled copy of the kernels takes minutes, and checks nothing more.
if get_option('b_sanitize') != 'none'
  add_project_arguments(
    '-DHR_NO_FORCED_INLINE',
    cc.get_supported_arguments('-Wno-pass-failed'),
    language: 'c',
  )
endif
if system == 'wasi'
  add_project_arguments(
    '-Wno-unused-parameter', # much of os/wasi/ only reports that WASI lacks the call
    '-Wno-gnu-statement-expression-from-macro-expansion', # its C library's lseek
    '-D_WASI_EMULATED_GETPID',
    language: 'c',
  )
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

# A subproject's default options are ignored, so every target states these again.
target_options = ['c_std=c11']
if meson.is_subproject()
  target_options += 'optimization=3'
endif

installs = not meson.is_subproject() and not get_option('python')

public_includes = include_directories('include')
private_includes = include_directories('include', 'src')

threads = system == 'wasi' ? declare_dependency() : dependency('threads')
math = cc.find_library('m', required: false)
# What the program's os/ folders call. libdl is part of libc since glibc 2.34.
system_library = cc.find_library(system == 'windows' ? 'ntdll' : 'dl', required: false)

# xxHash is compiled in from its header, so nothing depends on it at run time.
no_xxhash = 'xxhash.h (0.8.0 or later) is missing: install libxxhash-dev (Debian, Ubuntu), xxhash-devel (Fedora) or xxhash (Homebrew, conda-forge)'
foreach native : [true, false]
  found = dependency('libxxhash', version: '>=0.8.0', native: native, required: false)
  header = found.found() ? found.partial_dependency(compile_args: true) : declare_dependency()
  if not meson.get_compiler('c', native: native).has_header_symbol(
    'xxhash.h',
    'XXH3_64bits',
    dependencies: header,
  )
    error(no_xxhash)
  endif
  set_variable(native ? 'native_xxhash' : 'xxhash', header)
endforeach

subdir('gen')
subdir('src')

# Declared here so that the program lands at the top of the build folder.
handrank_program = executable(
  'handrank',
  'src/cli/main.c',
  dependencies: program_dep,
  override_options: target_options,
  build_by_default: not meson.is_subproject(),
  install: installs,
)
meson.override_find_program('handrank', handrank_program)

if installs
  subdir('share')
endif

if get_option('python') or get_option('python_prefix') != ''
  subdir('src/python')
endif
if system == 'wasi'
  subdir('src/js')
elif not get_option('python') and not meson.is_subproject()
  subdir('bench')
  subdir('tests')
endif
