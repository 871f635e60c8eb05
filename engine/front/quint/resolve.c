// Ties each use of a name to its declaration.
#include "front/quint/resolve.h"

#include "front/quint/builtins.h"
#include "front/quint/modules.h"

#include <string.h>

typedef struct {
  Spec *spec;
  Decl *owner; // the top-level declaration being resolved
  Decls locals;
} Resolver;

// Names that users of other languages reach for.
static const struct {
  const char *name, *hint;
} HABITS[] = {
    {"cardinality", "use `size`"},
    {"len", "use `length` for a list, or `size` for a set"},
    {"add", "add to a set with `s.union(Set(x))`"},
    {"remove", "remove from a set with `s.exclude(Set(x))`"},
    {"difference", "use `exclude`"},
    {"cross", "use `tuples`"},
    {"fields", "use `fieldNames`"},
    {"Map", "a map's type is written `key -> value`"},
    {"Int", "the type of integers is `int`"},
    {"Bool", "the type of Booleans is `bool`"},
    {"String", "the type of strings is `str`"},
    {"Set", "give the members' type, as in `Set[int]`"},
    {"List", "give the items' type, as in `List[int]`"},
};

static const char *find_elsewhere(const Resolver *r, const char *name) {
  Spec *spec = r->spec;
  const Module *module = r->owner->module;
  for (uint32_t i = 0; i < module->bindings.count; i++) {
    const char *other = module->bindings.items[i]->name;
    const char *colon = strrchr(other, ':');
    if (colon && strcmp(colon + 1, name) == 0)
      return arena_format(spec->arena, "did you mean `%s`?", other);
  }
  for (uint32_t i = 0; i < spec->ordered.count; i++) {
    const Module *other = spec->ordered.items[i];
    const Binding *binding = module_lookup(other, name);
    if (other == module || !binding || binding->via) continue;
    return arena_format(
        spec->arena,
        "the module `%s` has it: import that here, as imports are not passed on without `export`",
        other->name.text);
  }
  return NULL;
}

static const char *suggest(const Resolver *r, const char *name, bool is_type) {
  for (size_t i = 0; i < COUNT_OF(HABITS); i++) {
    if (strcmp(HABITS[i].name, name) == 0) return HABITS[i].hint;
  }
  const char *elsewhere = find_elsewhere(r, name);
  if (elsewhere) return elsewhere;
  Spelling spelling = {.word = name};
  const Module *module = r->owner->module;
  for (uint32_t i = 0; i < r->locals.count && !is_type; i++) {
    spelling_consider(&spelling, r->locals.items[i]->name.text);
  }
  for (uint32_t i = 0; i < module->bindings.count; i++) {
    const Binding *binding = module->bindings.items[i];
    if ((binding->ref.decl->kind == DECL_TYPE) == is_type)
      spelling_consider(&spelling, binding->name);
  }
  for (size_t i = 0; i < BUILTIN_COUNT && !is_type; i++) {
    if (BUILTINS[i].form != FORM_RESERVED) spelling_consider(&spelling, BUILTINS[i].name);
  }
  return report_spelling(r->spec->sources, &spelling, "define it, or import the module that does");
}

static Ref lookup(Resolver *r, Name name, bool is_type) {
  Ref ref = {0};
  for (uint32_t i = r->locals.count; i-- > 0 && !ref.decl && !is_type;) {
    if (r->locals.items[i]->name.text == name.text) ref.decl = r->locals.items[i];
  }
  const Binding *binding = ref.decl ? NULL : module_lookup(r->owner->module, name.text);
  if (binding && (binding->ref.decl->kind == DECL_TYPE) == is_type) ref = binding->ref;
  if (!ref.decl) {
    const char *hint = suggest(r, name.text, is_type);
    if (binding)
      hint = is_type ? "that name is a value, not a type" : "that name is a type, not a value";
    report_error(r->spec->sources, "QNT404", name.span, "unknown %s `%s`",
                 is_type ? "type" : "name", name.text)
        ->hint = hint;
    return ref;
  }
  if (ref.decl->module == r->owner->module) ARENA_PUSH(r->spec->arena, r->owner->uses, ref.decl);
  r->owner->varies |= ref.decl->varies;
  if (binding) warn_of_rival(r->spec, binding, name.span);
  // What an instance defines may depend on the values that it gives its constants.
  bool is_instantiated = binding && binding->via && binding->via->kind == DECL_INSTANCE;
  if (is_instantiated && ref.decl->kind != DECL_TYPE && ref.decl->kind != DECL_CONSTRUCTOR)
    ARENA_PUSH(r->spec->arena, r->owner->uses, (Decl *)binding->via);
  ARENA_PUSH(r->spec->arena, r->spec->mentions, (Mention){name.span, ref.decl});
  return ref;
}

static void check_type_variable(const Resolver *r, Name name) {
  const Decl *owner = r->owner;
  if (owner->kind != DECL_TYPE) return;
  for (uint32_t i = 0; i < owner->type_params.count; i++) {
    if (owner->type_params.items[i].text == name.text) return;
  }
  report_error(r->spec->sources, "QNT014", name.span, "the type variable `%s` is not declared",
               name.text)
      ->hint = arena_format(
      r->spec->arena, "write `type %s[%s] = ...`, or use a type such as `int`, `bool` or `str`",
      owner->name.text, name.text);
}

static void resolve_type(Resolver *r, TypeSyntax *type) {
  if (!type) return;
  if (type->kind == SYNTAX_NAMED) type->decl = lookup(r, type->name, true).decl;
  if (type->kind == SYNTAX_VARIABLE || (type->kind == SYNTAX_RECORD && type->name.text)) {
    check_type_variable(r, type->name);
  }
  for (uint32_t i = 0; i < type->parts.count; i++) resolve_type(r, type->parts.items[i]);
}

static void declare(Resolver *r, Decl *local, const Ast *scope) {
  refuse_builtin_name(r->spec, local->name);
  local->scope = scope->span;
  ARENA_PUSH(r->spec->arena, r->locals, local);
  ARENA_PUSH(r->spec->arena, r->spec->locals, local);
}

static void resolve_expr(Resolver *r, Ast *ast) {
  uint32_t outer_locals = r->locals.count;
  if (ast->kind == AST_NAME || ast->kind == AST_CALL) {
    ast->builtin = builtin_find(r->spec, ast->name.text);
    if (ast->builtin && ast->builtin->form == FORM_RESERVED) ast->builtin = NULL;
    if (!ast->builtin) ast->ref = lookup(r, ast->name, false);
  } else if (ast->kind == AST_LAMBDA) {
    for (uint32_t i = 0; i < ast->params.count; i++) declare(r, ast->params.items[i], ast->body);
  } else if (ast->kind == AST_LET) {
    resolve_type(r, ast->decl->annotation);
    resolve_expr(r, ast->decl->body);
    declare(r, ast->decl, ast->body);
  }
  for (uint32_t i = 0; i < ast->args.count; i++) resolve_expr(r, ast->args.items[i]);
  if (ast->body) resolve_expr(r, ast->body);
  r->locals.count = outer_locals;
}

void resolve_decl(Spec *spec, Decl *decl) {
  Resolver r = {.spec = spec, .owner = decl};
  if (decl->kind == DECL_CONSTRUCTOR) {
    ARENA_PUSH(spec->arena, decl->uses, decl->sum);
    return;
  }
  resolve_type(&r, decl->annotation);
  if (decl->body) resolve_expr(&r, decl->body);
  for (uint32_t i = 0; decl->import && i < decl->import->overrides.count; i++) {
    resolve_expr(&r, decl->import->overrides.items[i].value);
  }
}

typedef struct {
  Decl *decl;
  uint32_t next_use;
} Frame;

typedef VEC(Frame) Frames;

static void report_cycle(Spec *spec, const Frames *stack, const Decl *again) {
  Text chain = {.cx = spec->arena->cx};
  uint32_t first = stack->count - 1;
  while (stack->items[first].decl != again) first--;
  for (uint32_t i = first; i < stack->count; i++)
    text_format(&chain, "%s -> ", stack->items[i].decl->name.text);
  text_add(&chain, again->name.text);
  text_shorten(&chain, 200);
  report_error(spec->sources, "QNT099", again->name.span, "`%s` is defined in terms of itself: %s",
               again->name.text, text_string(&chain))
      ->hint = again->kind == DECL_TYPE
                   ? "Quint has no recursive types; use a map from ids to nodes"
                   : "Quint has no recursion; use `fold` or `foldl`";
  text_free(&chain);
}

// Depth first with its own stack, since a chain of definitions can be as long as the file.
static void order_from(Spec *spec, Module *module, Frames *stack) {
  while (stack->count > 0) {
    Frame *top = &stack->items[stack->count - 1];
    top->decl->visit = VISITING;
    if (top->next_use == top->decl->uses.count) {
      top->decl->visit = VISITED;
      top->decl->varies |= top->decl->kind == DECL_CONST || top->decl->kind == DECL_VAR;
      for (uint32_t i = 0; i < top->decl->uses.count; i++)
        top->decl->varies |= top->decl->uses.items[i]->varies;
      ARENA_PUSH(spec->arena, module->ordered, top->decl);
      stack->count--;
      continue;
    }
    Decl *used = top->decl->uses.items[top->next_use++];
    if (used->visit == VISITING) report_cycle(spec, stack, used);
    if (used->visit == UNVISITED) ARENA_PUSH(spec->arena, *stack, (Frame){used, 0});
  }
}

void resolve_module(Spec *spec, Module *module) {
  for (uint32_t i = 0; i < module->decls.count; i++) resolve_decl(spec, module->decls.items[i]);
  Frames stack = {0};
  for (uint32_t i = 0; i < module->decls.count; i++) {
    if (module->decls.items[i]->visit != UNVISITED) continue;
    ARENA_PUSH(spec->arena, stack, (Frame){module->decls.items[i], 0});
    order_from(spec, module, &stack);
  }
}
