// What is on screen, apart from the spec and its results.

import { computed, signal } from '@preact/signals';
import type { Place } from '../../wasm/results';
import type { ViewName } from '../../wasm/shared/link';
import { supports } from '../languages/languages';
import { notify } from './notices';
import { narrow, prefersDark, wrapsLines, wrapsTla } from './preferences';
import { activeFile, concealment, isFixed, project } from './workspace';

const FIRST_PICTURE_WAIT_MILLISECONDS = 1500;

export type DialogName =
  | 'gallery'
  | 'options'
  | 'share'
  | 'help'
  | 'primer'
  | 'why'
  | 'constraints'
  | 'wrong-verdict'
  | 'classroom';

export const view = signal<ViewName>('stage');
export const dialog = signal<DialogName>();

/** The bottom sheet that is open on a narrow screen. */
export const sheet = signal<'task' | 'source' | 'steps'>();

export const presenting = signal(false);
export const embedded = signal(false);

/** While presenting: hide the verdict and number the moves, so that the audience can choose. */
export const askingTheRoom = signal(false);

/** Projectors wash out a dark page. */
export const dark = computed(() => prefersDark.value && !presenting.value);

/** The preference that applies to the open spec. */
export const wrapping = computed(() =>
  supports(project.value, 'configuration') ? wrapsTla : wrapsLines,
);

/** The latest request to bring a place in the source into view. */
export const revealed = signal<{ place: Place }>();

export function reveal(place: Place): void {
  if (!Object.hasOwn(project.value.files, place.file)) return;
  activeFile.value = place.file;
  if (narrow.value) sheet.value = 'source';
  revealed.value = { place };
}

export function openDialog(name: DialogName | undefined): void {
  if (name === 'options' && isFixed()) return;
  // A link or a report would have the checker's answer.
  if (name === 'share' && concealment.value) notify(`${concealment.value} So does sharing.`);
  else dialog.value = name;
}

/** Large downloads wait for this, or for a little while if there is nothing to draw. */
export const firstPictureIsDrawn = signal(false);

export function noteFirstPicture(): void {
  if (firstPictureIsDrawn.peek()) return;
  performance.mark('first-picture');
  firstPictureIsDrawn.value = true;
}

setTimeout(() => {
  firstPictureIsDrawn.value = true;
}, FIRST_PICTURE_WAIT_MILLISECONDS);
