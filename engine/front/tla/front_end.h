// The front end for TLA+, and for PlusCal inside it.
#pragma once

#include "front/front.h"

extern const FrontEnd TLA_FRONT_END;
