// Messages about the page itself, as opposed to the spec. They stay until dismissed.

import { signal } from '@preact/signals';
import { BadInput } from '../../wasm/shared/input';

export const notices = signal<string[]>([]);

export function notify(text: string): void {
  if (!notices.peek().includes(text)) notices.value = [...notices.peek().slice(-2), text];
}

export function dismiss(text: string): void {
  notices.value = notices.value.filter((notice) => notice !== text);
}

/** Reports bad input after `lead`, and lets every other error through. */
export function notifyBadInput(lead: string, error: unknown): void {
  if (!(error instanceof BadInput)) throw error;
  notify(`${lead} ${error.message}`);
}
