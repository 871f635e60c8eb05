// How TLA+ modules and configurations are read: what each form means, and what each mistake is told.
// If `TLC` names a launcher, it must find the same facts true.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { needs } from '../support/needs.ts';
import { runTlcWith, TLC } from './support/peers.ts';
import { json, ROOT, run, save, warningCodes } from './support/statewalk.ts';

const raw = String.raw;
const module = (name, body) => `---- MODULE ${name} ----\n${body}\n====\n`;
const files = (body, config?, others = {}) => ({
  'M.tla': module('M', body),
  ...(config === undefined ? {} : { 'M.cfg': config }),
  ...Object.fromEntries(Object.entries(others).map(([n, text]) => [`${n}.tla`, module(n, text)])),
});
const errorsOf = ({ errors }) => errors.map((e) => `${e.code} ${e.line}: ${e.message}; ${e.hint}`);

// Each has only assumptions, which are all true.
const FACTS = {
  'precedence and spellings': files(
    raw`EXTENDS Integers, Sequences
a (+) b == a * 10 + b
a ^+ == a + 100
ℕ == Nat
1st == \b101 + \o17 + \hFF
Apply(F(_, _), a, b) == F(a, b)
ASSUME <<-7 \div 2, -7 % 2, 2 - 3 - 4, 1 + 2 * 3 ^ 2, 1 ⊕ 2 \oplus 3, 1^+>> = <<-3, 1, -5, 19, 123, 101>>
ASSUME 1st = 275 /\ +(1, 2) = 3 /\ Apply(\cup, {1}, {2}) = {1, 2} /\ Apply(-, 1, 2) = -1
ASSUME {1} \X {2} \X {3} = {<<1, 2, 3>>} /\ ({1} \X {2}) \X {3} = {<<<<1, 2>>, 3>>}
ASSUME ∀ x ∈ 1‥3 : ¬(x ∉ ℕ) ∧ ⟨x⟩ ≠ ⟨⟩
ASSUME Len("a\"\\\n") = 4 (* a (* nested *) comment *) /\ [a |-> 1].a = 1
ASSUME {x \in {1, 2} : x > 1} = {2} /\ {(x \in {1}) : x \in {1, 2}} = BOOLEAN /\ {1 \in {1}} = {TRUE}`,
    '',
  ),
  'bulleted lists': files(
    raw`A == /\ FALSE
     /\ TRUE
   \/ TRUE
B == \/ TRUE
     \/ /\ FALSE
        /\ TRUE
     => FALSE
C ==${'\t'}/\ \/ TRUE
           \/ FALSE
        /\ FALSE
D == /\ \E x \in {} : TRUE
     \/ TRUE
ASSUME <<A, B, C, D>> = <<TRUE, FALSE, FALSE, TRUE>>`,
    '',
  ),
  'subexpression names': files(
    raw`EXTENDS Naturals
Op(a) == /\ a = 1
         /\ \A x \in {5, 6} : big(x) :: x > a
         /\ LET k == a + 2  sq(n) == n * n IN k = 3
Pick == CASE FALSE -> 1 [] OTHER -> [p |-> 7, q |-> 8]
Chain == TRUE /\ FALSE /\ TRUE
THEOREM Sum == 1 + 1 = 2 OBVIOUS
ASSUME Op(1)!1 /\ ~Op(2)!1 /\ Op(1)!2!1 = {5, 6} /\ ~Op(1)!2!(0) /\ Op(1)!big(2)
ASSUME Op(4)!3!1!1 = 6 /\ Op(4)!3!sq(3) = 9 /\ Pick!2!2!2 = 8
ASSUME ~Chain!1 /\ Chain!>> /\ Sum!: /\ Sum!2 = 2`,
    '',
  ),
  instances: files(
    raw`EXTENDS Naturals, Left, Right
Step(n) == n + 1
Base == 10
I(b) == INSTANCE Scale WITH Base <- b, Step <- LAMBDA n : n * 2
INSTANCE Scale
---- MODULE Inner ----
CONSTANT k
Both == k + Base
====
J == INSTANCE Inner WITH k <- 5
Hidden == 3
ASSUME Up = 11 /\ I(3)!Up = 6 /\ J!Both = 15 /\ Shared = 1 /\ Told = 2
ASSUME LET K == INSTANCE Scale WITH Base <- 0 IN K!Up = 1`,
    '',
    {
      Scale: 'CONSTANTS Base, Step(_)\nUp == Step(Base)\nASSUME FALSE',
      Left: 'EXTENDS Top\nLOCAL Hidden == 2\nTold == Hidden',
      Right: 'INSTANCE Top',
      Top: 'Shared == 1\nAXIOM FALSE',
    },
  ),
  'values and replacements': files(
    raw`EXTENDS Naturals, Lib
CONSTANTS S, Cost(_), Twice(_), Name
I == INSTANCE Lib
Double(n) == 2 * n
Seven == 7
Eight == 8
Fixed == 0
ASSUME S = {{}, {1}} /\ Cost(2) = 20 /\ Twice(4) = 8 /\ Name = "x y" /\ Fixed = 3
ASSUME Size = 7 /\ Outer = 7 /\ I!Size = 1 /\ I!Outer = 7
ASSUME Wide = 8 /\ I!Wide = 8`,
    raw`\* INVARIANT Missing
CONSTANTS S = {{1}, {}} Cost(1) = 10 Cost(2) = 20 (* two *) Twice <- Double
CONSTANT Name = "x y" Fixed = 3 Size <- Seven Wide <- [Lib] Eight`,
    { Lib: 'Size == 1\nOuter == Size\nWide == 2' },
  ),
  'the order of strings': files(
    raw`EXTENDS Naturals
CONSTANT Set
First(S) == CHOOSE x \in S : TRUE
ASSUME First({"zebra", "apple"}) = "zebra"
ASSUME First({"yak", "field"}) = "field" /\ [field |-> 1].field = 1
ASSUME First({"c", "b", "a"}) = "a"
ASSUME First({"one", "given"}) = "given" /\ First({"inside", "outside"}) = "outside"
ASSUME {"member" : y \in {"bound"}} # {} /\ First({"member", "bound"}) = "bound"
INSTANCE Lib`,
    'CONSTANT Set = {"given"}',
    { Lib: 'Text == "outside"' },
  ),
};

describe.concurrent.each(Object.entries(FACTS))('%s', (_, spec) => {
  test('hold', async () => {
    const result = await json(['check', save(spec), '--order', 'least']);
    expect(result).toMatchObject({ code: 0, warnings: [] });
  });

  test('hold in TLC', { timeout: 0, ...needs('tlc') }, async () => {
    expect((await runTlcWith(TLC, dirname(save(spec)), 'M')).outcome).toBe('holds');
  });
});

describe.concurrent('mistakes', () => {
  const expectEach = (result, cases, firstLine) =>
    expect(errorsOf(result)).toEqual(
      cases.map(([, code, text], i) =>
        expect.stringMatching(new RegExp(`^${code} ${i + firstLine}: .*${text}`)),
      ),
    );

  test('each syntax error is reported, with its fix', async () => {
    const cases = [
      ['A = 1', 'SYNTAX', 'write `==`'],
      ['B == x != 1', 'SYNTAX', 'write `#`'],
      ['C == x = 1 && x = 2', 'SYNTAX', 'for "and"'],
      ['D == IF x == 1 THEN 2 ELSE 3', 'SYNTAX', 'write `=`'],
      ['E == IF x THEN 1', 'SYNTAX', 'needs an ELSE'],
      [raw`F == x /\ x \/ x`, 'SYNTAX', 'add brackets'],
      ['G == (x = 1', 'SYNTAX', 'still open'],
      ['H == “a”', 'SYNTAX', 'straight quote'],
      [raw`I == x \neq 1`, 'SYNTAX', 'no operator'],
      ['J == "a', 'SYNTAX', 'not closed'],
      ['EXTENDS TLC', 'SYNTAX', 'straight after'],
    ];
    const body = `VARIABLE x\n${cases.map(([line]) => line).join('\n')}`;
    expectEach(await json(['validate', save(files(body))]), cases, 3);
  });

  test('so is each wrong name, count and level', async () => {
    const cases = [
      ['A == x + 1', 'NAME', 'EXTENDS Naturals'],
      ['B == C', 'NAME', 'move it up'],
      ['C == true', 'NAME', '`TRUE`'],
      ['F(n) == F(n)', 'NAME', raw`RECURSIVE F\(_\)`],
      [raw`G == \A x \in {} : TRUE`, 'NAME', 'already declared on line 2'],
      ['H == x(1)', 'ARITY', 'square brackets'],
      ['I == Range(x)', 'NAME', 'EXTENDS Functions'],
      ["J == [](x' = x)", 'LEVEL', 'subscript'],
      ["Next(a) == a' = a  K == Next(x')", 'LEVEL', 'parameter `a`'],
      ['ASSUME x', 'LEVEL', 'depends on a variable'],
      ['L == INSTANCE Lib WITH N <- x', 'LEVEL', 'declare it as a VARIABLE'],
      ['O == INSTANCE Lib', 'NAME', 'WITH N <-'],
      ['P == L!Nope', 'NAME', 'passes on no definition'],
      ['Q == INSTANCE M', 'MODULE', 'cycle'],
      ['R == INSTANCE Natural', 'MODULE', '`Naturals`'],
    ];
    const body = `VARIABLE x\n${cases.map(([line]) => line).join('\n')}`;
    const spec = files(body, undefined, { Lib: 'CONSTANT N\nVARIABLE x' });
    expectEach(await json(['validate', save(spec)]), cases, 3);
  });

  test.each([
    [{ 'M.tla': module('Other', '') }, 'rename the file to Other.tla'],
    [{ 'M.tla': '---- MODULE M ----\nA == 1\n' }, 'equals signs'],
    [{ 'M.tla': 'VARIABLE x\n' }, '---- MODULE Name ----'],
    [files('A == /\\ 1 =\n    2'), 'to the right of its'],
    [files('A\u00a0== 1'), 'no-break space'],
    [files('(* (* *)'), 'never closed'],
    [files('THEOREM TRUE\n<1>1. TRUE\nA == 1'), 'QED'],
    [{ ...files('EXTENDS Naturals'), 'Naturals.tla/file': '' }, 'it is a directory'],
    [files(`A == ${'('.repeat(700)}1${')'.repeat(700)}`), 'more than 600 levels'],
    [files(`A == 1${'.a'.repeat(700)}`), 'more than 600 levels'],
  ])('a malformed file is told why: %#', async (spec, text) => {
    const result = await json(['validate', save(spec)]);
    expect(errorsOf(result)).toEqual([expect.stringContaining(text)]);
  });
});

const COUNTER = raw`EXTENDS Naturals
CONSTANT N
VARIABLE x
Init == x = 0
Next == x < N /\ x' = x + 1
Spec == Init /\ [][Next]_x /\ WF_x(Next)
Low == x < 2
Apply(F(_), a) == F(a)
Ends == <>(x = N)`;

describe.concurrent('configurations', () => {
  const BASE = 'CONSTANT N = 3 SPECIFICATION Spec';

  test.each([
    ['SPECIFICATION Spec', '`N` has no value'],
    ['CONSTANT N = 3', 'nothing names the behaviour'],
    ['CONSTANT N = 3 INIT Init', 'nothing names the next-state action'],
    ['CONSTANT N = 1..3', 'Name <- Definition'],
    ['CONSTANT N <- Low', 'cannot depend on a variable'],
    [`${BASE} INIT Init`, 'both SPECIFICATION and INIT'],
    [`${BASE} SPECIFICATION Spec`, 'comes twice'],
    [`${BASE} INVARIANT Low, Low`, 'remove the comma'],
    [`${BASE} INVARIANT Low INVARAINT Low`, '`INVARIANT`'],
    [`${BASE} INVARIANT Lov`, '`Low`'],
    [`${BASE} INVARIANT Ends`, 'it is a temporal formula'],
    [`${BASE} PROPERTY Next`, 'it is an action'],
    [`${BASE} CONSTANT + <- Apply`, 'same kind of argument 1'],
    [`${BASE} CONSTANT Nope <- Low`, 'no constant or definition `Nope`'],
  ])('%s is refused', async (config, text) => {
    const result = await json(['check', save(files(COUNTER, config))]);
    expect(errorsOf(result)).toEqual([expect.stringContaining(text)]);
    expect(result.errors[0].code).toBe('CONFIG');
  });

  test('flags take the place of entries of their kind', async () => {
    const path = save(files(COUNTER, `${BASE} INVARIANT Low PROPERTY Ends`));
    const pairs = raw`\A a, b \in {x} : <<a, b>> = <<x, x>>`;
    const flags = ['--const', 'N=2+3', '--invariant', `x <= 5,${pairs}`, '--no-deadlock'];
    const result = await json(['check', path, ...flags]);
    expect(result).toMatchObject({ code: 0, reachable_states: 6 });
    expect(Object.keys(result.invariants)).toEqual(['x <= 5', pairs]);
    expect(result.temporal.Ends.holds).toBe(true);
    expect((await json(['check', path, '--no-invariant'])).deadlock.holds).toBe(false);
  });

  test('a flag may name a model value, and use the standard modules', async () => {
    const path = save(files('CONSTANT S'));
    const flags = ['--file', path, '--const', 'S={a, b}'];
    expect((await run(['eval', raw`Cardinality(S \ {a}) + 1`, ...flags])).stdout).toBe('2\n');
  });

  test('the usual names stand in for a missing file, with a warning', async () => {
    const result = await json(['check', save(files(COUNTER)), '--const', 'N=1', '--no-deadlock']);
    expect(result.reachable_states).toBe(2);
    expect(warningCodes(result)).toContain('NO_CONFIG');
    expect(errorsOf(await json(['check', save(files('A == 1'))]))[0]).toContain('nothing to check');
  });

  test('the .cfg may be named in place of the module', async () => {
    const path = save(files(COUNTER, `${BASE} INVARIANT Low`)).replace(/tla$/, 'cfg');
    expect((await json(['check', path])).invariants.Low.holds).toBe(false);
  });

  test('one pasted text may hold modules and a configuration', async () => {
    const input = `Notes.\n${module('M', 'EXTENDS C')}${module('C', COUNTER)}---- CONFIG M ----
${BASE} CHECK_DEADLOCK FALSE PROPERTY Ends\n====\n`.replaceAll('\n', '\r\n');
    expect(await json(['check', '-'], { input })).toMatchObject({ code: 0, reachable_states: 4 });
  });
});

test("a module is sought beside the spec, then under --lib, and a user's always wins", async () => {
  const path = save({
    ...files('EXTENDS Near, Functions\nASSUME Place = 1 /\\ Range = 3', '', { Near: 'Place == 1' }),
    'lib/Near.tla': module('Near', 'Place == 2'),
    'lib/Functions.tla': module('Functions', 'Range == 3'),
  });
  expect((await json(['check', path, '--lib', join(dirname(path), 'lib')])).code).toBe(0);
});

test('long chains of an associative operator nest no deeper', async () => {
  const sum = Array(2000).fill(1).join(' + ');
  const table = Array.from({ length: 2000 }, (_, i) => `${i % 1000} :> ${i}`).join(' @@ ');
  const body = `EXTENDS Naturals, TLC\nASSUME ${sum} = 2000\nASSUME (${table})[7] = 7`;
  expect((await json(['check', save(files(body, ''))])).code).toBe(0);
});

test('the outline and the symbols describe the module', async () => {
  const path = save(files(COUNTER.replace('Low ==', '\\* It is low.\nLow ==')));
  expect((await json(['validate', path, '--outline'])).outline.modules[0]).toMatchObject({
    constants: [{ name: 'N', value: null }],
    init: 'Init',
    step: 'Next',
    temporal: ['Spec', 'Ends'],
    specifications: ['Spec'],
    predicates: [{ name: 'Init' }, { name: 'Low', unused: true }],
    config: null,
  });
  const broken = save(files('VARIABLE x\nA == (\n\\* Its double.\nB(n) == <<x, n>>'));
  const { definitions, references } = await json(['symbols', broken]);
  expect(definitions.find(({ name }) => name === 'B')).toMatchObject({ doc: 'Its double.' });
  expect(references.map(({ definition }) => definitions[definition].name)).toEqual(['x', 'n']);
});

describe.concurrent('traces', () => {
  const text = readFileSync(join(ROOT, 'tests/fuzz/specs/Forms.tla'), 'utf8');
  const forms = (others = {}) => save({ 'Forms.tla': text, ...others });
  const node = (tag) => ({ tag, value: { '#tup': [] } });

  test('one that is written replays, as ITF and as a result', async () => {
    const path = forms();
    const itf = join(dirname(path), 'found.itf.json');
    const found = await json(['check', path, '--out-itf', itf]);
    expect(JSON.parse(readFileSync(itf, 'utf8')).states[0].owner).toEqual(node('Nil'));
    for (const trace of [itf, save({ 'found.json': JSON.stringify(found) })]) {
      const replayed = await json(['replay', path, trace]);
      expect(replayed).toMatchObject({ valid: true, code: 0 });
      expect(replayed.trace.at(-1).state).toEqual(
        found.invariants.Short.counterexample.at(-1).state,
      );
    }
  });

  test('a log may write model values as strings', async () => {
    const replay = (owner) => {
      const log = [{}, { label: 'Ask', args: { n: 'b' } }, { state: { owner, queue: [] } }];
      return json(['replay', forms(), save({ 'log.json': JSON.stringify(log) }), '--partial']);
    };
    expect([(await replay('b')).code, (await replay('a')).code]).toEqual([0, 2]);
  });

  const STEPS = raw`EXTENDS Naturals, Sequences
VARIABLES s, last
Init == s = <<0, 5>> /\ last = "none"
Next == last' = s[2] /\ s' = [s EXCEPT ![1] = @ + 1, ![9] = 0]`;

  test('the reason that a step breaks a property shows the next state', async () => {
    const flags = ['--temporal', raw`[][\A i \in 1..2 : s[i]' <= s[i]]_s`];
    const { temporal } = await json(['check', save(files(STEPS)), ...flags]);
    expect(temporal[flags[1]].why.sentence).toBe(
      "For i = 1: the next `s[i]` is 1 and s[1] is 0, so `s[i]' <= s[i]` is false.",
    );
  });

  test.each([
    [raw`s \in Seq({0, 5})`, 's[1] is 1 (step 1), so `s \\in Seq({0, 5})` is false.'],
    [raw`s[1] \notin {1}`, 's[1] is 1 (step 1), so `s[1] \\notin {1}` is false.'],
    [raw`\A i, j \in 1..2 : s[i] + 4 # s[j]`, 'For i = 1, j = 2: s[1] is 1 (step 1) and s[2] is 5'],
  ])('the reason that %s fails counts from 1', async (invariant, sentence) => {
    const result = await json(['check', save(files(STEPS)), '--invariant', invariant, '--explain']);
    const { why, counterexample } = result.invariants[invariant];
    expect(why.sentence).toContain(sentence);
    expect(counterexample[1].writes).toMatchObject([
      { path: ['last'], from: ['s', { '#bigint': '1' }] },
      { path: ['s', { '#bigint': '0' }] },
    ]);
  });
});
