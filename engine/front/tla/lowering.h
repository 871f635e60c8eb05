// What the files of the lowering share.
//
// TLA+ passes arguments by name, and the model by value. So lowering carries an environment in
// which a parameter may stand for an expression. A definition becomes a function where values will
// do, with a copy for each Mode that it is used in, and is otherwise expanded in place.
#pragma once

#include "front/tla/config.h"
#include "model/model.h"
#include "value/problem.h"

typedef struct Env Env;
typedef struct Moment Moment;
typedef struct Recursion Recursion;

// An expression, with the meanings of the names in it.
typedef struct {
  const TlaNode *node;
  const Env *env;
} Closure;

typedef struct {
  const TlaSymbol *symbol;
  const Env *home; // of its substitutions
} Instance;

// What an expression may do, counting all that it uses. These err towards yes.
enum {
  TRAIT_READS = 1 << 0,
  TRAIT_PRIMES = 1 << 1,
  TRAIT_TEMPORAL = 1 << 2,
  TRAIT_ENABLED = 1 << 3,
  TRAIT_RECURS = 1 << 4,
  TRAIT_PARAMETER = 1 << 5, // uses a parameter of a recursive action, which a prime cannot reach
  TRAIT_LEVEL = 1 << 6,     // asks how far the state is from an initial one
  TRAIT_EFFECT = 1 << 7,    // may have another value the next time that it is evaluated
  TRAITS_OF_STATE = TRAIT_READS | TRAIT_PRIMES | TRAIT_PARAMETER,
  // What gives the arguments of an operator another meaning than they have at its call.
  TRAITS_OF_TIME = TRAIT_PRIMES | TRAIT_TEMPORAL | TRAIT_ENABLED,
};
typedef uint32_t Traits;

// A state, as the place where its variables' values are.
struct Moment {
  enum {
    MOMENT_STATE,   // the current one
    MOMENT_PENDING, // being assigned, from the place `first` on
    MOMENT_COPIED,  // into locals, because an ENABLED hides what is pending
  } kind;
  uint32_t first;
  // Under an ENABLED in this instance, its variables take next values of their own, whatever they
  // stand for. Or NULL.
  const Instance *instance;
  const Expr **copies; // by variable, once it is used
};

typedef struct {
  const Moment *now, *next; // of variables without and with a prime; either may be NULL
  const Moment *target;     // the one that `x = e` assigns to, or NULL if it only tests
} Mode;

// For each place, whether the action so far has given it a value (lower_assigned.c).
typedef Words Assigned;
typedef enum { ASSIGNED_NO, ASSIGNED_MAYBE = 1, ASSIGNED_YES = 3 } Certainty;

typedef struct {
  uint32_t local;
  const Expr *value;
} Let;

// The lets that go around one expression, so that what it uses twice is evaluated once.
typedef struct {
  VEC(Let) lets;
  uint32_t epoch;
  Recursion *recursions;
} Sharing;

typedef struct {
  Mode mode;
  const Expr *value;
} Shared;

// What a parameter, a bound name or a definition in a LET stands for: a value, or else a closure.
typedef struct {
  const Expr *value;
  Recursion *recursion; // whose parameter the value is, if a prime might reach it
  Closure closure;
  Sharing *sharing; // NULL if the closure is lowered at each use
  VEC(Shared) shared;
} Binding;

struct Env {
  const Env *parent;
  const Instance *instance; // NULL in the root module
  const TlaSymbol *symbol;
  Binding *binding;
  Span blame;     // in a built-in module, the user's call
  bool is_closed; // nothing in it belongs to a function that is being built
};

// What an expression must do if it is to assign to the mode's target.
static inline Traits assigning_traits(Mode mode) {
  return mode.target == mode.now ? TRAIT_READS : TRAIT_PRIMES;
}

// A use of a name, followed through instances, overrides and operator parameters.
typedef struct {
  const TlaSymbol *symbol;
  Closure meaning; // a definition's body, or what is put in the symbol's place; or has no node
  bool is_replaced;
  Binding *binding; // or NULL
  const Closure *args;
  uint32_t count;
  Span span;
} Call;

// A bit for each of the first parameters of a function or a lambda.
typedef uint64_t Parameters;
enum { TRACKED_PARAMETERS = 64 };

static inline bool has_parameter(Parameters parameters, uint32_t i) {
  return i < TRACKED_PARAMETERS && parameters >> i & 1;
}

// A recursive definition that is being expanded.
struct Recursion {
  Recursion *outer;
  Call call;
  Mode mode;
  const bool *by_name;
  uint32_t first_local;
  Traits traits;       // of its body
  Parameters needed;   // that it always evaluates
  Parameters may_fail; // whose arguments may
  Parameters deferred; // whose arguments fail only once they are used
  bool assigns;
  bool takes_state, moves; // an argument depends on the state; a parameter is used under a prime
};

typedef struct {
  Sources *sources;
  Arena *arena;
  const TlaConfig *config;
  Model *model;
  const Type *any, *boolean, *integer, *string, *list;
  const Moment *state, *initial, *pending; // the last two are assigned by `init` and by `step`
  uint32_t level_variable;                 // or NO_VARIABLE

  Function *function; // being built
  Mode mode;
  Assigned assigned;
  uint32_t epoch, epochs; // within one, the same places are pending
  Recursion *recursions;

  uint32_t depth;
  uint32_t lowest_cycle; // the least depth of an unfinished definition that `tla_traits` has met
  uint64_t work;
  Table overrides, substitutions, instances, traits, forms;
  Table needs; // by FIX: the Parameters that it always evaluates
  Table variables, spare_places, functions, definitions;
} Lowering;

static inline Closure closure_item(Closure whole, uint32_t i) {
  return (Closure){whole.node->items.items[i], whole.env};
}
static inline Span closure_span(Closure closure) {
  return closure.env->blame.start ? closure.env->blame : closure.node->span;
}

// lower_names.c

_Noreturn void tla_refuse(Lowering *l, const char *code, Span span, const char *hint,
                          const char *format, ...) PRINTF_LIKE(5, 6);
// Counts a step, one level deeper, against the limits. The caller then lowers `depth` again.
void tla_descend(Lowering *l, Span span);
Closure tla_in_root(Lowering *l, const TlaNode *node);
const Env *tla_with_binding(Lowering *l, const Env *env, const TlaSymbol *symbol, Binding binding);
// The body of a LET, with its definitions bound.
Closure tla_enter_let(Lowering *l, Closure let, Sharing *sharing);
// `use` is a TLA_USE or a TLA_LAMBDA, and `args` follow any that it has.
Call tla_resolve_call(Lowering *l, Closure use, const Closure *args, uint32_t count);
// Replaces a LET or a use of a name by what it stands for, if that is an expression.
bool tla_unfold(Lowering *l, Closure *closure, Sharing *sharing);
Closure tla_unfolded(Lowering *l, Closure closure, Sharing *sharing);
// A closure that stands for this local or literal.
Closure tla_closure_of(Lowering *l, const Expr *value);

// lower_traits.c

Traits tla_traits(Lowering *l, Closure closure);
// Those of what is called, without its arguments.
Traits tla_callee_traits(Lowering *l, const Call *call);

// lower_build.c. `tla_make` takes its operands as further arguments.

#define tla_make(l, what, at, of, ...)                                                             \
  tla_node(l, (Expr){.op = (what), .span = (at), .type = (of)}, (const Expr *[]){__VA_ARGS__},     \
           sizeof((const Expr *[]){__VA_ARGS__}) / sizeof(Expr *))
const Expr *tla_node(Lowering *l, Expr node, const Expr *const *operands, uint32_t count);
const Expr *tla_copy(Lowering *l, const Expr *leaf, Span span);
const Expr *tla_truth(Lowering *l, bool truth, Span span);
const Expr *tla_number(Lowering *l, uint32_t number, Span span);
const Expr *tla_quoted(Lowering *l, const char *text, Span span);
const Expr *tla_raise(Lowering *l, Problem problem, Span span, const Expr *value);
const Expr *tla_cast(Lowering *l, const Expr *value, Sort sort);
const Expr *tla_is(Lowering *l, const Expr *value, Sort sort);
const Expr *tla_equal(Lowering *l, Op op, const Expr *a, const Expr *b, Span span);
const Expr *tla_if(Lowering *l, const Expr *test, const Expr *then, const Expr *other, Span span);
// Of formulas or actions, as they require. `op` is OP_AND or OP_OR.
const Expr *tla_junction(Lowering *l, Op op, const Expr *const *parts, uint32_t count, Span span);
// `name` is NULL for a local that users are not to see.
const Expr *tla_local(Lowering *l, const char *name, const Type *type, Span span);
const Expr *tla_lambda_of(Lowering *l, uint32_t first, uint32_t arity, const Expr *body);
// An operator whose operands are a collection and a function of `member`, a local.
const Expr *tla_loop(Lowering *l, Op op, const Expr *collection, const Expr *member,
                     const Expr *body, Span span);
const Type *tla_set_type(Lowering *l, const Type *member);
const Type *tla_member_type(const Lowering *l, const Expr *set);
const Type *tla_join_types(const Lowering *l, const Type *a, const Type *b);
Sharing tla_sharing(const Lowering *l);
// Something cheap that has the value of `value`, which is evaluated on first use.
const Expr *tla_share(Lowering *l, Sharing *sharing, const char *name, const Expr *value);
const Expr *tla_with_lets(Lowering *l, const Sharing *sharing, const Expr *body);

// lower_expr.c

// In the current mode, so as an action if that has a target.
const Expr *tla_lower_in_mode(Lowering *l, Closure closure);
// Likewise, and as a Boolean.
const Expr *tla_formula(Lowering *l, Closure closure);
// What is lowered between these two assigns nothing.
typedef struct {
  const Moment *target;
} Purity;

Purity tla_stop_assigning(Lowering *l);
void tla_resume_assigning(Lowering *l, Purity outer);
// These two assign nothing either.
const Expr *tla_value(Lowering *l, Closure closure);
const Expr *tla_value_of_sort(Lowering *l, Closure closure, Sort sort);

// lower_bounds.c

// Binds the names of a bound to a member of its set, or to that member's items.
const Env *tla_bind_member(Lowering *l, const Env *env, const TlaBound *bound, const Expr *member,
                           Sharing *sharing);
const Expr *tla_bound_set(Lowering *l, Closure binder, uint32_t bound);
typedef const Expr *LowerBody(Lowering *l, Closure body, const void *data);
// One loop of `op` for each bound of `binder`, around its body.
const Expr *tla_loops(Lowering *l, Op op, Closure binder, LowerBody *lower, const void *data);
// For every kind of node that has bounds, but a function.
const Expr *tla_lower_binder(Lowering *l, Closure binder);

// lower_call.c

const Expr *tla_lower_call(Lowering *l, Call call);
// Applies an operator argument to locals or literals.
const Expr *tla_apply_operator(Lowering *l, Closure op, const Expr *const *values, uint32_t count);
// Whether this argument must be substituted, for a callee with these traits.
bool tla_needs_name(Lowering *l, const Call *call, uint32_t i, Traits callee);
// The current mode, without what an expression of these traits cannot tell apart.
Mode tla_narrowed_mode(const Lowering *l, Traits traits);
// The body of a function whose parameters are `locals`.
typedef const Expr *LowerFunction(Lowering *l, const Call *call, const Expr *const *locals);
// Whether the callee can be a function of its own, here.
bool tla_can_be_function(Lowering *l, const Call *call);
// A call of the function that `lower` builds of the callee in the current mode.
const Expr *tla_call_function(Lowering *l, const Call *call, LowerFunction *lower,
                              const Expr *const *values, uint32_t count);

// lower_needs.c: the parameters, from the local `first` on, that `body` always evaluates.
Parameters tla_needed_parameters(Lowering *l, const Expr *body, uint32_t first, uint32_t arity);

// lower_recursion.c

// `values` has those arguments that are lowered already.
const Expr *tla_lower_recursion(Lowering *l, const Call *call, const Expr *const *values);
// Likewise for a recursive function, at `key`.
const Expr *tla_apply_recursively(Lowering *l, const Call *function, const Expr *key);
// A conjunction of actions, with one for each member of a set.
const Expr *tla_lower_each(Lowering *l, Closure forall);

// lower_set.c

typedef enum {
  FORM_LISTED, // as far as its text shows
  FORM_LAZY,   // may be vast, but the engine need not list it
  FORM_VAST,   // may have members that can only be tested one by one
} SetForm;

SetForm tla_set_form(Lowering *l, Closure set);
const Expr *tla_membership(Lowering *l, const Expr *member, Closure set, Span span);
const Expr *tla_inclusion(Lowering *l, const Expr *subset, Closure set, Span span);
const Expr *tla_lower_set(Lowering *l, Closure set);

// lower_function.c

// Whether it is a function that may have no value as a whole.
bool tla_is_vast_function(Lowering *l, Closure closure);
// The value at `key`, a local, of a TLA_FUNCTION.
const Expr *tla_function_at(Lowering *l, Closure function, const Expr *key);
// The whole of a function that is defined as `f[x \in S] == e`.
const Expr *tla_defined_function(Lowering *l, const Call *call);
// For the kinds of node from TLA_TUPLE to TLA_EXCEPT.
const Expr *tla_lower_function(Lowering *l, Closure closure);

// lower_assigned.c

Certainty tla_is_assigned(const Lowering *l, uint32_t place);
void tla_note_assigned(Lowering *l, uint32_t place);
// The action cannot get this far.
void tla_note_dead_end(Lowering *l);
// Any place may have been assigned.
void tla_note_unknown(Lowering *l);
bool tla_has_assigned_all(const Lowering *l);
Assigned tla_copy_assigned(Lowering *l, Assigned assigned);

// The branches of a choice each start from what was assigned before it.
typedef struct {
  Assigned before, after;
} Branches;

Branches tla_branches(Lowering *l);
void tla_end_branch(Lowering *l, Branches *branches);
void tla_join_branches(Lowering *l, const Branches *branches);

// lower_action.c

// Gives the model a variable, and returns its index.
uint32_t tla_add_variable(Lowering *l, Variable variable, const TlaSymbol *symbol);
const Expr *tla_read_variable(Lowering *l, uint32_t variable, Span span);
// NULL if the call is of a variable that only stands for an expression, here.
const Expr *tla_read_symbol(Lowering *l, const Call *call);
// Assigns to a variable of the mode's target, or tests it if it has a value.
const Expr *tla_assign_variable(Lowering *l, uint32_t variable, const Expr *value, Span span);
// For =, \in and \subseteq. NULL unless the left side is a variable of the target.
const Expr *tla_lower_assignment(Lowering *l, Closure relation);
const Expr *tla_unchanged(Lowering *l, Closure closure, Span span);
// ENABLED <<action>>_subscript, or with no node in `subscript`, of the action alone.
const Expr *tla_enabled(Lowering *l, Closure whole, Closure action, Closure subscript);
// For the kinds of node from TLA_PRIME to TLA_MUST_CHANGE.
const Expr *tla_lower_step(Lowering *l, Closure closure);
// Lowers in another mode and a new epoch, with nothing assigned.
const Expr *tla_formula_in(Lowering *l, Closure closure, Mode mode);

// lower_temporal.c: the kinds of node from TLA_OR_KEEP on, as parts of a temporal formula.
const Expr *tla_lower_temporal(Lowering *l, Closure closure);

// lower_primitive.c: the operators that built-in modules leave to the engine.
const Expr *tla_lower_primitive(Lowering *l, const Call *call);

// lower_library.c: those of them that are no part of the language's core.
Traits tla_library_traits(Lowering *l, const Call *call);
const Expr *tla_lower_library(Lowering *l, const Call *call);

// lower_config_split.c

typedef VEC(Closure) Closures;

typedef struct {
  Closures init, fairness;
  Closure next; // the action, or has no node
} Specification;

void tla_split_specification(Lowering *l, Closure formula, Specification *into);
// Whether it is only variables, in tuples. Those that it has in that way are put in `listed`.
bool tla_lists_variables(Lowering *l, Closure closure, Table *listed);
// Adds its parts to the model. `fairness` may be NULL.
void tla_split_property(Lowering *l, const TlaEntry *property, const Function *fairness);

// lower_config_hidden.c

// Comes before anything is lowered.
void tla_add_hidden_variables(Lowering *l);
// Adds to `init` and `step`. Returns whether that has also taken care of the constraints.
bool tla_assign_hidden_variables(Lowering *l);

// lower_config.c: starts a function of no parameters, which reads the current state.
Function *tla_begin_entry(Lowering *l);
