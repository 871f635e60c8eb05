// Prints name_tables.h, from the Unicode data of the Node that runs it.

const hex = (code) => `0x${code.toString(16).toUpperCase()}`;
const codesOf = (text) => [...text].map((character) => character.codePointAt(0));
const isSurrogate = (code) => code >= 0xd800 && code < 0xe000;
const ALL = Array.from({ length: 0x20000 }, (_, code) => code).filter((code) => !isSurrogate(code));
const BASIC = ALL.filter((code) => code < 0x10000);
const text = (...codes) => String.fromCodePoint(...codes);

/** Runs of codes, `stride` apart, that have one value. */
function runsOf(entries, strides) {
  const runs = [];
  for (const [code, value] of entries) {
    const run = runs.at(-1);
    const gap = run?.value === value ? code - run.last : 0;
    if (strides.includes(gap) && (run.first === run.last || gap === run.stride)) {
      Object.assign(run, { last: code, stride: gap });
    } else runs.push({ first: code, last: code, stride: 1, value });
  }
  return runs.map(({ first, last, stride, value }) => [hex(first), hex(last), stride, value]);
}

const [composites, aliases] = [[], []];
for (const code of BASIC) {
  const parts = codesOf(text(code).normalize('NFD'));
  // Hangul decomposes by arithmetic, and the compatibility ideographs are left as they are.
  if (parts[0] === code || (code >= 0xac00 && code < 0xfb00)) continue;
  const at = parts.findLastIndex((part, position) => {
    const rest = text(...parts.toSpliced(position, 1)).normalize('NFC');
    return position > 0 && rest.length === 1 && (rest + text(part)).normalize('NFC') === text(code);
  });
  const whole = codesOf(text(code).normalize('NFC'));
  if (at > 0) {
    const [first] = codesOf(text(...parts.toSpliced(at, 1)).normalize('NFC'));
    composites.push([code, first, parts[at]].map(hex));
  } else aliases.push([code, ...whole].map(hex));
}

/** Lower, upper and lower again brings ẞ, ß and SS together, and ς and σ. */
const folded = (code) =>
  [...text(code).toLowerCase().toUpperCase()].flatMap((each) => codesOf(each.toLowerCase()));
const isPlain = (code) => text(code).normalize('NFD') === text(code);
const foldings = ALL.filter(isPlain).map((code) => [code, folded(code)]);
const shifts = foldings.filter(([code, to]) => to.length === 1 && to[0] !== code);
const expansions = foldings.filter(([, to]) => to.length > 1);

/** Normalising sorts marks by their class, which shows the order of the classes. */
const precedes = (a, b) => a !== b && text(b, a).normalize('NFD') === text(a, b);
const marks = BASIC.filter(isPlain).filter(
  (code) => precedes(0x334, code) || precedes(code, 0x345),
);
const rank = (code) => marks.filter((other) => precedes(other, code)).length;
const ranks = [...new Set(marks.map(rank))].sort((a, b) => a - b);

const table = (comment, type, name, rows) =>
  `\n// ${comment}\nstatic const ${type} ${name}[] = {${rows.map((row) => `{${row.join(', ')}}`).join(', ')}};`;

console.log(`// Written by name_tables.mjs, from Unicode ${process.versions.unicode}. Only names.c includes it.
#pragma once

#include <stdint.h>

typedef struct {
  uint16_t code, parts[3];
} Replacement;

typedef struct {
  uint32_t first, last, stride;
  int32_t value;
} Run;`);
console.log(
  table(
    'The letters that two parts compose to.',
    'Replacement',
    'COMPOSITES',
    composites.map(([code, ...parts]) => [code, `{${parts.join(', ')}}`]),
  ),
);
console.log(
  table(
    'Those that decompose, and are never composed again.',
    'Replacement',
    'ALIASES',
    aliases.map(([code, ...parts]) => [code, `{${parts.join(', ')}}`]),
  ),
);
console.log(
  table(
    'Those that are several letters in another case.',
    'Replacement',
    'EXPANSIONS',
    expansions.map(([code, parts]) => [hex(code), `{${parts.map(hex).join(', ')}}`]),
  ),
);
console.log(
  table(
    'What to add to any other letter to fold its case.',
    'Run',
    'SHIFTS',
    runsOf(
      shifts.map(([code, [to]]) => [code, to - code]),
      [1, 2],
    ),
  ),
);
console.log(
  table(
    'The order of combining marks, from 1.',
    'Run',
    'MARK_RANKS',
    runsOf(
      marks.map((code) => [code, ranks.indexOf(rank(code)) + 1]),
      [1],
    ),
  ),
);
