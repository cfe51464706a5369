# Every fuzz_NAME.c here is a libFuzzer target, so that none can be forgotten. Meson does not watch
# the folder: after adding one, run `meson setup --reconfigure`.
listing = run_command('sh', '-c', 'cd "$0" && find . -name "fuzz_*.c"', meson.current_source_dir(), check: true)

fuzzers = []
foreach source : listing.stdout().split()
  fuzzers += executable(
    fs.stem(source),
    fs.name(source),
    dependencies: program_dep,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
if fuzzers.length() > 0
  alias_target('fuzzers', fuzzers)
endif
