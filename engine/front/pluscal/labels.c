// The rules for labels. A step runs from one label to the next, and assigns each variable at most
// once. Where a rule needs a label that is missing, it is added or else reported.
#include "front/pluscal/algorithm.h"

typedef struct {
  Translator *t;
  Algorithm *algorithm;
  const Body *body;
  bool may_add;
  uint32_t added;
  const Statement *with; // the outermost one that this is in, or NULL
} Labelling;

static void add_each(VariableSet *set, PcalVariables list) {
  for (uint32_t i = 0; i < list.count; i++) variables_add(set, list.items[i]);
}

void pcal_add_assigned(const Algorithm *algorithm, const Body *body, const Statement *statement,
                       VariableSet *set) {
  for (uint32_t i = 0; i < statement->assignments.count; i++)
    variables_add(set, statement->assignments.items[i].variable);
  const Body *entered = statement->kind == STATEMENT_RETURN ? body : statement->callee;
  if (!entered) return;
  add_each(set, entered->parameters);
  add_each(set, entered->locals);
  if (statement->returns) add_each(set, body->locals);
  // A procedure that ends by calling itself keeps its frame.
  if (!statement->returns || entered != body) variables_add(set, algorithm->stack);
}

bool pcal_is_endless(const Statement *statement) {
  if (statement->kind != STATEMENT_WHILE) return false;
  PcalTokens test = statement->expression.tokens;
  if (test.count == 3 && pcal_is(&test.items[0], "(")) return pcal_is(&test.items[1], "TRUE");
  return test.count == 1 && pcal_is(&test.items[0], "TRUE");
}

static const PcalVariable *first_in_both(const Labelling *l, const VariableSet *a,
                                         const VariableSet *b) {
  for (uint32_t i = 0; i < COUNT_OF(a->bits); i++) {
    uint64_t both = a->bits[i] & b->bits[i];
    if (both) return l->algorithm->variables.items[(i * 64) + (uint32_t)__builtin_ctzll(both)];
  }
  return NULL;
}

// A compound statement is marked by its keyword alone.
static Span head_of(const Statement *statement) {
  return statement->branches.count > 0 && !statement->macro_call ? statement->first->span
                                                                 : statement->written;
}

// `reason` completes "this needs a label, since ...".
static void need_label(Labelling *l, Statement *statement, const char *reason) {
  if (statement->label) return;
  if (l->with)
    pcal_fail(l->t, head_of(statement),
              "a `with` is part of one step, so move this out of it; `||` assigns several parts of "
              "a variable at once",
              "this needs a label, since %s; but there can be none inside `with`", reason);
  if (!l->may_add && statement->macro_call) {
    pcal_error(l->t, statement->span,
               arena_format(&l->t->arena,
                            "label the macro's call on line %u; a macro itself cannot hold a label",
                            (unsigned)statement->macro_call->line),
               "this needs a label, since %s", reason);
  } else if (!l->may_add) {
    pcal_error(l->t, head_of(statement), "put one such as `next:` before it, to start a new step",
               "this needs a label, since %s", reason);
  }
  const char *text = NULL;
  do {
    text = pool_string(&l->t->names, arena_format(&l->t->arena, "%s%u",
                                                  l->algorithm->options.label_root, ++l->added));
    pcal_spend(l->t, 1 + strlen(text) / sizeof(PcalToken));
  } while (pcal_name_is_taken(l->algorithm, text));
  statement->label = NEW(&l->t->arena, Label);
  *statement->label = (Label){{text, text, head_of(statement)}, .is_added = true};
}

// Starts a new step at the statement if it assigns what this one has.
static void add_assigned(Labelling *l, Statement *statement, const VariableSet *own,
                         VariableSet *assigned) {
  const PcalVariable *again = first_in_both(l, own, assigned);
  if (again) {
    need_label(l, statement,
               arena_format(&l->t->arena, "it assigns `%s`, which this step has already assigned",
                            again->name.written));
    *assigned = (VariableSet){0};
  }
  variables_add_all(assigned, own);
}

// Parts of a variable may be assigned side by side, but the whole only alone.
static void check_simultaneous(Labelling *l, const Statement *statement) {
  VariableSet seen = {0};
  VariableSet whole = {0};
  for (uint32_t i = 0; i < statement->assignments.count; i++) {
    const Assignment *assignment = &statement->assignments.items[i];
    if (assignment->path.tokens.count == 0) variables_add(&whole, assignment->variable);
    if (variables_have(&seen, assignment->variable) && variables_have(&whole, assignment->variable))
      pcal_error(l->t, assignment->span, "assign it once, or assign only parts of it with `||`",
                 "`%s` is assigned twice in one statement", assignment->target.written);
    variables_add(&seen, assignment->variable);
  }
}

static const char *reason_after(const Statement *before) {
  if (before->kind == STATEMENT_CALL && !before->returns && !before->target.text)
    return "it follows a `call`";
  if (before->branches.count == 0) return "it follows a `goto` or a `return`";
  return before->has_inner_label
             ? "the statement before it has a label inside"
             : "the statement before it has a `goto`, a `call` or a `return` inside";
}

static void label_list(Labelling *l, Statements list, VariableSet *assigned);

static void label_branches(Labelling *l, Statement *statement, VariableSet *assigned) {
  VariableSet before = *assigned;
  for (uint32_t i = 0; i < statement->branches.count; i++) {
    Statements branch = statement->branches.items[i];
    VariableSet after = before;
    label_list(l, branch, &after);
    variables_add_all(assigned, &after);
    for (uint32_t j = 0; j < branch.count; j++) {
      statement->has_inner_label |= branch.items[j]->label || branch.items[j]->has_inner_label;
      statement->leaves |= branch.items[j]->leaves;
    }
  }
  statement->leaves |= statement->has_inner_label;
}

// No label fits inside, so the whole counts as one assignment. `at_start` is what was assigned
// where its list began: the official translator starts a step on a conflict with that as well.
static void label_with(Labelling *l, Statement *statement, const VariableSet *at_start,
                       VariableSet *assigned) {
  VariableSet own = {0};
  l->with = statement;
  label_branches(l, statement, &own);
  l->with = NULL;
  if (l->may_add && first_in_both(l, &own, at_start)) *assigned = *at_start;
  add_assigned(l, statement, &own, assigned);
}

static void label_simple(Labelling *l, Statement *statement, VariableSet *assigned) {
  VariableSet own = {0};
  pcal_add_assigned(l->algorithm, l->body, statement, &own);
  if (statement->returns) add_each(&own, l->body->parameters);
  check_simultaneous(l, statement);
  add_assigned(l, statement, &own, assigned);
  statement->leaves = statement->kind == STATEMENT_GOTO || statement->kind == STATEMENT_CALL ||
                      statement->kind == STATEMENT_RETURN;
}

static void label_list(Labelling *l, Statements list, VariableSet *assigned) {
  VariableSet at_start = *assigned;
  for (uint32_t i = 0; i < list.count; i++) {
    Statement *statement = list.items[i];
    const Statement *before = i > 0 ? list.items[i - 1] : NULL;
    if (statement->label && l->with)
      pcal_fail(l->t, statement->label->name.span,
                "keep the chosen value in a variable, and put the label after the `with`",
                "there can be no label inside `with`");
    if (statement->kind == STATEMENT_WHILE) need_label(l, statement, "it is a `while`");
    if (before && before->leaves && before->kind != STATEMENT_WHILE)
      need_label(l, statement, reason_after(before));
    if (statement->label) *assigned = (VariableSet){0};

    if (statement->kind == STATEMENT_WITH && !l->with) {
      label_with(l, statement, &at_start, assigned);
    } else if (statement->branches.count > 0) {
      label_branches(l, statement, assigned);
    } else {
      label_simple(l, statement, assigned);
    }
    // What follows a loop is in the step that finds its test false.
    if (statement->kind == STATEMENT_WHILE) *assigned = (VariableSet){0};
  }
}

static void label_bodies(Labelling *l, uint32_t from, uint32_t to) {
  static const char *const REASONS[] = {[BODY_MAIN] = "it starts the algorithm",
                                        [BODY_PROCEDURE] = "it starts a procedure",
                                        [BODY_PROCESS] = "it starts a process"};
  for (uint32_t i = from; i < to; i++) {
    l->body = l->algorithm->bodies.items[i];
    need_label(l, l->body->statements.items[0], REASONS[l->body->kind]);
    label_list(l, l->body->statements, &(VariableSet){0});
  }
}

// `pc` is left out if it could never change, and the end if some process never gets there.
static void decide_control(Algorithm *algorithm) {
  bool imitates = algorithm->options.imitates_old_version;
  bool is_old = algorithm->options.is_before_1_5 || imitates;
  bool has_endless = false;
  algorithm->keeps_pc = is_old || algorithm->has_goto || algorithm->procedure_count > 0;
  for (uint32_t i = algorithm->procedure_count; i < algorithm->bodies.count; i++) {
    Statements list = algorithm->bodies.items[i]->statements;
    const Statement *first = list.items[0];
    bool is_endless =
        list.count == 1 && pcal_is_endless(first) && first->expression.tokens.count == 1;
    has_endless |= is_endless;
    algorithm->keeps_pc |= !is_endless || first->has_inner_label || first->label->mark;
  }
  algorithm->may_finish =
      !has_endless || algorithm->has_goto_done || imitates || (is_old && !algorithm->has_processes);
}

void pcal_label(Translator *t, Algorithm *algorithm) {
  Bodies bodies = algorithm->bodies;
  bool has_labels = false;
  for (uint32_t i = 0; i < bodies.count; i++) has_labels |= bodies.items[i]->labels.count > 0;
  Labelling l = {t, algorithm,
                 .may_add =
                     algorithm->options.adds_labels || (!has_labels && !algorithm->has_processes)};
  // Added labels are numbered in this order.
  uint32_t first = algorithm->has_processes ? algorithm->procedure_count : 0;
  label_bodies(&l, first, bodies.count);
  label_bodies(&l, 0, first);
  pcal_stop_on_errors(t);
  decide_control(algorithm);
}
