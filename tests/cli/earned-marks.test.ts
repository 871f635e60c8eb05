// No mark is given that is not earned, none is denied for the teacher's mistake, and nobody vanishes.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Dice } from './random/dice.ts';
import {
  json,
  NATIVE,
  NODE,
  ROOT,
  run,
  SANITIZED,
  save,
  warningCodes,
} from './support/statewalk.ts';

const PATIENT = ['--timeout', 100];
const FROZEN = join(ROOT, 'tests/formats/1');

const tank = (guard: string, extra = '') => `module tank {
  const MAX: int
  var level: int
  action init = level' = 0
  action step = all { ${guard}, level' = level + 1 }
  ${extra}
  invariant fits = level <= MAX
  val full = level == MAX
}
`;
const sized = (max) => ({ name: `size ${max}`, options: { const: [`MAX=${max}`] } });
const TANK = {
  ...{ statewalk: 'exercise', version: 1, id: 'tank', kind: 'fix', title: 'Tank' },
  ...{ files: { 'tank.qnt': tank('level < 9') }, entry: 'tank.qnt', editable: [[5, 6]] },
  ...{ options: { const: ['MAX=3'] }, reachable: ['full'], private: { variants: [sized(5)] } },
};
const STATING = { kind: 'invariant', reachable: [] };

const handIn = (name, answers, more = {}) => ({
  ...{ statewalk: 'hand-in', version: 1, name, answers },
  ...more,
});
const repair = (guard, extra = '') => handIn('Ada', { tank: { text: tank(guard, extra) } });
const HONEST = repair('level < MAX');
const saved = (document) =>
  save({ 'a.json': typeof document === 'string' ? document : JSON.stringify(document) });
const linkTo = (document) =>
  `https://example.org/#class1=${deflateRawSync(JSON.stringify(document)).toString('base64url')}`;
const mark = (...documents) => json(['mark', ...documents.map(saved), ...PATIENT]);
const failed = ({ rows }) => rows[0].answers[0].checks.find(({ passed }) => passed === false);

describe.concurrent('a variant', () => {
  test('must keep reachable all that the exercise does', async () => {
    expect((await mark(TANK, HONEST)).rows[0].score).toBe(1);
    expect(failed(await mark(TANK, repair('level < 3')))).toMatchObject({
      ...{ kind: 'reachable', variant: 0, private: true },
      detail: 'no run reaches `full` in this variant: size 5',
    });
    const hidden = { variants: [sized(5)], reachable: ['level == 1'] };
    const copy = { ...TANK, ...hidden, private: { reachable: ['full'] } };
    expect(failed(await mark(copy, repair('level < 3')))).toMatchObject({ private: true });
  });

  test('may name its own, where the exercise’s cannot be reached', async () => {
    const copy = (own) => ({
      ...{ ...TANK, reachable: ['level == 3'] },
      private: { variants: [{ ...sized(2), ...own }], solution: HONEST.answers.tank },
    });
    const { code, errors } = await mark(copy({}), HONEST);
    expect([code, errors[0].hint]).toEqual([4, expect.stringContaining('its own "reachable"')]);
    expect((await mark(copy({ reachable: ['full'] }), HONEST)).rows[0].score).toBe(1);
  });

  test('keeps the meaning of the properties that only it has', async () => {
    const files = { 'tank.qnt': tank('level < 9', 'val low = level < 3') };
    const variants = [{ name: 'low', options: { invariant: 'low' }, reachable: ['level == 2'] }];
    const result = await mark(
      { ...TANK, files, variants },
      repair('level < MAX', 'val low = true'),
    );
    expect(failed(result).kind).toBe('properties');
  });

  test('of the course fails a repair that stops when there are three workers', async () => {
    const { answers } = JSON.parse(
      readFileSync(join(ROOT, 'tests/cli/cases/course-solutions.json'), 'utf8'),
    );
    const text = answers.locks.text
      .join('\n')
      .replace('owner == NOBODY', 'WORKERS.size() == 2, $&');
    const papers = [answers.locks, { text }].map((locks, at) => saved(handIn(`${at}`, { locks })));
    const course = join(ROOT, 'public/exercises/course.json');
    expect(await json(['mark', course, ...papers, ...PATIENT])).toMatchObject({
      rows: [{ score: 1 }, { score: 0 }],
      groups: [{ detail: 'no run reaches `allDone` in this variant: three workers' }],
    });
  });
});

describe.concurrent('the teacher’s copy', () => {
  const varied = (variant, changes = {}) => ({
    private: { variants: [{ name: 'v', ...variant }] },
    ...changes,
  });
  test.for([
    [{ privat: TANK.private }, 'did you mean `private`'],
    [{ Private: TANK.private }, 'did you mean `private`'],
    [{ hidden: TANK.private }, '"hidden" is not known'],
    [{ private: { variant: [] } }, 'did you mean `variants`'],
    [{ private: { reach: 'full' } }, 'did you mean `reachable`'],
    [{ private: { options: {} } }, 'does not belong here'],
    [{ private: [TANK.private] }, 'must be an object'],
    [{ private: { reachable: 'full' } }, 'must be a list'],
    [{ solution: HONEST.answers.tank }, 'does not belong here'],
    [{ invariant: 'full' }, 'goes in the "options"'],
    [{ inductive: 'true' }, 'true or false'],
    [{ inductive: true }, 'has no effect'],
    [{ kind: 'break' }, 'has no effect'],
    [{ hints: 'one' }, 'must be a list'],
    [{ editable: [] }, 'no line may be edited'],
    [{ copy: 'student' }, 'no such copy'],
    [{ options: { const: ['MAX=3'], engine: 'fast' } }, '--engine'],
    [{ options: { const: ['MAX=3'], deadlock: 'yes' } }, '--deadlock'],
    [{ options: { const: ['MAX=3'], 'inductive-invariant': 'fitz' } }, 'fitz'],
    [{ private: { reachable: ['ful'] } }, '`ful`'],
    [{ private: { solution: repair('true').answers.tank } }, 'its own solution fails'],
    [varied({ option: sized(5).options }), 'did you mean `options`'],
    [varied({ const: 'MAX=5' }), 'goes in the "options"'],
    [varied({ options: { const: ['MXA=5'] } }), 'no constant `MXA`'],
    [varied({ options: { const: ['MAX="five"'] } }), 'in its variant `v`'],
    [varied({ options: { invariant: ['fitz'] } }), '`fitz`'],
    [varied({ reachable: ['level =='] }), 'in its variant `v`'],
    [varied({ files: { 'tank.qnt': tank('false') } }), 'a variant cannot change that'],
    [varied({ files: { 'tnak.qnt': tank('true') } }, STATING), 'nothing reads its file'],
    [varied({ files: { 'tank.qnt': tank('level <') } }, STATING), 'in its variant `v`'],
    [varied({}, STATING), 'it is the same spec'],
    [{ ...STATING, options: { init: 'begin' } }, 'begin'],
    [{ kind: 'break', reachable: [], private: {}, options: {} }, 'MAX'],
    [
      { kind: 'break', reachable: [], private: {}, options: { const: 'MAX=9' } },
      'nothing to break',
    ],
  ])('with %j marks nobody', async ([changes, words]) => {
    const { code, errors, rows } = await mark({ ...TANK, ...(changes as object) }, HONEST);
    expect([code, rows]).toEqual([4, undefined]);
    expect(`${errors[0].message} ${errors[0].hint}`).toContain(words);
    expect(errors[0].line).toBe(1);
  });

  test.for(['private', 'variants', 'const', 'tank.qnt', 'name'])(
    'with "%s" twice marks nobody',
    async (key) => {
      const text = JSON.stringify(TANK).replace(`"${key}":`, '$&[],$&');
      expect(await mark(text, HONEST)).toMatchObject({
        code: 4,
        error: expect.stringContaining(`"${key}" is given twice`),
      });
    },
  );

  test('may hold notes, but no checks beside its exercises', async () => {
    const notes = { author: 'A teacher', _tags: ['week 1'], $schema: 'x' };
    const sheet = { statewalk: 'worksheet', version: 1, title: '', exercises: [TANK], ...notes };
    const result = await mark(sheet, HONEST);
    expect([result.rows[0].score, warningCodes(result)]).toEqual([1, ['UNKNOWN_KEY']]);
    expect((await mark({ ...sheet, private: TANK.private }, HONEST)).code).toBe(4);
  });

  test('is not the students’', async () => {
    expect(await mark({ ...TANK, private: undefined, copy: 'students' }, HONEST)).toMatchObject({
      code: 4,
      error: expect.stringContaining("the students' copy"),
    });
    const against = (name) => json(['mark', join(FROZEN, name), join(FROZEN, 'hand-in.json')]);
    expect(warningCodes(await against('teacher.json'))).toEqual([]);
    const unmarked = await against('class-link.txt');
    expect([unmarked.rows[0].score, warningCodes(unmarked)]).toEqual([2, ['STUDENTS_COPY']]);
  });

  test('gets our basicSpells only if it relied on that, and says so', async () => {
    const answer = repair('max(level, 0) < MAX', 'import basicSpells.* from "./lib/basicSpells"');
    const result = await mark(TANK, answer);
    expect([result.rows[0].score, warningCodes(result)]).toEqual([1, ['SPELLS_ADDED']]);
    expect(failed(await mark({ ...TANK, standalone: true }, answer)).detail).toContain(
      'basicSpells',
    );
    const own = 'module basicSpells { pure def max(a: int, b: int): int = 9 }';
    const files = { ...TANK.files, 'lib/basicSpells.qnt': own };
    expect(failed(await mark({ ...TANK, files }, answer)).kind).toBe('reachable');
  });
});

describe.concurrent('a fault that every answer would keep', () => {
  const varied = (options, more = {}) => ({
    ...{ ...TANK, private: { variants: [{ name: 'odd', options }] } },
    ...more,
  });
  const machine = (editable) => ({
    ...{ ...TANK, entry: 'm.json', options: {}, reachable: ['x == 2'], private: {}, editable },
    files: {
      'm.json': [
        '{ "fields": ["x"],',
        '  "initial": {',
        '    "x": 1 },',
        '  "transitions": [{ "label": "go", "set": { "x": 2 } }],',
        '  "invariants": { "safe": { "forbid": { "x": 1 } } } }',
      ],
    },
  });

  test.for([
    [varied({ const: ['MAX=5/0'] }), '`MAX` has no value: '],
    [varied({ const: ['MAX=5/0'] }, STATING), 'zero'],
    [varied({ const: ['MAX=-1'] }), '`fits` fails at the start'],
    [varied({ invariant: '1 / level > 0' }), 'has no value at the start'],
    [varied({ init: "level' = 1 / (MAX - 3)" }), 'zero'],
    [varied({ init: "all { MAX > 3, level' = 0 }" }), 'no initial state'],
    [varied({}, { reachable: ['1 / level == 1'] }), 'has no value at the start'],
    [{ ...TANK, options: { const: ['MAX=-1'] } }, '`fits` fails at the start'],
    [machine([[4, 4]]), '`safe` fails at the start'],
  ] as const)('%# is the teacher’s, and nothing is marked', async ([copy, words]) => {
    expect(await mark(copy, HONEST)).toMatchObject({
      code: 4,
      errors: [{ code: 'EXERCISE', message: expect.stringContaining(words) }],
    });
  });

  test.for([
    varied({ const: ['MAX=-1'] }, { editable: [[4, 5]] }),
    varied({ const: ['MAX=-1'], init: 'all { init }' }, { editable: [[4, 5]] }),
    varied({}, { files: { 'tank.qnt': tank('1 / level > 0') } }),
    machine([[3, 3]]),
  ])('is not case %#, which a repair can mend', async (copy) => {
    expect((await mark(copy)).code).toBe(0);
  });
});

describe.concurrent('properties that hold, but are not PROVED,', () => {
  const LAST = 'Set(1, 2).fold(0, (_, i) => i)';
  test.for([
    ['level < MAX', 'assume small = MAX < 0', '`small`'],
    [`level < MAX - ${LAST} + 2`, '', 'order'],
  ])('earn nothing: %s %s', async ([guard, extra, words]) => {
    const result = await mark(TANK, repair(guard, extra));
    expect(result).toMatchObject({ code: 0, rows: [{ score: 0 }] });
    expect(failed(result)).toEqual({
      ...{ kind: 'proved', text: expect.any(String), passed: false },
      detail: expect.stringMatching(`^UNDETERMINED: .*${words}`),
    });
  });

  test('earn the mark if the exercise fixes the order', async () => {
    const copy = { ...TANK, options: { ...TANK.options, order: 'least' } };
    const answer = repair(`level < MAX - ${LAST} + 2`);
    expect((await mark(copy, answer)).rows[0].score).toBe(1);
  });

  const door = (step, property = '"jammed"') => `module door {
  var state: str
  action init = state' = "closed"
  action step = state' = ${step}
  invariant works = state != ${property}
}`;
  const DOOR = {
    ...{ ...TANK, files: { 'tank.qnt': door('"jammed"') }, options: {}, private: {} },
    ...{ editable: [[4, 4]], reachable: ['state == "closed"'] },
  };

  test('earn nothing if a string is misspelt, and the student is told which', async () => {
    const misspelt = await mark(DOOR, handIn('Ada', { tank: { text: door('"jamed"') } }));
    expect(failed(misspelt).detail).toContain('did you mean "jamed"?');
    const variants = [{ name: 'stuck', files: { 'tank.qnt': door('"jammed"') } }];
    const copy = { ...DOOR, ...STATING, files: { 'tank.qnt': door('"open"') }, variants };
    const invariant = 'state != "jammed" and state != "opn"';
    const stated = await mark(copy, handIn('Ada', { tank: { invariant } }));
    expect(failed(stated).detail).toContain('did you mean "open"?');
  });

  test('are the teacher’s to mend if no answer could', async () => {
    const assuming = { 'tank.qnt': tank('true').replace('val full', 'assume few = MAX < 5\n$&') };
    const ordered = { 'tank.qnt': tank(`level < ${LAST}`) };
    for (const [copy, words] of [
      [{ ...TANK, files: assuming }, /variant `size 5`.*`few`/],
      [{ ...TANK, ...STATING, files: ordered }, /order/],
      [{ ...TANK, kind: 'predict', reachable: [], private: {}, files: ordered }, /order/],
      [{ ...DOOR, reachable: ['state == "closd"'] }, /did you mean "closed"/],
    ]) {
      const result = await mark(copy, HONEST);
      expect(result).toMatchObject({ code: 4, error: expect.stringMatching(words as RegExp) });
    }
    const typo = { ...DOOR, files: { 'tank.qnt': door('"opn"') }, reachable: ['state == "open"'] };
    const mended = handIn('Ada', { tank: { text: door('"open"') } });
    expect((await mark(typo, mended)).rows[0].score).toBe(1);
  });

  test('give a task no label', async () => {
    const spec = tank('level < MAX', 'assume few = MAX < 0').replace(
      'const MAX: int',
      'pure val MAX = 3',
    );
    const tasks = saved([{ id: 'a', property: 'fits', spec }]);
    for (const command of [['forge'], ['score', '--baseline=always-safe']]) {
      expect(await json([...command, '--tasks', tasks])).toMatchObject({
        code: 4,
        error: expect.stringContaining('`few`'),
      });
    }
  });
});

describe.concurrent('a hand-in', () => {
  const forge = async (flags: string) =>
    (await run(['forge', '--worksheet', ...flags.split('|')], { host: NATIVE })).stdout;
  const LAB = '--n=2|--difficulty=easy|--seed=lab|--student=Ada';
  const SAFE = { 'task-1': { verdict: 'PROVED' }, 'task-2': { verdict: 'PROVED' } };

  /** As the page makes it. */
  async function stamped(sheet: string, answers) {
    const digests = (await mark(sheet)).exercises.map(({ id, digest }) => [id, digest]);
    const { settings } = JSON.parse(sheet);
    return handIn('Ada', answers, { digests: Object.fromEntries(digests), settings });
  }

  test.for([
    ['--n=2', '--n=3', 'n 2, difficulty easy'],
    ['easy', 'medium', 'n 2, difficulty easy'],
    ['=lab', '=Lab', 'another seed'],
    ['Ada', 'Bo', 'student Ada'],
    ['Ada', 'Ada|--language=quint', 'language json'],
  ])('to a lab with %s gets no score with %s', async ([set, marked, words]) => {
    const paper = await stamped(await forge(LAB), SAFE);
    const right = await mark(await forge(LAB.replace('Ada', ' a D a')), paper);
    expect(right).toMatchObject({ code: 0, rows: [{ status: 'marked', score: 1, problem: null }] });
    expect(await mark(await forge(LAB.replace(set, marked)), paper)).toMatchObject({
      code: 3,
      rows: [{ status: 'mismatched', score: 0, problem: expect.stringContaining(words) }],
    });
  });

  test('without digests is caught by its name, its ids or its traces', async () => {
    const { settings, student, standalone, ...bare } = JSON.parse(await forge(LAB));
    const foreign = { verdict: 'REFUTED', trace: [{ state: { elsewhere: 1 } }] };
    const { code, rows } = await mark(
      bare,
      handIn('ADA', SAFE),
      handIn('Bo', SAFE),
      handIn('Ada', { ...SAFE, 'task-3': {} }),
      handIn('Ada', { ...SAFE, 'task-2': foreign }),
    );
    expect([code, ...rows.map(({ score, problem }) => [score, problem])]).toEqual([
      3,
      [1, null],
      [0, expect.stringContaining('made for `Ada`')],
      [0, expect.stringContaining('`task-3`')],
      [0, expect.stringContaining('the variables of another task')],
    ]);
  });

  test('without digests is doubted if a trace that a program wrote does not fit', async () => {
    const sheet = await forge(LAB);
    const { initial } = JSON.parse(JSON.parse(sheet).exercises[0].files['task.json']);
    const rowWith = async (...states) => {
      const trace = states.map((state) => ({ label: null, state }));
      const answers = { 'task-1': { verdict: 'REFUTED', trace } };
      return (await mark(sheet, handIn('Ada', answers))).rows[0];
    };
    const fewer = Object.fromEntries(Object.entries(initial).slice(1));
    expect((await rowWith(fewer)).status).toBe('mismatched');
    expect(await rowWith(initial, initial)).toMatchObject({
      status: 'marked',
      problem: expect.stringContaining('its tasks had other settings'),
    });
  });

  test('outlasts new words and checks, but has no mark for a spec that was changed', async () => {
    const sheetOf = (changes) => ({
      ...{ statewalk: 'worksheet', version: 1, title: '' },
      exercises: [TANK, { ...TANK, id: 'other', ...changes }],
    });
    const { tank: answer } = HONEST.answers;
    const paper = await stamped(JSON.stringify(sheetOf({})), { tank: answer, other: answer });
    // Hand-ins that are stored have these.
    expect(paper).toMatchObject({ digests: { tank: '427df91e' } });
    const reworded = sheetOf({ title: 'New', prompt: 'New', variants: [sized(1)] });
    expect((await mark(reworded, paper)).rows[0].score).toBe(2);
    const changed = saved(sheetOf({ options: { const: ['MAX=4'] } }));
    const csv = join(dirname(changed), 'marks.csv');
    const { code, stdout } = await run(['mark', changed, saved(paper), '--out-csv', csv]);
    expect([code, stdout]).toEqual([3, expect.stringContaining('?/2  Ada  [mismatched] `other`')]);
    expect(readFileSync(csv, 'utf8')).toContain(',mismatched,,2,1,,');
  });
});

describe.concurrent('a file of many', () => {
  const [A, B] = ['Ada', 'Bo'].map((name) => linkTo({ ...HONEST, name }));
  const rowsOf = async (files) =>
    (await json(['mark', saved(TANK), save(files), ...PATIENT])).rows.map(
      ({ name, excerpt }) => name ?? excerpt,
    );

  test.for([
    ['a.csv', `Name,Link\nAda,${A}\nCy,\n,\n\nBo,${B}\n`, ['Ada', 'Cy,', 'Bo']],
    ['a.csv', `Cy,\nAda,${A}\n`, ['Cy,', 'Ada']],
    ['a.csv', `2025,Cy,oops\n2025-03-03 10:00,Ada,${A}\n`, ['2025,Cy,oops', 'Ada']],
    ['a.csv', `cy@example.org,oops\nada@example.org,${A}\n`, ['cy@example.org,oops', 'Ada']],
    ['a.csv', `1. Student number,2. Link\n20250042,${A}\n`, ['Ada']],
    ['a.CSV', `Link\n${A}\nsee my mail\n`, ['Ada', 'see my mail']],
    ['a.csv', 'Name,Link\nCy,later\nDi,\n', ['Cy,later', 'Di,']],
    ['a.csv', `"Name {full}","Your\nlink"\n"A,\n""da""","${A}"\n"Cy",""`, ['Ada', '"Cy",""']],
    ['a.csv', `Name,Link\n"Ada,${A}\nCy,none\n`, ['Ada', 'Cy,none']],
    ['a.txt', `Name;Link\nLee, Ada;${A}\nCy;none\n`, ['Ada', 'Cy;none']],
    ['a.txt', `Name\tLink\nCy\t\nAda\t${A} ${B}\n`, ['Cy\t', 'Ada', 'Bo']],
    [
      'a.txt',
      `Hello,\nhere they are:\n${A}\nhttps://example.org/#v1=x\nBye`,
      ['Ada', 'https://example.org/#v1=x'],
    ],
  ])('%s %# has a row for everyone, and for nothing else', async ([name, text, rows]) => {
    expect(await rowsOf({ [name as string]: text })).toEqual(rows);
  });

  test('says which line it took as the heading', async () => {
    const table = save({ 'a.csv': `Cy,oops\nAda,${A}\n` });
    const { code, stderr } = await run(['mark', saved(TANK), table, ...PATIENT]);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/line 1 of .* heading.*`Cy,oops`/)]);
  });

  test('that is not text ends the marking, and does not pass for one bad hand-in', async () => {
    const table = save({ 'a.csv': Buffer.from(`Name,Link\nZoë,${A}\n`, 'latin1') });
    expect(await json(['mark', saved(TANK), table])).toMatchObject({
      code: 4,
      errors: [{ line: 2, column: 3 }],
    });
  });
});

describe.concurrent('names', () => {
  async function firstsOf(names: string[], host = SANITIZED) {
    const links = save({ 'all.txt': names.map((name) => linkTo(handIn(name, {}))).join('\n') });
    const { rows } = await json(['mark', saved(TANK), links, ...PATIENT], { host });
    return rows.map(({ duplicate_of }, at) => duplicate_of ?? at);
  }

  test.for([[SANITIZED], [NODE]])('are one person’s however they are typed', async ([host]) => {
    const people = [
      ['Ada Lee', ' ada  LEE', 'AdaLee', 'Ada\u00a0Lee\u200b', 'Ａｄａ\u3000Ｌｅｅ'],
      ['Élodie', 'élodie', 'E\u0301LODIE'],
      ['Elodie'],
      ['Strauß', 'STRAUSS'],
      ['Иван', 'ИВАН'],
      ['Νίκος', 'ΝΊΚΟΣ'],
      ['İpek Yılmaz', 'ipek YILMAZ'],
      ['Việt', 'Viê\u0323t'],
      ['민준', '민준'.normalize('NFD')],
      ["O'Neil-Ng", 'O’Neil–Ng'],
    ];
    const names = people.flat();
    const firsts = people.flatMap((ways) => ways.map(() => names.indexOf(ways[0])));
    expect(await firstsOf(names, host)).toEqual(firsts);
  });

  const range = (first, last) =>
    Array.from({ length: last - first }, (_, at) => String.fromCodePoint(first + at));
  const LETTERS = [...range(0xc0, 0x250), ...range(0x386, 0x530), ...range(0x900, 0xe00)]
    .concat(range(0x1e00, 0x1f80), range(0x3041, 0x30ff), range(0xac00, 0xac40))
    .filter((letter) => /[\p{L}\p{M}]/u.test(letter));
  const MARKS = range(0x300, 0x330);

  test('are composed and folded as Unicode has it', async () => {
    const ways = (letter, at) =>
      [letter, letter.normalize('NFD'), letter.toUpperCase(), letter.toLowerCase()].map(
        (way) => `${at}:${way}`,
      );
    const names = LETTERS.flatMap(ways);
    expect(await firstsOf(names)).toEqual(names.map((_, at) => at - (at % 4)));
  });

  test('give the tasks that their composed form always has', async () => {
    const seedOf = async (name) =>
      (await json(['forge', '--n=1', '--difficulty=easy', `--student=${name}`], { host: NATIVE }))
        .tasks[0].seed;
    for (const name of ['Élève Zoë', 'Élève\u00a0zOë'.normalize('NFD')]) {
      expect(await seedOf(name)).toBe(621489486);
    }
    const dice = new Dice(1);
    for (let round = 0; round < 20; round++) {
      const name = dice.times(30, 30, () => dice.pick(dice.chance(0.3) ? MARKS : LETTERS)).join('');
      expect(await seedOf(name.normalize('NFD'))).toBe(await seedOf(name));
    }
  });
});
