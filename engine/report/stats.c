#include "report/stats.h"

#include <inttypes.h>
#include <string.h>

// Returns the cost of a payer that has any, and else NULL.
static const Cost *cost_of(const Search *search, uint32_t payer) {
  const Cost *costs = search_counters(search)->costs;
  bool has_cost = costs && search_payer_name(search, payer) &&
                  (costs[payer].visits > 0 || costs[payer].milliseconds > 0);
  return has_cost ? &costs[payer] : NULL;
}

static uint64_t hits_of(const Cost *cost) { return cost->visits - MIN(cost->misses, cost->visits); }

void stats_write_json(JsonReport *report, Search *search, const Result *result) {
  JsonWriter *json = &report->json;
  json_open_object(json, "stats", JSON_LINES);
#define X(name) json_number(json, #name, search_counters(search)->name);
  FAST_COUNTERS(X)
#undef X
  json_number(json, "audited_states", result->audited);
  json_open_array(json, "actions", JSON_LINES);
  for (uint32_t i = 0; i < search_payer_count(search); i++) {
    const Cost *cost = cost_of(search, i);
    if (!cost) continue;
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "name", search_payer_name(search, i));
    json_number(json, "cache_hits", hits_of(cost));
    json_number(json, "cache_misses", cost->misses);
    json_number(json, "evaluation_microseconds", (uint64_t)(cost->milliseconds * 1000));
    json_close_object(json);
  }
  json_close_array(json);
  json_close_object(json);
}

void stats_write_text(Text *out, Search *search, const Result *result) {
#define X(name) text_format(out, "  %-18s %" PRIu64 "\n", #name, search_counters(search)->name);
  FAST_COUNTERS(X)
#undef X
  text_format(out, "  %-18s %" PRIu32 "\n", "audited_states", result->audited);
  bool has_heading = false;
  for (uint32_t i = 0; i < search_payer_count(search); i++) {
    const Cost *cost = cost_of(search, i);
    if (!cost) continue;
    if (!has_heading)
      text_format(out, "\n  %12s %12s %14s  action or property\n", "cache hits", "misses",
                  "evaluation, ms");
    has_heading = true;
    const char *name = search_payer_name(search, i);
    text_format(out, "  %12" PRIu64 " %12" PRIu64 " %14.1f  ", hits_of(cost), cost->misses,
                cost->milliseconds);
    text_visible(out, name, strlen(name));
    text_char(out, '\n');
  }
}
