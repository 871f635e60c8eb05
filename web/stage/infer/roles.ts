// Roles: unkeyed variables that belong together and act, such as a coordinator's.

import type { Party, Pool } from '../plan';
import type { ActorDomain } from './actor-domain';
import type { Evidence } from './evidence';
import type { Slot } from './slots';

export interface Role {
  name: string;
  slots: Slot[];
}

export function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}

/** `pc0`, `pc1` or `a_x`, `b_x`: names that spell out a process and a field. */
const SPELLINGS = [
  /^(?<field>[A-Za-z]\w+?)_?(?<owner>\d+)$/,
  /^(?<owner>[A-Za-z]\d+)_?(?<field>[A-Za-z]\w*)$/,
  /^(?<owner>[A-Za-z0-9]+)_(?<field>\w+)$/,
];

function spelledRoles(slots: Slot[]): Role[] {
  for (const spelling of SPELLINGS) {
    const parsed = slots.flatMap((slot) => {
      const { owner, field } = spelling.exec(slot.label)?.groups ?? {};
      return owner && field && !slot.group ? [{ owner, slot: { ...slot, label: field } }] : [];
    });
    const byField = groupBy(parsed, ({ slot }) => slot.label);
    const shared = [...byField.values()].filter((peers) => peers.length > 1).flat();
    const roles = [...groupBy(shared, ({ owner }) => owner)].map(([owner, own]) => ({
      name: /^\d/.test(owner) ? `process ${owner}` : owner,
      slots: own.map(({ slot }) => slot),
    }));
    if (roles.length > 1) return roles;
  }
  return [];
}

/** A control state that no member of the domain changes, and that sends messages as it moves. */
function actsAlone(slot: Slot, domain: ActorDomain, pools: Pool[], evidence: Evidence): boolean {
  if (slot.type.kind !== 'sum' && slot.type.kind !== 'str') return false;
  const moves = evidence.changes([slot.path]).map(({ transition }) => transition);
  const changing = (owners: { path: Slot['path'] }[]) =>
    new Set(evidence.changes(owners.map(({ path }) => path)).map(({ transition }) => transition));
  const [mailing, ofCast] = [changing(pools), changing(domain.slots)];
  const isOfCast = (move: (typeof moves)[number]) =>
    ofCast.has(move) || move.bindings.some(([name]) => domain.actorNames.has(name));
  return moves.some((move) => mailing.has(move)) && !moves.some(isOfCast);
}

/** Records that change together are one thing's parts, and not several actors. */
function takeTurns(roles: Role[], evidence: Evidence): boolean {
  const steps = roles.flatMap(({ slots }) => [
    ...new Set(evidence.changes(slots.map(({ path }) => path)).map(({ transition }) => transition)),
  ]);
  return steps.length > 0 && new Set(steps).size === steps.length;
}

export function findRoles(
  slots: Slot[],
  domain: ActorDomain | undefined,
  pools: Pool[],
  evidence: Evidence,
): Role[] {
  const groups = [...groupBy(slots, ({ group }) => group)]
    .filter(([name]) => name !== '')
    .map(([name, own]) => ({ name, slots: own }));
  const loose = slots.filter(({ group }) => group === '');
  if (!domain)
    return groups.length > 1 && takeTurns(groups, evidence) ? groups : spelledRoles(loose);
  const instances = groups.filter((role) => role.slots.every(({ path }) => path.length === 1));
  const loners = loose.filter((slot) => actsAlone(slot, domain, pools, evidence));
  const records = groups.filter(
    (role) =>
      !instances.includes(role) &&
      role.slots.some((slot) => actsAlone(slot, domain, pools, evidence)),
  );
  return [...instances, ...records, ...loners.map((slot) => ({ name: slot.label, slots: [slot] }))];
}

/** An action that sometimes changes one role's card, and never another card, is that role's. */
export function rolesOfActions(parties: Party[], evidence: Evidence): Map<string, number> {
  if (parties.every(({ member }) => member !== undefined)) return new Map();
  const writers = new Map<string, Party | undefined>();
  for (const party of parties) {
    for (const { transition } of evidence.changes(party.owns)) {
      const isShared = writers.has(transition.action) && writers.get(transition.action) !== party;
      writers.set(transition.action, isShared ? undefined : party);
    }
  }
  const roles = new Map<string, number>();
  for (const [action, party] of writers) {
    if (party && party.member === undefined) roles.set(action, party.index);
  }
  return roles;
}
