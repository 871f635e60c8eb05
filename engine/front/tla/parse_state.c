// The parser's cursor, and its syntax errors.
#include "front/tla/parse_state.h"

#include <ctype.h>
#include <string.h>

static void pair_brackets(TlaParser *p) {
  Words open = {0};
  for (uint32_t i = 0; i < p->tokens.count; i++) {
    TlaToken *token = &p->tokens.items[i];
    token->partner = i;
    if (token->kind == TLA_TOKEN_OPEN_PAREN || token->kind == TLA_TOKEN_OPEN_SQUARE)
      VEC_PUSH(p->arena->cx, open, i);
    bool closes = token->kind == TLA_TOKEN_CLOSE_PAREN || token->kind == TLA_TOKEN_CLOSE_SQUARE ||
                  token->kind == TLA_TOKEN_SQUARE_SUBSCRIPT;
    if (!closes || open.count == 0) continue;
    token->partner = open.items[--open.count];
    p->tokens.items[token->partner].partner = i;
  }
  VEC_FREE(p->arena->cx, open);
}

// Where the left side starts that ends with the token `last`.
static uint32_t definition_start(const TlaToken *tokens, uint32_t last) {
  const TlaToken *token = &tokens[last];
  if (token->partner < last) return token->partner - (token->partner > 0);
  if (token->op && last > 0) return last - 1;
  if (last < 2 || !token[-1].op || token[-2].kind == TLA_TOKEN_GETS) return last;
  const TlaOperator *op = token[-1].op;
  // No built-in operator can be defined, so one here is what the definition before left dangling.
  if (op->kind != TLA_USE && token->starts_line) return last;
  if (op->fixity == FIXITY_PREFIX) return last - 1;
  return op->fixity != FIXITY_POSTFIX && token[-2].kind == TLA_TOKEN_NAME ? last - 2 : last;
}

// Nothing ends a definition but the start of the next, which shows only at its `==`.
static void mark_definitions(TlaParser *p) {
  TlaToken *tokens = p->tokens.items;
  for (uint32_t i = 1; i < p->tokens.count; i++) {
    if (tokens[i].kind != TLA_TOKEN_DEFINES) continue;
    TlaToken *start = &tokens[definition_start(tokens, i - 1)];
    start->starts_definition = start->kind == TLA_TOKEN_NAME || start->op;
  }
}

TlaParser tla_parser_new(TlaSpec *spec, ParsedModule *module, const Source *source, Span span) {
  TlaParser p = {.spec = spec,
                 .arena = spec->arena,
                 .code = source->syntax->undecodable_code,
                 .tokens = tla_lex(&spec->names, source, span),
                 .module = module,
                 .outermost = module};
  spec->bytes += p.tokens.items[p.tokens.count - 1].span.end - span.start;
  pair_brackets(&p);
  mark_definitions(&p);
  return p;
}

const TlaToken *tla_ahead(const TlaParser *p, uint32_t distance) {
  return &p->tokens.items[MIN(p->at + distance, p->tokens.count - 1)];
}

TlaTokenKind tla_next_kind(const TlaParser *p) {
  const TlaToken *token = next_token(p);
  if (token->kind == TLA_TOKEN_END) return TLA_TOKEN_END;
  if (p->bullet && token->column <= p->bullet->column) return TLA_TOKEN_OUTDENT;
  return token->starts_definition ? TLA_TOKEN_DEFINITION : token->kind;
}

const TlaOperator *tla_next_operator(const TlaParser *p) {
  return next_is(p, TLA_TOKEN_OPERATOR) ? next_token(p)->op : NULL;
}

const TlaToken *tla_advance(TlaParser *p) {
  const TlaToken *token = next_token(p);
  p->at += token->kind != TLA_TOKEN_END;
  return token;
}

bool tla_accept(TlaParser *p, TlaTokenKind kind) { return next_is(p, kind) && tla_advance(p); }

bool tla_accept_operator(TlaParser *p, TlaKind kind) {
  return is_operator(next_token(p), kind) && tla_accept(p, TLA_TOKEN_OPERATOR);
}

static const char *quoted(const TlaParser *p, TlaTokenKind kind) {
  const char *spellings = tla_token_spellings(kind);
  return arena_format(p->arena, "`%.*s`", (int)strcspn(spellings, " "), spellings);
}

void tla_expect(TlaParser *p, TlaTokenKind kind, const char *hint) {
  if (!tla_accept(p, kind)) tla_expected(p, quoted(p, kind), hint);
}

void tla_expect_close(TlaParser *p, TlaTokenKind kind, const TlaToken *open) {
  if (tla_accept(p, kind)) return;
  tla_expected(p, quoted(p, kind),
               arena_format(p->arena,
                            "the `%s` on line %u is still open: close it, or add the comma or the "
                            "operator that is missing before this",
                            open->text, tla_line_of(p->spec, open->span)));
}

static bool is_word(const TlaToken *token) {
  return token->kind != TLA_TOKEN_STRING && isalpha((unsigned char)*token->text);
}

TlaName tla_expect_name(TlaParser *p, const char *what) {
  const TlaToken *token = next_token(p);
  if (next_is(p, TLA_TOKEN_NAME) && *token->text != '@') return name_of(tla_advance(p));
  if (token->kind != TLA_TOKEN_NAME && is_word(token) && !token->starts_line)
    tla_syntax_error(p, token->span, "choose another name", "the keyword `%s` cannot be %s",
                     token->text, what);
  bool follows_comma = p->at > 0 && token[-1].kind == TLA_TOKEN_COMMA;
  tla_expected(p, what, follows_comma ? "add it, or remove the comma before this" : NULL);
}

TlaName tla_expect_word(TlaParser *p, const char *what) {
  const TlaToken *token = next_token(p);
  if (is_word(token) && next_is(p, token->kind)) return name_of(tla_advance(p));
  return tla_expect_name(p, what);
}

Span tla_span_from(const TlaParser *p, const TlaToken *first) {
  return span_join(first->span, p->tokens.items[p->at - 1].span);
}

void tla_nest(TlaParser *p) { tla_charge(p->spec, ++p->depth, next_token(p)->span, "expressions"); }

void tla_syntax_error(TlaParser *p, Span span, const char *hint, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_verror(p->spec->sources, p->code, span, format, arguments)->hint = hint;
  va_end(arguments);
  report_stop(p->spec->sources);
}

const char *tla_borrowing_hint(const TlaParser *p) {
  static const char *const FIXES[][2] = {
      {"&& and", "write `/\\` for \"and\""},
      {"|| or", "write `\\/` for \"or\""},
      {"|", "write `:` in `{x \\in S : P}`, `[]` between the arms of a CASE, and `\\/` for \"or\""},
      {"// #", "a comment starts with `\\*`, or stands between `(*` and `*)`"},
      {"== :=", "write `=` to compare or to assign; `==` makes a definition"},
      {"then else in let if variable variables constant constants extends",
       "keywords are written in capitals"},
  };
  const TlaToken *suspects[] = {next_token(p), p->borrowed};
  for (size_t i = 0; i < COUNT_OF(suspects) && suspects[i]; i++) {
    const char *text = suspects[i]->text;
    if (!*text || (*text == '#' && !suspects[i]->starts_line)) continue;
    for (size_t j = 0; j < COUNT_OF(FIXES); j++) {
      if (tla_match_spelling(FIXES[j][0], text) == strlen(text)) return FIXES[j][1];
    }
  }
  return NULL;
}

// One later in the line may be why its start makes no sense, as in a definition's left side.
static void suspect_character(const TlaParser *p) {
  const TlaToken *token = next_token(p);
  if (token->starts_definition) return;
  while (token->kind != TLA_TOKEN_INVALID && token->kind != TLA_TOKEN_END && !token[1].starts_line)
    token++;
  if (token->kind != TLA_TOKEN_INVALID) return;
  tla_report_invalid(p->spec->sources, p->code, token);
  report_stop(p->spec->sources);
}

// `a \neq b` reads as the set difference of `a` and `neq`, with `b` left over.
static void suspect_operator(TlaParser *p) {
  const TlaToken *name = next_token(p) - (p->at >= 2);
  if (p->at < 2 || name->kind != TLA_TOKEN_NAME || !is_operator(name - 1, TLA_SET_MINUS) ||
      name[-1].span.end != name->span.start || name[1].starts_line)
    return;
  tla_syntax_error(p, span_join(name[-1].span, name->span),
                   strncmp(name->text, "ne", 2) == 0 ? "write `#` or `/=`" : "check its spelling",
                   "TLA+ has no operator `\\%s`", name->text);
}

static void suspect_comparison(TlaParser *p, const char *what) {
  const TlaToken *token = next_token(p);
  if (!token->starts_definition || token->starts_line) return;
  while (token->kind != TLA_TOKEN_DEFINES) token++;
  tla_syntax_error(p, token->span, "write `=` to compare or to assign",
                   "`==` starts a definition, where %s is needed", what);
}

static void suspect_indentation(TlaParser *p, const char *what) {
  const TlaToken *token = next_token(p);
  if (!next_is(p, TLA_TOKEN_OUTDENT) || token->column == 1) return;
  tla_syntax_error(
      p, token->span,
      arena_format(p->arena,
                   "all of an item must be to the right of its `%s`, which is on line %u: indent "
                   "this further, or complete the item before it",
                   p->bullet->text, tla_line_of(p->spec, p->bullet->span)),
      "expected %s, but `%s` is so far left that it ends the item of the list", what, token->text);
}

void tla_expected(TlaParser *p, const char *what, const char *hint) {
  const TlaToken *token = next_token(p);
  suspect_character(p);
  suspect_operator(p);
  suspect_comparison(p, what);
  suspect_indentation(p, what);
  if (tla_borrowing_hint(p)) hint = tla_borrowing_hint(p);
  if (!hint) hint = "something may be missing, or left over, just before this";
  if (token->kind == TLA_TOKEN_END)
    tla_syntax_error(p, token->span, hint, "expected %s, but the text ends", what);
  if (token->starts_definition && p->at > 0)
    tla_syntax_error(p, token[-1].span, hint, "expected %s after this, but a new definition starts",
                     what);
  tla_syntax_error(p, token->span, hint, "expected %s, but found `%s`", what,
                   sources_excerpt(p->spec->sources, token->span, 40));
}
