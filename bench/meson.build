bench_program = disabler()
google_benchmark = dependency('benchmark', required: false)

if google_benchmark.found() and add_languages('cpp', required: false, native: false)
  bench_program = executable(
    'handrank-bench',
    files('digests.c', 'equity.c', 'job.c', 'main.c', 'ranking.c', 'shim.cc', 'showdown.c', 'text.c'),
    c_args: '-DDEFAULT_DIGESTS="@0@"'.format(meson.project_source_root() / 'data/bench-digests.txt'),
    dependencies: [program_dep, google_benchmark],
    override_options: ['cpp_std=c++17'],
  )
  executable(
    'handrank-bench-library',
    files('digests.c', 'job.c', 'library.c', 'shim.cc'),
    dependencies: [program_dep, google_benchmark],
    override_options: ['cpp_std=c++17'],
  )
else
  message('Google Benchmark or a C++ compiler is missing, so the benchmarks are left out')
endif
