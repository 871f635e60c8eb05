// The support for TLA+ is downloaded on demand. This is all that the rest of the page knows of it.

import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { notify } from './notices';

interface TlaModule {
  /** Under the verdicts, for a module that has no configuration. */
  StarterOffer: ComponentType;
  Printed: ComponentType;
  /** In the options. */
  ConfigChoice: ComponentType;
  Primer: ComponentType;
  openBlank(): void;
  /** Modules and configurations, by name. */
  openFiles(files: Record<string, string>): void;
  /** A whole module or configuration. */
  paste(text: string): void;
}

export const tla = signal<TlaModule>();

let download: () => Promise<TlaModule>;

/** It is built on the page's state, so only `main.tsx` may name its module. */
export function provideTla(load: typeof download): void {
  download = load;
}

/** Undefined, with a notice, if it cannot be had. */
export async function loadTla(): Promise<TlaModule | undefined> {
  try {
    tla.value = await download();
  } catch {
    notify('The support for TLA+ could not be downloaded. Reload the page to try again.');
  }
  return tla.value;
}
