// Judges the uses of the roles that a set's members have.
#include "symmetry/symmetry.h"

#include "symmetry/model_values.h"
#include "value/notation.h"
#include "value/set.h"

#include <string.h>

enum { MOST_SUGGESTIONS_TRIED = 32, SUGGESTION_WORK = 4 * 1000 * 1000 };

// Constants are evaluated by an evaluator of its own, so that the search's notes nothing of them.
typedef struct {
  Plain *plain;
  Roles roles;
  Symmetry symmetry;
  uint64_t *members; // of each set
  Value *listed;     // likewise
  uint64_t held;     // by the state
} Judge;

static Context *context_of(const Judge *judge) { return judge->plain->rt->cx; }

static const char *name_for(const Judge *judge, uint64_t members) {
  uint32_t i = 0;
  while (!(judge->members[i] & members)) i++;
  return judge->roles.sets.items[i].name;
}

_Noreturn static void refuse(const Judge *judge, Span span, uint64_t members, const char *why,
                             const char *hint) {
  context_raise_coded(context_of(judge), FAULT_RUN_TIME, span, "SYMMETRY", hint,
                      "the members of `%s` are not interchangeable: %s", name_for(judge, members),
                      why);
}

static bool is_name(const Values *values, Value value) {
  Kind kind = kind_of(values, value);
  return kind == KIND_INT || kind == KIND_STRING ||
         (kind == KIND_VARIANT && object_of(values, value)->items[0] == values->unit);
}

static void add_set(Judge *judge, uint32_t index) {
  const Entry *entry = &judge->roles.sets.items[index];
  const Expr *body = entry->function->body;
  Values *values = judge->plain->values;
  Symmetry *symmetry = &judge->symmetry;
  if (body->type->kind != TYPE_SET || body->flags & (EXPR_READS | EXPR_ASSIGNS | EXPR_TEMPORAL)) {
    problem_raise(values, FAULT_RUN_TIME, entry->span, PROBLEM_SYMMETRY_NOT_CONSTANT, entry->name);
  }
  Value set = plain_value(judge->plain, entry->function, NULL);
  if (set_count(values, set) > LIMIT_SYMMETRIC_MEMBERS - symmetry->count) {
    context_raise_coded(context_of(judge), FAULT_RUN_TIME, entry->span, "SYMMETRY",
                        "use a smaller set",
                        "with `%s`, the symmetric sets have more than %d members", entry->name,
                        LIMIT_SYMMETRIC_MEMBERS);
  }
  judge->listed[index] = set_listed(values, set);
  const Object *members = object_of(values, judge->listed[index]);
  uint32_t end = symmetry->count + members->count;
  for (uint32_t i = 0; i < members->count; i++) {
    if (!is_name(values, members->items[i])) {
      context_raise_coded(context_of(judge), FAULT_RUN_TIME, entry->span, "SYMMETRY",
                          "its members must be strings, integers, or variants with no payload",
                          "`%s` has %s, which cannot be renamed", entry->name,
                          value_brief(values, members->items[i]).text);
    }
    if (members->count == 1) return;
    judge->members[index] |= 1ULL << symmetry->count;
    symmetry->set_ends[symmetry->count] = (uint8_t)end;
    symmetry->members[symmetry->count++] = members->items[i];
  }
}

// NO_VALUE if it has none: it then fails alike in every state.
static Value constant_value(const Judge *judge, const Use *use) {
  Function alone = *use->function;
  alone.body = use->expr;
  return plain_try_value(judge->plain, &alone, NULL);
}

// A set that is given as an expression is wherever a constant equals it.
static bool is_occurrence(const Judge *judge, const Use *use, uint32_t index) {
  const Entry *set = &judge->roles.sets.items[index];
  const Expr *body = set->function->body;
  if (use->kind == USE_SET) return is_named_set(set, use->expr->function);
  bool is_named = body->op == OP_CALL && body->count == 0;
  if (use->kind != USE_CONSTANT || is_named || use->expr->type->plain != body->type->plain)
    return false;
  Value value = constant_value(judge, use);
  return value && values_equal(judge->plain->values, value, judge->listed[index]);
}

static void give_members(Judge *judge, const Use *use, uint32_t index) {
  ValueRole *role = role_find(role_part(&judge->roles, use->role, 0));
  Values *values = judge->plain->values;
  for (uint32_t other = 0; other < judge->roles.sets.count; other++) {
    if (other == index || !(role->members & judge->members[other]) || !judge->members[index] ||
        set_intersect(values, judge->listed[other], judge->listed[index]) == values->empty_set)
      continue;
    context_raise_coded(context_of(judge), FAULT_RUN_TIME, use->expr->span, "SYMMETRY",
                        "name only one of the two", "the symmetric sets `%s` and `%s` overlap",
                        judge->roles.sets.items[other].name, judge->roles.sets.items[index].name);
  }
  role->members |= judge->members[index];
}

static uint64_t members_within(const Judge *judge, const ValueRole *role) {
  context_tick(context_of(judge));
  uint64_t members = role ? role->members : 0;
  for (uint32_t i = 0; role && role->parts && i < role->type->count; i++)
    members |= members_within(judge, role->parts[i]);
  return members;
}

// Swaps of neighbours generate every renaming.
static void judge_constant(const Judge *judge, const Use *use, const ValueRole *role) {
  const Symmetry *symmetry = &judge->symmetry;
  Values *values = judge->plain->values;
  Renamer renamer = renamer_new(symmetry, values);
  Value value = constant_value(judge, use);
  values->site = use->expr->span;
  for (uint32_t i = 0; value && i < symmetry->count; i++) {
    if (i + 1 == symmetry->set_ends[i]) continue;
    Renaming swap = renaming_swap(i, i + 1);
    if (values_equal(values, rename_value(&renamer, &swap, value, role), value)) continue;
    problem_raise(values, FAULT_RUN_TIME, use->expr->span, PROBLEM_SYMMETRY_TOLD_APART,
                  name_for(judge, 1ULL << i), value_brief(values, symmetry->members[i]).text,
                  value_brief(values, symmetry->members[i + 1]).text);
  }
}

static void judge_tag(const Judge *judge, const Use *use, const ValueRole *role) {
  Values *values = judge->plain->values;
  for (uint64_t bits = role->members; bits; bits &= bits - 1) {
    const Object *member = object_of(values, judge->symmetry.members[__builtin_ctzll(bits)]);
    if (strcmp(string_of(values, member->shape), use->expr->text) != 0) continue;
    refuse(judge, use->expr->span, bits & (0 - bits),
           arena_format(judge->roles.arena, "this singles out %s", use->expr->text),
           "compare members only with each other");
  }
}

static void judge_use(const Judge *judge, const Use *use) {
  const ValueRole *role = role_close(use->role);
  Span span = use->expr->span;
  if (!role) return;
  switch (use->kind) {
  case USE_SET:
  case USE_CONSTANT: judge_constant(judge, use, role); break;
  case USE_TAG: judge_tag(judge, use, role); break;
  case USE_NUMBER:
    refuse(judge, span, role->members, "this treats one as a number",
           "members may be compared with `==`, and kept in collections, but not ordered or "
           "computed");
  case USE_NAME:
    refuse(judge, span, role->members, "this mixes them with the names of fields",
           "drop --symmetry");
  case USE_ORDER:
    problem_raise(judge->plain->values, FAULT_RUN_TIME, span,
                  use->expr->op == OP_CHOOSE ? PROBLEM_SYMMETRY_CHOICE : PROBLEM_SYMMETRY_FOLD,
                  name_for(judge, members_within(judge, role)));
  }
}

static void judge_sets(Judge *judge) {
  Roles *roles = &judge->roles;
  Symmetry *symmetry = &judge->symmetry;
  judge->members = NEW_ARRAY(roles->arena, uint64_t, roles->sets.count);
  judge->listed = NEW_ARRAY(roles->arena, Value, roles->sets.count);
  symmetry->values = judge->plain->values;
  for (uint32_t i = 0; i < roles->sets.count; i++) add_set(judge, i);
  roles_infer(roles);
  for (uint32_t i = 0; i < roles->uses.count; i++) {
    for (uint32_t set = 0; set < roles->sets.count; set++) {
      if (is_occurrence(judge, &roles->uses.items[i], set))
        give_members(judge, &roles->uses.items[i], set);
    }
  }
  // Arithmetic on members makes its constants stand out too, and is the better explanation.
  for (int constants = 0; constants < 2; constants++) {
    for (uint32_t i = 0; i < roles->uses.count; i++) {
      if ((roles->uses.items[i].kind <= USE_CONSTANT) == constants)
        judge_use(judge, &roles->uses.items[i]);
    }
  }
  symmetry->variable_count = roles->model->variables.count;
  symmetry->variables = NEW_ARRAY(roles->arena, const ValueRole *, symmetry->variable_count);
  for (uint32_t i = 0; i < symmetry->variable_count; i++) {
    symmetry->variables[i] = role_close(roles->variables[i]);
    judge->held |= members_within(judge, symmetry->variables[i]);
  }
}

static bool has_temporal(const Model *model) {
  return model->temporal.count + model->goals.count > 0;
}

const Symmetry *symmetry_check(const Model *model) {
  if (model->is_untyped) return model_values_symmetry(model);
  if (model->symmetries.count == 0) return NULL;
  if (has_temporal(model)) {
    const Entry *entry = model->temporal.count > 0 ? model->temporal.items : model->goals.items;
    context_raise_coded(
        model->arena->cx, FAULT_RUN_TIME, entry->span, "SYMMETRY",
        "check it in a run without --symmetry",
        "symmetry cannot be used for `%s`: merging states can hide or invent a loop", entry->name);
  }
  Judge *judge = NEW(model->arena, Judge);
  *judge = (Judge){.plain = plain_new(runtime_new(model)),
                   .roles = {.arena = model->arena, .model = model, .sets = model->symmetries}};
  judge_sets(judge);
  for (uint32_t i = 0; i < model->symmetries.count; i++) {
    const Entry *set = &model->symmetries.items[i];
    if (judge->members[i] & judge->held) continue;
    report_warning(model->sources, "SYMMETRY_UNUSED", set->span,
                   "the symmetry of `%s` merges no states: %s", set->name,
                   judge->members[i] ? "no variable holds its members" : "it has too few members");
  }
  return judge->held ? &judge->symmetry : NULL;
}

const Expr *symmetry_breaker(const Symmetry *symmetry, const Runtime *rt) {
  const Expr *first = NULL;
  for (uint32_t i = 0; i < rt->noted.count && symmetry->may_break; i++) {
    const Expr *expr = rt->noted.items[i];
    if (rt->notes[expr->id] & NOTE_CHOICE_NAMES && symmetry->varies[expr->id] &&
        (!first || expr->id < first->id))
      first = expr;
  }
  return first;
}

static bool may_be_symmetric(const Expr *expr) {
  if (expr->op != OP_CALL || expr->count > 0 || !expr->text || expr->flags & EXPR_READS ||
      expr->type->kind != TYPE_SET)
    return false;
  TypeKind kind = type_part(expr->type, 0)->kind;
  return kind == TYPE_INT || kind == TYPE_STR || kind == TYPE_SUM;
}

static void find_named_sets(Arena *arena, const Expr *expr, Table *seen, Entries *sets) {
  for (uint32_t i = 0; i < expr->count; i++) find_named_sets(arena, expr->operands[i], seen, sets);
  if (expr->op != OP_CALL || table_get(seen, expr->function, NULL)) return;
  table_put(arena, seen, expr->function, NULL, seen);
  if (may_be_symmetric(expr)) {
    Function *name = NEW(arena, Function);
    name->body = expr;
    ARENA_PUSH(arena, *sets, (Entry){.name = expr->text, .function = name, .span = expr->span});
  }
  find_named_sets(arena, expr->function->body, seen, sets);
}

static void try_sets(void *data) { judge_sets(data); }

// Each trial has a budget of work, and leaves the work clock as it was.
static bool are_useful(Plain *plain, Entries sets) {
  Context *cx = plain->rt->cx;
  Arena arena = {.cx = cx};
  Judge judge = {.plain = plain,
                 .roles = {.arena = &arena, .model = plain->rt->model, .sets = sets}};
  uint64_t work = cx->work;
  cx->work_limit = work + SUGGESTION_WORK;
  bool is_useful = plain_try(plain, try_sets, &judge) && judge.members[sets.count - 1] & judge.held;
  cx->work_limit = 0;
  cx->work = cx->next_poll = work;
  arena_free(&arena);
  return is_useful;
}

Strings symmetry_suggest(const Model *model) {
  Strings names = {0};
  Entries sets = {0};
  Table seen = {0};
  if (has_temporal(model) || model->is_untyped) return names;
  find_named_sets(model->arena, model->step.function->body, &seen, &sets);
  find_named_sets(model->arena, model->init.function->body, &seen, &sets);
  Plain *plain = sets.count > 0 ? plain_new(runtime_new(model)) : NULL;
  for (uint32_t i = 0; i < MIN(sets.count, MOST_SUGGESTIONS_TRIED); i++) {
    // Those that have passed are kept at the front.
    sets.items[names.count] = sets.items[i];
    if (are_useful(plain, (Entries){sets.items, names.count + 1, 0}))
      ARENA_PUSH(model->arena, names, sets.items[i].name);
  }
  return names;
}
