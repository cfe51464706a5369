library_sources += files('board_view.c', 'dispatch.c', 'partial.c', 'scalar_cells.c', 'scalar_deals.c', 'scalar_decode.c', 'scalar_rank.c', 'wild.c')

# Only a kernel's own file is compiled for its instruction set; dispatch.c picks one at run time.
kernels_by_processor = {
  'x86_64': {
    'avx512': ['-mavx512bw', '-mavx512vl', '-mavx512vbmi', '-mavx512vbmi2', '-mbmi', '-mbmi2', '-mpopcnt'],
    'avx2': ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt'],
  },
  'aarch64': {'neon': []},
  'wasm32': {'simd128': ['-msimd128']},
}

# Left alone, the compiler turns the table loads back into slow vector inserts, and GCC keeps dead
# stores to any array of more than eight vectors.
kernel_tuning = cc.get_supported_arguments(
  '-fno-tree-vectorize',
  '-fno-tree-slp-vectorize',
  '--param=dse-max-alias-queries-per-store=4096',
  '--param=dse-max-object-size=4096',
)

# These files are long, and GCC would stop often to collect its garbage.
kernel_tuning += cc.get_supported_arguments('--param=ggc-min-heapsize=393216')

vector_kernels = []
kernel_defines = []
if host_machine.endian() == 'little'
  foreach name, flags : kernels_by_processor.get(host_machine.cpu_family(), {})
    if name == 'avx512' and not get_option('avx512')
      continue
    endif
    kernel_defines += '-DHR_HAVE_' + name.to_upper()
    parts = {name: [name + '.c', kernel_tuning]}
    if name == 'avx2' # the sweeps need the loop vectorizer, which the tuning switches off
      parts += {'avx2-sweeps': ['../board/sweeps/avx2.c', []]}
      parts += {'avx2-equity': ['../equity/loops/avx2.c', []]}
    endif
    foreach part, settings : parts
      vector_kernels += static_library(
        part,
        settings[0],
        c_args: flags + settings[1],
        include_directories: private_includes,
        override_options: target_options,
        gnu_symbol_visibility: 'hidden',
        pic: true,
      )
    endforeach
  endforeach
endif
