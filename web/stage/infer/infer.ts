// From types and a sample of behaviour to a plan.

import type { Diagnostic, Place, Type } from '../../../wasm/results';
import type { NameOf } from '../../../wasm/shared/format';
import { samePath } from '../../values/paths';
import { parseDrawHint } from '../hints';
import type { Arrangement, Field, Group, Look, Party, Plan } from '../plan';
import { type ActorDomain, deservesCards, findActorDomain } from './actor-domain';
import type { Evidence } from './evidence';
import { Planner } from './planner';
import { findRoles, groupBy, rolesOfActions } from './roles';
import { type Slot, slotsOf } from './slots';

/** A variable, a derived value, or a constant that is drawn only if something points into it. */
export interface Drawable {
  name: string;
  type: Type;
  doc: string;
  place?: Place;
  origin: 'variable' | 'derived' | 'constant';
}

/** The shortest tail or head of each name that tells the parties apart. */
function assignInitials(parties: Party[]): void {
  const names = parties.map(({ name }) => [...name.replace(/^.*::/, '')]);
  const ways = [
    (name: string[]) => /\d{1,2}$/.exec(name.join(''))?.[0] ?? name[0]?.toUpperCase(),
    (name: string[]) => name.slice(0, 2).join(''),
    (name: string[]) => `${name[0]}${name.at(-1)}`,
  ];
  const initials = ways
    .map((way) => names.map(way))
    .find((candidates) => new Set(candidates).size === parties.length);
  for (const party of parties) party.initial = initials?.[party.index] ?? `${party.index + 1}`;
}

function hintWarning({ name, place }: Drawable, problem: string): Diagnostic {
  const message = `The @draw hint on \`${name.replace(/^.*::/, '')}\` is ignored: ${problem}.`;
  return { code: 'draw-hint', message, ...place };
}

/** Why a hint that suits the variable's type could still not be followed. */
function unmetHint({ hint, path }: Slot, domain: ActorDomain | undefined, fields: Field[]) {
  const isDrawnAs = (kind: Look['kind']) =>
    fields.some((field) => field.path[0] === path[0] && field.look.kind === kind);
  if (hint?.kind === 'nodes' && !domain?.slots.some((slot) => samePath(slot.path, path))) {
    return 'cards need one set of at most 24 keys that never changes';
  }
  if (hint?.kind === 'token' && !isDrawnAs('token')) return 'there are no cards to put a token on';
  if (hint?.kind === 'zones' && !isDrawnAs('zone')) return 'it has more than 24 different members';
  if (hint?.kind === 'machine' && !isDrawnAs('machine')) return 'it has no few states to draw';
  return undefined;
}

/** What is left of a variable's instance path names the group that it is drawn in. */
function withoutSharedInstance(variables: Drawable[]): NameOf {
  let prefix = variables[0]?.name.match(/^.*::/s)?.[0] ?? '';
  while (variables.some(({ name }) => !name.startsWith(prefix))) {
    prefix = prefix.slice(0, -1).match(/^.*::/s)?.[0] ?? '';
  }
  return (name) => (name.startsWith(prefix) ? name.slice(prefix.length) : name);
}

export function infer(drawables: Drawable[], evidence: Evidence): Plan {
  const nameOf = withoutSharedInstance(drawables.filter(({ origin }) => origin === 'variable'));
  const warnings: Diagnostic[] = [];
  const hidden = new Set<string>();
  const slots: Record<Drawable['origin'], Slot[]> = { variable: [], derived: [], constant: [] };
  for (const drawable of drawables) {
    const { name, type, doc, origin } = drawable;
    const parsed = parseDrawHint(doc, type);
    const hint = parsed && 'kind' in parsed ? parsed : undefined;
    if (parsed && 'problem' in parsed) warnings.push(hintWarning(drawable, parsed.problem));
    if (hint?.kind === 'hide') hidden.add(name);
    else slots[origin].push(...slotsOf(name, nameOf(name), type, hint));
  }

  const planner = new Planner(slots.variable, evidence);
  const keyed = findActorDomain(slots.variable, evidence);
  const carded = keyed && deservesCards(keyed) ? keyed : undefined;
  if (keyed) planner.addMembers(keyed);
  const pools = planner.takePools(keyed);
  if (carded) planner.addCards(carded);
  const justPools = pools.map(([, pool]) => pool);
  if (carded || !keyed)
    planner.addRoles(findRoles(planner.left, carded, justPools, evidence), carded);
  planner.left = [...planner.left, ...slots.derived];
  if (carded) planner.addHoldings(carded);
  const zoned = planner.addZones();
  const domain = keyed ?? (planner.parties.length === 0 ? zoned : undefined);
  if (domain && !keyed) planner.addMembers(domain);
  planner.addRest(slots.constant, carded);
  for (const [slot, pool] of pools) planner.addPool(slot, pool, carded !== undefined);

  const { parties, shelved } = planner;
  assignInitials(parties);
  const fields = [
    ...parties.flatMap((party) => party.fields),
    ...shelved.map(({ field }) => field),
  ];
  for (const slot of [...slots.variable, ...slots.derived]) {
    const problem = unmetHint(slot, carded, fields);
    const drawable = drawables.find(({ name }) => name === slot.path[0]);
    if (problem && drawable) warnings.push(hintWarning(drawable, problem));
  }
  const shelf = [...groupBy(shelved, ({ slot }) => slot.group)].map(
    ([title, own]): Group => ({ title, fields: own.map(({ field }) => field) }),
  );
  const asked = carded?.slots.map(({ hint }) => hint?.options.get('layout')).find(Boolean);
  return {
    parties,
    shelf,
    pools: planner.pools,
    arrangement: (asked as Arrangement | undefined) ?? (planner.isRing ? 'ring' : undefined),
    actorNames: domain?.actorNames ?? new Set(),
    roleOfAction: rolesOfActions(parties, evidence),
    between: planner.between,
    derived: new Set(slots.derived.map(({ path }) => path[0])),
    hidden,
    warnings,
  };
}
