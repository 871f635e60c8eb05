// An engine whose result is known from the start.
#include "check/assumptions_engine.h"

#include "base/edition.h"

typedef struct {
  Engine engine;
  Result result;
} Assuming;

static bool run(Engine *engine, double until) {
  (void)engine;
  (void)until;
  return true;
}

static Result *result_of(Engine *engine) { return &((Assuming *)engine)->result; }

static Progress progress(const Engine *engine) {
  (void)engine;
  return (Progress){.unit = COUNTS_NOTHING};
}

Engine *assumptions_engine_start(Plain *plain, const EngineOptions *options) {
  full_edition_only();
  (void)options;
  const Model *model = plain->rt->model;
  Assuming *self = NEW(model->arena, Assuming);
  Result *result = &self->result;
  self->engine = (Engine){.run = run, .result = result_of, .progress = progress};
  *result = (Result){.stop = STOP_EXHAUSTED, .doubts = &plain->rt->doubts};
  result_add_properties(result, model, false);
  if (result->properties.count == model->postconditions.count) {
    result->assumptions_only = result->properties.count == 0 ? model->assumptions.count : 0;
    result->needs_no_property = result->assumptions_only > 0;
  } else {
    result->stop = STOP_ERROR;
    result->fault = fault_of_no_start(model);
  }
  return &self->engine;
}
