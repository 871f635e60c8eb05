// What else to try, after a search that was large or did not give a verdict.

import { ChevronsDown, Download, FlipHorizontal2, Sigma } from 'lucide';
import type { CheckResult } from '../../wasm/results';
import { formatCount, plural } from '../../wasm/shared/format';
import { Icon } from '../controls/Icon';
import { report } from '../state/checking';
import { switchEngine } from '../state/choosing';
import { constants } from '../state/constants';
import { saveExport } from '../state/exporting';
import { notify } from '../state/notices';
import { openDialog } from '../state/screen';
import { changeOptions, project } from '../state/workspace';
import { isConstrained, isDoubt } from './doubts';
import { FixOrder } from './FixOrder';

const LEAST_DEEPER_STEPS = 10;
const DEFAULT_INT_BOUND = 64;

export const isCut = (result: CheckResult) =>
  result.verdict === 'UNDETERMINED' &&
  !result.exhaustive &&
  !result.stops.every(isDoubt) &&
  !isConstrained(result);

function SearchDeeper({ result }: { result: CheckResult }) {
  const isBounded = result.stop === 'max-steps' || result.stop === 'not-inductive';
  if (!isBounded || result.engine === 'simulation') return null;
  const steps = Math.max(LEAST_DEEPER_STEPS, 2 * (result.bound ?? 0));
  return (
    <button
      type="button"
      title={`To ${plural(steps, 'step')}`}
      onClick={() => changeOptions({ 'max-steps': steps })}
    >
      <Icon shape={ChevronsDown} size={14} />
      Search deeper
    </button>
  );
}

/** Induction may prove what has too many states to list. */
function TrySolver({ result }: { result: CheckResult }) {
  const { invariant = [], deadlock, temporal } = report.value?.basis?.project.options ?? {};
  const hasUse = invariant.length > 0 || deadlock || temporal;
  if (result.engine !== 'explicit' || !isCut(result) || !hasUse || result.untyped) return null;
  return (
    <button type="button" onClick={() => switchEngine('symbolic')}>
      <Icon shape={Sigma} size={14} />
      Try the solver
    </button>
  );
}

/** A smaller search is over too soon for symmetry to be worth a thought. */
const LARGE_SEARCH_STATES = 10_000;

function UseSymmetry({ result }: { result: CheckResult }) {
  const used = result.symmetry ?? [];
  const unused = result.symmetric_sets?.find((name) => !used.includes(name));
  const isLarge = isCut(result) || (result.reachable_states ?? 0) >= LARGE_SEARCH_STATES;
  if (unused === undefined || !isLarge || result.untyped) return null;
  return (
    <button
      type="button"
      title="Count states that differ only by a renaming of its members as one"
      onClick={() => changeOptions({ symmetry: [...used, unused] })}
    >
      <Icon shape={FlipHorizontal2} size={14} />
      Use symmetry in {unused}
    </button>
  );
}

function RaiseLimit({ result }: { result: CheckResult }) {
  if (!isCut(result)) return null;
  const states = 10 * (result.reachable_states ?? 0);
  const bound = 2 * Number(project.value.options['int-bound'] ?? DEFAULT_INT_BOUND);
  if (result.incomplete_reason?.startsWith('IntBoundExceeded') && Number.isSafeInteger(bound)) {
    return (
      <button type="button" onClick={() => changeOptions({ 'int-bound': bound || 1 })}>
        Allow integers up to {formatCount(bound || 1)}
      </button>
    );
  }
  if (result.stop !== 'max-states') return null;
  return (
    <button type="button" onClick={() => changeOptions({ 'max-states': states })}>
      Allow {plural(states, 'state')}
    </button>
  );
}

/** TLC keeps its states on disk, and can use many machines. */
function ExportToTla({ result }: { result: CheckResult }) {
  const checked = report.value?.basis?.project;
  if (result.stop !== 'max-memory' || !checked || result.untyped) return null;
  return (
    <button
      type="button"
      title="For TLC, which keeps its states on disk and can use many machines"
      onClick={async () => notify(await saveExport(checked, 'tla'))}
    >
      <Icon shape={Download} size={14} />
      Export to TLA+
    </button>
  );
}

export function Onward({ result }: { result: CheckResult }) {
  return (
    <>
      {result.stops.includes('order') && <FixOrder />}
      {result.stops.includes('assumption') && constants.value.length > 0 && (
        <button type="button" onClick={() => openDialog('options')}>
          Choose other constants
        </button>
      )}
      <SearchDeeper result={result} />
      <RaiseLimit result={result} />
      <UseSymmetry result={result} />
      <ExportToTla result={result} />
      <TrySolver result={result} />
    </>
  );
}
