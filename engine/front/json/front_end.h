// JSON state machines, as one of the languages.
#pragma once

#include "front/front.h"

extern const FrontEnd JSON_FRONT_END;
