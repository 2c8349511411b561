/* Ties a dump to the script files that someone says it was compiled from. */
#pragma once

#include "ir/dump.h"
#include "ir/script_info.h"

/* Gives the dump's plans a script with these files, and a place to each block whose lines are
 * certainly theirs. Returns how many blocks have one. Compiled scripts are left as they are. */
uint32_t match_script(struct dump *dump, const struct script_file *files, uint32_t count);
