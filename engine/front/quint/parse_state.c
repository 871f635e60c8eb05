// The parser's cursor, its syntax errors, and the small rules that its files share.
#include "front/quint/parse_state.h"

#include "base/foreign.h"

#include <inttypes.h>
#include <string.h>

Parser parser_new(Spec *spec, const Source *source) {
  return (Parser){.spec = spec, .arena = spec->arena, .tokens = lex(&spec->names, source)};
}

Token *peek_at(const Parser *p, uint32_t ahead) {
  return &p->tokens.items[MIN(p->at + ahead, p->tokens.count - 1)];
}

Token *advance(Parser *p) {
  Token *token = peek(p);
  if (token->doc) {
    syntax_error(p, "QNT000", (Span){token->doc_start, token->doc_start + 3},
                 "use `//` for a comment here",
                 "a `///` comment documents a module or a top-level declaration");
  }
  p->at += token->kind != TOKEN_END;
  return token;
}

bool accept(Parser *p, TokenKind kind) { return at(p, kind) && advance(p); }

Token *expect(Parser *p, TokenKind kind) {
  if (!at(p, kind)) expected(p, arena_format(p->arena, "`%s`", token_spelling(kind)), NULL);
  return advance(p);
}

bool at_word(const Parser *p, const char *word) {
  return at(p, TOKEN_NAME) && strcmp(peek(p)->text, word) == 0;
}

bool list_continues(Parser *p, TokenKind close) {
  if (accept(p, TOKEN_COMMA)) return !accept(p, close);
  if (accept(p, close)) return false;
  const char *spelling = token_spelling(close);
  expected(p, arena_format(p->arena, "`,` or `%s`", spelling),
           arena_format(p->arena, "add a comma or the closing `%s` before this", spelling));
}

Span span_from(const Parser *p, Span start) {
  return span_join(start, p->tokens.items[p->at - 1].span);
}

void parser_descend(Parser *p) {
  spec_charge(p->spec, ++p->depth, peek(p)->span, "expressions and types");
}

void syntax_error(Parser *p, const char *code, Span span, const char *hint, const char *format,
                  ...) {
  va_list arguments;
  va_start(arguments, format);
  report_verror(p->spec->sources, code, span, format, arguments)->hint = hint;
  va_end(arguments);
  report_stop(p->spec->sources);
}

_Noreturn static void refuse_invalid(Parser *p, const Token *token) {
  if (token->text) syntax_error(p, "QNT000", token->span, token->hint, "%s", token->text);
  const char *text = sources_text(p->spec->sources, token->span.start);
  uint32_t c = 0;
  utf8_decode(text, 4, &c);
  const char *hint = token->hint ? token->hint : foreign_character_fix(p->arena, c);
  if (!hint) {
    hint = arena_format(
        p->arena,
        "U+%04" PRIX32
        " may stand only in a string or a comment; names use ASCII letters, digits and `_`",
        c);
  }
  syntax_error(p, "QNT000", token->span, hint, "unexpected `%.*s`",
               (int)(token->span.end - token->span.start), text);
}

// A string that lacks its closing quote runs on to the next one, and the trouble starts there.
static void suspect_string(Parser *p) {
  const Token *last = p->at > 0 ? &p->tokens.items[p->at - 1] : NULL;
  if (!last || last->kind != TOKEN_STRING || peek(p)->after_space || at(p, TOKEN_END)) return;
  if (!strchr(last->text, '\n') && !strstr(last->text, CLOSING_CURLY_QUOTE)) return;
  syntax_error(p, "QNT000", last->span, "close it with a straight quote: \"",
               "this string runs on to the start of the next one");
}

void expected(Parser *p, const char *what, const char *hint) {
  const Token *token = peek(p);
  if (!hint) hint = "something may be missing, or left over, just before this";
  suspect_string(p);
  if (token->kind == TOKEN_INVALID) refuse_invalid(p, token);
  if (token->kind == TOKEN_END) {
    Span last = p->at > 0 ? p->tokens.items[p->at - 1].span : token->span;
    syntax_error(p, "QNT000", (Span){last.end, last.end}, hint, "expected %s, but the text ends",
                 what);
  }
  syntax_error(p, "QNT000", token->span, hint, "expected %s, but found `%s`", what,
               sources_excerpt(p->spec->sources, token->span, 40));
}

static const Token *parse_identifier(Parser *p, const char *what) {
  const Token *token = peek(p);
  bool begins_declaration = token->indent > 0 && token->kind < TOKEN_AND;
  if (token->kind >= TOKEN_MODULE && token->kind != TOKEN_HOLE && !begins_declaration) {
    syntax_error(p, "QNT008", token->span, "choose another name",
                 "the keyword `%s` cannot be used as %s", token->text, what);
  }
  if (token->kind != TOKEN_NAME) expected(p, what, NULL);
  return advance(p);
}

// name = identifier ("::" identifier)*
Name parse_name(Parser *p, const char *what) {
  const Token *first = parse_identifier(p, what);
  if (!at(p, TOKEN_SCOPE)) return (Name){first->text, first->span};
  Text whole = {.cx = p->arena->cx};
  text_add(&whole, first->text);
  while (accept(p, TOKEN_SCOPE)) text_format(&whole, "::%s", parse_identifier(p, what)->text);
  Name name = {pool_string(&p->spec->names, text_string(&whole)), span_from(p, first->span)};
  text_free(&whole);
  return name;
}

Name parse_simple_name(Parser *p, const char *what) {
  Name name = parse_name(p, what);
  if (strchr(name.text, ':')) {
    syntax_error(p, "QNT008", name.span,
                 arena_format(p->arena, "write just `%s`", strrchr(name.text, ':') + 1),
                 "%s cannot be qualified with `::`", what);
  }
  return name;
}

Decl *decl_new(Parser *p, DeclKind kind, Name name) {
  Decl *decl = NEW(p->arena, Decl);
  *decl = (Decl){.kind = kind, .name = name, .span = name.span, .doc = ""};
  return decl;
}

Name hidden_name(Parser *p, Span span) {
  const char *text = arena_format(p->arena, "#%u", (unsigned)p->hidden_names++);
  return (Name){pool_string(&p->spec->names, text), span};
}

// parameter = name | "_"
Decl *parse_parameter(Parser *p) {
  if (at(p, TOKEN_HOLE)) return decl_new(p, DECL_PARAM, hidden_name(p, advance(p)->span));
  return decl_new(p, DECL_PARAM, parse_name(p, "a parameter's name"));
}

void refuse_repeats(Parser *p, Decls decls, uint32_t first) {
  Table seen = {0};
  for (uint32_t i = first; i < decls.count && decls.count > first + 1; i++) {
    Name name = decls.items[i]->name;
    if (table_get(&seen, name.text, NULL)) {
      syntax_error(p, "QNT101", name.span, "rename one of the two", "the name `%s` appears twice",
                   name.text);
    }
    table_put(p->arena, &seen, name.text, NULL, decls.items[i]);
  }
}
