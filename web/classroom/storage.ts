// What the classroom keeps in this browser.

import { signal } from '@preact/signals';
import { isObject, isString } from '../../wasm/shared/input';
import { prefixOf } from '../platform/storage';
import { notify } from '../state/notices';
import { type Exercise, readExercise } from './documents';
import { Progress } from './progress';
import { Records } from './records';

/** Whatever reads a record reads this too, and so follows the changes. */
export const writes = signal(0);

/** The kinds of record of which storage has refused some. */
const unkept = new Set<string>();

addEventListener('storage', () => writes.value++);
addEventListener('beforeunload', (event) => {
  if (unkept.size > 0) event.preventDefault();
});

function records(name: string): Records {
  return new Records(
    prefixOf(name),
    () => localStorage,
    (isKept) => {
      if (!isKept && unkept.size === 0) {
        notify('This browser is not saving your work. Save it as a file before you leave.');
      }
      if (isKept) unkept.delete(name);
      else unkept.add(name);
      writes.value = writes.peek() + 1;
    },
  );
}

export const progress = new Progress(records('progress'));

const settings = records('classroom');

export function studentName(): string {
  const name = settings.read('name');
  return typeof name === 'string' ? name : '';
}

export function rememberName(name: string): void {
  settings.write('name', name);
}

/** The worksheets that have been worked on, so that a lost link loses no work. */
const visited = records('worksheet');

export function rememberSheet(key: string, title: string, address: string): void {
  if (visited.read(key) === undefined) visited.write(key, { title, address });
}

export function visitedSheets(): { key: string; title: string; address: string }[] {
  return visited.keys().flatMap((key) => {
    const record = visited.read(key);
    const { title, address } = isObject(record) ? record : ({} as never);
    return isString(title) && isString(address) ? { key, title, address } : [];
  });
}

/** The teacher's own exercises, with all that is private. */
const shelf = records('exercise');

export function ownExercises(): Exercise[] {
  writes.value;
  const found = shelf.keys().flatMap((key) => {
    try {
      const record = shelf.read(key) as { madeAt: number };
      return { exercise: readExercise(record), madeAt: record.madeAt };
    } catch {
      return [];
    }
  });
  return found.sort((a, b) => a.madeAt - b.madeAt).map(({ exercise }) => exercise);
}

/** Those of damaged records too, which a new exercise must not overwrite. */
export function takenIds(): string[] {
  return shelf.keys();
}

export function storeExercise(exercise: Exercise): void {
  const before = shelf.read(exercise.id);
  shelf.write(exercise.id, { ...exercise, madeAt: isObject(before) ? before.madeAt : Date.now() });
}

export function removeExercise(id: string): void {
  shelf.remove(id);
}
