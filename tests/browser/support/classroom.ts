// What the classroom's tests share.

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Tab } from './tab';

export const COUNTER = `module counter {
  var n: int
  action init = n' = 0
  action step = all {
    n < 9,
    n' = n + 1,
  }
  invariant small = n <= 3
}
`;

export const guarded = (guard: string) => COUNTER.replace('n < 9', guard);
export const packed = (json: unknown) =>
  `#class1=${deflateRawSync(JSON.stringify(json)).toString('base64url')}`;
export const unpacked = (link: string) =>
  inflateRawSync(Buffer.from(link.split('#class1=')[1] ?? '', 'base64url')).toString();
export const handIn = (name: string, answers: object) => ({
  statewalk: 'hand-in',
  version: 1,
  name,
  answers,
});

export const field = ({ page }: Tab, name: string | RegExp) => page.getByRole('textbox', { name });

export async function linkIn(tab: Tab, label: string): Promise<string> {
  await tab.page.locator('button:enabled', { hasText: 'Copy link' }).first().waitFor();
  return new URL(await field(tab, label).inputValue()).hash;
}

export async function predict(tab: Tab, verdict: string): Promise<void> {
  await tab.page.getByRole('radio', { name: verdict }).check();
  await tab.button('Commit').click();
  await tab.sees('.task', `You predicted ${verdict}`);
}

export const repair = (id: string, more: object = {}) => ({
  ...{ id, kind: 'fix', title: `Repair ${id}`, files: { 'a.qnt': COUNTER }, entry: 'a.qnt' },
  ...{ editable: [[5, 5]], reachable: ['n == 2'], ...more },
});

export const worksheet = (...exercises: object[]) => ({
  statewalk: 'worksheet',
  version: 1,
  title: 'Week 1',
  exercises,
});

/** The open exercise's hand-in, as a file. */
export async function handInFile(tab: Tab, name?: string) {
  await tab.button('Hand in').click();
  if (name) await field(tab, 'Your name').fill(name);
  const { text } = await tab.download('Save as a file');
  await tab.button('Close').click();
  return text;
}

export async function openTeachersCopy(tab: Tab, copy: object): Promise<void> {
  await tab.choose('Open a teacher’s copy', { 'copy.json': JSON.stringify(copy) });
}
