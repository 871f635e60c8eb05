// An algorithm as a tree, and the stages that make and complete it, in their order.
#pragma once

#include "front/pluscal/expression.h"
#include "front/pluscal/options.h"

typedef struct {
  const char *written; // interned, as is the other
  const char *text;    // in the translation, where no two things may share a name
  Span span;
} Name;

typedef struct {
  Name name;
  char mark;     // '+' or '-', for more or less fairness; or else 0
  bool is_added; // so that its span is its statement's
} Label;

typedef struct {
  Name name;
  Span span;
  Expression value; // the initial one, or a set of them
  bool is_member;   // of that set
  uint32_t index;
  bool is_by_process; // it is a function from each process to the value
} PcalVariable;

typedef VEC(PcalVariable *) PcalVariables;

typedef struct {
  uint64_t bits[LIMIT_ALGORITHM_VARIABLES / 64];
} VariableSet;

typedef struct {
  Name target;
  Expression path; // such as `[i].f`, or empty
  Expression value;
  Span span;
  const PcalVariable *variable;
} Assignment;

typedef enum {
  STATEMENT_ASSIGN,
  STATEMENT_IF,     // two branches, of which either may be empty
  STATEMENT_EITHER, // two or more
  STATEMENT_WHILE,  // one
  STATEMENT_WITH,   // one; each name that it binds has a statement of its own
  STATEMENT_AWAIT,
  STATEMENT_PRINT,
  STATEMENT_ASSERT,
  STATEMENT_SKIP,
  STATEMENT_GOTO,
  STATEMENT_CALL, // along with a `return` or a `goto` that follows it at once
  STATEMENT_RETURN,
} StatementKind;

typedef struct Statement Statement;
typedef struct Body Body;
typedef VEC(Statement *) Statements;

struct Statement {
  StatementKind kind;
  Span span;
  Label *label; // or NULL
  const PcalToken *first;
  const PcalToken *macro_call; // the outermost that it comes from, or NULL
  Span written;                // that call, or else `span`

  Expression expression;
  VEC(Assignment) assignments;
  VEC(Statements) branches;
  Name name;      // that `with` binds, or of the procedure that is called
  bool is_member; // of `with`
  Expressions arguments;
  Name target;  // of a `goto`, or has no text
  bool returns; // of a call
  const Body *callee;

  bool has_inner_label;
  bool leaves; // it has a jump or a label inside, so it says itself where control goes
};

typedef enum { BODY_MAIN, BODY_PROCEDURE, BODY_PROCESS } BodyKind;

struct Body {
  BodyKind kind;
  Name name; // for BODY_MAIN, ""
  Span span;
  PcalVariables parameters, locals;
  Statements statements;
  VEC(Label *) labels; // that the user wrote
  Strings calls;       // the procedures that its own text calls

  Expression identity; // of a process, or the set of them
  bool is_set;
  Fairness fairness;
};

typedef VEC(Body *) Bodies;

typedef struct {
  PcalOptions options;
  bool is_fair, has_processes;
  PcalVariables globals;
  Expression definitions;
  Bodies bodies; // the procedures, and then the processes or the one main body
  uint32_t procedure_count;
  bool has_default_value, has_goto, has_goto_done;

  // From pcal_name:
  PcalVariables variables; // all of them by index, with `pc` first even if it is not kept
  const PcalVariable *pc, *stack;
  Table symbols, variables_by_text;
  Strings renamings; // a sentence for each

  // From pcal_label:
  bool keeps_pc, may_finish;
} Algorithm;

typedef struct {
  Name name;
  Strings parameters;
  Statements statements;
} Macro;

// parser.c. The tokens start at the `--`. Macros are expanded.
Algorithm *pcal_parse(Translator *t, PcalTokens tokens, PcalOptions options);

// macros.c. Adds what a call stands for. `depth` counts the statements around it.
void pcal_expand(Translator *t, const Macro *macro, const Statement *call, uint32_t depth,
                 Statements *into);
void pcal_check_depth(Translator *t, uint32_t depth, Span span);

// names.c. Gives everything a name of its own, and resolves assignments, calls and jumps.
void pcal_name(Translator *t, Algorithm *algorithm);
// What a name means in a body, which may be NULL. NULL if it is no variable.
const PcalVariable *pcal_variable(const Algorithm *algorithm, const Body *body, const char *name);
// NULL if there is none.
const Body *pcal_procedure(const Algorithm *algorithm, const char *name);
bool pcal_name_is_taken(const Algorithm *algorithm, const char *name);

// labels.c. Enforces the rules for labels, and adds the missing ones where that is allowed.
void pcal_label(Translator *t, Algorithm *algorithm);
// Adds what the statement assigns outside its branches, leaving `pc` aside.
void pcal_add_assigned(const Algorithm *algorithm, const Body *body, const Statement *statement,
                       VariableSet *set);
// Whether a loop's test is TRUE, perhaps in brackets.
bool pcal_is_endless(const Statement *statement);

static inline bool variables_have(const VariableSet *set, const PcalVariable *variable) {
  return (set->bits[variable->index / 64] >> (variable->index % 64)) & 1;
}

static inline void variables_add(VariableSet *set, const PcalVariable *variable) {
  set->bits[variable->index / 64] |= (uint64_t)1 << (variable->index % 64);
}

static inline void variables_add_all(VariableSet *set, const VariableSet *others) {
  for (size_t i = 0; i < COUNT_OF(set->bits); i++) set->bits[i] |= others->bits[i];
}
