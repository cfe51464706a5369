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

# A file that the build leaves out, as a fuzz target, takes the flags of its nearest neighbour.
lint_c() {
    local tidy=(clang-tidy-14 --quiet -p "$build") python_headers
    python_headers=$(/usr/bin/python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')
    configure --reconfigure
    {
        sources '*.c' '*.cc' ':!src/lib/kernel/neon.c' |
            xargs -n 4 -P "$(nproc)" "${tidy[@]}" --extra-arg="-isystem$python_headers" &&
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
    local language status=0
    for language in c_layout c python shell; do
        echo "lint: $language"
        "lint_$language" || status=1
    done
    return "$status"
}
