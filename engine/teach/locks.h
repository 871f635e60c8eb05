// What a repair may not change: the locked lines, and the meaning of the properties.
#pragma once

#include "model/model.h"
#include "teach/documents.h"

// NULL if `text` is the exercise's entry file with only its editable lines changed, and with no
// bracket, comment or string reaching out of them. Else it says what is wrong.
const char *locks_broken(Arena *arena, const Exercise *exercise, const char *text);

// Whether the text occurs where no repair can change it.
bool locks_hold(Arena *arena, const Exercise *exercise, const char *text);
// Whether any of an entry of the starter's model, or of what it uses, is on an editable line.
bool entry_is_editable(const Exercise *exercise, const Model *model, const Entry *entry);
// Whether this place is part of the entry, or of what it uses.
bool entry_uses_place(const Model *model, const Entry *entry, Span place);

// A text that two entries, even of different models, share only if they compute the same from the
// variables. Actions count by their names alone.
const char *entry_fingerprint(Arena *arena, const Entry *entry, bool *asks_enabled);
