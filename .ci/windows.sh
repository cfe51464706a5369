# shellcheck shell=bash disable=SC2154 # .ci/run sets root, build and work
# The steps that build for Windows, and run the tests under Wine.

wine_packages=("${windows_packages[@]}" wine64 libz-mingw-w64-dev)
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
    trap '/usr/lib/wine/wineserver --kill' EXIT
    /usr/lib/wine/wineserver --persistent &>/dev/null </dev/null
    "$WINELOADER" wineboot &>"$work/wineboot.log" </dev/null
}

build_for_windows() {
    install_missing "${wine_packages[@]}"
    fetch_python win-64 "$windows/python" xz zstd
    build_cmocka
    cat >"$work/wine.ini" <<END
[binaries]
exe_wrapper = '/usr/lib/wine/wine64'
pkgconfig = 'pkg-config'
[properties]
pkg_config_libdir = '$work/cmocka/lib/pkgconfig'
END
    start_wine
    scripts/build-windows -Dwerror=true --cross-file "$work/wine.ini"
}
