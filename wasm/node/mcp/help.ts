// What `spec_help` tells an agent.

export const FORMAT = `A spec is a JSON state machine or Quint text. Neither can run code or read a file.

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

Verdicts:
- PROVED (true): it holds in runs of any length.
- REFUTED (false): the counterexample has been replayed against the spec.
- UNDETERMINED (null): \`stops\` says why: a limit ended the search, an \`assume\` is false, no behaviour
  is fair, or the result depends on the order of a \`fold\`. This is not a pass.
- ERROR: the call gave no verdict.

A state with no next step fails a check only with \`deadlock: true\`; \`deadlocks\` counts them.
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
