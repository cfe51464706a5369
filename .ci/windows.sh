# shellcheck shell=bash disable=SC2154 # .ci/run sets root, build and work
# The steps that build for Windows, and run the tests under Wine.

# Without the preloader, a process now and then fails to start: Linux has put its heap at an address
# that Windows programs need.
wine_packages=("${windows_packages[@]}" wine64 wine64-preloader python3-pip libz-mingw-w64-dev)
windows=$root/build-windows
mingw=x86_64-w64-mingw32

# Debian has cmocka for Windows only as source.
build_cmocka() {
    local folder=$work/cmocka sources
    local apt=(apt-get -qq -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder"
        -o "Dir::Etc::SourceParts=$folder/sources" -o "Dir::Etc::SourceList=$folder/main.list"
        -o APT::Sandbox::User="$(id -un)")
    [[ ! -f $folder/lib/pkgconfig/cmocka.pc ]] || return 0
    rm -rf "$folder" && mkdir -p "$folder"/{lists/partial,sources,source}
    # shellcheck disable=SC2016 # apt fills these in
    sources=$(apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian')
    sort -u <<<"$sources" | sed 's|^deb-src|& [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]|' >"$folder/main.list"
    quietly "${apt[@]}" update
    (cd "$folder" && quietly "${apt[@]}" source --download-only cmocka)
    tar -xf "$folder"/cmocka_*.orig.tar.?z -C "$folder/source" --strip-components=1
    quietly cmake -GNinja -S "$folder/source" -B "$folder/build" -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_C_COMPILER=$mingw-gcc-win32 -DCMAKE_INSTALL_PREFIX="$folder" \
        -DWITH_EXAMPLES=OFF -DCMAKE_C_FLAGS=-D__USE_MINGW_ANSI_STDIO
    quietly cmake --build "$folder/build" --target install
}

# A Windows of our own, whose server stays up until the step ends. That makes each start quicker.
start_wine() {
    export WINEPREFIX=$work/wine WINELOADER=/usr/lib/wine/wine64 WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEPATH="$work/cmocka/bin;$windows/meson/tests/windows;$windows/python/Library/bin"
    # No debugger after a crash, and no offer to install .NET or a browser.
    export WINEDLLOVERRIDES='winedbg.exe,mscoree,mshtml='
    mkdir -p "$WINEPREFIX"
    /usr/lib/wine/wineserver --kill || true # one that an interrupted run left
    /usr/lib/wine/wineserver --wait
    trap '/usr/lib/wine/wineserver --kill' EXIT
    /usr/lib/wine/wineserver --persistent &>/dev/null </dev/null
    "$WINELOADER" wineboot &>"$work/wineboot.log" </dev/null
}

build_for_windows() {
    install_missing "${wine_packages[@]}"
    fetch_python win-64 "$windows/python" pip xz zstd
    build_cmocka
    cat >"$work/wine.ini" <<END
[binaries]
exe_wrapper = '/usr/lib/wine/wine64'
pkgconfig = 'pkg-config'
[properties]
pkg_config_libdir = '$work/cmocka/lib/pkgconfig'
END
    start_wine
    rm -f dist/*windows-x86_64.zip dist/*win_amd64.whl
    scripts/build-windows -Dwerror=true --cross-file "$work/wine.ini"
}

lint_windows_files() {
    sources '*/windows[/.]*c' | xargs -P "$(nproc)" -I '{}' clang-tidy-14 --quiet '{}' -- \
        --target=$mingw -std=c11 -D_GNU_SOURCE -DWIN32_LEAN_AND_MEAN -Iinclude -Isrc \
        -isystem "$work/cmocka/include" 2>&1 | sed '/^[0-9]* warnings\? generated\.$/d'
}

# The other tools tests are about installing on Linux, or give their evaluators to sh.
step_windows() {
    local tests
    build_for_windows
    lint_windows_files
    configure
    compile handrank
    mapfile -t tests < <(meson test -C "$windows/meson" --list --no-rebuild --suite unit --suite cli |
        sed -n 's|^handrank:.* / ||p')
    tests+=(test_verify_{library,reports})
    HANDRANK_ZIP=$(echo "$root"/dist/*windows-x86_64.zip) HANDRANK_LINUX=$build/handrank \
        HANDRANK_FEWER_ROUNDS=1 test_folder "$windows/meson" "${tests[@]}"
}

# Python wants pipes for its standard streams, and its own C library in place of Wine's. Without
# saved bytecode, each child that a test starts would compile NumPy again.
windows_python() {
    true | WINEDLLOVERRIDES="$WINEDLLOVERRIDES;ucrtbase=n,b" PYTHONUTF8=1 PYTHONDONTWRITEBYTECODE='' \
        "$WINELOADER" "$windows/python/python.exe" "$@" 2>&1 | tr -d '\r'
}

step_windows_python() {
    local packages=$work/windows-packages
    build_for_windows
    $mingw-gcc-win32 -shared tests/windows/bcryptprimitives.c \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    # pip reads "only on Windows" as if for this machine, so colorama and tzdata must be named.
    [[ -d $packages/pytest ]] || quietly /usr/bin/python3 -m pip install --no-compile --target "$packages" \
        --platform win_amd64 --python-version 3.11 --only-binary :all: \
        "$(echo dist/*win_amd64.whl)[test]" colorama tzdata
    rm -rf "$packages"/handrank*
    PYTHONPATH=Z:$windows/python/lib/python3.11/site-packages windows_python -m pip install \
        --quiet --no-index --no-deps --force-reinstall dist/*win_amd64.whl
    # The types are the same on every system, and the python step checks them.
    PYTHONPATH=Z:$packages HANDRANK_FEWER_ROUNDS=1 windows_python -m pytest -p no:cacheprovider \
        tests/python -k 'not stubs_match and not right_types'
}
