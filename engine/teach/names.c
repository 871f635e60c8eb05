// Normalises and case-folds Unicode, so that two ways of typing one name compare equal.
#include "teach/names.h"

#include "base/json_writer.h"
#include "teach/name_tables.h"

#include <stdlib.h>

enum {
  // Hangul syllables, and the leading, vowel and trailing letters that they are made of.
  SYLLABLE = 0xAC00,
  LEAD = 0x1100,
  VOWEL = 0x1161,
  TRAIL = 0x11A7,
  LEADS = 19,
  VOWELS = 21,
  TRAILS = 28,
  SYLLABLES = LEADS * VOWELS * TRAILS,

  DOT_ABOVE = 0x307,
  // No script stacks more on a letter, and sorting them takes quadratic time.
  MOST_MARKS = 30,
};

// What JavaScript's `\s` matches.
static const Run SPACES[] = {{0x9, 0xD, 1, 1},       {0x20, 0xA0, 0x80, 1},
                             {0x1680, 0x1680, 1, 1}, {0x2000, 0x200A, 1, 1},
                             {0x2028, 0x2029, 1, 1}, {0x202F, 0x205F, 0x30, 1},
                             {0x3000, 0x3000, 1, 1}, {0xFEFF, 0xFEFF, 1, 1}};

// What comes along unseen when a name is pasted: soft hyphens, joiners, marks of direction.
static const Run INVISIBLES[] = {{0xAD, 0xAD, 1, 1},     {0x61C, 0x61C, 1, 1},
                                 {0x200B, 0x200F, 1, 1}, {0x202A, 0x202E, 1, 1},
                                 {0x2060, 0x2069, 1, 1}, {0xFE00, 0xFE0F, 1, 1}};

// What phones and word processors put for an apostrophe or a hyphen.
static const Run PUNCTUATION[] = {{0x60, 0xB4, 0x54, '\''},
                                  {0x2BC, 0x2BC, 1, '\''},
                                  {0x2010, 0x2014, 1, '-'},
                                  {0x2018, 0x2019, 1, '\''}};

static const Run FULL_WIDTH[] = {{0xFF01, 0xFF5E, 1, '!' - 0xFF01}};

static int32_t find_value(uint32_t code, const Run *runs, size_t count) {
  for (const Run *run = runs; run < runs + count && run->first <= code; run++) {
    if (code <= run->last && (code - run->first) % run->stride == 0) return run->value;
  }
  return 0;
}

static int compare_code(const void *code, const void *replacement) {
  return (int)*(const uint32_t *)code - ((const Replacement *)replacement)->code;
}

#define VALUE_IN(runs, code) find_value(code, runs, COUNT_OF(runs))
#define REPLACEMENT_IN(table, code)                                                                \
  ((const Replacement *)bsearch(&(code), table, COUNT_OF(table), sizeof *(table), compare_code))

// Keeps the marks on a letter in Unicode's order.
static void append(Arena *arena, Words *codes, uint32_t code) {
  ARENA_PUSH(arena, *codes, code);
  int32_t rank = VALUE_IN(MARK_RANKS, code);
  for (uint32_t at = codes->count - 1; rank && at > 0 && codes->count - at <= MOST_MARKS; at--) {
    if (VALUE_IN(MARK_RANKS, codes->items[at - 1]) <= rank) break;
    codes->items[at] = codes->items[at - 1];
    codes->items[at - 1] = code;
  }
}

static void decompose(Arena *arena, Words *codes, uint32_t code) {
  const Replacement *found = REPLACEMENT_IN(COMPOSITES, code);
  if (!found) found = REPLACEMENT_IN(ALIASES, code);
  uint32_t syllable = code - SYLLABLE;
  if (found) {
    for (size_t i = 0; i < COUNT_OF(found->parts) && found->parts[i]; i++)
      decompose(arena, codes, found->parts[i]);
  } else if (syllable < SYLLABLES) {
    append(arena, codes, LEAD + syllable / (VOWELS * TRAILS));
    append(arena, codes, VOWEL + syllable / TRAILS % VOWELS);
    if (syllable % TRAILS) append(arena, codes, TRAIL + syllable % TRAILS);
  } else {
    append(arena, codes, code);
  }
}

static Words decomposed(Arena *arena, const char *name) {
  Words codes = {0};
  for (size_t length = 0; *name; name += length) {
    context_tick(arena->cx);
    uint32_t code = 0;
    length = json_decode(name, &code);
    if (code) decompose(arena, &codes, code);
  }
  return codes;
}

// 0 if the two make no letter.
static uint32_t composite_of(uint32_t first, uint32_t second) {
  if (second < 0x300) return 0;
  if (first - LEAD < LEADS && second - VOWEL < VOWELS)
    return SYLLABLE + ((first - LEAD) * VOWELS + second - VOWEL) * TRAILS;
  if (first - SYLLABLE < SYLLABLES && (first - SYLLABLE) % TRAILS == 0 &&
      second - TRAIL - 1 < TRAILS - 1)
    return first + second - TRAIL;
  for (const Replacement *at = COMPOSITES; at < COMPOSITES + COUNT_OF(COMPOSITES); at++) {
    if (at->parts[0] == first && at->parts[1] == second) return at->code;
  }
  return 0;
}

// A mark joins the last letter, unless one of its own rank stands between them.
static Words composed(Context *cx, Words codes) {
  uint32_t count = 0;
  for (uint32_t i = 0, letter = 0; i < codes.count; i++) {
    context_tick(cx);
    uint32_t code = codes.items[i];
    int32_t rank = VALUE_IN(MARK_RANKS, code);
    bool reaches =
        count > 0 && (letter == count - 1 || VALUE_IN(MARK_RANKS, codes.items[count - 1]) < rank);
    uint32_t composite = reaches ? composite_of(codes.items[letter], code) : 0;
    if (composite) {
      codes.items[letter] = composite;
      continue;
    }
    if (!rank) letter = count;
    codes.items[count++] = code;
  }
  codes.count = count;
  return codes;
}

const char *name_seed(Arena *arena, const char *name) {
  Words codes = composed(arena->cx, decomposed(arena, name));
  Text text = {.cx = arena->cx};
  for (uint32_t i = 0; i < codes.count; i++) {
    uint32_t code = codes.items[i];
    if (!VALUE_IN(SPACES, code))
      text_code_point(&text, code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code);
  }
  return text_keep(&text, arena);
}

static void add_folded(Text *text, uint32_t code) {
  code += (uint32_t)VALUE_IN(FULL_WIDTH, code);
  const Replacement *letters = REPLACEMENT_IN(EXPANSIONS, code);
  uint32_t plain = (uint32_t)VALUE_IN(PUNCTUATION, code);
  if (!letters) text_code_point(text, plain ? plain : code + (uint32_t)VALUE_IN(SHIFTS, code));
  for (size_t i = 0; letters && i < COUNT_OF(letters->parts) && letters->parts[i]; i++)
    add_folded(text, letters->parts[i]);
}

const char *name_identity(Arena *arena, const char *name) {
  Words codes = decomposed(arena, name);
  Text text = {.cx = arena->cx};
  for (uint32_t i = 0; i < codes.count; i++) {
    uint32_t code = codes.items[i];
    // In Turkish, İ is the capital of i.
    bool is_dot_of_i = code == DOT_ABOVE && i > 0 && (codes.items[i - 1] | 0x20) == 'i';
    if (!is_dot_of_i && !VALUE_IN(SPACES, code) && !VALUE_IN(INVISIBLES, code))
      add_folded(&text, code);
  }
  return text_keep(&text, arena);
}
