// The steps of the trace, as a list.

import { useComputed } from '@preact/signals';
import { Repeat } from 'lucide';
import { useEffect, useRef } from 'preact/hooks';
import { plural } from '../../wasm/shared/format';
import { Icon } from '../controls/Icon';
import { narration } from '../state/narration';
import { index, lastIndex, loop, seek, showTrace, trace, traces } from '../state/player';
import { feedingSteps } from '../trace/reasons';
import { StepNumber } from './Caption';

/** A longer trace is listed a page at a time, each small enough to draw within a frame. */
const MAX_UNPAGED_STEPS = 100;
const PAGE_STEPS = 20;
const MAX_CHANGES = 3;

function TraceChooser() {
  const shown = trace.value;
  if (traces.value.length < 2) return <h2 class="grow">{shown?.title ?? 'Steps'}</h2>;
  return (
    <select
      class="grow"
      aria-label="Run to show"
      value={shown?.id}
      onChange={({ currentTarget }) => showTrace(currentTarget.value, 'end')}
    >
      {traces.value.map(({ id, title, steps }) => (
        <option key={id} value={id}>
          {title} ({plural(steps.length - 1, 'step')})
        </option>
      ))}
    </select>
  );
}

function LoopMark({ text }: { text: string }) {
  return (
    <p class="loop-mark">
      <Icon shape={Repeat} size={14} />
      {text}
    </p>
  );
}

function StepRow({ at, isAside }: { at: number; isAside: boolean }) {
  const isCurrent = useComputed(() => index.value === at).value;
  const changes = narration.value?.changes(at) ?? [];
  const unlisted = changes.length - MAX_CHANGES;
  const start = loop.value?.start ?? Infinity;
  const isLast = at === lastIndex.value;
  return (
    <li class={at > start ? 'looped' : undefined}>
      {at === start + 1 && <LoopMark text="The loop begins" />}
      <button
        type="button"
        class={isAside ? 'step aside' : 'step'}
        aria-current={isCurrent ? 'step' : undefined}
        title={isAside ? 'The failure does not depend on what this step wrote' : undefined}
        onClick={() => seek(at)}
      >
        <StepNumber at={at} />
        <span class="grow">
          <span class="step-caption">{narration.value?.caption(at)}</span>
          {changes.slice(0, MAX_CHANGES).map((change, position) => (
            <code key={position}>{change}</code>
          ))}
          {unlisted > 0 && <code>+{unlisted} more</code>}
          {at > 0 && changes.length === 0 && <code>nothing changes</code>}
        </span>
      </button>
      {isLast && at > start && <LoopMark text={`As at step ${start}, and round again`} />}
      {isLast && at === start && <LoopMark text="Stays here for ever" />}
    </li>
  );
}

function pageSize(): number {
  return lastIndex.value < MAX_UNPAGED_STEPS ? MAX_UNPAGED_STEPS : PAGE_STEPS;
}

function Page() {
  const first = useComputed(() => index.value - (index.value % pageSize())).value;
  const feeding = useComputed(
    () => trace.value && feedingSteps(trace.value.steps, trace.value.violation?.why),
  ).value;
  const end = Math.min(lastIndex.value + 1, first + pageSize());
  const later = lastIndex.value + 1 - end;
  return (
    <>
      {first > 0 && (
        <button type="button" class="link" onClick={() => seek(first - 1)}>
          {plural(first, 'earlier step')}
        </button>
      )}
      <ol aria-label="Steps">
        {Array.from({ length: end - first }, (_, offset) => first + offset).map((at) => (
          <StepRow key={at} at={at} isAside={feeding?.has(at) === false} />
        ))}
      </ol>
      {later > 0 && (
        <button type="button" class="link" onClick={() => seek(end)}>
          {plural(later, 'later step')}
        </button>
      )}
    </>
  );
}

// One element for good, so that moving the cursor draws only the two rows that it concerns.
const page = <Page />;

export function StepList() {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = list.current;
    const row = box?.querySelector('[aria-current]')?.closest('li');
    if (!box || !row) return;
    // Not scrollIntoView, which would scroll the page as well.
    const lowest = row.offsetTop + row.offsetHeight - box.clientHeight + 8;
    box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), row.offsetTop);
  }, [index.value, trace.value]);
  return (
    <>
      <div class="side-title row">
        <TraceChooser />
      </div>
      <div class="step-list" ref={list}>
        {trace.value && page}
      </div>
    </>
  );
}
