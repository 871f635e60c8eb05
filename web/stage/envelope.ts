// What is written on a message's envelope.

import { truncate } from '../../wasm/shared/format';
import { decode } from '../../wasm/shared/itf';
import type { Message } from './mail';
import { keyOf, payloadOf, show, tagOf } from './values';

const TAG_NAME = /^(kind|type|tag|m_?type|msg_?type|op)$/i;
const MAX_TITLE = 24;
const MAX_LINE = 26;
const MAX_LINES = 2;

export interface Wording {
  title: string;
  /** Whether the title is the message's kind, and not merely its first field. */
  isTagged: boolean;
  details: string[];
}

function pack(phrases: string[]): string[] {
  const lines: string[] = [];
  for (const phrase of phrases) {
    const joined = `${lines.at(-1)}, ${phrase}`;
    if (lines.length > 0 && joined.length <= MAX_LINE) lines[lines.length - 1] = joined;
    else lines.push(truncate(phrase, MAX_LINE));
  }
  if (lines.length <= MAX_LINES) return lines;
  const last = truncate(`${lines[MAX_LINES - 1]}, …`, MAX_LINE + 3);
  return [...lines.slice(0, MAX_LINES - 1), last];
}

/** The sender and receiver are left out where the picture already shows them. */
export function wordingOf({ value, pool, from, to }: Message, showsReceiver: boolean): Wording {
  const payload = decode(payloadOf(value));
  if (payload.kind !== 'record')
    return { title: show(value, MAX_TITLE), isTagged: false, details: [] };
  const isVariant = decode(value).kind === 'variant';
  const tagField = isVariant ? undefined : payload.fields.find(([name]) => TAG_NAME.test(name));
  const namesSender = (name: string) =>
    pool.fromField ? name === pool.fromField : pool.memberFields.has(name);
  const phrases = payload.fields
    .filter(([name]) => name !== tagField?.[0] && !(showsReceiver && to && name === pool.toField))
    .filter(([name, part]) => !(namesSender(name) && keyOf(part) === keyOf(from?.member)))
    .map(([name, part]) => `${name} ${show(part, 16)}`);
  const tag = isVariant ? tagOf(value) : tagField && show(tagField[1]);
  const title = truncate(tag ?? phrases.shift() ?? 'message', MAX_TITLE);
  return { title, isTagged: tag !== undefined, details: pack(phrases) };
}
