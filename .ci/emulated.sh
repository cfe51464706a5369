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
    qemu-aarch64 "$work/aarch64/handrank" verify | tail -n 3
}

# The ordinary build, on a processor from 2008. Native runs test the scalar kernel in depth.
step_without_avx2() {
    local emulator=(qemu-x86_64 -cpu Nehalem)
    scripts/test --wrapper "${emulator[*]}" test_cards test_eval test_showdown test_equity_calls
    compile handrank
    expect_kernels 'scalar reference' "${emulator[@]}" "$build/handrank"
    "${emulator[@]}" "$build/handrank" verify | tail -n 3
}
