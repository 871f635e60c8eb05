// What generated exercises are made from, as it stands in an address.

import { BadInput } from '../../wasm/shared/input';

export const DIFFICULTIES = ['easy', 'medium', 'hard'];
export const LANGUAGES = ['quint', 'json'];
export const SHAPES = [
  'mutual_exclusion',
  'resource_pool',
  'bounded_retry',
  'sequence_window',
  'handshake',
];
const MAX_TASKS = 50;

export interface Recipe {
  n: number;
  difficulty: string;
  /** Empty for a mix. */
  shape: string;
  language: string;
}

export const DEFAULT_RECIPE: Recipe = { n: 5, difficulty: 'easy', shape: '', language: 'quint' };

export function readRecipe(parameters: URLSearchParams): Recipe {
  const pick = (key: 'difficulty' | 'shape' | 'language', known: string[]) => {
    const value = parameters.get(key);
    if (value === null || known.includes(value)) return value ?? DEFAULT_RECIPE[key];
    throw new BadInput(`Its ${key} must be one of ${known.join(', ')}.`);
  };
  const n = Number(parameters.get('n') ?? DEFAULT_RECIPE.n);
  if (!Number.isInteger(n) || n < 1 || n > MAX_TASKS) {
    throw new BadInput(`It must ask for 1 to ${MAX_TASKS} tasks.`);
  }
  return {
    n,
    difficulty: pick('difficulty', DIFFICULTIES),
    shape: pick('shape', SHAPES),
    language: pick('language', LANGUAGES),
  };
}

function entriesOf(recipe: Recipe): string[][] {
  return Object.entries(recipe).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
}

/** `practice` takes a seed, and `lab` the name of a lab in which each student has their own tasks. */
export function recipeAddress(route: 'practice' | 'lab', value: string, recipe: Recipe): string {
  return `#${new URLSearchParams([[route, value], ...entriesOf(recipe)])}`;
}

export function recipeFlags(recipe: Recipe): string[] {
  return entriesOf(recipe).map(([key, value]) => `--${key}=${value}`);
}

/** The same tasks, however the keyboard composed the accents and the spaces. */
export function tidyName(name: string): string {
  return name.normalize('NFC').replace(/\s+/g, ' ').trim();
}
