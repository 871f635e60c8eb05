// Files from the user's disk as text.

import { decodeText, notText } from '../../wasm/shared/decode';
import { BadInput } from '../../wasm/shared/input';
import { MAX_PROJECT_BYTES, normaliseText } from '../../wasm/shared/project';
import { engine } from '../engine/client';

export async function readText(file: File): Promise<string> {
  if (file.size > MAX_PROJECT_BYTES) {
    throw new BadInput(`${file.name} is larger than ${MAX_PROJECT_BYTES / 2 ** 20} MB.`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new BadInput(`${file.name} could not be read.`);
  });
  const bytes = new Uint8Array(buffer);
  const text = decodeText(bytes);
  if (text !== undefined) return normaliseText(text);
  const result = await engine.validateBytes(bytes);
  throw notText(file.name, bytes, result.ok ? [] : result.errors);
}
