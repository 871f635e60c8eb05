#include "symbolic/symbolic.h"

struct Symbolic {
  Result result;
  Proof proof;
};

Symbolic *symbolic_new(Plain *plain, SearchOptions options, bool keeps_script) {
  (void)keeps_script;
  Symbolic *symbolic = NEW(plain->rt->model->arena, Symbolic);
  symbolic->proof.reason = "the symbolic engine is not built yet";
  symbolic->result = (Result){.stop = STOP_SOLVER, .symbolic = &symbolic->proof};
  result_add_properties(&symbolic->result, plain->rt->model, options.deadlock);
  return symbolic;
}

bool symbolic_run(Symbolic *symbolic, double until) { return symbolic && until > 0; }
Result *symbolic_result(Symbolic *symbolic) { return &symbolic->result; }
const char *symbolic_query(const Symbolic *symbolic) {
  (void)symbolic;
  return NULL;
}
void symbolic_reply(Symbolic *symbolic, const char *bytes, size_t size) {
  (void)symbolic, (void)bytes, (void)size;
}
void symbolic_deny(Symbolic *symbolic, const char *reason) { (void)symbolic, (void)reason; }
