// Quint, as one of the languages. Opened with no path, it has one empty module.
#pragma once

#include "front/front.h"

extern const FrontEnd QUINT_FRONT_END;
