// Numbers the parts of an expression as TLA+ does, and finds its labels.
#include "front/tla/subexpression.h"

// The LETs on the way to a label that is found stay on the list.
static bool find_label(TlaDescent *d, TlaNode *node, const TlaLabel *label, const char *name) {
  if (!node || node->kind == TLA_CLAUSE) return false;
  tla_charge(d->spec, 0, node->span, "the labels");
  if (label) {
    if (label->name.text != name) return false;
    d->node = node;
    d->label = label;
    tla_symbols_append(d->spec, &d->parameters, label->parameters);
    return true;
  }
  if (node->kind == TLA_LET) ARENA_PUSH(d->spec->arena, d->lets, node);
  uint32_t count = node->items.count + node->bounds.count + (node->kind == TLA_LAMBDA);
  for (uint32_t i = 0; i < count; i++) {
    TlaNode *part = i < node->items.count      ? node->items.items[i]
                    : node->kind == TLA_LAMBDA ? node->symbol->body
                                               : node->bounds.items[i - node->items.count].set;
    if (part && find_label(d, part, parsed_node(part)->label, name)) return true;
  }
  d->lets.count -= node->kind == TLA_LET;
  return false;
}

static bool move_to(TlaDescent *d, TlaNode *node) {
  d->node = node;
  d->label = NULL;
  return node != NULL;
}

// The whole of a LET's definition is used by name, since it may be a function that uses itself.
static bool find_definition(TlaDescent *d, const char *name, bool is_last) {
  for (uint32_t i = 0; i < d->node->definitions.count; i++) {
    TlaSymbol *symbol = d->node->definitions.items[i];
    if (symbol->name != name || !symbol->body) continue;
    ARENA_PUSH(d->spec->arena, d->lets, d->node);
    tla_symbols_append(d->spec, &d->parameters, symbol->parameters);
    bool is_used = is_last && symbol->arity == 0;
    return move_to(d, is_used ? tla_node_using(d->spec, symbol, symbol->span) : symbol->body);
  }
  return false;
}

static bool enter_binder(TlaDescent *d) {
  const TlaNode *node = d->node;
  if (node->kind == TLA_LAMBDA) {
    tla_symbols_append(d->spec, &d->parameters, node->symbol->parameters);
    return move_to(d, node->symbol->body);
  }
  for (uint32_t i = 0; i < node->bounds.count; i++)
    tla_symbols_append(d->spec, &d->parameters, node->bounds.items[i].names);
  return node->bounds.count > 0 && move_to(d, node->items.items[0]);
}

static TlaNode *part_of(TlaSpec *spec, const TlaNode *whole, uint32_t first, uint32_t count) {
  TlaNode **items = whole->items.items + first;
  TlaNode *part =
      tla_node_new(spec, whole->kind, span_join(items[0]->span, items[count - 1]->span));
  part->items = (TlaNodes){items, count, count};
  return part;
}

static TlaNodes operands_of(TlaDescent *d) {
  const TlaNode *node = d->node;
  Arena *arena = d->spec->arena;
  TlaNodes items = node->items;
  TlaNodes operands = {0};
  d->spec->work += node->bounds.count;
  for (uint32_t i = 0; i < node->bounds.count; i++) {
    TlaNode *set = node->bounds.items[i].set;
    if (i == 0 || set != node->bounds.items[i - 1].set) ARENA_PUSH(arena, operands, set);
  }
  if (node->bounds.count > 0) return operands;
  switch (node->kind) {
  case TLA_RECORD:
  case TLA_RECORD_SET:
    d->spec->work += items.count;
    for (uint32_t i = 1; i < items.count; i += 2) ARENA_PUSH(arena, operands, items.items[i]);
    return operands;
  case TLA_AND:
  case TLA_OR:
    if (parsed_node(node)->is_bulleted || items.count == 2) return items;
    ARENA_PUSH(arena, operands, part_of(d->spec, node, 0, items.count - 1));
    ARENA_PUSH(arena, operands, items.items[items.count - 1]);
    return operands;
  case TLA_WEAK_FAIR:
  case TLA_STRONG_FAIR:
    ARENA_PUSH(arena, operands, items.items[1]);
    ARENA_PUSH(arena, operands, items.items[0]);
    return operands;
  case TLA_EXCEPT: return (TlaNodes){items.items, 1, 1};
  default: return items;
  }
}

static bool enter_arm(TlaDescent *d, const TlaSelector *selector) {
  TlaNodes items = d->node->items;
  uint32_t arms = (items.count + 1) / 2;
  uint32_t position = selector->kind == SELECTOR_LAST ? arms : selector->position;
  if (position < 1 || position > arms) return false;
  bool is_other = 2 * position > items.count;
  TlaNode *value = items.items[is_other ? items.count - 1 : 2 * position - 1];
  d->arm = tla_node_of(d->spec, TLA_PROOF_ONLY, value->span,
                       is_other ? NULL : items.items[2 * position - 2], value);
  return move_to(d, d->arm);
}

bool tla_descend_into(TlaDescent *d, const TlaSelector *selector, bool is_last) {
  if (selector->kind == SELECTOR_STATEMENT) return true;
  if (selector->kind == SELECTOR_BODY) return enter_binder(d);
  if (selector->kind == SELECTOR_NAME) {
    const TlaLabel *next = d->label ? d->label->inner : parsed_node(d->node)->label;
    return find_label(d, d->node, next, selector->name.text) ||
           find_definition(d, selector->name.text, is_last);
  }
  if (d->node->kind == TLA_CASE) return enter_arm(d, selector);
  if (d->node->kind == TLA_LET) ARENA_PUSH(d->spec->arena, d->lets, d->node);
  TlaNodes operands = operands_of(d);
  uint32_t position = selector->kind == SELECTOR_LAST ? operands.count : selector->position;
  return position >= 1 && position <= operands.count && move_to(d, operands.items[position - 1]);
}

static bool is_operator(const TlaNode *node) {
  return node->kind == TLA_LAMBDA ||
         (node->kind == TLA_USE && node->items.count < node->symbol->arity);
}

TlaSymbol *tla_descent_definition(const TlaDescent *d, const TlaSymbol *whole, Span span) {
  TlaSpec *spec = d->spec;
  if (d->node == d->arm || is_operator(d->node)) return NULL;
  TlaName name = {pool_string(&spec->names, sources_excerpt(spec->sources, span, 60)), span};
  TlaSymbol *symbol = tla_symbol_new(spec, SYMBOL_DEFINITION, name, whole->module);
  symbol->span = d->node->span;
  symbol->is_nested = whole->is_nested;
  symbol->parameters = d->parameters;
  symbol->arity = d->parameters.count;
  symbol->body = d->node;
  for (uint32_t i = d->lets.count; i-- > 0;) {
    symbol->body = tla_node_of(spec, TLA_LET, d->node->span, symbol->body, NULL);
    symbol->body->definitions = d->lets.items[i]->definitions;
  }
  parsed_symbol(symbol)->is_part = true;
  return symbol;
}
