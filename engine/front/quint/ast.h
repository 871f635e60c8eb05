// The syntax tree of a Quint spec, and what the passes over it find out.
//
// Every operator, literal collection, `if` and `match` is a call of the builtin that Quint
// defines it by, so `a + b` is `iadd(a, b)`. A definition with parameters has a lambda for body.
#pragma once

#include "base/source.h"
#include "base/table.h"

typedef struct Ast Ast;
typedef struct Builtin Builtin;
typedef struct Decl Decl;
typedef struct Effect Effect;
typedef struct Module Module;
typedef struct Term Term;
typedef struct TypeSyntax TypeSyntax;

typedef VEC(Ast *) Asts;
typedef VEC(Decl *) Decls;

// A chain of instances, the innermost first; NULL is the empty one. Paths are interned.
typedef struct Path {
  const struct Path *outer;
  const Decl *instance;
} Path;

// What a name means: a declaration, seen through the instances between it and the name's module.
typedef struct {
  Decl *decl;
  const Path *path;
} Ref;

typedef struct {
  const char *text; // interned; qualifiers included
  Span span;
} Name;

typedef enum {
  SYNTAX_BOOL,
  SYNTAX_INT,
  SYNTAX_STR,
  SYNTAX_VARIABLE,
  SYNTAX_NAMED, // (arguments...)
  SYNTAX_SET,
  SYNTAX_LIST,
  SYNTAX_MAP,
  SYNTAX_TUPLE,
  SYNTAX_RECORD, // `name` is its row variable, if it has one
  SYNTAX_SUM,
  SYNTAX_OPERATOR,
} SyntaxKind;

struct TypeSyntax {
  SyntaxKind kind;
  Span span;
  Name name;
  Name label; // as a record's field or a sum's variant
  VEC(TypeSyntax *) parts;
  Decl *decl;
};

typedef enum { AST_BOOL, AST_INT, AST_STR, AST_NAME, AST_CALL, AST_LAMBDA, AST_LET } AstKind;

struct Ast {
  AstKind kind;
  Span span;
  uint32_t depth;
  uint32_t links;       // of a chain such as `a + b - c`, up to here
  Name name;            // a name, the operator called, or a literal's text
  const char *spelling; // of an operator that was not written as a call
  Asts args;
  Decls params; // of a lambda
  Decl *decl;   // of a let
  Ast *body;    // of either

  const Builtin *builtin; // or else:
  Ref ref;
  Term *type;
  Term **instance; // the types that this use gives to the generic variables of `ref.decl`
};

typedef enum {
  DECL_CONST,
  DECL_VAR,
  DECL_ASSUME,
  DECL_DEF,
  DECL_TYPE,
  DECL_CONSTRUCTOR,
  DECL_PARAM,
  DECL_IMPORT,
  DECL_INSTANCE,
  DECL_EXPORT,
} DeclKind;

// Each mode up to MODE_RUN allows what the earlier ones do.
typedef enum {
  MODE_PURE_VAL,
  MODE_VAL,
  MODE_PURE_DEF,
  MODE_DEF,
  MODE_NONDET,
  MODE_ACTION,
  MODE_TEMPORAL,
  MODE_RUN,
  MODE_INVARIANT,
  MODE_OBSERVATION,
} Mode;

typedef struct Override {
  Name name;
  Ast *value;
  Ref constant;                // relative to the instantiated module
  const struct Override *next; // for the same declaration, in another instance
} Override;

// An import, an instance or an export. The declaration's name is that of the module.
typedef struct {
  Name alias, member, from; // `text` is NULL for what is absent
  bool unqualified;         // written with `.*` or `.member`
  VEC(Override) overrides;
  Table by_constant;   // the overrides, by declaration
  const Decl *through; // the import or instance that it names, as `export A1.*` names `... as A1`
  Module *target;
  const Path *path; // to the target's declarations
} Import;

typedef enum { UNVISITED, VISITING, VISITED } Visit;

struct Decl {
  DeclKind kind;
  Mode mode;
  Name name;
  Span span;
  Span scope; // of a local or a parameter
  const char *doc;
  Module *module;         // NULL unless at the top level
  TypeSyntax *annotation; // or a type's definition, or a constructor's payload
  VEC(Name) type_params;
  Decl *sum; // of a constructor
  Ast *body;
  Import *import;

  Decls uses;  // of the same module
  bool varies; // from one instance to another: it is, or uses, a constant or a variable
  Visit visit;
  Term *type;
  VEC(Term *) generics;
  const Effect *effect;
};

typedef struct {
  const char *name;
  Ref ref;
  bool hidden;     // imported and not exported
  const Decl *via; // the import that brought it, or NULL
  // An import that brought the same declaration from another instance, and lost to a later one.
  const Decl *rival;
} Binding;

struct Module {
  Name name;
  Span span;
  const char *doc;
  const Source *source;
  Decls decls;

  Visit visit;
  bool is_imported;
  uint32_t depth; // of the longest chain of imports from it
  VEC(Binding *) bindings;
  Table by_name;
  Decls ordered; // each after those it uses
  bool is_open;  // to the REPL, where a declaration may take the name of any but a variable
  bool has_redefinition;
};

typedef VEC(Module *) Modules;

// A use of a declared name, for editors.
typedef struct {
  Span span;
  const Decl *decl;
} Mention;

typedef struct {
  Arena *arena;
  Sources *sources;
  Pool names;
  Modules modules; // as parsed
  Modules ordered; // each after those it imports
  Table builtins, modules_by_name;
  Table joined_paths;
  Table marks; // on variables, for effects.c
  Decls locals;
  VEC(Mention) mentions;
  uint64_t work;
  size_t bytes; // of text, which earn more work
} Spec;

const Path *path_into(Spec *spec, const Path *outer, const Decl *instance);
// `inner`, as seen from outside `outer`.
const Path *path_join(Spec *spec, const Path *outer, const Path *inner);
bool spec_is_spent(const Spec *spec);
// Counts a step of work against its limit, and `depth` against LIMIT_DEPTH.
void spec_charge(Spec *spec, uint32_t depth, Span span, const char *what);
const char *mode_spelling(Mode mode);
// With "importer::alias::" for each instance on the path.
const char *ref_full_name(Spec *spec, Ref ref);
bool is_test_name(const char *name);

static inline bool decl_is_import(const Decl *decl) { return decl->kind >= DECL_IMPORT; }
