// The class and traits of each operator, from the rows of operators.h.
#include "model/operators.h"

#define ROW(name, class, traits) [OP_##name] = {class, traits},
#define STRICT_ROW(name, class, traits) ROW(name, class, STRICT | (traits))

const Operator OPERATOR_TABLE[OP_COUNT] = {CONTROL_OPERATORS(ROW) LAMBDA_OPERATORS(ROW)
                                               STRICT_OPERATORS(STRICT_ROW)};
