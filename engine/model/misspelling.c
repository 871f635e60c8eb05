#include "model/misspelling.h"

#include "base/json_writer.h"
#include "base/limits.h"

#include <ctype.h>
#include <string.h>

typedef enum { USE_IN_SPEC, USE_COMPARED, USE_GIVEN_BY_BRANCH, USE_COUNT } Use;

typedef struct {
  const Expr *string;
  const Expr *parent; // or NULL
} Mention;

typedef struct {
  const Model *model;
  Pool pool;
  Table uses[USE_COUNT]; // by interned string
  Table visited;         // functions
  Strings known;         // what a misspelling may stand for
  VEC(Mention) mentions; // in the properties
} Survey;

static bool is_used(Survey *s, const char *text, Use use) {
  return table_get(&s->uses[use], pool_string(&s->pool, text), NULL);
}

static void note_use(Survey *s, const char *text, Use use) {
  if (is_used(s, text, use)) return;
  table_put(s->model->arena, &s->uses[use], pool_string(&s->pool, text), NULL, s);
  if (use != USE_COMPARED) ARENA_PUSH(s->model->arena, s->known, text);
}

static Use use_of_operand(const Expr *expr, uint32_t i, Use use) {
  if (use == USE_IN_SPEC) return use;
  if ((expr->op == OP_IF || expr->op == OP_MATCH) && i > 0) return USE_GIVEN_BY_BRANCH;
  return expr->op == OP_LAMBDA ? use : USE_COMPARED;
}

static void survey(Survey *s, const Expr *expr, const Expr *parent, Use use) {
  context_tick(s->model->arena->cx);
  if (expr->op == OP_STR) {
    note_use(s, expr->text, use);
    if (use != USE_IN_SPEC) ARENA_PUSH(s->model->arena, s->mentions, (Mention){expr, parent});
  }
  for (uint32_t i = 0; expr->op == OP_FIELD_NAMES && i < expr->operands[0]->type->count; i++)
    note_use(s, expr->operands[0]->type->parts[i].name, USE_IN_SPEC);
  // The label of a `q::debug` is only printed.
  for (uint32_t i = expr->op == OP_DEBUG ? expr->count - 1 : 0; i < expr->count; i++)
    survey(s, expr->operands[i], expr, use_of_operand(expr, i, use));
  if (expr->op != OP_CALL || table_get(&s->visited, expr->function, NULL)) return;
  table_put(s->model->arena, &s->visited, expr->function, NULL, s);
  survey(s, expr->function->body, NULL, use);
}

static bool is_same_letter(char a, char b) {
  return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// A swap of neighbours is one edit, and a change of case is none.
static bool is_within(const char *a, const char *b, size_t edits) {
  for (; *a && is_same_letter(*a, *b); a++) b++;
  if (edits == 0 || (!*a && !*b)) return !*a && !*b;
  bool is_swap = *a && *b && is_same_letter(a[1], *b) && is_same_letter(*a, b[1]);
  return (*a && is_within(a + 1, b, edits - 1)) || (*b && is_within(a, b + 1, edits - 1)) ||
         (*a && *b && is_within(a + 1, b + 1, edits - 1)) ||
         (is_swap && is_within(a + 2, b + 2, edits - 1));
}

// Nobody misspells a string beside its right spelling.
static bool is_listed_with(Mention mention, const char *other) {
  const Expr *list = mention.parent;
  for (uint32_t i = 0; list && (list->op == OP_SET_OF || list->op == OP_LIST_OF) && i < list->count;
       i++) {
    if (list->operands[i]->op == OP_STR && strcmp(list->operands[i]->text, other) == 0) return true;
  }
  return false;
}

// The edits must leave most of the string, since "a" is no misspelling of "b".
static const char *nearest(const Survey *s, Mention mention) {
  enum { MOST_EDITS = 2 };
  const char *text = mention.string->text;
  for (size_t edits = 0; edits <= MOST_EDITS; edits++) {
    for (uint32_t i = 0; i < s->known.count; i++) {
      const char *other = s->known.items[i];
      context_tick(s->model->arena->cx);
      if (is_within(text, other, edits) && 2 * edits < MAX(strlen(text), strlen(other)) &&
          strcmp(text, other) != 0 && !is_listed_with(mention, other))
        return other;
    }
  }
  return NULL;
}

static const char *quoted(Arena *arena, const char *string) {
  enum { LONGEST = 80 };
  Text text = {.cx = arena->cx};
  json_quote(&text, string);
  text_shorten(&text, LONGEST);
  return text_keep(&text, arena);
}

// A property may work a string out, and then compare with it.
static bool is_explained(Survey *s, const char *text) {
  return is_used(s, text, USE_IN_SPEC) ||
         (is_used(s, text, USE_COMPARED) && is_used(s, text, USE_GIVEN_BY_BRANCH));
}

void misspellings_report(const Model *model) {
  Arena *arena = model->arena;
  Survey s = {.model = model, .pool = {.arena = arena}};
  survey(&s, model->init.function->body, NULL, USE_IN_SPEC);
  survey(&s, model->step.function->body, NULL, USE_IN_SPEC);
  for (uint32_t i = 0; i < model->strings.count; i++)
    note_use(&s, model->strings.items[i], USE_IN_SPEC);
  const Entries kinds[] = {model->invariants, model->observations, model->temporal, model->goals,
                           model->constraints};
  for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
    for (uint32_t i = 0; i < kinds[kind].count; i++) {
      const Entry *entry = &kinds[kind].items[i];
      if (entry->selected) survey(&s, entry->function->body, NULL, USE_COMPARED);
    }
  }
  for (uint32_t i = 0; i < s.mentions.count && model->sources->mistakes.count < LIMIT_ERRORS; i++) {
    const Expr *string = s.mentions.items[i].string;
    const char *near = is_explained(&s, string->text) ? NULL : nearest(&s, s.mentions.items[i]);
    if (!near) continue;
    report_mistake(
        model->sources,
        (Diagnostic){.code = "MISSPELT_STRING",
                     .span = string->span,
                     .message =
                         arena_format(arena, "only a property has the string %s; did you mean %s?",
                                      quoted(arena, string->text), quoted(arena, near)),
                     .hint = "correct it; if it is meant, write it outside the properties too"});
  }
}
