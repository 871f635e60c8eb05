// Chooses and shows the view of the trace.

import type { ComponentType } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { plural } from '../../wasm/shared/format';
import type { ViewName } from '../../wasm/shared/link';
import { Guard } from '../controls/Guard';
import { GraphView } from '../graph/GraphView';
import { supports } from '../languages/languages';
import { Sequence } from '../sequence/Sequence';
import { Stage } from '../stage/Stage';
import { report, running } from '../state/checking';
import { MAX_PICTURED_STEPS, pictureIsReady } from '../state/picture';
import { stepBy, trace } from '../state/player';
import { noteFirstPicture, view } from '../state/screen';
import { viewProps } from '../state/view-props';
import { concealment } from '../state/workspace';
import { isHypothetical, isRun } from '../trace/trace';
import { StateView } from '../tree/StateView';
import type { TraceViewProps } from '../views';
import { GraphOrStage } from './GraphOrStage';

const VIEWS: Record<ViewName, ComponentType<TraceViewProps>> = {
  stage: Stage,
  sequence: Sequence,
  graph: GraphView,
  state: StateView,
};

const SWIPE_PIXELS = 48;

function scrollsSideways(target: EventTarget | null, boundary: Element): boolean {
  for (let at = target as Element | null; at && at !== boundary; at = at.parentElement) {
    const canScroll = /auto|scroll/.test(getComputedStyle(at).overflowX);
    if (canScroll && at.scrollWidth > at.clientWidth + 1) return true;
  }
  return false;
}

function useSwipe(onSwipe: (direction: number) => void) {
  const start = useRef<Touch | undefined>(undefined);
  return {
    onTouchStart({ touches, target, currentTarget }: TouchEvent & { currentTarget: Element }) {
      const isFree = touches.length === 1 && !scrollsSideways(target, currentTarget);
      start.current = isFree ? touches[0] : undefined;
    },
    onTouchEnd({ changedTouches: [end] }: TouchEvent) {
      if (!start.current || !end) return;
      const across = start.current.clientX - end.clientX;
      const down = Math.abs(start.current.clientY - end.clientY);
      if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * down)) onSwipe(Math.sign(across));
    },
  };
}

function Empty() {
  const isBad = !running.value && report.value?.result.verdict === 'BAD_SPEC';
  return (
    <p class="placeholder">{isBad && 'Once the spec has no errors, its runs are drawn here.'}</p>
  );
}

function TooLong({ steps }: TraceViewProps) {
  return (
    <p class="placeholder">
      At {plural(steps.length - 1, 'step')}, this run is too long to draw. The State view shows it.
    </p>
  );
}

function OffTheGraph() {
  const reason = isHypothetical(trace.value)
    ? 'This may start in a state that no run reaches'
    : 'A test takes what actions it likes';
  return <p class="placeholder">{reason}, so it has no place in the graph.</p>;
}

function Concealed() {
  return <p class="placeholder">{concealment.value} So does the graph.</p>;
}

export function CurrentView() {
  const name = view.value;
  const drawn = useRef<TraceViewProps | undefined>(undefined);
  // While a new picture waits for its sample, the old one stays, so that an edit does not blink.
  const isWaiting = !pictureIsReady.value && name !== 'state' && viewProps.value !== undefined;
  if (!isWaiting) drawn.current = viewProps.value;
  const props = drawn.current;
  const isPicture = name === 'stage' || name === 'sequence';
  let View = VIEWS[name];
  const shown = trace.value;
  // A JSON spec's picture is its graph, which would show the way to a failure.
  if (
    name === 'stage' &&
    !concealment.value &&
    shown &&
    isRun(shown) &&
    supports(shown.project, 'graph-picture')
  )
    View = GraphOrStage;
  if (isPicture && (props?.steps.length ?? 0) > MAX_PICTURED_STEPS) View = TooLong;
  if (name === 'graph' && !isRun(trace.value)) View = OffTheGraph;
  if (name === 'graph' && concealment.value) View = Concealed;
  useEffect(() => {
    if (props) noteFirstPicture();
  }, [props]);
  return (
    <div
      id="view"
      class={isHypothetical(trace.value) ? 'view hypothetical' : 'view'}
      role="tabpanel"
      aria-label={name}
      aria-busy={isWaiting}
      inert={isWaiting}
      {...useSwipe(stepBy)}
    >
      <Guard key={name} retryOn={props?.steps}>
        {props ? <View {...props} /> : <Empty />}
      </Guard>
    </div>
  );
}
