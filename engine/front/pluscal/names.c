// Declares an algorithm's names, renames those that TLA+ would find in conflict, and resolves
// their uses. Specs refer to the new names, so they must be those of the official translator.
#include "front/pluscal/algorithm.h"

// Of things with one name, those of an earlier kind give way, but never a global variable. A kind's
// number can become part of a name.
typedef enum {
  NAMED_GLOBAL,
  NAMED_LABEL,
  NAMED_PROCEDURE,
  NAMED_PROCESS,
  NAMED_PROCESS_VARIABLE,
  NAMED_PROCEDURE_VARIABLE,
  NAMED_PARAMETER,
  NAMED_KINDS,
} NamedKind;

static const char *const NOUNS[NAMED_KINDS] = {"variable", "label",    "procedure", "process",
                                               "variable", "variable", "parameter"};

typedef struct {
  NamedKind kind;
  Name *name;
  const Body *owner; // or NULL
  void *thing;
} Named;

typedef struct {
  Translator *t;
  Algorithm *algorithm;
  VEC(Named *) all;
} Naming;

// The table of symbols has a name space for each of these addresses, and for two of each body's.
static const char GLOBALS = 0, PROCEDURES = 1, PROCESSES = 2, USES = 3;

static const void *variables_of(const Body *body) { return &body->locals; }

static const void *labels_of(const Body *body) { return &body->labels; }

static void *find(const Algorithm *algorithm, const void *space, const char *name) {
  const Named *named = table_get(&algorithm->symbols, name, space);
  return named ? named->thing : NULL;
}

// How many things have this name in the translation.
static uint32_t *uses_of(Naming *n, const char *text) {
  uint32_t *uses = table_get(&n->algorithm->symbols, text, &USES);
  if (uses) return uses;
  uses = NEW(&n->t->arena, uint32_t);
  table_put(&n->t->arena, &n->algorithm->symbols, text, &USES, uses);
  return uses;
}

bool pcal_name_is_taken(const Algorithm *algorithm, const char *name) {
  return table_get(&algorithm->symbols, name, &USES) != NULL;
}

static void declare(Naming *n, const void *space, Named declared) {
  Table *symbols = &n->algorithm->symbols;
  const char *text = declared.name->written;
  const Named *earlier = table_get(symbols, text, space);
  if (!earlier && declared.kind >= NAMED_PROCESS_VARIABLE)
    earlier = table_get(symbols, text, &GLOBALS);
  if (earlier && spans_equal(earlier->name->span, n->t->header)) {
    pcal_error(n->t, declared.name->span, "choose another name",
               "`%s` is a variable of the translation itself", text);
  } else if (earlier) {
    pcal_error(n->t, declared.name->span, "rename one of them",
               "there is already a %s `%s`, on line %u", NOUNS[earlier->kind], text,
               (unsigned)sources_position(n->t->sources, earlier->name->span.start).line);
  }
  Named *named = arena_copy(&n->t->arena, &declared, 1, sizeof declared);
  table_put(&n->t->arena, symbols, text, space, named);
  ARENA_PUSH(&n->t->arena, n->all, named);
  (*uses_of(n, text))++;
}

static void declare_variable(Naming *n, PcalVariable *variable, NamedKind kind, const Body *owner) {
  Algorithm *algorithm = n->algorithm;
  if (algorithm->variables.count == LIMIT_ALGORITHM_VARIABLES)
    pcal_fail(n->t, variable->name.span, "keep related values in one record or function",
              "the algorithm has more variables than the limit of %d", LIMIT_ALGORITHM_VARIABLES);
  variable->index = algorithm->variables.count;
  ARENA_PUSH(&n->t->arena, algorithm->variables, variable);
  if (owner)
    variable->is_by_process =
        algorithm->has_processes && (owner->is_set || kind != NAMED_PROCESS_VARIABLE);
  declare(n, owner ? variables_of(owner) : &GLOBALS,
          (Named){kind, &variable->name, owner, variable});
}

static void declare_variables(Naming *n, PcalVariables list, NamedKind kind, const Body *owner) {
  for (uint32_t i = 0; i < list.count; i++) declare_variable(n, list.items[i], kind, owner);
}

static const PcalVariable *declare_own(Naming *n, const char *text) {
  PcalVariable *variable = NEW(&n->t->arena, PcalVariable);
  text = pool_string(&n->t->names, text);
  const PcalVariable *users = find(n->algorithm, &GLOBALS, text);
  if (users)
    pcal_fail(n->t, users->name.span, "choose another name",
              "`%s` is a variable of the translation itself", text);
  variable->name = (Name){text, text, n->t->header};
  variable->span = n->t->header;
  variable->is_by_process = n->algorithm->has_processes;
  declare_variable(n, variable, NAMED_GLOBAL, NULL);
  return variable;
}

static void declare_body(Naming *n, Body *body) {
  if (body->kind == BODY_PROCEDURE) {
    declare(n, &PROCEDURES, (Named){NAMED_PROCEDURE, &body->name, NULL, body});
    declare_variables(n, body->parameters, NAMED_PARAMETER, body);
    declare_variables(n, body->locals, NAMED_PROCEDURE_VARIABLE, body);
  } else if (body->kind == BODY_PROCESS) {
    declare(n, &PROCESSES, (Named){NAMED_PROCESS, &body->name, NULL, body});
    declare_variables(n, body->locals, NAMED_PROCESS_VARIABLE, body);
  }
  for (uint32_t i = 0; i < body->labels.count; i++) {
    Label *label = body->labels.items[i];
    declare(n, labels_of(body), (Named){NAMED_LABEL, &label->name, body, label});
  }
}

// Adds `_`, then letters of the owner's name, and then digits, until the name is free.
static void make_unique(Naming *n, const Named *named) {
  Name *name = named->name;
  uint32_t *uses = uses_of(n, name->text);
  if (*uses < 2) return;
  (*uses)--;
  const char *owner = named->owner ? named->owner->name.written : "";
  Text text = {.cx = n->t->arena.cx};
  text_format(&text, "%s_", name->written);
  for (const char *letter = owner;; letter += *letter != 0) {
    pcal_spend(n->t, 1 + text.bytes.count / sizeof(PcalToken));
    name->text = pool_string(&n->t->names, text_string(&text));
    if (*uses_of(n, name->text) == 0) break;
    text_char(&text, (char)(*letter ? *letter : '0' + (int)named->kind));
  }
  text_free(&text);
  (*uses_of(n, name->text))++;
  ARENA_PUSH(&n->t->arena, n->algorithm->renamings,
             arena_format(&n->t->arena, "The %s %s%s%s is called %s here.", NOUNS[named->kind],
                          name->written, *owner ? " of " : "", owner, name->text));
}

const PcalVariable *pcal_variable(const Algorithm *algorithm, const Body *body, const char *name) {
  const PcalVariable *own = body ? find(algorithm, variables_of(body), name) : NULL;
  return own ? own : table_get(&algorithm->variables_by_text, name, NULL);
}

const Body *pcal_procedure(const Algorithm *algorithm, const char *name) {
  return find(algorithm, &PROCEDURES, name);
}

static void resolve_assignment(Naming *n, const Body *body, Assignment *assignment) {
  const Algorithm *algorithm = n->algorithm;
  Name target = assignment->target;
  assignment->variable = pcal_variable(algorithm, body, target.written);
  if (assignment->variable == algorithm->pc) {
    pcal_error(n->t, target.span, "use `goto`", "an algorithm cannot assign to `pc`");
  } else if (!assignment->variable) {
    Spelling spelling = {.word = target.written};
    for (uint32_t i = 0; i < algorithm->variables.count; i++)
      spelling_consider(&spelling, algorithm->variables.items[i]->name.written);
    pcal_error(n->t, target.span, pcal_spelling(n->t, &spelling, "declare it after `variables`"),
               "`%s` is not a variable of the algorithm, so it cannot be assigned", target.written);
  }
}

static void resolve_call(Naming *n, Statement *call) {
  const Algorithm *algorithm = n->algorithm;
  call->callee = pcal_procedure(algorithm, call->name.written);
  if (!call->callee) {
    Spelling spelling = {.word = call->name.written};
    for (uint32_t i = 0; i < algorithm->procedure_count; i++)
      spelling_consider(&spelling, algorithm->bodies.items[i]->name.written);
    pcal_error(n->t, call->name.span,
               pcal_spelling(n->t, &spelling, "define it; a macro is used without `call`"),
               "there is no procedure `%s`", call->name.written);
    return;
  }
  uint32_t count = call->callee->parameters.count;
  if (call->arguments.count != count)
    pcal_error(n->t, call->span, "give one argument for each parameter",
               "the procedure `%s` takes %u argument%s, but is given %u", call->name.written,
               (unsigned)count, count == 1 ? "" : "s", (unsigned)call->arguments.count);
}

static void resolve_target(Naming *n, const Body *body, Name *target) {
  const Label *label = find(n->algorithm, labels_of(body), target->written);
  if (label) target->text = label->name.text;
  if (label || strcmp(target->written, "Done") == 0) return;
  Spelling spelling = {.word = target->written};
  spelling_consider(&spelling, "Done");
  for (uint32_t i = 0; i < body->labels.count; i++)
    spelling_consider(&spelling, body->labels.items[i]->name.written);
  pcal_error(n->t, target->span,
             pcal_spelling(n->t, &spelling, "`goto` stays within its own process or procedure"),
             "there is no label `%s` to go to", target->written);
}

static void resolve(Naming *n, const Body *body, Statements list) {
  for (uint32_t i = 0; i < list.count; i++) {
    Statement *statement = list.items[i];
    for (uint32_t j = 0; j < statement->assignments.count; j++)
      resolve_assignment(n, body, &statement->assignments.items[j]);
    if (statement->kind == STATEMENT_CALL) resolve_call(n, statement);
    if (statement->target.written) resolve_target(n, body, &statement->target);
    if ((statement->kind == STATEMENT_RETURN || statement->returns) && body->kind != BODY_PROCEDURE)
      pcal_error(n->t, statement->written, "to finish here, write `goto Done`",
                 "`return` is only for procedures");
    for (uint32_t j = 0; j < statement->branches.count; j++)
      resolve(n, body, statement->branches.items[j]);
  }
}

void pcal_name(Translator *t, Algorithm *algorithm) {
  Naming n = {t, .algorithm = algorithm};
  Bodies bodies = algorithm->bodies;
  algorithm->pc = declare_own(&n, "pc");
  declare_variables(&n, algorithm->globals, NAMED_GLOBAL, NULL);
  if (algorithm->procedure_count > 0) algorithm->stack = declare_own(&n, "stack");
  for (uint32_t i = 0; i < bodies.count; i++) declare_body(&n, bodies.items[i]);
  pcal_stop_on_errors(t);

  for (NamedKind kind = NAMED_LABEL; kind < NAMED_KINDS; kind++) {
    for (uint32_t i = 0; i < n.all.count; i++) {
      if (n.all.items[i]->kind == kind) make_unique(&n, n.all.items[i]);
    }
  }
  for (uint32_t i = 0; i < algorithm->variables.count; i++) {
    PcalVariable *variable = algorithm->variables.items[i];
    table_put(&t->arena, &algorithm->variables_by_text, variable->name.text, NULL, variable);
  }
  for (uint32_t i = 0; i < bodies.count; i++)
    resolve(&n, bodies.items[i], bodies.items[i]->statements);
  pcal_stop_on_errors(t);
}
