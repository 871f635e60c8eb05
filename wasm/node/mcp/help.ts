// What `spec_help` tells an agent.

export const FORMAT = `A spec is a JSON state machine, Quint text or a TLA+ module. None can run code or read a file.

JSON, as in \`example\`:
- "fields": the names of the state's fields. "initial": a value for each.
- "transitions": rules. A rule applies when every test in its "when" matches (always, if it has
  none). Its "set" gives fields a value, {"incr": n} or {"decr": n}. "label" names it.
- "invariants": conditions by name. {"forbid": TESTS} holds unless all the tests match, and
  {"require": TESTS} only if they all do.
- "goal": a condition that every reachable state must be able to reach, for check_liveness.
- A value is a number, a string, true, false or null. A test is equality.
- Integers live in -int_bound..int_bound. A step that leaves the range is never clamped: the answer
  becomes UNDETERMINED.

Quint (quint-lang.org), as in \`quint_example\`, has sets, maps, records and nondeterministic choice:
- \`var\` declares the state, \`action init\` starts it and \`action step\` changes it. Every action
  assigns every variable, as in x' = x + 1.
- \`invariant NAME = ...\` declares a property. Any Boolean \`val\` can be named as \`invariant\` or \`goal\`.
- Pass imported files in \`files\`, and values for \`const\` in \`constants\`.
- Values in traces are in ITF's encoding, such as {"#bigint": "3"}.

TLA+, as in \`tla_example\`, is checked as TLC checks it:
- \`spec\` is the module, with its header, and \`config\` is the text of its .cfg. A PlusCal algorithm in
  the module needs no translation.
- Pass the modules that it extends in \`files\`, as NAME.tla. The standard ones are built in.
- The configuration's PROPERTYs are checked too, and so is deadlock unless it is turned off.
- In traces a sequence is an array, and a model value is {"tag": NAME, "value": {"#tup": []}}.

Verdicts:
- PROVED (true): it holds in runs of any length.
- REFUTED (false): the counterexample has been replayed against the spec.
- UNDETERMINED (null): \`stops\` says why: a limit ended the search, an \`assume\` is false, no behaviour
  is fair, or the result depends on the order of a \`fold\`. This is not a pass.
- ERROR: the call gave no verdict.

Outside TLA+, a state with no next step fails a check only with \`deadlock: true\`; \`deadlocks\` counts them.
A long reply is shortened, and \`left_out\` says how.`;

export const EXAMPLE = {
  name: 'last_seat',
  fields: ['ann', 'bob', 'sold'],
  initial: { ann: 'browsing', bob: 'browsing', sold: 0 },
  transitions: [
    { label: 'ann_looks', when: { ann: 'browsing', sold: 0 }, set: { ann: 'paying' } },
    { label: 'ann_pays', when: { ann: 'paying' }, set: { ann: 'done', sold: { incr: 1 } } },
    { label: 'bob_looks', when: { bob: 'browsing', sold: 0 }, set: { bob: 'paying' } },
    { label: 'bob_pays', when: { bob: 'paying' }, set: { bob: 'done', sold: { incr: 1 } } },
  ],
  invariants: { sold_once: { forbid: { sold: 2 } } },
};

export const QUINT_EXAMPLE = `module last_seat {
  var paying: Set[str]
  var sold: int

  action init = all { paying' = Set(), sold' = 0 }
  action look(who) = all { sold == 0, paying' = paying.union(Set(who)), sold' = sold }
  action pay(who) = all { paying.contains(who), paying' = paying.exclude(Set(who)), sold' = sold + 1 }
  action step = nondet who = Set("ann", "bob").oneOf() any { look(who), pay(who) }

  invariant soldOnce = sold <= 1
}
`;

export const TLA_EXAMPLE = {
  spec: String.raw`---- MODULE LastSeat ----
EXTENDS Naturals
CONSTANT People
VARIABLES paying, sold

Init == paying = {} /\ sold = 0
Look(who) == sold = 0 /\ paying' = paying \cup {who} /\ UNCHANGED sold
Pay(who) == who \in paying /\ paying' = paying \ {who} /\ sold' = sold + 1
Next == \E who \in People : Look(who) \/ Pay(who)

SoldOnce == sold <= 1
====
`,
  config:
    'INIT Init\nNEXT Next\nCONSTANT People = {ann, bob}\nINVARIANT SoldOnce\nCHECK_DEADLOCK FALSE\n',
};
