// One random spec, the flags that it is checked with, and what the default search says of it.

import assert from 'node:assert/strict';
import { Dice } from '../cli/random/dice.ts';
import { filesOf, wideSpec } from '../cli/random/wide-spec.ts';

const MOST_STATES = 80;
const DEEPEST = 12;
const UNFIT = ['max-memory', 'timeout'];

/** Whether a run-time error ended the search. One that follows a violation is still REFUTED. */
export const hasFailed = (result) => result.stop === 'error' || result.trace !== undefined;

export class Trial {
  seed: number;
  /** For everything but the spec. */
  dice: Dice;
  /** It keeps to what the official evaluator gets right. */
  portable: boolean;
  /** It has a set NAMES that may be symmetric. */
  hasNames: boolean;
  spec;
  files;
  host;

  actions = { init: 'start', step: 'move' };
  invariants = ['_inv0', '_inv1', '_inv2', '_laws'];
  /** What else is looked for, and which states count. */
  properties = [];
  /** When the search ends. */
  limits = [];
  answer;

  constructor(seed, host) {
    this.seed = seed;
    this.host = host;
    this.dice = new Dice(~seed);
    this.portable = this.dice.chance(0.25);
    this.hasNames = this.dice.chance(0.12);
    this.spec = wideSpec(seed, this);
    this.files = filesOf(this.spec);
  }

  /** The flags that every command takes. */
  get selection() {
    const { init, step } = this.actions;
    const invariants = this.invariants.length > 0 ? ['--invariants', ...this.invariants] : [];
    return ['m.qnt', '--init', init, '--step', step, ...invariants];
  }

  get check() {
    return ['check', ...this.selection, ...this.properties, ...this.limits, '--engine', 'explicit'];
  }

  /** No job may end in an internal error. */
  async run(args, { files = this.files, host = this.host } = {}) {
    const answer = await host.run(args, files);
    if (answer.code === 1) assert.fail(`${answer.json.error}\nfrom: ${args.join(' ')}`);
    return answer;
  }

  /** Chooses the flags, and sets `answer`. Returns false if the spec's values grow too fast. */
  async begin() {
    const { dice } = this;
    const tight = ['--max-memory', 16, '--timeout', 5];
    this.limits = ['--exhaustive', '--max-states', MOST_STATES, '--max-steps', DEEPEST];
    this.answer = await this.run([...this.check, ...tight]);
    const first = this.answer.json;
    if (UNFIT.includes(first.stop)) return false;
    assert.ok(first.ok || hasFailed(first), `not valid: ${first.error}`);
    assert.notEqual(first.invariants?._laws.holds, false, 'a law is refuted');

    const before = this.check.join();
    this.#chooseLimits(first);
    // Else few specs would be proved, and an error would seldom decide the verdict.
    if (first.invariants && dice.chance(0.55)) {
      this.invariants = this.invariants.filter((name) => first.invariants[name].holds !== false);
    } else if (dice.chance(0.6)) {
      this.#chooseProperties();
    }
    if (this.check.join() !== before) this.answer = await this.run([...this.check, ...tight]);
    return !UNFIT.includes(this.answer.json.stop);
  }

  #chooseLimits({ stop, bound }) {
    const { dice } = this;
    if (stop === 'max-states' || stop === 'max-steps') {
      const steps = Math.min(Math.max(bound ?? 0, 1), 5);
      const way = dice.fraction();
      if (way < 0.75) this.actions = { init: 'timedStart', step: `timedMove(${steps})` };
      if (way < 0.9) this.limits = ['--exhaustive', '--max-states', 4 * MOST_STATES];
      if (way >= 0.75 && way < 0.9) this.limits.push('--max-steps', steps);
    }
    if (dice.chance(0.15)) this.limits.splice(0, 1, ...dice.pick([[], [], ['--settle-all']]));
  }

  #chooseProperties() {
    const { dice, properties } = this;
    if (dice.chance(0.5)) properties.push('--deadlock');
    if (dice.chance(0.4)) properties.push('--observation', '_sought');
    if (dice.chance(0.25)) properties.push('--state-constraints', '_allowed');
    if (properties.length > 0 && dice.chance(0.3)) this.invariants = [];
  }
}
