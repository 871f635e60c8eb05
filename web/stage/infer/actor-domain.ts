// The actor domain: the set whose members take the steps and key the most state.

import type { ItfValue, Type, ValuePath } from '../../../wasm/results';
import { distinct, entriesOf, itemsOf, keyOf } from '../values';
import type { Evidence, Transition } from './evidence';
import { flatten, PROCESS, type Slot } from './slots';

/** More cards than this cannot be read on any screen. */
const MAX_CARDS = 24;
const MAX_BOARD_SIDE = 12;

export class ActorDomain {
  readonly members: ItfValue[];
  readonly type: Type;
  /** The maps that it keys. */
  readonly slots: Slot[];
  /** The arguments and picks that name the member whose state a step changes. */
  readonly actorNames = new Set<string>();
  /** The arguments and picks that range over the members, whether or not they act. */
  readonly #names = new Set<string>();
  readonly #keys: Map<string, number>;

  constructor(members: ItfValue[], type: Type, slots: Slot[], evidence: Evidence) {
    this.members = members;
    this.type = type;
    this.slots = slots;
    this.#keys = new Map(members.map((member, index) => [keyOf(member), index]));
    const writers = this.#soleWriters(evidence);
    for (const [name, uses] of usesByName(evidence)) {
      if (!uses.every(({ value }) => this.has(value))) continue;
      const writing = uses.filter(({ transition }) => writers.has(transition));
      const own = writing.filter((use) => writers.get(use.transition) === this.indexOf(use.value));
      // Well above chance, but not always: a sender's step may change only the receiver.
      const acts = own.length > Math.min(0.75, 1.5 / members.length) * writing.length;
      const covers = distinct(uses.map(({ value }) => value)).length >= members.length - 1;
      if (acts || (writing.length === 0 && type.kind !== 'int')) this.actorNames.add(name);
      if (acts || covers) this.#names.add(name);
    }
  }

  /** -1 if the value is not a member. */
  indexOf(value: ItfValue | undefined): number {
    return this.#keys.get(keyOf(value)) ?? -1;
  }

  has(value: ItfValue | undefined): boolean {
    return this.indexOf(value) >= 0;
  }

  /**
   * Whether values of this type are members. Integers overlap by accident, so they need the same
   * alias, or to be seen arriving from an argument or pick that ranges over the domain.
   */
  includes(type: Type, values: ItfValue[], arrivals: () => [ItfValue, Transition][]): boolean {
    if (type.kind !== this.type.kind) return false;
    if (type.alias && this.type.alias) return type.alias === this.type.alias;
    if (values.length === 0 || !values.every((value) => this.has(value))) return false;
    if (type.kind !== 'int') return true;
    const arrived = arrivals();
    const flows = ([value, { bindings }]: [ItfValue, Transition]) =>
      bindings.some(([name, bound]) => this.#names.has(name) && keyOf(bound) === keyOf(value));
    return arrived.length > 0 && arrived.every(flows);
  }

  /** Whether the maps have exactly the members for keys. */
  keys(type: Type, maps: ItfValue[]): boolean {
    if (type.kind !== 'map' || !aliasesAgree(type.key, this.type)) return false;
    const isKeyed = (entries: [ItfValue, ItfValue][]) =>
      entries.length === this.members.length && entries.every(([key]) => this.has(key));
    return maps.length > 0 && maps.every((map) => isKeyed(entriesOf(map)));
  }

  /** For each transition that changes one member's state alone, that member. */
  #soleWriters(evidence: Evidence): Map<Transition, number> {
    const writers = new Map<Transition, number>();
    const shared = new Set<Transition>();
    for (const [index, member] of this.members.slice(0, MAX_CARDS).entries()) {
      const paths = this.slots.map(({ path }): ValuePath => [...path, member]);
      for (const { transition } of evidence.changes(paths)) {
        if ((writers.get(transition) ?? index) !== index) shared.add(transition);
        writers.set(transition, index);
      }
    }
    for (const transition of shared) writers.delete(transition);
    return writers;
  }
}

function aliasesAgree(a: Type, b: Type): boolean {
  return a.kind === b.kind && (!a.alias || !b.alias || a.alias === b.alias);
}

function usesByName({ transitions }: Evidence) {
  const uses = new Map<string, { value: ItfValue; transition: Transition }[]>();
  for (const transition of transitions) {
    for (const [name, value] of transition.bindings) {
      if (!uses.has(name)) uses.set(name, []);
      uses.get(name)?.push({ value, transition });
    }
  }
  return uses;
}

/** The map's keys, if they are the same in every state. */
export function fixedKeys({ path }: Slot, evidence: Evidence): ItfValue[] | undefined {
  const maps = evidence.column(path).filter((map) => map !== undefined);
  const keys = entriesOf(maps[0]).map(([key]) => key);
  const names = keys.map(keyOf);
  const isSame = (entries: [ItfValue, ItfValue][]) =>
    entries.length === keys.length && entries.every(([key], at) => keyOf(key) === names[at]);
  return keys.length > 0 && maps.every((map) => isSame(entriesOf(map))) ? keys : undefined;
}

function domains(slots: Slot[], evidence: Evidence) {
  const found: { members: ItfValue[]; type: Type; slots: Slot[] }[] = [];
  for (const slot of slots) {
    const { type, hint } = slot;
    if (type.kind !== 'map') continue;
    const isNamed = ['int', 'str', 'sum'].includes(type.key.kind);
    if (hint?.kind !== 'nodes' && (!isNamed || isBoard(slot, evidence))) continue;
    if (hint && ['bars', 'table', 'board', 'text'].includes(hint.kind)) continue;
    const members = fixedKeys(slot, evidence);
    if (!members) continue;
    const same = found.find(
      (domain) => aliasesAgree(domain.type, type.key) && keyOf(domain.members) === keyOf(members),
    );
    if (!same) found.push({ members, type: type.key, slots: [slot] });
    else same.slots.push(slot);
    if (same && type.key.alias) same.type = type.key;
  }
  return found;
}

function fieldCount({ slots }: ActorDomain): number {
  return slots.flatMap(({ type }) => (type.kind === 'map' ? flatten(type.value) : [])).length;
}

const isHinted = ({ slots }: ActorDomain) => slots.some(({ hint }) => hint?.kind === 'nodes');

export function findActorDomain(slots: Slot[], evidence: Evidence): ActorDomain | undefined {
  const score = (domain: ActorDomain) =>
    (isHinted(domain) ? 1000 : 0) +
    (domain.type.alias === PROCESS ? 100 * domain.members.length : 0) +
    (domain.actorNames.size > 0 ? 100 : 0) +
    fieldCount(domain);
  const candidates = domains(slots, evidence)
    .map((domain) => new ActorDomain(domain.members, domain.type, domain.slots, evidence))
    .filter((domain) => isHinted(domain) || (domain.members.length > 1 && score(domain) > 1))
    .filter((domain) => domain.members.length <= MAX_CARDS);
  return candidates.sort((a, b) => score(b) - score(a))[0];
}

/** A domain that keys one number each reads better as a bar chart than as cards. */
export function deservesCards(domain: ActorDomain): boolean {
  const isNumbers = ({ type }: Slot) => type.kind === 'map' && type.value.kind === 'int';
  return isHinted(domain) || domain.slots.length > 1 || !domain.slots.every(isNumbers);
}

/** Sets of plain values that pass members between them, with the members of each such family. */
export function findZones(slots: Slot[], evidence: Evidence) {
  const families: { slots: Slot[]; universe: ItfValue[]; type: Type }[] = [];
  for (const slot of slots) {
    if (slot.type.kind !== 'set' || (slot.hint && slot.hint.kind !== 'zones')) continue;
    const { element } = slot.type;
    if (!slot.hint && !['int', 'str', 'sum'].includes(element.kind)) continue;
    const members = distinct(evidence.seen([slot.path]).flatMap(itemsOf));
    const family = families.find(
      ({ type, universe }) =>
        aliasesAgree(type, element) &&
        distinct([...universe, ...members]).length < universe.length + members.length,
    );
    if (!family) families.push({ slots: [slot], universe: members, type: element });
    else {
      family.slots.push(slot);
      family.universe = distinct([...family.universe, ...members]);
    }
  }
  return families.filter(
    (family) =>
      family.universe.length <= MAX_CARDS &&
      (family.slots.length > 1 || family.slots.some(({ hint }) => hint)),
  );
}

export function isBoard({ type, path }: Pick<Slot, 'type' | 'path'>, evidence: Evidence): boolean {
  if (type.kind !== 'map' || type.key.kind !== 'int' || type.value.kind !== 'map') return false;
  if (type.value.key.kind !== 'int' || !['sum', 'str'].includes(type.value.value.kind))
    return false;
  const rows = entriesOf(evidence.column(path).at(-1)).map(([, row]) => entriesOf(row).length);
  const isDense = rows.every((length) => length === rows[0] && length <= MAX_BOARD_SIDE);
  return isDense && rows.length > 1 && rows.length <= MAX_BOARD_SIDE;
}
