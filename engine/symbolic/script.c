// Writes terms and commands as SMT-LIB.
#include "symbolic/script.h"

#include "value/integer.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_LABEL = 40, DEEPEST_INLINE = 12 };

// A node's marks. The low bits are its height, if it is written inside its only user.
enum { HEIGHT = 0x0F, SEEN = 0x10, SHARED = 0x20, KNOWN = 0x40, ASSERTED = 0x80 };

static uint8_t *marks_of(const Script *script, Smt term) { return &script->marks.items[term >> 1]; }

static bool is_chosen(const SmtNode *node) {
  return node->op == SMT_BOOL_VARIABLE || node->op == SMT_INT_VARIABLE || node->op == SMT_EXISTS;
}

static bool is_plain_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

static void write_name(Script *script, Smt term) {
  const char *label = smt_node(script->smts, term)->label;
  bool starts_well = label && is_plain_character(*label) && *label > '9';
  if (!starts_well) text_char(&script->text, 't');
  for (size_t i = 0; label && label[i] && i < LONGEST_LABEL; i++)
    text_char(&script->text, (char)(is_plain_character(label[i]) ? label[i] : '_'));
  text_format(&script->text, "_%u", (unsigned)(term >> 1));
}

static void write_number(Script *script, Value number) {
  Values *values = script->smts->values;
  bool is_negative = integer_is_negative(values, number);
  if (is_negative) text_add(&script->text, "(- ");
  integer_print(values, &script->text,
                is_negative ? integer_subtract(values, ZERO, number) : number);
  if (is_negative) text_char(&script->text, ')');
}

static void write_term(Script *script, Smt term);

// With `negated`, each operand is. An unnamed operand of the same kind is spliced in.
static void write_operands(Script *script, const SmtNode *node, Smt negated) {
  Smt operands[MOST_GROUP_CASES];
  uint32_t count = smt_operands(script->smts, node, operands);
  for (uint32_t i = 0; i < count; i++) {
    const SmtNode *operand = smt_node(script->smts, operands[i]);
    bool is_associative = node->op == SMT_AND || node->op == SMT_ADD;
    if (is_associative && operand->op == node->op && !(operands[i] & 1) &&
        !(*marks_of(script, operands[i]) & KNOWN)) {
      write_operands(script, operand, negated);
    } else {
      text_char(&script->text, ' ');
      write_term(script, operands[i] ^ negated);
    }
  }
}

static bool is_single_case(const SmtNode *node) {
  return node->op == SMT_AMONG &&
         __builtin_popcount(node->key[1]) + __builtin_popcount(node->key[2]) == 1;
}

static bool is_nonlinear(const Smts *smts, const SmtNode *node) {
  if (node->op != SMT_MULTIPLY && node->op != SMT_DIVIDE && node->op != SMT_MODULO) return false;
  return smt_node(smts, node->key[1])->op != SMT_NUMBER &&
         (node->op != SMT_MULTIPLY || smt_node(smts, node->key[0])->op != SMT_NUMBER);
}

static void write_definition(Script *script, Smt term) {
  static const char *const OPERATORS[] = {
      [SMT_AMONG] = "or",   [SMT_AND] = "and",    [SMT_EQUAL] = "=",
      [SMT_AT_MOST] = "<=", [SMT_ITE] = "ite",    [SMT_ADD] = "+",
      [SMT_MULTIPLY] = "*", [SMT_DIVIDE] = "div", [SMT_MODULO] = "mod"};
  const SmtNode *node = smt_node(script->smts, term);
  script->is_nonlinear |= is_nonlinear(script->smts, node);
  bool is_disjunction = node->op == SMT_AND && term & 1;
  text_format(&script->text, "(%s", is_disjunction ? "or" : OPERATORS[node->op]);
  write_operands(script, node, is_disjunction);
  text_char(&script->text, ')');
}

static void write_term(Script *script, Smt term) {
  const SmtNode *node = smt_node(script->smts, term);
  bool is_known = *marks_of(script, term) & KNOWN;
  if (node->op == SMT_CONSTANT) {
    text_add(&script->text, term == SMT_TRUE ? "true" : "false");
  } else if (node->op == SMT_NUMBER) {
    write_number(script, node->key[0]);
  } else if (is_single_case(node)) {
    Smt operands[MOST_GROUP_CASES];
    smt_operands(script->smts, node, operands);
    write_term(script, operands[0] ^ (term & 1));
  } else if (term & 1 && (is_known || node->op != SMT_AND)) {
    text_add(&script->text, "(not ");
    write_term(script, smt_not(term));
    text_char(&script->text, ')');
  } else if (is_known) {
    write_name(script, term);
  } else {
    write_definition(script, term);
  }
}

static void visit(Script *script, Words *found, Smt term, uint8_t more) {
  uint8_t *marks = marks_of(script, term);
  if (*marks & KNOWN) return;
  if (*marks & SEEN) more |= SHARED;
  if (!(*marks & SEEN)) VEC_PUSH(script->text.cx, *found, term & ~1U);
  *marks |= SEEN | more;
}

static int compare_words(const void *a, const void *b) {
  uint32_t x = *(const uint32_t *)a;
  uint32_t y = *(const uint32_t *)b;
  return (x > y) - (x < y);
}

// SMT_TRUE unless the node has a group whose axiom the solver has yet to hear.
static Smt axiom_owed(const Script *script, const SmtNode *node) {
  Smt axiom = node->op == SMT_AMONG ? script->smts->groups.items[node->key[0]].axiom : SMT_TRUE;
  return *marks_of(script, axiom) & ASSERTED ? SMT_TRUE : axiom;
}

// Lists the nodes under `root` that have no name yet, operands first.
static void gather(Script *script, Words *found, Smt root) {
  found->count = 0;
  visit(script, found, root, 0);
  for (uint32_t at = 0; at < found->count; at++) {
    context_tick(script->text.cx);
    const SmtNode *node = smt_node(script->smts, found->items[at]);
    Smt operands[MOST_GROUP_CASES];
    for (uint32_t i = smt_operands(script->smts, node, operands); i-- > 0;)
      visit(script, found, operands[i], node->is_bound || node->op == SMT_AMONG ? SHARED : 0);
    visit(script, found, axiom_owed(script, node), 0);
  }
  if (found->count > 0) qsort(found->items, found->count, sizeof(Smt), compare_words);
  for (uint32_t i = 0; i < found->count; i++) {
    uint8_t *marks = marks_of(script, found->items[i]);
    *marks &= smt_node(script->smts, found->items[i])->is_bound ? 0 : ~SEEN;
  }
}

// Decides whether the node gets a name, once that is decided for its operands.
static bool needs_name(Script *script, Smt term) {
  const SmtNode *node = smt_node(script->smts, term);
  if (node->op == SMT_CONSTANT || node->op == SMT_NUMBER || is_single_case(node)) return false;
  Smt operands[MOST_GROUP_CASES];
  int height = 0;
  for (uint32_t i = smt_operands(script->smts, node, operands); i-- > 0;)
    height = MAX(height, *marks_of(script, operands[i]) & HEIGHT);
  uint8_t *marks = marks_of(script, term);
  bool is_named = is_chosen(node) || node->label || *marks & SHARED || height >= DEEPEST_INLINE;
  *marks = (uint8_t)((*marks & ~HEIGHT) | (is_named ? 0 : height + 1));
  return is_named;
}

static void write_typed_name(Script *script, Smt term) {
  write_name(script, term);
  text_add(&script->text, smt_is_integer(smt_node(script->smts, term)) ? " Int)" : " Bool)");
}

// Writes, each between the two texts, what must hold for the node to mean what it says.
static void write_axioms(Script *script, Smt term, const char *before, const char *after) {
  const SmtNode *node = smt_node(script->smts, term);
  for (int is_upper = 0; is_upper < 2 && node->op == SMT_INT_VARIABLE; is_upper++) {
    int64_t end = is_upper ? node->interval.most : node->interval.least;
    if (end == UNBOUNDED || end == -UNBOUNDED) continue;
    text_format(&script->text, "%s(%s ", before, is_upper ? "<=" : ">=");
    write_name(script, term);
    text_char(&script->text, ' ');
    write_number(script, small_value(end));
    text_format(&script->text, ")%s", after);
  }
  Smt axiom = axiom_owed(script, node);
  if (axiom == SMT_TRUE) return;
  text_add(&script->text, before);
  write_term(script, axiom);
  text_add(&script->text, after);
  *marks_of(script, axiom) |= ASSERTED;
  if (!node->is_bound) VEC_PUSH(script->text.cx, script->axioms, axiom);
}

// All that the body shares with the outside has a name by now. The rest is named by `let`.
static void write_quantifier(Script *script, Smt body) {
  Text *text = &script->text;
  gather(script, &script->inner, body);
  Words inner = script->inner;
  text_add(text, "(exists (");
  for (uint32_t i = 0; i < inner.count; i++) {
    const SmtNode *node = smt_node(script->smts, inner.items[i]);
    if (!node->is_bound || !is_chosen(node)) continue;
    text_char(text, '(');
    write_typed_name(script, inner.items[i]);
    *marks_of(script, inner.items[i]) = KNOWN;
  }
  text_char(text, ')');
  size_t open = 2;
  for (uint32_t i = 0; i < inner.count; i++) {
    const SmtNode *node = smt_node(script->smts, inner.items[i]);
    if (!node->is_bound || is_chosen(node) || is_single_case(node)) continue;
    text_add(text, "\n  (let ((");
    write_name(script, inner.items[i]);
    text_char(text, ' ');
    write_definition(script, inner.items[i]);
    text_add(text, "))");
    *marks_of(script, inner.items[i]) = KNOWN;
    open++;
  }
  text_add(text, "\n  (and ");
  for (uint32_t i = 0; i < inner.count; i++) write_axioms(script, inner.items[i], "", " ");
  write_term(script, body);
  text_repeat(text, ')', open);
  for (uint32_t i = 0; i < inner.count; i++) *marks_of(script, inner.items[i]) = 0;
}

static void define(Script *script, Smt term) {
  const SmtNode *node = smt_node(script->smts, term);
  text_add(&script->text, "(declare-const ");
  write_typed_name(script, term);
  if (node->op != SMT_BOOL_VARIABLE && node->op != SMT_INT_VARIABLE) {
    text_add(&script->text, " (assert (= ");
    write_name(script, term);
    text_char(&script->text, ' ');
    if (node->op == SMT_EXISTS) {
      write_quantifier(script, node->key[0]);
    } else {
      write_definition(script, term);
    }
    text_add(&script->text, "))");
  }
  text_char(&script->text, '\n');
  *marks_of(script, term) |= KNOWN;
  if (is_chosen(node)) VEC_PUSH(script->text.cx, script->chosen, term);
}

void script_introduce(Script *script, Smt term) {
  Smts *smts = script->smts;
  uint32_t marked = script->marks.count;
  VEC_RESERVE(script->text.cx, script->marks, smts->nodes.count);
  memset(script->marks.items + marked, 0, smts->nodes.count - marked);
  script->marks.count = smts->named = smts->nodes.count;
  gather(script, &script->batch, term);
  for (uint32_t i = 0; i < script->batch.count; i++) {
    Smt part = script->batch.items[i];
    if (smt_node(smts, part)->is_bound) continue;
    if (needs_name(script, part)) define(script, part);
    write_axioms(script, part, "(assert ", ")\n");
  }
}

void script_assert(Script *script, Smt fact) {
  text_add(&script->text, "(assert ");
  write_term(script, fact);
  text_add(&script->text, ")\n");
}

void script_forget(Script *script) {
  script->marks.count = script->chosen.count = script->axioms.count = 0;
  script->is_nonlinear = false;
}

void script_ask_values(Script *script) {
  text_add(&script->text, "(get-value (");
  for (uint32_t i = 0; i < script->chosen.count; i++) {
    if (i > 0) text_char(&script->text, ' ');
    write_name(script, script->chosen.items[i]);
  }
  text_add(&script->text, "))\n");
}
