// Runs the stages of a translation, and decides what to do with the one that a file may have.
#include "front/pluscal/pluscal.h"

#include "front/pluscal/compare.h"
#include "front/pluscal/markers.h"
#include "front/pluscal/translation.h"

// One try at translating a file.
typedef struct {
  Translator t;
  const FileLayout *layout;
  bool adds_labels, imitates_old_version; // whatever the file's options say
  PcalOptions options;
  Translation translation; // has no text if there are errors
  bool has_translation;    // the file has
  Comparison comparison;   // with that
} Attempt;

static bool holds_tokens(const Source *file, Stretch stretch) {
  for (size_t at = stretch.start; at < stretch.end;) {
    size_t blank = strchr(" \t\n\f", file->text[at]) ? 1 : pcal_comment_length(file->text + at);
    if (blank == 0) return true;
    at += blank;
  }
  return false;
}

static void run_stages(void *data) {
  Attempt *a = data;
  Translator *t = &a->t;
  const FileLayout *layout = a->layout;
  if (!stretch_is_empty(layout->begin) && stretch_is_empty(layout->end))
    pcal_fail(t, pcal_span(t, layout->begin.start, layout->begin.end),
              "put a line `\\* END TRANSLATION` after the translation",
              "this marker has no `END TRANSLATION` to go with it");
  if (layout->translation.start <= layout->algorithm.start &&
      layout->algorithm.start < layout->translation.end)
    pcal_fail(t, t->header, "move it above `\\* BEGIN TRANSLATION`",
              "the algorithm is between the markers, where its translation goes");
  a->options = pcal_read_options(t);
  a->options.adds_labels |= a->adds_labels;
  a->options.imitates_old_version = a->imitates_old_version;
  PcalTokens tokens =
      pcal_lex(t, t->file->text, layout->algorithm.start, layout->algorithm.end, t->file->base);
  Algorithm *algorithm = pcal_parse(t, tokens, a->options);
  pcal_name(t, algorithm);
  pcal_label(t, algorithm);
  Translation translation = pcal_write_translation(t, algorithm);
  t->work = 0;
  if (a->has_translation) a->comparison = pcal_compare(t, &translation, layout);
  a->translation = translation;
}

// Free its arena afterwards.
static void attempt(Attempt *a, Sources *sources, const Source *file) {
  Context *cx = sources->arena->cx;
  const FileLayout *layout = a->layout;
  a->t = (Translator){.arena = {.cx = cx}, .sources = sources, .file = file};
  a->t.names.arena = &a->t.arena;
  a->t.header = pcal_span(&a->t, layout->algorithm.start, layout->algorithm.start + strlen("--"));
  a->has_translation = holds_tokens(file, layout->translation);
  if (!context_try(cx, run_stages, a) && cx->fault.kind != FAULT_REPORTED) context_reraise(cx);
}

static void report_errors(const Attempt *a) {
  for (uint32_t i = 0; i < a->t.errors.count; i++) {
    const Diagnostic *error = &a->t.errors.items[i];
    report_error(a->t.sources, error->code, error->span, "%s", error->message)->hint = error->hint;
  }
}

static const char *spliced(Arena *arena, const Source *file, Stretch replaced, const char *text) {
  return arena_format(arena, "%.*s%s%s", (int)replaced.start, file->text, text,
                      file->text + replaced.end);
}

static void map_copy(Arena *arena, Source *source, size_t start, Span original) {
  SourceOrigin *origin = NEW(arena, SourceOrigin);
  origin->span = original;
  uint32_t from = source->base + (uint32_t)start;
  ARENA_PUSH(arena, source->map,
             (Generated){{from, from + (original.end - original.start)}, origin, true});
}

static const Source *add_translated_copy(Attempt *a) {
  Translator *t = &a->t;
  Arena *arena = t->sources->arena;
  const Source *file = t->file;
  Stretch place = a->layout->translation;
  const char *lines = arena_format(&t->arena, "\n%s", a->translation.text);
  const char *text = spliced(&t->arena, file, place, lines);
  Source *copy = sources_edit(
      t->sources, sources_add(t->sources, file->syntax, file->path, text, strlen(text)));
  map_copy(arena, copy, 0, pcal_span(t, 0, place.start));
  uint32_t shift = copy->base + (uint32_t)place.start + 1;
  for (uint32_t i = 0; i < a->translation.map.count; i++) {
    Generated entry = a->translation.map.items[i];
    entry.span = (Span){entry.span.start + shift, entry.span.end + shift};
    ARENA_PUSH(arena, copy->map, entry);
  }
  map_copy(arena, copy, place.start + strlen(lines), pcal_span(t, place.end, file->length));
  return copy;
}

static bool take_map(const Attempt *a) {
  if (!a->comparison.is_same) return false;
  Sources *sources = a->t.sources;
  SourceMap map = a->comparison.map;
  map.items = arena_copy(sources->arena, map.items, map.count, sizeof *map.items);
  map.capacity = map.count;
  sources_edit(sources, a->t.file)->map = map;
  return true;
}

// The file may come from an old translator, or from one whose command line allowed added labels.
// Neither changes what the algorithm can do. Fairness from a command line does, and is not tried.
static bool matches_other_translator(const Attempt *usual) {
  bool has_failed = !usual->translation.text;
  Attempt other = {
      .layout = usual->layout, .adds_labels = has_failed, .imitates_old_version = !has_failed};
  attempt(&other, usual->t.sources, usual->t.file);
  bool is_same = take_map(&other);
  arena_free(&other.t.arena);
  return is_same;
}

static void warn_of_stale(const Attempt *a) {
  Sources *sources = a->t.sources;
  Source *file = sources_edit(sources, a->t.file);
  const FileLayout *layout = a->layout;
  // Without its translation, the file is translated in memory.
  file->regenerated = spliced(sources->arena, file, layout->translation, "\n");
  if (!a->translation.text) {
    const Diagnostic *error = &a->t.errors.items[0];
    file->stale = error->span;
    report_warning(sources, "STALE_TRANSLATION", error->span,
                   "the algorithm cannot be translated, so the file's translation may be of "
                   "another: %s",
                   error->message)
        ->hint = error->hint;
    return;
  }
  file->stale = a->comparison.place;
  report_warning(sources, "STALE_TRANSLATION", file->stale,
                 "the translation is not that of the algorithm: they first differ at `%.60s`",
                 a->comparison.name)
      ->hint =
      strcmp(a->comparison.name, "Spec") == 0
          ? "run `statewalk translate`; if this fairness is meant, write `fair` in the "
            "algorithm, or add a comment such as `PlusCal options (wf)`"
          : "run `statewalk translate`, after moving any edits of yours into the algorithm";
}

// Whether the module says in TLA+ what the algorithm would, with no markers to show it.
static bool is_written_out(const FileLayout *layout) {
  return stretch_is_empty(layout->end) && !stretch_is_empty(layout->own_definition);
}

static Span own_definition(const Source *file, const FileLayout *layout) {
  return (Span){file->base + (uint32_t)layout->own_definition.start,
                file->base + (uint32_t)layout->own_definition.end};
}

static const char MARK_IT[] = "if this is an old translation, put it between the lines `\\* BEGIN "
                              "TRANSLATION` and `\\* END TRANSLATION`; otherwise rename it";

PlusCalModule pluscal_prepare(Sources *sources, const Source *file) {
  FileLayout layout = pcal_layout(file);
  PlusCalModule module = {.source = file};
  if (!layout.has_algorithm) return module;
  if (is_written_out(&layout)) {
    report_warning(sources, "STALE_TRANSLATION", own_definition(file, &layout),
                   "the algorithm is not checked, since the module defines this itself")
        ->hint = MARK_IT;
    return module;
  }
  Attempt a = {.layout = &layout};
  attempt(&a, sources, file);
  module.has_algorithm = true;
  module.checks_termination = a.options.checks_termination;
  if (!a.has_translation) {
    report_errors(&a);
    module.source = a.translation.text ? add_translated_copy(&a) : NULL;
  } else if (!take_map(&a) && !matches_other_translator(&a)) {
    warn_of_stale(&a);
  }
  arena_free(&a.t.arena);
  return module;
}

// Returns whether it had reason to.
static bool warn_of_lost_edits(const Attempt *a) {
  const FileLayout *layout = a->layout;
  const char *old = a->t.file->text + layout->translation.start;
  ChecksumState state = pcal_checksum_state(a->t.file, layout);
  if (state == CHECKSUM_RIGHT ||
      old + strspn(old, " \t\n") >= a->t.file->text + layout->translation.end)
    return false;
  report_warning(a->t.sources, "EDITED_TRANSLATION",
                 pcal_span(&a->t, layout->begin.start, layout->begin.end),
                 state == CHECKSUM_WRONG
                     ? "the old translation was edited by hand, and the new one lacks those edits"
                     : "the old translation has no checksum: if it was edited by hand, the new one "
                       "lacks those edits")
      ->hint = "make such changes in the algorithm, or outside the markers";
  return true;
}

PlusCalEdit pluscal_edit(Sources *sources, const Source *file) {
  FileLayout layout = pcal_layout(file);
  if (!layout.has_algorithm) {
    report_error(sources, "PLUSCAL", NO_SPAN, "%s has no PlusCal algorithm", file->path)->hint =
        "one starts with `--algorithm Name`, in a comment `(* ... *)` inside the module";
  } else if (is_written_out(&layout)) {
    report_error(sources, "PLUSCAL", own_definition(file, &layout),
                 "the translation would define this a second time")
        ->hint = MARK_IT;
  }
  report_stop_on_errors(sources);
  Attempt a = {.layout = &layout};
  attempt(&a, sources, file);
  report_errors(&a);
  report_stop_on_errors(sources);
  PlusCalEdit edit = {0};
  if (!a.comparison.is_same || a.comparison.has_moved_assertion) {
    MarkedTranslation marked = pcal_mark(sources->arena, file, &layout, a.translation.text);
    edit = (PlusCalEdit){(uint32_t)marked.replaced.start, (uint32_t)marked.replaced.end,
                         marked.text, warn_of_lost_edits(&a)};
  }
  arena_free(&a.t.arena);
  return edit;
}
