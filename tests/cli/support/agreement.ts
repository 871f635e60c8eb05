// What the symbolic and the explicit engine must agree on.

import assert from 'node:assert/strict';

/** The length of each property's trace, or null. */
export function findings(result) {
  const { invariants, observations, deadlock } = result;
  const properties = { ...invariants, ...observations, ...(deadlock && { deadlock }) };
  return Object.fromEntries(
    Object.entries<{ counterexample?; trace? }>(properties).map(([name, property]) => [
      name,
      (property.counterexample ?? property.trace)?.length ?? null,
    ]),
  );
}

export const isEncoded = (result) => !['unsupported', 'too-large'].includes(result.stop);

/** Both searched to one depth, with `--exhaustive`. */
export function expectSameFindings(symbolic, explicit, which) {
  assert.notEqual(symbolic.code, 1, `${which}: ${symbolic.error}`);
  assert.notEqual(symbolic.stop, 'solver', `${which}: ${symbolic.incomplete_reason}`);
  // A reached observation ends the symbolic search once nothing else is open.
  if (symbolic.stop === 'settled' && !explicit.ok) return;
  assert.equal(symbolic.ok, explicit.ok, `${which}: ${symbolic.error ?? explicit.error}`);
  const found = (result) => ({
    which,
    lengths: result.ok ? findings(result) : result.trace?.length,
  });
  assert.deepEqual(found(symbolic), found(explicit));
}

/** `explicit` searched as deep as it could. Returns how many invariants induction proved. */
export function expectNoFalseProof(symbolic, explicit, which) {
  const proved = Object.keys(symbolic.invariants ?? {}).filter(
    (name) => symbolic.invariants[name].holds,
  );
  for (const name of proved)
    assert.notEqual(explicit.invariants?.[name].holds, false, `${which}: ${name}`);
  if (symbolic.verdict === 'PROVED') assert.equal(explicit.error, undefined, which);
  return proved.length;
}
