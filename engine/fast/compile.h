// Compiles a model's expressions and actions for the fast evaluator.
//
// Expressions that mention no state and no outer local are evaluated once. Actions are expanded at
// each call, so that every step of one knows what comes next.
#pragma once

#include "fast/acts.h"

// A test passes if its guard's steps find something, or else if they do not.
typedef enum { SITE_ANY, SITE_PICK, SITE_TEST_FINDS, SITE_TEST_LACKS } SiteKind;

// A choice, as the cache counts them. A pick has one arm, an `any` one for each branch, and a test
// two.
typedef struct {
  SiteKind kind;
  uint32_t first_arm;
  uint64_t visits, visits_counted;
} Site;

typedef struct {
  uint32_t site;
  uint32_t cost_owner;    // see FastCounters
  uint64_t visits_before; // its site's visits when the current window began
  uint64_t misses;        // in this window, weighted by their cost
  bool is_off;
} Arm;

typedef struct CompiledFunction CompiledFunction;

typedef struct {
  FastState *f;
  Arena *arena;
  bool is_initial; // variables have no values
  bool samples;    // actions will take random choices, which must all be members
  bool tracks;     // the action's assignments are checked, and can be read, as it runs
  bool stops;      // choices end at the first way that succeeds
  bool gave_up;
  Fix *fix; // the innermost that is being compiled, in this function
  CompiledFunction **functions;
  uint32_t size;   // nodes and steps made
  uint32_t depth;  // binders around the expression being compiled
  uint32_t lowest; // the least depth of a binder that it has used so far
  VEC(Site) sites;
  VEC(Arm) arms;
  uint32_t cost_owner; // of what is being compiled
  VEC(Act *) guards;   // that may be split
} Compiler;

void fast_init(FastState *f, Runtime *rt, const Tuning *tuning, FastCounters *counters);
// For `init` if `is_initial`, and else for everything that runs in a state.
void compiler_begin(Compiler *c, bool is_initial);
// The cost owner of `expr`: the definition that it calls, if it comes down to that, or else
// `otherwise`.
uint32_t cost_owner_of(const Expr *expr, uint32_t otherwise);
Act *compile_entry(Compiler *c, const Entry *action);
Act *compile_probe(Compiler *c, const Probe *probe);
// Gives one of the `guards` steps of its own, unless the code has grown too large.
bool compile_split(Compiler *c, Act *guard);
uint32_t compiler_add_site(Compiler *c, SiteKind kind);
void compiler_add_arm(Compiler *c, uint32_t cost_owner);

// Shared by the compiler's files:

typedef struct {
  Node *node; // gives the local's value
  uint32_t depth;
} Binding;

// One expansion of a function.
typedef struct {
  Binding *bindings;
  Value *locals;
} Scope;

// Whether the expression is to be evaluated in other orders too.
static inline bool leaves_order(const Compiler *c, const Expr *expr) {
  return c->f->tries_orders && expr->flags & EXPR_ORDERED;
}

Scope scope_new(Compiler *c, const Function *function);
// These deepen the compiler; the caller sets `c->depth` back where the scope ends.
Value *bind_value(Compiler *c, Scope scope, uint32_t local);
// Returns NULL if the value is a constant, which needs no resetting.
Lazy *bind_let(Compiler *c, Scope scope, const Expr *let);
Node *compile_expr(Compiler *c, const Expr *expr, Scope scope);
// The FILTER of the state that a set comes down to, through casts and names; or NULL.
const Expr *state_filter(const Expr *set);
// A run_match node whose cases have their locals bound, and no bodies yet.
Node *compile_cases(Compiler *c, const Expr *match, Scope scope);
// Is false exactly when the premise of the `implies` is true, and notes that.
Node *compile_premise(Compiler *c, const Expr *implies, Scope scope);
Act *compile_enabled(Compiler *c, const Expr *action, Scope scope);
