// The built-in course, and marking: cheap tricks, bad hand-ins, links and the spreadsheet.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { constants, deflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Dice } from './random/dice.ts';
import { SAVINGS } from './support/savings.ts';
import { json, NODE, ROOT, run, SANITIZED, save } from './support/statewalk.ts';

const COURSE = join(ROOT, 'public/exercises/course.json');
const SOLUTIONS = join(ROOT, 'tests/cli/cases/course-solutions.json');
const { exercises } = JSON.parse(readFileSync(COURSE, 'utf8'));
const solutions = JSON.parse(readFileSync(SOLUTIONS, 'utf8')).answers;
// A busy machine must not fail a right answer.
const PATIENT = ['--timeout', 100];

const exercise = (id) => exercises.find((candidate) => candidate.id === id);
const starterOf = (id) => exercise(id).files[exercise(id).entry].join('\n');
const handIn = (name, answers) => ({ statewalk: 'hand-in', version: 1, name, answers });
const saved = (document) => save({ 'a.json': JSON.stringify(document) });
const sheet = (id, changes = {}) =>
  saved({ statewalk: 'exercise', version: 1, ...exercise(id), ...changes });
const linkTo = (document, options = {}) =>
  `https://example.org/#class1=${deflateRawSync(JSON.stringify(document), options).toString('base64url')}`;

/** The first check that the answer fails, or undefined. */
async function failure(id, answer, changes = {}) {
  const result = await json([
    'mark',
    sheet(id, changes),
    saved(handIn('A', { [id]: answer })),
    ...PATIENT,
  ]);
  const [{ passed, checks }] = result.rows[0].answers;
  const failed = checks.find((check) => check.passed === false);
  expect(passed).toBe(failed === undefined);
  return failed;
}

function edited(id, ...changes) {
  let text = starterOf(id);
  for (const [before, after] of changes) {
    expect(text).toContain(before);
    text = text.replace(before, after);
  }
  return { text };
}

describe.concurrent('the course', () => {
  test.for([[SANITIZED], [NODE]])('its solutions earn every mark', async ([host]) => {
    const result = await json(['mark', COURSE, SOLUTIONS, '--min-score', 1, ...PATIENT], { host });
    expect(result.groups).toEqual([]);
    expect(result).toMatchObject({ code: 0, rows: [{ score: exercises.length }] });
    expect(exercises.length).toBeGreaterThanOrEqual(15);
  });

  test('its starters, and lazy answers, earn none', async () => {
    const lazy = (trivial) =>
      Object.fromEntries(
        exercises.map(({ id, kind }) => {
          const wrong = solutions[id].verdict === 'PROVED' ? 'REFUTED' : 'PROVED';
          const answers = {
            break: { trace: solutions[id].trace?.slice(...(trivial ? [0, -1] : [-1])) },
            fix: { text: starterOf(id) },
            invariant: { invariant: String(trivial) },
            predict: { verdict: trivial ? wrong : 'UNDETERMINED' },
          };
          return [id, answers[kind]];
        }),
      );
    const files = [true, false].map((trivial) => saved(handIn(`${trivial}`, lazy(trivial))));
    const result = await json(['mark', COURSE, ...files, '--min-score', 0.01, ...PATIENT]);
    expect(result).toMatchObject({ code: 2, rows: [{ score: 0 }, { score: 0 }] });
    const repairs = result.rows[0].answers.filter((each) => exercise(each.exercise).kind === 'fix');
    expect(repairs).not.toEqual([]);
    for (const { checks } of repairs) {
      expect(checks.find((check) => !check.passed)).toMatchObject({
        kind: 'proved',
        detail: expect.stringMatching(/fails|deadlock/),
      });
    }
  });

  test.for(exercises.filter(({ kind }) => kind === 'break'))(
    'the par of $id is the shortest',
    async ({ id, entry, options, par }) => {
      const flags = options?.deadlock ? ['--deadlock'] : [];
      const result = await json(['check', save({ [entry]: starterOf(id) }), ...flags]);
      const [broken] = [...Object.values(result.invariants), result.deadlock].filter(
        (property) => property?.holds === false,
      );
      expect(broken.counterexample).toHaveLength(par + 1);
    },
  );
});

describe.concurrent('cheap tricks', () => {
  const PROPERTY = 'isMoving implies not(isOpen)';
  const unlocked = { editable: [[2, starterOf('guards').split('\n').length - 1]] };

  test.for([
    [
      'disabling the actions',
      'reachable',
      [
        ['floor < 3,', 'false,'],
        ['floor > 0,', 'false,'],
      ],
      {},
    ],
    ['editing a locked line', 'locks', [[PROPERTY, 'true']], {}],
    [
      'commenting locked lines out',
      'locks',
      [
        ['floor < 3,', '/*'],
        ['floor > 0,', '*/ false,'],
      ],
      {},
    ],
    ['closing a locked bracket', 'locks', [['floor < 3,', 'true } action spare = all {']], {}],
    [
      'adding a module',
      'locks',
      [['}\n\n  action step', '} } module lift2 {\n\n  action step']],
      {},
    ],
    ['weakening the property', 'properties', [[PROPERTY, `(${PROPERTY}) or true`]], unlocked],
    [
      'deleting the property',
      'properties',
      [['invariant closedWhileMoving', 'val spare']],
      unlocked,
    ],
    [
      'shadowing its variable',
      'properties',
      [[PROPERTY, `val isOpen = false\n${PROPERTY}`]],
      unlocked,
    ],
    [
      'redefining what must be reached',
      'properties',
      [['floor == 3 and isOpen', 'true']],
      unlocked,
    ],
    ['a syntax error', 'properties', [['floor < 3,', 'floor <,']], {}],
  ])('%s fails', async ([, kind, changes, overrides]) => {
    expect(await failure('guards', edited('guards', ...changes), overrides)).toMatchObject({
      kind,
    });
  });

  test('a repair may be saved in any way, and take more lines', async () => {
    const lines = solutions.guards.text.flatMap((line) =>
      line.replace('3, not', '3,\n// é }\nnot').split('\n'),
    );
    const text = `\ufeff${lines.map((line) => line.replaceAll('    ', '\t')).join(' \r\n')}\r\n\r\n`;
    expect(await failure('guards', { text })).toBeUndefined();
  });

  test('UNDETERMINED earns nothing', async () => {
    const failed = await failure('guards', solutions.guards, { options: { 'max-steps': 1 } });
    expect(failed).toMatchObject({
      kind: 'proved',
      detail: expect.stringMatching(/^UNDETERMINED/),
    });
  });

  test("a repair must pass the teacher's own checks too", async () => {
    const twoOnly = edited(
      'locks',
      ["owner' = owner, // take", "owner == NOBODY or w == 3, owner' = w, //"],
      ["owner' = owner, // give", "owner' = NOBODY, //"],
    );
    expect(await failure('locks', twoOnly, { variants: [] })).toBeUndefined();
    const hidden = { variants: [], private: { variants: exercise('locks').variants } };
    expect(await failure('locks', twoOnly, hidden)).toMatchObject({ private: true, variant: 0 });
  });

  test('a variant’s options take the place of the exercise’s', async () => {
    const changes = {
      options: { invariant: 'closedWhileMoving', goal: 'floor == 0' },
      variants: [{ name: 'top', options: { invariant: [], goal: 'floor == 3' } }],
    };
    expect(await failure('guards', solutions.guards, changes)).toBeUndefined();
  });

  test('fairness that nothing meets proves nothing', async () => {
    const changes = {
      editable: [
        [7, 7],
        [19, 19],
      ],
      reachable: ['waiting.size() == 2'],
    };
    const answer = edited(
      'starvation',
      ['any { work, {', 'any { {'],
      ["waiting' = Set(),", "waiting' = Set(1),"],
    );
    expect((await failure('starvation', answer, changes))?.detail).toContain(
      'no behaviour meets the fairness conditions',
    );
  });

  test.for([
    'north == Red or east == Red or enabled(goEast) == (east == Red and north == Red)',
    'enabled(goEast) implies north == Red',
    'north != Green or east != Green',
  ])('the invariant %s fails', async (invariant) => {
    expect(await failure('say-what-is-safe', { invariant })).toMatchObject({ kind: 'rejects' });
  });

  test('an invariant may not read which variant it is in', async () => {
    const changes = { kind: 'invariant', reachable: [] };
    const failed = await failure('locks', { invariant: 'WORKERS.size() == 2' }, changes);
    expect(failed.detail).toContain('the state alone');
  });

  test('a right guess of REFUTED needs a trace that replays', async () => {
    const { trace } = solutions.flags;
    for (const answer of [{}, { trace: [trace[0], trace.at(-1)] }, { trace: 7 }])
      expect(await failure('flags', { verdict: 'REFUTED', ...answer })).toMatchObject({
        kind: 'trace',
      });
  });

  test('a lasso counts only if it breaks the property', async () => {
    const trace = [false, true].map((inFlight) => ({ state: { inFlight, arrived: false } }));
    const weakly = starterOf('fairness').replace('strongFair', 'weakFair');
    const answer = { trace, loop: 0 };
    expect(
      await failure('fairness', answer, { kind: 'break', files: { 'resend.qnt': weakly } }),
    ).toBeUndefined();
    const changes = { kind: 'break', files: { 'resend.qnt': weakly } };
    expect(await failure('fairness', { trace, loop: 1 }, changes)).toMatchObject({ kind: 'trace' });
  });

  test.for([
    ['guards', { reachable: [] }, 'needs "reachable"'],
    ['conservation', { variants: [] }, 'needs "variants"'],
    ['guards', { editable: [[5, 900]] }, 'not lines of the entry file'],
    ['guards', { options: { 'out-itf': 'x' } }, 'cannot have the option'],
    ['guards', { version: 2 }, '"version" must be 1'],
  ])('%s with %j is refused', async ([id, changes, message]) => {
    const { code, errors } = await json(['mark', sheet(id, changes)]);
    expect(code).toBe(4);
    expect(errors[0]).toMatchObject({ message: expect.stringContaining(message), line: 1 });
  });
});

describe.concurrent('a class', () => {
  const right = (name) => handIn(name, { guards: solutions.guards });

  test('each bad hand-in gets its row, and the rest are marked', async () => {
    const endless = edited('guards', ['floor < 3,', '0.to(10^9).forall(i => i >= floor - 3),']);
    const inputs = [
      saved(right('Ada')),
      save({ 'cut.json': '{"statewalk": "hand-in", ' }),
      saved(right('Ada')),
      saved({ ...right('Big'), padding: 'x'.repeat(2 ** 20) }),
      linkTo({ ...right('Bomb'), padding: 'x'.repeat(2 ** 25) }),
      linkTo(right('Short')).slice(0, -30),
      join(dirname(saved({})), 'missing.json'),
      saved(handIn('Slow', { guards: endless })),
      saved(handIn('Lost', { other: {} })),
      linkTo(right('Bo')),
    ];
    const { rows } = await json(['mark', sheet('guards'), ...inputs, '--timeout', 3]);
    const problem = (words) => expect.stringContaining(words);
    expect(rows.map(({ status, score, problem }) => [status, score, problem])).toEqual([
      ['marked', 1, null],
      ['unreadable', 0, problem('not valid JSON')],
      ['duplicate', 1, problem('the same name')],
      ['unreadable', 0, problem('limit of 1 MiB')],
      ['unreadable', 0, problem('limit of 1 MiB')],
      ['unreadable', 0, problem('cut short')],
      ['unreadable', 0, problem('no such file')],
      ['marked', 0, null],
      ['marked', 0, problem('`other`')],
      ['marked', 1, null],
    ]);
    expect(rows[7].answers[0].checks[3].detail).toContain('time limit');
  });

  test.for([[SANITIZED], [NODE]])(
    'a solver that is stuck on one answer serves the next',
    async ([host]) => {
      const pigeons = '0.to(15).map(i => (stock / 15^i) % 15).size() < 16';
      const answers = [{ invariant: `stock >= 0 and ${pigeons}` }, solutions.induction];
      const files = answers.map((answer, i) => saved(handIn(`${i}`, { induction: answer })));
      const { rows } = await json(
        ['mark', sheet('induction'), ...files, '--timeout', host === NODE ? 12 : 4],
        { host },
      );
      expect(rows.map(({ score }) => score)).toEqual([0, 1]);
    },
  );

  test('answers that fail alike are grouped, the most first', async () => {
    const answers = [
      edited('guards', ['floor < 3,', 'floor < 3, not(isOpen),']),
      edited('guards'),
      edited('guards', ['floor < 3,', '3 > floor,']),
    ];
    const links = answers.map((answer, i) => linkTo(handIn(`${i}`, { guards: answer })));
    const { groups } = await json([
      'mark',
      sheet('guards'),
      save({ 'all.txt': links.join('\r\n') }),
    ]);
    expect(groups.map(({ rows, detail }) => [rows, detail])).toEqual([
      [[1, 2], '`closedWhileMoving` fails after open, up'],
      [[0], '`closedWhileMoving` fails after up, halt, open, down'],
    ]);
  });

  test.for(Object.keys(SAVINGS))('files saved with %s lose no hand-in', async (way) => {
    const write = (text) => save({ 'a file': SAVINGS[way](text) });
    const teacher = readFileSync(sheet('guards'), 'utf8');
    const links = `Name,Link\nBo,"${linkTo(right('Bo'))}"\nCy {late},${linkTo(right('Cy'))}\n`;
    const texts = [teacher, JSON.stringify(right('Zoë'), null, 2), links];
    const { rows } = await json(['mark', ...texts.map(write), ...PATIENT]);
    expect(rows.map(({ name, score }) => `${name} ${score}`)).toEqual(['Zoë 1', 'Bo 1', 'Cy 1']);
  });

  test('links are read however they were compressed', async () => {
    const dice = new Dice(1);
    const words = ['a', 'é', 'walk', '語', ' ', 'state ', '0123456789'.repeat(30)];
    const names = dice.times(60, 60, () => dice.times(1, 600, () => dice.pick(words)).join(''));
    const strategies = [constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED, constants.Z_HUFFMAN_ONLY];
    const links = names.map((name, i) =>
      linkTo(handIn(name, {}), {
        level: i % 10,
        strategy: strategies[i % 3],
        memLevel: 1 + (i % 9),
      }),
    );
    const damaged = links.map((link) => {
      const at = 30 + dice.below(link.length - 30);
      return link.slice(0, at) + dice.pick([...'AZaz09-_']) + link.slice(at + 1);
    });
    const { rows } = await json([
      'mark',
      sheet('guards'),
      save({ 'all.txt': [...links, ...damaged].join('\n') }),
    ]);
    expect(rows.slice(0, names.length).map(({ name }) => name)).toEqual(names);
    expect(rows).toHaveLength(2 * names.length);
  });

  test.for([[SANITIZED], [NODE]])(
    'names stay text in the spreadsheet and on a terminal',
    async ([host]) => {
      const names = ['=1+1', 'Zoë "Z", Ñ\nB', '\u001b[2J'];
      const teacher = sheet('guards');
      const csv = join(dirname(teacher), 'marks.csv');
      const { stdout } = await run(
        ['mark', teacher, ...names.map((name) => linkTo(right(name))), '--out-csv', csv],
        { host },
      );
      expect(readFileSync(csv, 'utf8').split('\r\n').slice(0, 3)).toEqual([
        '\ufeffname,source,status,score,out of,"guards",notes',
        `"'=1+1","link 1",marked,1,1,1,""`,
        '"Zoë ""Z"", Ñ\nB","link 2",marked,1,1,1,""',
      ]);
      expect(stdout).not.toContain('\u001b');
    },
  );
});
