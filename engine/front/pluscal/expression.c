// Joins expressions and replaces names in them, keeping junction lists aligned.
#include "front/pluscal/expression.h"

uint32_t expression_left_edge(Expression expression) {
  uint32_t edge = UINT32_MAX;
  for (uint32_t i = 0; i < expression.tokens.count; i++)
    edge = MIN(edge, expression.tokens.items[i].column);
  return edge;
}

static const PcalToken *last_token(const Expression *expression) {
  return &expression->tokens.items[expression->tokens.count - 1];
}

static uint32_t end_column(const Expression *expression) {
  if (expression->tokens.count == 0) return 0;
  return last_token(expression)->column + last_token(expression)->width;
}

static void place(Translator *t, Expression *whole, Expression part, uint32_t line, uint32_t column,
                  const PcalToken *like) {
  pcal_spend(t, part.tokens.count);
  uint32_t edge = expression_left_edge(part);
  for (uint32_t i = 0; i < part.tokens.count; i++) {
    PcalToken token = part.tokens.items[i];
    if ((uint64_t)token.column - edge + column + token.width > LIMIT_FILE_BYTES)
      pcal_spend(t, LIMIT_FRONT_END_WORK);
    token.line = line + (token.line - part.tokens.items[0].line);
    token.column = column + (token.column - edge);
    if (like) {
      token.span = like->span;
      token.place = like->place;
      token.substitutions = like->substitutions;
    }
    ARENA_PUSH(&t->arena, whole->tokens, token);
  }
}

void expression_append(Translator *t, Expression *whole, Expression part, uint32_t gap,
                       const PcalToken *like) {
  uint32_t line = whole->tokens.count > 0 ? last_token(whole)->line : 0;
  place(t, whole, part, line, end_column(whole) + gap, like);
}

void expression_append_word(Translator *t, Expression *whole, const char *word, uint32_t gap,
                            const PcalToken *like) {
  PcalToken token = {.kind = pcal_is_name_character(*word) ? PCAL_NAME : PCAL_SYMBOL,
                     .width = (uint32_t)utf8_length(word, strlen(word))};
  token.text = token.word = pool_string(&t->names, word);
  expression_append(t, whole, (Expression){.tokens = {&token, 1, 1}}, gap, like);
}

static bool is_field(PcalTokens tokens, uint32_t index) {
  if (index == 0) return false;
  const PcalToken *before = &tokens.items[index - 1];
  if (pcal_is(before, ".")) return true;
  return index + 1 < tokens.count && pcal_is_among(before, "[ ,") &&
         pcal_is_among(&tokens.items[index + 1], ": |->");
}

// How far a token has moved to the right.
typedef struct {
  uint32_t column, shift;
} Move;

// A line moves as far as the nearest token above it that does not start to its right. In an
// expression of several lines no token moves less than one to its left, so a shorter replacement is
// padded. Thus whatever was left of a bullet, under it, or right of it, stays so.
Expression expression_replace(Translator *t, Expression expression, Replacer *replace, void *data) {
  PcalTokens tokens = expression.tokens;
  if (tokens.count == 0) return expression;
  bool is_one_line = tokens.items[0].line == last_token(&expression)->line;
  Expression result = {.span = expression.span};
  VEC(Move) above = {0};
  for (uint32_t i = 0; i < tokens.count; i++) {
    PcalToken *token = &tokens.items[i];
    const PcalToken *before = i > 0 ? token - 1 : token;
    while (above.count > 0 && above.items[above.count - 1].column > token->column) above.count--;
    uint32_t column = token->column + (above.count > 0 ? above.items[above.count - 1].shift : 0);
    if (i > 0 && before->line == token->line) {
      uint32_t next_to = end_column(&result) + (token->column - before->column - before->width);
      column = is_one_line ? next_to : MAX(next_to, column);
    }
    if (!is_one_line) ARENA_PUSH(&t->arena, above, (Move){token->column, column - token->column});

    Expression part = {0};
    if (token->kind == PCAL_NAME && !is_field(tokens, i)) part = replace(data, token);
    if (part.tokens.count == 0) part = (Expression){.tokens = {token, 1, 1}};
    // One empty line is enough to keep definitions apart.
    uint32_t line = i > 0 ? last_token(&result)->line + MIN(token->line - before->line, 2) : 0;
    place(t, &result, part, line, column, NULL);
  }
  return result;
}

static bool binds_tighter_than_equality(const PcalToken *token) {
  return token->kind != PCAL_SYMBOL ||
         pcal_is_among(token, "+ - * / % ^ . .. ' @ ! : ~ \\ \\o \\X");
}

bool expression_needs_brackets(Expression expression) {
  int depth = 0;
  for (uint32_t i = 0; i < expression.tokens.count; i++) {
    const PcalToken *token = &expression.tokens.items[i];
    int nesting = pcal_nesting(token);
    if (depth == 0 && nesting == 0 && !binds_tighter_than_equality(token)) return true;
    depth += nesting;
  }
  return false;
}
