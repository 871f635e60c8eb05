// The verdict of each property.

import './verdicts.css';
import type { CheckResult } from '../../wasm/results';
import { Prose } from '../controls/Prose';
import { isFinished, isStale, mainModule, report } from '../state/checking';
import { tickInvariants } from '../state/choosing';
import { tla } from '../state/tla';
import { changeOptions, concealment, isAssigned } from '../state/workspace';
import { Advice } from './Advice';
import { Departures } from './Departures';
import { EngineChoice } from './EngineChoice';
import { FailureMessage, Warnings } from './Problems';
import { growingVariables, type Row, rowsOf } from './rows';
import { SearchStatus } from './SearchStatus';
import { ShowRun } from './ShowRun';
import { Tests } from './Tests';
import { VerdictBadge } from './VerdictBadge';

/** What scripts read, once a check of the present text has ended. */
export function verdictAttributes() {
  const finished = isFinished.value ? report.value : undefined;
  return { 'data-verdict': finished?.result.verdict, 'data-states': finished?.states };
}

function PropertyRow({ row: { status, name, evidence, traceId } }: { row: Row }) {
  return (
    <li class="property">
      <VerdictBadge status={status} />
      <p class="grow">
        {name && <code class="property-name">{name}</code>}{' '}
        <span class="muted">
          <Prose text={evidence} />
        </span>
      </p>
      <ShowRun name={name} traceId={traceId} />
    </li>
  );
}

/** The rest are in the options. */
const MAX_CANDIDATES = 8;

/** With nothing chosen, the spec's Boolean and temporal definitions are one click from being checked. */
function Candidates() {
  const names = (mainModule.value?.predicates ?? [])
    .filter(({ kind }) => kind !== 'observation')
    .map(({ name }) => name);
  const temporal = mainModule.value?.temporal ?? [];
  const hasConfig = mainModule.value?.config !== undefined;
  if (names.length + temporal.length === 0 || isAssigned.value || hasConfig) return null;
  return (
    <li class="remark row wrap small">
      Check
      {names.slice(0, MAX_CANDIDATES).map((name) => (
        <button key={name} type="button" onClick={() => tickInvariants([name], true)}>
          <code>{name}</code>
        </button>
      ))}
      {temporal.slice(0, MAX_CANDIDATES).map((name) => (
        <button key={name} type="button" onClick={() => changeOptions({ temporal: [name] })}>
          <code>{name}</code>
        </button>
      ))}
    </li>
  );
}

function Properties({ result }: { result: CheckResult }) {
  const growing = growingVariables(result);
  const options = report.value?.basis?.project.options;
  const chosen = Object.keys({ ...result.invariants, ...result.temporal });
  return (
    <ul aria-label="Properties">
      {rowsOf(result, options).map((row) => (
        <PropertyRow key={`${row.traceId}:${row.name}`} row={row} />
      ))}
      {chosen.length === 0 && !result.deadlock && !result.liveness && <Candidates />}
      <EngineChoice result={result} />
      {growing.length > 0 && (
        <li class="remark">
          <p>
            <code>{growing.join(', ')}</code> {growing.length === 1 ? 'keeps' : 'keep'} growing, so
            the search may never end. Add {result.untyped ? 'a guard or a CONSTRAINT' : 'a guard'}{' '}
            that sets a bound.
          </p>
        </li>
      )}
    </ul>
  );
}

export function Verdicts() {
  const result = report.value?.result;
  return (
    <section class="verdicts" aria-label="Verdict" tabIndex={-1} data-pane {...verdictAttributes()}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class={isStale.value ? 'verdict-list stale' : 'verdict-list'} tabIndex={0}>
        {result?.ok && <Properties result={result} />}
        <Departures />
        {result && !result.ok && <FailureMessage failure={result} />}
        {!result && <p class="property muted">{concealment.value ?? 'Checking…'}</p>}
        <Warnings />
        {tla.value && <tla.value.Printed />}
        <Tests />
      </div>
      {!concealment.value && <SearchStatus />}
      <Advice />
    </section>
  );
}
