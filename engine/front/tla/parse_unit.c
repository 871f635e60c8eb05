// Parses modules, and the declarations and definitions in them. After an error, it goes on with the
// next of those.
#include "front/tla/parse_state.h"
#include "front/tla/parser.h"

#include <string.h>

// The RECURSIVE declarations of one module or one LET.
typedef struct {
  Table by_name;
  TlaSymbols all;
} Announced;

static TlaSymbol *symbol_here(TlaParser *p, TlaSymbolKind kind, TlaName name) {
  return tla_symbol_new(p->spec, kind, name, &p->module->module);
}

static bool next_has_fixity(const TlaParser *p, TlaFixity fixity) {
  return next_token(p)->op && MIN(next_token(p)->op->fixity, FIXITY_INFIX) == fixity;
}

// declaration = name ["(" "_" ("," "_")* ")"] | prefix "_" | "_" infix "_" | "_" postfix
TlaSymbol *tla_parse_declaration(TlaParser *p, TlaSymbolKind kind) {
  static const char HINT[] = "write `_` for each argument, as in `F(_, _)` or `_ + _`";
  const TlaToken *first = next_token(p);
  TlaSymbol *symbol = NULL;
  if (next_has_fixity(p, FIXITY_PREFIX) || tla_accept(p, TLA_TOKEN_HOLE)) {
    const TlaOperator *op = next_token(p)->op;
    if (!op) tla_expected(p, "an operator", HINT);
    symbol = symbol_here(p, kind, name_of(tla_advance(p)));
    symbol->arity = operator_arity(op);
    if (op->fixity != FIXITY_POSTFIX) tla_expect(p, TLA_TOKEN_HOLE, HINT);
  } else {
    symbol = symbol_here(p, kind, tla_expect_name(p, "a name"));
    const TlaToken *open = next_token(p);
    if (tla_accept(p, TLA_TOKEN_OPEN_PAREN)) {
      do {
        tla_expect(p, TLA_TOKEN_HOLE, HINT);
        symbol->arity++;
      } while (tla_accept(p, TLA_TOKEN_COMMA));
      tla_expect_close(p, TLA_TOKEN_CLOSE_PAREN, open);
    }
  }
  symbol->span = tla_span_from(p, first);
  return symbol;
}

static TlaSymbols parse_declarations(TlaParser *p, TlaSymbolKind kind) {
  const TlaToken *word = tla_advance(p);
  TlaSymbols symbols = {0};
  do {
    const TlaToken *first = next_token(p);
    TlaSymbol *symbol = kind == SYMBOL_VARIABLE
                            ? symbol_here(p, kind, tla_expect_name(p, "a variable's name"))
                            : tla_parse_declaration(p, kind);
    symbol->doc =
        tla_comment_above(p->spec->sources, first->comment || symbols.count > 0 ? first : word);
    ARENA_PUSH(p->arena, symbols, symbol);
  } while (tla_accept(p, TLA_TOKEN_COMMA));
  return symbols;
}

// recursive = "RECURSIVE" declaration ("," declaration)*
static TlaSymbols parse_recursive(TlaParser *p, Announced *announced) {
  TlaSymbols symbols = parse_declarations(p, SYMBOL_DEFINITION);
  for (uint32_t i = 0; i < symbols.count; i++) {
    TlaSymbol *symbol = symbols.items[i];
    if (table_get(&announced->by_name, symbol->name, NULL))
      tla_syntax_error(p, symbol->name_span, "remove one of the two",
                       "`%s` is declared RECURSIVE twice", symbol->name);
    symbol->is_recursive = true;
    table_put(p->arena, &announced->by_name, symbol->name, NULL, symbol);
    ARENA_PUSH(p->arena, announced->all, symbol);
  }
  return symbols;
}

static void require_definitions(TlaParser *p, const Announced *announced) {
  for (uint32_t i = 0; i < announced->all.count; i++) {
    TlaSymbol *symbol = announced->all.items[i];
    if (symbol->body) continue;
    symbol->body = tla_node_new(p->spec, TLA_PROOF_ONLY, symbol->span);
    report_error(p->spec->sources, "NAME", symbol->name_span,
                 "`%s` is declared RECURSIVE, but is never defined", symbol->name)
        ->hint = "define it after this, in the same module or LET";
  }
}

// Lists a module that is imported, unless it is one from further up in this file.
static void note_import(TlaParser *p, TlaNames *imports, TlaName name) {
  for (const ParsedModule *around = p->module; around; around = around->outer) {
    if (table_get(&p->nested, around, name.text)) return;
  }
  ARENA_PUSH(p->arena, *imports, name);
}

// instance = "INSTANCE" word ["WITH" name "<-" argument ("," name "<-" argument)*]
void tla_parse_instance(TlaParser *p, TlaSymbol *instance) {
  ParsedSymbol *parsed = parsed_symbol(instance);
  tla_advance(p);
  parsed->module_name = tla_expect_word(p, "a module's name");
  instance->kind = SYMBOL_INSTANCE;
  instance->body = NULL;
  if (!p->in_proof) note_import(p, &p->outermost->all_instances, parsed->module_name);
  if (!tla_accept(p, TLA_TOKEN_WITH)) return;
  do {
    TlaName name = tla_next_operator(p) ? name_of(tla_advance(p))
                                        : tla_expect_name(p, "a constant or a variable");
    tla_expect(p, TLA_TOKEN_GETS, "write `INSTANCE M WITH a <- 1, b <- x`");
    TlaNode *value = tla_parse_argument(p);
    ARENA_PUSH(p->arena, parsed->with, (TlaReplacement){name, value});
  } while (tla_accept(p, TLA_TOKEN_COMMA));
}

static void add_parameter(TlaParser *p, TlaSymbol *symbol, TlaSymbol *parameter) {
  ARENA_PUSH(p->arena, symbol->parameters, parameter);
  symbol->arity++;
}

// left side = name ["(" declarations ")" | "[" bounds "]"] | prefix name | name infix name
//           | name postfix
static TlaSymbol *parse_left_side(TlaParser *p) {
  TlaSymbol *symbol = symbol_here(p, SYMBOL_DEFINITION, name_of(tla_advance(p)));
  const TlaToken *second = next_token(p);
  if (second[-1].op) {
    add_parameter(p, symbol, tla_parse_bound_name(p));
  } else if (second->op) {
    add_parameter(p, symbol, symbol_here(p, SYMBOL_BOUND, name_of(second - 1)));
    symbol->name = second->text;
    symbol->name_span = tla_advance(p)->span;
    if (second->op->fixity != FIXITY_POSTFIX) add_parameter(p, symbol, tla_parse_bound_name(p));
  } else if (tla_accept(p, TLA_TOKEN_OPEN_PAREN)) {
    if (next_is(p, TLA_TOKEN_CLOSE_PAREN))
      tla_syntax_error(p, span_join(second->span, next_token(p)->span), "remove them",
                       "an operator with no parameters takes no brackets");
    do add_parameter(p, symbol, tla_parse_declaration(p, SYMBOL_BOUND));
    while (tla_accept(p, TLA_TOKEN_COMMA));
    tla_expect_close(p, TLA_TOKEN_CLOSE_PAREN, second);
  } else if (tla_accept(p, TLA_TOKEN_OPEN_SQUARE)) {
    symbol->kind = SYMBOL_FUNCTION;
    symbol->body = tla_node_new(p->spec, TLA_FUNCTION, symbol->span);
    tla_parse_bounds(p, symbol->body, false);
    tla_expect_close(p, TLA_TOKEN_CLOSE_SQUARE, second);
  }
  return symbol;
}

// Gives the symbol of the RECURSIVE declaration, if there is one, all that `symbol` has.
static TlaSymbol *take_announced(TlaParser *p, Announced *announced, TlaSymbol *symbol) {
  TlaSymbol *declared = table_get(&announced->by_name, symbol->name, NULL);
  if (!declared || declared->body) return symbol;
  if (declared->arity != symbol->arity) {
    report_error(p->spec->sources, "ARITY", symbol->name_span,
                 "the RECURSIVE declaration of `%s` has %u `_`, but its definition has %u",
                 symbol->name, (unsigned)declared->arity, (unsigned)symbol->arity)
        ->hint = "write one `_` for each parameter";
  }
  if (!symbol->doc) symbol->doc = declared->doc;
  symbol->is_recursive = true;
  *declared = *symbol;
  return declared;
}

// Takes all but the body, and leaves one that stands in for it should that have an error.
static TlaSymbol *parse_definition_head(TlaParser *p, Announced *announced, const TlaToken *first) {
  TlaSymbol *symbol = parse_left_side(p);
  symbol->doc = tla_comment_above(p->spec->sources, first);
  symbol = take_announced(p, announced, symbol);
  TlaNode *missing = tla_node_new(p->spec, TLA_PROOF_ONLY, symbol->span);
  if (symbol->body) ARENA_PUSH(p->arena, symbol->body->items, missing);
  if (!symbol->body) symbol->body = missing;
  parsed_symbol(symbol)->is_local = first->kind == TLA_TOKEN_LOCAL;
  return symbol;
}

// definition = left side "==" (expr | instance)
static void parse_definition_body(TlaParser *p, TlaSymbol *symbol) {
  tla_expect(p, TLA_TOKEN_DEFINES, NULL);
  if (symbol->kind == SYMBOL_FUNCTION) {
    symbol->body->items.items[0] = tla_parse_expr(p);
    symbol->body->span.end = next_token(p)[-1].span.end;
  } else if (next_is(p, TLA_TOKEN_INSTANCE) && !symbol->is_recursive) {
    tla_parse_instance(p, symbol);
  } else {
    symbol->body = tla_parse_expr(p);
  }
  symbol->span.end = next_token(p)[-1].span.end;
}

// Refuses `Name = ...` and `Name(x) = ...` where a definition could start.
static void suspect_single_equals(TlaParser *p) {
  const TlaToken *name = next_token(p);
  if (name->kind != TLA_TOKEN_NAME) return;
  const TlaToken *sign = name + 1;
  if (sign->kind == TLA_TOKEN_OPEN_PAREN) sign = &p->tokens.items[sign->partner + 1];
  if (!is_operator(sign, TLA_EQUAL) && strcmp(sign->text, ":=") != 0) return;
  tla_syntax_error(
      p, sign->span,
      "write `==` to define it; if it continues the formula above, put `/\\` before it",
      "`%s` does not define `%s`", sign->text, name->text);
}

TlaSymbols tla_parse_definitions(TlaParser *p) {
  TlaSymbols symbols = {0};
  Announced announced = {0};
  for (;;) {
    const TlaToken *first = next_token(p);
    if (next_is(p, TLA_TOKEN_RECURSIVE)) {
      tla_symbols_append(p->spec, &symbols, parse_recursive(p, &announced));
      continue;
    }
    if (tla_ahead(p, 1)->starts_definition) tla_accept(p, TLA_TOKEN_LOCAL);
    if (!next_is(p, TLA_TOKEN_DEFINITION)) break;
    TlaSymbol *symbol = parse_definition_head(p, &announced, first);
    parse_definition_body(p, symbol);
    symbol->is_nested = true;
    ARENA_PUSH(p->arena, symbols, symbol);
  }
  suspect_single_equals(p);
  if (symbols.count == 0) tla_expected(p, "a definition", "write `name == expression`");
  require_definitions(p, &announced);
  return symbols;
}

static void add_unit(TlaParser *p, TlaUnitKind kind, TlaSymbol *symbol) {
  ARENA_PUSH(p->arena, p->module->units, (TlaUnit){kind, symbol, NULL});
}

static void add_units(TlaParser *p, TlaSymbols symbols) {
  for (uint32_t i = 0; i < symbols.count; i++) add_unit(p, UNIT_SYMBOL, symbols.items[i]);
}

// claim = ("ASSUME" | "ASSUMPTION" | "AXIOM") [name "=="] expr
//       | "THEOREM" [name "=="] statement [proof]
static void parse_claim(TlaParser *p, TlaUnitKind kind) {
  const TlaToken *word = tla_advance(p);
  TlaName name = {NULL, word->span};
  if (next_token(p)->kind == TLA_TOKEN_NAME && tla_ahead(p, 1)->kind == TLA_TOKEN_DEFINES) {
    name = name_of(tla_advance(p));
    tla_advance(p);
  }
  TlaSymbol *symbol = symbol_here(p, SYMBOL_DEFINITION, name);
  symbol->doc = tla_comment_above(p->spec->sources, word);
  symbol->body = kind == UNIT_THEOREM ? tla_parse_statement(p) : tla_parse_expr(p);
  symbol->span = tla_span_from(p, word);
  parsed_symbol(symbol)->is_statement = true;
  add_unit(p, kind, symbol);
  if (kind == UNIT_THEOREM) tla_skip_proof(p);
}

// extends = "EXTENDS" word ("," word)*
static void parse_extends(TlaParser *p) {
  const TlaToken *word = tla_advance(p);
  bool is_late = p->module->units.count > 0 || p->module->extends.count > 0;
  do {
    if (next_token(p)->kind != TLA_TOKEN_NAME && next_token(p)->starts_line)
      tla_expect_name(p, "a module's name");
    TlaName name = tla_expect_word(p, "a module's name");
    ARENA_PUSH(p->arena, p->module->extends, name);
    note_import(p, &p->outermost->all_extends, name);
  } while (tla_accept(p, TLA_TOKEN_COMMA));
  if (is_late)
    tla_syntax_error(p, word->span, "list all the modules in one EXTENDS, with commas",
                     "EXTENDS must come once, straight after the module's first line");
}

static _Noreturn void refuse_unit(TlaParser *p) {
  const TlaToken *token = next_token(p);
  suspect_single_equals(p);
  const char *hint = "an operator such as `/\\`, or a comma, may be missing before this";
  if (token->kind == TLA_TOKEN_CLOSE_PAREN || token->kind == TLA_TOKEN_CLOSE_SQUARE ||
      token->kind == TLA_TOKEN_CLOSE_BRACE || token->kind == TLA_TOKEN_CLOSE_ANGLE)
    hint = "this bracket closes nothing: remove it, or add the one that opens it";
  if (token->starts_line && token->text[0] == '=')
    hint = "the line that ends a module has at least four: ====";
  tla_expected(p, "a definition or a declaration", hint);
}

typedef struct {
  TlaParser *p;
  Announced announced;
} Body;

static ParsedModule *parse_module(TlaParser *p);

static void parse_unit(void *data) {
  Body *body = data;
  TlaParser *p = body->p;
  const TlaToken *first = next_token(p);
  bool is_local = tla_accept(p, TLA_TOKEN_LOCAL);
  if (is_local && !next_is(p, TLA_TOKEN_DEFINITION) && !next_is(p, TLA_TOKEN_INSTANCE))
    tla_expected(p, "a definition or INSTANCE", "nothing else can be LOCAL");
  TlaSymbol *symbol = NULL;
  switch (tla_next_kind(p)) {
  case TLA_TOKEN_RULE: tla_advance(p); break;
  case TLA_TOKEN_EXTENDS: parse_extends(p); break;
  case TLA_TOKEN_CONSTANT: add_units(p, parse_declarations(p, SYMBOL_CONSTANT)); break;
  case TLA_TOKEN_VARIABLE: add_units(p, parse_declarations(p, SYMBOL_VARIABLE)); break;
  case TLA_TOKEN_RECURSIVE: add_units(p, parse_recursive(p, &body->announced)); break;
  case TLA_TOKEN_ASSUME:
  case TLA_TOKEN_ASSUMPTION: parse_claim(p, UNIT_ASSUMPTION); break;
  case TLA_TOKEN_AXIOM: parse_claim(p, UNIT_AXIOM); break;
  case TLA_TOKEN_THEOREM: parse_claim(p, UNIT_THEOREM); break;
  case TLA_TOKEN_USE: tla_skip_facts(p); break;
  case TLA_TOKEN_DEFINITION:
    symbol = parse_definition_head(p, &body->announced, first);
    add_unit(p, UNIT_SYMBOL, symbol);
    parse_definition_body(p, symbol);
    break;
  case TLA_TOKEN_INSTANCE:
    symbol = symbol_here(p, SYMBOL_INSTANCE, (TlaName){NULL, first->span});
    parsed_symbol(symbol)->is_local = is_local;
    tla_parse_instance(p, symbol);
    symbol->span = tla_span_from(p, first);
    add_unit(p, UNIT_SYMBOL, symbol);
    break;
  case TLA_TOKEN_HEADER: {
    ParsedModule *inner = parse_module(p);
    table_put(p->arena, &p->nested, p->module, inner->module.name, inner);
    ARENA_PUSH(p->arena, p->module->units, (TlaUnit){UNIT_MODULE, NULL, inner});
    break;
  }
  default: refuse_unit(p);
  }
}

static bool starts_unit(const TlaToken *token, uint32_t column) {
  switch (token->kind) {
  case TLA_TOKEN_HEADER:
  case TLA_TOKEN_FOOTER:
  case TLA_TOKEN_END: return true;
  case TLA_TOKEN_EXTENDS:
  case TLA_TOKEN_CONSTANT:
  case TLA_TOKEN_VARIABLE:
  case TLA_TOKEN_RECURSIVE:
  case TLA_TOKEN_ASSUME:
  case TLA_TOKEN_ASSUMPTION:
  case TLA_TOKEN_AXIOM:
  case TLA_TOKEN_THEOREM:
  case TLA_TOKEN_LOCAL:
  case TLA_TOKEN_INSTANCE: return token->starts_line && token->column <= column;
  default: return token->starts_definition && token->starts_line && token->column <= column;
  }
}

// Returns false if it had to give up.
static bool parse_units(TlaParser *p) {
  Body body = {.p = p};
  uint32_t column = UINT32_MAX; // of the last unit that started a line
  while (!next_is(p, TLA_TOKEN_FOOTER) && !next_is(p, TLA_TOKEN_END)) {
    TlaParser before = *p;
    if (next_token(p)->starts_line) column = next_token(p)->column;
    if (starts_unit(next_token(p), UINT32_MAX)) p->borrowed = NULL;
    if (context_try(p->arena->cx, parse_unit, &body)) continue;
    before.at = tla_may_go_on(p->spec) ? MAX(p->at, before.at + 1) : p->tokens.count - 1;
    before.nested = p->nested;
    *p = before;
    while (!starts_unit(next_token(p), column)) p->at++;
    if (next_is(p, TLA_TOKEN_END)) return false;
  }
  require_definitions(p, &body.announced);
  return true;
}

// module = "----" "MODULE" word "----" unit* "===="
static ParsedModule *parse_module(TlaParser *p) {
  tla_nest(p);
  const TlaToken *header = tla_advance(p);
  TlaName name = tla_expect_word(p, "the module's name");
  if (!tla_accept(p, TLA_TOKEN_RULE))
    tla_expected(p, "`----`", "a module starts `---- MODULE Name ----`, with a name of one word");
  ParsedModule *module = NEW(p->arena, ParsedModule);
  module->module = (TlaModule){.name = name.text,
                               .source = sources_position(p->spec->sources, name.span.start).source,
                               .span = tla_span_from(p, header),
                               .name_span = name.span};
  module->doc = tla_comment_above(p->spec->sources, next_token(p));
  module->outer = p->module;
  ARENA_PUSH(p->arena, p->spec->modules, module);
  if (!p->module) p->outermost = module;
  p->module = module;
  if (parse_units(p) && !tla_accept(p, TLA_TOKEN_FOOTER)) {
    report_error(p->spec->sources, p->code, next_token(p)->span, "the module `%s` never ends",
                 name.text)
        ->hint = "add a last line of four or more equals signs: ====";
  }
  module->module.span = tla_span_from(p, header);
  p->module = module->outer;
  p->depth--;
  return module;
}

static void parse_outermost(void *p) { parse_module(p); }

ParsedModule *tla_parse_module(TlaSpec *spec, const Source *source, uint32_t start) {
  TlaParser p = tla_parser_new(spec, NULL, source, (Span){start, source->base + source->length});
  if (!context_try(spec->arena->cx, parse_outermost, &p)) tla_may_go_on(spec);
  Table seen = {0};
  for (uint32_t i = 0; i < p.tokens.count && p.outermost; i++) {
    const TlaToken *token = &p.tokens.items[i];
    if (token->kind == TLA_TOKEN_STRING || tla_word_length(token->text) == 0 ||
        table_get(&seen, token->text, NULL))
      continue;
    table_put(spec->arena, &seen, token->text, NULL, spec);
    ARENA_PUSH(spec->arena, p.outermost->words, token->text);
  }
  VEC_FREE(spec->arena->cx, p.tokens);
  return p.outermost;
}

TlaNode *tla_parse_whole(TlaSpec *spec, ParsedModule *module, const Source *source) {
  TlaParser p =
      tla_parser_new(spec, module, source, (Span){source->base, source->base + source->length});
  TlaNode *node = tla_parse_argument(&p);
  if (!next_is(&p, TLA_TOKEN_END)) tla_expected(&p, "the end of the expression", NULL);
  VEC_FREE(spec->arena->cx, p.tokens);
  return node;
}
