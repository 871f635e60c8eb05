// Boolean terms, and what they imply about groups.
#include "symbolic/smt.h"

#include <string.h>

enum { MOST_FACTS = 8 };

// The true case of `group` is among `cases`.
typedef struct {
  uint64_t cases;
  uint32_t group;
} Fact;

// Newest group first: those are the ones that the step being encoded speaks of.
struct Facts {
  uint32_t count;
  Fact items[];
};

typedef struct {
  uint32_t count;
  Fact items[MOST_FACTS];
} FactList;

static const Facts NO_FACTS = {0};

static const Facts *facts_of(const Smts *smts, Smt term) {
  const Facts *facts = smt_node(smts, term)->facts[term & 1];
  return facts ? facts : &NO_FACTS;
}

static uint64_t all_cases(const Smts *smts, uint32_t group) {
  return UINT64_MAX >> (MOST_GROUP_CASES - smts->groups.items[group].count);
}

// What follows from both terms together. Returns false if they contradict each other.
static bool meet(const Facts *a, const Facts *b, FactList *out) {
  out->count = 0;
  for (uint32_t i = 0, j = 0; i < a->count || j < b->count;) {
    bool takes_a = j == b->count || (i < a->count && a->items[i].group >= b->items[j].group);
    Fact fact = takes_a ? a->items[i++] : b->items[j++];
    if (j < b->count && b->items[j].group == fact.group) fact.cases &= b->items[j++].cases;
    if (!fact.cases) return false;
    if (out->count < MOST_FACTS) out->items[out->count++] = fact;
  }
  return true;
}

// What follows from either.
static void join(const Smts *smts, const Facts *a, const Facts *b, FactList *out) {
  out->count = 0;
  for (uint32_t i = 0, j = 0; i < a->count; i++) {
    while (j < b->count && b->items[j].group > a->items[i].group) j++;
    if (j == b->count || b->items[j].group != a->items[i].group) continue;
    Fact fact = {a->items[i].cases | b->items[j].cases, a->items[i].group};
    if (fact.cases != all_cases(smts, fact.group)) out->items[out->count++] = fact;
  }
}

static const Facts *keep(Smts *smts, const FactList *list) {
  if (list->count == 0) return NULL;
  Facts *facts = arena_alloc(smts->arena, 1, sizeof *facts + list->count * sizeof(Fact));
  facts->count = list->count;
  memcpy(facts->items, list->items, list->count * sizeof(Fact));
  return facts;
}

// Interns the node, with what follows from it and from its negation.
static Smt intern_with(Smts *smts, SmtNode node, const FactList implied[2]) {
  uint32_t next = smts->nodes.count;
  Smt term = smt_intern(smts, node);
  for (int i = 0; i < 2 && term >> 1 == next; i++)
    smts->nodes.items[next].facts[i] = keep(smts, &implied[i]);
  return term;
}

static Smt among(Smts *smts, uint32_t group, uint64_t cases) {
  uint64_t others = all_cases(smts, group) & ~cases;
  if (!cases) return SMT_FALSE;
  if (cases > others) return smt_not(among(smts, group, others)); // so the last case is never in
  FactList implied[] = {{1, {{cases, group}}}, {1, {{others, group}}}};
  return intern_with(
      smts, (SmtNode){.op = SMT_AMONG, .key = {group, (uint32_t)cases, (uint32_t)(cases >> 32)}},
      implied);
}

bool smt_are_grouped(const Smts *smts, const Smt *cases, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    const SmtNode *node = smt_node(smts, cases[i]);
    if (node->op != SMT_AMONG || node->key[0] != smt_node(smts, cases[0])->key[0]) return false;
  }
  return true;
}

static bool has_conjunct(const Smts *smts, Smt term, Smt conjunct) {
  const SmtNode *node = smt_node(smts, term);
  return !(term & 1) && node->op == SMT_AND &&
         (node->key[0] == conjunct || node->key[1] == conjunct);
}

// The other conjunct beside `conjunct`.
static Smt rest_of(const Smts *smts, Smt term, Smt conjunct) {
  const SmtNode *node = smt_node(smts, term);
  return node->key[node->key[0] == conjunct];
}

// Only by what can be seen at a glance.
static bool entails(const Smts *smts, Smt a, Smt b) {
  FactList unused;
  return a == b || has_conjunct(smts, a, b) || has_conjunct(smts, smt_not(b), smt_not(a)) ||
         !meet(facts_of(smts, a), facts_of(smts, smt_not(b)), &unused);
}

// (x and y) or (x and z) is x and (y or z), which is worth it when y and z make one term.
static bool factor(Smts *smts, Smt a, Smt b, Smt *either) {
  if (a & 1 || smt_node(smts, a)->op != SMT_AND) return false;
  for (int i = 0; i < 2; i++) {
    Smt shared = smt_node(smts, a)->key[i];
    if (!has_conjunct(smts, b, shared)) continue;
    Smt rests[] = {rest_of(smts, a, shared), rest_of(smts, b, shared)};
    if (rests[0] != smt_not(rests[1]) && !smt_are_grouped(smts, rests, 2)) continue;
    *either = smt_and(smts, shared, smt_or(smts, rests[0], rests[1]));
    return true;
  }
  return false;
}

Smt smt_and(Smts *smts, Smt a, Smt b) {
  if (a > b) return smt_and(smts, b, a);
  if (a <= SMT_TRUE) return a == SMT_TRUE ? b : SMT_FALSE;
  if (entails(smts, a, smt_not(b))) return SMT_FALSE;
  if (entails(smts, a, b)) return a;
  if (entails(smts, b, a)) return b;
  FactList implied[2];
  meet(facts_of(smts, a), facts_of(smts, b), &implied[0]);
  if (smt_are_grouped(smts, (Smt[]){a, b}, 2))
    return among(smts, implied[0].items[0].group, implied[0].items[0].cases);
  Smt either = SMT_FALSE;
  if (factor(smts, smt_not(a), smt_not(b), &either)) return smt_not(either);
  join(smts, facts_of(smts, smt_not(a)), facts_of(smts, smt_not(b)), &implied[1]);
  return intern_with(smts, (SmtNode){.op = SMT_AND, .key = {a, b}}, implied);
}

Smt smt_or(Smts *smts, Smt a, Smt b) { return smt_not(smt_and(smts, smt_not(a), smt_not(b))); }

Smt smt_implies(Smts *smts, Smt a, Smt b) { return smt_or(smts, smt_not(a), b); }

Smt smt_iff(Smts *smts, Smt a, Smt b) { return smt_choose_bool(smts, a, b, smt_not(b)); }

Smt smt_choose_bool(Smts *smts, Smt condition, Smt a, Smt b) {
  if (a == b) return a;
  // A set that gains a member on one side only: the member is in it anyway, or is added.
  for (Smt negated = 0; negated < 2; negated++) {
    if (has_conjunct(smts, a ^ negated, b ^ negated)) {
      Smt added = rest_of(smts, a ^ negated, b ^ negated);
      return smt_and(smts, b ^ negated, smt_implies(smts, condition, added)) ^ negated;
    }
  }
  if (a == SMT_TRUE) return smt_or(smts, condition, b);
  if (b == SMT_TRUE) return smt_implies(smts, condition, a);
  Smt taken = smt_and(smts, condition, a);
  return smt_or(smts, taken, smt_and(smts, smt_not(condition), b));
}

void smt_group(Smts *smts, Smt *cases, uint32_t count) {
  Smt earlier = SMT_FALSE;
  Smt axiom = SMT_TRUE;
  for (uint32_t i = 0; i + 1 < count; i++) {
    axiom = smt_and(smts, axiom, smt_not(smt_and(smts, earlier, cases[i])));
    earlier = smt_or(smts, earlier, cases[i]);
  }
  SmtGroup group = {arena_copy(smts->arena, cases, count, sizeof *cases), count, axiom};
  VEC_PUSH(smts->arena->cx, smts->groups, group);
  for (uint32_t i = 0; i < count; i++)
    cases[i] = among(smts, smts->groups.count - 1, (uint64_t)1 << i);
}

Smt smt_exists(Smts *smts, Smt body) {
  if (!smt_node(smts, body)->is_bound) return body;
  return smt_intern(smts, (SmtNode){.op = SMT_EXISTS, .key = {body}});
}
