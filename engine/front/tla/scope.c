// Binds names, refuses those that clash, and guesses what an unknown one was meant to be.
#include "front/tla/scope.h"

#include "base/embedded.h"
#include "front/tla/library.h"
#include "front/tla/operators.h"

#include <string.h>

static const char *const STANDARD[] = {"Naturals", "Integers", "Sequences", "FiniteSets", "TLC"};

static const struct {
  const char *name;
  TlaKind kind;
} CONSTANTS[] = {
    {"TRUE", TLA_TRUE}, {"FALSE", TLA_FALSE}, {"BOOLEAN", TLA_BOOLEANS}, {"STRING", TLA_STRINGS}};

void tla_complain(TlaResolver *r, const char *code, Span span, const char *hint, const char *format,
                  ...) {
  r->has_failed = true;
  if (r->is_quiet) return;
  va_list arguments;
  va_start(arguments, format);
  report_verror(r->spec->sources, r->code ? r->code : code, span, format, arguments)->hint = hint;
  va_end(arguments);
}

TlaKind tla_built_in_kind(const char *name) {
  for (size_t i = 0; i < COUNT_OF(CONSTANTS); i++) {
    if (strcmp(name, CONSTANTS[i].name) == 0) return CONSTANTS[i].kind;
  }
  bool is_sign = *name > 0 && strchr("'#-/<=[\\~DESU", *name);
  const TlaOperator *op = is_sign ? tla_find_operator(name) : NULL;
  return op ? op->kind : TLA_USE;
}

const TlaBinding *tla_lookup(const TlaResolver *r, const char *name) {
  const LocalCell *cell = table_get(&r->cells, name, NULL);
  const TlaBinding *binding = cell ? cell->binding : NULL;
  for (const ParsedModule *module = r->module; module && !binding; module = module->outer)
    binding = table_get(&module->by_name, name, NULL);
  return binding;
}

const TlaBinding *tla_exported(const ParsedModule *module, const char *name) {
  const TlaBinding *binding = table_get(&module->by_name, name, NULL);
  return binding && !binding->is_local ? binding : NULL;
}

const TlaBinding *tla_lookup_standard(TlaResolver *r, const char *name) {
  for (size_t i = 0; i < COUNT_OF(STANDARD); i++) {
    ParsedModule *module = tla_built_in_module(r->spec, STANDARD[i]);
    tla_resolve_module(r->spec, module, 0);
    if (tla_exported(module, name)) return tla_exported(module, name);
  }
  return NULL;
}

// What the other built-in modules define varies between releases of the originals, so a user's name
// takes the place of one of theirs.
static bool gives_way(const TlaBinding *binding, const TlaModule *to) {
  const TlaModule *home = binding->symbol->module;
  if (!home->is_built_in || home == to) return false;
  for (size_t i = 0; i < COUNT_OF(STANDARD); i++) {
    if (strcmp(home->name, STANDARD[i]) == 0) return home->name == to->name;
  }
  return true;
}

static const char *place_of(const TlaResolver *r, const TlaSymbol *symbol) {
  Arena *arena = r->spec->arena;
  if (symbol->module == &r->module->module)
    return arena_format(arena, "on line %u", tla_line_of(r->spec, symbol->name_span));
  return arena_format(arena, "in the module %s", symbol->module->name);
}

static void report_clash(TlaResolver *r, const char *name, const TlaSymbol *earlier, Span span) {
  const char *verb = earlier->kind == SYMBOL_BOUND ? "bound"
                     : symbol_is_declared(earlier) ? "declared"
                                                   : "defined";
  tla_complain(r, "NAME", span, "rename one of the two: in TLA+, no name can hide another",
               "`%s` is already %s %s", name, verb, r->is_quiet ? "" : place_of(r, earlier));
}

static void warn_of_repeat(TlaResolver *r, const char *name, const TlaSymbol *earlier, Span span) {
  report_warning(r->spec->sources, "AMBIGUOUS_NAME", span,
                 "`%s` comes here a second time; it keeps the meaning that it has %s", name,
                 place_of(r, earlier))
      ->hint = "rename one of the two, or name the instance, as in `I == INSTANCE M`";
}

// Reports it if the symbol's name cannot have a new meaning here.
static bool is_free(TlaResolver *r, const TlaSymbol *symbol) {
  if (tla_built_in_kind(symbol->name) != TLA_USE) {
    tla_complain(r, "NAME", symbol->name_span,
                 "choose another name; if this was to be a formula, write `=` for `==`",
                 "`%s` is part of TLA+, and cannot be redefined", symbol->name);
    return false;
  }
  const TlaBinding *earlier =
      *symbol->name == '@' && !symbol->name[1] ? NULL : tla_lookup(r, symbol->name);
  if (!earlier || gives_way(earlier, &r->module->module)) return true;
  if (symbol_is_declared(symbol) && earlier->symbol->kind == symbol->kind &&
      earlier->symbol->arity == symbol->arity) {
    warn_of_repeat(r, symbol->name, earlier->symbol, symbol->name_span);
  } else {
    report_clash(r, symbol->name, earlier->symbol, symbol->name_span);
  }
  return false;
}

static const TlaBinding *binding_new(const TlaResolver *r, TlaSymbol *symbol) {
  TlaBinding *binding = NEW(r->spec->arena, TlaBinding);
  *binding = (TlaBinding){symbol->name, symbol, .is_local = parsed_symbol(symbol)->is_local};
  return binding;
}

static void bind(TlaResolver *r, const TlaBinding *binding) {
  table_put(r->spec->arena, &r->module->by_name, binding->name, NULL, (void *)binding);
  ARENA_PUSH(r->spec->arena, r->module->bindings, binding);
}

void tla_define_name(TlaResolver *r, TlaSymbol *symbol) {
  if (!is_free(r, symbol)) return;
  bind(r, binding_new(r, symbol));
  if (symbol_is_declared(symbol)) ARENA_PUSH(r->spec->arena, r->module->declared, symbol);
}

void tla_define_local(TlaResolver *r, TlaSymbol *symbol, Span scope) {
  Arena *arena = r->spec->arena;
  is_free(r, symbol);
  LocalCell *cell = table_get(&r->cells, symbol->name, NULL);
  if (!cell) table_put(arena, &r->cells, symbol->name, NULL, cell = NEW(arena, LocalCell));
  ARENA_PUSH(arena, r->locals, (LocalEntry){cell, cell->binding});
  cell->binding = binding_new(r, symbol);
  parsed_symbol(symbol)->scope = scope;
  if (!r->module->module.is_built_in) ARENA_PUSH(arena, r->spec->locals, symbol);
}

void tla_forget_locals(TlaResolver *r, uint32_t count) {
  while (r->locals.count > count) {
    LocalEntry entry = r->locals.items[--r->locals.count];
    entry.cell->binding = entry.before;
  }
}

static bool mean_the_same(const TlaBinding *a, const TlaBinding *b) {
  if (a->symbol != b->symbol || a->path.count != b->path.count) return false;
  for (uint32_t i = 0; i < a->path.count; i++) {
    if (a->path.items[i] != b->path.items[i]) return false;
  }
  return true;
}

void tla_import(TlaResolver *r, const TlaBinding *binding, Span span) {
  tla_charge(r->spec, binding->path.count, span, "the imported names");
  const TlaBinding *earlier = table_get(&r->module->by_name, binding->name, NULL);
  const TlaSymbol *symbol = binding->symbol;
  if (earlier && (mean_the_same(earlier, binding) || gives_way(binding, earlier->symbol->module)))
    return;
  if (!earlier || gives_way(earlier, symbol->module)) {
    bind(r, binding);
  } else if (symbol_is_declared(symbol) || symbol_is_declared(earlier->symbol)
                 ? symbol->kind == earlier->symbol->kind && symbol->arity == earlier->symbol->arity
                 : true) {
    warn_of_repeat(r, binding->name, earlier->symbol, span);
  } else {
    report_clash(r, binding->name, earlier->symbol, span);
  }
}

void tla_mention(TlaResolver *r, TlaMention mention) {
  if (!r->module->module.is_built_in) ARENA_PUSH(r->spec->arena, r->spec->mentions, mention);
}

static const TlaSymbol *find_unit(const ParsedModule *module, const char *name) {
  for (uint32_t i = 0; module && i < module->units.count; i++) {
    const TlaSymbol *symbol = module->units.items[i].symbol;
    if (symbol && symbol->name == name) return symbol;
  }
  return NULL;
}

static bool is_bound_by(const TlaNode *node, const char *name) {
  for (uint32_t i = 0; node && i < node->bounds.count; i++) {
    TlaSymbols names = node->bounds.items[i].names;
    for (uint32_t j = 0; j < names.count; j++) {
      if (names.items[j]->name == name) return true;
    }
  }
  return false;
}

// For a name that the user has given a meaning, but not here.
static const char *order_hint(const TlaResolver *r, const char *name) {
  Arena *arena = r->spec->arena;
  if (is_bound_by(r->binding_node, name))
    return "a set cannot use a name that is bound beside it: nest two quantifiers";
  if (r->defined && r->defined->name == name) {
    Text text = {.cx = arena->cx};
    text_format(&text, "to use it in its own definition, put `RECURSIVE %s", name);
    for (uint32_t i = 0; i < r->defined->arity; i++) text_add(&text, i == 0 ? "(_" : ", _");
    text_add(&text, r->defined->arity > 0 ? ")` before that" : "` before that");
    return text_keep(&text, arena);
  }
  const TlaSymbol *later = find_unit(r->module, name);
  if (later)
    return arena_format(arena,
                        "it comes on line %u, and a name must come before its uses: move it up",
                        tla_line_of(r->spec, later->name_span));
  for (uint32_t i = 0; i < r->spec->modules.count; i++) {
    const ParsedModule *module = r->spec->modules.items[i];
    const TlaSymbol *symbol = module->module.is_built_in ? NULL : find_unit(module, name);
    if (symbol)
      return arena_format(
          arena,
          parsed_symbol(symbol)->is_local
              ? "the module %s has it, but as LOCAL"
              : "the module %s has it: extend that, or reach it through an instance",
          module->module.name);
  }
  return NULL;
}

static const char *library_hint(TlaResolver *r, const char *name) {
  for (const EmbeddedFile *file = EMBEDDED_FILES; file->name; file++) {
    const char *title = tla_offered_module(r->spec, file);
    const TlaSymbol *symbol = title ? find_unit(tla_built_in_module(r->spec, title), name) : NULL;
    if (symbol && !parsed_symbol(symbol)->is_local) return title;
  }
  return NULL;
}

static const char *extends_hint(const TlaResolver *r, const char *module) {
  return arena_format(r->spec->arena,
                      r->module->extends.count > 0
                          ? "add %s to the module's EXTENDS"
                          : "add `EXTENDS %s` after the module's first line",
                      module);
}

static const char *sign_hint(const TlaResolver *r, TlaName name) {
  static const char *const FIXES[][2] = {
      {"&& &", "write `/\\` for \"and\""},
      {"|| |", "write `\\/` for \"or\""},
      {"/", "write `\\div` to divide integers"},
      {"//", "a comment starts with `\\*`, and `\\div` divides integers"},
      {":=", "write `x' = e` to give x its next value"},
      {"**", "write `^` for a power"},
      {"...", "write `..` for a range"},
      {"\\subset", "write `\\subseteq`"},
      {"\\supset \\supseteq", "write `\\subseteq`, with its sides swapped"},
      {"@", "`@` stands for the old value in an EXCEPT, and only there"},
  };
  for (size_t i = 0; i < COUNT_OF(FIXES); i++) {
    if (tla_match_spelling(FIXES[i][0], name.text) == strlen(name.text)) return FIXES[i][1];
  }
  const Source *source = sources_position(r->spec->sources, name.span.start).source;
  bool follows_backslash =
      name.span.start > source->base && source->text[name.span.start - source->base - 1] == '\\';
  return follows_backslash ? "TLA+ has no such operator, so the backslash is a set difference"
                           : NULL;
}

static const char *spelling_hint(const TlaResolver *r, const char *name) {
  Spelling spelling = {.word = name};
  for (size_t i = 0; i < COUNT_OF(CONSTANTS); i++) spelling_consider(&spelling, CONSTANTS[i].name);
  for (uint32_t i = 0; i < r->locals.count; i++)
    spelling_consider(&spelling, r->locals.items[i].cell->binding->name);
  for (uint32_t i = 0; i < r->module->bindings.count; i++)
    spelling_consider(&spelling, r->module->bindings.items[i]->name);
  return report_spelling(r->spec->sources, &spelling, NULL);
}

void tla_report_unknown(TlaResolver *r, TlaName name) {
  r->has_failed = true;
  if (r->is_quiet || r->module->is_incomplete) return;
  const char *hint = sign_hint(r, name);
  if (!hint) hint = order_hint(r, name.text);
  const TlaBinding *standard = hint ? NULL : tla_lookup_standard(r, name.text);
  if (standard) hint = extends_hint(r, standard->symbol->module->name);
  if (!hint) hint = spelling_hint(r, name.text);
  const char *library = hint ? NULL : library_hint(r, name.text);
  if (library) hint = extends_hint(r, library);
  if (!hint) hint = "define or declare it before this; a string needs double quotes";
  tla_complain(r, "NAME", name.span, hint, "`%s` is not defined here",
               strcmp(name.text, "-.") == 0 ? "-" : name.text);
}
