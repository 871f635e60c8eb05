// How far the search has come, and the buttons that stop or continue it.

import { Dices, Flag, SlidersHorizontal, Square, StepForward } from 'lucide';
import type { CheckResult } from '../../wasm/results';
import { formatCount, plural } from '../../wasm/shared/format';
import { Icon, IconButton } from '../controls/Icon';
import {
  canSimulate,
  checkNow,
  isStale,
  keepGoing,
  progress,
  report,
  running,
  simulate,
  simulating,
  solving,
  stop,
} from '../state/checking';
import { counts, stepConstant } from '../state/constants';
import { searchingAside, showDeadlock } from '../state/exploring';
import { narrow } from '../state/preferences';
import { openDialog } from '../state/screen';
import { changeOptions, isAssigned } from '../state/workspace';
import { isCut, Onward } from './Onward';
import { isDownloading, SolverDownload } from './SolverDownload';

function activity(): string {
  const figures = progress.value;
  const verb = simulating.value ? 'Simulating…' : 'Checking…';
  if (solving.value && !simulating.value)
    return `Solving… depth ${formatCount(figures?.depth ?? 0)}`;
  if (figures === undefined || figures.seconds <= 0.05) return verb;
  if (simulating.value) return `${verb} ${plural(figures.states, 'step')}`;
  const megabytes = formatCount(Math.ceil(figures.bytes / 2 ** 20));
  return `${verb} ${plural(figures.states, 'state')}, depth ${formatCount(figures.depth)}, ${megabytes} MB`;
}

function Running() {
  return (
    <>
      <span data-progress>
        {report.value && isStale.value
          ? 'These results are for the previous text or options. '
          : ''}
        {!isDownloading.value && activity()}
      </span>
      <SolverDownload />
      <button type="button" class="link" onClick={stop}>
        <Icon shape={Square} size={12} />
        Stop
      </button>
    </>
  );
}

function Deadlocks({ result }: { result: CheckResult }) {
  if (!result.deadlocks || result.deadlock) return null;
  return (
    <>
      <span title="States in which no action is enabled">
        {plural(result.deadlocks, 'deadlock')}
      </span>
      <button type="button" class="link" disabled={searchingAside.value} onClick={showDeadlock}>
        Show one
      </button>
      {!narrow.value && !isAssigned.value && (
        <button type="button" class="link" onClick={() => changeOptions({ deadlock: true })}>
          Treat as a failure
        </button>
      )}
    </>
  );
}

/** After a proof, a larger instance; after a search that was too large, a smaller one. */
function OtherSize({ result }: { result: CheckResult }) {
  const [count] = counts.value;
  const isTooLarge = isCut(result);
  const distance =
    result.verdict === 'PROVED' ? 1 : isTooLarge && Number(count?.value) > 1 ? -1 : 0;
  if (!count || distance === 0 || isAssigned.value) return null;
  return (
    <button type="button" class="link" onClick={() => stepConstant(count, distance)}>
      Try {count.name} = {Number(count.value) + distance}
    </button>
  );
}

function SymbolicFacts({ result }: { result: CheckResult }) {
  const { stop: cause, bound, induction_depth: k = 1 } = result;
  return (
    <>
      {cause === 'induction' && result.verdict === 'PROVED' && (
        <span>Proved by {k > 1 ? `${k}-induction` : 'induction'}</span>
      )}
      {cause === 'violation' && (
        <span>Reached depth {formatCount(progress.value?.depth ?? 0)}</span>
      )}
      {cause !== 'induction' && cause !== 'violation' && bound !== null && bound >= 0 && (
        <span>Complete to depth {formatCount(bound)}</span>
      )}
      {cause === 'solver' && (
        <button type="button" onClick={checkNow}>
          Check again
        </button>
      )}
      {report.value?.constraints && (
        <button type="button" class="link" onClick={() => openDialog('constraints')}>
          Constraints
        </button>
      )}
      {cause !== 'solver' && <OtherSize result={result} />}
    </>
  );
}

function Finished() {
  const { result, resumable } = report.value ?? {};
  return (
    <>
      {resumable && (
        <button type="button" class="primary" onClick={keepGoing}>
          <Icon shape={StepForward} size={14} />
          Keep going
        </button>
      )}
      {result?.ok && !isAssigned.value && <Onward result={result} />}
      {canSimulate.value && (
        <button type="button" onClick={simulate}>
          <Icon shape={Dices} size={14} />
          Try random runs
        </button>
      )}
      {result?.ok && result.engine === 'simulation' && (
        <span>
          {plural(result.samples ?? 0, 'random run')}, {plural(result.steps ?? 0, 'step')}
        </span>
      )}
      {result?.ok && result.engine === 'symbolic' && <SymbolicFacts result={result} />}
      {result?.ok && result.engine === 'explicit' && (
        <>
          <span title={`Explicit engine: ${result.engine_reason ?? 'the options ask for it'}`}>
            {plural(result.reachable_states ?? 0, 'state')}
            {result.symmetry && ' up to symmetry'}
            {!narrow.value &&
              `${result.exhaustive || result.symmetry ? '' : ' searched'}, depth ${formatCount(result.depth ?? 0)}`}
          </span>
          <OtherSize result={result} />
          <Deadlocks result={result} />
        </>
      )}
    </>
  );
}

function WrongVerdictButton() {
  const open = () => openDialog('wrong-verdict');
  if (isStale.value) return null;
  if (narrow.value) return <IconButton shape={Flag} label="Wrong verdict?" onClick={open} />;
  return (
    <button type="button" class="link" onClick={open}>
      <Icon shape={Flag} size={14} />
      Wrong verdict?
    </button>
  );
}

export function SearchStatus() {
  return (
    <div class="search-status">
      <div class="search-facts">{running.value ? <Running /> : <Finished />}</div>
      <WrongVerdictButton />
      {!isAssigned.value && (
        <button type="button" class="link" onClick={() => openDialog('options')}>
          <Icon shape={SlidersHorizontal} size={14} />
          {narrow.value ? 'Options' : 'Properties and options'}
        </button>
      )}
    </div>
  );
}
