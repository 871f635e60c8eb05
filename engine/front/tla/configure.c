// Resolves the entries of a configuration. A flag takes the place of the entries of its kind.
#include "front/tla/configure.h"

#include "front/tla/appearances.h"
#include "front/tla/levels.h"
#include "front/tla/lexer.h"
#include "front/tla/overrides.h"
#include "front/tla/parser.h"
#include "front/tla/scope.h"

#include <string.h>

typedef struct {
  const char *noun;
  TlaLevel most;
} Role;

static const Role ROLES[SECTION_COUNT] = {
    [SECTION_SPECIFICATION] = {"a specification", LEVEL_TEMPORAL},
    [SECTION_INIT] = {"an initial predicate", LEVEL_STATE},
    [SECTION_NEXT] = {"a next-state action", LEVEL_ACTION},
    [SECTION_SYMMETRY] = {"a symmetry", LEVEL_CONSTANT},
    [SECTION_VIEW] = {"a view", LEVEL_STATE},
    [SECTION_ALIAS] = {"an alias", LEVEL_ACTION},
    [SECTION_INVARIANT] = {"an invariant", LEVEL_STATE},
    [SECTION_PROPERTY] = {"a property", LEVEL_TEMPORAL},
    [SECTION_CONSTRAINT] = {"a constraint", LEVEL_STATE},
    [SECTION_ACTION_CONSTRAINT] = {"an action constraint", LEVEL_ACTION},
    [SECTION_POSTCONDITION] = {"a postcondition", LEVEL_STATE},
};

typedef struct {
  TlaEntry entry;
  Role role;
  const char *code;
} Chosen;

typedef struct {
  TlaSpec *spec;
  TlaSetup *setup;
  VEC(Chosen) chosen; // whose levels are checked once the overrides are known
  bool makes_model_values;
  Table listed; // each list of entries, by the names in it
} Configurer;

static TlaEntry resolve_entry(Configurer *c, const char *name, TlaNode *formula, Role role,
                              bool is_flag) {
  TlaResolver r = {.spec = c->spec,
                   .module = c->spec->root,
                   .code = is_flag ? "CONFIG_FLAG" : "CONFIG",
                   .is_in_flag = is_flag,
                   .makes_model_values = c->makes_model_values};
  tla_resolve(&r, formula, 0);
  bool is_name = formula->kind == TLA_USE && formula->symbol->arity == 0;
  TlaEntry entry = {name, formula, is_name ? formula->symbol->name_span : formula->span};
  ARENA_PUSH(c->spec->arena, c->chosen, (Chosen){entry, role, r.code});
  return entry;
}

static TlaNode *parse_flag(TlaSpec *spec, const char *flag, const char *text) {
  const char *path = arena_format(spec->arena, "<%s>", flag);
  return tla_parse_whole(spec, spec->root,
                         sources_add(spec->sources, &TLA_SYNTAX, path, text, strlen(text)));
}

static TlaEntry flag_entry(Configurer *c, const char *flag, const char *text, Role role) {
  if (!text) return (TlaEntry){0};
  return resolve_entry(c, pool_string(&c->spec->names, text), parse_flag(c->spec, flag, text), role,
                       true);
}

static TlaEntry file_entry(Configurer *c, TlaNode *name, TlaSection section) {
  TlaSpec *spec = c->spec;
  const char *text = tla_written_name(spec, name);
  const char *keyword = tla_keyword_hint(spec->sources, text);
  bool looks_like_keyword = keyword && (text[1] < 'a' || text[0] >= 'a');
  if (looks_like_keyword && !table_get(&spec->root->by_name, text, NULL)) {
    report_error(spec->sources, "CONFIG", name->span, "`%s` is no keyword, and is not defined",
                 text)
        ->hint = keyword;
    return (TlaEntry){text, tla_node_new(spec, TLA_PROOF_ONLY, name->span), name->span};
  }
  return resolve_entry(c, text, name, ROLES[section], false);
}

static TlaEntry single_entry(Configurer *c, TlaSection section) {
  TlaNodes names = c->setup->file.sections[section];
  return names.count > 0 ? file_entry(c, names.items[0], section) : (TlaEntry){0};
}

static void add_entry(Configurer *c, TlaEntries *entries, TlaEntry entry) {
  if (table_get(&c->listed, entries, entry.name)) return;
  table_put(c->spec->arena, &c->listed, entries, entry.name, entries);
  ARENA_PUSH(c->spec->arena, *entries, entry);
}

static void add_section(Configurer *c, TlaEntries *entries, TlaSection section) {
  TlaNodes names = c->setup->file.sections[section];
  for (uint32_t i = 0; i < names.count; i++)
    add_entry(c, entries, file_entry(c, names.items[i], section));
}

static void add_flags(Configurer *c, TlaEntries *entries, const char *flag, Strings texts,
                      Role role) {
  for (uint32_t i = 0; i < texts.count; i++)
    add_entry(c, entries, flag_entry(c, flag, texts.items[i], role));
}

// The root's definition of a customary name, or no entry.
static TlaEntry usual_entry(Configurer *c, const char *name, TlaSection section) {
  TlaSpec *spec = c->spec;
  name = pool_string(&spec->names, name);
  const TlaBinding *binding = table_get(&spec->root->by_name, name, NULL);
  const TlaSymbol *symbol = binding ? binding->symbol : NULL;
  if (!symbol || symbol->kind != SYMBOL_DEFINITION || symbol->arity > 0 ||
      tla_level_of(symbol) > ROLES[section].most ||
      (section == SECTION_SPECIFICATION && tla_level_of(symbol) != LEVEL_TEMPORAL))
    return (TlaEntry){0};
  const char *earlier = c->setup->guess;
  c->setup->guess = arena_format(spec->arena, "%s%s%s %s", earlier ? earlier : "",
                                 earlier ? " and " : "", tla_section_keyword(section), name);
  TlaNode *use = tla_node_naming(spec, (TlaName){name, symbol->name_span});
  return resolve_entry(c, name, use, ROLES[section], false);
}

static void choose_behaviour(Configurer *c, const Selection *selection) {
  TlaConfig *config = &c->setup->config;
  const TlaConfigFile *file = &c->setup->file;
  TlaNodes specification = file->sections[SECTION_SPECIFICATION];
  uint32_t parts = file->sections[SECTION_INIT].count + file->sections[SECTION_NEXT].count;
  if (specification.count > 0 && parts > 0)
    report_error(c->spec->sources, "CONFIG", specification.items[0]->span,
                 "a configuration cannot have both SPECIFICATION and INIT or NEXT")
        ->hint = "keep SPECIFICATION if there is fairness or a temporal property";
  config->init = selection->init ? flag_entry(c, "--init", selection->init, ROLES[SECTION_INIT])
                                 : single_entry(c, SECTION_INIT);
  config->next = selection->step ? flag_entry(c, "--step", selection->step, ROLES[SECTION_NEXT])
                                 : single_entry(c, SECTION_NEXT);
  if (config->init.formula && config->next.formula) return;
  config->specification = single_entry(c, SECTION_SPECIFICATION);
  bool has_flag = selection->init || selection->step;
  if (specification.count + parts > 0 ||
      (file->source && !c->spec->root->has_algorithm && !has_flag))
    return;
  if (!has_flag) config->specification = usual_entry(c, "Spec", SECTION_SPECIFICATION);
  if (config->specification.formula) return;
  bool has_variables = c->spec->root->has_variables;
  if (!selection->init && has_variables) config->init = usual_entry(c, "Init", SECTION_INIT);
  if (!selection->step && has_variables) config->next = usual_entry(c, "Next", SECTION_NEXT);
}

static void choose_properties(Configurer *c, const Selection *selection) {
  static const Role OBSERVATION = {"an observation", LEVEL_STATE};
  static const Role GOAL = {"a goal", LEVEL_STATE};
  static const Role SET = {"a symmetric set", LEVEL_CONSTANT};
  TlaConfig *config = &c->setup->config;
  if (selection->declared_invariants) add_section(c, &config->invariants, SECTION_INVARIANT);
  add_flags(c, &config->invariants, "--invariant", selection->invariants, ROLES[SECTION_INVARIANT]);
  if (selection->temporal.count == 0) add_section(c, &config->properties, SECTION_PROPERTY);
  add_flags(c, &config->properties, "--temporal", selection->temporal, ROLES[SECTION_PROPERTY]);
  if (!c->setup->file.source && selection->temporal.count == 0 &&
      c->spec->root->checks_termination) {
    TlaEntry termination = usual_entry(c, "Termination", SECTION_PROPERTY);
    if (termination.formula) add_entry(c, &config->properties, termination);
  }
  add_section(c, &config->constraints, SECTION_CONSTRAINT);
  add_section(c, &config->action_constraints, SECTION_ACTION_CONSTRAINT);
  add_section(c, &config->postconditions, SECTION_POSTCONDITION);
  if (selection->symmetry.count == 0) config->symmetry = single_entry(c, SECTION_SYMMETRY);
  config->view = single_entry(c, SECTION_VIEW);
  config->alias = single_entry(c, SECTION_ALIAS);
  add_flags(c, &config->observations, "--observation", selection->observations, OBSERVATION);
  add_flags(c, &config->state_constraints, "--state-constraints", selection->constraints,
            ROLES[SECTION_CONSTRAINT]);
  add_flags(c, &config->symmetric_sets, "--symmetry", selection->symmetry, SET);
  config->goal = flag_entry(c, "--goal", selection->goal, GOAL);
  config->inductive =
      flag_entry(c, "--inductive-invariant", selection->inductive, ROLES[SECTION_INVARIANT]);
}

static void add_given_constants(TlaSpec *spec, TlaConfigFile *file, Strings texts) {
  for (uint32_t i = 0; i < texts.count; i++) {
    const char *text = texts.items[i];
    const char *name = arena_string(spec->arena, text, strcspn(text, "="));
    TlaAssignment assignment = {.kind = ASSIGNMENT_EXPRESSION,
                                .name = parse_flag(spec, "--const", name)};
    TlaSelectors selectors = parsed_node(assignment.name)->selectors;
    bool is_name = selectors.count > 0 && assignment.name->items.count == 0;
    for (uint32_t j = 0; j < selectors.count; j++) is_name &= !selectors.items[j].arguments.count;
    if (!is_name) {
      report_error(spec->sources, "CONFIG_FLAG", assignment.name->span,
                   "--const needs a name before its `=`")
          ->hint = "such as --const N=3, or --const 'F=LAMBDA x : x + 1'";
      continue;
    }
    const char *flag =
        arena_format(spec->arena, "--const %s", tla_written_name(spec, assignment.name));
    assignment.value = parse_flag(spec, flag, strchr(text, '=') + 1);
    ARENA_PUSH(spec->arena, file->assignments, assignment);
  }
}

static void check_level(TlaSpec *spec, Chosen chosen) {
  TlaLevel level = tla_check_node_levels(spec, chosen.entry.formula);
  bool is_bare_action = chosen.role.most == LEVEL_TEMPORAL && level == LEVEL_ACTION;
  if (level <= chosen.role.most && !is_bare_action) return;
  const char *hint = is_bare_action ? "write `[][A]_vars` to say it of every step"
                     : level == LEVEL_TEMPORAL
                         ? "a temporal formula goes under SPECIFICATION or PROPERTY (--temporal)"
                     : level == LEVEL_ACTION
                         ? "remove its primes; to check every step, make `[][A]_vars` a PROPERTY"
                         : "it must not depend on a variable";
  report_error(spec->sources, chosen.code, chosen.entry.formula->span,
               "`%s` cannot be %s: it is %s", chosen.entry.name, chosen.role.noun,
               tla_level_noun(level))
      ->hint = hint;
}

static void add_assumptions(TlaSpec *spec, TlaConfig *config) {
  for (uint32_t i = 0; i < spec->root->assumptions.count; i++) {
    const TlaSymbol *symbol = spec->root->assumptions.items[i];
    TlaEntry entry = {symbol->name, symbol->body, symbol->name_span};
    if (!entry.name)
      entry = (TlaEntry){sources_excerpt(spec->sources, symbol->body->span, 60), symbol->body,
                         symbol->body->span};
    ARENA_PUSH(spec->arena, config->assumptions, entry);
  }
}

void tla_configure(TlaSpec *spec, TlaSetup *setup, const Selection *selection) {
  static const Role VALUE = {"evaluated", LEVEL_STATE};
  Configurer c = {.spec = spec, .setup = setup};
  TlaConfig *config = &setup->config;
  config->root = &spec->root->module;
  config->checks_deadlock = !setup->file.skips_deadlock;
  if (selection->main && strcmp(selection->main, config->root->name) != 0)
    report_error(spec->sources, "CONFIG_FLAG", config->root->name_span,
                 "the main module of a TLA+ spec is its file's first, which is not `%s`",
                 selection->main)
        ->hint = "drop --main, and name that module's own file";
  add_given_constants(spec, &setup->file, selection->constants);
  const Overrider *overrider = tla_add_overrides(spec, &setup->file, config);
  choose_behaviour(&c, selection);
  choose_properties(&c, selection);
  c.makes_model_values = selection->expression_sets_constant;
  config->expression = flag_entry(&c, "expression", selection->expression, VALUE);
  add_assumptions(spec, config);
  tla_redirect_uses(overrider);
  for (uint32_t i = 0; i < c.chosen.count; i++) check_level(spec, c.chosen.items[i]);
  config->appearances = tla_appearances(spec);
}

static void require_constants(TlaSpec *spec, const TlaSetup *setup) {
  const TlaConfig *config = &setup->config;
  for (uint32_t i = 0; i < config->constants.count; i++) {
    const TlaSymbol *constant = config->constants.items[i];
    if (tla_find_override(config, constant)) continue;
    const char *name = constant->name;
    const char *where = setup->file.source
                            ? setup->file.source->path
                            : arena_format(spec->arena, "a file %s.cfg", config->root->name);
    report_error(spec->sources, "CONFIG", constant->name_span, "the constant `%s` has no value",
                 name)
        ->hint =
        constant->arity > 0
            ? arena_format(spec->arena, "put `CONSTANT %s <- Definition` in %s", name, where)
            : arena_format(spec->arena, "put `CONSTANT %s = ...` in %s, or pass --const %s=...",
                           name, where, name);
  }
}

static uint32_t count_properties(const TlaConfig *config) {
  return config->invariants.count + config->properties.count + config->observations.count +
         !!config->goal.formula + !!config->inductive.formula;
}

static void require_behaviour(TlaSpec *spec, const TlaSetup *setup) {
  const TlaConfig *config = &setup->config;
  bool has_init = config->init.formula;
  bool has_next = config->next.formula;
  if (config->specification.formula || (has_init && has_next)) return;
  if (!has_init && !has_next && config->variables.count + count_properties(config) == 0) return;
  const Source *file = setup->file.source;
  report_error(spec->sources, "CONFIG",
               file && file != config->root->source ? (Span){file->base, file->base}
                                                    : config->root->name_span,
               "nothing names %s",
               has_init   ? "the next-state action"
               : has_next ? "the initial predicate"
                          : "the behaviour to check")
      ->hint = arena_format(spec->arena,
                            "put `SPECIFICATION Spec`, or `INIT Init` and `NEXT Next`, in %s%s; or "
                            "pass --init and --step",
                            file ? file->path : config->root->name, file ? "" : ".cfg");
}

static void say_what_is_checked(TlaSpec *spec, const TlaSetup *setup, const Selection *selection) {
  const TlaConfig *config = &setup->config;
  Span span = config->root->name_span;
  bool has_machine = config->specification.formula || config->init.formula;
  if (!has_machine && config->assumptions.count == 0 && selection->needs_property) {
    (setup->file.source ? report_warning : report_error)(
        spec->sources, "CONFIG", span,
        "there is nothing to check: the module %s has no variable and no ASSUME",
        config->root->name)
        ->hint = "check a module that extends it; `statewalk validate` only reads one";
  }
  if (!setup->guess || setup->file.source) return;
  bool is_bare = count_properties(config) == 0;
  report_warning(spec->sources, "NO_CONFIG", span, "there is no %s.cfg, so this takes %s%s",
                 config->root->name, setup->guess,
                 is_bare && selection->needs_property ? ", and checks no invariant or property"
                                                      : "")
      ->hint = is_bare ? "name them in that file after INVARIANT and PROPERTY, or with --invariant "
                         "and --temporal"
                       : "write that file to choose others";
}

void tla_require_setup(TlaSpec *spec, const TlaSetup *setup, const Selection *selection) {
  if (!selection->needs_machine) return;
  require_constants(spec, setup);
  require_behaviour(spec, setup);
  report_stop_on_errors(spec->sources);
  say_what_is_checked(spec, setup, selection);
  report_stop_on_errors(spec->sources);
}
