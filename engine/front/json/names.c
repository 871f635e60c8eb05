// Gives each of a JSON spec's names a Quint identifier of its own.
#include "front/json/spec.h"

#include "front/quint/builtins.h"
#include "front/quint/lexer.h"

#include <ctype.h>
#include <string.h>

static const char *const RESERVED[] = {
#define X(name, spelling) spelling,
    KEYWORD_TOKENS(X)
#undef X
        "invariant",
    "observation",
    "as",
    "from",
    "init",
    "step",
    MACHINE_GOAL,
    MACHINE_BOUND,
    MACHINE_SUM,
    MACHINE_NUMBER};

typedef struct {
  JsonSpec *spec;
  Table taken; // by identifier: the last number put after it
} Namer;

// Returns whether it was free.
static bool take(Namer *namer, const char *identifier) {
  JsonSpec *spec = namer->spec;
  const char *key = pool_string(&spec->pool, identifier);
  if (table_get(&namer->taken, key, NULL)) return false;
  table_put(spec->arena, &namer->taken, key, NULL, NEW(spec->arena, uint32_t));
  return true;
}

static bool is_name_part(char c) { return (unsigned char)c < 0x80 && (isalnum(c) || c == '_'); }

static const char *tidy(JsonSpec *spec, const char *name, const char *kind) {
  Text text = {.cx = spec->arena->cx};
  bool has_gap = false;
  for (; *name; name++) {
    if (is_name_part(*name) && has_gap && text.bytes.count > 0) text_char(&text, '_');
    if (is_name_part(*name) && text.bytes.count == 0 && isdigit(*name))
      text_format(&text, "%s_", kind);
    if (is_name_part(*name)) text_char(&text, *name);
    has_gap = !is_name_part(*name);
  }
  if (text.bytes.count == 0) text_add(&text, kind);
  return pool_string(&spec->pool, text_keep(&text, spec->arena));
}

static const char *fresh(Namer *namer, const char *name, const char *kind) {
  const char *stem = tidy(namer->spec, name, kind);
  const char *identifier = stem;
  while (!take(namer, identifier)) {
    uint32_t *last = table_get(&namer->taken, stem, NULL);
    identifier = arena_format(namer->spec->arena, "%s_%u", stem, (unsigned)++*last + 1);
  }
  return identifier;
}

// A name that is an identifier already keeps it, so those go first.
static void choose(Namer *namer, const char **identifier, const char *name, const char *kind,
                   bool is_first_round) {
  if (*identifier) return;
  if (!is_first_round) {
    *identifier = fresh(namer, name, kind);
  } else if (strcmp(tidy(namer->spec, name, kind), name) == 0 && take(namer, name)) {
    *identifier = name;
  }
}

void json_spec_choose_identifiers(JsonSpec *spec) {
  Namer namer = {spec, {0}};
  for (size_t i = 0; i < COUNT_OF(RESERVED); i++) take(&namer, RESERVED[i]);
  for (size_t i = 0; i < BUILTIN_COUNT; i++) take(&namer, BUILTINS[i].name);
  for (int kind = 0; kind < SCALAR_NONE; kind++) {
    if (spec->tags & SCALAR_BIT(kind)) take(&namer, scalar_tag((ScalarKind)kind));
  }
  for (int round = 0; round < 2; round++) {
    for (uint32_t i = 0; i < spec->fields.count; i++) {
      Field *field = &spec->fields.items[i];
      choose(&namer, &field->identifier, field->name, "field", round == 0);
    }
    for (uint32_t i = 0; i < spec->invariants.count; i++) {
      Condition *invariant = &spec->invariants.items[i];
      choose(&namer, &invariant->identifier, invariant->name, "property", round == 0);
    }
    for (uint32_t i = 0; i < spec->rules.count; i++) {
      Rule *rule = &spec->rules.items[i];
      choose(&namer, &rule->identifier, rule->label, "rule", round == 0);
    }
  }
  spec->identifier = fresh(&namer, spec->name, "spec");
}
