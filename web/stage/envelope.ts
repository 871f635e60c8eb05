// What is written on a message's envelope.

import { truncate } from '../values/format';
import { decode } from '../values/itf';
import type { Letter } from './mail';
import { keyOf, payloadOf, show, tagOf } from './values';

const TAG_NAME = /^(kind|type|tag|m_?type|msg_?type|op)$/i;
const MAX_DETAIL = 30;

export interface Wording {
  title: string;
  detail: string;
}

/** The sender and receiver are left out where the picture already shows them. */
export function wordingOf({ value, pool, from, to }: Letter, showsReceiver: boolean): Wording {
  const payload = decode(payloadOf(value));
  if (payload.kind !== 'record') return { title: show(value, 24), detail: '' };
  const tagField = payload.fields.find(([name]) => TAG_NAME.test(name));
  const isVariant = decode(value).kind === 'variant';
  const isShown = ([name, part]: (typeof payload.fields)[number]) =>
    (!isVariant && name === tagField?.[0]) ||
    (showsReceiver && to !== undefined && name === pool.toField) ||
    ((name === pool.fromField || (!pool.fromField && pool.memberFields.has(name))) &&
      keyOf(part) === keyOf(from?.member));
  const fields = payload.fields.filter((field) => !isShown(field));
  const named = fields.map(([name, part]) => `${name} ${show(part, 12)}`);
  const bare = fields.map(([, part]) => show(part, 12)).join(', ');
  // Names go first when there is no room, since the values are what differs between messages.
  const fit = (parts: string[]) =>
    parts.join(', ').length <= MAX_DETAIL ? parts.join(', ') : truncate(bare, MAX_DETAIL);
  const tag = isVariant ? tagOf(value) : tagField && show(tagField[1], 20);
  if (tag) return { title: truncate(tag, 24), detail: fit(named) };
  const [first = '{}', ...rest] = named;
  const detail = rest.join(', ');
  return detail.length <= MAX_DETAIL
    ? { title: truncate(first, 24), detail }
    : { title: truncate(bare, MAX_DETAIL), detail: '' };
}
