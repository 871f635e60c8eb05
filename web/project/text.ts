// Small operations on source text.

import { diffLines } from 'diff';
import type { Place } from '../../wasm/results';

/** The engine counts columns in code points, and JavaScript in UTF-16 units. Both start at 1. */
export function toUnitColumn(line: string, column: number): number {
  return [...line].slice(0, column - 1).join('').length + 1;
}

export function toPointColumn(line: string, column: number): number {
  return [...line.slice(0, column - 1)].length + 1;
}

export function contains(place: Place, file: string, line: number, column: number): boolean {
  const afterStart = line > place.line || (line === place.line && column >= place.column);
  const beforeEnd =
    line < place.end_line || (line === place.end_line && column <= place.end_column);
  return place.file === file && afterStart && beforeEnd;
}

/** Replaces the `@draw` hint among the doc comments above a line. An empty hint only removes. */
export function withDrawHint(text: string, line: number, hint: string): string {
  const lines = text.split('\n');
  let first = line - 1;
  while (/^\s*\/\/\//.test(lines[first - 1] ?? '')) first--;
  const comments = lines.slice(first, line - 1).filter((doc) => !/^\s*\/\/\/\s*@draw\b/.test(doc));
  const indent = /^\s*/.exec(lines[line - 1] ?? '')?.[0] ?? '';
  if (hint) comments.push(`${indent}/// @draw ${hint.replace(/\s+/g, ' ')}`);
  return [...lines.slice(0, first), ...comments, ...lines.slice(line - 1)].join('\n');
}

/** The first and the last line, from 1. */
export type LineRange = [number, number];

/** Replaces `removed` lines, from line `line` of the old text, by `text`. */
export interface LineEdit {
  line: number;
  removed: number;
  text: string;
  /** Where the new lines start in the new text, and how many there are. */
  newLine: number;
  added: number;
}

export function lineEdits(before: string, after: string): LineEdit[] {
  const edits: LineEdit[] = [];
  let [line, newLine] = [1, 1];
  for (const { added, removed, count, value } of diffLines(before, after)) {
    if (added) edits.push({ line, removed: 0, text: value, newLine, added: count });
    if (removed) edits.push({ line, removed: count, text: '', newLine, added: 0 });
    if (!added) line += count;
    if (!removed) newLine += count;
  }
  return edits;
}

/** The lines of a place, without the indentation that they share. */
export function excerpt(text: string, place: Place): string {
  const lines = text.split('\n').slice(place.line - 1, place.end_line);
  const indent = /^\s*/.exec(lines[0] ?? '')?.[0] ?? '';
  return lines
    .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
    .join('\n');
}

export function placeOf({ file, line, column = 1, end_line, end_column }: Partial<Place>) {
  if (file === undefined || line === undefined) return undefined;
  return { file, line, column, end_line: end_line ?? line, end_column: end_column ?? column + 1 };
}
