// Parses the expressions that start with a bracket, and those that have a subscript.
#include "front/tla/parse_state.h"

#include <string.h>

static void add_expr(TlaParser *p, TlaNode *node) {
  TlaNode *item = tla_parse_expr(p);
  ARENA_PUSH(p->arena, node->items, item);
}

static void add_exprs(TlaParser *p, TlaNode *node) {
  do add_expr(p, node);
  while (tla_accept(p, TLA_TOKEN_COMMA));
}

// subscript = name | bracketed
static TlaNode *parse_subscript(TlaParser *p, bool leaves_action) {
  TlaTokenKind kind = tla_next_kind(p);
  if (kind == TLA_TOKEN_NAME) return tla_parse_name(p, leaves_action);
  if (kind != TLA_TOKEN_OPEN_ANGLE && kind != TLA_TOKEN_OPEN_PAREN &&
      kind != TLA_TOKEN_OPEN_SQUARE && kind != TLA_TOKEN_OPEN_BRACE)
    tla_expected(p, "a subscript", "write a name such as `vars`, or a tuple such as `<<x, y>>`");
  tla_nest(p);
  TlaNode *node = tla_parse_bracketed(p);
  p->depth--;
  return node;
}

static void add_subscript(TlaParser *p, TlaNode *node, TlaKind kind) {
  node->kind = kind;
  TlaNode *subscript = parse_subscript(p, false);
  ARENA_PUSH(p->arena, node->items, subscript);
}

// fairness = ("WF_" | "SF_") subscript "(" expr ")"
TlaNode *tla_parse_fairness(TlaParser *p) {
  const TlaToken *first = tla_advance(p);
  TlaNode *subscript = parse_subscript(p, true);
  const TlaToken *open = next_token(p);
  tla_expect(p, TLA_TOKEN_OPEN_PAREN, "write `WF_vars(Next)`; no name can start with WF_ or SF_");
  TlaNode *action = tla_parse_expr(p);
  tla_expect_close(p, TLA_TOKEN_CLOSE_PAREN, open);
  return tla_node_of(p->spec, first->kind == TLA_TOKEN_WEAK_FAIR ? TLA_WEAK_FAIR : TLA_STRONG_FAIR,
                     tla_span_from(p, first), action, subscript);
}

static TlaNode *parse_field_name(TlaParser *p) {
  TlaName name = tla_expect_word(p, "a field's name");
  TlaNode *node = tla_node_new(p->spec, TLA_STRING, name.span);
  node->text = name.text;
  return node;
}

// key = "." word | "[" expr ("," expr)* "]"
TlaNode *tla_parse_key(TlaParser *p) {
  const TlaToken *open = tla_advance(p);
  if (open->kind == TLA_TOKEN_DOT) return parse_field_name(p);
  const TlaToken *first = next_token(p);
  TlaNode *key = tla_parse_expr(p);
  if (tla_accept(p, TLA_TOKEN_COMMA)) {
    key = tla_node_of(p->spec, TLA_TUPLE, first->span, key, NULL);
    add_exprs(p, key);
    key->span = tla_span_from(p, first);
  }
  tla_expect_close(p, TLA_TOKEN_CLOSE_SQUARE, open);
  return key;
}

// Whether a name, several names or a tuple of them comes next, and then `\in`.
static bool at_bound(const TlaParser *p, bool may_be_several) {
  const TlaToken *token = next_token(p);
  bool is_tuple = token->kind == TLA_TOKEN_OPEN_ANGLE;
  token += is_tuple;
  while ((is_tuple || may_be_several) && token->kind == TLA_TOKEN_NAME &&
         token[1].kind == TLA_TOKEN_COMMA)
    token += 2;
  if (token->kind != TLA_TOKEN_NAME || *token->text == '@') return false;
  if (is_tuple && (++token)->kind != TLA_TOKEN_CLOSE_ANGLE) return false;
  return is_operator(token + 1, TLA_IN);
}

static void add_bound_name(TlaParser *p, TlaBound *bound, const TlaNode *use) {
  TlaName name = parsed_node(use)->selectors.items[0].name;
  TlaSymbol *symbol = tla_symbol_new(p->spec, SYMBOL_BOUND, name, &p->module->module);
  ARENA_PUSH(p->arena, bound->names, symbol);
}

// Only the colon shows that `x \in S` binds x.
static void make_filter(TlaParser *p, TlaNode *node) {
  const TlaNode *membership = node->items.items[--node->items.count];
  const TlaNode *pattern = membership->items.items[0];
  TlaBound bound = {.is_tuple = pattern->kind == TLA_TUPLE, .set = membership->items.items[1]};
  if (!bound.is_tuple) add_bound_name(p, &bound, pattern);
  for (uint32_t i = 0; i < pattern->items.count; i++)
    add_bound_name(p, &bound, pattern->items.items[i]);
  node->kind = TLA_FILTER;
  ARENA_PUSH(p->arena, node->bounds, bound);
}

// TLC meets the strings of an image's sets before those of its member.
static void move_strings_last(TlaParser *p, uint32_t start, uint32_t end) {
  Strings strings = p->outermost->strings;
  if (start == end || end == strings.count) return;
  size_t size = sizeof *strings.items;
  const char **moved = arena_copy(p->arena, strings.items + start, end - start, size);
  memmove(strings.items + start, strings.items + end, (strings.count - end) * size);
  memcpy(strings.items + start + (strings.count - end), moved, (end - start) * size);
  p->spec->work += strings.count - start;
}

// set = "{" [exprs | bound ":" expr | expr ":" bounds] "}"
static void parse_set(TlaParser *p, TlaNode *node) {
  if (next_is(p, TLA_TOKEN_CLOSE_BRACE)) return;
  bool may_bind = at_bound(p, false);
  uint32_t first_string = p->outermost->strings.count;
  add_exprs(p, node);
  if (node->items.count > 1 || !tla_accept(p, TLA_TOKEN_COLON)) return;
  if (may_bind && node->items.items[0]->kind == TLA_IN) {
    make_filter(p, node);
    add_expr(p, node);
    return;
  }
  uint32_t last_string = p->outermost->strings.count;
  node->kind = TLA_IMAGE;
  tla_parse_bounds(p, node, false);
  move_strings_last(p, first_string, last_string);
}

// fields = word sign expr ("," word sign expr)*
static void parse_fields(TlaParser *p, TlaNode *node, TlaTokenKind sign) {
  node->kind = sign == TLA_TOKEN_MAPS_TO ? TLA_RECORD : TLA_RECORD_SET;
  do {
    TlaNode *name = parse_field_name(p);
    ARENA_PUSH(p->arena, node->items, name);
    tla_expect(p, sign, "a record is `[a |-> 1, b |-> 2]`, and a set of them `[a : S, b : T]`");
    add_expr(p, node);
  } while (tla_accept(p, TLA_TOKEN_COMMA));
}

// clause = "!" key+ "=" expr
static TlaNode *parse_clause(TlaParser *p) {
  static const char HINT[] = "write `[f EXCEPT ![key] = value, !.field = value]`";
  const TlaToken *first = next_token(p);
  tla_expect(p, TLA_TOKEN_BANG, HINT);
  TlaNode *clause = tla_node_new(p->spec, TLA_CLAUSE, first->span);
  while (next_is(p, TLA_TOKEN_DOT) || next_is(p, TLA_TOKEN_OPEN_SQUARE)) {
    TlaNode *key = tla_parse_key(p);
    ARENA_PUSH(p->arena, clause->items, key);
  }
  if (clause->items.count == 0) tla_expected(p, "`[` or `.`", HINT);
  TlaName at = {pool_string(&p->spec->names, "@"), tla_span_from(p, first)};
  clause->symbol = tla_symbol_new(p->spec, SYMBOL_BOUND, at, &p->module->module);
  if (!tla_accept_operator(p, TLA_EQUAL)) tla_expected(p, "`=`", HINT);
  add_expr(p, clause);
  clause->span = tla_span_from(p, first);
  return clause;
}

// square = "[" (fields | bounds "|->" expr | expr "->" expr | expr "EXCEPT" clauses) "]"
//        | "[" expr "]_" subscript
static void parse_square(TlaParser *p, TlaNode *node, const TlaToken *open) {
  TlaTokenKind second = tla_ahead(p, 1)->kind;
  bool is_step = p->tokens.items[open->partner].kind == TLA_TOKEN_SQUARE_SUBSCRIPT;
  if (second == TLA_TOKEN_MAPS_TO || second == TLA_TOKEN_COLON) {
    parse_fields(p, node, second);
  } else if (!is_step && at_bound(p, true)) {
    node->kind = TLA_FUNCTION;
    tla_parse_bounds(p, node, false);
    tla_expect(p, TLA_TOKEN_MAPS_TO, "a function is written `[x \\in S |-> e]`");
    add_expr(p, node);
  } else {
    add_expr(p, node);
    if (tla_accept(p, TLA_TOKEN_SQUARE_SUBSCRIPT)) {
      add_subscript(p, node, TLA_OR_KEEP);
      return;
    }
    if (tla_accept(p, TLA_TOKEN_ARROW)) {
      node->kind = TLA_FUNCTION_SET;
      add_expr(p, node);
    } else if (tla_accept(p, TLA_TOKEN_EXCEPT)) {
      node->kind = TLA_EXCEPT;
      do {
        TlaNode *clause = parse_clause(p);
        ARENA_PUSH(p->arena, node->items, clause);
      } while (tla_accept(p, TLA_TOKEN_COMMA));
    } else {
      tla_expected(p, "`->`, `EXCEPT` or `]_`",
                   "a sequence is `<<1, 2>>`, a record `[a |-> 1]`, and a step `[Next]_vars`");
    }
  }
  tla_expect_close(p, TLA_TOKEN_CLOSE_SQUARE, open);
}

// angled = "<<" [exprs] ">>" | "<<" expr ">>_" subscript
static void parse_angled(TlaParser *p, TlaNode *node, const TlaToken *open) {
  node->kind = TLA_TUPLE;
  if (!next_is(p, TLA_TOKEN_CLOSE_ANGLE)) add_exprs(p, node);
  if (node->items.count == 1 && tla_accept(p, TLA_TOKEN_ANGLE_SUBSCRIPT)) {
    add_subscript(p, node, TLA_MUST_CHANGE);
  } else {
    tla_expect_close(p, TLA_TOKEN_CLOSE_ANGLE, open);
  }
}

TlaNode *tla_parse_bracketed(TlaParser *p) {
  const TlaToken *open = tla_advance(p);
  if (open->kind == TLA_TOKEN_OPEN_PAREN) {
    TlaNode *inner = tla_parse_expr(p);
    if (next_is(p, TLA_TOKEN_COMMA)) tla_expected(p, "`)`", "a tuple is written `<<a, b>>`");
    tla_expect_close(p, TLA_TOKEN_CLOSE_PAREN, open);
    return inner;
  }
  TlaNode *node = tla_node_new(p->spec, TLA_SET, open->span);
  if (open->kind == TLA_TOKEN_OPEN_SQUARE) {
    parse_square(p, node, open);
  } else if (open->kind == TLA_TOKEN_OPEN_ANGLE) {
    parse_angled(p, node, open);
  } else {
    parse_set(p, node);
    tla_expect_close(p, TLA_TOKEN_CLOSE_BRACE, open);
  }
  node->span = tla_span_from(p, open);
  return node;
}
