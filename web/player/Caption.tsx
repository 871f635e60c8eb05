// The caption of the step at the cursor, and of how the trace ends.

import type { ComponentChildren } from 'preact';
import { formatCall, formatOf } from '../../wasm/shared/format';
import { Prose } from '../controls/Prose';
import { placeOf } from '../project/text';
import { narration } from '../state/narration';
import { index, lastIndex, loop, trace } from '../state/player';
import { askingTheRoom, embedded, openDialog, presenting } from '../state/screen';
import { isHypothetical, type Trace } from '../trace/trace';
import { PlaceLink } from '../verdicts/Problems';

interface Conclusion {
  isFailure: boolean;
  lead: string;
  text: ComponentChildren;
}

function conclusionOf({ violation, ending, steps, subject }: Trace): Conclusion | undefined {
  const last = steps.length - 1;
  const hasSource = !presenting.value && !embedded.value;
  if (ending?.kind === 'induction') {
    const { hypothesis, error } = ending;
    const outcome = violation
      ? `${last > 0 ? 'one step later ' : ''}\`${violation.property}\` is false.`
      : `it leads to an error: ${error?.message}.`;
    const text = (
      <>
        step 0 satisfies <code>{hypothesis}</code>, but <Prose text={outcome} /> If no run reaches
        step 0, strengthen the hypothesis to rule it out.
      </>
    );
    return { isFailure: true, lead: 'Perhaps unreachable, so not a counterexample', text };
  }
  if (violation) {
    const { property, why, sentence } = violation;
    const text = <Prose text={why?.sentence ?? sentence ?? 'It is false there.'} />;
    return { isFailure: true, lead: `Why step ${last} breaks ${property}`, text };
  }
  switch (ending?.kind) {
    case 'error': {
      const text = (
        <>
          <Prose text={ending.error.message} />{' '}
          {hasSource && <PlaceLink place={placeOf(ending.error)} />}
        </>
      );
      return { isFailure: true, lead: `Error after step ${last}`, text };
    }
    case 'loop': {
      const { property, start, sentence, advice } = ending;
      const repeated = start + 1 === last ? `step ${last}` : `steps ${start + 1} to ${last}`;
      const how = start === last ? `stays at step ${last}` : `repeats ${repeated}`;
      const text = (
        <>
          <Prose text={sentence} />{' '}
          {advice && (
            <span class="loop-advice">
              <Prose text={advice} />
            </span>
          )}
        </>
      );
      return { isFailure: true, lead: `Why the run that ${how} breaks ${property}`, text };
    }
    case 'trap': {
      const text = (
        <>
          No run from there reaches <code>{ending.goal}</code>.
        </>
      );
      return { isFailure: true, lead: `Trapped at step ${last}`, text };
    }
    case 'test': {
      const { name, error } = ending;
      if (!error)
        return { isFailure: false, lead: `${name} passed`, text: 'This is its last sample.' };
      const text = (
        <>
          <Prose text={error.message} /> {hasSource && <PlaceLink place={placeOf(error)} />}
        </>
      );
      return { isFailure: true, lead: `${name} fails after step ${last}`, text };
    }
    case 'deadlock':
      return { isFailure: false, lead: `Deadlock at step ${last}`, text: 'No action is enabled.' };
    case 'reached':
      return {
        isFailure: false,
        lead: `Reached at step ${last}`,
        text: <code>{ending.goal}</code>,
      };
    case 'blocked': {
      const { move, reason } = ending;
      const lead = `Why ${move ? formatCall(move, formatOf(subject)) : 'the run'} cannot follow step ${last}`;
      return { isFailure: false, lead, text: <Prose text={move?.why.sentence ?? reason} /> };
    }
    default:
      return undefined;
  }
}

/** The step in words. The ending is there from the start, so that the picture never has to move. */
export function Caption() {
  const [shown, told] = [trace.value, narration.value];
  if (!shown || !told) return null;
  const conclusion = askingTheRoom.value ? undefined : conclusionOf(shown);
  const isAhead = !isHypothetical(shown) && index.value < (loop.value?.start ?? lastIndex.value);
  const tone = isAhead ? 'ahead' : conclusion?.isFailure ? 'failure' : 'neutral';
  return (
    <div class={isHypothetical(shown) ? 'caption hypothetical' : 'caption'}>
      <p class="caption-step">
        <StepNumber at={index.value} />
        <span class="grow">{told.caption(index.value)}</span>
        {conclusion && shown.violation?.why && (
          <button type="button" class="link" onClick={() => openDialog('why')}>
            Explain
          </button>
        )}
      </p>
      {conclusion && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <p class="conclusion" data-ending={shown.ending?.kind} data-tone={tone} tabIndex={0}>
          <strong>{conclusion.lead}:</strong> {conclusion.text}
        </p>
      )}
    </div>
  );
}

export function StepNumber({ at }: { at: number }) {
  return (
    <span class="step-number" style={{ '--actor': narration.value?.colour(at) }}>
      {at}
    </span>
  );
}
