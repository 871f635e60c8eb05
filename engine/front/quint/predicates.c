// Lists a module's state predicates for the outline, and finds which of them nothing uses.
#include "front/quint/predicates.h"

#include "front/quint/builtins.h"
#include "front/quint/declared.h"
#include "front/quint/effects.h"

#include <string.h>

// Top-level declarations that some expressions name.
typedef struct {
  Spec *spec;
  Refs refs;
  Table noted; // the same, by declaration and path
} Uses;

static bool is_used(const Uses *uses, Ref ref) {
  return table_get(&uses->noted, ref.decl, ref.path) != NULL;
}

static void note_uses(Uses *uses, const Ast *ast, const Path *path) {
  if (!ast) return;
  Spec *spec = uses->spec;
  context_tick(spec->arena->cx);
  Ref ref = {ast->ref.decl, path_join(spec, path, ast->ref.path)};
  if (ref.decl && ref.decl->module && !is_used(uses, ref)) {
    table_put(spec->arena, &uses->noted, ref.decl, ref.path, spec);
    ARENA_PUSH(spec->arena, uses->refs, ref);
  }
  for (uint32_t i = 0; i < ast->args.count; i++) note_uses(uses, ast->args.items[i], path);
  if (ast->kind == AST_LET) note_uses(uses, ast->decl->body, path);
  note_uses(uses, ast->body, path);
}

// A test is no use of a `val`, nor is `always(name)` as a whole property: they only repeat it.
static bool only_repeats(const Decl *decl) {
  const Ast *body = decl->body;
  if (decl->mode == MODE_RUN || is_test_name(decl->name.text)) return true;
  return body->kind == AST_CALL && body->builtin && strcmp(body->builtin->name, "always") == 0 &&
         body->args.items[0]->kind == AST_NAME;
}

static Uses uses_under(Spec *spec, const Module *main) {
  Uses uses = {.spec = spec};
  Refs all = declarations_under(spec, main);
  for (uint32_t i = 0; i < all.count; i++) {
    const Decl *decl = all.items[i].decl;
    if (decl->body && !only_repeats(decl)) note_uses(&uses, decl->body, all.items[i].path);
  }
  return uses;
}

// All that a definition rests on, directly or not.
static Uses uses_of(Spec *spec, Ref ref) {
  Uses uses = {.spec = spec};
  note_uses(&uses, ref.decl->body, ref.path);
  for (uint32_t i = 0; i < uses.refs.count; i++)
    note_uses(&uses, uses.refs.items[i].decl->body, uses.refs.items[i].path);
  return uses;
}

static bool share_variable(const Uses *a, const Uses *b) {
  for (uint32_t i = 0; i < a->refs.count; i++) {
    context_tick(a->spec->arena->cx);
    if (a->refs.items[i].decl->kind == DECL_VAR && is_used(b, a->refs.items[i])) return true;
  }
  return false;
}

typedef struct {
  Spec *spec;
  JsonWriter *json;
  const Module *main;
  Uses uses;
  NamedRefs actions;
  Uses *action_uses; // once they are needed
} Lister;

static void write_actions_apart(Lister *l, Ref predicate) {
  if (!l->action_uses) {
    l->action_uses = NEW_ARRAY(l->spec->arena, Uses, l->actions.count);
    for (uint32_t i = 0; i < l->actions.count; i++) {
      if (l->actions.items[i].binding)
        l->action_uses[i] = uses_of(l->spec, l->actions.items[i].ref);
    }
  }
  Uses read = uses_of(l->spec, predicate);
  json_open_array(l->json, "apart_from", JSON_INLINE);
  for (uint32_t i = 0; i < l->actions.count; i++) {
    if (l->actions.items[i].binding && !share_variable(&read, &l->action_uses[i]))
      json_string(l->json, NULL, l->actions.items[i].name);
  }
  json_close_array(l->json);
}

static void write_predicate(Lister *l, const NamedRef *predicate) {
  Ref ref = predicate->ref;
  const Decl *decl = ref.decl;
  bool is_own = predicate->binding && predicate->name == decl->name.text;
  bool is_declared = decl->mode == MODE_INVARIANT || (decl->mode == MODE_OBSERVATION && is_own);
  bool reads_state = effects_reads_state(decl);
  bool is_unused = decl->mode < MODE_INVARIANT && reads_state && !is_test_name(decl->name.text) &&
                   !is_used(&l->uses, ref);
  // Of the `val`s that the main module cannot name, the flags take only an instance's.
  if (!predicate->binding && !is_declared && !(is_unused && ref.path)) return;
  json_open_object(l->json, NULL, JSON_INLINE);
  json_string(l->json, "name", predicate->name);
  json_string(l->json, "kind", is_declared ? mode_spelling(decl->mode) : "val");
  if (is_unused) json_bool(l->json, "unused", true);
  if (reads_state && (is_declared ? !is_own : is_unused && decl->module != l->main))
    write_actions_apart(l, ref);
  json_close_object(l->json);
}

void predicates_write(Spec *spec, JsonWriter *json, const Module *main) {
  NamedRefs actions = declared_predicates(spec, main, MODE_BIT(MODE_ACTION));
  Lister l = {spec, json, main, uses_under(spec, main), actions, NULL};
  NamedRefs all = declared_predicates(spec, main,
                                      MODE_BIT(MODE_VAL) | MODE_BIT(MODE_DEF) |
                                          MODE_BIT(MODE_INVARIANT) | MODE_BIT(MODE_OBSERVATION));
  json_open_array(json, "predicates", JSON_LINES);
  for (uint32_t i = 0; i < all.count; i++) write_predicate(&l, &all.items[i]);
  json_close_array(json);
}
