// Files from the user's disk as text, decoded as the engine decodes them on the command line.

import { BadInput } from '../../wasm/shared/input';
import { MAX_PROJECT_BYTES, normaliseText } from '../../wasm/shared/project';

/** By their byte order marks. Windows shells write such files. */
const WIDE_ENCODINGS: Record<string, string> = { '255 254': 'utf-16le', '254 255': 'utf-16be' };

const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;

function strictly(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** A replacement character for each stray byte would make different strings equal. */
function withStrayBytesAsLatin1(bytes: Uint8Array): string {
  const latin1 = new TextDecoder('utf-16le').decode(Uint16Array.from(bytes));
  return latin1.replace(
    UTF8_SEQUENCE,
    (sequence) =>
      strictly(
        'utf-8',
        Uint8Array.from(sequence, (byte) => byte.charCodeAt(0)),
      ) ?? sequence,
  );
}

function decode(bytes: Uint8Array): string | undefined {
  const wide = WIDE_ENCODINGS[`${bytes[0]} ${bytes[1]}`];
  if (wide) return strictly(wide, bytes);
  return strictly('utf-8', bytes) ?? withStrayBytesAsLatin1(bytes);
}

export async function readText(file: File): Promise<string> {
  if (file.size > MAX_PROJECT_BYTES) {
    throw new BadInput(`${file.name} is larger than ${MAX_PROJECT_BYTES / 2 ** 20} MB.`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new BadInput(`${file.name} could not be read.`);
  });
  const text = decode(new Uint8Array(buffer));
  if (text === undefined || text.includes('\0')) {
    throw new BadInput(
      `${file.name} is not text: it holds a zero byte, or half of a character. Save it as UTF-8.`,
    );
  }
  return normaliseText(text);
}
