// A trace with its plan, and for each step who acted and what moved.

import type { Bindings, Diagnostic, GraphResult, Step, Subject } from '../../wasm/results';
import { pathKey } from '../values/paths';
import type { DerivedValue } from '../views';
import { actorOf } from './actors';
import { sayWarnings } from './captions';
import { alignCells } from './cells';
import { Evidence } from './infer/evidence';
import { type Drawable, infer } from './infer/infer';
import { typeOfValues } from './infer/slots';
import { observedTypes } from './infer/untyped';
import { deliver, type Mail } from './mail';
import { allFields, type Party, type Plan } from './plan';
import { reshapeAll, reshapeStep } from './reshaped';
import { itemsOf, read } from './values';

export interface Frame {
  index: number;
  step: Step;
  /** The step's state, with derived values and drawn constants. */
  state: Bindings;
  previous: Frame | undefined;
  actor: Party | undefined;
  mail: Mail;
  /** For each drawn list, by path key, an identity for each cell. */
  cells: Map<string, string[]>;
}

export interface PlannedTrace {
  plan: Plan;
  evidence: Evidence;
  frames: Frame[];
  /** The constant lists, which are drawn when a variable points into one. */
  constants: Bindings;
  warnings: Diagnostic[];
  /** Any other step of the same spec, as the frames have theirs. */
  drawn(step: Step, before?: Frame): Step;
}

export interface Sources {
  subject: Subject;
  steps: Step[];
  sample?: GraphResult | undefined;
  derived?: DerivedValue[];
}

/** The frame after a step. What its state lacks, such as a derived value, stays as it was. */
export function advance(plan: Plan, previous: Frame | undefined, step: Step): Frame {
  const index = previous ? previous.index + 1 : 0;
  const state = { ...previous?.state, ...step.state };
  const actor = previous && actorOf(plan, previous.state, step);
  const cells = new Map<string, string[]>();
  for (const { path, look } of allFields(plan)) {
    if (look.kind !== 'list') continue;
    const ids = previous?.cells.get(pathKey(path)) ?? [];
    const before = previous ? itemsOf(read(previous.state, path)) : [];
    const sources = alignCells(before, itemsOf(read(state, path)), look.discipline === 'queue');
    cells.set(
      pathKey(path),
      sources.map((source, at) => ids[source] ?? `${index}.${at}`),
    );
  }
  const mail = deliver(plan, { index, step, actor, before: previous });
  return { index, step, state, previous, actor, mail, cells };
}

function planAfresh({ subject, steps, sample, derived = [] }: Sources): PlannedTrace {
  const lists = Object.entries(subject.constants).filter(([, value]) => Array.isArray(value));
  const drawables: Drawable[] = [
    ...subject.variables.map((variable): Drawable => ({ ...variable, origin: 'variable' })),
    ...derived.map(({ name, doc, values }): Drawable => {
      const type = typeOfValues(values.filter((value) => value !== undefined));
      return { name, doc, type, origin: 'derived' };
    }),
    ...lists.map(([name, value]): Drawable => {
      return { name, doc: '', type: typeOfValues([value]), origin: 'constant' };
    }),
  ];
  const enriched = steps.map((step, index) => {
    const extras = derived.map(({ name, values }) => [name, values[index] ?? UNKNOWN]);
    return { ...step, state: { ...Object.fromEntries([...lists, ...extras]), ...step.state } };
  });
  const evidence = new Evidence(enriched, sample);
  const plan = infer(drawables, evidence);
  const frames: Frame[] = [];
  for (const step of enriched) frames.push(advance(plan, frames.at(-1), step));
  const warnings = [...plan.warnings, ...sayWarnings(steps)];
  return {
    plan,
    evidence,
    frames,
    constants: Object.fromEntries(lists),
    warnings,
    drawn: (step) => step,
  };
}

function planUntyped({ subject, steps, sample }: Sources): PlannedTrace {
  const types = observedTypes(subject, new Evidence(steps, sample));
  const variables = subject.variables.map((each) => ({
    ...each,
    type: types.get(each.name) ?? each.type,
  }));
  const drawnSteps: Step[] = [];
  for (const step of steps)
    drawnSteps.push(reshapeStep(step, types, drawnSteps.at(-1)?.state ?? {}));
  const planned = planAfresh({
    subject: { ...subject, variables, constants: reshapeAll(subject.constants) },
    steps: drawnSteps,
    sample: sample && {
      ...sample,
      nodes: sample.nodes.map((node) => ({ ...node, state: reshapeAll(node.state, types) })),
      edges: sample.edges.map((edge) => ({
        ...edge,
        args: reshapeAll(edge.args),
        picks: reshapeAll(edge.picks),
      })),
    },
  });
  return { ...planned, drawn: (step, before) => reshapeStep(step, types, before?.state ?? {}) };
}

/** Stands for a derived value whose evaluation failed. */
const UNKNOWN = { '#unserializable': '?' };

const cache = new WeakMap<Step[], { sources: Sources; planned: PlannedTrace }[]>();

/** The views, the captions and the exports all ask for the same one, so it is made once. */
export function planTrace({ subject, steps, sample, derived }: Sources): PlannedTrace {
  const sources = { subject, steps, sample, derived: derived?.length ? derived : undefined };
  const known = cache.get(steps) ?? [];
  const same = known.find(
    ({ sources: other }) =>
      other.subject === subject && other.sample === sample && other.derived === sources.derived,
  );
  if (same) return same.planned;
  const planned = subject.untyped ? planUntyped(sources) : planAfresh(sources);
  cache.set(steps, [{ sources, planned }, ...known.slice(0, 1)]);
  return planned;
}
