// The console and the watches, which evaluate expressions along the trace.

import './explore.css';
import { Eye, X } from 'lucide';
import { useMemo } from 'preact/hooks';
import { formatValue } from '../../wasm/shared/format';
import { Prompt } from '../controls/Fields';
import { IconButton } from '../controls/Icon';
import { index, seek, traceLanguage } from '../state/player';
import {
  addWatch,
  consoleEntries,
  type Evaluation,
  evaluateHere,
  removeWatch,
  watches,
  watchValues,
} from '../state/watches';

/** A value that changes more often has too many spans to draw. */
const MAX_SPANS = 100;

function textOf(outcome: Evaluation | undefined, limit: number): string {
  if (!outcome) return '…';
  const format = traceLanguage.value.values;
  return 'error' in outcome ? outcome.error : formatValue(outcome.value, { format, limit });
}

function Outcome({ outcome }: { outcome: Evaluation | undefined }) {
  const isError = outcome !== undefined && 'error' in outcome;
  return (
    <output class={isError ? 'muted' : 'mono'}>
      {textOf(outcome, 2000)}
      {outcome && !isError && outcome.dependsOnOrder && (
        <span class="muted"> (in one order; another may give another value)</span>
      )}
    </output>
  );
}

function spansOf(outcomes: Evaluation[]) {
  const spans: { text: string; first: number; count: number }[] = [];
  for (const [at, outcome] of outcomes.entries()) {
    const text = 'error' in outcome ? 'error' : textOf(outcome, 200);
    const last = spans.at(-1);
    if (last?.text === text) last.count++;
    else spans.push({ text, first: at, count: 1 });
  }
  return spans;
}

/** The value along the whole trace. The scrubber is the keyboard's way to the same steps. */
function Timeline({ outcomes }: { outcomes: Evaluation[] }) {
  const spans = useMemo(() => spansOf(outcomes), [outcomes]);
  if (spans.length > MAX_SPANS) return null;
  return (
    <div class="timeline" aria-hidden="true">
      {spans.map(({ text, first, count }) => (
        <code
          key={first}
          class={index.value >= first && index.value < first + count ? 'current' : undefined}
          style={{ flexGrow: count }}
          title={`From step ${first}: ${text}`}
          onPointerDown={() => seek(first)}
        >
          {text}
        </code>
      ))}
    </div>
  );
}

export function Console() {
  return (
    <div class="panel">
      <Prompt
        label="Expression"
        placeholder={`Evaluate at step ${index.value}`}
        submit="Run"
        onSubmit={evaluateHere}
      />
      <ul aria-label="Watches">
        {watches.value.map((expression, position) => {
          const outcomes = watchValues.value?.[position];
          return (
            <li key={expression} class="evaluation">
              <div class="row">
                <code class="grow">{expression}</code>
                <IconButton
                  shape={X}
                  label={`Stop watching ${expression}`}
                  onClick={() => removeWatch(expression)}
                />
              </div>
              <Outcome outcome={outcomes?.[index.value]} />
              {outcomes && <Timeline outcomes={outcomes} />}
            </li>
          );
        })}
      </ul>
      <ul aria-label="Results">
        {consoleEntries.value
          .map(({ expression, step, outcome }, position) => (
            <li key={position} class="evaluation">
              <div class="row">
                <p class="grow muted">
                  <code>{expression}</code> at step {step}
                </p>
                <IconButton
                  shape={Eye}
                  label={`Watch ${expression}`}
                  onClick={() => addWatch(expression)}
                />
              </div>
              <Outcome outcome={outcome} />
            </li>
          ))
          .reverse()}
      </ul>
      {watches.value.length + consoleEntries.value.length === 0 && (
        <p class="muted">
          Type any {traceLanguage.value.expressions} expression over the spec’s variables. Watch it
          to see its value at every step.
        </p>
      )}
    </div>
  );
}
