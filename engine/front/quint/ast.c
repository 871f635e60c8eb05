// Small operations on Quint's syntax trees.
#include "front/quint/ast.h"

#include "base/limits.h"

#include <string.h>

const Path *path_into(Spec *spec, const Path *outer, const Decl *instance) {
  return pool_intern(&spec->names, &(Path){outer, instance}, sizeof(Path));
}

const Path *path_join(Spec *spec, const Path *outer, const Path *inner) {
  if (!inner || !outer) return inner ? inner : outer;
  const Path *joined = table_get(&spec->joined_paths, outer, inner);
  if (joined) return joined;
  joined = path_into(spec, path_join(spec, outer, inner->outer), inner->instance);
  table_put(spec->arena, &spec->joined_paths, outer, inner, (void *)joined);
  return joined;
}

bool spec_is_spent(const Spec *spec) {
  return spec->work > LIMIT_FRONT_END_WORK + (uint64_t)spec->bytes * LIMIT_WORK_PER_BYTE;
}

void spec_charge(Spec *spec, uint32_t depth, Span span, const char *what) {
  context_tick(spec->arena->cx);
  if (depth > LIMIT_DEPTH) {
    report_error(spec->sources, "LIMIT", span, "%s nest more than %d levels deep here", what,
                 LIMIT_DEPTH)
        ->hint = "split this into smaller definitions, or replace a long chain by a fold";
    report_stop(spec->sources);
  }
  spec->work++;
  if (spec_is_spent(spec)) {
    report_error(spec->sources, "LIMIT", span, "%s grow too large to check here", what)->hint =
        "look for a chain of definitions in which each uses the one before twice";
    report_stop(spec->sources);
  }
}

const char *mode_spelling(Mode mode) {
  static const char *const SPELLINGS[] = {"pure val",  "val",        "pure def", "def",
                                          "nondet",    "action",     "temporal", "run",
                                          "invariant", "observation"};
  return SPELLINGS[mode];
}

static const char *path_prefix(Spec *spec, const Path *path) {
  if (!path) return "";
  const Decl *instance = path->instance;
  const char *alias = instance->import->alias.text;
  return arena_format(spec->arena, "%s%s::%s::", path_prefix(spec, path->outer),
                      instance->module->name.text, alias ? alias : instance->name.text);
}

const char *ref_full_name(Spec *spec, Ref ref) {
  return arena_format(spec->arena, "%s%s", path_prefix(spec, ref.path), ref.decl->name.text);
}

bool is_test_name(const char *name) {
  size_t length = strlen(name);
  return length >= strlen("Test") && strcmp(name + length - strlen("Test"), "Test") == 0;
}
