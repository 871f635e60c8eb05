// Parses statements, in either syntax.
#include "front/pluscal/parse_state.h"

static void parse_labelled(PcalParser *p, Statements *into, bool is_in_list);

static Statement *begin_statement(PcalParser *p, StatementKind kind, const PcalToken *first) {
  Statement *statement = NEW(&p->t->arena, Statement);
  statement->kind = kind;
  statement->first = first;
  return statement;
}

static Statement *end_statement(PcalParser *p, Statement *statement) {
  statement->span = statement->written = pcal_since(p, statement->first);
  return statement;
}

static Statements only(PcalParser *p, Statement *statement) {
  Statements list = {0};
  ARENA_PUSH(&p->t->arena, list, statement);
  return list;
}

static void add_branch(PcalParser *p, Statement *statement, Statements branch) {
  ARENA_PUSH(&p->t->arena, statement->branches, branch);
}

static void descend(PcalParser *p) { pcal_check_depth(p->t, ++p->depth, p->next->span); }

// In the c-syntax one statement, which may be a block; in the p-syntax any number.
static Statements parse_branch(PcalParser *p, bool may_be_empty) {
  descend(p);
  Statements branch = {0};
  if (p->has_braces) {
    parse_labelled(p, &branch, false);
  } else {
    branch = pcal_parse_statements(p);
  }
  if (branch.count == 0 && !may_be_empty)
    pcal_unexpected(p, "a statement", "write `skip;` to do nothing");
  p->depth--;
  return branch;
}

static void take_end(PcalParser *p, const PcalToken *opening) {
  if (p->has_braces) return;
  pcal_take_end(p, opening);
  pcal_take_semicolon(p);
}

// "(" expression ")"  |  expression keyword
static Expression parse_test(PcalParser *p, const char *keyword) {
  if (p->has_braces) pcal_expect(p, "(", "in the syntax with braces, a test is in brackets");
  Expression test = pcal_take_expression(p);
  pcal_expect(p, p->has_braces ? ")" : keyword,
              p->has_braces ? "close the test; equality is `=`"
                            : "this algorithm has no `{` after its name, so it uses words, as in "
                              "`if ... then` and `while ... do`");
  return test;
}

// ("if" | "elsif") test branch [elsif | "else" branch]
static Statement *parse_if(PcalParser *p) {
  Statement *statement = begin_statement(p, STATEMENT_IF, pcal_take(p));
  statement->expression = parse_test(p, "then");
  add_branch(p, statement, parse_branch(p, true));
  Statements otherwise = {0};
  if (!p->has_braces && pcal_is(p->next, "elsif")) {
    descend(p);
    otherwise = only(p, parse_if(p));
    p->depth--;
  } else if (pcal_accept(p, "else")) {
    otherwise = parse_branch(p, true);
  }
  add_branch(p, statement, otherwise);
  if (pcal_is(statement->first, "if")) take_end(p, statement->first);
  return end_statement(p, statement);
}

// "either" branch ("or" branch)+
static Statement *parse_either(PcalParser *p) {
  Statement *statement = begin_statement(p, STATEMENT_EITHER, pcal_take(p));
  do {
    add_branch(p, statement, parse_branch(p, false));
  } while (pcal_accept(p, "or"));
  if (statement->branches.count < 2)
    pcal_fail(p->t, statement->first->span,
              p->has_braces ? "add `or { ... }`; a choice of several statements needs braces"
                            : "add another choice after `or`",
              "this `either` has no `or`");
  take_end(p, statement->first);
  return end_statement(p, statement);
}

// "while" test branch
static Statement *parse_while(PcalParser *p) {
  Statement *statement = begin_statement(p, STATEMENT_WHILE, pcal_take(p));
  statement->expression = parse_test(p, "do");
  add_branch(p, statement, parse_branch(p, false));
  take_end(p, statement->first);
  return end_statement(p, statement);
}

// name ("=" | "\in") expression ["," | ";"] (bindings | (")" | "do") branch)
static Statement *parse_bindings(PcalParser *p, const PcalToken *first) {
  Statement *statement = begin_statement(p, STATEMENT_WITH, first);
  statement->name = pcal_take_name(p, "a name for `with` to bind");
  statement->is_member = pcal_take_binding(p);
  statement->expression = pcal_take_expression(p);
  bool is_separated = pcal_accept(p, ",") || pcal_accept(p, ";");
  const char *closer = p->has_braces ? ")" : "do";
  if (is_separated && !pcal_is(p->next, closer)) {
    descend(p);
    add_branch(p, statement, only(p, parse_bindings(p, p->next)));
    p->depth--;
  } else {
    pcal_expect(p, closer, "separate the bindings of `with` by commas");
    add_branch(p, statement, parse_branch(p, false));
  }
  return end_statement(p, statement);
}

static Statement *parse_with(PcalParser *p) {
  const PcalToken *first = pcal_take(p);
  if (p->has_braces) pcal_expect(p, "(", "in the syntax with braces, write `with (x \\in S) ...`");
  Statement *statement = parse_bindings(p, first);
  take_end(p, first);
  return end_statement(p, statement);
}

// "(" [expression ("," expression)*] ")"
static Expressions parse_arguments(PcalParser *p) {
  Expressions arguments = {0};
  pcal_expect(p, "(", "a call has brackets, even with no arguments");
  if (pcal_accept(p, ")")) return arguments;
  do {
    Expression argument = pcal_take_expression(p);
    ARENA_PUSH(&p->t->arena, arguments, argument);
  } while (pcal_accept(p, ","));
  pcal_expect(p, ")", "separate the arguments by commas");
  return arguments;
}

// A label's name may be in quotes, as `pc` holds it.
static Name parse_target(PcalParser *p) {
  Name target;
  if (p->next->kind == PCAL_STRING) {
    const PcalToken *token = pcal_take(p);
    const char *text = pool_intern(&p->t->names, token->text + 1, strlen(token->text) - 2);
    target = (Name){text, text, token->span};
  } else {
    target = pcal_take_name(p, "a label to go to");
  }
  p->algorithm->has_goto = true;
  p->algorithm->has_goto_done |= strcmp(target.text, "Done") == 0;
  return target;
}

// "call" name arguments [";" ("return" | "goto" label)]
static void parse_call(PcalParser *p, Statement *statement, bool is_in_list) {
  statement->name = pcal_take_name(p, "a procedure's name");
  statement->arguments = parse_arguments(p);
  if (p->body) ARENA_PUSH(&p->t->arena, p->body->calls, statement->name.written);
  if (!is_in_list || !pcal_is(p->next, ";") || !pcal_is_among(p->next + 1, "return goto")) return;
  pcal_take(p);
  statement->returns = pcal_is(pcal_take(p), "return");
  if (!statement->returns) statement->target = parse_target(p);
}

// name path ":=" expression ("||" ...)*
static void parse_assignments(PcalParser *p, Statement *statement) {
  do {
    const PcalToken *first = p->next;
    if (first->kind != PCAL_NAME || pcal_is_reserved(first))
      pcal_unexpected(p, "a statement",
                      "write one such as `x := 1;` or `skip;`, or close the block before this");
    Assignment assignment = {.target = pcal_take_name(p, "a variable")};
    assignment.path = pcal_take_path(p);
    pcal_expect(p, ":=", "assign as in `x := 1;`, and write a label as `name:`");
    assignment.value = pcal_take_expression(p);
    assignment.span = pcal_since(p, first);
    ARENA_PUSH(&p->t->arena, statement->assignments, assignment);
  } while (pcal_accept(p, "||"));
}

static StatementKind simple_kind(const PcalToken *token) {
  static const struct {
    const char *word;
    StatementKind kind;
  } WORDS[] = {{"await", STATEMENT_AWAIT}, {"when", STATEMENT_AWAIT},
               {"print", STATEMENT_PRINT}, {"assert", STATEMENT_ASSERT},
               {"skip", STATEMENT_SKIP},   {"goto", STATEMENT_GOTO},
               {"call", STATEMENT_CALL},   {"return", STATEMENT_RETURN}};
  for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
    if (pcal_is(token, WORDS[i].word)) return WORDS[i].kind;
  }
  return STATEMENT_ASSIGN;
}

static Statement *parse_simple(PcalParser *p, bool is_in_list) {
  StatementKind kind = simple_kind(p->next);
  Statement *statement = begin_statement(p, kind, p->next);
  if (kind != STATEMENT_ASSIGN) pcal_take(p);
  if (kind == STATEMENT_ASSIGN) {
    parse_assignments(p, statement);
  } else if (kind == STATEMENT_CALL) {
    parse_call(p, statement, is_in_list);
  } else if (kind == STATEMENT_GOTO) {
    statement->target = parse_target(p);
  } else if (kind != STATEMENT_SKIP && kind != STATEMENT_RETURN) {
    statement->expression = pcal_take_expression(p);
  }
  pcal_take_semicolon(p);
  return end_statement(p, statement);
}

// name arguments
static void parse_macro_call(PcalParser *p, Statements *into) {
  Statement *call = begin_statement(p, STATEMENT_CALL, p->next);
  call->name = pcal_take_name(p, "a macro's name");
  const Macro *macro = table_get(&p->macros, call->name.text, NULL);
  if (!macro) {
    Spelling spelling = {.word = call->name.text};
    for (uint32_t i = 0; i < p->macro_names.count; i++)
      spelling_consider(&spelling, p->macro_names.items[i]);
    pcal_fail(p->t, call->name.span,
              pcal_spelling(p->t, &spelling,
                            "define a macro before its use, or put `call` before a procedure"),
              "there is no macro `%s` at this point", call->name.text);
  }
  call->arguments = parse_arguments(p);
  pcal_take_semicolon(p);
  pcal_expand(p->t, macro, end_statement(p, call), p->depth, into);
}

// [name ":" ["+" | "-"]]
static Label *parse_label(PcalParser *p) {
  if (p->next->kind != PCAL_NAME || !pcal_is(p->next + 1, ":")) return NULL;
  Label *label = NEW(&p->t->arena, Label);
  label->name = pcal_take_name(p, "a label");
  if (!p->body)
    pcal_fail(p->t, label->name.span, "label the macro's call, or make it a procedure",
              "a macro cannot contain a label");
  if (pcal_is_among(p->last, "Done Error"))
    pcal_fail(p->t, label->name.span, "choose another name",
              "`%s` cannot be a label, since the translation uses it", label->name.text);
  pcal_take(p);
  if (pcal_is_among(p->next, "+ -")) label->mark = pcal_take(p)->text[0];
  ARENA_PUSH(&p->t->arena, p->body->labels, label);
  return label;
}

static void parse_list(PcalParser *p, Statements *into) {
  const char *closers = p->has_braces ? "} *)" : "end else elsif or *)";
  while (p->next->kind != PCAL_END && !pcal_is_among(p->next, closers))
    parse_labelled(p, into, true);
}

// "{" statement+ "}" [";"]
static void parse_block(PcalParser *p, Statements *into, bool is_in_list) {
  const PcalToken *opening = pcal_take(p);
  if (pcal_is(p->next, "}")) pcal_unexpected(p, "a statement", "write `skip;` to do nothing");
  if (is_in_list) descend(p);
  parse_list(p, into);
  p->depth -= is_in_list;
  pcal_take_end(p, opening);
  pcal_accept(p, ";");
}

static Statement *parse_statement(PcalParser *p, bool is_in_list) {
  if (pcal_is(p->next, "if")) return parse_if(p);
  if (pcal_is(p->next, "either")) return parse_either(p);
  if (pcal_is(p->next, "while")) return parse_while(p);
  return pcal_is(p->next, "with") ? parse_with(p) : parse_simple(p, is_in_list);
}

// Adds at least one statement.
static void parse_labelled(PcalParser *p, Statements *into, bool is_in_list) {
  Label *label = parse_label(p);
  uint32_t index = into->count;
  const PcalToken *first = p->next;
  if (p->has_braces && pcal_is(first, "{")) {
    parse_block(p, into, is_in_list);
  } else if (first->kind == PCAL_NAME && pcal_is(first + 1, "(") && !pcal_is_reserved(first) &&
             simple_kind(first) == STATEMENT_ASSIGN) {
    parse_macro_call(p, into);
  } else {
    Statement *statement = parse_statement(p, is_in_list);
    ARENA_PUSH(&p->t->arena, *into, statement);
  }
  if (!label) return;
  assert(into->items && into->count > index);
  if (into->items[index]->label)
    pcal_fail(p->t, label->name.span, "remove one of them", "this statement has two labels");
  into->items[index]->label = label;
}

Statements pcal_parse_statements(PcalParser *p) {
  Statements list = {0};
  parse_list(p, &list);
  return list;
}
