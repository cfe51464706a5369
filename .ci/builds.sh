# shellcheck shell=bash disable=SC2154 # .ci/run sets root, build and work
# The steps that build the project another way.

# shellcheck disable=SC2034 # .ci/run installs these
compiler_packages=(clang libclang-rt-dev)

# For builds that need no speed. They take a third of the time.
quick_flags='-O0 -DHR_NO_FORCED_INLINE'

# A sanitizer finds nothing in a kernel that cannot run.
if grep -qsw avx512_vbmi2 /proc/cpuinfo; then
    kernels_that_run=-Davx512=true
else
    kernels_that_run=-Davx512=false
fi

# configure_as NAME MESON_OPTIONS...: a fresh folder, with warnings as errors.
configure_as() {
    rm -rf "${work:?}/$1"
    quietly meson setup "$work/$1" "$root" -Dwerror=true "${@:2}"
}

# test_in NAME MESON_TEST_ARGUMENTS...: builds only what those tests need.
test_in() {
    test_folder "$work/$1" "${@:2}"
}

test_folder() {
    compile_tests "$@"
    python3 -B scripts/lib/run_tests.py "$@"
}

# The library and the program need no cmocka, Google Benchmark or C++.
step_bare() {
    CFLAGS=$quick_flags CXX=false CMAKE=false PKG_CONFIG_LIBDIR=/nonexistent PKG_CONFIG_PATH='' configure_as bare
    compile_in "$work/bare" -k 0
    if grep -qE 'libcmocka|libbenchmark|cpp_COMPILER' "$work/bare/build.ninja"; then
        die "the bare build found what was hidden from it"
    fi
    "$work/bare/handrank" --version
    "$work/bare/gen/handrank-gen" "$work/tables.c"
    cmp "$work/tables.c" "$work/bare/gen/tables.c"
    echo "the generator wrote the same bytes twice"
}

# Inlining every copy of the kernels would take clang minutes. The javascript step does it once.
step_clang() {
    CC=clang CXX=clang++ CFLAGS='-DHR_NO_FORCED_INLINE -Wno-pass-failed' configure_as clang
    HANDRANK_FEWER_ROUNDS=1 test_in clang --suite unit
}

# sanitized NAME SANITIZERS OPTIMIZATION MESON_TEST_ARGUMENTS...
# Instrumentation makes gcc warn falsely, as its manual says.
sanitized() {
    CFLAGS='-g1 -fno-sanitize-recover=all' configure_as "$1" -Db_sanitize="$2" \
        -Doptimization="$3" -Dwerror=false "$kernels_that_run"
    # The program's own statuses are 0 to 3, and tests expect each of them.
    local fatal=halt_on_error=1:exitcode=86
    ASAN_OPTIONS=$fatal UBSAN_OPTIONS=$fatal:print_stacktrace=1 TSAN_OPTIONS=$fatal \
        HANDRANK_FEWER_ROUNDS=1 test_in "$1" "${@:4}"
}

step_asan() {
    sanitized asan address,undefined g --suite unit --suite cli
}

# The tests that start threads.
step_tsan() {
    sanitized tsan thread 2 test_{threads,table_reader,self_check} \
        test_equity_{batch,calls,details,omaha} \
        test_{annotate,faults,npy,random_tables,showdown_file,judge,verify_briefly}
}

# Replays each target's seeds, and then a fixed number of mutations of them.
step_fuzz() {
    CC=clang CXX=clang++ CFLAGS='-g1 -fno-sanitize-recover=all' configure_as fuzz \
        -Dfuzz=true -Db_sanitize=address,undefined -Db_lundef=false -Doptimization=1 \
        "$kernels_that_run"
    compile_in "$work/fuzz" -k 0 fuzzers
    local source name found
    for source in tests/fuzz/fuzz_*.c; do
        name=$(basename "$source" .c)
        found=$work/fuzz/found/$name
        mkdir -p "$found"
        quietly "$work/fuzz/tests/fuzz/$name" -seed=1 -runs=20000 -max_total_time=4 -timeout=20 \
            -artifact_prefix="$found-" "$found" "tests/fuzz/seeds/${name#fuzz_}"
        echo "$name: no fault"
    done
}
