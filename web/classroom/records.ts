// Records in the browser's storage, each under a key of its own, so that two tabs, or two versions
// of the page, never overwrite each other's. What storage refuses is kept for as long as the tab.

import type { DraftStorage } from '../project/drafts';

export class Records {
  readonly #prefix: string;
  readonly #storage: () => DraftStorage;
  readonly #onWrite: (isKept: boolean) => void;
  readonly #refused = new Map<string, string>();

  constructor(prefix: string, storage: () => DraftStorage, onWrite: (isKept: boolean) => void) {
    this.#prefix = prefix;
    this.#storage = storage;
    this.#onWrite = onWrite;
  }

  /** Undefined for one that is absent or damaged. */
  read(key: string): unknown {
    try {
      return JSON.parse(
        this.#refused.get(key) ?? this.#storage().getItem(this.#prefix + key) ?? '',
      );
    } catch {
      return undefined;
    }
  }

  keys(): string[] {
    const keys = new Set(this.#refused.keys());
    try {
      const storage = this.#storage();
      for (let index = 0; index < storage.length; index++) {
        const key = storage.key(index);
        if (key?.startsWith(this.#prefix)) keys.add(key.slice(this.#prefix.length));
      }
    } catch {
      // Then there are only those that it refused.
    }
    return [...keys].sort();
  }

  write(key: string, record: unknown): void {
    const text = JSON.stringify(record);
    try {
      this.#storage().setItem(this.#prefix + key, text);
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, text);
    }
    this.#onWrite(this.#refused.size === 0);
  }

  remove(key: string): void {
    if (!this.#refused.delete(key)) this.#storage().removeItem(this.#prefix + key);
    this.#onWrite(this.#refused.size === 0);
  }
}
