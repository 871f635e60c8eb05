// Random TLA+ specs with few states, each with a configuration that asks one question.

import { Dice } from './dice.ts';
import {
  BOOL,
  Expressions,
  NODE,
  PRELUDE,
  randomType,
  SMALL,
  setOf,
  typeSet,
} from './tla-expressions.ts';

/** Operators that assign to the variable that they are given. */
const ACTION_PRELUDE = String.raw`Put(v, e) == v' = e
Keep(v) == UNCHANGED v
Is(v, e) == v = e
Both(A, B) == A /\ B`;

/** A module that a spec may refine, through a mapping that need not be a variable. */
const ABSTRACT = String.raw`---- MODULE Abstract ----
CONSTANT Allowed(_, _)
VARIABLE value
Move == value' \in BOOLEAN /\ Allowed(value, value')
Safe == value \in BOOLEAN /\ [][Move]_value
Live == Safe /\ WF_value(Move)
====`;

const indent = (text, columns) => text.replaceAll('\n', `\n${' '.repeat(columns)}`);
const list = (bullet, items) => items.map((item) => `${bullet} ${indent(item, 3)}`).join('\n');
const after = (head, body) => `${head} ${indent(body, head.length + 1)}`;

class Specs {
  dice: Dice;
  expressions: Expressions;
  variables;

  constructor(seed) {
    this.dice = new Dice(seed);
    this.expressions = new Expressions(this.dice);
    this.variables = this.dice.times(3, 4, (i) => ({
      text: 'xyzw'[i],
      type: i === 1 ? SMALL : randomType(this.dice, i === 0 ? 2 : 1),
    }));
  }

  make(type, scope, depth = 2) {
    return this.expressions.make(type, scope, this.dice.below(depth) + 1);
  }

  /** A test that is more often true than not. */
  guard(scope) {
    return `${this.make(BOOL, scope)} \\/ ${this.make(BOOL, scope)}`;
  }

  shuffled(items) {
    return items
      .map((item) => ({ item, rank: this.dice.fraction() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }

  assignment({ text, type }, scope, prime) {
    const { dice } = this;
    const value = () => this.make(type, scope, 3);
    const ways = [
      () => `${text}${prime} = ${value()}`,
      () => `${text}${prime} = ${value()}`,
      () => `${text}${prime} \\in ${this.make(setOf(type), scope)} \\cup {${value()}}`,
      () => `Is(${text}${prime}, ${value()})`,
    ];
    const choice = () =>
      `${text}${prime} \\in {${dice.times(2, 3, () => this.make(type, dice.chance(0.5) ? scope : [])).join(', ')}}`;
    ways.push(choice, choice);
    if (type.kind === 'small' && prime)
      ways.push(...[1, 2, 3].map(() => () => `${text}' = (${text} + 1) % 3`));
    if (type.kind === 'set')
      ways.push(() => `${text}${prime} \\subseteq {${this.make(type.item, scope)}}`);
    if (prime) {
      ways.push(
        () => `Put(${text}, ${value()})`,
        () => dice.pick([`UNCHANGED ${text}`, `Keep(${text})`, `UNCHANGED <<<<${text}>>>>`]),
      );
    }
    return dice.pick(ways)();
  }

  /** Gives a value to each of `open`. Later conjuncts may read what earlier ones assigned. */
  action(open, scope, prime, depth) {
    const { dice } = this;
    const inner = (within = scope) => this.action(open, within, prime, depth - 1);
    if (depth > 0 && dice.chance(0.45)) {
      const bound = this.expressions.bound(scope, 1, randomType(dice, dice.below(2)));
      const local = { text: this.expressions.name('l'), type: randomType(dice, 1) };
      return dice.pick([
        () => list('\\/', [inner(), inner()]),
        () => after(`\\E ${bound.text} :`, inner(bound.scope)),
        () => after(`\\E ${bound.text} :`, inner(bound.scope)),
        () => `IF ${this.make(BOOL, scope)}\n${after('THEN', inner())}\n${after('ELSE', inner())}`,
        () =>
          `(CASE ${this.make(BOOL, scope)} ->\n${after(' (', inner())})\n${after(' [] OTHER ->', inner())})`,
        () =>
          `LET ${local.text} == ${this.make(local.type, scope)}\n${after('IN', inner([...scope, local]))}`,
      ])();
    }
    const parts = prime && dice.chance(0.5) ? [this.guard(scope)] : [];
    let known = scope;
    for (const variable of this.shuffled(open)) {
      const assign = () => this.assignment(variable, known, prime);
      const bound = this.expressions.bound(known, 0, BOOL);
      // These may assign first, and so turn the assignment after them into a test.
      const early = [
        () => `${this.make(BOOL, known)} => ${assign()}`,
        () => list('\\/', [assign(), this.make(BOOL, known)]),
        () => `\\A ${bound.text} : ${this.make(BOOL, bound.scope)} => ${assign()}`,
      ];
      if (prime && dice.chance(0.12)) parts.push(dice.pick(early)());
      parts.push(dice.chance(0.2) ? this.action([variable], known, prime, depth - 1) : assign());
      known = [...known, { ...variable, text: variable.text + prime }];
      if (prime && dice.chance(0.15)) parts.push(this.guard(known));
    }
    if (parts.length === 2 && dice.chance(0.2))
      return `Both(\n${after(' ', parts[0])},\n${after(' ', parts[1])})`;
    return list('/\\', parts);
  }

  operator() {
    const { dice, expressions } = this;
    const parameters = dice.times(0, 2, () => ({
      text: expressions.name('a'),
      type: randomType(dice, 1),
    }));
    const type = dice.chance(0.5) ? BOOL : dice.pick(this.variables).type;
    const text = expressions.name('Op');
    const body = this.make(type, [...this.variables, ...parameters], 3);
    expressions.operators.push({ text, type, parameters: parameters.map((each) => each.type) });
    const head = parameters.length > 0 ? `(${parameters.map((each) => each.text).join(', ')})` : '';
    return `${text}${head} == ${body}`;
  }

  predicate(actions) {
    const { dice } = this;
    const enabled = dice.pick([
      `ENABLED ${dice.pick(actions)}`,
      `ENABLED <<${dice.pick(actions)}>>_vars`,
    ]);
    return dice.chance(0.15) ? `(${enabled})` : `(${this.make(BOOL, this.variables, 3)})`;
  }

  stepTest(actions) {
    const primed = this.variables.map((each) => ({ ...each, text: `${each.text}'` }));
    const whole = `(${this.predicate(actions)}')`;
    const test = this.guard([...this.variables, ...primed]);
    return this.dice.pick([`${test} \\/ ${whole}`, `${test} \\/ ${this.dice.pick(actions)}`, test]);
  }

  liveness(actions) {
    const p = () => this.predicate(actions);
    const action = this.dice.pick(actions);
    return this.dice.pick([
      () => `<>${p()}`,
      () => `[]<>${p()}`,
      () => `<>[]${p()}`,
      () => `${p()} ~> ${p()}`,
      () => `[](${p()} => <>${p()}) \\/ <>[]${p()}`,
      () => `[]<><<${action}>>_vars`,
      () => `<>[][${action}]_vars`,
      () => `${this.dice.pick(['WF', 'SF'])}_vars(${action})`,
      () =>
        `\\A node \\in Node : []<>(${this.make(BOOL, [...this.variables, { text: 'node', type: NODE }])})`,
    ])();
  }

  /** The definitions and the lines of the configuration that ask one question. */
  question(actions) {
    const { dice } = this;
    const types = this.variables.map(({ text, type }) => `${text} \\in ${typeSet(type)}`);
    const unchecked = 'CHECK_DEADLOCK FALSE';
    const property = (formula) => [`Claim == ${formula}`, `PROPERTY Claim ${unchecked}`];
    const refinement = () => {
      const allowed = dice.pick(['TRUE', 'to', 'from \\/ to', 'from # to']);
      const mapping = `value <- ${this.make(BOOL, this.variables, 3)}, Allowed <- LAMBDA from, to : ${allowed}`;
      const [claim, config] = property(`A!${dice.pick(['Safe', 'Live'])}`);
      return [`A == INSTANCE Abstract WITH ${mapping}\n${claim}`, config];
    };
    const ways = {
      types: () => [`Claim == ${types.join(' /\\ ')}`, `INVARIANT Claim ${unchecked}`],
      invariant: () => [
        `Claim == ${dice.times(2, 4, () => this.predicate(actions)).join(' \\/ ')}`,
        `INVARIANT Claim ${unchecked}`,
      ],
      deadlock: () => ['', ''],
      step: () => property(`[][${this.stepTest(actions)}]_${dice.pick(['vars', 'x'])}`),
      liveness: () => property(this.liveness(actions)),
      refinement,
      constraint: () => [
        `Bound == y < 2 \\/ (${this.predicate(actions)} /\\ ${this.predicate(actions)})`,
        `CONSTRAINT Bound ${unchecked}`,
      ],
      'action constraint': () => [
        `Bound == y' >= y \\/ ((${this.stepTest(actions)}) /\\ ${this.predicate(actions)})`,
        `ACTION_CONSTRAINT Bound ${unchecked}`,
      ],
    };
    const kind = dice.pick([...Object.keys(ways), 'types', 'liveness']);
    const [definitions, config] = ways[kind]();
    return { kind, definitions, config };
  }

  files() {
    const { dice, variables } = this;
    const names = variables.map(({ text }) => text).join(', ');
    const init = this.action(variables, [], '', 0);
    const operators = dice.times(0, 3, () => this.operator());
    const actions = dice.times(2, 4, (i) => `Act${i}`);
    const definitions = actions.map((name) =>
      after(`${name} ==`, this.action(variables, variables, "'", 2)),
    );
    const fairness = [...actions, 'Next']
      .filter(() => dice.chance(0.4))
      .map((name) => ` /\\ ${dice.pick(['WF', 'SF'])}_vars(${name})`);
    const question = this.question(actions);
    const module = [
      '---- MODULE Random ----',
      'EXTENDS Integers, Sequences, FiniteSets, TLC',
      'CONSTANTS Node, First, Second, Nil',
      `VARIABLES ${names}`,
      `vars == <<${names}>>`,
      PRELUDE,
      ACTION_PRELUDE,
      after('Init ==', init),
      ...operators,
      ...definitions,
      `Next == ${actions.join(' \\/ ')}`,
      `Spec == Init /\\ [][Next]_vars${fairness.join('')}`,
      question.definitions,
      '====',
    ];
    const constants = 'CONSTANTS Node = {n2, n1} First = n1 Second = n2 Nil = Nil';
    return {
      kind: question.kind,
      files: {
        'Random.tla': `${module.join('\n')}\n`,
        'Random.cfg': `${constants}\nSPECIFICATION Spec\n${question.config}\n`,
        'Abstract.tla': ABSTRACT,
      },
    };
  }
}

/** The files, with the root module first, and the kind of question that they ask. */
export const randomTlaSpec = (seed) => new Specs(seed).files();
