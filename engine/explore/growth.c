// When a limit ends a search, names the variables that seem to have no bound: those whose
// largest value rises from a third of the depth to two thirds, and again to the end.
#include "explore/search_state.h"

enum { STAGES = 3, SAMPLE = 1024 };

// A measure that rises with a number's distance from zero and with a collection's content.
static double magnitude(const Values *values, Value value) {
  if (is_small(value)) return small_int(value) < 0 ? -(double)small_int(value) : small_int(value);
  Kind kind = kind_of(values, value);
  if (kind == KIND_BOOL || kind == KIND_STRING) return 0;
  const Object *object = object_of(values, value);
  if (kind == KIND_INT)
    return 4294967296.0 * (object->count - 1) + object->items[object->count - 1];
  double sum = kind == KIND_MAP ? magnitude(values, object->shape) : 0;
  for (uint32_t i = 0; i < object->count; i++) {
    sum += magnitude(values, object->items[i]) + (kind == KIND_LIST || kind == KIND_SET);
  }
  return sum;
}

static void measure(Search *search, StateId start, StateId end, double *largest) {
  uint64_t samples = MIN(end - start, SAMPLE);
  for (uint64_t i = 0; i < samples; i++) {
    const Value *state = search_decode(search, end - 1 - (StateId)(i * (end - start) / samples));
    for (uint32_t v = 0; v < search->model->variables.count; v++) {
      largest[v] = MAX(largest[v], magnitude(search->plain->values, state[v]));
    }
  }
}

Strings growing_variables(Search *search) {
  Strings names = {0};
  uint32_t count = search->model->variables.count;
  if (search->levels.count <= STAGES) return names;
  uint64_t levels = search->levels.count - 1;
  double *largest = memory_new(search->cx, (size_t)STAGES * count, sizeof *largest);
  for (uint32_t stage = 0; stage < STAGES; stage++) {
    measure(search, level_start(search, (uint32_t)(levels * stage / STAGES)),
            level_start(search, (uint32_t)(levels * (stage + 1) / STAGES)),
            largest + (size_t)stage * count);
  }
  for (uint32_t v = 0; v < count; v++) {
    if (largest[v] < largest[count + v] && largest[count + v] < largest[2 * count + v]) {
      ARENA_PUSH(search->model->arena, names, search->model->variables.items[v].short_name);
    }
  }
  memory_free(search->cx, largest);
  return names;
}
