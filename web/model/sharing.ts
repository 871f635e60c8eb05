import type { Shared } from '../../wasm/shared/link';
import { isRun, loopOf, openSteps } from '../trace/trace';
import { basis } from './checking';
import { traceIsCurrent } from './offering';
import { index, trace } from './player';
import { view } from './screen';
import { watches } from './watches';
import { project } from './workspace';

/** What a link made now would hold. Only a run of the present text would replay. */
export function whatIsShown(note: string): Shared {
  const checked = basis.value?.revision.project === project.value ? basis.value : undefined;
  const shown = traceIsCurrent.value && isRun(trace.value) ? trace.value : undefined;
  const loop = loopOf(shown);
  const isWorthSending = shown !== undefined && (shown.steps.length > 1 || loop !== undefined);
  return {
    project: checked?.project ?? project.value,
    trace: isWorthSending ? openSteps(shown) : undefined,
    loop: loop && { index: loop.start, property: loop.property },
    step: isWorthSending ? index.value : undefined,
    view: view.value,
    watches: watches.value.length > 0 ? watches.value : undefined,
    note: note.trim() || undefined,
  };
}
