// The module as a whole, and its configuration.
#include "export/tla.h"

#include "eval/assumptions.h"

#include <ctype.h>
#include <string.h>

static const char KEYWORDS[] =
    "ACTION ACTIONS ASSUME ASSUMPTION AXIOM BOOLEAN BY CASE CHOOSE CONSTANT CONSTANTS COROLLARY "
    "DEF DEFINE DEFS DOMAIN ELSE ENABLED EXCEPT EXTENDS FALSE HAVE HIDE IF IN INSTANCE LAMBDA "
    "LEMMA LET LOCAL MODULE NEW OBVIOUS OF OMITTED ONLY OTHER PICK PROOF PROPOSITION PROVE QED "
    "RECURSIVE STATE STRING SUBSET SUFFICES TAKE TEMPORAL TEMPORALS THEN THEOREM TRUE UNCHANGED "
    "UNION USE VARIABLE VARIABLES WITH WITNESS";

static const char CONFIGURATION_KEYWORDS[] =
    "ACTION_CONSTRAINT ACTION_CONSTRAINTS ALIAS CHECK_DEADLOCK CONSTRAINT CONSTRAINTS INIT "
    "INVARIANT INVARIANTS NEXT POSTCONDITION POSTCONDITIONS PROPERTIES PROPERTY SPECIFICATION "
    "SYMMETRY TYPE TYPE_CONSTRAINT VIEW _PERIODIC _POSSIBLE _RL_REWARD";

static const char STANDARD_MODULES[] = "Bags FiniteSets Integers Json Naturals Randomization "
                                       "RealTime Reals Sequences TLC TLCExt Toolbox";

static const char STANDARD_OPERATORS[] =
    "Any Append Assert Cardinality Head Int IsFiniteSet JavaTime Len Nat Permutations Print PrintT "
    "RandomElement SelectSeq Seq SortSeq SubSeq Tail TLCEval TLCGet TLCSet ToString";

static const char *lowered(Arena *arena, const char *text) {
  char *copy = arena_string(arena, text, strlen(text));
  for (char *at = copy; *at; at++) *at = (char)tolower((unsigned char)*at);
  return copy;
}

const char *export_tla_module_name(Arena *arena, const char *wanted) {
  Pool pool = {.arena = arena};
  Names names = {.pool = &pool};
  Names modules = {.pool = &pool};
  names_reserve(&names, KEYWORDS);
  // Its file would hide the standard one, even in another case on some file systems.
  names_reserve(&modules, lowered(arena, STANDARD_MODULES));
  const char *name = names_claim(&names, wanted);
  bool hides = names_has(&modules, pool_string(&pool, lowered(arena, name)));
  return hides ? arena_format(arena, "%s_2", name) : name;
}

typedef struct {
  Tla tla;
  ExportOptions options;
  const char *name;
  const Doc *within_constraints; // or NULL
  Text configuration;
} Module;

static bool stop_at_first(void *data, const Value *state) {
  (void)state;
  return *(bool *)data = true;
}

static void require_initial_state(void *data) {
  Plain *plain = data;
  const Model *model = plain->rt->model;
  bool found = false;
  plain_successors(plain, &model->init, NULL,
                   &(ActionHooks){.data = &found, .successor = stop_at_first});
  if (found) return;
  report_error(model->sources, "NO_INITIAL_STATE", model->init.span,
               "there is no initial state, so TLC would find every property true")
      ->hint = "check the guards of the initial action, and the sets that it picks from";
}

static bool is_from_flag(const Sources *sources, Span span) {
  return span.start && strncmp(sources_position(sources, span.start).source->path, "<--", 3) == 0;
}

// A flag's text is an expression, unless it only names a definition.
static void survey_entry(Tla *t, const Entry *entry, const char *role) {
  const Expr *body = entry->function->body;
  bool is_flag = is_from_flag(t->model->sources, body->span);
  bool only_names = is_flag && body->op == OP_CALL && body->count == 0;
  const char *name = is_flag ? role : entry->name;
  tla_survey(t, entry->function, only_names ? NULL : name);
}

static void survey_entries(Tla *t, Entries entries, const char *role) {
  for (uint32_t i = 0; i < entries.count; i++) {
    if (entries.items[i].selected) survey_entry(t, &entries.items[i], role);
  }
}

static const char *name_of(const Model *model, const Variable *variable) {
  return model->is_flat ? variable->name : variable->short_name;
}

// As minicheck names them.
static void name_flat_parts(Tla *t) {
  const Model *model = t->model;
  for (uint32_t i = 0; i < t->surveyed.count; i++) t->surveyed.items[i]->spelling = NULL;
  if (model->bound.holds) t->routines[model->bound.holds->id].name = "TypeOK";
  if (model->goals.count > 0) t->routines[model->goals.items[0].function->id].name = "Goal";
}

static void name_everything(Tla *t) {
  const Model *model = t->model;
  names_reserve(&t->field_names, KEYWORDS);
  tla_field(t, "tag");
  names_reserve(&t->names, KEYWORDS);
  names_reserve(&t->names, CONFIGURATION_KEYWORDS);
  names_reserve(&t->names, STANDARD_MODULES);
  names_reserve(&t->names, STANDARD_OPERATORS);
  tla_reserve_helpers(t);
  for (uint32_t i = 0; i < model->variables.count; i++)
    t->variables[i] = tla_claim(t, name_of(model, &model->variables.items[i]));
  tla_survey(t, model->init.function, NULL);
  tla_survey(t, model->step.function, NULL);
  survey_entries(t, model->invariants, "Invariant");
  survey_entries(t, model->constraints, "Constraint");
  survey_entries(t, model->temporal, "Property");
  survey_entries(t, model->observations, "Observation");
  survey_entries(t, model->goals, "Goal");
  for (uint32_t i = 0; i < model->assumptions.count; i++) {
    const Entry *entry = &model->assumptions.items[i];
    if (!assumption_lacks_instance(t->plain, entry)) tla_survey(t, entry->function, NULL);
  }
  if (model->is_flat) name_flat_parts(t);
  tla_promise_names(t);
  t->all_variables = tla_claim(t, "vars");
}

static const Doc *define(Tla *t, const char *wanted, const char *comment, const Doc *body) {
  const Doc *name = tla_claim(t, wanted);
  tla_define(t, &t->text, comment, name, body);
  return name;
}

static void configure(Module *m, const char *keyword, const Doc *name) {
  text_format(&m->configuration, "%s ", keyword);
  doc_write(&m->configuration, name, 0);
  text_char(&m->configuration, '\n');
}

static void write_variables(Tla *t, Text *out, Docs names) {
  text_add(out, "VARIABLES\n");
  for (uint32_t i = 0; i < names.count; i++) {
    const char *name = tla_text(t, names.items[i]);
    const Variable *variable = t->model->variables.count ? &t->model->variables.items[i] : NULL;
    const char *comment = variable ? variable->doc : "The spec has none, and TLC needs one.";
    if (variable && strcmp(name_of(t->model, variable), name) != 0)
      remark_comment(out, "  \\*", arena_format(t->arena, "`%s`", name_of(t->model, variable)));
    if (comment) remark_comment(out, "  \\*", comment);
    text_format(out, "  %s%s\n", name, i + 1 < names.count ? "," : "\n");
  }
  tla_define(t, out, NULL, t->all_variables, tla_list(t, "<<$>>", names));
}

// Returns the variables.
static Docs write_behaviours(Module *m) {
  Tla *t = &m->tla;
  const Model *model = t->model;
  Docs variables = {t->variables, model->variables.count, 0};
  const Doc *init = tla_operator(t, model->init.function, true);
  const Doc *next = tla_operator(t, model->step.function, false);
  if (variables.count == 0) {
    variables.items[variables.count++] = tla_claim(t, "nothing");
    init = DOC(t, JUNCTION, "$ = TRUE /\\ $ = 0", WITHIN(t, ATOM, init), variables.items[0]);
    next = DOC(t, JUNCTION, "$ = TRUE /\\ UNCHANGED $", WITHIN(t, ATOM, next), variables.items[0]);
  }
  init = define(t, "Init", NULL, init);
  next = define(t, "Next", NULL, next);
  configure(
      m, "SPECIFICATION",
      define(t, "Spec", NULL, DOC(t, JUNCTION, "$ /\\ [][$]_$", init, next, t->all_variables)));
  return variables;
}

static void write_constraints(Module *m) {
  Tla *t = &m->tla;
  const Model *model = t->model;
  Docs limits = {0};
  for (uint32_t i = 0; i < model->constraints.count; i++) {
    const Entry *entry = &model->constraints.items[i];
    const Doc *name = tla_operator(t, entry->function, false);
    ARENA_PUSH(t->arena, limits, name);
    configure(m, "CONSTRAINT", name);
    if (entry->function != model->bound.holds) {
      remark_constraint(model, &t->notes, entry);
      continue;
    }
    configure(m, "INVARIANT", name);
    const char *bound = model->bound.digits;
    ARENA_PUSH(t->arena, t->notes,
               arena_format(t->arena,
                            "If %s fails, a step has left -%s..%s. No invariant is refuted by "
                            "that, and none is proved.",
                            tla_text(t, name), bound, bound));
  }
  if (limits.count > 0) m->within_constraints = doc_junction(t->arena, "/\\", limits, false);
}

static void write_properties(Module *m) {
  Tla *t = &m->tla;
  const Model *model = t->model;
  for (uint32_t i = 0; i < model->invariants.count; i++) {
    const Doc *name = tla_operator(t, model->invariants.items[i].function, false);
    if (m->within_constraints) {
      const char *wanted = arena_format(t->arena, "%s_within", tla_text(t, name));
      name = define(t, wanted, "TLC checks invariants even in the states that it leaves out.",
                    DOC(t, OPEN, "$ =>\t$", WITHIN(t, ATOM, m->within_constraints), name));
    }
    configure(m, "INVARIANT", name);
  }
  for (uint32_t i = 0; i < model->temporal.count; i++) {
    tla_check_property(t, model->temporal.items[i].function->body);
    configure(m, "PROPERTY", tla_operator(t, model->temporal.items[i].function, false));
  }
}

static void write_assumptions(Tla *t) {
  for (uint32_t i = 0; i < t->model->assumptions.count; i++) {
    const Entry *entry = &t->model->assumptions.items[i];
    if (!t->routines[entry->function->id].is_surveyed) continue;
    const Doc *name = define(t, "Assumption", arena_format(t->arena, "`%s`", entry->name),
                             tla_operator(t, entry->function, true));
    text_format(&t->text, "ASSUME %s\n\n", tla_text(t, name));
  }
}

// Both ask whether some behaviour exists, and TLC checks only what holds of all.
static void write_unchecked(Tla *t) {
  const Model *model = t->model;
  for (uint32_t i = 0; i < model->observations.count; i++) {
    const Entry *entry = &model->observations.items[i];
    if (!entry->selected) continue;
    const Doc *name = tla_operator(t, entry->function, false);
    const Doc *never = define(t, arena_format(t->arena, "never_%s", tla_text(t, name)), NULL,
                              DOC(t, RELATION, "~$", name));
    remark_note(
        t->model, &t->notes, entry->span, "the configuration does not look for this observation",
        arena_format(t->arena, "add `INVARIANT %s`, and a violation is a run that reaches it",
                     tla_text(t, never)));
  }
  for (uint32_t i = 0; i < model->goals.count; i++) {
    const char *name = tla_text(t, tla_operator(t, model->goals.items[i].function, false));
    remark_note(t->model, &t->notes, model->goals.items[i].span,
                "the goal is not checked: TLA+ cannot say that it stays reachable from every state",
                arena_format(t->arena, "`%s` is defined, but `[]<>%s` would be a stronger claim",
                             name, name));
  }
}

static void write_head(Module *m, Text *out) {
  Tla *t = &m->tla;
  const char *name = m->name;
  text_format(out, "---- MODULE %s ----\n", name);
  remark_comment(out, "\\*",
                 arena_format(t->arena, "Exported by Statewalk from %s.", m->options.source));
  if (m->options.configuration_apart) {
    text_format(out, "\\* Its configuration is %s.cfg. To check it:\n\\*\n", name);
    text_format(out, "\\*     java -cp tla2tools.jar tlc2.TLC -workers auto %s.tla\n", name);
  } else {
    text_format(out, "\\* Its configuration follows it. To check it, save both as %s.tla:\n\\*\n",
                name);
    text_format(out,
                "\\*     java -cp tla2tools.jar tlc2.TLC -workers auto -config %s.tla %s.tla\n",
                name, name);
    text_add(out, "\\*\n\\* TLC 1.7 needs a .cfg file of its own: export with --out-tla FILE.tla "
                  "to get both.\n");
  }
  text_add(out,
           "\\*\n\\* TLC's integers have 32 bits, and it stops with an error if one overflows.\n");
  if (t->model->temporal.count > 0)
    text_add(out,
             "\\* Distributed TLC passes over liveness in silence: check it on one machine.\n");
  for (uint32_t i = 0; i < t->notes.count; i++) remark_comment(out, "\\*", t->notes.items[i]);
  text_add(out, "EXTENDS Integers, Sequences, FiniteSets, TLC\n\n");
}

// Helpers and orders come before the spec's names, which their own names therefore cannot hide.
static const char *assemble(Module *m, Docs variables) {
  Tla *t = &m->tla;
  Text out = {.cx = t->arena->cx};
  write_head(m, &out);
  size_t head = out.bytes.count;
  tla_write_helpers(t, &out);
  if (t->order_text.bytes.count > 0)
    text_add(&out, "\\* The order in which `fold` and `chooseSome` take the members of a set.\n");
  text_add(&out, text_string(&t->order_text));
  if (out.bytes.count > head) text_add(&out, "----\n\n");
  write_variables(t, &out, variables);
  text_add(&out, text_string(&t->text));
  text_add(&out, "====\n");
  if (!m->options.configuration_apart) {
    text_format(&out, "\n---- CONFIG %s ----\n", m->name);
    text_add(&out, text_string(&m->configuration));
    text_add(&out, "====\n");
  }
  text_free(&t->order_text);
  text_free(&t->text);
  return text_keep(&out, t->arena);
}

static const char *default_name(const Model *model) {
  char *name = arena_string(model->arena, model->name, strlen(model->name));
  if (model->is_flat) *name = (char)toupper((unsigned char)*name);
  return export_tla_module_name(model->arena, name);
}

TlaExport export_tla(Plain *plain, ExportOptions options) {
  const Model *model = plain->rt->model;
  Arena *arena = model->arena;
  Module m = {.options = options,
              .name = options.module ? options.module : default_name(model),
              .configuration = {.cx = arena->cx}};
  Tla *t = &m.tla;
  *t = (Tla){.arena = arena,
             .model = model,
             .plain = plain,
             .pool = {.arena = arena},
             .facts = NEW_ARRAY(arena, Facts, model->node_count),
             .routines = NEW_ARRAY(arena, Routine, model->functions.count),
             .names = {.pool = &t->pool},
             .field_names = {.pool = &t->pool},
             .variables = NEW_ARRAY(arena, const Doc *, model->variables.count + 1),
             .order_text = {.cx = arena->cx},
             .text = {.cx = arena->cx}};
  name_everything(t);
  write_assumptions(t);
  Docs variables = write_behaviours(&m);
  write_constraints(&m);
  write_properties(&m);
  write_unchecked(t);
  text_format(&m.configuration, "CHECK_DEADLOCK %s\n", options.deadlock ? "TRUE" : "FALSE");
  // A run-time error on the way to the first state is TLC's to report.
  if (!plain_try(plain, require_initial_state, plain) &&
      !fault_is_repeatable(arena->cx->fault.kind))
    context_reraise(arena->cx);
  report_stop_on_errors(model->sources);
  const char *module = assemble(&m, variables);
  return (TlaExport){module, text_keep(&m.configuration, arena)};
}
