// Compares a repair with its starter: line by line, and by what the properties compute.
#include "teach/locks.h"

#include "check/languages.h"

#include <string.h>

// How the text so far leaves what follows it.
typedef struct {
  const char *at;         // where reading goes on, which may be past the line at hand
  int depth, least_depth; // of brackets
  LexemeKind unclosed;    // what reaches into the next line
} Nesting;

// Each line without the spaces at its ends, and none of the empty ones at the end.
static Strings split_lines(Arena *arena, const char *text) {
  static const char MARK[] = "\xEF\xBB\xBF";
  Strings lines = {0};
  if (strncmp(text, MARK, strlen(MARK)) == 0) text += strlen(MARK);
  while (*text) {
    text += strspn(text, " \t");
    size_t length = strcspn(text, "\r\n");
    const char *next =
        text + length + (text[length] == '\r' && text[length + 1] == '\n' ? 2 : text[length] != 0);
    while (length > 0 && strchr(" \t", text[length - 1])) length--;
    ARENA_PUSH(arena, lines, arena_string(arena, text, length));
    text = next;
  }
  while (lines.count > 0 && !*lines.items[lines.count - 1]) lines.count--;
  return lines;
}

// The lines as one text. The result says where each starts in it, and where the last ends.
static const char **join_lines(Arena *arena, Strings lines) {
  Text text = {.cx = arena->cx};
  for (uint32_t i = 0; i < lines.count; i++) text_format(&text, "%s\n", lines.items[i]);
  const char **starts = NEW_ARRAY(arena, const char *, lines.count + 1);
  starts[0] = text_keep(&text, arena);
  for (uint32_t i = 0; i < lines.count; i++) starts[i + 1] = strchr(starts[i], '\n') + 1;
  return starts;
}

// Reads on to `end`, which is the start of a line.
static void follow_nesting(Nesting *nesting, const Syntax *syntax, const char *end) {
  while (nesting->at < end) {
    Lexeme lexeme = syntax->skip(nesting->at);
    nesting->depth += (strchr("([{", *nesting->at) != NULL) - (strchr(")]}", *nesting->at) != NULL);
    nesting->least_depth = MIN(nesting->least_depth, nesting->depth);
    nesting->unclosed = lexeme.kind;
    nesting->at += MAX(lexeme.length, 1);
  }
}

static bool leaves_alike(Nesting answer, Nesting starter) {
  return answer.depth == starter.depth && answer.least_depth >= starter.least_depth &&
         answer.unclosed == starter.unclosed;
}

// Whether the starter's lines from `from` up to `to` come next in the answer.
static bool continues(Strings answer, uint32_t at, Strings starter, uint32_t from, uint32_t to) {
  for (; from < to; from++, at++) {
    if (at >= answer.count || strcmp(answer.items[at], starter.items[from]) != 0) return false;
  }
  return true;
}

static const char *complain(Arena *arena, uint32_t from, uint32_t to, bool is_there) {
  const char *lines = from + 1 == to
                          ? arena_format(arena, "line %u", (unsigned)to)
                          : arena_format(arena, "lines %u to %u", (unsigned)from + 1, (unsigned)to);
  if (from == to) lines = "the end";
  return arena_format(
      arena,
      is_there ? "a bracket, a comment or a string does not match up before %s of the starting spec"
               : "the locked text at %s of the starting spec was changed",
      lines);
}

const char *locks_broken(Arena *arena, const Exercise *exercise, const char *text) {
  Strings starter = split_lines(arena, exercise->entry->text);
  Strings answer = split_lines(arena, text);
  LineRanges ranges = exercise->editable;
  const SpecFile *entry = exercise->entry;
  const Syntax *syntax = language_of(entry->path, entry->text, strlen(entry->text))->syntax;
  const char **starter_starts = join_lines(arena, starter);
  const char **answer_starts = join_lines(arena, answer);
  uint32_t at = ranges.count > 0 ? MIN(ranges.items[0].first - 1, starter.count) : starter.count;
  if (!continues(answer, 0, starter, 0, at)) return complain(arena, 0, at, false);
  for (uint32_t i = 0; i < ranges.count; i++) {
    bool is_last = i + 1 == ranges.count;
    uint32_t from = MIN(ranges.items[i].last, starter.count);
    uint32_t to = is_last ? starter.count : MIN(ranges.items[i + 1].first - 1, starter.count);
    Nesting wanted = {.at = starter_starts[MIN(ranges.items[i].first - 1, from)]};
    follow_nesting(&wanted, syntax, starter_starts[from]);
    Nesting nesting = {.at = answer_starts[at]};
    for (bool is_there = false;; at++) {
      context_tick(arena->cx);
      bool matches = (!is_last || at + (to - from) == answer.count) &&
                     continues(answer, at, starter, from, to);
      if (matches && leaves_alike(nesting, wanted)) break;
      is_there |= matches;
      if (at >= answer.count) return complain(arena, from, to, is_there);
      follow_nesting(&nesting, syntax, answer_starts[at + 1]);
    }
    at += to - from;
  }
  return at == answer.count ? NULL : complain(arena, 0, at, false);
}

bool locks_hold(Arena *arena, const Exercise *exercise, const char *text) {
  for (uint32_t i = 0; i < exercise->files.count; i++) {
    const SpecFile *file = &exercise->files.items[i];
    if (file != exercise->entry && strstr(file->text, text)) return true;
  }
  Strings lines = split_lines(arena, exercise->entry->text);
  LineRanges ranges = exercise->editable;
  for (uint32_t line = 1, at = 0; line <= lines.count; line++) {
    at += at < ranges.count && line > ranges.items[at].last;
    bool is_locked = at == ranges.count || line < ranges.items[at].first;
    if (is_locked && strstr(lines.items[line - 1], text)) return true;
  }
  return false;
}

typedef struct {
  VEC(Span) spans;
  bool *is_visited; // by expression
} Places;

static bool overlaps(const Places *places, Span span) {
  for (uint32_t i = 0; i < places->spans.count; i++) {
    if (span.start < places->spans.items[i].end && places->spans.items[i].start < span.end)
      return true;
  }
  return false;
}

static bool expr_overlaps(const Places *places, const Expr *expr) {
  if (places->is_visited[expr->id]) return false;
  places->is_visited[expr->id] = true;
  if (overlaps(places, expr->span) ||
      (expr->definition && overlaps(places, expr->definition->span)))
    return true;
  for (uint32_t i = 0; i < expr->count; i++) {
    if (expr_overlaps(places, expr->operands[i])) return true;
  }
  return expr->op == OP_CALL && expr_overlaps(places, expr->function->body);
}

static bool entry_overlaps(Places places, const Model *model, const Entry *entry) {
  places.is_visited = memory_new(model->arena->cx, model->node_count, sizeof(bool));
  bool does = overlaps(&places, entry->span) || expr_overlaps(&places, entry->function->body);
  memory_free(model->arena->cx, places.is_visited);
  return does;
}

bool entry_is_editable(const Exercise *exercise, const Model *model, const Entry *entry) {
  const Source *source = model->sources->files.items[0];
  Words starts = source->line_starts;
  Places places = {0};
  for (uint32_t i = 0; i < exercise->editable.count; i++) {
    LineRange range = exercise->editable.items[i];
    uint32_t start = range.first <= starts.count ? starts.items[range.first - 1] : source->length;
    uint32_t end = range.last < starts.count ? starts.items[range.last] : source->length;
    ARENA_PUSH(model->arena, places.spans, (Span){source->base + start, source->base + end});
  }
  return entry_overlaps(places, model, entry);
}

bool entry_uses_place(const Model *model, const Entry *entry, Span place) {
  return entry_overlaps((Places){.spans = {&place, 1, 1}}, model, entry);
}

typedef struct {
  Arena *arena;
  Text text;
  Table numbers; // of the functions written so far
  uint32_t functions;
  bool asks_enabled;
} Printer;

static void print_name(Printer *p, const char *name) {
  if (name) text_format(&p->text, " %zu:%s", strlen(name), name);
}

static void print_expr(Printer *p, const Expr *expr);

static void print_function(Printer *p, const Function *function) {
  uint32_t *number = table_get(&p->numbers, function, NULL);
  if (number) {
    text_format(&p->text, " f%u", (unsigned)*number);
    return;
  }
  number = NEW(p->arena, uint32_t);
  *number = p->functions++;
  table_put(p->arena, &p->numbers, function, NULL, number);
  print_expr(p, function->body);
}

static void print_expr(Printer *p, const Expr *expr) {
  // These have a name, and their index would change with an unrelated variable or field.
  bool is_named = expr->op == OP_VARIABLE || expr->op == OP_ASSIGN || expr->op == OP_FIELD ||
                  expr->op == OP_WITH;
  bool is_action = expr->op == OP_CALL && expr->flags & EXPR_ASSIGNS && expr->definition;
  p->asks_enabled |= expr->op == OP_ENABLED;
  text_format(&p->text, "(%d %u %u", (int)expr->op, is_named ? 0 : (unsigned)expr->index,
              (unsigned)expr->arity);
  print_name(p, is_action ? expr->definition->name : expr->text);
  if (expr->op == OP_CALL && !is_action) print_function(p, expr->function);
  for (uint32_t i = 0; i < expr->count; i++) {
    if (expr->op == OP_RECORD) print_name(p, expr->labels[i]);
    print_expr(p, expr->operands[i]);
  }
  text_char(&p->text, ')');
}

const char *entry_fingerprint(Arena *arena, const Entry *entry, bool *asks_enabled) {
  Printer p = {.arena = arena, .text = {.cx = arena->cx}};
  print_name(&p, entry->name);
  print_function(&p, entry->function);
  *asks_enabled |= p.asks_enabled;
  return text_keep(&p.text, arena);
}
