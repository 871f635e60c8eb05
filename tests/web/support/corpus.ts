// The searches of the reference corpus: none unless it lies beside the checkout.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface Search {
  id: string;
  file: string;
  main: string;
  init: string;
  step: string;
  reachable_states: number;
  invariants: Record<string, { holds: boolean }>;
}

export const CORPUS = fileURLToPath(new URL('../../../../shared/quint', import.meta.url));
const INDEX = join(CORPUS, 'expected.json');

export const searches: Search[] = existsSync(INDEX)
  ? JSON.parse(readFileSync(INDEX, 'utf8')).searches
  : [];
