// The gallery's pictures: each example's own counterexample, found when the gallery first opens.
// One that is proved shows the furthest state of its sample.

import { engine } from '../engine/client';
import { loadExample, previewOptions } from '../project/examples';
import { type PlannedTrace, planTrace } from '../stage/planned-trace';
import { tracesOfResult } from '../trace/trace';
import type { Violation } from '../views';

const SAMPLE_STATES = 200;

export interface Preview {
  planned: PlannedTrace;
  violation: Violation | undefined;
}

const previews = new Map<string, Promise<Preview | undefined>>();

/** One at a time, so that the first cards fill first and the page's own questions get a turn. */
let queue: Promise<unknown> = Promise.resolve();

async function makePreview(name: string): Promise<Preview | undefined> {
  const project = { ...(await loadExample(name)), options: previewOptions(name) };
  const [trace] = tracesOfResult(project, await engine.check(project, {}));
  const sample = await engine.graph(project, { maxNodes: SAMPLE_STATES }, {});
  if (!sample.ok) return undefined;
  const steps = [{ label: null, state: sample.nodes.at(-1)?.state ?? {} }];
  if (!trace)
    return { planned: planTrace({ subject: sample, steps, sample }), violation: undefined };
  return { planned: planTrace({ ...trace, sample }), violation: trace.violation };
}

/** Undefined if it cannot be made; the card then has its words alone. */
export function previewOf(name: string): Promise<Preview | undefined> {
  const preview = previews.get(name) ?? queue.then(() => makePreview(name)).catch(() => undefined);
  if (!previews.has(name)) queue = preview;
  previews.set(name, preview);
  return preview;
}
