// The TLA+ for a whole algorithm.
#pragma once

#include "front/pluscal/writer.h"

// The algorithm must have its names and labels. The text and the map are in the translator's arena.
Translation pcal_write_translation(Translator *t, const Algorithm *algorithm);
