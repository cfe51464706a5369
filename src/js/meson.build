# A module has no entry point: JavaScript calls its exports, of which one runs the program.
module_link_args = ['-mexec-model=reactor', '-Wl,-z,stack-size=1048576', '-lwasi-emulated-getpid', '-s']

modules = {
  'handrank': ['cards.c', 'library.c', '../cli/main.c'],
  'holdem': ['cards.c'],
}
foreach name, sources : modules
  executable(
    name,
    sources,
    name_suffix: 'wasm',
    c_args: '-Wno-missing-prototypes', # no C code calls an export
    dependencies: program_dep,
    link_args: module_link_args,
    override_options: target_options,
  )
endforeach

configure_file(
  input: 'package.json.in',
  output: 'package.json',
  configuration: {'VERSION': meson.project_version()},
)
