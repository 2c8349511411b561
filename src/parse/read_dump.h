/* From bytes to the IR. */
#pragma once

#include "input/lines.h"
#include "ir/call_sites.h"
#include "ir/dump.h"

/* Reads every section. Fails with FAILURE_INPUT if there is none. `name` is for messages. */
struct dump *read_dump(struct arena *arena, const char *name, const struct input *input);

/* The word that starts every line of Jikes RVM's .dc files. */
#define CALL_SITE_KEYWORD "CallSite"

/* A line that cannot be read is left out, with a warning; a file with no other line is refused. */
struct call_sites *read_call_sites(struct arena *arena, const char *name,
                                   const struct input *input);

struct skimmed_log {
    struct dump *dump;    /* its one section is the statistics */
    uint64_t plan_digest; /* of the plan's text without its process; 0 if the log has none */
    uint32_t plan_line;
};

/* Reads a repeat's log without parsing the plan that an earlier log has shown already. False unless
 * it holds at most one closed plan and then statistics, with nothing to warn of. */
bool skim_log(struct arena *arena, const char *name, const struct input *input,
              struct skimmed_log *log);

/* The probe's text for a script that did not compile, which has no plans. */
struct script_info *read_script_mistakes(struct arena *arena, const char *name,
                                         const struct input *input);

/* What probe/explain/Computes.java wrote: runs without plans, one at a time. It ends at the first
 * that is not whole, since Java is killed rather than stopped. */
void read_outlined_runs(struct arena *arena, const char *name, const struct input *input,
                        void (*take)(void *context, const struct script_info *script),
                        void *context);
