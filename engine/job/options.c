#include "job/options.h"

#include "tasks/design.h"
#include "tasks/task.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
  DEFAULT_MEMORY_MB = 2048,
  DEFAULT_MARKING_MEMORY_MB = 256,
  DEFAULT_MARKING_SECONDS = 5,
  DEFAULT_SCORING_SECONDS = 60,
  DEFAULT_NODES = 200,
  DEFAULT_DRAWN_NODES = 60,
  DEFAULT_JSON_STATES = 200 * 1000,
  DEFAULT_SAMPLES = 10 * 1000,
  DEFAULT_RUN_STEPS = 20,
  DEFAULT_TASKS = 20,
  MOST_WORKSHEET_TASKS = 500
};

static const struct {
  const char *name, *alias, *operands, *summary;
  uint32_t least, most; // operands
} COMMANDS[COMMAND_COUNT] = {
    [COMMAND_CHECK] = {"check", "verify", "FILE...",
                       "Search every reachable state, and check properties.", 1, UINT32_MAX},
    [COMMAND_RUN] = {"run", "run", "FILE", "Look for a violation in random runs.", 1, 1},
    [COMMAND_TEST] = {"test", "test", "FILE", "Run the spec's `run` tests.", 1, 1},
    [COMMAND_VALIDATE] = {"validate", "typecheck", "FILE", "Check syntax, names, types and modes.",
                          1, 1},
    [COMMAND_EVAL] = {"eval", "eval", "[--] EXPR", "Evaluate an expression.", 1, 1},
    [COMMAND_REPLAY] = {"replay", "replay", "FILE TRACE",
                        "Check that a trace (ITF, or a JSON result) is an execution of the spec.",
                        2, 2},
    [COMMAND_EXAMPLE] = {"example", "example", "[NAME]", "Print a spec to start from.", 0, 1},
    [COMMAND_CONVERT] = {"convert", "convert", "FILE", "Print a JSON spec as Quint.", 1, 1},
    [COMMAND_MARK] = {"mark", "mark", "EXERCISES HAND-IN...",
                      "Mark hand-ins, each a file or a link, against the teacher's copy.", 1,
                      UINT32_MAX},
    [COMMAND_FORGE] = {"forge", "forge", "",
                       "Make tasks from a seed: specs whose verdict is to be predicted.", 0, 0},
    [COMMAND_SCORE] = {"score", "score", "SUBMISSION",
                       "Score predicted verdicts, by replaying their traces.", 0, 1},
    [COMMAND_GRAPH] = {"graph", "graph", "FILE", "Print the first states and transitions, as JSON.",
                       1, 1},
    [COMMAND_MOVES] = {"moves", "moves", "FILE",
                       "Print the enabled and blocked moves after a trace, as JSON.", 1, 1},
    [COMMAND_SYMBOLS] = {"symbols", "symbols", "FILE",
                         "Print definitions, types and references for an editor, as JSON.", 1, 1},
};

// The Node host runs these itself, and never passes them on.
static const struct {
  const char *name, *operands, *summary;
} PACKAGE_COMMANDS[] = {
    {"serve", "", "Serve the page on this machine."},
    {"share", "FILE", "Print a link that opens the spec in the page."},
    {"mcp", "", "Run the MCP server on standard input and output."},
};

typedef enum {
  FLAG_SWITCH,
  FLAG_TEXT,
  FLAG_CHOICE, // one of the words of its `value`
  FLAG_SHAPE,
  FLAG_COUNT,    // from 0
  FLAG_POSITIVE, // from 1
  FLAG_STATES,   // any integer, with 0 for those below 1
  FLAG_DIGITS,   // from 1, of any size
  FLAG_SECONDS,
  FLAG_FRACTION,
  FLAG_SEED,
  FLAG_COMMAS, // repeatable, and each value a list
  FLAG_WORDS,  // takes the words up to the next flag
  FLAG_CONSTANT,
  FLAG_FORMAT,
  FLAG_ENGINE,
  FLAG_TUNING,
} FlagKind;

enum {
  CHECK = 1 << COMMAND_CHECK,
  VALIDATE = 1 << COMMAND_VALIDATE,
  EVAL = 1 << COMMAND_EVAL,
  REPLAY = 1 << COMMAND_REPLAY,
  EXAMPLE = 1 << COMMAND_EXAMPLE,
  CONVERT = 1 << COMMAND_CONVERT,
  MARK = 1 << COMMAND_MARK,
  FORGE = 1 << COMMAND_FORGE,
  SCORE = 1 << COMMAND_SCORE,
  GRAPH = 1 << COMMAND_GRAPH,
  MOVES = 1 << COMMAND_MOVES,
  RUN = 1 << COMMAND_RUN,
  TEST = 1 << COMMAND_TEST,
  SEARCHING = CHECK | RUN,
  STEPPING = SEARCHING | EVAL | REPLAY | GRAPH | MOVES,
  RUNNING = STEPPING | TEST,
  TASKS = FORGE | SCORE,
  EVERY = (1 << COMMAND_COUNT) - 1,
};

typedef struct {
  const char *name, *value;
  FlagKind kind;
  uint32_t commands;
  size_t field;
  const char *help;
} Flag;

#define AT(field) offsetof(Options, field)

static const Flag FLAGS[] = {
    {"--file", "FILE", FLAG_TEXT, EVAL, AT(file), "The spec whose names the expression may use."},
    {"--trace", "FILE", FLAG_TEXT, EVAL | GRAPH | MOVES, AT(trace_file),
     "A trace to replay first, and to work from."},
    {"--main", "MODULE", FLAG_TEXT, RUNNING, AT(selection.main),
     "Default: the module named like the file, or the one that no other imports."},
    {"--init", "ACTION", FLAG_TEXT, STEPPING, AT(selection.init),
     "A name or an expression. Default: init."},
    {"--step", "ACTION", FLAG_TEXT, STEPPING, AT(selection.step),
     "A name or an expression. Default: step."},
    {"--const", "NAME=EXPR", FLAG_CONSTANT, RUNNING, AT(selection.constants),
     "Set or override a constant. Repeatable."},
    {"--invariant", "A,B", FLAG_COMMAS, STEPPING, AT(selection.invariants),
     "Names or expressions. Default: the spec's `invariant` definitions."},
    {"--invariants", "A B", FLAG_WORDS, STEPPING, AT(selection.invariants),
     "The same, as separate words."},
    {"--no-invariant", "", FLAG_SWITCH, STEPPING, AT(no_invariant),
     "Check none of the spec's invariants."},
    {"--observation", "A,B", FLAG_COMMAS, SEARCHING, AT(selection.observations),
     "Look for a state that satisfies each."},
    {"--temporal", "A,B", FLAG_COMMAS, CHECK | REPLAY, AT(selection.temporal),
     "Temporal properties: names or expressions."},
    {"--goal", "EXPR", FLAG_TEXT, CHECK, AT(selection.goal),
     "Every state must be able to reach one that satisfies this."},
    {"--no-goal", "", FLAG_SWITCH, CHECK, AT(no_goal), "Do not check a JSON spec's goal."},
    {"--loop", "INDEX", FLAG_COUNT, REPLAY, AT(loop),
     "Judge --temporal on the lasso whose last state leads back to this one."},
    {"--seed", "N", FLAG_SEED, RUN | TEST, AT(simulation.seed),
     "Decimal, or hexadecimal after 0x. Default: 0."},
    {"--max-samples", "N", FLAG_POSITIVE, RUN | TEST, AT(simulation.max_samples),
     "Runs to try. Default: 10000."},
    {"--n-traces", "N", FLAG_POSITIVE, RUN, AT(simulation.kept_traces),
     "Write this many runs to --out-itf, numbered in place of {seq}."},
    {"--mbt", "", FLAG_SWITCH, SEARCHING, AT(mbt),
     "Add each step's action and picks to --out-itf."},
    {"--match", "REGEX", FLAG_TEXT, TEST, AT(match),
     "Which definitions to run. Default: those whose names end in Test."},
    {"--deadlock", "", FLAG_SWITCH, SEARCHING, AT(search.deadlock),
     "Treat a state with no successor as a failure."},
    {"--state-constraints", "A B", FLAG_WORDS, SEARCHING, AT(selection.constraints),
     "Do not explore states that fail these."},
    {"--exhaustive", "", FLAG_SWITCH, SEARCHING, AT(search.exhaustive),
     "Go on after a violation, and count every state."},
    {"--settle-all", "", FLAG_SWITCH, SEARCHING, AT(search.settle_all),
     "Go on after a violation, until every property is settled."},
    {"--max-steps", "N", FLAG_COUNT, SEARCHING, AT(search.max_steps),
     "Go only this deep. Default: no bound; 10 if symbolic; 20 for `run`."},
    {"--max-states", "N", FLAG_STATES, CHECK, AT(search.max_states),
     "Stop at this many states. Default: no limit; 200000 for a JSON spec."},
    {"--max-memory", "MB", FLAG_POSITIVE, RUNNING | MARK | TASKS, AT(max_memory_mb),
     "Stop at this much memory. Default: 2048; 256 for each check of `mark`."},
    {"--timeout", "SECONDS", FLAG_SECONDS, RUNNING | MARK | TASKS, AT(timeout_seconds),
     "Stop after this long. Default: none; for each check, 5 in `mark` and 60 in `score`."},
    {"--min-score", "FRACTION", FLAG_FRACTION, MARK, AT(min_score),
     "Exit with 2 if a hand-in earns less than this share of the marks."},
    {"--tasks", "FILE", FLAG_TEXT, TASKS, AT(tasks.file), "Take the tasks from this file."},
    {"--protocols", "", FLAG_SWITCH, TASKS, AT(tasks.protocols),
     "Take the protocol collection as the tasks."},
    {"--n", "N", FLAG_POSITIVE, TASKS, AT(tasks.count), "How many tasks to make. Default: 20."},
    {"--seed", "TEXT", FLAG_TEXT, TASKS, AT(tasks.seed),
     "The same seed makes the same tasks. Default: 0."},
    {"--student", "NAME", FLAG_TEXT, TASKS, AT(tasks.student),
     "Make this student's own variant of the seed's tasks."},
    {"--difficulty", "easy|medium|hard", FLAG_CHOICE, TASKS, AT(tasks.difficulty),
     "Default: medium."},
    {"--shape", "NAME", FLAG_SHAPE, TASKS, AT(tasks.shape),
     "mutual_exclusion, resource_pool, bounded_retry, sequence_window or handshake. Default: all."},
    {"--language", "json|quint", FLAG_CHOICE, TASKS, AT(tasks.language), "Default: json."},
    {"--no-answers", "", FLAG_SWITCH, FORGE, AT(tasks.no_answers),
     "Leave out the verdicts, and all that would show them."},
    {"--worksheet", "", FLAG_SWITCH, FORGE, AT(tasks.worksheet),
     "Write `predict` exercises, for the page and for `mark`."},
    {"--prompts", "", FLAG_SWITCH, FORGE, AT(tasks.prompts),
     "Write a prompt for each task, for a language model."},
    {"--lines", "", FLAG_SWITCH, FORGE, AT(tasks.lines), "Write a task or a prompt on each line."},
    {"--out", "FILE", FLAG_TEXT, FORGE, AT(tasks.out), "Write to this file; -o for short."},
    {"--baseline", "bfs|always-safe|always-violated", FLAG_CHOICE, SCORE, AT(tasks.baseline),
     "Score this solver, in place of a submission."},
    {"--completions", "", FLAG_SWITCH, SCORE, AT(tasks.completions),
     "The submission has a language model's reply for each task."},
    {"--min-balanced-accuracy", "FRACTION", FLAG_FRACTION, SCORE, AT(min_score),
     "Exit with 2 below this."},
    {"--min-score", "FRACTION", FLAG_FRACTION, SCORE, AT(min_score), "The same."},
    {"--out-csv", "FILE", FLAG_TEXT, MARK, AT(out_csv), "Write the marks for a spreadsheet."},
    {"--allow-undetermined", "", FLAG_SWITCH, SEARCHING | TEST | REPLAY, AT(allow_undetermined),
     "Exit with 0 in place of 3."},
    {"--engine", "auto|explicit|symbolic", FLAG_ENGINE, CHECK, 0,
     "Default: explicit, unless the spec picks from a set too large to list."},
    {"--inductive-invariant", "EXPR", FLAG_TEXT, CHECK, AT(selection.inductive),
     "Prove this by induction, and the invariants from it."},
    {"--symmetry", "SET", FLAG_COMMAS, CHECK, AT(selection.symmetry),
     "Count states that differ only by a renaming of the set's members as one."},
    {"--int-bound", "N", FLAG_DIGITS, STEPPING | VALIDATE | CONVERT | TASKS,
     AT(selection.int_bound), "For a JSON spec: integers live in -N..N. Default: 64."},
    {"--no-optimise", "", FLAG_SWITCH, SEARCHING, AT(no_optimise),
     "Search with the plain evaluator alone."},
    {"--workers", "N", FLAG_POSITIVE, SEARCHING, AT(search.workers),
     "The most threads to use. Default: every core."},
    {"--stats", "", FLAG_SWITCH, CHECK, AT(stats),
     "Add the fast evaluator's counters to the result."},
    {"--tuning", "NAME=N,...", FLAG_TUNING, CHECK, 0,
     "Change the fast evaluator's thresholds, to test it."},
    {"--out-itf", "FILE", FLAG_TEXT, SEARCHING | REPLAY, AT(out_itf),
     "Write the first trace in the Informal Trace Format."},
    {"--out-test", "FILE", FLAG_TEXT, SEARCHING | REPLAY, AT(out_test),
     "Write the first trace as a Quint `run` test."},
    {"--out-smt", "FILE", FLAG_TEXT, CHECK, AT(out_smt),
     "Write what was asked of the solver, as SMT-LIB."},
    {"--out-tla", "FILE", FLAG_TEXT, CHECK, AT(out_tla),
     "Export to this .tla file and a .cfg beside it, in place of checking."},
    {"--explain", "", FLAG_SWITCH, SEARCHING | TEST | REPLAY | MOVES | MARK, AT(explain),
     "Add to the JSON what each step read and wrote."},
    {"--itf-values", "", FLAG_SWITCH, STEPPING, AT(itf_values),
     "Write a JSON spec's results as a Quint spec's, with values in ITF's encoding."},
    {"--partial", "", FLAG_SWITCH, REPLAY, AT(partial),
     "Let the step decide the variables that the trace lacks, as after an edit."},
    {"--max-nodes", "N", FLAG_POSITIVE, CHECK | GRAPH, AT(max_nodes),
     "The most states to draw. Default: 60 in a diagram; 200 for `graph`."},
    {"--project", "EXPR", FLAG_TEXT, GRAPH, AT(selection.expression),
     "Give each node this value in place of its state."},
    {"--outline", "", FLAG_SWITCH, VALIDATE, AT(outline),
     "Add the modules' constants, actions and predicates to the JSON."},
    {"--list", "", FLAG_SWITCH, EXAMPLE, AT(list), "Name the examples."},
    {"--format", "NAME", FLAG_FORMAT, EVERY, 0,
     "text (the default) or json; for `check` also sarif, junit, mermaid, dot, svg, tla or "
     "promela."},
    {"--json", "", FLAG_SWITCH, EVERY, AT(json), "Short for --format json."},
    {"--help", "", FLAG_SWITCH, EVERY, AT(help), "Show this."},
    {"--version", "", FLAG_SWITCH, 1 << COMMAND_NONE, AT(version), "Show the version."},
};

typedef struct {
  Options *options;
  Sources *sources;
  Strings args;
  uint32_t at;
  bool has_format;
} Parser;

_Noreturn PRINTF_LIKE(3, 4) static void refuse(const Parser *p, const char *hint,
                                               const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(p->sources->arena, format, arguments);
  va_end(arguments);
  report_error(p->sources, "USAGE", NO_SPAN, "%s", message)->hint = hint;
  report_stop(p->sources);
}

static bool is_flag(const char *word) {
  return strcmp(word, "-h") == 0 ||
         (strncmp(word, "--", 2) == 0 && (!word[2] || isalpha((unsigned char)word[2])));
}

static uint32_t parse_count(const Parser *p, const char *name, const char *text, uint32_t least) {
  size_t digits = strspn(text, "0123456789");
  unsigned long long count = strtoull(text, NULL, 10);
  if (digits == 0 || text[digits] || count < least || count >= UINT32_MAX) {
    refuse(p, "write digits only, with no separators",
           "%s takes a whole number from %u to %u, not `%s`", name, (unsigned)least,
           (unsigned)UINT32_MAX - 1, text);
  }
  return (uint32_t)count;
}

static bool is_digits(const char *text) { return *text && !text[strspn(text, "0123456789")]; }

static const char *parse_digits(const Parser *p, const char *name, const char *text) {
  const char *digits = text + strspn(text, "0");
  if (!is_digits(digits))
    refuse(p, "write digits only, with no separators", "%s takes a whole number from 1, not `%s`",
           name, text);
  return digits;
}

static uint64_t parse_seed(const Parser *p, const char *text) {
  char *end = NULL;
  errno = 0;
  uint64_t seed = strtoull(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
  if (!isdigit((unsigned char)*text) || *end || errno)
    refuse(p, "such as 7 or 0x2a", "--seed takes a whole number below 2^64, not `%s`", text);
  return seed;
}

static double parse_decimal(const Parser *p, const Flag *flag, const char *text) {
  char *end = NULL;
  double number = strtod(text, &end);
  bool is_decimal = end > text && !*end && strspn(text, "0123456789.") == strlen(text);
  if (flag->kind == FLAG_FRACTION && (!is_decimal || number > 1))
    refuse(p, "such as 0.5", "%s takes a number from 0 to 1, not `%s`", flag->name, text);
  if (flag->kind == FLAG_SECONDS && (!is_decimal || number <= 0)) {
    refuse(p, "such as 30 or 0.5", "%s takes a number of seconds above 0, not `%s`", flag->name,
           text);
  }
  return number;
}

// Splits at the commas that are outside brackets and strings.
static void split_commas(const Parser *p, const char *name, const char *text, Strings *into) {
  Arena *arena = p->sources->arena;
  if (into == &p->options->selection.invariants)
    ARENA_PUSH(arena, p->options->whole_invariants, text);
  int open = 0;
  bool quoted = false;
  for (const char *at = text;; at++) {
    quoted ^= *at == '"';
    if (*at && !quoted) open += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    if (*at && (*at != ',' || quoted || open > 0)) continue;
    const char *end = at;
    text += strspn(text, " ");
    while (end > text && end[-1] == ' ') end--;
    if (end <= text) refuse(p, "give a name or an expression", "%s has an empty value", name);
    ARENA_PUSH(arena, *into, arena_string(arena, text, (size_t)(end - text)));
    if (!*at) return;
    text = at + 1;
  }
}

static void parse_tuning(const Parser *p, const char *text) {
  static const struct {
    const char *prefix;
    size_t field;
  } FIELDS[] = {
#define X(name, value) {#name "=", AT(tuning.name)},
    TUNING_FIELDS(X)
#undef X
  };
  Strings settings = {0};
  split_commas(p, "--tuning", text, &settings);
  for (uint32_t i = 0; i < settings.count; i++) {
    size_t at = 0;
    while (at < COUNT_OF(FIELDS) &&
           strncmp(settings.items[i], FIELDS[at].prefix, strlen(FIELDS[at].prefix)) != 0)
      at++;
    if (at == COUNT_OF(FIELDS))
      refuse(p, "docs/architecture.md names them", "`%s` sets no threshold", settings.items[i]);
    *(uint32_t *)((char *)p->options + FIELDS[at].field) =
        parse_count(p, "--tuning", settings.items[i] + strlen(FIELDS[at].prefix), 1);
  }
}

// In the order of Format and of Engine.
static const char *const FORMATS[] = {"text", "json", "sarif", "junit",  "mermaid",
                                      "dot",  "svg",  "tla",   "promela"};
static const char *const ENGINES[] = {"auto", "explicit", "symbolic"};

static size_t parse_choice(const Parser *p, const Flag *flag, const char *value,
                           const char *const *choices, size_t count) {
  Text listed = {.cx = p->sources->arena->cx};
  for (size_t i = 0; i < count; i++) {
    if (strcmp(value, choices[i]) == 0) return i;
    text_format(&listed, "%s`%s`", i == 0 ? "" : i + 1 < count ? ", " : " or ", choices[i]);
  }
  refuse(p, NULL, "%s takes %s, not `%s`", flag->name, text_string(&listed), value);
}

static const char *const SHAPES[] = {SHAPE_NAMES};

static const char *parse_word(const Parser *p, const Flag *flag, const char *value) {
  Arena *arena = p->sources->arena;
  Strings words = {0};
  for (const char *at = flag->value; *at; at += *at == '|') {
    size_t length = strcspn(at, "|");
    ARENA_PUSH(arena, words, arena_string(arena, at, length));
    at += length;
  }
  parse_choice(p, flag, value, words.items, words.count);
  return value;
}

static void set_flag(Parser *p, const Flag *flag, const char *value) {
  void *field = (char *)p->options + flag->field;
  switch (flag->kind) {
  case FLAG_SWITCH: *(bool *)field = true; break;
  case FLAG_TEXT: *(const char **)field = value; break;
  case FLAG_CHOICE: *(const char **)field = parse_word(p, flag, value); break;
  case FLAG_SHAPE:
    *(const char **)field = SHAPES[parse_choice(p, flag, value, SHAPES, COUNT_OF(SHAPES))];
    break;
  case FLAG_COUNT:
  case FLAG_POSITIVE:
    *(uint32_t *)field = parse_count(p, flag->name, value, flag->kind == FLAG_POSITIVE);
    break;
  case FLAG_STATES:
    *(uint32_t *)field =
        *value == '-' && is_digits(value + 1) ? 0 : parse_count(p, flag->name, value, 0);
    break;
  case FLAG_DIGITS: *(const char **)field = parse_digits(p, flag->name, value); break;
  case FLAG_SECONDS:
  case FLAG_FRACTION: *(double *)field = parse_decimal(p, flag, value); break;
  case FLAG_SEED: *(uint64_t *)field = parse_seed(p, value); break;
  case FLAG_COMMAS: split_commas(p, flag->name, value, field); break;
  case FLAG_WORDS:
    split_commas(p, flag->name, value, field);
    while (p->at < p->args.count && !is_flag(p->args.items[p->at]))
      split_commas(p, flag->name, p->args.items[p->at++], field);
    break;
  case FLAG_CONSTANT:
    if (!strchr(value, '='))
      refuse(p, "such as --const N=3", "--const takes NAME=EXPR, not `%s`", value);
    ARENA_PUSH(p->sources->arena, *(Strings *)field, value);
    break;
  case FLAG_FORMAT:
    p->options->format = (Format)parse_choice(
        p, flag, value, FORMATS,
        p->options->command == COMMAND_CHECK ? COUNT_OF(FORMATS) : FORMAT_JSON + 1);
    p->has_format = true;
    p->options->json = p->options->format == FORMAT_JSON;
    break;
  case FLAG_ENGINE:
    p->options->engine = (Engine)parse_choice(p, flag, value, ENGINES, COUNT_OF(ENGINES));
    break;
  case FLAG_TUNING: parse_tuning(p, value); break;
  }
}

static const char *help_hint(const Parser *p) {
  Command command = p->options->command;
  return command
             ? arena_format(p->sources->arena, "see `statewalk %s --help`", COMMANDS[command].name)
             : "see `statewalk --help`";
}

// By its name, or by a prefix that only it has.
static const Flag *find_flag(const Parser *p, const char *name) {
  Spelling spelling = {.word = name};
  const Flag *found = NULL;
  uint32_t matches = 0;
  Text listed = {.cx = p->sources->arena->cx};
  for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
    if (!(flag->commands >> p->options->command & 1)) continue;
    if (strcmp(flag->name, name) == 0) return flag;
    spelling_consider(&spelling, flag->name);
    if (strncmp(flag->name, name, strlen(name)) != 0) continue;
    found = flag;
    text_format(&listed, "%s%s", matches++ == 0 ? "it could be " : ", ", flag->name);
  }
  if (matches == 1) return found;
  if (matches > 1) refuse(p, text_string(&listed), "%s is short for several flags", name);
  refuse(p, report_spelling(p->sources, &spelling, help_hint(p)), "unknown flag %s", name);
}

static void parse_flag(Parser *p, const char *word) {
  Arena *arena = p->sources->arena;
  const Flag *flag = find_flag(
      p, strcmp(word, "-h") == 0 ? "--help" : arena_string(arena, word, strcspn(word, "=")));
  const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
  if (flag->kind == FLAG_SWITCH && value)
    refuse(p, "give it alone", "%s takes no value", flag->name);
  if (flag->kind != FLAG_SWITCH && !value) {
    if (p->at == p->args.count || is_flag(p->args.items[p->at]))
      refuse(p, help_hint(p), "%s needs a value: %s", flag->name, flag->value);
    value = p->args.items[p->at++];
  }
  set_flag(p, flag, value);
}

static Command parse_command(const Parser *p, const char *word) {
  Spelling spelling = {.word = word};
  for (int command = COMMAND_CHECK; command < COMMAND_COUNT; command++) {
    if (strcmp(word, COMMANDS[command].name) == 0 || strcmp(word, COMMANDS[command].alias) == 0)
      return (Command)command;
    spelling_consider(&spelling, COMMANDS[command].name);
  }
  for (size_t i = 0; i < COUNT_OF(PACKAGE_COMMANDS); i++) {
    if (strcmp(word, PACKAGE_COMMANDS[i].name) == 0)
      refuse(p, "give it as the first word to that package's command; see docs/package.md",
             "`%s` belongs to the npm package `statewalk`", word);
    spelling_consider(&spelling, PACKAGE_COMMANDS[i].name);
  }
  refuse(p, report_spelling(p->sources, &spelling, help_hint(p)), "unknown command `%s`", word);
}

static void take_operands(const Parser *p, Strings operands) {
  Options *options = p->options;
  if (options->command == COMMAND_NONE) refuse(p, help_hint(p), "no command was given");
  if (operands.count < COMMANDS[options->command].least ||
      operands.count > COMMANDS[options->command].most) {
    refuse(p, help_hint(p), "usage: statewalk %s %s [flags]", COMMANDS[options->command].name,
           COMMANDS[options->command].operands);
  }
  const char **first = &options->file;
  if (options->command == COMMAND_EVAL) first = &options->selection.expression;
  if (options->command == COMMAND_EXAMPLE) first = &options->example;
  if (operands.count > 0) *first = operands.items[0];
  if (options->command == COMMAND_REPLAY && operands.count > 1)
    options->trace_file = operands.items[1];
  if (options->command == COMMAND_CHECK) options->files = operands;
  if (options->command == COMMAND_MARK || options->command == COMMAND_SCORE)
    options->inputs = operands;
}

static void refuse_contradictions(const Parser *p) {
  const Options *options = p->options;
  if (options->no_invariant && options->selection.invariants.count > 0)
    refuse(p, "drop one of the two", "--no-invariant contradicts --invariant");
  if (options->selection.inductive && options->engine == ENGINE_EXPLICIT)
    refuse(p, "drop --engine", "--inductive-invariant needs the symbolic engine");
  if (options->trace_file && !options->file)
    refuse(p, "name the spec with --file", "--trace needs a spec");
  if (options->command == COMMAND_REPLAY &&
      (options->selection.temporal.count > 0) != (options->loop != NO_LIMIT)) {
    refuse(p, "give both", "--temporal and --loop go together");
  }
  if (options->simulation.kept_traces > 0 && !options->out_itf)
    refuse(p, "add --out-itf 'run{seq}.itf.json'", "--n-traces needs --out-itf");
}

static void refuse_for_several_files(const Parser *p) {
  const Options *options = p->options;
  if (options->format > FORMAT_JUNIT)
    refuse(p, "check each file alone, or choose text, json, sarif or junit",
           "--format %s takes one file", FORMATS[options->format]);
  if (options->out_itf || options->out_test || options->out_smt || options->out_tla)
    refuse(p, "check each file alone", "a flag that writes a file goes with one spec only");
  uint32_t inputs = 0;
  for (uint32_t i = 0; i < options->files.count; i++)
    inputs += strcmp(options->files.items[i], "-") == 0;
  if (inputs > 1) refuse(p, "give `-` once", "standard input can be read only once");
}

static void settle_tasks(const Parser *p) {
  TaskOptions *tasks = &p->options->tasks;
  bool shapes_tasks = tasks->count || tasks->seed || tasks->student || tasks->difficulty ||
                      tasks->shape || tasks->language;
  if ((tasks->file != NULL) + tasks->protocols + shapes_tasks > 1)
    refuse(p, "give --tasks, or --protocols, or the flags that make tasks, such as --seed and --n",
           "the tasks can come from only one place");
  if (tasks->worksheet && (tasks->prompts || tasks->lines))
    refuse(p, "drop one of the two", "--worksheet contradicts %s",
           tasks->prompts ? "--prompts" : "--lines");
  if (p->options->command == COMMAND_SCORE && !tasks->baseline == !p->options->file)
    refuse(p, help_hint(p), "give either a submission or --baseline");
  if (tasks->baseline && tasks->completions)
    refuse(p, "drop one of the two", "--baseline contradicts --completions");
  if (tasks->file && p->options->file && strcmp(tasks->file, "-") == 0 &&
      strcmp(p->options->file, "-") == 0)
    refuse(p, "give `-` once", "standard input can be read only once");
  unsigned most = tasks->worksheet ? MOST_WORKSHEET_TASKS : LIMIT_TASKS;
  if (tasks->count > most)
    refuse(p, "make several files, each with a seed of its own", "--n may be at most %u%s", most,
           tasks->worksheet ? " in a worksheet" : "");
  if (tasks->file) ARENA_PUSH(p->sources->arena, p->options->inputs, tasks->file);
  if (!tasks->count) tasks->count = DEFAULT_TASKS;
  if (!tasks->seed) tasks->seed = "0";
  if (!tasks->difficulty) tasks->difficulty = "medium";
  if (!tasks->language) tasks->language = "json";
}

static void fill_defaults(const Parser *p) {
  Options *options = p->options;
  bool marks = options->command == COMMAND_MARK;
  if (options->max_memory_mb == 0)
    options->max_memory_mb = marks ? DEFAULT_MARKING_MEMORY_MB : DEFAULT_MEMORY_MB;
  if (marks && options->timeout_seconds == 0) options->timeout_seconds = DEFAULT_MARKING_SECONDS;
  if (options->command == COMMAND_SCORE && options->timeout_seconds == 0)
    options->timeout_seconds = DEFAULT_SCORING_SECONDS;
  if (options->max_nodes == 0)
    options->max_nodes = options->command == COMMAND_GRAPH ? DEFAULT_NODES : DEFAULT_DRAWN_NODES;
  if (options->command == COMMAND_RUN && options->search.max_steps == NO_LIMIT)
    options->search.max_steps = DEFAULT_RUN_STEPS;
  if (options->command == COMMAND_RUN && options->out_itf)
    options->simulation.kept_traces = MAX(options->simulation.kept_traces, 1);
  options->simulation.max_samples =
      MAX(options->simulation.max_samples, options->simulation.kept_traces);
  options->selection.needs_tests = options->command == COMMAND_TEST;
  options->selection.needs_machine =
      options->trace_file || (options->command != COMMAND_EVAL && options->command != COMMAND_TEST);
  options->selection.declared_invariants =
      !options->no_invariant && options->selection.invariants.count == 0;
  options->search.measures = options->stats;
  options->search.tuning = options->no_optimise ? NULL : &options->tuning;
  if (!p->has_format && options->json) options->format = FORMAT_JSON;
  if (options->command >= COMMAND_GRAPH) options->format = FORMAT_JSON;
  options->json = options->format == FORMAT_JSON;
}

static bool asks_for_json(Strings args) {
  for (uint32_t i = 0; i < args.count; i++) {
    const char *word = args.items[i];
    if (strcmp(word, "--json") == 0 || strcmp(word, "--format=json") == 0) return true;
    if (i > 0 && strcmp(word, "json") == 0 && strcmp(args.items[i - 1], "--format") == 0)
      return true;
  }
  return false;
}

void options_parse(Options *options, Sources *sources, Strings args) {
  *options = (Options){.json = asks_for_json(args),
                       .search = {.max_steps = NO_LIMIT, .max_states = NO_LIMIT},

                       .loop = NO_LIMIT,
                       .simulation = {.max_samples = DEFAULT_SAMPLES}};
#define X(name, value) options->tuning.name = (value);
  TUNING_FIELDS(X)
#undef X
  Parser p = {options, sources, args, 0, false};
  Strings operands = {0};
  while (p.at < args.count) {
    const char *word = args.items[p.at++];
    if (strcmp(word, "--") == 0) {
      // Only the next word is protected, so that flags may still follow it.
      if (p.at < args.count) ARENA_PUSH(sources->arena, operands, args.items[p.at++]);
    } else if (options->command == COMMAND_FORGE && strcmp(word, "-o") == 0) {
      parse_flag(&p, "--out");
    } else if (is_flag(word)) {
      parse_flag(&p, word);
    } else if (options->command == COMMAND_NONE) {
      options->command = parse_command(&p, word);
    } else {
      ARENA_PUSH(sources->arena, operands, word);
    }
  }
  if (options->help || options->version) return;
  take_operands(&p, operands);
  refuse_contradictions(&p);
  if (options->files.count > 1) refuse_for_several_files(&p);
  if (TASKS >> options->command & 1) settle_tasks(&p);
  fill_defaults(&p);
}

void options_fit_spec(Options *options, Sources *sources, bool is_json_spec) {
  const Parser p = {.options = options, .sources = sources};
  SearchOptions *search = &options->search;
  if (!is_json_spec) {
    if (search->max_states == 0) parse_count(&p, "--max-states", "0", 1);
    if (options->command == COMMAND_CONVERT)
      refuse(&p, "give it a JSON spec", "there is nothing to convert: this is not JSON");
    return;
  }
  if (options->command == COMMAND_TEST || options->out_test)
    refuse(&p, "`statewalk convert` turns it into Quint, which has them",
           "a JSON spec has no tests");
  if (options->command != COMMAND_CHECK) return;
  search->exhaustive = true;
  search->max_states =
      search->max_states == NO_LIMIT ? DEFAULT_JSON_STATES : MAX(search->max_states, 1);
}

void options_regroup_invariants(Options *options, Sources *sources,
                                bool (*is_name)(const void *data, const char *text),
                                const void *data) {
  const Parser p = {.options = options, .sources = sources};
  Strings grouped = {0};
  for (uint32_t i = 0; i < options->whole_invariants.count; i++) {
    const char *whole = options->whole_invariants.items[i];
    if (is_name(data, whole)) {
      ARENA_PUSH(sources->arena, grouped, whole);
    } else {
      split_commas(&p, "--invariant", whole, &grouped);
    }
  }
  options->selection.invariants = grouped;
}

void options_help(Text *out, Command command) {
  if (command == COMMAND_NONE) {
    text_add(out, "Statewalk, a model checker for Quint and JSON state machines.\n\nUsage: "
                  "statewalk COMMAND [flags]\n\nCommands:\n");
    for (int i = COMMAND_CHECK; i < COMMAND_COUNT; i++)
      text_format(out, "  %-9s %-11s %s\n", COMMANDS[i].name, COMMANDS[i].operands,
                  COMMANDS[i].summary);
    text_add(out, "\nIn the npm package only:\n");
    for (size_t i = 0; i < COUNT_OF(PACKAGE_COMMANDS); i++)
      text_format(out, "  %-9s %-11s %s\n", PACKAGE_COMMANDS[i].name, PACKAGE_COMMANDS[i].operands,
                  PACKAGE_COMMANDS[i].summary);
  } else {
    text_format(out, "%s\n\nUsage: statewalk %s %s [flags]\n", COMMANDS[command].summary,
                COMMANDS[command].name, COMMANDS[command].operands);
  }
  text_add(out, "\nFlags:\n");
  for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
    if (flag->commands >> command & 1)
      text_format(out, "  %s %-*s %s\n", flag->name, 24 - (int)strlen(flag->name), flag->value,
                  flag->help);
  }
  text_add(out, "\nFILE may be `-` for standard input.\nExit codes: 0 PROVED, 2 REFUTED, 3 "
                "UNDETERMINED, 4 BAD_SPEC or bad usage, 1 internal error.\n");
}
