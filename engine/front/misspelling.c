// Finds a string in a property that is a near miss of one that the spec uses.
#include "front/misspelling.h"

#include "base/json_writer.h"
#include "base/limits.h"
#include "eval/natives.h"

#include <ctype.h>
#include <string.h>

// The first two are in `init` and `step`, and the last two in properties.
typedef enum { USE_IN_SPEC, USE_IN_GUARD, USE_COMPARED, USE_GIVEN_BY_BRANCH, USE_COUNT } Use;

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
  Exprs guards;          // the strings that the step compares the state with
} Survey;

static bool is_used(Survey *s, const char *text, Use use) {
  return table_get(&s->uses[use], pool_string(&s->pool, text), NULL);
}

static void note_use(Survey *s, const char *text, Use use) {
  if (is_used(s, text, use)) return;
  table_put(s->model->arena, &s->uses[use], pool_string(&s->pool, text), NULL, s);
  if (use == USE_IN_SPEC || use == USE_GIVEN_BY_BRANCH) ARENA_PUSH(s->model->arena, s->known, text);
}

static Use use_of_operand(const Expr *expr, uint32_t i, Use use) {
  if (use == USE_IN_GUARD)
    return expr->op == OP_VARIANT || expr->op == OP_SET_OF ? use : USE_IN_SPEC;
  bool compares = op_is(expr->op, CLASS_EQUALITY) || expr->op == OP_IN || expr->op == OP_CONTAINS;
  bool is_test = compares && expr->operands[!i]->flags & EXPR_READS;
  if (use == USE_IN_SPEC) return is_test ? USE_IN_GUARD : use;
  if ((expr->op == OP_IF || expr->op == OP_MATCH) && i > 0) return USE_GIVEN_BY_BRANCH;
  return expr->op == OP_LAMBDA ? use : USE_COMPARED;
}

static void survey(Survey *s, const Expr *expr, const Expr *parent, Use use) {
  context_tick(s->model->arena->cx);
  // What is only shown, or is in a built-in module, is no spelling of the user's.
  if (expr->op == OP_RAISE) return;
  if (expr->op == OP_STR && use >= USE_COMPARED && s->model->is_untyped &&
      *sources_text(s->model->sources, expr->span.start) != '"')
    return;
  if (expr->op == OP_STR) {
    note_use(s, expr->text, use);
    if (use == USE_IN_GUARD) ARENA_PUSH(s->model->arena, s->guards, expr);
    if (use >= USE_COMPARED) ARENA_PUSH(s->model->arena, s->mentions, (Mention){expr, parent});
  }
  for (uint32_t i = 0; expr->op == OP_FIELD_NAMES && i < expr->operands[0]->type->count; i++)
    note_use(s, expr->operands[0]->type->parts[i].name, USE_IN_SPEC);
  // What a library is given, or an error says, is compared with nothing.
  if ((expr->op == OP_RAISE || expr->op == OP_NATIVE) && use >= USE_COMPARED) use = USE_IN_SPEC;
  // Without types, the name of a field is a string like any other.
  for (uint32_t i = 0; s->model->is_untyped && expr->labels && i < expr->count; i++)
    table_put(s->model->arena, &s->uses[USE_IN_SPEC], pool_string(&s->pool, expr->labels[i]), NULL,
              s);
  // The label of a `q::debug` is only printed, as is the first operand of a native with an effect,
  // unless that names a file or a register. A misspelt key is an error by itself.
  bool has_key = expr->op == OP_AT && expr->operands[1]->op == OP_STR && use >= USE_COMPARED;
  uint32_t first = expr->op == OP_DEBUG ? expr->count - 1
                                        : expr->op == OP_NATIVE && !native_is_pure(expr->index);
  for (uint32_t i = first; i < expr->count - has_key; i++)
    survey(s, expr->operands[i], expr, use_of_operand(expr, i, use));
  if (expr->op != OP_CALL || table_get(&s->visited, expr->function, NULL)) return;
  table_put(s->model->arena, &s->visited, expr->function, NULL, s);
  survey(s, expr->function->body, NULL, use == USE_IN_GUARD ? USE_IN_SPEC : use);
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
bool misspelling_is_near(const char *a, const char *b, size_t edits) {
  size_t length = MAX(strlen(a), strlen(b));
  bool is_swap = length == 2 && edits > 0 && *a && *b && a[0] == b[1] && a[1] == b[0];
  return is_swap || (2 * edits < length && is_within(a, b, edits));
}

static const char *nearest(const Survey *s, Mention mention) {
  const char *text = mention.string->text;
  for (size_t edits = 0; edits <= MOST_EDITS; edits++) {
    const char *found = NULL;
    for (uint32_t i = 0; i < s->known.count; i++) {
      const char *other = s->known.items[i];
      context_tick(s->model->arena->cx);
      if (strcmp(text, other) == 0 || !misspelling_is_near(text, other, edits)) continue;
      if (is_listed_with(mention, other)) return NULL;
      if (!found) found = other;
    }
    if (found) return found;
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

static void report(const Survey *s, const Expr *string, const char *owner, const char *near,
                   const char *hint) {
  Arena *arena = s->model->arena;
  report_mistake(
      s->model->sources,
      (Diagnostic){.code = "MISSPELT_STRING",
                   .span = string->span,
                   .message = arena_format(arena, "only %s has the string %s; did you mean %s?",
                                           owner, quoted(arena, string->text), quoted(arena, near)),
                   .hint = hint});
}

char *misspelling_trim(Arena *arena, const char *text) {
  static const char EDGES[] = " \t.,";
  text += strspn(text, EDGES);
  size_t length = strlen(text);
  while (length > 0 && strchr(EDGES, text[length - 1])) length--;
  return arena_string(arena, text, length);
}

// A machine may well have a rule for a state that it never reaches, such as "s7" beside "s1". So
// only these count here: another case, stray edges, two letters swapped, and in a long word one
// dropped.
static bool is_sure_slip(const char *a, const char *b) {
  enum { LONG_WORD = 5 };
  size_t length = MAX(strlen(a), strlen(b));
  if (strlen(a) < strlen(b)) return is_sure_slip(b, a);
  for (; *a && is_same_letter(*a, *b); a++) b++;
  if (!*a) return length > 0;
  if (length <= 2 || !isalpha((unsigned char)*a)) return false;
  bool is_swap = isalpha((unsigned char)*b) && is_same_letter(a[1], *b) && is_same_letter(*a, b[1]);
  return (is_swap && is_within(a + 2, b + 2, 0)) || (length >= LONG_WORD && is_within(a + 1, b, 0));
}

// Call it while `known` has only what `init` and `step` give.
static void report_guards(Survey *s) {
  Arena *arena = s->model->arena;
  Strings given = {0};
  for (uint32_t i = 0; i < s->known.count; i++)
    ARENA_PUSH(arena, given, misspelling_trim(arena, s->known.items[i]));
  for (uint32_t i = 0; i < s->guards.count; i++) {
    const Expr *string = s->guards.items[i];
    if (is_used(s, string->text, USE_IN_SPEC)) continue;
    const char *text = misspelling_trim(arena, string->text);
    for (uint32_t j = 0; j < given.count; j++) {
      context_tick(arena->cx);
      if (!is_sure_slip(text, given.items[j])) continue;
      report(s, string, "a comparison", s->known.items[j],
             "no step gives it, so it never matches: correct it, or drop the comparison");
      break;
    }
  }
}

// A property may work a string out, and then compare with it.
static bool is_explained(Survey *s, const char *text) {
  return is_used(s, text, USE_IN_SPEC) ||
         (is_used(s, text, USE_COMPARED) && is_used(s, text, USE_GIVEN_BY_BRANCH));
}

// A guard vouches for its string, unless a property uses that very comparison.
static void note_guards(Survey *s) {
  Context *cx = s->model->arena->cx;
  WordTable places = {0};
  for (uint32_t i = 0; i < s->mentions.count; i++)
    *word_table_entry(cx, &places, s->mentions.items[i].string->span.start, 0) = true;
  for (uint32_t i = 0; i < s->guards.count; i++) {
    const Expr *string = s->guards.items[i];
    if (!word_table_get(&places, string->span.start, 0))
      table_put(s->model->arena, &s->uses[USE_IN_SPEC], pool_string(&s->pool, string->text), NULL,
                s);
  }
  word_table_free(cx, &places);
}

// An untyped model does not list the strings of the definitions that it leaves out, such as the
// actions of a module that is extended for its other parts. So the text is asked.
static void note_unused_strings(Survey *s) {
  Sources *sources = s->model->sources;
  Context *cx = sources->arena->cx;
  WordTable places = {0};
  for (uint32_t i = 0; i < s->mentions.count; i++)
    *word_table_entry(cx, &places, s->mentions.items[i].string->span.start, 0) = true;
  for (uint32_t i = 0; i < sources->files.count; i++) {
    const Source *source = sources->files.items[i];
    for (uint32_t at = 0; at < source->length;) {
      Lexeme lexeme = source->syntax->skip(source->text + at);
      if (lexeme.kind == LEXEME_STRING && lexeme.is_closed &&
          !word_table_get(&places, source->base + at, 0))
        table_put(sources->arena, &s->uses[USE_IN_SPEC],
                  pool_intern(&s->pool, source->text + at + 1, lexeme.length - 2), NULL, s);
      at += lexeme.kind == LEXEME_NONE ? 1 : (uint32_t)lexeme.length;
    }
  }
  word_table_free(cx, &places);
}

void misspellings_report(const Model *model) {
  Arena *arena = model->arena;
  Survey s = {.model = model, .pool = {.arena = arena}};
  survey(&s, model->init.function->body, NULL, USE_IN_SPEC);
  survey(&s, model->step.function->body, NULL, USE_IN_SPEC);
  report_guards(&s);
  for (uint32_t i = 0; i < model->strings.count; i++)
    note_use(&s, model->strings.items[i], USE_IN_SPEC);
  s.visited = (Table){0};
  const Entries kinds[] = {model->invariants, model->observations, model->temporal, model->goals,
                           model->constraints};
  for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
    for (uint32_t i = 0; i < kinds[kind].count; i++) {
      const Entry *entry = &kinds[kind].items[i];
      if (entry->selected) survey(&s, entry->function->body, NULL, USE_COMPARED);
    }
  }
  for (uint32_t i = 0; i < model->safety.count; i++) {
    const Safety *safety = &model->safety.items[i];
    const Function *const parts[] = {safety->initially, safety->always, safety->each_step};
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
      if (parts[part]) survey(&s, parts[part]->body, NULL, USE_COMPARED);
    }
  }
  note_guards(&s);
  if (model->is_untyped) note_unused_strings(&s);
  for (uint32_t i = 0; i < s.mentions.count && model->sources->mistakes.count < LIMIT_ERRORS; i++) {
    const Expr *string = s.mentions.items[i].string;
    const char *near = is_explained(&s, string->text) ? NULL : nearest(&s, s.mentions.items[i]);
    if (near)
      report(&s, string, "a property", near,
             "correct it; if it is meant, write it outside the properties too");
  }
}
