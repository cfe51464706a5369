# shellcheck shell=bash disable=SC2154 # .ci/run sets root, build and work
# The linters, over all code, tests too.

# shellcheck disable=SC2034 # .ci/run installs these
lint_packages=(clang-format-14 clang-tidy-14 shellcheck python3-venv python3-dev)

# Files that match these patterns, new ones too.
sources() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

lint_c_layout() {
    sources '*.c' '*.h' '*.cc' | xargs clang-format-14 --dry-run --Werror
}

python_headers() {
    /usr/bin/python3 -c 'import sysconfig; print(sysconfig.get_path("include"))'
}

# Prints the includes in a folder that name something outside the allowed folders.
includes_outside() {
    local folder=$1 allowed=$2
    git grep --untracked -nE '^\s*#\s*include\s*("[^"]*/|<(lib|rows|check|cli|python)/)' -- "$folder" |
        grep -vE "include\s*[\"<]($allowed)/[^.]*\.h[\">]"
}

lint_includes() {
    ! {
        includes_outside gen 'lib'
        includes_outside src/lib 'lib'
        includes_outside src/rows 'lib|rows'
        includes_outside src/check 'lib|rows|check'
        includes_outside src/cli 'lib|rows|check|cli'
        includes_outside src/cli/deal 'lib|rows|check/cases|cli'
        includes_outside src/js 'lib|js'
        includes_outside src/python 'lib|rows|check|python'
        true
    } | sed 's/$/: this include points the wrong way/' | grep .
}

# tsort fails on a circle, and names its files. Ninja lists the objects, as stale ones may lie about.
lint_circles() {
    local binding=$work/binding-objects source
    configure
    compile handrank
    rm -rf "$binding" && mkdir -p "$binding"
    for source in $(sources 'src/python/*.c'); do
        quietly cc -c -Iinclude -Isrc -isystem "$(python_headers)" "$source" \
            -o "$binding/${source##*/}.o"
    done
    { ninja -C "$build" -t inputs handrank | sed -n "s|^.*\.o$|$build/&|p" && ls "$binding"/*.o; } |
        xargs nm --portability --print-file-name --extern-only |
        awk '$3 == "U" { uses[$1, $2] } $3 != "U" { home[$2] = $1 }
             END { for (use in uses) { split(use, of, SUBSEP); if (of[2] in home) print of[1], home[of[2]] } }' |
        tsort >/dev/null
}

# A file that the build leaves out, as a fuzz target, takes the flags of its nearest neighbour.
# That may be a compat test, so today's headers come before those of the releases.
# The windows step checks the files for Windows.
lint_c() {
    local tidy=(clang-tidy-14 --quiet -p "$build" --extra-arg-before="-I$root/"{src,include})
    tidy+=(--extra-arg=-Qunused-arguments) # some of the build's are for gcc alone
    # At its usual depth, the analyzer takes three times as long.
    tidy+=("--extra-arg="{-Xclang,-analyzer-config,-Xclang,max-nodes=50000})
    configure --reconfigure
    {
        sources '*.c' '*.cc' ':!src/lib/kernel/neon.c' ':!*/windows[/.]*' "${wasm_sources[@]/#/:!}" |
            xargs -n 4 -P "$(nproc)" "${tidy[@]}" --extra-arg="-isystem$(python_headers)" &&
            clang-tidy-14 --quiet src/lib/kernel/neon.c -- --target=aarch64-linux-gnu -Iinclude -Isrc
    } 2>&1 | sed '/^[0-9]* warnings\? generated\.$/d'
}

lint_python() {
    local tools=$work/lint-tools
    [[ -x $tools/bin/pip ]] || /usr/bin/python3 -m venv "$tools"
    quietly "$tools/bin/pip" install -r .ci/requirements.txt
    "$tools/bin/ruff" check . &&
        "$tools/bin/ruff" format --check . &&
        sources '*.py' ':!tests' | xargs "$tools/bin/mypy" --strict
}

lint_shell() {
    { sources '*.sh' '*.bash' && git grep --untracked -lE '^#!.*\b(ba)?sh$' -- scripts .ci; } |
        sort -u | xargs shellcheck --external-sources
}

step_lint() {
    local part status=0
    for part in c_layout includes circles c python shell; do
        echo "lint: $part"
        "lint_$part" || status=1
    done
    return "$status"
}
