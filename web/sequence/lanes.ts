// The lanes of a sequence diagram: who acts, and the shared variables that they read and write.

import type { ValuePath } from '../../wasm/results';
import { allFields, type Field, type Party } from '../stage/plan';
import type { Frame, PlannedTrace } from '../stage/planned-trace';
import { keyOf, read } from '../stage/values';
import { isWithin, overlaps, pathKey, samePath } from '../values/paths';

export interface Lane {
  title: string;
  /** Neither is set for the environment. */
  party?: Party;
  field?: Field;
}

const MAX_VARIABLE_LANES = 4;
/** Parties who take no part are left out of a diagram with more than this many. */
const MAX_IDLE_PARTIES = 5;

export function changesAt({ previous, state }: Frame, path: ValuePath): boolean {
  return previous !== undefined && keyOf(read(previous.state, path)) !== keyOf(read(state, path));
}

/** A value computed afresh is written even if it comes out the same. */
export function writesTo(frame: Frame, path: ValuePath): boolean {
  const assigns = (frame.step.writes ?? []).some(
    (write) => samePath(write.path, path) && !samePath(write.from, path),
  );
  return changesAt(frame, path) || (assigns && frame.previous !== undefined);
}

export function readsFrom({ step }: Frame, path: ValuePath): boolean {
  return (step.reads ?? []).some((readPath) => overlaps(readPath, path));
}

/** The shared variables that the most steps write, in the order that they are drawn in. */
function sharedFields({ plan, frames }: PlannedTrace): Field[] {
  const owned = [
    ...plan.parties.flatMap(({ owns }) => owns),
    ...plan.pools.map(({ path }) => path),
  ];
  const shared = allFields(plan).filter(
    ({ path, redundant }) => !redundant && !owned.some((own) => isWithin(path, own)),
  );
  const fields = [...new Map(shared.map((field) => [pathKey(field.path), field])).values()];
  const busiest = fields
    .map((field) => ({
      field,
      writes: frames.filter((frame) => changesAt(frame, field.path)).length,
    }))
    .filter(({ writes }) => writes > 0)
    .sort((a, b) => b.writes - a.writes)
    .slice(0, MAX_VARIABLE_LANES);
  return fields.filter((field) => busiest.some((entry) => entry.field === field));
}

export function lanesOf(planned: PlannedTrace): Lane[] {
  const { plan, frames } = planned;
  const involved = new Set(
    frames.flatMap(({ actor, mail }) => [actor, ...mail.sent.map(({ to }) => to)]),
  );
  const parties = plan.parties
    .filter(
      (party) =>
        involved.has(party) || (party.fields.length > 0 && plan.parties.length <= MAX_IDLE_PARTIES),
    )
    .map((party): Lane => ({ title: party.name, party }));
  const variables = sharedFields(planned).map((field): Lane => ({ title: field.label, field }));
  const needsEnvironment = parties.length === 0 || frames.slice(1).some(({ actor }) => !actor);
  const environment = needsEnvironment
    ? [{ title: parties.length > 0 ? 'environment' : 'step' }]
    : [];
  // Two parties face each other across what they share, as they do on the Stage.
  const cut = parties.length === 2 ? 1 : parties.length;
  if (parties.length === 0) return [...environment, ...variables];
  return [...parties.slice(0, cut), ...variables, ...parties.slice(cut), ...environment];
}
