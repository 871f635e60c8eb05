// The REPL's commands, which start with a dot.
#include "repl/repl.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 2, MOST_VERBOSITY = 5 };

// What follows a command's name. A word in quotes may have spaces.
typedef struct {
  const char *items[MOST_WORDS];
} Operands;

static TurnOutcome refuse(const Repl *repl, const char *message, const char *subject) {
  Terminal terminal = {.out = repl->setting.out, .colour = repl->setting.colour};
  terminal_say(&terminal, INK_RED, message);
  terminal_say(&terminal, INK_RED, subject);
  text_char(terminal.out, '\n');
  return TURN_FAILED;
}

// In decimal, or in hexadecimal after 0x.
static bool read_number(const char *word, uint64_t most, uint64_t *number) {
  char *end = NULL;
  errno = 0;
  *number = strtoull(word, &end, strncmp(word, "0x", 2) == 0 ? 16 : 10);
  return isdigit((unsigned char)*word) && !*end && !errno && *number <= most;
}

static void replace_session(Repl *repl) {
  session_free(&repl->session);
  session_move(&repl->session, &repl->loading);
  repl->saved = (Strings){0};
  repl->saved_taken = 0;
}

static TurnOutcome reload(Repl *repl, Operands words) {
  (void)words;
  if (!repl->path) return refuse(repl, "Nothing to reload. Use: .load filename [moduleName].", "");
  if (!repl->loading.setting) session_init(&repl->loading, &repl->setting, repl->path, repl->main);
  Strings saved = {0};
  TurnOutcome outcome = session_load(&repl->loading, &saved);
  if (outcome == TURN_FAILED || outcome == TURN_CANCELLED) session_free(&repl->loading);
  if (outcome != TURN_DONE) return outcome;
  replace_session(repl);
  repl->saved = saved;
  if (saved.count > 0 && repl->setting.verbosity > 0) {
    text_add(repl->setting.out, "Evaluating expression history in ");
    text_visible(repl->setting.out, repl->path, strlen(repl->path));
    text_char(repl->setting.out, '\n');
  }
  return outcome;
}

static TurnOutcome load(Repl *repl, Operands words) {
  if (!words.items[0]) return refuse(repl, ".load requires a filename", "");
  repl->path = words.items[0];
  repl->main = words.items[1];
  return reload(repl, words);
}

static TurnOutcome clear(Repl *repl, Operands words) {
  (void)words;
  session_init(&repl->loading, &repl->setting, NULL, NULL);
  replace_session(repl);
  text_char(repl->setting.out, '\n');
  return TURN_DONE;
}

static TurnOutcome end(Repl *repl, Operands words) {
  (void)words;
  repl->has_ended = true;
  return TURN_DONE;
}

static TurnOutcome save(Repl *repl, Operands words) {
  const char *path = words.items[0];
  Session *session = &repl->session;
  if (!path) return refuse(repl, ".save requires a filename", "");
  text_clear(&repl->save_text);
  TurnOutcome outcome = session_save(session, &repl->save_text);
  if (outcome != TURN_DONE) return outcome;
  // With a prompt, the text holds all of the first file.
  for (uint32_t i = session->path && session->turn->prompt; i < session->files.count; i++) {
    if (repl->is_same_file(repl->host, path, session->files.items[i].path))
      return refuse(repl, ".save would replace a file that the session has read: ", path);
  }
  repl->save_path = path;
  return outcome;
}

void repl_note_saved(Repl *repl, bool is_written) {
  if (is_written) {
    text_add(repl->setting.out, "Session saved to: ");
    text_visible(repl->setting.out, repl->save_path, strlen(repl->save_path));
    text_char(repl->setting.out, '\n');
  }
  repl->save_path = NULL;
}

static TurnOutcome seed(Repl *repl, Operands words) {
  Setting *setting = &repl->setting;
  uint64_t number = setting->random.state;
  if (words.items[0] && !read_number(words.items[0], UINT64_MAX, &number))
    return refuse(repl, ".seed requires an integer, or no argument", "");
  setting->random.state = number;
  if (!words.items[0] || setting->verbosity > 0)
    text_format(setting->out, ".seed=%" PRIu64 "\n", number);
  return TURN_DONE;
}

static TurnOutcome verbosity(Repl *repl, Operands words) {
  uint64_t level = 0;
  if (!words.items[0] || !read_number(words.items[0], MOST_VERBOSITY, &level))
    return refuse(repl, ".verbosity requires a level from 0 to 5", "");
  repl->setting.verbosity = (uint32_t)level;
  if (level > 0) text_format(repl->setting.out, ".verbosity=%u\n", (unsigned)level);
  return TURN_DONE;
}

static TurnOutcome state(Repl *repl, Operands words) {
  (void)words;
  return session_show_state(&repl->session);
}

static TurnOutcome go_to(Repl *repl, Operands words) {
  Session *session = &repl->session;
  uint64_t index = NO_LIMIT;
  if (!session->path) return refuse(repl, "A trace needs its spec. Use: .load filename.", "");
  if (!repl->trace) return refuse(repl, "There is no trace. Use: .trace filename [state].", "");
  if (words.items[0] && !read_number(words.items[0], NO_LIMIT - 1, &index))
    return refuse(repl, "A state is given by its number, from 0, and not as ", words.items[0]);
  TurnOutcome outcome = session_enter_trace(session, repl->trace, (uint32_t)index);
  // The file may be written again, by another check.
  if (outcome == TURN_DONE) session->files.count = repl->file_count;
  return outcome;
}

static TurnOutcome trace(Repl *repl, Operands words) {
  if (!words.items[0]) return refuse(repl, ".trace requires a filename", "");
  repl->trace = words.items[0];
  return go_to(repl, (Operands){{words.items[1]}});
}

static TurnOutcome help(Repl *repl, Operands words);

static const struct {
  const char *name, *operands, *summary;
  uint32_t most; // operands
  TurnOutcome (*run)(Repl *repl, Operands words);
} COMMANDS[] = {
    {".clear", "", "Forget the file, the definitions and the state.", 0, clear},
    {".exit", "", "Leave the REPL.", 0, end},
    {".goto", "[STATE]", "Go to that state of the last trace, or to its end.", 1, go_to},
    {".help", "", "Show this.", 0, help},
    {".load", "FILE [MODULE]", "Start again with a spec, or with a saved session.", 2, load},
    {".reload", "", "Load the last file again.", 0, reload},
    {".save", "FILE", "Save the spec, the definitions and the other inputs.", 1, save},
    {".seed", "[N]", "Set or show the seed of random choices.", 1, seed},
    {".state", "", "Show the current state.", 0, state},
    {".trace", "FILE [STATE]", "Go to that state of a trace, or to its end.", 2, trace},
    {".verbosity", "N", "0 shows no prompts, and 2 shows what each action changes.", 1, verbosity},
};

static TurnOutcome help(Repl *repl, Operands words) {
  (void)words;
  Text *out = repl->setting.out;
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    text_format(out, "%-10s %-14s %s\n", COMMANDS[i].name, COMMANDS[i].operands,
                COMMANDS[i].summary);
  text_add(out, "\nType an expression, an action or a declaration, and press Enter.\n"
                "An input with an open bracket goes on at `...`, until an empty line.\n"
                "Ctrl-C stops the input or the evaluation at hand, and Ctrl-D leaves the REPL.\n");
  return TURN_DONE;
}

// Returns false if there are more than `most`.
static bool split_words(Arena *arena, const char *text, uint32_t most, Operands *words) {
  static const char SPACES[] = " \t\r";
  text += strspn(text, SPACES);
  text += *text == '=';
  for (uint32_t count = 0; *(text += strspn(text, SPACES)); count++) {
    if (count == most) return false;
    bool is_quoted = *text == '"';
    text += is_quoted;
    size_t length = strcspn(text, is_quoted ? "\"" : SPACES);
    words->items[count] = arena_string(arena, text, length);
    text += length + (is_quoted && text[length]);
  }
  return true;
}

TurnOutcome repl_run_command(Repl *repl, const char *line) {
  size_t length = strcspn(line, " \t\r=");
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
    const char *name = COMMANDS[i].name;
    if (strlen(name) != length || strncmp(line, name, length) != 0) continue;
    Operands words = {0};
    if (split_words(&repl->arena, line + length, COMMANDS[i].most, &words))
      return COMMANDS[i].run(repl, words);
    return refuse(repl, "Too many words. Put a path with spaces in quotes, and use: ",
                  arena_format(&repl->arena, "%s %s", name, COMMANDS[i].operands));
  }
  refuse(repl, "Unexpected command: ", line);
  text_add(repl->setting.out, "Type .help to see the list of commands\n");
  return TURN_FAILED;
}
