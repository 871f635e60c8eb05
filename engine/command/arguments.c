// Reads the words of a command line into the options.
#include "command/arguments.h"

#include "base/edition.h"
#include "command/options_settle.h"
#include "command/usage.h"
#include "teach/design.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  Options *options;
  Sources *sources;
  Strings args;
  uint32_t at;
  bool has_format;
} Parser;

static bool is_flag(const char *word) {
  return strcmp(word, "-h") == 0 ||
         (strncmp(word, "--", 2) == 0 && (!word[2] || isalpha((unsigned char)word[2])));
}

// What a word processor makes of two hyphens.
static bool has_long_dash(const char *word) {
  return strncmp(word, "\u2013", 3) == 0 || strncmp(word, "\u2014", 3) == 0;
}

static uint64_t parse_seed(const Parser *p, const char *text) {
  char *end = NULL;
  errno = 0;
  uint64_t seed = strtoull(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
  if (!isdigit((unsigned char)*text) || *end || errno)
    usage_refuse(p->sources, "such as 7 or 0x2a",
                 "--seed takes a whole number below 2^64, not `%s`", text);
  return seed;
}

static double parse_decimal(const Parser *p, const Flag *flag, const char *text) {
  char *end = NULL;
  double number = strtod(text, &end);
  bool is_decimal = end > text && !*end && strspn(text, "0123456789.") == strlen(text);
  if (flag->kind == FLAG_FRACTION && (!is_decimal || number > 1))
    usage_refuse(p->sources, "such as 0.5", "%s takes a number from 0 to 1, not `%s`", flag->name,
                 text);
  if (flag->kind == FLAG_SECONDS && (!is_decimal || number <= 0)) {
    usage_refuse(p->sources, "such as 30 or 0.5", "%s takes a number of seconds above 0, not `%s`",
                 flag->name, text);
  }
  return number;
}

static void split_commas(const Parser *p, const char *name, const char *text, Strings *into) {
  request_add_list(&p->options->request, p->sources, name, text, into);
}

static void parse_tuning(const Parser *p, const char *text) {
  static const struct {
    const char *prefix;
    size_t field;
  } FIELDS[] = {
#define X(name, value) {#name "=", offsetof(Options, request.tuning.name)},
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
      usage_refuse(p->sources, "engine/fast/tuning.h names them", "`%s` sets no threshold",
                   settings.items[i]);
    *(uint32_t *)((char *)p->options + FIELDS[at].field) =
        flag_read_count(p->sources, "--tuning", settings.items[i] + strlen(FIELDS[at].prefix), 1);
  }
}

// In the order of Format.
static const char *const FORMATS[] = {"text", "json", "sarif", "junit",  "mermaid",
                                      "dot",  "svg",  "tla",   "promela"};

static size_t format_count(Command command) {
  if (command == COMMAND_CHECK) return COUNT_OF(FORMATS);
  return (command == COMMAND_RUN || command == COMMAND_TEST ? FORMAT_JUNIT : FORMAT_JSON) + 1;
}

static Stops parse_stops(const Parser *p, const Flag *flag, const char *value) {
  if (!value) return EVERY_STOP;
  // The others leave no verdict open.
  Stops open =
      EVERY_STOP & ~(STOP_BIT(STOP_PAUSED) | STOP_BIT(STOP_INDUCTION) | STOP_BIT(STOP_VIOLATION) |
                     STOP_BIT(STOP_SETTLED) | STOP_BIT(STOP_ERROR));
  const char *names[STOP_COUNT];
  Stop stops[STOP_COUNT];
  size_t count = 0;
  for (; open; open &= open - 1, count++) {
    stops[count] = first_stop(open);
    names[count] = stop_name(stops[count]);
  }
  Strings words = {0};
  split_commas(p, flag->name, value, &words);
  Stops named = 0;
  for (uint32_t i = 0; i < words.count; i++)
    named |=
        STOP_BIT(stops[flag_read_choice(p->sources, flag->name, words.items[i], names, count)]);
  return named;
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
  flag_read_choice(p->sources, flag->name, value, words.items, words.count);
  return value;
}

static void set_flag(Parser *p, const Flag *flag, const char *value) {
  void *field = (char *)p->options + flag->field;
  switch (flag->kind) {
  case FLAG_SETTING: request_set(&p->options->request, p->sources, flag->name, value); break;
  case FLAG_SWITCH: *(bool *)field = true; break;
  case FLAG_TEXT: *(const char **)field = value; break;
  case FLAG_TEXTS: ARENA_PUSH(p->sources->arena, *(Strings *)field, value); break;
  case FLAG_OUTPUT:
    if (!*value || strcmp(value, "-") == 0)
      usage_refuse(p->sources, "give the path of a file", "%s cannot write to `%s`", flag->name,
                   value);
    ARENA_PUSH(p->sources->arena, p->options->outputs, value);
    *(const char **)field = value;
    break;
  case FLAG_CHOICE: *(const char **)field = parse_word(p, flag, value); break;
  case FLAG_SHAPE:
    *(const char **)field =
        SHAPES[flag_read_choice(p->sources, flag->name, value, SHAPES, COUNT_OF(SHAPES))];
    break;
  case FLAG_COUNT: *(uint32_t *)field = flag_read_count(p->sources, flag->name, value, 0); break;
  case FLAG_POSITIVE: *(uint32_t *)field = flag_read_count(p->sources, flag->name, value, 1); break;
  case FLAG_SECONDS:
  case FLAG_FRACTION: *(double *)field = parse_decimal(p, flag, value); break;
  case FLAG_SEED: *(uint64_t *)field = parse_seed(p, value); break;
  case FLAG_WORDS:
    split_commas(p, flag->name, value, field);
    while (p->at < p->args.count && !is_flag(p->args.items[p->at]))
      split_commas(p, flag->name, p->args.items[p->at++], field);
    break;
  case FLAG_FORMAT:
    p->options->format = (Format)flag_read_choice(p->sources, flag->name, value, FORMATS,
                                                  format_count(p->options->command));
    p->has_format = true;
    p->options->json = p->options->format == FORMAT_JSON;
    break;
  case FLAG_STOPS: *(Stops *)field |= parse_stops(p, flag, value); break;
  case FLAG_TUNING: parse_tuning(p, value); break;
  }
}

// The flag would forgive everything, and the word would be taken for a file.
static void refuse_stop_apart(const Parser *p, const Flag *flag) {
  const char *word = p->at < p->args.count ? p->args.items[p->at] : "";
  const char *first = arena_string(p->sources->arena, word, strcspn(word, ","));
  for (Stop stop = 0; stop < STOP_COUNT; stop++) {
    if (strcmp(first, stop_name(stop)) != 0) continue;
    usage_refuse(p->sources,
                 arena_format(p->sources->arena, "write %s=%s; if it is a file, put ./ before it",
                              flag->name, word),
                 "%s takes its reasons after `=`", flag->name);
  }
}

static void parse_flag(Parser *p, const char *word) {
  const char *name = arena_string(p->sources->arena, word, strcspn(word, "="));
  const Flag *flag = usage_find_flag(p->sources, p->options->command, name);
  const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
  bool is_switch =
      flag->kind == FLAG_SWITCH || (flag->kind == FLAG_SETTING && !*flag_placeholder(flag));
  if (is_switch && value)
    usage_refuse(p->sources, "give it alone", "%s takes no value", flag->name);
  if (flag->kind == FLAG_STOPS && !value) refuse_stop_apart(p, flag);
  if (!is_switch && flag->kind != FLAG_STOPS && !value) {
    if (p->at == p->args.count || is_flag(p->args.items[p->at]))
      usage_refuse(p->sources, usage_hint(p->sources, p->options->command), "%s needs a value: %s",
                   flag->name, flag_placeholder(flag));
    value = p->args.items[p->at++];
  }
  set_flag(p, flag, value);
}

static void take_operands(const Parser *p, Strings operands) {
  Options *options = p->options;
  const CommandUsage *usage = usage_of(options->command);
  if (options->command == COMMAND_NONE)
    usage_refuse(p->sources, usage_hint(p->sources, p->options->command), "no command was given");
  if (operands.count < usage->least || operands.count > usage->most) {
    usage_refuse(p->sources, usage_hint(p->sources, p->options->command),
                 "usage: statewalk %s %s [flags]", usage->name, usage->operands);
  }
  const char **first = &options->request.path;
  if (options->command == COMMAND_EVAL) first = &options->request.selection.expression;
  if (options->command == COMMAND_EXAMPLE) first = &options->example;
  if (options->command == COMMAND_REPL) {
    options->repl.commands = operands;
  } else if (operands.count > 0) {
    *first = operands.items[0];
  }
  if (options->command == COMMAND_REPLAY && operands.count > 1)
    options->request.trace_path = operands.items[1];
  if (options->command == COMMAND_CHECK || options->command == COMMAND_VALIDATE)
    options->files = operands;
  if (options->command == COMMAND_MARK || options->command == COMMAND_SCORE ||
      options->command == COMMAND_TRANSLATE)
    options->inputs = operands;
}

bool options_ask_for_json(uint32_t count, const char *const *args) {
  for (uint32_t i = 0; i < count; i++) {
    if (strcmp(args[i], "--json") == 0 || strcmp(args[i], "--format=json") == 0) return true;
    if (i > 0 && strcmp(args[i], "json") == 0 && strcmp(args[i - 1], "--format") == 0) return true;
  }
  return false;
}

// Only an expression may start with a minus sign.
static bool is_short_flag(const Options *options, const char *word) {
  return options->command != COMMAND_EVAL && word[0] == '-' && isalpha((unsigned char)word[1]);
}

// Drops those of the first `count` assignments whose names the command line assigns too.
static void drop_overridden(Arena *arena, Strings *list, uint32_t count, const Table *given,
                            Pool *names) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < list->count; i++) {
    const char *name = pool_string(names, assignment_name(arena, list->items[i]));
    if (i >= count || !table_get(given, name, NULL)) list->items[kept++] = list->items[i];
  }
  list->count = kept;
}

static void override_assignments(const Parser *p, uint32_t constants, uint32_t sweeps) {
  Arena *arena = p->sources->arena;
  Strings *lists[] = {&p->options->request.selection.constants, &p->options->sweeps};
  uint32_t counts[] = {constants, sweeps};
  Pool names = {.arena = arena};
  Table given = {0};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    for (uint32_t j = counts[i]; j < lists[i]->count; j++)
      table_put(arena, &given, pool_string(&names, assignment_name(arena, lists[i]->items[j])),
                NULL, arena);
  }
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    drop_overridden(arena, lists[i], counts[i], &given, &names);
}

void options_parse(Options *options, Sources *sources, Strings args) {
  options_parse_after(options, sources, (Strings){0}, args);
}

void options_parse_after(Options *options, Sources *sources, Strings flags, Strings args) {
  *options = (Options){.json = options_ask_for_json(args.count, args.items),
                       .request = request_new(),
                       .verbosity = VERBOSITY_TRACES};
  Parser p = {options, sources, flags, 0, false};
  options->command = COMMAND_CHECK;
  while (p.at < flags.count) parse_flag(&p, flags.items[p.at++]);
  options->command = COMMAND_NONE;
  uint32_t constants = options->request.selection.constants.count;
  uint32_t sweeps = options->sweeps.count;
  p = (Parser){options, sources, args, 0, false};
  Strings operands = {0};
  while (p.at < args.count) {
    const char *word = args.items[p.at++];
    if (strcmp(word, "--") == 0) {
      // Only the next word is protected, so that flags may still follow it.
      if (p.at < args.count) ARENA_PUSH(sources->arena, operands, args.items[p.at++]);
    } else if (is_flag(word) || is_short_flag(options, word)) {
      parse_flag(&p, word);
    } else if (has_long_dash(word) && options->command != COMMAND_EVAL) {
      usage_refuse(sources, "type two hyphens, as in --json; if it is a file, put ./ before it",
                   "`%s` starts with a long dash", word);
    } else if (options->command != COMMAND_NONE) {
      ARENA_PUSH(sources->arena, operands, word);
    } else if (strcmp(word, "help") == 0) {
      options->help = true;
    } else {
      options->command = usage_find_command(sources, word);
    }
  }
  if (options->help || options->version) return;
  if ((!p.has_format && options->json) || options->command >= COMMAND_GRAPH)
    options->format = FORMAT_JSON;
  options->json = options->format == FORMAT_JSON;
  if (IS_FULL_EDITION && constants + sweeps > 0) override_assignments(&p, constants, sweeps);
  take_operands(&p, operands);
  options_settle(options, sources);
}
