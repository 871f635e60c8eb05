// The symbolic states of a run, step by step, and the trace that a solution gives.
#include "symbolic/unrolling.h"

static void list_quantified(Unrolling *unrolling, const Transition *step) {
  Syms *s = unrolling->encoder->syms;
  Words *terms = &unrolling->quantified;
  sym_list_quantified(s, sym_bool(s, step->enabled.holds), terms);
  sym_list_quantified(s, sym_bool(s, step->enabled.fails), terms);
  for (uint32_t i = 0; i < unrolling->encoder->model->variables.count; i++)
    sym_list_quantified(s, step->state[i], terms);
  for (uint32_t i = 0; i < step->decisions.count; i++) {
    sym_list_quantified(s, sym_bool(s, step->decisions.items[i].is_met), terms);
    sym_list_quantified(s, step->decisions.items[i].picked, terms);
  }
}

const Transition *unrolling_step(Unrolling *unrolling, uint32_t index) {
  const Model *model = unrolling->encoder->model;
  while (unrolling->steps.count <= index) {
    uint32_t count = unrolling->steps.count;
    Transition next =
        encode_transition(unrolling->encoder, count == 0 ? &model->init : &model->step,
                          count == 0 ? NULL : unrolling->steps.items[count - 1].state);
    list_quantified(unrolling, &next);
    ARENA_PUSH(model->arena, unrolling->steps, next);
  }
  return &unrolling->steps.items[index];
}

void unrolling_disagree(const Encoder *encoder, const Entry *entry) {
  context_raise(encoder->model->arena->cx, FAULT_INTERNAL, entry->span,
                "the solver's solution does not replay: the evaluator disagrees about `%s`",
                entry->name);
}

typedef struct {
  Encoder *encoder;
  const Entry *action;
  const Value *before, *after;
  Words trail;
  Step step;
} Retake;

static bool on_successor(void *data, const Value *state) {
  Retake *retake = data;
  retake->step = step_describe(retake->encoder->plain, retake->action, state);
  return true;
}

static void take(void *data) {
  Retake *retake = data;
  ActionHooks hooks = {
      .data = retake, .successor = on_successor, .target = retake->after, .trail = &retake->trail};
  plain_successors(retake->encoder->plain, retake->action, retake->before, &hooks);
}

static Retake prepare(const Unrolling *unrolling, Solution *solution, Trace trace) {
  Encoder *e = unrolling->encoder;
  Retake retake = {.encoder = e,
                   .action = trace.count == 0 ? &e->model->init : &e->model->step,
                   .before = last_state(trace)};
  Decisions decisions = unrolling->steps.items[trace.count].decisions;
  for (uint32_t i = 0; i < decisions.count; i++) {
    const Decision *decision = &decisions.items[i];
    if (!solution_holds(solution, decision->is_met)) continue;
    uint32_t taken =
        decision->picked ? sym_solve(e->syms, solution, decision->picked) : decision->branch;
    ARENA_PUSH(e->model->arena, retake.trail, decision->expr->id);
    ARENA_PUSH(e->model->arena, retake.trail, taken);
  }
  return retake;
}

static const Value *solve_state(Encoder *e, Solution *solution, SymState state) {
  Value *values = NEW_ARRAY(e->model->arena, Value, e->model->variables.count);
  for (uint32_t i = 0; i < e->model->variables.count; i++)
    values[i] = sym_solve(e->syms, solution, state[i]);
  return values;
}

Trace unrolling_replay(const Unrolling *unrolling, Solution *solution, uint32_t last) {
  Encoder *e = unrolling->encoder;
  Context *cx = e->model->arena->cx;
  Trace trace = {0};
  for (uint32_t i = 0; i <= last; i++) {
    Retake retake = prepare(unrolling, solution, trace);
    retake.after = solve_state(e, solution, unrolling->steps.items[i].state);
    if (i == 0 && unrolling->starts_anywhere) {
      retake.step = (Step){.state = retake.after,
                           .is_initial = true,
                           .is_assumed = true,
                           .label = "any state",
                           .span = e->model->step.span};
    } else if (!plain_try(e->plain, take, &retake) && cx->fault.kind != FAULT_RUN_TIME) {
      context_reraise(cx);
    }
    if (!retake.step.state) unrolling_disagree(e, retake.action);
    ARENA_PUSH(e->model->arena, trace, retake.step);
  }
  return trace;
}

void unrolling_replay_failure(const Unrolling *unrolling, Solution *solution, Trace trace) {
  Retake retake = prepare(unrolling, solution, trace);
  if (plain_try(unrolling->encoder->plain, take, &retake))
    unrolling_disagree(unrolling->encoder, retake.action);
  Context *cx = unrolling->encoder->model->arena->cx;
  if (cx->fault.kind != FAULT_RUN_TIME) context_reraise(cx);
}
