# shellcheck shell=bash
# Finds or installs the tools that build.sh needs. Each function does nothing if its tool is there.

CACHE=${STATEWALK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/statewalk}
EMSCRIPTEN_VERSION=4.0.9
# conda-forge pairs that Emscripten with a Binaryen that is too old to optimise for it.
BINARYEN_VERSION=121
ACTIONLINT_VERSION=1.7.12
# Where `need_emscripten` found emcc, unless it is on PATH.
EMSCRIPTEN_PATH=

has() {
  command -v "$1" > /dev/null
}

say() {
  echo "build.sh: $*" >&2
}

die() {
  say "$@"
  exit 1
}

as_root() {
  if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Arguments: what it is, its apt packages, and its Homebrew packages.
install_system() {
  local packages
  if has apt-get; then
    say "installing $1 with apt: $2"
    read -ra packages <<< "$2"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}"
  elif has brew; then
    say "installing $1 with Homebrew: $3"
    read -ra packages <<< "$3"
    brew install "${packages[@]}"
  else
    die "$1 is missing, and there is neither apt nor Homebrew to install it with"
  fi
}

need_c_compiler() {
  if ! has "${CC:-cc}" || ! has make; then
    install_system "a C compiler and make" "gcc libc6-dev make" "gcc make"
  fi
}

need_npm_packages() {
  if ! has npm || ! node -e 'const [a, b] = process.versions.node.split(".");
    process.exit(a > 20 || (a == 20 && b >= 19) ? 0 : 1)'; then
    die "Node.js 20.19 or later is needed, with npm; ./build.sh native works without it"
  fi
  # `npm ci` would empty the folder behind a link, which is someone else's to keep up.
  if [[ ! -L node_modules && package-lock.json -nt node_modules/.package-lock.json ]]; then
    say "installing the npm packages"
    # Under `prepare`, npm passes on the settings of the install that asked for this build.
    npm ci --ignore-scripts --no-audit --no-fund --include=dev --global=false
  fi
}

# Whether the emcc on PATH can link a program with the engine's own flags, and Node can run it.
emcc_works() {
  has emcc || return 1
  local probe=build/emcc-probe tried
  mkdir -p $probe
  tried=$(cksum "$(command -v emcc)" Makefile)
  [[ $(cat $probe/passed 2> /dev/null) == "$tried" ]] && return 0
  say "trying $(command -v emcc); its first run builds its libraries, which takes a minute or two"
  printf '#include <setjmp.h>\nint main(void) { jmp_buf b; if (!setjmp(b)) longjmp(b, 1); }\n' \
    > $probe/main.c
  if ! make --always-make $probe/main.mjs > $probe/log 2>&1 ||
    ! node --input-type=module --eval "await (await import('./$probe/main.mjs')).default()" \
      >> $probe/log 2>&1; then
    say "it cannot build the engine, perhaps for being too old: see $probe/log"
    return 1
  fi
  echo "$tried" > $probe/passed
}

# Arguments: the package manager, a folder in the cache, and a package.
install_conda() {
  [[ -e $CACHE/$2/.complete ]] && return 0
  say "installing $3 from conda-forge into $CACHE/$2"
  rm -rf "${CACHE:?}/$2"
  "$1" create --yes --quiet --prefix "$CACHE/$2" --override-channels --channel conda-forge "$3" \
    >&2 && touch "$CACHE/$2/.complete"
}

need_emscripten() {
  emcc_works && return 0
  local manager
  for manager in micromamba mamba conda; do
    has $manager || continue
    if install_conda $manager emscripten "emscripten=$EMSCRIPTEN_VERSION" &&
      install_conda $manager binaryen "binaryen=$BINARYEN_VERSION"; then
      # shellcheck disable=SC2034 # build.sh reads it
      EMSCRIPTEN_PATH=$CACHE/emscripten/bin
      export EM_BINARYEN_ROOT=$CACHE/binaryen
      return 0
    fi
  done
  install_system Emscripten emscripten emscripten
  emcc_works ||
    die "install micromamba, or put Emscripten $EMSCRIPTEN_VERSION on PATH, and run again"
}

need_chromium() {
  [[ -n ${CHROMIUM:-} ]] && return 0
  local mac=/Applications/Chromium.app/Contents/MacOS/Chromium name
  for name in chromium chromium-browser google-chrome $mac; do
    if has "$name"; then
      CHROMIUM=$(command -v "$name")
      export CHROMIUM
      return 0
    fi
  done
  [[ -z ${1:-} ]] || die "Chromium was installed but cannot be found; name it in CHROMIUM"
  install_system "Chromium, for the browser tests" chromium "--cask chromium"
  need_chromium installed
}

need_solvers() {
  has "${STATEWALK_Z3:-z3}" || install_system "Z3, for the symbolic engine" z3 z3
  has spin || install_system "SPIN, to check the Promela exports" spin spin
}

need_libfuzzer() {
  has clang && compgen -G "$(clang --print-runtime-dir)/libclang_rt.fuzzer*" > /dev/null && return 0
  install_system "clang and libFuzzer" "clang libclang-rt-dev" llvm
}

need_gcovr() {
  has gcovr || install_system "gcovr, to sum up the coverage" gcovr gcovr
}

# Debian has no package of it.
need_actionlint() {
  has actionlint && return 0
  local manager
  for manager in micromamba mamba conda; do
    if has $manager && install_conda $manager actionlint "actionlint=$ACTIONLINT_VERSION"; then
      PATH=$PATH:$CACHE/actionlint/bin
      return 0
    fi
  done
  if has go; then
    say "installing actionlint with Go into $CACHE/go"
    GOBIN=$CACHE/go go install "github.com/rhysd/actionlint/cmd/actionlint@v$ACTIONLINT_VERSION"
    PATH=$PATH:$CACHE/go
  elif has brew; then
    brew install actionlint
  else
    die "actionlint is missing, and there is no micromamba, conda, Go or Homebrew to install it with"
  fi
}

# The native REPL works without it, but has no history then.
need_line_editor() {
  echo '#include <histedit.h>' | "${CC:-cc}" -E - > /dev/null 2>&1 ||
    install_system "libedit, for line editing in the REPL" libedit-dev libedit
}

need_linters() {
  if ! has clang || ! has clang-format || ! has clang-tidy || ! has shellcheck; then
    install_system "the C and shell linters" "clang clang-format clang-tidy shellcheck" \
      "llvm clang-format shellcheck"
  fi
  need_actionlint
}
