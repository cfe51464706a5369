# shellcheck shell=bash disable=SC2154 # setup.sh sets root
# What the builds for other systems share.

# fetch_python PLATFORM FOLDER [MORE_ARGUMENTS...]: conda-forge's Python 3.11 for another system.
fetch_python() {
    [[ ! -d $2/conda-meta || ! -d $2/include ]] || return 0
    has_command micromamba || die "please install micromamba, which fetches Python for $1"
    say "fetching Python for $1"
    quietly micromamba create --yes --prefix "$2" --platform "$1" --channel conda-forge \
        python=3.11 "${@:3}"
}

# Copies xxhash.h to a folder of its own, as a cross compiler must not see the headers beside it.
copy_xxhash() {
    mkdir -p "$1"
    cp --update "$(cc -M -include xxhash.h -xc /dev/null | grep -om1 '[^ ]*/xxhash\.h')" "$1"
}

# zig brings clang, and the C libraries of WASI and macOS. Puts it on the PATH, with a newer Meson.
use_zig() {
    local tools=$root/build-js/tools pins=$root/.ci/zig-requirements.txt
    if ! cmp -s "$pins" "$tools/requirements.txt"; then
        python3 -c 'import ensurepip' 2>/dev/null || install_missing python3-venv
        say "installing zig in $tools"
        quietly python3 -m venv "$tools"
        quietly "$tools/bin/pip" install --no-compile -r "$pins"
        cp "$pins" "$tools/requirements.txt"
    fi
    PATH=$tools/bin:$PATH
}
