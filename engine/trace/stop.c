// Names the reasons to stop, and says which of them a fault or a doubt is.
#include "trace/stop.h"

const char *stop_name(Stop stop) {
  static const char *const NAMES[] = {
#define X(name, spelling) spelling,
    STOP_REASONS(X)
#undef X
  };
  return NAMES[stop];
}

Stop stop_for_fault(FaultKind fault) {
  switch (fault) {
  case FAULT_TOO_LARGE: return STOP_TOO_LARGE;
  case FAULT_UNSUPPORTED: return STOP_UNSUPPORTED;
  case FAULT_MEMORY: return STOP_MAX_MEMORY;
  case FAULT_TIMEOUT: return STOP_TIMEOUT;
  case FAULT_CANCELLED: return STOP_CANCELLED;
  case FAULT_ORDER: return STOP_ORDER;
  default: return STOP_ERROR;
  }
}

Stops stops_for_doubts(const Doubts *doubts) {
  return (doubts->order ? STOP_BIT(STOP_ORDER) : 0) |
         (doubts->effect ? STOP_BIT(STOP_EFFECTS) : 0) |
         (doubts->assumption ? STOP_BIT(STOP_ASSUMPTION) : 0);
}
