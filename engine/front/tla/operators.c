// The table of operators, and the search of it by spelling.
#include "front/tla/operators.h"

#include <string.h>

static const TlaOperator OPERATORS[] = {
    {"=> ⇒", FIXITY_INFIX, 1, 1, TLA_IMPLIES},
    {"<=> \\equiv ≡ ⇔", FIXITY_INFIX, 2, 2, TLA_EQUIVALENT},
    {"~> ↝", FIXITY_INFIX, 2, 2, TLA_LEADS_TO},
    {"-+-> ⇸", FIXITY_INFIX, 2, 2, TLA_GUARANTEES},
    {"/\\ \\land ∧", FIXITY_LEFT, 3, 3, TLA_AND},
    {"\\/ \\lor ∨", FIXITY_LEFT, 3, 3, TLA_OR},
    {"~ \\lnot \\neg ¬", FIXITY_PREFIX, 4, 4, TLA_NOT},
    {"[] □", FIXITY_PREFIX, 4, 15, TLA_ALWAYS},
    {"<> ◇", FIXITY_PREFIX, 4, 15, TLA_EVENTUALLY},
    {"ENABLED", FIXITY_PREFIX, 4, 15, TLA_ENABLED},
    {"UNCHANGED", FIXITY_PREFIX, 4, 15, TLA_UNCHANGED},
    {"=", FIXITY_INFIX, 5, 5, TLA_EQUAL},
    {"# /= ≠", FIXITY_INFIX, 5, 5, TLA_UNEQUAL},
    {"\\in ∈", FIXITY_INFIX, 5, 5, TLA_IN},
    {"\\notin ∉", FIXITY_INFIX, 5, 5, TLA_NOT_IN},
    {"\\subseteq ⊆", FIXITY_INFIX, 5, 5, TLA_SUBSETEQ},
    {"<", FIXITY_INFIX, 5, 5, TLA_USE},
    {">", FIXITY_INFIX, 5, 5, TLA_USE},
    {"=< <= \\leq ≤", FIXITY_INFIX, 5, 5, TLA_USE},
    {">= \\geq ≥", FIXITY_INFIX, 5, 5, TLA_USE},
    {"|- ⊢", FIXITY_INFIX, 5, 5, TLA_USE},
    {"|= ⊨", FIXITY_INFIX, 5, 5, TLA_USE},
    {"-| ⊣", FIXITY_INFIX, 5, 5, TLA_USE},
    {"=| ⫤", FIXITY_INFIX, 5, 5, TLA_USE},
    {":= ≔", FIXITY_INFIX, 5, 5, TLA_USE},
    {"::= ⩴", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\approx ≈", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\asymp ≍", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\cong ≅", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\doteq ≐", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\gg ≫", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\ll ≪", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\prec ≺", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\preceq ⪯", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\propto ∝", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\sim ∼", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\simeq ≃", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\sqsubset ⊏", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\sqsubseteq ⊑", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\sqsupset ⊐", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\sqsupseteq ⊒", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\subset ⊂", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\succ ≻", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\succeq ⪰", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\supset ⊃", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\supseteq ⊇", FIXITY_INFIX, 5, 5, TLA_USE},
    {"\\cdot ⋅", FIXITY_LEFT, 5, 14, TLA_COMPOSE},
    {"@@", FIXITY_LEFT, 6, 6, TLA_USE},
    {":>", FIXITY_INFIX, 7, 7, TLA_USE},
    {"<:", FIXITY_INFIX, 7, 7, TLA_USE},
    {"\\", FIXITY_INFIX, 8, 8, TLA_SET_MINUS},
    {"\\cap \\intersect ∩", FIXITY_LEFT, 8, 8, TLA_CAP},
    {"\\cup \\union ∪", FIXITY_LEFT, 8, 8, TLA_CUP},
    {".. ‥", FIXITY_INFIX, 9, 9, TLA_USE},
    {"... …", FIXITY_INFIX, 9, 9, TLA_USE},
    {"!! ‼", FIXITY_INFIX, 9, 13, TLA_USE},
    {"##", FIXITY_LEFT, 9, 13, TLA_USE},
    {"$", FIXITY_LEFT, 9, 13, TLA_USE},
    {"$$", FIXITY_LEFT, 9, 13, TLA_USE},
    {"?\? ⁇", FIXITY_LEFT, 9, 13, TLA_USE},
    {"\\sqcap ⊓", FIXITY_LEFT, 9, 13, TLA_USE},
    {"\\sqcup ⊔", FIXITY_LEFT, 9, 13, TLA_USE},
    {"\\uplus ⊎", FIXITY_LEFT, 9, 13, TLA_USE},
    {"\\wr ≀", FIXITY_INFIX, 9, 14, TLA_USE},
    {"+", FIXITY_LEFT, 10, 10, TLA_USE},
    {"++", FIXITY_LEFT, 10, 10, TLA_USE},
    {"\\oplus (+) ⊕", FIXITY_LEFT, 10, 10, TLA_USE},
    {"%", FIXITY_INFIX, 10, 11, TLA_USE},
    {"%%", FIXITY_LEFT, 10, 11, TLA_USE},
    {"|", FIXITY_LEFT, 10, 11, TLA_USE},
    {"|| ‖", FIXITY_LEFT, 10, 11, TLA_USE},
    {"SUBSET", FIXITY_PREFIX, 10, 13, TLA_SUBSET},
    {"UNION", FIXITY_PREFIX, 10, 13, TLA_UNION},
    {"DOMAIN", FIXITY_PREFIX, 10, 13, TLA_DOMAIN},
    {"\\X \\times ×", FIXITY_LEFT, 10, 13, TLA_PRODUCT},
    {"-", FIXITY_LEFT, 11, 11, TLA_USE},
    {"--", FIXITY_LEFT, 11, 11, TLA_USE},
    {"\\ominus (-) ⊖", FIXITY_LEFT, 11, 11, TLA_USE},
    {"-.", FIXITY_PREFIX, 12, 12, TLA_USE},
    {"/", FIXITY_INFIX, 13, 13, TLA_USE},
    {"//", FIXITY_INFIX, 13, 13, TLA_USE},
    {"\\div ÷", FIXITY_INFIX, 13, 13, TLA_USE},
    {"\\oslash (/) ⊘", FIXITY_INFIX, 13, 13, TLA_USE},
    {"*", FIXITY_LEFT, 13, 13, TLA_USE},
    {"**", FIXITY_LEFT, 13, 13, TLA_USE},
    {"&", FIXITY_LEFT, 13, 13, TLA_USE},
    {"&&", FIXITY_LEFT, 13, 13, TLA_USE},
    {"\\o \\circ ∘", FIXITY_LEFT, 13, 13, TLA_USE},
    {"\\odot (.) ⊙", FIXITY_LEFT, 13, 13, TLA_USE},
    {"\\otimes (\\X) ⊗", FIXITY_LEFT, 13, 13, TLA_USE},
    {"\\bigcirc ◯", FIXITY_LEFT, 13, 13, TLA_USE},
    {"\\bullet ●", FIXITY_LEFT, 13, 13, TLA_USE},
    {"\\star ⋆", FIXITY_LEFT, 13, 13, TLA_USE},
    {"^", FIXITY_INFIX, 14, 14, TLA_USE},
    {"^^", FIXITY_INFIX, 14, 14, TLA_USE},
    {"'", FIXITY_POSTFIX, 15, 15, TLA_PRIME},
    {"^+ ⁺", FIXITY_POSTFIX, 15, 15, TLA_USE},
    {"^*", FIXITY_POSTFIX, 15, 15, TLA_USE},
    {"^#", FIXITY_POSTFIX, 15, 15, TLA_USE},
};

size_t tla_match_spelling(const char *spellings, const char *text) {
  size_t longest = 0;
  for (const char *at = strchr(spellings, *text); at && *at; at = strchr(at + 1, *text)) {
    size_t length = strcspn(at, " ");
    if ((at == spellings || at[-1] == ' ') && strncmp(at, text, length) == 0)
      longest = MAX(longest, length);
  }
  return longest;
}

const TlaOperator *tla_match_operator(const char *text, size_t *length) {
  const TlaOperator *longest = NULL;
  *length = 0;
  for (const TlaOperator *op = OPERATORS; op < OPERATORS + COUNT_OF(OPERATORS); op++) {
    size_t matched = tla_match_spelling(op->spellings, text);
    if (matched <= *length) continue;
    longest = op;
    *length = matched;
  }
  return longest;
}

const TlaOperator *tla_find_operator(const char *name) {
  size_t length = 0;
  const TlaOperator *op = tla_match_operator(name, &length);
  return name[length] ? NULL : op;
}
