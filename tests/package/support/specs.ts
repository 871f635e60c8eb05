// Specs whose answers are known.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { ROOT } from '../../cli/support/statewalk';

export const example = (name: string) => readFileSync(join(ROOT, 'public/examples', name), 'utf8');

/** Counts from 0 to 3, and then stays: four states. */
export const counter = (declarations = '') => `module counter {
  var n: int
  action init = n' = 0
  action step = n' = if (n < 3) n + 1 else n
  ${declarations}
}
`;

export const ENDLESS = `module endless {
  var n: int
  action init = n' = 0
  action step = n' = n + 1
  invariant natural = n >= 0
}
`;

/** Its first step is one evaluation that takes hours. */
export const STUCK = `module stuck {
  var n: int
  action init = n' = 0
  action step = n' = if (1.to(30000).forall(a => 1.to(30000).forall(b =>
    1.to(30000).forall(c => a + b + c > n)))) 1 else 0
  invariant natural = n >= 0
}
`;

/** Picks from all the integers, which only the solver can do. */
export const unbounded = (invariant: string) => `module unbounded {
  var n: int
  action init = n' = 0
  action step = nondet k = Int.oneOf() all { k > 0, n' = n + k }
  invariant claim = ${invariant}
}
`;

/** The search of each finishes with no violation, and proves nothing. */
export const DOUBTFUL = [
  {
    stop: 'assumption',
    text: counter('pure val N = 1  assume big = N > 5  invariant claim = n >= 0'),
  },
  { stop: 'order', text: counter('invariant claim = Set(n, 9).fold(0, (_, last) => last) == 9') },
  {
    stop: 'vacuous',
    text: counter(
      "action leap = n' = n + 9  temporal claim = leap.weakFair(n) implies eventually(n == 7)",
    ),
    temporal: 'claim',
  },
];

export const IMPORTING = {
  'specs/main.qnt': `module main {
  import limits.* from "../lib/limits"
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 5
  invariant small = n < LIMIT
}
`,
  'lib/limits.qnt': 'module limits { pure val LIMIT = 3 }\n',
};

export const RUNAWAY = {
  fields: ['n'],
  initial: { n: 0 },
  transitions: [{ label: 'up', set: { n: { incr: 1 } } }],
  invariants: { not_negative: { forbid: { n: -1 } } },
};

/** Written apart from the page's decoder, from the documented format. */
export function unpack(link: string) {
  return JSON.parse(inflateRawSync(Buffer.from(link.split('#v1=')[1], 'base64url')).toString());
}

/** A model, a module in another folder, and two configurations: Flag fails only under Strict. */
export const FLAG = {
  'specs/Flag.tla': '---- MODULE Flag ----\nEXTENDS Flip\nDown == up = <<FALSE>>\n====\n',
  'specs/Flag.cfg': 'INIT Init NEXT Next\n',
  'models/Strict.cfg': 'INIT Init NEXT Next INVARIANT Down\n',
  'modules/Flip.tla': `---- MODULE Flip ----
EXTENDS Naturals
VARIABLE up
Init == up = <<FALSE>>
Next == up' = <<~up[1]>>
====
`,
};
