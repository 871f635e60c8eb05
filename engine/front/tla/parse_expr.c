// Parses expressions: operators by their ranges of precedence, bulleted lists by their columns, and
// the forms that start with a keyword.
#include "front/tla/parse_state.h"

#include "base/bigint.h"
#include "base/limits.h"

#include <stdlib.h>
#include <string.h>

// The operator that is waiting for the expression being read.
typedef struct {
  const TlaOperator *op;
  const TlaToken *token;
} Waiting;

static TlaNode *parse_operation(TlaParser *p, Waiting left);

TlaNode *tla_parse_expr(TlaParser *p) { return parse_operation(p, (Waiting){0}); }

static const char *in_decimal(TlaParser *p, const TlaToken *token) {
  enum { LIMB_BITS = 32 };
  const char *text = token->text;
  if (*text != '\\') return text + MIN(strspn(text, "0"), strlen(text) - 1);
  uint32_t bits = strchr("bB", text[1]) ? 1 : strchr("oO", text[1]) ? 3 : 4;
  size_t room = strlen(text) * bits / LIMB_BITS + 2;
  if (room > LIMIT_INTEGER_LIMBS)
    tla_syntax_error(p, token->span, "use a smaller one", "this number has too many digits");
  uint32_t *limbs = NEW_ARRAY(p->arena, uint32_t, room);
  uint32_t length = 0;
  for (const char *at = text + 2; *at; at++) {
    uint32_t digit = (uint32_t)strtoul((char[]){*at, 0}, NULL, 16);
    length = natural_scale(limbs, length, 1U << bits, digit);
  }
  Text digits = {.cx = p->arena->cx};
  natural_print(&digits, (Natural){limbs, length});
  return text_keep(&digits, p->arena);
}

// number = digits ["." digits]
TlaNode *tla_parse_number(TlaParser *p) {
  const TlaToken *first = tla_advance(p);
  TlaNode *node = tla_node_new(p->spec, TLA_NUMBER, first->span);
  node->text = in_decimal(p, first);
  if (tla_ahead(p, 1)->kind != TLA_TOKEN_NUMBER || !tla_accept(p, TLA_TOKEN_DOT)) return node;
  node->kind = TLA_DECIMAL;
  node->text = arena_format(p->arena, "%s.%s", node->text, tla_advance(p)->text);
  node->span = tla_span_from(p, first);
  return node;
}

static TlaNode *parse_string(TlaParser *p) {
  const TlaToken *token = tla_advance(p);
  TlaNode *node = tla_node_new(p->spec, TLA_STRING, token->span);
  node->text = token->text;
  ARENA_PUSH(p->arena, p->outermost->strings, token->text);
  return node;
}

TlaSymbol *tla_parse_bound_name(TlaParser *p) {
  return tla_symbol_new(p->spec, SYMBOL_BOUND, tla_expect_name(p, "a name"), &p->module->module);
}

static TlaSymbols parse_bound_names(TlaParser *p) {
  TlaSymbols names = {0};
  do {
    TlaSymbol *name = tla_parse_bound_name(p);
    ARENA_PUSH(p->arena, names, name);
  } while (tla_accept(p, TLA_TOKEN_COMMA));
  return names;
}

// bounds = bound ("," bound)* | names
// bound = (names | "<<" names ">>") "\in" expr
void tla_parse_bounds(TlaParser *p, TlaNode *node, bool may_be_unbounded) {
  do {
    const TlaToken *first = next_token(p);
    bool is_tuple = tla_accept(p, TLA_TOKEN_OPEN_ANGLE);
    TlaSymbols names = parse_bound_names(p);
    if (is_tuple) tla_expect_close(p, TLA_TOKEN_CLOSE_ANGLE, first);
    TlaNode *set = tla_accept_operator(p, TLA_IN) ? tla_parse_expr(p) : NULL;
    if (!set && (!may_be_unbounded || node->bounds.count > 0))
      tla_expected(p, "`\\in`", "give each name a set, as in `x \\in S`");
    if (is_tuple) ARENA_PUSH(p->arena, node->bounds, (TlaBound){names, true, set});
    for (uint32_t i = 0; i < names.count && !is_tuple; i++)
      ARENA_PUSH(p->arena, node->bounds, (TlaBound){{&names.items[i], 1, 1}, false, set});
    if (!set) return;
  } while (tla_accept(p, TLA_TOKEN_COMMA));
}

static void add_expr(TlaParser *p, TlaNode *node) {
  TlaNode *item = tla_parse_expr(p);
  ARENA_PUSH(p->arena, node->items, item);
}

// binder = ("\A" | "\E" | "\AA" | "\EE" | "CHOOSE") bounds ":" expr
static void parse_binder(TlaParser *p, TlaNode *node) {
  tla_parse_bounds(p, node, true);
  if (node->kind == TLA_CHOOSE && node->bounds.count > 1)
    tla_syntax_error(p, node->span, "choose a tuple, as in `CHOOSE <<x, y>> \\in S \\X T : ...`",
                     "CHOOSE takes one name");
  if (node->kind >= TLA_TEMPORAL_FORALL && node->bounds.items[0].set)
    tla_syntax_error(p, node->span, "drop the set, or write `\\A` or `\\E`",
                     "a quantifier over variables takes no set");
  tla_expect(p, TLA_TOKEN_COLON, "a colon comes before the formula, as in `\\E x \\in S : x > 0`");
  add_expr(p, node);
}

// if = "IF" expr "THEN" expr "ELSE" expr
static void parse_if(TlaParser *p, TlaNode *node) {
  add_expr(p, node);
  tla_expect(p, TLA_TOKEN_THEN, "write `IF test THEN a ELSE b`");
  add_expr(p, node);
  tla_expect(p, TLA_TOKEN_ELSE, "every IF needs an ELSE; in an action, that may be `UNCHANGED x`");
  add_expr(p, node);
}

// case = "CASE" expr "->" expr ("[]" expr "->" expr)* ["[]" "OTHER" "->" expr]
static void parse_case(TlaParser *p, TlaNode *node) {
  bool is_last = false;
  do {
    is_last = node->items.count > 0 && tla_accept(p, TLA_TOKEN_OTHER);
    if (!is_last) add_expr(p, node);
    tla_expect(p, TLA_TOKEN_ARROW, "write `CASE test -> a [] test -> b [] OTHER -> c`");
    add_expr(p, node);
  } while (!is_last && tla_accept_operator(p, TLA_ALWAYS));
}

// let = "LET" definitions "IN" expr
static void parse_let(TlaParser *p, TlaNode *node) {
  node->definitions = tla_parse_definitions(p);
  tla_expect(p, TLA_TOKEN_IN, "write `LET a == 1  b == 2 IN a + b`, with no commas between");
  add_expr(p, node);
}

// lambda = "LAMBDA" names ":" expr
static void parse_lambda(TlaParser *p, TlaNode *node) {
  TlaSymbol *symbol =
      tla_symbol_new(p->spec, SYMBOL_DEFINITION, (TlaName){NULL, node->span}, &p->module->module);
  symbol->is_nested = true;
  symbol->parameters = parse_bound_names(p);
  symbol->arity = symbol->parameters.count;
  tla_expect(p, TLA_TOKEN_COLON, "write `LAMBDA x, y : x + y`");
  symbol->body = tla_parse_expr(p);
  symbol->span = span_join(node->span, next_token(p)[-1].span);
  node->symbol = symbol;
}

static TlaNode *parse_keyword(TlaParser *p, TlaKind kind, void (*parse)(TlaParser *, TlaNode *)) {
  const TlaToken *first = tla_advance(p);
  TlaNode *node = tla_node_new(p->spec, kind, first->span);
  parse(p, node);
  node->span = tla_span_from(p, first);
  return node;
}

// list = (bullet expr)+, with the bullets in one column
static TlaNode *parse_bulleted(TlaParser *p) {
  const TlaToken *first = next_token(p);
  const TlaToken *outer = p->bullet;
  TlaNode *node = tla_node_new(p->spec, first->op->kind, first->span);
  parsed_node(node)->is_bulleted = true;
  while (next_token(p)->op == first->op && next_token(p)->column == first->column) {
    p->bullet = tla_advance(p);
    add_expr(p, node);
  }
  p->bullet = outer;
  node->span = tla_span_from(p, first);
  return node;
}

static bool ends_argument(const TlaToken *token) {
  switch (token->kind) {
  case TLA_TOKEN_COMMA:
  case TLA_TOKEN_CLOSE_PAREN:
  case TLA_TOKEN_IN:
  case TLA_TOKEN_LOCAL:
  case TLA_TOKEN_INSTANCE:
  case TLA_TOKEN_THEOREM:
  case TLA_TOKEN_ASSUME:
  case TLA_TOKEN_ASSUMPTION:
  case TLA_TOKEN_AXIOM:
  case TLA_TOKEN_CONSTANT:
  case TLA_TOKEN_VARIABLE:
  case TLA_TOKEN_RECURSIVE:
  case TLA_TOKEN_USE:
  case TLA_TOKEN_STEP:
  case TLA_TOKEN_HEADER:
  case TLA_TOKEN_RULE:
  case TLA_TOKEN_FOOTER:
  case TLA_TOKEN_END: return true;
  default: return token->starts_definition;
  }
}

TlaNode *tla_parse_argument(TlaParser *p) {
  if (next_is(p, TLA_TOKEN_LAMBDA)) return parse_keyword(p, TLA_LAMBDA, parse_lambda);
  if (tla_next_operator(p) && ends_argument(tla_ahead(p, 1)))
    return tla_node_naming(p->spec, name_of(tla_advance(p)));
  return tla_parse_expr(p);
}

// arguments = "(" argument ("," argument)* ")"
static TlaNodes parse_arguments(TlaParser *p) {
  const TlaToken *open = tla_advance(p);
  if (next_is(p, TLA_TOKEN_CLOSE_PAREN))
    tla_syntax_error(p, span_join(open->span, next_token(p)->span), "remove them",
                     "an operator with no arguments takes no brackets");
  TlaNodes arguments = {0};
  do {
    TlaNode *argument = tla_parse_argument(p);
    ARENA_PUSH(p->arena, arguments, argument);
  } while (tla_accept(p, TLA_TOKEN_COMMA));
  tla_expect_close(p, TLA_TOKEN_CLOSE_PAREN, open);
  return arguments;
}

// The token after the brackets that open at `open`.
static const TlaToken *after_brackets(const TlaParser *p, const TlaToken *open) {
  return &p->tokens.items[open->partner + 1];
}

// selector = name | operator | number | "<<" | ">>" | ":" | "@" | nothing, before arguments
static TlaSelector parse_selector(TlaParser *p) {
  const TlaToken *token = next_token(p);
  TlaSelector selector = {.name = name_of(token), .position = 1};
  switch (tla_next_kind(p)) {
  case TLA_TOKEN_OPEN_PAREN: selector.kind = SELECTOR_BODY; return selector;
  case TLA_TOKEN_NAME: selector.kind = *token->text == '@' ? SELECTOR_BODY : SELECTOR_NAME; break;
  case TLA_TOKEN_OPERATOR: break;
  case TLA_TOKEN_OPEN_ANGLE: selector.kind = SELECTOR_POSITION; break;
  case TLA_TOKEN_CLOSE_ANGLE: selector.kind = SELECTOR_LAST; break;
  case TLA_TOKEN_COLON: selector.kind = SELECTOR_STATEMENT; break;
  case TLA_TOKEN_NUMBER:
    selector.kind = SELECTOR_POSITION;
    selector.position = (uint32_t)MIN(strtoull(token->text, NULL, 10), UINT32_MAX);
    break;
  default: tla_expected(p, "a name after `!`", NULL);
  }
  tla_advance(p);
  return selector;
}

// name = (identifier | operator) [arguments] ("!" selector [arguments])*
TlaNode *tla_parse_name(TlaParser *p, bool leaves_action) {
  const TlaToken *first = tla_advance(p);
  TlaNode *node = tla_node_naming(p->spec, name_of(first));
  TlaSelectors *selectors = &parsed_node(node)->selectors;
  for (;;) {
    TlaSelector *last = &selectors->items[selectors->count - 1];
    if (next_is(p, TLA_TOKEN_OPEN_PAREN) &&
        (last->kind == SELECTOR_NAME || *last->name.text == '(')) {
      TlaTokenKind after = after_brackets(p, next_token(p))->kind;
      if (leaves_action && after != TLA_TOKEN_OPEN_PAREN && after != TLA_TOKEN_BANG) break;
      last->arguments = parse_arguments(p);
    }
    if (!tla_accept(p, TLA_TOKEN_BANG)) break;
    TlaSelector selector = parse_selector(p);
    ARENA_PUSH(p->arena, *selectors, selector);
  }
  node->span = tla_span_from(p, first);
  return node;
}

static bool at_label(const TlaParser *p) {
  const TlaToken *after = tla_ahead(p, 1);
  if (after->kind == TLA_TOKEN_OPEN_PAREN) after = after_brackets(p, after);
  return next_is(p, TLA_TOKEN_NAME) && after->kind == TLA_TOKEN_LABEL;
}

// labelled = identifier ["(" names ")"] "::" expr
static TlaNode *parse_labelled(TlaParser *p, Waiting left) {
  TlaLabel *label = NEW(p->arena, TlaLabel);
  label->name = name_of(tla_advance(p));
  const TlaToken *open = next_token(p);
  if (tla_accept(p, TLA_TOKEN_OPEN_PAREN)) {
    do {
      TlaName name = tla_expect_name(p, "a bound name");
      ARENA_PUSH(p->arena, label->names, name);
    } while (tla_accept(p, TLA_TOKEN_COMMA));
    tla_expect_close(p, TLA_TOKEN_CLOSE_PAREN, open);
  }
  tla_expect(p, TLA_TOKEN_LABEL, NULL);
  TlaNode *node = parse_operation(p, left);
  label->inner = parsed_node(node)->label;
  parsed_node(node)->label = label;
  return node;
}

static const char *operand_hint(const TlaParser *p) {
  const TlaToken *token = next_token(p);
  if (token->kind == TLA_TOKEN_BANG) return "write `~` for \"not\"";
  if (token->kind == TLA_TOKEN_LAMBDA) return "a LAMBDA can only be the argument of an operator";
  if (token->kind == TLA_TOKEN_INSTANCE) return "an INSTANCE must be the whole of a definition";
  if (is_operator(token, TLA_PRIME)) return "a string stands between double quotes";
  return p->at > 0 && token[-1].kind == TLA_TOKEN_COMMA ? "remove the comma before this" : NULL;
}

static TlaNode *parse_primary(TlaParser *p) {
  const TlaToken *token = next_token(p);
  switch (tla_next_kind(p)) {
  case TLA_TOKEN_NAME: return tla_parse_name(p, false);
  case TLA_TOKEN_NUMBER: return tla_parse_number(p);
  case TLA_TOKEN_STRING: return parse_string(p);
  case TLA_TOKEN_OPEN_PAREN:
  case TLA_TOKEN_OPEN_SQUARE:
  case TLA_TOKEN_OPEN_BRACE:
  case TLA_TOKEN_OPEN_ANGLE: return tla_parse_bracketed(p);
  case TLA_TOKEN_WEAK_FAIR:
  case TLA_TOKEN_STRONG_FAIR: return tla_parse_fairness(p);
  case TLA_TOKEN_FORALL: return parse_keyword(p, TLA_FORALL, parse_binder);
  case TLA_TOKEN_EXISTS: return parse_keyword(p, TLA_EXISTS, parse_binder);
  case TLA_TOKEN_TEMPORAL_FORALL: return parse_keyword(p, TLA_TEMPORAL_FORALL, parse_binder);
  case TLA_TOKEN_TEMPORAL_EXISTS: return parse_keyword(p, TLA_TEMPORAL_EXISTS, parse_binder);
  case TLA_TOKEN_CHOOSE: return parse_keyword(p, TLA_CHOOSE, parse_binder);
  case TLA_TOKEN_IF: return parse_keyword(p, TLA_IF, parse_if);
  case TLA_TOKEN_CASE: return parse_keyword(p, TLA_CASE, parse_case);
  case TLA_TOKEN_LET: return parse_keyword(p, TLA_LET, parse_let);
  case TLA_TOKEN_STEP:
    if (p->in_proof) return tla_parse_name(p, false);
    break;
  case TLA_TOKEN_OPERATOR:
    if (is_operator(token, TLA_AND) || is_operator(token, TLA_OR)) return parse_bulleted(p);
    if (tla_ahead(p, 1)->kind == TLA_TOKEN_OPEN_PAREN || p->in_proof)
      return tla_parse_name(p, false);
    break;
  default: break;
  }
  tla_expected(p, "an expression", operand_hint(p));
}

static _Noreturn void refuse_mixture(TlaParser *p, Waiting left) {
  const TlaToken *token = next_token(p);
  const char *hint = tla_borrowing_hint(p);
  if (!hint && token->starts_line && (is_operator(token, TLA_AND) || is_operator(token, TLA_OR)))
    hint =
        "if it is a bullet, put it in exactly the column of its list's others; else add brackets";
  if (!hint && left.op->fixity == FIXITY_PREFIX)
    hint = arena_format(p->arena, "put brackets round all that `%s` applies to", left.token->text);
  if (!hint) hint = "add brackets to say which comes first";
  if (left.op == token->op)
    tla_syntax_error(p, token->span, hint, "`%s` cannot be chained", token->text);
  tla_syntax_error(p, token->span, hint, "neither of `%s` and `%s` binds tighter than the other",
                   left.token->text, token->text);
}

static TlaNode *operator_node(TlaParser *p, const TlaOperator *op, TlaName name, TlaNode *first) {
  TlaNode *node = op->kind == TLA_USE ? tla_node_naming(p->spec, name)
                                      : tla_node_new(p->spec, op->kind, name.span);
  ARENA_PUSH(p->arena, node->items, first);
  return node;
}

static TlaNode *parse_operand(TlaParser *p, Waiting left) {
  if (at_label(p)) return parse_labelled(p, left);
  const TlaOperator *op = tla_next_operator(p);
  TlaName name = name_of(next_token(p));
  if (op && strcmp(name.text, "-") == 0) {
    name.text = pool_string(&p->spec->names, "-.");
    op = tla_find_operator(name.text);
    if (left.op && left.op->low > op->high)
      tla_syntax_error(p, name.span, "put the negation in brackets, as in `2 * (-1)`",
                       "`%s` binds tighter than the `-` after it", left.token->text);
  }
  if (!op || op->fixity != FIXITY_PREFIX) return parse_primary(p);
  const TlaToken *token = tla_advance(p);
  TlaNode *node = operator_node(p, op, name, parse_operation(p, (Waiting){op, token}));
  node->span = tla_span_from(p, token);
  return node;
}

// Takes a whole chain of one infix operator, whose first operand starts at `first`.
static TlaNode *parse_chain(TlaParser *p, TlaNode *node, const TlaToken *first) {
  const TlaOperator *op = next_token(p)->op;
  bool is_flat = op->kind == TLA_AND || op->kind == TLA_OR || op->kind == TLA_PRODUCT;
  for (uint32_t links = 1; tla_next_operator(p) == op; links++) {
    const TlaToken *token = tla_advance(p);
    if (tla_match_spelling("&& || | // #", token->text)) p->borrowed = token;
    if (links == 1 || !is_flat) node = operator_node(p, op, name_of(token), node);
    TlaNode *operand = parse_operation(p, (Waiting){op, token});
    ARENA_PUSH(p->arena, node->items, operand);
    node->span = tla_span_from(p, first);
    parsed_node(node)->links = links;
  }
  return node;
}

// expr = (prefix expr | primary) (infix expr | postfix | key)*
static TlaNode *parse_operation(TlaParser *p, Waiting left) {
  tla_nest(p);
  const TlaToken *first = next_token(p);
  TlaNode *node = parse_operand(p, left);
  for (;;) {
    const TlaOperator *op = tla_next_operator(p);
    if (next_is(p, TLA_TOKEN_OPEN_SQUARE) || next_is(p, TLA_TOKEN_DOT)) {
      node = tla_node_of(p->spec, TLA_APPLY, first->span, node, tla_parse_key(p));
    } else if (!op || op->fixity == FIXITY_PREFIX || (left.op && left.op->low > op->high) ||
               (left.op == op && op->fixity == FIXITY_LEFT)) {
      break;
    } else if (left.op && left.op->high >= op->low) {
      refuse_mixture(p, left);
    } else if (op->fixity == FIXITY_POSTFIX) {
      node = operator_node(p, op, name_of(tla_advance(p)), node);
    } else {
      node = parse_chain(p, node, first);
    }
    node->span = tla_span_from(p, first);
  }
  p->depth--;
  return node;
}
