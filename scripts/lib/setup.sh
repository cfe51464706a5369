# shellcheck shell=bash
# The set-up step that the scripts share. It writes only to stderr and leaves stdin alone.

root=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build

# shellcheck disable=SC2034 # each script that sources this file uses some of these
{
    program_packages=(gcc libc6-dev meson ninja-build libxxhash-dev)
    bench_packages=("${program_packages[@]}" pkg-config python3 g++ libbenchmark-dev git)
    test_packages=("${bench_packages[@]}" libcmocka-dev cmake groff-base zsh gzip bzip2 xz-utils zstd)
    windows_packages=(gcc-mingw-w64-x86-64-win32 python3-pyproject-metadata python3-wheel)
}

say() {
    printf 'handrank: %s\n' "$*" >&2
}

die() {
    say "$@"
    exit 3
}

has_command() {
    command -v "$1" >/dev/null
}

has_header() {
    printf '#include <%s>\n' "$1" | ${CC:-cc} -E - >/dev/null 2>&1
}

has_library() {
    pkg-config --exists "$1" 2>/dev/null
}

# Looks for what a Debian package provides, so that a copy from pip, Homebrew or conda counts.
has_package() {
    case $1 in
    gcc) ${CC:-cc} --version >/dev/null 2>&1 ;;
    g++) ${CXX:-c++} --version >/dev/null 2>&1 ;;
    libc6-dev) has_header stdio.h ;;
    libxxhash-dev) has_library libxxhash || has_header xxhash.h ;;
    libcmocka-dev) has_library cmocka ;;
    libbenchmark-dev) has_library benchmark ;;
    ninja-build) has_command ninja ;;
    groff-base) has_command groff ;;
    xz-utils) has_command xz ;;
    bzip2 | cmake | git | gzip | meson | pkg-config | python3 | valgrind | zsh | zstd) has_command "$1" ;;
    *) [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ;;
    esac
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    if ((EUID != 0)); then
        has_command sudo || return
        apt=(sudo "${apt[@]}")
    fi
    # One broken source fails the update, though the packages may well come from another.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "$@"
}

install_missing() {
    local package missing=()
    for package; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    has_command apt-get || die "please install these, as Debian names them: ${missing[*]}"
    # Without it Meson installs libraries in lib64, where nothing on Debian looks.
    [[ " ${missing[*]} " != *" meson "* ]] || missing+=(dpkg-dev)
    say "installing ${missing[*]}"
    apt_install "${missing[@]}" >&2 </dev/null ||
        die "could not install them; as root, run: apt-get install ${missing[*]}"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1 </dev/null); then
        printf '%s\n' "$output" >&2
        die "this failed: $*"
    fi
}

# With --reconfigure, Meson looks again for what was missing the last time.
configure() {
    if [[ ! -f $build/build.ninja ]]; then
        say "setting up $build"
        quietly meson setup "$build" "$root"
    elif (($# > 0)); then
        quietly meson setup "$@" "$build" "$root"
    fi
}

compile() {
    compile_in "$build" "$@"
}

# compile_in FOLDER NINJA_ARGUMENTS...
compile_in() {
    "$root/scripts/lib/compile" "$@" || exit
}

# compile_tests FOLDER MESON_TEST_ARGUMENTS...: only what those tests need.
compile_tests() {
    local targets
    targets=$(python3 -B "$root/scripts/lib/needed_targets.py" "$@" </dev/null) || exit 3
    # shellcheck disable=SC2086 # a word for each target
    [[ -z $targets ]] || compile_in "$1" -k 0 $targets
}

# Both ends of `scripts/run deal | scripts/run compare` set up at once, and must take turns.
in_turn() {
    {
        if has_command flock; then
            flock 9 || true # some network file systems cannot lock a folder
        fi
        "$@" 9<&-
    } 9<"$root/scripts"
}
