// A small state machine: its states in a column, with a token that runs along the edges.

import { truncate } from '../../../wasm/shared/format';
import {
  arrow,
  type Box,
  type Curve,
  centreOf,
  SMALL_TEXT,
  straight,
  textWidth,
} from '../geometry';
import { LAYER, lineMark } from '../marks';
import { allFields, type Look, type Machine } from '../plan';
import type { PlannedTrace } from '../planned-trace';
import { largest, show, tagOf } from '../values';
import { chipWidth, type FieldPainter, ROW, type Sizer, tracedValues, type Widget } from './widget';

type Edge = Machine['edges'][number];

const MAX_NAME = 20;

/** How far out an edge swings: further for each shorter edge that it has to clear on its side. */
function edgeOffsets({ edges }: Machine, pitch: (edge: Edge) => number): Map<Edge, number> {
  const span = ({ from, to }: Edge) => [Math.min(from, to), Math.max(from, to)] as const;
  const length = ({ from, to }: Edge) => Math.abs(from - to);
  const placed = new Map<Edge, number>();
  const arcs = edges.filter(({ from, to }) => to !== from + 1);
  for (const edge of arcs.sort((a, b) => length(a) - length(b))) {
    const [top, bottom] = span(edge);
    const inside = [...placed].filter(([other]) => {
      const [start, end] = span(other);
      return other.from < other.to === edge.from < edge.to && start < bottom && end > top;
    });
    placed.set(
      edge,
      largest(
        inside.map(([other, swing]) => swing + pitch(other)),
        14,
      ),
    );
  }
  return placed;
}

function captionOf({ actions }: Edge): string {
  return truncate(actions.map((action) => action.replace(/^.*::/, '')).join(', '), 24);
}

function drawToken(painter: FieldPainter, box: Box, route?: Curve): void {
  const text = show(painter.now(), Math.floor((box.width - 8) / textWidth('x')));
  const hue = painter.owner?.index;
  painter.add('token', {
    ...box,
    tone: 'solid',
    hue,
    text,
    radius: ROW,
    layer: LAYER.moving,
    route,
  });
  painter.region(painter.field.path, box, show(painter.now(), 200));
}

function diagram(machine: Machine, width: number, isLabelled: boolean): Widget {
  const gap = isLabelled ? 30 : 12;
  const labelWidth = (edge: Edge) => (isLabelled ? textWidth(captionOf(edge), SMALL_TEXT) + 6 : 0);
  const swing = edgeOffsets(machine, (edge) => 6 + labelWidth(edge));
  const reach = ([edge, out]: [Edge, number]) => out + labelWidth(edge);
  const overhang = machine.edges.map((edge) => labelWidth(edge) + 6 - width / 2);
  const margin = largest([...[...swing].map(reach), ...overhang]);
  const draw = (painter: FieldPainter, box: Box) => {
    const x = box.x + (box.width - width) / 2;
    const node = (index: number) => ({ x, y: box.y + index * (ROW + gap), width, height: ROW });
    const [was = -1, now = -1] = [painter.before(), painter.now()].map((value) =>
      value === undefined ? -1 : machine.states.indexOf(tagOf(value)),
    );
    let route: Curve | undefined;
    for (const edge of machine.edges) {
      const [a, b] = [centreOf(node(edge.from)), centreOf(node(edge.to))];
      const side = edge.from < edge.to ? 1 : -1;
      const out = swing.get(edge);
      const rim = a.x + (side * width) / 2;
      // A Bézier curve reaches three quarters of the way to its control points.
      const far = rim + (side * (out ?? 0)) / 0.75;
      const [leave, enter] = [a.y + 3 * side, b.y - 3 * side];
      const curve: Curve = out
        ? [
            { x: rim, y: leave },
            { x: far, y: leave },
            { x: far, y: enter },
            { x: rim, y: enter },
          ]
        : straight({ ...a, y: a.y + ROW / 2 }, { ...b, y: b.y - ROW / 2 });
      const isTaken = edge.from === was && edge.to === now;
      const key = painter.key(`edge ${edge.from} ${edge.to}`);
      painter.place(lineMark(key, 'edge', arrow(curve, 5)));
      if (isTaken)
        painter.place({ ...lineMark(`${key} taken`, 'trail', arrow(curve)), isCause: true });
      const bend = a.x + side * (out ?? 0) * 2;
      if (isTaken && out) route = [a, { ...a, x: bend }, { ...b, x: bend }, b];
      if (!isLabelled) continue;
      const start = out ? rim + side * out : a.x + 2;
      const size = { width: labelWidth(edge), height: 14 };
      const place = { x: side > 0 ? start : start - size.width, y: (a.y + b.y) / 2 - 7, ...size };
      painter.place({
        ...place,
        key: `${key} name`,
        tone: 'label',
        size: SMALL_TEXT,
        text: captionOf(edge),
      });
    }
    for (const [index, state] of machine.states.entries()) {
      const text = truncate(state, MAX_NAME);
      painter.add(`state ${index}`, { ...node(index), tone: 'state', text, radius: ROW });
    }
    // A move can lead to a state that the sample never reached; its token covers the last one.
    drawToken(painter, node(now < 0 ? Math.max(was, 0) : now), route);
  };
  const height = machine.states.length * (ROW + gap) - gap;
  return { width: width + 2 * margin, height, placement: 'under', draw };
}

export function machineSizer(look: Look & { kind: 'machine' }, planned: PlannedTrace): Sizer {
  const { machine } = look;
  const texts = tracedValues(look, planned).map((value) => show(value, MAX_NAME));
  const width =
    chipWidth([...texts, ...machine.states.map((name) => truncate(name, MAX_NAME))]) + 6;
  const isAlone = allFields(planned.plan).length === 1;
  const pill: Widget = {
    width,
    height: ROW,
    placement: 'beside',
    draw(painter, box) {
      drawToken(painter, box);
      if (!painter.changed()) return;
      const ring = { x: box.x - 2, y: box.y - 2, width: box.width + 4, height: box.height + 4 };
      painter.add('ring', { ...ring, tone: 'ring', radius: ROW });
    },
  };
  return ({ compact }) => (compact && !isAlone ? pill : diagram(machine, width, isAlone));
}
