// A generated state machine, in a form that can be varied before it is written as a JSON spec.
//
// Whether a design is safe depends on which rule has which test. Exchanging two tests keeps every
// name, every value, each rule's number of tests and the length of the text. So a safe design and a
// broken one that are an exchange apart can be told apart only by what they do.
#pragma once

#include "base/text.h"
#include "value/sample.h"

#define SHAPE_NAMES                                                                                \
  "mutual_exclusion", "resource_pool", "bounded_retry", "sequence_window", "handshake"

typedef struct {
  const char *field, *value; // the value is JSON
  uint32_t group;            // tests of one group may change places, unless it is 0
} Term;

typedef VEC(Term) Terms;

typedef struct {
  const char *label;
  Terms when, set;
} DesignRule;

typedef struct {
  const char *name, *description, *property;
  Terms initial, forbidden;
  VEC(DesignRule *) rules;
} Design;

typedef struct {
  Term *first, *second;
} Exchange;

typedef VEC(Exchange) Exchanges;

// shapes.c. `shape` is one of SHAPE_NAMES, and `components` is at least 2.
Design design_new(Arena *arena, Random *random, const char *shape, uint32_t components,
                  uint32_t noise_bits);

// Makes a random exchange, and returns it; its terms are NULL if there is none to make.
Exchange design_vary(Design *design, Arena *arena, Random *random);
// Making an exchange again undoes it.
void exchange_make(Exchange exchange);
const char *design_json(const Design *design, Arena *arena);
