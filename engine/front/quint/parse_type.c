// Types, as written.
#include "front/quint/parse_state.h"
#include "front/quint/parser.h"

#include <ctype.h>
#include <string.h>

static TypeSyntax *parse_map_type(Parser *p);

TypeSyntax *type_syntax_new(Parser *p, SyntaxKind kind, Span span) {
  TypeSyntax *type = NEW(p->arena, TypeSyntax);
  type->kind = kind;
  type->span = span;
  return type;
}

static void parse_parts(Parser *p, TypeSyntax *type, TokenKind close) {
  do {
    ARENA_PUSH(p->arena, type->parts, parse_type(p));
  } while (list_continues(p, close));
}

// record = "{" (name ":" type ","?)* ("|" name)? "}"
static TypeSyntax *parse_record_type(Parser *p) {
  TypeSyntax *type = type_syntax_new(p, SYNTAX_RECORD, advance(p)->span);
  while (!at(p, TOKEN_CLOSE_BRACE) && !at(p, TOKEN_BAR)) {
    Name label = parse_simple_name(p, "a field's name");
    expect(p, TOKEN_COLON);
    TypeSyntax *field = parse_type(p);
    field->label = label;
    ARENA_PUSH(p->arena, type->parts, field);
    if (!accept(p, TOKEN_COMMA)) break;
  }
  if (accept(p, TOKEN_BAR)) type->name = parse_simple_name(p, "a row variable");
  expect(p, TOKEN_CLOSE_BRACE);
  return type;
}

// named = name ("[" type ("," type)* "]")?
static TypeSyntax *parse_named_type(Parser *p) {
  TypeSyntax *type = type_syntax_new(p, SYNTAX_NAMED, peek(p)->span);
  type->name = parse_name(p, "a type");
  const char *name = type->name.text;
  if (at(p, TOKEN_OPEN_PAREN) && !peek(p)->indent) {
    syntax_error(p, "QNT009", peek(p)->span, arena_format(p->arena, "write `%s[...]`", name),
                 "a type's arguments go in square brackets");
  }
  if (accept(p, TOKEN_OPEN_BRACKET)) parse_parts(p, type, TOKEN_CLOSE_BRACKET);
  if (type->parts.count == 1 && strcmp(name, "Set") == 0) type->kind = SYNTAX_SET;
  if (type->parts.count == 1 && strcmp(name, "List") == 0) type->kind = SYNTAX_LIST;
  if (type->parts.count == 0 && !isupper((unsigned char)*name) && !strchr(name, ':')) {
    type->kind = SYNTAX_VARIABLE;
  }
  return type;
}

// group = "(" (type ",")* type? ")" ("=>" type)?
static TypeSyntax *parse_group_type(Parser *p) {
  TypeSyntax *type = type_syntax_new(p, SYNTAX_TUPLE, advance(p)->span);
  if (!accept(p, TOKEN_CLOSE_PAREN)) parse_parts(p, type, TOKEN_CLOSE_PAREN);
  if (accept(p, TOKEN_FAT_ARROW)) {
    type->kind = SYNTAX_OPERATOR;
    ARENA_PUSH(p->arena, type->parts, parse_type(p));
  }
  return type->parts.count == 1 ? type->parts.items[0] : type;
}

static TypeSyntax *parse_type_atom(Parser *p) {
  switch (peek(p)->kind) {
  case TOKEN_INT_TYPE: return type_syntax_new(p, SYNTAX_INT, advance(p)->span);
  case TOKEN_STR_TYPE: return type_syntax_new(p, SYNTAX_STR, advance(p)->span);
  case TOKEN_BOOL_TYPE: return type_syntax_new(p, SYNTAX_BOOL, advance(p)->span);
  case TOKEN_OPEN_BRACE: return parse_record_type(p);
  case TOKEN_OPEN_PAREN: return parse_group_type(p);
  case TOKEN_NAME: return parse_named_type(p);
  default: expected(p, "a type", "such as `int`, `Set[str]`, `str -> bool` or `{ name: str }`");
  }
}

static TypeSyntax *pair(Parser *p, SyntaxKind kind, TypeSyntax *left, TypeSyntax *right) {
  TypeSyntax *type = type_syntax_new(p, kind, span_join(left->span, right->span));
  ARENA_PUSH(p->arena, type->parts, left);
  ARENA_PUSH(p->arena, type->parts, right);
  return type;
}

// map = atom ("->" map)?
static TypeSyntax *parse_map_type(Parser *p) {
  parser_descend(p);
  Span start = peek(p)->span;
  TypeSyntax *type = parse_type_atom(p);
  type->span = span_from(p, start);
  if (accept(p, TOKEN_ARROW)) type = pair(p, SYNTAX_MAP, type, parse_map_type(p));
  p->depth--;
  return type;
}

// type = map ("=>" type)?
TypeSyntax *parse_type(Parser *p) {
  TypeSyntax *type = parse_map_type(p);
  if (!accept(p, TOKEN_FAT_ARROW)) return type;
  parser_descend(p);
  type = pair(p, SYNTAX_OPERATOR, type, parse_type(p));
  p->depth--;
  return type;
}

TypeSyntax *parse_whole_type(Spec *spec, const Source *source) {
  Parser p = parser_new(spec, source);
  TypeSyntax *type = parse_type(&p);
  if (!at(&p, TOKEN_END)) expected(&p, "the end of the type", NULL);
  VEC_FREE(spec->arena->cx, p.tokens);
  return type;
}
