// Gathers the files of a spec, one at a time: the root module, its configuration, and each module
// that is imported. That is sought beside the root, then in each library folder, then after the
// root's own footer, and then among the built-in ones.
#pragma once

#include "front/front.h"
#include "front/tla/spec.h"

typedef struct {
  TlaSpec *spec;
  const char *root_path, *config_path;
  bool is_config_required, has_root_answer, has_config_answer;
  const Source *config; // NULL if there is none
  Span config_span;
  TlaNames wanted; // modules
  Table asked;     // their names
  uint32_t done, folder;
  const char *path; // that is being asked for, or NULL
  Table trailing;   // the header of each module after the root's footer, by name
} TlaFiles;

TlaFiles tla_files_new(TlaSpec *spec, const char *path, const Selection *selection);
void tla_files_give(TlaFiles *files, FileAnswer answer);
bool tla_path_ends_with(const char *path, const char *end);
