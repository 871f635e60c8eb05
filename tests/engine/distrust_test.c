// An evaluator that lies is caught, by the audit or by replay.
#include "scenarios.h"
#include "suites.h"

#include "command/job.h"
#include "search/phases.h"

#include <string.h>

static const char INSIDE[] = "--invariant=inside";
static const char SHORT[] = "--invariant=short";

// Every state is reached in two ways, and the last is a deadlock.
static const char LADDER[] =
    "module m { const N: int  var x: int\n"
    "  action init = any { x' = 0, x' = 1 }\n"
    "  action step = any { all { x < N, x' = x + 1 }, all { x < N - 1, x' = x + 2 } } }";

// Each reading is a millisecond later, so a step of 0 does the least work that it can.
static double ticking_clock(void *context) { return ++*(double *)context; }

// Tests run one at a time, so the honest space can be kept here.
static Space honest;
static int lies_left;

static bool expand_losing_successors(Space *space, const uint32_t *state) {
  uint32_t before = space->batch->count;
  bool has_successor = honest.expand(space, state);
  if (lies_left-- > 0) space->batch->count = before;
  return has_successor;
}

static void start_losing_a_state(Space *space) {
  honest.initial(space);
  space->batch->count--;
}

static bool expand_repeating_a_successor(Space *space, const uint32_t *state) {
  Batch *batch = space->batch;
  uint32_t before = batch->count;
  bool has_successor = honest.expand(space, state);
  if (batch->count == before + 2) *batch_state(batch, before + 1) = *batch_state(batch, before);
  return has_successor;
}

static bool expand_two_steps(Space *space, const uint32_t *state) {
  uint32_t before = space->batch->count;
  bool has_successor = honest.expand(space, state);
  if (space->batch->count > before)
    honest.expand(space, &(uint32_t){*batch_state(space->batch, space->batch->count - 1)});
  return has_successor;
}

static bool expand_hiding_a_deadlock(Space *space, const uint32_t *state) {
  return honest.expand(space, state) || lies_left-- > 0;
}

static bool find_nothing(Space *space, const uint32_t *state, uint32_t probe) {
  honest.finds(space, state, probe);
  return false;
}

static bool find_everything(Space *space, const uint32_t *state, uint32_t probe) {
  return !find_nothing(space, state, probe);
}

// Whether the last job said that a step of its trace is wrong. A later check could hide that one.
static bool blamed_a_step;

static int lie_about(const char *spec, const char *property, Space lying) {
  double clock = 0;
  const char *args[] = {"check", "m.qnt", property,
                        spec == LADDER ? "--const=N=300" : "--const=N=30"};
  Job *job = statewalk_start((int)COUNT_OF(args), args,
                             &(StatewalkHost){.context = &clock, .now = ticking_clock});
  statewalk_step(job, 0);
  statewalk_give_file(job, spec, strlen(spec));
  statewalk_step(job, 0);
  Search *search = (Search *)job->check.engine;
  Space *space = search->levels.space;
  honest = *space;
  lies_left = 1;
  if (lying.initial) {
    space->initial = lying.initial;
    search_start_over(search);
    space->reset(space);
  }
  if (lying.expand) space->expand = lying.expand;
  if (lying.finds) space->finds = lying.finds;
  while (statewalk_step(job, 0) != STATEWALK_DONE) {
  }
  int code = statewalk_exit_code(job);
  blamed_a_step = strstr(statewalk_stderr(job), "does not follow") != NULL;
  statewalk_free(job);
  return code;
}

static int finish_with_lies(const char *property, Space lying) {
  return lie_about(scenario_file("grid.qnt"), property, lying);
}

// None of these lies loses a state.
static void test_small_lies(Tally *tally) {
  static const struct {
    const char *property, *what;
    int honest_code;
    Space lying;
  } LIES[] = {
      {"--invariant=x<=N",
       "the audit catches an initial state that is found late",
       EXIT_PROVED,
       {.initial = start_losing_a_state}},
      {"--invariant=x<=N",
       "the audit catches a wrong successor that is a known state",
       EXIT_PROVED,
       {.expand = expand_repeating_a_successor}},
      {"--invariant=x<N",
       "replay catches an invented step",
       EXIT_REFUTED,
       {.expand = expand_two_steps}},
      {"--deadlock",
       "the audit catches a missed deadlock",
       EXIT_REFUTED,
       {.expand = expand_hiding_a_deadlock}},
  };
  for (size_t i = 0; i < COUNT_OF(LIES); i++) {
    tally_add(tally,
              lie_about(LADDER, LIES[i].property, (Space){0}) == LIES[i].honest_code &&
                  lie_about(LADDER, LIES[i].property, LIES[i].lying) == EXIT_INTERNAL,
              LIES[i].what);
  }
  lie_about(LADDER, "--invariant=x<N", (Space){.expand = expand_two_steps});
  tally_add(tally, blamed_a_step, "replay catches it at that step");
}

void test_distrust(Tally *tally) {
  test_small_lies(tally);
  tally_add(tally, finish_with_lies(INSIDE, (Space){0}) == EXIT_PROVED, "an honest space proves");
  tally_add(tally,
            finish_with_lies(INSIDE, (Space){.expand = expand_losing_successors}) == EXIT_INTERNAL,
            "the audit catches a lost successor");
  tally_add(tally, finish_with_lies(SHORT, (Space){.finds = find_nothing}) == EXIT_INTERNAL,
            "the audit catches a missed violation");
  tally_add(tally, finish_with_lies(INSIDE, (Space){.finds = find_everything}) == EXIT_INTERNAL,
            "replay catches an invented violation");
}
