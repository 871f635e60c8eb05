// The Sequence view. Only the rows in sight are in the page, so a long trace costs no more.

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useSize } from '../controls/hooks';
import { captionOf } from '../stage/captions';
import { inflate } from '../stage/geometry';
import '../stage/hues.css';
import type { Mark } from '../stage/marks';
import { paint } from '../stage/paint';
import { planTrace } from '../stage/planned-trace';
import { drawnPath, ownPath } from '../stage/reshaped';
import { witnessesOf } from '../stage/witnesses';
import { overlaps } from '../values/paths';
import type { TraceViewProps } from '../views';
import { diagramOf } from './diagram';
import { ROW_HEIGHT } from './sheet';
import './sequence.css';

const HEADING = 40;
const SCROLLBAR = 12;
const SPARE_ROWS = 4;
const PROJECTOR_SCALE = 2;

export function Sequence(props: TraceViewProps) {
  const { subject, cursor, onSeek, violation, pointer, presenting } = props;
  const root = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(root);
  const [topRow, setTopRow] = useState(0);
  const planned = planTrace(props);
  const scale = presenting ? Math.min(Math.max((size?.width ?? 0) / 640, 1), PROJECTOR_SCALE) : 1;
  const room = size && (size.width - SCROLLBAR) / scale;
  const diagram = useMemo(
    () => (room ? diagramOf(planned, room, witnessesOf(planned, violation?.why)) : undefined),
    [planned, room, violation?.why],
  );
  const rowHeight = ROW_HEIGHT * scale;

  useLayoutEffect(() => {
    const { current } = scroller;
    if (!current || !diagram) return;
    const top = cursor.index * rowHeight;
    const lowest = top + rowHeight + HEADING * scale - current.clientHeight;
    current.scrollTop = Math.min(Math.max(current.scrollTop, lowest), top);
    const lane = diagram.laneOf(planned.frames[cursor.index]?.actor);
    if (lane) {
      const [left, right] = [(lane.x - lane.width) * scale, (lane.x + lane.width) * scale];
      current.scrollLeft = Math.min(
        Math.max(current.scrollLeft, right - current.clientWidth),
        left,
      );
    }
    setTopRow(Math.floor(current.scrollTop / rowHeight));
  }, [planned, cursor.index, diagram, rowHeight, scale]);

  if (!size || !diagram) return <div ref={root} class="sequence" />;
  const first = Math.max(topRow - SPARE_ROWS, 0);
  const last = topRow + Math.ceil(size.height / rowHeight) + SPARE_ROWS;
  const values = diagram.values.filter(
    ({ row, path }) =>
      row >= first && row <= last && subject.variables.some(({ name }) => name === path[0]),
  );
  const state = planned.frames[cursor.index]?.state ?? {};
  const hovered = pointer.hovered && drawnPath(pointer.hovered, state);
  const outlines = values
    .filter(({ path }) => hovered && overlaps(path, hovered))
    .map(
      ({ box }, index): Mark => ({
        ...inflate(box, 2),
        key: `${index}`,
        tone: 'pointed',
        radius: 6,
      }),
    );
  const width = diagram.width * scale;
  return (
    <div ref={root} class="sequence">
      <div
        ref={scroller}
        class="sequence-scroller"
        onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / rowHeight))}
      >
        <svg
          class="sequence-heading"
          width={width}
          height={HEADING * scale}
          viewBox={`0 0 ${diagram.width} ${HEADING}`}
          role="img"
          aria-label={`Lanes: ${diagram.lanes.map(({ title }) => title).join(', ')}`}
        >
          {paint(diagram.headings(HEADING))}
        </svg>
        <div
          class="sequence-rows"
          style={{ width: `${width}px`, height: `${diagram.height * scale}px` }}
        >
          {planned.frames.slice(first, last + 1).map(({ index, step }) => (
            <button
              key={index}
              type="button"
              style={{ top: `${index * rowHeight}px`, height: `${rowHeight}px` }}
              title={captionOf(step)}
              aria-label={`Step ${index}: ${captionOf(step)}`}
              aria-current={index === cursor.index ? 'step' : undefined}
              tabIndex={index === Math.min(Math.max(cursor.index, first), last) ? 0 : -1}
              onClick={() => onSeek(index)}
            />
          ))}
          <svg viewBox={`0 0 ${diagram.width} ${diagram.height}`} aria-hidden="true">
            <g>{paint(diagram.marksBetween(first, last))}</g>
            <g>{paint(outlines)}</g>
            <g class="sequence-targets">
              {values.map(({ box, row, path, title }) => {
                const handlers = {
                  onPointerEnter: () => pointer.onHover(ownPath(path, state)),
                  onPointerLeave: () => pointer.onHover(undefined),
                  onClick: () => onSeek(row),
                };
                return (
                  <rect key={`${row} ${box.x}`} {...box} {...handlers}>
                    <title>{title}</title>
                  </rect>
                );
              })}
            </g>
          </svg>
        </div>
      </div>
    </div>
  );
}
