// The keys of what the page keeps in the browser: `statewalk.KIND1.NAME`. The number is the
// version of the record's format, so no version of the page reads or overwrites another's.

export type Store = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

/** Even naming `localStorage` throws where the browser forbids it, hence a function. */
export type OpenStore = () => Store;

export function prefixOf(kind: string): string {
  return `statewalk.${kind}1.`;
}

/** What follows the prefix, in each key that has it. None if storage is forbidden. */
export function namesUnder(open: OpenStore, prefix: string): string[] {
  try {
    const store = open();
    return Array.from({ length: store.length }, (_, index) => store.key(index) ?? '')
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

/** Undefined if it is absent, or storage is forbidden. */
export function readItem(open: OpenStore, key: string): string | undefined {
  try {
    return open().getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

let hasAskedToPersist = false;

/**
 * Stores the user's work, and the first time asks the browser not to evict it. The browser may
 * refuse, so no promise to the user rests on that. Throws if storage refuses the write.
 */
export function storeWork(open: OpenStore, key: string, text: string): void {
  open().setItem(key, text);
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // `storage` exists only in a secure context.
  globalThis.navigator?.storage?.persist?.().catch(() => {});
}

/** Whether the browser has agreed not to evict what is stored. */
export async function isPersistent(): Promise<boolean> {
  return (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
}

/** The records that a later version of the page has saved. */
export function laterRecords(open: OpenStore): { kind: string; name: string }[] {
  return namesUnder(open, 'statewalk.').flatMap((key) => {
    const [, kind = '', version, name = ''] = /^([a-z]+)(\d+)\.(.*)$/s.exec(key) ?? [];
    return Number(version) > 1 ? [{ kind, name }] : [];
  });
}
