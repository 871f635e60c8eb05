// Turns written types into terms.
#include "front/quint/infer.h"

static Term *type_variable(Inference *in, const char *name) {
  for (uint32_t i = in->type_variables.count; i-- > 0;) {
    if (in->type_variables.items[i].name == name) return in->type_variables.items[i].term;
  }
  Term *variable = term_variable(&in->terms);
  ARENA_PUSH(in->terms.spec->arena, in->type_variables, (TypeVariable){name, variable});
  return variable;
}

static Term *apply_named(Inference *in, const TypeSyntax *syntax, TermParts arguments) {
  const Decl *decl = syntax->decl;
  if (!decl || !decl->type) {
    in->failed = true; // the name, or its definition, has been reported
    return term_variable(&in->terms);
  }
  uint32_t wanted = decl->type_params.count;
  if (arguments.count != wanted) {
    infer_error(in, syntax->span, "see its declaration",
                "the type `%s` takes %u argument%s, but is given %u", decl->name.text,
                (unsigned)wanted, wanted == 1 ? "" : "s", (unsigned)arguments.count);
  }
  Term **instance = NEW_ARRAY(in->terms.spec->arena, Term *, decl->generics.count);
  for (uint32_t i = 0; i < decl->generics.count; i++) {
    instance[i] = i < arguments.count ? arguments.items[i].term : term_variable(&in->terms);
  }
  return term_substitute(&in->terms, decl, instance);
}

Term *infer_record_type(Inference *in, Span span, TermParts fields, Term *rest) {
  Term *record = term_type(&in->terms, TYPE_RECORD, fields, rest);
  for (uint32_t i = 1; i < fields.count; i++) {
    if (fields.items[i].name != fields.items[i - 1].name) continue;
    infer_error(in, span, "remove one of the two", "the field `%s` is given twice",
                fields.items[i].name);
  }
  return record;
}

Term *infer_annotation(Inference *in, const TypeSyntax *syntax) {
  Terms *terms = &in->terms;
  TermParts parts = {0};
  Table fields = {0};
  for (uint32_t i = 0; i < syntax->parts.count; i++) {
    const TypeSyntax *part = syntax->parts.items[i];
    if (syntax->kind == SYNTAX_RECORD) {
      // As in Quint, the first of two fields with one name counts.
      if (table_get(&fields, part->label.text, NULL)) continue;
      table_put(terms->spec->arena, &fields, part->label.text, NULL, in);
    }
    ARENA_PUSH(terms->spec->arena, parts, (TermPart){part->label.text, infer_annotation(in, part)});
  }
  switch (syntax->kind) {
  case SYNTAX_BOOL: return terms->boolean;
  case SYNTAX_INT: return terms->integer;
  case SYNTAX_STR: return terms->string;
  case SYNTAX_VARIABLE: return type_variable(in, syntax->name.text);
  case SYNTAX_NAMED: return apply_named(in, syntax, parts);
  case SYNTAX_SET: return term_type(terms, TYPE_SET, parts, NULL);
  case SYNTAX_LIST: return term_type(terms, TYPE_LIST, parts, NULL);
  case SYNTAX_MAP: return term_type(terms, TYPE_MAP, parts, NULL);
  case SYNTAX_TUPLE: return term_type(terms, TYPE_TUPLE, parts, NULL);
  case SYNTAX_RECORD:
    return infer_record_type(in, syntax->span, parts,
                             syntax->name.text ? type_variable(in, syntax->name.text) : NULL);
  case SYNTAX_SUM: return term_type(terms, TYPE_SUM, parts, NULL);
  default: return term_type(terms, TYPE_OPERATOR, parts, NULL);
  }
}
