// Reads values in the Informal Trace Format, the JSON encoding that Quint and Apalache use.
#pragma once

#include "base/json_reader.h"
#include "trace/trace.h"

// NO_VALUE unless the JSON is a value of this type.
Value itf_read_value(Values *values, const Json *json, const Type *type);
