// The list of natives, and what the files that compute them share.
#pragma once

#include "eval/native_uses.h"
#include "eval/untyped.h"
#include "value/set.h"

// clang-format off
// Each has its name in the library, its function, and its uses.
#define NATIVES(X)                                                                                 \
  /* native_collections.c */                                                                       \
  X("Reject", native_reject, USES_NOTHING)                                                         \
  X("Unranked", native_unranked, USES_NOTHING)                                                     \
  X("IsFunctionValue", native_is_function, USES_NOTHING)                                           \
  X("SumOfValues", native_sum, USES_NOTHING)                                                       \
  X("LeastInteger", native_least, USES_NOTHING)                                                    \
  X("GreatestInteger", native_greatest, USES_NOTHING)                                              \
  X("Orderings", native_orderings, USES_NOTHING)                                                   \
  X("Permutations", native_permutations, USES_NOTHING)                                             \
  X("SubsetsOfSize", native_subsets, USES_NOTHING)                                                 \
  X("ReachedFrom", native_reached, USES_NOTHING)                                                   \
  X("BitAnd", native_and, USES_NOTHING)                                                            \
  X("BitOr", native_or, USES_NOTHING)                                                              \
  X("BitXor", native_xor, USES_NOTHING)                                                            \
  /* native_strings.c */                                                                           \
  X("ToString", native_to_string, USES_NOTHING)                                                    \
  X("JoinStrings", native_join, USES_NOTHING)                                                      \
  X("SplitString", native_split, USES_NOTHING)                                                     \
  X("FillTemplate", native_fill, USES_NOTHING)                                                     \
  X("ParseInteger", native_parse_integer, USES_NOTHING)                                            \
  X("ModelValueNamed", native_model_value, USES_NOTHING)                                           \
  X("JsonText", native_json_text, USES_NOTHING)                                                    \
  /* native_files.c */                                                                             \
  X("Print", native_print, USES_OUTPUT)                                                            \
  X("PrintT", native_print, USES_OUTPUT)                                                           \
  X("ReadText", native_read_text, USES_OUTPUT)                                                     \
  X("ReadJson", native_read_json, USES_OUTPUT)                                                     \
  X("ReadJsonLines", native_read_json_lines, USES_OUTPUT)                                          \
  X("WriteText", native_write, USES_OUTPUT)                                                        \
  X("AppendText", native_append, USES_OUTPUT | USES_APPEND)                                        \
  X("Environment", native_environment, USES_ENVIRONMENT)                                           \
  /* native_registers.c */                                                                         \
  X("TLCGet", native_get, USES_GET | USES_PROGRESS)                                                \
  X("JavaTime", native_time, USES_PROGRESS)                                                        \
  X("TLCSet", native_set, USES_SET)                                                                \
  X("RegisterContent", native_register_content, USES_GET)                                          \
  /* native_random.c */                                                                            \
  X("RandomElement", native_draw, USES_DRAW)                                                       \
  X("DrawMembers", native_draw_members, USES_DRAW)                                                 \
  X("DrawSubsets", native_draw_subsets, USES_DRAW)
// clang-format on

enum { MOST_NATIVE_OPERANDS = 3 };

// No native collects values, so they are safe here.
typedef struct {
  Runtime *rt;
  Values *values;
  const Expr *expr;
  Value operands[MOST_NATIVE_OPERANDS]; // not settled
} Call;

#define X(name, function, uses) Value function(const Call *call);
NATIVES(X)
#undef X

// Each of these gives an operand, or a run-time error if that is of another sort.
static inline Value call_operand(const Call *call, uint32_t i, Sort sort) {
  return sort_require(call->values, call->operands[i], sort);
}
static inline const Object *call_object(const Call *call, uint32_t i, Sort sort) {
  return object_of(call->values, call_operand(call, i, sort));
}
static inline Value call_listed_set(const Call *call, uint32_t i) {
  return set_listed(call->values, call_operand(call, i, SORT_SET));
}
static inline const char *call_string(const Call *call, uint32_t i) {
  return string_of(call->values, call_operand(call, i, SORT_STRING));
}

// A run-time error: the operator that users know as `name` needs `need`.
_Noreturn void call_reject(const Call *call, const char *name, const char *need, Value given);
// Ends the check as unsupported. The message is copied.
_Noreturn void call_refuse(const Call *call, const char *format, ...) PRINTF_LIKE(2, 3);
// Whether a search is running, which may skip an evaluation whose result it knows, or repeat one to
// make sure. Assumptions and postconditions are instead evaluated once.
bool call_is_in_search(const Call *call);
// Keeps the check from being a proof.
void call_doubt(const Call *call);
// The string of this text, which is freed.
Value call_take_text(const Call *call, Text *text);
// The function of the keys and items that alternate on the stack from `base` up. Of two with one
// key, the later counts.
Value call_pop_pairs(const Call *call, uint32_t base);

// native_strings.c. Adds a value as its language spells it, with members and fields in rank.
void call_spell(const Call *call, Text *out, Value value, Style style);

// native_registers.c. Counts that are kept with the registers, and so go back with them when a
// step is evaluated again.
typedef enum { COUNTER_DRAWS, COUNTER_OUTPUTS, COUNTER_READINGS } Counter;
// Gives the count so far, and adds one to it.
uint32_t call_count(const Call *call, Counter counter);
// The uses of a TLCGet or a TLCSet of this literal key.
NativeUses register_key_uses(const char *key, bool is_set);
