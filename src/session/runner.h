/* Runs a script on the user's SystemDS, under the probe. Spark stays in the same process. */
#pragma once

#include <stdio.h>

#include "session/compiler.h"

/* A file that a run reads in place of the one that its script names. */
struct stand_in {
    const char *path, *file; /* the second is absolute */
    int64_t rows;
};

struct sample {
    double share; /* of the rows, from 0 to 1 */
    VEC(struct stand_in) inputs;
};

struct script_run {
    const struct compilation *script;
    bool is_text;                      /* it has no file: pass its text */
    const char *lineage;               /* SystemDS's word for a kind of reuse, or NULL */
    const char *codegen, *compression; /* as a configuration has them; NULL to leave it to that */
    double timeout;                    /* in seconds; 0 for none */
    int output, errors;                /* descriptors for what the script and SystemDS print */
    /* With any of these, no write() reaches its path. It goes to `outputs`, an absolute folder, as
     * UUID-NAME; or else to one that is removed when the run ends. */
    bool hides_outputs;
    const char *outputs;
    const struct sample *sample;
};

struct run_ending {
    int status;       /* Java's, which is 0 after most failures */
    bool was_stopped; /* by a signal to this process, or by the timeout */
    FILE *record;     /* what the probe wrote, owned by the arena; NULL if nothing */
};

/* However it ends, SystemDS's temporary files are private meanwhile, and gone afterwards. */
struct run_ending run_script(struct arena *arena, const struct installation *installation,
                             const struct script_run *run);

/* Waits for a child that runs the user's job, and stops it after `timeout` seconds, unless 0. */
struct child;
struct run_ending await_run(struct arena *arena, struct child *child, double timeout);
