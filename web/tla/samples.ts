// The TLA+ that the page supplies: a new spec, and the pieces of the primer.

import type { Project } from '../../wasm/shared/project';

export const BLANK_MODULE: Project = {
  files: {
    'Counter.tla': String.raw`---- MODULE Counter ----
EXTENDS Naturals

CONSTANT Max
VARIABLE n

Init == n = 0

Next == \/ n < Max /\ n' = n + 1
        \/ n' = 0

Spec == Init /\ [][Next]_n

Bounded == n <= Max
====
`,
    'Counter.cfg': 'SPECIFICATION Spec\nCONSTANT Max = 5\nINVARIANT Bounded\n',
  },
  entry: 'Counter.tla',
  options: {},
};

export const MODULE_PIECES = [
  {
    title: 'Constants and variables',
    text: 'Nothing has a declared type. A state gives each variable a value, and the configuration gives each constant one.',
    code: `EXTENDS Naturals
CONSTANTS Buyers, Seats
VARIABLES left, bought
vars == <<left, bought>>`,
  },
  {
    title: 'The first states',
    text: 'Bullets that line up make a list: `/\\` for all of its items, and `\\/` for any. `[x \\in S |-> e]` is a function.',
    code: String.raw`Init == /\ left = Seats
        /\ bought = [b \in Buyers |-> 0]`,
  },
  {
    title: 'Actions',
    text: "`x'` is the value of `x` after the step. An action must give every variable one, or say that it is `UNCHANGED`.",
    code: String.raw`Buy(b) ==
  /\ left > 0
  /\ left' = left - 1
  /\ bought' = [bought EXCEPT ![b] = @ + 1]

Close == left = 0 /\ UNCHANGED vars`,
  },
  {
    title: 'The behaviours',
    text: 'Each step is a `Next`, or changes nothing. `WF_` adds that a step which stays possible is taken in the end.',
    code: String.raw`Next == \/ \E b \in Buyers : Buy(b)
        \/ Close

Spec == /\ Init
        /\ [][Next]_vars
        /\ WF_vars(Next)`,
  },
  {
    title: 'Properties',
    text: 'An invariant holds in every state. A temporal property holds of every behaviour: `[]` is always, and `<>` is eventually.',
    code: String.raw`NotOversold ==
  \A b \in Buyers : bought[b] <= Seats

SellsOut == <>(left = 0)`,
  },
];

export const CONFIG_PIECE = {
  title: 'The configuration',
  text: 'This goes in `Shop.cfg`. A bare name such as `ann` is a model value, which equals only itself.',
  code: `SPECIFICATION Spec
CONSTANTS Buyers = {ann, bob}
          Seats = 2
INVARIANT NotOversold
PROPERTY SellsOut`,
};
