#include "report/stats.h"

#include <inttypes.h>

void stats_write_json(JsonReport *report, Search *search, const Result *result) {
  json_open_object(&report->json, "stats", JSON_LINES);
#define X(name) json_number(&report->json, #name, search_counters(search)->name);
  FAST_COUNTERS(X)
#undef X
  json_number(&report->json, "audited_states", result->audited);
  json_close_object(&report->json);
}

void stats_write_text(Text *out, Search *search, const Result *result) {
#define X(name) text_format(out, "  %-18s %" PRIu64 "\n", #name, search_counters(search)->name);
  FAST_COUNTERS(X)
#undef X
  text_format(out, "  %-18s %" PRIu32 "\n", "audited_states", result->audited);
}
