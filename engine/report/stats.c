// Writes the counters of a search, and what each action and property cost it.
#include "report/stats.h"

#include "fast/tuning.h"

#include <inttypes.h>
#include <string.h>

// Returns the cost of an owner that has any, and else NULL.
static const Cost *cost_of(const Result *result, uint32_t owner) {
  const Cost *costs = result->counters->costs;
  bool has_cost = costs && result->cost_owners.items[owner] &&
                  (costs[owner].visits > 0 || costs[owner].milliseconds > 0);
  return has_cost ? &costs[owner] : NULL;
}

static uint64_t hits_of(const Cost *cost) { return cost->visits - MIN(cost->misses, cost->visits); }

void stats_write_json(JsonReport *report, const Result *result) {
  if (!result->counters) return;
  JsonWriter *json = &report->json;
  json_open_object(json, "stats", JSON_LINES);
#define X(name) json_number(json, #name, result->counters->name);
  FAST_COUNTERS(X)
#undef X
  json_number(json, "audited_states", result->audited);
  json_open_array(json, "actions", JSON_LINES);
  for (uint32_t i = 0; i < result->cost_owners.count; i++) {
    const Cost *cost = cost_of(result, i);
    if (!cost) continue;
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "name", result->cost_owners.items[i]);
    json_number(json, "cache_hits", hits_of(cost));
    json_number(json, "cache_misses", cost->misses);
    json_number(json, "evaluation_microseconds", (uint64_t)(cost->milliseconds * 1000));
    json_close_object(json);
  }
  json_close_array(json);
  json_close_object(json);
}

void stats_write_text(Text *out, const Result *result) {
  if (!result->counters) return;
#define X(name) text_format(out, "  %-18s %" PRIu64 "\n", #name, result->counters->name);
  FAST_COUNTERS(X)
#undef X
  text_format(out, "  %-18s %" PRIu32 "\n", "audited_states", result->audited);
  bool has_heading = false;
  for (uint32_t i = 0; i < result->cost_owners.count; i++) {
    const Cost *cost = cost_of(result, i);
    if (!cost) continue;
    if (!has_heading)
      text_format(out, "\n  %12s %12s %14s  action or property\n", "cache hits", "misses",
                  "evaluation, ms");
    has_heading = true;
    const char *name = result->cost_owners.items[i];
    text_format(out, "  %12" PRIu64 " %12" PRIu64 " %14.1f  ", hits_of(cost), cost->misses,
                cost->milliseconds);
    text_visible(out, name, strlen(name));
    text_char(out, '\n');
  }
}
