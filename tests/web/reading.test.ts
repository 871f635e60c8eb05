import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import * as commands from '../../web/engine/commands';
import { readText } from '../../web/state/reading';
import { finish } from './support/engine';
import { SEEDED } from './support/values';

// The same engine, without a worker.
vi.mock('../../web/engine/client', () => ({
  engine: { validateBytes: (bytes: Uint8Array) => validate(bytes) },
}));

const validate = (bytes: Uint8Array) => JSON.parse(finish(commands.validateBytes(bytes)).stdout);
const read = (bytes: Uint8Array) => readText(new File([Uint8Array.from(bytes)], 'a.qnt'));

test('a byte order mark, CRLF and UTF-16 give the text of a clean file', () => {
  const lines = fc.array(fc.string({ unit: 'grapheme' }));
  const holds = fc.asyncProperty(lines, fc.constantFrom('\n', '\r\n', '\r'), async (all, end) => {
    const marked = `\ufeff${all.join(end)}`;
    const wide = () => Buffer.from(marked, 'utf16le');
    for (const bytes of [
      Buffer.from(all.join(end)),
      Buffer.from(marked),
      wide(),
      wide().swap16(),
    ]) {
      expect(await read(bytes)).toBe(all.join('\n'));
    }
  });
  return fc.assert(holds, SEEDED);
});

test('the page and the command line refuse the same bytes, at the same place', async () => {
  const piece = fc.oneof(
    fc.integer({ min: 0x80, max: 0xff }).map((byte) => [byte]),
    fc.constantFrom('a', 'é', '漢', '😀', '\n', '\r', '\0').map((text) => [...Buffer.from(text)]),
    fc.constantFrom([0xed, 0xa0, 0x80], [0xe0, 0x80, 0x80], [0xf4, 0x90, 0x80, 0x80]),
  );
  const outcomes = new Set<boolean>();
  const holds = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const bytes = Buffer.concat([Buffer.from('module a {} /*'), Buffer.from(pieces.flat())]);
    const { errors } = validate(bytes);
    const flaw = errors?.find(({ hint = '' }) => hint.includes('UTF-8'));
    const said = await read(bytes).then(
      () => undefined,
      ({ message }) => /line \d+, column \d+/.exec(message)?.[0],
    );
    expect(said).toBe(flaw && `line ${flaw.line}, column ${flaw.column}`);
    outcomes.add(said === undefined);
  });
  await fc.assert(holds, SEEDED);
  expect(outcomes).toEqual(new Set([true, false]));
});

test.each([
  ['Latin-1', [0x63, 0x61, 0x66, 0xe9]],
  ['a zero byte', [1, 0, 0, 2]],
  ['half of a surrogate pair', [0xff, 0xfe, 0x00, 0xd8, 0x41, 0x00]],
  ['half of a UTF-16 unit', [0xff, 0xfe, 0x41]],
])('a file with %s is refused, with a way to mend it', async (_, bytes) => {
  await expect(read(Buffer.from(bytes))).rejects.toThrow(
    /not text.* at line 1, column \d. Save it as UTF-8/,
  );
});
