// What some tests need and a machine may lack. Nothing else may skip a test: see skip-reporter.ts.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The acceptance cases. Many are other projects' files, and so are not in this repository. */
export const SHARED = fileURLToPath(new URL('../../../shared', import.meta.url));

const NEEDS = {
  // One file stands for the folder, so that a test fails if its own part of the folder is missing.
  shared: { isMet: existsSync(join(SHARED, 'accept.py')), lack: 'there is no ../shared/accept.py' },
  tlc: { isMet: /\S/.test(process.env.TLC ?? ''), lack: 'TLC is not set to a command' },
  linux: { isMet: process.platform === 'linux', lack: 'this system is not Linux' },
};

/** Options for `test` or `describe`, which skip it with a reason if a need is not met. */
export function needs(...names: (keyof typeof NEEDS)[]) {
  const lacks = names.filter((name) => !NEEDS[name].isMet).map((name) => NEEDS[name].lack);
  return { skip: lacks.length > 0, meta: { skipReason: lacks.join(', and ') } };
}
