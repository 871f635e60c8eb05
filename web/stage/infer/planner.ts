// Sorting the slots into cards and the shelf.

import type { ItfValue, ValuePath } from '../../../wasm/results';
import type { Field, Look, Party, Plan, Pool } from '../plan';
import { formatFor, itemsOf, numberOf, payloadOf, show } from '../values';
import { ActorDomain, findZones, fixedKeys } from './actor-domain';
import type { Evidence } from './evidence';
import { holdingLook, passesRound, restingPlaces } from './holdings';
import { chooseLook, HINTED } from './looks';
import { isAddressed, poolOf, repeats } from './pools';
import { groupBy, type Role } from './roles';
import { flatten, PROCESS, type Slot } from './slots';

const INDEX_NAME =
  /^(i|j|k|lo|hi|low|high|mid|left|right|head|tail|top|front|back|cursor)$|(idx|index|pos|ptr)$/i;

/** Each rule takes the slots it can draw out of `left`. */
export class Planner {
  readonly parties: Party[] = [];
  readonly pools: Pool[] = [];
  readonly shelved: { slot: Slot; field: Field }[] = [];
  readonly evidence: Evidence;
  left: Slot[];
  isRing = false;
  between: Plan['between'] = [];

  constructor(slots: Slot[], evidence: Evidence) {
    this.left = slots;
    this.evidence = evidence;
  }

  take(slot: Slot): void {
    this.left = this.left.filter(({ path }) => path !== slot.path);
  }

  shelve(slot: Slot, look: Look, redundant = false): void {
    this.take(slot);
    this.shelved.push({ slot, field: { label: slot.label, path: slot.path, look, redundant } });
  }

  addParty(name: string, member?: ItfValue): Party {
    const party = { index: this.parties.length, name, initial: '', member, owns: [], fields: [] };
    this.parties.push(party);
    return party;
  }

  /** Puts a shared value on every member's card. */
  deal({ label, path }: Slot, look: Look): void {
    for (const { member, fields } of this.parties) {
      if (member !== undefined) fields.push({ label, path, look });
    }
  }

  addMembers({ members, type, actorNames }: ActorDomain): void {
    // A bare number would be a poor name, and a one-letter parameter would not improve it.
    const isNoun = (name: string) => name.length > 2 && name !== 'self';
    const noun = type.alias ?? [...actorNames].find(isNoun) ?? 'node';
    for (const member of members) {
      const isNumber = numberOf(member) !== undefined;
      const name = typeof member === 'string' && member !== '' ? member : show(member);
      this.addParty(isNumber ? `${noun} ${name}` : name, member);
    }
  }

  addCards(domain: ActorDomain): void {
    // What only some processes have is on their cards alone.
    const partial = this.left.filter(
      ({ type }) =>
        type.kind === 'map' && type.key.alias === PROCESS && domain.type.alias === PROCESS,
    );
    for (const slot of [...domain.slots, ...partial]) {
      const members = fixedKeys(slot, this.evidence);
      if (slot.type.kind !== 'map' || !members?.every((member) => domain.has(member))) continue;
      if (!this.left.includes(slot)) continue;
      this.take(slot);
      for (const { keys, type } of flatten(slot.type.value)) {
        const label = keys.join('.') || slot.label;
        const paths = members.map((member): ValuePath => [...slot.path, member, ...keys]);
        const hint = slot.hint?.kind;
        const look = chooseLook({ label, type, paths, hint }, this.evidence, domain);
        for (const [index, path] of paths.entries()) {
          const party = this.parties[domain.indexOf(members[index])];
          party?.fields.push({ label, path, look });
          party?.owns.push(path);
        }
      }
    }
  }

  addRoles(roles: Role[], domain: ActorDomain | undefined): void {
    const looks = new Map<string, Look>();
    const likeness = ({ label, type, hint }: Slot) => JSON.stringify([label, type, hint?.kind]);
    const peers = groupBy(
      roles.flatMap(({ slots }) => slots),
      likeness,
    );
    for (const { name, slots } of roles) {
      const party = this.addParty(name);
      for (const slot of slots) {
        this.take(slot);
        const paths = (peers.get(likeness(slot)) ?? []).map(({ path }) => path);
        const subject = { ...slot, paths, hint: slot.hint?.kind };
        const look = looks.get(likeness(slot)) ?? chooseLook(subject, this.evidence, domain);
        looks.set(likeness(slot), look);
        party.fields.push({ label: slot.label, path: slot.path, look });
        party.owns.push(slot.path);
      }
    }
  }

  takePools(domain: ActorDomain | undefined): [Slot, Pool][] {
    return this.left.flatMap((slot): [Slot, Pool][] => {
      const pool = poolOf(slot, this.evidence, domain);
      if (!pool) return [];
      this.take(slot);
      return [[slot, pool]];
    });
  }

  addPool(slot: Slot, pool: Pool, hasCards: boolean): void {
    const paths = [slot.path];
    if (!slot.hint && this.pools.some((other) => repeats(pool, other, this.evidence))) {
      const reason = 'It only repeats messages that another variable holds.';
      this.shelve(slot, { kind: 'chips', paths, reason }, true);
      return;
    }
    this.pools.push(pool);
    const isPair = this.parties.length === 2;
    if (isPair && pool.ordered) {
      const reason = 'Messages queued between two processes travel in lanes.';
      this.shelve(slot, { kind: 'lanes', pool, paths, reason });
    } else if (hasCards && isAddressed(pool)) {
      const reason = 'Addressed messages wait on their receiver’s card.';
      this.deal(
        { ...slot, label: `${slot.label} inbox`.replace(/^inbox(es)? /, '') },
        { kind: 'inbox', pool, paths, reason },
      );
      // The bus stays out of the picture unless a message is addressed to nobody with a card.
      this.shelve(slot, { kind: 'bus', pool, paths, reason });
    } else {
      const reason = slot.hint
        ? HINTED
        : 'Messages without a receiver wait where all can see them.';
      this.shelve(slot, { kind: 'bus', pool, paths, reason });
    }
  }

  addHoldings(domain: ActorDomain): void {
    for (const slot of this.left) {
      const look = holdingLook(slot, domain, this.evidence);
      if (!look) continue;
      this.take(slot);
      this.deal(slot, look);
      this.isRing ||= passesRound(look, domain, this.evidence);
      if (this.between.length === 0)
        this.between = restingPlaces(slot, look, domain, this.evidence);
      const rests = this.evidence.seen(look.paths).some((value) => !domain.has(payloadOf(value)));
      if (look.kind === 'held' || (look.kind === 'token' && rests)) this.shelve(slot, look);
    }
  }

  /** Returns the members of the first family of zones, who may stand in for a domain. */
  addZones(): ActorDomain | undefined {
    const families = findZones(this.left, this.evidence);
    for (const { slots, universe } of families) {
      const peers = slots.map(({ path }) => path);
      const reason = 'Sets that pass members between them are zones.';
      for (const slot of slots) {
        this.shelve(slot, { kind: 'zone', universe, peers, paths: [slot.path], reason });
      }
    }
    const [first] = families;
    if (!first) return undefined;
    const domain = new ActorDomain(first.universe, first.type, [], this.evidence);
    for (const { bindings } of this.evidence.transitions) {
      for (const [name, value] of bindings) if (domain.has(value)) domain.actorNames.add(name);
    }
    return domain;
  }

  /** The integers that are named like indices and stay within one cell of the list. */
  pointersInto({ path }: Slot, slots: Slot[]): ValuePath[] {
    const lists = this.evidence.column(path);
    const isWithin = (value: ItfValue | undefined, state: number) => {
      const [index, list] = [numberOf(value) ?? 0, lists[state]];
      const base = formatFor(list)?.firstIndex ?? 0;
      return list === undefined || (index >= -1 && index <= itemsOf(list).length + base);
    };
    return slots
      .filter(({ type, label }) => type.kind === 'int' && INDEX_NAME.test(label))
      .filter((slot) => this.evidence.column(slot.path).every(isWithin))
      .map((slot) => slot.path);
  }

  addRest(constants: Slot[], domain: ActorDomain | undefined): void {
    const slots = this.left;
    for (const slot of [...constants, ...slots]) {
      const subject = { ...slot, paths: [slot.path], hint: slot.hint?.kind };
      const look = chooseLook(subject, this.evidence, domain);
      if (look.kind === 'list') look.pointers = this.pointersInto(slot, slots);
      const isPointedAt = look.kind === 'list' && look.pointers.length > 0;
      if (isPointedAt || !constants.includes(slot)) this.shelve(slot, look);
    }
  }
}
