// Turns the user's selection into a model: its entries, and the variables that they mention.
#include "front/quint/declared.h"
#include "front/quint/lexer.h"
#include "front/quint/lower.h"
#include "front/quint/modules.h"
#include "front/quint/notation.h"
#include "front/quint/parser.h"
#include "front/quint/passes.h"
#include "front/quint/resolve.h"
#include "front/quint/strings.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Quint *quint;
  Spec *spec;
  Module *main;
  Lowering lowering;
  NamedRefs predicates; // of every mode, once they are needed
  Table mentioned;      // known variables, and the functions that mention no others
  Table named;          // each list of entries, by the names in it; the state, likewise
} Selector;

Module *front_choose_main(Quint *quint, const char *name) {
  Spec *spec = &quint->spec;
  Module *main =
      name ? module_find(spec, pool_string(&spec->names, name)) : front_default_main(quint);
  if (main) return main;
  Text names = {.cx = spec->arena->cx};
  text_add(&names, "pass --main with one of:");
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    const Module *module = spec->modules.items[i];
    if (module->source == quint->entry) text_format(&names, " %s", module->name.text);
  }
  Span first = spec->modules.items[0]->name.span;
  Diagnostic *error =
      name ? report_error(spec->sources, "QNT405", first, "there is no module `%s`", name)
           : report_error(spec->sources, "QNT405", first,
                          "the file has several modules, and none is clearly the main one");
  error->hint = text_keep(&names, spec->arena);
  report_stop(spec->sources);
}

static Ast *parse_flag(Selector *s, const char *flag, const char *text) {
  const char *path = arena_format(s->spec->arena, "<%s>", flag);
  return parse_whole_expr(s->spec,
                          sources_add(s->spec->sources, &QUINT_SYNTAX, path, text, strlen(text)));
}

static void check_in_main(Selector *s, Decl *decl) {
  decl->module = s->main;
  resolve_decl(s->spec, decl);
  front_check(s->quint, decl);
  report_stop_on_errors(s->spec->sources);
}

// By its name in the main module, or by an unqualified name that only one constant has.
static Ref find_constant(Selector *s, const char *name, Span span) {
  const Binding *found = NULL;
  uint32_t matches = 0;
  Text known = {.cx = s->spec->arena->cx};
  for (uint32_t i = 0; i < s->main->bindings.count; i++) {
    const Binding *binding = s->main->bindings.items[i];
    if (binding->ref.decl->kind != DECL_CONST) continue;
    if (strcmp(binding->name, name) == 0) {
      warn_of_rival(s->spec, binding, span);
      return binding->ref;
    }
    text_format(&known, "%s %s", known.bytes.count ? "," : "its constants are", binding->name);
    if (strcmp(binding->ref.decl->name.text, name) != 0) continue;
    found = binding;
    matches++;
  }
  if (matches == 1) return found->ref;
  report_error(s->spec->sources, "QNT406", span, "the module `%s` has no constant `%s`",
               s->main->name.text, name)
      ->hint = known.bytes.count ? text_keep(&known, s->spec->arena)
                                 : "--const sets what is declared with `const`";
  report_stop(s->spec->sources);
}

// The user's constants are checked as if they made an instance of the main module.
static const Import *given_constants(Selector *s, Strings assignments) {
  Arena *arena = s->spec->arena;
  Decl *decl = NEW(arena, Decl);
  *decl = (Decl){.kind = DECL_INSTANCE, .import = NEW(arena, Import)};
  for (uint32_t i = 0; i < assignments.count; i++) {
    const char *text = assignments.items[i] + strspn(assignments.items[i], " ");
    size_t length = strcspn(text, "=");
    while (length > 0 && text[length - 1] == ' ') length--;
    const char *name = arena_string(arena, text, length);
    Ast *value = parse_flag(s, arena_format(arena, "--const %s", name), strchr(text, '=') + 1);
    ARENA_PUSH(arena, decl->import->overrides,
               (Override){{name, value->span}, value, find_constant(s, name, value->span), NULL});
  }
  for (uint32_t i = 0; i < assignments.count; i++) override_note(s->spec, decl->import, i);
  check_in_main(s, decl);
  return decl->import;
}

static Entry entry_for(Selector *s, const char *name, Ref ref, bool selected) {
  return (Entry){name, lower_root(&s->lowering, ref), ref.decl->name.span, selected};
}

static NamedRefs all_predicates(Selector *s) {
  if (!s->predicates.items) s->predicates = declared_predicates(s->spec, s->main, UINT32_MAX);
  return s->predicates;
}

// By the name that results give to a predicate that the main module cannot name.
static const NamedRef *find_hidden(Selector *s, const char *text) {
  const char *name = pool_string(&s->spec->names, text);
  if (strpbrk(text, " (") || module_lookup(s->main, name)) return NULL;
  NamedRefs predicates = all_predicates(s);
  for (uint32_t i = 0; i < predicates.count; i++) {
    const NamedRef *predicate = &predicates.items[i];
    if (predicate->name == name &&
        (strstr(name, "::") || predicate->ref.decl->mode == MODE_INVARIANT))
      return predicate;
  }
  return NULL;
}

static Entry parsed_entry(Selector *s, const char *flag, const char *text, Ast *body,
                          bool is_boolean) {
  Arena *arena = s->spec->arena;
  Decl *decl = NEW(arena, Decl);
  *decl = (Decl){.kind = DECL_DEF, .mode = MODE_RUN, .name = {flag, body->span}, .body = body};
  if (is_boolean) decl->annotation = NEW(arena, TypeSyntax);
  check_in_main(s, decl);
  if (term_is(decl->type, TYPE_OPERATOR))
    lower_refuse(&s->lowering, body->span, "an operator has no value to show",
                 "give it its arguments");
  Entry entry = entry_for(s, text, (Ref){decl, NULL}, true);
  if (body->kind == AST_NAME && body->ref.decl) entry.span = body->ref.decl->name.span;
  return entry;
}

static Entry flag_entry(Selector *s, const char *flag, const char *text, bool is_boolean) {
  const NamedRef *hidden = is_boolean ? find_hidden(s, text) : NULL;
  if (hidden) return entry_for(s, text, hidden->ref, true);
  return parsed_entry(s, flag, text, parse_flag(s, flag, text), is_boolean);
}

static void refuse_flag(Selector *s, const Entry *entry, uint8_t flag, const char *role,
                        const char *deed, const char *hint) {
  const Expr *body = entry->function->body;
  if (!(body->flags & flag)) return;
  report_error(s->spec->sources, "QNT200", expr_blame(body, flag)->span, "`%s` cannot be %s: it %s",
               entry->name, role, deed)
      ->hint = hint;
  report_stop(s->spec->sources);
}

static Entry action_entry(Selector *s, const char *flag, const char *text) {
  const char *usual = flag + strlen("--");
  if (!text && !module_lookup(s->main, pool_string(&s->spec->names, usual))) {
    report_error(s->spec->sources, "QNT404", s->main->name.span,
                 "the module `%s` has no `%s` action", s->main->name.text, usual)
        ->hint = arena_format(
        s->spec->arena,
        "define `action %s`, name another action with %s, or choose another module with --main",
        usual, flag);
    report_stop(s->spec->sources);
  }
  Entry entry = flag_entry(s, flag, text ? text : usual, true);
  const char *role = arena_format(s->spec->arena, "the %s action", usual);
  refuse_flag(s, &entry, EXPR_TEMPORAL, role, "is temporal",
              "an action relates one state to the next");
  const Expr *body = entry.function->body;
  bool is_action = body->definition && body->definition->is_action;
  if (body->flags & EXPR_READS && !(body->flags & EXPR_ASSIGNS) && !is_action) {
    report_error(s->spec->sources, "QNT200", entry.span,
                 "`%s` cannot be %s: it assigns no variable", entry.name, role)
        ->hint = arena_format(s->spec->arena, "name an action with %s", flag);
    report_stop(s->spec->sources);
  }
  return entry;
}

static void require_state_function(Selector *s, const Entry *entry, const char *role) {
  refuse_flag(s, entry, EXPR_TEMPORAL, role, "is temporal",
              "it must have a value in a single state");
  refuse_flag(s, entry, EXPR_ASSIGNS, role, "assigns a variable", "it may only read the state");
}

static void add_entry(Selector *s, Entries *entries, Entry entry) {
  const char *name = pool_string(&s->spec->names, entry.name);
  if (table_get(&s->named, entries, name)) return;
  table_put(s->spec->arena, &s->named, entries, name, entries);
  ARENA_PUSH(s->spec->arena, *entries, entry);
}

// With `admit`, adds the variables that `expr` mentions to the state. Without, returns one that
// is not in it, if there is any.
static const KnownVariable *scan_variables(Selector *s, const Expr *expr, bool admit) {
  if (expr->op == OP_VARIABLE || expr->op == OP_ASSIGN) {
    KnownVariable *known = s->lowering.known.items[expr->index];
    if (admit) table_put(s->spec->arena, &s->mentioned, known, NULL, known);
    if (!table_get(&s->mentioned, known, NULL)) return known;
  }
  const KnownVariable *stranger = NULL;
  if (expr->op == OP_CALL && !table_get(&s->mentioned, expr->function, NULL)) {
    stranger = scan_variables(s, expr->function->body, admit);
    if (!stranger) table_put(s->spec->arena, &s->mentioned, expr->function, NULL, s);
  }
  for (uint32_t i = 0; i < expr->count && !stranger; i++)
    stranger = scan_variables(s, expr->operands[i], admit);
  return stranger;
}

static Entry admitted(Selector *s, Entry entry) {
  scan_variables(s, entry.function->body, true);
  return entry;
}

// With a name that several instances supply, the names of all the others too.
static Strings with_rivals(Selector *s, Strings texts) {
  Strings all = {0};
  for (uint32_t i = 0; i < texts.count; i++) {
    ARENA_PUSH(s->spec->arena, all, texts.items[i]);
    const Binding *binding = module_lookup(s->main, pool_string(&s->spec->names, texts.items[i]));
    NamedRefs predicates = binding && binding->rival ? all_predicates(s) : (NamedRefs){0};
    for (uint32_t j = 0; j < predicates.count; j++) {
      if (is_rival_of(&predicates.items[j], binding))
        ARENA_PUSH(s->spec->arena, all, predicates.items[j].name);
    }
  }
  return all;
}

static void add_predicates(Selector *s, Entries *entries, const char *flag, Strings texts,
                           const char *role) {
  for (uint32_t i = 0; i < texts.count; i++) {
    Entry entry = flag_entry(s, flag, texts.items[i], true);
    require_state_function(s, &entry, role);
    add_entry(s, entries, admitted(s, entry));
  }
}

static bool reads_state(Selector *s, const Expr *expr, Table *visited) {
  if (expr->op == OP_VARIABLE)
    return table_get(&s->mentioned, s->lowering.known.items[expr->index], NULL);
  for (uint32_t i = 0; i < expr->count; i++) {
    if (reads_state(s, expr->operands[i], visited)) return true;
  }
  if (expr->op != OP_CALL || table_get(visited, expr->function, NULL)) return false;
  table_put(s->spec->arena, visited, expr->function, NULL, s);
  return reads_state(s, expr->function->body, visited);
}

// An invariant of another module counts unless all that it reads is outside the state, as it is
// for an instance that `init` and `step` do not drive.
static void add_declared(Selector *s, Entries *entries, Mode mode) {
  bool is_invariant = mode == MODE_INVARIANT;
  NamedRefs declared = declared_predicates(s->spec, s->main, MODE_BIT(mode));
  for (uint32_t i = 0; i < declared.count; i++) {
    const NamedRef *property = &declared.items[i];
    bool is_own = property->binding && property->name == property->ref.decl->name.text;
    if (!is_own && !is_invariant) continue;
    Entry entry = entry_for(s, property->name, property->ref, is_invariant);
    require_state_function(s, &entry, "a property of states");
    if (is_own) warn_of_rival(s->spec, property->binding, entry.span);
    const Expr *body = entry.function->body;
    bool admits = is_invariant && (is_own || reads_state(s, body, &(Table){0}));
    const KnownVariable *stranger = scan_variables(s, body, admits);
    if (stranger) {
      report_warning(s->spec->sources, "UNUSED_VARIABLE", entry.span,
                     "the %s `%s` is not %s: it reads `%s`, which is not part of the state",
                     mode_spelling(mode), entry.name, is_invariant ? "checked" : "looked for",
                     stranger->variable.name);
    } else {
      add_entry(s, entries, entry);
    }
  }
}

// An assumption is selected unless its module is only imported, and may have no constants.
static void add_variables_and_assumptions(Selector *s) {
  Refs all = declarations_under(s->spec, s->main);
  for (uint32_t i = 0; i < all.count; i++) {
    Ref ref = all.items[i];
    if (ref.decl->kind == DECL_VAR) lower_variable(&s->lowering, ref);
    if (ref.decl->kind != DECL_ASSUME) continue;
    const char *name = *ref.decl->name.text == '#'
                           ? sources_excerpt(s->spec->sources, ref.decl->body->span, 60)
                           : ref.decl->name.text;
    ARENA_PUSH(s->spec->arena, s->lowering.model->assumptions,
               entry_for(s, name, ref, ref.path || ref.decl->module == s->main));
  }
}

static void add_constants(Selector *s) {
  for (uint32_t i = 0; i < s->main->bindings.count; i++) {
    const Binding *binding = s->main->bindings.items[i];
    if (binding->ref.decl->kind != DECL_CONST || term_is(binding->ref.decl->type, TYPE_OPERATOR))
      continue;
    ARENA_PUSH(s->spec->arena, s->lowering.model->constants,
               entry_for(s, binding->name, binding->ref, false));
  }
}

static void add_inductive(Selector *s, const char *text) {
  Model *model = s->lowering.model;
  add_predicates(s, &model->invariants, "--inductive-invariant", (Strings){&text, 1, 1},
                 "an invariant");
  for (uint32_t i = 0; i < model->invariants.count; i++) {
    if (strcmp(model->invariants.items[i].name, text) == 0)
      model->inductive = &model->invariants.items[i];
  }
}

static void lower_machine(Selector *s, const Selection *selection) {
  Model *model = s->lowering.model;
  add_variables_and_assumptions(s);
  model->strings = strings_outside_properties(s->spec, s->lowering.given);
  model->init = admitted(s, action_entry(s, "--init", selection->init));
  model->step = admitted(s, action_entry(s, "--step", selection->step));
  if (selection->declared_invariants) add_declared(s, &model->invariants, MODE_INVARIANT);
  add_predicates(s, &model->invariants, "--invariant", with_rivals(s, selection->invariants),
                 "an invariant");
  if (selection->inductive) add_inductive(s, selection->inductive);
  add_predicates(s, &model->constraints, "--state-constraints", selection->constraints,
                 "a state constraint");
  add_predicates(s, &model->observations, "--observation", selection->observations,
                 "an observation");
  add_predicates(s, &model->goals, "--goal",
                 (Strings){(const char **)&selection->goal, selection->goal != NULL, 1}, "a goal");
  Strings temporal = with_rivals(s, selection->temporal);
  for (uint32_t i = 0; i < temporal.count; i++) {
    add_entry(s, &model->temporal,
              admitted(s, flag_entry(s, "--temporal", temporal.items[i], true)));
  }
  add_declared(s, &model->observations, MODE_OBSERVATION);
  for (uint32_t i = 0; i < selection->symmetry.count; i++)
    add_entry(s, &model->symmetries,
              flag_entry(s, "--symmetry", selection->symmetry.items[i], false));
  add_constants(s);
}

static void lower_tests(Selector *s, const Selection *selection) {
  add_variables_and_assumptions(s);
  NamedRefs tests = declared_tests(s->spec, s->main);
  for (uint32_t i = 0; i < tests.count; i++) {
    const NamedRef *test = &tests.items[i];
    bool is_in_full = selection->names_tests_in_full;
    const char *matched = is_in_full ? test->ref.decl->name.text : test->name;
    const char *name = is_in_full && test->binding && !test->ref.path && !strstr(test->name, "::")
                           ? test->binding->name
                           : test->name;
    if (selection->is_test ? selection->is_test(selection->is_test_data, matched)
                           : is_test_name(matched))
      ARENA_PUSH(s->spec->arena, s->lowering.model->tests,
                 admitted(s, entry_for(s, name, test->ref, true)));
  }
  add_constants(s);
}

static void add_variable(Selector *s, KnownVariable *known) {
  Model *model = s->lowering.model;
  Variable variable = known->variable;
  // Two plainly imported modules may each have a variable of one name.
  while (table_get(&s->named, model, pool_string(&s->spec->names, variable.name))) {
    variable.name =
        arena_format(s->spec->arena, "%s::%s", known->ref.decl->module->name.text, variable.name);
  }
  table_put(s->spec->arena, &s->named, model, pool_string(&s->spec->names, variable.name), model);
  known->index = model->variables.count;
  ARENA_PUSH(s->spec->arena, model->variables, variable);
}

static const char *next_tail(const char *name) {
  return strstr(name, "::") ? strstr(name, "::") + 2 : NULL;
}

static void shorten_names(Selector *s) {
  Model *model = s->lowering.model;
  Table owners = {0}; // of each tail: its variable, or the model if it has several
  for (uint32_t i = 0; i < model->variables.count; i++) {
    for (const char *tail = model->variables.items[i].name; tail; tail = next_tail(tail)) {
      const char *key = pool_string(&s->spec->names, tail);
      table_put(s->spec->arena, &owners, key, NULL,
                table_get(&owners, key, NULL) ? (void *)model : &model->variables.items[i]);
    }
  }
  for (uint32_t i = 0; i < model->variables.count; i++) {
    Variable *variable = &model->variables.items[i];
    variable->short_name = variable->name;
    for (const char *tail = variable->name; tail; tail = next_tail(tail)) {
      if (table_get(&owners, pool_string(&s->spec->names, tail), NULL) == variable)
        variable->short_name = tail;
    }
  }
}

// The state's variables get the first indices, in the order of their declarations.
static void number_variables(Selector *s, bool warn) {
  Lowering *l = &s->lowering;
  for (uint32_t i = 0; i < l->known.count; i++) {
    KnownVariable *known = l->known.items[i];
    if (table_get(&s->mentioned, known, NULL)) {
      add_variable(s, known);
      continue;
    }
    known->index = NO_VARIABLE;
    if (!warn) continue;
    report_warning(s->spec->sources, "UNUSED_VARIABLE", known->ref.decl->name.span,
                   "`%s` is left out of the state: no selected action or property mentions it",
                   known->variable.name);
  }
  for (uint32_t i = 0; i < l->variable_uses.count; i++) {
    Expr *use = l->variable_uses.items[i];
    use->text = l->known.items[use->index]->variable.name;
    use->index = l->known.items[use->index]->index;
  }
}

static void note_spellings(Selector *s) {
  Table *constructors = &s->lowering.model->constructors;
  for (uint32_t i = 0; i < s->main->bindings.count; i++) {
    const Binding *binding = s->main->bindings.items[i];
    const char *tag = binding->ref.decl->name.text;
    table_put(s->spec->arena, &s->lowering.spellings, binding->ref.decl, binding->ref.path,
              (void *)binding->name);
    if (binding->ref.decl->kind != DECL_CONSTRUCTOR) continue;
    table_put(s->spec->arena, constructors, tag, NULL,
              (void *)(table_get(constructors, tag, NULL) ? "" : binding->name));
  }
}

static Selector selector_new(Quint *quint, Module *main, const Selection *selection) {
  Spec *spec = &quint->spec;
  Model *model = NEW(spec->arena, Model);
  Selector s = {.quint = quint, .spec = spec, .main = main};
  *model = (Model){.arena = spec->arena,
                   .sources = spec->sources,
                   .types = {.pool = &spec->names},
                   .name = s.main->name.text,
                   .order = selection->order};
  QuintNotation *notation = NEW(spec->arena, QuintNotation);
  *notation = quint_notation(model);
  model->notation = &notation->base;
  s.lowering = (Lowering){.spec = spec, .model = model, .terms = quint->inference.terms};
  note_spellings(&s);
  s.lowering.given = given_constants(&s, selection->constants);
  return s;
}

Model *front_lower_input(Quint *quint, Module *main, const Selection *selection, Ast *input) {
  Selector s = selector_new(quint, main, selection);
  Model *model = s.lowering.model;
  Refs all = declarations_under(s.spec, main);
  for (uint32_t i = 0; i < all.count; i++) {
    if (all.items[i].decl->kind != DECL_VAR) continue;
    KnownVariable *known = lower_variable(&s.lowering, all.items[i]);
    table_put(s.spec->arena, &s.mentioned, known, NULL, known);
  }
  const char *name = sources_excerpt(s.spec->sources, input->span, 60);
  model->expression = parsed_entry(&s, "input", name, input, false);
  refuse_flag(&s, &model->expression, EXPR_TEMPORAL, "evaluated", "is temporal",
              "it must have a value in a single state, or be an action");
  number_variables(&s, false);
  return model;
}

Model *quint_lower(Quint *quint, const Selection *selection) {
  Selector s = selector_new(quint, front_choose_main(quint, selection->main), selection);
  Model *model = s.lowering.model;
  if (selection->needs_machine) lower_machine(&s, selection);
  if (selection->needs_tests) lower_tests(&s, selection);
  if (selection->expression) {
    model->expression = flag_entry(&s, "expression", selection->expression, false);
    require_state_function(&s, &model->expression, "evaluated");
  }
  number_variables(&s, selection->needs_machine);
  shorten_names(&s);
  return model;
}
