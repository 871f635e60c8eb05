// Puts random specs through the comparisons, and keeps count.

import { Dice } from '../cli/random/dice.ts';
import { COMPARISONS } from './comparisons.ts';
import { Trial } from './trial.ts';

export class Hunt {
  counts: Record<string, number> = {};
  milliseconds: Record<string, number> = {};
  failures: { seed: number; comparison: string; message: string }[] = [];
  /** The comparisons that counted something, and so did more than pass a spec over. */
  made = new Set<string>();
  #shares;

  /** With `shares`, only those comparisons are made, each on that share of the specs. */
  constructor(shares?) {
    this.#shares = shares;
  }

  count = (name, times: number | boolean = 1) => {
    this.counts[name] = (this.counts[name] ?? 0) + Number(times);
  };

  /** `hosts` has a `native` one and a `wasm` one. */
  async try(seed, hosts) {
    const trial = new Trial(seed, hosts.native);
    if (!(await this.#attempt(seed, 'first search', () => trial.begin()))) {
      this.count('left out');
      return;
    }
    this.#countOutcome(trial.answer.json);
    for (const [i, [name, { compare, share }]] of Object.entries(COMPARISONS).entries()) {
      // Its own dice, so that it does the same when it is run alone.
      trial.dice = new Dice(seed + ((i + 1) << 26));
      const count = (what, times: number | boolean = 1) => {
        this.count(what, times);
        if (times) this.made.add(name);
      };
      if (trial.dice.chance(this.#shares ? (this.#shares[name] ?? 0) : share))
        await this.#attempt(seed, name, () => compare(trial, count, hosts));
    }
  }

  async #attempt(seed, comparison, work) {
    const start = performance.now();
    try {
      return await work();
    } catch (error) {
      this.failures.push({ seed, comparison, message: error.message });
    } finally {
      this.milliseconds[comparison] =
        (this.milliseconds[comparison] ?? 0) + performance.now() - start;
    }
  }

  #countOutcome({ verdict, stop, reachable_states = 0, trace }) {
    this.count('specs');
    this.count('states', reachable_states);
    this.count(`verdict: ${verdict}`);
    if (stop) this.count(`verdict: ${verdict}, with 10 states or more`, reachable_states >= 10);
    this.count(`stop: ${stop ?? 'error'}`);
    this.count('verdict: BAD_SPEC, after a step or more', trace?.length > 1);
  }
}
