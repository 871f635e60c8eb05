// What an export says to its user: refusals, warnings, and comments.
#pragma once

#include "model/model.h"

_Noreturn void remark_refuse(const Model *model, Span span, const char *message, const char *hint);
// Warns, and adds the same to `notes`, for the head of the export.
void remark_note(const Model *model, Strings *notes, Span span, const char *message,
                 const char *hint);
// That the constraint makes the other checker's silence mean less.
void remark_constraint(const Model *model, Strings *notes, const Entry *constraint);
// Adds any text as lines that start with `marker`, and that cannot end or open a comment.
void remark_comment(Text *out, const char *marker, const char *text);
