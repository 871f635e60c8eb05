// Lists the states breadth first, and keeps for each transition the choices that take it again.
#include "search/cover_graph.h"

#include "trace/order_check.h"
#include "value/collector.h"

#include <string.h>

enum { NODES_PER_CALL = 64, LEAST_COLLECTED_WORDS = 1 << 20 };

static const Model *model_of(const CoverGraph *g) { return g->plain->rt->model; }

CoverGraph *cover_graph_new(Plain *plain, uint32_t max_states, uint32_t max_steps) {
  const Model *model = plain->rt->model;
  CoverGraph *g = NEW(model->arena, CoverGraph);
  *g = (CoverGraph){.plain = plain,
                    .max_steps = max_steps,
                    .states = store_new(plain->rt->cx, MAX(model->variables.count, 1)),
                    .goal_count = 2 * model->definitions.count + 2,
                    .level_end = 1,
                    .words = {.arena = model->arena},
                    .state = NEW_ARRAY(model->arena, Value, model->variables.count + 1)};
  g->states.limit = MIN(g->states.limit, max_states);
  VEC_PUSH(plain->rt->cx, g->nodes, (CoverNode){0});
  return g;
}

static uint32_t *intern_scratch(CoverGraph *g) {
  VEC_RESERVE(g->states.cx, g->scratch, 1);
  return (uint32_t *)pool_intern(&g->words, g->scratch.items, g->scratch.count * sizeof(uint32_t));
}

static uint32_t find_move(CoverGraph *g) {
  const Plain *plain = g->plain;
  const Model *model = model_of(g);
  Context *cx = g->states.cx;
  uint32_t naming = step_naming_choice(plain);
  const Choice *call = naming == NO_CHOICE ? NULL : &plain->choices.items[naming];
  uint32_t definitions = model->definitions.count;
  g->scratch.count = 0;
  for (uint32_t i = 0; i < plain->choices.count; i++) {
    const Definition *definition = plain->choices.items[i].expr->definition;
    if (definition && definition->is_action && plain->state)
      VEC_PUSH(cx, g->scratch, definition->id);
  }
  uint32_t name = !plain->state ? definitions + 1 : call ? call->expr->definition->id : definitions;
  VEC_PUSH(cx, g->scratch, definitions + name);
  uint32_t goals = g->scratch.count;
  for (uint32_t i = 0; call && i < call->expr->count - (call->expr->op == OP_APPLY); i++)
    VEC_PUSH(cx, g->scratch, plain->cells.items[call->cells + i].value);
  uint32_t *words = intern_scratch(g);
  uint32_t *index = table_get(&g->moves_by_words, words, NULL);
  if (index) return *index;
  index = arena_copy(model->arena, &g->moves.count, 1, sizeof *index);
  VEC_PUSH(cx, g->moves, (Move){{words, goals, goals}});
  table_put(model->arena, &g->moves_by_words, words, NULL, index);
  return *index;
}

static const Words *find_trail(CoverGraph *g) {
  Arena *arena = model_of(g)->arena;
  g->scratch.count = 0;
  plain_trail(g->plain, &g->scratch);
  uint32_t *words = intern_scratch(g);
  Words *trail = table_get(&g->trails_by_words, words, NULL);
  if (trail) return trail;
  trail = arena_copy(arena, &(Words){words, g->scratch.count, g->scratch.count}, 1, sizeof *trail);
  table_put(arena, &g->trails_by_words, words, NULL, trail);
  return trail;
}

static bool all_hold(const CoverGraph *g, Entries tests) {
  for (uint32_t i = 0; i < tests.count; i++) {
    if (plain_value(g->plain, tests.items[i].function, g->state) != VALUE_TRUE) return false;
  }
  return true;
}

// Returns the node of `g->state`, or 0 if a limit leaves it out.
static uint32_t find_node(CoverGraph *g) {
  StateId id = store_find(&g->states, g->state);
  if (id != NO_STATE) return id + 1;
  Stop limit = !all_hold(g, model_of(g)->constraints) || !all_hold(g, model_of(g)->state_bounds)
                   ? STOP_CONSTRAINT
               : g->depth > g->max_steps            ? STOP_MAX_STEPS
               : g->states.count >= g->states.limit ? STOP_MAX_STATES
                                                    : STOP_PAUSED;
  if (limit != STOP_PAUSED) {
    g->limits |= STOP_BIT(limit);
    return 0;
  }
  store_add(&g->states, g->state, 1);
  VEC_PUSH(g->states.cx, g->nodes, (CoverNode){0, g->cursor, g->edges.count});
  return g->nodes.count - 1;
}

static bool on_successor(void *data, const Value *state) {
  CoverGraph *g = data;
  memcpy(g->state, state, model_of(g)->variables.count * sizeof *state);
  uint32_t to = find_node(g);
  if (to == 0) return false;
  uint32_t move = find_move(g);
  uint32_t *is_known = word_table_entry(g->states.cx, &g->known_edges, to, move);
  if (*is_known) return false;
  *is_known = true;
  const Words *trail = find_trail(g);
  VEC_PUSH(g->states.cx, g->edges, (CoverEdge){to, move, trail});
  return false;
}

static void expand(CoverGraph *g) {
  const Model *model = model_of(g);
  const Value *state = cover_state(g, g->cursor);
  context_tick(g->states.cx);
  values_collect(g->plain->values, LEAST_COLLECTED_WORDS);
  if (g->cursor == g->level_end) {
    g->depth++;
    g->level_end = g->nodes.count;
  }
  g->nodes.items[g->cursor].first_edge = g->edges.count;
  plain_successors(g->plain, state ? &model->step : &model->init, state,
                   &(ActionHooks){.data = g, .successor = on_successor});
  order_check_step(g->plain, state, NULL);
  word_table_free(g->states.cx, &g->known_edges);
  g->cursor++;
}

bool cover_graph_run(CoverGraph *g) {
  for (uint32_t i = 0; i < NODES_PER_CALL && g->cursor < g->nodes.count; i++) expand(g);
  if (g->cursor < g->nodes.count) return false;
  VEC_PUSH(g->states.cx, g->nodes, (CoverNode){.first_edge = g->edges.count});
  store_close(&g->states);
  return true;
}
