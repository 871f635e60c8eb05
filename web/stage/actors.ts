// Who takes a step.

import type { Bindings, ItfValue, Step } from '../../wasm/results';
import { isWithin } from '../values/paths';
import { bindingsOf } from './infer/evidence';
import type { Party, Plan } from './plan';
import { keyOf, read } from './values';

export function partyOf({ parties }: Plan, value: ItfValue | undefined): Party | undefined {
  const key = keyOf(value);
  return parties.find(({ member }) => member !== undefined && keyOf(member) === key);
}

function changedCard({ owns }: Party, before: Bindings, after: Bindings): boolean {
  return owns.some((path) => keyOf(read(before, path)) !== keyOf(read(after, path)));
}

/** Undefined for a step of the environment. */
export function actorOf(plan: Plan, before: Bindings, step: Step): Party | undefined {
  const writers = plan.parties.filter((party) => changedCard(party, before, step.state));
  if (writers.length === 1) return writers[0];
  const action = step.label ?? '';
  const role = plan.parties[plan.roleOfAction.get(action) ?? -1];
  if (role) return role;
  const named = bindingsOf(step)
    .filter(([name]) => plan.actorNames.has(name))
    .flatMap(([, value]) => partyOf(plan, value) ?? []);
  if (named.length > 0) return named.find((party) => writers.includes(party)) ?? named[0];
  if (writers.length > 0) return undefined;
  const roles = plan.parties.filter(({ member }) => member === undefined);
  const consulted = roles.filter(({ owns }) =>
    step.reads?.some((path) => owns.some((own) => isWithin(path, own))),
  );
  if (consulted.length === 1) return consulted[0];
  return roles.find(({ name }) => action.startsWith(`${name}::`));
}
