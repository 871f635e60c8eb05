// A random spec: a library, a machine with a constant, and a main module that instantiates it.
// These keep to what the exports can say too. wide-spec.ts has the rest of the language.

import { Dice } from './dice.ts';
import { Expressions, LIBRARY } from './expressions.ts';
import { BOOL, INT, MESSAGE, mapOf, randomType, STR, setOf, withStrings } from './types.ts';

export const INVARIANTS = ['inv0', 'inv1', 'inv2'];

export class Machine {
  dice;
  e;
  variables;
  actions = [];
  lines = [];

  constructor(expressions, variables, hasNames) {
    const { dice } = expressions;
    this.dice = dice;
    this.e = expressions;
    this.variables = variables;
    if (!hasNames) return;
    this.e.hasNames = true;
    for (const variable of variables) variable.type = withStrings(dice, variable.type);
    variables[1].type = mapOf(STR, variables[1].type);
  }

  /** Makes text with a few members of NAMES picked, if the spec has them. */
  amongNames(count, make) {
    if (!this.e.hasNames || count === 0) return make();
    return this.e.within(
      [STR],
      (v) => `{ nondet ${v} = NAMES.oneOf(); ${this.amongNames(count - 1, make)} }`,
    );
  }

  /** Declares a definition whose body `make` writes, with its parameters in scope. */
  define(mode, type, make) {
    const { dice, e } = this;
    const parameters = dice.times(
      mode === 'val' ? 0 : 1,
      mode === 'val' ? 0 : 2,
      () => e.known(() => true)?.type ?? INT,
    );
    const text = e.fresh('d');
    const head = (names) => {
      const typed = names.map((name, i) => `${name}: ${parameters[i].text}`);
      return names.length === 0 ? `: ${type.text}` : `(${typed.join(', ')}): ${type.text}`;
    };
    this.lines.push(
      e.within(parameters, (...names) => `${mode} ${text}${head(names)} = ${make()}`),
    );
    return parameters.length === 0 ? { text, type } : { text, type, parameters };
  }

  assignment({ text, type }) {
    const { dice, e } = this;
    if (dice.chance(0.35)) return `${text}' = ${text}`;
    // Many members at once, so that states outgrow their first word.
    if (type.kind === 'set' && [INT, MESSAGE].includes(type.item) && dice.chance(0.15)) {
      const member = `3 * i + wrap(${e.of(INT, 1)})`;
      return `${text}' = ${text}.union(0.to(${dice.below(30)}).map(i => ${type.item === INT ? member : `Ask(${member})`}))`;
    }
    if (type.kind === 'set' && dice.chance(0.6)) {
      return `${text}' = ${text}.${dice.pick(['union', 'union', 'exclude'])}(Set(${e.of(type.item, 1)}))`;
    }
    const value = e.of(type, 1 + dice.below(3));
    return `${text}' = ${type === INT ? `wrap(${value})` : value}`;
  }

  /** An action that assigns exactly these variables. */
  action(variables, depth) {
    const { dice, e } = this;
    const inner = () => this.action(variables, depth - 1);
    const cut = 1 + dice.below(variables.length - 1);
    const called = variables === this.variables && dice.pick(this.actions);
    if (depth === 0) {
      const parts = variables.map((variable) => this.assignment(variable));
      if (dice.chance(0.4)) parts.splice(dice.below(parts.length + 1), 0, e.of(BOOL, 2));
      return `all { ${parts.join(', ')} }`;
    }
    const makers = [
      () => `any { ${dice.times(2, 3, inner).join(', ')} }`,
      () => e.pick(1, inner),
      () => e.pick(2, inner),
      () => `{ if (${e.of(BOOL, 2)}) ${inner()} else ${inner()} }`,
      () => e.match(1, inner),
      () => e.letIn(2, inner),
      () => `all { ${e.of(BOOL, 2)}, ${inner()} }`,
      variables.length > 1 &&
        (() =>
          `all { ${this.action(variables.slice(0, cut), depth - 1)}, ${this.action(variables.slice(cut), depth - 1)} }`),
      called &&
        (() => `${called.text}(${called.parameters.map((type) => e.of(type, 1)).join(', ')})`),
      !e.portable && (() => `either(${e.of(BOOL, 1)}, ${inner()}, ${inner()})`),
      !e.portable && (() => `all { ${dice.pick(['', 'not'])}(enabled(${inner()})), ${inner()} }`),
    ];
    return dice.pick(makers.filter(Boolean))();
  }

  write() {
    const { dice, e, lines, variables } = this;
    const someType = () => dice.pick([BOOL, INT, dice.pick(variables).type]);
    const value = (mode) => {
      const type = someType();
      e.scope = [...e.scope, this.define(mode, type, () => e.of(type, 3))];
    };
    const risk = dice.chance(0.25) ? 0.15 : 0;
    e.scope = [{ text: 'N', type: INT }];
    lines.push(
      'import library.*',
      'const N: int',
      ...(e.hasNames ? ['pure val NAMES = Set("n1", "n2", "n3")'] : []),
      ...variables.map(({ text, type }) => `var ${text}: ${type.text}`),
    );
    lines.push('action either(c: bool, yes: bool, no: bool): bool = if (c) yes else no');
    value('pure def');
    const start = () =>
      this.amongNames(
        1,
        () =>
          `all { ${variables.map(({ text, type }) => `${text}' = ${e.literal(type, 1)}`).join(', ')} }`,
      );
    lines.push(
      `action init = ${dice.chance(0.3) ? e.within([INT], (v) => `{ nondet ${v} = 0.to(2).oneOf(); ${start()} }`) : start()}`,
    );

    e.scope = [...e.scope, ...variables];
    value('val');
    value('def');
    // The reference stops evaluating an invariant at a point that depends on its order of search.
    e.risk = e.portable ? 0 : risk;
    for (const name of INVARIANTS)
      lines.push(`val ${name} = ${dice.times(1, 3, () => e.of(BOOL, 3)).join(' or ')}`);
    e.risk = risk;
    this.actions = dice.times(1, 2, () =>
      this.define('action', BOOL, () => this.action(variables, 1)),
    );
    const action = () =>
      this.amongNames(2, () => this.action(variables, dice.below(e.hasNames ? 2 : 4)));
    const branch = () =>
      dice.chance(0.5)
        ? action()
        : e.within([INT], (v) => `{ nondet ${v} = 0.to(2).oneOf(); ${action()} }`);
    lines.push(`action step = any {\n    ${dice.times(2, 4, branch).join(',\n    ')}\n  }`);
    return lines.join('\n  ');
  }
}

/** Besides `init` and `step`, it has `timedInit` and `timedStep1` to `timedStep6`, which stop. With `hasNames`, it has a set NAMES that it mostly uses interchangeably. */
export function randomSpec(seed, portable, hasNames = false) {
  const dice = new Dice(seed);
  const variables = dice.times(2, 5, (i) => ({
    text: `x${i}`,
    type:
      i === 0 && dice.chance(0.6)
        ? setOf(dice.pick([INT, MESSAGE]))
        : randomType(dice, dice.below(3)),
  }));
  const timed = [1, 2, 3, 4, 6].map(
    (n) => `action timedStep${n} = all { clock < ${n}, clock' = clock + 1, step }`,
  );
  return `${LIBRARY}
module machine {
  ${new Machine(new Expressions(dice, portable), variables, hasNames).write()}
}
module m {
  import machine(N = ${dice.below(3)}).*
  var clock: int
  action timedInit = all { init, clock' = 0 }
  ${timed.join('\n  ')}
}
`;
}
