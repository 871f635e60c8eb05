// Takes tokens for the parser, and finds where an expression ends without parsing it.
#include "front/pluscal/parse_state.h"

#include "base/foreign.h"

// `await`, `when` and `macro` are missing, since an expression may use them as names.
static const char RESERVED[] = "assert begin call define do either else elsif end fair goto if or "
                               "print procedure process return skip then variable variables while "
                               "with";

// No `;` is needed before these.
static const char CLOSERS[] = "begin define do else elsif end fair macro or procedure process { }";

const PcalToken *pcal_take(PcalParser *p) {
  const PcalToken *token = p->next;
  if (token->kind != PCAL_END) p->next++;
  if (!pcal_is(token, ";")) p->last = token;
  return token;
}

bool pcal_accept(PcalParser *p, const char *word) {
  if (!pcal_is(p->next, word)) return false;
  pcal_take(p);
  return true;
}

void pcal_unexpected(PcalParser *p, const char *wanted, const char *hint) {
  const PcalToken *found = p->next;
  if (found->kind == PCAL_UNCLOSED)
    pcal_fail(p->t, found->span, "end it with `\"` on the same line",
              "this string is never closed");
  if (found->kind == PCAL_END || pcal_is(found, "*)"))
    pcal_fail(p->t, found->span, hint, "expected %s, but the algorithm's comment ends here",
              wanted);
  uint32_t code = 0;
  utf8_decode(found->text, strlen(found->text), &code);
  const char *fix = foreign_character_fix(&p->t->arena, code);
  if (found->kind == PCAL_SYMBOL && (code < ' ' || code > '~'))
    pcal_fail(p->t, found->span, fix ? fix : hint, "expected %s, but found the character U+%04X",
              wanted, (unsigned)code);
  pcal_fail(p->t, found->span, hint, "expected %s, but found `%s`", wanted,
            sources_excerpt(p->t->sources, found->span, 40));
}

void pcal_expect(PcalParser *p, const char *word, const char *hint) {
  if (!pcal_accept(p, word)) pcal_unexpected(p, arena_format(&p->t->arena, "`%s`", word), hint);
}

bool pcal_is_reserved(const PcalToken *token) {
  return token->kind == PCAL_NAME && pcal_is_among(token, RESERVED);
}

Name pcal_take_name(PcalParser *p, const char *wanted) {
  if (pcal_is_reserved(p->next) || p->next->kind == PCAL_KEYWORD)
    pcal_unexpected(p, wanted, "that word is reserved, so choose another name");
  if (p->next->kind != PCAL_NAME)
    pcal_unexpected(p, wanted, "a name is made of letters, digits and `_`");
  const PcalToken *token = pcal_take(p);
  return (Name){token->text, token->text, token->span};
}

void pcal_take_semicolon(PcalParser *p) {
  if (pcal_accept(p, ";") || pcal_is_among(p->next, CLOSERS)) return;
  if (p->next->kind != PCAL_NAME) pcal_unexpected(p, "`;`", "end each statement with `;`");
  pcal_fail(p->t, p->last->span, "add `;` here", "`;` is missing between this and `%s`",
            sources_excerpt(p->t->sources, p->next->span, 40));
}

bool pcal_take_binding(PcalParser *p) {
  if (pcal_accept(p, "=")) return false;
  if (!pcal_accept(p, "\\in"))
    pcal_unexpected(p, "`=` or `\\in`", "write `x = value`, or `x \\in set`");
  return true;
}

void pcal_take_end(PcalParser *p, const PcalToken *opening) {
  const char *closing =
      p->has_braces ? "`}`" : arena_format(&p->t->arena, "`end %s`", opening->word);
  if (pcal_accept(p, p->has_braces ? "}" : "end") &&
      (p->has_braces || pcal_accept(p, opening->word)))
    return;
  pcal_unexpected(p, closing,
                  arena_format(&p->t->arena, "the `%s` on line %u is still open", opening->word,
                               (unsigned)opening->line));
}

typedef struct {
  VEC(const PcalToken *) brackets; // that are open
  uint32_t binders;                // outside brackets, that still lack their `:`
  uint32_t lets;                   // likewise, their IN
  bool is_definitions;
} Nesting;

static const char *closer_of(const PcalToken *bracket) {
  if (pcal_is(bracket, "(")) return ")";
  if (pcal_is(bracket, "[")) return "]";
  return pcal_is(bracket, "{") ? "}" : ">>";
}

static bool ends_expression(const PcalParser *p, const Nesting *n, const PcalToken *first) {
  const PcalToken *token = p->next;
  const PcalToken *before = token > first ? token - 1 : NULL;
  if (token->kind == PCAL_END || token->kind == PCAL_UNCLOSED || pcal_is_among(token, "; *)"))
    return true;
  if (n->brackets.count == 0 && pcal_nesting(token) < 0) return true;
  if (pcal_is_reserved(token)) return !before || !pcal_is_among(before, ". [ ,");
  if (n->is_definitions) return false;
  if (pcal_is_among(token, ":= ||")) return true;
  if (n->brackets.count > 0 || n->lets > 0) return false;
  if (pcal_is(token, ",")) return n->binders == 0;
  // No operand follows another, so this starts something else.
  return before && pcal_ends_operand(before) && (token->kind == PCAL_NAME || pcal_is(token, "{"));
}

static _Noreturn void fail_unclosed(PcalParser *p, const Nesting *n) {
  const PcalToken *bracket = n->brackets.items[n->brackets.count - 1];
  const char *hint =
      pcal_is_reserved(p->next)
          ? "close the bracket; and note that PlusCal's own words cannot be part of an expression"
          : arena_format(&p->t->arena, "the `%s` at line %u, column %u is still open",
                         bracket->text, (unsigned)bracket->line, (unsigned)bracket->column + 1);
  pcal_unexpected(p, arena_format(&p->t->arena, "`%s`", closer_of(bracket)), hint);
}

static void nest(PcalParser *p, Nesting *n) {
  const PcalToken *token = p->next;
  int nesting = pcal_nesting(token);
  if (nesting > 0) {
    ARENA_PUSH(&p->t->arena, n->brackets, token);
  } else if (nesting < 0 && n->brackets.count > 0) {
    if (!pcal_is(token, closer_of(n->brackets.items[n->brackets.count - 1]))) fail_unclosed(p, n);
    n->brackets.count--;
  } else if (n->brackets.count == 0) {
    n->binders += pcal_is_binder(token);
    n->binders -= n->binders > 0 && pcal_is(token, ":");
    n->lets += pcal_is(token, "LET");
    n->lets -= n->lets > 0 && pcal_is(token, "IN");
  }
}

static Expression take_tokens(PcalParser *p, bool is_definitions) {
  const PcalToken *first = p->next;
  Nesting n = {.is_definitions = is_definitions};
  while (!ends_expression(p, &n, first)) {
    nest(p, &n);
    pcal_take(p);
  }
  if (n.brackets.count > 0) fail_unclosed(p, &n);
  if (p->next == first) return (Expression){0};
  uint32_t count = (uint32_t)(p->next - first);
  PcalToken *tokens = arena_copy(&p->t->arena, first, count, sizeof *first);
  return (Expression){{tokens, count, count}, pcal_since(p, first)};
}

Expression pcal_take_path(PcalParser *p) {
  return pcal_is_among(p->next, "[ .") ? take_tokens(p, false) : (Expression){0};
}

Expression pcal_take_expression(PcalParser *p) {
  Expression expression = take_tokens(p, false);
  if (expression.tokens.count == 0)
    pcal_unexpected(p, "an expression",
                    pcal_is_reserved(p->next)
                        ? "PlusCal's own words cannot be part of one; TLA+ has IF ... THEN ... ELSE"
                        : "write a TLA+ expression here");
  // An unfinished one would take in the next line of the translation.
  if (p->last->kind == PCAL_KEYWORD || pcal_is_among(p->last, "/\\ \\/ => <=> ~ : = # + - * \\in"))
    pcal_unexpected(p, "the rest of the expression",
                    arena_format(&p->t->arena, "`%s` needs something after it", p->last->text));
  return expression;
}

Expression pcal_take_definitions(PcalParser *p) { return take_tokens(p, true); }
