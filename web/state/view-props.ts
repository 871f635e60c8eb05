// Gathers what a view of the trace is given.

import { computed } from '@preact/signals';
import type { ValuePath } from '../../wasm/results';
import { languageOf, supports } from '../languages/languages';
import { withDrawHint } from '../project/text';
import type { TraceViewProps } from '../views';
import { enabledMoves, preview, previewed, take } from './exploring';
import { traceIsCurrent } from './offering';
import { cursor, hovered, seek, select, selected, subject, trace } from './player';
import { narrow, reducedMotion } from './preferences';
import { sample } from './sample';
import { askingTheRoom, embedded, presenting } from './screen';
import { derived } from './watches';
import { editFile, project } from './workspace';

function onHover(path: ValuePath | undefined): void {
  hovered.value = path;
}

function writeDrawHint(variable: string, hint: string): void {
  const place = subject.value?.variables.find(({ name }) => name === variable)?.place;
  const text = place && project.value.files[place.file];
  if (place && text) editFile(place.file, withDrawHint(text, place.line, hint));
}

export const viewProps = computed((): TraceViewProps | undefined => {
  const shown = trace.value;
  if (!shown) return undefined;
  const canEdit =
    traceIsCurrent.value &&
    !embedded.value &&
    !presenting.value &&
    !narrow.value &&
    supports(shown.project, 'draw-hints');
  return {
    subject: shown.subject,
    format: languageOf(shown.project).values,
    steps: shown.steps,
    sample: sample.value,
    cursor: cursor.value,
    onSeek: seek,
    violation: askingTheRoom.value ? undefined : shown.violation,
    pointer: { hovered: hovered.value, selected: selected.value, onHover, onSelect: select },
    moves: {
      enabled: enabledMoves.value,
      previewed: previewed.value,
      onPreview: preview,
      onTake: take,
    },
    derived: derived.value,
    reducedMotion: reducedMotion.value,
    presenting: presenting.value,
    onDrawHint: canEdit ? writeDrawHint : undefined,
  };
});
