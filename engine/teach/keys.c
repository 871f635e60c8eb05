// The keys and options that a teacher's copy may have, and what is said of any other.
#include "teach/keys.h"

#include "base/table.h"
#include <ctype.h>
#include <string.h>

enum { DEMANDS = PART_EXERCISE | PART_PRIVATE, SPECS = PART_EXERCISE | PART_VARIANT };

static const struct {
  const char *name;
  unsigned parts;
} KEYS[] = {{"statewalk", PART_DOCUMENT | PART_EXERCISE},
            {"version", PART_DOCUMENT | PART_EXERCISE},
            {"standalone", PART_DOCUMENT | PART_EXERCISE},
            {"ok", PART_DOCUMENT},
            {"copy", PART_DOCUMENT},
            {"settings", PART_WORKSHEET},
            {"student", PART_WORKSHEET},
            {"exercises", PART_WORKSHEET},
            {"title", PART_WORKSHEET | PART_EXERCISE},
            {"id", PART_EXERCISE},
            {"kind", PART_EXERCISE},
            {"prompt", PART_EXERCISE},
            {"hints", PART_EXERCISE},
            {"entry", PART_EXERCISE},
            {"editable", PART_EXERCISE},
            {"inductive", PART_EXERCISE},
            {"par", PART_EXERCISE},
            {"private", PART_EXERCISE},
            {"files", SPECS},
            {"options", SPECS},
            {"reachable", DEMANDS | PART_VARIANT},
            {"variants", DEMANDS},
            {"solution", PART_PRIVATE},
            {"name", PART_VARIANT}};

_Noreturn static void refuse(Sources *sources, const Json *member, const char *message,
                             const char *hint) {
  report_error(sources, "CLASSROOM", member->key_span, "the key \"%s\" %s", member->key, message)
      ->hint = hint;
  report_stop(sources);
}

void keys_require_distinct(Sources *sources, const Json *json) {
  Pool keys = {.arena = sources->arena};
  for (uint32_t i = 0; i < json->members.count; i++) {
    const Json *member = json->members.items[i];
    if (member->key) pool_string(&keys, member->key);
    if (member->key && keys.count == i)
      refuse(sources, member, "is given twice", "join the two, since only one would count");
    keys_require_distinct(sources, member);
  }
}

// A cut word counts too: "reach" for "reachable".
static void consider(Spelling *spelling, const char *key) {
  size_t shared = MIN(strlen(key), strlen(spelling->word));
  spelling_consider(spelling, key);
  if (!spelling->best && shared >= 5 && strncmp(key, spelling->word, shared) == 0)
    *spelling = (Spelling){spelling->word, key, SIZE_MAX};
}

unsigned setting_role(const char *option, Spelling *spelling) {
  static const struct {
    const char *name;
    SettingRole role;
  } ROLES[] = {{"main", ROLE_MACHINE},        {"init", ROLE_MACHINE},
               {"step", ROLE_MACHINE},        {"const", ROLE_MACHINE},
               {"int-bound", ROLE_MACHINE},   {"order", ROLE_MACHINE},
               {"invariant", ROLE_INVARIANT}, {"temporal", ROLE_TEMPORAL},
               {"goal", ROLE_PROPERTY},       {"deadlock", ROLE_PROPERTY},
               {"engine", ROLE_SEARCH},       {"max-steps", ROLE_SEARCH},
               {"max-states", ROLE_SEARCH},   {"inductive-invariant", ROLE_INDUCTION}};
  for (size_t i = 0; i < COUNT_OF(ROLES); i++) {
    if (strcmp(ROLES[i].name, option) == 0) return ROLES[i].role;
    spelling_consider(spelling, ROLES[i].name);
  }
  return 0;
}

static void check_key(Sources *sources, const Json *member, unsigned parts) {
  char *word = arena_format(sources->arena, "%s", member->key);
  for (char *at = word; *at; at++) *at = (char)tolower((unsigned char)*at);
  Spelling spelling = {.word = word};
  bool is_misplaced = false;
  for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
    bool is_same = strcmp(KEYS[i].name, member->key) == 0;
    if (is_same && KEYS[i].parts & parts) return;
    is_misplaced |= is_same;
    if (KEYS[i].parts & parts) consider(&spelling, KEYS[i].name);
  }
  if (*word == '_' || *word == '$') return;
  const char *hint = "docs/reference/exercises.md has the format; start a key of your own with `_`";
  Spelling option = {.word = word};
  if (setting_role(word, &option) || (option.best && !spelling.best))
    refuse(sources, member, "does not belong here",
           "an option goes in the \"options\" of an exercise or a variant");
  if (is_misplaced && !spelling.best) refuse(sources, member, "does not belong here", hint);
  if (spelling.best || (member->kind != JSON_STRING && member->kind != JSON_NUMBER))
    refuse(sources, member, "is not known here", report_spelling(sources, &spelling, hint));
  report_warning(sources, "UNKNOWN_KEY", member->key_span, "the key \"%s\" has no effect",
                 member->key)
      ->hint = hint;
}

void keys_require_known(Sources *sources, const Json *object, unsigned parts) {
  for (uint32_t i = 0; object && object->kind == JSON_OBJECT && i < object->members.count; i++)
    check_key(sources, object->members.items[i], parts);
}
