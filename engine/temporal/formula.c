// Translates a model's temporal properties into formulas over atoms.
#include "temporal/formula.h"

#include "model/derived.h"
#include "temporal/scope.h"
#include "value/set.h"

enum { MOST_PARTS = 20 * 1000 };

typedef struct {
  Model *model;
  Runtime *rt;
  Plain *plain;
  Temporal *temporal;
  Scopes scopes;
  // By expression and narrowed scope. An automaton owes equal parts once, if they are one formula.
  Table atoms, formulas[2];
  Table searched; // functions, for what is read in the next state
} Translator;

static uint32_t translate(Translator *t, const Expr *expr, const Scope *scope, bool positive);

static uint32_t remember(Translator *t, Table *table, const Expr *expr, const Scope *scope,
                         uint32_t id) {
  table_put(t->model->arena, table, expr, scope, arena_copy(t->model->arena, &id, 1, sizeof id));
  return id;
}

static Value constant_value(Translator *t, const Expr *expr, const Scope *scope) {
  if (expr->flags & (EXPR_READS | EXPR_TEMPORAL)) {
    context_raise(t->rt->cx, FAULT_UNSUPPORTED, expr->span,
                  "around a temporal operator, this must not depend on the state");
  }
  return plain_value_in_every_order(t->plain, scope_close(&t->scopes, scope, expr), NULL);
}

// The size of a formula that had `size`, with one more part.
static uint32_t grown(const Translator *t, uint32_t size, uint32_t part, Span span) {
  size += t->temporal->formulas.items[part].size;
  if (size <= MOST_PARTS) return size;
  context_raise(t->rt->cx, FAULT_TOO_LARGE, span, "this formula expands to more than %d parts",
                MOST_PARTS);
}

static uint32_t add(Translator *t, Formula formula, Span span) {
  Temporal *temporal = t->temporal;
  formula.size = 1;
  for (uint32_t i = 0; i < formula.parts.count; i++) {
    assert(formula.parts.items[i] < temporal->formulas.count); // parts come first
    formula.size = grown(t, formula.size, formula.parts.items[i], span);
    const Formula *part = &temporal->formulas.items[formula.parts.items[i]];
    formula.has_fairness |= part->has_fairness;
    formula.has_recurrence |= part->has_recurrence;
  }
  ARENA_PUSH(t->model->arena, temporal->formulas, formula);
  return temporal->formulas.count - 1;
}

static uint32_t literal(Translator *t, uint32_t atom, bool positive) {
  return add(t, (Formula){.kind = FORMULA_ATOM, .atom = atom, .positive = positive},
             t->temporal->atoms.items[atom].entry.span);
}

static uint32_t combine(Translator *t, FormulaKind kind, const uint32_t *parts, uint32_t count,
                        Span span) {
  return add(
      t,
      (Formula){.kind = kind,
                .parts = {arena_copy(t->model->arena, parts, count, sizeof *parts), count, count}},
      span);
}

static uint32_t both(Translator *t, bool is_and, uint32_t a, uint32_t b, Span span) {
  return combine(t, is_and ? FORMULA_AND : FORMULA_OR, (uint32_t[]){a, b}, 2, span);
}

// Whether the formula has a step atom that no temporal operator encloses.
static bool is_about_a_step(const Temporal *temporal, uint32_t id) {
  const Formula *formula = &temporal->formulas.items[id];
  for (uint32_t i = 0; i < formula->parts.count && formula->kind < FORMULA_ALWAYS; i++) {
    if (is_about_a_step(temporal, formula->parts.items[i])) return true;
  }
  return formula->kind == FORMULA_ATOM && is_step_atom(&temporal->atoms.items[formula->atom]);
}

// Whether stuttering steps cannot matter under `always`, for a `value` of true, or `eventually`.
static bool ignores_stuttering(const Temporal *temporal, uint32_t id, bool value) {
  const Formula *formula = &temporal->formulas.items[id];
  if (formula->kind == FORMULA_ATOM)
    return is_step_atom(&temporal->atoms.items[formula->atom]) && formula->positive != value;
  if (formula->kind >= FORMULA_ALWAYS) return false;
  bool one_decides = (formula->kind == FORMULA_OR) == value;
  for (uint32_t i = 0; i < formula->parts.count; i++) {
    if (ignores_stuttering(temporal, formula->parts.items[i], value) == one_decides)
      return one_decides;
  }
  return !one_decides;
}

_Noreturn static void refuse_step(Translator *t, Span span) {
  Sources *sources = t->model->sources;
  Wording wording = t->model->notation->word(PROBLEM_STUTTERING);
  report_error(sources, wording.code, span, "%s", wording.message)->hint = wording.hint;
  report_stop(sources);
}

static uint32_t lasting(Translator *t, bool is_always, uint32_t id, Span span) {
  Formula inner = t->temporal->formulas.items[id];
  if (inner.fairness) return id; // it is about the end of a behaviour, wherever that starts
  if (inner.kind == (is_always ? FORMULA_AND : FORMULA_OR) &&
      (inner.has_fairness || is_about_a_step(t->temporal, id))) {
    Words parts = {0};
    for (uint32_t i = 0; i < inner.parts.count; i++)
      ARENA_PUSH(t->model->arena, parts, lasting(t, is_always, inner.parts.items[i], span));
    return combine(t, inner.kind, parts.items, parts.count, span);
  }
  if (is_about_a_step(t->temporal, id) && !ignores_stuttering(t->temporal, id, is_always))
    refuse_step(t, span);
  return combine(t, is_always ? FORMULA_ALWAYS : FORMULA_EVENTUALLY, &id, 1, span);
}

// Counts the variables that a change in would change `expr`, marking them in `seen`.
static uint32_t count_named(const Expr *expr, bool *seen) {
  if (expr->op == OP_CALL && expr->count == 0) return count_named(expr->function->body, seen);
  uint32_t count = 0;
  if (expr->op == OP_VARIABLE && !seen[expr->index]) count = seen[expr->index] = true;
  bool is_injective = expr->op == OP_TUPLE || expr->op == OP_RECORD || expr->op == OP_LIST_OF ||
                      (expr->op == OP_SET_OF && expr->count == 1);
  for (uint32_t i = 0; i < expr->count && is_injective; i++)
    count += count_named(expr->operands[i], seen);
  return count;
}

static void warn_of_set_subscript(Translator *t, const Expr *subscript) {
  const Expr *value = subscript;
  while (value->op == OP_CALL && value->count == 0) value = value->function->body;
  if (value->op != OP_SET_OF || value->count < 2) return;
  report_warning(t->model->sources, "SET_SUBSCRIPT", subscript->span,
                 "this set stays the same when its members swap values")
      ->hint = "to mean that any of the variables changes, use a tuple";
}

// What a quantifier, a `match` or a fold binds is a value, and no step changes it.
static void warn_of_still_values(Translator *t, const Expr *expr) {
  if (!(expr->flags & EXPR_TEMPORAL)) return;
  bool looks_ahead = expr->op == OP_NEXT || op_has(expr->op, SUBSCRIPTED);
  if (looks_ahead && !(expr_last(expr)->flags & EXPR_READS)) {
    report_warning(t->model->sources, "NEVER_CHANGES", expr_last(expr)->span,
                   "this reads no variable, so it is the same after every step")
        ->hint = "name the variable itself here, not a value that was taken from it";
  }
  for (uint32_t i = 0; i < expr->count; i++) warn_of_still_values(t, expr->operands[i]);
  if (expr->op != OP_CALL || table_get(&t->searched, expr->function, NULL)) return;
  table_put(t->model->arena, &t->searched, expr->function, NULL, t);
  warn_of_still_values(t, expr->function->body);
}

static void add_fairness_atoms(Translator *t, const Expr *expr, const Scope *scope) {
  Expr step = *expr;
  step.op = OP_MUST_CHANGE;
  Atom atom = {ATOM_ENABLED, scope_entry(&t->scopes, scope, model_node(t->model, step, 0)),
               false,        scope_entry(&t->scopes, scope, expr->operands[0]),
               NULL,         false};
  if (count_named(expr->operands[1], NEW_ARRAY(t->model->arena, bool, t->model->variables.count)) <
      t->model->variables.count) {
    atom.subscript = scope_close(&t->scopes, scope, expr->operands[1]);
  }
  ARENA_PUSH(t->model->arena, t->temporal->atoms, atom);
  atom.kind = ATOM_TAKEN;
  ARENA_PUSH(t->model->arena, t->temporal->atoms, atom);
}

static Atom spelt_step_atom(Translator *t, AtomKind kind, Entry test, bool inverted) {
  Entry steps = test;
  steps.function = model_steps_where(t->model, test.function, !inverted);
  return (Atom){kind, test, inverted, steps, NULL, true};
}

static void add_spelt_atoms(Translator *t, const Expr *expr, const Scope *scope) {
  Arena *arena = t->model->arena;
  bool is_fairness = op_has(expr->op, LASTS);
  Expr named = *expr_last(expr);
  if (!is_fairness) named.span = expr->span;
  Entry test = scope_entry(&t->scopes, scope, model_node(t->model, named, named.flags));
  if (is_fairness) {
    const Expr *enabled = expr->operands[0];
    Entry action = {.name = test.name, .span = test.span};
    if (enabled->op == OP_ENABLED)
      action.function = scope_close(&t->scopes, scope, enabled->operands[0]);
    Atom atom = {ATOM_ENABLED, scope_entry(&t->scopes, scope, enabled), false, action, NULL, true};
    ARENA_PUSH(arena, t->temporal->atoms, atom);
  }
  Atom step =
      spelt_step_atom(t, is_fairness ? ATOM_TAKEN : ATOM_STEP, test, expr->op == OP_OR_KEEP);
  ARENA_PUSH(arena, t->temporal->atoms, step);
}

static uint32_t atom_for(Translator *t, const Expr *expr, const Scope *scope) {
  const uint32_t *known = table_get(&t->atoms, expr, scope);
  if (known) return *known;
  uint32_t id = remember(t, &t->atoms, expr, scope, t->temporal->atoms.count);
  if (op_has(expr->op, SUBSCRIPTED) && expr->index == STEP_SPELT_OUT) {
    add_spelt_atoms(t, expr, scope);
    return id;
  }
  warn_of_still_values(t, expr);
  if (op_has(expr->op, SUBSCRIPTED)) warn_of_set_subscript(t, expr->operands[1]);
  if (expr->op == OP_WEAK_FAIR || expr->op == OP_STRONG_FAIR) {
    add_fairness_atoms(t, expr, scope);
  } else {
    Atom atom = {.kind = op_has(expr->op, SUBSCRIPTED) ? ATOM_STEP : ATOM_STATE,
                 .entry = scope_entry(&t->scopes, scope, expr),
                 .inverted = expr->op == OP_OR_KEEP};
    ARENA_PUSH(t->model->arena, t->temporal->atoms, atom);
  }
  return id;
}

// Weak: always eventually disabled, or always eventually taken. Strong: eventually always disabled,
// or that.
static uint32_t translate_fairness(Translator *t, const Expr *expr, const Scope *scope,
                                   bool positive) {
  Span span = expr->span;
  uint32_t enabled = atom_for(t, expr, scope);
  bool outer_always = (expr->op == OP_WEAK_FAIR) == positive;
  uint32_t idle = lasting(t, outer_always,
                          lasting(t, !outer_always, literal(t, enabled, !positive), span), span);
  uint32_t taken =
      lasting(t, positive, lasting(t, !positive, literal(t, enabled + 1, positive), span), span);
  uint32_t id = both(t, !positive, idle, taken, span);
  Formula *formula = &t->temporal->formulas.items[id];
  if (positive) formula->fairness = expr->op == OP_WEAK_FAIR ? WEAK_FAIRNESS : STRONG_FAIRNESS;
  formula->has_fairness = positive;
  formula->atom = enabled;
  return id;
}

static uint32_t translate_junction(Translator *t, const Expr *expr, const Scope *scope,
                                   bool positive) {
  Words parts = {0};
  bool is_quantifier = expr_last(expr)->op == OP_LAMBDA;
  Walk walk = {.count = expr->count};
  t->rt->values.site = expr->span;
  if (is_quantifier)
    walk = set_walk(&t->rt->values, constant_value(t, expr->operands[0], scope), MOST_PARTS);
  for (uint32_t i = 0, size = 1; i < walk.count; i++) {
    const Scope *inner = is_quantifier ? scope_fix(&t->scopes, scope, expr_last(expr)->index,
                                                   walk_at(&t->rt->values, &walk, i))
                                       : scope;
    ARENA_PUSH(t->model->arena, parts,
               translate(t, is_quantifier ? lambda_body(expr_last(expr)) : expr->operands[i], inner,
                         positive));
    size = grown(t, size, parts.items[i], expr->span);
  }
  bool is_and = expr->op == OP_AND || expr->op == OP_ALL || expr->op == OP_FORALL;
  return combine(t, is_and == positive ? FORMULA_AND : FORMULA_OR, parts.items, parts.count,
                 expr->span);
}

// `then` where the condition is true, and `otherwise` where it is false; each with its polarity.
static uint32_t translate_choice(Translator *t, const Expr *expr, const Scope *scope,
                                 const Expr *otherwise, bool then_positive,
                                 bool otherwise_positive) {
  uint32_t cases[2];
  for (int i = 0; i < 2; i++) {
    uint32_t condition = translate(t, expr->operands[0], scope, i == 0);
    cases[i] = both(t, true, condition,
                    translate(t, i == 0 ? expr->operands[1] : otherwise, scope,
                              i == 0 ? then_positive : otherwise_positive),
                    expr->span);
  }
  return both(t, false, cases[0], cases[1], expr->span);
}

// Whether it is `always(eventually(...))` of a step.
static bool is_recurrence(const Temporal *temporal, const Formula *formula) {
  if (formula->kind != FORMULA_ALWAYS) return false;
  const Formula *inner = &temporal->formulas.items[formula->parts.items[0]];
  return inner->kind == FORMULA_EVENTUALLY && is_about_a_step(temporal, inner->parts.items[0]);
}

static bool mark_recurrences(Temporal *temporal, uint32_t premise) {
  Formula *formula = &temporal->formulas.items[premise];
  formula->has_recurrence |= is_recurrence(temporal, formula);
  for (uint32_t i = 0; i < formula->parts.count && formula->kind == FORMULA_AND; i++)
    formula->has_recurrence |= mark_recurrences(temporal, formula->parts.items[i]);
  return formula->has_recurrence;
}

static uint32_t translate_implication(Translator *t, const Expr *expr, const Scope *scope,
                                      bool positive) {
  uint32_t premise = translate(t, expr->operands[0], scope, !positive);
  if (!positive) mark_recurrences(t->temporal, premise);
  uint32_t conclusion = translate(t, expr->operands[1], scope, positive);
  if (expr->op == OP_IMPLIES) return both(t, !positive, premise, conclusion, expr->span);
  return lasting(
      t, positive,
      both(t, !positive, premise, lasting(t, !positive, conclusion, expr->span), expr->span),
      expr->span);
}

static uint32_t translate_call(Translator *t, const Expr *call, const Scope *scope, bool positive) {
  bool is_call = call->op == OP_CALL;
  const Scope *inner = is_call ? scope_enter(&t->scopes, call->function) : scope;
  for (uint32_t i = 0; i < call->count - !is_call; i++) {
    inner = scope_fix(&t->scopes, inner, (is_call ? 0 : expr_last(call)->index) + i,
                      constant_value(t, call->operands[i], scope));
  }
  return translate(t, is_call ? call->function->body : lambda_body(expr_last(call)), inner,
                   positive);
}

static uint32_t translate_anew(Translator *t, const Expr *expr, const Scope *scope, bool positive) {
  if (!(expr->flags & (EXPR_TEMPORAL | EXPR_ASSIGNS | EXPR_PENDING)))
    return literal(t, atom_for(t, expr, scope), positive);
  if (!(expr->flags & EXPR_TEMPORAL)) refuse_step(t, expr->span);
  switch (expr->op) {
  case OP_NOT: return translate(t, expr->operands[0], scope, !positive);
  case OP_AND:
  case OP_ALL:
  case OP_OR:
  case OP_ANY:
  case OP_FORALL:
  case OP_EXISTS:
  case OP_PICK: return translate_junction(t, expr, scope, positive);
  case OP_IMPLIES:
  case OP_LEADS_TO: return translate_implication(t, expr, scope, positive);
  case OP_IF: return translate_choice(t, expr, scope, expr->operands[2], positive, positive);
  case OP_CALL:
  case OP_APPLY: return translate_call(t, expr, scope, positive);
  case OP_LET: return translate(t, expr->operands[1], scope_let(&t->scopes, scope, expr), positive);
  case OP_ALWAYS:
  case OP_EVENTUALLY:
    return lasting(t, (expr->op == OP_ALWAYS) == positive,
                   translate(t, expr->operands[0], scope, positive), expr->operands[0]->span);
  case OP_OR_KEEP:
  case OP_MUST_CHANGE:
    return literal(t, atom_for(t, expr, scope), positive == (expr->op == OP_MUST_CHANGE));
  case OP_WEAK_FAIR:
  case OP_STRONG_FAIR: return translate_fairness(t, expr, scope, positive);
  default: break;
  }
  if ((expr->op == OP_EQ || expr->op == OP_NEQ) && expr->operands[0]->type->kind == TYPE_BOOL) {
    bool agrees = positive == (expr->op == OP_EQ);
    return translate_choice(t, expr, scope, expr->operands[1], agrees, !agrees);
  }
  if (!(expr->flags & EXPR_LASTS)) refuse_step(t, expr->span);
  context_raise(t->rt->cx, FAULT_UNSUPPORTED, expr->span,
                "temporal formulas combine only through Boolean operators, `if`, quantifiers and "
                "definitions");
}

static uint32_t translate(Translator *t, const Expr *expr, const Scope *scope, bool positive) {
  scope = scope_narrow(&t->scopes, scope, expr);
  const uint32_t *known = table_get(&t->formulas[positive], expr, scope);
  if (known) return *known;
  uint32_t id = translate_anew(t, expr, scope, positive);
  t->temporal->formulas.items[id].is_premise |= positive;
  return remember(t, &t->formulas[positive], expr, scope, id);
}

// Each of `firsts` together with each of `seconds`.
static Words conjoin_premises(Translator *t, Words firsts, Words seconds, Span span) {
  enum { MOST_PREMISES = 1024 };
  if (firsts.count == 0 || seconds.count == 0) return firsts.count > 0 ? firsts : seconds;
  if ((uint64_t)firsts.count * seconds.count > MAX(MAX(firsts.count, seconds.count), MOST_PREMISES))
    context_raise(t->rt->cx, FAULT_TOO_LARGE, span,
                  "this formula has more than %d combinations of fairness conditions",
                  MOST_PREMISES);
  Words joined = {0};
  for (uint32_t i = 0; i < firsts.count * seconds.count; i++)
    ARENA_PUSH(
        t->model->arena, joined,
        both(t, true, firsts.items[i / seconds.count], seconds.items[i % seconds.count], span));
  return joined;
}

// A disjunction of the negated property parts its claims, unless it stands in a premise.
static Words fairness_premises(Translator *t, uint32_t id, bool in_premise, Span span) {
  Formula formula = t->temporal->formulas.items[id];
  Words premises = {0};
  in_premise |= formula.is_premise;
  if (!formula.has_fairness && !formula.has_recurrence) return premises;
  if (formula.fairness || is_recurrence(t->temporal, &formula) ||
      (in_premise && formula.kind == FORMULA_OR)) {
    ARENA_PUSH(t->model->arena, premises, id);
    return premises;
  }
  for (uint32_t i = 0; i < formula.parts.count; i++) {
    Words more = fairness_premises(t, formula.parts.items[i], in_premise, span);
    if (formula.kind == FORMULA_AND) premises = conjoin_premises(t, premises, more, span);
    for (uint32_t j = 0; j < more.count && formula.kind != FORMULA_AND; j++)
      ARENA_PUSH(t->model->arena, premises,
                 formula.kind == FORMULA_OR
                     ? more.items[j]
                     : lasting(t, formula.kind == FORMULA_ALWAYS, more.items[j], span));
  }
  return premises;
}

static bool is_all_fairness(const Temporal *temporal, uint32_t id) {
  const Formula *formula = &temporal->formulas.items[id];
  if (formula->fairness || !formula->has_fairness) return formula->fairness;
  for (uint32_t i = 0; i < formula->parts.count; i++) {
    if (!is_all_fairness(temporal, formula->parts.items[i])) return false;
  }
  return true;
}

static void warn_if_timeless(Translator *t, const Entry *entry) {
  uint8_t flags = entry->function->body->flags;
  if (flags & EXPR_TEMPORAL || !(flags & EXPR_READS)) return;
  runtime_warn(t->rt, "NOT_TEMPORAL", entry->span, PROBLEM_NOT_TEMPORAL, entry->name);
}

Temporal *temporal_translate(Model *model, Runtime *rt) {
  Translator t = {.model = model,
                  .rt = rt,
                  .plain = plain_new(rt),
                  .temporal = NEW(model->arena, Temporal),
                  .scopes = {.model = model, .rt = rt, .pool = {.arena = model->arena}}};
  for (uint32_t i = 0; i < model->temporal.count; i++) {
    const Entry *entry = &model->temporal.items[i];
    // Judged on one step, `A.then(B)` would pass for `A and B`.
    if (entry->function->body->flags & EXPR_SEQUENCES) {
      problem_raise(&rt->values, FAULT_UNSUPPORTED,
                    expr_blame(entry->function->body, EXPR_SEQUENCES)->span,
                    PROBLEM_RUN_IN_FORMULA);
    }
    const Scope *scope = scope_enter(&t.scopes, entry->function);
    uint32_t root = translate(&t, entry->function->body, scope, false);
    if (is_about_a_step(t.temporal, root)) refuse_step(&t, entry->span);
    ARENA_PUSH(model->arena, t.temporal->roots, root);
    // `not(fairness)` assumes nothing: that no behaviour is fair is its very claim.
    bool assumes =
        !t.temporal->formulas.items[root].is_premise || !is_all_fairness(t.temporal, root);
    ARENA_PUSH(model->arena, t.temporal->premises,
               assumes ? fairness_premises(&t, root, false, entry->span) : (Words){0});
    warn_if_timeless(&t, entry);
  }
  t.temporal->goal_atom = t.temporal->atoms.count;
  if (model->goals.count > 0)
    ARENA_PUSH(model->arena, t.temporal->atoms,
               (Atom){.kind = ATOM_STATE, .entry = model->goals.items[0]});
  VEC_FREE(rt->cx, t.scopes.is_used);
  VEC_FREE(rt->cx, t.scopes.kept);
  runtime_grow(rt);
  return t.temporal;
}
