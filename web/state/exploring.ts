// Exploring by hand. A move that leaves the trace starts a branch, and the original is kept.

import { batch, computed, signal } from '@preact/signals';
import type { Step } from '../../wasm/results';
import { plural } from '../../wasm/shared/format';
import { sameValue } from '../../wasm/shared/itf';
import type { Options } from '../../wasm/shared/options';
import { engine } from '../engine/client';
import { supports } from '../languages/languages';
import { resource } from '../platform/resource';
import { searchFrom } from '../trace/graph';
import { sameCall } from '../trace/retry';
import {
  affordableStates,
  isRun,
  type Trace,
  traceIds,
  traceOfReplay,
  tracesOfResult,
  violationOf,
} from '../trace/trace';
import { basis } from './checking';
import { notify } from './notices';
import {
  addAndShow,
  index,
  lastIndex,
  playing,
  putTrace,
  seek,
  showTrace,
  steps,
  trace,
  traceProject,
  traces,
} from './player';

/** Scrubbing passes over states faster than this, and asks about none of them. */
const SETTLE_MILLISECONDS = 60;

const MAX_STATES_FROM_HERE = 20_000;

export const moves = resource(() => {
  const project = traceProject.value;
  const prefix = steps.value?.slice(0, index.value + 1);
  if (!project || !prefix || playing.value || !isRun(trace.value)) return undefined;
  return (abort) => engine.moves(project, prefix, { signal: abort, seconds: 10 });
}, SETTLE_MILLISECONDS);

const atStart = computed(() => index.value === 0 && !playing.value && isRun(trace.value));

export const initialStates = resource(() => {
  const project = traceProject.value;
  if (!project || !atStart.value) return undefined;
  return (abort) => engine.moves(project, undefined, { signal: abort, seconds: 10 });
}, SETTLE_MILLISECONDS);

export function groupedByAction(enabled: Step[]): Step[] {
  const labels = [...new Set(enabled.map(({ label }) => label))];
  return labels.flatMap((label) => enabled.filter((move) => move.label === label));
}

/** In the order that they are listed and numbered. */
export const enabledMoves = computed(() =>
  groupedByAction(moves.value?.ok ? moves.value.enabled : []),
);

const pointedMove = signal<Step>();
export const previewed = computed(() =>
  enabledMoves.value.find((move) => move === pointedMove.value),
);

export function preview(move: Step | undefined): void {
  pointedMove.value = move;
}

export function isNextInTrace(move: Step): boolean {
  const next = steps.value?.[index.value + 1];
  return next !== undefined && sameValue(next.state, move.state) && sameCall(next, move);
}

function branchName(): Pick<Trace, 'id' | 'title'> {
  let number = 1;
  while (traces.value.some(({ id }) => id === `branch:${number}`)) number++;
  return { id: `branch:${number}`, title: `Branch ${number}` };
}

/** Asks whether an invariant fails where a branch now ends. */
async function judge({ id, project, steps: judged }: Trace): Promise<void> {
  const replay = await engine.replay(project, judged, {});
  const current = traces.value.find((other) => other.id === id && other.steps === judged);
  const violation = replay.ok && replay.valid ? violationOf(replay) : undefined;
  if (current && violation) putTrace({ ...current, violation });
}

function reshape(branch: Trace, newSteps: Step[]): Trace {
  const reshaped = { ...branch, steps: newSteps, violation: undefined, ending: undefined };
  void judge(reshaped);
  return reshaped;
}

export function take(move: Step): void {
  const current = trace.value;
  if (!current) return;
  const at = index.value;
  batch(() => {
    if (!isNextInTrace(move)) {
      const extendsBranch = current.fork !== undefined && at === lastIndex.value;
      const branch = extendsBranch
        ? current
        : { ...current, ...branchName(), fork: { id: current.id, index: at } };
      addAndShow(reshape(branch, [...current.steps.slice(0, at + 1), move]), at);
    }
    seek(at + 1);
  });
}

export function takeRandomMove(): void {
  const move = enabledMoves.value[Math.floor(Math.random() * enabledMoves.value.length)];
  if (move) take(move);
}

export function startFrom(initial: Step): void {
  const current = trace.value;
  if (!current) return;
  const fork = { id: current.id, index: 0 };
  addAndShow(reshape({ ...current, ...branchName(), fork }, [initial]), 0);
}

export const canUndo = computed(() => trace.value?.fork !== undefined);

/** Takes back a branch's last move; taking back its only one returns to the trace that it left. */
export function undo(): void {
  const branch = trace.value;
  const fork = branch?.fork;
  if (!branch || !fork) return;
  batch(() => {
    if (lastIndex.value > fork.index + 1) {
      addAndShow(reshape(branch, branch.steps.slice(0, -1)), 'end');
      return;
    }
    traces.value = traces.value
      .filter((other) => other !== branch)
      .map((other) =>
        other.fork?.id === branch.id ? { ...other, fork: { ...other.fork, id: fork.id } } : other,
      );
    showTrace(fork.id, fork.index);
  });
}

/** Shows a run that was pieced together from the state graph. */
export async function showPath(path: Step[]): Promise<void> {
  const project = traceProject.value;
  if (!project) return;
  const replay = await engine.replay(project, path, {});
  const name = { id: 'picked', title: 'Run to the chosen state' };
  const picked = replay.ok ? traceOfReplay(name, project, replay) : undefined;
  if (picked && traceProject.value === project) addAndShow(picked, 'end');
}

export const searchingAside = signal(false);

/** Runs a check of its own, and shows the trace that it finds. Returns why not, if it finds none. */
async function findRun(extra: Options, id: string): Promise<string | undefined> {
  const project = basis.value?.project;
  if (!project) return undefined;
  searchingAside.value = true;
  const only = {
    invariant: [],
    observation: undefined,
    temporal: undefined,
    goal: undefined,
    deadlock: undefined,
    'inductive-invariant': undefined,
    symmetry: undefined,
    'no-goal': supports(project, 'goal'),
    timeout: 10,
  };
  const asked = { ...project, options: { ...project.options, ...only, ...extra } };
  const result = await engine.check(asked, {});
  searchingAside.value = false;
  if (!result.ok) return result.errors[0]?.message ?? result.error;
  const found = tracesOfResult(project, result).find((candidate) => candidate.id === id);
  if (found && basis.value?.project === project) addAndShow(found, 'play');
  if (found) return undefined;
  if (result.reachable_states === null) {
    const covered = result.bound ?? -1;
    return covered < 0 ? 'The solver gave no answer.' : `None within ${plural(covered, 'step')}.`;
  }
  const states = plural(result.reachable_states, 'state');
  if (!result.exhaustive) return `None in the first ${states}.`;
  return `There is none among all ${states}${result.stops.includes('order') ? ` that one order of ${result.untyped ? 'CHOOSE' : 'the folds'} gives` : ''}.`;
}

export function findStateWhere(condition: string): Promise<string | undefined> {
  return findRun({ observation: [condition] }, traceIds.observation(condition));
}

export async function showDeadlock(): Promise<void> {
  const problem = await findRun({ deadlock: true }, traceIds.deadlock);
  if (problem) notify(`No deadlock could be shown. ${problem}`);
}

/** Continues the run at the cursor to the nearest failure. Returns why not, if there is none. */
export async function checkFromHere(): Promise<string | undefined> {
  const [current, at] = [trace.value, index.value];
  if (!current) return undefined;
  const { project } = current;
  const around = current.steps.slice(0, at + 1);
  const maxNodes = around.length + affordableStates(MAX_STATES_FROM_HERE, around);
  searchingAside.value = true;
  const graph = await engine.graph(project, { maxNodes, around }, {});
  searchingAside.value = false;
  if (!graph.ok) return graph.error;
  const { run, searched, complete } = searchFrom(graph, graph.trace_nodes?.at(-1) ?? 0);
  if (!run) {
    const states = plural(searched, 'state');
    return complete
      ? `No invariant fails in any state reachable from here (${states}).`
      : `Nothing found in the nearest ${states}. This is not a pass.`;
  }
  if (run.length === 0) return 'An invariant fails right here.';
  const replay = await engine.replay(project, [...around, ...run], {});
  if (!replay.ok) return replay.error;
  const found = traceOfReplay(branchName(), project, replay);
  if (found && traceProject.value === project) {
    addAndShow({ ...found, fork: { id: current.id, index: at } }, 'end');
  }
  return undefined;
}
