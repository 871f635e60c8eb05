// Turns bytes into text: UTF-8, or UTF-16 after its byte order mark. Nothing is guessed.

import { BadInput } from './input.js';

const MARKED_ENCODINGS: Record<string, string> = { '255 254': 'utf-16le', '254 255': 'utf-16be' };

/** Undefined if the bytes are not valid. With `stream`, they may end inside a character. */
function strictly(encoding: string, bytes: Uint8Array, stream: boolean): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream });
  } catch {
    return undefined;
  }
}

/** The decoder does not say where it failed, so this finds the longest start that it accepts. */
function validStart(encoding: string, bytes: Uint8Array): string {
  let [start, accepted, refused] = ['', 0, bytes.length + 1];
  while (refused - accepted > 1) {
    const middle = Math.floor((accepted + refused) / 2);
    const text = strictly(encoding, bytes.subarray(0, middle), true);
    if (text === undefined) refused = middle;
    else [start, accepted] = [text, middle];
  }
  return start;
}

/** The place that follows the text, counted as the engine counts it. */
function placeAfter(text: string): string {
  const lines = text.split(/\r\n?|\n/);
  return `line ${lines.length}, column ${[...(lines.at(-1) ?? '')].length + 1}`;
}

/** Drops a byte order mark. Throws `BadInput`, with `name`, the place and the fix. */
export function decodeText(name: string, bytes: Uint8Array): string {
  const encoding = MARKED_ENCODINGS[`${bytes[0]} ${bytes[1]}`] ?? 'utf-8';
  const whole = strictly(encoding, bytes, false);
  const text = whole ?? validStart(encoding, bytes);
  const zero = text.indexOf('\0');
  if (zero < 0 && whole !== undefined) return whole;
  const problem =
    zero < 0
      ? `bytes that are not ${encoding.slice(0, 6).toUpperCase()} at ${placeAfter(text)}`
      : `a zero byte at ${placeAfter(text.slice(0, zero))}`;
  throw new BadInput(`${name} is not text: it has ${problem}. Save it as UTF-8.`);
}
