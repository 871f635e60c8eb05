import type { Reason } from '../../wasm/results';
import { Dialog } from '../controls/Dialog';
import { Prose } from '../controls/Prose';
import { Highlighted } from '../editor/Highlighted';
import { lastIndex, steps, trace } from '../model/player';
import { lastWriter } from '../trace/reasons';
import { formatBindings, formatValue } from '../values/format';

function Fact({ fact: { text, value, path } }: { fact: Reason['facts'][number] }) {
  const writer = path && steps.value && lastWriter(steps.value, lastIndex.value, path);
  return (
    <p class="small">
      <code>{text}</code> is <code>{formatValue(value, { limit: 400 })}</code>
      {writer !== undefined && (
        <span class="muted">
          {writer === 0 ? ', as at the start' : `, written at step ${writer}`}
        </span>
      )}
    </p>
  );
}

function ReasonTree({ reason: { text, value, bindings, because, facts } }: { reason: Reason }) {
  const bound = formatBindings(bindings, { limit: 80 });
  return (
    <li>
      <div class="reason">
        <strong class="truth">{String(value)}</strong>
        <div class="grow">
          <Highlighted text={text} />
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
  return (
    <Dialog title={why ? `Why ${property} fails` : 'Why it fails'}>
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
