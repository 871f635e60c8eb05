// The stages from Quint files to a model, which front/front.h describes.
#pragma once

#include "base/json_writer.h"
#include "model/model.h"
#include "model/selection.h"

typedef struct Quint Quint;

// `entry` is the path of the first file to ask for; with NULL, there is one empty module.
Quint *quint_new(Sources *sources, const char *entry);
// The next file that is needed, or NULL once all are there. Answer with one of the next two.
const char *quint_wanted_file(Quint *quint);
void quint_give_file(Quint *quint, const char *bytes, size_t size);
void quint_deny_file(Quint *quint, const char *reason);
// Our own text for a file of that name, in any folder, or NULL. No import gets it unasked.
const char *quint_library_text(const char *path);

// Resolves names and checks types and modes. It goes as far as it can, and raises nothing for an
// ordinary error.
void quint_analyse(Quint *quint);
// Needs an analysis that found no error.
Model *quint_lower(Quint *quint, const Selection *selection);

// For editors: the entry file's modules, and every declaration and use of a name.
void quint_write_outline(Quint *quint, JsonWriter *json);
void quint_write_symbols(Quint *quint, JsonWriter *json);
