import type { Store } from '../../../web/platform/storage';

/** A `localStorage` over the map. A full one refuses every write. */
export function memoryStorage(items = new Map<string, string>(), isFull = false): Store {
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem(key, value) {
      if (isFull) throw new Error('full');
      items.set(key, value);
    },
    removeItem: (key) => void items.delete(key),
    key: (index) => [...items.keys()][index] ?? null,
    get length() {
      return items.size;
    },
  };
}
