// `@draw` and `@say` lines in doc comments.

import type { Type } from '../../wasm/results';

const DRAW_KINDS = [
  'nodes',
  'machine',
  'messages',
  'token',
  'zones',
  'queue',
  'stack',
  'board',
  'bars',
  'table',
  'text',
  'hide',
] as const;
export type DrawKind = (typeof DRAW_KINDS)[number];

export interface DrawHint {
  kind: DrawKind;
  options: Map<string, string>;
}

const isCollection = ({ kind }: Type) => kind === 'set' || kind === 'list';
const isAtom = ({ kind }: Type) => ['sum', 'str', 'int', 'bool'].includes(kind);

/** The type inside any maps around it. */
export function innermost(type: Type): Type {
  return type.kind === 'map' ? innermost(type.value) : type;
}

const NEEDS: Record<DrawKind, [description: string, fits: (type: Type) => boolean]> = {
  nodes: ['a map', ({ kind }) => kind === 'map'],
  machine: ['a sum, string, integer or Boolean', (type) => isAtom(innermost(type))],
  messages: ['a set or list', (type) => isCollection(innermost(type))],
  token: ['a sum, string or integer', (type) => isAtom(type) && type.kind !== 'bool'],
  zones: ['a set', ({ kind }) => kind === 'set'],
  queue: ['a list', (type) => innermost(type).kind === 'list'],
  stack: ['a list', (type) => innermost(type).kind === 'list'],
  board: [
    'a map of maps, a map from pairs or a list of lists',
    (type) =>
      (type.kind === 'map' && (type.value.kind === 'map' || isPair(type.key))) ||
      (type.kind === 'list' && type.element.kind === 'list'),
  ],
  bars: [
    'a map or list of integers',
    (type) =>
      (type.kind === 'map' && type.value.kind === 'int') ||
      (type.kind === 'list' && type.element.kind === 'int'),
  ],
  table: ['a map, list or record', ({ kind }) => ['map', 'list', 'record'].includes(kind)],
  text: ['a value', () => true],
  hide: ['a value', () => true],
};

export function isPair(type: Type): type is Type & { kind: 'tuple' } {
  return type.kind === 'tuple' && type.items.length === 2;
}

/** The hints that suit a variable of this type. */
export function kindsFor(type: Type): DrawKind[] {
  return DRAW_KINDS.filter((kind) => NEEDS[kind][1](type));
}

/** The rest of the doc comment's line that starts with `@tag`. */
export function hintText(doc: string, tag: 'draw' | 'say'): string | undefined {
  const line = doc.split('\n').find((candidate) => candidate.trim().split(/\s/)[0] === `@${tag}`);
  return line?.trim().slice(`@${tag}`.length).trim();
}

/** The fields of a record, or of the records that a sum's variants carry. */
export function recordFields(type: Type): { name: string; type: Type }[] {
  if (type.kind === 'record') return type.fields;
  return type.kind === 'sum' ? type.fields.flatMap((variant) => recordFields(variant.type)) : [];
}

function optionValues(kind: DrawKind, type: Type): Map<string, string[]> {
  if (kind === 'nodes') return new Map([['layout', ['ring', 'row', 'grid']]]);
  const inner = innermost(type);
  if (kind !== 'messages' || !('element' in inner)) return new Map();
  const names = [...new Set(recordFields(inner.element).map(({ name }) => name))];
  return new Map(['from', 'to'].map((option) => [option, names]));
}

/** The hint, or what is wrong with it. Undefined if there is none, or it is a bare `@draw`. */
export function parseDrawHint(doc: string, type: Type): DrawHint | { problem: string } | undefined {
  const [word, ...settings] = hintText(doc, 'draw')?.split(/\s+/) ?? [];
  if (!word) return undefined;
  const kind = DRAW_KINDS.find((known) => known === word);
  if (!kind) {
    return { problem: `\`${word}\` is not a way to draw; try ${kindsFor(type).join(', ')}` };
  }
  const [description, fits] = NEEDS[kind];
  if (!fits(type)) return { problem: `\`${kind}\` needs ${description}` };
  const allowed = optionValues(kind, type);
  const options = new Map<string, string>();
  for (const setting of settings) {
    const [name = '', value = ''] = setting.split('=');
    const values = allowed.get(name);
    if (!values) return { problem: `\`${kind}\` has no option \`${name}\`` };
    if (!values.includes(value)) {
      const choices = values.length > 0 ? `one of ${values.join(', ')}` : 'a field of the messages';
      return { problem: `\`${name}\` must be ${choices}` };
    }
    options.set(name, value);
  }
  return { kind, options };
}
