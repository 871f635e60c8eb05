// Reading files in Node, with the same limits and words as the native host.

import { closeSync, openSync, readSync } from 'node:fs';

const STANDARD_INPUT = 0;
const WAIT_MILLISECONDS = 10;

const WORDS: Record<string, string> = {
  ENOENT: 'no such file or directory',
  EACCES: 'permission denied',
  EPIPE: 'broken pipe',
  ENOSPC: 'no space left on device',
  EISDIR: 'it is a directory',
  ENOTDIR: 'not a directory',
};

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? '';
}

export function describeError(error: unknown): string {
  return WORDS[codeOf(error)] ?? (error instanceof Error ? error.message : String(error));
}

/** Standard input may be non-blocking, and then has to be waited for. */
function readSome(descriptor: number, buffer: Buffer, offset: number): number {
  for (;;) {
    try {
      return readSync(descriptor, buffer, offset, buffer.length - offset, null);
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, WAIT_MILLISECONDS);
    }
  }
}

/** At most `limit` bytes of a file, or of standard input for `-`. */
export function readFile(path: string, limit: number): Uint8Array {
  let descriptor = STANDARD_INPUT;
  try {
    if (path !== '-') descriptor = openSync(path, 'r');
    const buffer = Buffer.allocUnsafe(limit);
    let size = 0;
    for (let got = 1; got > 0 && size < limit; size += got)
      got = readSome(descriptor, buffer, size);
    // A copy: sending a view to a worker would send the whole buffer.
    return new Uint8Array(buffer.subarray(0, size));
  } catch (error) {
    throw new Error(describeError(error));
  } finally {
    if (descriptor !== STANDARD_INPUT) closeSync(descriptor);
  }
}
