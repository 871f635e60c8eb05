// Resolves the names in expressions and definitions, with the names that each of them binds.
#include "front/tla/scope.h"

#include "front/tla/operators.h"

#include <string.h>

// A chain of an associative operator with more links than this is made a balanced tree.
enum { LONGEST_CHAIN = 32 };

static bool is_associative(const TlaResolver *r, const TlaNode *node) {
  if (node->kind != TLA_USE) return node->kind == TLA_CUP || node->kind == TLA_CAP;
  const char *name = parsed_node(node)->selectors.items[0].name.text;
  const TlaBinding *binding = tla_lookup(r, name);
  return binding && (binding->symbol->module->is_built_in || binding->symbol->stand_in) &&
         tla_match_spelling("+ * @@ \\o", name) == strlen(name);
}

// Joins `count` operands with the nodes that were between them.
static TlaNode *join(TlaNode **operands, TlaNode **links, uint32_t count, uint32_t left) {
  if (count == 1) return operands[0];
  TlaNode *node = links[left - 1];
  node->items.items[0] = join(operands, links, left, left / 2);
  node->items.items[1] = join(operands + left, links + left, count - left, (count - left) / 2);
  node->span = span_join(node->items.items[0]->span, node->items.items[1]->span);
  parsed_node(node)->links = 0;
  return node;
}

// The node itself stays on top, since its parent points at it.
static void balance(const TlaResolver *r, TlaNode *node) {
  uint32_t count = parsed_node(node)->links + 1;
  TlaNode **operands = NEW_ARRAY(r->spec->arena, TlaNode *, count);
  TlaNode **links = NEW_ARRAY(r->spec->arena, TlaNode *, count);
  operands[0] = node;
  for (uint32_t i = count - 1; i > 0; i--) {
    links[i - 1] = operands[0];
    operands[i] = links[i - 1]->items.items[1];
    operands[0] = links[i - 1]->items.items[0];
  }
  Span span = node->span;
  join(operands, links, count, count - 1)->span = span;
}

static void bind_names(TlaResolver *r, TlaSymbols names, Span scope) {
  for (uint32_t i = 0; i < names.count; i++) {
    tla_define_local(r, names.items[i], scope);
    ARENA_PUSH(r->spec->arena, r->binders, names.items[i]);
  }
}

static void resolve_sets(TlaResolver *r, const TlaNode *node) {
  const TlaNode *outer = r->binding_node;
  r->binding_node = node;
  for (uint32_t i = 0; i < node->bounds.count; i++) {
    TlaNode *set = node->bounds.items[i].set;
    if (set && (i == 0 || set != node->bounds.items[i - 1].set)) tla_resolve(r, set, 0);
  }
  r->binding_node = outer;
}

static void resolve_items(TlaResolver *r, const TlaNode *node) {
  for (uint32_t i = 0; i < node->bounds.count; i++)
    bind_names(r, node->bounds.items[i].names, node->span);
  for (uint32_t i = 0; i < node->items.count; i++) {
    if (node->kind == TLA_CLAUSE && i + 1 == node->items.count)
      tla_define_local(r, node->symbol, node->span);
    tla_resolve(r, node->items.items[i], 0);
  }
}

static void refuse_repeated_fields(TlaResolver *r, const TlaNode *node) {
  Table seen = {0};
  for (uint32_t i = 0; i < node->items.count && node->items.count > 2; i += 2) {
    TlaNode *name = node->items.items[i];
    if (table_get(&seen, name->text, NULL))
      tla_complain(r, "NAME", name->span, "remove one of the two", "the field `%s` comes twice",
                   name->text);
    table_put(r->spec->arena, &seen, name->text, NULL, name);
  }
}

static void resolve_let(TlaResolver *r, TlaNode *node) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < node->definitions.count; i++) {
    TlaSymbol *symbol = node->definitions.items[i];
    tla_resolve_definition(r, symbol, node->span);
    if (parsed_symbol(symbol)->progress == PROGRESS_DONE) node->definitions.items[kept++] = symbol;
  }
  node->definitions.count = kept;
}

static void resolve_lambda(TlaResolver *r, TlaNode *node, uint32_t arity) {
  if (arity == 0) {
    tla_complain(r, "ARITY", node->span, "a function is written `[x \\in S |-> e]`",
                 "a value is needed here, and a LAMBDA is an operator");
  } else if (arity != node->symbol->arity) {
    tla_complain(r, "ARITY", node->span, "give it one name for each argument",
                 "this LAMBDA has %u parameters, and must have %u", (unsigned)node->symbol->arity,
                 (unsigned)arity);
  }
  bind_names(r, node->symbol->parameters, node->span);
  tla_resolve(r, node->symbol->body, 0);
}

// A label lists the names that are bound between it and the definition or the label around it.
static void resolve_label(TlaResolver *r, TlaLabel *label) {
  Arena *arena = r->spec->arena;
  if (table_get(&r->labels, r->labelled, label->name.text))
    tla_complain(r, "NAME", label->name.span, "rename one of the two",
                 "this definition already has a label `%s`", label->name.text);
  table_put(arena, &r->labels, r->labelled, label->name.text, label);
  Table unlisted = {0};
  for (uint32_t i = r->first_binder; i < r->binders.count; i++) {
    tla_charge(r->spec, 0, label->name.span, "the labels");
    table_put(arena, &unlisted, r->binders.items[i]->name, NULL, r->binders.items[i]);
  }
  for (uint32_t i = 0; i < label->names.count; i++) {
    void *symbol = table_get(&unlisted, label->names.items[i].text, NULL);
    if (!symbol || symbol == label) break;
    ARENA_PUSH(arena, label->parameters, symbol);
    table_put(arena, &unlisted, label->names.items[i].text, NULL, label);
  }
  if (label->parameters.count != MAX(label->names.count, r->binders.count - r->first_binder))
    tla_complain(r, "NAME", label->name.span, "write them as in `\\A x \\in S : name(x) :: e`",
                 "the label `%s` must list exactly the names that are bound around it",
                 label->name.text);
  r->labelled = label;
  r->first_binder = r->binders.count;
}

typedef struct {
  uint32_t locals, binders, first_binder;
  const void *labelled;
  const TlaSymbol *defined;
} Mark;

static Mark enter(TlaResolver *r, Span span) {
  tla_charge(r->spec, r->depth, span, "expressions");
  return (Mark){r->locals.count, r->binders.count, r->first_binder, r->labelled, r->defined};
}

static void leave(TlaResolver *r, Mark mark) {
  tla_forget_locals(r, mark.locals);
  r->binders.count = mark.binders;
  r->first_binder = mark.first_binder;
  r->labelled = mark.labelled;
  r->defined = mark.defined;
}

void tla_resolve(TlaResolver *r, TlaNode *node, uint32_t arity) {
  r->depth++;
  Mark mark = enter(r, node->span);
  if (parsed_node(node)->links > LONGEST_CHAIN && is_associative(r, node)) balance(r, node);
  for (TlaLabel *label = parsed_node(node)->label; label; label = label->inner)
    resolve_label(r, label);
  if (node->kind == TLA_LAMBDA) {
    resolve_lambda(r, node, arity);
  } else if (arity > 0 && (node->kind != TLA_USE || node->items.count > 0)) {
    tla_complain(r, "ARITY", node->span, "name an operator, or write a LAMBDA",
                 "an operator of %u argument%s is needed here, and this is a value",
                 (unsigned)arity, arity == 1 ? "" : "s");
    *node = (TlaNode){.kind = TLA_PROOF_ONLY, .span = node->span};
  } else if (node->kind == TLA_USE) {
    tla_resolve_use(r, node, arity);
  } else {
    if (node->kind == TLA_RECORD || node->kind == TLA_RECORD_SET) refuse_repeated_fields(r, node);
    resolve_let(r, node);
    resolve_sets(r, node);
    resolve_items(r, node);
  }
  leave(r, mark);
  r->depth--;
}

static void introduce(TlaResolver *r, TlaSymbol *symbol, Span scope) {
  if (!symbol->name) return;
  if (scope.start) {
    tla_define_local(r, symbol, scope);
  } else {
    tla_define_name(r, symbol);
  }
}

void tla_resolve_body(TlaResolver *r, TlaSymbol *symbol) {
  Mark mark = enter(r, symbol->span);
  parsed_symbol(symbol)->progress = PROGRESS_STARTED;
  bind_names(r, symbol->parameters, symbol->span);
  r->first_binder = r->binders.count;
  r->labelled = r->defined = symbol;
  if (symbol->kind == SYMBOL_INSTANCE) tla_resolve_instance(r, symbol);
  if (symbol->kind == SYMBOL_FUNCTION) resolve_items(r, symbol->body);
  if (symbol->kind == SYMBOL_DEFINITION && symbol->body) tla_resolve(r, symbol->body, 0);
  parsed_symbol(symbol)->progress = PROGRESS_DONE;
  leave(r, mark);
}

void tla_resolve_definition(TlaResolver *r, TlaSymbol *symbol, Span scope) {
  ParsedSymbol *parsed = parsed_symbol(symbol);
  bool is_known = parsed->progress == PROGRESS_DECLARED;
  if (symbol->is_recursive && !is_known) {
    parsed->progress = PROGRESS_DECLARED;
    introduce(r, symbol, scope);
    return;
  }
  r->depth++;
  bool is_function = symbol->kind == SYMBOL_FUNCTION;
  if (is_function) resolve_sets(r, symbol->body);
  if (is_function && !is_known) introduce(r, symbol, scope);
  tla_resolve_body(r, symbol);
  if (!is_function && !is_known) introduce(r, symbol, scope);
  r->depth--;
}
