// What a REPL remembers: the text of its files and declarations, and its current state.
//
// Each input is checked with that text anew, as a `Turn` that has a context to itself. So an input
// that fails, in whatever way, leaves the session as it was.
#pragma once

#include "check/check.h"
#include "front/prompt.h"
#include "report/terminal.h"

typedef struct {
  const char *path;
  FileAnswer answer;
} SessionFile;

// The one command that is saved among the inputs, since it sets the state.
#define TRACE_COMMAND ".trace "

typedef struct Session Session;

typedef struct {
  Context cx;
  Arena arena;
  Sources sources;
  CheckRequest request;
  Check check;
  Session *session;
  const Prompt *prompt; // NULL if the language has none
  void *scope;          // the prompt's
  const char *failure;  // what a fault would be called, at the stage that it has reached
  const Value *state;   // in its own model, or NULL
} Turn;

// What every session of one REPL shares.
typedef struct {
  Context *cx;
  const CheckRequest *request; // from the command line
  Text *out;
  bool colour;
  uint32_t verbosity;
  Random random;
} Setting;

struct Session {
  Setting *setting;
  Arena arena;
  const char *path, *main; // either may be NULL
  const Syntax *syntax;
  VEC(SessionFile) files;
  const char *wanted;   // a file that the last turn lacked
  Strings declarations; // those of the inputs
  Strings inputs;       // all that were valid, in order
  Turn *turn;           // the one at hand
  Turn *holder;         // the one whose `state` is the current state, or NULL
};

// After the third, nothing has been written or changed: give the `wanted` file, and try again.
typedef enum { TURN_DONE, TURN_FAILED, TURN_NEEDS_FILE, TURN_CANCELLED } TurnOutcome;

// session.c
void session_init(Session *session, Setting *setting, const char *path, const char *main);
void session_free(Session *session);
// Of a session that has no state. It leaves `from` empty.
void session_move(Session *to, Session *from);
void session_give_file(Session *session, FileAnswer answer);
// Runs `work` as a new turn, which lasts until the next. If it fails, its errors are not yet shown.
TurnOutcome session_attempt(Session *session, void (*work)(Turn *turn, const void *data),
                            const void *data);
// Shows why the turn at hand did not succeed, if that is so, and returns `outcome`.
TurnOutcome session_report(Session *session, TurnOutcome outcome);
// Makes the state of the turn at hand the current one.
void session_keep_state(Session *session);

// For the work of a turn, which may first change its request. This reads the spec.
void turn_read_spec(Turn *turn);
// Likewise, and then the session's declarations.
void turn_read_session(Turn *turn);
// Needs a `prompt`. Returns whether the text is an expression, and otherwise declares it.
bool turn_read_input(Turn *turn, const char *text);
Terminal turn_terminal(Turn *turn);

// evaluate.c. Each writes its answer, or its errors.
TurnOutcome session_evaluate(Session *session, const char *text);
TurnOutcome session_show_state(Session *session);
// Goes to a state of a trace; to its last, for NO_LIMIT.
TurnOutcome session_enter_trace(Session *session, const char *path, uint32_t index);

// saving.c. The first checks the spec, and adds to `inputs` those that a saved session holds.
TurnOutcome session_load(Session *session, Strings *inputs);
// Adds the text that `session_load` takes.
TurnOutcome session_save(Session *session, Text *out);
