// What is passed on in a link or a file.

import { type Shared, sharingProblem } from '../../wasm/shared/link';
import { isRun, loopOf, openSteps } from '../trace/trace';
import { checkedProject } from './checking';
import { traceIsCurrent } from './offering';
import { index, trace } from './player';
import { view } from './screen';
import { watches } from './watches';
import { choices, project } from './workspace';

/** What a link made now would hold. Only a run of the present text would replay. */
function whatIsShown(note: string): Shared {
  const shown = traceIsCurrent.value && isRun(trace.value) ? trace.value : undefined;
  const loop = loopOf(shown);
  const isWorthSending = shown !== undefined && (shown.steps.length > 1 || loop !== undefined);
  return {
    project: checkedProject.value ?? project.value,
    // A list that has been filled in says by itself what it leaves out.
    unticked: checkedProject.value ? undefined : choices.value.unticked,
    trace: isWorthSending ? openSteps(shown) : undefined,
    loop: loop && { index: loop.start, property: loop.property },
    step: isWorthSending ? index.value : undefined,
    view: view.value,
    watches: watches.value.length > 0 ? watches.value : undefined,
    note: note.trim() || undefined,
  };
}

export interface Sharing {
  shared: Shared;
  /** Why the run on show was left out, if it was. */
  runProblem?: string;
  /** Why even the rest could not be opened. */
  problem?: string;
}

/** Nothing is offered that its reader could not open. */
export function whatToShare(note = ''): Sharing {
  const whole = whatIsShown(note);
  const runProblem = sharingProblem(whole);
  if (!runProblem) return { shared: whole };
  const shared = { ...whole, trace: undefined, loop: undefined, step: undefined };
  return { shared, runProblem, problem: sharingProblem(shared) };
}
