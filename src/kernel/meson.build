library_sources += files('board_view.c', 'dispatch.c', 'scalar_decode.c', 'scalar_rank.c')

# Only a kernel's own file is compiled for its instruction set; dispatch.c picks one at run time.
kernels_by_processor = {'x86_64': {'avx2': ['-mavx2', '-mpopcnt']}, 'aarch64': {'neon': []}}

vector_kernels = []
kernel_defines = []
if host_machine.endian() == 'little'
  foreach name, flags : kernels_by_processor.get(host_machine.cpu_family(), {})
    kernel_defines += '-DHR_HAVE_' + name.to_upper()
    vector_kernels += static_library(
      name,
      name + '.c',
      # The compiler would turn the table loads back into slow vector inserts.
      c_args: flags + ['-fno-tree-vectorize', '-fno-tree-slp-vectorize'],
      include_directories: private_includes,
      override_options: target_options,
      gnu_symbol_visibility: 'hidden',
      pic: true,
    )
  endforeach
endif
