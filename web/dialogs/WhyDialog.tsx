// Why a property is false, as a tree of formulas down to the values.

import type { Reason } from '../../wasm/results';
import { formatBindings, formatValue } from '../../wasm/shared/format';
import { Prose } from '../controls/Prose';
import { Highlighted } from '../editor/Highlighted';
import { lastIndex, steps, trace, traceLanguage, valueFormat } from '../state/player';
import { lastWriter } from '../trace/reasons';
import { isHypothetical } from '../trace/trace';
import { Dialog } from './Dialog';

function Fact({ fact: { text, value, path } }: { fact: Reason['facts'][number] }) {
  const writer = path && steps.value && lastWriter(steps.value, lastIndex.value, path);
  return (
    <p class="small">
      <code>{text}</code> is{' '}
      <code>{formatValue(value, { format: valueFormat.value, limit: 400 })}</code>
      {writer !== undefined && (
        <span class="muted">
          {writer === 0 ? ', as at the start' : `, written at step ${writer}`}
        </span>
      )}
    </p>
  );
}

/** Brackets and local definitions are levels of their own, with nothing new to read. */
function withoutRepeats(reason: Reason): Reason {
  const [only, ...others] = reason.because;
  if (!only || others.length > 0 || only.text !== reason.text) return reason;
  const bindings = { ...reason.bindings, ...only.bindings };
  return withoutRepeats({ ...only, bindings, facts: [...reason.facts, ...only.facts] });
}

function ReasonTree({ reason }: { reason: Reason }) {
  const { text, value, bindings, because, facts } = withoutRepeats(reason);
  const bound = formatBindings(bindings, { format: valueFormat.value, limit: 80 });
  return (
    <li>
      <div class="reason">
        <strong class="truth">{valueFormat.value[`${value}`]}</strong>
        <div class="grow">
          <Highlighted language={traceLanguage.value} text={text} />
          {bound && (
            <p class="small muted">
              for <code>{bound}</code>
            </p>
          )}
          {facts.map((fact, position) => (
            <Fact key={position} fact={fact} />
          ))}
        </div>
      </div>
      {because.length > 0 && (
        <ul>
          {because.map((part, position) => (
            <ReasonTree key={position} reason={part} />
          ))}
        </ul>
      )}
    </li>
  );
}

export function WhyDialog() {
  const { property, why } = trace.value?.violation ?? {};
  const outcome = isHypothetical(trace.value)
    ? 'is false in this perhaps unreachable state'
    : 'fails';
  return (
    <Dialog title={why ? `Why ${property} ${outcome}` : 'Why it fails'}>
      <p>
        <Prose text={why?.sentence ?? 'No invariant fails at the end of this run.'} />
      </p>
      {why && (
        <ul class="reasons">
          <ReasonTree reason={why.reason} />
        </ul>
      )}
    </Dialog>
  );
}
