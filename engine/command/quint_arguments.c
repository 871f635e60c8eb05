// Turns Quint's command line into that of one of our commands. It is read as yargs reads it: a flag
// may come anywhere, in camel case or with `no-` before it, and a list takes the words up to the
// next flag.
#include "command/quint.h"

#include "base/edition.h"
#include "command/arguments.h"
#include "command/usage.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef enum { TAKES_NOTHING, TAKES_TEXT, TAKES_NUMBER, TAKES_EACH, TAKES_LIST } Takes;

typedef enum {
  PASSED, // to our command, which has a flag of the same name
  READ,   // by the code below
  IDLE,
  REFUSED, // its help says what to do
  OURS,    // passed likewise, though Quint lacks it
} Use;

enum {
  REPL = 1 << QUINT_REPL,
  PARSE = 1 << QUINT_PARSE,
  RUN = 1 << QUINT_RUN,
  TEST = 1 << QUINT_TEST,
  VERIFY = 1 << QUINT_VERIFY,
  SEARCHING = RUN | VERIFY,
  RUNNING = SEARCHING | TEST,
  EVERY = (1 << QUINT_COMMAND_COUNT) - 1,
};

typedef struct {
  const char *name;
  uint32_t commands;
  Takes takes;
  Use use;
  const char *help;
} QuintFlag;

static const QuintFlag FLAGS[] = {
    {"main", RUNNING, TAKES_TEXT, PASSED, "The main module."},
    {"init", SEARCHING, TAKES_TEXT, PASSED, "The initial action. Default: init."},
    {"step", SEARCHING, TAKES_TEXT, PASSED, "The step. Default: step."},
    {"invariant", SEARCHING, TAKES_TEXT, PASSED, "A name or an expression."},
    {"invariants", SEARCHING, TAKES_LIST, PASSED, "Several, as separate words."},
    {"no-invariant", SEARCHING, TAKES_NOTHING, PASSED, "Check none of the spec's invariants."},
    {"observation", SEARCHING, TAKES_EACH, PASSED, "Fail unless one of these is reached."},
    {"witnesses", RUN, TAKES_LIST, PASSED, "Count the runs that reach each."},
    {"search-observations", VERIFY, TAKES_NOTHING, READ, "Say which observations are reached."},
    {"temporal", VERIFY, TAKES_TEXT, PASSED, "Temporal properties, with commas between."},
    {"inductive-invariant", VERIFY, TAKES_TEXT, PASSED, "Prove this by induction."},
    {"state-constraints", VERIFY, TAKES_LIST, PASSED, "Leave out the states that fail these."},
    {"random-transitions", VERIFY, TAKES_NOTHING, READ, "Take random runs."},
    {"max-steps", SEARCHING, TAKES_NUMBER, READ, "Default: 20 for run, and 10 for verify."},
    {"max-samples", RUN | TEST, TAKES_NUMBER, READ, "Default: 10000, or 1 with --seed."},
    {"n-traces", RUN, TAKES_NUMBER, READ, "How many runs --out-itf writes. Default: 1."},
    {"match", TEST, TAKES_TEXT, PASSED, "A pattern for the names of the tests."},
    {"seed", RUN | TEST | REPL, TAKES_TEXT, READ, "Default: a new one."},
    {"out-itf", RUNNING, TAKES_TEXT, PASSED, "Write traces, named by {seq} and {test}."},
    {"mbt", RUN, TAKES_NOTHING, PASSED, "Add each step's action and picks to a trace."},
    {"hide", RUN, TAKES_LIST, PASSED, "Variables that the text leaves out."},
    {"out", EVERY & ~REPL, TAKES_TEXT, READ, "Write the result as JSON, and print nothing."},
    {"verbosity", RUNNING | REPL, TAKES_NUMBER, READ, "0 to 5. Default: 2."},
    {"backend", RUNNING | REPL, TAKES_TEXT, READ, "For verify, tlc and veil have no bound."},
    {"apalache-config", VERIFY, TAKES_TEXT, READ, "Only its `no-deadlocks` counts."},
    {"require", REPL, TAKES_TEXT, PASSED, "FILE[::MODULE] to load first; -r for short."},
    {"quiet", REPL, TAKES_NOTHING, PASSED, "Show no banner and no prompt; -q for short."},
    {"help", EVERY, TAKES_NOTHING, READ, "Show this."},
    {"version", EVERY, TAKES_NOTHING, READ, "Show the release of Quint that this follows."},
    {"n-threads", RUN, TAKES_NUMBER, IDLE, NULL},
    {"apalache-version", VERIFY, TAKES_TEXT, IDLE, NULL},
    {"server-endpoint", VERIFY, TAKES_TEXT, IDLE, NULL},
    {"tlc-config", VERIFY, TAKES_TEXT, IDLE, NULL},
    {"source-map", PARSE, TAKES_TEXT, REFUSED, "`statewalk symbols` gives each name's place"},
    {"proofs", VERIFY, TAKES_TEXT, REFUSED, "it does not check proofs in Lean"},
    {"trust-smt", VERIFY, TAKES_NOTHING, REFUSED, "it does not check proofs in Lean"},
    {"synthesize-invariant", VERIFY, TAKES_TEXT, REFUSED, "give one with --inductive-invariant"},
    {"symbolic", VERIFY, TAKES_NOTHING, REFUSED, "--engine symbolic checks fixed constants"},
    {"const", RUNNING, TAKES_EACH, OURS, NULL},
    {"order", RUNNING, TAKES_TEXT, OURS, NULL},
    {"timeout", RUNNING, TAKES_TEXT, OURS, NULL},
    {"max-memory", RUNNING, TAKES_NUMBER, OURS, NULL},
    {"out-test", SEARCHING, TAKES_TEXT, OURS, NULL},
    {"max-states", VERIFY, TAKES_NUMBER, OURS, NULL},
    {"engine", VERIFY, TAKES_TEXT, OURS, NULL},
    {"symmetry", VERIFY, TAKES_EACH, OURS, NULL},
    {"workers", VERIFY, TAKES_NUMBER, OURS, NULL},
};

static const struct {
  const char *name, *ours, *summary;
} COMMANDS[QUINT_COMMAND_COUNT] = {
    [QUINT_REPL] = {"repl", "repl", "Evaluate what is typed, after any inputs that follow."},
    [QUINT_PARSE] = {"parse", "validate", "Check syntax and names."},
    [QUINT_TYPECHECK] = {"typecheck", "validate", "Check types and modes too."},
    [QUINT_RUN] = {"run", "run", "Look for a violation in random runs."},
    [QUINT_TEST] = {"test", "test", "Run the spec's tests."},
    [QUINT_VERIFY] = {"verify", "check", "Search every run of up to --max-steps steps."},
};

static const char HINT[] = "see `statewalk quint --help`";

typedef struct {
  Job *job;
  QuintJob *quint;
  uint32_t at;
  Strings operands;
  bool is_given[COUNT_OF(FLAGS)];
  Strings values[COUNT_OF(FLAGS)]; // a switch that is on has one, which is NULL
  Strings words;                   // for our command
} Reader;

static Arena *arena_of(const Reader *r) { return &r->job->arena; }
static Sources *sources_of(const Reader *r) { return &r->job->sources; }

static const QuintFlag *find_flag(const char *name) {
  if (strcmp(name, "r") == 0) name = "require";
  if (strcmp(name, "q") == 0) name = "quiet";
  if (strcmp(name, "output") == 0) name = "out-itf";
  for (const QuintFlag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
    if (strcmp(flag->name, name) == 0) return flag;
  }
  return NULL;
}

static bool has(const Reader *r, const char *name) {
  return r->values[find_flag(name) - FLAGS].count > 0;
}

static const char *value_of(const Reader *r, const char *name, const char *otherwise) {
  return has(r, name) ? r->values[find_flag(name) - FLAGS].items[0] : otherwise;
}

static bool is_flag(const char *word) {
  return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]);
}

// NULL at a flag, or at the end.
static const char *next_value(const Reader *r) {
  Strings args = r->job->args;
  return r->at < args.count && !is_flag(args.items[r->at]) ? args.items[r->at] : NULL;
}

static const char *name_in(const Reader *r, const char *word) {
  Text name = {.cx = &r->job->cx};
  for (const char *at = word + 1 + (word[1] == '-'); *at && *at != '='; at++) {
    if (isupper((unsigned char)*at)) text_char(&name, '-');
    text_char(&name, (char)tolower((unsigned char)*at));
  }
  return text_keep(&name, arena_of(r));
}

// What follows `=`, without any quotes around it; or NULL.
static const char *joined_value(const Reader *r, const char *word) {
  if (!strchr(word, '=')) return NULL;
  const char *value = strchr(word, '=') + 1;
  size_t length = strlen(value);
  bool is_quoted = length > 1 && (*value == '"' || *value == '\'') && value[length - 1] == *value;
  return is_quoted ? arena_string(arena_of(r), value + 1, length - 2) : value;
}

static _Noreturn void refuse_unknown(const Reader *r, const char *name) {
  Spelling spelling = {.word = name};
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++) spelling_consider(&spelling, FLAGS[i].name);
  usage_refuse(sources_of(r), report_spelling(sources_of(r), &spelling, HINT),
               "Unknown argument: %s", name);
}

// JavaScript also reads 1e4 and 0x10.
static const char *in_digits(const Reader *r, const QuintFlag *flag, const char *text) {
  char *end = NULL;
  double number = strtod(text, &end);
  if (end == text || *end || !(number >= 0 && number < NO_LIMIT) || number != (uint32_t)number)
    usage_refuse(sources_of(r), HINT, "--%s takes a whole number from 0 to %u, not `%s`",
                 flag->name, (unsigned)NO_LIMIT - 1, text);
  return arena_format(arena_of(r), "%u", (unsigned)number);
}

static bool is_truth(const char *word) {
  return word && (strcmp(word, "true") == 0 || strcmp(word, "false") == 0);
}

static void read_switch(Reader *r, const QuintFlag *flag, const char *value) {
  if (!value && is_truth(next_value(r))) value = r->job->args.items[r->at++];
  if (value && !is_truth(value))
    usage_refuse(sources_of(r), "give it alone", "--%s takes only true or false", flag->name);
  Strings *values = &r->values[flag - FLAGS];
  values->count = 0;
  if (!value || strcmp(value, "true") == 0) ARENA_PUSH(arena_of(r), *values, NULL);
}

static void read_values(Reader *r, const QuintFlag *flag, const char *value) {
  Strings *values = &r->values[flag - FLAGS];
  if (flag->takes < TAKES_EACH && values->count > 0)
    usage_refuse(sources_of(r), HINT, "--%s can not be specified more than once", flag->name);
  if (!value && next_value(r)) value = r->job->args.items[r->at++];
  if (!value && flag->takes == TAKES_LIST) return;
  // To Quint, a text that is missing is an empty one.
  if (!value) value = "";
  ARENA_PUSH(arena_of(r), *values, flag->takes == TAKES_NUMBER ? in_digits(r, flag, value) : value);
  while (flag->takes == TAKES_LIST && next_value(r))
    ARENA_PUSH(arena_of(r), *values, r->job->args.items[r->at++]);
}

static void read_flag(Reader *r, const char *word) {
  const char *name = name_in(r, word);
  const char *value = joined_value(r, word);
  const QuintFlag *flag = find_flag(name);
  if (!flag && !value && strncmp(name, "no-", strlen("no-")) == 0) {
    flag = find_flag(name + strlen("no-"));
    if (flag && flag->takes != TAKES_NOTHING) flag = NULL;
    value = "false";
  }
  if (!flag) refuse_unknown(r, name);
  r->is_given[flag - FLAGS] = true;
  (flag->takes == TAKES_NOTHING ? read_switch : read_values)(r, flag, value);
}

static void read_words(Reader *r) {
  Strings args = r->job->args;
  for (bool takes_flags = true; r->at < args.count;) {
    const char *word = args.items[r->at++];
    if (takes_flags && strcmp(word, "--") == 0) {
      takes_flags = false;
    } else if (takes_flags && is_flag(word)) {
      read_flag(r, word);
    } else {
      ARENA_PUSH(arena_of(r), r->operands, word);
    }
  }
}

// Takes it from the operands. With none, they are inputs for the REPL.
static bool read_command(Reader *r) {
  static const char *const LACKING[][2] = {
      {"compile", "`statewalk check --format tla` exports a spec for TLC"},
      {"docs", "`statewalk symbols` gives each definition with its comment"},
      {"veil", "it does not check proofs in Lean"}};
  const char *word = r->operands.count > 0 ? r->operands.items[0] : "";
  for (size_t i = 0; i < COUNT_OF(LACKING); i++) {
    if (strcmp(word, LACKING[i][0]) == 0)
      usage_refuse(sources_of(r), LACKING[i][1], "Statewalk cannot do what `quint %s` asks", word);
  }
  for (QuintCommand command = 0; command < QUINT_COMMAND_COUNT; command++) {
    if (strcmp(word, COMMANDS[command].name) != 0) continue;
    r->quint->command = command;
    r->operands = (Strings){.items = r->operands.items + 1, .count = r->operands.count - 1};
    return true;
  }
  return false;
}

static void pass(Reader *r, const char *name, const char *value) {
  ARENA_PUSH(arena_of(r), r->words,
             arena_format(arena_of(r), "--%s%s%s", name, value ? "=" : "", value ? value : ""));
}

static void note(const Reader *r, const char *text) {
  ARENA_PUSH(arena_of(r), r->quint->notes, text);
}

static void note_idle(const Reader *r, const char *name) {
  note(r, arena_format(arena_of(r), "--%s has no effect in Statewalk", name));
}

// Quint takes these as missing if they are empty, as a script's unset variable leaves them.
static bool may_be_empty(const QuintFlag *flag) {
  static const char *const NAMES[] = {"main", "out-itf", "temporal", "inductive-invariant", "out"};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    if (strcmp(flag->name, NAMES[i]) == 0) return true;
  }
  return false;
}

static void pass_flags(Reader *r) {
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
    const QuintFlag *flag = &FLAGS[i];
    Strings *values = &r->values[i];
    if (r->is_given[i] && !(flag->commands >> r->quint->command & 1))
      usage_refuse(sources_of(r), HINT, "Unknown argument: %s, for `quint %s`", flag->name,
                   COMMANDS[r->quint->command].name);
    if (values->count > 0 && may_be_empty(flag) && !*values->items[0]) values->count = 0;
    if (values->count == 0 || flag->use == READ) continue;
    if (flag->use == REFUSED)
      usage_refuse(sources_of(r), flag->help, "Statewalk cannot do what --%s asks", flag->name);
    if (flag->use == IDLE) note_idle(r, flag->name);
    for (uint32_t j = 0; j < values->count && flag->use != IDLE; j++)
      pass(r, flag->name, values->items[j]);
  }
}

// Quint's may have any size, and only its last 64 bits count.
static uint64_t read_seed(const Reader *r, const char *text) {
  static const char DIGITS[] = "0123456789abcdef";
  size_t base = text[0] == '0' && tolower((unsigned char)text[1]) == 'x' && text[2] ? 16 : 10;
  uint64_t seed = 0;
  for (const char *at = base == 16 ? text + 2 : text; *at; at++) {
    const char *digit = memchr(DIGITS, tolower((unsigned char)*at), base);
    if (!digit)
      usage_refuse(sources_of(r), "such as 7 or 0x2a", "--seed must be a big integer, found: %s",
                   text);
    seed = seed * base + (uint64_t)(digit - DIGITS);
  }
  return seed;
}

static void pass_seed(Reader *r) {
  const char *text = value_of(r, "seed", NULL);
  uint64_t seed = text ? read_seed(r, text) : job_new_seed(r->job);
  pass(r, "seed", arena_format(arena_of(r), "%" PRIu64, seed));
}

static void read_evaluator(const Reader *r) {
  static const char *const EVALUATORS[] = {"typescript", "rust"};
  if (!has(r, "backend")) return;
  flag_read_choice(sources_of(r), "--backend", value_of(r, "backend", ""), EVALUATORS,
                   COUNT_OF(EVALUATORS));
  note_idle(r, "backend");
}

static void pass_sampling(Reader *r) {
  const char *samples = value_of(r, "max-samples", has(r, "seed") ? "1" : "10000");
  const char *traces = value_of(r, "n-traces", "1");
  if (strtod(traces, NULL) > strtod(samples, NULL) && r->quint->command == QUINT_RUN)
    usage_refuse(sources_of(r), "raise --max-samples",
                 "--n-traces (%s) cannot be greater than --max-samples (%s).", traces, samples);
  pass_seed(r);
  pass(r, "max-samples", samples);
  if (has(r, "n-traces") && has(r, "out-itf")) pass(r, "n-traces", traces);
  if (has(r, "n-traces") && !has(r, "out-itf"))
    note(r, "--n-traces has no effect without --out-itf");
  if (has(r, "max-steps")) pass(r, "max-steps", value_of(r, "max-steps", NULL));
  if (!has(r, "order")) pass(r, "order", "written");
  read_evaluator(r);
}

// Returns whether Quint would have gone to Apalache.
static bool pass_verification(Reader *r) {
  static const char *const CHECKERS[] = {"apalache", "tlc", "veil"};
  const char *backend = value_of(r, "backend", CHECKERS[0]);
  bool is_bounded =
      flag_read_choice(sources_of(r), "--backend", backend, CHECKERS, COUNT_OF(CHECKERS)) == 0;
  bool is_induction = has(r, "inductive-invariant");
  if (has(r, "backend"))
    note(r, arena_format(arena_of(r), "Statewalk searches in place of %s, %s", backend,
                         is_bounded ? "up to --max-steps" : "with no bound on the steps"));
  if (is_bounded && !is_induction) {
    pass(r, "max-steps", value_of(r, "max-steps", "10"));
  } else if (has(r, "max-steps")) {
    note(r, "--max-steps has no effect on this check, as in Quint");
  }
  if (is_bounded && has(r, "temporal"))
    note(r, "as in Apalache, a behaviour never stutters unless the step does, and a run that ends "
            "is none; `statewalk check` lets every state stutter");
  bool is_random = has(r, "random-transitions") && is_bounded && !is_induction &&
                   !has(r, "temporal") && !has(r, "engine");
  if (is_random) {
    r->words.items[0] = "run";
    pass_seed(r);
    note(r, "--random-transitions takes 10000 random runs, and asks no solver");
  } else if (has(r, "random-transitions")) {
    note(r, "--random-transitions has no effect on this check, which tries every transition");
  }
  if (!has(r, "order")) pass(r, "order", "least");
  r->quint->seeks_deadlock = is_bounded && !is_induction && !is_random;
  return is_bounded;
}

static void pass_operands(Reader *r) {
  const char *name = COMMANDS[r->quint->command].name;
  if (r->quint->command != QUINT_REPL && r->operands.count != 1)
    usage_refuse(sources_of(r),
                 r->operands.count == 0
                     ? "a flag that takes a list also takes a file that follows it"
                     : "quote an expression that has spaces in it",
                 "`quint %s` takes one file, and was given %u", name, (unsigned)r->operands.count);
  for (uint32_t i = 0; i < r->operands.count; i++) {
    ARENA_PUSH(arena_of(r), r->words, "--");
    ARENA_PUSH(arena_of(r), r->words, r->operands.items[i]);
  }
}

// What no flag of our own commands can say.
static void complete_options(const Reader *r, bool is_apalache) {
  Options *options = &r->job->options;
  EngineOptions *search = &options->request.search;
  search->ranks_runs = true;
  search->keeps_whole_runs = options->out_itf != NULL;
  search->kept_traces = MAX(search->kept_traces, 1);
  search->adds_no_stuttering = is_apalache;
  options->request.races_solver = is_apalache;
  options->request.selection.names_tests_in_full = true;
  r->quint->repeats_one_run = has(r, "seed") && !has(r, "max-samples");
  r->quint->out = value_of(r, "out", NULL);
  if (r->quint->out) {
    ARENA_PUSH(arena_of(r), options->outputs, r->quint->out);
    options->verbosity = 0;
  }
  if (!has(r, "apalache-config")) return;
  ARENA_PUSH(arena_of(r), options->inputs, value_of(r, "apalache-config", NULL));
  note(r, "of --apalache-config, only `no-deadlocks` has an effect in Statewalk");
}

static void write_help(Text *out, uint32_t commands) {
  static const char *const PLACEHOLDERS[] = {"", "TEXT", "N", "TEXT", "A B"};
  enum { WIDTH = 26 };
  text_format(out, "%s\n\nUsage: statewalk quint COMMAND FILE [flags]\n\nCommands:\n",
              usage_of(COMMAND_QUINT)->summary);
  for (QuintCommand command = 0; command < QUINT_COMMAND_COUNT; command++) {
    if (commands >> command & 1)
      text_format(out, "  %-10s %s\n", COMMANDS[command].name, COMMANDS[command].summary);
  }
  text_add(out, "\nFlags:\n");
  for (const QuintFlag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
    if (flag->commands & commands && flag->use <= READ)
      text_format(out, "  --%s %-*s %s\n", flag->name, WIDTH - (int)strlen(flag->name),
                  PLACEHOLDERS[flag->takes], flag->help);
  }
  const char *lead = "\nThese work as in `statewalk check`:\n ";
  for (const QuintFlag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
    if (!(flag->commands & commands) || flag->use != OURS) continue;
    text_format(out, "%s --%s", lead, flag->name);
    lead = "";
  }
  text_format(out,
              "%s\nExit codes: 0 success, or no violation within what was asked; 1 otherwise.\n",
              *lead ? "" : "\n");
}

bool quint_parse_options(Job *job) {
  full_edition_only();
  Reader r = {job, job->quint = NEW(&job->arena, QuintJob), .at = 1};
  read_words(&r);
  bool has_command = read_command(&r);
  if (has(&r, "help")) {
    write_help(&job->out, has_command ? 1U << r.quint->command : EVERY);
    return false;
  }
  if (has(&r, "version")) {
    text_add(&job->out, QUINT_RELEASE "\n");
    text_add(&job->err, "note: this is Statewalk " STATEWALK_VERSION
                        ", which follows the command line of that release of Quint\n");
    return false;
  }
  QuintCommand command = r.quint->command;
  ARENA_PUSH(&job->arena, r.words, COMMANDS[command].ours);
  pass_flags(&r);
  if (has(&r, "verbosity")) pass(&r, "verbosity", value_of(&r, "verbosity", NULL));
  if (command == QUINT_RUN || command == QUINT_TEST) pass_sampling(&r);
  if (command == QUINT_REPL) pass_seed(&r);
  if (command == QUINT_REPL) pass(&r, "order", "written");
  if (command == QUINT_REPL) read_evaluator(&r);
  bool is_apalache = command == QUINT_VERIFY && pass_verification(&r);
  pass_operands(&r);
  options_parse(&job->options, &job->sources, r.words);
  if (command == QUINT_REPL) {
    job->quint = NULL;
  } else {
    complete_options(&r, is_apalache);
  }
  return true;
}
