// "Did my fix work?" A fix usually changes the states too, by adding a variable or a case, so the
// old counterexample is followed by its actions, arguments and picks rather than by its states.
// Only where an action is gone do its states decide, since renaming one is no fix.

import type {
  Bindings,
  BlockedMove,
  Failure,
  MovesResult,
  ReplayResult,
  Step,
} from '../../wasm/results';
import { type Call, formatValue } from '../../wasm/shared/format';
import { sameValue } from '../../wasm/shared/itf';

export interface Retry {
  /** The steps that the new spec can still take. */
  steps: Step[];
  /** The first step that it cannot, with the false guard if the action still exists. */
  stuck?: { wanted: Step; blocked: BlockedMove | undefined };
}

/** The moves after a trace; the initial states for an empty one. */
export type MovesAfter = (steps: Step[]) => Promise<MovesResult | Failure>;

function agree(a: Bindings = {}, b: Bindings = {}): boolean {
  return Object.entries(a).every(([name, value]) => !(name in b) || sameValue(value, b[name]));
}

export function sameCall(a: Call, b: Call): boolean {
  return a.label === b.label && agree(a.args, b.args) && agree(a.picks, b.picks);
}

export function callsOf(steps: Step[]): Step[] {
  return steps.map((step) => ({ ...step, state: {} }));
}

export function statesOf(steps: Step[]): Step[] {
  return steps.map(({ state }) => ({ label: null, state }));
}

function closest(candidates: Step[], wanted: Step): Step | undefined {
  const likeness = ({ state }: Step) =>
    Object.entries(state).filter(([name, value]) => sameValue(value, wanted.state[name])).length;
  return candidates.reduce<Step | undefined>(
    (best, candidate) => (best && likeness(best) >= likeness(candidate) ? best : candidate),
    undefined,
  );
}

/** Undefined if the engine could not list enough moves to tell. */
export async function retry(old: Step[], movesAfter: MovesAfter): Promise<Retry | undefined> {
  const steps: Step[] = [];
  for (const wanted of old) {
    const moves = await movesAfter(steps);
    if (!moves.ok) return undefined;
    const isStart = steps.length === 0;
    const alike = moves.enabled.filter((move) => isStart || sameCall(move, wanted));
    const taken = closest(alike, wanted);
    if (taken) {
      steps.push(taken);
      continue;
    }
    const blocked = moves.blocked.find((move) => sameCall(move, wanted));
    if (isStart || (moves.truncated && !blocked)) return undefined;
    return { steps, stuck: { wanted, blocked } };
  }
  return { steps };
}

/** A step action, in Quint, that makes only these calls. */
function onlyCalls(calls: Call[]): string {
  const texts = calls.map(({ label, args = {} }) => {
    const values = Object.values(args).map((value) => formatValue(value));
    return values.length > 0 ? `${label}(${values.join(', ')})` : label;
  });
  return `any { ${[...new Set(texts)].join(', ')} }`;
}

/**
 * For moves too many to list. `replay` was given the old calls and picks alone; where it stops, the
 * false guard is looked for under a step action that leaves nothing to pick.
 */
export async function retryUnlisted(
  old: Step[],
  replay: ReplayResult | Failure,
  movesUnder: (step: string, steps: Step[]) => Promise<MovesResult | Failure>,
): Promise<Retry | undefined> {
  if (!replay.ok || replay.trace.length === 0) return undefined;
  const steps = replay.trace;
  if (!steps.every((step, at) => at === 0 || sameCall(step, old[at] ?? step))) return undefined;
  const wanted = old[steps.length];
  if (!wanted) return { steps };
  const moves = await movesUnder(onlyCalls([...steps.slice(1), wanted]), steps);
  if (!moves.ok || moves.enabled.some((move) => sameCall(move, wanted))) return undefined;
  const blocked = moves.blocked.find((move) => sameCall(move, wanted));
  return blocked && { steps, stuck: { wanted, blocked } };
}
