// Files as people save, type and paste them.

import { describe, expect, test } from 'vitest';
import { json, NODE, run, SANITIZED, save, spec } from './support/statewalk.ts';

const MAIN = `/// Żółw 🐢
module m {
  import lib.* from "./lib"
  var s: str // ż
  action init = s' = "żółw 🐢
"
  action step = s' = other
  invariant same = s != other
}
`;
const LIBRARY = 'module lib {\n  pure val other = "日本語"\n}\n';
const ALONE = `${MAIN.replace(' from "./lib"', '')}${LIBRARY}`;

const MACHINE = `${JSON.stringify(
  {
    fields: ['größe'],
    initial: { größe: 'żółw 🐢' },
    transitions: [{ label: '成長', set: { größe: '日本語' } }],
    invariants: { 'même taille': { forbid: { größe: '日本語' } } },
  },
  null,
  2,
)}\n`;

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

const SAVINGS = {
  'a byte order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a lone CR': (text) => text.replaceAll('\n', '\r'),
  'UTF-16 with CRLF': (text) => utf16(text.replaceAll('\n', '\r\n')),
  'UTF-16, big-endian': (text) => utf16(text).swap16(),
  tabs: (text) => text.replaceAll('  ', '\t\t'),
  'no final newline': (text) => text.trimEnd(),
};

/** The results for a spec with an import and a JSON spec, as files and on standard input. */
async function results(saved, host, folder = 'plain') {
  const quint = save({ [`${folder}/m.qnt`]: saved(MAIN), [`${folder}/lib.qnt`]: saved(LIBRARY) });
  const machine = save({ [`${folder}/m.json`]: saved(MACHINE) });
  const all = await Promise.all([
    json(['check', quint], { host }),
    json(['check', machine], { host }),
    json(['check', '-'], { host, input: saved(ALONE) }),
    json(['check', '-'], { host, input: saved(MACHINE) }),
  ]);
  return JSON.parse(JSON.stringify(all, (key, value) => (key === 'file' ? undefined : value)));
}

describe.concurrent('the result is that of a clean file', () => {
  const clean = results(String, SANITIZED);

  test('which has its strings intact', async () => {
    const [quint, machine] = await clean;
    const states = (invariant) => invariant.counterexample.map((step) => step.state);
    expect(states(quint.invariants.same)).toEqual([{ s: 'żółw 🐢\n' }, { s: '日本語' }]);
    expect(states(machine.invariants['même taille']).at(-1)).toEqual({ größe: '日本語' });
  });

  test.for(Object.keys(SAVINGS))('with %s', async (name) => {
    expect(await results(SAVINGS[name], SANITIZED)).toEqual(await clean);
  });

  // The engine decodes; a host has only to pass the path and the bytes on.
  test.for([
    ['natively', SANITIZED],
    ['through Node', NODE],
  ])('in UTF-16, in a folder with spaces and accents, %s', async ([, host]) => {
    expect(await results(utf16, host, 'Moje próby 日本 (1)')).toEqual(await clean);
  });

  test('with a last comment that has no newline', async () => {
    const file = save({ 'm.qnt': 'module m { val s = "é" } // été' });
    expect(await json(['eval', 's == "é"', '--file', file])).toMatchObject({ value: true });
  });
});

const firstError = async (name, content) => {
  const { code, errors } = await (name === '-'
    ? json(['check', '-'], { input: content })
    : json(['check', save({ [name]: content })]));
  expect(code).toBe(4);
  return { ...errors[0], count: errors.length, text: `${errors[0].message}: ${errors[0].hint}` };
};

describe.concurrent('the wrong kind of file gets one message that names it', () => {
  const TLA = 'EXTENDS Naturals\nVARIABLE t\nInit == t = 0\n';
  const PLUSCAL = TLA.replace('VARIABLE t', '(*--algorithm clock\nvariable t = 0;\n*)');
  const PROMELA = 'byte n = 0;\nactive [2] proctype P() { n++ }\n';
  const KINDS = [
    ['TLA+', 'm.tla', `(* A clock. *)\n\\* It ticks.\n${TLA}`],
    ['TLA+', 'm.qnt', TLA],
    ['PlusCal', 'm.tla', PLUSCAL],
    ['Promela', 'm.pml', `/* Two processes. */\n// No lock.\n${PROMELA}`],
    ['Promela', 'm.qnt', `#define N 2\n${PROMELA}`],
    ['code fence', 'm.qnt', `Here is the module:\n\n\`\`\`quint\n${LIBRARY}\`\`\`\n`],
    ['code fence', 'm.md', `\`\`\`json\n${MACHINE}\`\`\`\n`],
    ['web page', 'm.qnt', '\n<!DOCTYPE html>\n<html>module</html>'],
    ['plain text', 'm.rtf', '{\\rtf1\\ansi module m \\{\\}}'],
    ['empty', 'm.qnt', ''],
    ['empty', 'm.qnt', '\ufeff \r\n'],
    ['not a text file', 'm.qnt', Buffer.from('PK\x03\x04\x00\x00')],
    ['byte order mark', 'm.qnt', Buffer.from(LIBRARY, 'utf16le').subarray(0, 20)],
    ['half of a character', 'm.qnt', utf16('module m { val s = "\ud83d" }')],
    ['half of a character', 'm.qnt', utf16(LIBRARY).subarray(0, -1)],
  ];

  test.for(KINDS)('%s, in %s, in a .json and on standard input', async ([cause, name, content]) => {
    for (const path of [name, 'm.json', '-']) {
      expect(await firstError(path, content)).toMatchObject({
        count: 1,
        text: expect.stringContaining(cause as string),
      });
    }
  });

  test.for([
    ['m.json', `// mine\n${LIBRARY}`, 'ends in `.qnt`'],
    ['m.qnt', MACHINE, 'ends in `.json`'],
    ['-', `// mine\n${MACHINE}`, 'no comments'],
    ['m.qnt', `${LIBRARY}\`\`\``, 'code fence'],
    ['m.json', `${MACHINE}\`\`\``, 'code fence'],
  ])('%s: %#', async ([name, content, fix]) => {
    expect((await firstError(name, content)).text).toContain(fix);
  });
});

describe.concurrent('a wrong character gets its place, its name and the fix', () => {
  // Each has the mistake after the `|`.
  test.for([
    ['|“a” == "a"', 'curly quote; use a straight quote'],
    ['|"a” == 1', 'curly quote cannot close it'],
    ['|"a” == "a"', 'close it with a straight quote'],
    ['x|’ = 1', 'curly apostrophe'],
    ['1|\u00a0< 2', 'no-break space'],
    ['tr|\u200bue', 'zero-width space'],
    ['2 |– 1 > 0', 'use the hyphen'],
    ['1 |≤ 2', 'Quint writes `<=`'],
    ['true |∧ true', 'Quint writes `and`'],
    ['1 |\\in Nat', '`x.in(S)`'],
    ['not|（true)', 'write `(`'],
    ['gr|öße > 0', 'names use ASCII'],
  ])('in Quint and in a flag: %s', async ([marked, fix]) => {
    const text = marked.replace('|', '');
    const column = marked.indexOf('|') + 1;
    const inFile = await firstError('m.qnt', `module m { val v =\n${text}\n}`);
    expect(inFile).toMatchObject({ line: 2, column, text: expect.stringContaining(fix) });
    const { errors } = await json(['check', '-', '--invariant', text], { input: ALONE });
    expect(errors).toMatchObject([{ file: '<--invariant>', column, hint: inFile.hint }]);
  });

  test.for([
    ['{|“fields”: []}', 'curly quote'],
    ['{"fields|”: [\n]}', 'curly quote'],
    ['{"ż":|\u00a01}', 'no-break space'],
    ['{|\u200b}', 'zero-width space'],
    ['{"a": |–1}', 'use the hyphen'],
    ['{"a": [1,|]}', 'remove the comma'],
    ['{"a": 1, |}', 'remove the comma'],
    ['|// mine\n{}', 'no comments'],
    ['{"a": 1 |/* one */}', 'no comments'],
  ])('in JSON: %s', async ([marked, fix]) => {
    expect(await firstError('m.json', marked.replace('|', ''))).toMatchObject({
      line: 1,
      column: marked.indexOf('|') + 1,
      text: expect.stringContaining(fix),
    });
  });

  test.for([
    ['m.json', '{"caf\xe9": 1}', 'save the file as UTF-8'],
    ['m.qnt', 'module m { val s = \x93a\x94 }', 'save the file as UTF-8'],
  ])('in %s, saved as Windows-1252', async ([name, text, fix]) => {
    expect((await firstError(name, Buffer.from(text, 'latin1'))).text).toContain(fix);
  });
});

describe.concurrent('bytes that are not text are refused, with their place', () => {
  const stray = (before: string, after: string) =>
    Buffer.concat([Buffer.from(before), Buffer.of(0xe9), Buffer.from(after)]);
  const refusal = (file: string, line: number, column: number) => ({
    code: 4,
    errors: [
      {
        file: expect.stringContaining(file),
        line,
        column,
        message: 'the byte 0xE9 is not UTF-8',
        hint: 'save the file as UTF-8',
      },
    ],
  });

  test.for([
    ['a string', '\ufeffmodule m {\r\n val s = "🐢', '" }', 12],
    ['a comment', 'module m {}\r// caf', '', 7],
  ] as const)('in %s', async ([, before, after, column]) => {
    const file = save({ 'm.qnt': stray(before, after) });
    expect(await json(['validate', file])).toMatchObject(refusal('m.qnt', 2, column));
  });

  test('in an import', async () => {
    const file = save({
      'm.qnt': 'module m { import lib.* from "./lib" }',
      'lib.qnt': stray('module lib {} // ', '\n'),
    });
    expect(await json(['validate', file])).toMatchObject(refusal('lib.qnt', 1, 18));
  });

  test('in a trace', async () => {
    const file = spec('var s: str\naction init = s\' = "é"\naction step = s\' = s');
    const trace = save({ 't.json': stray('[{"state": {"s": "', '"}}]') });
    expect(await json(['replay', file, trace])).toMatchObject(refusal('t.json', 1, 19));
  });

  test('in UTF-16 that holds half of a character', async () => {
    const bytes = Buffer.from('\ufeffmodule m {\n // \ud800 }', 'utf16le');
    expect(await firstError('m.qnt', bytes)).toMatchObject({
      line: 2,
      column: 5,
      message: expect.stringContaining('half of a character'),
    });
  });
});

describe.concurrent('after text that is not ASCII', () => {
  test.for([
    ['żółw', 4, 4],
    ['日本語', 3, 6],
    ['🐢𝛼', 2, 3],
    ['e\u0301e\u0301', 4, 2],
  ])('%s: columns count code points, and carets cells', async ([text, points, cells]) => {
    const file = spec(`\tval v = ["${text}"] == "${text}"`);
    const column = 18 + (points as number);
    expect((await json(['validate', file])).errors).toMatchObject([
      { line: 2, column, end_column: column + (points as number) + 2 },
    ]);
    const carets = `| \t${' '.repeat(16 + (cells as number))}${'^'.repeat((cells as number) + 2)}\n`;
    expect((await run(['validate', file])).stderr).toContain(carets);
  });

  test('a string cannot drive the terminal, or turn its text around', async () => {
    const input = ALONE.replace('żółw', '\u001b[2J\u009b\u202e');
    const { stdout } = await run(['check', '-'], { input });
    expect(stdout).toContain('"␛[2J\ufffd\ufffd');
  });
});

test.for(['–', '—'])('a flag that was pasted with %s is named as such', async (dash) => {
  const { code, stderr } = await run(['check', 'm.qnt', `${dash}deadlock`]);
  expect([code, stderr]).toEqual([4, expect.stringContaining('starts with a long dash')]);
});
