// Values and steps as text. The page prints values on every frame, so it does not ask the engine;
// tests/web/engine-agreement.test.ts holds the two to the same text.

import type { Bindings, ItfValue, Subject, Variable } from '../results.js';
import { decode } from './itf.js';

type Brackets = [open: string, close: string];

/** How a language writes values. A `single` is a tuple of one item. */
export type ValueFormat = Record<'list' | 'tuple' | 'single' | 'set' | 'map' | 'record', Brackets> &
  Record<'afterKey' | 'afterField' | 'betweenEntries' | 'true' | 'false', string> & {
    /** The index of a list's first item. */
    firstIndex: number;
    quote(text: string): string;
    /** A record with any other field is written as a map. */
    field: RegExp;
    /** Its own words for kinds of value. */
    nouns?: Record<string, string>;
    /** What stands in for it in the plain style. */
    plain?: ValueFormat;
  };

const QUINT_SOURCE: ValueFormat = {
  list: ['[', ']'],
  tuple: ['(', ')'],
  single: ['Tup(', ')'],
  set: ['Set(', ')'],
  map: ['Map(', ')'],
  record: ['{ ', ' }'],
  afterKey: ' -> ',
  afterField: ': ',
  betweenEntries: ', ',
  true: 'true',
  false: 'false',
  firstIndex: 0,
  quote: (text) => `"${text}"`,
  field: /^/,
};

const BRACES: Brackets = ['{', '}'];

export const QUINT_VALUES: ValueFormat = {
  ...QUINT_SOURCE,
  plain: {
    ...QUINT_SOURCE,
    ...{ single: ['(', ')'], set: BRACES, map: BRACES, record: BRACES, afterKey: ' ↦ ' },
  },
};

const ANGLES: Brackets = ['<<', '>>'];

const TLA_SOURCE: ValueFormat = {
  list: ANGLES,
  tuple: ANGLES,
  single: ANGLES,
  set: BRACES,
  map: ['(', ')'],
  record: ['[', ']'],
  afterKey: ' :> ',
  afterField: ' |-> ',
  betweenEntries: ' @@ ',
  true: 'TRUE',
  false: 'FALSE',
  firstIndex: 1,
  quote: (text) => JSON.stringify(text),
  field: /^[\d_]*[A-Za-z]\w*$/,
};

export const TLA_VALUES: ValueFormat = {
  ...TLA_SOURCE,
  nouns: { list: 'sequence', map: 'function' },
  plain: { ...TLA_SOURCE, afterField: ' ↦ ' },
};

/** For the values of a result. */
export function formatOf({ untyped }: Pick<Subject, 'untyped'>): ValueFormat {
  return untyped ? TLA_VALUES : QUINT_VALUES;
}

export interface Style {
  /** For reading rather than pasting: bare words, braces for sets and maps, and powers of two. */
  plain?: boolean;
  format?: ValueFormat;
  /** The longest text to return; a longer one ends in an ellipsis. */
  limit?: number;
}

/** Quint source for the value, unless the style says otherwise. */
export function formatValue(value: ItfValue, style: Style = {}): string {
  const { plain = false, format: own = QUINT_VALUES, limit = Infinity } = style;
  const format = (plain && own.plain) || own;
  let text = '';
  const list = <T>(brackets: Brackets, items: T[], writeItem: (item: T) => void) => {
    const [open, close] = brackets;
    text += open;
    for (const [index, item] of items.entries()) {
      if (text.length > limit) return;
      if (index > 0) text += brackets === format.map ? format.betweenEntries : ', ';
      writeItem(item);
    }
    text += close;
  };
  const write = (part: ItfValue): void => {
    const decoded = decode(part);
    switch (decoded.kind) {
      case 'bool':
        text += format[`${decoded.value}`];
        break;
      case 'int':
        text += (plain && asPowerOfTwo(decoded.digits)) || decoded.digits;
        break;
      case 'opaque':
        text += decoded.text;
        break;
      case 'str':
        text +=
          plain && /^[\w.:-]+$/.test(decoded.value) ? decoded.value : format.quote(decoded.value);
        break;
      case 'map':
        list(format.map, decoded.entries, ([key, item]) => {
          write(key);
          text += format.afterKey;
          write(item);
        });
        break;
      case 'record':
        if (!decoded.fields.every(([name]) => format.field.test(name))) {
          write({ '#map': decoded.fields });
          break;
        }
        list(format.record, decoded.fields, ([name, item]) => {
          text += name + format.afterField;
          write(item);
        });
        break;
      case 'variant':
        text += decoded.tag;
        if (decoded.payload !== undefined) list(['(', ')'], [decoded.payload], write);
        break;
      default: {
        const { kind, items } = decoded;
        list(format[kind === 'tuple' && items.length === 1 ? 'single' : kind], items, write);
      }
    }
  };
  write(value);
  return truncate(text, limit);
}

export function truncate(text: string, limit: number): string {
  if (text.length <= limit) return text;
  // Half of a surrogate pair is no character, and makes `encodeURIComponent` throw.
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** For example `N = 3, M = 2`. */
export function formatBindings(bindings: Bindings, style: Style = {}): string {
  return Object.entries(bindings)
    .map(([name, value]) => `${name} = ${formatValue(value, style)}`)
    .join(', ');
}

export interface Call {
  label: string | null;
  args?: Bindings;
  picks?: Bindings;
}

/** For example `read(p1)`. An action without parameters shows its picks instead. */
export function formatCall({ label, args = {}, picks = {} }: Call, format?: ValueFormat): string {
  const style = { plain: true, format, limit: 40 };
  const inside =
    Object.values(args)
      .map((value) => formatValue(value, style))
      .join(', ') || formatBindings(picks, style);
  return `${label ?? 'init'}${inside && `(${inside})`}`;
}

export type NameOf = (variable: string) => string;

/** The names that the engine's own messages give the variables. */
export function shortNames(variables: readonly Variable[]): NameOf {
  const names = new Map(variables.map(({ name, short_name }) => [name, short_name]));
  return (name) => names.get(name) ?? name;
}

const COUNT_FORMAT = new Intl.NumberFormat('en-US');

export function formatCount(count: number): string {
  return COUNT_FORMAT.format(count);
}

/** For example `1 state` or `1,568 states`. */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

const LONG_NUMBER = /(?<![\w."])\d{20,100}(?![\w"])/g;
const NEAR = 1_000_000n;

/** A long number that is near a power of two, exactly and in few words: `2^256 - 1`. */
export function asPowerOfTwo(digits: string): string | undefined {
  if (!/^\d{20,100}$/.test(digits)) return undefined;
  const number = BigInt(digits);
  const exponent = (number + NEAR).toString(2).length - 1;
  const offset = number - 2n ** BigInt(exponent);
  if (offset > NEAR) return undefined;
  if (offset === 0n) return `2^${exponent}`;
  return `2^${exponent} ${offset < 0n ? `- ${-offset}` : `+ ${offset}`}`;
}

/** For a sentence of the engine's. */
export function abridgeNumbers(text: string): string {
  return text.replace(LONG_NUMBER, (digits, at: number) =>
    text[at - 1] === '-' ? digits : (asPowerOfTwo(digits) ?? digits),
  );
}
