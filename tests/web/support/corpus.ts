// The searches of the reference corpus: none unless it lies beside the checkout.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { needs, SHARED } from '../../support/needs';

export interface Search {
  id: string;
  file: string;
  main: string;
  init: string;
  step: string;
  reachable_states: number;
  invariants: Record<string, { holds: boolean }>;
}

export const CORPUS = join(SHARED, 'quint');
const INDEX = join(CORPUS, 'expected.json');

export const searches: Search[] = needs('shared').skip
  ? []
  : JSON.parse(readFileSync(INDEX, 'utf8')).searches;
