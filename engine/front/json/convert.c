// Writes a JSON spec as a Quint module, in the same terms as lower.c builds its model.
#include "front/json/spec.h"

#include <string.h>

typedef struct {
  const JsonSpec *spec;
  Text out;
  bool encodes;           // some string cannot be a Quint literal
  const Clause **updates; // of one rule, by field
} Converter;

// The bytes of the character at `at` if a Quint string cannot hold it, and else 0.
static size_t unwritable_size(const char *at) {
  uint32_t c = 0;
  size_t size = json_decode(at, &c);
  return c < ' ' || c == '"' || (c >= 0x7F && c < 0xA0) || c >> 11 == 0x1B ? size : 0;
}

static bool has_unwritable(Clauses clauses) {
  for (uint32_t i = 0; i < clauses.count; i++) {
    Scalar value = clauses.items[i].value;
    uint32_t c = 0;
    for (const char *at = value.text; value.kind == SCALAR_TEXT && *at; at += json_decode(at, &c)) {
      if (unwritable_size(at)) return true;
    }
  }
  return false;
}

static bool needs_encoding(const JsonSpec *spec) {
  bool needs =
      has_unwritable(spec->initial.updates) || (spec->goal && has_unwritable(spec->goal->tests));
  for (uint32_t i = 0; i < spec->rules.count; i++) {
    needs |= has_unwritable(spec->rules.items[i].tests);
    needs |= has_unwritable(spec->rules.items[i].updates);
  }
  for (uint32_t i = 0; i < spec->invariants.count; i++)
    needs |= has_unwritable(spec->invariants.items[i].tests);
  return needs;
}

// Quint has no escapes. Percent-encoding keeps different strings different.
static void write_string(Converter *c, const char *string) {
  text_char(&c->out, '"');
  for (uint32_t code = 0; *string;) {
    bool is_encoded = unwritable_size(string) || (c->encodes && *string == '%');
    for (size_t left = json_decode(string, &code); left > 0; left--, string++)
      text_format(&c->out, is_encoded ? "%%%02X" : "%c", (unsigned char)*string);
  }
  text_char(&c->out, '"');
}

static void write_value(Converter *c, const Field *field, Scalar value) {
  bool is_tagged = scalars_are_tagged(field->kinds);
  if (is_tagged) text_add(&c->out, scalar_tag(value.kind));
  if (value.kind == SCALAR_NULL) return;
  if (is_tagged) text_char(&c->out, '(');
  if (value.kind == SCALAR_BOOLEAN) {
    text_add(&c->out, *value.text == '1' ? "true" : "false");
  } else if (value.kind == SCALAR_INTEGER) {
    text_add(&c->out, value.text);
  } else {
    write_string(c, value.text);
  }
  if (is_tagged) text_char(&c->out, ')');
}

static void write_test(Converter *c, const Clause *test) {
  const Field *field = &c->spec->fields.items[test->field];
  if (test->value.kind == SCALAR_NONE) {
    text_format(&c->out, "false /* %s holds no value of that kind */", field->identifier);
  } else if (field->kinds == SCALAR_BIT(SCALAR_BOOLEAN)) {
    text_format(&c->out, *test->value.text == '1' ? "%s" : "not(%s)", field->identifier);
  } else {
    text_format(&c->out, "%s == ", field->identifier);
    write_value(c, field, test->value);
  }
}

static void write_comment(Converter *c, const char *indent, const char *text) {
  while (*text) {
    size_t length = strcspn(text, "\n");
    text_format(&c->out, "%s/// ", indent);
    text_visible(&c->out, text, length);
    text_char(&c->out, '\n');
    text += length + (text[length] == '\n');
  }
}

static void write_former_name(Converter *c, const char *name, const char *identifier) {
  if (strcmp(name, identifier) == 0) return;
  text_add(&c->out, "  /// ");
  json_quote(&c->out, name);
  text_add(&c->out, " in the JSON spec\n");
}

static const char *type_name(ScalarKind kind) {
  return kind == SCALAR_BOOLEAN ? "bool" : kind == SCALAR_INTEGER ? "int" : "str";
}

static void write_state(Converter *c) {
  const JsonSpec *spec = c->spec;
  const char *separator = "  type " MACHINE_SUM " = ";
  for (int kind = 0; kind < SCALAR_NONE; kind++) {
    if (!(spec->tags & SCALAR_BIT(kind))) continue;
    // Without a bar, a lone tag would read as the name of a type.
    bool is_lone = spec->tags == SCALAR_BIT(kind);
    text_format(&c->out, "%s%s%s", separator, is_lone ? "| " : "", scalar_tag((ScalarKind)kind));
    if (kind != SCALAR_NULL) text_format(&c->out, "(%s)", type_name((ScalarKind)kind));
    separator = " | ";
  }
  if (spec->tags) text_add(&c->out, "\n\n");
  for (uint32_t i = 0; i < spec->fields.count; i++) {
    const Field *field = &spec->fields.items[i];
    write_former_name(c, field->name, field->identifier);
    text_format(&c->out, "  var %s: %s\n", field->identifier,
                scalars_are_tagged(field->kinds) ? MACHINE_SUM
                                                 : type_name(c->updates[i]->value.kind));
  }
}

// Opens a match that names the field's integer, and returns that name.
static const char *open_match(Converter *c, const Field *field) {
  text_format(&c->out, "match %s { | %s(%s) => ", field->identifier, scalar_tag(SCALAR_INTEGER),
              MACHINE_NUMBER);
  return MACHINE_NUMBER;
}

static void write_update(Converter *c, const Field *field, const Clause *update) {
  text_format(&c->out, "    %s' = ", field->identifier);
  if (!update) {
    text_add(&c->out, field->identifier);
  } else if (!update->sign) {
    write_value(c, field, update->value);
  } else if (!scalars_are_tagged(field->kinds)) {
    text_format(&c->out, "%s %c %s", field->identifier, update->sign > 0 ? '+' : '-',
                update->value.text);
  } else {
    const char *number = open_match(c, field);
    text_format(&c->out, "%s(%s %c %s) | _ => %s }", scalar_tag(SCALAR_INTEGER), number,
                update->sign > 0 ? '+' : '-', update->value.text, field->identifier);
  }
  text_add(&c->out, ",\n");
}

static void index_updates(Converter *c, const Rule *rule) {
  for (uint32_t i = 0; i < c->spec->fields.count; i++) c->updates[i] = NULL;
  for (uint32_t i = 0; i < rule->updates.count; i++)
    c->updates[rule->updates.items[i].field] = &rule->updates.items[i];
}

static void write_rule(Converter *c, const Rule *rule) {
  const Field *fields = c->spec->fields.items;
  context_tick(c->out.cx);
  text_char(&c->out, '\n');
  write_comment(c, "  ", rule->description);
  write_former_name(c, rule->label, rule->identifier);
  text_format(&c->out, "  action %s = all {\n", rule->identifier);
  for (uint32_t i = 0; i < rule->tests.count; i++) {
    text_add(&c->out, "    ");
    write_test(c, &rule->tests.items[i]);
    text_add(&c->out, ",\n");
  }
  for (uint32_t i = 0; i < rule->updates.count; i++) {
    if (!rule->updates.items[i].may_misfit) continue;
    text_format(&c->out, "    assert(match %s { | %s(_) => true | _ => false }),\n",
                fields[rule->updates.items[i].field].identifier, scalar_tag(SCALAR_INTEGER));
  }
  index_updates(c, rule);
  for (uint32_t i = 0; i < rule->updates.count; i++)
    write_update(c, &fields[rule->updates.items[i].field], &rule->updates.items[i]);
  for (uint32_t i = 0; i < c->spec->fields.count; i++) {
    if (!c->updates[i]) write_update(c, &fields[i], NULL);
  }
  text_add(&c->out, "  }\n");
}

static void write_condition(Converter *c, const Condition *condition) {
  if (condition->forbids) text_add(&c->out, "not(");
  for (uint32_t i = 0; i < condition->tests.count; i++) {
    if (i > 0) text_add(&c->out, " and ");
    write_test(c, &condition->tests.items[i]);
  }
  text_add(&c->out, condition->forbids ? ")\n" : "\n");
}

static void write_bound(Converter *c) {
  const JsonSpec *spec = c->spec;
  text_add(&c->out, "\n  /// Quint's integers have no bound, so this stands in for --int-bound.\n"
                    "  val " MACHINE_BOUND " = and {\n");
  for (uint32_t i = 0; i < spec->fields.count; i++) {
    const Field *field = &spec->fields.items[i];
    if (!field->may_leave) continue;
    bool is_tagged = scalars_are_tagged(field->kinds);
    text_add(&c->out, "    ");
    const char *number = is_tagged ? open_match(c, field) : field->identifier;
    text_format(&c->out, "%s >= -%s and %s <= %s", number, spec->bound, number, spec->bound);
    for (uint32_t j = 0; j < field->exempt.count; j++)
      text_format(&c->out, " or %s == %s", number, field->exempt.items[j]);
    text_add(&c->out, is_tagged ? " | _ => true },\n" : ",\n");
  }
  text_add(&c->out, "  }\n");
}

static void write_head(Converter *c) {
  const JsonSpec *spec = c->spec;
  text_format(&c->out,
              "// Converted from a JSON spec. For the same verdict:\n"
              "//   statewalk check %s.qnt --exhaustive%s%s\n",
              spec->identifier, spec->goal ? " --goal " MACHINE_GOAL : "",
              spec->may_leave ? " --state-constraints " MACHINE_BOUND : "");
  if (c->encodes)
    text_add(&c->out, "// In strings, quotes, control characters and % are percent-encoded.\n");
  write_comment(c, "", spec->description);
  text_format(&c->out, "module %s {\n", spec->identifier);
}

Conversion json_spec_convert(const JsonSpec *spec) {
  Converter c = {spec,
                 {.cx = spec->arena->cx},
                 needs_encoding(spec),
                 NEW_ARRAY(spec->arena, const Clause *, spec->fields.count)};
  write_head(&c);
  index_updates(&c, &spec->initial);
  write_state(&c);
  write_rule(&c, &spec->initial);
  for (uint32_t i = 0; i < spec->rules.count; i++) write_rule(&c, &spec->rules.items[i]);
  text_add(&c.out, "\n  action step = any {\n");
  for (uint32_t i = 0; i < spec->rules.count; i++)
    text_format(&c.out, "    %s,\n", spec->rules.items[i].identifier);
  text_add(&c.out, "  }\n");
  for (uint32_t i = 0; i < spec->invariants.count; i++) {
    const Condition *invariant = &spec->invariants.items[i];
    text_char(&c.out, '\n');
    write_former_name(&c, invariant->name, invariant->identifier);
    text_format(&c.out, "  invariant %s = ", invariant->identifier);
    write_condition(&c, invariant);
  }
  if (spec->goal) {
    text_add(&c.out, "\n  /// Every reachable state must be able to reach one of these.\n"
                     "  val " MACHINE_GOAL " = ");
    write_condition(&c, spec->goal);
  }
  if (spec->may_leave) write_bound(&c);
  text_add(&c.out, "}\n");
  return (Conversion){spec->identifier, text_keep(&c.out, spec->arena),
                      spec->goal ? MACHINE_GOAL : NULL, spec->may_leave ? MACHINE_BOUND : NULL};
}
