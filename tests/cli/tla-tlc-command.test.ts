// `statewalk tlc`. The exit codes and the lines are those that TLC gives, but where its manual page
// says otherwise.

import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { NODE, run, SANITIZED, save } from './support/statewalk.ts';

const MODULE = `---- MODULE M ----
EXTENDS Integers, TLC
CONSTANT N
ASSUME N > 0
VARIABLES x, y
Init == x = 0 /\\ y = "a"
Add(i) == x' = (x + i) % N /\\ UNCHANGED y
Next == \\E i \\in {1} : Add(i)
Spec == Init /\\ [][Next]_<<x, y>> /\\ WF_x(Next)
Halts == x < 2 /\\ Add(1)
Asserts == Assert(x < 1, "too far") /\\ Add(1)
Prints == PrintT(<<"at", x>>) /\\ Add(1)
Forgets == x' = 1
Grows == x' = x + 1 /\\ UNCHANGED y
Small == x < 2
Positive == x > 0
Broken == 2 \\div (1 - x) > 0
AlwaysSmall == []Small
Rises == [][x' > x]_x
Settles == <>[](x = 0)
Reaches == <>(x = 2)
====
`;

const next = (action, rest = '') => `CONSTANT N = 3 INIT Init NEXT ${action} ${rest}`;
const fair = (property) => `CONSTANT N = 3 SPECIFICATION Spec PROPERTY ${property}`;
const spec = (config, others = {}) =>
  save({ 'M.tla': MODULE, 'M.cfg': config, ...others }).replace(/\.tla$/, '');
const tlc = (config, ...flags) => run(['tlc', ...flags, spec(config)]);

test.for([
  [next('Next'), 0, '4 states generated, 3 distinct states found, 0 states left on queue.'],
  [next('Next'), 0, 'Model checking completed. No error has been found.'],
  [next('Next'), 0, 'The depth of the complete state graph search is 3.'],
  [next('Grows', 'CONSTRAINT Small'), 0, "Statewalk's verdict: UNDETERMINED (state-constraint"],
  ['CONSTANT N = 0 INIT Init NEXT Grows', 10, 'Error: Assumption line 4, col'],
  [next('Halts'), 11, 'Error: Deadlock reached.'],
  [next('Next', 'INVARIANT Small'), 12, 'Error: Invariant Small is violated.'],
  [next('Next', 'INVARIANT Positive'), 12, 'Positive is violated by the initial state:\n/\\ x = 0'],
  [fair('AlwaysSmall'), 12, 'Error: Invariant AlwaysSmall is violated.'],
  [fair('Positive'), 13, 'Error: Property Positive is violated by the initial state:'],
  [fair('Rises'), 13, 'Error: Action property Rises is violated.'],
  [fair('Settles'), 13, 'Back to state 1: <Add(1) line 7,'],
  [next('Next', 'PROPERTY Reaches'), 13, 'State 2: Stuttering'],
  [next('Asserts'), 14, 'the second argument was:\n"too far"\n'],
  [next('Forgets'), 75, 'Error: '],
  [next('Next', 'INVARIANT Broken'), 76, 'Error: Evaluating invariant Broken failed.'],
  [next('Next', 'INVARIANT Nope'), 151, '`Nope`'],
])('%s: %i', async ([config, code, line]) => {
  const result = await tlc(config);
  expect(result.stdout).toContain(line);
  expect(result.code).toBe(code);
});

test.for([
  [next('Halts'), '-deadlock', 0, '3 distinct states'],
  [next('Next', 'INVARIANT Small'), '-continue', 12, '4 states generated'],
  [next('Next', 'INVARIANT Small'), '-difftrace', 12, 'of module M>\n/\\ x = 1\n\nState 3'],
  [next('Halts'), '-tool', 11, '@!@!@STARTMSG 2114:1 @!@!@\nDeadlock reached.\n@!@!@ENDMSG 2114'],
  [next('Grows'), '-dfid 5', 0, '5 distinct states'],
  [next('Grows'), '--max-states 5', 152, 'Error: The search was cut short.'],
  [
    next('Grows'),
    '-simulate num=2 -depth 5 -seed -7',
    0,
    'generated: 12\nSimulation using seed -7',
  ],
  [next('Grows', 'INVARIANT Small'), '-simulate', 12, 'Invariant Small is violated.'],
  [next('Grows'), '-Dtlc2.TLC.stopAfter=1 -simulate', 0, 'Simulation using seed'],
  [fair('Settles'), '-simulate num=1', 77, 'Settles was not checked'],
  [
    next('Next'),
    '-XX:+UseParallelGC -cp tla2tools.jar tlc2.TLC -workers auto -fp 3 -noGenerateSpecTE',
    0,
    'Note: without effect here: -XX:+UseParallelGC -fp\n',
  ],
  [next('Next'), '-recover states', 1, 'cannot do what -recover asks'],
  [next('Next'), '-worker 2', 1, 'did you mean `-workers`?'],
  [next('Next'), '-workers none', 1, 'whole number'],
])('%s with %s', async ([config, flags, code, line]) => {
  const result = await tlc(config, ...(flags as string).split(' '));
  expect(result.stdout).toContain(line);
  expect(result.code).toBe(code);
});

test('a trace has the layout that tools read', async () => {
  expect((await tlc(next('Next', 'INVARIANT Small'))).stdout).toContain(`
Error: The behavior up to this point is:
State 1: <Initial predicate>
/\\ x = 0
/\\ y = "a"

State 2: <Add(1) line 7, col 1 to line 7, col 41 of module M>
/\\ x = 1
`);
});

test('a bad or missing module is 150, and a missing configuration 151', async () => {
  const code = async (path) => (await run(['tlc', path])).code;
  expect(await code(spec(next('Next'), { 'M.tla': MODULE.replace('x < 2', 'z < 2') }))).toBe(150);
  expect(await code(`${spec('')}issing`)).toBe(150);
  expect(await code(save({ 'M.tla': MODULE }))).toBe(151);
});

test('-config looks beside the spec, and -DTLA-Library adds folders', async () => {
  const path = save({
    'MC.tla': '---- MODULE MC ----\nEXTENDS M\n====\n',
    'Other.cfg': next('Halts'),
    'lib/M.tla': MODULE,
  });
  const library = `-DTLA-Library=/nowhere:${dirname(path)}/lib`;
  expect((await run(['tlc', library, path, '-config', 'Other'])).code).toBe(11);
});

test('it writes the states, the trace and what is printed', async () => {
  const path = spec(next('Prints', 'PROPERTY Rises'));
  const read = (ending) => readFileSync(path + ending, 'utf8');
  await run(['tlc', path, '-dumpTrace', 'json', `${path}.json`, '-userFile', `${path}.txt`]);
  const { counterexample, vars } = JSON.parse(read('.json'));
  expect(vars).toEqual(['x', 'y']);
  expect(counterexample.state.at(-1)).toEqual([4, { x: 0, y: 'a' }]);
  expect(counterexample.action).toHaveLength(3);
  expect(read('.txt')).toContain('<<"at", 1>>');

  await tlc(next('Next'), '-dump', path);
  expect(read('.dump').match(/^State \d:\n\/\\ x = \d$/gm)).toHaveLength(3);
  await tlc(next('Next'), '-dump', 'dot,actionlabels', path);
  expect(read('.dot')).toContain('3 -> 1 [label="Add(1)"];');
  expect((await run(['tlc', path, '-userFile', `${path}.tla`])).code).toBe(1);
  expect(read('.tla')).toBe(MODULE);
});

test('a spec may read a file during the search', async () => {
  const path = save({ 'M.tla': '', 'M.cfg': 'INIT Init NEXT Next', 'top.json': '2' });
  const top = JSON.stringify(join(dirname(path), 'top.json'));
  writeFileSync(
    path,
    `---- MODULE M ----\nEXTENDS Json\nVARIABLE x\nInit == x = 0
Next == x' = JsonDeserialize(${top})\n====\n`,
  );
  expect((await run(['tlc', path])).stdout).toContain('3 states generated, 2 distinct');
});

test('an algorithm needs no configuration', async () => {
  const text = '---- MODULE M ----\n(* --algorithm M { { a: await FALSE } } *)\n====\n';
  expect((await run(['tlc', save({ 'M.tla': text })])).code).toBe(11);
});

test.for([
  ['natively', SANITIZED],
  ['under Node', NODE],
])('the name `tlc` is the command %s', async ([, host]) => {
  const path = spec(next('Halts'));
  const link = join(dirname(path), 'tlc');
  symlinkSync(host.at(-1) as string, link);
  expect((await run([path], { host: [...host.slice(0, -1), link] })).code).toBe(11);
});
