// Mistakes that someone could make in the engine. Each replaces a text that its file has once.

export const FAULTS = [
  // The optimiser
  {
    name: 'a view ignores a member that looked at the total of its fold',
    file: 'engine/fast/nodes.h',
    right: 'f->latest < loop->stamp',
    wrong: 'f->latest <= loop->stamp',
  },
  {
    name: 'a `val` that is known already forgets what it read',
    file: 'engine/fast/nodes.c',
    right: '  f->latest = MAX(f->latest, lazy->stamp);\n  return lazy->value;',
    wrong: '  return lazy->value;',
  },
  {
    name: 'a quantifier stops before a member that has an error',
    file: 'engine/fast/compile.c',
    right: 'expr->flags & (EXPR_MAY_FAIL | EXPR_ASSIGNS)',
    wrong: 'expr->flags & EXPR_ASSIGNS',
  },
  {
    name: 'a memoised call does not compare its fourth argument',
    file: 'engine/fast/nodes.c',
    right: 'memcmp(memo->args, key->args, sizeof key->args)',
    wrong: 'memcmp(memo->args, key->args, 3 * sizeof(Value))',
  },
  {
    name: 'a member that is added back to a set stays removed',
    file: 'engine/fast/handle.c',
    right: 'if (shrunk != f->values->empty_set) shrunk',
    wrong: 'if (shrunk != f->values->empty_set && !adds) shrunk',
  },
  {
    name: 'cached successors outlive a new bit of a set',
    file: 'engine/fast/layout.c',
    right: 'layout->counters->state_bits = layout->bits.count;\n  layout->version++;',
    wrong:
      'layout->counters->state_bits = layout->bits.count;\n  layout->version += bit.member == NO_MEMBER || position % 32 == 0;',
  },
  {
    name: 'a prefilter treats an unseen value as the last that it saw',
    file: 'engine/fast/cache.c',
    right: 'entry[PREFILTER_CAPACITY]);',
    wrong: 'entry[PREFILTER_CAPACITY] - 1);',
  },
  {
    name: 'branches that test different variables are looked up by the first',
    file: 'engine/fast/compile_action.c',
    right: 'return a->operands[0]->index == b->operands[0]->index &&',
    wrong: 'return a->operands[0]->type == b->operands[0]->type &&',
  },
  {
    name: 'the least small integer has two representations',
    file: 'engine/value/integer.c',
    right: 'size.length <= 1 && fits_small(low)',
    wrong: 'size.length <= 1 && fits_small(low) && fits_small(-low)',
  },

  // The store
  {
    name: 'states whose hashes collide are taken for one',
    file: 'engine/space/store.c',
    right: 'store_matches(store, store_get(store, (entry & mask) - 1), state, ignored, width))',
    wrong: 'state && (ignored || width))',
  },
  {
    name: 'widening leaves out the last state of a full segment',
    file: 'engine/space/store.c',
    right: 'MIN(store->count - i * SEGMENT_STATES, SEGMENT_STATES)',
    wrong: 'MIN(store->count - i * SEGMENT_STATES, SEGMENT_STATES - 1)',
  },
  {
    name: 'a claim that has lost still counts',
    file: 'engine/space/store_claims.c',
    right: 'if (seen) claims->places[rival] = LOST;',
    wrong: 'if (seen && rival > slot + 1) claims->places[rival] = LOST;',
  },
  {
    name: 'threads add one state beyond the limit',
    file: 'engine/space/store_claims.c',
    right: 'if (id > store->limit) return false;',
    wrong: 'if (id - 1 > store->limit) return false;',
  },

  // The verdict, and its guards
  {
    name: 'a search that left out just one state counts as complete',
    file: 'engine/search/phases.c',
    right: 'levels->excluded_count > 0',
    wrong: 'levels->excluded_count > 1',
  },
  {
    name: 'one property that holds proves the undecided ones too',
    file: 'engine/trace/result.c',
    right: 'selected > 0 && proved == selected',
    wrong: 'selected > 0 && proved > 0',
  },
  {
    name: 'running out of memory in the initial states is forgotten',
    file: 'engine/search/recovery.c',
    right: '  levels->cut = stop;\n',
    wrong: '  if (search->phase != PHASE_INITIAL) levels->cut = stop;\n',
  },
  {
    name: 'the audit does not mind an initial state that is found late',
    file: 'engine/search/audit.c',
    right: 'find_state(d, state) >= level_end(d->levels, 0)',
    wrong: 'find_state(d, state) >= d->levels->store.count',
  },
  {
    name: 'the audit counts successors, and does not compare them',
    file: 'engine/search/audit.c',
    right: 'searched.sum != derived.sum',
    wrong: 'false',
  },
  {
    name: 'a counterexample is shown though one of its steps does not replay',
    file: 'engine/search/path.c',
    right: '&step) != REPLAY_VALID',
    wrong: '&step) == REPLAY_UNKNOWN',
  },
  {
    name: 'replay calls a step invalid when it only failed to guess a pick',
    file: 'engine/trace/replay.c',
    right: 'replay.guessed ? REPLAY_UNKNOWN : REPLAY_INVALID',
    wrong: 'REPLAY_INVALID',
  },
];
