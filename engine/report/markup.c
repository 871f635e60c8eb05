// Escapes users' text for XML.
#include "report/markup.h"

#include "base/json_writer.h"

enum { CONTROL_PICTURES = 0x2400, REPLACEMENT = 0xFFFD };

uint32_t markup_next(const char **string) {
  uint32_t c = 0;
  *string += json_decode(*string, &c);
  if (c < ' ') return c + CONTROL_PICTURES;
  bool is_no_text = (c >= 0x7F && c < 0xA0) || c >> 11 == 0x1B || c == 0x2028 || c == 0x2029 ||
                    c == 0xFFFE || c == 0xFFFF;
  return is_no_text ? REPLACEMENT : c;
}

static void add_escaped(Text *out, const char *string, bool is_attribute) {
  while (*string) {
    if (*string == '\n' || *string == '\t') {
      text_format(out, is_attribute ? "&#%d;" : "%c", *string++);
      continue;
    }
    uint32_t c = markup_next(&string);
    if (c == '<' || c == '>') {
      text_add(out, c == '<' ? "&lt;" : "&gt;");
    } else if (c == '&' || (c == '"' && is_attribute)) {
      text_add(out, c == '&' ? "&amp;" : "&quot;");
    } else {
      text_code_point(out, c);
    }
  }
}

void xml_text(Text *out, const char *string) { add_escaped(out, string, false); }

void xml_attribute(Text *out, const char *name, const char *value) {
  text_format(out, " %s=\"", name);
  add_escaped(out, value, true);
  text_char(out, '"');
}
