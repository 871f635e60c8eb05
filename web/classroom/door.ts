// The only part of the classroom that is in the first load.

import { signal } from '@preact/signals';
import { BadInput } from '../project/project';

export const classroom = signal<typeof import('./entry')>();

export async function loadClassroom() {
  const loaded = await import('./entry').catch(() => {
    throw new BadInput('The classroom could not be downloaded. Reload the page to try again.');
  });
  classroom.value = loaded;
  return loaded;
}

export function isClassroomFile(text: string): boolean {
  return /"statewalk"\s*:\s*"(exercise|worksheet|hand-in|progress)"/.test(text);
}
