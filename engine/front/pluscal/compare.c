// Compares two translations by their outlines, and carries our map over to the other.
#include "front/pluscal/compare.h"

#include "front/pluscal/outline.h"

typedef struct {
  const PcalToken *our_tokens, *their_tokens;
  const SourceOrigin **our_origins, **their_origins; // by token
  bool has_moved_assertion;
} Matcher;

static const SourceOrigin **origins_by_token(Translator *t, PcalTokens tokens, SourceMap map) {
  const SourceOrigin **origins = NEW_ARRAY(&t->arena, const SourceOrigin *, tokens.count);
  for (uint32_t i = 0, entry = 0; i < tokens.count; i++) {
    while (entry + 1 < map.count && map.items[entry].span.end <= tokens.items[i].span.start)
      entry++;
    origins[i] = map.items[entry].origin;
  }
  return origins;
}

static bool is_assertion_message(const char *word) {
  static const char START[] = "\"Failure of assertion at line ";
  return strncmp(word, START, strlen(START)) == 0;
}

static bool match_word(Matcher *m, OutlineWord ours, OutlineWord theirs) {
  if (strcmp(ours.word, theirs.word) != 0) {
    if (!is_assertion_message(ours.word) || !is_assertion_message(theirs.word)) return false;
    m->has_moved_assertion = true;
  }
  if (ours.token && theirs.token)
    m->their_origins[theirs.token - m->their_tokens] = m->our_origins[ours.token - m->our_tokens];
  return true;
}

static bool match(Matcher *m, const Outline *ours, const Outline *theirs) {
  if (ours->words.count != theirs->words.count || ours->parts.count != theirs->parts.count ||
      strcmp(ours->junction ? ours->junction : "", theirs->junction ? theirs->junction : "") != 0)
    return false;
  for (uint32_t i = 0; i < ours->words.count; i++) {
    if (!match_word(m, ours->words.items[i], theirs->words.items[i])) return false;
  }
  for (uint32_t i = 0; i < ours->parts.count; i++) {
    if (!match(m, ours->parts.items[i], theirs->parts.items[i])) return false;
  }
  return true;
}

static bool ends_with_termination(Outlines units) {
  return units.count > 0 && pcal_is(units.items[units.count - 1]->first, "Termination");
}

// A token that has no match, such as a bullet, gets the origin of the one before it.
static SourceMap map_of(Translator *t, PcalTokens tokens, const SourceOrigin **origins,
                        const SourceOrigin *first) {
  SourceMap map = {0};
  const SourceOrigin *last = first;
  for (uint32_t i = 0; i + 1 < tokens.count; i++) {
    const PcalToken *token = &tokens.items[i];
    if (origins[i]) last = origins[i];
    bool opens = pcal_is_among(token, "/\\ \\/ (");
    if (origins[i] || !opens) ARENA_PUSH(&t->arena, map, (Generated){token->span, .origin = last});
  }
  return map;
}

Comparison pcal_compare(Translator *t, const Translation *ours, const FileLayout *layout) {
  const Source *file = t->file;
  PcalTokens our_tokens = pcal_lex(t, ours->text, 0, strlen(ours->text), 0);
  PcalTokens their_tokens =
      pcal_lex(t, file->text, layout->translation.start, layout->translation.end, file->base);
  Outlines our_units = pcal_outline(t, our_tokens);
  Outlines their_units = pcal_outline(t, their_tokens);
  // Versions differ in when they define this, and nothing else uses it.
  if (ends_with_termination(our_units) != ends_with_termination(their_units)) {
    our_units.count -= ends_with_termination(our_units);
    their_units.count -= ends_with_termination(their_units);
  }
  Matcher m = {our_tokens.items, their_tokens.items, origins_by_token(t, our_tokens, ours->map),
               NEW_ARRAY(&t->arena, const SourceOrigin *, their_tokens.count), false};
  for (uint32_t i = 0; i < MAX(our_units.count, their_units.count); i++) {
    if (i == their_units.count)
      return (Comparison){.name = our_units.items[i]->first->text,
                          .place = pcal_span(t, layout->end.start, layout->end.end)};
    const Outline *theirs = their_units.items[i];
    if (i == our_units.count || !match(&m, our_units.items[i], theirs))
      return (Comparison){.name = theirs->first->text, .place = theirs->first->span};
  }
  return (Comparison){true, m.has_moved_assertion,
                      .map = map_of(t, their_tokens, m.their_origins, m.our_origins[0])};
}
