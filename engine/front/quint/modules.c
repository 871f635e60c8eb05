// Binds the names of each module, after those of the modules that it imports.
#include "front/quint/modules.h"

#include "front/quint/builtins.h"

#include <string.h>

Module *module_find(const Spec *spec, const char *name) {
  return table_get(&spec->modules_by_name, name, NULL);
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

void warn_of_rival(Spec *spec, const Binding *binding, Span use) {
  if (!binding->rival || !binding->ref.decl->varies) return;
  report_warning(spec->sources, "AMBIGUOUS_NAME", use,
                 "two instances supply `%s`: this is the one from `%s`, and not that from `%s`",
                 binding->name, sources_excerpt(spec->sources, binding->via->span, 60),
                 sources_excerpt(spec->sources, binding->rival->span, 60))
      ->hint = "import with `as`, and use qualified names";
}

// As in Quint, a declaration may come by several ways, and the last counts.
static void bind(Spec *spec, Module *module, Binding binding) {
  spec_charge(spec, 0, module->name.span, "the imported names");
  Binding *earlier = table_get(&module->by_name, binding.name, NULL);
  if (!earlier) {
    Binding *kept = arena_copy(spec->arena, &binding, 1, sizeof binding);
    table_put(spec->arena, &module->by_name, binding.name, NULL, kept);
    ARENA_PUSH(spec->arena, module->bindings, kept);
  } else if (earlier->ref.decl != binding.ref.decl && module->is_open &&
             earlier->ref.decl->kind != DECL_VAR) {
    module->has_redefinition = true;
    *earlier = binding;
  } else if (earlier->ref.decl != binding.ref.decl) {
    report_conflict(spec, earlier, &binding);
  } else if (earlier->ref.path != binding.ref.path) {
    binding.rival = earlier->via;
    *earlier = binding;
  } else {
    earlier->hidden &= binding.hidden;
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
    spec->work += strlen(name) / 2; // it grows with each module that passes it on
  }
  Ref ref = {offered->ref.decl, path_join(spec, import->path, offered->ref.path)};
  bind(spec, module, (Binding){name, ref, decl->kind != DECL_EXPORT, decl, offered->rival});
}

static void import_member(Spec *spec, Module *module, const Decl *decl) {
  Name member = decl->import->member;
  const Module *target = decl->import->target;
  const Binding *offered = module_lookup(target, member.text);
  if (offered && is_offered(offered)) {
    bind_imported(spec, module, decl, offered);
    ARENA_PUSH(spec->arena, spec->mentions, (Mention){member.span, offered->ref.decl});
    return;
  }
  Spelling spelling = {.word = member.text};
  for (uint32_t i = 0; i < target->bindings.count; i++) {
    if (is_offered(target->bindings.items[i]))
      spelling_consider(&spelling, target->bindings.items[i]->name);
  }
  report_error(spec->sources, "QNT404", member.span, "the module `%s` offers no `%s`",
               target->name.text, member.text)
      ->hint =
      report_spelling(spec->sources, &spelling, "a module offers what it declares or exports");
}

static void import_all(Spec *spec, Module *module, const Decl *decl) {
  const Module *target = decl->import->target;
  for (uint32_t i = 0; i < target->bindings.count; i++) {
    spec_charge(spec, 0, module->name.span, "the imported names");
    if (is_offered(target->bindings.items[i]))
      bind_imported(spec, module, decl, target->bindings.items[i]);
  }
}

static void resolve_overrides(Spec *spec, const Decl *instance) {
  Import *import = instance->import;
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
    ARENA_PUSH(spec->arena, spec->mentions, (Mention){override->name.span, binding->ref.decl});
    if (constant_override(spec, import, binding->ref, &(const Path *){NULL})) {
      report_error(spec->sources, "QNT101", override->name.span, "`%s` is set twice",
                   override->name.text)
          ->hint = "remove one of the two; the other may be in an instance inside that module";
    }
    override->constant = binding->ref;
    override_note(spec, import, i);
  }
}

// What a module's imports may name besides modules. Each table is by name.
typedef struct {
  Table aliases;   // the last import or instance so far that has it after `as`
  Table instances; // an instance of that module that keeps the module's name
  Table repeats;   // every instance, by its alias too
} ImportNames;

static void note_import_names(Spec *spec, ImportNames *known, Decl *decl) {
  const char *name = decl->name.text;
  const char *alias = decl->import->alias.text;
  if (decl->kind == DECL_EXPORT) return;
  if (alias && alias != name) table_put(spec->arena, &known->aliases, alias, NULL, decl);
  if (decl->kind != DECL_INSTANCE) return;
  if (!alias || alias == name) table_put(spec->arena, &known->instances, name, NULL, decl);
  if (table_get(&known->repeats, name, alias)) {
    report_error(spec->sources, "QNT101", decl->name.span,
                 "this instance of `%s` would hide the names of an earlier one", name)
        ->hint = "give each instance a name of its own with `as`";
  }
  table_put(spec->arena, &known->repeats, name, alias, decl);
}

// Sets each import's `through`. As in Quint, an alias hides a module only from the imports after
// it.
static void follow_import_names(Spec *spec, const Module *module) {
  ImportNames known = {0};
  for (uint32_t i = 0; i < module->decls.count; i++) {
    Decl *decl = module->decls.items[i];
    if (!decl_is_import(decl)) continue;
    decl->import->through = table_get(&known.aliases, decl->name.text, NULL);
    if (decl->kind == DECL_INSTANCE && decl->import->through) {
      report_error(spec->sources, "QNT405", decl->name.span,
                   "`%s` is an alias here, and an instance needs a module", decl->name.text)
          ->hint = "name the module itself, or choose another alias";
    }
    note_import_names(spec, &known, decl);
  }
  for (uint32_t i = 0; i < module->decls.count; i++) {
    const Decl *decl = module->decls.items[i];
    if (!decl_is_import(decl) || decl->import->through || decl->kind == DECL_INSTANCE) continue;
    if (!module_find(spec, decl->name.text)) {
      decl->import->through = table_get(&known.aliases, decl->name.text, NULL);
    } else if (decl->kind == DECL_EXPORT) {
      decl->import->through = table_get(&known.instances, decl->name.text, NULL);
    }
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

static void link_import(Spec *spec, Module *module, const Decl *decl, uint32_t depth) {
  Import *import = decl->import;
  const Import *through = import->through ? import->through->import : NULL;
  bool is_known = through && through->target;
  import->target = is_known ? through->target : find_target(spec, module, decl, depth);
  import->path = is_known ? through->path : NULL;
  if (!import->target) return;
  import->target->is_imported = true;
  module->depth = MAX(module->depth, import->target->depth + 1);
  spec_charge(spec, module->depth, decl->name.span, "imports");
  if (decl->kind == DECL_INSTANCE) {
    import->path = path_into(spec, NULL, decl);
    resolve_overrides(spec, decl);
  }
  (import->member.text ? import_member : import_all)(spec, module, decl);
}

static void link_module(Spec *spec, Module *module, uint32_t depth) {
  if (module->visit != UNVISITED) return;
  spec_charge(spec, depth, module->name.span, "imports");
  module->visit = VISITING;
  follow_import_names(spec, module);
  // Imports go first, then those through an alias, then exports, so that order in the text is free.
  for (int round = 0; round < 3; round++) {
    for (uint32_t i = 0; i < module->decls.count; i++) {
      const Decl *decl = module->decls.items[i];
      if (!decl_is_import(decl)) continue;
      if (round == (decl->kind == DECL_EXPORT ? 2 : decl->import->through != NULL))
        link_import(spec, module, decl, depth);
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
    if (!first || first == module) {
      table_put(spec->arena, &spec->modules_by_name, module->name.text, NULL, module);
      continue;
    }
    report_error(spec->sources, "QNT101", module->name.span,
                 "there is already a module `%s`, in %s", module->name.text, first->source->path)
        ->hint = "rename one of the two";
  }
  for (uint32_t i = 0; i < spec->modules.count; i++) link_module(spec, spec->modules.items[i], 0);
}

void module_copy_names(Spec *spec, Module *module, const Module *original) {
  for (uint32_t i = 0; i < original->bindings.count; i++)
    bind(spec, module, *original->bindings.items[i]);
  for (uint32_t i = 0; i < original->decls.count; i++)
    ARENA_PUSH(spec->arena, module->decls, original->decls.items[i]);
}

void module_add(Spec *spec, Module *module, Decl *decl) {
  ARENA_PUSH(spec->arena, module->decls, decl);
  if (decl_is_import(decl)) {
    link_import(spec, module, decl, 0);
  } else if (!refuse_builtin_name(spec, decl->name)) {
    bind(spec, module, (Binding){.name = decl->name.text, .ref = {decl, NULL}});
  }
}

void override_note(Spec *spec, Import *import, uint32_t index) {
  Override *override = &import->overrides.items[index];
  override->next = table_get(&import->by_constant, override->constant.decl, NULL);
  table_put(spec->arena, &import->by_constant, override->constant.decl, NULL, override);
}

static const Ast *find_override(Spec *spec, const Import *import, const Path *base, Ref constant) {
  const Override *override = import ? table_get(&import->by_constant, constant.decl, NULL) : NULL;
  while (override && path_join(spec, base, override->constant.path) != constant.path)
    override = override->next;
  return override ? override->value : NULL;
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
