bench_programs = []
google_benchmark = dependency('benchmark', required: false)

if google_benchmark.found() and add_languages('cpp', required: false, native: false)
  bench_parts = static_library(
    'bench-parts',
    files('digests.c', 'job.c', 'shim.cc'),
    dependencies: [program_dep.partial_dependency(includes: true, compile_args: true), google_benchmark],
    override_options: ['cpp_std=c++17'],
  )
  bench_programs += executable(
    'handrank-bench',
    files('engine_job.c', 'equity.c', 'history.c', 'main.c', 'ranking.c', 'showdown.c', 'solver.c', 'tables.c', 'text.c'),
    c_args: '-DDEFAULT_DIGESTS="@0@"'.format(meson.project_source_root() / 'data/bench-digests.txt'),
    link_with: bench_parts,
    dependencies: [program_dep, google_benchmark],
  )
  bench_programs += executable(
    'handrank-bench-library',
    'library.c',
    link_with: bench_parts,
    dependencies: [program_dep, google_benchmark],
  )
else
  message('Google Benchmark or a C++ compiler is missing, so the benchmarks are left out')
endif
