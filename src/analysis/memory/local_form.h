/* What an operator is called when it runs locally, to know it again after recompilation. */
#pragma once

#include "ir/plan.h"

/* "ba+*" for "mapmm", "+" for "map+"; else `opcode` itself. */
const char *local_opcode(const char *opcode);

/* The same for an instruction or a hop. */
const char *op_local_opcode(const struct plan *plan, const struct operation *op);
