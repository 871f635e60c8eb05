// A diagram as a Mermaid state diagram, cut to the size that Mermaid accepts.
#include "report/diagram.h"

#include "report/markup.h"

#include <ctype.h>
#include <string.h>

// Mermaid's default `maxTextSize`, which is counted here in bytes. A state diagram reaches it
// before any limit on edges.
enum { MOST_BYTES = 50 * 1000 };
// When labels are cut: the lengths that are tried, and the lines kept beside the verdict.
enum { LONGEST_CUT = 1024, SHORTEST_CUT = 32, MOST_NOTES = 20, NOTE_LENGTH = 250 };
#define UNCUT SIZE_MAX

static bool is_letter(char c) { return (unsigned char)c >= 0x80 || isalnum((unsigned char)c); }

static bool follows(const char *start, const char *at, const char *word) {
  size_t length = strlen(word);
  if ((size_t)(at - start) < length) return false;
  for (size_t i = 0; i < length; i++) {
    if (tolower((unsigned char)(at - length)[i]) != word[i]) return false;
  }
  return true;
}

// Mermaid's grammar, Markdown and HTML all read a label, so only the harmless is left as it is.
// Its lexer finds `direction LR` anywhere in a line, and `end note` anywhere in a note.
static bool is_harmless(const char *start, const char *at, uint32_t c) {
  if (c == '_') return at > start && is_letter(at[-1]) && is_letter(at[1]);
  if (c == ' ' || c >= 0x80) {
    bool is_private = c == 0xFB02 || c == 0xB6; // Mermaid's own stand-ins for `#` and `;`
    return !is_private && !follows(start, at, "direction") && !follows(start, at, "end") &&
           (c != ' ' || (at > start && at[1] && at[-1] != ' '));
  }
  return isalnum((int)c) || strchr(",=.()/'\"?", (int)c) ||
         (c == '-' && at > start && at[1] != '-');
}

static void add_text(Text *out, const char *text) {
  for (const char *at = text, *next = text; *at; at = next) {
    uint32_t c = markup_next(&next);
    if (is_harmless(text, at, c)) {
      text_code_point(out, c);
    } else {
      text_format(out, "#%u;", (unsigned)c);
    }
  }
}

// Joins the parts, and cuts the whole to `longest` bytes.
static void add_label(Text *out, const char *const *parts, uint32_t count, size_t longest) {
  Text label = {.cx = out->cx};
  for (uint32_t i = 0; i < count; i++) text_format(&label, "%s%s", i > 0 ? ", " : "", parts[i]);
  text_shorten(&label, longest);
  add_text(out, text_string(&label));
  text_free(&label);
}

static void write_node(Text *out, const DiagramNode *node, uint32_t id, size_t longest) {
  text_format(out, "    S%u : ", (unsigned)id);
  add_label(out, node->parts.items, node->parts.count, longest);
  if (node->parts.count == 0) text_add(out, "(no variables)");
  text_char(out, '\n');
  if (node->marks.count == 0 && !node->is_trap) return;
  text_format(out, "    note right of S%u : %s", (unsigned)id, node->is_trap ? "trap" : "");
  if (node->is_trap && node->marks.count > 0) text_add(out, ", ");
  add_label(out, node->marks.items, node->marks.count, longest);
  text_char(out, '\n');
}

// A comment is not drawn, so the verdict is in a note as well.
static void write_verdict(Text *out, const Diagram *diagram, size_t longest) {
  const char *verdict = findings_verdict_name(diagram->findings);
  Strings notes = diagram->notes;
  if (diagram->nodes.count == 0) text_add(out, "    S0 : (no states)\n");
  text_format(out, "    note left of S0\n        %s%s\n", verdict,
              diagram->is_partial ? " (PARTIAL graph)" : "");
  for (uint32_t i = 0; i < notes.count; i++) {
    // The last line says whose trace is drawn.
    if (longest != UNCUT && i == MOST_NOTES && i + 2 < notes.count) {
      text_format(out, "        (%u more lines)\n", (unsigned)(notes.count - 1 - i));
      i = notes.count - 1;
    }
    text_add(out, "        ");
    add_label(out, &notes.items[i], 1, longest == UNCUT ? UNCUT : NOTE_LENGTH);
    text_char(out, '\n');
  }
  if (longest != UNCUT)
    text_format(out, "        Labels are cut at %zu bytes to fit Mermaid.\n", longest);
  text_add(out, "    end note\n");
}

static void write_classes(Text *out, const Diagram *diagram) {
  Verdict verdict = diagram->findings->verdict;
  bool has_trace = false;
  bool has_trap = false;
  for (uint32_t i = 0; i < diagram->nodes.count; i++) {
    const DiagramNode *node = &diagram->nodes.items[i];
    if (node->on_trace) text_format(out, "    class S%u cex\n", (unsigned)i);
    if (node->is_trap) text_format(out, "    class S%u trap\n", (unsigned)i);
    has_trace |= node->on_trace;
    has_trap |= node->is_trap;
  }
  if (has_trace)
    text_format(out, "    classDef cex fill:%s,stroke:%s,color:#1f2328,stroke-width:2px\n",
                diagram_wash(verdict), diagram_ink(verdict));
  if (has_trap) text_add(out, "    classDef trap stroke-dasharray:6 3,stroke-width:3px\n");
}

static void write_diagram(Text *out, const Diagram *diagram, size_t longest) {
  text_format(out, "stateDiagram-v2\n    %%%% verdict: %s\n",
              findings_verdict_name(diagram->findings));
  if (diagram->is_partial) text_add(out, "    %% PARTIAL: some states or steps are not drawn\n");
  for (uint32_t i = 0; i < diagram->nodes.count; i++) {
    if (diagram->nodes.items[i].is_initial) text_format(out, "    [*] --> S%u\n", (unsigned)i);
  }
  for (uint32_t i = 0; i < diagram->nodes.count; i++)
    write_node(out, &diagram->nodes.items[i], i, longest);
  for (uint32_t i = 0; i < diagram->edges.count; i++) {
    const DiagramEdge *edge = &diagram->edges.items[i];
    text_format(out, "    S%u --> S%u%s", (unsigned)edge->from, (unsigned)edge->to,
                *edge->label ? " : " : "");
    add_label(out, &edge->label, 1, longest);
    text_char(out, '\n');
  }
  write_verdict(out, diagram, longest);
  write_classes(out, diagram);
}

bool mermaid_write(Text *out, const Diagram *diagram) {
  Text text = {.cx = out->cx};
  write_diagram(&text, diagram, UNCUT);
  for (size_t cut = LONGEST_CUT; text.bytes.count > MOST_BYTES && cut >= SHORTEST_CUT; cut /= 2) {
    text_clear(&text);
    write_diagram(&text, diagram, cut);
  }
  bool fits = text.bytes.count <= MOST_BYTES;
  if (fits) text_add(out, text_string(&text));
  text_free(&text);
  return fits;
}
