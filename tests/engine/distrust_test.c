// An evaluator that lies is caught, by the audit or by replay.
#include "scenarios.h"
#include "suites.h"

#include "explore/search_state.h"
#include "job/job.h"

#include <string.h>

static const char INSIDE[] = "--invariant=inside";
static const char SHORT[] = "--invariant=short";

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

static bool find_nothing(Space *space, const uint32_t *state, uint32_t probe) {
  honest.finds(space, state, probe);
  return false;
}

static bool find_everything(Space *space, const uint32_t *state, uint32_t probe) {
  return !find_nothing(space, state, probe);
}

static int finish_with_lies(const char *property, Space lying) {
  double clock = 0;
  const char *args[] = {"check", "grid.qnt", "--const=N=30", property};
  Job *job = statewalk_start((int)COUNT_OF(args), args,
                             &(StatewalkHost){.context = &clock, .now = ticking_clock});
  statewalk_step(job, 0);
  statewalk_give_file(job, scenario_file("grid.qnt"), strlen(scenario_file("grid.qnt")));
  statewalk_step(job, 0);
  Space *space = job->search->space;
  honest = *space;
  lies_left = 1;
  if (lying.expand) space->expand = lying.expand;
  if (lying.finds) space->finds = lying.finds;
  while (statewalk_step(job, 0) != STATEWALK_DONE) {
  }
  int code = statewalk_exit_code(job);
  statewalk_free(job);
  return code;
}

void test_distrust(Tally *tally) {
  tally_add(tally, finish_with_lies(INSIDE, (Space){0}) == EXIT_PROVED, "an honest space proves");
  tally_add(tally,
            finish_with_lies(INSIDE, (Space){.expand = expand_losing_successors}) == EXIT_INTERNAL,
            "the audit catches a lost successor");
  tally_add(tally, finish_with_lies(SHORT, (Space){.finds = find_nothing}) == EXIT_INTERNAL,
            "the audit catches a missed violation");
  tally_add(tally, finish_with_lies(INSIDE, (Space){.finds = find_everything}) == EXIT_INTERNAL,
            "replay catches an invented violation");
}
