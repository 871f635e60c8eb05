// Reads the payload of a link: base64url of raw deflate (RFC 1951).
#pragma once

#include "base/text.h"

typedef enum { INFLATE_WHOLE, INFLATE_DAMAGED, INFLATE_TOO_LARGE } InflateOutcome;

// Reads up to the first character that base64url does not have, and adds at most `limit` bytes.
InflateOutcome inflate_base64url(Text *out, const char *encoded, size_t limit);
