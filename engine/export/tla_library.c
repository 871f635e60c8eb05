// Quint's operators, where those of TLA+ mean something else or are missing.
#include "export/tla.h"

#define NEEDS(helper) (1U << HELPER_##helper)

static const struct {
  const char *name;
  uint32_t arity, needs;
  const char *comment, *rest;
} HELPERS[HELPER_COUNT] = {
    [HELPER_EVALUATED] = {"Evaluated", 1, 0,
                          "Quint evaluates arguments before a call, so an error in one counts even "
                          "if it is not used.",
                          "(value) == Len(<<value>>) = 1"},
    [HELPER_STRICT] = {"Strictly", 2, NEEDS(EVALUATED), "",
                       "(value, result) == CASE Evaluated(value) -> result"},
    [HELPER_BIND] = {"WithValue", 2, 0, "Op(value), with the value worked out once, and first.",
                     "(value, Op(_)) == CHOOSE result \\in {Op(x) : x \\in {value}} : TRUE"},
    [HELPER_EAGERLY] = {"Eagerly", 1, 0,
                        "It works out every value of the map, so an error in any of them counts.",
                        "(map) == map @@ <<>>"},
    [HELPER_EXISTS] = {"Exists", 2, 0,
                       "Unlike \\E, it tries every member, so an error in any of them counts.",
                       "(S, P(_)) == TRUE \\in {P(x) : x \\in S}"},
    [HELPER_FORALL] = {"ForAll", 2, 0,
                       "Unlike \\A, it tries every member, so an error in any of them counts.",
                       "(S, P(_)) == FALSE \\notin {P(x) : x \\in S}"},
    [HELPER_QUOTIENT] = {"Quotient", 2, 0, "Division rounds towards zero, where \\div rounds down.",
                         "(a, b) ==\n"
                         "  LET q == (IF a < 0 THEN -a ELSE a) \\div (IF b < 0 THEN -b ELSE b)\n"
                         "  IN IF (a < 0) = (b < 0) THEN q ELSE -q"},
    [HELPER_REMAINDER] = {"Remainder", 2, NEEDS(QUOTIENT), "It has the sign of a, unlike a % b.",
                          "(a, b) == a - b * Quotient(a, b)"},
    [HELPER_ONLY_ELEMENT] = {"OnlyElement", 1, 0, "",
                             "(S) ==\n"
                             "  IF Cardinality(S) = 1 THEN CHOOSE x \\in S : TRUE\n"
                             "  ELSE Assert(FALSE, <<\"not exactly one member:\", S>>)"},
    [HELPER_LISTS_UP_TO] = {"ListsUpTo", 2, 0, "",
                            "(S, n) == {<<>>} \\cup UNION {[1..k -> S] : k \\in 1..n}"},
    [HELPER_MAPS_INTO] =
        {"MapsInto", 2, 0,
         "[S -> T] for a T with members. TLC would find [{} -> T] and [{} -> U] different.",
         "(S, T) == IF S = {} THEN {<<>>} ELSE [S -> T]"},
    [HELPER_MAPS] =
        {"SetOfMaps", 2, NEEDS(MAPS_INTO),
         "[S -> T]. TLC would find [S -> {}] and [U -> {}] different.",
         "(S, T) ==\n"
         "  IF IsFiniteSet(T) /\\ (\\A x \\in T : FALSE) /\\ S # {} THEN {} ELSE MapsInto(S, T)"},
    [HELPER_MAP_SET] = {"MapSet", 3, 0, "A missing key is an error, which EXCEPT would pass over.",
                        "(map, key, value) ==\n"
                        "  IF key \\in DOMAIN map THEN [map EXCEPT ![key] = value]\n"
                        "  ELSE Assert(FALSE, <<\"the map has no key\", key>>)"},
    [HELPER_MAP_SET_BY] = {"MapSetBy", 3, NEEDS(MAP_SET), "",
                           "(map, key, Op(_)) == MapSet(map, key, Op(map[key]))"},
    [HELPER_MAP_OF] = {"MapOfPairs", 1, 0, "Of pairs with one key, the last wins.",
                       "(pairs) ==\n"
                       "  LET Places(key) == {i \\in DOMAIN pairs : pairs[i][1] = key}\n"
                       "  IN [key \\in {pairs[i][1] : i \\in DOMAIN pairs} |->\n"
                       "        pairs[CHOOSE i \\in Places(key) : \\A j \\in Places(key) : j <= "
                       "i][2]]"},
    [HELPER_SET_TO_MAP] = {"SetToMap", 1, 0, "",
                           "(pairs) ==\n"
                           "  LET keys == {pair[1] : pair \\in pairs}\n"
                           "  IN IF Cardinality(keys) = Cardinality(pairs)\n"
                           "     THEN [key \\in keys |-> (CHOOSE pair \\in pairs : pair[1] = "
                           "key)[2]]\n"
                           "     ELSE Assert(FALSE, <<\"two pairs have one key:\", pairs>>)"},
    [HELPER_REPLACE_AT] = {"ListReplaceAt", 3, 0, "Indices count from 0.",
                           "(list, i, item) ==\n"
                           "  IF 0 <= i /\\ i < Len(list) THEN [list EXCEPT ![i + 1] = item]\n"
                           "  ELSE Assert(FALSE, <<\"the list has no index\", i>>)"},
    [HELPER_SLICE] = {"ListSlice", 3, 0, "Indices count from 0, and the end is left out.",
                      "(list, from, to) ==\n"
                      "  IF 0 <= from /\\ from <= to /\\ to <= Len(list) THEN SubSeq(list, from + "
                      "1, to)\n"
                      "  ELSE Assert(FALSE, <<\"the list has no slice\", from, to>>)"},
    [HELPER_RANGE] = {"ListRange", 2, 0, "The end is left out.",
                      "(from, to) ==\n"
                      "  IF from <= to THEN [i \\in 1..(to - from) |-> from + i - 1] \\o <<>>\n"
                      "  ELSE Assert(FALSE, <<\"the range runs backwards:\", from, to>>)"},
    [HELPER_FOLD_LEFT] = {"ListFoldLeft", 3, NEEDS(BIND),
                          "It goes half by half, so that a long list needs no deep stack.",
                          "(list, start, Op(_, _)) ==\n"
                          "  LET RECURSIVE Over(_, _, _, _)\n"
                          "      Over(items, total, from, to) ==\n"
                          "        IF from > to THEN total\n"
                          "        ELSE IF from = to THEN Op(total, items[from])\n"
                          "        ELSE LET middle == (from + to) \\div 2\n"
                          "             IN WithValue(Over(items, total, from, middle),\n"
                          "                          LAMBDA half : Over(items, half, middle + 1, "
                          "to))\n"
                          "  IN WithValue(<<list, start>>, LAMBDA p : Over(p[1], p[2], 1, "
                          "Len(p[1])))"},
    [HELPER_FOLD_RIGHT] = {"ListFoldRight", 3, NEEDS(FOLD_LEFT), "",
                           "(list, start, Op(_, _)) ==\n"
                           "  ListFoldLeft([i \\in 1..Len(list) |-> list[Len(list) + 1 - i]], "
                           "start,\n"
                           "               LAMBDA total, item : Op(item, total))"},
    [HELPER_LEAST] = {"LeastOf", 2, 0,
                      "CHOOSE alone would follow TLC's order, and not Statewalk's.",
                      "(S, Before(_, _)) ==\n"
                      "  IF \\E x \\in S : TRUE THEN CHOOSE x \\in S : \\A y \\in S : ~Before(y, "
                      "x)\n"
                      "  ELSE Assert(FALSE, \"the set is empty, so nothing can be chosen\")"},
    [HELPER_SORTED] = {"InOrder", 2, NEEDS(BIND), "The members as a list, least first.",
                       "(S, Before(_, _)) ==\n"
                       "  WithValue({<<Cardinality({y \\in S : Before(y, x)}) + 1, x>> : x \\in "
                       "S},\n"
                       "            LAMBDA ranked : [i \\in 1..Cardinality(ranked) |->\n"
                       "                               (CHOOSE pair \\in ranked : pair[1] = "
                       "i)[2]])"},
    [HELPER_LIST_LESS] = {"ListBefore", 3, 0, "",
                          "(a, b, Before(_, _)) ==\n"
                          "  IF Len(a) # Len(b) THEN Len(a) < Len(b)\n"
                          "  ELSE \\E i \\in 1..Len(a) : Before(a[i], b[i]) /\\ \\A j \\in 1..(i - "
                          "1) : a[j] = b[j]"},
    [HELPER_SET_LESS] = {"SetBefore", 3, 0, "",
                         "(a, b, Before(_, _)) ==\n"
                         "  IF Cardinality(a) # Cardinality(b) THEN Cardinality(a) < "
                         "Cardinality(b)\n"
                         "  ELSE \\E x \\in a \\ b : \\A y \\in b \\ a : Before(x, y)"},
    [HELPER_MAP_LESS] = {"MapBefore", 4, NEEDS(SET_LESS), "",
                         "(a, b, KeyBefore(_, _), Before(_, _)) ==\n"
                         "  IF DOMAIN a # DOMAIN b THEN SetBefore(DOMAIN a, DOMAIN b, KeyBefore)\n"
                         "  ELSE \\E k \\in DOMAIN a : /\\ Before(a[k], b[k])\n"
                         "                           /\\ \\A j \\in DOMAIN a : KeyBefore(j, k) => "
                         "a[j] = b[j]"},
};

void tla_reserve_helpers(Tla *t) {
  for (uint32_t i = 0; i < HELPER_COUNT; i++) names_reserve(&t->names, HELPERS[i].name);
}

static void use(Tla *t, uint32_t helper) {
  t->uses[helper] = true;
  for (uint32_t i = 0; i < helper; i++) {
    if (HELPERS[helper].needs & 1U << i) use(t, i);
  }
}

const Doc *tla_helper(Tla *t, Helper helper, const Doc *const *arguments) {
  use(t, helper);
  Docs list = {(const Doc **)arguments, HELPERS[helper].arity, 0};
  return tla_call(t, doc_text(t->arena, HELPERS[helper].name), list);
}

void tla_write_helpers(Tla *t, Text *out) {
  for (uint32_t i = 0; i < HELPER_COUNT; i++) {
    if (!t->uses[i]) continue;
    remark_comment(out, "\\*", HELPERS[i].comment);
    text_format(out, "%s%s\n\n", HELPERS[i].name, HELPERS[i].rest);
  }
}
