// What the classroom's dialog shows.

import { signal } from '@preact/signals';
import { openDialog } from '../state/screen';
import type { Exercise } from './documents';
import type { Recipe } from './recipe';
import type { Sheet } from './sheets';

export type TabName = 'course' | 'practice' | 'teach' | 'mark';

export type Panel =
  | { name: TabName }
  | { name: 'sheet' | 'hand-in'; sheet: Sheet }
  | { name: 'short-link'; title: string; address: string }
  | { name: 'enrol'; lab: string; recipe: Recipe }
  | { name: 'author'; exercise: Exercise };

export const panel = signal<Panel>({ name: 'course' });

export function showPanel(shown: Panel): void {
  panel.value = shown;
  openDialog('classroom');
}

/** From the header, which leads to the tabs and not to the last form. */
export function showClassroom(): void {
  showPanel(Object.keys(panel.value).length === 1 ? panel.value : { name: 'course' });
}
