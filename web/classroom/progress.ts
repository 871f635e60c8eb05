// What a student has done, by worksheet and exercise.

import { BadInput, isCount, isObject, isString } from '../../wasm/shared/input';
import { type Answer, readAnswer } from './documents';
import type { Records } from './records';

export interface Work {
  /** The latest attempt. A prediction is final once this has a verdict. */
  answer?: Answer;
  /** An answer that passed. It is the one handed in, whatever was tried after it. */
  solved?: Answer;
  /** The `checksKey` of the exercise when that answer passed. */
  checks?: string;
  /** How many have been shown. */
  hints: number;
  /** Whether the checker has shown its own counterexample. */
  revealed?: boolean;
  /** When the attempt last changed. Looking at it, or at a hint, does not make it a later one. */
  savedAt: number;
}

function readWork(json: unknown): Work {
  const { answer, solved, checks, hints, revealed, savedAt } = isObject(json)
    ? json
    : ({} as never);
  return {
    answer: readAnswer(answer),
    solved: readAnswer(solved),
    checks: isString(checks) ? checks : undefined,
    hints: isCount(hints) ? hints : 0,
    revealed: revealed === true || undefined,
    savedAt: isCount(savedAt) ? savedAt : 0,
  };
}

/** Keeps whatever either has achieved, and the later attempt. A prediction here stands. */
function merge(ours: Work, theirs: Work): Work {
  const [later, earlier] = theirs.savedAt > ours.savedAt ? [theirs, ours] : [ours, theirs];
  const committed = [ours, theirs].find(({ answer }) => answer?.verdict !== undefined);
  const { solved, checks } = committed ?? (later.solved ? later : earlier);
  return {
    answer: committed?.answer ?? later.answer ?? earlier.answer,
    solved,
    checks,
    hints: Math.max(ours.hints, theirs.hints),
    revealed: ours.revealed ?? theirs.revealed,
    savedAt: later.savedAt,
  };
}

export class Progress {
  readonly #records: Records;

  constructor(records: Records) {
    this.#records = records;
  }

  read(sheet: string, exercise: string): Work {
    return readWork(this.#records.read(`${sheet}/${exercise}`));
  }

  update(sheet: string, exercise: string, changes: Partial<Work>): void {
    const time = 'answer' in changes ? { savedAt: Date.now() } : {};
    const work = { ...this.read(sheet, exercise), ...time, ...changes };
    this.#records.write(`${sheet}/${exercise}`, work);
  }

  holdsAny(sheet: string): boolean {
    return this.#records.keys().some((key) => key.startsWith(`${sheet}/`));
  }

  /** Merges an exercise's work into what is under another key. It passed these `checks`. */
  move(from: string, to: string, exercise: string, checks: string): void {
    if (this.#records.read(`${from}/${exercise}`) === undefined) return;
    const work = merge(this.read(to, exercise), { ...this.read(from, exercise), checks });
    if (this.#records.write(`${to}/${exercise}`, work)) this.#records.remove(`${from}/${exercise}`);
  }

  export(): string {
    const work = this.#records.keys().map((key) => [key, readWork(this.#records.read(key))]);
    return JSON.stringify({ statewalk: 'progress', version: 1, work: Object.fromEntries(work) });
  }

  /** Returns the number of exercises that the file speaks of. */
  import({ statewalk, work }: Record<string, unknown>): number {
    if (statewalk !== 'progress' || !isObject(work)) {
      throw new BadInput('It is not a file of progress.');
    }
    if (!Object.values(work).every(isObject)) throw new BadInput('Some of its work is damaged.');
    for (const [key, theirs] of Object.entries(work)) {
      this.#records.write(key, merge(readWork(this.#records.read(key)), readWork(theirs)));
    }
    return Object.keys(work).length;
  }
}
