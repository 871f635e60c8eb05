// Fits an answer into a reply, whose every character an agent pays for. The verdict always stays,
// and `left_out` says what did not.

import type { ItfValue } from '../../results.js';
import { formatCount, formatValue, truncate } from '../../shared/format.js';
import { isObject } from '../../shared/input.js';
import { ToolError } from './call.js';

export type Answer = Record<string, unknown>;

/** A part of one of these would be of no use. */
const INDIVISIBLE = ['url', 'diagram'];
const PROPERTY_TABLES = ['invariants', 'temporal'];
const TRACES = ['trace', 'trap_trace', 'counterexample'];
const BINDINGS = ['state', 'args', 'picks'];

const [MOST_ITEMS, LEAST_ITEMS] = [4096, 2];
const CHARACTERS_PER_ITEM = 20;
const [LEAST_VALUE_CHARACTERS, LEAST_TEXT_CHARACTERS] = [60, 300];
const MOST_REMARKS = 8;

const sizeOf = (json: unknown) => JSON.stringify(json).length;

function passes(property: unknown): boolean {
  if (!isObject(property)) return false;
  return (
    property.holds === true || property.holds_in_last_state === true || property.broken === false
  );
}

/** One try at it, in which each list and table keeps `most` items, and texts are cut to match. */
class Shortening {
  readonly remarks = new Set<string>();
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  /** For an object whose keys are ours, and not the spec's. */
  fields(object: Answer, path = ''): Answer {
    const entries = Object.entries(object).map(([key, value]) => [
      key,
      this.#field(key, value, path + key),
    ]);
    return Object.fromEntries(entries);
  }

  #field(key: string, value: unknown, path: string): unknown {
    if (INDIVISIBLE.includes(key) || key === 'stops') return value;
    if (typeof value === 'string') return this.#text(value);
    if (Array.isArray(value))
      return TRACES.includes(key) ? this.#trace(value, path) : this.#list(value, path);
    if (!isObject(value)) return value;
    if (PROPERTY_TABLES.includes(key)) return this.#properties(value, path);
    return BINDINGS.includes(key) ? this.#bindings(value) : this.fields(value, `${path}.`);
  }

  #text(text: string): string {
    const cut = truncate(text, Math.max(LEAST_TEXT_CHARACTERS, this.#most * CHARACTERS_PER_ITEM));
    if (cut !== text) this.remarks.add('the end of each text that ends in …');
    return cut;
  }

  #list(items: unknown[], path: string): unknown[] {
    if (items.length > this.#most) {
      this.remarks.add(`${path}: all but the first ${this.#most} of ${formatCount(items.length)}`);
    }
    return items.slice(0, this.#most).map((item) => this.#field('', item, path));
  }

  #trace(steps: Answer[], path: string): Answer[] {
    if (steps.length <= this.#most) return steps.map((step) => this.fields(step));
    const head = Math.floor(this.#most / 2);
    const tail = steps.length - (this.#most - head);
    this.remarks.add(`${path}: states ${head} to ${tail - 1}, so it will not replay`);
    return steps.flatMap((step, index) =>
      index < head || index >= tail ? [{ index, ...this.fields(step) }] : [],
    );
  }

  #properties(table: Answer, path: string): Answer {
    // Those with a trace come first, and those that pass come last.
    const rank = ([, property]: [string, unknown]) =>
      isObject(property) && property.counterexample ? 0 : passes(property) ? 2 : 1;
    const all = Object.entries(table).sort((a, b) => rank(a) - rank(b));
    const dropped = all.slice(this.#most);
    if (dropped.length > 0) {
      const open = dropped.filter(([, property]) => !passes(property)).length;
      this.remarks.add(
        `${path}: ${formatCount(dropped.length)} more, of which ${formatCount(open)} did not pass`,
      );
    }
    const kept = all
      .slice(0, this.#most)
      .map(([name, property]) => [
        name,
        this.#field('', property, `${path}.${truncate(name, LEAST_VALUE_CHARACTERS)}`),
      ]);
    return Object.fromEntries(kept);
  }

  #bindings(values: Answer): Answer {
    const all = Object.entries(values);
    const most = this.#most * CHARACTERS_PER_ITEM;
    if (all.length > most) this.remarks.add(`all but the first ${most} variables of each state`);
    return Object.fromEntries(
      all.slice(0, most).map(([name, value]) => [name, this.#value(value)]),
    );
  }

  /** A set with members missing would pass for the true one, so what is cut becomes text. */
  #value(value: unknown): unknown {
    const limit = Math.max(LEAST_VALUE_CHARACTERS, this.#most * CHARACTERS_PER_ITEM);
    if (sizeOf(value) <= limit) return value;
    this.remarks.add('large values, which are shortened to text under "#unserializable"');
    return { '#unserializable': truncate(formatValue(value as ItfValue, { limit }), limit) };
  }
}

function withRemarks(answer: Answer, remarks: string[]): Answer {
  const more = remarks.length - MOST_REMARKS;
  return {
    ...answer,
    left_out: [...remarks.slice(0, MOST_REMARKS), ...(more > 0 ? [`${more} more such parts`] : [])],
    left_out_advice: 'check one property at a time, or get it all from `statewalk check --json`',
  };
}

/** The answer itself if its JSON has at most `limit` characters. */
export function shorten(answer: Answer, limit: number): Answer {
  if (sizeOf(answer) <= limit) return answer;
  for (let most = MOST_ITEMS; most >= LEAST_ITEMS; most = Math.floor(most * 0.75)) {
    const shortening = new Shortening(most);
    const shorter = withRemarks(shortening.fields(answer), [...shortening.remarks]);
    if (sizeOf(shorter) <= limit) return shorter;
  }
  const whole = INDIVISIBLE.find((key) => answer[key] !== undefined);
  if (whole) {
    const size = `${formatCount(sizeOf(answer[whole]))} characters, and a reply may have ${formatCount(limit)}`;
    const fix = 'make the spec or the trace smaller, use the command line, or raise --max-reply';
    throw new ToolError('RenderTooLarge', `the ${whole} has ${size}: ${fix}`);
  }
  const entries = Object.entries(new Shortening(LEAST_ITEMS).fields(answer));
  const isPlain = ([key, value]: [string, unknown]) =>
    key === 'stops' || value === null || typeof value !== 'object';
  const dropped = entries.filter((entry) => !isPlain(entry)).map(([key]) => `all of ${key}`);
  return withRemarks(Object.fromEntries(entries.filter(isPlain)), dropped);
}
