// Typing rules of the builtins that no signature can describe: records, tuples and variants.
#include "front/quint/builtins.h"
#include "front/quint/infer.h"

#include "base/limits.h"

#include <stdlib.h>
#include <string.h>

static const char *label_of(Inference *in, Ast *ast) {
  infer_expr(in, ast);
  if (ast->kind == AST_STR) return ast->name.text;
  infer_error(in, ast->span, "labels cannot be computed", "expected a string literal");
  return "";
}

static const char *suggest_part(Inference *in, TermParts parts, const char *name,
                                const char *otherwise) {
  Spelling spelling = {.word = name};
  for (uint32_t i = 0; i < parts.count; i++) spelling_consider(&spelling, parts.items[i].name);
  return report_spelling(in->terms.spec->sources, &spelling, otherwise);
}

static const char *describe(Inference *in, Term *term) {
  return term_text(&in->terms, term, &(TermNames){0});
}

static Term *infer_field(Inference *in, Ast *call) {
  Terms *terms = &in->terms;
  Term *record = infer_expr(in, call->args.items[0]);
  const char *label = label_of(in, call->args.items[1]);
  Term *rest = NULL;
  TermParts fields = term_is(record, TYPE_RECORD) ? term_row(terms, record, &rest) : (TermParts){0};
  const TermPart *known = term_find_part(fields, label);
  if (known) return known->term;

  Term *field = term_variable(terms);
  if (term_unify(terms, term_of(terms, TYPE_RECORD, label, field, term_variable(terms)), record))
    return field;
  const char *hint =
      call->builtin->op == OP_WITH
          ? "`...` can change fields, but not add any"
          : arena_format(terms->spec->arena, "to call an operator, write `.%s()`", label);
  infer_error(in, call->args.items[1]->span, suggest_part(in, fields, label, hint),
              "`%s` has no field `%s`", describe(in, record), label);
  return field;
}

static Term *infer_item(Inference *in, Ast *call) {
  Terms *terms = &in->terms;
  Term *tuple = infer_expr(in, call->args.items[0]);
  Ast *position = call->args.items[1];
  infer_expr(in, position);
  unsigned long count = position->kind == AST_INT ? strtoul(position->name.text, NULL, 0) : 0;
  TermParts known =
      term_is(tuple, TYPE_TUPLE) ? term_row(terms, tuple, &(Term *){NULL}) : (TermParts){0};
  if (count > 0 && count <= known.count) return known.items[count - 1].term;
  TermParts parts = {0};
  for (uint32_t i = 0; i < count && count <= LIMIT_DEPTH; i++) {
    ARENA_PUSH(terms->spec->arena, parts, (TermPart){NULL, term_variable(terms)});
  }
  if (parts.count > 0 &&
      term_unify(terms, term_type(terms, TYPE_TUPLE, parts, term_variable(terms)), tuple)) {
    return parts.items[count - 1].term;
  }
  infer_error(in, position->span, "a tuple's items are `._1`, `._2` and so on",
              "`%s` has no such item", describe(in, tuple));
  return term_variable(terms);
}

static Term *infer_record(Inference *in, Ast *call) {
  TermParts fields = {0};
  infer_arity(in, call, call->args.count + call->args.count % 2);
  for (uint32_t i = 0; i + 1 < call->args.count; i += 2) {
    const char *label = label_of(in, call->args.items[i]);
    ARENA_PUSH(in->terms.spec->arena, fields,
               (TermPart){label, infer_expr(in, call->args.items[i + 1])});
  }
  return infer_record_type(in, call->span, fields, NULL);
}

static Term *infer_tuple(Inference *in, Ast *call, bool of_sets) {
  Terms *terms = &in->terms;
  TermParts parts = {0};
  for (uint32_t i = 0; i < call->args.count; i++) {
    Term *item = term_variable(terms);
    infer_as(in, call->args.items[i], of_sets ? term_of(terms, TYPE_SET, NULL, item, NULL) : item,
             "this operand");
    ARENA_PUSH(terms->spec->arena, parts, (TermPart){NULL, item});
  }
  Term *tuple = term_type(terms, TYPE_TUPLE, parts, NULL);
  return of_sets ? term_of(terms, TYPE_SET, NULL, tuple, NULL) : tuple;
}

// Says which case is wrong or missing, if the subject's variants are known.
static void check_cases(Inference *in, const Ast *call, Term *subject, TermParts cases,
                        bool has_wildcard) {
  Term *rest = NULL;
  if (!term_is(subject, TYPE_SUM)) return;
  TermParts variants = term_row(&in->terms, subject, &rest);
  for (uint32_t i = 1; i < call->args.count && !rest; i += 2) {
    Name label = call->args.items[i]->name;
    if (call->args.items[i]->kind != AST_STR || strcmp(label.text, "_") == 0 ||
        term_find_part(variants, label.text))
      continue;
    infer_error(in, label.span, suggest_part(in, variants, label.text, "remove this case"),
                "`%s` has no variant `%s`", describe(in, subject), label.text);
  }
  for (uint32_t i = 0; i < variants.count && !has_wildcard; i++) {
    if (term_find_part(cases, variants.items[i].name)) continue;
    infer_error(in, call->name.span, "add the case, or end with `| _ => ...`",
                "this `match` has no case for `%s`", variants.items[i].name);
  }
}

static Term *infer_match(Inference *in, Ast *call) {
  Terms *terms = &in->terms;
  Arena *arena = terms->spec->arena;
  Term *result = term_variable(terms);
  if (!infer_arity(in, call, MAX(call->args.count | 1, 3))) return result;
  Term *subject = infer_expr(in, call->args.items[0]);
  TermParts cases = {0};
  Table listed = {0};
  Term *others = NULL;
  for (uint32_t i = 1; i < call->args.count; i += 2) {
    const char *label = label_of(in, call->args.items[i]);
    if (others)
      infer_error(in, call->args.items[i]->span, "put the `_` case last",
                  "this case can never be reached");
    if (strcmp(label, "_") == 0) {
      others = term_variable(terms);
    } else if (!table_get(&listed, label, NULL)) {
      table_put(arena, &listed, label, NULL, call);
      ARENA_PUSH(arena, cases, (TermPart){label, term_variable(terms)});
    }
  }
  Term *matched = term_type(terms, TYPE_SUM, cases, others); // which sorts them
  check_cases(in, call, subject, cases, others != NULL);
  if (!term_unify(terms, matched, subject)) {
    infer_error(in, call->args.items[0]->span,
                "`match` takes a value of a sum type; use `if` for others",
                "these cases do not fit `%s`", describe(in, subject));
  }
  for (uint32_t i = 1; i < call->args.count; i += 2) {
    const Ast *label = call->args.items[i];
    const TermPart *variant =
        label->kind == AST_STR ? term_find_part(cases, label->name.text) : NULL;
    TermParts handler = {0};
    // The `_` case is given the unit value in place of a payload.
    ARENA_PUSH(arena, handler,
               (TermPart){NULL, variant ? variant->term
                                        : term_type(terms, TYPE_TUPLE, (TermParts){0}, NULL)});
    ARENA_PUSH(arena, handler, (TermPart){NULL, result});
    infer_as(in, call->args.items[i + 1], term_type(terms, TYPE_OPERATOR, handler, NULL),
             "this case");
  }
  return result;
}

Term *infer_special(Inference *in, Ast *call) {
  Terms *terms = &in->terms;
  Ast **args = call->args.items;
  terms->span = call->span;
  switch (call->builtin->op) {
  case OP_RECORD: return infer_record(in, call);
  case OP_TUPLE: return infer_tuple(in, call, false);
  case OP_TUPLES: return infer_tuple(in, call, true);
  case OP_MATCH: return infer_match(in, call);
  case OP_FIELD: return infer_arity(in, call, 2) ? infer_field(in, call) : term_variable(terms);
  case OP_ITEM: return infer_arity(in, call, 2) ? infer_item(in, call) : term_variable(terms);
  case OP_WITH:
    if (!infer_arity(in, call, 3)) break;
    infer_as(in, args[2], infer_field(in, call), "the field's new value");
    return args[0]->type;
  case OP_VARIANT: {
    if (!infer_arity(in, call, 2)) break;
    const char *label = label_of(in, args[0]);
    return term_of(terms, TYPE_SUM, label, infer_expr(in, args[1]), term_variable(terms));
  }
  default: // q::debug, whose label is optional
    if (call->args.count != 1 && !infer_arity(in, call, 2)) break;
    if (call->args.count == 2) infer_as(in, args[0], terms->string, "the label");
    return infer_expr(in, args[call->args.count - 1]);
  }
  return term_variable(terms);
}
