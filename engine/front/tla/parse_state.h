// What the parser's files share: the token cursor and the grammar's entry points.
#pragma once

#include "front/tla/lexer.h"
#include "front/tla/spec.h"

typedef struct {
  TlaSpec *spec;
  Arena *arena;
  const char *code; // of its errors
  TlaTokens tokens;
  uint32_t at, depth;
  const TlaToken *bullet;   // of the innermost list item, all of which must be to its right
  const TlaToken *borrowed; // this unit's last operator that means something else in C
  ParsedModule *module, *outermost;
  Table nested; // the modules that have ended, by the one around each and by name
  bool in_proof;
} TlaParser;

TlaParser tla_parser_new(TlaSpec *spec, ParsedModule *module, const Source *source, Span span);
const TlaToken *tla_ahead(const TlaParser *p, uint32_t distance);
// The kind of the next token, as far as an expression may take it.
TlaTokenKind tla_next_kind(const TlaParser *p);
// The next token's operator, likewise; or NULL.
const TlaOperator *tla_next_operator(const TlaParser *p);
const TlaToken *tla_advance(TlaParser *p);
bool tla_accept(TlaParser *p, TlaTokenKind kind);
bool tla_accept_operator(TlaParser *p, TlaKind kind);
void tla_expect(TlaParser *p, TlaTokenKind kind, const char *hint);
// Ends a list of items with commas that `open` began.
void tla_expect_close(TlaParser *p, TlaTokenKind kind, const TlaToken *open);
TlaName tla_expect_name(TlaParser *p, const char *what);
// A field's name or a module's, which may be a keyword.
TlaName tla_expect_word(TlaParser *p, const char *what);
// From the start of that token to the end of the last one taken.
Span tla_span_from(const TlaParser *p, const TlaToken *first);
void tla_nest(TlaParser *p);

_Noreturn void tla_syntax_error(TlaParser *p, Span span, const char *hint, const char *format, ...)
    PRINTF_LIKE(4, 5);
_Noreturn void tla_expected(TlaParser *p, const char *what, const char *hint);
// The fix for an operator or a word from another language, here or just before; or NULL.
const char *tla_borrowing_hint(const TlaParser *p);

// parse_expr.c
TlaNode *tla_parse_expr(TlaParser *p);
// An expression, an operator or a LAMBDA.
TlaNode *tla_parse_argument(TlaParser *p);
TlaNode *tla_parse_number(TlaParser *p);
TlaSymbol *tla_parse_bound_name(TlaParser *p);
// Adds `x, y \in S, <<a, b>> \in T` to the node's bounds; or `x, y` if they `may_be_unbounded`.
void tla_parse_bounds(TlaParser *p, TlaNode *node, bool may_be_unbounded);
// In a subscript of WF_ or SF_, the last round brackets are left for the action.
TlaNode *tla_parse_name(TlaParser *p, bool leaves_action);

// parse_brackets.c
// Any expression that starts with a bracket.
TlaNode *tla_parse_bracketed(TlaParser *p);
TlaNode *tla_parse_fairness(TlaParser *p);
// `[a, b]` or `.a`, after a function.
TlaNode *tla_parse_key(TlaParser *p);

// parse_unit.c
// The definitions of a LET, or of a step in a proof.
TlaSymbols tla_parse_definitions(TlaParser *p);
// `x`, `F(_, _)`, `_ + _` and the like.
TlaSymbol *tla_parse_declaration(TlaParser *p, TlaSymbolKind kind);
void tla_parse_instance(TlaParser *p, TlaSymbol *instance);

// parse_proof.c
// An expression, or ASSUME ... PROVE.
TlaNode *tla_parse_statement(TlaParser *p);
// Passes over a proof, if one starts here.
void tla_skip_proof(TlaParser *p);
// Passes over USE, HIDE or BY, and what follows it.
void tla_skip_facts(TlaParser *p);

static inline const TlaToken *next_token(const TlaParser *p) { return &p->tokens.items[p->at]; }
static inline bool next_is(const TlaParser *p, TlaTokenKind kind) {
  return tla_next_kind(p) == kind;
}
static inline TlaName name_of(const TlaToken *token) { return (TlaName){token->text, token->span}; }
static inline bool is_operator(const TlaToken *token, TlaKind kind) {
  return token->op && token->op->kind == kind;
}
