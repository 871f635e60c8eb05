// Each definition is checked once, and is summed up by its own level and the inputs that may raise
// it. An input that must stay below some level, as one that is primed must, records that itself.
#include "front/tla/levels.h"

// More inputs than this are worth clearing of repeats.
enum { FEW_INPUTS = 16 };

typedef struct {
  TlaSpec *spec;
  TlaSymbols inputs; // a stack, on which each expression leaves its own
  bool is_quiet, has_failed;
} Checker;

// An expression that has been visited, and where its inputs are on the stack.
typedef struct {
  TlaLevel level;
  uint32_t start, end;
} Part;

static TlaLevel visit(Checker *c, const TlaNode *node);

const char *tla_level_noun(TlaLevel level) {
  static const char *const NOUNS[] = {"a constant", "a function of the state", "an action",
                                      "a temporal formula"};
  return NOUNS[level];
}

TlaLevel tla_level_of(const TlaSymbol *symbol) {
  return symbol->kind == SYMBOL_VARIABLE ? LEVEL_STATE : parsed_symbol(symbol)->summary.level;
}

static void refuse(Checker *c, const TlaNode *node, const char *hint, const char *format, ...)
    PRINTF_LIKE(4, 5);

static void refuse(Checker *c, const TlaNode *node, const char *hint, const char *format, ...) {
  c->has_failed = true;
  if (c->is_quiet) return;
  va_list arguments;
  va_start(arguments, format);
  report_verror(c->spec->sources, "LEVEL", node->span, format, arguments)->hint = hint;
  va_end(arguments);
}

static void push(Checker *c, TlaSymbol *input) {
  c->spec->work++;
  VEC_PUSH(c->spec->arena->cx, c->inputs, input);
}

// Moves the inputs from `from` on down to `to`, without repeats.
static void compact(Checker *c, uint32_t to, uint32_t from) {
  uint64_t stamp = ++c->spec->stamps;
  c->spec->work += (c->inputs.count - from) / FEW_INPUTS;
  for (uint32_t i = from; i < c->inputs.count; i++) {
    ParsedSymbol *input = parsed_symbol(c->inputs.items[i]);
    if (input->stamp != stamp) c->inputs.items[to++] = &input->symbol;
    input->stamp = stamp;
  }
  c->inputs.count = to;
}

static Part visit_part(Checker *c, const TlaNode *node) {
  uint32_t start = c->inputs.count;
  TlaLevel level = visit(c, node);
  if (c->inputs.count - start > FEW_INPUTS) compact(c, start, start);
  return (Part){level, start, c->inputs.count};
}

// Returns whether the part is within the level, and keeps its inputs so.
static bool limit(const Checker *c, Part part, TlaLevel most) {
  for (uint32_t i = part.start; i < part.end && !c->is_quiet; i++) {
    ParsedSymbol *input = parsed_symbol(c->inputs.items[i]);
    input->headroom = MAX(input->headroom, (TlaLevel)(LEVEL_TEMPORAL - most));
  }
  return part.level <= most;
}

static TlaLevel most_for(const TlaSymbol *input) {
  return (TlaLevel)(LEVEL_TEMPORAL - parsed_symbol(input)->headroom);
}

// Takes the part off the stack.
static LevelSummary summarise(Checker *c, Part part) {
  compact(c, part.start, part.start);
  LevelSummary summary = {part.level, {0}};
  for (uint32_t i = part.start; i < c->inputs.count; i++)
    ARENA_PUSH(c->spec->arena, summary.inputs, c->inputs.items[i]);
  c->inputs.count = part.start;
  return summary;
}

static void check_substitution(Checker *c, TlaSymbol *instance, TlaSubstitution substitution) {
  const TlaSymbol *declared = substitution.declared;
  TlaLevel most = most_for(declared);
  if (parsed_module(instance->instantiated)->has_variables)
    most = MIN(most, tla_level_of(declared));
  Part part = visit_part(c, substitution.value);
  if (!limit(c, part, most))
    refuse(c, substitution.value,
           most == LEVEL_CONSTANT ? "if it is to change, declare it as a VARIABLE there"
                                  : "remove the primes, and any temporal operator",
           "this is %s, but what replaces `%s` of the module %s can be at most %s",
           tla_level_noun(part.level), declared->name, instance->instantiated->name,
           tla_level_noun(most));
  LevelSummary *summary = NEW(c->spec->arena, LevelSummary);
  *summary = summarise(c, part);
  table_put(c->spec->arena, &c->spec->substitutions, instance, declared, summary);
}

static void check_symbol(Checker *c, TlaSymbol *symbol) {
  ParsedSymbol *parsed = parsed_symbol(symbol);
  if (parsed->has_level || parsed->is_being_levelled) return;
  parsed->is_being_levelled = true;
  for (uint32_t i = 0; i < symbol->parameters.count && !parsed->is_part; i++)
    parsed_symbol(symbol->parameters.items[i])->position = i + 1;
  for (uint32_t i = 0; i < symbol->substitutions.count; i++)
    check_substitution(c, symbol, symbol->substitutions.items[i]);
  if (symbol->body) parsed->summary = summarise(c, visit_part(c, symbol->body));
  if (symbol->instantiated && parsed_module(symbol->instantiated)->has_variables)
    parsed->summary.level = LEVEL_STATE;
  parsed->has_level = symbol->body || symbol->kind == SYMBOL_INSTANCE;
}

typedef struct {
  const TlaNode *node;
  const Part *arguments;
  TlaLevel level;
} Use;

static void take_argument(Checker *c, Use *use, uint32_t index) {
  if (index >= use->node->items.count) return;
  Part part = use->arguments[index];
  use->level = MAX(use->level, part.level);
  for (uint32_t i = part.start; i < part.end; i++) push(c, c->inputs.items[i]);
}

static bool is_parameter_of(const TlaSymbol *input, const TlaSymbol *owner) {
  uint32_t position = parsed_symbol(input)->position;
  return position > 0 && position <= owner->parameters.count &&
         owner->parameters.items[position - 1] == input;
}

// Adds a summary that was made inside the first `inside` instances of the use's path. The arguments
// of its `owner` start at `first`.
static void take_summary(Checker *c, Use *use, LevelSummary summary, const TlaSymbol *owner,
                         uint32_t first, uint32_t inside) {
  use->level = MAX(use->level, summary.level);
  for (uint32_t i = 0; i < summary.inputs.count; i++) {
    TlaSymbol *input = summary.inputs.items[i];
    tla_charge(c->spec, 0, use->node->span, "the substitutions");
    if (is_parameter_of(input, owner)) {
      take_argument(c, use, first + parsed_symbol(input)->position - 1);
      continue;
    }
    const LevelSummary *value = NULL;
    uint32_t at = inside;
    uint32_t start = first;
    while (at > 0 && !value) {
      start -= use->node->path.items[--at]->arity;
      value = table_get(&c->spec->substitutions, use->node->path.items[at], input);
    }
    if (value) take_summary(c, use, *value, use->node->path.items[at], start, at);
    if (!value) push(c, input);
  }
}

static void limit_arguments(Checker *c, const Use *use, const TlaSymbol *owner, uint32_t first) {
  for (uint32_t i = 0; i < owner->parameters.count && first + i < use->node->items.count; i++) {
    const TlaSymbol *parameter = owner->parameters.items[i];
    Part part = use->arguments[first + i];
    if (limit(c, part, most_for(parameter))) continue;
    refuse(c, use->node->items.items[first + i],
           "see how the definition uses that parameter: nothing can be primed twice",
           "this is %s, but the parameter `%s` of `%s` can be at most %s",
           tla_level_noun(part.level), parameter->name, owner->name,
           tla_level_noun(most_for(parameter)));
  }
}

static TlaLevel visit_use(Checker *c, const TlaNode *node) {
  TlaSymbol *symbol = node->symbol;
  const ParsedSymbol *parsed = parsed_symbol(symbol);
  if (parsed->is_part) check_symbol(c, symbol);
  uint32_t start = c->inputs.count;
  Part *arguments = node->items.count ? NEW_ARRAY(c->spec->arena, Part, node->items.count) : NULL;
  for (uint32_t i = 0; i < node->items.count; i++)
    arguments[i] = visit_part(c, node->items.items[i]);
  uint32_t end = c->inputs.count;
  Use use = {node, arguments, tla_level_of(symbol)};
  uint32_t first = 0;
  for (uint32_t i = 0; i < node->path.count; first += node->path.items[i++]->arity)
    limit_arguments(c, &use, node->path.items[i], first);
  limit_arguments(c, &use, symbol, first);
  take_summary(c, &use, parsed->summary, symbol, first, node->path.count);
  for (uint32_t i = 0; i < symbol->arity; i++) {
    if (!parsed->has_level || parsed_symbol(symbol->parameters.items[i])->position != i + 1)
      take_argument(c, &use, first + i);
  }
  if (symbol_is_declared(symbol) || parsed->position > 0) push(c, symbol);
  compact(c, start, end);
  return use.level;
}

// The highest level that an item of a built-in operator may have.
static TlaLevel most_for_item(TlaKind kind, uint32_t index) {
  switch (kind) {
  case TLA_PRIME:
  case TLA_UNCHANGED: return LEVEL_STATE;
  case TLA_OR_KEEP:
  case TLA_MUST_CHANGE:
  case TLA_WEAK_FAIR:
  case TLA_STRONG_FAIR: return index == 0 ? LEVEL_ACTION : LEVEL_STATE;
  case TLA_LET:
  case TLA_IF:
  case TLA_CASE:
  case TLA_AND:
  case TLA_OR:
  case TLA_NOT:
  case TLA_IMPLIES:
  case TLA_EQUIVALENT:
  case TLA_FORALL:
  case TLA_EXISTS:
  case TLA_FUNCTION:
  case TLA_RECORD:
  case TLA_RECORD_SET:
  case TLA_ALWAYS:
  case TLA_EVENTUALLY:
  case TLA_LEADS_TO:
  case TLA_GUARANTEES:
  case TLA_TEMPORAL_FORALL:
  case TLA_TEMPORAL_EXISTS: return LEVEL_TEMPORAL;
  default: return LEVEL_ACTION;
  }
}

// LEVEL_CONSTANT for an operator whose level is that of its operands.
static TlaLevel fixed_level(TlaKind kind) {
  switch (kind) {
  case TLA_ENABLED: return LEVEL_STATE;
  case TLA_PRIME:
  case TLA_UNCHANGED:
  case TLA_COMPOSE:
  case TLA_OR_KEEP:
  case TLA_MUST_CHANGE: return LEVEL_ACTION;
  case TLA_WEAK_FAIR:
  case TLA_STRONG_FAIR:
  case TLA_ALWAYS:
  case TLA_EVENTUALLY:
  case TLA_LEADS_TO:
  case TLA_GUARANTEES:
  case TLA_TEMPORAL_FORALL:
  case TLA_TEMPORAL_EXISTS: return LEVEL_TEMPORAL;
  default: return LEVEL_CONSTANT;
  }
}

static TlaLevel visit_operand(Checker *c, const TlaNode *node, const TlaNode *item, TlaLevel most) {
  Part part = visit_part(c, item);
  if (limit(c, part, most)) return part.level;
  if (most == LEVEL_STATE) {
    refuse(c, item, "only what has a value in one state can be primed: remove the primes inside it",
           "this is %s, and so cannot be %s", tla_level_noun(part.level),
           node->kind == TLA_PRIME       ? "primed"
           : node->kind == TLA_UNCHANGED ? "UNCHANGED"
                                         : "a subscript");
  } else {
    refuse(c, item, "combine temporal formulas with `/\\`, `\\/`, `~`, `=>` and `<=>`",
           "a temporal formula is true of a whole behaviour, and cannot be used here");
  }
  return most;
}

// A temporal formula must not tell a stuttering step from no step, as a bare action could.
static void refuse_bare_action(Checker *c, const TlaNode *node, const TlaNode *action) {
  TlaKind kind = node->kind;
  if ((kind == TLA_ALWAYS && action->kind == TLA_OR_KEEP) || action->kind == TLA_LET ||
      (kind == TLA_EVENTUALLY && action->kind == TLA_MUST_CHANGE) || parsed_node(action)->label)
    return;
  if (kind == TLA_ALWAYS || kind == TLA_EVENTUALLY) {
    refuse(c, action, kind == TLA_ALWAYS ? "write `[][A]_vars`" : "write `<><<A>>_vars`",
           "`%s` cannot take an action without a subscript", kind == TLA_ALWAYS ? "[]" : "<>");
  } else if (kind != TLA_IF && kind != TLA_CASE && kind != TLA_RECORD && kind != TLA_RECORD_SET &&
             kind != TLA_FUNCTION && kind != TLA_TEMPORAL_FORALL && kind != TLA_TEMPORAL_EXISTS) {
    refuse(c, action, "write `[][A]_vars` for every step, or `<><<A>>_vars` for some step",
           "this action cannot be a part of a temporal formula as it is");
  }
}

static TlaLevel visit(Checker *c, const TlaNode *node) {
  tla_charge(c->spec, 0, node->span, "expressions");
  if (node->kind == TLA_USE) return visit_use(c, node);
  if (node->kind == TLA_LAMBDA) return visit(c, node->symbol->body);
  for (uint32_t i = 0; i < node->definitions.count; i++)
    check_symbol(c, node->definitions.items[i]);
  uint32_t start = c->inputs.count;
  TlaLevel level = LEVEL_CONSTANT;
  const TlaNode *action = NULL;
  for (uint32_t i = 0; i < node->bounds.count + node->items.count; i++) {
    bool is_set = i < node->bounds.count;
    uint32_t index = i - node->bounds.count;
    const TlaNode *item = is_set ? node->bounds.items[i].set : node->items.items[index];
    if (!item || (is_set && i > 0 && item == node->bounds.items[i - 1].set)) continue;
    TlaLevel most = is_set ? LEVEL_ACTION : most_for_item(node->kind, index);
    TlaLevel own = visit_operand(c, node, item, most);
    if (own == LEVEL_ACTION && !action && (is_set || most == LEVEL_TEMPORAL)) action = item;
    level = MAX(level, own);
  }
  if (fixed_level(node->kind) != LEVEL_CONSTANT) {
    level = fixed_level(node->kind);
    c->inputs.count = start;
  }
  if (action && level == LEVEL_TEMPORAL) refuse_bare_action(c, node, action);
  return level;
}

static bool check(TlaSpec *spec, TlaSymbol *symbol, bool is_quiet) {
  Checker c = {.spec = spec, .is_quiet = is_quiet};
  check_symbol(&c, symbol);
  VEC_FREE(spec->arena->cx, c.inputs);
  return !c.has_failed;
}

void tla_check_levels(TlaSpec *spec, TlaSymbol *symbol) { check(spec, symbol, false); }
bool tla_levels_hold(TlaSpec *spec, TlaSymbol *symbol) { return check(spec, symbol, true); }

TlaLevel tla_check_node_levels(TlaSpec *spec, const TlaNode *node) {
  Checker c = {.spec = spec};
  TlaLevel level = visit(&c, node);
  VEC_FREE(spec->arena->cx, c.inputs);
  return level;
}
