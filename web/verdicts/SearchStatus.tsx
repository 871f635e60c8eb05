import { Dices, SlidersHorizontal, Square, StepForward } from 'lucide';
import type { CheckResult } from '../../wasm/results';
import { Icon } from '../controls/Icon';
import {
  canSimulate,
  isStale,
  keepGoing,
  progress,
  report,
  running,
  simulate,
  simulating,
  stop,
} from '../model/checking';
import { counts, stepConstant } from '../model/constants';
import { searchingAside, showDeadlock } from '../model/exploring';
import { narrow } from '../model/preferences';
import { openDialog } from '../model/screen';
import { changeOptions } from '../model/workspace';
import { formatCount, plural } from '../values/format';

function activity(): string {
  const figures = progress.value;
  const verb = simulating.value ? 'Simulating…' : 'Checking…';
  if (figures === undefined || figures.seconds <= 0.05) return verb;
  if (simulating.value) return `${verb} ${plural(figures.states, 'step')}`;
  const megabytes = formatCount(Math.ceil(figures.bytes / 2 ** 20));
  return `${verb} ${plural(figures.states, 'state')}, depth ${formatCount(figures.depth)}, ${megabytes} MB`;
}

function Running() {
  return (
    <>
      <span data-progress>
        {report.value && isStale.value ? 'These results are for the previous text. ' : ''}
        {activity()}
      </span>
      <button type="button" class="link" onClick={stop}>
        <Icon shape={Square} size={12} />
        Stop
      </button>
    </>
  );
}

function Deadlocks({ result }: { result: CheckResult }) {
  if (result.deadlocks === 0 || result.deadlock) return null;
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
      {result?.ok && result.engine === 'explicit' && (
        <>
          <span>
            {plural(result.reachable_states, 'state')}
            {!narrow.value &&
              `${result.exhaustive ? '' : ' searched'}, depth ${formatCount(result.depth)}`}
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
