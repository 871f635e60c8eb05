// Names, and the definitions that they stand for.
#include "export/tla.h"

#include <string.h>

static const char *claim(Tla *t, const char *wanted) {
  const char *name = NULL;
  do name = names_claim(&t->names, wanted);
  while (table_get(&t->local_names, name, NULL));
  return name;
}

const Doc *tla_claim(Tla *t, const char *wanted) { return doc_text(t->arena, claim(t, wanted)); }

typedef struct {
  const char *name;
  bool is_used;
} Promise;

// A definition keeps its bare name unless several instances have one of that name.
void tla_promise_names(Tla *t) {
  Table spellings = {0}; // by bare name: the one spelling, or `t`
  for (uint32_t i = 0; i < t->surveyed.count; i++) {
    Routine *routine = t->surveyed.items[i];
    if (!routine->name) continue;
    routine->name = pool_string(&t->pool, routine->name);
    const char *spelling = pool_string(&t->pool, routine->spelling ? routine->spelling : "");
    const void *known = table_get(&spellings, routine->name, NULL);
    table_put(t->arena, &spellings, routine->name, NULL,
              known && known != spelling ? (void *)t : (void *)spelling);
  }
  for (uint32_t i = 0; i < t->surveyed.count; i++) {
    Routine *routine = t->surveyed.items[i];
    if (!routine->name) continue;
    if (routine->spelling && table_get(&spellings, routine->name, NULL) == t)
      routine->name = pool_string(&t->pool, routine->spelling);
    if (table_get(&t->promised, routine->name, NULL)) continue;
    Promise *promise = NEW(t->arena, Promise);
    promise->name = claim(t, routine->name);
    table_put(t->arena, &t->promised, routine->name, NULL, promise);
  }
}

static bool is_in_scope(const Tla *t, const char *name) {
  context_tick(t->arena->cx);
  for (uint32_t i = 0; i < t->body.in_scope.count; i++) {
    if (t->body.in_scope.items[i] == name) return true;
  }
  return names_has(&t->names, name);
}

const Doc *tla_fresh(Tla *t, const char *wanted) {
  bool is_anonymous = !wanted || *wanted == '#' || strcmp(wanted, "_") == 0;
  const char *stem = names_spell(&t->names, is_anonymous ? "it" : wanted);
  const char *name = stem;
  for (unsigned suffix = 2; is_in_scope(t, name); suffix++)
    name = names_spell(&t->names, arena_format(t->arena, "%.80s_%u", stem, suffix));
  ARENA_PUSH(t->arena, t->body.in_scope, name);
  table_put(t->arena, &t->local_names, name, NULL, t);
  return doc_text(t->arena, name);
}

const Doc *tla_bind(Tla *t, uint32_t local) {
  return t->body.locals[local] = tla_fresh(t, t->body.function->locals.items[local].name);
}

const Doc *tla_list(Tla *t, const char *pattern, Docs items) {
  return DOC(t, ATOM, pattern, doc_join(t->arena, LEVEL_OPEN, items, ",\n"));
}

const Doc *tla_call(Tla *t, const Doc *name, Docs arguments) {
  if (arguments.count == 0) return name;
  return DOC(t, ATOM, "$(\v$)", name, doc_join(t->arena, LEVEL_OPEN, arguments, ",\n"));
}

const Doc *tla_strictly(Tla *t, Docs parameters, const Expr *body, const Doc *written) {
  if (parameters.count == 0 || body->flags & EXPR_TEMPORAL) return written;
  const Doc *value = parameters.count == 1 ? parameters.items[0] : tla_list(t, "<<$>>", parameters);
  if (body->type->kind != TYPE_BOOL) return HELP(t, STRICT, value, written);
  const Doc *both[] = {HELP(t, EVALUATED, value), written};
  return doc_junction(t->arena, "/\\", (Docs){both, 2, 2}, false);
}

const char *tla_text(Tla *t, const Doc *doc) {
  Text text = {.cx = t->arena->cx};
  doc_write(&text, doc, 0);
  return text_keep(&text, t->arena);
}

void tla_define(Tla *t, Text *out, const char *comment, const Doc *head, const Doc *body) {
  if (comment) remark_comment(out, "\\*", comment);
  doc_write(out, DOC(t, OPEN, "$ ==\t$", head, body), 0);
  text_add(out, "\n\n");
}

// Says where a name came from, if the module spells it in another way.
static const char *comment_for(Tla *t, const Routine *routine, const char *name) {
  const char *doc = routine->definition ? routine->definition->doc : NULL;
  if (strcmp(routine->name, name) == 0) return doc;
  return arena_format(t->arena, "`%s`\n%s", routine->name, doc ? doc : "");
}

// A polymorphic definition is a function for each type, and those mostly read the same.
static const Doc *define_once(Tla *t, const Routine *routine, Docs parameters, const Doc *body) {
  const char *text =
      pool_string(&t->pool, tla_text(t, DOC(t, OPEN, "$ $", tla_list(t, "($)", parameters), body)));
  const Doc *known = table_get(&t->defined, routine->name, text);
  if (known) return known;
  Promise *promise = table_get(&t->promised, routine->name, NULL);
  const char *name = promise->is_used ? claim(t, routine->name) : promise->name;
  promise->is_used = true;
  known = doc_text(t->arena, name);
  table_put(t->arena, &t->defined, routine->name, text, (void *)known);
  const Doc *head =
      parameters.count ? DOC(t, ATOM, "$$", known, tla_list(t, "($)", parameters)) : known;
  tla_define(t, &t->text, comment_for(t, routine, name), head, body);
  return known;
}

const Doc *tla_operator(Tla *t, const Function *function, bool is_initial) {
  Routine *routine = &t->routines[function->id];
  const Expr *expr = function->body;
  is_initial &= (expr->flags & (EXPR_READS | EXPR_ASSIGNS)) != 0;
  if (routine->written[is_initial]) return routine->written[is_initial];
  Body outer = t->body;
  t->body =
      (Body){function, NEW_ARRAY(t->arena, const Doc *, function->locals.count), {0}, is_initial};
  Docs parameters = {0};
  Docs unforced = {0};
  for (uint32_t i = 0; i < function->arity; i++) {
    ARENA_PUSH(t->arena, parameters, tla_bind(t, i));
    if (routine->local_may_fail[i] && !routine->is_forced[i])
      ARENA_PUSH(t->arena, unforced, parameters.items[i]);
  }
  const Doc *body = tla_strictly(t, unforced, expr, tla_expr(t, expr));
  t->body = outer;
  return routine->written[is_initial] =
             routine->name ? define_once(t, routine, parameters, body) : body;
}

// TLC keeps one byte of each character when it stores or fingerprints a string. So all that is not
// ASCII is spelt out, in a way that keeps different strings different.
const Doc *tla_string(Tla *t, const char *text) {
  static const char PLAIN[] = "\"\\\n\t\r\f";
  static const char ESCAPED[] = "\"\\ntrf";
  Text out = {.cx = t->arena->cx};
  text_char(&out, '"');
  for (size_t left = strlen(text); left > 0;) {
    uint32_t c = 0;
    size_t size = utf8_decode(text, left, &c);
    const char *special = strchr(PLAIN, *text);
    if (size == 0) {
      text_format(&out, "\\\\u{x%x}", (unsigned)(uint8_t)*text);
    } else if (special && strncmp(text, "\\u{", 3) != 0) {
      text_format(&out, "\\%c", ESCAPED[special - PLAIN]);
    } else if (special || c < ' ' || c > '~') {
      text_format(&out, "\\\\u{%x}", (unsigned)c);
    } else {
      text_char(&out, *text);
    }
    text += MAX(size, 1);
    left -= MAX(size, 1);
  }
  text_char(&out, '"');
  return doc_text(t->arena, text_keep(&out, t->arena));
}

const Doc *tla_field(Tla *t, const char *name) {
  name = pool_string(&t->pool, name);
  const Doc *field = table_get(&t->fields, name, NULL);
  if (field) return field;
  field = doc_text(t->arena, names_claim(&t->field_names, name));
  table_put(t->arena, &t->fields, name, NULL, (void *)field);
  return field;
}
