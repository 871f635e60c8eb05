// Reads proofs, only to find where they end. Nothing in one is kept.
#include "front/tla/parse_state.h"

#include <stdlib.h>

enum { NO_LEVEL = -1 };

// Takes the keyword, with or without `[]` before it.
static bool accept_boxed(TlaParser *p, TlaTokenKind kind) {
  if (tla_ahead(p, 1)->kind == kind) tla_accept_operator(p, TLA_ALWAYS);
  return tla_accept(p, kind);
}

// new = ["NEW"] ["CONSTANT" | "VARIABLE" | "STATE" | "ACTION" | "TEMPORAL"] declaration ["\in"
// expr]
static bool skip_new(TlaParser *p) {
  bool is_new = tla_accept(p, TLA_TOKEN_NEW);
  is_new |= tla_accept(p, TLA_TOKEN_CONSTANT) || tla_accept(p, TLA_TOKEN_VARIABLE) ||
            tla_accept(p, TLA_TOKEN_LEVEL);
  if (!is_new) return false;
  if (tla_parse_declaration(p, SYMBOL_BOUND)->arity == 0 && tla_accept_operator(p, TLA_IN))
    tla_parse_expr(p);
  return true;
}

// statement = expr | [label "::"] "ASSUME" (new | statement) ("," ...)* "PROVE" expr
TlaNode *tla_parse_statement(TlaParser *p) {
  const TlaToken *first = next_token(p);
  const TlaToken *word = tla_ahead(p, is_operator(tla_ahead(p, 2), TLA_ALWAYS) ? 3 : 2);
  if (tla_ahead(p, 1)->kind == TLA_TOKEN_LABEL && word->kind == TLA_TOKEN_ASSUME) p->at += 2;
  if (!accept_boxed(p, TLA_TOKEN_ASSUME)) return tla_parse_expr(p);
  tla_nest(p);
  do {
    if (!skip_new(p)) tla_parse_statement(p);
  } while (tla_accept(p, TLA_TOKEN_COMMA));
  if (!accept_boxed(p, TLA_TOKEN_PROVE)) tla_expected(p, "`,` or `PROVE`", NULL);
  tla_parse_expr(p);
  p->depth--;
  return tla_node_new(p->spec, TLA_PROOF_ONLY, tla_span_from(p, first));
}

static void skip_items(TlaParser *p) {
  do {
    if (tla_accept(p, TLA_TOKEN_MODULE)) {
      tla_expect_word(p, "a module's name");
    } else {
      tla_parse_argument(p);
    }
  } while (tla_accept(p, TLA_TOKEN_COMMA));
}

// facts = ("BY" | "USE" | "HIDE") ["ONLY"] [items] ["DEF" items]
void tla_skip_facts(TlaParser *p) {
  bool was_in_proof = p->in_proof;
  p->in_proof = true;
  tla_advance(p);
  tla_accept(p, TLA_TOKEN_ONLY);
  if (!next_is(p, TLA_TOKEN_DEF)) skip_items(p);
  if (tla_accept(p, TLA_TOKEN_DEF)) skip_items(p);
  p->in_proof = was_in_proof;
}

// Returns whether the step may have a proof.
static bool skip_step(TlaParser *p) {
  switch (tla_next_kind(p)) {
  case TLA_TOKEN_USE: tla_skip_facts(p); return false;
  case TLA_TOKEN_INSTANCE:
    tla_parse_instance(p, tla_symbol_new(p->spec, SYMBOL_INSTANCE, (TlaName){0}, NULL));
    return false;
  case TLA_TOKEN_DEFINE:
  case TLA_TOKEN_DEFINITION:
    tla_accept(p, TLA_TOKEN_DEFINE);
    tla_parse_definitions(p);
    return false;
  case TLA_TOKEN_HAVE:
    tla_advance(p);
    skip_items(p);
    return false;
  case TLA_TOKEN_TAKE:
  case TLA_TOKEN_PICK: {
    const TlaToken *word = tla_advance(p);
    tla_parse_bounds(p, tla_node_new(p->spec, TLA_PROOF_ONLY, word->span), true);
    if (word->kind == TLA_TOKEN_TAKE) return false;
    tla_expect(p, TLA_TOKEN_COLON, NULL);
    break;
  }
  case TLA_TOKEN_CASE:
  case TLA_TOKEN_SUFFICES: tla_advance(p); break;
  default: break;
  }
  tla_parse_statement(p);
  return true;
}

// Of the next token, in a proof whose steps have the level `current`.
static long long step_level(const TlaParser *p, long long current) {
  const char *digits = next_token(p)->text + 1;
  if (*digits == '*') return current;
  return *digits == '+' ? current + 1 : MIN(strtoll(digits, NULL, 10), INT32_MAX);
}

// proof = ["PROOF"] (facts | "OBVIOUS" | "OMITTED" | (step [proof])* step "QED" [proof])
static void skip_proof(TlaParser *p, long long outer) {
  bool is_announced = tla_accept(p, TLA_TOKEN_PROOF);
  if (tla_accept(p, TLA_TOKEN_OBVIOUS)) return;
  if (next_is(p, TLA_TOKEN_BY)) {
    tla_skip_facts(p);
    return;
  }
  if (!next_is(p, TLA_TOKEN_STEP)) {
    if (is_announced)
      tla_expected(p, "a proof", "write OBVIOUS, OMITTED, BY or a step such as <1>");
    return;
  }
  if (!is_announced && outer != NO_LEVEL && step_level(p, outer) <= outer) return;
  long long level = MAX(step_level(p, outer), outer + 1);
  tla_nest(p);
  for (bool is_first = true, is_last = false; !is_last; is_first = false) {
    if (!next_is(p, TLA_TOKEN_STEP) || step_level(p, is_first ? outer : level) > level ||
        step_level(p, level) < level)
      tla_expected(p, arena_format(p->arena, "a step of level %lld", level),
                   "each level of a proof ends with a QED step");
    tla_advance(p);
    is_last = tla_accept(p, TLA_TOKEN_QED);
    if (is_last || skip_step(p)) skip_proof(p, level);
  }
  p->depth--;
}

void tla_skip_proof(TlaParser *p) {
  p->in_proof = true;
  skip_proof(p, NO_LEVEL);
  p->in_proof = false;
}
