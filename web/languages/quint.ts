// Quint: its language, and its colours a line at a time.

import { QUINT_VALUES } from '../../wasm/shared/format';
import { holdsQuintModule, startsAsJson } from '../../wasm/shared/project';
import type { Context, Language, Token } from './language';

const KEYWORDS = (
  'module import export from as const var assume type val def pure action temporal run nondet ' +
  'invariant observation all any and or iff implies leadsTo if else match'
).split(' ');

const PRIMITIVE_TYPES = ['int', 'str', 'bool'];

function kindOfWord(word: string): Token['kind'] {
  if (KEYWORDS.includes(word)) return 'keyword';
  if (word === 'true' || word === 'false' || /^\d/.test(word)) return 'literal';
  return PRIMITIVE_TYPES.includes(word) || /^[A-Z].*[a-z]/.test(word) ? 'type' : 'plain';
}

const NEXT_TOKEN = /\/\/.*|\/\*|"|\w+|[^\w"/]+|\//y;

function tokenizeLine(line: string, start: Context): { tokens: Token[]; end: Context } {
  const tokens: Token[] = [];
  let [at, context] = [0, start];
  const emit = (kind: Token['kind'], text: string) => {
    const last = tokens.at(-1);
    if (last?.kind === kind) last.text += text;
    else tokens.push({ kind, text });
    at += text.length;
  };
  while (at < line.length) {
    if (context !== 'code') {
      const closer = context === 'comment' ? '*/' : '"';
      const found = line.indexOf(closer, at);
      const text = line.slice(at, found < 0 ? undefined : found + closer.length);
      emit(context === 'comment' ? 'comment' : 'literal', text);
      if (found >= 0) context = 'code';
      continue;
    }
    NEXT_TOKEN.lastIndex = at;
    const text = NEXT_TOKEN.exec(line)?.[0] ?? line.slice(at);
    if (text === '/*') context = 'comment';
    if (text === '"') context = 'string';
    emit(/^\/[/*]/.test(text) ? 'comment' : text === '"' ? 'literal' : kindOfWord(text), text);
  }
  return { tokens, end: context };
}

export const QUINT: Language = {
  id: 'quint',
  extension: '.qnt',
  expressions: 'Quint',
  ordered: 'fold and chooseSome',
  isPasted: (text) => !startsAsJson(text) && holdsQuintModule(text),
  tokenizeLine,
  editing: { keywords: KEYWORDS, lineComment: '//', blockComment: ['/*', '*/'] },
  values: QUINT_VALUES,
  valueFlags: [],
  limits: { 'max-steps': 'no limit', 'max-states': 'no limit', 'max-memory': '1024' },
  features: ['modules', 'types', 'draw-hints', 'test-export'],
};
