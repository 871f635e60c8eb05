// PlusCal: what algorithms translate to, where their errors point, and translations in files.
// Counts and names are those that the official translator and TLC give.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { json, ROOT, run, save, warningCodes } from './support/statewalk.ts';

const module = (algorithm, after = '') =>
  `---- MODULE M ----\nEXTENDS Integers, Sequences, TLC\n(* --${algorithm} *)\n${after}\n====\n`;
const braces = (text, after = '') => module(`algorithm M {\n${text}\n}`, after);
const SPEC = 'SPECIFICATION Spec';
const file = (text, config = SPEC) => save({ 'M.tla': text, 'M.cfg': config });
const check = (text, config = SPEC) => json(['check', file(text, config)]);
const printed = async (text) => (await json(['translate', file(text), '--print'])).text;
const flat = (text) => text.replace(/\s+/g, ' ');
const fixture = (name) =>
  readFileSync(`${ROOT}/tests/fuzz/specs/${name}.tla`, 'utf8').replace('MODULE input', 'MODULE M');

/** The text at a place that is on one line. */
const at = (text, { line, column, end_column }) =>
  [...text.split('\n')[line - 1]].slice(column - 1, end_column - 1).join('');

describe('translation', () => {
  test('both syntaxes give the same one', async () => {
    const body = async (text) => /BEGIN TRANSLATION[\s\S]*/.exec(await printed(text))?.[0];
    expect(
      await body(
        module(`algorithm M variable x = 0; macro up(v) begin v := v + 1 end macro;
process p \\in 1..2 begin a: while x < 2 do
either up(x) or with k \\in {1}; m = k do x := m end with end either end while;
b: if x = 2 then skip elsif x = 3 then goto a else print x end if end process end algorithm`),
      ),
    ).toBe(
      await body(
        braces(`variable x = 0; macro up(v) { v := v + 1 }
process (p \\in 1..2) { a: while (x < 2) either up(x) or with (k \\in {1}, m = k) x := m;
b: if (x = 2) skip else if (x = 3) goto a else print x }`),
      ),
    );
  });

  test.for([
    ['variables x = 0, y = 0; { a: x := 1; y := x }', "x' = 1 /\\ y' = x'"],
    ['variables x = 0, y = 0; { a: y := x || x := y }', "/\\ x' = y /\\ y' = x /\\"],
    ['variable r = 0; { a: r[1] := 2 || r.f := 3 }', "r' = [r EXCEPT ![1] = 2, !.f = 3]"],
    ['variable x = 0; { a: x := x ∧ TRUE }', "x' = (x ∧ TRUE)"],
    ['variable x ∈ {0}; { a: x ≔ ⟨x, 1⟩ }', "x' = ⟨x, 1⟩"],
    ['variable x; { skip }', 'CONSTANT defaultInitValue VARIABLES pc, x'],
    ['variable x = 0; { x := 1; x := 2 }', 'Lbl_2 == /\\ pc = "Lbl_2" /\\ x\' = 2'],
    [
      'variable x = 0; { while (TRUE) x := 1 }',
      'VARIABLE x vars == << x >> Init == /\\ x = 0 Next ==',
    ],
    ['variable x = 0; macro m(e) { x := 2 * e } { m(x + 1) }', "x' = 2 * (x + 1)"],
    ['variable x = 0; macro m(v) { v.f := 1 } { m(x[2]) }', "x' = [x EXCEPT ![2].f = 1]"],
    [
      'process (p \\in {1}) variable v = 0; { a: v := [v |-> v].v }',
      "v' = [v EXCEPT ![self] = [v |-> v[self]].v]",
    ],
    ['process (p \\in {1}) variable v \\in {2}; { a: skip }', 'v \\in [{1} -> {2}]'],
    ['process (p = 1) variable v = 0; { a: v := 1 }', 'pc[1] = "a" /\\ v\' = 1'],
    [
      'process (p = 1) { a: skip } process (q = 2) { a: skip } process (r = 3) { a: skip }',
      'p == a_ a_q == /\\ pc[2] = "a_q"',
    ],
    [
      'procedure f() { c: return } process (p = 1) { a: call f(); goto b; b: skip }' +
        ' process (q = 2) { b: skip }',
      'pc |-> "b_"',
    ],
    [
      'fair process (p \\in {1}) { a:- skip; b:+ skip }',
      '\\A self \\in {1} : /\\ WF_vars((pc[self] # "a") /\\ p(self)) /\\ SF_vars(b(self))',
    ],
    [
      'procedure f() { c: return } fair+ process (p = 1) { a: call f() }',
      '/\\ SF_vars(p) /\\ SF_vars(f(1))',
    ],
  ])('%s', async ([algorithm, expected]) => {
    expect(flat(await printed(braces(algorithm)))).toContain(expected);
  });

  test('an endless process leaves out the end', async () => {
    const text = braces('process (p = 1) { a: while (TRUE) skip } process (q = 2) { b: skip }');
    expect(await printed(text)).not.toMatch(/Terminati/);
  });

  test('options set the fairness and the labels', async () => {
    const options = '\\* PlusCal options (-sf, label, labelRoot S, noDoneDisjunct)';
    const text = flat(await printed(braces('process (p = 1) { skip }', options)));
    expect(text).toContain('p == S1 Next == \\/ p Spec');
    expect(text).toContain('SF_vars(p)');
  });

  test('junction lists stay aligned when names grow or shrink', async () => {
    const text = braces(`variable ok = TRUE;
macro both(aLongName, b) {
  ok := aLongName = /\\ \\/ b
                       \\/ TRUE
                    /\\ FALSE }
process (p \\in {1}) variable v = FALSE; {
  a: v := v; both(v, v = /\\ TRUE
                         /\\ v); assert ok;
     assert v = /\\ \\/ TRUE
                   \\/ v
                /\\ v }`);
    expect(await check(text)).toMatchObject({ verdict: 'PROVED', reachable_states: 2 });
  });

  test('recursion and tail calls keep their frames', async () => {
    const text = braces(
      `variable out = <<>>;
procedure down(n = 0) variable twice = 2 * n; {
  d: if (n > 0) { call down(n - 1); e: out := Append(out, twice) }; f: return }
procedure loop(k) { l: if (k > 0) { call loop(k - 1); return } else { call down(2); return } }
{ m: call loop(2); z: assert out = <<2, 4>> /\\ stack = <<>> }`,
    );
    expect(await check(text)).toMatchObject({ verdict: 'PROVED', reachable_states: 14 });
  });

  test('with no configuration, the option `termination` is checked', async () => {
    const text = braces('{ a: goto a }', '\\* PlusCal options (termination)');
    const result = await json(['check', save({ 'M.tla': text })]);
    expect(result.verdict).toBe('REFUTED');
  });

  test('a comment that only speaks of --algorithm is none', async () => {
    const text = '---- MODULE M ----\n(* The word --algorithm starts one. *)\nASSUME TRUE\n====\n';
    expect(await json(['validate', save({ 'M.tla': text })])).toMatchObject({
      code: 0,
      warnings: [],
    });
  });
});

describe('errors point into the algorithm', () => {
  const X = 'variables x = 0, q = <<>>; ';
  test.for([
    [`${X}{ a: x := 1; x := 2 }`, 'x := 2', 'already assigned'],
    [`${X}{ a: x := 1; with (k = 1) x := k }`, 'with', 'already assigned'],
    [`${X}{ a: skip; while (x < 1) x := 1 }`, 'while', 'it is a `while`'],
    [`${X}process (p = 1) { skip }`, 'skip', 'starts a process'],
    [`${X}{ a: if (x = 0) { b: skip }; x := 1 }`, 'x := 1', 'has a label inside'],
    [`${X}{ a: either goto a or skip; x := 1 }`, 'x := 1', 'has a `goto`'],
    [`${X}procedure f() { b: return } { a: call f(); skip }`, 'skip', 'follows a `call`'],
    [`${X}procedure f() { b: if (x = 0) call f(); return } { a: skip }`, 'return', 'needs a label'],
    [`${X}{ a: with (k = 1) { b: skip } }`, 'b', 'no label inside `with`'],
    [`${X}{ with (k = 1) { x := 1; x := 2 } }`, 'x := 2', 'none inside `with`'],
    [`${X}macro m() { b: skip } { m() }`, 'b', 'macro cannot contain a label'],
    [`${X}{ Done: skip }`, 'Done', 'cannot be a label'],
    [`${X}{ a: skip; a: skip }`, 'a', 'already a label'],
    [`${X}{ a: x := 1 || x := 2 }`, 'x := 2', 'twice in one statement'],
    [`${X}{ a: goto b }`, 'b', 'no label `b`'],
    [`${X}{ a: y := 1 }`, 'y', 'not a variable'],
    [`${X}{ a: return }`, 'return', 'only for procedures'],
    [`${X}procedure f(n) { b: return } { a: call f() }`, 'call f()', 'takes 1 argument'],
    [`${X}macro m(v) { v := 1 } { m(x + 1) }`, 'x + 1', 'cannot be assigned'],
    [`${X}macro m() { m() } { m() }`, 'm', 'no macro `m`'],
    [`${X}{ a: x := 1 q := 2 }`, '1', '`;` is missing'],
    [`${X}{ a: x := (1; skip }`, ';', 'expected `)`'],
    [`${X}{\u00a0skip }`, '\u00a0', 'U+00A0'],
    ['variable pc = 0; { skip }', 'pc', 'of the translation itself'],
    [`${X}{ a: x := 1 + ! }`, '!', 'expected an expression'],
    [`${X}macro m(e) { x := e + 1 } { m(2 * nope) }`, 'nope', 'not defined'],
    [`${X}macro m(s) { x := 1 + Head(s) } { m(q) }`, 'Head(s)', 'empty'],
    [
      `${X}process (p \\in {1}) variable v = 0; { a: v := 0; x := 1 + (2 \\div v) }`,
      '2 \\div v',
      'zero',
    ],
    [`${X}{ a: skip; assert x = 1 }`, 'assert x = 1', 'assertion at line 4, column 39'],
  ])('%s', async ([algorithm, place, message]) => {
    const text = braces(algorithm);
    const { code, errors } = await check(text);
    expect(code).toBe(4);
    expect(errors[0].message).toContain(message);
    expect(errors[0].hint).toBeTruthy();
    expect(at(text, errors[0])).toBe(place);
  });

  test('also from a translation in the file, and not from what follows one', async () => {
    const failing = await printed(braces(`${X}{ a: x := 1 \\div x }`));
    expect((await check(failing)).errors[0]).toMatchObject({ line: 4, column: 38 });
    const text = braces(`${X}{ skip }`, 'Bad == nope');
    expect(at(text, (await check(text)).errors[0])).toBe('nope');
  });

  test.for([
    ['nesting', `variable x = 0; { ${'if (x = 0) '.repeat(281)} skip }`, 'limit of 280'],
    [
      'variables',
      `variables ${Array.from({ length: 2048 }, (_, i) => `v${i}`)}; { skip }`,
      'limit of 2048',
    ],
    [
      'macros',
      `macro m0() { skip } ${Array.from({ length: 40 }, (_, i) => `macro m${i + 1}() { m${i}(); m${i}() }`).join(' ')} { m40() }`,
      'limit of 2000000',
    ],
  ])('the limit on %s', async ([, algorithm, message]) => {
    expect((await json(['translate', file(braces(algorithm))])).error).toContain(message);
  });

  test('nesting up to the limit is checked', async () => {
    const text = braces(`variable x = 0; { ${'if (x = 0) '.repeat(280)} x := 1 }`);
    expect((await check(text)).reachable_states).toBe(2);
  });
});

describe('a translation in the file', () => {
  const old = fixture('words').replace('====', 'Small == x < 3\n====');
  const config = `${SPEC} INVARIANT Small`;

  test('in an older form is not stale', async () => {
    expect(await check(old, config)).toMatchObject({ verdict: 'PROVED', warnings: [] });
    expect((await json(['translate', file(old)])).changed).toBe(false);
  });

  test.for([
    ['passes too', 'x := 1 elsif', 'x := 2 elsif', 0, 'exhausted'],
    ['fails', 'x := 2 else', 'x := 3 else', 3, 'stale-translation'],
    ['cannot be translated', 'x := 2 else', 'x := 2; x := 2 else', 3, 'stale-translation'],
    ['has lost its fairness', '--fair algorithm', '--algorithm', 0, 'exhausted'],
    ['is sound, and the translation is not', "x' = 2", "x' = 3", 2, 'violation'],
  ])('is stale if the algorithm differs and %s', async ([, from, to, code, stop]) => {
    const result = await check(old.replace(from as string, to as string), config);
    expect(result).toMatchObject({ code, stop });
    expect(warningCodes(result)).toContain('STALE_TRANSLATION');
  });

  test('is stale if only the alignment of a junction list differs', async () => {
    const list = (indent) => `await /\\ \\/ TRUE\n${' '.repeat(indent)}\\/ FALSE }`;
    const text = await printed(braces(`{ a:\n${list(9)}`));
    expect(warningCodes(await check(text))).toEqual([]);
    expect(warningCodes(await check(text.replace(list(9), list(3))))).toContain(
      'STALE_TRANSLATION',
    );
  });

  test('is not stale if only an assertion has moved, or its message is wrapped', async () => {
    const text = await printed(braces('{ a: assert /\\ TRUE /\\ TRUE /\\ TRUE /\\ TRUE }'));
    const moved = text.replace(
      /,\s+"Failure of assertion at line 4/,
      ', "Failure of assertion at line 9',
    );
    expect(text).toMatch(/,\n +"Failure/);
    expect(warningCodes(await check(moved))).toEqual([]);
  });

  test('of a module that is extended is compared too', async () => {
    const root = save({
      'MC.tla': '---- MODULE MC ----\nEXTENDS M\n====\n',
      'MC.cfg': config,
      'M.tla': old.replace('x := 2 else', 'x := 3 else'),
    });
    expect((await json(['check', root])).stop).toBe('stale-translation');
  });

  test('with no markers is checked alone, with a warning', async () => {
    const result = await check(old.replace(/^.*TRANSLATION\n/gm, ''), config);
    expect(result.verdict).toBe('PROVED');
    expect(warningCodes(result)).toEqual(['STALE_TRANSLATION']);
  });
});

describe('translate', () => {
  const text = braces('variable x = 0; { a: x := 1 }', 'After == "é"');
  const MARKED = /\\\* BEGIN TRANSLATION(.*)\r?\n([\s\S]*)\\\* END TRANSLATION\r?\n/;

  test('changes nothing else, and writes a right checksum', async () => {
    const saved = `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const path = file(saved);
    expect((await run(['translate', path])).code).toBe(0);
    const written = readFileSync(path, 'utf8');
    expect(written.replace(MARKED, '')).toBe(saved);
    expect(written).not.toMatch(/[^\r]\n/);
    const [, marker, lines] = MARKED.exec(written) ?? [];
    const sum = crc32(lines.replaceAll('\r\n', '')).toString(16);
    expect(marker).toBe(` (chksum(pcal) \\in STRING /\\ chksum(tla) = "${sum}")`);
    expect((await run(['translate', path])).stdout).toContain('Up to date');
  });

  test('keeps the old file only if its translation was edited, and never replaces a copy', async () => {
    const path = file(await printed(text));
    const edit = (from, to) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
    edit('x := 1', 'x := 2');
    expect(await json(['translate', path])).toMatchObject({ changed: true, warnings: [] });
    expect(existsSync(path.replace('.tla', '.old'))).toBe(false);
    for (const ending of ['.old', '.2.old']) {
      edit("x' = 2", "x' = 7");
      const result = await json(['translate', path]);
      expect(warningCodes(result)).toEqual(['EDITED_TRANSLATION']);
      expect(result.backup).toBe(path.replace('.tla', ending));
      expect(readFileSync(result.backup, 'utf8')).toContain("x' = 7");
      expect(readFileSync(path, 'utf8')).toContain("x' = 2");
    }
  });

  test('fills empty markers, which a check also does in memory', async () => {
    const marked = braces(
      'variable x = 0; { a: x := 1 }',
      'Before == 1\n\\* BEGIN TRANSLATION\n\\* END TRANSLATION',
    );
    expect(await printed(marked)).toMatch(/Before == 1\n\\\* BEGIN.*\nVARIABLES pc, x/);
    expect(await check(marked)).toMatchObject({ reachable_states: 2, warnings: [] });
  });

  test.for([
    ['an error', braces('{ a: goto b }'), 'no label'],
    ['no algorithm', '---- MODULE M ----\n====\n', 'no PlusCal algorithm'],
    ['one marker', braces('{ skip }', '\\* BEGIN TRANSLATION'), 'no `END TRANSLATION`'],
    [
      'its algorithm between the markers',
      braces('{ skip }', '\\* END TRANSLATION').replace('(*', '\\* BEGIN TRANSLATION\n(*'),
      'between the markers',
    ],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le'), 'UTF-16'],
  ])('leaves a file with %s alone', async ([, content, message]) => {
    const path = file(content);
    expect((await json(['translate', path])).error).toContain(message);
    expect(readFileSync(path)).toEqual(Buffer.from(content));
  });

  test('writes what it then finds up to date, and checks alike', async () => {
    const algorithm = fixture('braces');
    const written = await printed(algorithm);
    expect((await json(['translate', file(written)])).changed).toBe(false);
    for (const each of [algorithm, written])
      expect(await check(each)).toMatchObject({ verdict: 'PROVED', reachable_states: 620 });
  });
});
