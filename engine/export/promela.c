// A JSON spec as one process, whose loop has an option for each rule and for each way to fail.
// The process is only ever seen at the head of its loop, so SPIN's states are the spec's.
#include "export/promela.h"

#include <stdlib.h>
#include <string.h>

// The words of Promela and of C, and what SPIN's verifier and its headers define.
static const char RESERVED[] =
    "active always assert atomic bit bool break byte c_code c_decl c_expr c_state c_track chan "
    "d_proctype d_step do else empty enabled equivalent eval eventually false fi for full "
    "get_priority goto hidden if implies in init inline int len local ltl mtype nempty never next "
    "nfull notrace np_ od of pc_value pid print printf printm priority proctype provided release "
    "return run select set_priority short show skip stronguntil timeout trace true typedef unless "
    "unsigned until weakuntil xr xs "
    "alignas alignof asm auto case char const constexpr continue default defined double enum "
    "extern "
    "float long nullptr register restrict signed sizeof static static_assert struct switch "
    "thread_local typeof typeof_unqual union void volatile while "
    "errno i386 linux stderr stdin stdout unix "
    "end machine rand sv uchar uint ulong "
    "ushort wasnew";

typedef struct {
  Promela promela;
  Text macros, flags, options;
  const char *live;   // what a state must satisfy to be explored, or ""
  const char *misfit; // the flag for `incr` or `decr` of another kind of value, once it is needed
} Program;

static const char *condition(Promela *p, const Function *function, const Expr *expr,
                             PromelaPart part) {
  Text text = {.cx = p->arena->cx};
  promela_function(p, &text, function, expr, part);
  return text_keep(&text, p->arena);
}

static const Function *rule_of(const Function *function) {
  return function->body->op == OP_CALL ? function->body->function : function;
}

static bool is_kept(const Expr *part) {
  return part->op == OP_ASSIGN && part->operands[0]->op == OP_VARIABLE;
}

static void measure(Promela *p, const Function *rule) {
  for (uint32_t i = 0; i < rule->body->count; i++) {
    const Expr *part = rule->body->operands[i];
    if (part->op != OP_ASSIGN || is_kept(part)) continue;
    double reach = part->operands[0]->flags & EXPR_READS
                       ? strtod(p->model->bound.digits, NULL)
                       : promela_literal_magnitude(part->operands[0]);
    p->fields[part->index].magnitude = MAX(p->fields[part->index].magnitude, reach);
  }
}

static void name_fields(Promela *p, const Expr *rules) {
  const Model *model = p->model;
  for (uint32_t i = 0; i < model->variables.count; i++)
    p->fields[i].value = promela_claim(p, model->variables.items[i].name);
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (model->variables.items[i].type->kind != TYPE_SUM) continue;
    p->fields[i].kind = promela_claim(p, arena_format(p->arena, "%s_kind", p->fields[i].value));
  }
  measure(p, rule_of(model->init.function));
  for (uint32_t i = 0; i < rules->count; i++) measure(p, rules->operands[i]->function);
}

static void write_fields(Promela *p, Text *out) {
  const Function *init = rule_of(p->model->init.function);
  for (uint32_t i = 0; i < init->body->count; i++) {
    const Expr *assignment = init->body->operands[i];
    const PromelaField *field = &p->fields[assignment->index];
    const Expr *value = assignment->operands[0];
    if (strcmp(field->value, assignment->text) != 0)
      promela_comment(out, "", arena_format(p->arena, "\"%s\"", assignment->text));
    text_format(out, "int %s = %s;\n", field->value, condition(p, init, value, PART_VALUE));
    if (field->kind)
      text_format(out, "int %s = %s;\n", field->kind, condition(p, init, value, PART_KIND));
  }
}

static const char *define(Program *program, const Entry *entry, const char *wanted) {
  Promela *p = &program->promela;
  const char *name = promela_claim(p, wanted);
  if (strcmp(name, entry->name) != 0 && wanted == entry->name)
    promela_comment(&program->macros, "", arena_format(p->arena, "\"%s\"", entry->name));
  text_format(&program->macros, "#define %s %s\n", name,
              condition(p, entry->function, entry->function->body, PART_VALUE));
  return name;
}

// SPIN's message quotes the assertion with its macros expanded, so a name has to be a variable.
static const char *failure_flag(Program *program, const char *subject, const char *claim) {
  Promela *p = &program->promela;
  const char *name = promela_claim(p, arena_format(p->arena, "%s_%s", subject, claim));
  text_format(&program->flags, "hidden byte %s;\n", name);
  return name;
}

static void write_checks(Program *program) {
  Promela *p = &program->promela;
  const Model *model = p->model;
  Text *out = &program->options;
  for (uint32_t i = 0; i < model->constraints.count; i++) {
    const Entry *entry = &model->constraints.items[i];
    bool is_bound = entry->function == model->bound.holds;
    const char *name = define(program, entry, is_bound ? "within_bound" : "constraint");
    if (is_bound) {
      text_format(out, "  :: atomic { !%s -> assert(%s) }\n", name,
                  failure_flag(program, "int_bound", "is_kept"));
    } else {
      text_format(out, "  :: atomic { !%s -> skip }\n", name);
      remark_constraint(model, &p->notes, entry);
    }
    program->live = arena_format(p->arena, "%s%s%s", program->live, i > 0 ? " && " : "", name);
  }
  for (uint32_t i = 0; i < model->invariants.count; i++) {
    const Entry *entry = &model->invariants.items[i];
    const char *name = define(program, entry, entry->name);
    text_format(out, "  :: atomic { %s%s!%s -> assert(%s) }\n", program->live,
                *program->live ? " && " : "", name, failure_flag(program, name, "holds"));
  }
}

static void write_unchecked(Program *program) {
  Promela *p = &program->promela;
  const Model *model = p->model;
  if (model->temporal.count > 0) {
    remark_refuse(model, model->temporal.items[0].span,
                  "the Promela export has no temporal properties", "use --format tla");
  }
  for (uint32_t i = 0; i < model->observations.count; i++) {
    const Entry *entry = &model->observations.items[i];
    remark_note(model, &p->notes, entry->span, "this observation is not looked for",
                arena_format(p->arena,
                             "`%s` is defined, and a failed `assert(!...)` would reach it",
                             define(program, entry, "observation")));
  }
  for (uint32_t i = 0; i < model->goals.count; i++) {
    const Entry *entry = &model->goals.items[i];
    remark_note(model, &p->notes, entry->span,
                "the goal is not checked: LTL cannot say that it stays reachable from every state",
                arena_format(p->arena,
                             "`%s` is defined, but to reach it again and again is a "
                             "stronger claim",
                             define(program, entry, "goal")));
  }
}

// An update reads only its own field, so they can land one after another.
static void write_statement(Program *program, const Function *rule, const Expr *part) {
  Promela *p = &program->promela;
  Text *out = &program->options;
  if (part->op == OP_ASSERT) {
    if (!program->misfit) program->misfit = failure_flag(program, "counted_field", "is_an_integer");
    text_format(out, " assert(%s || %s);", program->misfit,
                condition(p, rule, part->operands[0], PART_VALUE));
    return;
  }
  const PromelaField *field = &p->fields[part->index];
  text_format(out, " %s = %s;", field->value, condition(p, rule, part->operands[0], PART_VALUE));
  if (field->kind)
    text_format(out, " %s = %s;", field->kind, condition(p, rule, part->operands[0], PART_KIND));
}

static void write_rule(Program *program, const Expr *call) {
  Promela *p = &program->promela;
  Text *out = &program->options;
  const Expr *const *parts = call->function->body->operands;
  uint32_t count = call->function->body->count;
  uint32_t at = 0;
  promela_comment(out, "  ", call->definition->name);
  // SPIN rejects a loop whose guard is `true`, so an option with no test starts with its update.
  const char *joint = *program->live ? " && " : " ";
  text_format(out, *program->live ? "  :: atomic { %s" : "  :: atomic {%s", program->live);
  for (; at < count && parts[at]->op != OP_ASSIGN && parts[at]->op != OP_ASSERT; at++) {
    text_format(out, "%s%s", joint, condition(p, call->function, parts[at], PART_VALUE));
    joint = " && ";
  }
  if (at > 0 || *program->live) text_add(out, " ->");
  for (; at < count; at++) {
    if (!is_kept(parts[at])) write_statement(program, call->function, parts[at]);
  }
  text_add(out, " }\n");
}

static void write_head(const Promela *p, Text *out, ExportOptions options) {
  enum { USUAL_VECTOR = 1024, FIELD_BYTES = 8, OVERHEAD = 64 };
  const Model *model = p->model;
  size_t vector = (size_t)model->variables.count * FIELD_BYTES + OVERHEAD;
  text_add(out, "/*\n");
  remark_comment(out, " *",
                 arena_format(p->arena, "Exported by Statewalk from %s.", options.source));
  text_format(
      out,
      " * To check it, save it as spec.pml:\n *\n"
      " *     spin -a spec.pml && cc -O2 -DSAFETY%s -o pan pan.c && ./pan -m1000000\n *\n"
      " * If pan says that the search depth is too small, it has proved nothing: raise -m.\n",
      vector > USUAL_VECTOR ? arena_format(p->arena, " -DVECTORSZ=%zu", vector) : "");
  if (model->bound.holds) {
    remark_comment(out, " *",
                   arena_format(p->arena,
                                "If `int_bound_is_kept` fails, a step has left -%s..%s. No "
                                "invariant is refuted by that, and none is proved.",
                                model->bound.digits, model->bound.digits));
  }
  for (uint32_t i = 0; i < p->notes.count; i++) remark_comment(out, " *", p->notes.items[i]);
  text_add(out, " */\n");
}

static void add_section(Text *out, const char *comment, Text *section) {
  if (section->bytes.count > 0) text_format(out, "\n%s%s", comment, text_string(section));
  text_free(section);
}

static void write_process(Program *program, Text *out, bool deadlock) {
  const Promela *p = &program->promela;
  text_add(out, "\nactive proctype machine() {\n");
  if (!deadlock) text_add(out, "end: /* A state with no step is not an error. */\n");
  text_format(out, "  do\n%s", text_string(&program->options));
  text_add(out,
           "  /* Never taken. SPIN would leave a field that nothing reads out of the state. */\n"
           "  :: false");
  for (uint32_t i = 0; i < p->model->variables.count; i++) {
    text_format(out, i % 8 == 7 ? " &&\n     %s" : " && %s", p->fields[i].value);
    if (p->fields[i].kind) text_format(out, " && %s", p->fields[i].kind);
  }
  text_add(out, "\n  od\n}\n");
  text_free(&program->options);
}

const char *export_promela(Plain *plain, ExportOptions options) {
  const Model *model = plain->rt->model;
  Arena *arena = model->arena;
  Text empty = {.cx = arena->cx};
  Program program = {.macros = empty, .flags = empty, .options = empty, .live = ""};
  Promela *p = &program.promela;
  *p = (Promela){.arena = arena,
                 .model = model,
                 .pool = {.arena = arena},
                 .names = {.pool = &p->pool},
                 .fields = NEW_ARRAY(arena, PromelaField, model->variables.count),
                 .constant_text = empty};
  const Expr *rules = model->step.function->body;
  names_reserve(&p->names, RESERVED);
  name_fields(p, rules);
  Text fields = empty;
  write_fields(p, &fields);
  write_checks(&program);
  write_unchecked(&program);
  for (uint32_t i = 0; i < rules->count; i++) write_rule(&program, rules->operands[i]);

  Text out = empty;
  write_head(p, &out, options);
  add_section(&out, "", &p->constant_text);
  add_section(&out, "", &fields);
  add_section(&out, "", &program.macros);
  add_section(&out, "/* Never set: they give a failed assertion its name. */\n", &program.flags);
  write_process(&program, &out, options.deadlock);
  return text_keep(&out, arena);
}
