import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tokenize } from '../../web/languages/languages';
import { QUINT } from '../../web/languages/quint';
import { lineEdits, toPointColumn, toUnitColumn, withDrawHint } from '../../web/project/text';
import { SEEDED } from './support/values';

const pieces = (...units: string[]) =>
  fc.string({ unit: fc.constantFrom(...units), maxLength: 30 });

test('colouring keeps every character', () => {
  const holds = fc.property(pieces('/', '*', '"', '\n', ' ', 'val', 'X', '1', '😀'), (text) => {
    const lines = tokenize(QUINT, text).map((tokens) => tokens.map((token) => token.text).join(''));
    expect(lines.join('\n')).toBe(text);
  });
  fc.assert(holds, SEEDED);
});

test('comments and strings span lines, and hide each other', () => {
  const kinds = tokenize(QUINT, 'val a = "// x\ny" /* "\n*/ Idle').map((line) =>
    line.map(({ kind }) => kind),
  );
  expect(kinds).toEqual([
    ['keyword', 'plain', 'literal'],
    ['literal', 'plain', 'comment'],
    ['comment', 'plain', 'type'],
  ]);
});

test('columns convert around a character outside the basic plane', () => {
  expect(toUnitColumn('"😀" + x', 7)).toBe(8);
  expect(toPointColumn('"😀" + x', 8)).toBe(7);
});

test('a draw hint replaces the one before it, and leaves other comments', () => {
  const text = 'module m {\n  /// @draw text\n  /// The queue.\n  var q: List[int]\n}';
  expect(withDrawHint(text, 4, 'queue')).toBe(
    'module m {\n  /// The queue.\n  /// @draw queue\n  var q: List[int]\n}',
  );
  expect(withDrawHint(text, 4, '')).toBe('module m {\n  /// The queue.\n  var q: List[int]\n}');
});

test('line edits turn the old text into the new', () => {
  const text = pieces('a', 'b', '\n');
  const holds = fc.property(text, text, (before, after) => {
    const lines = before.split(/(?<=\n)/);
    for (const { line, removed, text: added } of lineEdits(before, after).reverse()) {
      lines.splice(line - 1, removed, added);
    }
    expect(lines.join('')).toBe(after);
  });
  fc.assert(holds, SEEDED);
});
