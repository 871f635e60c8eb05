// What the source is marked with: the fired action, its writes, the reason for a failure, and
// how often each action fired.

import { computed } from '@preact/signals';
import type { Place, Step, Why } from '../../wasm/results';
import { formatCount, formatValue, truncate } from '../../wasm/shared/format';
import { lineEdits, placeOf } from '../project/text';
import { isStale, report } from '../state/checking';
import { traceIsCurrent } from '../state/offering';
import { hovered, index, lastIndex, nameOf, trace, valueFormat } from '../state/player';
import { editableLines, lessonStage, project, repair } from '../state/workspace';
import { changesAt } from '../trace/changes';
import { leavesOf } from '../trace/reasons';
import { isHypothetical } from '../trace/trace';
import { formatChange, type Pair } from '../values/diff';
import { overlaps } from '../values/paths';

/** The first three mark whole lines; `culprit`, `guard` and `pointed` underline their place. */
export type MarkKind =
  'fired' | 'added' | 'editable' | 'culprit' | 'guard' | 'pointed' | 'value' | 'count';

export interface Mark {
  kind: MarkKind;
  place: Place;
  /** Shown after the last line of the place. */
  note?: string;
}

const MAX_NOTE_LENGTH = 70;

/** One note for each line, however many marks end there. */
function mergeNotes(marks: Mark[]): Mark[] {
  const holders = new Map<string, { mark: Mark; notes: Set<string> }>();
  for (const mark of marks) {
    if (!mark.note) continue;
    const line = `${mark.place.file}:${mark.place.end_line}`;
    const holder = holders.get(line) ?? { mark, notes: new Set<string>() };
    holders.set(line, holder);
    holder.notes.add(mark.note);
    mark.note = undefined;
  }
  for (const { mark, notes } of holders.values()) {
    mark.note = truncate([...notes].join(', '), MAX_NOTE_LENGTH).replace(/\s/g, ' ');
  }
  return marks;
}

/** The line already says which variable it is, so a field goes by its own name. */
function shortChange(change: Pair, { state }: Step): string {
  return formatChange(change, state, nameOf.value, valueFormat.value).replace(/^\S+\.(?=\w+ )/, '');
}

function stepMarks(step: Step, changes: Pair[]): Mark[] {
  const values = (step.writes ?? []).flatMap(({ path, place }) =>
    changes
      .filter((change) => overlaps(change.path, path))
      .slice(0, 4)
      .map(
        (change): Mark => ({
          kind: 'value',
          place,
          note: shortChange(change, step),
        }),
      ),
  );
  return step.place ? [{ kind: 'fired', place: step.place }, ...values] : values;
}

function whyMarks(kind: MarkKind, why: Why | undefined): Mark[] {
  return (why ? leavesOf(why.reason) : []).map(({ place, facts }) => ({
    kind,
    place,
    note: facts
      .map(
        ({ text, value }) =>
          `${text} is ${formatValue(value, { format: valueFormat.value, limit: 40 })}`,
      )
      .join(', '),
  }));
}

const traceMarks = computed((): Mark[] => {
  const shown = traceIsCurrent.value ? trace.value : undefined;
  const step = shown?.steps[index.value];
  if (!shown || !step) return [];
  const marks = stepMarks(step, changesAt(shown.steps, index.value));
  if (index.value < lastIndex.value) return marks;
  const { violation, ending } = shown;
  marks.push(...whyMarks(isHypothetical(shown) ? 'guard' : 'culprit', violation?.why));
  if (ending?.kind === 'blocked') marks.push(...whyMarks('guard', ending.move?.why));
  const mayFail = ending?.kind === 'test' || ending?.kind === 'induction';
  const failed = mayFail && ending.error && placeOf(ending.error);
  if (failed) marks.push({ kind: 'culprit', place: failed });
  return marks;
});

const pointedMarks = computed((): Mark[] => {
  const variables = traceIsCurrent.value ? trace.value?.subject.variables : undefined;
  const place = variables?.find(({ name }) => name === hovered.value?.[0])?.place;
  return place ? [{ kind: 'pointed', place }] : [];
});

/** Counts from a search that stopped early would make working actions look dead. */
const countMarks = computed((): Mark[] => {
  const result = isStale.value ? undefined : report.value?.result;
  if (!result?.ok || !result.exhaustive) return [];
  return (result.actions ?? []).map(({ fired, place }) => ({
    kind: 'count',
    place: { ...place, end_line: place.line, end_column: place.column },
    note: fired === 0 ? 'never fired' : `fired ${formatCount(fired)}×`,
  }));
});

const repairMarks = computed((): Mark[] => {
  const applied = lessonStage.value === 'repaired' ? repair.value : undefined;
  if (!applied) return [];
  return lineEdits(applied.before, applied.after).flatMap(({ newLine, added }) => {
    const place = placeOf({
      file: project.value.entry,
      line: newLine,
      end_line: newLine + added - 1,
    });
    return place && added > 0 ? [{ kind: 'added', place }] : [];
  });
});

const editableMarks = computed((): Mark[] =>
  (editableLines.value ?? []).flatMap(([line, end_line]) => {
    const place = placeOf({ file: project.value.entry, line, end_line });
    return place && line <= end_line ? [{ kind: 'editable', place }] : [];
  }),
);

export const marks = computed(() =>
  mergeNotes(
    [traceMarks, pointedMarks, countMarks, repairMarks, editableMarks].flatMap(({ value }) =>
      value.map((mark) => ({ ...mark })),
    ),
  ),
);

/** The place that the trace is about at the cursor, which the source scrolls to. */
export const focusOfTrace = computed(() => {
  const all = traceMarks.value;
  const reason = all.findLast(({ kind }) => kind === 'culprit' || kind === 'guard');
  return (reason ?? all.find(({ kind }) => kind === 'fired'))?.place;
});
