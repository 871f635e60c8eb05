// Ways in which a document arrives damaged.

import fc from 'fast-check';
import { expect } from 'vitest';
import { BadInput } from '../../../wasm/shared/input';

type Path = string[];

function pathsIn(json: unknown): Path[] {
  if (typeof json !== 'object' || json === null) return [[]];
  const inner = Object.entries(json).flatMap(([key, part]) =>
    pathsIn(part).map((path) => [key, ...path]),
  );
  return [[], ...inner];
}

function replaced(json: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const copy = Object.assign(Array.isArray(json) ? [] : {}, json) as Record<string, unknown>;
  copy[key] = replaced(copy[key], rest, value);
  return copy;
}

/** Values that JavaScript's conversions, or a command line, would mistake. */
const AWKWARD = [
  ...[undefined, null, true, -1, 0.5, 1e300, '', '--help', '__proto__', '\ud800', [], [null], {}],
  { toString: 1, valueOf: 1 },
];

/** The document's text, with one part of it replaced by any value, or left out. */
export function mistyped(json: unknown): fc.Arbitrary<string> {
  const value = fc.oneof(fc.constantFrom<unknown>(...AWKWARD), fc.jsonValue({ maxDepth: 2 }));
  return fc
    .tuple(fc.constantFrom(...pathsIn(json)), value)
    .map(([path, part]) => JSON.stringify(replaced(json, path, part)) ?? '');
}

export function truncated(text: string): fc.Arbitrary<string> {
  return fc.nat(text.length - 2).map((length) => text.slice(0, length));
}

export function altered(text: string): fc.Arbitrary<string> {
  return fc
    .tuple(fc.nat(text.length - 1), fc.string({ maxLength: 2 }))
    .map(([at, typed]) => text.slice(0, at) + typed + text.slice(at + 1));
}

export function damaged(json: unknown): fc.Arbitrary<string> {
  const text = JSON.stringify(json);
  return fc.oneof({ arbitrary: mistyped(json), weight: 4 }, truncated(text), altered(text));
}

/** Undefined if it is refused, which must be in a sentence for the user. */
export async function readOrRefuse<T>(read: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    expect(error).toBeInstanceOf(BadInput);
    expect((error as Error).message).toMatch(/^[A-Z“].{10,300}\.$/s);
    return undefined;
  }
}
