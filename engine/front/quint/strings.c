// Collects the strings that a spec has outside its properties.
#include "front/quint/strings.h"

#include "front/quint/term.h"

// Goes through definitions and all that they use. A chain of them can be as long as the file.
typedef struct {
  Spec *spec;
  Table reached;
  Decls waiting;
  Strings strings;
  bool skips_predicates;
} Reach;

static bool is_property(const Decl *decl) {
  return decl->kind == DECL_DEF && decl->mode != MODE_ACTION && decl->mode != MODE_PURE_VAL &&
         decl->mode != MODE_PURE_DEF;
}

// It can only compare with a string, so an action that uses it does not vouch for the spelling.
static bool is_predicate(const Decl *decl) {
  const Ast *body = decl->body;
  if (!is_property(decl) || !body) return false;
  return term_is((body->kind == AST_LAMBDA ? body->body : body)->type, TYPE_BOOL);
}

static void reach_decl(Reach *r, Decl *decl) {
  if (!decl || !decl->module || table_get(&r->reached, decl, NULL)) return;
  if (r->skips_predicates && is_predicate(decl)) return;
  table_put(r->spec->arena, &r->reached, decl, NULL, decl);
  ARENA_PUSH(r->spec->arena, r->waiting, decl);
}

static void reach_expr(Reach *r, const Ast *ast) {
  if (!ast) return;
  // The name of a field or a tag is a string to the parser, but has no quotes.
  if (ast->kind == AST_STR && *sources_text(r->spec->sources, ast->span.start) == '"')
    ARENA_PUSH(r->spec->arena, r->strings, ast->name.text);
  reach_decl(r, ast->ref.decl);
  for (uint32_t i = 0; i < ast->args.count; i++) reach_expr(r, ast->args.items[i]);
  if (ast->decl) reach_expr(r, ast->decl->body);
  reach_expr(r, ast->body);
}

static void reach_overrides(Reach *r, const Import *import) {
  for (uint32_t i = 0; import && i < import->overrides.count; i++)
    reach_expr(r, import->overrides.items[i].value);
}

// Reaches the properties or, given what those reach, all that stands apart from them.
static void reach_all(Reach *r, const Reach *properties) {
  for (uint32_t i = 0; i < r->spec->modules.count; i++) {
    Decls decls = r->spec->modules.items[i]->decls;
    for (uint32_t j = 0; j < decls.count; j++) {
      Decl *decl = decls.items[j];
      bool is_action = decl->kind == DECL_DEF && decl->mode == MODE_ACTION;
      if (properties ? is_action || !table_get(&properties->reached, decl, NULL)
                     : is_property(decl))
        reach_decl(r, decl);
    }
  }
  while (r->waiting.count > 0) {
    const Decl *decl = r->waiting.items[--r->waiting.count];
    reach_expr(r, decl->body);
    reach_overrides(r, decl->import);
  }
}

Strings strings_outside_properties(Spec *spec, const Import *given) {
  Reach properties = {.spec = spec};
  Reach rest = {.spec = spec, .skips_predicates = true};
  reach_all(&properties, NULL);
  reach_overrides(&rest, given);
  reach_all(&rest, &properties);
  return rest.strings;
}
