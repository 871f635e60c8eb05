// Following messages along a trace: who sent each, who took or read it, and which were lost.

import type { Bindings, ItfValue, Step, ValuePath } from '../../wasm/results';
import { int } from '../../wasm/shared/itf';
import { isWithin, pathKey } from '../values/paths';
import { partyOf } from './actors';
import { alignCells } from './cells';
import { bindingsOf } from './infer/evidence';
import { allFields, type Field, type Party, type Plan, type Pool } from './plan';
import { entriesOf, itemsOf, keyOf, partOf, payloadOf, read, tagOf } from './values';

export interface Message {
  id: string;
  pool: Pool;
  /** The set or list that it is in, as a path key. */
  box: string;
  path: ValuePath;
  value: ItfValue;
  from: Party | undefined;
  to: Party | undefined;
  /** Whether the message itself says who sent it. */
  isSigned: boolean;
  sentAt: number;
  readers: Party[];
}

export interface Mail {
  /** The messages in the state, oldest first. */
  messages: Message[];
  sent: Message[];
  /** Removed and acted on. */
  taken: Message[];
  /** Matched by the step, and left where they were. */
  read: Message[];
  lost: Message[];
}

interface Box {
  path: ValuePath;
  items: ItfValue[];
  from?: ItfValue;
  to?: ItfValue;
}

function boxesOf(value: ItfValue | undefined, levels: Pool['levels'], box: Box): Box[] {
  const [level, ...deeper] = levels;
  if (!level) return [{ ...box, items: itemsOf(value) }];
  return entriesOf(value).flatMap(([key, inner]) => {
    const [from, to] = itemsOf(key);
    const ends = { from: { from: key }, to: { to: key }, pair: { from, to }, other: {} }[level];
    return boxesOf(inner, deeper, { ...box, ...ends, path: [...box.path, key] });
  });
}

function post(plan: Plan, pool: Pool, box: Box, value: ItfValue, actor: Party | undefined) {
  const payload = payloadOf(value);
  const field = (name: string | undefined) => (name ? partOf(payload, name) : undefined);
  const signature = box.from ?? field(pool.fromField);
  const mentioned = [...pool.memberFields]
    .filter((name) => name !== pool.toField)
    .map((name) => partyOf(plan, name === tagOf(value) ? payload : field(name)))
    .find(Boolean);
  return {
    from: signature === undefined ? (actor ?? mentioned) : partyOf(plan, signature),
    to: partyOf(plan, box.to ?? field(pool.toField)),
    isSigned: signature !== undefined,
  };
}

function wasMatched({ path, value }: Message, step: Step): boolean {
  const keys = [keyOf(value), keyOf(payloadOf(value))];
  const isMessage = (bound: ItfValue) =>
    typeof bound === 'object' && !('#bigint' in bound) && keys.includes(keyOf(bound));
  return (
    bindingsOf(step).some(([, bound]) => isMessage(bound)) ||
    (step.reads ?? []).some((readPath) => isWithin(readPath, path))
  );
}

function changesMoreThanMail(plan: Plan, before: Bindings, after: Bindings): boolean {
  const isMail = ({ path }: Field) =>
    plan.derived.has(path[0]) || plan.pools.some((pool) => pool.path === path);
  return allFields(plan).some(
    (field) =>
      !isMail(field) &&
      field.path[0] in after &&
      keyOf(read(before, field.path)) !== keyOf(read(after, field.path)),
  );
}

export interface Delivery {
  index: number;
  step: Step;

  actor: Party | undefined;
  before: { state: Bindings; mail: Mail } | undefined;
}

export function deliver(plan: Plan, { index, step, actor, before }: Delivery): Mail {
  const mail: Mail = { messages: [], sent: [], taken: [], read: [], lost: [] };
  const earlier = before?.mail.messages ?? [];
  const surviving = new Map<Message, Message>();
  const fresh: Message[] = [];
  for (const pool of plan.pools) {
    const root = { path: pool.path, items: [] };
    for (const box of boxesOf(read(step.state, pool.path), pool.levels, root)) {
      if (box.items.length === 0) continue;
      const key = pathKey(box.path);
      const old = earlier.filter((message) => message.box === key);
      const values = old.map(({ value }) => value);
      const positions = new Map(values.map((value, at) => [keyOf(value), at]));
      const sources = pool.ordered
        ? alignCells(values, box.items, true)
        : box.items.map((item) => positions.get(keyOf(item)) ?? -1);
      for (const [at, value] of box.items.entries()) {
        const path: ValuePath = [...box.path, pool.ordered ? int(at) : value];
        const source = old[sources[at] ?? -1];
        if (source) surviving.set(source, pool.ordered ? { ...source, path, value } : source);
        else {
          const id = `message ${index} ${fresh.length}`;
          const ends = post(plan, pool, box, value, actor);
          fresh.push({ id, pool, box: key, path, value, sentAt: index, readers: [], ...ends });
        }
      }
    }
  }
  const isUsed = (message: Message) =>
    fresh.length > 0 ||
    (actor !== undefined && message.to === actor) ||
    changesMoreThanMail(plan, before?.state ?? step.state, step.state);
  for (const message of earlier) {
    const kept = surviving.get(message);
    const isForActor = message.to ? message.to === actor : !actor || message.from !== actor;
    if (!kept) (isUsed(message) ? mail.taken : mail.lost).push(message);
    else if (!message.pool.ordered && isForActor && wasMatched(message, step)) {
      const isNewReader = actor && !kept.readers.includes(actor);
      const marked = isNewReader ? { ...kept, readers: [...kept.readers, actor] } : kept;
      mail.messages.push(marked);
      mail.read.push(marked);
    } else mail.messages.push(kept);
  }
  mail.messages = mail.messages.concat(fresh);
  if (before) mail.sent = fresh;
  return mail;
}
