// Runs Graphviz in a worker, which is loaded on first use and ended if it takes too long.

import type { Diagram } from './diagram';
import { type GraphvizOutput, type Layout, readLayout, toDot } from './layout';

const LAYOUT_SECONDS = 20;

let idle: Worker | undefined;

/** Resolves to undefined if the diagram cannot be laid out in time. */
export function arrange(
  diagram: Diagram,
  spine: (number | undefined)[],
  abort: AbortSignal,
): Promise<Layout | undefined> {
  const worker =
    idle ?? new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' });
  idle = undefined;
  return new Promise((resolve) => {
    const limit = AbortSignal.any([abort, AbortSignal.timeout(LAYOUT_SECONDS * 1000)]);
    const giveUp = () => {
      worker.terminate();
      resolve(undefined);
    };
    limit.addEventListener('abort', giveUp);
    worker.onerror = giveUp;
    worker.onmessage = ({ data }: MessageEvent<GraphvizOutput | undefined>) => {
      limit.removeEventListener('abort', giveUp);
      idle?.terminate();
      idle = worker;
      resolve(data && readLayout(diagram, data));
    };
    worker.postMessage(toDot(diagram, spine));
  });
}
