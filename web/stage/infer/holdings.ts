// Shared values that are drawn on the cards: tokens, badges, and things that members hold.

import type { ItfValue, Type } from '../../../wasm/results';
import { isPair } from '../hints';
import type { Look } from '../plan';
import { distinct, itemsOf, keyOf, payloadOf, tagOf } from '../values';
import type { Cast } from './cast';
import type { Evidence, Transition } from './evidence';
import { HINTED, holdsMembers } from './looks';
import type { Slot } from './slots';

const MAX_THINGS = 24;

function namesMember({ path, type }: Slot, cast: Cast, evidence: Evidence): boolean {
  const holds = (inner: Type, matches: (value: ItfValue) => boolean) => {
    const values = evidence.seen([path]).filter(matches).map(payloadOf);
    const arrivals = () =>
      evidence
        .changes([path])
        .filter(({ after }) => matches(after))
        .map(({ after, transition }): [ItfValue, Transition] => [payloadOf(after), transition]);
    return values.some((value) => cast.has(value)) && cast.includes(inner, values, arrivals);
  };
  if (holds(type, () => true)) return true;
  const variants = type.kind === 'sum' ? type.fields : [];
  return variants.some((variant) => holds(variant.type, (value) => tagOf(value) === variant.name));
}

export function holdingLook(slot: Slot, cast: Cast, evidence: Evidence): Look | undefined {
  const { type, hint } = slot;
  const paths = [slot.path];
  if (hint) return hint.kind === 'token' ? { kind: 'token', paths, reason: HINTED } : undefined;
  if (type.kind !== 'set') {
    const reason = 'It names a process, so it is a token on that card.';
    return namesMember(slot, cast, evidence) ? { kind: 'token', paths, reason } : undefined;
  }
  const { element } = type;
  if (holdsMembers(cast, element, paths, evidence)) {
    return { kind: 'badge', paths, reason: 'A set of processes is a badge on each one in it.' };
  }
  if (!isPair(element)) return undefined;
  const holderAt = element.items.findIndex((item, at) =>
    holdsMembers(cast, item, paths, evidence, (pair) => itemsOf(pair)[at]),
  );
  const pairs = evidence.seen(paths).flatMap(itemsOf);
  const things = distinct(pairs.map((pair) => itemsOf(pair)[1 - holderAt]));
  if (holderAt < 0 || things.length > MAX_THINGS) return undefined;
  things.sort((a, b) => keyOf(a).localeCompare(keyOf(b), 'en', { numeric: true }));
  const noun = element.items[1 - holderAt]?.alias ?? '';
  const reason = 'It pairs processes with things, so each card holds its own.';
  return { kind: 'held', noun, things, holderAt, paths, reason };
}

/** Whether tokens or things only ever pass between neighbours, the last and first included. */
export function passesRound(look: Look, cast: Cast, evidence: Evidence): boolean {
  const count = cast.members.length;
  const links: [number, number][] = [];
  if (look.kind === 'token') {
    for (const { before, after } of evidence.changes(look.paths)) {
      links.push([cast.indexOf(payloadOf(before)), cast.indexOf(payloadOf(after))]);
    }
  } else if (look.kind === 'held') {
    const pairs = distinct(evidence.seen(look.paths).flatMap(itemsOf)).map(itemsOf);
    for (const thing of look.things) {
      const [first = -1, ...others] = pairs
        .filter((pair) => keyOf(pair[1 - look.holderAt]) === keyOf(thing))
        .map((pair) => cast.indexOf(pair[look.holderAt]));
      links.push(...others.map((other): [number, number] => [first, other]));
    }
  }
  const gaps = links.filter(([a, b]) => a >= 0 && b >= 0).map(([a, b]) => Math.abs(a - b));
  const neighbourly = gaps.filter((gap) => gap === 1 || gap === count - 1).length;
  return count > 2 && gaps.includes(count - 1) && neighbourly >= 0.75 * gaps.length;
}
