// What the parser's files share: the token cursor and the grammar's entry points.
#pragma once

#include "front/quint/ast.h"
#include "front/quint/lexer.h"

typedef struct {
  Spec *spec;
  Arena *arena;
  Tokens tokens;
  uint32_t at;
  uint32_t depth;
  bool is_imported;      // the file is not the spec's first
  uint32_t hidden_names; // made so far, for patterns
  // Of the local definition being read: its bracket depth, and the last token there that
  // continued its value although it might have begun its body.
  uint32_t definition_nesting, doubtful;
} Parser;

Parser parser_new(Spec *spec, const Source *source);
Token *peek_at(const Parser *p, uint32_t ahead);
Token *advance(Parser *p);
bool accept(Parser *p, TokenKind kind);
Token *expect(Parser *p, TokenKind kind);
// Whether the next token is this word, which is no keyword.
bool at_word(const Parser *p, const char *word);
// After an item of a bracketed list: whether another follows. A trailing comma is allowed.
bool list_continues(Parser *p, TokenKind close);
// From `start` to the end of the last token taken.
Span span_from(const Parser *p, Span start);
void parser_descend(Parser *p);

_Noreturn void syntax_error(Parser *p, const char *code, Span span, const char *hint,
                            const char *format, ...) PRINTF_LIKE(5, 6);
_Noreturn void expected(Parser *p, const char *what, const char *hint);

Name parse_name(Parser *p, const char *what);
Name parse_simple_name(Parser *p, const char *what);
TypeSyntax *parse_type(Parser *p);
TypeSyntax *type_syntax_new(Parser *p, SyntaxKind kind, Span span);
Ast *parse_expr(Parser *p);
bool at_definition(const Parser *p);
// One definition, or several for a `val` that takes a tuple or a record apart.
void parse_definition(Parser *p, Decls *into);

Decl *decl_new(Parser *p, DeclKind kind, Name name);
Decl *parse_parameter(Parser *p);
// Among parameters, or in a pattern.
void refuse_repeats(Parser *p, Decls decls, uint32_t first);
// A name that no user can write.
Name hidden_name(Parser *p, Span span);
Ast *ast_leaf(Parser *p, AstKind kind, Name name);
Ast *ast_lambda(Parser *p, Decls params, Ast *body, Span span);
// `name`, defined as a field of `whole` or, if `position` is not 0, as an item.
Decl *decl_projection(Parser *p, Name name, Name whole, uint32_t position);

static inline Token *peek(const Parser *p) { return &p->tokens.items[p->at]; }
static inline bool at(const Parser *p, TokenKind kind) { return peek(p)->kind == kind; }
