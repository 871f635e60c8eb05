// Counts the judgements of a submission, and writes the figures that follow from them.
#include "teach/scores.h"

#include <string.h>

enum { MOST_NAMED_TASKS = 10 };

typedef enum {
  TRUE_POSITIVE,
  FALSE_POSITIVE,
  TRUE_NEGATIVE,
  FALSE_NEGATIVE,
  UNREPLAYED,
  OUTCOME_COUNT
} Outcome;

typedef struct {
  uint32_t outcomes[OUTCOME_COUNT];
  uint32_t tasks, violated, safe, correct, claimed, replayed, unparseable;
} Tally;

static Outcome outcome_of(const Judgement *one) {
  if (one->task->label == LABEL_SAFE) return one->is_claimed ? FALSE_POSITIVE : TRUE_NEGATIVE;
  if (!one->is_claimed) return FALSE_NEGATIVE;
  return one->problem ? UNREPLAYED : TRUE_POSITIVE;
}

// Of one shape, or of all if that is NULL.
static Tally tally(Judgements all, const char *shape) {
  Tally t = {0};
  for (uint32_t i = 0; i < all.count; i++) {
    const Judgement *one = &all.items[i];
    if (shape && strcmp(shape, one->task->shape) != 0) continue;
    t.outcomes[outcome_of(one)]++;
    t.tasks++;
    t.violated += one->task->label == LABEL_VIOLATED;
    t.claimed += one->is_claimed;
    t.replayed += !one->problem;
    t.unparseable += one->is_unparseable;
  }
  t.safe = t.tasks - t.violated;
  t.correct = t.outcomes[TRUE_POSITIVE] + t.outcomes[TRUE_NEGATIVE];
  return t;
}

static double share(uint64_t part, uint64_t whole) {
  return whole > 0 ? (double)part / (double)whole : 0;
}

// One division, so that a score that equals a threshold is not rounded to below it.
static double balanced_accuracy(Tally t) {
  uint64_t violated = MAX(t.violated, 1);
  uint64_t safe = MAX(t.safe, 1);
  return share(t.outcomes[TRUE_POSITIVE] * safe + t.outcomes[TRUE_NEGATIVE] * violated,
               2 * violated * safe);
}

double scores_balanced_accuracy(Judgements all) { return balanced_accuracy(tally(all, NULL)); }

static bool is_first_of_shape(Judgements all, uint32_t index) {
  uint32_t at = 0;
  while (strcmp(all.items[at].task->shape, all.items[index].task->shape) != 0) at++;
  return at == index;
}

static void write_fraction(JsonWriter *json, const char *key, double value) {
  text_format(json_begin_value(json, key), "%.15g", value);
}

static void write_judgement(JsonWriter *json, const Judgement *one) {
  static const char *const NAMES[] = {"true_positive", "false_positive", "true_negative",
                                      "false_negative", "false_negative_unreplayed"};
  json_open_object(json, NULL, JSON_INLINE);
  json_string(json, "id", one->task->id);
  json_string(json, "shape", one->task->shape);
  json_string(json, "difficulty", one->task->difficulty);
  json_bool(json, "predicted_violated", one->is_claimed);
  json_bool(json, "credited_detection", outcome_of(one) == TRUE_POSITIVE);
  json_string(json, "outcome", NAMES[outcome_of(one)]);
  json_open_object(json, "trace", JSON_INLINE);
  json_bool(json, "supplied", one->has_trace);
  json_bool(json, "valid", !one->problem);
  if (one->problem) json_string(json, "reason", one->problem);
  if (!one->problem) json_number(json, "length", one->length);
  json_close_object(json);
  json_close_object(json);
}

void scores_write_json(Judgements all, bool has_completions, JsonWriter *json) {
  Tally t = tally(all, NULL);
  json_number(json, "n_tasks", t.tasks);
  write_fraction(json, "balanced_accuracy", balanced_accuracy(t));
  write_fraction(json, "accuracy", share(t.correct, t.tasks));
  write_fraction(json, "accuracy_ignoring_replay",
                 share(t.correct + t.outcomes[UNREPLAYED], t.tasks));
  write_fraction(json, "recall_violated", share(t.outcomes[TRUE_POSITIVE], t.violated));
  write_fraction(json, "recall_safe", share(t.outcomes[TRUE_NEGATIVE], t.safe));
  json_number(json, "true_positives", t.outcomes[TRUE_POSITIVE]);
  json_number(json, "false_positives", t.outcomes[FALSE_POSITIVE]);
  json_number(json, "false_negatives", t.violated - t.outcomes[TRUE_POSITIVE]);
  json_number(json, "true_negatives", t.outcomes[TRUE_NEGATIVE]);
  json_number(json, "detections_claimed", t.claimed);
  json_number(json, "valid_counterexamples", t.replayed);
  json_number(json, "unreplayed_claims", t.claimed - t.replayed);
  write_fraction(json, "trivial_always_safe_accuracy", share(t.safe, t.tasks));
  if (has_completions) json_number(json, "n_unparseable", t.unparseable);
  json_open_object(json, "by_shape", JSON_LINES);
  for (uint32_t i = 0; i < all.count; i++) {
    if (!is_first_of_shape(all, i)) continue;
    Tally part = tally(all, all.items[i].task->shape);
    json_open_object(json, all.items[i].task->shape, JSON_INLINE);
    json_number(json, "n", part.tasks);
    json_number(json, "correct", part.correct);
    json_close_object(json);
  }
  json_close_object(json);
  json_open_array(json, "per_task", JSON_LINES);
  for (uint32_t i = 0; i < all.count; i++) write_judgement(json, &all.items[i]);
  json_close_array(json);
}

static void write_row(Text *out, const char *name, uint32_t part, uint32_t whole) {
  text_format(out, "  %-26s %.3f  %u of %u\n", name, share(part, whole), (unsigned)part,
              (unsigned)whole);
}

static void write_unreplayed(Judgements all, uint32_t count, Text *out) {
  if (count > 0) text_add(out, "\nClaims that did not replay:\n");
  for (uint32_t i = 0, named = 0; i < all.count && named < MOST_NAMED_TASKS; i++) {
    const Judgement *one = &all.items[i];
    if (!one->is_claimed || !one->problem) continue;
    named++;
    text_add(out, "  ");
    text_visible(out, one->task->id, strlen(one->task->id));
    text_add(out, ": ");
    text_visible(out, one->problem, strlen(one->problem));
    text_char(out, '\n');
  }
  if (count > MOST_NAMED_TASKS)
    text_format(out, "  and %u more, which --json lists\n", (unsigned)count - MOST_NAMED_TASKS);
}

void scores_write_text(Judgements all, bool has_completions, Text *out) {
  Tally t = tally(all, NULL);
  text_format(out, "Balanced accuracy %.3f, on ", balanced_accuracy(t));
  text_count(out, t.tasks, "task");
  text_char(out, '\n');
  write_row(out, "accuracy", t.correct, t.tasks);
  write_row(out, "accuracy ignoring replay", t.correct + t.outcomes[UNREPLAYED], t.tasks);
  write_row(out, "recall of violated tasks", t.outcomes[TRUE_POSITIVE], t.violated);
  write_row(out, "recall of safe tasks", t.outcomes[TRUE_NEGATIVE], t.safe);
  write_row(out, "claims that replay", t.replayed, t.claimed);
  write_row(out, "accuracy of \"always safe\"", t.safe, t.tasks);
  if (has_completions) write_row(out, "replies with no answer", t.unparseable, t.tasks);
  text_add(out, "\nCorrect, by shape:\n");
  for (uint32_t i = 0; i < all.count; i++) {
    if (!is_first_of_shape(all, i)) continue;
    const char *shape = all.items[i].task->shape;
    Tally part = tally(all, shape);
    text_format(out, "  %4u of %-4u ", (unsigned)part.correct, (unsigned)part.tasks);
    text_visible(out, shape, strlen(shape));
    text_char(out, '\n');
  }
  write_unreplayed(all, t.claimed - t.replayed, out);
}
