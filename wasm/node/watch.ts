// The files that a job has asked for, and whether any has been saved since. It asks for each path's
// status, as engine/cli/watch.c does, and for the same reasons.

import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const INTERVAL_MILLISECONDS = 100;

/** Differs after any save. It is empty for what is no regular file. */
export function stampOf(path: string): string {
  try {
    const file = statSync(path, { bigint: true });
    return file.isFile() ? [file.dev, file.ino, file.size, file.mtimeNs, file.ctimeNs].join() : '';
  } catch {
    return '';
  }
}

export class Watch {
  readonly #stamps = new Map<string, string>();
  readonly #saved = new AbortController();

  /** Aborted at the first save. */
  get saved(): AbortSignal {
    return this.#saved.signal;
  }

  get isEmpty(): boolean {
    return this.#stamps.size === 0;
  }

  /** `stamp` is from before the file was read, so that no save is missed. */
  add(path: string, stamp: string): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stamp);
  }

  /** Takes the file as it is, after the job itself has written it. */
  accept(path: string): void {
    if (this.#stamps.has(path)) this.#stamps.set(path, stampOf(path));
  }

  /** Looks for saves until the work ends. */
  async during<T>(work: Promise<T>): Promise<T> {
    const timer = setInterval(() => this.#lookAgain(), INTERVAL_MILLISECONDS);
    return work.finally(() => clearInterval(timer));
  }

  /** Resolves once a file has changed and all have come to rest, or to false after `stop`. */
  async wait(stop: AbortSignal): Promise<boolean> {
    while (!stop.aborted) {
      // An editor may take several steps to save, with the file missing or empty in between.
      if (!this.#lookAgain() && this.saved.aborted) return true;
      await sleep(INTERVAL_MILLISECONDS);
    }
    return false;
  }

  /** Whether any has changed since the last look. */
  #lookAgain(): boolean {
    let hasChanged = false;
    for (const [path, earlier] of this.#stamps) {
      const stamp = stampOf(path);
      hasChanged ||= stamp !== earlier;
      this.#stamps.set(path, stamp);
    }
    if (hasChanged) this.#saved.abort();
    return hasChanged;
  }
}
