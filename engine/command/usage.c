// The tables of commands and flags, the look-up of a word in them, and the help that they make.
#include "command/usage.h"

#include "base/edition.h"

#include <string.h>

static const CommandUsage COMMANDS[COMMAND_COUNT] = {
    [COMMAND_CHECK] = {"check", "verify", "[FILE...]",
                       "Search every reachable state, and check properties.", 0, UINT32_MAX},
    [COMMAND_RUN] = {"run", NULL, "FILE", "Look for a violation in random runs.", 1, 1},
    [COMMAND_TEST] = {"test", NULL, "FILE", "Run the spec's `run` tests.", 1, 1},
    [COMMAND_VALIDATE] = {"validate", "typecheck", "FILE...",
                          "Check syntax, names, types and modes.", 1, UINT32_MAX},
    [COMMAND_EVAL] = {"eval", NULL, "[--] EXPR", "Evaluate an expression.", 1, 1},
    [COMMAND_REPL] = {"repl", NULL, "[INPUT...]", "Try definitions and actions, one at a time.", 0,
                      UINT32_MAX},
    [COMMAND_REPLAY] =
        {"replay", NULL, "FILE TRACE",
         "Check that a trace (ITF, a JSON result or a log) is an execution of the spec.", 2, 2},
    [COMMAND_COVER] = {"cover", NULL, "FILE",
                       "Write traces that take every action, or every transition.", 1, 1},
    [COMMAND_EXAMPLE] = {"example", NULL, "[NAME]", "Print a spec to start from.", 0, 1},
    [COMMAND_CONVERT] = {"convert", NULL, "FILE", "Print a JSON spec as Quint.", 1, 1},
    [COMMAND_TRANSLATE] = {"translate", NULL, "FILE",
                           "Write a PlusCal algorithm's translation into its file.", 1, 1},
    [COMMAND_TLC] = {"tlc", NULL, "SPEC",
                     "Check a TLA+ spec with TLC's flags, messages and exit codes.", 0, UINT32_MAX},
    [COMMAND_QUINT] = {"quint", NULL, "COMMAND",
                       "Take Quint's commands and flags, and give its exit codes.", 0, UINT32_MAX},
    [COMMAND_MARK] = {"mark", NULL, "EXERCISES HAND-IN...",
                      "Mark hand-ins, each a file or a link, against the teacher's copy.", 1,
                      UINT32_MAX},
    [COMMAND_FORGE] = {"forge", NULL, "",
                       "Make tasks from a seed: specs whose verdict is to be predicted.", 0, 0},
    [COMMAND_SCORE] = {"score", NULL, "SUBMISSION",
                       "Score predicted verdicts, by replaying their traces.", 0, 1},
    [COMMAND_GRAPH] = {"graph", NULL, "FILE", "Print the first states and transitions.", 1, 1},
    [COMMAND_MOVES] = {"moves", NULL, "FILE", "Print the enabled and blocked moves after a trace.",
                       1, 1},
    [COMMAND_SYMBOLS] = {"symbols", NULL, "FILE",
                         "Print definitions, types and references for an editor.", 1, 1},
};

// The Node host runs these itself, and never passes them on.
static const struct {
  const char *name, *operands, *summary;
} PACKAGE_COMMANDS[] = {
    {"serve", "", "Serve the page on this machine."},
    {"share", "FILE", "Print a link that opens the spec in the page."},
    {"mcp", "", "Run the MCP server on standard input and output."},
};

enum {
  CHECK = 1 << COMMAND_CHECK,
  VALIDATE = 1 << COMMAND_VALIDATE,
  EVAL = 1 << COMMAND_EVAL,
  REPL = 1 << COMMAND_REPL,
  REPLAY = 1 << COMMAND_REPLAY,
  COVER = 1 << COMMAND_COVER,
  EXAMPLE = 1 << COMMAND_EXAMPLE,
  CONVERT = 1 << COMMAND_CONVERT,
  TRANSLATE = 1 << COMMAND_TRANSLATE,
  MARK = 1 << COMMAND_MARK,
  FORGE = 1 << COMMAND_FORGE,
  SCORE = 1 << COMMAND_SCORE,
  GRAPH = 1 << COMMAND_GRAPH,
  MOVES = 1 << COMMAND_MOVES,
  RUN = 1 << COMMAND_RUN,
  TEST = 1 << COMMAND_TEST,
  SEARCHING = CHECK | RUN,
  STEPPING = SEARCHING | EVAL | REPLAY | COVER | GRAPH | MOVES,
  RUNNING = STEPPING | TEST,
  READING = STEPPING | VALIDATE | 1 << COMMAND_SYMBOLS,
  TASKS = FORGE | SCORE,
  EVERY = (1 << COMMAND_COUNT) - 1,
};

#define AT(field) offsetof(Options, field)

static const Flag FLAGS[] = {
    {"--file", "FILE", FLAG_TEXT, EVAL, AT(request.path),
     "The spec whose names the expression may use."},
    {"--trace", "FILE", FLAG_TEXT, EVAL | GRAPH | MOVES, AT(request.trace_path),
     "A trace to replay first, and to work from."},
    {"--require", "FILE[::MODULE]", FLAG_TEXT, REPL, AT(request.path),
     "Load this spec first; -r for short."},
    {"--trace", "FILE", FLAG_TEXT, REPL, AT(request.trace_path),
     "Start in a state of this trace, which is replayed first."},
    {"--state", "N", FLAG_TEXT, REPL, AT(repl.state), "Which, from 0. Default: the last."},
    {"--quiet", "", FLAG_SWITCH, REPL, AT(repl.is_quiet),
     "Show no banner, prompts or changes; -q for short."},
    {"--verbosity", "N", FLAG_COUNT, REPL, AT(verbosity),
     "0 is --quiet, and 1 leaves out only the changes. Default: 2."},
    {"--main", NULL, FLAG_SETTING, RUNNING | REPL, 0,
     "Default: the module named like the file, or the one that no other imports."},
    {"--config", NULL, FLAG_SETTING, READING | REPL, 0,
     "For TLA+: the configuration. Default: the .cfg of the same name."},
    {"--lib", NULL, FLAG_SETTING, READING | REPL, 0, "For TLA+: a folder of modules. Repeatable."},
    {"--init", NULL, FLAG_SETTING, STEPPING | REPL, 0, "A name or an expression. Default: init."},
    {"--step", NULL, FLAG_SETTING, STEPPING | REPL, 0, "A name or an expression. Default: step."},
    {"--const", NULL, FLAG_SETTING, RUNNING | REPL, 0, "Set or override a constant. Repeatable."},
    {"--sweep", "NAME=EXPR", FLAG_TEXTS, CHECK, AT(sweeps),
     "Check once for each member of this set as the constant, and give a table. Repeatable."},
    {"--invariant", NULL, FLAG_SETTING, STEPPING & ~COVER, 0,
     "Names or expressions. Default: the spec's `invariant` definitions."},
    {"--invariants", "A B", FLAG_WORDS, STEPPING & ~COVER, AT(request.selection.invariants),
     "The same, as separate words."},
    {"--no-invariant", NULL, FLAG_SETTING, STEPPING & ~COVER, 0,
     "Check none of the spec's invariants."},
    {"--observation", NULL, FLAG_SETTING, SEARCHING, 0, "Look for a state that satisfies each."},
    {"--witnesses", "A B", FLAG_WORDS, SEARCHING, AT(request.witnesses),
     "Say whether, or in how many runs, each is reached. They do not change the verdict."},
    {"--temporal", NULL, FLAG_SETTING, CHECK | REPLAY, 0,
     "Temporal properties: names or expressions."},
    {"--goal", NULL, FLAG_SETTING, CHECK, 0,
     "Every state must be able to reach one that satisfies this."},
    {"--no-goal", "", FLAG_SWITCH, CHECK, AT(request.no_goal), "Do not check a JSON spec's goal."},
    {"--loop", NULL, FLAG_SETTING, REPLAY, 0,
     "Judge --temporal on the lasso whose last state leads back to this one."},
    {"--seed", "N", FLAG_SEED, RUNNING | REPL, AT(request.search.seed),
     "Decimal, or hexadecimal after 0x. Default: 0."},
    {"--max-samples", "N", FLAG_POSITIVE, RUN | TEST, AT(request.search.max_samples),
     "Runs to try. Default: 10000."},
    {"--n-traces", "N", FLAG_POSITIVE, RUN, AT(request.search.kept_traces),
     "Write this many runs to --out-itf, numbered in place of {seq}."},
    {"--mbt", "", FLAG_SWITCH, SEARCHING, AT(mbt),
     "Add each step's action and picks to --out-itf."},
    {"--match", "REGEX", FLAG_TEXT, TEST, AT(match),
     "Run those whose names match this JavaScript pattern. Default: those that end in Test."},
    {"--deadlock", NULL, FLAG_SETTING, SEARCHING, 0,
     "Treat a state with no successor as a failure."},
    {"--no-deadlock", NULL, FLAG_SETTING, SEARCHING, 0,
     "Do not, though a TLA+ configuration asks for it."},
    {"--state-constraints", "A B", FLAG_WORDS, SEARCHING | COVER, AT(request.selection.constraints),
     "Do not explore states that fail these."},
    {"--exhaustive", "", FLAG_SWITCH, SEARCHING, AT(request.search.exhaustive),
     "Go on after a violation, and count every state."},
    {"--settle-all", "", FLAG_SWITCH, SEARCHING, AT(request.search.settle_all),
     "Go on after a violation, until every property is settled."},
    {"--max-steps", NULL, FLAG_SETTING, SEARCHING | COVER, 0,
     "Go only this deep. Default: no bound; 10 if symbolic; 20 for `run`."},
    {"--max-states", NULL, FLAG_SETTING, CHECK | COVER, 0,
     "Stop at this many states. Default: no limit; 200000 for a JSON spec."},
    {"--max-memory", "MB", FLAG_POSITIVE, RUNNING | REPL | MARK | TASKS, AT(request.max_memory_mb),
     "Stop at this much memory. Default: 2048; 256 for each check of `mark`."},
    {"--timeout", "SECONDS", FLAG_SECONDS, RUNNING | REPL | MARK | TASKS,
     AT(request.timeout_seconds),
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
    {"--out", "FILE", FLAG_OUTPUT, FORGE, AT(tasks.out), "Write to this file; -o for short."},
    {"--baseline", "bfs|always-safe|always-violated", FLAG_CHOICE, SCORE, AT(tasks.baseline),
     "Score this solver, in place of a submission."},
    {"--completions", "", FLAG_SWITCH, SCORE, AT(tasks.completions),
     "The submission has a language model's reply for each task."},
    {"--min-balanced-accuracy", "FRACTION", FLAG_FRACTION, SCORE, AT(min_score),
     "Exit with 2 below this."},
    {"--min-score", "FRACTION", FLAG_FRACTION, SCORE, AT(min_score), "The same."},
    {"--out-csv", "FILE", FLAG_OUTPUT, MARK, AT(out_csv), "Write the marks for a spreadsheet."},
    {"--allow-undetermined", "[=STOP,...]", FLAG_STOPS, SEARCHING | TEST | REPLAY | COVER,
     AT(request.forgiven),
     "Exit with 0 in place of 3 if every reason is among these, such as max-steps. Alone: any."},
    {"--order", NULL, FLAG_SETTING, RUNNING | REPL, 0,
     "The member that `fold` and `chooseSome` take first. Default: no result may depend on it."},
    {"--env", "NAME[=VALUE]", FLAG_TEXTS, STEPPING, AT(variables),
     "Put a variable in a TLA+ spec's IOEnv; a name alone passes yours on. Repeatable."},
    {"--allow-writes", "", FLAG_SWITCH, SEARCHING | EVAL, AT(allows_writes),
     "Let a TLA+ spec write files, other than its inputs."},
    {"--engine", NULL, FLAG_SETTING, CHECK, 0,
     "Default: explicit, unless the spec picks from a set too large to list."},
    {"--inductive-invariant", NULL, FLAG_SETTING, CHECK, 0,
     "Prove this by induction, and the invariants from it."},
    {"--symmetry", NULL, FLAG_SETTING, CHECK, 0,
     "Count states that differ only by a renaming of the set's members as one."},
    {"--int-bound", NULL, FLAG_SETTING, STEPPING | VALIDATE | CONVERT | TASKS, 0,
     "For a JSON spec: integers live in -N..N. Default: 64."},
    {"--no-optimise", "", FLAG_SWITCH, SEARCHING, AT(request.no_optimise),
     "Search with the plain evaluator alone."},
    {"--workers", "N", FLAG_POSITIVE, SEARCHING, AT(request.search.workers),
     "The most threads to use. Default: every core."},
    {"--stats", "", FLAG_SWITCH, CHECK, AT(request.search.measures),
     "Diagnostic, may change: add the fast evaluator's counters to the result."},
    {"--tuning", "NAME=N,...", FLAG_TUNING, CHECK, 0,
     "Diagnostic, may change: set the fast evaluator's thresholds, to test it."},
    {"--hide", "A B", FLAG_WORDS, SEARCHING | TEST | REPLAY, AT(hidden),
     "Leave these variables out of the text of a trace."},
    {"--verbosity", "N", FLAG_COUNT, SEARCHING | TEST, AT(verbosity),
     "0 prints no result, and 1 no traces. Default: 2."},
    {"--out-itf", "FILE", FLAG_OUTPUT, TEST, AT(out_itf),
     "Write each test's trace, with its name in place of {test} and its number of {seq}."},
    {"--out-itf", "FILE", FLAG_OUTPUT, SEARCHING | REPLAY, AT(out_itf),
     "Write the first trace in the Informal Trace Format."},
    {"--out-test", "FILE", FLAG_OUTPUT, SEARCHING | REPLAY, AT(out_test),
     "Write the first trace as a Quint `run` test."},
    {"--out-smt", "FILE", FLAG_OUTPUT, CHECK, AT(out_smt),
     "Write what was asked of the solver, as SMT-LIB."},
    {"--out-tla", "FILE", FLAG_OUTPUT, CHECK, AT(out_tla),
     "Export to this .tla file and a .cfg beside it, in place of checking."},
    {"--explain", "", FLAG_SWITCH, SEARCHING | TEST | REPLAY | MOVES | MARK, AT(explain),
     "Add to the JSON what each step read and wrote."},
    {"--itf-values", "", FLAG_SWITCH, STEPPING & ~COVER, AT(itf_values),
     "Write a JSON spec's results as a Quint spec's, with values in ITF's encoding."},
    {"--by", "actions|transitions", FLAG_CHOICE, COVER, AT(cover_by),
     "What the traces are to take. Default: actions."},
    {"--out-itf", "FILE", FLAG_OUTPUT, COVER, AT(out_itf),
     "Where to write them, numbered in place of {seq}."},
    {"--partial", "", FLAG_SWITCH, REPLAY, AT(request.is_log),
     "Search for an execution that fits a log, whose steps may leave things out."},
    {"--max-nodes", "N", FLAG_POSITIVE, CHECK | GRAPH, AT(max_nodes),
     "The most states to draw. Default: 60 in a diagram; 200 for `graph`."},
    {"--project", "EXPR", FLAG_TEXT, GRAPH, AT(request.selection.expression),
     "Give each node this value in place of its state."},
    {"--outline", "", FLAG_SWITCH, VALIDATE, AT(outline),
     "Add the modules' constants, actions and predicates to the JSON."},
    {"--print", "", FLAG_SWITCH, TRANSLATE, AT(print),
     "Print the module with its translation, and write no file."},
    {"--list", "", FLAG_SWITCH, EXAMPLE, AT(list), "Name the examples."},
    {"--project", "FILE", FLAG_TEXT, CHECK, AT(project),
     "Run the named checks of this file. Default, if no spec is named: " PROJECT_FILE_NAME "."},
    {"--only", "NAME", FLAG_TEXTS, CHECK, AT(only), "Run only this named check. Repeatable."},
    {"--list", "", FLAG_SWITCH, CHECK, AT(list), "Name the project's checks, and run none."},
    {"--watch", "", FLAG_SWITCH, SEARCHING | TEST | VALIDATE | REPLAY, AT(watch),
     "Start again whenever a file that was read is saved, until Ctrl-C."},
    {"--format", "NAME", FLAG_FORMAT, CHECK, 0,
     "text (the default), json, sarif, junit, mermaid, dot, svg, tla or promela."},
    {"--format", "NAME", FLAG_FORMAT, RUN | TEST, 0, "text (the default), json, sarif or junit."},
    {"--format", "NAME", FLAG_FORMAT, EVERY & ~(SEARCHING | TEST | REPL), 0,
     "text (the default) or json."},
    {"--json", "", FLAG_SWITCH, EVERY & ~REPL, AT(json), "Short for --format json."},
    {"--help", "", FLAG_SWITCH, EVERY, AT(help), "Show this."},
    {"--version", "", FLAG_SWITCH, 1 << COMMAND_NONE, AT(version), "Show the version."},
};

// Those who come from minicheck may cut its flags short. No other flag can be, since every new one
// would then break some script.
static const struct {
  const char *name, *shortest;
} SHORT_FORMS[] = {
    {"--allow-undetermined", "--a"}, {"--format", "--fo"}, {"--help", "--h"},
    {"--int-bound", "--int"},        {"--json", "--j"},    {"--max-nodes", "--max-n"},
    {"--max-states", "--max-sta"}};

const char *flag_placeholder(const Flag *flag) {
  return flag->kind == FLAG_SETTING ? request_placeholder(flag->name) : flag->value;
}

const CommandUsage *usage_of(Command command) { return &COMMANDS[command]; }

const char *usage_hint(Sources *sources, Command command) {
  return command ? arena_format(sources->arena, "see `statewalk %s --help`", COMMANDS[command].name)
                 : "see `statewalk --help`";
}

Command usage_find_command(Sources *sources, const char *word) {
  Spelling spelling = {.word = word};
  for (int command = COMMAND_CHECK; command < COMMAND_COUNT; command++) {
    const CommandUsage *usage = &COMMANDS[command];
    if (strcmp(word, usage->name) == 0 || (usage->alias && strcmp(word, usage->alias) == 0))
      return (Command)command;
    spelling_consider(&spelling, usage->name);
  }
  for (size_t i = 0; i < COUNT_OF(PACKAGE_COMMANDS); i++) {
    if (strcmp(word, PACKAGE_COMMANDS[i].name) == 0)
      usage_refuse(
          sources,
          "give it as the first word to that package's command; see docs/reference/package.md",
          "`%s` belongs to the npm package `statewalk`", word);
    spelling_consider(&spelling, PACKAGE_COMMANDS[i].name);
  }
  usage_refuse(sources, report_spelling(sources, &spelling, usage_hint(sources, COMMAND_NONE)),
               "unknown command `%s`", word);
}

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static const char *in_full(const char *name) {
  if (strcmp(name, "-h") == 0) return "--help";
  if (strcmp(name, "-o") == 0) return "--out";
  if (strcmp(name, "-r") == 0) return "--require";
  if (strcmp(name, "-q") == 0) return "--quiet";
  for (size_t i = 0; i < COUNT_OF(SHORT_FORMS); i++) {
    if (starts_with(SHORT_FORMS[i].name, name) && starts_with(name, SHORT_FORMS[i].shortest))
      return SHORT_FORMS[i].name;
  }
  return name;
}

static bool takes(Command command, const Flag *flag) { return flag->commands >> command & 1; }

const Flag *usage_next_flag(Command command, const Flag *flag) {
  for (flag = flag ? flag + 1 : FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
    if (takes(command, flag)) return flag;
  }
  return NULL;
}

// Refuses a flag that only other commands take.
static void refuse_if_misplaced(Sources *sources, Command command, const char *name) {
  Text owners = {.cx = sources->arena->cx};
  for (int owner = COMMAND_CHECK; owner < COMMAND_COUNT; owner++) {
    for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
      if (takes((Command)owner, flag) && strcmp(flag->name, name) == 0)
        text_format(&owners, "%s`%s`", owners.bytes.count ? ", " : "it goes with ",
                    COMMANDS[owner].name);
    }
  }
  if (owners.bytes.count == 0) return;
  if (!command) usage_refuse(sources, text_string(&owners), "%s must come after the command", name);
  usage_refuse(sources, text_string(&owners), "`%s` does not take %s", COMMANDS[command].name,
               name);
}

const Flag *usage_find_flag(Sources *sources, Command command, const char *name) {
  for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
    if (takes(command, flag) && strcmp(flag->name, in_full(name)) == 0) return flag;
  }
  refuse_if_misplaced(sources, command, name);
  Spelling spelling = {.word = name};
  Text longer = {.cx = sources->arena->cx};
  uint32_t matches = 0;
  for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
    if (!takes(command, flag)) continue;
    spelling_consider(&spelling, flag->name);
    if (starts_with(flag->name, name))
      text_format(&longer, "%s%s", matches++ > 0 ? " or " : "write it in full: ", flag->name);
  }
  if (matches > 1)
    usage_refuse(sources, text_string(&longer), "%s is short for several flags", name);
  const char *hint = matches > 0
                         ? text_string(&longer)
                         : report_spelling(sources, &spelling, usage_hint(sources, command));
  usage_refuse(sources, hint, "unknown flag %s", name);
}

// What is too long for the first column has a line to itself.
static void add_row(Text *out, int width, const char *name, const char *operands,
                    const char *help) {
  int room = width - (int)strlen(name) - (int)strlen(operands);
  bool is_joined = operands[0] == '[' && operands[1] == '=';
  text_format(out, "  %s%s%s%s%*s %s\n", name, is_joined ? "" : " ", operands, room < 0 ? "\n" : "",
              room < 0 ? width + 3 : room + is_joined, "", help);
}

static void list_commands(Text *out) {
  enum { WIDTH = 16 };
  text_add(out, "Statewalk, a model checker for Quint, TLA+ and JSON state machines.\n\nUsage: "
                "statewalk COMMAND [flags]\n\nCommands:\n");
  for (int i = COMMAND_CHECK; i < COMMAND_COUNT; i++) {
    if (i == COMMAND_GRAPH) text_add(out, "\nFor the page and editors, as JSON that may change:\n");
    add_row(out, WIDTH, COMMANDS[i].name, COMMANDS[i].operands, COMMANDS[i].summary);
  }
  text_add(out, "\nIn the npm package only:\n");
  for (size_t i = 0; i < COUNT_OF(PACKAGE_COMMANDS); i++)
    add_row(out, WIDTH, PACKAGE_COMMANDS[i].name, PACKAGE_COMMANDS[i].operands,
            PACKAGE_COMMANDS[i].summary);
}

void usage_help(Text *out, Command command) {
  full_edition_only();
  enum { WIDTH = 25 };
  const CommandUsage *usage = &COMMANDS[command];
  if (command == COMMAND_NONE) {
    list_commands(out);
  } else {
    text_format(out, "%s\n\nUsage: statewalk %s %s%s[flags]\n", usage->summary, usage->name,
                usage->operands, *usage->operands ? " " : "");
    if (usage->alias) text_format(out, "`%s` is another name for it.\n", usage->alias);
  }
  text_add(out, "\nFlags:\n");
  for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
    if (takes(command, flag)) add_row(out, WIDTH, flag->name, flag_placeholder(flag), flag->help);
  }
  text_add(out, "\nA file to read may be `-` for standard input.\nExit codes: 0 PROVED or done, 2 "
                "REFUTED or failed, 3 "
                "UNDETERMINED, 4 BAD_SPEC or bad usage,\n1 internal error or unwritten output.\n");
}
