#include "quint/modules.h"

#include "quint/builtins.h"

#include <string.h>

Module *module_find(const Spec *spec, const char *name) {
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    if (strcmp(spec->modules.items[i]->name.text, name) == 0) return spec->modules.items[i];
  }
  return NULL;
}

const Binding *module_lookup(const Module *module, const char *name) {
  return table_get(&module->by_name, name, NULL);
}

bool refuse_builtin_name(Spec *spec, Name name) {
  if (!builtin_find(spec, name.text)) return false;
  report_error(spec->sources, "QNT101", name.span,
               "`%s` is a built-in name, and cannot be redefined", name.text)
      ->hint = "choose another name";
  return true;
}

static void report_conflict(Spec *spec, const Binding *earlier, const Binding *later) {
  const Decl *first = earlier->via ? earlier->via : earlier->ref.decl;
  const Decl *second = later->via ? later->via : later->ref.decl;
  Position position = sources_position(spec->sources, first->name.span.start);
  report_error(spec->sources, "QNT101", second->name.span, "`%s` is already %s on line %u",
               later->name, earlier->via ? "imported" : "defined", (unsigned)position.line)
      ->hint = earlier->via || later->via
                   ? "rename one, or import with `as` and use qualified names"
                   : "rename one of the two";
}

static void bind(Spec *spec, Module *module, Binding binding) {
  spec_charge(spec, 0, module->name.span, "the imported names");
  Binding *earlier = table_get(&module->by_name, binding.name, NULL);
  if (!earlier) {
    Binding *kept = arena_copy(spec->arena, &binding, 1, sizeof binding);
    table_put(spec->arena, &module->by_name, binding.name, NULL, kept);
    ARENA_PUSH(spec->arena, module->bindings, kept);
  } else if (earlier->ref.decl != binding.ref.decl) {
    report_conflict(spec, earlier, &binding);
  } else if (binding.via->kind == DECL_EXPORT) {
    earlier->hidden = false;
  } else {
    *earlier = binding;
  }
}

// As in Quint, a constant is passed on even when hidden, so that an importer can still set it.
static bool is_offered(const Binding *binding) {
  return (!binding->hidden || binding->ref.decl->kind == DECL_CONST) && *binding->name != '#';
}

static void bind_imported(Spec *spec, Module *module, const Decl *decl, const Binding *offered) {
  const Import *import = decl->import;
  const char *name = offered->name;
  if (!import->unqualified) {
    const char *qualifier = import->alias.text ? import->alias.text : decl->name.text;
    name = pool_string(&spec->names, arena_format(spec->arena, "%s::%s", qualifier, name));
  }
  Ref ref = {offered->ref.decl, path_join(spec, import->path, offered->ref.path)};
  bind(spec, module, (Binding){name, ref, decl->kind != DECL_EXPORT, decl});
}

static void import_names(Spec *spec, Module *module, const Decl *decl) {
  Name member = decl->import->member;
  const Module *target = decl->import->target;
  Spelling spelling = {.word = member.text};
  for (uint32_t i = 0; i < target->bindings.count; i++) {
    const Binding *offered = target->bindings.items[i];
    if (!is_offered(offered)) continue;
    if (!member.text || member.text == offered->name) bind_imported(spec, module, decl, offered);
    if (member.text == offered->name) {
      ARENA_PUSH(spec->arena, spec->mentions, (Mention){member.span, offered->ref.decl});
      return;
    }
    if (member.text) spelling_consider(&spelling, offered->name);
  }
  if (!member.text) return;
  report_error(spec->sources, "QNT404", member.span, "the module `%s` offers no `%s`",
               target->name.text, member.text)
      ->hint =
      report_spelling(spec->sources, &spelling, "a module offers what it declares or exports");
}

static void resolve_overrides(Spec *spec, const Decl *instance) {
  const Import *import = instance->import;
  for (uint32_t i = 0; i < import->overrides.count; i++) {
    Override *override = &import->overrides.items[i];
    const Binding *binding = module_lookup(import->target, override->name.text);
    if (!binding || binding->ref.decl->kind != DECL_CONST) {
      report_error(spec->sources, "QNT406", override->name.span,
                   "the module `%s` has no constant `%s`", import->target->name.text,
                   override->name.text)
          ->hint = "an instance can only set what is declared with `const`";
      continue;
    }
    override->constant = binding->ref;
    ARENA_PUSH(spec->arena, spec->mentions, (Mention){override->name.span, binding->ref.decl});
    for (uint32_t j = 0; j < i; j++) {
      if (import->overrides.items[j].name.text != override->name.text) continue;
      report_error(spec->sources, "QNT101", override->name.span, "`%s` is set twice",
                   override->name.text)
          ->hint = "remove one of the two";
    }
  }
}

// The import or instance of the same module that `decl` names, as `export A1.*` names `... as A1`.
static const Decl *find_alias(const Module *module, const Decl *decl) {
  for (uint32_t i = 0; i < module->decls.count && decl->kind != DECL_INSTANCE; i++) {
    const Decl *other = module->decls.items[i];
    if (other == decl || !other->import || other->kind == DECL_EXPORT) continue;
    const char *alias = other->import->alias.text;
    bool is_instance = other->kind == DECL_INSTANCE && other->name.text == decl->name.text;
    if (alias ? alias == decl->name.text && alias != other->name.text
              : is_instance && decl->kind == DECL_EXPORT)
      return other;
  }
  return NULL;
}

static void refuse_repeated_instance(Spec *spec, const Module *module, const Decl *instance) {
  for (uint32_t i = 0; module->decls.items[i] != instance; i++) {
    const Decl *other = module->decls.items[i];
    if (other->kind != DECL_INSTANCE || other->name.text != instance->name.text) continue;
    if (other->import->alias.text != instance->import->alias.text) continue;
    report_error(spec->sources, "QNT101", instance->name.span,
                 "this instance of `%s` would hide the names of an earlier one",
                 instance->name.text)
        ->hint = "give each instance a name of its own with `as`";
  }
}

static void link_module(Spec *spec, Module *module, uint32_t depth);

static Module *find_target(Spec *spec, const Module *module, const Decl *decl, uint32_t depth) {
  Module *target = module_find(spec, decl->name.text);
  if (!target) {
    Spelling spelling = {.word = decl->name.text};
    for (uint32_t i = 0; i < spec->modules.count; i++) {
      spelling_consider(&spelling, spec->modules.items[i]->name.text);
    }
    report_error(spec->sources, "QNT405", decl->name.span, "there is no module `%s`",
                 decl->name.text)
        ->hint =
        report_spelling(spec->sources, &spelling,
                        arena_format(spec->arena, "if it is in another file, add `from \"./%s\"`",
                                     decl->name.text));
    return NULL;
  }
  if (target->visit == VISITING) {
    report_error(spec->sources, "QNT098", decl->name.span,
                 "importing `%s` into `%s` closes a cycle of imports", target->name.text,
                 module->name.text)
        ->hint = "move what they share into a module of its own";
    return NULL;
  }
  link_module(spec, target, depth + 1);
  return target;
}

static void link_import(Spec *spec, Module *module, const Decl *decl, const Decl *alias,
                        uint32_t depth) {
  Import *import = decl->import;
  import->target = alias ? alias->import->target : find_target(spec, module, decl, depth);
  import->path = alias ? alias->import->path : NULL;
  if (!import->target) return;
  if (decl->kind == DECL_INSTANCE) {
    import->path = path_join(spec, NULL, &(Path){NULL, decl});
    resolve_overrides(spec, decl);
    refuse_repeated_instance(spec, module, decl);
  }
  import_names(spec, module, decl);
}

static void link_module(Spec *spec, Module *module, uint32_t depth) {
  if (module->visit != UNVISITED) return;
  spec_charge(spec, depth, module->name.span, "imports");
  module->visit = VISITING;
  // Imports go first, then those through an alias, then exports, so that order in the text is free.
  for (int round = 0; round < 3; round++) {
    for (uint32_t i = 0; i < module->decls.count; i++) {
      const Decl *decl = module->decls.items[i];
      if (!decl_is_import(decl)) continue;
      const Decl *alias = find_alias(module, decl);
      if (round == (decl->kind == DECL_EXPORT ? 2 : alias != NULL))
        link_import(spec, module, decl, alias, depth);
    }
  }
  for (uint32_t i = 0; i < module->decls.count; i++) {
    Decl *decl = module->decls.items[i];
    if (decl_is_import(decl) || refuse_builtin_name(spec, decl->name)) continue;
    bind(spec, module, (Binding){.name = decl->name.text, .ref = {decl, NULL}});
  }
  module->visit = VISITED;
  ARENA_PUSH(spec->arena, spec->ordered, module);
}

void modules_link(Spec *spec) {
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    Module *module = spec->modules.items[i];
    const Module *first = module_find(spec, module->name.text);
    if (first != module) {
      report_error(spec->sources, "QNT101", module->name.span,
                   "there is already a module `%s`, in %s", module->name.text, first->source->path)
          ->hint = "rename one of the two";
    }
    link_module(spec, module, 0);
  }
}

static const Ast *find_override(Spec *spec, const Import *import, const Path *base, Ref constant) {
  for (uint32_t i = 0; import && i < import->overrides.count; i++) {
    const Override *override = &import->overrides.items[i];
    if (override->constant.decl != constant.decl) continue;
    if (path_join(spec, base, override->constant.path) == constant.path) return override->value;
  }
  return NULL;
}

const Ast *constant_override(Spec *spec, const Import *given, Ref constant, const Path **home) {
  const Ast *value = find_override(spec, given, NULL, constant);
  *home = NULL;
  for (const Path *path = constant.path; path && !value; path = path->outer) {
    value = find_override(spec, path->instance->import, path, constant);
    *home = path->outer;
  }
  return value;
}
