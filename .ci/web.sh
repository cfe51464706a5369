# shellcheck shell=bash disable=SC2154 # .ci/run sets root, build and work
# The npm package and the web page. Both are compared with the native program.

# Only the WebAssembly build has these, so they are linted here.
wasm_sources=('src/js/*.c' 'src/*/os/wasi/*.c' src/lib/kernel/simd128.c)

build_for_web() {
    scripts/build-js -Dwerror=true # which runs tsc, with the strict settings of tsconfig.json
    configure
    compile handrank
    export HANDRANK=$build/handrank
}

lint_wasm_sources() {
    local headers=(build-js/tools/lib/python3*/site-packages/ziglang/lib/libc/include)
    sources "${wasm_sources[@]}" | xargs -I{} -P "$(nproc)" clang-tidy-14 --quiet \
        --checks=-misc-unused-parameters,-readability-non-const-parameter {} -- \
        --target=wasm32-wasi -nostdlibinc -msimd128 -std=c11 -D_GNU_SOURCE -Iinclude -Isrc \
        "-idirafter${headers[0]}"/{wasm-wasi-musl,generic-musl} 2>&1 |
        sed '/^[0-9]* warnings\? generated\.$/d'
}

# Debian has no linter for TypeScript, so Biome comes from conda-forge.
lint_typescript() {
    local biome=$work/biome
    has_command micromamba || die "please install micromamba, for Biome"
    [[ -x $biome/bin/biome ]] || quietly micromamba create -y -p "$biome" -c conda-forge biome=2.4.10
    "$biome/bin/biome" ci --error-on-warnings --colors=off
}

# As a user would: from the tarball, outside the checkout.
test_package() (
    project=$(mktemp -d)
    trap 'rm -rf "$project"' EXIT
    version=$("$HANDRANK" --version | awk 'NR == 1 { print $2 }')
    cp tests/js/* "$project"
    cd "$project" || exit
    echo '{"type": "module"}' >package.json
    quietly npm install --offline --no-audit "$root/dist/handrank-$version.tgz"
    tsc --noEmit --strict --skipLibCheck --target es2022 --module node16 typed_usage.ts
    node --test --test-reporter=spec |
        awk '{ print } $2 == "pass" { n = $3 } $2 == "fail" { print n " passed, " $3 " failed" }'
)

step_javascript() {
    build_for_web
    lint_wasm_sources
    lint_typescript
    test_package
}

step_page() {
    local tools=$work/page-tools
    install_missing chromium fonts-dejavu-core
    build_for_web
    [[ -x $tools/bin/pip ]] || /usr/bin/python3 -m venv "$tools"
    quietly "$tools/bin/pip" install -r tests/web/requirements.txt
    "$tools/bin/pytest" -p no:cacheprovider tests/web
}
