#!/usr/bin/env bash
# Runs the fuzz targets that are named, or all of them, from the repository's root. Each gets
# FUZZ_SECONDS (default: 600), and FUZZ_JOBS run at once (default: one for each core).
set -euo pipefail

# Words of the languages, so that the fuzzer need not guess them a letter at a time.
write_dictionary() {
  grep -rhoE '"[^"\\% ]{2,24}"' engine/front/quint/{builtins.c,lexer.h} engine/{front/json,teach} \
    engine/front/tla/{lexer.h,operators.c,config_file.c} engine/front/pluscal \
    engine/trace/itf_read.c engine/symbolic/sol*.c | sort -u > build/fuzz/dictionary
}

fuzz() {
  local log=build/fuzz/$1.log
  if "build/fuzz/$1" "build/fuzz/corpus/$1" -dict=build/fuzz/dictionary -max_len=6000 -timeout=25 \
    -max_total_time="${FUZZ_SECONDS:-600}" -artifact_prefix="build/fuzz/$1-" > "$log" 2>&1; then
    echo "$1: no finding. $(tail -n 2 "$log" | paste -sd ' ')"
  else
    tail -n 40 "$log"
    echo "$1: a finding. To repeat it, give the file named above to build/fuzz/$1"
    return 1
  fi
}

if (($# == 0)); then
  for source in tests/fuzz/targets/*.c; do set -- "$@" "$(basename "$source" .c)"; done
fi
for target; do
  [[ -f tests/fuzz/targets/$target.c ]] || { echo "no target $target in tests/fuzz/targets" >&2 && exit 2; }
done
npx tsx tests/fuzz/seeds.ts
write_dictionary
export -f fuzz
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\n' "$@" | xargs -n 1 -P "${FUZZ_JOBS:-$(getconf _NPROCESSORS_ONLN)}" bash -c 'fuzz "$1"' -
