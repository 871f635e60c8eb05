// Tells from a hand-in's digests, settings and traces which exercises it was written for.
#include "teach/provenance.h"

#include "teach/names.h"

#include <string.h>

bool answers_other_version(const HandIn *hand_in, const Exercise *exercise) {
  const Json *digest = json_get(hand_in->digests, exercise->id);
  return digest && (digest->kind != JSON_STRING || strcmp(digest->text, exercise->digest) != 0);
}

static bool has_same_digests(const HandIn *hand_in, const Worksheet *worksheet) {
  for (uint32_t i = 0; i < worksheet->exercises.count; i++) {
    const Exercise *exercise = &worksheet->exercises.items[i];
    if (!json_get(hand_in->digests, exercise->id) || answers_other_version(hand_in, exercise))
      return false;
  }
  return hand_in->digests->members.count == worksheet->exercises.count;
}

const char *answers_other_tasks(Arena *arena, const HandIn *hand_in, const Worksheet *worksheet) {
  if (!worksheet->is_generated) return NULL;
  if (hand_in->digests) {
    if (has_same_digests(hand_in, worksheet)) return NULL;
    if (!hand_in->settings) return "it answers other tasks than these";
    if (worksheet->settings && strcmp(hand_in->settings, worksheet->settings) == 0)
      return "its tasks came from another seed, or another version of Statewalk";
    return arena_format(arena, "it answers other tasks, which were set with `%s`",
                        hand_in->settings);
  }
  const char *stray = hand_in_stray_answer(hand_in, worksheet);
  if (stray) return arena_format(arena, "it answers `%s`, which is not among these tasks", stray);
  if (worksheet->student &&
      strcmp(name_seed(arena, worksheet->student), name_seed(arena, hand_in->name)) != 0)
    return arena_format(arena, "these tasks were made for `%s`, and its name gives others",
                        worksheet->student);
  return NULL;
}

bool trace_is_foreign(const Json *trace, const Model *model) {
  const Json *states = json_get(trace, "states") ? json_get(trace, "states") : trace;
  if (!states || states->kind != JSON_ARRAY || states->members.count == 0) return false;
  const Json *state = states->members.items[0];
  bool is_labelled = states == trace && json_get(state, "label");
  if (states == trace) state = json_get(state, "state");
  for (uint32_t i = 0; state && state->kind == JSON_OBJECT && i < state->members.count; i++) {
    const char *key = state->members.items[i]->key;
    bool is_known = *key == '#' || strncmp(key, "mbt::", 5) == 0;
    for (uint32_t j = 0; j < model->variables.count; j++) {
      const Variable *variable = &model->variables.items[j];
      is_known |= strcmp(variable->name, key) == 0 || strcmp(variable->short_name, key) == 0;
    }
    if (!is_known) return true;
  }
  return is_labelled && state && state->kind == JSON_OBJECT &&
         state->members.count < model->variables.count;
}
