// Records in the browser's storage, each under a key of its own, so that two tabs never overwrite
// each other's. What storage refuses is kept for as long as the tab.

import { namesUnder, type OpenStore, readItem, storeWork } from '../platform/storage';

export class Records {
  readonly #prefix: string;
  readonly #storage: OpenStore;
  readonly #onWrite: (isKept: boolean) => void;
  readonly #refused = new Map<string, string>();

  constructor(prefix: string, storage: OpenStore, onWrite: (isKept: boolean) => void) {
    this.#prefix = prefix;
    this.#storage = storage;
    this.#onWrite = onWrite;
  }

  /** Undefined for one that is absent or damaged. */
  read(key: string): unknown {
    try {
      return JSON.parse(
        this.#refused.get(key) ?? readItem(this.#storage, this.#prefix + key) ?? '',
      );
    } catch {
      return undefined;
    }
  }

  keys(): string[] {
    const kept = namesUnder(this.#storage, this.#prefix);
    return [...new Set([...kept, ...this.#refused.keys()])].sort();
  }

  /** Returns whether storage took it. */
  write(key: string, record: unknown): boolean {
    const text = JSON.stringify(record);
    try {
      storeWork(this.#storage, this.#prefix + key, text);
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, text);
    }
    this.#onWrite(this.#refused.size === 0);
    return !this.#refused.has(key);
  }

  remove(key: string): void {
    if (!this.#refused.delete(key)) this.#storage().removeItem(this.#prefix + key);
    this.#onWrite(this.#refused.size === 0);
  }
}
