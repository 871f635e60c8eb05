// Users' text inside formats that give some characters a meaning.
#pragma once

#include "base/text.h"

// Steps over a string's first character, and returns it, or a stand-in if it cannot be shown.
uint32_t markup_next(const char **string);
// For an element's content, where line breaks are kept.
void xml_text(Text *out, const char *string);
// As ` name="value"`.
void xml_attribute(Text *out, const char *name, const char *value);
