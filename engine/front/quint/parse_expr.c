// Expressions, by precedence climbing.
//
// Nothing separates a local definition from its body, so in `val a = f (a, 1)` the bracket may
// continue the value or begin the body. As in Quint, it continues the value unless that leaves
// no body: then the definition is read again, with that token marked as its end.
#include "front/quint/parse_state.h"
#include "front/quint/parser.h"

#include <ctype.h>
#include <string.h>

typedef enum {
  POWER_NONE,
  POWER_PAIR,
  POWER_IMPLIES,
  POWER_LEADS_TO,
  POWER_IFF,
  POWER_OR,
  POWER_AND,
  POWER_RELATION,
  POWER_SUM,
  POWER_PRODUCT,
  POWER_EXPONENT,
} Power;

static const struct {
  Power power;
  const char *builtin;
} INFIX[TOKEN_KINDS] = {
    [TOKEN_ARROW] = {POWER_PAIR, "Tup"},
    [TOKEN_IMPLIES] = {POWER_IMPLIES, "implies"},
    [TOKEN_LEADS_TO] = {POWER_LEADS_TO, "leadsTo"},
    [TOKEN_IFF] = {POWER_IFF, "iff"},
    [TOKEN_OR] = {POWER_OR, "or"},
    [TOKEN_AND] = {POWER_AND, "and"},
    [TOKEN_EQ] = {POWER_RELATION, "eq"},
    [TOKEN_NEQ] = {POWER_RELATION, "neq"},
    [TOKEN_LT] = {POWER_RELATION, "ilt"},
    [TOKEN_LE] = {POWER_RELATION, "ilte"},
    [TOKEN_GT] = {POWER_RELATION, "igt"},
    [TOKEN_GE] = {POWER_RELATION, "igte"},
    [TOKEN_PLUS] = {POWER_SUM, "iadd"},
    [TOKEN_MINUS] = {POWER_SUM, "isub"},
    [TOKEN_STAR] = {POWER_PRODUCT, "imul"},
    [TOKEN_SLASH] = {POWER_PRODUCT, "idiv"},
    [TOKEN_PERCENT] = {POWER_PRODUCT, "imod"},
    [TOKEN_CARET] = {POWER_EXPONENT, "ipow"},
};

static Ast *parse_infix(Parser *p, Power least);

Ast *ast_leaf(Parser *p, AstKind kind, Name name) {
  Ast *ast = NEW(p->arena, Ast);
  *ast = (Ast){.kind = kind, .span = name.span, .name = name, .depth = 1};
  return ast;
}

static void deepen(Parser *p, Ast *parent, const Ast *child) {
  parent->depth = MAX(parent->depth, child->depth + (parent->kind != AST_LAMBDA));
  spec_charge(p->spec, parent->depth, child->span, "expressions");
}

static Ast *add(Parser *p, Ast *call, Ast *arg) {
  ARENA_PUSH(p->arena, call->args, arg);
  deepen(p, call, arg);
  return call;
}

static Ast *sugar(Parser *p, const char *builtin, const char *spelling, Span span) {
  Ast *call = ast_leaf(p, AST_CALL, (Name){pool_string(&p->spec->names, builtin), span});
  call->spelling = spelling;
  return call;
}

static Ast *finish(const Parser *p, Ast *ast, Span start) {
  ast->span = span_from(p, start);
  return ast;
}

Ast *ast_lambda(Parser *p, Decls params, Ast *body, Span span) {
  Ast *lambda = ast_leaf(p, AST_LAMBDA, (Name){NULL, span});
  lambda->params = params;
  lambda->body = body;
  deepen(p, lambda, body);
  return lambda;
}

static Ast *ast_lets(Parser *p, Decls decls, Ast *body, Span span) {
  for (uint32_t i = decls.count; i-- > 0;) {
    Ast *let = ast_leaf(p, AST_LET, (Name){NULL, span});
    let->decl = decls.items[i];
    let->body = body;
    deepen(p, let, let->decl->body);
    deepen(p, let, body);
    body = let;
  }
  return body;
}

static Ast *ast_field(Parser *p, Ast *record, Name label) {
  return add(p, add(p, sugar(p, "field", ".", label.span), record), ast_leaf(p, AST_STR, label));
}

static Ast *ast_item(Parser *p, Ast *tuple, Name position) {
  return add(p, add(p, sugar(p, "item", ".", position.span), tuple),
             ast_leaf(p, AST_INT, position));
}

Decl *decl_projection(Parser *p, Name name, Name whole, uint32_t position) {
  Decl *decl = decl_new(p, DECL_DEF, name);
  Ast *source = ast_leaf(p, AST_NAME, (Name){whole.text, name.span});
  Name digits = {arena_format(p->arena, "%u", (unsigned)position), name.span};
  decl->mode = MODE_VAL;
  decl->body = position ? ast_item(p, source, digits) : ast_field(p, source, name);
  return decl;
}

// Whether the next token, which could also begin an expression, continues the current one.
static bool continues(Parser *p) {
  const Token *token = peek(p);
  if (token->ends_definition) return false;
  if (token->after_space && token->nesting == p->definition_nesting) p->doubtful = p->at;
  return true;
}

// After the opening bracket: (expr ",")* expr? close
static Ast *parse_arguments(Parser *p, Ast *call, TokenKind close) {
  if (accept(p, close)) return call;
  do {
    add(p, call, parse_expr(p));
  } while (list_continues(p, close));
  return call;
}

// lambda = (parameter | "(" parameters ")" | "(" "(" parameters ")" ")") "=>" expr
static Ast *parse_lambda(Parser *p) {
  Span start = peek(p)->span;
  Decls params = {0};
  bool bracketed = accept(p, TOKEN_OPEN_PAREN);
  bool unpacks = accept(p, TOKEN_OPEN_PAREN);
  do {
    ARENA_PUSH(p->arena, params, parse_parameter(p));
  } while (bracketed && list_continues(p, TOKEN_CLOSE_PAREN));
  refuse_repeats(p, params, 0);
  if (unpacks) expect(p, TOKEN_CLOSE_PAREN);
  expect(p, TOKEN_FAT_ARROW);
  Ast *body = parse_expr(p);
  if (!unpacks) return ast_lambda(p, params, body, span_from(p, start));

  Decls whole = {0};
  ARENA_PUSH(p->arena, whole, decl_new(p, DECL_PARAM, hidden_name(p, start)));
  for (uint32_t i = 0; i < params.count; i++) {
    params.items[i] = decl_projection(p, params.items[i]->name, whole.items[0]->name, i + 1);
    params.items[i]->mode = MODE_RUN; // the user chose no mode, so none can be broken
  }
  return ast_lambda(p, whole, ast_lets(p, params, body, body->span), span_from(p, start));
}

static bool begins_expression(const Parser *p) {
  switch (peek(p)->kind) {
  case TOKEN_NAME:
  case TOKEN_NUMBER:
  case TOKEN_STRING:
  case TOKEN_INVALID:
  case TOKEN_MINUS:
  case TOKEN_OPEN_PAREN:
  case TOKEN_OPEN_BRACKET:
  case TOKEN_OPEN_BRACE: return true;
  case TOKEN_ELSE: return false;
  default: return peek(p)->kind >= TOKEN_VAL;
  }
}

// let = definition expr
static Ast *parse_let(Parser *p) {
  const Parser outer = *p;
  Span start = peek(p)->span;
  Decls decls = {0};
  for (;;) {
    p->definition_nesting = peek(p)->nesting;
    p->doubtful = 0;
    parse_definition(p, &decls);
    if (begins_expression(p) || !p->doubtful) break;
    p->tokens.items[p->doubtful].ends_definition = true;
    p->at = outer.at;
    decls.count = 0;
  }
  p->definition_nesting = outer.definition_nesting;
  p->doubtful = outer.doubtful;
  if (!begins_expression(p)) {
    expected(p, "an expression", "a local definition is followed by the expression that uses it");
  }
  Ast *body = parse_expr(p);
  return ast_lets(p, decls, body, span_from(p, start));
}

// case = (label ("(" parameter ")")? | "_") "=>" expr
static void parse_case(Parser *p, Ast *match) {
  Span start = peek(p)->span;
  bool is_wildcard = at(p, TOKEN_HOLE);
  Name label =
      is_wildcard ? (Name){advance(p)->text, start} : parse_simple_name(p, "a variant's label");
  Decls params = {0};
  bool binds = !is_wildcard && accept(p, TOKEN_OPEN_PAREN);
  ARENA_PUSH(p->arena, params,
             binds ? parse_parameter(p) : decl_new(p, DECL_PARAM, hidden_name(p, start)));
  if (binds && !accept(p, TOKEN_CLOSE_PAREN)) {
    expected(p, "`)`", "a case binds its whole payload to one name; patterns do not nest");
  }
  expect(p, TOKEN_FAT_ARROW);
  Ast *body = parse_expr(p);
  add(p, add(p, match, ast_leaf(p, AST_STR, label)),
      ast_lambda(p, params, body, span_from(p, start)));
}

// match = "match" expr "{" "|"? case ("|" case)* "}"
static Ast *parse_match(Parser *p) {
  Ast *match = sugar(p, "matchVariant", "match", advance(p)->span);
  add(p, match, parse_expr(p));
  expect(p, TOKEN_OPEN_BRACE);
  accept(p, TOKEN_BAR);
  do {
    parse_case(p, match);
  } while (accept(p, TOKEN_BAR));
  if (!accept(p, TOKEN_CLOSE_BRACE)) expected(p, "`|` or `}`", "each case starts with `|`");
  return match;
}

// if = "if" "(" expr ")" expr "else" expr
static Ast *parse_if(Parser *p) {
  Ast *choice = sugar(p, "ite", "if", advance(p)->span);
  if (!accept(p, TOKEN_OPEN_PAREN)) expected(p, "`(`", "write `if (condition) a else b`");
  add(p, choice, parse_expr(p));
  if (!accept(p, TOKEN_CLOSE_PAREN)) expected(p, "`)`", NULL);
  add(p, choice, parse_expr(p));
  if (!accept(p, TOKEN_ELSE))
    expected(p, "`else`", "`if` is an expression, so it needs both branches");
  return add(p, choice, parse_expr(p));
}

static bool begins_record(const Parser *p, uint32_t brace) {
  return peek_at(p, brace + 1)->kind == TOKEN_ELLIPSIS ||
         peek_at(p, brace + 2)->kind == TOKEN_COLON;
}

// Quint overlooks this in a file that is imported, and takes the last value.
static void note_repeated_field(Parser *p, Name label) {
  static const char HINT[] = "remove one of the two";
  if (!p->is_imported)
    syntax_error(p, "QNT016", label.span, HINT, "the field `%s` is given twice", label.text);
  report_warning(p->spec->sources, "REPEATED_KEY", label.span,
                 "the field `%s` is given twice, and this value counts", label.text)
      ->hint = HINT;
}

// record = "{" ((name ":" expr | "..." expr) ","?)+ "}"
static Ast *parse_record(Parser *p) {
  Span start = advance(p)->span;
  Ast *record = sugar(p, "Rec", "{ ... }", start);
  Ast *base = NULL;
  Table labels = {0};
  do {
    if (at(p, TOKEN_ELLIPSIS) && base) {
      syntax_error(p, "QNT012", peek(p)->span, "list the other record's fields one by one",
                   "a record can hold only one `...`");
    }
    if (accept(p, TOKEN_ELLIPSIS)) {
      base = parse_expr(p);
      continue;
    }
    Name label = parse_simple_name(p, "a field's name");
    const uint32_t *earlier = table_get(&labels, label.text, NULL);
    if (earlier) note_repeated_field(p, label);
    expect(p, TOKEN_COLON);
    add(p, add(p, record, ast_leaf(p, AST_STR, label)), parse_expr(p));
    uint32_t last = record->args.count - 1;
    if (earlier) {
      record->args.items[*earlier] = record->args.items[last];
      record->args.count -= 2;
    } else {
      table_put(p->arena, &labels, label.text, NULL, arena_copy(p->arena, &last, 1, sizeof last));
    }
  } while (list_continues(p, TOKEN_CLOSE_BRACE));

  for (uint32_t i = 0; base && i < record->args.count; i += 2) {
    Ast *with = add(p, sugar(p, "with", "...", span_from(p, start)), base);
    base = add(p, add(p, with, record->args.items[i]), record->args.items[i + 1]);
  }
  return base ? base : record;
}

// block = ("all" | "any" | "and" | "or") "{" (expr ","?)+ "}"
static Ast *parse_block(Parser *p, const char *builtin) {
  const Token *keyword = advance(p);
  expect(p, TOKEN_OPEN_BRACE);
  if (at(p, TOKEN_CLOSE_BRACE)) expected(p, "an expression", "a block cannot be empty");
  return parse_arguments(p, sugar(p, builtin, keyword->text, keyword->span), TOKEN_CLOSE_BRACE);
}

static bool at_infix_word(const Parser *p) {
  return peek(p)->kind >= TOKEN_AND && peek(p)->kind <= TOKEN_LEADS_TO;
}

// Infix words are also the names of builtins.
static Name parse_operator_name(Parser *p, const char *what) {
  if (!at_infix_word(p)) return parse_name(p, what);
  const Token *word = advance(p);
  return (Name){word->text, word->span};
}

// named = name | name "(" arguments ")" | name "'" "=" expr
static Ast *parse_named(Parser *p) {
  Ast *ast = ast_leaf(p, AST_NAME, parse_operator_name(p, "a name"));
  if (accept(p, TOKEN_PRIME)) {
    if (!at(p, TOKEN_EQUALS)) {
      expected(p, "`=`",
               "a prime can only start an assignment, `x' = value`; to change part of a variable, "
               "assign the whole of it");
    }
    Ast *assign = add(p, sugar(p, "assign", "' =", advance(p)->span), ast);
    return add(p, assign, parse_infix(p, POWER_RELATION));
  }
  if (!at(p, TOKEN_OPEN_PAREN) || !continues(p)) return ast;
  advance(p);
  ast->kind = AST_CALL;
  return parse_arguments(p, ast, TOKEN_CLOSE_PAREN);
}

// group = "(" ")" | "(" expr ")" | "(" expr ("," expr)+ ","? ")"
static Ast *parse_group(Parser *p) {
  Ast *tuple = sugar(p, "Tup", "( ... )", advance(p)->span);
  parse_arguments(p, tuple, TOKEN_CLOSE_PAREN);
  if (tuple->args.count == 1 && p->tokens.items[p->at - 2].kind == TOKEN_COMMA) {
    syntax_error(p, "QNT000", p->tokens.items[p->at - 2].span,
                 "remove the comma, or write `Tup(x)`",
                 "a tuple in brackets has at least two items");
  }
  return tuple->args.count == 1 ? tuple->args.items[0] : finish(p, tuple, tuple->span);
}

static Ast *parse_braces(Parser *p) {
  advance(p);
  Ast *inner = parse_expr(p);
  // Quint overlooks this comma too, in a file that is imported.
  if (p->is_imported && peek_at(p, 1)->kind == TOKEN_CLOSE_BRACE) accept(p, TOKEN_COMMA);
  if (accept(p, TOKEN_CLOSE_BRACE)) return inner;
  expected(p, "`}`",
           at(p, TOKEN_COMMA) ? "a set is written `Set(a, b)`, and several actions `all { a, b }`"
                              : "braces hold one expression; join actions with `all { a, b }`");
}

static bool at_lambda(const Parser *p) {
  const Token *token = peek(p);
  if (token->kind == TOKEN_OPEN_PAREN) {
    return token->partner && p->tokens.items[token->partner + 1].kind == TOKEN_FAT_ARROW;
  }
  return (token->kind == TOKEN_NAME || token->kind == TOKEN_HOLE) &&
         peek_at(p, 1)->kind == TOKEN_FAT_ARROW;
}

static Ast *parse_literal(Parser *p, AstKind kind) {
  const Token *token = advance(p);
  return ast_leaf(p, kind, (Name){token->text, token->span});
}

static Ast *parse_unbracketed(Parser *p) {
  const Token *token = peek(p);
  bool before_brace = peek_at(p, 1)->kind == TOKEN_OPEN_BRACE;
  switch (token->kind) {
  case TOKEN_TRUE:
  case TOKEN_FALSE: return parse_literal(p, AST_BOOL);
  case TOKEN_NUMBER: return parse_literal(p, AST_INT);
  case TOKEN_STRING: return parse_literal(p, AST_STR);
  case TOKEN_NAME: return parse_named(p);
  case TOKEN_IF: return parse_if(p);
  case TOKEN_MATCH: return parse_match(p);
  case TOKEN_ALL: return parse_block(p, "actionAll");
  case TOKEN_ANY: return parse_block(p, "actionAny");
  case TOKEN_OPEN_BRACE: return parse_record(p);
  case TOKEN_OPEN_BRACKET:
    return parse_arguments(p, sugar(p, "List", "[ ... ]", advance(p)->span), TOKEN_CLOSE_BRACKET);
  case TOKEN_MINUS: {
    Ast *negation = sugar(p, "iuminus", "-", advance(p)->span);
    return add(p, negation, parse_infix(p, POWER_EXPONENT));
  }
  default:
    if (before_brace && (at(p, TOKEN_AND) || at(p, TOKEN_OR))) return parse_block(p, token->text);
    if (at_infix_word(p) && peek_at(p, 1)->kind == TOKEN_OPEN_PAREN) return parse_named(p);
    expected(p, "an expression", NULL);
  }
}

static Ast *parse_primary(Parser *p) {
  Span start = peek(p)->span;
  if (at(p, TOKEN_NAME) && at_definition(p) && peek_at(p, 2)->kind == TOKEN_EQUALS) {
    syntax_error(p, "QNT017", start, "use `val` here, or close the definition before this",
                 "an `%s` can only be declared at the top level of a module", peek(p)->text);
  }
  if (at_lambda(p)) return parse_lambda(p);
  if (at_definition(p) && !at(p, TOKEN_NAME)) return parse_let(p);
  if (at(p, TOKEN_OPEN_PAREN)) return parse_group(p);
  if (at(p, TOKEN_OPEN_BRACE) && !begins_record(p, 0)) return parse_braces(p);
  return finish(p, parse_unbracketed(p), start);
}

// After the dot: name | "_" digits | name "(" arguments ")"
static Ast *parse_member(Parser *p, Ast *subject) {
  Name name = parse_operator_name(p, "a field or an operator");
  if (at(p, TOKEN_OPEN_PAREN) && continues(p)) {
    advance(p);
    return parse_arguments(p, add(p, ast_leaf(p, AST_CALL, name), subject), TOKEN_CLOSE_PAREN);
  }
  const char *digits = name.text + 1;
  bool is_item =
      *name.text == '_' && *digits != '0' && strspn(digits, "0123456789") == strlen(digits);
  return is_item ? ast_item(p, subject, (Name){digits, name.span}) : ast_field(p, subject, name);
}

static bool at_index(Parser *p) {
  return at(p, TOKEN_OPEN_BRACKET) && !peek(p)->holds_comma &&
         peek_at(p, 1)->kind != TOKEN_CLOSE_BRACKET && continues(p);
}

static Power infix_power(Parser *p, Power least) {
  Power power = INFIX[peek(p)->kind].power;
  if (power < least) return POWER_NONE;
  const Token *next = peek_at(p, 1);
  bool before_brace = at_infix_word(p) && next->kind == TOKEN_OPEN_BRACE;
  if (before_brace && next->holds_comma && !begins_record(p, 1)) return POWER_NONE;
  bool may_begin =
      at(p, TOKEN_MINUS) || before_brace || (at_infix_word(p) && next->kind == TOKEN_OPEN_PAREN);
  return may_begin && !continues(p) ? POWER_NONE : power;
}

static bool calls(const Ast *ast, const char *builtin) {
  return ast->kind == AST_CALL && ast->args.count == 2 && strcmp(ast->name.text, builtin) == 0;
}

// Sums and `then` may be grouped in any way, so a long chain of them is cut into runs, and costs
// little depth: `... + a - b + c` becomes `... + (a - b + c)`. `link` has the chain as its first
// operand, and has just been read.
static Ast *regroup(Parser *p, Ast *link) {
  enum { RUN = 100 };
  bool is_then = calls(link, "then");
  if (!is_then && !calls(link, "iadd") && !calls(link, "isub")) return link;
  Ast *chain = link->args.items[0];
  Ast *operand = link->args.items[1];
  link->links = calls(chain, "then") == is_then ? chain->links + 1 : 1;
  if (link->links <= RUN) return link;
  if (link->links % RUN != 1) {
    Ast *run = add(
        p, add(p, sugar(p, link->name.text, link->spelling, link->name.span), chain->args.items[1]),
        operand);
    chain->args.items[1] = finish(p, run, chain->name.span);
    chain->links++;
    deepen(p, chain, run);
    return chain;
  }
  if (!calls(link, "isub")) return link;
  Span sign = link->name.span;
  Ast *negation = finish(p, add(p, sugar(p, "iuminus", "-", sign), operand), sign);
  Ast *sum = add(p, add(p, sugar(p, "iadd", "-", sign), chain), negation);
  sum->links = link->links;
  return sum;
}

static Ast *parse_operand(Parser *p, Ast *left, Power power) {
  const Token *symbol = advance(p);
  // A chain of `and`s or `or`s is one call, so its length costs no depth.
  bool chained = (power == POWER_AND || power == POWER_OR) && left->spelling == symbol->text;
  Ast *call = chained
                  ? left
                  : add(p, sugar(p, INFIX[symbol->kind].builtin, symbol->text, symbol->span), left);
  return add(p, call, parse_infix(p, power == POWER_EXPONENT ? power : (Power)(power + 1)));
}

// infix = primary ("." member | "[" expr "]" | operator infix)*
static Ast *parse_infix(Parser *p, Power least) {
  parser_descend(p);
  Span start = peek(p)->span;
  Ast *left = parse_primary(p);
  for (;; finish(p, left, start)) {
    Power power = infix_power(p, least);
    if (power != POWER_NONE) {
      left = regroup(p, parse_operand(p, left, power));
    } else if (accept(p, TOKEN_DOT)) {
      left = regroup(p, parse_member(p, left));
    } else if (at_index(p)) {
      left = add(p, sugar(p, "nth", "[ ]", advance(p)->span), left);
      parse_arguments(p, left, TOKEN_CLOSE_BRACKET);
    } else {
      break;
    }
  }
  if (at(p, TOKEN_EQUALS)) {
    syntax_error(p, "QNT006", peek(p)->span, "compare with `==`; assign with `x' = value`",
                 "unexpected `=`");
  }
  p->depth--;
  return left;
}

Ast *parse_expr(Parser *p) { return parse_infix(p, POWER_PAIR); }

Ast *parse_whole_expr(Spec *spec, const Source *source) {
  Parser p = parser_new(spec, source);
  Ast *expr = parse_expr(&p);
  if (!at(&p, TOKEN_END)) expected(&p, "the end of the expression", NULL);
  VEC_FREE(spec->arena->cx, p.tokens);
  return expr;
}
