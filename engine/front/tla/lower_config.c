// Builds a model with an entry for each thing that the configuration names.
#include "front/tla/lower.h"

#include "eval/effects.h"
#include "eval/outside.h"
#include "front/tla/lowering.h"
#include "front/tla/notation.h"

enum { LONGEST_NAME = 60 };

Function *tla_begin_entry(Lowering *l) {
  l->mode = (Mode){l->state, NULL, NULL};
  l->assigned = (Assigned){0};
  l->epoch = ++l->epochs;
  return l->function = model_function(l->model);
}

// `next` is NULL for an entry that speaks of one state.
static Entry lower_entry(Lowering *l, const TlaEntry *entry, const Moment *next, bool is_formula) {
  if (!entry->formula) return (Entry){0};
  Function *function = tla_begin_entry(l);
  l->mode.next = next;
  function->body = (is_formula ? tla_formula : tla_value)(l, tla_in_root(l, entry->formula));
  return (Entry){entry->name, function, entry->span, true};
}

static void lower_entries(Lowering *l, TlaEntries entries, const Moment *next, bool are_formulas,
                          Entries *into) {
  for (uint32_t i = 0; i < entries.count; i++) {
    Entry entry = lower_entry(l, &entries.items[i], next, are_formulas);
    ARENA_PUSH(l->arena, *into, entry);
  }
}

static Entry lower_conjunction(Lowering *l, Closures conjuncts, Mode mode) {
  Function *function = tla_begin_entry(l);
  l->mode = mode;
  const Expr **parts = NEW_ARRAY(l->arena, const Expr *, conjuncts.count);
  for (uint32_t i = 0; i < conjuncts.count; i++) parts[i] = tla_formula(l, conjuncts.items[i]);
  Span span = closure_span(conjuncts.items[0]);
  function->body = tla_junction(l, OP_AND, parts, conjuncts.count, span);
  const Definition *named = parts[0]->definition;
  return (Entry){named ? named->name : sources_excerpt(l->sources, span, LONGEST_NAME), function,
                 named ? named->name_span : span, true};
}

static Specification specification_of(Lowering *l) {
  const TlaConfig *config = l->config;
  Specification specification = {0};
  if (config->specification.formula)
    tla_split_specification(l, tla_in_root(l, config->specification.formula), &specification);
  if (config->init.formula) {
    specification.init.count = 0;
    ARENA_PUSH(l->arena, specification.init, tla_in_root(l, config->init.formula));
  }
  if (config->next.formula) specification.next = tla_in_root(l, config->next.formula);
  if (specification.init.count == 0 && config->variables.count == 0) return (Specification){0};
  bool has_init = specification.init.count > 0;
  bool has_next = specification.next.node != NULL;
  if (has_init == has_next && (has_init || !config->specification.formula)) return specification;
  const TlaEntry *given = config->specification.formula ? &config->specification
                          : has_init                    ? &config->init
                                                        : &config->next;
  tla_refuse(l, "CONFIG", given->span, "a specification has the form `Init /\\ [][Next]_vars`",
             "the specification has no %s", has_init ? "next-state action" : "initial predicate");
}

// The TLA+ Toolbox writes `FALSE /\ x = 0` for a model that only evaluates constants.
static bool denies_behaviour(Lowering *l, Closure init) {
  const TlaConfig *config = l->config;
  init = tla_unfolded(l, init, NULL);
  return init.node->kind == TLA_AND && init.node->items.items[0]->kind == TLA_FALSE &&
         config->invariants.count + config->properties.count == 0 && config->assumptions.count > 0;
}

static void lower_behaviour(Lowering *l) {
  const TlaConfig *config = l->config;
  Model *model = l->model;
  Specification specification = specification_of(l);
  if (!specification.next.node || denies_behaviour(l, specification.init.items[0])) return;
  model->init = lower_conjunction(l, specification.init, (Mode){l->initial, NULL, l->initial});
  if (!config->init.formula && !model->init.function->body->definition)
    model->init.name = config->specification.name;
  model->step = lower_conjunction(l, (Closures){&specification.next, 1, 1},
                                  (Mode){l->state, l->pending, l->pending});
  const Function *fairness = NULL;
  if (specification.fairness.count > 0 && config->properties.count > 0)
    fairness = lower_conjunction(l, specification.fairness, (Mode){l->state, NULL, NULL}).function;
  for (uint32_t i = 0; i < config->properties.count; i++)
    tla_split_property(l, &config->properties.items[i], fairness);
}

static void lower_checks(Lowering *l) {
  const TlaConfig *config = l->config;
  Model *model = l->model;
  lower_entries(l, config->invariants, NULL, true, &model->invariants);
  if (config->inductive.formula) {
    Entry inductive = lower_entry(l, &config->inductive, NULL, true);
    ARENA_PUSH(l->arena, model->invariants, inductive);
    model->inductive = &model->invariants.items[model->invariants.count - 1];
  }
  lower_entries(l, config->observations, NULL, true, &model->observations);
  if (config->goal.formula) {
    Entry goal = lower_entry(l, &config->goal, NULL, true);
    ARENA_PUSH(l->arena, model->goals, goal);
  }
  lower_entries(l, config->state_constraints, NULL, true, &model->constraints);
  if (!tla_assign_hidden_variables(l))
    lower_entries(l, config->constraints, NULL, true, &model->state_bounds);
  lower_entries(l, config->postconditions, NULL, true, &model->postconditions);
  lower_entries(l, config->symmetric_sets, NULL, false, &model->symmetries);
  model->permutations = lower_entry(l, &config->symmetry, NULL, false);
  model->alias = lower_entry(l, &config->alias, l->pending, false);
}

static void list_constants(Lowering *l) {
  for (uint32_t i = 0; i < l->config->constants.count; i++) {
    TlaSymbol *constant = l->config->constants.items[i];
    if (constant->arity > 0 || !table_get(&l->overrides, constant, NULL)) continue;
    TlaNode use = {.kind = TLA_USE, .span = constant->name_span, .symbol = constant};
    TlaEntry named = {constant->name, arena_copy(l->arena, &use, 1, sizeof use), use.span};
    Entry entry = lower_entry(l, &named, NULL, false);
    if (entry.function && !(entry.function->body->flags & EXPR_READS))
      ARENA_PUSH(l->arena, l->model->constants, entry);
  }
}

static Lowering begin(Model *model, const TlaConfig *config) {
  static const Moment STATE = {.kind = MOMENT_STATE};
  static const Moment INITIAL = {.kind = MOMENT_PENDING};
  static const Moment PENDING = {.kind = MOMENT_PENDING};
  Lowering l = {.sources = model->sources,
                .arena = model->arena,
                .config = config,
                .model = model,
                .any = type_make(&model->types, TYPE_ANY, NULL, NULL, 0),
                .boolean = type_make(&model->types, TYPE_BOOL, NULL, NULL, 0),
                .integer = type_make(&model->types, TYPE_INT, NULL, NULL, 0),
                .string = type_make(&model->types, TYPE_STR, NULL, NULL, 0),
                .state = &STATE,
                .initial = &INITIAL,
                .pending = &PENDING,
                .level_variable = NO_VARIABLE};
  l.list = type_make(&model->types, TYPE_LIST, NULL, &(TypePart){NULL, l.any}, 1);
  for (uint32_t i = 0; i < config->overrides.count; i++) {
    const TlaOverride *override = &config->overrides.items[i];
    table_put(l.arena, &l.overrides, override->target, NULL, (void *) override->value);
  }
  for (uint32_t i = 0; i < config->variables.count; i++) {
    const TlaSymbol *symbol = config->variables.items[i];
    Variable variable = {.name = symbol->name,
                         .doc = symbol->doc,
                         .type = l.any,
                         .span = symbol->name_span,
                         .short_name = symbol->name,
                         .spelling = symbol->name};
    tla_add_variable(&l, variable, symbol);
  }
  return l;
}

Model *tla_lower(Sources *sources, const TlaConfig *config, const Selection *selection) {
  Arena *arena = sources->arena;
  Pool *pool = NEW(arena, Pool);
  pool->arena = arena;
  Model *model = NEW(arena, Model);
  *model = (Model){.arena = arena,
                   .sources = sources,
                   .types = {.pool = pool},
                   .name = config->root->name,
                   .checks_deadlock = config->checks_deadlock,
                   .order = selection->order,
                   .notation = &TLA_NOTATION,
                   .is_untyped = true,
                   .ranks = config->appearances};
  Lowering l = begin(model, config);
  if (selection->needs_machine) {
    tla_add_hidden_variables(&l);
    list_constants(&l);
    lower_entries(&l, config->assumptions, NULL, true, &model->assumptions);
    lower_behaviour(&l);
    lower_checks(&l);
  }
  model->expression = lower_entry(&l, &config->expression, NULL, false);
  model->outside = selection->outside;
  if (!model->outside) *(model->outside = NEW(arena, Outside)) = outside_new(arena);
  effects_survey(model);
  return model;
}
