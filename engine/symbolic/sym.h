// Symbolic values: the structure of a value is spelt out here, and only its Booleans and integers
// are terms for the solver.
//
// Equal descriptions are one object. Whatever is fully known is a plain Value, so that constants
// cost nothing. A value means something only where its context holds: a variant's payload where
// the variant has that tag, a branch's result where the branch is taken.
#pragma once

#include "base/table.h"
#include "symbolic/solution.h"

typedef enum {
  SYM_VALUE, // `word` is a Value
  SYM_BOOL,  // `word` is a term
  SYM_INT,   // likewise
  // These four have keys. Known keys come first, in order. No two keys are one object.
  SYM_CASES,   // one of a few known integers or strings, the keys; guards exclude each other
  SYM_VARIANT, // likewise for tags, each with its payload
  SYM_SET,     // the keys whose guards hold, some of which may be equal
  SYM_MAP,     // likewise with values, but keys whose guards hold are never equal
  SYM_LIST,    // the first `length` values
  SYM_TUPLE,
  SYM_RECORD, // `word` is the set of field names
  SYM_LAZY,   // a lazy set: `word` is its Kind, and the values are its operands
} SymKind;

typedef struct Sym Sym;

typedef struct {
  const Sym *key, *value;
  Smt guard;
} Part;

struct Sym {
  SymKind kind;
  uint32_t word, count;
  uint32_t known; // parts whose keys are known
  const Sym *length;
  Part parts[];
};

// Goes through every way of making some choices, one way for each run of the encoder.
typedef struct {
  Words digits, radices;
  uint32_t at;
  uint32_t ways; // the product of the radices so far
} Odometer;

typedef struct {
  Arena *arena;
  Values *values;
  Smts *smts;
  Pool pool;
  Table opened, listed, cases, equal, sealed, searched;
  VEC(Part) stack;
  VEC(char) scratch;
  uint32_t most_int_cases, most_alternatives;
  Smt failure;        // where what is being encoded has a run-time error
  Odometer *odometer; // makes the small choices, if set
  uint64_t most_work; // of the context; 0 for no limit
} Syms;

enum {
  MOST_PARTS = 100 * 1000,
  // Beyond this many values, an integer is left to the solver's arithmetic.
  MOST_INT_CASES = 24,
  // Beyond this many, a member of a set stays one unknown value.
  MOST_ALTERNATIVES = 128,
};

// sym.c
// Without `splits_cases`, all arithmetic is left to the solver.
Syms *syms_new(Arena *arena, Values *values, bool splits_cases);
const Sym *sym_value(Syms *s, Value value);
const Sym *sym_small(Syms *s, int64_t n);
const Sym *sym_bool(Syms *s, Smt truth);
const Sym *sym_int(Syms *s, Smt term);
// Any value but a Boolean or SYM_INT as its parts, even if it is known.
const Sym *sym_open(Syms *s, const Sym *sym);
// Any known value as SYM_CASES.
const Sym *sym_single_case(Syms *s, const Sym *known);
void sym_push(Syms *s, Part part);
// Takes the parts from `base` up. Keys may come in any order, and repeat.
const Sym *sym_pop(Syms *s, SymKind kind, uint32_t word, uint32_t base);
const Sym *sym_pop_list(Syms *s, const Sym *length, uint32_t base);
// As a collection may hold it: no lazy set.
const Sym *sym_settle(Syms *s, const Sym *sym);
// A value that shares its parts may be vast to go through, so every walk counts its steps.
void sym_tick(const Syms *s);
void sym_fail(Syms *s, Smt condition);
// Names the construct at the values' `site`.
_Noreturn void sym_refuse(const Syms *s, const char *what);

static inline bool sym_is_known(const Sym *sym) { return sym->kind == SYM_VALUE; }
static inline Smt sym_truth(const Sym *sym) {
  return sym_is_known(sym) ? sym->word == VALUE_TRUE : sym->word;
}
static inline const Sym *sym_part(const Sym *sym, uint32_t i) { return sym->parts[i].value; }

// sym_merge.c
const Sym *sym_merge(Syms *s, Smt condition, const Sym *a, const Sym *b);
// The known values that it may be, as SYM_CASES even if they are not scalars; NULL if too many.
const Sym *sym_cases(Syms *s, const Sym *sym);

// sym_state.c
// Drops the parts that `context` rules out.
const Sym *sym_restrict(Syms *s, Smt context, const Sym *sym);
// Makes a group of each list of cases, so that later steps know them to exclude each other.
const Sym *sym_seal(Syms *s, const Sym *sym, const char *label);
Value sym_solve(Syms *s, Solution *solution, const Sym *sym);
// Adds those of its terms that have a quantifier in them, unless the list has had this value.
void sym_list_quantified(Syms *s, const Sym *sym, Words *terms);

// sym_compare.c
Smt sym_equal(Syms *s, const Sym *a, const Sym *b);
// In the order of `value_compare`.
Smt sym_less(Syms *s, const Sym *a, const Sym *b);
// Pushes the distinct parts of a set or a map with the least key first, absent ones anywhere.
void sym_push_sorted(Syms *s, const Sym *collection);
// Lets the solver put the parts on the stack, from `base` up, in any order.
void sym_shuffle(Syms *s, uint32_t base);

// sym_integer.c
bool sym_is_integer(const Syms *s, const Sym *sym);
Smt sym_term(Syms *s, const Sym *integer);
Interval sym_interval(const Syms *s, const Sym *integer);
const Sym *sym_add(Syms *s, const Sym *a, const Sym *b);
const Sym *sym_subtract(Syms *s, const Sym *a, const Sym *b);
const Sym *sym_multiply(Syms *s, const Sym *a, const Sym *b);
const Sym *sym_truncate(Syms *s, SmtOp op, const Sym *a, const Sym *b);
const Sym *sym_power(Syms *s, const Sym *base, const Sym *exponent);
// How many of the guards on the stack from `base` up hold. Pops them.
const Sym *sym_pop_count(Syms *s, uint32_t base);

// sym_set.c
void sym_push_member(Syms *s, Smt guard, const Sym *member);
// Pushes the parts of an open set or map that may have this key, each guarded by having it.
void sym_push_matches(Syms *s, const Sym *collection, const Sym *key);
Smt sym_contains(Syms *s, const Sym *set, const Sym *member);
Smt sym_is_subset(Syms *s, const Sym *a, const Sym *b);
// An open set in which no two members whose guards hold are equal.
const Sym *sym_distinct(Syms *s, const Sym *set);
const Sym *sym_size(Syms *s, const Sym *set);
const Sym *sym_union(Syms *s, const Sym *a, const Sym *b);
const Sym *sym_intersect(Syms *s, const Sym *a, const Sym *b);
const Sym *sym_exclude(Syms *s, const Sym *a, const Sym *b);
const Sym *sym_flatten(Syms *s, const Sym *sets);
// Its least or its greatest member. NULL if the set is certainly empty.
const Sym *sym_extreme(Syms *s, const Sym *set, bool is_greatest);

// sym_lazy.c
// NULL unless the set is lazy; else as SYM_LAZY.
const Sym *sym_as_lazy(Syms *s, const Sym *set);
const Sym *sym_range(Syms *s, const Sym *from, const Sym *to);
// Any set, open and with its members listed.
const Sym *sym_listed(Syms *s, const Sym *set);
bool sym_is_finite(Syms *s, const Sym *set);
Smt lazy_contains(Syms *s, const Sym *lazy, const Sym *member);
const Sym *lazy_size(Syms *s, const Sym *lazy);

// sym_pick.c
// Fills `cases` with conditions of which the solver, or the odometer, makes exactly one true.
void sym_choose(Syms *s, const char *label, Smt *cases, uint32_t count);
Smt sym_choose_bool(Syms *s, const char *label);
// Moves on to the next way, or returns false.
bool odometer_advance(Odometer *odometer);
// Any member, provided that `*is_member` holds. NULL if the set is certainly empty.
const Sym *sym_pick(Syms *s, const char *label, const Sym *set, Smt *is_member);

// sym_map.c
const Sym *sym_keys(Syms *s, const Sym *map);
// NULL if the key is certainly missing.
const Sym *sym_get(Syms *s, const Sym *map, const Sym *key);
// Where `guard` holds, and the key is there or `adds`.
const Sym *sym_put(Syms *s, Smt guard, const Sym *map, const Sym *key, const Sym *value, bool adds);
const Sym *sym_set_to_map(Syms *s, const Sym *pairs);

// sym_list.c
// Whether the open list has an item at this index.
Smt sym_reaches(Syms *s, const Sym *list, uint32_t index);
// Where `guard` holds.
const Sym *sym_append(Syms *s, Smt guard, const Sym *list, const Sym *item);
const Sym *sym_concat(Syms *s, const Sym *a, const Sym *b);
// NULL if the index is certainly outside.
const Sym *sym_nth(Syms *s, const Sym *list, const Sym *index);
const Sym *sym_replace_at(Syms *s, const Sym *list, const Sym *index, const Sym *item);
const Sym *sym_slice(Syms *s, const Sym *list, const Sym *from, const Sym *to);
const Sym *sym_range_list(Syms *s, const Sym *from, const Sym *to);
const Sym *sym_empty(Syms *s, SymKind kind);
