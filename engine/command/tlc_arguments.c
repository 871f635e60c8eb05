// Turns TLC's command line, with the options of a JVM that wrappers put before it, into that of
// `check` or `run`.
#include "command/tlc.h"

#include "base/edition.h"
#include "command/arguments.h"
#include "command/usage.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { USUAL_DEPTH = 100, USUAL_MEMORY_MB = 2048 };

typedef struct {
  Job *job;
  Tlc *tlc;
  uint32_t at;
  const char *flag; // as it was typed
  Strings words;    // for `check` or `run`
  const char *spec, *configuration;
  bool simulates, has_seed;
  long long runs, depth, workers, seed, iterated_depth;
} Reader;

static Arena *arena_of(const Reader *r) { return &r->job->arena; }

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_with(const char *text, const char *end) {
  return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static const char *with_extension(const Reader *r, const char *name, const char *extension) {
  return ends_with(name, extension) ? name : arena_format(arena_of(r), "%s%s", name, extension);
}

static const char *peek(const Reader *r) {
  return r->at < r->job->args.count ? r->job->args.items[r->at] : "";
}

static const char *take_value(Reader *r) {
  if (r->at == r->job->args.count)
    usage_refuse(&r->job->sources, "see `statewalk tlc -help`", "%s needs a value", r->flag);
  return r->job->args.items[r->at++];
}

static long long number_from(const Reader *r, const char *text, long long least) {
  char *end = NULL;
  errno = 0;
  long long number = strtoll(text, &end, 10);
  if (end == text || *end || errno || number < least)
    usage_refuse(&r->job->sources, "see `statewalk tlc -help`",
                 "%s cannot take `%s`: it needs a whole number in its range", r->flag, text);
  return number;
}

static void pass(Reader *r, const char *flag, const char *value) {
  ARENA_PUSH(arena_of(r), r->words, value ? arena_format(arena_of(r), "%s=%s", flag, value) : flag);
}

static void pass_count(Reader *r, const char *flag, long long count) {
  pass(r, flag, arena_format(arena_of(r), "%lld", MIN(count, (long long)NO_LIMIT - 1)));
}

static void note_idle(Reader *r, const char *flag) {
  ARENA_PUSH(arena_of(r), r->tlc->idle_flags, flag);
}

static _Noreturn void refuse(const Reader *r, const char *what, const char *hint) {
  usage_refuse(&r->job->sources, hint, "Statewalk cannot do what %s asks", what);
}

static Strings split(const Reader *r, const char *text, const char *separators) {
  Strings parts = {0};
  for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
    size_t length = strcspn(text, separators);
    ARENA_PUSH(arena_of(r), parts, arena_string(arena_of(r), text, length));
    text += length;
  }
  return parts;
}

// TLC also seeks modules in the folders of its class path.
static void add_folders(Reader *r, const char *path) {
  Strings folders = split(r, path, ":");
  for (uint32_t i = 0; i < folders.count; i++) {
    const char *folder = folders.items[i];
    if (!ends_with(folder, ".jar") && !ends_with(folder, "*")) pass(r, "--lib", folder);
  }
}

static void read_simulate(Reader *r) {
  r->simulates = true;
  if (!strchr(peek(r), '=') || *peek(r) == '-') return;
  Strings settings = split(r, take_value(r), ",");
  for (uint32_t i = 0; i < settings.count; i++) {
    const char *setting = settings.items[i];
    if (starts_with(setting, "num=")) {
      r->runs = number_from(r, setting + strlen("num="), 1);
    } else if (starts_with(setting, "file=")) {
      refuse(r,
             "-simulate file=", "`statewalk run --n-traces N --out-itf FILE` writes runs as ITF");
    } else {
      note_idle(r, setting);
    }
  }
}

static void read_dump(Reader *r) {
  const char *first = take_value(r);
  if (starts_with(first, "class,")) refuse(r, "-dump class", "dump as text, or as `dot`");
  bool is_graph = starts_with(first, "dot") && r->at < r->job->args.count;
  Strings styles = is_graph ? split(r, first, ",") : (Strings){0};
  for (uint32_t i = 1; i < styles.count; i++) {
    bool labels = strcasecmp(styles.items[i], "actionlabels") == 0;
    r->tlc->labels_edges |= labels;
    if (!labels) note_idle(r, styles.items[i]);
  }
  r->tlc->dumps_graph = is_graph;
  r->tlc->dump_path =
      is_graph ? with_extension(r, take_value(r), ".dot") : with_extension(r, first, ".dump");
}

static void read_dump_trace(Reader *r) {
  const char *format = take_value(r);
  if (strcasecmp(format, "json") != 0)
    refuse(r, arena_format(arena_of(r), "-dumpTrace %s", format),
           "use `-dumpTrace json FILE`, or `--out-itf FILE`");
  r->tlc->trace_path = take_value(r);
}

static void read_workers(Reader *r) {
  const char *value = take_value(r);
  r->workers = strcasecmp(value, "auto") == 0 ? 0 : number_from(r, value, 1);
}

static void read_seed(Reader *r) {
  r->seed = number_from(r, take_value(r), INT64_MIN);
  r->has_seed = true;
}

static void read_config(Reader *r) { r->configuration = take_value(r); }
static void read_depth(Reader *r) { r->depth = number_from(r, take_value(r), -1); }
static void read_dfid(Reader *r) { r->iterated_depth = number_from(r, take_value(r), 1); }
static void read_deadlock(Reader *r) { pass(r, "--no-deadlock", NULL); }
static void read_continue(Reader *r) { pass(r, "--exhaustive", NULL); }
static void read_difftrace(Reader *r) { r->tlc->shows_differences = true; }
static void read_tool(Reader *r) { r->tlc->is_for_tool = true; }
static void read_nowarning(Reader *r) { r->tlc->hides_warnings = true; }
static void read_user_file(Reader *r) { r->tlc->printed_path = take_value(r); }
static void read_class_path(Reader *r) { add_folders(r, take_value(r)); }
static void read_help(Reader *r) { r->job->options.help = true; }
static void read_usual(Reader *r) { (void)r; }
static void read_jar(Reader *r) { take_value(r); }
static void read_idle(Reader *r) { note_idle(r, r->flag); }

static void read_idle_value(Reader *r) {
  take_value(r);
  read_idle(r);
}

static void read_generate_spec(Reader *r) {
  if (strcmp(peek(r), "nomonolith") == 0) take_value(r);
  read_idle(r);
}

// A flag with no function is refused, and its help says what to do.
static const struct {
  const char *names;
  void (*read)(Reader *r);
  const char *value, *help;
} FLAGS[] = {
    {"-config", read_config, "FILE", "The configuration. Default: the spec's name with .cfg."},
    {"-deadlock", read_deadlock, "", "Do not check for deadlock."},
    {"-workers", read_workers, "N|auto", "The most threads to use. Default: every core."},
    {"-continue", read_continue, "", "Go on after a violation."},
    {"-simulate -generate", read_simulate, "[num=N]", "Make random runs, N for each worker."},
    {"-depth", read_depth, "N", "The steps in a random run. Default: 100."},
    {"-seed", read_seed, "N", "For random runs and values."},
    {"-dfid", read_dfid, "N", "Search only behaviours of up to N states."},
    {"-difftrace", read_difftrace, "", "Show only what changes along a trace."},
    {"-tool", read_tool, "", "Frame each message with its number."},
    {"-nowarning", read_nowarning, "", "Show no warnings, except of a stale translation."},
    {"-userFile", read_user_file, "FILE", "Write what the spec prints to this file."},
    {"-dump", read_dump, "[dot] FILE", "Write the states, or the state graph."},
    {"-dumpTrace", read_dump_trace, "json FILE", "Write the counterexample."},
    {"-help -h --help", read_help, "", "Show this."},
    {.names = "-cp -classpath --class-path", read_class_path},
    {.names = "-jar", read_jar},
    {.names = "-modelcheck -noGenerateSpecTE -noTE -noGenerateSpecTEBin -noTEBin", read_usual},
    {.names = "-cleanup -gzip -terse -view -debug -ea -server", read_idle},
    {.names = "-metadir -checkpoint -coverage -fp -fpmem -fpbits -lncheck -maxSetSize -aril "
              "-teSpecOutDir -suppressMessages --add-opens --add-modules",
     read_idle_value},
    {.names = "-generateSpecTE", read_generate_spec},
    {"-recover", .help = "it keeps no checkpoints, so leave the flag out to search from the start"},
    {"-debugger", .help = "the page steps through a spec"},
    {"-loadTrace", .help = "`statewalk replay` checks a trace in ITF"},
    {"-inv -invlevel", .help = "name the invariant in the configuration, or use --invariant"},
    {"-postCondition", .help = "name it after POSTCONDITION in the configuration"},
    {"-messagesAsErrors",
     .help = "its warnings are not TLC's; `statewalk check` is the strict one"},
};

// Ours, which mean here what they do for `check`.
static const char OWN_FLAGS[] = "--timeout --max-memory --max-states --lib --const --invariant "
                                "--temporal --env --allow-writes --out-itf --no-optimise";

// TLC takes several of its flags in any case.
static bool is_among(const Reader *r, const char *word, const char *choices) {
  Strings list = split(r, choices, " ");
  for (uint32_t i = 0; i < list.count; i++) {
    if (strcasecmp(word, list.items[i]) == 0) return true;
  }
  return false;
}

static bool read_own_flag(Reader *r) {
  const char *name = arena_string(arena_of(r), r->flag, strcspn(r->flag, "="));
  if (!is_among(r, name, OWN_FLAGS)) return false;
  const Flag *flag = usage_find_flag(&r->job->sources, COMMAND_CHECK, name);
  pass(r, r->flag, *flag_placeholder(flag) && !strchr(r->flag, '=') ? take_value(r) : NULL);
  return true;
}

// TLC goes on to the disk when its heap is full, so a small heap is no reason to stop sooner.
static void read_heap_size(Reader *r, const char *size) {
  char *unit = NULL;
  double bytes = strtod(size, &unit);
  for (const char *units = "kmgt"; *unit && *units; units++) {
    bytes *= 1024;
    if (*units == tolower((unsigned char)*unit)) break;
  }
  if (bytes / MEBIBYTE > USUAL_MEMORY_MB) {
    pass_count(r, "--max-memory", (long long)MIN(bytes / MEBIBYTE, (double)NO_LIMIT));
  } else {
    read_idle(r);
  }
}

static bool read_jvm_option(Reader *r) {
  const char *word = r->flag;
  const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : "";
  if (starts_with(word, "-DTLA-Library=")) {
    add_folders(r, value);
  } else if (starts_with(word, "-Dtlc2.TLC.stopAfter=")) {
    pass(r, "--timeout", value);
    r->tlc->has_duration = true;
  } else if (starts_with(word, "-Xmx")) {
    read_heap_size(r, word + strlen("-Xmx"));
  } else if (starts_with(word, "-D") || starts_with(word, "-X") || starts_with(word, "--add-")) {
    read_idle(r);
  } else {
    return false;
  }
  return true;
}

static void read_flag(Reader *r) {
  Spelling spelling = {.word = r->flag};
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
    if (is_among(r, r->flag, FLAGS[i].names)) {
      if (!FLAGS[i].read) refuse(r, r->flag, FLAGS[i].help);
      FLAGS[i].read(r);
      return;
    }
    Strings names = split(r, FLAGS[i].names, " ");
    for (uint32_t j = 0; j < names.count; j++) spelling_consider(&spelling, names.items[j]);
  }
  if (read_own_flag(r) || read_jvm_option(r)) return;
  Sources *sources = &r->job->sources;
  usage_refuse(sources, report_spelling(sources, &spelling, "see `statewalk tlc -help`"),
               "unrecognized option: %s", r->flag);
}

static void read_word(Reader *r) {
  r->flag = take_value(r);
  if (*r->flag == '-') {
    read_flag(r);
  } else if (strcmp(r->flag, "tlc2.TLC") != 0) {
    if (r->spec)
      usage_refuse(&r->job->sources, "check one module at a time",
                   "more than one input file: %s and %s", r->spec, r->flag);
    r->spec = with_extension(r, r->flag, ".tla");
  }
}

static StatewalkFileState state_of(const Reader *r, const char *path) {
  const StatewalkHost *host = &r->job->host;
  char identity[STATEWALK_IDENTITY_SIZE];
  return host->identify_file ? host->identify_file(host->context, path, identity)
                             : STATEWALK_FILE_UNKNOWN;
}

// As TLC does, this looks both here and beside the spec: there first, if its path is absolute.
static void pass_configuration(Reader *r) {
  if (!r->configuration) {
    const char *usual =
        arena_format(arena_of(r), "%.*s.cfg", (int)(strlen(r->spec) - strlen(".tla")), r->spec);
    if (state_of(r, usual) == STATEWALK_FILE_ABSENT) r->tlc->missing_configuration = usual;
    return;
  }
  const char *path = ends_with(r->configuration, ".tla")
                         ? r->configuration
                         : with_extension(r, r->configuration, ".cfg");
  const char *slash = strrchr(r->spec, '/');
  if (slash && *path != '/' && (*r->spec == '/' || state_of(r, path) != STATEWALK_FILE_PRESENT)) {
    const char *beside =
        arena_format(arena_of(r), "%.*s/%s", (int)(slash - r->spec), r->spec, path);
    if (state_of(r, beside) == STATEWALK_FILE_PRESENT) path = beside;
  }
  pass(r, "--config", path);
}

static void pass_search(Reader *r) {
  if (r->workers > 0) pass_count(r, "--workers", r->workers);
  pass(r, "--order", "least");
  // Without a seed, each simulation is to take other runs.
  uint64_t seed = r->has_seed || !r->simulates ? (uint64_t)r->seed : job_new_seed(r->job) >> 1;
  if (r->has_seed || r->simulates)
    pass(r, "--seed", arena_format(arena_of(r), "%llu", (unsigned long long)seed));
  if (r->simulates) {
    long long runs = r->runs > 0 ? MIN(r->runs, INT32_MAX) : INT32_MAX;
    pass_count(r, "--max-samples", runs * MAX(MIN(r->workers, INT32_MAX), 1));
    pass_count(r, "--max-steps", r->depth < 0 ? INT32_MAX : r->depth);
    if (r->tlc->dump_path) note_idle(r, "-dump");
    r->tlc->dump_path = NULL;
    return;
  }
  pass(r, "--engine", "explicit");
  r->tlc->has_depth_limit = r->iterated_depth > 0;
  if (r->tlc->has_depth_limit) pass_count(r, "--max-steps", r->iterated_depth - 1);
}

void tlc_parse_options(Job *job) {
  full_edition_only();
  full_edition_only();
  Tlc *tlc = job->tlc = NEW(&job->arena, Tlc);
  Options *options = &job->options;
  Reader r = {job, tlc, .at = 1, .depth = USUAL_DEPTH};
  pass(&r, "check", NULL);
  while (r.at < job->args.count && !options->help) read_word(&r);
  if (options->help) {
    options->command = COMMAND_TLC;
    return;
  }
  if (!r.spec) usage_refuse(&job->sources, "see `statewalk tlc -help`", "no TLA+ module was given");
  if (r.simulates) r.words.items[0] = "run";
  pass_configuration(&r);
  pass_search(&r);
  pass(&r, "--", NULL);
  pass(&r, r.spec, NULL);
  options_parse(options, &job->sources, r.words);
  options->request.trusts_translation = true;
  options->passes_environment = true;
  const char *outputs[] = {tlc->printed_path, tlc->trace_path, tlc->dump_path};
  for (size_t i = 0; i < COUNT_OF(outputs); i++) {
    if (outputs[i]) ARENA_PUSH(&job->arena, options->outputs, outputs[i]);
  }
}

void tlc_help(Text *out) {
  full_edition_only();
  full_edition_only();
  enum { WIDTH = 28 };
  text_format(out, "%s\n\nUsage: statewalk tlc [flags] SPEC\n\nFlags:\n",
              usage_of(COMMAND_TLC)->summary);
  for (size_t i = 0; i < COUNT_OF(FLAGS) && FLAGS[i].value; i++) {
    int length = (int)strcspn(FLAGS[i].names, " ");
    text_format(out, "  %.*s %-*s %s\n", length, FLAGS[i].names, WIDTH - length, FLAGS[i].value,
                FLAGS[i].help);
  }
  text_format(
      out,
      "\nTLC's flags for fingerprints, checkpoints and coverage, and a JVM's options, have "
      "no effect,\nbut for -DTLA-Library, -cp and a large -Xmx. These work as in `statewalk "
      "check`:\n  %s\n\nExit codes: 0 no error found, 10 assumption, 11 deadlock, 12 safety, "
      "13 liveness, 14 assertion,\n75 to 77 evaluation, 150 module, 151 configuration, 152 "
      "too large, 1 bad usage, 153 and 255 others.\n",
      OWN_FLAGS);
}
