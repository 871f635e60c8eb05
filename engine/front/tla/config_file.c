// Parses a configuration file, whose tokens are those of TLA+. After an error, it goes on with the
// next keyword.
#include "front/tla/config_file.h"

#include "front/tla/parse_state.h"
#include "front/tla/scope.h"

#include <string.h>

enum { CONSTANTS = SECTION_COUNT, DEADLOCK, UNSUPPORTED, NO_KEYWORD };

static const struct {
  const char *word;
  int section;
} KEYWORDS[] = {
    {"SPECIFICATION", SECTION_SPECIFICATION},
    {"INIT", SECTION_INIT},
    {"NEXT", SECTION_NEXT},
    {"SYMMETRY", SECTION_SYMMETRY},
    {"VIEW", SECTION_VIEW},
    {"ALIAS", SECTION_ALIAS},
    {"INVARIANT", SECTION_INVARIANT},
    {"PROPERTY", SECTION_PROPERTY},
    {"CONSTRAINT", SECTION_CONSTRAINT},
    {"ACTION_CONSTRAINT", SECTION_ACTION_CONSTRAINT},
    {"POSTCONDITION", SECTION_POSTCONDITION},
    {"INVARIANTS", SECTION_INVARIANT},
    {"PROPERTIES", SECTION_PROPERTY},
    {"CONSTRAINTS", SECTION_CONSTRAINT},
    {"ACTION_CONSTRAINTS", SECTION_ACTION_CONSTRAINT},
    {"POSTCONDITIONS", SECTION_POSTCONDITION},
    {"CONSTANT", CONSTANTS},
    {"CONSTANTS", CONSTANTS},
    {"CHECK_DEADLOCK", DEADLOCK},
    {"_PERIODIC", UNSUPPORTED},
    {"_POSSIBLE", UNSUPPORTED},
    {"_RL_REWARD", UNSUPPORTED},
};

static const char VALUE_HINT[] =
    "a value here is a number, a string, TRUE, FALSE, a model value or a set of those; for any "
    "other, define it in the module and write `Name <- Definition`";

static Lexeme skip(const char *text) { return TLA_SYNTAX.skip(text); }

const Syntax TLA_CONFIG_SYNTAX = {skip, "CONFIG"};

typedef struct {
  TlaParser p;
  TlaConfigFile file;
  bool has_deadlock;
} Reader;

const char *tla_section_keyword(TlaSection section) { return KEYWORDS[section].word; }

const char *tla_keyword_hint(Sources *sources, const char *word) {
  Spelling spelling = {.word = word};
  for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) spelling_consider(&spelling, KEYWORDS[i].word);
  return report_spelling(sources, &spelling, NULL);
}

const char *tla_written_name(TlaSpec *spec, const TlaNode *name) {
  TlaSelectors selectors = parsed_node(name)->selectors;
  Text text = {.cx = spec->arena->cx};
  for (uint32_t i = 0; i < selectors.count; i++)
    text_format(&text, "%s%s", i > 0 ? "!" : "", selectors.items[i].name.text);
  return pool_string(&spec->names, text_keep(&text, spec->arena));
}

static int keyword_of(const TlaToken *token) {
  for (size_t i = 0; i < COUNT_OF(KEYWORDS) && token->kind != TLA_TOKEN_STRING; i++) {
    if (strcmp(token->text, KEYWORDS[i].word) == 0) return KEYWORDS[i].section;
  }
  return NO_KEYWORD;
}

static bool section_goes_on(const TlaParser *p) {
  return !next_is(p, TLA_TOKEN_END) && keyword_of(next_token(p)) == NO_KEYWORD;
}

static TlaName read_word(TlaParser *p, bool may_be_operator) {
  const TlaToken *token = next_token(p);
  if (section_goes_on(p) && (token->kind == TLA_TOKEN_NAME || (may_be_operator && token->op)))
    return name_of(tla_advance(p));
  tla_expected(p, "a name",
               token->kind == TLA_TOKEN_COMMA
                   ? "remove the comma: spaces or lines separate the items here"
               : !section_goes_on(p)
                   ? "add the name of a definition before this"
                   : "a configuration only names things: define the formula in the module");
}

// name = word ("!" word)*
static TlaNode *read_name(TlaParser *p, bool may_be_operator) {
  const TlaToken *first = next_token(p);
  TlaNode *node = tla_node_naming(p->spec, read_word(p, may_be_operator));
  while (tla_accept(p, TLA_TOKEN_BANG)) {
    TlaSelector selector = {.name = read_word(p, may_be_operator)};
    ARENA_PUSH(p->arena, parsed_node(node)->selectors, selector);
  }
  node->span = tla_span_from(p, first);
  return node;
}

static TlaNode *read_value(TlaParser *p);

static TlaNodes read_values(TlaParser *p, TlaTokenKind close) {
  const TlaToken *open = tla_advance(p);
  TlaNodes values = {0};
  if (close == TLA_TOKEN_CLOSE_BRACE && tla_accept(p, close)) return values;
  tla_nest(p);
  do {
    TlaNode *value = read_value(p);
    ARENA_PUSH(p->arena, values, value);
  } while (tla_accept(p, TLA_TOKEN_COMMA));
  if (next_token(p)->op) tla_expected(p, "a comma", VALUE_HINT);
  tla_expect_close(p, close, open);
  p->depth--;
  return values;
}

static TlaNode *read_negative(TlaParser *p) {
  const TlaToken *sign = tla_advance(p);
  TlaNode *number = tla_parse_number(p);
  TlaNode *node = tla_node_of(p->spec, TLA_USE, tla_span_from(p, sign), number, NULL);
  TlaResolver r = {.spec = p->spec, .module = p->module};
  node->symbol = tla_lookup_standard(&r, pool_string(&p->spec->names, "-."))->symbol;
  return node;
}

// value = ["-"] number | string | word | "{" [value ("," value)*] "}"
static TlaNode *read_value(TlaParser *p) {
  const TlaToken *token = next_token(p);
  if (token->kind == TLA_TOKEN_NUMBER) return tla_parse_number(p);
  if (token->op && strcmp(token->text, "-") == 0 && token[1].kind == TLA_TOKEN_NUMBER)
    return read_negative(p);
  TlaNode *node = tla_node_new(p->spec, TLA_SET, token->span);
  if (token->kind == TLA_TOKEN_OPEN_BRACE) {
    node->items = read_values(p, TLA_TOKEN_CLOSE_BRACE);
    node->span = tla_span_from(p, token);
    return node;
  }
  if (token->kind == TLA_TOKEN_STRING) {
    // TLC undoes no escapes here.
    node->kind = TLA_STRING;
    node->text = pool_intern(&p->spec->names, sources_text(p->spec->sources, token->span.start + 1),
                             token->span.end - token->span.start - 2);
    ARENA_PUSH(p->arena, p->spec->configured, node->text);
  } else if (tla_word_length(token->text) == 0 || token->kind == TLA_TOKEN_INVALID ||
             (token->starts_line && !section_goes_on(p))) {
    tla_expected(p, "a value", VALUE_HINT);
  } else if (strcmp(token->text, "TRUE") == 0 || strcmp(token->text, "FALSE") == 0) {
    node->kind = tla_built_in_kind(token->text);
  } else {
    tla_make_model_value(p->spec, node, token->text);
  }
  tla_advance(p);
  return node;
}

// assignment = name "<-" ["[" word "]"] name | name ["(" values ")"] "=" ["[" word "]"] value
static TlaAssignment read_assignment(TlaParser *p) {
  const TlaToken *first = next_token(p);
  if (first->op && first[1].kind != TLA_TOKEN_GETS && first[1].kind != TLA_TOKEN_OPEN_PAREN &&
      !is_operator(first + 1, TLA_EQUAL))
    tla_expected(p, "a constant's name", VALUE_HINT);
  TlaAssignment assignment = {.name = read_name(p, true)};
  if (next_is(p, TLA_TOKEN_OPEN_PAREN))
    assignment.arguments = read_values(p, TLA_TOKEN_CLOSE_PAREN);
  if (assignment.arguments.count == 0 && tla_accept(p, TLA_TOKEN_GETS)) {
    assignment.kind = ASSIGNMENT_NAME;
  } else if (!tla_accept_operator(p, TLA_EQUAL)) {
    const char *keyword = tla_keyword_hint(p->spec->sources, first->text);
    if (keyword) tla_syntax_error(p, first->span, keyword, "`%s` is no keyword", first->text);
    tla_expected(p, "`=` or `<-`", "give each constant a value, as in `N = 3` or `Nil = Nil`");
  }
  const TlaToken *open = next_token(p);
  if (tla_ahead(p, 2)->kind == TLA_TOKEN_CLOSE_SQUARE && tla_accept(p, TLA_TOKEN_OPEN_SQUARE)) {
    assignment.module = tla_expect_word(p, "a module's name");
    tla_expect_close(p, TLA_TOKEN_CLOSE_SQUARE, open);
  }
  TlaTokenKind kind = tla_next_kind(p);
  if (assignment.kind == ASSIGNMENT_NAME && kind != TLA_TOKEN_NAME && kind != TLA_TOKEN_OPERATOR)
    tla_expected(p, "a definition's name", "write `=` in place of `<-` to give a value");
  assignment.value = assignment.kind == ASSIGNMENT_NAME ? read_name(p, true) : read_value(p);
  return assignment;
}

static void read_deadlock(Reader *r) {
  TlaParser *p = &r->p;
  const char *word = next_is(p, TLA_TOKEN_NAME) ? next_token(p)->text : "";
  if (strcmp(word, "TRUE") != 0 && strcmp(word, "FALSE") != 0)
    tla_expected(p, "TRUE or FALSE", "write `CHECK_DEADLOCK FALSE` to allow a deadlock");
  r->file.skips_deadlock = *tla_advance(p)->text == 'F';
  r->has_deadlock = true;
}

static void read_section(void *data) {
  Reader *r = data;
  TlaParser *p = &r->p;
  const TlaToken *keyword = next_token(p);
  int section = keyword_of(keyword);
  if (section == NO_KEYWORD) {
    const char *hint = tla_keyword_hint(p->spec->sources, keyword->text);
    tla_expected(p, "a keyword",
                 hint ? hint : "each part starts with one, such as CONSTANT, INIT or INVARIANT");
  }
  tla_advance(p);
  if (section == UNSUPPORTED)
    tla_syntax_error(p, keyword->span, "take it out; --observation looks for a possible state",
                     "Statewalk does not support %s", keyword->text);
  if (section == DEADLOCK ? r->has_deadlock
                          : section < SECTION_INVARIANT && r->file.sections[section].count > 0)
    tla_syntax_error(p, keyword->span, "remove one of the two", "%s comes twice", keyword->text);
  if (section == DEADLOCK) {
    read_deadlock(r);
    return;
  }
  for (bool is_first = true; section < SECTION_INVARIANT ? is_first : section_goes_on(p);
       is_first = false) {
    if (section == CONSTANTS) {
      TlaAssignment assignment = read_assignment(p);
      ARENA_PUSH(p->arena, r->file.assignments, assignment);
    } else {
      TlaNode *name = read_name(p, false);
      ARENA_PUSH(p->arena, r->file.sections[section], name);
    }
  }
}

TlaConfigFile tla_read_config(TlaSpec *spec, const Source *source, Span span) {
  Reader r = {.p = tla_parser_new(spec, spec->root, source, span), .file = {.source = source}};
  TlaParser *p = &r.p;
  p->code = TLA_CONFIG_SYNTAX.undecodable_code;
  for (uint32_t i = 0; i < p->tokens.count; i++) p->tokens.items[i].starts_definition = false;
  while (!next_is(p, TLA_TOKEN_END)) {
    p->depth = 0;
    if (context_try(spec->arena->cx, read_section, &r)) continue;
    if (!tla_may_go_on(spec)) break;
    while (section_goes_on(p)) tla_advance(p);
  }
  VEC_FREE(spec->arena->cx, p->tokens);
  return r.file;
}
