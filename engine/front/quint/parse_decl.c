// Modules and declarations.
#include "front/quint/parse_state.h"
#include "front/quint/parser.h"

#include "base/foreign.h"
#include "base/limits.h"

#include <ctype.h>
#include <string.h>

bool at_definition(const Parser *p) {
  if (peek(p)->kind >= TOKEN_VAL && peek(p)->kind <= TOKEN_NONDET) return true;
  return (at_word(p, "invariant") || at_word(p, "observation")) &&
         peek_at(p, 1)->kind == TOKEN_NAME;
}

static Mode parse_mode(Parser *p) {
  const Token *token = advance(p);
  switch (token->kind) {
  case TOKEN_VAL: return MODE_VAL;
  case TOKEN_DEF: return MODE_DEF;
  case TOKEN_ACTION: return MODE_ACTION;
  case TOKEN_RUN: return MODE_RUN;
  case TOKEN_TEMPORAL: return MODE_TEMPORAL;
  case TOKEN_NONDET: return MODE_NONDET;
  case TOKEN_NAME: return strcmp(token->text, "invariant") == 0 ? MODE_INVARIANT : MODE_OBSERVATION;
  default:
    if (accept(p, TOKEN_VAL)) return MODE_PURE_VAL;
    if (accept(p, TOKEN_DEF)) return MODE_PURE_DEF;
    expected(p, "`val` or `def`", NULL);
  }
}

static Ast *parse_value(Parser *p) {
  if (!accept(p, TOKEN_EQUALS)) expected(p, "`=` and a value", NULL);
  Ast *value = parse_expr(p);
  accept(p, TOKEN_SEMICOLON);
  return value;
}

// pattern = "(" parameter ("," parameter)+ ")" | "{" name ("," name)* "}"
static void parse_pattern_definition(Parser *p, Decls *into, Mode mode, Span start) {
  bool is_tuple = advance(p)->kind == TOKEN_OPEN_PAREN;
  Decl *whole = decl_new(p, DECL_DEF, hidden_name(p, start));
  uint32_t first = into->count;
  ARENA_PUSH(p->arena, *into, whole);
  do {
    Name name = is_tuple ? parse_parameter(p)->name : parse_simple_name(p, "a field's name");
    ARENA_PUSH(p->arena, *into,
               decl_projection(p, name, whole->name, is_tuple ? into->count - first : 0));
  } while (list_continues(p, is_tuple ? TOKEN_CLOSE_PAREN : TOKEN_CLOSE_BRACE));
  refuse_repeats(p, *into, first + 1);
  whole->body = parse_value(p);
  for (uint32_t i = first; i < into->count; i++) {
    into->items[i]->mode = i == first ? MODE_RUN : mode;
    into->items[i]->span = span_from(p, start);
  }
}

// After the bracket: (parameter (":" type)? ","?)* ")". Returns their types, if they have any.
static TypeSyntax *parse_parameters(Parser *p, Decls *params) {
  TypeSyntax *signature = type_syntax_new(p, SYNTAX_OPERATOR, peek(p)->span);
  if (accept(p, TOKEN_CLOSE_PAREN)) return NULL;
  do {
    Decl *param = parse_parameter(p);
    ARENA_PUSH(p->arena, *params, param);
    if (accept(p, TOKEN_COLON)) ARENA_PUSH(p->arena, signature->parts, parse_type(p));
    if (signature->parts.count > 0 && signature->parts.count != params->count) {
      syntax_error(p, "QNT000", param->span,
                   "give a type to every parameter and to the result, or to none",
                   "only some of these parameters have a type");
    }
  } while (list_continues(p, TOKEN_CLOSE_PAREN));
  refuse_repeats(p, *params, 0);
  return signature->parts.count > 0 ? signature : NULL;
}

// definition = mode name ("(" parameters)? (":" type)? "=" expr ";"? | "pure"? "val" pattern "="
// expr
void parse_definition(Parser *p, Decls *into) {
  Span start = peek(p)->span;
  Mode mode = parse_mode(p);
  if (mode <= MODE_VAL && (at(p, TOKEN_OPEN_PAREN) || at(p, TOKEN_OPEN_BRACE))) {
    parse_pattern_definition(p, into, mode, start);
    return;
  }
  Decl *decl = decl_new(p, DECL_DEF, parse_name(p, "a definition's name"));
  Decls params = {0};
  TypeSyntax *signature = accept(p, TOKEN_OPEN_PAREN) ? parse_parameters(p, &params) : NULL;
  if (accept(p, TOKEN_COLON)) {
    decl->annotation = parse_type(p);
  } else if (signature) {
    expected(p, "`:` and the result's type",
             mode == MODE_ACTION ? "when parameters have types, so must the result: add `: bool`"
                                 : "when parameters have types, so must the result");
  }
  if (signature) {
    ARENA_PUSH(p->arena, signature->parts, decl->annotation);
    signature->span = span_from(p, signature->span);
    decl->annotation = signature;
  }
  if (mode >= MODE_INVARIANT && params.count > 0) {
    syntax_error(p, "QNT017", params.items[0]->span, "quantify inside it, or make it a `def`",
                 "an `%s` cannot have parameters", mode_spelling(mode));
  }
  decl->mode = mode;
  decl->body = parse_value(p);
  decl->span = span_from(p, start);
  if (params.count > 0)
    decl->body = ast_lambda(p, params, decl->body, span_from(p, decl->name.span));
  ARENA_PUSH(p->arena, *into, decl);
}

// ("const" | "var") name ":" type
static Decl *parse_typed_name(Parser *p, DeclKind kind) {
  advance(p);
  Decl *decl = decl_new(p, kind, parse_name(p, "a name"));
  if (!accept(p, TOKEN_COLON)) {
    expected(p, "`:` and a type",
             arena_format(p->arena, "declare it as in `%s: int`", decl->name.text));
  }
  decl->annotation = parse_type(p);
  if (at(p, TOKEN_EQUALS)) {
    expected(p, "the next declaration",
             kind == DECL_VAR ? "a variable gets its first value in `action init`"
                              : "a fixed value is written `pure val name = value`");
  }
  return decl;
}

// "assume" (name | "_") "=" expr
static Decl *parse_assume(Parser *p) {
  advance(p);
  Decl *decl = parse_parameter(p);
  decl->kind = DECL_ASSUME;
  decl->body = parse_value(p);
  return decl;
}

// A lone name, as in `type T = A`, is an alias.
static bool at_sum(const Parser *p) {
  TokenKind next = peek_at(p, 1)->kind;
  if (at(p, TOKEN_BAR)) return true;
  return at(p, TOKEN_NAME) && (next == TOKEN_BAR || next == TOKEN_OPEN_PAREN);
}

// sum = "|"? label ("(" type ")")? ("|" label ("(" type ")")?)*
static TypeSyntax *parse_sum(Parser *p, Decl *sum, Decls *into) {
  TypeSyntax *type = type_syntax_new(p, SYNTAX_SUM, peek(p)->span);
  accept(p, TOKEN_BAR);
  do {
    Decl *constructor = decl_new(p, DECL_CONSTRUCTOR, parse_simple_name(p, "a variant's label"));
    TypeSyntax *payload = type_syntax_new(p, SYNTAX_TUPLE, constructor->span);
    if (accept(p, TOKEN_OPEN_PAREN)) {
      payload = parse_type(p);
      if (!accept(p, TOKEN_CLOSE_PAREN))
        expected(p, "`)`", "a variant has one payload; use a tuple or a record for more");
      constructor->annotation = payload;
    }
    payload->label = constructor->name;
    constructor->sum = sum;
    constructor->span = span_from(p, constructor->span);
    ARENA_PUSH(p->arena, type->parts, payload);
    ARENA_PUSH(p->arena, *into, constructor);
  } while (accept(p, TOKEN_BAR));
  return type;
}

// "type" name ("[" name ("," name)* "]")? ("=" (sum | type))?
static Decl *parse_type_declaration(Parser *p, Decls *constructors) {
  advance(p);
  Decl *decl = decl_new(p, DECL_TYPE, parse_name(p, "a type's name"));
  const char *name = decl->name.text;
  if (islower((unsigned char)*name) && !strchr(name, ':')) {
    syntax_error(p, "QNT007", decl->name.span, "lower-case names are type variables",
                 "a type's name must start with a capital letter");
  }
  if (accept(p, TOKEN_OPEN_BRACKET)) {
    do {
      ARENA_PUSH(p->arena, decl->type_params, parse_simple_name(p, "a type variable"));
    } while (list_continues(p, TOKEN_CLOSE_BRACKET));
  }
  if (accept(p, TOKEN_EQUALS))
    decl->annotation = at_sum(p) ? parse_sum(p, decl, constructors) : parse_type(p);
  return decl;
}

// After the bracket: (name "=" expr ","?)+ ")"
static void parse_overrides(Parser *p, Import *import) {
  do {
    Name name = parse_name(p, "a constant's name");
    expect(p, TOKEN_EQUALS);
    ARENA_PUSH(p->arena, import->overrides, (Override){.name = name, .value = parse_expr(p)});
  } while (list_continues(p, TOKEN_CLOSE_PAREN));
}

// ("import" | "export") name ("(" overrides)? ("." ("*" | name) | "as" name)? ("from" string)?
static Decl *parse_import(Parser *p, DeclKind kind) {
  advance(p);
  Decl *decl = decl_new(p, kind, parse_name(p, "a module's name"));
  Import *import = decl->import = NEW(p->arena, Import);
  if (kind == DECL_IMPORT && accept(p, TOKEN_OPEN_PAREN)) {
    decl->kind = DECL_INSTANCE;
    parse_overrides(p, import);
  }
  import->unqualified = accept(p, TOKEN_DOT);
  if (import->unqualified && !accept(p, TOKEN_STAR)) {
    if (decl->kind == DECL_INSTANCE) expected(p, "`*`", "an instance is imported whole");
    import->member = parse_name(p, "`*` or a name");
  } else if (!import->unqualified && at_word(p, "as")) {
    advance(p);
    import->alias = parse_name(p, "a name");
  } else if (!import->unqualified && decl->kind == DECL_INSTANCE) {
    expected(p, "`.*` or `as`", "write `import M(N = 3).*` or `import M(N = 3) as Name`");
  }
  if (kind == DECL_IMPORT && at_word(p, "from")) {
    advance(p);
    if (!at(p, TOKEN_STRING)) expected(p, "a path in quotes", "such as \"./library\"");
    const Token *path = advance(p);
    import->from = (Name){path->text, path->span};
  }
  return decl;
}

static const char *take_doc(Parser *p) {
  const char *doc = peek(p)->doc;
  peek(p)->doc = NULL;
  return doc ? doc : "";
}

static Decl *parse_other_declaration(Parser *p, Decls *constructors) {
  switch (peek(p)->kind) {
  case TOKEN_CONST: return parse_typed_name(p, DECL_CONST);
  case TOKEN_VAR: return parse_typed_name(p, DECL_VAR);
  case TOKEN_ASSUME: return parse_assume(p);
  case TOKEN_TYPE: return parse_type_declaration(p, constructors);
  case TOKEN_IMPORT: return parse_import(p, DECL_IMPORT);
  case TOKEN_EXPORT: return parse_import(p, DECL_EXPORT);
  default:
    expected(p, "a declaration",
             "one starts with a word such as `var`, `val`, `def`, `action` or `type`");
  }
}

typedef struct {
  Parser parser;
  const Source *source;
  Module *module;
} FileParser;

static void parse_declaration(void *data) {
  FileParser *file = data;
  Parser *p = &file->parser;
  const char *doc = take_doc(p);
  Span start = peek(p)->span;
  Decls decls = {0};
  if (at_definition(p)) {
    parse_definition(p, &decls);
  } else {
    Decl *decl = parse_other_declaration(p, &decls);
    decl->span = span_from(p, start);
    ARENA_PUSH(p->arena, decls, decl);
  }
  for (uint32_t i = 0; i < decls.count; i++) {
    decls.items[i]->module = file->module;
    decls.items[i]->doc = doc;
    ARENA_PUSH(p->arena, file->module->decls, decls.items[i]);
  }
}

// "module" name "{"
static void parse_module_head(void *data) {
  FileParser *file = data;
  Parser *p = &file->parser;
  Module *module = file->module = NEW(p->arena, Module);
  module->doc = take_doc(p);
  module->span = peek(p)->span;
  module->source = file->source;
  if (!accept(p, TOKEN_MODULE)) {
    expected(p, "`module`",
             at(p, TOKEN_OPEN_BRACE)
                 ? "this looks like JSON, which needs a name that ends in `.json`, and no comments"
                 : "declarations go inside `module name { ... }`");
  }
  module->name = parse_name(p, "a module's name");
  expect(p, TOKEN_OPEN_BRACE);
  ARENA_PUSH(p->arena, p->spec->modules, module);
}

static void parse_module_end(void *data) {
  Parser *p = &((FileParser *)data)->parser;
  take_doc(p);
  if (!accept(p, TOKEN_CLOSE_BRACE)) expected(p, "`}`", "the module is not closed");
}

// Returns false after a syntax error, from which the caller can recover.
static bool attempt(FileParser *file, void (*parse)(void *data)) {
  Spec *spec = file->parser.spec;
  Context *cx = spec->arena->cx;
  file->parser.depth = 0;
  if (context_try(cx, parse, file)) return true;
  bool spent = spec->sources->errors.count >= LIMIT_ERRORS || spec_is_spent(spec);
  if (cx->fault.kind != FAULT_REPORTED || spent) context_reraise(cx);
  return false;
}

static bool at_module_boundary(const Parser *p) { return at(p, TOKEN_END) || at(p, TOKEN_MODULE); }

static bool at_declaration(const Parser *p) {
  return (peek(p)->kind >= TOKEN_CONST && peek(p)->kind < TOKEN_NONDET) || at_definition(p);
}

// After an error brackets cannot be trusted, so the layout says where a declaration ends.
static void skip_declaration(Parser *p, uint32_t first) {
  uint32_t indent = p->tokens.items[first].indent;
  for (p->at = first + 1; !at_module_boundary(p); p->at++) {
    const Token *token = peek(p);
    if (at_declaration(p) && token->indent > 0 && token->indent <= indent) return;
  }
}

static bool lacks_module(const Parser *p) {
  for (uint32_t i = 0; i < p->tokens.count; i++) {
    if (p->tokens.items[i].kind == TOKEN_MODULE) return false;
  }
  return at_declaration(p);
}

// That of the file, if a module can have it.
static const char *implied_module_name(Parser *p, const char *path) {
  if (strrchr(path, '/')) path = strrchr(path, '/') + 1;
  size_t length = 0;
  while (isalnum((unsigned char)path[length]) || path[length] == '_') length++;
  bool is_name = isalpha((unsigned char)*path) && strcmp(path + length, ".qnt") == 0;
  return pool_string(&p->spec->names, is_name ? arena_string(p->arena, path, length) : "main");
}

static void parse_declarations_to_end(FileParser *file) {
  Parser *p = &file->parser;
  while (!at(p, TOKEN_END)) {
    uint32_t first = p->at;
    if (!attempt(file, parse_declaration)) skip_declaration(p, first);
  }
}

// A file of declarations alone, as in a tutorial, is one module.
static void parse_implied_module(FileParser *file) {
  Parser *p = &file->parser;
  Span start = peek(p)->span;
  Module *module = file->module = NEW(p->arena, Module);
  *module = (Module){.name = {implied_module_name(p, file->source->path), start},
                     .doc = "",
                     .source = file->source};
  ARENA_PUSH(p->arena, p->spec->modules, module);
  parse_declarations_to_end(file);
  module->span = span_from(p, start);
}

Ast *parse_input(Spec *spec, const Source *source, Module *module) {
  FileParser file = {parser_new(spec, source), source, module};
  Parser *p = &file.parser;
  if (at(p, TOKEN_MODULE))
    syntax_error(p, "QNT000", peek(p)->span, "put it in a file, and use `.load`",
                 "a module cannot be typed here");
  bool are_local = true; // as they could be, in front of an expression
  while (at_declaration(p)) {
    are_local &= at_definition(p);
    parse_declaration(&file);
  }
  bool is_expression = !at(p, TOKEN_END) || module->decls.count == 0;
  if (is_expression && !are_local) expected(p, "a declaration", "give an expression by itself");
  VEC_FREE(spec->arena->cx, p->tokens);
  return is_expression ? parse_whole_expr(spec, source) : NULL;
}

void parse_file(Spec *spec, const Source *source) {
  FileParser file = {parser_new(spec, source), source, NULL};
  Parser *p = &file.parser;
  p->is_imported = source != spec->sources->files.items[0];
  bool is_foreign = !at(p, TOKEN_MODULE) && foreign_refuse_file(spec->sources, source, "QNT000");
  bool is_implied = !is_foreign && lacks_module(p);
  if (is_implied) parse_implied_module(&file);
  for (bool more = !is_foreign && !is_implied; more; more = !at(p, TOKEN_END)) {
    bool intact = attempt(&file, parse_module_head);
    if (!intact) {
      for (p->at += !at(p, TOKEN_END); !at_module_boundary(p);) p->at++;
      continue;
    }
    while (!at_module_boundary(p) && !at(p, TOKEN_CLOSE_BRACE)) {
      uint32_t first = p->at;
      intact = attempt(&file, parse_declaration);
      if (!intact) skip_declaration(p, first);
    }
    if (intact) attempt(&file, parse_module_end);
    file.module->span = span_from(p, file.module->span);
  }
  VEC_FREE(spec->arena->cx, p->tokens);
}
