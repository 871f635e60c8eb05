// TLA+ modules as trees. Once names are resolved, each use of one points at its Symbol.
//
// A module is resolved once, however often it is extended or instantiated. A use lists the
// instances that it reaches its symbol through, and lowering makes their substitutions.
#pragma once

#include "base/source.h"

typedef struct TlaNode TlaNode;
typedef struct TlaSymbol TlaSymbol;
typedef struct TlaModule TlaModule;
typedef VEC(TlaNode *) TlaNodes;
typedef VEC(TlaSymbol *) TlaSymbols;

typedef enum { LEVEL_CONSTANT, LEVEL_STATE, LEVEL_ACTION, LEVEL_TEMPORAL } TlaLevel;

// The comments list a node's `items`. Brackets and labels leave no node.
typedef enum {
  TLA_NUMBER,      // `text` has the digits, in decimal
  TLA_DECIMAL,     // `text`, such as 1.5
  TLA_STRING,      // `text`, with its escapes undone
  TLA_MODEL_VALUE, // named `text`; only a configuration has them
  TLA_TRUE,
  TLA_FALSE,
  TLA_BOOLEANS,
  TLA_STRINGS,
  // (arguments...) of `symbol`: first those of each instance in `path`, and then its own. This is
  // also `a + b`, `-a` and every other operator that a module defines. An operator that is passed
  // as an argument, or substituted for a constant, has none of its own.
  TLA_USE,
  TLA_LAMBDA, // `symbol` is a definition with no name
  TLA_LET,    // (body), with `definitions`, which may be instances
  TLA_IF,     // (test, then, else)
  TLA_CASE,   // (test, value, test, value, ... [, other])

  TLA_AND, // (formulas...), bulleted or infix; a chain of infix ones is one node
  TLA_OR,  // likewise
  TLA_NOT,
  TLA_IMPLIES,
  TLA_EQUIVALENT,
  TLA_EQUAL,
  TLA_UNEQUAL,
  TLA_FORALL, // (body), with `bounds`
  TLA_EXISTS, // likewise
  TLA_CHOOSE, // (test), with one bound

  TLA_IN,
  TLA_NOT_IN,
  TLA_SUBSETEQ,
  TLA_CUP,
  TLA_CAP,
  TLA_SET_MINUS,
  TLA_SUBSET,
  TLA_UNION,
  TLA_SET,     // (members...)
  TLA_FILTER,  // (test), with one bound
  TLA_IMAGE,   // (member), with `bounds`
  TLA_PRODUCT, // (sets...)

  TLA_TUPLE,        // (items...)
  TLA_RECORD,       // (name, value, name, value, ...), each name a TLA_STRING
  TLA_RECORD_SET,   // (name, set, ...), likewise
  TLA_FUNCTION,     // (value), with `bounds`; for several, its keys are tuples
  TLA_FUNCTION_SET, // (domain, range)
  TLA_APPLY,        // (function, key): `f[a, b]` has a TLA_TUPLE, and `r.a` a TLA_STRING
  TLA_DOMAIN,
  TLA_EXCEPT, // (function, clauses...)
  TLA_CLAUSE, // (keys..., value), with keys as in TLA_APPLY; `symbol` is what `@` uses

  TLA_PRIME,
  TLA_UNCHANGED,
  TLA_ENABLED,
  TLA_COMPOSE,     // (first, second), by \cdot
  TLA_OR_KEEP,     // (action, subscript), as [A]_v
  TLA_MUST_CHANGE, // likewise, as <<A>>_v
  TLA_WEAK_FAIR,   // likewise
  TLA_STRONG_FAIR, // likewise
  TLA_ALWAYS,
  TLA_EVENTUALLY,
  TLA_LEADS_TO,
  TLA_GUARANTEES,      // -+->
  TLA_TEMPORAL_FORALL, // (body), with `bounds`
  TLA_TEMPORAL_EXISTS, // likewise
  TLA_PROOF_ONLY,      // ASSUME ... PROVE, or anything else that has no value outside a proof
} TlaKind;

// `x \in S` or `<<x, y>> \in S`. Each name of `x, y \in S` has a bound, and they share the set. No
// set is in the scope of any name of the same node.
typedef struct {
  TlaSymbols names;
  bool is_tuple;
  TlaNode *set; // NULL if it is unbounded
} TlaBound;

struct TlaNode {
  TlaKind kind;
  Span span;
  const char *text;
  TlaNodes items;
  VEC(TlaBound) bounds;
  TlaSymbols definitions;
  TlaSymbol *symbol;
  TlaSymbols path; // of instances, the outermost first, whether or not they have names
};

typedef enum {
  SYMBOL_CONSTANT,
  SYMBOL_VARIABLE,
  SYMBOL_BOUND,      // a parameter, a quantifier's name, or `@`
  SYMBOL_DEFINITION, // also a named assumption or theorem, and a subexpression's name such as Op!2
  SYMBOL_FUNCTION,   // `f[x \in S] == e`, whose body is a TLA_FUNCTION
  SYMBOL_INSTANCE,
} TlaSymbolKind;

typedef struct {
  const TlaSymbol *declared; // a constant or a variable of the instantiated module
  TlaNode *value;            // in the scope of the INSTANCE and its parameters
} TlaSubstitution;

struct TlaSymbol {
  TlaSymbolKind kind;
  // Interned. An operator's is its usual spelling, such as "+", "\\o", "=<" or "-." for the prefix.
  // NULL for a LAMBDA, and for an instance without one.
  const char *name;
  const char *doc; // the comment before it, or NULL
  Span name_span, span;
  const TlaModule *module;
  uint32_t arity;
  TlaSymbols parameters; // of a definition or an instance
  TlaNode *body;         // NULL for a primitive: one that a built-in module leaves to the engine
  bool is_nested;        // in a LET, so that it may use the names around it
  bool is_recursive;     // is declared RECURSIVE, or is a function that uses its own name
  // A quicker definition with the same meaning, from a built-in module; or NULL.
  const TlaSymbol *stand_in;

  const TlaModule *instantiated;
  VEC(TlaSubstitution) substitutions; // for all that it declares or extends, also the implicit ones
};

struct TlaModule {
  const char *name;
  const Source *source;
  Span span, name_span;
  bool is_built_in;
};
