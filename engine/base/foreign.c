// Recognises files in other languages and formats, so that an error can name them.
#include "base/foreign.h"

#include <inttypes.h>
#include <string.h>

#define MODULE_HINT                                                                                \
  "put it between the lines `---- MODULE Name ----` and `====`, in a file Name.tla"

// The first of these that starts some line decides, so PlusCal comes before the TLA+ around it.
static const struct {
  const char *starts[12];
  const char *problem, *hint;
} KINDS[] = {
    {{"{\\rtf", "%PDF"}, "this is a formatted document", "save it as plain text"},
    {{"<!DOCTYPE", "<!doctype", "<html"},
     "this is a web page",
     "download the raw file, and not the page that shows it"},
    {{"--algorithm", "--fair ", "(*--algorithm", "(*--fair ", "(* --algorithm", "(* --fair "},
     "this looks like PlusCal, which belongs in a comment of a TLA+ module",
     MODULE_HINT},
    {{"SPECIFICATION", "INIT ", "INVARIANT"},
     "this looks like the configuration of a TLA+ spec",
     "name the .tla file, and give this one with --config"},
    {{"---- MODULE", "----MODULE", "EXTENDS ", "VARIABLE ", "VARIABLES", "CONSTANT ", "CONSTANTS",
      "Init ==", "Next ==", "\\*"},
     "this looks like TLA+, which needs a module of its own",
     MODULE_HINT},
    {{"proctype ", "active proctype", "active [", "mtype", "chan ", "ltl ", "init {", "#define "},
     "this looks like Promela, which Statewalk does not read",
     "rewrite it in Quint (`statewalk example` prints a spec), or check it with SPIN"},
    {{"```", "~~~"}, "this is Markdown", "remove the Markdown code fence, and any text outside it"},
};

static const char *find_line(const Source *source, const char *const *starts) {
  for (uint32_t i = 0; i < source->line_starts.count; i++) {
    const char *line = source->text + source->line_starts.items[i];
    line += strspn(line, " \t");
    size_t dashes = strspn(line, "-");
    const char *rest = line + dashes - MIN(dashes, 4); // TLA+ opens with any number from four
    for (const char *const *start = starts; *start; start++) {
      if (**start == *rest && strncmp(rest, *start, strlen(*start)) == 0) return line;
    }
  }
  return NULL;
}

bool foreign_refuse_file(Sources *sources, const Source *source, const char *code) {
  if (strspn(source->text, " \t\n") == source->length) {
    report_error(sources, code, (Span){source->base, source->base}, "the file is empty")->hint =
        "check that it was saved; `statewalk example` prints a spec to start from";
    return true;
  }
  for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
    const char *line = find_line(source, KINDS[i].starts);
    if (!line) continue;
    uint32_t start = source->base + (uint32_t)(line - source->text);
    Span span = {start, start + (uint32_t)strcspn(line, "\n")};
    report_error(sources, code, span, "%s", KINDS[i].problem)->hint = KINDS[i].hint;
    return true;
  }
  return false;
}

#define QUOTE "a curly quote", "use a straight quote: \""
#define PRIME "a curly apostrophe", "use a straight one: '"
#define DASH "a long dash or a minus sign", "use the hyphen: -"
#define BREAK "a special line or page break", "replace it by an ordinary line break"
#define SPACE "a special space", "replace it by an ordinary one"
#define UNSEEN "an invisible character", "delete it"

static const struct {
  uint32_t first, last;
  const char *name, *fix;
} CHARACTERS[] = {
    {0x0B, 0x0C, BREAK},
    {0x85, 0x85, BREAK},
    {0xA0, 0xA0, "a no-break space", "replace it by an ordinary one"},
    {0xAB, 0xAB, QUOTE},
    {0xAD, 0xAD, UNSEEN},
    {0xB4, 0xB4, PRIME},
    {0xBB, 0xBB, QUOTE},
    {0x2000, 0x200A, SPACE},
    {0x200B, 0x200D, "a zero-width space or joiner", "delete it"},
    {0x200E, 0x200F, UNSEEN},
    {0x2010, 0x2015, DASH},
    {0x2018, 0x201B, PRIME},
    {0x201C, 0x201F, QUOTE},
    {0x2026, 0x2026, "an ellipsis", "write three dots: ..."},
    {0x2028, 0x2029, BREAK},
    {0x202A, 0x202E, UNSEEN},
    {0x202F, 0x202F, "a no-break space", "replace it by an ordinary one"},
    {0x2032, 0x2032, PRIME},
    {0x205F, 0x205F, SPACE},
    {0x2060, 0x206F, UNSEEN},
    {0x2212, 0x2212, DASH},
    {0x3000, 0x3000, SPACE},
    {0xFEFF, 0xFEFF, "a byte order mark after the start of the file", "delete it"},
};

const char *foreign_character_fix(Arena *arena, uint32_t code_point) {
  enum { FULL_WIDTH = 0xFEE0 }; // above its ASCII twin
  if (code_point > FULL_WIDTH + ' ' && code_point <= FULL_WIDTH + '~') {
    return arena_format(arena, "U+%04" PRIX32 " is a full-width character; write `%c`", code_point,
                        (char)(code_point - FULL_WIDTH));
  }
  for (size_t i = 0; i < COUNT_OF(CHARACTERS); i++) {
    if (code_point < CHARACTERS[i].first || code_point > CHARACTERS[i].last) continue;
    return arena_format(arena, "U+%04" PRIX32 " is %s; %s", code_point, CHARACTERS[i].name,
                        CHARACTERS[i].fix);
  }
  return NULL;
}
