// A pattern is parsed to a tree, and compiled to an automaton. Matching walks the name from its
// end, and finds at each position the states from which the automaton accepts. So whether a
// look-ahead holds there is known before it is needed.
#include "base/pattern.h"

#include <ctype.h>
#include <string.h>

#define UNBOUNDED UINT32_MAX

typedef struct {
  uint64_t bits[2];
} Class;

typedef enum {
  PART_EMPTY, // as a state, it accepts
  PART_CLASS,
  PART_START,
  PART_END,
  PART_BOUNDARY,
  PART_AHEAD,
  PART_CHOICE,
  PART_SEQUENCE,
  PART_REPEAT,
} PartKind;

typedef struct Part Part;
struct Part {
  PartKind kind;
  bool is_negated; // a boundary or a look-ahead
  Class class;
  uint32_t least, most;
  VEC(const Part *) parts;
};

typedef struct {
  const Part *part;
  uint32_t next;
  uint32_t other; // a choice's other way, or the start of a look-ahead
  uint32_t level; // of look-aheads around it
} State;

struct Pattern {
  Context *cx;
  VEC(State) states;
  uint32_t start, levels;
  bool *accepts, *accepts_later; // by state: at the position at hand, and at the next
};

typedef struct {
  Arena *arena;
  const char *text, *at;
  const char *problem;
  uint32_t depth, compiled;
  Pattern *pattern;
} Compiler;

static const Part ACCEPTANCE = {.kind = PART_EMPTY};
static const Part FORK = {.kind = PART_CHOICE};

_Noreturn static void refuse(Compiler *c, const char *at, const char *problem) {
  c->problem =
      at ? arena_format(c->arena, "at character %u, %s", (unsigned)(at - c->text) + 1, problem)
         : problem;
  context_raise(c->arena->cx, FAULT_REPORTED, NO_SPAN, "%s", c->problem);
}

static bool accept(Compiler *c, const char *word) {
  if (strncmp(c->at, word, strlen(word)) != 0) return false;
  c->at += strlen(word);
  return true;
}

static Part *part_new(Compiler *c, PartKind kind, bool is_negated) {
  Part *part = NEW(c->arena, Part);
  *part = (Part){.kind = kind, .is_negated = is_negated};
  return part;
}

static bool class_has(Class class, unsigned char code) {
  return code < 128 && class.bits[code / 64] >> code % 64 & 1;
}

// `ranges` holds the first and the last character of each.
static Class class_of(const char *ranges) {
  Class class = {0};
  for (; *ranges; ranges += 2) {
    for (unsigned code = (unsigned char)ranges[0]; code <= (unsigned char)ranges[1]; code++)
      class.bits[code / 64] |= 1ULL << code % 64;
  }
  return class;
}

static Class complement(Class class) { return (Class){{~class.bits[0], ~class.bits[1]}}; }

static bool is_word(char character) {
  return character == '_' || (character >= '0' && character <= '9') ||
         ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

// One character, or a set of them if `code` is 0.
typedef struct {
  Class class;
  char code;
} Member;

static Member member_of(char code) { return (Member){class_of((char[]){code, code, '\0'}), code}; }

static Member parse_hexadecimal(Compiler *c, const char *start, int digits) {
  int code = 0;
  for (; digits > 0 && isxdigit((unsigned char)*c->at); digits--, c->at++)
    code = code * 16 + (*c->at <= '9' ? *c->at - '0' : (*c->at | 0x20) - 'a' + 10);
  if (digits > 0 || code == 0 || code >= 128)
    refuse(c, start, "this is not the code of a character that a name can have");
  return member_of((char)code);
}

// member: character | "\" escape
static Member parse_member(Compiler *c) {
  static const char CONTROLS[] = "tnvfr";
  const char *start = c->at;
  bool is_escaped = accept(c, "\\");
  char letter = *c->at++;
  if (!letter) refuse(c, start, "the pattern ends in a backslash");
  if ((unsigned char)letter >= 128) refuse(c, start, "a name has only ASCII characters");
  if (!is_escaped) return member_of(letter);
  if (strchr("dDwWsS", letter)) {
    char set = (char)(letter | 0x20);
    Class class = class_of(set == 'd' ? "09" : set == 'w' ? "09AZ__az" : "\t\r  ");
    return (Member){set == letter ? class : complement(class), 0};
  }
  if (strchr(CONTROLS, letter))
    return member_of((char)('\t' + (strchr(CONTROLS, letter) - CONTROLS)));
  if (letter == 'x' || letter == 'u') return parse_hexadecimal(c, start, letter == 'x' ? 2 : 4);
  if (strchr("<>`'", letter))
    refuse(c, start, "this escape is no anchor in JavaScript; write `\\b`, `^` or `$`");
  if (letter != '_' && is_word(letter))
    refuse(c, start,
           letter > '9' ? arena_format(c->arena, "the escape `\\%c` is not supported", letter)
                        : "back-references and octal escapes are not supported");
  return member_of(letter);
}

// class: "[" "^"? (member ("-" member)?)* "]"
static Class parse_class(Compiler *c, const char *start) {
  bool is_negated = accept(c, "^");
  Class class = {0};
  while (!accept(c, "]")) {
    const char *at = c->at;
    if (!*at) refuse(c, start, "this `[` is never closed");
    if (*at == '[' && at[1] && strchr(":.=", at[1]))
      refuse(c, at, "JavaScript has no POSIX classes; write a range, `\\d` or `\\w`");
    Member member = parse_member(c);
    if (*c->at == '-' && c->at[1] && c->at[1] != ']') {
      c->at++;
      char last = parse_member(c).code;
      if (!member.code || last < member.code)
        refuse(c, at, "a range must go from one character to a later one");
      member.class = class_of((char[]){member.code, last, '\0'});
    }
    class = (Class){{class.bits[0] | member.class.bits[0], class.bits[1] | member.class.bits[1]}};
  }
  return is_negated ? complement(class) : class;
}

static const Part *parse_choice(Compiler *c);

// group: ("(" | "(?:" | "(?=" | "(?!") choice ")"
static const Part *parse_group(Compiler *c, const char *start) {
  bool is_negated = accept(c, "?!");
  bool looks_ahead = is_negated || accept(c, "?=");
  if (!looks_ahead && !accept(c, "?:") && *c->at == '?')
    refuse(c, start, "look-behind, named groups and flags are not supported");
  if (++c->depth > LIMIT_PATTERN_DEPTH)
    refuse(c, start, arena_format(c->arena, "groups nest more than %d deep", LIMIT_PATTERN_DEPTH));
  const Part *inner = parse_choice(c);
  c->depth--;
  if (!accept(c, ")")) refuse(c, start, "this `(` is never closed");
  if (!looks_ahead) return inner;
  Part *part = part_new(c, PART_AHEAD, is_negated);
  ARENA_PUSH(c->arena, part->parts, inner);
  return part;
}

// atom: "^" | "$" | "\b" | "\B" | "." | group | class | member
static const Part *parse_atom(Compiler *c) {
  const char *start = c->at;
  if (accept(c, "^")) return part_new(c, PART_START, false);
  if (accept(c, "$")) return part_new(c, PART_END, false);
  if (accept(c, "\\b") || accept(c, "\\B")) return part_new(c, PART_BOUNDARY, start[1] == 'B');
  if (accept(c, "(")) return parse_group(c, start);
  if (strchr("*+?{", *start)) refuse(c, start, "there is nothing to repeat; `.*` matches any text");
  if (strchr("]}", *start)) refuse(c, start, "this bracket closes nothing");
  Part *part = part_new(c, PART_CLASS, false);
  if (accept(c, ".")) {
    part->class = complement(class_of("\n\n\r\r"));
  } else {
    part->class = accept(c, "[") ? parse_class(c, start) : parse_member(c).class;
  }
  return part;
}

static const char BAD_COUNT[] = "a count is {n}, {n,} or {n,m}, with n at most m";

static uint32_t parse_count(Compiler *c, const char *start) {
  uint32_t count = 0;
  if (!isdigit((unsigned char)*c->at)) refuse(c, start, BAD_COUNT);
  for (; isdigit((unsigned char)*c->at); c->at++) {
    count = count * 10 + (uint32_t)(*c->at - '0');
    if (count > LIMIT_PATTERN_PARTS) refuse(c, start, "this count is too large");
  }
  return count;
}

// term: atom (("*" | "+" | "?" | "{" count ("," count?)? "}") "?"?)?
static const Part *parse_term(Compiler *c) {
  const Part *atom = parse_atom(c);
  const char *start = c->at;
  if (!*start || !strchr("*+?{", *start)) return atom;
  if (atom->kind >= PART_START && atom->kind <= PART_AHEAD)
    refuse(c, start, "an anchor or a look-ahead cannot be repeated");
  Part *part = part_new(c, PART_REPEAT, false);
  ARENA_PUSH(c->arena, part->parts, atom);
  part->least = *start == '+';
  part->most = *start == '?' ? 1 : UNBOUNDED;
  if (*c->at++ == '{') {
    part->least = part->most = parse_count(c, start);
    if (accept(c, ",")) part->most = *c->at == '}' ? UNBOUNDED : parse_count(c, start);
    if (!accept(c, "}") || part->most < part->least) refuse(c, start, BAD_COUNT);
  }
  // Being lazy changes which match is found, and not whether there is one.
  accept(c, "?");
  return part;
}

// choice: term* ("|" term*)*
static const Part *parse_choice(Compiler *c) {
  Part *choice = part_new(c, PART_CHOICE, false);
  do {
    Part *sequence = part_new(c, PART_SEQUENCE, false);
    while (*c->at && !strchr("|)", *c->at)) {
      const Part *term = parse_term(c);
      ARENA_PUSH(c->arena, sequence->parts, term);
    }
    ARENA_PUSH(c->arena, choice->parts, sequence);
  } while (accept(c, "|"));
  return choice;
}

static uint32_t add_state(Compiler *c, State state) {
  ARENA_PUSH(c->arena, c->pattern->states, state);
  c->pattern->levels = MAX(c->pattern->levels, state.level + 1);
  return c->pattern->states.count - 1;
}

static uint32_t compile(Compiler *c, const Part *part, uint32_t next, uint32_t level);

static uint32_t compile_repeat(Compiler *c, const Part *part, uint32_t next, uint32_t level) {
  const Part *body = part->parts.items[0];
  uint32_t start = next;
  uint32_t owed = part->least;
  if (part->most == UNBOUNDED) {
    start = add_state(c, (State){&FORK, next, 0, level});
    uint32_t again = compile(c, body, start, level);
    c->pattern->states.items[start].other = again;
    // The loop's body serves as one of the copies, or nested loops would double at each level.
    if (owed > 0) start = again;
    owed -= owed > 0;
  }
  for (uint32_t i = part->least; part->most != UNBOUNDED && i < part->most; i++)
    start = add_state(c, (State){&FORK, next, compile(c, body, start, level), level});
  for (; owed > 0; owed--) start = compile(c, body, start, level);
  return start;
}

// Returns the state that matches `part` and then goes on to `next`.
static uint32_t compile(Compiler *c, const Part *part, uint32_t next, uint32_t level) {
  if (++c->compiled > LIMIT_PATTERN_PARTS)
    refuse(c, NULL, "it is too large, once its counts are written out");
  if (part->kind == PART_REPEAT) return compile_repeat(c, part, next, level);
  if (part->kind == PART_SEQUENCE) {
    for (uint32_t i = part->parts.count; i-- > 0;)
      next = compile(c, part->parts.items[i], next, level);
    return next;
  }
  if (part->kind == PART_CHOICE) {
    uint32_t start = compile(c, part->parts.items[0], next, level);
    for (uint32_t i = 1; i < part->parts.count; i++)
      start =
          add_state(c, (State){&FORK, start, compile(c, part->parts.items[i], next, level), level});
    return start;
  }
  uint32_t inner = 0;
  if (part->kind == PART_AHEAD)
    inner = compile(c, part->parts.items[0], add_state(c, (State){&ACCEPTANCE, 0, 0, level + 1}),
                    level + 1);
  return add_state(c, (State){part, next, inner, level});
}

static void build(void *data) {
  Compiler *c = data;
  const Part *root = parse_choice(c);
  if (*c->at) refuse(c, c->at, "this bracket closes nothing");
  c->pattern->start = compile(c, root, add_state(c, (State){.part = &ACCEPTANCE}), 0);
  c->pattern->accepts = NEW_ARRAY(c->arena, bool, c->pattern->states.count);
  c->pattern->accepts_later = NEW_ARRAY(c->arena, bool, c->pattern->states.count);
}

Pattern *pattern_new(Arena *arena, const char *text, const char **problem) {
  Compiler c = {arena, text, text, .pattern = NEW(arena, Pattern)};
  c.pattern->cx = arena->cx;
  if (!context_try(arena->cx, build, &c) && !c.problem) context_reraise(arena->cx);
  *problem = c.problem;
  return c.problem ? NULL : c.pattern;
}

static bool accepts_from(const Pattern *p, State state, const char *name, size_t at) {
  const Part *part = state.part;
  bool goes_on = p->accepts[state.next];
  switch (part->kind) {
  case PART_CLASS:
    return name[at] && class_has(part->class, (unsigned char)name[at]) &&
           p->accepts_later[state.next];
  case PART_START: return goes_on && at == 0;
  case PART_END: return goes_on && !name[at];
  case PART_BOUNDARY:
    return goes_on && ((at > 0 && is_word(name[at - 1])) != is_word(name[at])) != part->is_negated;
  case PART_AHEAD: return goes_on && p->accepts[state.other] != part->is_negated;
  case PART_CHOICE: return goes_on || p->accepts[state.other];
  default: return true;
  }
}

// A state leads only to earlier ones, except into a loop, so a few sweeps settle a level.
static void settle(Pattern *p, uint32_t level, const char *name, size_t at) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (uint32_t i = 0; i < p->states.count; i++) {
      context_tick(p->cx);
      State state = p->states.items[i];
      if (state.level == level && !p->accepts[i] && accepts_from(p, state, name, at))
        p->accepts[i] = has_changed = true;
    }
  }
}

bool pattern_matches(Pattern *p, const char *name) {
  for (size_t at = strlen(name) + 1; at-- > 0;) {
    memcpy(p->accepts_later, p->accepts, p->states.count * sizeof(bool));
    memset(p->accepts, 0, p->states.count * sizeof(bool));
    for (uint32_t level = p->levels; level-- > 0;) settle(p, level, name, at);
    if (p->accepts[p->start]) return true;
  }
  return false;
}
