// A pass must be for the spec that the user gave, and not for a reason that they would call a mistake.

import { describe, expect, test } from 'vitest';
import { check, json, run, save, spec, warningCodes } from './support/statewalk.ts';

const COUNTER = `
  var n: int
  action init = n' = 0
  action step = all { n < 5, n' = n + 1 }`;

describe.concurrent('an assumption', () => {
  const assuming = (assumption) => `const N: int
    assume enough = ${assumption} ${COUNTER}
    invariant small = n < 9
    run startsTest = init.expect(n == 0)`;

  test.for([
    ['is false', 'N > 3', ['--const=N=3'], 'FALSE_ASSUMPTION'],
    ['has no value', '6 / N > 1', ['--const=N=0'], 'UNCHECKED_ASSUMPTION'],
    ['is about a constant that has none', 'N > 3', [], 'UNCHECKED_ASSUMPTION'],
  ])('that %s leaves every command open', async ([, assumption, flags, warning]) => {
    const file = spec(assuming(assumption));
    for (const command of [
      ['check'],
      ['check', '--engine=symbolic'],
      ['test'],
      ['run', '--no-invariant', '--observation=n == 2'],
    ]) {
      const result = await json([...command, file, ...flags]);
      expect(result).toMatchObject({ code: 3, stop: 'assumption', stops: ['assumption'] });
      expect(warningCodes(result)).toContain(warning);
    }
  });

  test('keeps the counts and what holds, and a counterexample stands', async () => {
    const text = assuming('N > 3');
    expect(await check(text, '--const=N=3')).toMatchObject({
      reachable_states: 6,
      invariants: { small: { holds: true, verdict: 'UNDETERMINED' } },
    });
    expect(await check(text, '--const=N=3', '--invariant=n < 2')).toMatchObject({ code: 2 });
    expect(await check(text, '--const=N=4')).toMatchObject({ code: 0 });
  });

  test('counts in an instance, and not in a module that is only imported', async () => {
    const using = (how) =>
      json([
        'check',
        save({
          'm.qnt': `module lib { const N: int\n assume _ = N > 3\n pure val NINE = 9 }
        module m { import lib${how} ${COUNTER}\n invariant small = n < NINE }`,
        }),
      ]);
    expect(await using('.NINE')).toMatchObject({ code: 0 });
    expect(await using('(N = 1).*')).toMatchObject({ code: 3, stop: 'assumption' });
  });

  test('is exported to TLA+', async () => {
    const { stdout } = await run(['check', spec(assuming('N > 3')), '--const=N=3', '--format=tla']);
    expect(stdout).toMatch(/Assumption == N > 3\s+ASSUME Assumption\n/);
  });
});

describe.concurrent('fairness', () => {
  const FERRY = `
    var side: int
    var fuel: int
    action init = all { side' = 0, fuel' = 0 }
    action step = all { side' = 1 - side, fuel' = fuel }
    temporal met = weakFair(step, side)
    temporal unmet = weakFair(all { fuel' = 1 - fuel, side' = side }, fuel)
    temporal crosses = eventually(side == 1)`;

  test.for([
    'unmet implies eventually(fuel == 1)',
    'always(unmet implies eventually(fuel == 1))',
    'always(side == 1 implies (unmet implies eventually(fuel == 1)))',
    'met and unmet implies false',
    'not(unmet and always(fuel == 0))',
    "always(eventually((fuel' = 1 - fuel).mustChange(fuel))) implies eventually(fuel == 1)",
    'not(unmet) or crosses',
    '(met implies crosses) and (unmet implies crosses)',
    'Set(0, 1).forall(i => i == 0 or unmet) implies crosses',
  ])('that no behaviour meets proves nothing: %s', async (formula) => {
    expect(await check(FERRY, '--temporal', formula)).toMatchObject({
      code: 3,
      stop: 'vacuous',
      temporal: { [formula]: { holds: true, vacuous: true } },
    });
  });

  test.for([
    'met implies crosses',
    'always(met implies crosses)',
    'met or unmet implies crosses',
    'met and eventually(fuel == 1) implies false',
    'not(unmet)',
    'always(eventually(step.mustChange(side))) implies crosses',
    "met implies not(always(eventually((fuel' = 1 - fuel).mustChange(fuel))))",
  ])('that one does is no obstacle: %s', async (formula) => {
    expect(await check(FERRY, '--temporal', formula)).toMatchObject({ code: 0, warnings: [] });
  });

  test('a property with no temporal operator says what it speaks of', async () => {
    const { stdout } = await run(['check', spec(FERRY), '--temporal', 'side == 0']);
    expect(stdout).toContain('[NOT_TEMPORAL]');
    expect(stdout).toContain('holds in the initial states');
  });
});

test.concurrent.for([
  ['debt / 2 * 2 >= debt', 'step', ['NEGATIVE_DIVISION']],
  ['debt < 0 or debt / 2 >= 0', 'step', []],
  ['debt > 100 implies false', 'step', ['VACUOUS_IMPLIES']],
  ['debt < -2 implies debt < -1', 'step', []],
  ['true', 'any { step, repay }', ['NEVER_FIRED']],
  ['true', "debt' = debt", ['ONLY_INITIAL_STATES']],
])('induction warns as a search does: %s, by %s', async ([invariant, step, warnings]) => {
  const text = `var debt: int
    action init = debt' = 0
    action step = all { debt > -5, debt' = debt - 1 }
    action repay = all { debt > 0, debt' = 0 }`;
  for (const engine of [[], ['--inductive-invariant=debt.in((-5).to(0))']]) {
    const result = await check(text, '--invariant', invariant, '--step', step, ...engine);
    expect([result.verdict, warningCodes(result)]).toEqual(['PROVED', warnings]);
  }
});

describe.concurrent('a misspelt string', () => {
  const MUTEX = `
    var pc: str
    pure val TYPO = "Critical"
    def isAt(place) = pc == place
    action init = pc' = "idle"
    action step = pc' = if (pc == "idle") "critical" else "idle"
    action crash = pc' = "idle2"
    val other = pc != "critcal" and pc != TYPO
    action assertOther = all { assert(other), pc' = pc }
    run otherTest = init.expect(pc != "critcal")`;

  test.for([
    ['--invariant', 'pc != "critcal"'],
    ['--invariant', 'other'],
    ['--invariant', 'not(isAt("crticial"))'],
    ['--invariant', 'not(Set("critical ", "done").contains(pc))'],
    ['--temporal', 'always(pc == "critica1" implies eventually(false))'],
    ['--engine=symbolic', '--invariant', 'pc != TYPO'],
    ['--max-steps=0', '--allow-undetermined', '--invariant', 'pc != TYPO'],
  ])('earns no pass: %s %s', async (flags) => {
    const result = await check(MUTEX, ...flags);
    expect(result).toMatchObject({ code: 4, verdict: 'BAD_SPEC' });
    expect(result.errors[0].message).toContain('did you mean "critical"?');
  });

  test.for([
    'pc != "crashed"',
    'pc != "idle2"',
    'pc.in(Set("idle", "critical", "critical2"))',
    '(if (pc == "idle") "idled" else "busy").in(Set("idled", "busy"))',
    'q::debug("Idle", true)',
  ])('is not this: %s', async (invariant) => {
    expect(await check(MUTEX, '--invariant', invariant)).toMatchObject({ code: 0 });
  });

  test.for([
    ['Waiting', 4],
    ['waiting ', 4],
    ['wating', 4],
    ['wiating', 4],
    ['waiting2', 0],
    ['wailing', 0],
  ])('in a guard, %j for "waiting" exits with %i', async ([guard, code]) => {
    const text = `var pc: str
      action init = pc' = "waiting"
      action step = all { pc == "${guard}", pc' = "crashed" }`;
    expect(await check(text, '--invariant', 'pc != "crashed"')).toMatchObject({ code });
  });

  test.for([
    ['pc == "criticol"', 'critical'],
    ['pc.in(Set("critcal"))', 'critical'],
    ['pc == "sc"', 'cs'],
  ])('in a predicate that a guard uses too: %s', async ([predicate, place]) => {
    const text = `var pc: str
      def isInside(_) = ${predicate}
      action init = pc' = "idle"
      action step = any { pc' = "${place}", all { isInside(1), pc' = "idle" } }`;
    const result = await check(text, '--invariant', 'not(isInside(1))');
    expect(result.verdict).toBe('BAD_SPEC');
    expect(result.errors[0].message).toContain(`did you mean "${place}"?`);
  });

  test('is only a warning beside a counterexample', async () => {
    const result = await check(MUTEX, '--invariant', 'pc != "critcal", pc != "critical"');
    expect([result.verdict, warningCodes(result)]).toEqual(['REFUTED', ['MISSPELT_STRING']]);
  });
});

describe.concurrent('a JSON spec', () => {
  const SAFE = '"safe": {"forbid": {"n": 2}}';
  const machine = (rest) =>
    json([
      'check',
      save({
        'm.json': `{"fields": ["n", "at", "on", "id"], "initial": {"n": 0, "at": "out", "on": false, "id": "0"},
      "transitions": [{"when": {"n": 0}, "set": {"n": 1, "at": "inside", "on": true, "id": "1"}}], ${rest}}`,
      }),
    ]);

  test.for([
    ['MISSPELT_STRING', '"invariants": {"a": {"forbid": {"at": "Inside"}}}'],
    ['MISSPELT_STRING', '"invariants": {"a": {"forbid": {"on": "true"}}}'],
    ['MISSPELT_STRING', '"invariants": {"a": {"forbid": {"on": "ture"}}}'],
    ['MISSPELT_STRING', '"invariants": {"a": {"forbid": {"n": "1"}}}'],
    ['MISSPELT_STRING', '"invariants": {"a": {"forbid": {"id": 1}}}'],
    ['REPEATED_KEY', `"invariants": {"safe": {"forbid": {"n": 1}}, ${SAFE}}`],
    ['REPEATED_KEY', `"invariants": {"name": {"forbid": {"n": 1}}, "name": {"forbid": {"n": 2}}}`],
    ['REPEATED_KEY', `"invariants": {"a": {"forbid": {"n": 1}}}, "invariants": {${SAFE}}`],
    ['REPEATED_KEY', '"invariants": {"a": {"forbid": {"n": 1, "n": 2}}}'],
    ['REPEATED_KEY', `"transitions": [{"set": {"n": 0}}], "invariants": {${SAFE}}`],
    ['UNKNOWN_KEY', `"invariant": {"a": {"forbid": {"n": 1}}}, "invariants": {${SAFE}}`],
    ['UNKNOWN_KEY', `"checks": [{"forbid": {"n": 1}}], "invariants": {${SAFE}}`],
    ['UNKNOWN_KEY', `"gaol": {"require": {"n": 7}}, "invariants": {${SAFE}}`],
  ])('earns no pass by %s: %s', async ([code, rest]) => {
    expect(await machine(rest)).toMatchObject({ code: 4, errors: [{ code }] });
  });

  test('keeps a counterexample beside such a slip, and "1" is not 1', async () => {
    const result = await machine('"invariants": {"a": {"require": {"n": "0"}}}');
    expect([result.code, result.invariants.a.counterexample.length]).toEqual([2, 1]);
  });

  test('earns no pass by a first value that no rule expects', async () => {
    const { stdout } = await run(['example', 'open_door']);
    const input = stdout.replace('"ann": "outside"', '"ann": "Outside "');
    expect(await json(['check', '-'], { input })).toMatchObject({
      code: 4,
      errors: [{ code: 'MISSPELT_STRING', line: 5 }],
    });
  });

  test.for([
    `"invariants": {${SAFE}, ${SAFE}}`,
    `"name": "a", "name": "b", "author": "c", "invariants": {${SAFE}}`,
    '"invariants": {"a": {"forbid": {"at": "burst"}}}',
  ])('loses nothing by %s', async (rest) => {
    expect(await machine(rest)).toMatchObject({ code: 0 });
  });
});

describe.concurrent('what is selected', () => {
  const LIBRARY = `module counter {
    const TOP: int
    var n: int
    action init = n' = 0
    action step = n' = (n + 1) % TOP
    invariant small = n < 3
    run smallTest = assert(TOP < 4)
  }`;
  const RIVALS = `
    module wide { import counter(TOP = 5).*\n export counter.*\n action wideInit = init\n action wideStep = step }
    module narrow { import counter(TOP = 2).*\n export counter.*\n action narrowInit = init\n action narrowStep = step }
    module m { import wide.*\n import narrow.*
      action start = all { wideInit, narrowInit }
      action move = all { wideStep, narrowStep } }`;
  const file = (modules) => save({ 'm.qnt': `${LIBRARY}\n${modules}` });
  const holding = ({ invariants }) =>
    Object.fromEntries(
      Object.entries<{ holds }>(invariants).map(([name, { holds }]) => [name, holds]),
    );

  test('takes in the invariants of an instance with a name, if the state has its variables', async () => {
    const result = await json([
      'check',
      file(`module m {
      import counter(TOP = 5) as C
      import counter(TOP = 5) as Idle
      action init = C::init
      action step = C::step }`),
    ]);
    expect(holding(result)).toEqual({ 'C::small': false });
    expect(result.warnings.join()).toContain('`Idle::small` is not checked');
  });

  test.for([[], ['--invariant=small'], ['--invariant=small,wide::counter::small']])(
    'and of each instance that supplies one name: %s',
    async (flags) => {
      const args = ['check', file(RIVALS), '--init=start', '--step=move', '--exhaustive'];
      expect(holding(await json([...args, ...flags]))).toEqual({
        small: true,
        'wide::counter::small': false,
      });
    },
  );

  test('and every test that shares a name', async () => {
    expect(await json(['test', file(RIVALS)])).toMatchObject({
      failed: ['wide::counter::smallTest'],
    });
    const twins = `module upper { run boundTest = assert(true) }
      module lower { run boundTest = assert(false) }
      module m { import upper\n import lower }`;
    expect(await json(['test', file(twins)])).toMatchObject({
      passed: ['upper::boundTest'],
      failed: ['lower::boundTest'],
    });
  });

  test.for([
    'n >= 0 // don"t, n < 3',
    'n >= 0 // (, n < 3',
    'n >= 0 /* ", ( */, n < 3',
    '"//" != "", n < 3',
  ])('no comment hides an invariant: %s', async (flag) => {
    expect(await check(COUNTER, '--invariant', flag)).toMatchObject({
      invariants: { 'n < 3': { holds: false } },
    });
  });

  test.for(['N +=5', 'N M=5', 'N :=5', '=5'])('--const %s is refused', async (flag) => {
    expect(
      await check(`const N: int ${COUNTER}`, '--const', flag, '--invariant=n <= N'),
    ).toMatchObject({ code: 4 });
  });
});

describe.concurrent('forgiving', () => {
  const STAIRS = `var at: int
    action init = at' = 0
    action step = any { at' = at + 1, at' = at + 100 }
    invariant fine = at != 100`;
  const CUT_TWICE = ['--max-steps=5', '--state-constraints', 'at < 50'];

  test.for([
    ['=max-steps', 3],
    ['=state-constraint', 3],
    ['=state-constraint,max-steps', 0],
    ['', 0],
    ['=max-step', 4],
    ['=', 4],
  ])('--allow-undetermined%s of two stops exits with %i', async ([value, code]) => {
    const result = await check(STAIRS, ...CUT_TWICE, `--allow-undetermined${value}`);
    expect(result.code).toBe(code);
    if (code < 4) expect(result.stops).toEqual(['max-steps', 'state-constraint']);
  });

  test('a reason that stands apart is not taken for a file', async () => {
    const { errors } = await check(STAIRS, '--allow-undetermined', 'max-steps');
    expect(errors[0].hint).toContain('--allow-undetermined=max-steps');
  });

  test('each of several files answers for its own stops', async () => {
    const assumed = spec(`assume _ = false ${COUNTER}\n invariant fine = true`);
    const args = [
      'check',
      spec(STAIRS),
      assumed,
      '--max-steps=0',
      '--allow-undetermined=max-steps',
    ];
    expect((await json(args)).code).toBe(3);
    expect((await json([...args, '--allow-undetermined=assumption'])).code).toBe(0);
  });

  test.for(['explicit', 'symbolic'])(
    'the %s bound ends where a constraint cuts',
    async (engine) => {
      expect(await check(STAIRS, ...CUT_TWICE, '--engine', engine)).toMatchObject({ bound: 0 });
      const start = ['--init', "any { at' = 0, at' = 100 }"];
      expect(await check(STAIRS, ...CUT_TWICE, ...start, '--engine', engine)).toMatchObject({
        bound: null,
      });
    },
  );

  test('random runs that never start have sampled nothing', async () => {
    const starting = (init) =>
      json([
        'run',
        spec(STAIRS),
        '--init',
        init,
        '--max-samples=5',
        '--allow-undetermined=sampled',
      ]);
    expect(await starting("all { false, at' = 0 }")).toMatchObject({
      code: 4,
      errors: [{ code: 'NO_INITIAL_STATE' }],
    });
    expect(
      await starting("{ nondet n = 1.to(100000).oneOf(); all { n == 4321, at' = n } }"),
    ).toMatchObject({ code: 3, stop: 'too-large' });
  });
});
