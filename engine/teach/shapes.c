// The five shapes. In each, a component goes round four stages, and has tests that matter and tests
// that do not. A design starts with its tests where they are likely to be safe, but only the
// checker says whether they are.
//
// No call here has two random arguments, since compilers differ in which they evaluate first.
#include "teach/design.h"

#include <string.h>

enum { STAGES = 4 };

static const char UP[] = "{\"incr\": 1}", DOWN[] = "{\"decr\": 1}";
static const char YES[] = "true", NO[] = "false";

// Step `i` leaves stage `i`, and the last leads back to the first.
typedef struct {
  DesignRule *steps[STAGES];
  uint32_t group;
} Cycle;

typedef struct {
  Arena *arena;
  Random *random;
  uint32_t count; // of components
  Design design;
  VEC(Cycle) cycles;
} Builder;

static const char *numbered(const Builder *b, const char *stem, uint32_t number) {
  return arena_format(b->arena, "%s%u", stem, (unsigned)number);
}

static const char *digits(const Builder *b, uint32_t number) { return numbered(b, "", number); }

static const char *quoted(const Builder *b, const char *word) {
  return arena_format(b->arena, "\"%s\"", word);
}

static void add(const Builder *b, Terms *terms, const char *field, const char *value) {
  ARENA_PUSH(b->arena, *terms, (Term){field, value, 0});
}

static void declare(Builder *b, const char *field, const char *value) {
  add(b, &b->design.initial, field, value);
}

static DesignRule *add_rule(Builder *b, const char *label, const char *field, const char *from,
                            const char *to) {
  DesignRule *rule = NEW(b->arena, DesignRule);
  rule->label = label;
  add(b, &rule->when, field, from);
  add(b, &rule->set, field, to);
  ARENA_PUSH(b->arena, b->design.rules, rule);
  return rule;
}

// A Boolean that the environment changes at will.
static void add_switch(Builder *b, const char *field, const char *on, const char *off) {
  declare(b, field, NO);
  add_rule(b, on, field, NO, YES);
  add_rule(b, off, field, YES, NO);
}

// `words` has each stage, and after it the step that leaves it.
static Cycle add_cycle(Builder *b, const char *field, const char *suffix,
                       const char *const words[STAGES][2]) {
  Cycle cycle = {.group = b->cycles.count + 1};
  declare(b, field, quoted(b, words[0][0]));
  for (uint32_t i = 0; i < STAGES; i++)
    cycle.steps[i] = add_rule(b, arena_format(b->arena, "%s%s", words[i][1], suffix), field,
                              quoted(b, words[i][0]), quoted(b, words[(i + 1) % STAGES][0]));
  ARENA_PUSH(b->arena, b->cycles, cycle);
  return cycle;
}

// Gives the test to one of the steps `first` to `last`, at a random place after the stage's test.
static void place(Builder *b, Cycle cycle, uint32_t first, uint32_t last, const char *field,
                  const char *value) {
  Terms *when = &cycle.steps[first + random_below(b->random, last - first + 1)]->when;
  ARENA_PUSH(b->arena, *when, (Term){field, value, cycle.group});
  exchange_make((Exchange){&when->items[when->count - 1],
                           &when->items[1 + random_below(b->random, when->count - 1)]});
}

static void add_counter(Builder *b, const char *field, const char *property, uint32_t most) {
  declare(b, field, "0");
  b->design.property = property;
  add(b, &b->design.forbidden, field, digits(b, most + 1));
}

static void build_mutual_exclusion(Builder *b) {
  static const char *const WORDS[STAGES][2] = {
      {"idle", "request"}, {"trying", "prepare"}, {"ready", "enter"}, {"critical", "leave"}};
  b->design.description = "Processes raise flags so that only one is in the critical section.";
  for (uint32_t i = 0; i < b->count; i++) {
    Cycle cycle = add_cycle(b, numbered(b, "p", i), digits(b, i), WORDS);
    uint32_t raised = 1 + random_below(b->random, 2);
    declare(b, numbered(b, "flag", i), NO);
    add(b, &cycle.steps[raised]->set, numbered(b, "flag", i), YES);
    add(b, &cycle.steps[2]->set, "inside", UP);
    add(b, &cycle.steps[3]->set, numbered(b, "flag", i), NO);
    add(b, &cycle.steps[3]->set, "inside", DOWN);
    for (uint32_t j = 0; j < b->count; j++) {
      if (j != i) place(b, cycle, raised, 2, numbered(b, "flag", j), NO);
    }
    place(b, cycle, 0, 2, "paused", NO);
  }
  add_counter(b, "inside", "at_most_one_inside", 1);
  add_switch(b, "paused", "pause", "resume");
}

static void build_resource_pool(Builder *b) {
  static const char *const WORDS[STAGES][2] = {
      {"idle", "ask"}, {"waiting", "lock"}, {"locking", "acquire"}, {"holding", "release"}};
  b->design.description = "Clients take slots from a pool that has too few for all of them.";
  uint32_t slots = b->count - 1;
  uint32_t sharer = random_below(b->random, b->count);
  for (uint32_t i = 0; i < b->count; i++) {
    Cycle cycle = add_cycle(b, numbered(b, "c", i), digits(b, i), WORDS);
    const char *taken =
        numbered(b, "taken", i == sharer ? random_below(b->random, slots) : i - (i > sharer));
    add(b, &cycle.steps[1]->set, "locked", YES);
    add(b, &cycle.steps[2]->set, "locked", NO);
    add(b, &cycle.steps[2]->set, taken, YES);
    add(b, &cycle.steps[2]->set, "in_use", UP);
    add(b, &cycle.steps[3]->set, taken, NO);
    add(b, &cycle.steps[3]->set, "in_use", DOWN);
    place(b, cycle, 1, 1, "locked", NO);
    place(b, cycle, 1, 2, taken, NO);
    place(b, cycle, 0, 2, "draining", NO);
  }
  for (uint32_t i = 0; i < slots; i++) declare(b, numbered(b, "taken", i), NO);
  declare(b, "locked", NO);
  add_counter(b, "in_use", "pool_not_oversubscribed", slots);
  add_switch(b, "draining", "drain", "reopen");
}

static void build_bounded_retry(Builder *b) {
  static const char *const WORDS[STAGES][2] = {
      {"waiting", "time_out"}, {"late", "back_off"}, {"due", "retry"}, {"sent", "restart_timer"}};
  b->design.description = "Workers share a budget of retries, which is granted one at a time.";
  uint32_t limit = 1 + random_below(b->random, b->count);
  for (uint32_t i = 0; i < b->count; i++) {
    Cycle cycle = add_cycle(b, numbered(b, "w", i), digits(b, i), WORDS);
    uint32_t spent = 1 + random_below(b->random, 2);
    add(b, &cycle.steps[spent]->set, "granted", NO);
    add(b, &cycle.steps[spent]->set, "tries", UP);
    place(b, cycle, spent, spent, "granted", YES);
    place(b, cycle, 0, 2, "link_up", YES);
  }
  declare(b, "granted", NO);
  for (uint32_t i = 0; i < limit; i++)
    add(b, &add_rule(b, numbered(b, "grant", i), "granted", NO, YES)->when, "tries", digits(b, i));
  add_counter(b, "tries", "within_limit", limit);
  add_switch(b, "link_up", "connect", "disconnect");
}

static void build_sequence_window(Builder *b) {
  static const char *const WORDS[STAGES][2] = {
      {"free", "fill"}, {"filled", "queue"}, {"queued", "send"}, {"sent", "ack"}};
  b->design.description = "Frames go out in turn, and one sequence number must stay unused.";
  for (uint32_t i = 0; i < b->count; i++) {
    Cycle cycle = add_cycle(b, numbered(b, "frame", i), digits(b, i), WORDS);
    uint32_t after = (i + 1) % b->count;
    declare(b, numbered(b, "unacked", i), NO);
    add(b, &cycle.steps[2]->set, "turn", digits(b, after));
    add(b, &cycle.steps[2]->set, numbered(b, "unacked", i), YES);
    add(b, &cycle.steps[2]->set, "in_flight", UP);
    add(b, &cycle.steps[3]->set, numbered(b, "unacked", i), NO);
    add(b, &cycle.steps[3]->set, "in_flight", DOWN);
    place(b, cycle, 0, 1, "turn", digits(b, i));
    place(b, cycle, 1, 2, numbered(b, "unacked", after), NO);
    place(b, cycle, 0, 2, "link_up", YES);
  }
  declare(b, "turn", "0");
  add_counter(b, "in_flight", "within_window", b->count - 1);
  add_switch(b, "link_up", "connect", "disconnect");
}

// The client never sees the reply itself, only messages that may or may not have to follow it.
static void build_handshake(Builder *b) {
  static const char *const WORDS[STAGES][2] = {{"idle", "send_request"},
                                               {"asked", "verify"},
                                               {"verified", "install"},
                                               {"installed", "finish"}};
  static const char *const MESSAGES[] = {"cookie", "ticket", "receipt", "params", "notice", "hint"};
  b->design.description = "A client may install its key only after the server has replied.";
  Cycle cycle = add_cycle(b, "client", "", WORDS);
  Strings sent = {0};
  ARENA_PUSH(b->arena, sent, "request");
  ARENA_PUSH(b->arena, sent, "reply");
  Shuffle order = shuffle_new(b->random, COUNT_OF(MESSAGES));
  for (uint32_t i = 0; i <= b->count; i++)
    ARENA_PUSH(b->arena, sent, MESSAGES[shuffle_at(order, i)]);
  add(b, &cycle.steps[0]->set, "request", YES);
  for (uint32_t i = 0; i < sent.count; i++) {
    const char *message = sent.items[i];
    declare(b, message, NO);
    add(b, &cycle.steps[3]->set, message, NO);
    if (i == 0) continue;
    DesignRule *send = add_rule(b, arena_format(b->arena, "send_%s", message), message, NO, YES);
    add(b, &send->when, sent.items[random_below(b->random, i)], YES);
    if (i > 1) place(b, cycle, 1, 3, message, YES);
  }
  b->design.property = "no_premature_install";
  add(b, &b->design.forbidden, "client", quoted(b, "installed"));
  add(b, &b->design.forbidden, "reply", NO);
}

Design design_new(Arena *arena, Random *random, const char *shape, uint32_t components,
                  uint32_t noise_bits) {
  static const char *const NAMES[] = {SHAPE_NAMES};
  static void (*const BUILDERS[COUNT_OF(NAMES)])(Builder * b) = {
      build_mutual_exclusion, build_resource_pool, build_bounded_retry, build_sequence_window,
      build_handshake};
  Builder b = {arena, random, components, .design = {.name = shape}};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    if (strcmp(NAMES[i], shape) == 0) BUILDERS[i](&b);
  }
  for (uint32_t i = 0; i < noise_bits && b.cycles.count > 0; i++) {
    const char *bit = numbered(&b, "aux", i);
    add_switch(&b, bit, numbered(&b, "set_aux", i), numbered(&b, "clear_aux", i));
    Cycle cycle = b.cycles.items[random_below(random, b.cycles.count)];
    place(&b, cycle, 0, 2, bit, YES);
  }
  return b.design;
}
