// The keys that work is stored under. They are in students' browsers and files, so what goes into
// one must never change.

import type { Exercise, Variant, Worksheet } from './documents';

/** FNV-1a, which unlike `crypto.subtle` needs no secure origin. */
function digest(text: string): string {
  let [low, high] = [0x811c9dc5, 0x01000193];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ low, 0x01000193);
  }
  return (high >>> 0).toString(36) + (low >>> 0).toString(36);
}

const sorted = (record: object = {}) =>
  Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));

/** What is asked. The wording, the further checks and the rest of the worksheet do not count. */
export function questionKey({ id, kind, files, entry, options, editable, inductive }: Exercise) {
  const question = [id, kind, sorted(files), entry, sorted(options), editable, inductive];
  return digest(JSON.stringify(question));
}

/** What else an answer has to pass, as far as a student can see. */
export function checksKey({ reachable = [], variants = [] }: Exercise): string {
  const demand = (variant: Variant) =>
    JSON.stringify([sorted(variant.files), sorted(variant.options), variant.reachable]);
  return digest(JSON.stringify([reachable.toSorted(), variants.map(demand).sort()]));
}

/** All of the exercises, in order, but for their wording. */
export function worksheetKey({ exercises }: Worksheet): string {
  const unworded = { title: '', prompt: '', hints: [], standalone: undefined, private: undefined };
  const keyed = exercises.map((exercise) => ({
    ...exercise,
    ...unworded,
    variants: exercise.variants?.map((variant) => ({ ...variant, reachable: undefined })),
  }));
  return digest(JSON.stringify(keyed));
}
