#include "teach/exercise_check.h"

#include <string.h>

enum { MOST_NAMED_STEPS = 12 };

static void add_files(Order *order, SpecFiles files) {
  for (uint32_t i = 0; i < files.count; i++)
    order_file(order, files.items[i].path, files.items[i].text);
}

static void add_settings(Order *order, Settings settings, Settings overriding, unsigned roles) {
  for (uint32_t i = 0; i < settings.count; i++) {
    const Setting *setting = &settings.items[i];
    // Of two values for one constant the later counts, and the other constants stay.
    bool is_overridden =
        strcmp(setting->option, "const") != 0 && settings_have(overriding, setting->option);
    if (setting->role & (roles | ROLE_MACHINE) && !is_overridden) order_word(order, setting->word);
  }
}

Order exercise_order(Job *job, const Exercise *exercise, const char *command,
                     const Variant *variant, unsigned roles) {
  Order order = order_new(job, &job->arena, command, exercise->entry->path);
  Variant changes = variant ? *variant : (Variant){0};
  order_word(&order, "--itf-values");
  if (job->options.explain) order_word(&order, "--explain");
  if (!exercise->is_standalone) order_our_spells(&order);
  add_files(&order, exercise->files);
  add_files(&order, changes.files);
  add_settings(&order, exercise->settings, changes.settings, roles);
  add_settings(&order, changes.settings, (Settings){0}, roles);
  return order;
}

static const char *describe_trace(Arena *arena, const char *name, const Json *property) {
  const Json *trace = json_get(property, "counterexample");
  if (!trace || trace->kind != JSON_ARRAY) return NULL;
  Text text = {.cx = arena->cx};
  text_format(&text, name ? "`%s` fails" : "there is a deadlock%s", name ? name : "");
  if (trace->members.count == 1) text_add(&text, " at the start");
  for (uint32_t i = 1; i < trace->members.count && i <= MOST_NAMED_STEPS; i++)
    text_format(&text, "%s%s", i == 1 ? " after " : ", ",
                outcome_text(trace->members.items[i], "label"));
  if (trace->members.count > MOST_NAMED_STEPS + 1) text_add(&text, " and more");
  return text_keep(&text, arena);
}

const char *exercise_describe(Arena *arena, const Exercise *exercise, const Json *result) {
  const Json *errors = json_get(result, "errors");
  const char *found = errors && errors->members.count > 0
                          ? outcome_text(errors->members.items[0], "message")
                          : NULL;
  for (int i = 0; i < 2; i++) {
    const Json *properties = json_get(result, i == 0 ? "invariants" : "temporal");
    for (uint32_t j = 0; properties && j < properties->members.count && !found; j++) {
      const Json *property = properties->members.items[j];
      found = describe_trace(
          arena, exercise->kind == EXERCISE_INVARIANT ? "the invariant" : property->key, property);
    }
  }
  if (!found) found = describe_trace(arena, "the goal", json_get(result, "liveness"));
  if (!found) found = describe_trace(arena, NULL, json_get(result, "deadlock"));
  if (!found) found = outcome_reason(result);
  // The advice that follows these is to choose other options, which an exercise fixes.
  const char *stop = outcome_text(result, "stop");
  if (strcmp(stop, "assumption") == 0 || strcmp(stop, "order") == 0) {
    const char *advice = strstr(found, ": ");
    if (advice) found = arena_string(arena, found, (size_t)(advice - found));
  }
  bool is_open = strcmp(outcome_text(result, "verdict"), "UNDETERMINED") == 0;
  return arena_format(arena, "%s%s", is_open ? "UNDETERMINED: " : "", found);
}

static const char *refusal(Job *job, const Exercise *exercise, const Variant *variant,
                           const char *reason) {
  return arena_format(&job->arena, "the exercise `%s` cannot be marked%s%s%s: %s", exercise->id,
                      variant ? " in its variant `" : "", variant ? variant->name : "",
                      variant ? "`" : "", reason);
}

void exercise_refuse(Job *job, const Exercise *exercise, const Variant *variant, const char *reason,
                     const char *hint) {
  report_error(&job->sources, "EXERCISE", variant ? variant->span : exercise->span, "%s",
               refusal(job, exercise, variant, reason))
      ->hint = hint;
  report_stop(&job->sources);
}

void exercise_refuse_outcome(Job *job, const Exercise *exercise, const Variant *variant,
                             const Json *result) {
  const char *reason = exercise_describe(&job->arena, exercise, result);
  if (errand_blames_spec(job, result))
    exercise_refuse(job, exercise, variant, reason, "correct it in the teacher's copy");
  errand_refuse(job, result, "EXERCISE", refusal(job, exercise, variant, reason), NULL);
}
