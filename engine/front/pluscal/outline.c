// Parses junctions, conditionals and quantifiers, and leaves the rest as tokens. It drops what has
// no meaning: brackets around a formula, bullets, conjuncts that are TRUE, and the order of lists
// of variables. Where it is unsure it keeps the tokens, which can only make two texts differ.
#include "front/pluscal/outline.h"

#include <stdlib.h>

typedef struct {
  const PcalToken *start, *end;
} Range;

typedef struct {
  Translator *t;
  Outline *terminating; // its body, once it is defined
} Outliner;

static const char JUNCTIONS[] = "/\\ \\/";
static const char LOOSER[] = "=> <=> ~> -+-> == ::";

static Outline *formula(Outliner *o, Range range, uint32_t depth);

static void add_word(Outliner *o, Outline *outline, const char *word, const PcalToken *token) {
  ARENA_PUSH(&o->t->arena, outline->words, (OutlineWord){word, token});
}

static bool is_bullet(Range range, const PcalToken *token) {
  return pcal_is_among(token, JUNCTIONS) && (token == range.start || !pcal_ends_operand(token - 1));
}

// Adds the tokens, and a word wherever the layout ends an item of a junction list.
static void add_tokens(Outliner *o, Outline *outline, Range range) {
  struct OpenList {
    const PcalToken *bullet;
    int depth;
  };
  VEC(struct OpenList) lists = {0};
  int depth = 0;
  for (const PcalToken *token = range.start; token < range.end; token++) {
    bool ends_anyway = pcal_nesting(token) < 0 || pcal_is_among(token, "THEN ELSE IN , : -> |->");
    // Such as an assertion's message, which may or may not have a line of its own.
    ends_anyway |= token->kind == PCAL_STRING && token > range.start && pcal_is(token - 1, ",");
    bool goes_on = false;
    depth += pcal_nesting(token);
    while (lists.count > 0 && !goes_on) {
      struct OpenList list = lists.items[lists.count - 1];
      if (list.depth <= depth && list.bullet->column < token->column) break;
      goes_on = list.bullet->column == token->column && pcal_is(token, list.bullet->word);
      if (!ends_anyway) add_word(o, outline, goes_on ? " item" : " end", NULL);
      lists.count -= !goes_on;
    }
    if (!goes_on && is_bullet(range, token))
      ARENA_PUSH(&o->t->arena, lists, (struct OpenList){token, depth});
    add_word(o, outline, token->word, token);
  }
}

// The bracket that closes the one at the start, or the range's end.
static const PcalToken *closer(Range range) {
  int depth = 0;
  for (const PcalToken *token = range.start; token < range.end; token++) {
    depth += pcal_nesting(token);
    if (depth == 0) return token;
  }
  return range.end;
}

// The next token that is outside the brackets which this one may open.
static const PcalToken *step(Range range, const PcalToken *token) {
  if (pcal_nesting(token) > 0) token = closer((Range){token, range.end});
  return token < range.end ? token + 1 : range.end;
}

static bool is_in_brackets(Range range) {
  return range.end - range.start > 2 && pcal_is(range.start, "(") && closer(range) == range.end - 1;
}

static bool takes_the_rest(const PcalToken *token) {
  return pcal_is_binder(token) || pcal_is_among(token, "IF CASE LET");
}

// Whether `x = (range)` means the same without its brackets.
static bool is_one_operand(Range range) {
  for (const PcalToken *token = range.start; token < range.end; token = step(range, token)) {
    if (takes_the_rest(token)) return true;
    if (pcal_is_among(token, JUNCTIONS) || pcal_is_among(token, LOOSER)) return false;
  }
  return true;
}

static int by_word(const void *a, const void *b) {
  return strcmp(((const OutlineWord *)a)->word, ((const OutlineWord *)b)->word);
}

// Returns NULL unless the range has only names with commas, perhaps as a tuple.
static Outline *variable_list(Outliner *o, const char *heading, Range range) {
  if (range.end - range.start > 2 && pcal_is(range.start, "<<") && pcal_is(range.end - 1, ">>"))
    range = (Range){range.start + 1, range.end - 1};
  if ((range.end - range.start) % 2 == 0) return NULL;
  Outline *list = NEW(&o->t->arena, Outline);
  add_word(o, list, heading, NULL);
  for (const PcalToken *token = range.start; token < range.end; token++) {
    bool is_name = (token - range.start) % 2 == 0;
    if (is_name ? token->kind != PCAL_NAME : !pcal_is(token, ",")) return NULL;
    if (is_name) add_word(o, list, token->word, token);
  }
  qsort(list->words.items + 1, list->words.count - 1, sizeof(OutlineWord), by_word);
  return list;
}

static Outline *unchanged(Outliner *o, Range range) {
  const PcalToken *first = range.start;
  if (range.end - first == 4 && pcal_is(first + 1, "'") && pcal_is(first + 2, "=") &&
      first->text == first[3].text)
    return variable_list(o, "UNCHANGED", (Range){first, first + 1});
  if (range.end - first < 2 || !pcal_is(first, "UNCHANGED")) return NULL;
  return variable_list(o, "UNCHANGED", (Range){first + 1, range.end});
}

static Outline *plain(Outliner *o, Range range) {
  Outline *outline = NEW(&o->t->arena, Outline);
  if (range.end - range.start > 3 && range.start->kind == PCAL_NAME) {
    const PcalToken *sign = range.start + 1 + pcal_is(range.start + 1, "'");
    Range inside = {sign + 2, range.end - 1};
    if (pcal_is_among(sign, "= \\in") && is_in_brackets((Range){sign + 1, range.end}) &&
        is_one_operand(inside)) {
      add_tokens(o, outline, (Range){range.start, sign + 1});
      range = inside;
    }
  }
  add_tokens(o, outline, range);
  return outline;
}

static bool is_word(const Outline *outline, const char *word) {
  return outline->words.count == 1 && strcmp(outline->words.items[0].word, word) == 0;
}

static void add_part(Outliner *o, Outline *junction, Range range, uint32_t depth) {
  Outline *part = formula(o, range, depth + 1);
  if (is_word(part, "TRUE") && strcmp(junction->junction, "/\\") == 0) return;
  bool is_alike = part->junction && strcmp(part->junction, junction->junction) == 0;
  pcal_spend(o->t, part->parts.count / WORDS_PER_TICK);
  for (uint32_t i = 0; is_alike && i < part->parts.count; i++)
    ARENA_PUSH(&o->t->arena, junction->parts, part->parts.items[i]);
  if (!is_alike) ARENA_PUSH(&o->t->arena, junction->parts, part);
}

typedef VEC(const PcalToken *) Cuts;

static Cuts bullets_of(Outliner *o, Range range) {
  Cuts cuts = {0};
  for (const PcalToken *token = range.start; token < range.end; token++) {
    if (token->column > range.start->column) continue;
    if (token->column < range.start->column || !pcal_is(token, range.start->word)) return (Cuts){0};
    ARENA_PUSH(&o->t->arena, cuts, token);
  }
  return cuts;
}

static Cuts infixes_of(Outliner *o, Range range) {
  Cuts cuts = {0};
  for (const PcalToken *token = range.start; token < range.end && !takes_the_rest(token);
       token = step(range, token)) {
    if (pcal_is_among(token, LOOSER) || is_bullet(range, token)) return (Cuts){0};
    if (!pcal_is_among(token, JUNCTIONS)) continue;
    if (cuts.count > 0 && !pcal_is(token, cuts.items[0]->word)) return (Cuts){0};
    ARENA_PUSH(&o->t->arena, cuts, token);
  }
  return cuts;
}

static Outline *junction(Outliner *o, Range range, uint32_t depth) {
  bool has_bullets = is_bullet(range, range.start);
  Cuts cuts = has_bullets ? bullets_of(o, range) : infixes_of(o, range);
  if (cuts.count == 0) return NULL;
  Outline *outline = NEW(&o->t->arena, Outline);
  outline->junction = cuts.items[0]->word;
  if (!has_bullets) add_part(o, outline, (Range){range.start, cuts.items[0]}, depth);
  for (uint32_t i = 0; i < cuts.count; i++)
    add_part(o, outline,
             (Range){cuts.items[i] + 1, i + 1 < cuts.count ? cuts.items[i + 1] : range.end}, depth);
  if (outline->parts.count > 0)
    return outline->parts.count == 1 ? outline->parts.items[0] : outline;
  outline->junction = NULL;
  add_word(o, outline, "TRUE", NULL);
  return outline;
}

// The word that belongs to the construct which starts the range, or NULL.
static const PcalToken *partner(Range range, const char *word) {
  int open = 0;
  bool is_binder = pcal_is_binder(range.start);
  for (const PcalToken *token = range.start; token < range.end; token = step(range, token)) {
    open += is_binder ? pcal_is_binder(token) : pcal_is(token, range.start->word);
    if (pcal_is(token, word) && --open == 0) return token;
  }
  return NULL;
}

// IF, LET or a quantifier.
static Outline *construct(Outliner *o, Range range, uint32_t depth) {
  if (!pcal_is_among(range.start, "IF LET \\A \\E")) return NULL;
  bool is_if = pcal_is(range.start, "IF");
  const char *word = pcal_is(range.start, "LET") ? "IN" : ":";
  const PcalToken *body = partner(range, is_if ? "THEN" : word);
  const PcalToken *end = is_if ? partner(range, "ELSE") : range.end;
  if (!body || !end || end < body) return NULL;
  Outline *outline = NEW(&o->t->arena, Outline);
  add_tokens(o, outline, (Range){range.start, body + 1});
  ARENA_PUSH(&o->t->arena, outline->parts, formula(o, (Range){body + 1, end}, depth + 1));
  if (is_if)
    ARENA_PUSH(&o->t->arena, outline->parts, formula(o, (Range){end + 1, range.end}, depth + 1));
  return outline;
}

static Outline *formula(Outliner *o, Range range, uint32_t depth) {
  pcal_spend(o->t, (size_t)(range.end - range.start) / WORDS_PER_TICK);
  if (range.start == range.end || depth > LIMIT_DEPTH) return plain(o, range);
  if (is_in_brackets(range)) return formula(o, (Range){range.start + 1, range.end - 1}, depth + 1);
  if (range.end - range.start == 1 && pcal_is(range.start, "Terminating") && o->terminating)
    return o->terminating;
  Outline *outline = junction(o, range, depth);
  if (!outline) outline = construct(o, range, depth);
  if (!outline) outline = unchanged(o, range);
  return outline ? outline : plain(o, range);
}

// What follows `name ==` or `name(self) ==`, or NULL.
static const PcalToken *body_after(const PcalToken *name) {
  if (name->kind != PCAL_NAME) return NULL;
  const PcalToken *sign = name + 1;
  if (pcal_is(sign, "(") && pcal_is(sign + 1, "self") && pcal_is(sign + 2, ")")) sign += 3;
  return pcal_is(sign, "==") ? sign + 1 : NULL;
}

static bool declares_variables(const PcalToken *token) {
  return pcal_is_among(token, "VARIABLE VARIABLES") && token[1].kind == PCAL_NAME;
}

static const PcalToken *unit_end(const PcalToken *first, uint32_t margin) {
  const PcalToken *end = first + 1;
  if (declares_variables(first)) {
    for (end++; pcal_is(end, ",") && end[1].kind == PCAL_NAME;) end += 2;
    return end;
  }
  while (end->kind != PCAL_END &&
         !(end->column <= margin && (body_after(end) || declares_variables(end))))
    end++;
  return end;
}

static Outline *unit(Outliner *o, Range range) {
  if (declares_variables(range.start))
    return variable_list(o, "VARIABLES", (Range){range.start + 1, range.end});
  const PcalToken *start = body_after(range.start);
  if (!start || start > range.end) return plain(o, range);
  Range rest = {start, range.end};
  Outline *outline = NEW(&o->t->arena, Outline);
  add_tokens(o, outline, (Range){range.start, start});
  Outline *body = pcal_is(range.start, "vars") ? variable_list(o, "<<", rest) : NULL;
  if (!body) body = formula(o, rest, 0);
  ARENA_PUSH(&o->t->arena, outline->parts, body);
  return outline;
}

Outlines pcal_outline(Translator *t, PcalTokens tokens) {
  Outliner o = {.t = t};
  Outlines units = {0};
  for (const PcalToken *first = tokens.items, *end = NULL; first->kind != PCAL_END; first = end) {
    end = unit_end(first, tokens.items[0].column);
    Outline *outline = unit(&o, (Range){first, end});
    outline->first = first;
    // Older translators have its body in Next.
    if (pcal_is(first, "Terminating") && outline->words.count == 2 && outline->parts.count == 1 &&
        !o.terminating) {
      o.terminating = outline->parts.items[0];
    } else {
      ARENA_PUSH(&t->arena, units, outline);
    }
  }
  return units;
}
