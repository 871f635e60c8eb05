// Draws a state diagram of boxes and arrows.

import { useSignal } from '@preact/signals';
import { Maximize, ZoomIn, ZoomOut } from 'lucide';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { useSize, useTask } from '../controls/hooks';
import { IconButton } from '../controls/Icon';
import { type Cursor, STEP_MILLISECONDS } from '../views';
import { arrange } from './arrange';
import type { Diagram } from './diagram';
import { FONT_SIZE, type Layout, LINE_HEIGHT } from './layout';

/** Text is not readable below this; a larger diagram scrolls, and follows the current state. */
const MIN_FITTED_SCALE = 0.72;
const MAX_FITTED_SCALE = 1.25;

interface Props {
  diagram: Diagram;
  /** The box of each step of the trace, where it has one. */
  route: (number | undefined)[];
  cursor: Cursor;
  reducedMotion: boolean;
  presenting: boolean;
  onPick(box: number): void;
}

type Drawing = Pick<Props, 'diagram' | 'route' | 'onPick'> & { layout: Layout };

function Arrows({ diagram, layout, route }: Drawing) {
  const taken = new Set(route.slice(1).map((to, at) => `${route[at]}>${to}`));
  const arrows = diagram.arrows.map((arrow, index) => ({
    ...arrow,
    index,
    isTaken: taken.has(`${arrow.from}>${arrow.to}`),
  }));
  return arrows
    .sort((a, b) => Number(a.isTaken) - Number(b.isTaken))
    .map(({ index, label, isTaken }) => {
      const { path, label: at, isRouted } = layout.arrows[index] ?? {};
      return (
        <g key={index} class={`graph-arrow ${isTaken ? 'taken' : isRouted ? '' : 'faint'}`}>
          <title>{label}</title>
          <path d={path} marker-end={`url(#graph-head${isTaken ? '-taken' : ''})`} />
          {at && (
            <text x={at.x} y={at.y + 4}>
              {label}
            </text>
          )}
        </g>
      );
    });
}

function Boxes({ diagram, layout, route, onPick }: Drawing) {
  const visited = new Set(route);
  return diagram.boxes.map(({ lines, violates, isFrontier, isInitial }, index) => {
    const { x = 0, y = 0, width = 0, height = 0 } = layout.boxes[index] ?? {};
    const notes = [isInitial && 'initial', violates && 'breaks an invariant'].filter(Boolean);
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button element
      <g
        key={index}
        class="graph-box"
        role="button"
        tabindex={0}
        aria-label={[...lines, ...notes].join(', ')}
        data-visited={visited.has(index) || undefined}
        data-violates={violates || undefined}
        data-frontier={isFrontier || undefined}
        transform={`translate(${x - width / 2} ${y - height / 2})`}
        onClick={() => onPick(index)}
        onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && onPick(index)}
      >
        <rect width={width} height={height} rx="8" />
        {lines.map((line, row) => (
          <text key={row} x="10" y={6 + FONT_SIZE + row * LINE_HEIGHT - 1}>
            {`${line} `}
          </text>
        ))}
        {isInitial && <path class="graph-start" d={`M${width / 2 - 5} -9h10l-5 8z`} />}
        {violates && (
          <g class="graph-cross" transform={`translate(${width} 0)`}>
            <circle r="8" />
            <path d="M-3-3l6 6M3-3l-6 6" />
          </g>
        )}
      </g>
    );
  });
}

/** Rings the current state, after a dot has run to it along the arrow that was taken. */
function Token({ diagram, layout, route, cursor, reducedMotion }: Props & { layout: Layout }) {
  const [dot, ring] = [useRef<SVGCircleElement>(null), useRef<SVGRectElement>(null)];
  const { index, from, speed } = cursor;
  const box = layout.boxes[route[index] ?? -1];
  useLayoutEffect(() => {
    const [earlier, later] = [route[Math.min(index, from)], route[Math.max(index, from)]];
    const arrow = diagram.arrows.findIndex((each) => each.from === earlier && each.to === later);
    const path = layout.arrows[arrow]?.path;
    if (reducedMotion || Math.abs(index - from) !== 1 || !path || !dot.current) return;
    const timing = { duration: STEP_MILLISECONDS / speed, easing: 'ease-in-out' };
    const ends = index > from ? ['0%', '100%'] : ['100%', '0%'];
    dot.current.style.offsetPath = `path("${path}")`;
    const running = [
      dot.current.animate({ offsetDistance: ends, opacity: [1, 1] }, timing),
      ring.current?.animate({ opacity: [0, 0, 0, 1] }, timing),
    ];
    return () => {
      for (const animation of running) animation?.cancel();
    };
  }, [cursor, layout]);
  if (!box) return null;
  return (
    <g class="graph-token" data-box={route[index]}>
      {diagram.arrows.map(
        ({ from: source }, arrow) =>
          source === route[index] &&
          !layout.arrows[arrow]?.isRouted && (
            <path key={arrow} d={layout.arrows[arrow]?.path} marker-end="url(#graph-head)" />
          ),
      )}
      <circle ref={dot} r="6" />
      <rect
        ref={ring}
        x={box.x - box.width / 2 - 4}
        y={box.y - box.height / 2 - 4}
        width={box.width + 8}
        height={box.height + 8}
        rx="11"
      />
    </g>
  );
}

function Canvas(props: Props & { layout: Layout }) {
  const { diagram, layout, route, cursor, reducedMotion, onPick } = props;
  const frame = useRef<HTMLDivElement>(null);
  const { width = 0, height = 0 } = useSize(frame) ?? {};
  const zoom = useSignal<number>();
  const whole = Math.min((width - 12) / layout.width, (height - 12) / layout.height);
  const magnification = props.presenting ? 2 : 1;
  const fitted = Math.min(magnification * MAX_FITTED_SCALE, whole);
  const scale = zoom.value ?? Math.max(magnification * MIN_FITTED_SCALE, fitted);
  const current = layout.boxes[route[cursor.index] ?? -1];
  useEffect(() => {
    if (!current) return;
    frame.current?.scrollTo({
      left: current.x * scale - width / 2,
      top: current.y * scale - height / 2,
      behavior: reducedMotion || cursor.from === cursor.index ? 'instant' : 'smooth',
    });
  }, [current, scale, width, height]);
  const still = useMemo(() => {
    const drawing = { diagram, layout, route, onPick };
    return { arrows: <Arrows {...drawing} />, boxes: <Boxes {...drawing} /> };
  }, [diagram, layout, route]);
  const zoomTo = (target: number) => () => {
    zoom.value = Math.max(Math.min(whole, MIN_FITTED_SCALE), Math.min(3, target));
  };
  return (
    <>
      <div
        class="graph-frame"
        ref={frame}
        onPointerMove={({ buttons, pointerType, currentTarget, movementX, movementY }) => {
          if (buttons === 1 && pointerType === 'mouse')
            currentTarget.scrollBy(-movementX, -movementY);
        }}
      >
        {/* biome-ignore lint/a11y/useSemanticElements: SVG has no fieldset element */}
        <svg
          role="group"
          aria-label="State diagram"
          width={layout.width * scale}
          height={layout.height * scale}
          viewBox={`0 0 ${layout.width} ${layout.height}`}
          font-size={FONT_SIZE}
        >
          <defs>
            {['graph-head', 'graph-head-taken'].map((id) => (
              <marker
                key={id}
                id={id}
                orient="auto"
                markerUnits="userSpaceOnUse"
                overflow="visible"
              >
                <path d="M-1-4 7 0-1 4z" />
              </marker>
            ))}
          </defs>
          {still.arrows}
          <Token {...props} />
          {still.boxes}
        </svg>
      </div>
      <div class="graph-zoom">
        <IconButton shape={ZoomIn} label="Zoom in" onClick={zoomTo(scale * 1.3)} />
        <IconButton shape={ZoomOut} label="Zoom out" onClick={zoomTo(scale / 1.3)} />
        <IconButton shape={Maximize} label="Fit the whole diagram" onClick={zoomTo(whole)} />
      </div>
    </>
  );
}

export function DiagramView(props: Props) {
  const { diagram, route } = props;
  // Laid out around the first run only, so that the picture holds still while the user explores.
  const arranged = useTask(
    async (abort) => ({ layout: await arrange(diagram, route, abort) }),
    [diagram],
  );
  if (!arranged) return <p class="placeholder">Laying out the diagram…</p>;
  if (!arranged.layout)
    return <p class="placeholder">This diagram could not be laid out in time.</p>;
  return <Canvas {...props} layout={arranged.layout} />;
}
