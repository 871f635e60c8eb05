// The table of nodes.
#include "symbolic/smt.h"

#include "base/hash.h"

#include <string.h>

enum { FIRST_TABLE_SIZE = 1 << 10, MOST_NODES = 8 * 1000 * 1000 };

void smts_init(Smts *smts, Arena *arena, Values *values) {
  *smts = (Smts){.arena = arena,
                 .values = values,
                 .table = memory_new(arena->cx, FIRST_TABLE_SIZE, sizeof *smts->table),
                 .mask = FIRST_TABLE_SIZE - 1};
  VEC_PUSH(arena->cx, smts->nodes, (SmtNode){.op = SMT_CONSTANT});
}

uint32_t smt_operands(const Smts *smts, const SmtNode *node, Smt operands[MOST_GROUP_CASES]) {
  static const uint8_t COUNTS[] = {
      [SMT_EXISTS] = 1, [SMT_AND] = 2,      [SMT_EQUAL] = 2,  [SMT_AT_MOST] = 2, [SMT_ITE] = 3,
      [SMT_ADD] = 2,    [SMT_MULTIPLY] = 2, [SMT_DIVIDE] = 2, [SMT_MODULO] = 2};
  if (node->op != SMT_AMONG) {
    memcpy(operands, node->key, sizeof node->key);
    return COUNTS[node->op];
  }
  const SmtGroup *group = &smts->groups.items[node->key[0]];
  uint32_t count = 0;
  for (uint32_t i = 0; i < group->count; i++) {
    if (node->key[1 + i / 32] >> i % 32 & 1) operands[count++] = group->cases[i];
  }
  return count;
}

static uint32_t *find_slot(const Smts *smts, const SmtNode *node) {
  for (uint32_t at = hash_words(node->op, node->key, COUNT_OF(node->key));; at++) {
    uint32_t *slot = &smts->table[at & smts->mask];
    const SmtNode *other = &smts->nodes.items[*slot];
    if (!*slot || (other->op == node->op && memcmp(other->key, node->key, sizeof node->key) == 0))
      return slot;
  }
}

static void grow_table(Smts *smts) {
  uint32_t *larger = memory_new(smts->arena->cx, 2 * ((size_t)smts->mask + 1), sizeof *larger);
  memory_free(smts->arena->cx, smts->table);
  smts->table = larger;
  smts->mask = 2 * smts->mask + 1;
  for (uint32_t i = 1; i < smts->nodes.count; i++) *find_slot(smts, &smts->nodes.items[i]) = i;
}

Smt smt_intern(Smts *smts, SmtNode node) {
  context_tick(smts->arena->cx);
  if (smts->nodes.count > smts->mask / 2) grow_table(smts);
  uint32_t *slot = find_slot(smts, &node);
  if (*slot) return *slot << 1;
  if (smts->nodes.count >= MOST_NODES)
    value_too_large(smts->values, "the formula grows too large here");
  Smt operands[MOST_GROUP_CASES];
  node.has_quantifier = node.op == SMT_EXISTS;
  for (uint32_t i = smt_operands(smts, &node, operands); i-- > 0 && node.op != SMT_EXISTS;) {
    node.is_bound |= smt_node(smts, operands[i])->is_bound;
    node.has_quantifier |= smt_node(smts, operands[i])->has_quantifier;
  }
  VEC_PUSH(smts->arena->cx, smts->nodes, node);
  *slot = smts->nodes.count - 1;
  return *slot << 1;
}

Smt smt_variable(Smts *smts, SmtOp op, const char *label, Interval interval) {
  SmtNode node = {.op = op, .is_bound = smts->binds, .key = {smts->nodes.count}, .label = label};
  if (op == SMT_INT_VARIABLE) node.interval = interval;
  smts->variables++;
  return smt_intern(smts, node);
}

void smt_label(Smts *smts, Smt term, const char *label) {
  SmtNode *node = &smts->nodes.items[term >> 1];
  if (term >> 1 < smts->named || node->op == SMT_CONSTANT || node->op == SMT_NUMBER) return;
  if (!node->label) node->label = label;
}
