// Replaces a macro's call by a copy of its statements, with the arguments in place.
#include "front/pluscal/algorithm.h"

typedef struct {
  Translator *t;
  const Statement *call;
  Table arguments; // by parameter
  bool is_alone;   // the expression at hand is one token, so an argument needs no brackets
} Expansion;

void pcal_check_depth(Translator *t, uint32_t depth, Span span) {
  if (depth > LIMIT_STATEMENT_DEPTH)
    pcal_fail(t, span, "move the inner ones to a procedure; each `elsif` counts as a level",
              "statements are nested more deeply than the limit of %d", LIMIT_STATEMENT_DEPTH);
}

static Expression argument_for(void *data, const PcalToken *name) {
  const Expansion *x = data;
  const Expression *argument = table_get(&x->arguments, name->text, NULL);
  Expression result = {0};
  if (!argument) return result;
  bool has_brackets = !x->is_alone && argument->tokens.count > 1;
  PcalToken bracket = {.span = argument->span};
  if (has_brackets) expression_append_word(x->t, &result, "(", 0, &bracket);
  expression_append(x->t, &result, *argument, 0, NULL);
  if (has_brackets) expression_append_word(x->t, &result, ")", 0, &bracket);
  for (uint32_t i = 0; i < result.tokens.count; i++) {
    result.tokens.items[i].place = name->place;
    result.tokens.items[i].substitutions = (uint16_t)(name->substitutions + 1);
  }
  return result;
}

static Expression substitute(Expansion *x, Expression expression) {
  x->is_alone = expression.tokens.count == 1;
  return expression_replace(x->t, expression, argument_for, x);
}

// An argument such as `x[i]` gives the variable, and the start of the path.
static void substitute_target(Expansion *x, Assignment *assignment) {
  const Expression *argument = table_get(&x->arguments, assignment->target.written, NULL);
  if (!argument) return;
  PcalTokens tokens = argument->tokens;
  const PcalToken *first = &tokens.items[0];
  bool is_assignable = first->kind == PCAL_NAME;
  int depth = 0;
  for (uint32_t i = 1; i < tokens.count; i++) {
    const PcalToken *token = &tokens.items[i];
    is_assignable &= depth > 0 || pcal_is_among(token, "[ .") || pcal_is(token - 1, ".");
    depth += pcal_nesting(token);
  }
  if (!is_assignable)
    pcal_fail(x->t, argument->span, "pass a variable, or a part of one such as `x[i]`",
              "the macro `%s` assigns to its parameter `%s`, but this cannot be assigned",
              x->call->name.text, assignment->target.written);
  Expression path = {.span = assignment->span};
  Expression rest = {.tokens = {tokens.items + 1, .count = tokens.count - 1}};
  expression_append(x->t, &path, rest, 0, NULL);
  for (uint32_t i = 0; i < path.tokens.count; i++) {
    path.tokens.items[i].place = assignment->span;
    path.tokens.items[i].substitutions = 1;
  }
  expression_append(x->t, &path, assignment->path, 0, NULL);
  assignment->path = path;
  assignment->target = (Name){first->text, first->text, first->span};
}

static void copy_statements(Expansion *x, Statements list, uint32_t depth, Statements *into);

static Statement *copy_statement(Expansion *x, const Statement *original, uint32_t depth) {
  Arena *arena = &x->t->arena;
  pcal_spend(x->t, sizeof(Statement) / sizeof(PcalToken));
  pcal_check_depth(x->t, depth, x->call->span);
  Statement *copy = NEW(arena, Statement);
  *copy = (Statement){original->kind,
                      original->span,
                      .first = original->first,
                      .macro_call = x->call->first,
                      .written = x->call->span,
                      .expression = substitute(x, original->expression),
                      .name = original->name,
                      .is_member = original->is_member,
                      .target = original->target,
                      .returns = original->returns};
  for (uint32_t i = 0; i < original->arguments.count; i++)
    ARENA_PUSH(arena, copy->arguments, substitute(x, original->arguments.items[i]));
  for (uint32_t i = 0; i < original->assignments.count; i++) {
    Assignment assignment = original->assignments.items[i];
    assignment.path = substitute(x, assignment.path);
    assignment.value = substitute(x, assignment.value);
    substitute_target(x, &assignment);
    ARENA_PUSH(arena, copy->assignments, assignment);
  }
  for (uint32_t i = 0; i < original->branches.count; i++) {
    Statements branch = {0};
    copy_statements(x, original->branches.items[i], depth + 1, &branch);
    ARENA_PUSH(arena, copy->branches, branch);
  }
  return copy;
}

static void copy_statements(Expansion *x, Statements list, uint32_t depth, Statements *into) {
  for (uint32_t i = 0; i < list.count; i++)
    ARENA_PUSH(&x->t->arena, *into, copy_statement(x, list.items[i], depth));
}

void pcal_expand(Translator *t, const Macro *macro, const Statement *call, uint32_t depth,
                 Statements *into) {
  uint32_t count = macro->parameters.count;
  if (call->arguments.count != count)
    pcal_fail(t, call->span, "give one argument for each parameter",
              "the macro `%s` takes %u argument%s, but is given %u", macro->name.text,
              (unsigned)count, count == 1 ? "" : "s", (unsigned)call->arguments.count);
  Expansion x = {t, .call = call};
  for (uint32_t i = count; i-- > 0;)
    table_put(&t->arena, &x.arguments, macro->parameters.items[i], NULL, &call->arguments.items[i]);
  copy_statements(&x, macro->statements, depth, into);
  // The call's label needs a statement.
  Statement nothing = {STATEMENT_SKIP, call->span, .first = call->first};
  if (macro->statements.count == 0)
    ARENA_PUSH(&t->arena, *into, copy_statement(&x, &nothing, depth));
}
