// The one list of front ends.
#include "check/languages.h"

#include "base/edition.h"
#include "front/json/front_end.h"
#include "front/quint/front_end.h"
#include "front/quint/prompt.h"
#include "front/tla/front_end.h"

// After TLA+, which not every edition has, the first to claim a file has it. The last takes the
// rest.
static const FrontEnd *const LANGUAGES[] = {
    &JSON_FRONT_END,
    &QUINT_FRONT_END,
};

const FrontEnd *language_of(const char *path, const char *bytes, size_t size) {
  if (IS_FULL_EDITION && TLA_FRONT_END.claims(path, bytes, size)) return &TLA_FRONT_END;
  for (size_t i = 0; i + 1 < COUNT_OF(LANGUAGES); i++) {
    if (LANGUAGES[i]->claims(path, bytes, size)) return LANGUAGES[i];
  }
  return language_default();
}

const Prompt *language_prompt(const FrontEnd *front) {
  return front == &QUINT_FRONT_END ? &QUINT_PROMPT : NULL;
}

const FrontEnd *language_default(void) { return LANGUAGES[COUNT_OF(LANGUAGES) - 1]; }
