/* Most of a runtime plan is operands of a few forms, which a comparison passes several times faster
 * than the scanner's tables. Each function starts at the space before an operand, in the reader's
 * copy of the line. It returns the operand's end, or NULL to leave it to the scanner's rules. */
#pragma once

#include "parse/plan_reader.h"

/* A name without dots, and perhaps one of the commonest types. */
char *past_simple_operand(char *space, struct simple_operand *operand);

/* The path after a createvar's name, if "true" follows it. */
char *past_temporary_path(struct plan_reader *reader, char *space, struct temporary *temporary);
