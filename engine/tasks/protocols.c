// The protocol collection as tasks. The twins lose their comments and their module's name, which
// tell them apart, and are lettered in an order that has nothing to do with their verdicts.
#include "tasks/task.h"

#include "base/embedded.h"
#include "base/hash.h"

#include <string.h>

static const struct {
  const char *example, *procedure, *property;
} PROTOCOLS[] = {
    {"krack", "four_way_handshake", "nonceNeverReused"},
    {"sa_query", "sa_query", "onlyLostKeysAreDropped"},
    {"block_ack", "block_ack", "deliveredOnceInOrder"},
    {"xn_handover", "xn_handover", "pathLeadsToContext"},
    {"rlc_retransmission", "rlc_retransmission", "resendsAreBounded"},
    {"random_access", "random_access", "identifiersAreUnique"},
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

static uint32_t hash_text(const char *text) {
  uint64_t hash = 0;
  for (; *text; text++) hash = hash_step(hash, (unsigned char)*text);
  return hash_finish(hash);
}

Tasks tasks_of_protocols(Arena *arena) {
  Tasks tasks = {0};
  for (size_t i = 0; i < COUNT_OF(PROTOCOLS); i++) {
    const char *name = PROTOCOLS[i].procedure;
    const char *twins[] = {
        disguise(arena, arena_format(arena, "%s.qnt", PROTOCOLS[i].example), name),
        disguise(arena, arena_format(arena, "%s_fixed.qnt", PROTOCOLS[i].example), name)};
    int first = hash_text(twins[0]) > hash_text(twins[1]);
    for (int j = 0; j < 2; j++) {
      ARENA_PUSH(arena, tasks,
                 (Task){arena_format(arena, "%s_%c", name, 'a' + j), name, "protocol",
                        twins[first ^ j], PROTOCOLS[i].property, .is_quint = true});
    }
  }
  return tasks;
}
