// Why a property that nothing broke is still not proved, in the page's terms.

import type { Stop } from '../../wasm/results';

const WORDS: Partial<Record<Stop, string>> = {
  assumption: 'An assumption of the spec is not met: choose constants that meet it.',
  vacuous:
    'No behaviour meets the fairness conditions, so anything follows from them: assume fairness only of what the step can do.',
  order:
    'The result may depend on the order of a `fold` or a `chooseSome`, which Quint leaves open: mend the spec, or fix the order.',
};

/** Such a stop ends no search, and no larger search gets past it. */
export function isDoubt(stop: Stop): boolean {
  return stop in WORDS;
}

/** Empty if there is no doubt among the stops. */
export function doubtWords(stops: readonly Stop[] = []): string {
  return stops.flatMap((stop) => WORDS[stop] ?? []).join(' ');
}
