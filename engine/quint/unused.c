#include "quint/unused.h"

#include "quint/builtins.h"
#include "quint/effects.h"
#include "quint/term.h"

#include <string.h>

typedef struct {
  Spec *spec;
  Table visited; // modules, by path
  Table used;    // declarations, by path
} Finder;

static bool is_boolean_val(const Decl *decl) {
  return decl->kind == DECL_DEF && (decl->mode == MODE_VAL || decl->mode == MODE_DEF) &&
         decl->module && decl->type && term_is(decl->type, TYPE_BOOL);
}

static void note_uses(Finder *f, const Ast *ast, const Path *path) {
  if (!ast) return;
  context_tick(f->spec->arena->cx);
  if (ast->ref.decl && is_boolean_val(ast->ref.decl))
    table_put(f->spec->arena, &f->used, ast->ref.decl, path_join(f->spec, path, ast->ref.path), f);
  for (uint32_t i = 0; i < ast->args.count; i++) note_uses(f, ast->args.items[i], path);
  if (ast->kind == AST_LET) note_uses(f, ast->decl->body, path);
  note_uses(f, ast->body, path);
}

static bool only_repeats_claim(const Decl *decl) {
  const Ast *body = decl->body;
  if (decl->mode == MODE_RUN || is_test_name(decl->name.text)) return true;
  return body->kind == AST_CALL && body->builtin && strcmp(body->builtin->name, "always") == 0 &&
         body->args.items[0]->kind == AST_NAME;
}

static void visit(Finder *f, const Module *module, const Path *path) {
  if (table_get(&f->visited, module, path)) return;
  table_put(f->spec->arena, &f->visited, module, path, f);
  for (uint32_t i = 0; i < module->decls.count; i++) {
    const Decl *decl = module->decls.items[i];
    spec_charge(f->spec, 0, decl->span, "instances");
    if (decl->import) visit(f, decl->import->target, path_join(f->spec, path, decl->import->path));
    if (decl->body && !only_repeats_claim(decl)) note_uses(f, decl->body, path);
  }
}

Table unused_find_uses(Spec *spec, const Module *main) {
  Finder f = {.spec = spec};
  visit(&f, main, NULL);
  return f.used;
}

bool unused_is_claim(const Table *uses, Ref ref) {
  return is_boolean_val(ref.decl) && !is_test_name(ref.decl->name.text) &&
         effects_reads_state(ref.decl) && !table_get(uses, ref.decl, ref.path);
}
