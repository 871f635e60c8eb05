// Draws a large state graph as dots.

import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { GraphResult } from '../../wasm/results';
import { plural } from '../../wasm/shared/format';
import { useSize } from '../controls/hooks';
import { dark } from '../state/screen';
import { parentEdges } from '../trace/graph';
import { nearest, placeInColumns } from './columns';
import type { Point } from './layout';

interface Props {
  graph: GraphResult;
  route: (number | undefined)[];
  index: number;
  onPick(node: number): void;
  peek(node: number): ComponentChildren;
}

function paint(canvas: HTMLCanvasElement, graph: GraphResult, points: Point[]): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  canvas.width = canvas.offsetWidth * devicePixelRatio;
  canvas.height = canvas.offsetHeight * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const colour = (name: string) => style.getPropertyValue(name);
  context.strokeStyle = colour('--rule');
  context.lineWidth = 0.6;
  context.beginPath();
  for (const edge of parentEdges(graph)) {
    const [from, to] = [points[edge?.from ?? -1], points[edge?.to ?? -1]];
    if (!from || !to) continue;
    context.moveTo(from.x, from.y);
    context.lineTo(to.x, to.y);
  }
  context.stroke();
  const radius = graph.nodes.length > 1000 ? 1.5 : 2.2;
  const [plain, failing] = [colour('--muted'), colour('--refuted')];
  for (const [node, { violates, expanded }] of graph.nodes.entries()) {
    const { x = 0, y = 0 } = points[node] ?? {};
    context.fillStyle = violates.length > 0 ? failing : plain;
    context.globalAlpha = expanded || violates.length > 0 ? 1 : 0.35;
    context.beginPath();
    if (violates.length > 0) context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    else context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
}

export function DotsView({ graph, route, index, onPick, peek }: Props) {
  const [frame, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const { width = 0, height = 0 } = useSize(frame) ?? {};
  const points = useMemo(() => placeInColumns(graph, width, height), [graph, width, height]);
  const hovered = useSignal<number>();
  useEffect(() => {
    if (canvas.current) paint(canvas.current, graph, points);
  }, [points, dark.value]);
  const under = ({ offsetX, offsetY }: MouseEvent) =>
    nearest(points, { x: offsetX, y: offsetY }, 12);
  const spine = route.flatMap((node) => points[node ?? -1] ?? []);
  const [current, pointed] = [points[route[index] ?? -1], points[hovered.value ?? -1]];
  return (
    <div class="graph-dots" ref={frame}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`${plural(graph.nodes.length, 'state')} as dots, in a column for each depth`}
        onPointerMove={(event) => {
          hovered.value = under(event);
        }}
        onPointerLeave={() => {
          hovered.value = undefined;
        }}
        onClick={(event) => {
          const node = under(event);
          if (node !== undefined) onPick(node);
        }}
      />
      <svg aria-hidden="true">
        <polyline points={spine.map(({ x, y }) => `${x},${y}`).join(' ')} />
        {pointed && <circle class="pointed" cx={pointed.x} cy={pointed.y} r="5" />}
        {current && <circle r="6" style={{ translate: `${current.x}px ${current.y}px` }} />}
      </svg>
      {pointed && hovered.value !== undefined && (
        <div class="graph-peek" data-side={pointed.x < width / 2 ? 'right' : 'left'}>
          {peek(hovered.value)}
        </div>
      )}
    </div>
  );
}
