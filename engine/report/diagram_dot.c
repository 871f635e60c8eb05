// A diagram in Graphviz's DOT.
#include "report/diagram.h"

#include "report/markup.h"

#include <string.h>

enum { LONGEST_ROW = 48, LONGEST_RUN = 4000 };

// Graphviz reads `\n`, `\N` and `&amp;` in a label, and limits the length of a quoted string.
static void add_text(Text *out, const char *text) {
  for (uint32_t run = 1; *text; run++) {
    uint32_t c = markup_next(&text);
    if (c == '"' || c == '\\') text_char(out, '\\');
    text_code_point(out, c);
    if (c == '&') text_add(out, "amp;");
    if (run % LONGEST_RUN == 0) text_add(out, "\" + \"");
  }
}

static void write_node(Text *out, const DiagramNode *node, uint32_t id, Verdict verdict) {
  size_t length = 0;
  for (uint32_t i = 0; i < node->parts.count; i++) length += strlen(node->parts.items[i]) + 2;
  const char *separator = length > LONGEST_ROW ? "\\l" : ", ";
  text_format(out, "  s%u [label=\"", (unsigned)id);
  for (uint32_t i = 0; i < node->parts.count; i++) {
    if (i > 0) text_add(out, separator);
    add_text(out, node->parts.items[i]);
  }
  if (length > LONGEST_ROW) text_add(out, separator);
  const char *line = length > LONGEST_ROW ? "" : "\\n";
  for (uint32_t i = 0; i < node->marks.count + node->is_trap; i++, line = "\\n") {
    text_format(out, "%s[", line);
    add_text(out, i < node->marks.count ? node->marks.items[i] : "trap");
    text_char(out, ']');
  }
  text_char(out, '"');
  if (node->is_initial) text_add(out, ", peripheries=2");
  if (node->is_trap) text_add(out, ", style=\"rounded,filled,dashed\"");
  if (node->on_trace)
    text_format(out, ", color=\"%s\", fillcolor=\"%s\", penwidth=2",
                verdict == VERDICT_REFUTED ? "red" : diagram_ink(verdict), diagram_wash(verdict));
  text_add(out, "];\n");
}

void dot_write(Text *out, const Diagram *diagram) {
  Verdict verdict = diagram->findings->verdict;
  const char *ink = verdict == VERDICT_REFUTED ? "red" : diagram_ink(verdict);
  text_format(out, "digraph counterexample {\n  label=\"%s%s\\l",
              findings_verdict_name(diagram->findings),
              diagram->is_partial ? " (PARTIAL graph)" : "");
  for (uint32_t i = 0; i < diagram->notes.count; i++) {
    add_text(out, diagram->notes.items[i]);
    text_add(out, "\\l");
  }
  text_format(
      out,
      "\";\n  labelloc=t;\n  fontname=\"Helvetica\";\n  fontcolor=\"%s\";\n"
      "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=\"Courier\"];\n"
      "  edge [fontname=\"Helvetica\"];\n",
      diagram_ink(verdict));
  for (uint32_t i = 0; i < diagram->nodes.count; i++)
    write_node(out, &diagram->nodes.items[i], i, verdict);
  for (uint32_t i = 0; i < diagram->edges.count; i++) {
    const DiagramEdge *edge = &diagram->edges.items[i];
    text_format(out, "  s%u -> s%u [label=\"", (unsigned)edge->from, (unsigned)edge->to);
    add_text(out, edge->label);
    text_char(out, '"');
    if (edge->on_trace) text_format(out, ", color=\"%s\", fontcolor=\"%s\", penwidth=2", ink, ink);
    text_add(out, "];\n");
  }
  text_add(out, "}\n");
}
