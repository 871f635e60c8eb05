#!/usr/bin/env bash
# Builds, serves and tests Statewalk, and first installs whatever that needs.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

usage() {
  cat <<'USAGE'
Usage: ./build.sh [COMMAND]

  (none)   build/statewalk, the Node command line, and the site in dist/
  native   build/statewalk alone; needs only a C compiler and make
  wasm     the WebAssembly engine and the Node command line
  package  all that the npm package holds: the Node command line and the site
  serve    build everything, and serve the site on 127.0.0.1 (port: $PORT, or 8080)
  test     build everything, and run the test suite; `test quick` runs a small share of it
  bench    time the engine beside SPIN and TLC; ./build.sh bench --help has its flags
  fuzz     run the fuzz targets (those named, or all) for $FUZZ_SECONDS each, by default 600
  hunt     compare the engines on many random specs; ./build.sh hunt --help has its flags
  mutants  plant faults in the engine one at a time, and see that the tests catch each
  coverage measure the share of the engine's lines that the native tests run
  lint     run the formatters' checks, the linters and the type checker
  clean    remove build/ and dist/
USAGE
}

run_make() {
  make --silent --jobs "$(getconf _NPROCESSORS_ONLN)" "$@"
}

# Whether a file under any of the paths is newer than the first argument.
is_stale() {
  [[ ! -e $1 || -n $(find "${@:2}" -type f -newer "$1" -print -quit) ]]
}

build_native() {
  need_c_compiler
  run_make native
}

build_wasm() {
  need_npm_packages
  need_emscripten
  # In a subshell: Emscripten's own Node and clang must not serve anything else.
  (PATH="${EMSCRIPTEN_PATH:+$EMSCRIPTEN_PATH:}$PATH" run_make wasm)
  if is_stale build/node/cli.js wasm build/wasm tsconfig.base.json; then
    npm run --silent build:node
    chmod +x build/node/cli.js
    touch build/node/cli.js
  fi
}

build_package() {
  build_wasm
  if is_stale dist/index.html web wasm public build/wasm package.json package-lock.json; then
    npm run --silent build:site
  fi
}

build_all() {
  build_native
  build_package
}

run_tests() {
  build_all
  need_chromium
  need_solvers
  run_make sanitized raced build/batch build/measure
  build/sanitized/unit-tests
  npm run --silent test:cli
  npm run --silent test:web
}

run_quick_tests() {
  build_wasm
  need_c_compiler
  run_make native build/sanitized/statewalk
  npm run --silent test:quick
}

run_benchmark() {
  build_native
  build_wasm
  need_chromium
  run_make build/measure
  npx tsx tests/bench/main.ts "$@"
}

run_fuzzers() {
  build_native
  need_npm_packages
  need_solvers
  need_libfuzzer
  run_make fuzzers
  tests/fuzz/run.sh "$@"
}

# Arguments: a script in tests/hunt, and its flags.
run_hunt() {
  build_native
  build_wasm
  need_solvers
  run_make sanitized raced build/batch
  npx tsx "tests/hunt/$1.ts" "${@:2}"
}

measure_coverage() {
  build_wasm
  need_solvers
  need_gcovr
  run_make native covered raced build/batch build/measure
  find build/objects/covered -name '*.gcda' -delete
  build/covered/unit-tests
  COVERED=1 npx vitest run --project cli
  gcovr --filter engine/ --print-summary --fail-under-line 90 --output build/coverage.txt \
    build/objects/covered
  say "build/coverage.txt has the lines that were not run"
}

run_linters() {
  need_npm_packages
  need_linters
  find engine wasm tests -name '*.[ch]' -print0 | xargs -0 clang-format --dry-run --Werror
  find engine tests -name '*.c' -print0 | xargs -0 -P "$(getconf _NPROCESSORS_ONLN)" -I FILE \
    clang-tidy --quiet FILE -- -std=c11 -Iengine -fno-caret-diagnostics \
    -Xclang -analyzer-config -Xclang max-nodes=20000
  run_make warnings CC=clang
  shellcheck --external-sources build.sh engine/embed.sh .ci/* tests/fuzz/run.sh
  npm run --silent lint
  npm run --silent typecheck
}

case ${1:-all} in
all) build_all ;;
native) build_native ;;
wasm) build_wasm ;;
package) build_package ;;
serve)
  build_all
  exec npm run --silent serve
  ;;
test)
  case ${*:2} in
  '') run_tests ;;
  quick) run_quick_tests ;;
  *) usage >&2 && exit 2 ;;
  esac
  ;;
bench) run_benchmark "${@:2}" ;;
fuzz) run_fuzzers "${@:2}" ;;
hunt) run_hunt main "${@:2}" ;;
mutants) run_hunt mutants "${@:2}" ;;
coverage) measure_coverage ;;
lint) run_linters ;;
clean) rm -rf build dist ;;
-h | --help) usage ;;
*) usage >&2 && exit 2 ;;
esac
