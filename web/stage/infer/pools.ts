// Recognising the variables that hold messages.

import type { ItfValue, Type } from '../../../wasm/results';
import { isPair, recordFields } from '../hints';
import type { Pool } from '../plan';
import { distinct, entriesOf, itemsOf, partOf, payloadOf, tagOf } from '../values';
import type { ActorDomain } from './actor-domain';
import type { Evidence } from './evidence';
import type { Slot } from './slots';

const POOL_NAME = /msg|message|network|^net$|chan(nel)?s?$|^chan|inbox|mailbox|packets|in_?flight/i;
const FROM_NAME = /^(src|source|from|sender)$/i;
const TO_NAME = /^(dst|dest|destination|to|receiver|recipient|target)$/i;

/** Every message in the value, through any maps around the collections. */
function messagesIn(value: ItfValue | undefined): ItfValue[] {
  return [...itemsOf(value), ...entriesOf(value).flatMap(([, inner]) => messagesIn(inner))];
}

function levelsOf(type: Type, maps: ItfValue[], domain: ActorDomain | undefined): Pool['levels'] {
  if (type.kind !== 'map') return [];
  const inner = maps.slice(0, 50).flatMap((map) => entriesOf(map).map(([, value]) => value));
  const rest = levelsOf(type.value, inner, domain);
  if (domain?.keys(type, maps)) return [rest[0] === 'to' ? 'from' : 'to', ...rest];
  const keys = entriesOf(maps[0]).flatMap(([key]) => itemsOf(key));
  const isRoute = isPair(type.key) && keys.length > 0 && keys.every((key) => domain?.has(key));
  return [isRoute ? 'pair' : 'other', ...rest];
}

/** The fields, and the tags of variants with a bare payload, that hold a member of the domain. */
function memberFieldsOf(element: Type, messages: ItfValue[], domain: ActorDomain): Set<string> {
  const holds = (type: Type, values: (ItfValue | undefined)[]) =>
    domain.includes(type, distinct(values), () => []);
  const fields = recordFields(element).filter(({ name, type }) =>
    holds(
      type,
      messages.map((message) => partOf(payloadOf(message), name)),
    ),
  );
  const tags = (element.kind === 'sum' ? element.fields : []).filter(({ name, type }) =>
    holds(type, messages.filter((message) => tagOf(message) === name).map(payloadOf)),
  );
  return new Set([...fields, ...tags].map(({ name }) => name));
}

export function poolOf(
  slot: Slot,
  evidence: Evidence,
  domain: ActorDomain | undefined,
): Pool | undefined {
  const { path, hint, label } = slot;
  if (hint && hint.kind !== 'messages') return undefined;
  let collection = slot.type;
  while (collection.kind === 'map') collection = collection.value;
  if (collection.kind !== 'set' && collection.kind !== 'list') return undefined;
  const { element } = collection;
  const values = evidence.seen([path]);
  const levels = levelsOf(slot.type, values, domain);
  const ordered = collection.kind === 'list';
  const names = recordFields(element).map(({ name }) => name);
  const memberFields = domain
    ? memberFieldsOf(element, distinct(values.flatMap(messagesIn)), domain)
    : new Set<string>();
  const fromField = hint?.options.get('from') ?? names.find((name) => FROM_NAME.test(name));
  const toField = hint?.options.get('to') ?? names.find((name) => TO_NAME.test(name));
  const isChannels = ordered && (levels.includes('from') || levels.includes('pair'));
  const namesMember = memberFields.size > 0 || (domain && fromField && toField);
  const isPool =
    hint || isChannels || POOL_NAME.test(label) || (namesMember && !levels.includes('to'));
  return isPool ? { path, levels, ordered, fromField, toField, memberFields } : undefined;
}

export function isAddressed({ levels, toField }: Pool): boolean {
  return toField !== undefined || levels.includes('to') || levels.includes('pair');
}

/** Whether the pool only ever holds copies of what another holds, as a history variable does. */
export function repeats(pool: Pool, other: Pool, evidence: Evidence): boolean {
  const originals = evidence.column(other.path);
  const copies = evidence.column(pool.path).map(messagesIn);
  const isCopy = (messages: ItfValue[], state: number) => {
    const held = messagesIn(originals[state]);
    return distinct([...held, ...messages]).length === distinct(held).length;
  };
  return copies.some((messages) => messages.length > 0) && copies.every(isCopy);
}
