// What the passes before lowering share. They keep more about each node, symbol and module than
// ast.h shows: each of those is the first member of a larger record.
#pragma once

#include "base/table.h"
#include "front/tla/config.h"

typedef struct {
  const char *text; // interned
  Span span;
} TlaName;

typedef VEC(TlaName) TlaNames;

typedef enum {
  SELECTOR_NAME,
  SELECTOR_POSITION,  // !2, or !<< for the first
  SELECTOR_LAST,      // !>>
  SELECTOR_BODY,      // !(x), or !@ with no arguments
  SELECTOR_STATEMENT, // !:
} TlaSelectorKind;

// One part of a name such as `I(x)!Op(y)!2`.
typedef struct {
  TlaSelectorKind kind;
  TlaName name;
  uint32_t position;
  TlaNodes arguments;
} TlaSelector;

typedef VEC(TlaSelector) TlaSelectors;

typedef struct TlaLabel TlaLabel;
struct TlaLabel {
  TlaName name;
  TlaNames names;
  TlaSymbols parameters; // what those names mean
  TlaLabel *inner;       // on the same node
};

typedef struct {
  TlaNode node;
  TlaSelectors selectors; // of a TLA_USE that is still to be resolved
  TlaLabel *label;
  bool is_bulleted;
  uint32_t links; // in the chain of one infix operator that it ends, such as 2 for `a + b + c`
} ParsedNode;

typedef enum { PROGRESS_NONE, PROGRESS_DECLARED, PROGRESS_STARTED, PROGRESS_DONE } TlaProgress;

// An expression's level, and the parameters and constants whose levels may raise it.
typedef struct {
  TlaLevel level;
  TlaSymbols inputs;
} LevelSummary;

typedef struct {
  TlaName name;
  TlaNode *value;
} TlaReplacement;

typedef struct {
  TlaSymbol symbol;
  bool is_local;
  bool is_statement; // an assumption or a theorem
  bool is_part;      // of another definition, whose parameters and nodes it shares
  TlaProgress progress;
  Span scope; // in which its name is known, unless that is its whole module
  TlaName module_name;
  VEC(TlaReplacement) with;
  uint32_t override; // its place among the configuration's, from 1; or 0

  // For levels.c:
  bool has_level, is_being_levelled;
  LevelSummary summary;
  TlaLevel headroom; // by how much what replaces it must stay below LEVEL_TEMPORAL
  uint32_t position; // among a definition's or an instance's parameters, from 1; or 0
  uint64_t stamp;
} ParsedSymbol;

// What a name means in a module. Those that extend the module share the same record.
typedef struct {
  const char *name;
  TlaSymbol *symbol;
  TlaSymbols path;
  bool is_local;
} TlaBinding;

typedef struct ParsedModule ParsedModule;

typedef enum { UNIT_SYMBOL, UNIT_ASSUMPTION, UNIT_AXIOM, UNIT_THEOREM, UNIT_MODULE } TlaUnitKind;

// The symbol of a RECURSIVE declaration comes again where it is defined, here and in a LET.
typedef struct {
  TlaUnitKind kind;
  TlaSymbol *symbol;
  ParsedModule *module;
} TlaUnit;

typedef VEC(ParsedModule *) ParsedModules;

struct ParsedModule {
  TlaModule module;
  ParsedModule *outer; // if it is nested
  const char *doc;
  TlaNames extends;
  VEC(TlaUnit) units;
  // These four are of an outermost module, and cover those inside it.
  TlaNames all_extends, all_instances;
  Strings words, strings; // in the order in which TLC meets them
  bool has_algorithm, checks_termination;

  TlaProgress progress;
  bool is_incomplete; // lacks a module, so that an unknown name is no news
  Table by_name;      // of bindings
  VEC(const TlaBinding *) bindings;
  ParsedModules inner; // its own nested modules, and those of what it extends
  Table inner_by_name, inherited;
  TlaSymbols declared; // constants and variables, likewise
  TlaSymbols assumptions;
  bool has_variables; // or definitions above the constant level
};

// A use of a name in the user's text.
typedef struct {
  Span span;
  const TlaSymbol *symbol;
  TlaNode *use;      // NULL unless it is the whole of one
  const void *route; // is the same for uses that came by the same bindings
  bool is_in_theorem;
} TlaMention;

typedef struct {
  Span span; // of the name
  const ParsedModule *module;
} TlaImport;

typedef struct {
  Arena *arena;
  Sources *sources;
  Pool names;
  uint64_t work, bytes;

  ParsedModule *root;
  ParsedModules modules;      // all of them, nested ones too
  Table from_files, built_in; // the outermost ones, by name
  Table refused;              // names of modules whose files have had their errors reported
  Strings folders;            // to look for modules in, each with its slash; the root's is first
  VEC(TlaMention) mentions;
  VEC(TlaImport) imports;
  Table model_values;  // by name
  Strings configured;  // the strings and model values that constants are given, in order
  TlaSymbols locals;   // the user's parameters, bound names and LET definitions
  Table routes;        // by an instance's route and a binding inside it
  Table substitutions; // LevelSummary, by instance and declared symbol
  uint64_t stamps;
} TlaSpec;

TlaNode *tla_node_new(TlaSpec *spec, TlaKind kind, Span span);
// With one operand, or two.
TlaNode *tla_node_of(TlaSpec *spec, TlaKind kind, Span span, TlaNode *first, TlaNode *second);
// A TLA_USE of the name that is still to be resolved.
TlaNode *tla_node_naming(TlaSpec *spec, TlaName name);
// A resolved TLA_USE with no arguments.
TlaNode *tla_node_using(TlaSpec *spec, TlaSymbol *symbol, Span span);
// Makes the node a model value that a constant is given.
void tla_make_model_value(TlaSpec *spec, TlaNode *node, const char *name);
TlaSymbol *tla_symbol_new(TlaSpec *spec, TlaSymbolKind kind, TlaName name, const TlaModule *module);
// A TLA_LAMBDA, whose body is still to be set.
TlaNode *tla_lambda_new(TlaSpec *spec, uint32_t arity, Span span, const TlaModule *module);
void tla_symbols_append(TlaSpec *spec, TlaSymbols *to, TlaSymbols more);
// What stands for reaching `binding` inside the instance that `route` reaches, if there is one.
const void *tla_route(TlaSpec *spec, const void *route, const TlaBinding *binding);
// Counts a step of work, and stops at the limits on work and on depth. `what` is a plural.
void tla_charge(TlaSpec *spec, uint32_t depth, Span span, const char *what);
// Whether a fault that was caught is an ordinary error, after which more may be looked for.
bool tla_may_go_on(const TlaSpec *spec);
// The line on which the user wrote this.
unsigned tla_line_of(const TlaSpec *spec, Span span);

static inline ParsedNode *parsed_node(const TlaNode *node) { return (ParsedNode *)node; }

static inline ParsedSymbol *parsed_symbol(const TlaSymbol *symbol) {
  return (ParsedSymbol *)symbol;
}

static inline ParsedModule *parsed_module(const TlaModule *module) {
  return (ParsedModule *)module;
}

static inline bool symbol_is_declared(const TlaSymbol *symbol) {
  return symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_VARIABLE;
}
