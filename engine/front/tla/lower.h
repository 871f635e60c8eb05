// Lowers a resolved TLA+ spec to the core model.
#pragma once

#include "front/tla/config.h"
#include "model/model.h"

Model *tla_lower(Sources *sources, const TlaConfig *config, const Selection *selection);
