/* The operation at which a script is sure to fail, because its operands cannot fit. */
#pragma once

#include "base/symbols.h"
#include "model/handle.h"
#include "systemds/fit.h"

struct misfit_operand {
    const struct value *value;
    symbol name;     /* as the instruction reads it; 0 for an entry of a list */
    uint32_t origin; /* the operation that made or read it */
};

struct mismatch {
    uint32_t op;
    const struct mismatch *inside; /* if `op` is a call: what fails in its callee */
    struct misfit misfit;
    struct misfit_operand operands[2];
};

/* The first in the main program, or NULL. It rests on nothing that is assumed or extrapolated, and
 * every run reaches it. A dump has none: it does not tell which result of a call is which. */
const struct mismatch *plan_mismatch(struct model *model);
