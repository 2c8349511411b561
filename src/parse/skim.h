/* Reading a repeat's log without parsing the plan that an earlier log has shown already. */
#pragma once

#include "input/lines.h"
#include "ir/dump.h"

struct skimmed_log {
    struct dump *dump;    /* its one section is the statistics */
    uint64_t plan_digest; /* of the plan's text without its process; 0 if the log has none */
    uint32_t plan_line;
};

/* False unless the log holds at most one closed plan and then statistics, with nothing to warn of.
 */
bool skim_log(struct arena *arena, const char *name, const struct input *input,
              struct skimmed_log *log);
