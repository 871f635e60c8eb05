// Cuts the text of a TLA+ module, or of a configuration, into tokens.
#pragma once

#include "base/table.h"
#include "front/tla/operators.h"

// Each kind, with its spellings.
#define TLA_PUNCTUATION(X)                                                                         \
  X(COMMA, ",")                                                                                    \
  X(OPEN_PAREN, "(")                                                                               \
  X(CLOSE_PAREN, ")")                                                                              \
  X(OPEN_SQUARE, "[")                                                                              \
  X(CLOSE_SQUARE, "]")                                                                             \
  X(SQUARE_SUBSCRIPT, "]_")                                                                        \
  X(OPEN_BRACE, "{")                                                                               \
  X(CLOSE_BRACE, "}")                                                                              \
  X(OPEN_ANGLE, "<< ⟨")                                                                            \
  X(CLOSE_ANGLE, ">> ⟩")                                                                           \
  X(ANGLE_SUBSCRIPT, ">>_ ⟩_")                                                                     \
  X(COLON, ":")                                                                                    \
  X(LABEL, ":: ∷")                                                                                 \
  X(DOT, ".")                                                                                      \
  X(HOLE, "_")                                                                                     \
  X(DEFINES, "== ≜")                                                                               \
  X(BANG, "!")                                                                                     \
  X(ARROW, "-> →")                                                                                 \
  X(GETS, "<- ←")                                                                                  \
  X(MAPS_TO, "|-> ↦")                                                                              \
  X(FORALL, "\\A \\forall ∀")                                                                      \
  X(EXISTS, "\\E \\exists ∃")                                                                      \
  X(TEMPORAL_FORALL, "\\AA")                                                                       \
  X(TEMPORAL_EXISTS, "\\EE")                                                                       \
  X(WEAK_FAIR, "WF_")                                                                              \
  X(STRONG_FAIR, "SF_")                                                                            \
  X(ASSUME, "ASSUME")                                                                              \
  X(ASSUMPTION, "ASSUMPTION")                                                                      \
  X(AXIOM, "AXIOM")                                                                                \
  X(CASE, "CASE")                                                                                  \
  X(CHOOSE, "CHOOSE")                                                                              \
  X(CONSTANT, "CONSTANT CONSTANTS")                                                                \
  X(ELSE, "ELSE")                                                                                  \
  X(EXCEPT, "EXCEPT")                                                                              \
  X(EXTENDS, "EXTENDS")                                                                            \
  X(IF, "IF")                                                                                      \
  X(IN, "IN")                                                                                      \
  X(INSTANCE, "INSTANCE")                                                                          \
  X(LAMBDA, "LAMBDA")                                                                              \
  X(LET, "LET")                                                                                    \
  X(LOCAL, "LOCAL")                                                                                \
  X(MODULE, "MODULE")                                                                              \
  X(OTHER, "OTHER")                                                                                \
  X(RECURSIVE, "RECURSIVE")                                                                        \
  X(THEN, "THEN")                                                                                  \
  X(THEOREM, "THEOREM PROPOSITION LEMMA COROLLARY")                                                \
  X(VARIABLE, "VARIABLE VARIABLES")                                                                \
  X(WITH, "WITH")                                                                                  \
  X(BY, "BY")                                                                                      \
  X(DEF, "DEF DEFS")                                                                               \
  X(DEFINE, "DEFINE")                                                                              \
  X(HAVE, "HAVE WITNESS")                                                                          \
  X(LEVEL, "STATE ACTION ACTIONS TEMPORAL TEMPORALS")                                              \
  X(NEW, "NEW")                                                                                    \
  X(OBVIOUS, "OBVIOUS OMITTED")                                                                    \
  X(ONLY, "ONLY")                                                                                  \
  X(PICK, "PICK")                                                                                  \
  X(PROOF, "PROOF")                                                                                \
  X(PROVE, "PROVE")                                                                                \
  X(QED, "QED")                                                                                    \
  X(SUFFICES, "SUFFICES")                                                                          \
  X(TAKE, "TAKE")                                                                                  \
  X(USE, "USE HIDE")

typedef enum {
#define X(name, spellings) TLA_TOKEN_##name,
  TLA_PUNCTUATION(X)
#undef X
      TLA_TOKEN_NAME, // also `@`
  TLA_TOKEN_NUMBER,   // `text` is as it was written
  TLA_TOKEN_STRING,   // `text` has its escapes undone
  TLA_TOKEN_OPERATOR,
  TLA_TOKEN_STEP,   // of a proof, such as <1>a
  TLA_TOKEN_HEADER, // ---- MODULE
  TLA_TOKEN_RULE,   // ----
  TLA_TOKEN_FOOTER, // ====
  TLA_TOKEN_INVALID,
  TLA_TOKEN_END,
  // The parser sees these in place of a token that ends an expression by where it stands.
  TLA_TOKEN_DEFINITION,
  TLA_TOKEN_OUTDENT,
} TlaTokenKind;

typedef struct {
  TlaTokenKind kind;
  bool starts_line;
  bool starts_definition; // for the parser to set
  uint32_t partner;       // likewise: the index of the bracket that matches a round or square one
  uint32_t column;        // from 1, as bulleted lists count them
  uint32_t comment;       // where the comments on the lines just above it start, or 0
  Span span;
  const char *text; // interned; an operator's and a sign's is its usual spelling
  const TlaOperator *op;
} TlaToken;

typedef VEC(TlaToken) TlaTokens;

extern const Syntax TLA_SYNTAX;

// On the context's heap, and ending with TLA_TOKEN_END. If the span starts with a module's header,
// they stop at that module's footer.
TlaTokens tla_lex(Pool *names, const Source *source, Span span);
const char *tla_token_spellings(TlaTokenKind kind);
// Says what is wrong with a TLA_TOKEN_INVALID.
void tla_report_invalid(Sources *sources, const char *code, const TlaToken *token);
// The next `---- WORD` in the text, or NULL. Sets `rest` to what follows the word and its spaces.
const char *tla_find_header(const char *text, const char *word, const char **rest);
// The length of the run of letters, digits and underscores.
size_t tla_word_length(const char *text);
// The words of the comments just above a token, or NULL.
const char *tla_comment_above(Sources *sources, const TlaToken *token);
