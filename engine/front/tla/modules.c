// Works out which file to ask for next, and parses those that come.
#include "front/tla/modules.h"

#include "base/foreign.h"
#include "base/limits.h"
#include "front/pluscal/pluscal.h"
#include "front/tla/config_file.h"
#include "front/tla/lexer.h"
#include "front/tla/library.h"
#include "front/tla/parser.h"

#include <string.h>

enum { EXTENSION_LENGTH = 4 };

bool tla_path_ends_with(const char *path, const char *end) {
  return strlen(path) >= strlen(end) && strcmp(path + strlen(path) - strlen(end), end) == 0;
}

static const char *base_name(const char *path) {
  return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static const char *with_extension(Arena *arena, const char *path, const char *extension) {
  return arena_format(arena, "%.*s%s", (int)(strlen(path) - EXTENSION_LENGTH), path, extension);
}

TlaFiles tla_files_new(TlaSpec *spec, const char *path, const Selection *selection) {
  Arena *arena = spec->arena;
  TlaFiles files = {.spec = spec, .root_path = path, .config_path = selection->config};
  if (tla_path_ends_with(path, ".cfg")) {
    files.root_path = with_extension(arena, path, ".tla");
    files.config_path = path;
    if (selection->config)
      report_error(spec->sources, "CONFIG_FLAG", NO_SPAN, "%s and --config are both configurations",
                   path)
          ->hint = "name the .tla file first";
  }
  files.is_config_required = files.config_path != NULL;
  if (!files.config_path && tla_path_ends_with(path, ".tla"))
    files.config_path = with_extension(arena, path, ".cfg");
  files.has_config_answer = !files.config_path;
  files.path = path;
  ARENA_PUSH(arena, spec->folders, arena_string(arena, path, (size_t)(base_name(path) - path)));
  for (uint32_t i = 0; i < selection->libraries.count; i++) {
    const char *folder = selection->libraries.items[i];
    bool has_slash = !*folder || tla_path_ends_with(folder, "/");
    ARENA_PUSH(arena, spec->folders, arena_format(arena, "%s%s", folder, has_slash ? "" : "/"));
  }
  return files;
}

static uint32_t offset_in(const Source *source, const char *at) {
  return source->base + (uint32_t)(at - source->text);
}

static void want(TlaFiles *files, TlaNames names) {
  Arena *arena = files->spec->arena;
  for (uint32_t i = 0; i < names.count; i++) {
    if (table_get(&files->asked, names.items[i].text, NULL)) continue;
    table_put(arena, &files->asked, names.items[i].text, NULL, files);
    ARENA_PUSH(arena, files->wanted, names.items[i]);
    if (files->wanted.count < LIMIT_FILES) continue;
    report_error(files->spec->sources, "LIMIT", names.items[i].span,
                 "a spec may have at most %d modules", LIMIT_FILES)
        ->hint = "put several of them into one";
    report_stop(files->spec->sources);
  }
}

static void add_module(TlaFiles *files, ParsedModule *module, const char *name) {
  TlaSpec *spec = files->spec;
  if (module->module.name != name) {
    report_error(spec->sources, "MODULE", module->module.name_span,
                 "the file %s must hold the module `%s`, but this is `%s`",
                 base_name(module->module.source->path), name, module->module.name)
        ->hint = arena_format(spec->arena, "rename the module, or rename the file to %s.tla",
                              module->module.name);
  }
  table_put(spec->arena, &spec->from_files, name, NULL, module);
  table_put(spec->arena, &files->asked, name, NULL, files);
  want(files, module->all_extends);
  want(files, module->all_instances);
}

// NULL after an error.
static ParsedModule *read_module(TlaFiles *files, FileAnswer answer) {
  Sources *sources = files->spec->sources;
  const Source *file =
      sources_add(sources, &TLA_SYNTAX, path_shown(files->path), answer.bytes, answer.size);
  const char *rest = NULL;
  if (!tla_find_header(file->text, "MODULE", &rest)) {
    if (foreign_refuse_file(sources, file, "SYNTAX")) return NULL;
    report_error(sources, "SYNTAX", (Span){file->base, file->base}, "this file has no module")
        ->hint = "start it with a line such as `---- MODULE Name ----`, and end it with `====`";
    return NULL;
  }
  PlusCalModule prepared = pluscal_prepare(sources, file);
  const Source *source = prepared.source;
  if (!source) return NULL;
  const char *header = tla_find_header(source->text, "MODULE", &rest);
  ParsedModule *module = tla_parse_module(files->spec, source, offset_in(source, header));
  if (!module) return NULL;
  module->has_algorithm = prepared.has_algorithm;
  module->checks_termination = prepared.checks_termination;
  return module;
}

static void index_trailing_modules(TlaFiles *files) {
  TlaSpec *spec = files->spec;
  const TlaModule *root = &spec->root->module;
  const char *rest = root->source->text + (root->span.end - root->source->base);
  for (const char *header = NULL; (header = tla_find_header(rest, "MODULE", &rest));) {
    const char *name = pool_intern(&spec->names, rest, tla_word_length(rest));
    if (!table_get(&files->trailing, name, NULL))
      table_put(spec->arena, &files->trailing, name, NULL, (void *)header);
  }
}

static void take_root(TlaFiles *files, FileAnswer answer) {
  TlaSpec *spec = files->spec;
  if (answer.refusal) {
    Diagnostic *error = report_error(spec->sources, "MODULE", NO_SPAN, "cannot read %s: %s",
                                     files->path, answer.refusal);
    error->hint = "name the module first, and its configuration with --config";
    error->missing_file = files->path;
    return;
  }
  spec->root = read_module(files, answer);
  if (!spec->root) return;
  const char *name = spec->root->module.name;
  if (tla_path_ends_with(files->path, ".tla"))
    name = pool_string(&spec->names, with_extension(spec->arena, base_name(files->path), ""));
  add_module(files, spec->root, name);
  index_trailing_modules(files);
}

// Hosts say why they cannot read a file only in words.
static bool is_absent(const char *refusal) {
  static const char *const REASONS[] = {"no such file", "not a directory", "no open file",
                                        "it is not among"};
  for (size_t i = 0; i < COUNT_OF(REASONS); i++) {
    if (strncmp(refusal, REASONS[i], strlen(REASONS[i])) == 0) return true;
  }
  return false;
}

// A module's file may hold a configuration, between `---- CONFIG Name ----` and `====`.
static void take_embedded_config(TlaFiles *files, const Source *source, uint32_t from) {
  const char *rest = source->text + (from - source->base);
  const char *name = files->spec->root->module.name;
  while (tla_find_header(rest, "CONFIG", &rest)) {
    if (tla_word_length(rest) != strlen(name) || strncmp(rest, name, strlen(name)) != 0) continue;
    const char *start = rest + strcspn(rest, "\n");
    const char *end = strstr(start, "\n====");
    files->config = source;
    files->config_span = (Span){offset_in(source, start),
                                end ? offset_in(source, end) : source->base + source->length};
    return;
  }
}

static void take_config(TlaFiles *files, FileAnswer answer) {
  Sources *sources = files->spec->sources;
  const char *path = files->path;
  if (answer.refusal && (files->is_config_required || !is_absent(answer.refusal))) {
    Diagnostic *error =
        report_error(sources, "CONFIG", NO_SPAN, "cannot read %s: %s", path, answer.refusal);
    error->missing_file = path;
  }
  if (answer.refusal) return;
  const Source *source =
      sources_add(sources, &TLA_CONFIG_SYNTAX, path_shown(path), answer.bytes, answer.size);
  if (!tla_path_ends_with(path, ".tla")) {
    files->config = source;
    files->config_span = (Span){source->base, source->base + source->length};
    return;
  }
  take_embedded_config(files, source, source->base);
  if (files->config) return;
  report_error(sources, "CONFIG", NO_SPAN, "%s has no part that starts `---- CONFIG %s ----`", path,
               files->spec->root->module.name)
      ->hint = "give --config a .cfg file";
}

static void take_module(TlaFiles *files, FileAnswer answer) {
  TlaSpec *spec = files->spec;
  TlaName name = files->wanted.items[files->done];
  bool is_missing = answer.refusal && is_absent(answer.refusal);
  if (is_missing && ++files->folder < spec->folders.count) return;
  files->done++;
  files->folder = 0;
  const char *header = table_get(&files->trailing, name.text, NULL);
  if (is_missing && !header) {
    const ParsedModule *ours = tla_public_module(spec, name.text);
    if (ours) want(files, ours->all_extends);
    return;
  }
  const Source *root = spec->root->module.source;
  ParsedModule *module = is_missing       ? tla_parse_module(spec, root, offset_in(root, header))
                         : answer.refusal ? NULL
                                          : read_module(files, answer);
  if (answer.refusal && !is_missing)
    report_error(spec->sources, "MODULE", name.span, "cannot read %s: %s", files->path,
                 answer.refusal);
  if (module) add_module(files, module, name.text);
  if (!module) table_put(spec->arena, &spec->refused, name.text, NULL, files);
}

static const char *next_path(const TlaFiles *files) {
  const TlaSpec *spec = files->spec;
  if (!files->has_root_answer) return files->root_path;
  if (!spec->root || spec->sources->errors.count >= LIMIT_ERRORS) return NULL;
  if (!files->has_config_answer) return files->config_path;
  if (files->done == files->wanted.count) return NULL;
  return arena_format(spec->arena, "%s%s.tla", spec->folders.items[files->folder],
                      files->wanted.items[files->done].text);
}

void tla_files_give(TlaFiles *files, FileAnswer answer) {
  if (!files->has_root_answer && files->path == files->root_path) {
    files->has_root_answer = true;
    take_root(files, answer);
  } else if (!files->has_config_answer) {
    files->has_config_answer = true;
    take_config(files, answer);
  } else {
    take_module(files, answer);
  }
  files->path = next_path(files);
  const ParsedModule *root = files->spec->root;
  if (!files->path && root && !files->config && !files->is_config_required)
    take_embedded_config(files, root->module.source, root->module.span.end);
}
