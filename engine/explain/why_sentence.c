// Puts the leaves of a tree of reasons into one sentence.
#include "explain/why.h"

#include "explain/path.h"
#include "value/notation.h"

#include <string.h>

enum { MOST_CLAUSES = 5, LONGEST_EXCERPT = 70 };

typedef struct {
  const char *text;
  bool is_contrast; // the conclusion that fails although its premise holds
} Clause;

typedef struct {
  Flow *flow;
  Plain *plain;
  Sources *sources;
  Trace trace;
  Text text;
  NamedValues witnesses;
  VEC(Clause) clauses;
  VEC(Fact) stated;
  bool next_is_contrast;
} Writer;

static const char *excerpt(const Writer *w, const Expr *expr) {
  return sources_excerpt(w->sources, expr->span, LONGEST_EXCERPT);
}

static void add_value(Writer *w, Value value) {
  Kind kind = kind_of(w->plain->values, value);
  if (w->plain->rt->model->is_flat && (kind == KIND_STRING || kind == KIND_VARIANT)) {
    uint32_t start = w->text.bytes.count;
    value_print(w->plain->values, &w->text, value, STYLE_STATE, SIZE_MAX);
    text_shorten(&w->text, start + LONGEST_EXCERPT);
  } else {
    text_add(&w->text, value_brief(w->plain->values, value).text);
  }
}

static void add_name(Writer *w, Fact fact) {
  if (fact.path) {
    path_print(w->plain->rt, &w->text, fact.path, w->trace.items[w->trace.count - 1].state);
  } else {
    // The prime may stand outside this text.
    const char *text = excerpt(w, fact.expr);
    bool lacks_prime = fact.expr->flags & EXPR_PENDING && !strchr(text, '\'');
    text_format(&w->text, "%s`%s`", lacks_prime ? "the next " : "", text);
  }
}

static bool is_written(const Writer *w, Value path, uint32_t step) {
  const Value *before = w->trace.items[step - 1].state;
  if (path_value(w->plain->values, path, w->trace.items[step].state) !=
      path_value(w->plain->values, path, before))
    return true;
  if (!w->flow) return false;
  Accesses accesses = flow_of_step(w->flow, before, &w->trace.items[step]);
  for (uint32_t i = 0; i < accesses.writes.count; i++) {
    if (accesses.writes.items[i].path == path) return true;
  }
  return false;
}

// Names the step that last wrote the part. That may have changed nothing, as in a lost update.
static void add_since(Writer *w, Value path) {
  uint32_t step = path ? w->trace.count - 1 : 0;
  while (step > 0 && !is_written(w, path, step)) step--;
  if (step > 0) text_format(&w->text, " (step %u)", (unsigned)step);
}

static bool lies_within(const Values *values, Value path, Value outer) {
  const Object *keys = object_of(values, path);
  const Object *prefix = object_of(values, outer);
  return prefix->count <= keys->count &&
         memcmp(keys->items, prefix->items, prefix->count * sizeof(Value)) == 0;
}

static bool is_stated(const Writer *w, Fact fact) {
  for (uint32_t i = 0; i < w->stated.count; i++) {
    Fact stated = w->stated.items[i];
    if (fact.path ? stated.path && lies_within(w->plain->values, fact.path, stated.path)
                  : stated.value == fact.value &&
                        strcmp(excerpt(w, stated.expr), excerpt(w, fact.expr)) == 0)
      return true;
  }
  return false;
}

static void add_fact(Writer *w, Fact fact) {
  ARENA_PUSH(w->sources->arena, w->stated, fact);
  add_name(w, fact);
  text_add(&w->text, " is ");
  add_value(w, fact.value);
  add_since(w, fact.path);
}

// "x is 3, which is more than 2", where `side` is the only operand that depends on the state.
static void add_comparison(Writer *w, const Reason *leaf, Fact fact, uint32_t side) {
  static const char *const RELATIONS[2][2] = {{"more than", "at least"}, {"less than", "at most"}};
  Op op = leaf->expr->op;
  add_fact(w, fact);
  bool may_be_equal = comparison_holds(op, 0) == leaf->value;
  if (op_is(op, CLASS_EQUALITY) && may_be_equal) return;
  if (op_is(op, CLASS_EQUALITY)) {
    text_add(&w->text, ", not ");
  } else {
    bool may_be_less = comparison_holds(op, side ? 1 : -1) == leaf->value;
    text_format(&w->text, ", which is %s ", RELATIONS[may_be_less][may_be_equal]);
  }
  add_value(w, leaf->operands[!side]);
}

static void add_membership(Writer *w, Fact set, Value member, bool is_member) {
  add_name(w, set);
  text_add(&w->text, is_member ? " has " : " does not have ");
  add_value(w, member);
  if (set.path && !is_lazy(member)) add_since(w, path_extend(w->plain->values, set.path, member));
}

// Returns whether there was any that is not stated already.
static bool add_new_facts(Writer *w, const Reason *reason) {
  bool has_any = false;
  for (uint32_t i = 0; reason->facts.items && i < reason->facts.count; i++) {
    if (is_stated(w, reason->facts.items[i])) continue;
    if (has_any) text_add(&w->text, " and ");
    add_fact(w, reason->facts.items[i]);
    has_any = true;
  }
  return has_any;
}

// Adds nothing if it would only repeat a fact, unless the leaf is the one that decides.
static void add_leaf(Writer *w, const Reason *leaf, bool decides) {
  const Expr *expr = leaf->expr;
  const Fact *only = leaf->facts.count == 1 ? leaf->facts.items : NULL;
  uint32_t side = only && expr->count == 2 && only->expr == expr->operands[1];
  bool is_operand = only && expr->count == 2 && only->expr == expr->operands[side];
  bool compares = is_operand && op_compares(expr->op);
  bool is_witness =
      only && (expr->op == OP_FORALL || expr->op == OP_EXISTS) && leaf->because.count > 0;
  if (expr->type->kind == TYPE_SET) {
    text_format(&w->text, "`%s` is empty", excerpt(w, expr));
  } else if (is_witness || (is_operand && expr->op == (side ? OP_IN : OP_CONTAINS))) {
    add_membership(w, *only, leaf->operands[!side], leaf->value || is_witness);
  } else if ((only && only->expr == expr) || op_is(expr->op, CLASS_NESTED)) {
    add_new_facts(w, leaf);
  } else if (compares && is_stated(w, *only) && !(decides && op_is(expr->op, CLASS_ORDERING))) {
    return;
  } else if (compares && !is_stated(w, *only) &&
             (op_is(expr->op, CLASS_EQUALITY) || leaf->operands[0] != leaf->operands[1])) {
    add_comparison(w, leaf, *only, side);
  } else {
    if (add_new_facts(w, leaf)) text_add(&w->text, ", so ");
    text_format(&w->text, "`%s` is %s", excerpt(w, expr), leaf->text_value ? "true" : "false");
  }
}

static void add_clause(Writer *w, const Reason *leaf, bool decides) {
  add_leaf(w, leaf, decides);
  Clause clause = {text_keep(&w->text, w->sources->arena), w->next_is_contrast};
  for (uint32_t i = 0; i < w->clauses.count; i++) {
    const char *earlier = w->clauses.items[i].text;
    const char *conclusion = strstr(earlier, ", so ");
    if (strcmp(earlier, clause.text) == 0) return;
    // Several parts of a test may have the text of the whole.
    if (w->plain->rt->model->is_untyped && conclusion &&
        strcmp(conclusion + strlen(", so "), clause.text) == 0)
      return;
  }
  if (!*clause.text) return;
  ARENA_PUSH(w->sources->arena, w->clauses, clause);
  w->next_is_contrast = false;
}

// The spine leads from the whole formula to the one part that decides it, if there is one. Off
// it, a leaf that read nothing, such as `p != q`, only restates the witnesses.
static void gather(Writer *w, const Reason *reason, bool is_on_spine) {
  Op op = reason->expr->op;
  bool decides = is_on_spine && reason->because.count == 0;
  bool has_witnesses = is_on_spine && (op == OP_FORALL || op == OP_EXISTS);
  for (uint32_t i = 0; i < reason->bindings.count && has_witnesses; i++) {
    ARENA_PUSH(w->sources->arena, w->witnesses, reason->bindings.items[i]);
  }
  if (reason->reads.count > 0 || reason->facts.count > 0 || decides) add_clause(w, reason, decides);
  for (uint32_t i = 0; i < reason->because.count; i++) {
    bool is_conclusion = op == OP_IMPLIES && i == 1;
    w->next_is_contrast |= is_conclusion && is_on_spine;
    gather(w, reason->because.items[i],
           is_on_spine && (reason->because.count == 1 || is_conclusion));
  }
}

static void add_clauses(Writer *w) {
  uint32_t count = w->clauses.count;
  bool has_commas = false;
  for (uint32_t i = 0; i < count; i++)
    has_commas |= strstr(w->clauses.items[i].text, ", ") && i + 1 < count;
  for (uint32_t i = 0; i < count; i++) {
    // The last clause is the one that decides, so it is those before it that make way.
    if (count > MOST_CLAUSES && i == MOST_CLAUSES - 2) {
      text_format(&w->text, " (and %u more)", (unsigned)(count - MOST_CLAUSES + 1));
      i = count - 1;
    }
    Clause clause = w->clauses.items[i];
    const char *word = i + 1 == count ? "and " : "";
    const char *comma = count == 2 && !clause.is_contrast ? " " : ", ";
    if (i > 0)
      text_format(&w->text, "%s%s", has_commas ? "; " : comma, clause.is_contrast ? "but " : word);
    text_add(&w->text, clause.text);
  }
}

const char *why_sentence(Flow *flow, Plain *plain, const Reason *reason, Trace trace) {
  Writer w = {.flow = flow,
              .plain = plain,
              .sources = plain->rt->model->sources,
              .trace = trace,
              .text = {.cx = plain->rt->cx}};
  gather(&w, reason, true);
  for (uint32_t i = 0; i < w.witnesses.count; i++) {
    text_format(&w.text, "%s%s = ", i == 0 ? "For " : ", ", w.witnesses.items[i].name);
    add_value(&w, w.witnesses.items[i].value);
  }
  if (w.witnesses.count > 0) text_add(&w.text, ": ");
  add_clauses(&w);
  if (w.clauses.count == 0)
    text_format(&w.text, "`%s` is %s", excerpt(&w, reason->expr), reason->value ? "true" : "false");
  text_char(&w.text, '.');
  return text_keep(&w.text, w.sources->arena);
}
