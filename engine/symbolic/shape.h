// A set of values that one symbolic value can stand for: which members a set may have, which keys a
// map, how long a list may be.
//
// Induction starts from any state of some shapes. They are guessed, in whatever way, and then
// proved along with the hypothesis. So all that soundness needs of this file is that `shape_any`
// can be every value that `shape_fits`.
#pragma once

#include "symbolic/encoder.h"

typedef struct Shape Shape;

struct Shape {
  const Type *type;
  bool is_seen;
  bool is_given; // by the hypothesis, and grows no further; its parts may still
  // A set of the scalar's values, the variant's tags, the set's members or the map's keys.
  // NO_VALUE for an integer that may be anything in its range.
  Value known;
  Value always;    // the keys that the map always has
  uint32_t others; // members or keys that it may have beside those known
  Interval range;  // of the integer, or of the list's length
  Interval limit;  // what the hypothesis says of that
  Shape **parts;   // by part of the type; made when needed
};

Shape *shape_new(Arena *arena, const Type *type);
Shape *shape_part(Arena *arena, Shape *shape, uint32_t index);
// Grows the shape towards holding the value, and returns whether it changed.
bool shape_admit(Syms *s, Shape *shape, const Sym *value);
// Lets each scalar outside a set's known members be anything, unless the hypothesis says otherwise.
void shape_loosen(Encoder *e, Shape *shape);
const Sym *shape_any(Syms *s, const Shape *shape, const char *label);
Smt shape_fits(Syms *s, const Shape *shape, const Sym *value);

// shape_guess.c: a shape for each variable. `hypothesis` is NULL unless the user gave one.
Shape **shapes_guess(Encoder *e, SymState initial, const Entry *hypothesis);
SymState shapes_any_state(Encoder *e, Shape *const *shapes);
