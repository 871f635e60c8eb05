// A user's file always wins. But some published definitions are too slow to run, and others have a
// body that is only a placeholder for TLC's Java. Ours stands in for one of those if its tokens,
// and those of all that it uses, are the published ones. Any other placeholder is refused when it
// is evaluated, since its body would give a wrong answer.
#include "front/tla/stand_ins.h"

#include "front/tla/lexer.h"
#include "front/tla/stand_ins_table.h"

#include <string.h>

// No published definition is longer.
enum { MOST_BYTES = 16 << 10 };

typedef struct {
  Sources *sources;
  Pool names;
  Table seen;
  TlaSymbols due; // definitions that are used, and are still to be recognised
} Recognition;

// FNV-1a, as in stand_ins_table.mjs.
static uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001B3ULL;
  return hash;
}

// Of the module's name and the definition's tokens, so that comments and layout do not count.
static uint64_t fingerprint(Recognition *r, const TlaSymbol *symbol) {
  if (symbol->span.end - symbol->span.start > MOST_BYTES) return 0;
  const char *module = symbol->module->name;
  uint64_t hash = hash_bytes(hash_bytes(0xCBF29CE484222325ULL, module, strlen(module)), "!", 1);
  TlaTokens tokens = tla_lex(&r->names, symbol->module->source, symbol->span);
  for (const TlaToken *token = tokens.items; token->kind != TLA_TOKEN_END; token++) {
    if (token == tokens.items && token->kind == TLA_TOKEN_LOCAL) continue;
    hash = hash_bytes(hash, sources_text(r->sources, token->span.start),
                      token->span.end - token->span.start);
  }
  VEC_FREE(r->sources->arena->cx, tokens);
  return hash;
}

static bool is_among(uint64_t print, const uint64_t *prints, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (prints[i] == print) return true;
  }
  return false;
}

static void note_uses(Recognition *r, const TlaNode *node) {
  if (!node) return;
  TlaSymbol *symbol = node->symbol;
  if (node->kind == TLA_LAMBDA) note_uses(r, symbol->body);
  bool is_foreign = node->kind == TLA_USE && symbol && symbol->kind != SYMBOL_BOUND &&
                    !symbol->is_nested && !symbol->module->is_built_in;
  if (is_foreign && !table_get(&r->seen, symbol, NULL)) {
    table_put(r->sources->arena, &r->seen, symbol, NULL, symbol);
    ARENA_PUSH(r->sources->arena, r->due, symbol);
  }
  for (uint32_t i = 0; i < node->items.count; i++) note_uses(r, node->items.items[i]);
  for (uint32_t i = 0; i < node->bounds.count; i++) note_uses(r, node->bounds.items[i].set);
  for (uint32_t i = 0; i < node->definitions.count; i++)
    note_uses(r, node->definitions.items[i]->body);
}

static bool is_published(Recognition *r, const TlaSymbol *symbol) {
  if (!is_among(fingerprint(r, symbol), REPLACED, COUNT_OF(REPLACED))) return false;
  r->seen = (Table){0};
  r->due.count = 0;
  note_uses(r, symbol->body);
  while (r->due.count > 0) {
    const TlaSymbol *used = r->due.items[--r->due.count];
    uint64_t print = fingerprint(r, used);
    if (!is_among(print, REPLACED, COUNT_OF(REPLACED)) &&
        !is_among(print, USED_BY_REPLACED, COUNT_OF(USED_BY_REPLACED)))
      return false;
    note_uses(r, used->body);
  }
  return true;
}

static bool is_twin(const TlaSymbol *ours, const TlaSymbol *symbol) {
  if (!ours->name || strcmp(ours->name, symbol->name) != 0 || ours->kind != symbol->kind ||
      ours->parameters.count != symbol->parameters.count)
    return false;
  for (uint32_t i = 0; i < ours->parameters.count; i++) {
    if (ours->parameters.items[i]->arity != symbol->parameters.items[i]->arity) return false;
  }
  return true;
}

static bool has_placeholder(const TlaSymbol *symbol) {
  size_t length = strlen(symbol->module->name);
  for (size_t i = 0; i < COUNT_OF(PLACEHOLDERS); i++) {
    if (strncmp(PLACEHOLDERS[i], symbol->module->name, length) == 0 &&
        PLACEHOLDERS[i][length] == '!' && strcmp(PLACEHOLDERS[i] + length + 1, symbol->name) == 0)
      return true;
  }
  return false;
}

// TRUE, {} or `CHOOSE x : TRUE`.
static bool says_nothing(const TlaNode *body) {
  if (body->kind == TLA_CHOOSE) return body->items.items[0]->kind == TLA_TRUE;
  return body->kind == TLA_TRUE || (body->kind == TLA_SET && body->items.count == 0);
}

// A primitive that no table has, so that it is refused by name when it is evaluated.
static const TlaSymbol *refusal(Arena *arena, const TlaSymbol *symbol) {
  TlaSymbol *refused = arena_copy(arena, symbol, 1, sizeof *symbol);
  refused->body = NULL;
  refused->name = arena_format(arena, "%s!%s", symbol->module->name, symbol->name);
  return refused;
}

void tla_find_stand_ins(Sources *sources, TlaSymbols users, TlaSymbols built_in) {
  Recognition r = {.sources = sources, .names = {.arena = sources->arena}};
  for (uint32_t i = 0; i < users.count; i++) {
    TlaSymbol *symbol = users.items[i];
    if (symbol->kind != SYMBOL_DEFINITION || !symbol->name || !symbol->body) continue;
    bool is_known = is_published(&r, symbol);
    for (uint32_t j = 0; j < built_in.count && is_known; j++) {
      if (is_twin(built_in.items[j], symbol)) symbol->stand_in = built_in.items[j];
    }
    if (!symbol->stand_in && has_placeholder(symbol) && (is_known || says_nothing(symbol->body)))
      symbol->stand_in = refusal(sources->arena, symbol);
  }
}
