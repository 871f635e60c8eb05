// A fold's steps commute if, on every path, each part of the total only goes through updates of
// one kind, by values that do not depend on the total.
#include "model/fold.h"

#include <string.h>

typedef enum {
  UPDATE_NONE,
  UPDATE_SUM,
  UPDATE_PRODUCT,
  UPDATE_UNION,
  UPDATE_INTERSECTION,
  UPDATE_REMOVAL,
  UPDATE_AND,
  UPDATE_OR,
  UPDATE_MAX,
  UPDATE_MIN,
  UPDATE_OWN_KEY, // of a map, at the member itself
  UPDATE_ENTRIES, // of a map, at any key, by the updates of its one part
} Update;

#define NO_LOCAL UINT32_MAX

// Past either, the shape is given up on.
enum { MOST_PARTS = 64, MOST_VISITS = 100 * 1000 };

// A field of the total, or all the entries of a map in it.
typedef struct {
  uint32_t whole, index;
  Update update;
} Part;

typedef struct {
  Context *cx;
  uint32_t visits, count;
  Part parts[MOST_PARTS]; // the first is the total itself
} Analysis;

// How the part at hand is spelt: a local, and then fields and keys.
typedef struct Spelt {
  const struct Spelt *whole; // NULL for the local
  uint32_t index;            // of a field
  const Expr *key;           // or NULL
} Spelt;

typedef struct {
  Analysis *analysis;
  uint32_t total, member; // their locals
  uint32_t part;
  const Spelt *spelt;
} Folding;

static bool accumulates(Folding f, const Expr *expr);

static bool is_spent(Folding f) {
  context_tick(f.analysis->cx);
  return ++f.analysis->visits > MOST_VISITS;
}

// A cast changes no value, and no update changes whether a total passes one.
static const Expr *uncast(const Expr *expr) {
  while (expr->op == OP_CAST) expr = expr->operands[0];
  return expr;
}

static bool is_local(const Expr *expr, uint32_t local) {
  expr = uncast(expr);
  return expr->op == OP_LOCAL && expr->index == local;
}

static bool reads(Folding f, const Expr *expr, uint32_t local) {
  if (is_spent(f)) return true;
  for (uint32_t i = 0; i < expr->count; i++) {
    if (reads(f, expr->operands[i], local)) return true;
  }
  return is_local(expr, local);
}

static bool are_same(const Expr *a, const Expr *b) {
  a = uncast(a);
  b = uncast(b);
  if (a->op != b->op || a->count != b->count || a->index != b->index || a->labels ||
      a->function != b->function || !a->text != !b->text ||
      (a->text && strcmp(a->text, b->text) != 0))
    return false;
  for (uint32_t i = 0; i < a->count; i++) {
    if (!are_same(a->operands[i], b->operands[i])) return false;
  }
  return true;
}

static bool is_spelt(Folding f, const Expr *expr, const Spelt *spelt) {
  if (!spelt) return is_local(expr, f.total);
  bool is_last_step =
      spelt->key ? expr->op == OP_GET && are_same(expr->operands[1], spelt->key)
                 : (expr->op == OP_FIELD || expr->op == OP_ITEM) && expr->index == spelt->index;
  return is_last_step && is_spelt(f, expr->operands[0], spelt->whole);
}

// The one operand of the first `count` that reads the total; `count` if none or several do.
static uint32_t carrier(Folding f, const Expr *expr, uint32_t count) {
  uint32_t found = count;
  for (uint32_t i = 0; i < count; i++) {
    if (!reads(f, expr->operands[i], f.total)) continue;
    if (found < count) return count;
    found = i;
  }
  return found;
}

static bool is_update(Folding f, Update update) {
  Update *known = &f.analysis->parts[f.part].update;
  if (*known == UPDATE_NONE) *known = update;
  return *known == update;
}

// Whether `expr` is the next value of a part of the part at hand, which it knows as `spelt`.
static bool accumulates_part(Folding f, uint32_t index, const Spelt *spelt, const Expr *expr) {
  Analysis *a = f.analysis;
  uint32_t part = 1;
  while (part < a->count && (a->parts[part].whole != f.part || a->parts[part].index != index))
    part++;
  if (part == MOST_PARTS) return false;
  if (part == a->count) a->parts[a->count++] = (Part){f.part, index, UPDATE_NONE};
  return accumulates((Folding){a, f.total, f.member, part, spelt}, expr);
}

static bool accumulates_field(Folding f, uint32_t index, const Expr *expr) {
  return accumulates_part(f, index, &(Spelt){f.spelt, index, NULL}, expr);
}

static bool accumulates_fields(Folding f, const Expr *expr) {
  for (uint32_t i = 0; i < expr->count; i++) {
    uint32_t index = expr->op == OP_RECORD ? type_find(expr->type, expr->labels[i]) : i;
    if (!accumulates_field(f, index, expr->operands[i])) return false;
  }
  return true;
}

static bool reads_other_entries(Folding f, const Expr *expr, const Spelt *entry) {
  if (is_spelt(f, expr, entry)) return false;
  if (is_spent(f)) return true;
  for (uint32_t i = 0; i < expr->count; i++) {
    if (reads_other_entries(f, expr->operands[i], entry)) return true;
  }
  return is_local(expr, f.total);
}

// A `put`, a `set` or a `setBy`.
static bool accumulates_in_map(Folding f, const Expr *expr) {
  const Expr *key = expr->operands[1];
  const Expr *value = expr->operands[2];
  Spelt entry = {f.spelt, 0, key};
  if (reads(f, key, f.total) || !accumulates(f, expr->operands[0])) return false;
  if (is_local(key, f.member))
    return is_update(f, UPDATE_OWN_KEY) && !reads_other_entries(f, value, &entry);
  if (!is_update(f, UPDATE_ENTRIES)) return false;
  // After another update of the map, the entry that was read may be out of date.
  if (expr->op != OP_SET_BY)
    return is_spelt(f, expr->operands[0], f.spelt) && accumulates_part(f, 0, &entry, value);
  if (reads(f, value, f.total)) return false;
  f.total = value->index;
  f.member = NO_LOCAL;
  return accumulates_part(f, 0, NULL, lambda_body(value));
}

// `if (a < b) a else b` and its like, where one of the two is the part at hand.
static bool takes_extreme(Folding f, const Expr *choice) {
  const Expr *test = choice->operands[0];
  if (!op_is(test->op, CLASS_ORDERING)) return false;
  uint32_t side = carrier(f, test, 2);
  if (side == 2 || !is_spelt(f, test->operands[side], f.spelt)) return false;
  bool gives_left = are_same(choice->operands[1], test->operands[0]);
  if (!are_same(choice->operands[1], test->operands[!gives_left]) ||
      !are_same(choice->operands[2], test->operands[gives_left]))
    return false;
  return is_update(f, comparison_holds(test->op, 1) == gives_left ? UPDATE_MAX : UPDATE_MIN);
}

static bool accumulates_in_branches(Folding f, const Expr *expr) {
  if (reads(f, expr->operands[0], f.total)) return expr->op == OP_IF && takes_extreme(f, expr);
  for (uint32_t i = 1; i < expr->count; i++) {
    const Expr *branch = expr->operands[i];
    if (!accumulates(f, branch->op == OP_LAMBDA ? lambda_body(branch) : branch)) return false;
  }
  return true;
}

static bool accumulates_in_call(Folding f, const Expr *call) {
  bool is_expanded = call->op == OP_APPLY;
  uint32_t count = call->count - is_expanded;
  uint32_t first = is_expanded ? expr_last(call)->index : 0;
  const Expr *body = is_expanded ? lambda_body(expr_last(call)) : call->function->body;
  if (is_expanded && reads(f, body, f.total))
    return carrier(f, call, call->count) == count && accumulates(f, body);
  uint32_t at = carrier(f, call, count);
  if (at == count || !accumulates(f, call->operands[at])) return false;
  Folding inner = {f.analysis, first + at, is_expanded ? f.member : NO_LOCAL, f.part, NULL};
  for (uint32_t i = 0; i < count; i++) {
    if (is_local(call->operands[i], f.member)) inner.member = first + i;
  }
  return accumulates(inner, body);
}

// Another fold, which starts from the part at hand.
static bool accumulates_in_fold(Folding f, const Expr *fold) {
  const Expr *lambda = expr_last(fold);
  Folding inner = {f.analysis, lambda->index + (fold->op == OP_FOLDR), f.member, f.part, NULL};
  return carrier(f, fold, fold->count) == 1 && accumulates(f, fold->operands[1]) &&
         accumulates(inner, lambda_body(lambda));
}

static Update update_of(const Expr *expr, uint32_t at) {
  switch (expr->op) {
  case OP_ADD: return UPDATE_SUM;
  case OP_SUB: return at == 0 ? UPDATE_SUM : UPDATE_NONE;
  case OP_MUL: return UPDATE_PRODUCT;
  case OP_UNION: return UPDATE_UNION;
  case OP_INTERSECT: return UPDATE_INTERSECTION;
  case OP_EXCLUDE: return at == 0 ? UPDATE_REMOVAL : UPDATE_NONE;
  case OP_AND:
  case OP_OR:
    // The total decides whether the later operands are evaluated.
    for (uint32_t i = at + 1; i < expr->count; i++) {
      if (expr->operands[i]->flags & EXPR_MAY_FAIL) return UPDATE_NONE;
    }
    return expr->op == OP_AND ? UPDATE_AND : UPDATE_OR;
  default: return UPDATE_NONE;
  }
}

static bool accumulates(Folding f, const Expr *expr) {
  if (is_spent(f)) return false;
  expr = uncast(expr);
  if (is_spelt(f, expr, f.spelt)) return true;
  switch (expr->op) {
  case OP_IF:
  case OP_MATCH:
  case OP_LET: return accumulates_in_branches(f, expr);
  case OP_CALL:
  case OP_APPLY: return accumulates_in_call(f, expr);
  case OP_TUPLE:
  case OP_RECORD: return accumulates_fields(f, expr);
  case OP_WITH:
    return accumulates(f, expr->operands[0]) &&
           accumulates_field(f, expr->index, expr->operands[1]);
  case OP_PUT:
  case OP_SET:
  case OP_SET_BY: return accumulates_in_map(f, expr);
  case OP_FOLD:
  case OP_FOLDL:
  case OP_FOLDR: return accumulates_in_fold(f, expr);
  default: {
    uint32_t at = carrier(f, expr, expr->count);
    Update update = at < expr->count ? update_of(expr, at) : UPDATE_NONE;
    return update != UPDATE_NONE && is_update(f, update) && accumulates(f, expr->operands[at]);
  }
  }
}

FoldShape fold_shape(Context *cx, const Expr *fold) {
  const Expr *lambda = expr_last(fold);
  const Expr *body = lambda_body(lambda);
  Folding f = {&(Analysis){.cx = cx, .count = 1}, lambda->index, lambda->index + 1, 0, NULL};
  if (!reads(f, body, f.member)) return FOLD_COMMUTES;
  if (!reads(f, body, f.total)) return FOLD_IGNORES_TOTAL;
  // A `reads` that gave up may have named the wrong carrier.
  if (accumulates(f, body) && !is_spent(f)) return FOLD_COMMUTES;
  bool puts = body->op == OP_PUT && is_local(body->operands[0], f.total) &&
              carrier(f, body, body->count) == 0;
  return puts && !is_spent(f) ? FOLD_PUTS : FOLD_MAY_NOT_COMMUTE;
}
