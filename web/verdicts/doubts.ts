// Why a property that nothing broke is still not proved, in the page's terms.

import type { CheckResult, Stop } from '../../wasm/results';

const WORDS: Partial<Record<Stop, string>> = {
  assumption: 'An assumption of the spec is not met: choose constants that meet it.',
  vacuous:
    'No behaviour meets the fairness conditions, so anything follows from them: assume fairness only of what the step can do.',
  order:
    'The result may depend on the order of a `fold` or a `chooseSome`, which Quint leaves open: mend the spec, or fix the order.',
  view: 'The VIEW merged states that may behave differently: take it out for a proof.',
  symmetry: 'A CHOOSE may break the SYMMETRY: take that out for a proof.',
  'side-effects':
    'The spec uses registers or random values, so another search may find other states.',
  'stale-translation':
    'The PlusCal algorithm fails, though the translation in the file does not: delete that translation, and the algorithm itself is checked.',
};

const TLA_WORDS: typeof WORDS = {
  ...WORDS,
  order:
    'The result may depend on the member that a CHOOSE takes: mend the spec, or fix the order.',
};

/** Such a stop ends no search, and no larger search gets past it. */
export function isDoubt(stop: Stop): boolean {
  return stop in WORDS;
}

/** Whether a TLA+ search ran to its end, within a constraint that left states out. */
export function isConstrained({ stop, untyped }: CheckResult): boolean {
  return stop === 'state-constraint' && untyped === true;
}

/** Empty if there is no doubt among the stops. */
export function doubtWords(stops: readonly Stop[] = [], isTla = false): string {
  return stops.flatMap((stop) => (isTla ? TLA_WORDS : WORDS)[stop] ?? []).join(' ');
}
