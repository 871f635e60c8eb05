// Parses an algorithm's declarations: its variables, macros, procedures and processes.
#include "front/pluscal/parse_state.h"

static const char ORDER[] =
    "the parts go in this order: variables, define, macros, procedures, and then the processes or "
    "the body";

// name [("=" | "\in") expression]
static PcalVariable *parse_variable(PcalParser *p, bool is_of_procedure) {
  PcalVariable *variable = NEW(&p->t->arena, PcalVariable);
  const PcalToken *first = p->next;
  variable->name = pcal_take_name(p, "a variable's name");
  if (pcal_is(p->next, ":="))
    pcal_unexpected(p, "`=` or `\\in`", "a declaration gives its value with `=`");
  if (pcal_is_among(p->next, "= \\in")) {
    variable->is_member = pcal_take_binding(p);
    if (variable->is_member && is_of_procedure)
      pcal_fail(p->t, p->last->span, "give it one value with `=`, and choose another using `with`",
                "a procedure's variable cannot start with any member of a set");
    variable->value = pcal_take_expression(p);
  } else {
    p->algorithm->has_default_value = true;
    expression_append_word(p->t, &variable->value, "defaultInitValue", 0, first);
    variable->value.span = first->span;
  }
  variable->span = pcal_since(p, first);
  return variable;
}

// [("variable" | "variables") (variable ("," | ";"))*]
static PcalVariables parse_variables(PcalParser *p, bool is_of_procedure) {
  PcalVariables variables = {0};
  if (!pcal_accept(p, "variable") && !pcal_accept(p, "variables")) return variables;
  while (!pcal_is_among(p->next, "begin { define macro procedure process fair")) {
    if (pcal_is_among(p->next, "variable variables"))
      pcal_unexpected(p, "a variable's name", "write `variables` once, before all of them");
    if (p->next->kind == PCAL_NAME && pcal_is(p->next + 1, ":"))
      pcal_unexpected(p, p->has_braces ? "`{`" : "`begin`", "open the body before its first label");
    PcalVariable *variable = parse_variable(p, is_of_procedure);
    ARENA_PUSH(&p->t->arena, variables, variable);
    if (!pcal_accept(p, ",")) pcal_take_semicolon(p);
    if (pcal_is_among(p->next, "end }")) break;
  }
  return variables;
}

static void open_block(PcalParser *p, const char *hint) {
  pcal_expect(p, p->has_braces ? "{" : "begin", hint);
}

// "define" ("{" definitions "}" | definitions "end" "define") [";"]
static void parse_definitions(PcalParser *p) {
  const PcalToken *opening = p->next;
  if (!pcal_accept(p, "define")) return;
  if (p->has_braces) open_block(p, "in the syntax with braces, write `define { ... }`");
  p->algorithm->definitions = pcal_take_definitions(p);
  if (pcal_is(p->next, ";"))
    pcal_fail(p->t, p->next->span, "remove it", "a definition is TLA+, and does not end with `;`");
  pcal_take_end(p, opening);
  pcal_accept(p, ";");
}

// "macro" name "(" [name ("," name)*] ")" block [";"]
static void parse_macro(PcalParser *p) {
  const PcalToken *opening = pcal_take(p);
  Arena *arena = &p->t->arena;
  Macro *macro = NEW(arena, Macro);
  macro->name = pcal_take_name(p, "a name for the macro");
  if (table_get(&p->macros, macro->name.text, NULL))
    pcal_fail(p->t, macro->name.span, "rename one of them", "the macro `%s` is defined twice",
              macro->name.text);
  pcal_expect(p, "(", "a macro has brackets, even with no parameters");
  while (!pcal_accept(p, ")")) {
    if (macro->parameters.count > 0) pcal_expect(p, ",", "separate the parameters by commas");
    Name parameter = pcal_take_name(p, "a parameter's name");
    ARENA_PUSH(arena, macro->parameters, parameter.text);
  }
  open_block(p, "a macro has no variables of its own: its body comes next");
  macro->statements = pcal_parse_statements(p);
  pcal_take_end(p, opening);
  pcal_accept(p, ";");
  table_put(arena, &p->macros, macro->name.text, NULL, macro);
  ARENA_PUSH(arena, p->macro_names, macro->name.text);
}

static Body *begin_body(PcalParser *p, BodyKind kind) {
  p->body = NEW(&p->t->arena, Body);
  p->body->kind = kind;
  ARENA_PUSH(&p->t->arena, p->algorithm->bodies, p->body);
  return p->body;
}

// variables block [";"]
static void finish_body(PcalParser *p, const PcalToken *opening) {
  Body *body = p->body;
  if (body->kind != BODY_MAIN) body->locals = parse_variables(p, body->kind == BODY_PROCEDURE);
  open_block(p, body->kind == BODY_MAIN ? ORDER : "its variables come next, and then its body");
  body->statements = pcal_parse_statements(p);
  if (body->statements.count == 0) pcal_unexpected(p, "a statement", "write `skip;` to do nothing");
  pcal_take_end(p, opening);
  body->span = pcal_since(p, opening);
  pcal_accept(p, ";");
}

// "procedure" name "(" [variable ("," variable)*] ")" body
static void parse_procedure(PcalParser *p) {
  const PcalToken *opening = pcal_take(p);
  Body *body = begin_body(p, BODY_PROCEDURE);
  p->algorithm->procedure_count++;
  body->name = pcal_take_name(p, "a name for the procedure");
  pcal_expect(p, "(", "a procedure has brackets, even with no parameters");
  while (!pcal_accept(p, ")")) {
    if (body->parameters.count > 0) pcal_expect(p, ",", "separate the parameters by commas");
    PcalVariable *parameter = parse_variable(p, true);
    ARENA_PUSH(&p->t->arena, body->parameters, parameter);
  }
  finish_body(p, opening);
}

// ["fair" ["+"]] "process" ["("] name ("=" | "\in") expression [")"] body
static void parse_process(PcalParser *p) {
  Body *body = begin_body(p, BODY_PROCESS);
  Fairness usual = p->algorithm->options.fairness;
  if (usual == FAIRNESS_WEAK || usual == FAIRNESS_STRONG) body->fairness = usual;
  if (pcal_accept(p, "fair"))
    body->fairness = pcal_accept(p, "+") ? FAIRNESS_STRONG : FAIRNESS_WEAK;
  const PcalToken *opening = p->next;
  pcal_expect(p, "process", "write `fair process`, or `fair+ process`");
  const char *form = p->has_braces ? "with braces, write `process (name \\in set)`"
                                   : "without braces, write `process name \\in set`";
  if (p->has_braces) pcal_expect(p, "(", form);
  if (pcal_is(p->next, "(")) pcal_unexpected(p, "a name for the process", form);
  body->name = pcal_take_name(p, "a name for the process");
  body->is_set = pcal_take_binding(p);
  body->identity = pcal_take_expression(p);
  if (p->has_braces) pcal_expect(p, ")", form);
  finish_body(p, opening);
}

// ["fair" ["+"]], which is how version 1.5 of the language made the main body fair.
static void parse_fair_body(PcalParser *p) {
  if (!pcal_is(p->next, "fair")) return;
  const PcalToken *after = p->next + 1 + pcal_is(p->next + 1, "+");
  if (!pcal_is_among(after, "begin {")) return;
  p->algorithm->is_fair = true;
  p->next = after;
}

// "--" ["fair"] "algorithm" name ["{"] variables definitions macro* procedure* (process+ | body)
Algorithm *pcal_parse(Translator *t, PcalTokens tokens, PcalOptions options) {
  Algorithm *algorithm = NEW(&t->arena, Algorithm);
  algorithm->options = options;
  PcalParser parser = {t, tokens.items, tokens.items, .algorithm = algorithm};
  PcalParser *p = &parser;
  while (pcal_is(p->next, "-")) pcal_take(p);
  algorithm->is_fair = pcal_accept(p, "fair");
  const PcalToken *opening = p->next;
  pcal_expect(p, "algorithm", "write `--algorithm Name`, or `--fair algorithm Name`");
  pcal_take_name(p, "a name for the algorithm");
  t->header = pcal_since(p, tokens.items);
  p->has_braces = pcal_accept(p, "{");

  algorithm->globals = parse_variables(p, false);
  parse_definitions(p);
  while (pcal_is(p->next, "macro")) parse_macro(p);
  while (pcal_is(p->next, "procedure")) parse_procedure(p);
  parse_fair_body(p);
  algorithm->has_processes = pcal_is_among(p->next, "process fair");
  while (pcal_is_among(p->next, "process fair")) parse_process(p);
  if (pcal_is_among(p->next, "variable variables define macro procedure"))
    pcal_fail(t, p->next->span, ORDER, "`%s` is out of place", p->next->text);
  if (!algorithm->has_processes) {
    const char *empty = pool_string(&t->names, "");
    begin_body(p, BODY_MAIN)->name = (Name){empty, empty, t->header};
    finish_body(p, opening);
  }
  if (algorithm->has_processes || p->has_braces) pcal_take_end(p, opening);
  return algorithm;
}
