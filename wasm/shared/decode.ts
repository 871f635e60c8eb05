// Turns bytes into text: UTF-8, or UTF-16 after its byte order mark. Nothing is guessed.

import type { Diagnostic } from '../results.js';
import { BadInput } from './input.js';

const MARKED_ENCODINGS: Record<string, string> = { '255 254': 'utf-16le', '254 255': 'utf-16be' };

const encodingOf = (bytes: Uint8Array) => MARKED_ENCODINGS[`${bytes[0]} ${bytes[1]}`] ?? 'utf-8';

/** Drops a byte order mark. Undefined if the bytes are not valid, or hold a zero. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The decoder does not say where it failed, so the place is from the engine's `errors`, if any. */
export function notText(name: string, bytes: Uint8Array, errors: Diagnostic[] = []): BadInput {
  const flaw = errors.find(({ hint }) => hint?.includes('UTF-8'));
  const invalid = `bytes that are not ${encodingOf(bytes).slice(0, 6).toUpperCase()}`;
  const problem = flaw
    ? `${flaw.message.includes('zero byte') ? 'a zero byte' : invalid} at line ${flaw.line}, column ${flaw.column}`
    : `a zero byte, or ${invalid}`;
  return new BadInput(`${name} is not text: it has ${problem}. Save it as UTF-8.`);
}
