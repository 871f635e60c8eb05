// Prints types as a user would write them.
#include "front/quint/term.h"

enum { LONGEST_TYPE = 400 };

typedef struct {
  Terms *terms;
  TermNames *names;
  Text out;
} Printer;

static void print(Printer *printer, Term *term);

static void print_variable(Printer *printer, const Term *variable) {
  uint32_t i = 0;
  while (i < printer->names->count && printer->names->items[i] != variable) i++;
  if (i == printer->names->count)
    ARENA_PUSH(printer->terms->spec->arena, *printer->names, variable);
  text_char(&printer->out, (char)('a' + i % 26));
  if (i >= 26) text_format(&printer->out, "%u", (unsigned)(i / 26));
}

static void print_list(Printer *printer, const char *open, TermParts parts, const char *close) {
  text_add(&printer->out, open);
  for (uint32_t i = 0; i < parts.count; i++) {
    if (i > 0) text_add(&printer->out, ", ");
    if (parts.items[i].name) text_format(&printer->out, "%s: ", parts.items[i].name);
    print(printer, parts.items[i].term);
  }
  text_add(&printer->out, close);
}

static void print_row(Printer *printer, Term *term) {
  Term *rest = NULL;
  TermParts parts = term_row(printer->terms, term, &rest);
  if (term->kind == TYPE_TUPLE) {
    print_list(printer, "(", parts, rest ? ", ...)" : ")");
  } else if (term->kind == TYPE_RECORD) {
    print_list(printer, "{ ", parts, rest ? " | " : "");
    if (rest) print_variable(printer, rest);
    text_add(&printer->out, " }");
  } else {
    for (uint32_t i = 0; i < parts.count; i++) {
      Term *payload = parts.items[i].term;
      text_format(&printer->out, "%s%s", i > 0 ? " | " : "", parts.items[i].name);
      if (term_is(payload, TYPE_TUPLE) && term_expand(payload)->parts.count == 0) continue;
      print_list(printer, "(", (TermParts){&(TermPart){NULL, payload}, 1, 1}, ")");
    }
    if (rest) text_add(&printer->out, " | ...");
  }
}

static void print(Printer *printer, Term *term) {
  Text *out = &printer->out;
  if (out->bytes.count > LONGEST_TYPE) return;
  while (term->form == TERM_VARIABLE && term->link) term = term->link;
  TermParts parts = term->parts;
  if (term->form == TERM_VARIABLE) {
    print_variable(printer, term);
    return;
  }
  switch (term->kind) {
  case TYPE_BOOL: text_add(out, "bool"); break;
  case TYPE_INT: text_add(out, "int"); break;
  case TYPE_STR: text_add(out, "str"); break;
  case TYPE_OPAQUE:
    text_add(out, term->name);
    if (parts.count > 0) print_list(printer, "[", parts, "]");
    break;
  case TYPE_SET: print_list(printer, "Set[", parts, "]"); break;
  case TYPE_LIST: print_list(printer, "List[", parts, "]"); break;
  case TYPE_MAP:
  case TYPE_OPERATOR: {
    bool bracketed = term->kind == TYPE_OPERATOR || term_is(parts.items[0].term, TYPE_MAP);
    parts.count--;
    print_list(printer, bracketed ? "(" : "", parts, bracketed ? ")" : "");
    text_add(out, term->kind == TYPE_MAP ? " -> " : " => ");
    print(printer, parts.items[parts.count].term);
    break;
  }
  default: print_row(printer, term);
  }
}

const char *term_text(Terms *terms, Term *term, TermNames *names) {
  Printer printer = {terms, names, {.cx = terms->spec->arena->cx}};
  print(&printer, term);
  text_shorten(&printer.out, LONGEST_TYPE);
  return text_keep(&printer.out, terms->spec->arena);
}
