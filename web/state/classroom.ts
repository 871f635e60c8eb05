// The classroom is downloaded on demand. This is all that the rest of the page knows of it.

import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { BadInput } from '../../wasm/shared/input';

interface ClassroomModule {
  Classroom: ComponentType;
  TaskCard: ComponentType;
  showClassroom(): void;
  visit(fragment: string, abort: AbortSignal): Promise<void>;
  openDocument(source: string, text: string): Promise<void>;
  /** Returns whether it took the files for hand-ins. */
  claimsFiles(files: File[]): boolean;
}

export const classroom = signal<ClassroomModule>();

let download: () => Promise<ClassroomModule>;

/** The classroom is built on the model, so only `main.tsx` may name its module. */
export function provideClassroom(load: typeof download): void {
  download = load;
}

export async function loadClassroom(): Promise<ClassroomModule> {
  classroom.value = await download().catch(() => {
    throw new BadInput('The classroom could not be downloaded. Reload the page to try again.');
  });
  return classroom.value;
}

export function isClassroomFile(text: string): boolean {
  return /"statewalk"\s*:\s*"(exercise|worksheet|hand-in|progress)"/.test(text);
}
