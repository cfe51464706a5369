# shellcheck shell=bash disable=SC2154 # .ci/run sets root, build and work
# The steps for macOS, which cannot run here.

step_macos() {
    local made=(handrank src/lib/libhandrank.0.dylib src/python/_core.abi3.so) file
    use_zig
    fetch_python osx-arm64 "$work/macos-python" --no-deps
    copy_xxhash "$work/xxhash"
    # Unoptimized, zig would add its sanitizer.
    configure_as macos --cross-file .ci/macos.ini -Dpython_prefix="$work/macos-python" \
        -Dc_args="-I$work/xxhash $quick_flags -g0 -fno-sanitize=undefined"
    compile_in "$work/macos" -k 0 "${made[@]}"
    for file in "${made[@]}"; do
        [[ $(od -An -N8 -tx4 "$work/macos/$file") == ' feedfacf 0100000c' ]] ||
            die "$file is not Mach-O for arm64"
        echo "linked $file"
    done
}

# The nearest to macOS that runs here: the same os/posix files, on a C library that is not glibc.
step_musl() {
    copy_xxhash "$work/musl-include"
    CC=musl-gcc CFLAGS="-I$work/musl-include $quick_flags" CXX=false CMAKE=false \
        PKG_CONFIG_LIBDIR=/nonexistent PKG_CONFIG_PATH='' configure_as musl -Davx512=false
    HANDRANK_FEWER_ROUNDS=1 test_in musl \
        test_{annotate,compressed,npy,history_command,verify_briefly}
}
