// A flat model's expressions in Promela.
#include "export/promela.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_expr(Promela *p, Text *out, const Expr *expr, PromelaPart part);

// A name also has to survive the C compiler, where SPIN's and the system's macros mostly start with
// a capital or `_`.
const char *promela_claim(Promela *p, const char *wanted) {
  static const char *const SYSTEM_PREFIXES[] = {"sa_", "si_", "sigev_", "st_", "maxseq", "minseq"};
  const char *name = names_spell(&p->names, wanted);
  bool is_safe = *name >= 'a' && *name <= 'z';
  for (size_t i = 0; i < COUNT_OF(SYSTEM_PREFIXES); i++)
    is_safe &= strncmp(name, SYSTEM_PREFIXES[i], strlen(SYSTEM_PREFIXES[i])) != 0;
  return names_claim(&p->names, is_safe ? name : arena_format(p->arena, "f_%s", name));
}

static void write_constant(Promela *p, Text *out, const char *prefix, const char *text) {
  text = pool_string(&p->pool, text);
  prefix = pool_string(&p->pool, prefix);
  const char *name = table_get(&p->constants, text, prefix);
  if (!name) {
    const char *wanted = arena_format(p->arena, "%s_%s", prefix, text);
    name = promela_claim(p, wanted);
    table_put(p->arena, &p->constants, text, prefix, (void *)name);
    if (strcmp(name, wanted) != 0)
      promela_comment(&p->constant_text, "", arena_format(p->arena, "\"%s\"", text));
    text_format(&p->constant_text, "#define %s %u\n", name, (unsigned)p->constants.count);
  }
  text_add(out, name);
}

void promela_comment(Text *out, const char *indent, const char *text) {
  Text lines = {.cx = out->cx};
  remark_comment(&lines, " *", text);
  const char *rest = text_string(&lines);
  for (const char *marker = "/*"; *rest; marker = " *") {
    size_t length = strcspn(rest, "\n");
    text_format(out, "%s%s%.*s%s", indent, marker, (int)length - 2, rest + 2,
                rest[length + 1] ? "\n" : " */\n");
    rest += length + 1;
  }
  text_free(&lines);
}

double promela_literal_magnitude(const Expr *expr) {
  if (expr->op == OP_NEGATE) return promela_literal_magnitude(expr->operands[0]);
  if (expr->op == OP_VARIANT) return promela_literal_magnitude(expr->operands[0]);
  return expr->op == OP_INT ? strtod(expr->text, NULL) : -1;
}

static double magnitude(const Promela *p, const Expr *expr) {
  context_tick(p->arena->cx);
  switch (expr->op) {
  case OP_INT: return promela_literal_magnitude(expr);
  case OP_VARIABLE: return p->fields[expr->index].magnitude;
  case OP_LOCAL: return magnitude(p, p->payloads[expr->index]);
  case OP_CALL:
  case OP_MATCH: return HUGE_VAL; // their locals are not at hand
  case OP_ADD:
  case OP_SUB: return magnitude(p, expr->operands[0]) + magnitude(p, expr->operands[1]);
  case OP_MUL: return magnitude(p, expr->operands[0]) * magnitude(p, expr->operands[1]);
  default: break;
  }
  double most = 0;
  for (uint32_t i = 0; i < expr->count; i++) {
    double part = magnitude(p, expr->operands[i]);
    most = MAX(most, part);
  }
  return most;
}

static void write_joined(Promela *p, Text *out, const Expr *expr, const char *between) {
  if (expr->count == 0) {
    text_add(out, *between == '&' ? "true" : "false");
    return;
  }
  text_char(out, '(');
  for (uint32_t i = 0; i < expr->count; i++) {
    if (i > 0) text_format(out, " %s ", between);
    write_expr(p, out, expr->operands[i], PART_VALUE);
  }
  text_char(out, ')');
}

static void write_equality(Promela *p, Text *out, const Expr *expr) {
  const Expr *const *sides = expr->operands;
  bool is_equal = expr->op == OP_EQ;
  if (sides[0]->op == OP_VARIABLE && promela_literal_magnitude(sides[1]) > INT32_MAX) {
    text_add(out, is_equal ? "false" : "true"); // no field gets that far
  } else if (sides[0]->type->kind == TYPE_SUM) {
    for (PromelaPart part = PART_KIND; part <= PART_VALUE; part++) {
      if (part == PART_KIND) text_char(out, '(');
      if (part == PART_VALUE) text_add(out, is_equal ? " && " : " || ");
      write_expr(p, out, sides[0], part);
      text_add(out, is_equal ? " == " : " != ");
      write_expr(p, out, sides[1], part);
    }
    text_char(out, ')');
  } else {
    write_joined(p, out, expr, is_equal ? "==" : "!=");
  }
}

static void write_cases(Promela *p, Text *out, const Expr *match, uint32_t i, PromelaPart part) {
  const Expr *lambda = match->operands[i];
  bool is_last = !lambda->text || i + 1 == match->count;
  if (!is_last) {
    text_char(out, '(');
    write_expr(p, out, match->operands[0], PART_KIND);
    text_add(out, " == ");
    write_constant(p, out, "kind", lambda->text);
    text_add(out, " -> ");
  }
  p->payloads[lambda->index] = match->operands[0];
  write_expr(p, out, lambda_body(lambda), part);
  if (is_last) return;
  text_add(out, " : ");
  write_cases(p, out, match, i + 1, part);
  text_char(out, ')');
}

void promela_function(Promela *p, Text *out, const Function *function, const Expr *expr,
                      PromelaPart part) {
  const Expr **outer = p->payloads;
  p->payloads = NEW_ARRAY(p->arena, const Expr *, function->locals.count);
  write_expr(p, out, expr, part);
  p->payloads = outer;
}

// `pattern` has a `$` for each operand.
static void write_pattern(Promela *p, Text *out, const char *pattern, const Expr *expr,
                          PromelaPart part) {
  for (uint32_t i = 0; *pattern; pattern++) {
    if (*pattern == '$') {
      write_expr(p, out, expr->operands[i], i == 0 ? PART_VALUE : part);
      i++;
    } else {
      text_char(out, *pattern);
    }
  }
}

_Noreturn static void refuse(const Promela *p, const Expr *expr) {
  remark_refuse(p->model, expr->span, "the Promela export has no form for this expression",
                "keep to comparisons, sums and Boolean operators, or use --format tla");
}

static void write_arithmetic(Promela *p, Text *out, const Expr *expr) {
  if (magnitude(p, expr) > INT32_MAX) {
    remark_refuse(p->model, expr->span, "this may not fit in SPIN's 32 bits, where it would wrap",
                  "keep the spec's integers, and --int-bound plus any step, below 2147483648");
  }
  switch (expr->op) {
  case OP_INT: text_format(out, "%.0f", promela_literal_magnitude(expr)); break;
  case OP_ADD: write_joined(p, out, expr, "+"); break;
  case OP_SUB: write_joined(p, out, expr, "-"); break;
  default: write_joined(p, out, expr, "*");
  }
}

static void write_expr(Promela *p, Text *out, const Expr *expr, PromelaPart part) {
  context_tick(p->arena->cx);
  switch (expr->op) {
  case OP_BOOL: text_char(out, expr->index ? '1' : '0'); break;
  case OP_STR: write_constant(p, out, "text", expr->text); break;
  case OP_VARIABLE:
    text_add(out, part == PART_KIND ? p->fields[expr->index].kind : p->fields[expr->index].value);
    break;
  case OP_LOCAL: write_expr(p, out, p->payloads[expr->index], PART_VALUE); break;
  case OP_CALL:
    if (expr->count > 0) refuse(p, expr);
    promela_function(p, out, expr->function, expr->function->body, part);
    break;
  case OP_TUPLE:
    if (expr->count > 0) refuse(p, expr);
    text_char(out, '0');
    break;
  case OP_VARIANT:
    if (expr->operands[0]->type->kind == TYPE_SUM) refuse(p, expr);
    if (part == PART_KIND) write_constant(p, out, "kind", expr->text);
    if (part == PART_VALUE) write_expr(p, out, expr->operands[0], part);
    break;
  case OP_MATCH: write_cases(p, out, expr, 1, part); break;
  case OP_IF: write_pattern(p, out, "($ -> $ : $)", expr, part); break;
  case OP_IMPLIES: write_pattern(p, out, "(!$ || $)", expr, part); break;
  case OP_NOT: write_pattern(p, out, "(!$)", expr, part); break;
  case OP_NEGATE: write_pattern(p, out, "(-$)", expr, part); break;
  case OP_ALL:
  case OP_AND: write_joined(p, out, expr, "&&"); break;
  case OP_ANY:
  case OP_OR: write_joined(p, out, expr, "||"); break;
  case OP_EQ:
  case OP_NEQ: write_equality(p, out, expr); break;
  case OP_LT: write_joined(p, out, expr, "<"); break;
  case OP_LE: write_joined(p, out, expr, "<="); break;
  case OP_GT: write_joined(p, out, expr, ">"); break;
  case OP_GE: write_joined(p, out, expr, ">="); break;
  case OP_INT:
  case OP_ADD:
  case OP_SUB:
  case OP_MUL: write_arithmetic(p, out, expr); break;
  default: refuse(p, expr);
  }
}
