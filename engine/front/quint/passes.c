// Gathers a spec's files by following imports, and runs the passes over them.
#include "front/quint/passes.h"

#include "base/embedded.h"
#include "base/limits.h"
#include "front/front.h"
#include "front/quint/effects.h"
#include "front/quint/lexer.h"
#include "front/quint/modules.h"
#include "front/quint/parser.h"
#include "front/quint/picks.h"
#include "front/quint/resolve.h"

#include <string.h>

static const char *base_name(const char *path) {
  for (const char *at = path; *at; at++) {
    if (*at == '/' || *at == '\\') path = at + 1;
  }
  return path;
}

// Removes `.` and `name/..`, so that one file has one path.
static const char *tidy_path(Arena *arena, const char *path) {
  char *tidy = arena_alloc(arena, strlen(path) + 2, 1);
  size_t length = 0;
  size_t fixed = 0; // the part that `..` cannot remove
  while (*path) {
    size_t size = strcspn(path, "/");
    bool is_parent = size == 2 && strncmp(path, "..", 2) == 0;
    if (is_parent && length > fixed) {
      for (length--; length > fixed && tidy[length - 1] != '/';) length--;
    } else if (size > 1 || (size == 1 && *path != '.') || (size == 0 && length == 0)) {
      memcpy(tidy + length, path, size);
      length += size;
      tidy[length++] = '/';
      if (is_parent || size == 0) fixed = length;
    }
    path += size + (path[size] == '/');
  }
  tidy[length - (length > 0)] = '\0';
  return tidy;
}

static void request(Quint *quint, const char *path, Span span) {
  Arena *arena = quint->spec.arena;
  const char *key = pool_string(&quint->spec.names, tidy_path(arena, path));
  if (table_get(&quint->requested, key, NULL)) return;
  table_put(arena, &quint->requested, key, NULL, quint);
  if (quint->requests.count == LIMIT_FILES) {
    report_error(quint->spec.sources, "LIMIT", span, "the spec has more than %d files",
                 LIMIT_FILES);
    report_stop(quint->spec.sources);
  }
  ARENA_PUSH(arena, quint->requests, (FileRequest){span.start ? key : path, span});
}

void front_request_imports(Quint *quint, const Module *module, const char *importer) {
  Arena *arena = quint->spec.arena;
  int folder = (int)(base_name(importer) - importer);
  for (uint32_t i = 0; i < module->decls.count; i++) {
    const Import *import = module->decls.items[i]->import;
    if (!import || !import->from.text) continue;
    const char *path = arena_format(arena, "%.*s%s.qnt", folder, importer, import->from.text);
    request(quint, path, import->from.span);
  }
}

static void add_source(Quint *quint, const char *path, const char *bytes, size_t size) {
  Spec *spec = &quint->spec;
  const Source *source = sources_add(spec->sources, &QUINT_SYNTAX, path, bytes, size);
  if (!quint->entry) quint->entry = source;
  // Projects often keep copies of one library in several folders. A copy is not parsed again, but
  // its imports lead to other files, which may differ.
  const Source *original = NULL;
  for (uint32_t i = 0; !original; i++) {
    const Source *other = spec->sources->files.items[i];
    if (other->length == source->length && strcmp(other->text, source->text) == 0) original = other;
  }
  if (original == source) {
    spec->bytes += source->length;
    parse_file(spec, source);
  }
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    if (spec->modules.items[i]->source == original)
      front_request_imports(quint, spec->modules.items[i], source->path);
  }
}

Quint *quint_new(Sources *sources, const char *entry) {
  static const char EMPTY[] = "module main {}";
  Quint *quint = NEW(sources->arena, Quint);
  quint->spec =
      (Spec){.arena = sources->arena, .sources = sources, .names = {.arena = sources->arena}};
  quint->inference.terms = terms_new(&quint->spec);
  if (entry) {
    request(quint, entry, NO_SPAN);
  } else {
    add_source(quint, "<main>", EMPTY, strlen(EMPTY));
  }
  return quint;
}

const char *quint_wanted_file(Quint *quint) {
  return quint->answered < quint->requests.count ? quint->requests.items[quint->answered].path
                                                 : NULL;
}

void quint_give_file(Quint *quint, const char *bytes, size_t size) {
  const char *path = quint->requests.items[quint->answered++].path;
  add_source(quint, path_shown(path), bytes, size);
}

const char *quint_library_text(const char *path) {
  const EmbeddedFile *file = embedded_find("library", base_name(path));
  return file ? file->text : NULL;
}

static const char *missing_import_hint(Arena *arena, const char *path) {
  if (!quint_library_text(path))
    return "the path is relative to the importing file, and is written without `.qnt`";
  return arena_format(arena,
                      "the path is relative to the importing file; if you have no such file, copy "
                      "Quint's there, or save what `statewalk example %s` prints, which is ours "
                      "and can give other results",
                      base_name(path));
}

void quint_deny_file(Quint *quint, const char *reason) {
  FileRequest wanted = quint->requests.items[quint->answered++];
  Diagnostic *error = report_error(quint->spec.sources, "QNT013", wanted.span, "cannot read %s: %s",
                                   wanted.path, reason);
  error->missing_file = wanted.path;
  if (wanted.span.start) error->hint = missing_import_hint(quint->spec.arena, wanted.path);
}

void front_check(Quint *quint, Decl *decl) {
  infer_decl(&quint->inference, decl);
  if (quint->inference.failed) return;
  picks_settle(&quint->spec, decl);
  effects_check(&quint->spec, decl);
}

void quint_analyse(Quint *quint) {
  Spec *spec = &quint->spec;
  modules_link(spec);
  // With a module missing, every name that it would have supplied would be reported too.
  for (uint32_t i = 0; i < spec->sources->errors.count; i++) {
    const char *code = spec->sources->errors.items[i].code;
    if (strcmp(code, "QNT405") == 0 || strcmp(code, "QNT098") == 0) return;
  }
  while (quint->analysed < spec->ordered.count) {
    Module *module = spec->ordered.items[quint->analysed++];
    resolve_module(spec, module);
    for (uint32_t j = 0; j < module->ordered.count; j++)
      front_check(quint, module->ordered.items[j]);
  }
}

Module *front_default_main(Quint *quint) {
  const char *file = base_name(quint->entry->path);
  Module *only_root = NULL;
  uint32_t roots = 0;
  for (uint32_t i = 0; i < quint->spec.modules.count; i++) {
    Module *module = quint->spec.modules.items[i];
    size_t length = strlen(module->name.text);
    if (module->source != quint->entry) continue;
    if (strncmp(file, module->name.text, length) == 0 && strcmp(file + length, ".qnt") == 0)
      return module;
    if (module->is_imported) continue;
    only_root = module;
    roots++;
  }
  return roots == 1 ? only_root : NULL;
}
