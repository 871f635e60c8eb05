// What the user and the device prefer.

import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { prefixOf } from '../platform/storage';

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener('change', () => {
    matches.value = list.matches;
  });
  return matches;
}

/** A stored value of another type, or none of the `choices`, gives the fallback. */
function remembered<T>(name: string, fallback: T, choices?: T[]): Signal<T> {
  const key = prefixOf('preference') + name;
  const setting = signal(fallback);
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? 'null');
    if (choices?.includes(stored) ?? typeof stored === typeof fallback) setting.value = stored;
  } catch {
    // Without storage, a preference lasts as long as the tab.
  }
  let saved = setting.peek();
  setting.subscribe((value) => {
    try {
      if (value !== saved) localStorage.setItem(key, JSON.stringify(value));
      saved = value;
    } catch {
      // As above.
    }
  });
  return setting;
}

export const narrow = media('(max-width: 799px)');
export const compact = media('(max-width: 1099px)');
export const reducedMotion = media('(prefers-reduced-motion: reduce)');
const systemIsDark = media('(prefers-color-scheme: dark)');

export const theme = remembered<'system' | 'light' | 'dark'>('theme', 'system', [
  'system',
  'light',
  'dark',
]);
export const singleKeyShortcuts = remembered('shortcuts', true);
export const editorPercent = remembered('split', 39);
export const wrapsLines = remembered('wrap', true);
/** TLA+ is laid out in columns, which wrapping would break up. */
export const wrapsTla = remembered('wrap-tla', false);

export const prefersDark = computed(() =>
  theme.value === 'system' ? systemIsDark.value : theme.value === 'dark',
);
