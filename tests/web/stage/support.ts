// Stories told from the real engine's answers, and the checks that every picture has to pass.

import { expect } from 'vitest';
import type { CheckResult, GraphResult, Step, Why } from '../../../wasm/results';
import type { Project } from '../../../wasm/shared/project';
import * as commands from '../../../web/engine/commands';
import { previewOptions } from '../../../web/project/examples';
import { inflate, intersect } from '../../../web/stage/geometry';
import { layOut, type Viewport } from '../../../web/stage/layout';
import type { Scene } from '../../../web/stage/marks';
import { allFields } from '../../../web/stage/plan';
import { type PlannedTrace, planTrace, type Sources } from '../../../web/stage/planned-trace';
import { type SceneSetup, sceneOf } from '../../../web/stage/scene';
import { witnessesOf } from '../../../web/stage/witnesses';
import { loopOf, tracesOfResult } from '../../../web/trace/trace';
import { exampleProject, run, specProject } from '../support/engine';

export const DESKTOP: Viewport = {
  width: 610,
  height: 460,
  maxScale: 1.6,
  minScale: 0.75,
  strip: 30,
};
export const PHONE: Viewport = { ...DESKTOP, width: 350, height: 380, strip: 0 };

export interface PlannedCase {
  planned: PlannedTrace;
  sources: Sources;
  why: Why | undefined;
}

/** The shortest run to the last state of the graph. */
export function pathThrough({ nodes, edges }: GraphResult): Step[] {
  const steps: Step[] = [];
  for (let at: number | undefined = nodes.length - 1; at !== undefined; ) {
    const [node, depth]: [number, number] = [at, nodes[at]?.depth ?? 0];
    const edge = edges.find(({ from, to }) => to === node && nodes[from]?.depth === depth - 1);
    const { label = null, args, picks } = edge ?? {};
    steps.unshift({ label, args, picks, state: nodes[node]?.state ?? {} });
    at = edge?.from;
  }
  return steps;
}

export function tell(project: Project): PlannedCase {
  const sample = run<GraphResult>(commands.graph(project, { maxNodes: 2000 }));
  const result = run<CheckResult>(commands.check(project));
  const failure = Object.values(result.invariants).find(({ counterexample }) => counterexample);
  const lasso = tracesOfResult(project, result).find(loopOf);
  const sources = {
    subject: result,
    steps: failure?.counterexample ?? lasso?.steps ?? pathThrough(sample),
    sample,
  };
  return { planned: planTrace(sources), sources, why: failure?.why };
}

export const planExample = (name: string) => tell(exampleProject(name, previewOptions(name)));
export const planSpec = (body: string) => tell(specProject(`module spec {\n${body}\n}`));

function setupOf(
  { planned, why }: Pick<PlannedCase, 'planned' | 'why'>,
  viewport = DESKTOP,
): SceneSetup {
  const witnesses = witnessesOf(planned, why);
  return { planned, witnesses, layout: layOut(planned, viewport, { witnesses, unfolded: false }) };
}

export function scenesOf(
  example: Pick<PlannedCase, 'planned' | 'why'>,
  viewport = DESKTOP,
): Scene[] {
  const setup = setupOf(example, viewport);
  return example.planned.frames.map((frame) => sceneOf(setup, frame));
}

/** The kind of look of each field, by its label. */
export function looksOf({ planned }: PlannedCase): Record<string, string> {
  return Object.fromEntries(allFields(planned.plan).map(({ label, look }) => [label, look.kind]));
}

export function textsOf({ marks }: Pick<Scene, 'marks'>, tone?: string): string[] {
  return marks.flatMap((mark) => (mark.text && (!tone || mark.tone === tone) ? [mark.text] : []));
}

/** No panel overlaps another, every value lies in its panel, and keys and numbers are sound. */
export function expectTidy(
  example: Pick<PlannedCase, 'planned' | 'why'>,
  viewport: Viewport,
): void {
  const setup = setupOf(example, viewport);
  const { panels, width, scale } = setup.layout;
  const faults: string[] = [];
  if (example.planned.frames.length === 0) faults.push('there are no frames');
  if (width * scale > viewport.width + 0.01) faults.push('wider than the view');
  for (const [index, panel] of panels.entries()) {
    const other = panels.slice(0, index).find((earlier) => intersect(panel, earlier));
    if (other) faults.push(`${panel.key} overlaps ${other.key}`);
  }
  for (const frame of example.planned.frames) {
    const { marks, regions } = sceneOf(setup, frame);
    const keys = new Set<string>();
    for (const { key, x, y, width: across, height, line = '' } of marks) {
      if (keys.has(key)) faults.push(`${key} is used twice`);
      keys.add(key);
      const isSound = Number.isFinite(x + y) && across >= 0 && height >= 0 && !line.includes('NaN');
      if (!isSound) faults.push(`${key} has no proper place`);
    }
    for (const region of regions) {
      const found = panels.find(({ key }) => key === region.panel);
      const panel = found && inflate(found, 0.01);
      const isInside =
        panel &&
        region.x >= panel.x &&
        region.y >= panel.y &&
        region.x + region.width <= panel.x + panel.width &&
        region.y + region.height <= panel.y + panel.height;
      if (!isInside) faults.push(`${JSON.stringify(region.path)} leaves ${region.panel}`);
    }
  }
  expect(faults).toEqual([]);
}
