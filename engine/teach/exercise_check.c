// Turns an exercise's files and options into a check, and that check's findings into a sentence.
#include "teach/exercise_check.h"

#include <string.h>

enum { MOST_NAMED_STEPS = 12 };

static void add_files(Checker *checker, SpecFiles files) {
  for (uint32_t i = 0; i < files.count; i++)
    checker_add_file(checker, files.items[i].path, files.items[i].text);
}

static void add_settings(Checker *checker, Settings settings, Settings overriding, unsigned roles) {
  for (uint32_t i = 0; i < settings.count; i++) {
    const Setting *setting = &settings.items[i];
    // Of two values for one constant the later counts, and the other constants stay.
    bool is_overridden =
        strcmp(setting->option, "const") != 0 && settings_have(overriding, setting->option);
    if (setting->role & (roles | ROLE_MACHINE) && !is_overridden)
      checker_set(checker, setting->flag, setting->value);
  }
}

CheckRequest *exercise_begin_check(Checker *checker, const Exercise *exercise, Purpose purpose,
                                   const Variant *variant, unsigned roles) {
  CheckRequest *request = checker_begin(checker, purpose, exercise->entry->path);
  Variant changes = variant ? *variant : (Variant){0};
  checker->current.adds_library = !exercise->is_standalone;
  add_files(checker, exercise->files);
  add_files(checker, changes.files);
  add_settings(checker, exercise->settings, changes.settings, roles);
  add_settings(checker, changes.settings, (Settings){0}, roles);
  return request;
}

void exercise_observe_reachable(Checker *checker, const Exercise *exercise,
                                const Variant *variant) {
  Reachables goals = variant ? variant->reachable : exercise->reachable;
  for (uint32_t i = 0; i < goals.count; i++)
    checker_set(checker, "--observation", goals.items[i].expression);
}

static const char *describe_trace(Arena *arena, const Exercise *exercise,
                                  const Property *property) {
  Text text = {.cx = arena->cx};
  if (property->kind == PROPERTY_DEADLOCK) {
    text_add(&text, "there is a deadlock");
  } else {
    text_format(&text, "`%s` fails",
                property->kind == PROPERTY_GOAL        ? "the goal"
                : exercise->kind == EXERCISE_INVARIANT ? "the invariant"
                                                       : property->entry->name);
  }
  Trace trace = property->trace;
  if (trace.count == 1) text_add(&text, " at the start");
  for (uint32_t i = 1; i < trace.count && i <= MOST_NAMED_STEPS; i++) {
    const char *label = trace.items[i].label;
    text_format(&text, "%s%s", i == 1 ? " after " : ", ", label ? label : "");
  }
  if (trace.count > MOST_NAMED_STEPS + 1) text_add(&text, " and more");
  return text_keep(&text, arena);
}

static const char *first_finding(Checker *checker, const Exercise *exercise) {
  const Check *check = &checker->current.check;
  if (check->outcome.has_failed) return outcome_error(check);
  for (uint32_t i = 0; i < check->result->properties.count; i++) {
    const Property *property = &check->result->properties.items[i];
    if (property->kind != PROPERTY_OBSERVATION && property->trace.count > 0)
      return describe_trace(checker->caller->arena, exercise, property);
  }
  return outcome_reason(checker);
}

const char *exercise_describe(Checker *checker, const Exercise *exercise) {
  const Check *check = &checker->current.check;
  const char *found = first_finding(checker, exercise);
  // The advice that follows these is to choose other options, which an exercise fixes.
  bool has_advice = check->outcome.stop == STOP_ASSUMPTION || check->outcome.stop == STOP_ORDER;
  const char *advice = has_advice ? strstr(found, ": ") : NULL;
  return arena_format(checker->caller->arena, "%s%.*s",
                      outcome_is_open(check) ? "UNDETERMINED: " : "",
                      (int)(advice ? (size_t)(advice - found) : strlen(found)), found);
}

static const char *refusal(Sources *sources, const Exercise *exercise, const Variant *variant,
                           const char *reason) {
  return arena_format(sources->arena, "the exercise `%s` cannot be marked%s%s%s: %s", exercise->id,
                      variant ? " in its variant `" : "", variant ? variant->name : "",
                      variant ? "`" : "", reason);
}

void exercise_refuse(Sources *sources, const Exercise *exercise, const Variant *variant,
                     const char *reason, const char *hint) {
  report_error(sources, "EXERCISE", variant ? variant->span : exercise->span, "%s",
               refusal(sources, exercise, variant, reason))
      ->hint = hint;
  report_stop(sources);
}

void exercise_refuse_outcome(Checker *checker, const Exercise *exercise, const Variant *variant) {
  const char *reason = exercise_describe(checker, exercise);
  if (outcome_blames_spec(&checker->current.check))
    exercise_refuse(checker->caller, exercise, variant, reason, "correct it in the teacher's copy");
  outcome_refuse(checker, "EXERCISE", refusal(checker->caller, exercise, variant, reason), NULL);
}
