// Shared values that are drawn on the cards: tokens, badges, and things that members hold.

import type { ItfValue, Type } from '../../../wasm/results';
import { isPair } from '../hints';
import type { Field, Look } from '../plan';
import { distinct, itemsOf, keyOf, payloadOf, tagOf } from '../values';
import type { ActorDomain } from './actor-domain';
import type { Evidence, Transition } from './evidence';
import { HINTED, holdsMembers } from './looks';
import type { Slot } from './slots';

const MAX_THINGS = 24;

function namesMember({ path, type }: Slot, domain: ActorDomain, evidence: Evidence): boolean {
  const holds = (inner: Type, matches: (value: ItfValue) => boolean) => {
    const values = evidence.seen([path]).filter(matches).map(payloadOf);
    const arrivals = () =>
      evidence
        .changes([path])
        .filter(({ after }) => matches(after))
        .map(({ after, transition }): [ItfValue, Transition] => [payloadOf(after), transition]);
    return values.some((value) => domain.has(value)) && domain.includes(inner, values, arrivals);
  };
  if (holds(type, () => true)) return true;
  const variants = type.kind === 'sum' ? type.fields : [];
  return variants.some((variant) => holds(variant.type, (value) => tagOf(value) === variant.name));
}

export function holdingLook(slot: Slot, domain: ActorDomain, evidence: Evidence): Look | undefined {
  const { type, hint } = slot;
  const paths = [slot.path];
  if (hint) return hint.kind === 'token' ? { kind: 'token', paths, reason: HINTED } : undefined;
  if (type.kind !== 'set') {
    const reason = 'It names a process, so it is a token on that card.';
    return evidence.changes(paths).length > 0 && namesMember(slot, domain, evidence)
      ? { kind: 'token', paths, reason }
      : undefined;
  }
  const { element } = type;
  if (holdsMembers(domain, element, paths, evidence)) {
    return { kind: 'badge', paths, reason: 'A set of processes is a badge on each one in it.' };
  }
  if (!isPair(element)) return undefined;
  const holderAt = element.items.findIndex((item, at) =>
    holdsMembers(domain, item, paths, evidence, (pair) => itemsOf(pair)[at]),
  );
  const pairs = evidence.seen(paths).flatMap(itemsOf);
  const things = distinct(pairs.map((pair) => itemsOf(pair)[1 - holderAt]));
  if (holderAt < 0 || things.length > MAX_THINGS) return undefined;
  things.sort((a, b) => keyOf(a).localeCompare(keyOf(b), 'en', { numeric: true }));
  const noun = element.items[1 - holderAt]?.alias ?? '';
  const reason = 'It pairs processes with things, so each card holds its own.';
  return { kind: 'held', noun, things, holderAt, paths, reason };
}

/** For each thing, the members ever seen to hold it. */
function holdersOf(
  look: Look & { kind: 'held' },
  domain: ActorDomain,
  evidence: Evidence,
): number[][] {
  const pairs = distinct(evidence.seen(look.paths).flatMap(itemsOf)).map(itemsOf);
  return look.things.map((thing) =>
    pairs
      .filter((pair) => keyOf(pair[1 - look.holderAt]) === keyOf(thing))
      .map((pair) => domain.indexOf(pair[look.holderAt])),
  );
}

/** Whether tokens or things mostly pass between neighbours, the last and first included. */
export function passesRound(look: Look, domain: ActorDomain, evidence: Evidence): boolean {
  const count = domain.members.length;
  const links =
    look.kind === 'held'
      ? holdersOf(look, domain, evidence).flatMap(([first = -1, ...others]) =>
          others.map((other) => [first, other]),
        )
      : evidence
          .changes(look.kind === 'token' ? look.paths : [])
          .map(({ before, after }) =>
            [before, after].map((value) => domain.indexOf(payloadOf(value))),
          );
  const gaps = links.flatMap(([a = -1, b = -1]) => (a >= 0 && b >= 0 ? [Math.abs(a - b)] : []));
  const neighbourly = gaps.filter((gap) => gap === 1 || gap === count - 1).length;
  return count > 2 && gaps.includes(count - 1) && neighbourly >= 0.75 * gaps.length;
}

/** One thing for each gap in the ring, if only the two members beside that gap ever hold it. */
export function restingPlaces(
  { path }: Slot,
  look: Look,
  domain: ActorDomain,
  evidence: Evidence,
): Field[] {
  const count = domain.members.length;
  if (look.kind !== 'held' || look.things.length !== count) return [];
  const holders = holdersOf(look, domain, evidence);
  // A sample may not show both holders of every thing, but the things go round in their own order.
  for (const turn of [0, 1]) {
    const gapOf = (thing: number) => (thing + count - turn) % count;
    const isBeside = (holder: number, gap: number) =>
      holder === gap || holder === (gap + 1) % count;
    if (!holders.every((own, thing) => own.every((holder) => isBeside(holder, gapOf(thing)))))
      continue;
    const things = [...look.things.slice(turn), ...look.things.slice(0, turn)];
    return things.map((thing) => ({ label: '', path, look: { ...look, things: [thing] } }));
  }
  return [];
}
