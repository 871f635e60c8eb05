// Every fixed limit of the engine. docs/limits.md explains them to users.
#pragma once

enum {
  // Bytes in one input file.
  LIMIT_FILE_BYTES = 32 << 20,
  // Files in one spec.
  LIMIT_FILES = 1000,
  // Levels of nesting in an expression (through the definitions it uses), a type or JSON. The
  // passes recurse, and a browser's worker has only a few thousand stack frames.
  LIMIT_DEPTH = 600,
  // Steps of the front end's passes, and nodes of the model. Types and inlining can grow
  // exponentially with the text.
  LIMIT_FRONT_END_WORK = 2 * 1000 * 1000,
  LIMIT_WORK_PER_BYTE = 100,
  LIMIT_MODEL_NODES = 2 * 1000 * 1000,
  // Errors that one run reports.
  LIMIT_ERRORS = 25,
  // 32-bit limbs in an integer: about 39,000 digits. Multiplying and printing are quadratic.
  LIMIT_INTEGER_LIMBS = 4096,
  // Members of a set or list that is built, or that a `nondet` picks from.
  LIMIT_LISTED = 1 << 24,
  // Members of all the sets that --symmetry names: each has a bit in a word.
  LIMIT_SYMMETRIC_MEMBERS = 64,
  // Members of a lazy set that a quantifier, filter or fold walks without building it.
  LIMIT_WALKED = 2000 * 1000 * 1000,
};
