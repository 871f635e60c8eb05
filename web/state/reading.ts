// Files from the user's disk as text.

import { decodeText } from '../../wasm/shared/decode';
import { BadInput } from '../../wasm/shared/input';
import { MAX_PROJECT_BYTES, normaliseText } from '../../wasm/shared/project';

export async function readText(file: File): Promise<string> {
  if (file.size > MAX_PROJECT_BYTES) {
    throw new BadInput(`${file.name} is larger than ${MAX_PROJECT_BYTES / 2 ** 20} MB.`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new BadInput(`${file.name} could not be read.`);
  });
  return normaliseText(decodeText(file.name, new Uint8Array(buffer)));
}
