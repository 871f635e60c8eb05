// What all readers of links, files and stored records have in common.

import { formatCount, truncate } from './format.js';

/** Input from outside that cannot be used. The message says why, to the user. */
export class BadInput extends Error {}

/** Room for the most deeply nested value of a spec, and well within what a stack can print. */
export const MAX_JSON_DEPTH = 2000;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A stranger's words, kept short enough for a message. */
export function quoted(text: string): string {
  return `“${truncate(text, 60)}”`;
}

/** Undefined if the text is not JSON. */
export function readJson(text: string): unknown {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return undefined;
  }
  const isNested = (value: unknown) => typeof value === 'object' && value !== null;
  let level = [json].filter(isNested);
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > MAX_JSON_DEPTH) {
      throw new BadInput(`It is nested more than ${formatCount(MAX_JSON_DEPTH)} levels deep.`);
    }
    level = level.flatMap((value) => Object.values(value).filter(isNested));
  }
  return json;
}

/** Every format so far is at version 1. */
export function requireVersion(version: unknown): void {
  if (version === 1) return;
  if (typeof version === 'number' && version > 1) {
    throw new BadInput(
      `It has format ${version}, from a newer Statewalk; this one reads format 1.`,
    );
  }
  throw new BadInput('It does not have format 1, the one that this Statewalk reads.');
}

/** A key that may be absent or null, and is otherwise `what` it should be. */
export function optional<T>(
  json: Record<string, unknown>,
  key: string,
  what: string,
  fits: (value: unknown) => value is T,
): T | undefined {
  const value = json[key] ?? undefined;
  if (value === undefined || fits(value)) return value;
  throw new BadInput(`Its ${quoted(key)} is not ${what}.`);
}

export function isString(value: unknown): value is string {
  return typeof value === 'string';
}

export function isStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.every(isString);
}

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
