// What the symbolic and the explicit engine must agree on.

import { expect } from 'vitest';

/** The length of each property's trace, or null. */
function findings(result) {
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
  expect(symbolic.code, `${which}: ${symbolic.error}`).not.toBe(1);
  expect(symbolic.stop, `${which}: ${symbolic.incomplete_reason}`).not.toBe('solver');
  // A reached observation ends the symbolic search once nothing else is open.
  if (symbolic.stop === 'settled' && !explicit.ok) return;
  expect(symbolic.ok, `${which}: ${symbolic.error ?? explicit.error}`).toBe(explicit.ok);
  if (explicit.ok) expect(findings(symbolic), which).toEqual(findings(explicit));
  else expect(symbolic.trace?.length, which).toBe(explicit.trace?.length);
}

/** `explicit` searched as deep as it could. Returns how many invariants induction proved. */
export function expectNoFalseProof(symbolic, explicit, which) {
  const proved = Object.keys(symbolic.invariants ?? {}).filter(
    (name) => symbolic.invariants[name].holds,
  );
  for (const name of proved)
    expect(explicit.invariants?.[name].holds, `${which}: ${name}`).not.toBe(false);
  if (symbolic.verdict === 'PROVED') expect(explicit.error, which).toBeUndefined();
  return proved.length;
}
