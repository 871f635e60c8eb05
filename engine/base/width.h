// How much room text takes on a terminal. The C library's answer would depend on the locale.
#pragma once

#include "base/text.h"

// The columns that `text_visible` fills with these bytes, counting a tab as one.
size_t text_width(const char *bytes, size_t length);
// Adds white space that ends in the same column as those bytes would.
void text_blank(Text *text, const char *bytes, size_t length);
