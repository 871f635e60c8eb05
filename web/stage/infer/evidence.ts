// The states and transitions that inference looks at, indexed by value path.

import type { Bindings, GraphResult, ItfValue, Step, ValuePath } from '../../../wasm/results';
import { pathKey } from '../../values/paths';
import { distinct, entriesOf, keyOf, partOf } from '../values';

export interface Transition {
  from: number;
  to: number;
  action: string;
  /** Its arguments, then its picks. */
  bindings: [name: string, value: ItfValue][];
}

export interface Change {
  path: ValuePath;
  before: ItfValue;
  after: ItfValue;
  transition: Transition;
}

type Column = (ItfValue | undefined)[];

/** A dense graph has many times more edges than it takes to see how its values behave. */
const MAX_SAMPLED_TRANSITIONS = 6000;

export function bindingsOf({ args, picks }: Pick<Step, 'args' | 'picks'>): [string, ItfValue][] {
  return [...Object.entries(args ?? {}), ...Object.entries(picks ?? {})];
}

export class Evidence {
  readonly states: Bindings[];
  readonly transitions: Transition[];
  readonly #columns = new Map<string, Column>();
  readonly #changes = new Map<string, Change[]>();

  /** The sample comes first, so that orders of appearance do not depend on the trace. */
  constructor(steps: Step[], sample: GraphResult | undefined) {
    const sampled = sample?.nodes.flatMap(({ state }) => (state ? [state] : [])) ?? [];
    const edges = sampled.length === sample?.nodes.length ? sample.edges : [];
    const share = MAX_SAMPLED_TRANSITIONS / edges.length;
    // The golden ratio spreads the choice, where a fixed stride could skip one action every time.
    const kept = edges.filter((_, index) => (index * 0.618_033_988_75) % 1 < share);
    const traced = steps.slice(1).map((step, index) => {
      const from = sampled.length + index;
      return { ...step, from, to: from + 1 };
    });
    this.states = [...sampled, ...steps.map(({ state }) => state)];
    this.transitions = [...kept, ...traced].map((edge) => ({
      from: edge.from,
      to: edge.to,
      action: edge.label ?? '',
      bindings: bindingsOf(edge),
    }));
  }

  /** The value in each state. */
  column(path: ValuePath): Column {
    let column = this.#columns.get(pathKey(path));
    if (!column) {
      const [variable, ...keys] = path;
      const key = keys.pop();
      column =
        key === undefined
          ? this.states.map((state) => state[variable])
          : descend(this.column([variable, ...keys]), key);
      this.#columns.set(pathKey(path), column);
    }
    return column;
  }

  /** The different values at any of the paths, in order of appearance. */
  seen(paths: ValuePath[]): ItfValue[] {
    return distinct(paths.flatMap((path) => this.column(path)));
  }

  changes(paths: ValuePath[]): Change[] {
    return paths.flatMap((path) => this.#changesAt(path));
  }

  #changesAt(path: ValuePath): Change[] {
    let changes = this.#changes.get(pathKey(path));
    if (!changes) {
      const column = this.column(path);
      const keys = column.map(keyOf);
      changes = [];
      for (const transition of this.transitions) {
        const [before, after] = [column[transition.from], column[transition.to]];
        if (before === undefined || after === undefined) continue;
        if (keys[transition.from] === keys[transition.to]) continue;
        changes.push({ path, before, after, transition });
      }
      this.#changes.set(pathKey(path), changes);
    }
    return changes;
  }
}

/** A map's key is nearly always where it was in the state before, which saves the search. */
function descend(column: Column, key: ItfValue): Column {
  const wanted = keyOf(key);
  let position = 0;
  return column.map((value) => {
    const entries = entriesOf(value);
    if (entries.length === 0) return partOf(value, key);
    if (keyOf(entries[position]?.[0]) !== wanted) {
      position = entries.findIndex(([candidate]) => keyOf(candidate) === wanted);
    }
    return entries[position]?.[1];
  });
}
