// The limits that input and values meet. docs/reference/limits.md explains them to users, with
// those that belong to one engine alone.
#pragma once

enum {
  // Bytes in one input file.
  LIMIT_FILE_BYTES = 32 << 20,
  // Files in one spec.
  LIMIT_FILES = 1000,
  // Levels of nesting in an expression (through the definitions it uses), a type or imports.
  // The passes recurse, and a browser's worker has only a few thousand stack frames.
  LIMIT_DEPTH = 600,
  // Arrays and objects inside one another. ITF takes three for one level of a map.
  LIMIT_JSON_DEPTH = 3 * LIMIT_DEPTH,
  // Steps of the front end's passes, and nodes of the model. Types and inlining can grow
  // exponentially with the text.
  LIMIT_FRONT_END_WORK = 2 * 1000 * 1000,
  LIMIT_WORK_PER_BYTE = 100,
  LIMIT_MODEL_NODES = 2 * 1000 * 1000,
  // Parts of a type, counting a part each time that it occurs.
  LIMIT_TYPE_PARTS = 100 * 1000,
  // Rules times fields of a JSON spec: each rule says of each field whether it changes.
  LIMIT_ASSIGNMENTS = 20 * 1000 * 1000,
  // Errors that one run reports, and warnings with one code.
  LIMIT_ERRORS = 25,
  LIMIT_WARNINGS = 1000,
  // 32-bit limbs in an integer: about 39,000 digits. Multiplying and printing are quadratic.
  LIMIT_INTEGER_LIMBS = 4096,
  // Recursive calls inside one another.
  LIMIT_RECURSION = 20 * 1000,
  // Members of a set or list that is built, or that a `nondet` picks from.
  LIMIT_LISTED = 1 << 24,
  // Members of all the sets that --symmetry names: each has a bit in a word.
  LIMIT_SYMMETRIC_MEMBERS = 64,
  // Members of a lazy set that a quantifier, filter or fold walks without building it.
  LIMIT_WALKED = 2000 * 1000 * 1000,
};
