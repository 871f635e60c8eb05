// A small project, for the tests of named checks, sweeps and --watch.

import { save } from './statewalk';

/** It has N states, and is safe if N is at most LIMIT. */
export const WHEEL = `module wheel {
  const N: int
  const LIMIT: int
  var x: int
  action init = x' = 0
  action step = x' = (x + 1) % N
  val safe = x < LIMIT
  run turnsTest = init.then(step).expect(x == 1)
  run wrapsTest = init.then(step).then(step).expect(x == 0)
}
module small { import wheel(N = 2, LIMIT = 3).* }
module large { import wheel(N = 4, LIMIT = 3).* }
`;

export const SPECS = {
  'specs/wheel.qnt': WHEEL,
  'specs/Wheel.tla': `---- MODULE Wheel ----
EXTENDS Naturals, FiniteSets, Json, Bounds
CONSTANT Spokes
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % Cardinality(Spokes)
Safe == x < Limit
Listed == x < JsonDeserialize("limits.json").most
====`,
  'modules/Bounds.tla': '---- MODULE Bounds ----\nLimit == 3\n====',
  'models/Two.cfg': 'CONSTANT Spokes = {a, b} INIT Init NEXT Next INVARIANT Safe',
  'limits.json': '{"most": 2}',
  'specs/door.json': JSON.stringify({
    fields: ['open'],
    initial: { open: false },
    transitions: [{ label: 'push', when: { open: false }, set: { open: true } }],
    invariants: { shut: { forbid: { open: true } } },
  }),
};

const wheel = { file: 'specs/wheel.qnt', invariant: ['safe'] };
export const SMALL = { name: 'small', ...wheel, main: 'small' };
export const LARGE = { name: 'large', ...wheel, main: 'large' };

/** The path of a statewalk.json with these checks, or with this text, beside the specs. */
export function project(checks: object[] | string, files = {}): string {
  const text = typeof checks === 'string' ? checks : JSON.stringify({ checks }, null, 2);
  return save({ 'statewalk.json': text, ...SPECS, ...files });
}
