import type { Shared } from '../project/link';
import { basis } from './checking';
import { traceIsCurrent } from './offering';
import { index, steps } from './player';
import { view } from './screen';
import { watches } from './watches';
import { project } from './workspace';

/** What a link made now would hold. A trace of an earlier text would not replay, so is left out. */
export function whatIsShown(note: string): Shared {
  const checked = basis.value?.revision.project === project.value ? basis.value : undefined;
  const trace = traceIsCurrent.value ? steps.value : undefined;
  const isWorthSending = trace !== undefined && trace.length > 1;
  return {
    project: checked?.project ?? project.value,
    trace: isWorthSending ? trace : undefined,
    step: isWorthSending ? index.value : undefined,
    view: view.value,
    watches: watches.value.length > 0 ? watches.value : undefined,
    note: note.trim() || undefined,
  };
}
