// Finds the properties that a module declares, its instances included.
#include "front/quint/declared.h"

#include "front/quint/modules.h"
#include "front/quint/term.h"

static void visit_module(Spec *spec, const Module *module, const Path *path, Table *visited,
                         Refs *found) {
  if (table_get(visited, module, path)) return;
  table_put(spec->arena, visited, module, path, found);
  for (uint32_t i = 0; i < module->decls.count; i++) {
    Decl *decl = module->decls.items[i];
    spec_charge(spec, 0, decl->span, "instances");
    if (!decl->import) {
      ARENA_PUSH(spec->arena, *found, (Ref){decl, path});
    } else if (decl->import->target) {
      visit_module(spec, decl->import->target, path_join(spec, path, decl->import->path), visited,
                   found);
    }
  }
}

Refs declarations_under(Spec *spec, const Module *main) {
  Refs found = {0};
  visit_module(spec, main, NULL, &(Table){0}, &found);
  return found;
}

static bool is_predicate(const Decl *decl, uint32_t modes) {
  return decl->kind == DECL_DEF && modes & MODE_BIT(decl->mode) && decl->type &&
         term_is(decl->type, TYPE_BOOL);
}

// Two plainly imported modules may each have a definition of one name.
static const char *free_name(Spec *spec, const Module *main, const Table *taken, Ref ref) {
  const char *name = pool_string(&spec->names, ref_full_name(spec, ref));
  while (module_lookup(main, name) || table_get(taken, name, NULL)) {
    name = pool_string(&spec->names,
                       arena_format(spec->arena, "%s::%s", ref.decl->module->name.text, name));
  }
  return name;
}

NamedRefs declared_predicates(Spec *spec, const Module *main, uint32_t modes) {
  NamedRefs found = {0};
  Table taken = {0}; // names, and declarations by their paths
  for (uint32_t i = 0; i < main->bindings.count; i++) {
    const Binding *binding = main->bindings.items[i];
    Ref ref = binding->ref;
    if (!is_predicate(ref.decl, modes) || table_get(&taken, ref.decl, ref.path)) continue;
    const Binding *plain = module_lookup(main, ref.decl->name.text);
    if (plain && plain->ref.decl == ref.decl && plain->ref.path == ref.path) binding = plain;
    table_put(spec->arena, &taken, ref.decl, ref.path, spec);
    ARENA_PUSH(spec->arena, found, (NamedRef){binding->name, ref, binding});
  }
  Refs all = declarations_under(spec, main);
  for (uint32_t i = 0; i < all.count; i++) {
    Ref ref = all.items[i];
    if (!is_predicate(ref.decl, modes) || table_get(&taken, ref.decl, ref.path)) continue;
    const char *name = free_name(spec, main, &taken, ref);
    table_put(spec->arena, &taken, name, NULL, spec);
    ARENA_PUSH(spec->arena, found, (NamedRef){name, ref, NULL});
  }
  return found;
}

bool is_rival_of(const NamedRef *other, const Binding *binding) {
  return binding->rival && binding->ref.decl->varies && !other->binding &&
         other->ref.decl == binding->ref.decl;
}

NamedRefs declared_tests(Spec *spec, const Module *main) {
  NamedRefs all = declared_predicates(spec, main, UINT32_MAX);
  NamedRefs tests = {0};
  Table rivalled = {0}; // the binding, by declaration
  Table bearers = {0};  // of each full name: the test, or the spec if it has several
  for (uint32_t i = 0; i < all.count; i++) {
    NamedRef *test = &all.items[i];
    const Binding *winner = table_get(&rivalled, test->ref.decl, NULL);
    if (!test->binding && !(winner && is_rival_of(test, winner))) continue;
    if (test->binding && test->binding->rival)
      table_put(spec->arena, &rivalled, test->ref.decl, NULL, (void *)test->binding);
    const char *name = pool_string(&spec->names, ref_full_name(spec, test->ref));
    table_put(spec->arena, &bearers, name, NULL,
              table_get(&bearers, name, NULL) ? (void *)spec : test);
    ARENA_PUSH(spec->arena, tests, *test);
  }
  for (uint32_t i = 0; i < tests.count; i++) {
    const char *name = pool_string(&spec->names, ref_full_name(spec, tests.items[i].ref));
    if (table_get(&bearers, name, NULL) != spec) tests.items[i].name = name;
  }
  return tests;
}
