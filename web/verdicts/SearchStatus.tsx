import { ChevronsDown, Dices, Sigma, SlidersHorizontal, Square, StepForward } from 'lucide';
import { Icon } from '../controls/Icon';
import type { CheckResult } from '../engine/results';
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
} from '../model/checking';
import { counts, stepConstant } from '../model/constants';
import { searchingAside, showDeadlock } from '../model/exploring';
import { narrow } from '../model/preferences';
import { openDialog } from '../model/screen';
import { changeOptions } from '../model/workspace';
import { downloaded } from '../solver/solver';
import { formatCount, plural } from '../values/format';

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

function Download({ share }: { share: number }) {
  return (
    <label class="row solver-download">
      Downloading the solver
      <progress value={share} max={1} />
      <span aria-hidden="true">{Math.round(100 * share)}%</span>
    </label>
  );
}

function Running() {
  const share = solving.value ? downloaded.value : undefined;
  return (
    <>
      <span data-progress>
        {report.value && isStale.value ? 'These results are for the previous text. ' : ''}
        {share === undefined && activity()}
      </span>
      {share !== undefined && <Download share={share} />}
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
      {!narrow.value && (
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
  const isTooLarge = result.verdict === 'UNDETERMINED' && !result.exhaustive;
  const distance =
    result.verdict === 'PROVED' ? 1 : isTooLarge && Number(count?.value) > 1 ? -1 : 0;
  if (!count || distance === 0) return null;
  return (
    <button type="button" class="link" onClick={() => stepConstant(count, distance)}>
      Try {count.name} = {Number(count.value) + distance}
    </button>
  );
}

const LEAST_DEEPER_STEPS = 10;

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
  const isCut = result.verdict === 'UNDETERMINED' && !result.exhaustive;
  if (result.engine !== 'explicit' || !isCut || !hasUse) return null;
  return (
    <button
      type="button"
      onClick={() => changeOptions({ engine: 'symbolic', symmetry: undefined })}
    >
      <Icon shape={Sigma} size={14} />
      Try the solver
    </button>
  );
}

function SymbolicFacts({ result }: { result: CheckResult }) {
  const { stop: cause, bound, induction_depth: k = 1 } = result;
  return (
    <>
      {cause === 'induction' && <span>Proved by {k > 1 ? `${k}-induction` : 'induction'}</span>}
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
      {result?.ok && <SearchDeeper result={result} />}
      {result?.ok && <TrySolver result={result} />}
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
            {!narrow.value &&
              `${result.exhaustive ? '' : ' searched'}, depth ${formatCount(result.depth ?? 0)}`}
          </span>
          <OtherSize result={result} />
          <Deadlocks result={result} />
        </>
      )}
    </>
  );
}

export function SearchStatus() {
  return (
    <div class="search-status">
      <div class="search-facts">{running.value ? <Running /> : <Finished />}</div>
      <button type="button" class="link" onClick={() => openDialog('options')}>
        <Icon shape={SlidersHorizontal} size={14} />
        {narrow.value ? 'Options' : 'Properties and options'}
      </button>
    </div>
  );
}
