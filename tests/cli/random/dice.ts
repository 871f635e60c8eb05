/** Seeded randomness (mulberry32), so that a failing spec can be made again from its number. */
export class Dice {
  #state: number;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b9);
  }

  fraction() {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let t = Math.imul(this.#state ^ (this.#state >>> 15), 1 | this.#state);
    t ^= t + Math.imul(t ^ (t >>> 7), 61 | t);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  }

  below(count) {
    return Math.floor(this.fraction() * count);
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  pick(options) {
    return options[this.below(options.length)];
  }

  times(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}
