// What to do next in an example: repair it, or go on to the next.

import { ArrowRight, History, MessageSquareQuote, Wrench } from 'lucide';
import { Icon } from '../controls/Icon';
import { EXAMPLES } from '../project/examples';
import { isStale, mainModule, report } from '../state/checking';
import { finding } from '../state/offering';
import { goTo } from '../state/opening';
import { showTrace, trace, traces } from '../state/player';
import { tla } from '../state/tla';
import { applyRepair, lessonStage, origin } from '../state/workspace';

function Note() {
  const note = origin.value.shared?.note;
  if (!note) return null;
  return (
    <div class="advice">
      <Icon shape={MessageSquareQuote} />
      <p class="grow note">
        <span class="muted">The link’s author says: </span>
        {note}
      </p>
    </div>
  );
}

function Finding() {
  const found = finding.value;
  if (!found) return null;
  const { text, quote, traceId } = found;
  const canShow = traceId !== trace.value?.id && traces.value.some(({ id }) => id === traceId);
  return (
    <div class="advice" data-finding>
      <Icon shape={History} />
      <p class="grow">
        {text} {quote && <code>{quote}</code>}
      </p>
      {traceId && canShow && (
        <button type="button" class="link" onClick={() => showTrace(traceId, 'end')}>
          Show
        </button>
      )}
    </div>
  );
}

/** The one next thing to do with a gallery example. */
function Lesson() {
  const { example, byHand } = origin.value;
  if (!example) return null;
  const next = EXAMPLES[EXAMPLES.indexOf(example) + 1];
  const isChallenge =
    byHand && !example.temporal && !trace.value?.violation && lessonStage.value === 'untouched';
  const task = isChallenge
    ? 'You are the scheduler: take moves until the invariant fails.'
    : example.lesson;
  if (example.repair && lessonStage.value === 'untouched') {
    return (
      <div class="advice">
        <p class="grow">{task}</p>
        <button type="button" class="primary" onClick={() => applyRepair(example)}>
          <Icon shape={Wrench} size={14} />
          {example.repair}
        </button>
      </div>
    );
  }
  const isDone = !example.repair || (!isStale.value && report.value?.result.verdict === 'PROVED');
  if (!isDone || mainModule.value?.name !== example.name) return null;
  if (!next) return <p class="advice">{task}</p>;
  const challenge = next.repair ? 'Break the next one yourself' : 'Solve the next one yourself';
  // Moves taken by hand are judged against invariants only, and must be few enough to list.
  const [invitation, mode] =
    next.temporal || next.previewStep || next.language
      ? ['Open the next one', '']
      : [challenge, '&by-hand'];
  return (
    <div class="advice">
      <p class="grow">{example.repair ? `Repaired. Next: ${next.title}.` : task}</p>
      <button type="button" onClick={() => goTo(`#example=${next.name}${mode}`)}>
        {invitation}
        <Icon shape={ArrowRight} size={14} />
      </button>
    </div>
  );
}

export function Advice() {
  return (
    <>
      <Note />
      <Finding />
      <Lesson />
      {tla.value && <tla.value.StarterOffer />}
    </>
  );
}
