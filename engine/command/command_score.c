// Scores a submission, or a baseline. A claimed violation counts only if its trace replays.
#include "command/job.h"

#include "base/edition.h"
#include "teach/claims.h"
#include "teach/scores.h"

#include <string.h>

typedef enum { PHASE_READ, PHASE_SEARCH, PHASE_REPLAY } Phase;

typedef struct {
  TaskSource *source;
  const Json *submission;
  Pool ids;
  Table entries; // by interned id
  Judgements judgements;
  uint32_t answered;

  Phase phase; // of the task at hand, which the rest is about
  Claim claim;
  bool is_unparseable;
  Arena scratch, entry_arena;
} Scoring;

static Scoring *scoring_new(Job *job) {
  Scoring *s = NEW(&job->arena, Scoring);
  s->ids.arena = &job->arena;
  s->scratch.cx = s->entry_arena.cx = &job->cx;
  if (job->options.tasks.baseline) return s;
  Input input = job_input(job, 0);
  s->submission = submission_read(&job->sources, input.path, input.bytes, input.size);
  for (uint32_t i = 0; i < s->submission->members.count; i++) {
    Json *entry = s->submission->members.items[i];
    table_put(&job->arena, &s->entries, pool_string(&s->ids, entry->key), NULL, entry);
  }
  return s;
}

static Claim read_claim(Job *job, Scoring *s, const Task *task) {
  const TaskOptions *options = &job->options.tasks;
  if (options->baseline && strcmp(options->baseline, "always-violated") == 0)
    return claim_of_trace(&s->scratch, NULL, task, NULL);
  const Json *entry = table_get(&s->entries, pool_string(&s->ids, task->id), NULL);
  s->answered += entry != NULL;
  Sources sources = {.arena = &s->entry_arena};
  if (options->completions) {
    entry = entry && entry->kind == JSON_STRING ? completion_read(&sources, entry->text) : NULL;
    s->is_unparseable = !entry;
  } else if (entry && entry->kind == JSON_OBJECT) {
    const char *start = sources_text(&job->sources, entry->span.start);
    entry = entry_read(&sources, start, start + (entry->span.end - entry->span.start));
    // It earns nothing, whatever it meant to say.
    if (!entry) return (Claim){.is_violated = true, .problem = "the entry is not valid JSON"};
  }
  return claim_read(&s->scratch, &sources, task, entry);
}

// The `bfs` baseline hands in the checker's trace, which is then replayed like any other.
static Claim claim_of_search(Job *job, Scoring *s, const Task *task) {
  const Check *check = &job->checker.current.check;
  if (!outcome_has_verdict(check)) task_refuse(&job->checker, task);
  Trace trace = task_counterexample(check);
  return trace.count > 0 ? claim_of_counterexample(&s->scratch, &job->checker, trace)
                         : claim_read(&s->scratch, NULL, task, NULL);
}

// Returns why the finished replay earns nothing, or NULL.
static const char *judge_replay(Job *job, Scoring *s, const Task *task) {
  const Check *check = &job->checker.current.check;
  if (check->outcome.verdict == VERDICT_BAD_SPEC && !check_model(check))
    task_refuse(&job->checker, task);
  const char *problem = outcome_replay_problem(&s->scratch, &job->checker);
  if (outcome_is_open(check))
    report_warning(&job->sources, "CUT_SHORT", NO_SPAN,
                   "the claim on `%s` earns nothing, though it may be right: %s", task->id,
                   problem);
  if (problem || outcome_breaks_invariant(check)) return problem;
  return "the trace replays, but its last state does not break the invariant";
}

// Returns false if it has to wait for a check.
static bool score_task(Job *job, Scoring *s, const Task *task) {
  const char *baseline = job->options.tasks.baseline;
  if (s->phase == PHASE_READ && baseline && strcmp(baseline, "bfs") == 0) {
    task_begin_check(&job->checker, task, NULL);
    s->phase = PHASE_SEARCH;
  }
  if (s->phase == PHASE_SEARCH && !checker_run(&job->checker)) return false;
  if (s->phase != PHASE_REPLAY) {
    s->claim = (s->phase == PHASE_SEARCH ? claim_of_search : read_claim)(job, s, task);
    if (s->claim.trace) task_begin_check(&job->checker, task, s->claim.trace);
    s->phase = PHASE_REPLAY;
  }
  if (s->claim.trace && !checker_run(&job->checker)) return false;
  const char *problem = s->claim.trace ? judge_replay(job, s, task) : s->claim.problem;
  if (!problem && task->label == LABEL_SAFE)
    report_warning(&job->sources, "WRONG_LABEL", NO_SPAN,
                   "the task `%s` is labelled safe, but this trace breaks it", task->id)
        ->hint = "correct its \"violated\", or leave that out to have it checked";
  ARENA_PUSH(&job->arena, s->judgements,
             (Judgement){task, s->claim.is_violated, s->claim.has_trace, s->is_unparseable,
                         problem ? pool_string(&s->ids, problem) : NULL, s->claim.length});
  arena_free(&s->scratch);
  s->phase = PHASE_READ;
  return true;
}

// Both count as "safe", which would pass for a score of 0.5.
static void warn_of_gaps(Job *job, const Scoring *s) {
  if (!s->submission) return;
  if (s->answered < s->judgements.count)
    report_warning(&job->sources, "UNANSWERED", NO_SPAN,
                   "%u of the %u tasks have no entry, and count as predicted safe",
                   (unsigned)(s->judgements.count - s->answered), (unsigned)s->judgements.count)
        ->hint =
        s->answered == 0 ? "are these the right tasks? Name their file with --tasks" : NULL;
  for (uint32_t i = 0; i < s->submission->members.count && !job->options.tasks.completions; i++) {
    if (s->submission->members.items[i]->kind != JSON_STRING) continue;
    report_warning(&job->sources, "UNANSWERED", s->submission->members.items[i]->key_span,
                   "an entry that is text counts as predicted safe")
        ->hint = "to read a language model's replies, add --completions";
    return;
  }
}

static void report(Job *job, const Scoring *s) {
  check_lift_limits(&job->check);
  warn_of_gaps(job, s);
  bool has_completions = job->options.tasks.completions;
  if (scores_balanced_accuracy(s->judgements) < job->options.min_score)
    job->exit_code = EXIT_REFUTED;
  if (!job->options.json) {
    job_warn(job, &job->err);
    scores_write_text(s->judgements, has_completions, &job->out);
    if (job->exit_code)
      text_format(&job->out, "\nBelow the threshold of %g\n", job->options.min_score);
    return;
  }
  JsonReport json = job_open_json(job, &job->out, true);
  json_number(&json.json, "exit_code", (uint64_t)job->exit_code);
  scores_write_json(s->judgements, has_completions, &json.json);
  json_report_warnings(&json);
  json_close_object(&json.json);
}

bool command_score(Job *job) {
  full_edition_only();
  if (!job->state) job->state = scoring_new(job);
  Scoring *s = job->state;
  const Tasks *tasks = job_gather_tasks(job, &s->source, true);
  if (!tasks) return false;
  while ((job->items_done = s->judgements.count) < tasks->count) {
    context_poll(&job->cx);
    if (!score_task(job, s, &tasks->items[s->judgements.count]) || job_slice_is_over(job))
      return false;
  }
  checker_free(&job->checker);
  report(job, s);
  return true;
}
