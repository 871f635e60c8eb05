// Gives out identifiers that are legal in the target language, each only once.
#include "export/names.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_NAME = 100 };

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

const char *names_spell(Names *names, const char *text) {
  char spelt[LONGEST_NAME + sizeof "f_"] = "f_";
  char *name = spelt + strlen(spelt);
  size_t length = 0;
  bool has_letter = false;
  for (const char *at = text; *at && length < LONGEST_NAME; at++) {
    bool continues = (*at & 0xC0) == 0x80 || (at[0] == ':' && at[1] == ':');
    if (continues) continue;
    name[length++] = (char)(is_letter(*at) || is_digit(*at) ? *at : '_');
    has_letter |= is_letter(*at);
  }
  // TLA+ reads the first two as the start of a fairness condition.
  bool needs_prefix = strncmp(name, "WF_", 3) == 0 || strncmp(name, "SF_", 3) == 0 ||
                      is_digit(*name) || !has_letter;
  return pool_string(names->pool, needs_prefix ? spelt : name);
}

void names_take(Names *names, const char *interned) {
  Arena *arena = names->pool->arena;
  if (!names_has(names, interned))
    table_put(arena, &names->taken, interned, NULL, NEW(arena, uint32_t));
}

void names_reserve(Names *names, const char *words) {
  while (*words) {
    size_t length = strcspn(words, " ");
    names_take(names, pool_intern(names->pool, words, length));
    words += length + strspn(words + length, " ");
  }
}

bool names_has(const Names *names, const char *interned) {
  return table_get(&names->taken, interned, NULL) != NULL;
}

const char *names_claim(Names *names, const char *text) {
  const char *name = names_spell(names, text);
  const char *stem = name;
  uint32_t *suffix = table_get(&names->taken, stem, NULL);
  while (suffix && names_has(names, name)) {
    *suffix = MAX(*suffix, 1) + 1;
    name = names_spell(names, arena_format(names->pool->arena, "%.*s_%u", LONGEST_NAME - 12, stem,
                                           (unsigned)*suffix));
  }
  names_take(names, name);
  return name;
}
