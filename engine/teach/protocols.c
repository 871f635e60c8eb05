// The protocol collection as tasks. The twins lose their comments and their module's name, which
// tell them apart, and the broken one comes first in half of the pairs.
#include "teach/task.h"

#include "base/edition.h"
#include "base/embedded.h"

#include <string.h>

static const struct {
  const char *example, *procedure, *property;
  char broken; // its letter
} PROTOCOLS[] = {
    {"krack", "four_way_handshake", "nonceNeverReused", 'b'},
    {"sa_query", "sa_query", "onlyLostKeysAreDropped", 'a'},
    {"block_ack", "block_ack", "deliveredOnceInOrder", 'b'},
    {"xn_handover", "xn_handover", "pathLeadsToContext", 'a'},
    {"rlc_retransmission", "rlc_retransmission", "resendsAreBounded", 'a'},
    {"random_access", "random_access", "identifiersAreUnique", 'b'},
};

static const char *disguise(Arena *arena, const char *file, const char *module) {
  const EmbeddedFile *example = embedded_find("examples", file);
  if (!example) context_raise(arena->cx, FAULT_INTERNAL, NO_SPAN, "%s was not built in", file);
  Text text = {.cx = arena->cx};
  for (const char *line = example->text; *line;) {
    size_t length = strcspn(line, "\n");
    length += line[length] == '\n';
    if (strncmp(line, "module ", strlen("module ")) == 0) {
      text_format(&text, "module %s {\n", module);
    } else if (strncmp(line + strspn(line, " "), "//", 2) != 0) {
      text_bytes(&text, line, length);
    }
    line += length;
  }
  return text_keep(&text, arena);
}

Tasks tasks_of_protocols(Arena *arena) {
  full_edition_only();
  Tasks tasks = {0};
  for (size_t i = 0; i < COUNT_OF(PROTOCOLS); i++) {
    const char *name = PROTOCOLS[i].procedure;
    for (const char *letter = "ab"; *letter; letter++) {
      const char *file = arena_format(arena, "%s%s.qnt", PROTOCOLS[i].example,
                                      *letter == PROTOCOLS[i].broken ? "" : "_fixed");
      ARENA_PUSH(arena, tasks,
                 (Task){arena_format(arena, "%s_%c", name, *letter), name, "protocol",
                        disguise(arena, file, name), PROTOCOLS[i].property, .is_quint = true});
    }
  }
  return tasks;
}
