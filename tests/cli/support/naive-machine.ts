// Checks a JSON state machine in the plainest way, with nothing from the engine.

const plain = (value) => (typeof value === 'boolean' ? Number(value) : value);
const matches = (state, tests) =>
  Object.entries(tests ?? {}).every(([field, value]) => plain(state[field]) === plain(value));

export const satisfies = (state, { forbid, require }) =>
  forbid ? !matches(state, forbid) : matches(state, require);

/** The next state; 'error' if it counts what is no integer; undefined if the rule is not enabled. */
export function applyRule(state, { when, set }) {
  if (!matches(state, when)) return undefined;
  const next = { ...state };
  for (const [field, update] of Object.entries<{ incr?: number; decr?: number }>(set)) {
    const counts = update !== null && typeof update === 'object';
    if (counts && !Number.isInteger(plain(state[field]))) return 'error';
    next[field] = counts ? plain(state[field]) + (update.incr ?? 0) - (update.decr ?? 0) : update;
  }
  return next;
}

function explore(spec, bound) {
  const keyOf = (state) => JSON.stringify(spec.fields.map((field) => plain(state[field])));
  const isOutside = (value) => Number.isInteger(value) && Math.abs(value) > bound;
  const seen = new Map([[keyOf(spec.initial), { state: spec.initial, depth: 0, sources: [] }]]);
  let escapes = false;
  let errorDepth = Infinity;
  for (const node of seen.values()) {
    for (const next of spec.transitions.map((rule) => applyRule(node.state, rule))) {
      if (next === 'error') errorDepth = Math.min(errorDepth, node.depth);
      else if (next && Object.values(next).some(isOutside)) escapes = true;
      else if (next) {
        const key = keyOf(next);
        if (!seen.has(key)) seen.set(key, { state: next, depth: node.depth + 1, sources: [] });
        seen.get(key).sources.push(node);
      }
    }
  }
  return { nodes: [...seen.values()].filter((n) => n.depth <= errorDepth), escapes, errorDepth };
}

/**
 * `invariants` and `goal` have `holds`, and the `steps` of a shortest counterexample. `states` are
 * those inside the bound, or null after an error.
 */
export function checkNaively(spec, bound) {
  const { nodes, escapes, errorDepth } = explore(spec, bound);
  const hasError = errorDepth < Infinity;
  const exhaustive = !escapes && !hasError;
  const outcome = (bad) =>
    bad ? { holds: false, steps: bad.depth } : { holds: exhaustive || null, steps: null };
  const invariants = Object.fromEntries(
    Object.entries(spec.invariants ?? {}).map(([name, condition]) => [
      name,
      outcome(nodes.find(({ state }) => !satisfies(state, condition as never))),
    ]),
  );
  const hopeful = new Set(nodes.filter(({ state }) => spec.goal && satisfies(state, spec.goal)));
  const goalStates = hopeful.size;
  for (const node of hopeful) for (const source of node.sources) hopeful.add(source);
  const goal = spec.goal && outcome(exhaustive && nodes.find((node) => !hopeful.has(node)));
  const isRefuted = [...Object.values(invariants), goal].some((one) => one?.holds === false);
  const otherwise = hasError ? 'BAD_SPEC' : exhaustive ? 'PROVED' : 'UNDETERMINED';
  return {
    verdict: isRefuted ? 'REFUTED' : otherwise,
    exhaustive,
    escapes,
    states: hasError ? null : nodes.length,
    invariants,
    goal,
    goalStates,
  };
}
