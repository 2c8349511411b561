/* What gives the same result whenever its inputs are the same. */
#pragma once

#include "model/handle.h"

/* Of an instruction. A call is repeatable if all that its callee runs is, and it has a result. */
bool is_repeatable(struct model *model, uint32_t op);
