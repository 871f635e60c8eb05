// Lays out a translation's text, and makes its map.
#include "front/pluscal/writer.h"

static void check_size(PcalWriter *w, size_t more) {
  pcal_spend(w->t, 1);
  if (w->text.bytes.count + more + w->t->file->length > LIMIT_FILE_BYTES)
    pcal_fail(w->t, w->t->header, "split the algorithm, or nest its statements less deeply",
              "with its translation, the file would be larger than the limit of %d MiB",
              LIMIT_FILE_BYTES >> 20);
}

static void pad_to(PcalWriter *w, uint32_t column) {
  if (column <= w->column) return;
  check_size(w, column - w->column);
  text_repeat(&w->text, ' ', column - w->column);
  w->column = column;
}

void pcal_put(PcalWriter *w, const char *text) {
  size_t length = strlen(text);
  check_size(w, length);
  Span span = {w->text.bytes.count, w->text.bytes.count + (uint32_t)length};
  text_bytes(&w->text, text, length);
  w->column += (uint32_t)utf8_length(text, length);
  if (w->map.count > 0 && w->map.items[w->map.count - 1].origin == w->origin) {
    w->map.items[w->map.count - 1].span.end = span.end;
  } else {
    ARENA_PUSH(&w->t->arena, w->map, (Generated){span, .origin = w->origin});
  }
}

void pcal_put_name(PcalWriter *w, const Name *name) {
  pcal_enter_place(w, name->span);
  pcal_put(w, name->text);
  pcal_leave(w);
}

void pcal_put_quoted(PcalWriter *w, const char *text) {
  pcal_put(w, "\"");
  pcal_put(w, text);
  pcal_put(w, "\"");
}

void pcal_new_line(PcalWriter *w, uint32_t column) {
  text_char(&w->text, '\n');
  w->column = 0;
  pad_to(w, column);
}

void pcal_blank_line(PcalWriter *w) {
  pcal_new_line(w, 0);
  pcal_new_line(w, 0);
}

void pcal_bullet(PcalWriter *w, const char *bullet, uint32_t column) {
  if (w->column > column) pcal_new_line(w, column);
  pcal_put(w, bullet);
  pcal_put(w, " ");
}

void pcal_separate(PcalWriter *w, const char *separator, const char *next, uint32_t column) {
  pcal_put(w, separator);
  if (w->column + strlen(next) + 2 > w->algorithm->options.line_width) {
    pcal_new_line(w, column);
  } else {
    pcal_put(w, " ");
  }
}

void pcal_put_variables(PcalWriter *w, const VariableSet *set) {
  uint32_t column = w->column;
  bool is_first = true;
  for (uint32_t i = 0; i < w->algorithm->variables.count; i++) {
    const PcalVariable *variable = w->algorithm->variables.items[i];
    if (!variables_have(set, variable)) continue;
    if (!is_first) pcal_separate(w, ",", variable->name.text, column);
    is_first = false;
    pcal_put(w, variable->name.text);
  }
}

static void enter(PcalWriter *w, SourceOrigin origin) {
  origin.parent = w->origin;
  w->origin = arena_copy(w->t->sources->arena, &origin, 1, sizeof origin);
}

void pcal_enter(PcalWriter *w, Span span) { enter(w, (SourceOrigin){.span = span}); }

void pcal_enter_place(PcalWriter *w, Span span) {
  enter(w, (SourceOrigin){span, .is_only_a_place = true});
}

void pcal_leave(PcalWriter *w) { w->origin = w->origin->parent; }

typedef struct {
  uint32_t margin, edge; // the column of the expression's left edge: here, and in its own layout
  uint32_t line;
} Layout;

static void put_token(PcalWriter *w, Layout *layout, const PcalToken *token) {
  for (uint32_t i = 0; i < MIN(token->line - layout->line, 2); i++) pcal_new_line(w, 0);
  layout->line = token->line;
  pad_to(w, layout->margin + (token->column - layout->edge));
  pcal_put(w, token->text);
}

// These all stand for one token of the expression's own text: itself, or a macro's parameter.
static void put_group(PcalWriter *w, Layout *layout, const PcalToken *tokens, uint32_t count) {
  bool is_from_one_text = true;
  for (uint32_t i = 1; i < count; i++)
    is_from_one_text &= tokens[i].substitutions == tokens[0].substitutions;
  enter(w, (SourceOrigin){tokens->place, .is_in_order = is_from_one_text});
  for (uint32_t i = 0; i < count; i++) {
    if (tokens[i].substitutions > 0) pcal_enter(w, tokens[i].span);
    put_token(w, layout, &tokens[i]);
    if (tokens[i].substitutions > 0) pcal_leave(w);
  }
  pcal_leave(w);
}

void pcal_put_verbatim(PcalWriter *w, Expression expression) {
  PcalTokens tokens = expression.tokens;
  if (tokens.count == 0) return;
  Layout layout = {w->column, expression_left_edge(expression), tokens.items[0].line};
  enter(w, (SourceOrigin){expression.span, .is_in_order = true});
  for (uint32_t i = 0, end = 0; i < tokens.count; i = end) {
    while (end < tokens.count && spans_equal(tokens.items[end].place, tokens.items[i].place)) end++;
    put_group(w, &layout, &tokens.items[i], end - i);
  }
  pcal_leave(w);
}

static Expression read_variable(void *data, const PcalToken *name) {
  PcalWriter *w = data;
  const Algorithm *algorithm = w->algorithm;
  const PcalVariable *variable = pcal_variable(algorithm, w->body, name->text);
  Expression result = {0};
  if (!variable) return result;
  expression_append_word(w->t, &result, variable->name.text, 0, name);
  if (variables_have(&w->changed, variable)) expression_append_word(w->t, &result, "'", 0, name);
  // An algorithm that reads these two subscripts them itself.
  bool is_whole = variable == algorithm->pc || variable == algorithm->stack;
  if (variable->is_by_process && !is_whole && w->self.tokens.count > 0) {
    expression_append_word(w->t, &result, "[", 0, name);
    expression_append(w->t, &result, w->self, 0, name);
    expression_append_word(w->t, &result, "]", 0, name);
  }
  return result;
}

void pcal_put_expression(PcalWriter *w, Expression expression) {
  pcal_put_verbatim(w, expression_replace(w->t, expression, read_variable, w));
}

void pcal_put_operand(PcalWriter *w, Expression expression) {
  bool has_brackets = expression_needs_brackets(expression);
  if (has_brackets) pcal_put(w, "(");
  pcal_put_expression(w, expression);
  if (has_brackets) pcal_put(w, ")");
}

void pcal_put_subscript(PcalWriter *w, const PcalVariable *variable) {
  if (!variable->is_by_process) return;
  PcalTokens tokens = w->self.tokens;
  Layout layout = {w->column + 1, expression_left_edge(w->self), tokens.items[0].line};
  pcal_put(w, "[");
  for (uint32_t i = 0; i < tokens.count; i++) put_token(w, &layout, &tokens.items[i]);
  pcal_put(w, "]");
}

bool pcal_takes_self(const Algorithm *algorithm, const Body *body) {
  return algorithm->has_processes && (body->kind == BODY_PROCEDURE || body->is_set);
}

void pcal_read_as(PcalWriter *w, const Body *body) {
  w->body = body;
  w->self = (Expression){0};
  w->changed = (VariableSet){0};
  if (!body) return;
  if (pcal_takes_self(w->algorithm, body)) {
    expression_append_word(w->t, &w->self, "self", 0, NULL);
  } else {
    w->self = body->identity;
  }
}
