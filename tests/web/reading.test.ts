import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readText } from '../../web/project/reading';
import { finish } from './support/engine';
import { SEEDED } from './support/values';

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

test('bytes that are not UTF-8 mean to the page what they mean to the command line', () => {
  const piece = fc.oneof(
    fc.integer({ min: 0x80, max: 0xff }).map((byte) => [byte]),
    fc.constantFrom('a', 'é', '漢', '😀').map((text) => [...Buffer.from(text)]),
    fc.constantFrom([0xed, 0xa0, 0x80], [0xe0, 0x80, 0x80], [0xf4, 0x90, 0x80, 0x80]),
  );
  const valueIn = (file: string | Uint8Array) =>
    JSON.parse(
      finish({ args: ['eval', '--json', '--file', 'a.qnt', 's'], files: { 'a.qnt': file } }).stdout,
    );
  const holds = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const parts = ['module a { pure val s = "', pieces.flat(), '" }'];
    const bytes = Buffer.concat(parts.map((part) => Buffer.from(part as string)));
    expect(valueIn(await read(bytes))).toEqual({ ...valueIn(bytes), ok: true });
  });
  return fc.assert(holds, SEEDED);
});

test.each([
  ['a zero byte', [1, 0, 0, 2]],
  ['half of a surrogate pair', [0xff, 0xfe, 0x00, 0xd8, 0x41, 0x00]],
  ['half of a UTF-16 unit', [0xff, 0xfe, 0x41]],
])('a file with %s is refused, with a way to mend it', async (_, bytes) => {
  await expect(read(Buffer.from(bytes))).rejects.toThrow(/not text.*Save it as UTF-8/);
});
