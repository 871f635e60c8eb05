// Lowers a JSON spec to the core model, with each node tied to the key or value that it came from.
#include "front/json/notation.h"
#include "front/json/spec.h"

#include <ctype.h>
#include <string.h>

typedef struct {
  const JsonSpec *spec;
  Model *model;
  Importer importer;
  Function *function; // being built
  const Type *types[SCALAR_NONE], *sum;
  const Expr **kept; // `x' = x` for each field; the rules share these
} Lowering;

static const char *intern(const Lowering *l, const char *text) {
  return pool_string(l->model->types.pool, text);
}

static const Expr *make(Lowering *l, Op op, const Type *type, Span span,
                        const Expr *const *operands, uint32_t count) {
  return model_node(
      l->model, (Expr){.op = op, .type = type, .span = span, .operands = operands, .count = count},
      0);
}

static const Expr *formula(Lowering *l, Op op, Span span, const Expr *a, const Expr *b) {
  return make(l, op, l->types[SCALAR_BOOLEAN], span, (const Expr *[]){a, b}, b ? 2 : 1);
}

static const Expr *joined(Lowering *l, Op op, Span span, Exprs parts) {
  if (parts.count == 1 && (op == OP_AND || op == OP_OR)) return parts.items[0];
  return make(l, op, l->types[SCALAR_BOOLEAN], span, parts.items, parts.count);
}

static const Expr *untagged(Lowering *l, Scalar value, Span span) {
  static const Op OPS[] = {OP_BOOL, OP_STR, OP_INT, OP_TUPLE, OP_STR};
  Expr node = {.op = OPS[value.kind], .type = l->types[value.kind], .span = span};
  // As in Quint, a literal has no sign.
  bool is_negative = node.op == OP_INT && *value.text == '-';
  node.index = node.op == OP_BOOL && *value.text == '1';
  node.text = intern(l, value.text + is_negative);
  if (node.op == OP_BOOL) node.text = node.index ? "true" : "false";
  const Expr *literal = model_node(l->model, node, 0);
  return is_negative ? make(l, OP_NEGATE, node.type, span, &literal, 1) : literal;
}

static const Expr *truth(Lowering *l, bool value, Span span) {
  return untagged(l, (Scalar){SCALAR_BOOLEAN, value ? "1" : "0"}, span);
}

static const Expr *integer(Lowering *l, const char *digits, Span span) {
  return untagged(l, (Scalar){SCALAR_INTEGER, digits}, span);
}

static const Expr *tagged(Lowering *l, ScalarKind kind, const Expr *payload) {
  Expr node = {.op = OP_VARIANT,
               .text = intern(l, scalar_tag(kind)),
               .type = l->sum,
               .span = payload->span,
               .count = 1,
               .operands = &payload};
  return model_node(l->model, node, 0);
}

static bool is_tagged(const Lowering *l, uint32_t field) {
  return scalars_are_tagged(l->spec->fields.items[field].kinds);
}

static const Expr *literal(Lowering *l, const Clause *clause) {
  const Expr *value = untagged(l, clause->value, clause->json->span);
  return is_tagged(l, clause->field) ? tagged(l, clause->value.kind, value) : value;
}

static const Expr *variable(Lowering *l, uint32_t field, Span span) {
  const Variable *read = &l->model->variables.items[field];
  return model_node(
      l->model,
      (Expr){
          .op = OP_VARIABLE, .index = field, .text = read->name, .type = read->type, .span = span},
      0);
}

static const Expr *assignment(Lowering *l, uint32_t field, const Expr *value, Span span) {
  Expr node = {.op = OP_ASSIGN,
               .index = field,
               .text = l->model->variables.items[field].name,
               .type = l->types[SCALAR_BOOLEAN],
               .span = span,
               .count = 1,
               .operands = &value};
  return model_node(l->model, node, 0);
}

static const Expr *new_local(Lowering *l, const Type *type, Span span) {
  Expr node = {.op = OP_LOCAL, .index = l->function->locals.count, .type = type, .span = span};
  ARENA_PUSH(l->model->arena, l->function->locals, (Local){"#", type});
  return model_node(l->model, node, 0);
}

static const Expr *match_arm(Lowering *l, const char *tag, const Expr *local, const Expr *body) {
  TypePart parts[] = {{NULL, local->type}, {NULL, body->type}};
  Expr node = {.op = OP_LAMBDA,
               .index = local->index,
               .arity = 1,
               .text = tag,
               .type = type_make(&l->model->types, TYPE_OPERATOR, NULL, parts, 2),
               .span = body->span,
               .count = 1,
               .operands = &body};
  return model_node(l->model, node, 0);
}

// `body` if the field holds an integer, which it knows as the local `number`.
static const Expr *if_integer(Lowering *l, uint32_t field, const Expr *number, const Expr *body,
                              const Expr *otherwise) {
  const Expr *operands[3];
  operands[0] = variable(l, field, number->span);
  operands[1] = match_arm(l, intern(l, scalar_tag(SCALAR_INTEGER)), number, body);
  operands[2] = match_arm(l, NULL, new_local(l, l->types[SCALAR_NULL], number->span), otherwise);
  return make(l, OP_MATCH, body->type, body->span, operands, 3);
}

static const Expr *number_of(Lowering *l, uint32_t field, Span span) {
  return is_tagged(l, field) ? new_local(l, l->types[SCALAR_INTEGER], span)
                             : variable(l, field, span);
}

static const Expr *counted(Lowering *l, const Clause *update) {
  Span key = update->json->key_span;
  const Expr *operands[2];
  operands[0] = number_of(l, update->field, key);
  operands[1] = integer(l, update->value.text, update->json->members.items[0]->span);
  const Expr *sum = make(l, update->sign > 0 ? OP_ADD : OP_SUB, l->types[SCALAR_INTEGER],
                         update->json->span, operands, 2);
  if (!is_tagged(l, update->field)) return sum;
  sum = tagged(l, SCALAR_INTEGER, sum);
  return if_integer(l, update->field, operands[0], sum, variable(l, update->field, key));
}

static const Expr *integer_assertion(Lowering *l, const Clause *update) {
  Span span = member_span(update->json);
  const Expr *number = number_of(l, update->field, update->json->key_span);
  const Expr *yes = truth(l, true, span);
  const Expr *is_integer = if_integer(l, update->field, number, yes, truth(l, false, span));
  return formula(l, OP_ASSERT, span, is_integer, NULL);
}

static Exprs lower_tests(Lowering *l, Clauses tests) {
  Exprs parts = {0};
  for (uint32_t i = 0; i < tests.count; i++) {
    const Clause *test = &tests.items[i];
    Span span = member_span(test->json);
    const Expr *part = variable(l, test->field, test->json->key_span);
    if (test->value.kind == SCALAR_NONE) {
      part = truth(l, false, span);
    } else if (part->type->kind != TYPE_BOOL) {
      part = formula(l, OP_EQ, span, part, literal(l, test));
    } else if (*test->value.text == '0') {
      part = formula(l, OP_NOT, span, part, NULL);
    }
    ARENA_PUSH(l->model->arena, parts, part);
  }
  return parts;
}

static Definition *begin_definition(Lowering *l, const char *name, Span span, Span name_span) {
  Model *model = l->model;
  Definition *definition = NEW(model->arena, Definition);
  *definition = (Definition){.name = intern(l, name),
                             .doc = "",
                             .span = span,
                             .name_span = name_span,
                             .id = model->definitions.count};
  ARENA_PUSH(model->arena, model->definitions, definition);
  l->function = model_function(model);
  return definition;
}

// Returns a call of it.
static const Expr *end_definition(Lowering *l, Definition *definition, const char *identifier,
                                  const Expr *body) {
  l->function->body = body;
  definition->is_action = body->flags & EXPR_ASSIGNS;
  Expr node = {.op = OP_CALL,
               .function = l->function,
               .definition = definition,
               .text = intern(l, identifier),
               .type = body->type,
               .span = definition->name_span};
  Expr *call = model_node(l->model, node, 0);
  table_put(l->model->arena, &l->importer.calls, node.text, NULL, call);
  return call;
}

static const char *written_literal(const Json *json) {
  if (json->kind == JSON_NUMBER) return json->text;
  return json->kind == JSON_TRUE ? "true" : json->kind == JSON_FALSE ? "false" : "";
}

static const Expr *lower_rule(Lowering *l, const Rule *rule) {
  Model *model = l->model;
  Definition *definition = begin_definition(l, rule->label, rule->span, rule->label_span);
  definition->doc = rule->description;
  Exprs guards = lower_tests(l, rule->tests);
  for (uint32_t i = 0; i < rule->updates.count; i++) {
    if (rule->updates.items[i].may_misfit)
      ARENA_PUSH(model->arena, guards, integer_assertion(l, &rule->updates.items[i]));
  }
  Exprs parts = {0};
  for (uint32_t i = 0; i < guards.count + model->variables.count; i++)
    VEC_PUSH(model->arena->cx, parts,
             i < guards.count ? guards.items[i] : l->kept[i - guards.count]);
  for (uint32_t i = 0; i < rule->updates.count; i++) {
    const Clause *update = &rule->updates.items[i];
    const Json *json = update->json;
    parts.items[guards.count + update->field] =
        assignment(l, update->field, update->sign ? counted(l, update) : literal(l, update),
                   member_span(json));
    table_put(model->arena, &model->literals, definition, &model->variables.items[update->field],
              (void *)written_literal(json));
  }
  const Expr *body = joined(l, OP_ALL, rule->span, parts);
  VEC_FREE(model->arena->cx, parts);
  return end_definition(l, definition, rule->identifier, body);
}

static Entry entry_of(const Expr *call) {
  return (Entry){call->definition->name, call->function, call->span, true};
}

static void lower_actions(Lowering *l) {
  const JsonSpec *spec = l->spec;
  Model *model = l->model;
  const Expr *init = lower_rule(l, &spec->initial);
  // Through a call, so that the first step of a trace knows its definition as the others do.
  Function *start = model_function(model);
  start->body = init;
  model->init = (Entry){init->definition->name, start, init->span, true};
  Exprs calls = {0};
  for (uint32_t i = 0; i < spec->rules.count; i++)
    ARENA_PUSH(model->arena, calls, lower_rule(l, &spec->rules.items[i]));
  Definition *step =
      begin_definition(l, "step", member_span(spec->transitions), spec->transitions->key_span);
  model->step =
      entry_of(end_definition(l, step, "step", joined(l, OP_ANY, spec->transitions->span, calls)));
}

static Entry lower_condition(Lowering *l, const Condition *condition, const char *identifier) {
  const Json *json = condition->json;
  Definition *definition = begin_definition(l, condition->name, member_span(json), json->key_span);
  const Expr *body = joined(l, OP_AND, condition->tests_span, lower_tests(l, condition->tests));
  if (condition->forbids) body = formula(l, OP_NOT, json->span, body, NULL);
  return entry_of(end_definition(l, definition, identifier, body));
}

static const Expr *field_within_bound(Lowering *l, uint32_t index) {
  const Field *field = &l->spec->fields.items[index];
  Span span = field->span;
  const Expr *number = number_of(l, index, span);
  const Expr *most = integer(l, l->spec->bound, span);
  const Expr *above =
      formula(l, OP_GE, span, number, make(l, OP_NEGATE, most->type, span, &most, 1));
  Exprs ways = {0};
  ARENA_PUSH(l->model->arena, ways,
             formula(l, OP_AND, span, above, formula(l, OP_LE, span, number, most)));
  for (uint32_t i = 0; i < field->exempt.count; i++) {
    ARENA_PUSH(l->model->arena, ways,
               formula(l, OP_EQ, span, number, integer(l, field->exempt.items[i], span)));
  }
  const Expr *within = joined(l, OP_OR, span, ways);
  return is_tagged(l, index) ? if_integer(l, index, number, within, truth(l, true, span)) : within;
}

static void lower_bound(Lowering *l) {
  Model *model = l->model;
  const Json *fields = json_get(l->spec->root, "fields");
  Definition *definition =
      begin_definition(l, MACHINE_BOUND, member_span(fields), fields->key_span);
  Exprs parts = {0};
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (!l->spec->fields.items[i].may_leave) continue;
    ARENA_PUSH(model->arena, parts, field_within_bound(l, i));
    ARENA_PUSH(model->arena, model->bound.variables, model->variables.items[i].short_name);
  }
  Entry entry = entry_of(
      end_definition(l, definition, MACHINE_BOUND, joined(l, OP_AND, fields->span, parts)));
  model->bound.holds = entry.function;
  ARENA_PUSH(model->arena, model->constraints, entry);
}

static void make_types(Lowering *l) {
  static const TypeKind KINDS[] = {TYPE_BOOL, TYPE_STR, TYPE_INT, TYPE_TUPLE, TYPE_STR};
  TypePart parts[SCALAR_NONE];
  uint32_t count = 0;
  for (int kind = 0; kind < SCALAR_NONE; kind++) {
    l->types[kind] = type_make(&l->model->types, KINDS[kind], NULL, NULL, 0);
    if (!(l->spec->tags & SCALAR_BIT(kind))) continue;
    const char *tag = intern(l, scalar_tag((ScalarKind)kind));
    parts[count++] = (TypePart){tag, l->types[kind]};
    table_put(l->model->arena, &l->model->constructors, tag, NULL, (void *)tag);
  }
  if (count > 0)
    l->sum = type_make(&l->model->types, TYPE_SUM, intern(l, MACHINE_SUM), parts, count);
}

// In quotes, unless it is one word.
static const char *short_name(Arena *arena, const char *name) {
  bool is_word = *name;
  uint32_t c = 0;
  for (const char *at = name; *at && is_word;) {
    at += json_decode(at, &c);
    is_word = c < 0x80 ? isalnum((int)c) || (c && strchr("_-.", (int)c)) : c > 0xA0 && c < 0xD800;
  }
  if (is_word) return name;
  Text text = {.cx = arena->cx};
  json_quote(&text, name);
  return text_keep(&text, arena);
}

static void lower_fields(Lowering *l) {
  const JsonSpec *spec = l->spec;
  Model *model = l->model;
  uint8_t *scalars = NEW_ARRAY(model->arena, uint8_t, spec->fields.count);
  model->notation = json_notation(model, scalars);
  l->kept = NEW_ARRAY(model->arena, const Expr *, spec->fields.count);
  for (uint32_t i = 0; i < spec->fields.count; i++) {
    const Field *field = &spec->fields.items[i];
    scalars[i] = field->kinds;
    const Type *type = is_tagged(l, i) ? l->sum : l->types[__builtin_ctz(field->kinds)];
    ARENA_PUSH(model->arena, model->variables,
               (Variable){.name = intern(l, field->name),
                          .doc = "",
                          .type = type,
                          .span = field->span,
                          .short_name = short_name(model->arena, field->name),
                          .spelling = field->identifier});
    l->kept[i] = assignment(l, i, variable(l, i, field->span), field->span);
  }
}

bool json_spec_declares(const JsonSpec *spec, const char *invariant) {
  for (uint32_t i = 0; i < spec->invariants.count; i++) {
    if (strcmp(spec->invariants.items[i].name, invariant) == 0) return true;
  }
  return false;
}

static const Entry *find_entry(Entries entries, const char *name) {
  for (uint32_t i = 0; i < entries.count; i++) {
    if (strcmp(entries.items[i].name, name) == 0) return &entries.items[i];
  }
  return NULL;
}

// The model of what the selection spells in Quint, or NULL if it only names the spec's invariants.
static const Model *lower_expressions(const JsonSpec *spec, Selection rest) {
  Strings invariants = rest.invariants;
  rest.invariants = (Strings){0};
  for (uint32_t i = 0; i < invariants.count; i++) {
    if (!json_spec_declares(spec, invariants.items[i]))
      ARENA_PUSH(spec->arena, rest.invariants, invariants.items[i]);
  }
  if (rest.inductive && json_spec_declares(spec, rest.inductive)) rest.inductive = NULL;
  uint32_t listed = rest.invariants.count + rest.observations.count + rest.constraints.count +
                    rest.temporal.count;
  bool has_any =
      listed > 0 || rest.init || rest.step || rest.goal || rest.inductive || rest.expression;
  return has_any ? json_spec_lower_expressions(spec, &rest) : NULL;
}

static void select_invariant(Lowering *l, Entries declared, const Model *quint, const char *name) {
  Model *model = l->model;
  const Entry *own = find_entry(declared, name);
  const Entry *spelt = quint ? find_entry(quint->invariants, name) : NULL;
  if (find_entry(model->invariants, name)) return;
  if (own) {
    ARENA_PUSH(model->arena, model->invariants, *own);
  } else if (spelt) {
    ARENA_PUSH(model->arena, model->invariants, json_spec_import(&l->importer, *spelt));
  }
}

static void import_all(Lowering *l, Entries *into, Entries from) {
  for (uint32_t i = 0; i < from.count; i++)
    ARENA_PUSH(l->model->arena, *into, json_spec_import(&l->importer, from.items[i]));
}

static void import_expressions(Lowering *l, const Model *quint, const Selection *selection) {
  Model *model = l->model;
  if (selection->init) model->init = json_spec_import(&l->importer, quint->init);
  if (selection->step) model->step = json_spec_import(&l->importer, quint->step);
  if (selection->expression) model->expression = json_spec_import(&l->importer, quint->expression);
  import_all(l, &model->observations, quint->observations);
  import_all(l, &model->constraints, quint->constraints);
  import_all(l, &model->temporal, quint->temporal);
  import_all(l, &model->goals, quint->goals);
}

static void refuse_quint_flags(const JsonSpec *spec, const Selection *selection) {
  const char *flag = NULL;
  if (selection->main && strcmp(selection->main, spec->name) != 0) flag = "--main";
  if (selection->constants.count > 0) flag = "--const";
  if (selection->symmetry.count > 0) flag = "--symmetry";
  if (!flag) return;
  report_error(spec->sources, "USAGE", NO_SPAN, "%s does not apply to a JSON spec", flag)->hint =
      "drop it: such a spec has no modules, constants or sets";
  report_stop(spec->sources);
}

Model *json_spec_lower(const JsonSpec *spec, const Selection *selection, bool declared_goal) {
  Arena *arena = spec->arena;
  refuse_quint_flags(spec, selection);
  const Model *quint = lower_expressions(spec, *selection);
  Model *model = NEW(arena, Model);
  Lowering l = {spec, model, .importer = {.model = model}};
  *model = (Model){.arena = arena,
                   .sources = spec->sources,
                   .name = spec->name,
                   .order = selection->order,
                   .bound = {.digits = spec->bound},
                   .is_flat = true};
  model->types = quint ? quint->types : (TypeTable){.pool = NEW(arena, Pool)};
  model->types.pool->arena = arena;
  make_types(&l);
  lower_fields(&l);
  lower_actions(&l);
  if (spec->may_leave) lower_bound(&l);
  Entries declared = {0};
  for (uint32_t i = 0; i < spec->invariants.count; i++) {
    const Condition *invariant = &spec->invariants.items[i];
    ARENA_PUSH(arena, declared, lower_condition(&l, invariant, invariant->identifier));
  }
  if (spec->goal) {
    Entry goal = lower_condition(&l, spec->goal, MACHINE_GOAL);
    if (declared_goal && !selection->goal) ARENA_PUSH(arena, model->goals, goal);
  }

  if (selection->declared_invariants) model->invariants = declared;
  for (uint32_t i = 0; i < selection->invariants.count; i++)
    select_invariant(&l, declared, quint, selection->invariants.items[i]);
  if (selection->inductive) {
    select_invariant(&l, declared, quint, selection->inductive);
    model->inductive = find_entry(model->invariants, selection->inductive);
  }
  if (quint) import_expressions(&l, quint, selection);
  return model;
}

void json_spec_reword(const JsonSpec *spec, Fault *fault) {
  for (uint32_t i = 0; i < spec->rules.count && fault->kind == FAULT_RUN_TIME; i++) {
    Clauses updates = spec->rules.items[i].updates;
    for (uint32_t j = 0; j < updates.count; j++) {
      const Json *json = updates.items[j].json;
      if (!updates.items[j].may_misfit || json->key_span.start != fault->span.start) continue;
      Text text = {.cx = spec->arena->cx};
      text_format(&text, "\"%s\" meets a value that is not an integer, in the field ",
                  json->members.items[0]->key);
      json_quote(&text, json->key);
      text_shorten(&text, sizeof fault->message - sizeof "...");
      memcpy(fault->message, text_string(&text), text.bytes.count + 1);
      text_free(&text);
      fault->code = "NOT_AN_INTEGER";
      fault->hint = "set the field to an integer first, or keep this step away with \"when\"";
    }
  }
}
