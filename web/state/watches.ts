// Expressions evaluated along the trace: the console, watches, and `val`s with a `@draw` hint.

import { computed, signal } from '@preact/signals';
import type { ItfValue, Step } from '../../wasm/results';
import type { Project } from '../../wasm/shared/project';
import { engine } from '../engine/client';
import { resource } from '../platform/resource';
import type { DerivedValue } from '../views';
import { index, steps, traceProject } from './player';
import { symbolsOf } from './symbols';

const EVALUATION_SECONDS = 10;
const MAX_CONSOLE_ENTRIES = 20;

export type Evaluation = { value: ItfValue; dependsOnOrder?: boolean } | { error: string };

/** One outcome for each state. */
async function evaluateAlong(
  project: Project,
  trace: Step[],
  expression: string,
  abort?: AbortSignal,
): Promise<Evaluation[]> {
  const limits = { signal: abort, seconds: EVALUATION_SECONDS };
  const result = await engine.evaluate(project, trace, expression, limits);
  if (result.ok) {
    const dependsOnOrder = result.stops?.includes('order');
    const outcomes = result.values ?? trace.map(() => ({ value: result.value }));
    return outcomes.map((outcome) => ({ ...outcome, dependsOnOrder }));
  }
  const error = result.errors[0]?.message ?? result.error;
  return trace.map(() => ({ error }));
}

export const watches = signal<string[]>([]);

/** For each watch, in order. */
export const watchValues = resource(() => {
  const [project, trace, expressions] = [traceProject.value, steps.value, watches.value];
  if (!project || !trace) return undefined;
  return (abort) =>
    Promise.all(expressions.map((expression) => evaluateAlong(project, trace, expression, abort)));
});

export function addWatch(expression: string): void {
  if (!watches.value.includes(expression)) watches.value = [...watches.value, expression];
}

export function removeWatch(expression: string): void {
  watches.value = watches.value.filter((watch) => watch !== expression);
}

export interface ConsoleEntry {
  expression: string;
  step: number;
  /** Undefined while it is being evaluated. */
  outcome?: Evaluation;
}

export const consoleEntries = signal<ConsoleEntry[]>([]);

export async function evaluateHere(expression: string): Promise<void> {
  const [project, trace] = [traceProject.value, steps.value];
  if (!project || !trace) return;
  const entry: ConsoleEntry = { expression, step: index.value };
  consoleEntries.value = [...consoleEntries.value, entry].slice(-MAX_CONSOLE_ENTRIES);
  const outcomes = await evaluateAlong(project, trace.slice(0, entry.step + 1), expression);
  consoleEntries.value = consoleEntries.value.map((other) =>
    other === entry ? { ...entry, outcome: outcomes.at(-1) } : other,
  );
}

const DRAW_HINT = /(^|\s)@draw\b/;
const NONE: DerivedValue[] = [];

const mayHaveDerived = computed(() =>
  Object.values(traceProject.value?.files ?? {}).some((text) => DRAW_HINT.test(text)),
);

const derivedAnswer = resource(() => {
  const [project, trace] = [traceProject.value, steps.value];
  if (!project || !trace || !mayHaveDerived.value) return undefined;
  return async (abort) => {
    const definitions = (await symbolsOf(project))?.definitions ?? [];
    const hinted = definitions.filter(({ kind, doc }) => /val$/.test(kind) && DRAW_HINT.test(doc));
    return Promise.all(
      hinted.map(async ({ name, doc }): Promise<DerivedValue> => {
        const outcomes = await evaluateAlong(project, trace, name, abort);
        const values = outcomes.map((outcome) => ('value' in outcome ? outcome.value : undefined));
        return { name, doc, values };
      }),
    );
  };
});

export const derived = computed(() => derivedAnswer.value ?? NONE);
export const derivedIsPending = computed(() => mayHaveDerived.value && !derivedAnswer.value);
