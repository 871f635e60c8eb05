// What the command line cannot reach: stopping a job at every point, and an evaluator that lies.
#include "explore/search_state.h"
#include "job/job.h"

#include <stdio.h>
#include <string.h>

static const char GRID[] =
    "module m {\n"
    "  var at: { x: int, y: int }  var seen: Set[int]\n"
    "  action init = all { at' = { x: 0, y: 0 }, seen' = Set() }\n"
    "  action step = any {\n"
    "    all { at.x < 30, at' = { ...at, x: at.x + 1 }, seen' = seen.union(Set(at.x)) },\n"
    "    all { at.y < 30, at' = { ...at, y: at.y + 1 }, seen' = seen },\n"
    "  }\n"
    "  val inside = at.x + at.y <= 60\n"
    "  val short = at.x + at.y < 60\n"
    "  temporal ends = weakFair(step, at) implies eventually(not(short))\n"
    "  temporal escapes = strongFair(step, at) implies eventually(not(inside))\n"
    "}\n";

// Its levels are wide enough to share among threads.
static const char SUBSETS[] =
    "module m {\n"
    "  pure val S = 1.to(4)\n"
    "  var held: int -> List[int]\n"
    "  action init = held' = S.mapBy(_ => [])\n"
    "  action step = { nondet s = S.oneOf()  nondet n = 0.to(1).oneOf()\n"
    "    all { held.get(s).length() < 2, held' = held.setBy(s, l => l.append(n)) } }\n"
    "  val inside = S.forall(s => held.get(s).length() <= 2)\n"
    "  val short = S.exists(s => held.get(s) != [1, 0])\n"
    "}\n";

static const char INSIDE[] = "--invariant=inside";
static const char SHORT[] = "--invariant=short";

typedef struct {
  int passed, failed;
} Tally;

static void expect(Tally *tally, bool holds, const char *what) {
  if (!holds) printf("FAIL: %s\n", what);
  ++*(holds ? &tally->passed : &tally->failed);
}

// Each reading is a millisecond later, so a step of 0 does the least work that it can.
static double ticking_clock(void *context) { return ++*(double *)context; }

// A host may run tasks in any order, and on one thread.
static void run_tasks_backwards(void *context, unsigned count,
                                void (*task)(void *data, unsigned index), void *data) {
  (void)context;
  while (count-- > 0) task(data, count);
}

// With `sharing`, a flag, it searches SUBSETS in rounds, and collects values at every chance.
typedef struct {
  const char *property;
  int verdict;
  const char *sharing;
} Check;

static Job *start(Check check, void *clock) {
  const char *args[] = {
      "check",       "-",
      "--json",      check.property,
      check.sharing, "--tuning=crew_work=1,task_work=1,lane_states=8,memo_bits=4,collect_words=64"};
  StatewalkHost host = {.context = clock,
                        .now = ticking_clock,
                        .run_tasks = run_tasks_backwards,
                        .processors = check.sharing ? 3 : 1};
  const char *spec = check.sharing ? SUBSETS : GRID;
  Job *job = statewalk_start((int)COUNT_OF(args) - (check.sharing ? 0 : 2), args, &host);
  statewalk_step(job, 0);
  statewalk_give_file(job, spec, strlen(spec));
  return job;
}

// Returns whether the job is done after so many steps.
static bool take_steps(Job *job, int steps) {
  while (steps-- > 0) {
    if (statewalk_step(job, 0) == STATEWALK_DONE) return true;
  }
  return false;
}

static int finish(Job *job) {
  take_steps(job, INT32_MAX);
  int code = statewalk_exit_code(job);
  statewalk_free(job);
  return code;
}

static void test_cancelling_at_every_step(Tally *tally, Check check) {
  int verdict = check.verdict;
  double clock = 0;
  int undetermined = 0;
  bool is_sound = true;
  for (int steps = 1;; steps++) {
    Job *job = start(check, &clock);
    bool was_done = take_steps(job, steps);
    is_sound &= was_done || strstr(statewalk_interim(job), "\"verdict\": \"UNDETERMINED\"") != NULL;
    statewalk_cancel(job);
    int code = finish(job);
    is_sound &= code == verdict || (code == EXIT_UNDETERMINED && !was_done);
    undetermined += code == EXIT_UNDETERMINED;
    if (was_done) break;
  }
  expect(tally, is_sound && undetermined > 2,
         "a paused or cancelled job is undetermined, or right");
}

static void test_running_out_of_memory(Tally *tally, Check check) {
  int verdict = check.verdict;
  enum { ROOM_STEP = 2000, MOST_ROOM = 300 * 1000 };
  double clock = 0;
  int counts[EXIT_BAD_SPEC + 1] = {0};
  for (size_t room = 0; room < MOST_ROOM; room += ROOM_STEP) {
    Job *job = start(check, &clock);
    take_steps(job, 1);
    job->cx.bytes_limit = job->cx.bytes_used + room;
    counts[finish(job)]++;
  }
  expect(tally,
         counts[verdict] > 0 && counts[EXIT_UNDETERMINED] > 0 &&
             counts[verdict] + counts[EXIT_UNDETERMINED] == MOST_ROOM / ROOM_STEP,
         "a job that runs out of memory is undetermined, or right");
}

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
  Job *job = start((Check){.property = property}, &clock);
  take_steps(job, 1);
  Space *space = job->search->space;
  honest = *space;
  lies_left = 1;
  if (lying.expand) space->expand = lying.expand;
  if (lying.finds) space->finds = lying.finds;
  return finish(job);
}

static void test_distrust(Tally *tally) {
  expect(tally, finish_with_lies(INSIDE, (Space){0}) == EXIT_PROVED, "an honest space proves");
  expect(tally,
         finish_with_lies(INSIDE, (Space){.expand = expand_losing_successors}) == EXIT_INTERNAL,
         "the audit catches a lost successor");
  expect(tally, finish_with_lies(SHORT, (Space){.finds = find_nothing}) == EXIT_INTERNAL,
         "the audit catches a missed violation");
  expect(tally, finish_with_lies(INSIDE, (Space){.finds = find_everything}) == EXIT_INTERNAL,
         "replay catches an invented violation");
}

int main(void) {
  Tally tally = {0};
  const Check checks[] = {
      {INSIDE, EXIT_PROVED, NULL},
      {SHORT, EXIT_REFUTED, NULL},
      {"--temporal=ends", EXIT_PROVED, NULL},
      {"--temporal=escapes", EXIT_REFUTED, NULL},
      {"--goal=short", EXIT_REFUTED, NULL},
      {INSIDE, EXIT_PROVED, "--symmetry=S"},
      {SHORT, EXIT_REFUTED, "--workers=3"},
  };
  for (size_t i = 0; i < COUNT_OF(checks); i++) {
    test_cancelling_at_every_step(&tally, checks[i]);
    test_running_out_of_memory(&tally, checks[i]);
  }
  test_distrust(&tally);
  printf("%d passed, %d failed\n", tally.passed, tally.failed);
  return tally.failed > 0;
}
