// Inputs at the limits of docs/reference/limits.md, for every host. Each is given as a function of
// its size.

export type Files = Record<string, string>;

export interface Limit {
  /** The largest size that is accepted. */
  most: number;
  /** The first is the spec. */
  files(size: number): Files;
}

export const each = (count: number, line: (i: number) => string, separator = '\n') =>
  Array.from({ length: count }, (_, i) => line(i)).join(separator);

const nest = (size: number, open: string, core: string, close = '') =>
  open.repeat(size) + core + close.repeat(size);

/** `safe` fails after one step, and `walkTest` passes, in each of these. */
function machine(declarations: string, { step = "x' = 1", safe = 'x == 0', others = '' }): Files {
  const text = `module m {
${declarations}
var x: int
action init = x' = 0
action step = ${step}
invariant safe = ${safe}
run walkTest = init.then(step).expect(not(safe))
}
${others}`;
  return { 'm.qnt': text };
}

/** The declarations define `v`, which equals `x`. */
const number = (declarations: string, others = '') =>
  machine(declarations, { step: "x' = if (v == 0) 1 else 0", safe: 'v == 0', others });
const condition = (text: string) => machine('', { safe: text });
const action = (text: string, declarations = '') => machine(declarations, { step: text });

/** The state holds a value of the type. */
function stored(type: string, value: (core: string) => string, declarations = ''): Files {
  const text = `module m {
${declarations}
var x: ${type}
action init = x' = ${value('0')}
action step = x' = ${value('1')}
invariant safe = x == ${value('0')}
run walkTest = init.then(step).expect(not(safe))
}`;
  return { 'm.qnt': text };
}

const wrapped = (most: number, type: string[], value: string[]): Limit => ({
  most,
  files: (n) =>
    stored(nest(n, type[0], 'int', type[1]), (core) => nest(n, value[0], core, value[1])),
});

const expression = (most: number, text: (size: number) => string): Limit => ({
  most,
  files: (n) => number(`val v = ${text(n)}`),
});

/** The run in `walkTest` nests deepest, so `test` is the first command to refuse these. */
export const NESTINGS: Record<string, Limit> = {
  brackets: expression(599, (n) => nest(n, '(', 'x', ')')),
  braces: expression(599, (n) => nest(n, '{', 'x', '}')),
  negations: expression(592, (n) => nest(n, '- ', 'x')),
  'a product': expression(592, (n) => nest(n, '', 'x', ' * 1')),
  'a sum in brackets': expression(299, (n) => nest(n, '0 + (', 'x', ')')),
  powers: expression(591, (n) => `x * 1${' ^ 1'.repeat(n)}`),
  'calls after dots': expression(590, (n) => `Set(x)${'.union(Set(x))'.repeat(n)}.fold(0, iadd)`),
  'else-ifs': expression(591, (n) => `${each(n, (i) => `if (x == ${i + 2}) 0 else`)} x`),
  'ifs in ifs': expression(591, (n) => nest(n, 'if (x >= 0) ', 'x', ' else 0')),
  lambdas: expression(299, (n) => nest(n, 'Set(x).fold(0, (a, b) => ', 'x', ')')),
  vals: expression(591, (n) => `{\n${each(n, (i) => `val a${i} = x`)}\na0 }`),
  'vals that each use the last': expression(
    196,
    (n) => `{ val a0 = x\n${each(n, (i) => `val a${i + 1} = a${i} * 1`)}\na${n} }`,
  ),
  'vals in vals': expression(296, (n) => nest(n, 'val a = {', 'x', '} a')),
  'local operators': expression(
    196,
    (n) => `{ def f0(a) = a\n${each(n, (i) => `def f${i + 1}(a) = f${i}(a)`)}\nf${n}(x) }`,
  ),
  'a tuple pattern': expression(
    587,
    (n) => `{ val (${each(n, (i) => `a${i}`, ', ')}) = (${each(n, () => 'x', ', ')}); a0 }`,
  ),
  matches: {
    most: 591,
    files: (n) =>
      number(`type T = A(int) | B\nval v = ${nest(n, 'match A(x) { B => 0 | A(a) => ', 'a', '}')}`),
  },
  definitions: {
    most: 591,
    files: (n) => number(`val a0 = x\n${each(n, (i) => `val a${i + 1} = a${i}`)}\nval v = a${n}`),
  },
  operators: {
    most: 591,
    files: (n) =>
      number(`def f0(a) = a\n${each(n, (i) => `def f${i + 1}(a) = f${i}(a)`)}\nval v = f${n}(x)`),
  },
  'operators that pass an operator on': {
    most: 196,
    files: (n) =>
      number(
        `def f0(g) = g(x)\n${each(n, (i) => `def f${i + 1}(g) = f${i}(g)`)}\nval v = f${n}(a => a)`,
      ),
  },
  nots: { most: 297, files: (n) => condition(nest(n, 'not(not(', 'x == 0', '))')) },
  implications: { most: 595, files: (n) => condition(nest(n, 'implies(x >= 0, ', 'x == 0', ')')) },
  quantifiers: {
    most: 299,
    files: (n) => condition(nest(n, 'Set(x).forall(a => ', 'a == 0', ')')),
  },
  'all and any': {
    most: 148,
    files: (n) => action(nest(n, 'all { x >= 0, any { ', "x' = 1", '}}')),
  },
  picks: { most: 595, files: (n) => action(nest(n, 'nondet a = Set(1).oneOf()\n', "x' = a")) },
  'ifs around actions': {
    most: 595,
    files: (n) => action(`${each(n, (i) => `if (x == ${i + 2}) x' = 0 else`)} x' = 1`),
  },
  actions: {
    most: 594,
    files: (n) =>
      action(`a${n}`, `action a0 = x' = 1\n${each(n, (i) => `action a${i + 1} = a${i}`)}`),
  },
  sets: wrapped(595, ['Set[', ']'], ['Set(', ')']),
  lists: wrapped(595, ['List[', ']'], ['[', ']']),
  records: wrapped(595, ['{ a: ', '}'], ['{ a: ', '}']),
  tuples: wrapped(595, ['(int, ', ')'], ['(0, ', ')']),
  maps: wrapped(297, ['int -> ', ''], ['Map(0 -> ', ')']),
  variants: {
    most: 300,
    files: (n) =>
      stored(nest(n, 'T[', 'int', ']'), (core) => nest(n, 'A(', core, ')'), 'type T[a] = A(a) | B'),
  },
  aliases: {
    most: 599,
    files: (n) =>
      stored(`T${n}`, String, `type T0 = int\n${each(n, (i) => `type T${i + 1} = T${i}`)}`),
  },
  imports: {
    most: 599,
    files: (n) =>
      number(
        `import m${n}.*\nval v = x * one`,
        `module m0 { pure val one = 1 }\n${each(n, (i) => `module m${i + 1} { import m${i}.* export m${i}.* }`)}`,
      ),
  },
  instances: {
    most: 589,
    files: (n) =>
      number(
        `import m${n}(N${n} = 1) as I\nval v = x * I::one${n}`,
        `module m0 { const N0: int  pure val one0 = N0 }\n${each(n, (i) => `module m${i + 1} { const N${i + 1}: int  import m${i}(N${i} = 1).*  pure val one${i + 1} = one${i} }`)}`,
      ),
  },
};

/** Every way through the engine that a spec of NESTINGS can take, with its exit code. */
export const COMMANDS: [exitCode: number, ...args: string[]][] = [
  [2, 'check'],
  [2, 'check', '--json', '--explain'],
  [2, 'check', '--no-optimise'],
  [2, 'check', '--no-invariant', '--temporal', 'always(safe)'],
  [2, 'check', '--format', 'svg'],
  [0, 'check', '--format', 'tla'],
  [2, 'run'],
  [0, 'test'],
  [0, 'graph'],
  [0, 'moves', '--explain'],
  [0, 'symbols'],
];

const json = (fields: string[], transitions: object[], more = {}): Files => ({
  'm.json': JSON.stringify({
    fields,
    initial: Object.fromEntries(fields.map((field) => [field, 0])),
    transitions,
    invariants: { safe: { forbid: { [fields[0]]: 1 } } },
    ...more,
  }),
});

const list = <T>(count: number, item: (i: number) => T) =>
  Array.from({ length: count }, (_, i) => item(i));

const FLIP = [{ set: { x: 1 } }];

/** Inputs that may be as wide as a file allows. `check` refutes each. */
export const WIDTHS: Record<string, (size: number) => Files> = {
  definitions: (n) =>
    machine(
      each(n, (i) => `def f${i}(a) = a + ${i}`),
      { safe: `x == Set(${each(n, (i) => `f${i}(0)`, ', ')}).chooseSome()` },
    ),
  variables: (n) => ({
    'm.qnt': `module m {
      ${each(n, (i) => `var x${i}: int`)}
      action init = all { ${each(n, (i) => `x${i}' = 0,`)} }
      action step = any { init, all { ${each(n, (i) => `x${i}' = 1,`)} } }
      invariant safe = x0 == 0 }`,
  }),
  'unused variables': (n) => number(`val v = x\n${each(n, (i) => `var y${i}: int`)}`),
  constants: (n) =>
    number(
      `import c(${each(n, (i) => `N${i} = ${i}`, ', ')}).*\nval v = x + N0`,
      `module c { ${each(n, (i) => `const N${i}: int`)} }`,
    ),
  actions: (n) =>
    action(
      `any { ${each(n, (i) => `a${i},`)} }`,
      each(n, (i) => `action a${i} = all { x == ${i}, x' = x + 1 }`),
    ),
  invariants: (n) => number(`val v = x\n${each(n, (i) => `invariant i${i} = x != -${i + 1}`)}`),
  fields: (n) =>
    number(
      `val r = { ${each(n, (i) => `f${i}: ${i},`)} }
       val v = x + Set(${each(n, (i) => `r.f${i},`)}).chooseSome()`,
    ),
  variants: (n) =>
    number(
      `type T = ${each(n, (i) => `| A${i}(int)`)}
       val v = match A0(x) { ${each(n, (i) => `| A${i}(a) => a`)} }`,
    ),
  imports: (n) =>
    number(
      `${each(n, (i) => `import m${i}.*`)}\nval v = x + c0`,
      each(n, (i) => `module m${i} { pure val c${i} = ${i} }`),
    ),
  'imported names': (n) =>
    number(
      `${each(n, (i) => `import c.c${i}`)}\nval v = x + c0`,
      `module c { ${each(n, (i) => `pure val c${i} = ${i}`)} }`,
    ),
  'entries of a map, on one line': (n) =>
    number(`val v = x + Map(${each(n, (i) => `"é${i}" -> ${i}`, ', ')}).get("é0")`),
  'terms of a sum': (n) => number(`val v = x${each(n / 2, (i) => ` - ${i} + ${i}`, '')}`),
  'terms of an `and`': (n) => condition(each(n, (i) => `x != ${i + 1}`, ' and ')),
  'JSON rules': (n) =>
    json(
      ['x'],
      list(n, (i) => ({ label: `rule ${i}`, when: { x: i ? `${i}` : 0 }, set: { x: 1 } })),
    ),
  'JSON fields': (n) => {
    const fields = list(n, (i) => `x${i}`);
    const all = (value: unknown) => Object.fromEntries(fields.map((field) => [field, value]));
    return json(fields, [{ when: all(0), set: all({ incr: 1 }) }]);
  },
  'JSON invariants': (n) => {
    const entries = list(n, (i) => [`i${i}`, { forbid: { x: i ? `${i}` : 1 } }]);
    return json(['x'], FLIP, { invariants: Object.fromEntries(entries) });
  },
  'JSON warnings': (n) =>
    json(
      ['x'],
      list(n, () => ({ ...FLIP[0], guard: {} })),
    ),
};

/** Limits on size. `check` refutes the largest, and refuses the next. */
export const SIZES: Record<string, Limit> = {
  'bytes in a file': {
    most: 32 * 2 ** 20,
    files: (n) => ({ 'm.qnt': `${number('val v = x')['m.qnt']}//`.padEnd(n, '.') }),
  },
  'files in a spec': {
    most: 1000,
    files: (n) => ({
      ...number(`${each(n - 1, (i) => `import m${i} from "./m${i}"`)}\nval v = x`),
      ...Object.fromEntries(list(n - 1, (i) => [`m${i}.qnt`, `module m${i} {}`])),
    }),
  },
  'parts of a type': {
    most: 100_000,
    files: (n) => number(`var y: (${each(n - 1, () => 'int', ',')})\nval v = x`),
  },
  'levels of JSON': {
    most: 1800,
    files: (n) => ({
      'm.json': json(['x'], FLIP)['m.json'].replace('{', `{"name": ${nest(n - 1, '[', '', ']')},`),
    }),
  },
};

/** Expressions for `eval`: the first is true, and the second gives UNDETERMINED. */
export const VALUES: Record<string, [string, string]> = {
  'bits in an integer': ['2^131071 - 1 + 2^131071 > 0', '2^131071 + 2^131071 > 0'],
  'digits in a literal': [`0x${'f'.repeat(32_768)} > 0`, `0x1${'0'.repeat(32_768)} > 0`],
  'a tower of powers': ['2^2^2^2^2 > 0', '2^2^2^2^2^2 > 0'],
  'a powerset, built': [
    '1.to(100).powerset().size() == 2^100',
    '1.to(100).powerset().map(s => s) != Set()',
  ],
  'a powerset, quantified over': [
    '1.to(100).powerset().contains(Set(7))',
    '1.to(100).powerset().forall(s => s.size() >= 0)',
  ],
  'a powerset, compared': [
    '1.to(100).powerset() != 2.to(101).powerset()',
    '1.to(100).powerset().exclude(Set(Set(1))) != Set()',
  ],
  'a powerset, sized': ['1.to(131071).powerset().size() > 0', '1.to(131072).powerset().size() > 0'],
  'a set of maps': [
    '1.to(100).setOfMaps(Bool).size() == 2^100',
    '1.to(100).setOfMaps(Bool).exists(m => m.get(1))',
  ],
  'a set of lists': [
    'Bool.allListsUpTo(100).contains([true])',
    'Bool.allListsUpTo(100).fold(0, (n, l) => n) == 0',
  ],
  'a range': ['1.to(10^30).contains(10^29)', '1.to(2000000001).exists(n => n < 0)'],
  'a list': ['range(0, 1000).length() == 1000', 'range(0, 2^24 + 1).length() > 0'],
};

const doubling = (first: string, next: (last: number, i: number) => string) =>
  `${first}\n${each(60, (i) => next(i, i + 1))}`;

/** Small specs that stand for something vast. Every command that lowers one refuses it. */
export const EXPLOSIONS: Record<string, Files> = {
  'inferred types': number(
    `${doubling('def f0(a) = (a, a)', (i, j) => `def f${j}(a) = f${i}(f${i}(a))`)}\nval v = x`,
  ),
  'aliases with parameters': number(
    `${doubling('type T0[a] = (a, a)', (i, j) => `type T${j}[a] = T${i}[T${i}[a]]`)}\nval v = x`,
  ),
  aliases: number(
    `${doubling('type T0 = int', (i, j) => `type T${j} = (T${i}, T${i})`)}\nvar y: T60\nval v = x`,
  ),
  'tuples of tuples': number(
    `${doubling('val a0 = x', (i, j) => `val a${j} = (a${i}, a${i})`)}\nval v = Set(a60).size() - 1`,
  ),
  'operators that are passed on': number(
    `${doubling('def f0(g, a) = g(a)', (i, j) => `def f${j}(g, a) = f${i}(g, f${i}(g, a))`)}
     val v = f60(a => a, x)`,
  ),
  'local operators': number(
    `val v = { ${doubling('def f0(a) = a', (i, j) => `def f${j}(a) = f${i}(f${i}(a))`)} f60(x) }`,
  ),
  'uses at different types': number(
    `${doubling('def f0(a) = 0', (i, j) => `def f${j}(a) = f${i}([a]) + f${i}(Set(a))`)}
     val v = x + f60(0)`,
  ),
  instances: number(
    'import m60(N = 1) as I\nval v = x',
    doubling(
      'module m0 { const N: int  var y: int }',
      (i, j) => `module m${j} { const N: int  import m${i}(N = 1) as A  import m${i}(N = 2) as B }`,
    ),
  ),
};
