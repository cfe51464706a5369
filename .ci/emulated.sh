# shellcheck shell=bash disable=SC2154 # .ci/run sets root, build and work
# The steps that run on other processors, under qemu.

# shellcheck disable=SC2034 # .ci/run installs these
emulator_packages=(qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)

# Unpacks arm64 packages into a folder. Installing them would upgrade this machine's libc to match.
unpack_arm64() {
    local sysroot=$1 state=$work/apt package
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o Dir::State::Status=/dev/null
        -o APT::Sandbox::User="$(id -un)")
    rm -rf "$state"
    mkdir -p "$state/lists/partial" "$sysroot"
    "${apt[@]}" update || true # as in apt_install
    (cd "$state" && "${apt[@]}" download "${@:2}")
    for package in "$state"/*.deb; do
        dpkg-deb --extract "$package" "$sysroot"
    done
}

# expect_kernels LIST COMMAND...: tests that loop over the kernels pass even if one is absent.
expect_kernels() {
    "${@:2}" --version | grep -x "kernels: $1" || die "expected the kernels $1"
}

# verify_briefly COMMAND...: all the games would take minutes under qemu.
verify_briefly() {
    local game
    for game in high omaha8 joker; do
        "$@" verify --game "$game" --count 200 | tail -n 1
    done
}

step_aarch64() {
    local sysroot=$work/arm64
    local libraries=$sysroot/usr/lib/aarch64-linux-gnu
    if [[ ! -f $libraries/pkgconfig/cmocka.pc ]]; then
        unpack_arm64 "$sysroot" libcmocka0 libcmocka-dev libxxhash0 libxxhash-dev
    fi
    cat >"$work/sysroot.ini" <<END
[properties]
sys_root = '$sysroot'
pkg_config_libdir = '$libraries/pkgconfig'
END
    export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu QEMU_SET_ENV=LD_LIBRARY_PATH=$libraries
    configure_as aarch64 --cross-file .ci/aarch64.ini --cross-file "$work/sysroot.ini"
    HANDRANK_FEWER_ROUNDS=1 test_in aarch64 --suite unit
    compile_in "$work/aarch64" handrank
    expect_kernels 'neon scalar reference' qemu-aarch64 "$work/aarch64/handrank"
    verify_briefly qemu-aarch64 "$work/aarch64/handrank"
}

# The ordinary build, on a processor from 2008. Native runs test the scalar kernel in depth.
step_without_avx2() {
    local emulator=(qemu-x86_64 -cpu Nehalem)
    scripts/test --wrapper "${emulator[*]}" test_cards test_eval test_showdown test_equity_calls
    compile handrank
    expect_kernels 'scalar reference' "${emulator[@]}" "$build/handrank"
    verify_briefly "${emulator[@]}" "$build/handrank"
}

# qemu has no AVX-512, so SIMDe stands in for the instructions. The two objects take the place of
# their namesakes in the ordinary build's static library.
step_avx512() {
    local folder=$work/avx512 name parts
    local tests=(test_{kernels,cell_kernels,parse_lines,scoring,table_reader})
    local flags=(-std=c11 -O1 -DHR_NO_FORCED_INLINE -Werror -Wno-psabi -Iinclude -Isrc)
    install_missing libsimde-dev
    configure
    compile handrank "${tests[@]/#/tests/}"
    mkdir -p "$folder"
    cc -c "${flags[@]}" -isystem tests/simde -mavx2 src/lib/kernel/avx512.c -o "$folder/avx512.o"
    cc -c "${flags[@]}" -DHR_HAVE_AVX{2,512} '-D__builtin_cpu_supports(feature)=1' \
        src/lib/kernel/dispatch.c -o "$folder/dispatch.o"
    parts=("$folder"/*.o "$build"/{tests/libtest-support,src/libprogram,src/lib/libhandrank}.a)
    cc "$build"/handrank.p/*.o "${parts[@]}" -lm -o "$folder/handrank"
    expect_kernels 'avx512 avx2 scalar reference' "$folder/handrank"
    for name in "${tests[@]}"; do
        cc "$build/tests/$name.p"/*.o "${parts[@]}" -lcmocka -lm -o "$folder/$name"
    done
    printf '%s\n' "${tests[@]/#/$folder/}" | HANDRANK_FEWER_ROUNDS=1 xargs -n 1 -P "$(nproc)" env
    "$folder/handrank" verify --kernel avx512 | tail -n 3
}
