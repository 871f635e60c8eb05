// A trace as a row of boxes. All text is in one monospaced size, so its width is known.
#include "report/diagram.h"

#include "report/markup.h"

#include <string.h>

enum {
  CELL = 8, // the width of a character, with a little to spare
  LINE = 18,
  MARGIN = 20,
  PADDING = 10,
  LEAST_GAP = 40,
  LOOP_DROP = 30,
  ROW_CELLS = 44,   // where a long value wraps
  NOTE_CELLS = 100, // likewise
  LEAST_BOX_CELLS = 16,
};

static const char DARK_INK[] = "#1f2328";
static const char FAINT_INK[] = "#59636e";

typedef struct {
  Text body;
  uint32_t width, height; // so far
} Canvas;

// East Asian characters and emoji take two.
static uint32_t cells_of(uint32_t c) { return c >= 0x2E80 || (c >= 0x1100 && c < 0x1160) ? 2 : 1; }

static uint32_t text_cells(const char *text) {
  uint32_t cells = 0;
  while (*text) cells += cells_of(markup_next(&text));
  return cells;
}

// Where the line that starts at `text` ends: after a space, if there is one late enough.
static const char *line_end(const char *text, uint32_t most) {
  const char *space = NULL;
  for (uint32_t cells = 0; *text;) {
    const char *next = text;
    cells += cells_of(markup_next(&next));
    if (cells > most) return space ? space : text;
    if (*text == ' ' && cells > most / 2) space = next;
    text = next;
  }
  return text;
}

// Draws from the top left corner, and returns the y below the last line.
static uint32_t draw_text(Canvas *canvas, uint32_t x, uint32_t y, const char *text, uint32_t most,
                          const char *ink, bool is_bold) {
  Text line = {.cx = canvas->body.cx};
  do {
    text_clear(&line);
    for (const char *end = line_end(text, most); text < end;)
      text_code_point(&line, markup_next(&text));
    y += LINE;
    text_format(&canvas->body, "<text x=\"%u\" y=\"%u\" fill=\"%s\"%s>", (unsigned)x,
                (unsigned)y - LINE / 4, ink, is_bold ? " font-weight=\"bold\"" : "");
    xml_text(&canvas->body, text_string(&line));
    text_add(&canvas->body, "</text>\n");
    canvas->width = MAX(canvas->width, x + text_cells(text_string(&line)) * CELL);
  } while (*text);
  text_free(&line);
  canvas->height = MAX(canvas->height, y);
  return y;
}

// What the step changed is bold. Returns the right edge.
static uint32_t draw_state(Canvas *canvas, const Diagram *diagram, uint32_t index, uint32_t x,
                           uint32_t top) {
  const DiagramNode *node = &diagram->nodes.items[index];
  Canvas inner = {{.cx = canvas->body.cx}, x + LEAST_BOX_CELLS * CELL / 2, 0};
  Text title = {.cx = canvas->body.cx};
  text_format(&title, "step %u%s", (unsigned)index, node->is_trap ? ": trap" : "");
  uint32_t y = draw_text(&inner, x + PADDING, top + PADDING, text_string(&title), ROW_CELLS,
                         FAINT_INK, false);
  for (uint32_t i = 0; i < node->parts.count; i++) {
    const char *part = node->parts.items[i];
    bool is_new = index > 0 && strcmp(part, node[-1].parts.items[i]) != 0;
    y = draw_text(&inner, x + PADDING, y, part, ROW_CELLS, DARK_INK, is_new);
  }
  Verdict verdict = diagram->findings->verdict;
  bool is_last = index + 1 == diagram->nodes.count;
  uint32_t right = inner.width + PADDING;
  text_format(&canvas->body,
              "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\" rx=\"6\" fill=\"%s\" "
              "stroke=\"%s\"/>\n%s",
              (unsigned)x, (unsigned)top, (unsigned)(right - x), (unsigned)(y + PADDING - top),
              is_last ? diagram_wash(verdict) : "#f6f8fa",
              is_last ? diagram_ink(verdict) : FAINT_INK, text_string(&inner.body));
  canvas->width = MAX(canvas->width, right);
  canvas->height = MAX(canvas->height, y + PADDING);
  text_free(&inner.body);
  text_free(&title);
  return right;
}

#define ARROW "fill=\"none\" stroke=\"#59636e\" stroke-width=\"1.5\" marker-end=\"url(#head)\""

// Returns where the next box starts.
static uint32_t draw_step(Canvas *canvas, const char *label, uint32_t x, uint32_t top) {
  uint32_t end = x + MAX(MIN(text_cells(label), ROW_CELLS) * CELL + 2 * PADDING, LEAST_GAP);
  text_format(&canvas->body, "<path d=\"M%u %uH%u\" " ARROW "/>\n", (unsigned)x,
              (unsigned)top + LINE, (unsigned)end);
  draw_text(canvas, x + PADDING, top + LINE + 2, label, ROW_CELLS, DARK_INK, false);
  return end;
}

// Over the row, from the last box back to the one that the loop starts in.
static void draw_loop(Canvas *canvas, const char *label, uint32_t from, uint32_t to, uint32_t top) {
  text_format(&canvas->body, "<path d=\"M%u %uV%uH%uV%u\" " ARROW "/>\n", (unsigned)from,
              (unsigned)top, (unsigned)top - LOOP_DROP + PADDING, (unsigned)to, (unsigned)top);
  draw_text(canvas, to, top - LOOP_DROP + PADDING - LINE - 2, label, UINT32_MAX, DARK_INK, false);
}

static void draw_trace(Canvas *canvas, const Diagram *diagram) {
  uint32_t count = diagram->nodes.count;
  const DiagramEdge *loop = diagram->edges.count == count ? &diagram->edges.items[count - 1] : NULL;
  uint32_t top = canvas->height + MARGIN + (loop ? LOOP_DROP + PADDING : 0);
  uint32_t x = MARGIN;
  uint32_t loop_x = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (i > 0) x = draw_step(canvas, diagram->edges.items[i - 1].label, x, top);
    if (loop && loop->to == i) loop_x = x + MARGIN;
    x = draw_state(canvas, diagram, i, x, top);
  }
  if (loop) draw_loop(canvas, loop->label, x - MARGIN, loop_x, top);
}

void svg_write(Text *out, const Diagram *diagram) {
  Canvas canvas = {{.cx = out->cx}, 0, 0};
  const char *verdict = findings_verdict_name(diagram->findings);
  uint32_t y = draw_text(&canvas, MARGIN, MARGIN, verdict, NOTE_CELLS,
                         diagram_ink(diagram->findings->verdict), true);
  for (uint32_t i = 0; i < diagram->notes.count; i++)
    y = draw_text(&canvas, MARGIN, y, diagram->notes.items[i], NOTE_CELLS, DARK_INK, false);
  if (diagram->nodes.count > 0) draw_trace(&canvas, diagram);
  unsigned width = canvas.width + MARGIN;
  unsigned height = canvas.height + MARGIN;
  text_format(out,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
              "viewBox=\"0 0 %u %u\" role=\"img\" font-family=\"Menlo, Consolas, monospace\" "
              "font-size=\"13\" xml:space=\"preserve\">\n<title>%s</title>\n"
              "<defs><marker id=\"head\" viewBox=\"0 0 8 8\" refX=\"8\" refY=\"4\" "
              "markerWidth=\"6\" markerHeight=\"6\" orient=\"auto\">"
              "<path d=\"M0 0L8 4L0 8z\" fill=\"%s\"/></marker></defs>\n"
              "<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n%s</svg>\n",
              width, height, width, height, verdict, FAINT_INK, text_string(&canvas.body));
  text_free(&canvas.body);
}
