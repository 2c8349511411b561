/* Opens a job's inputs, and keeps one JVM for all its scripts. It knows no command line, and prints
 * nothing: its listener does. */
#pragma once

#include "parse/read_dump.h"
#include "session/installation.h"
#include "session/settings.h"

struct listener {
    void *context;
    /* A file, or "-", that this program or SystemDS reads. */
    void (*reads)(void *context, const char *path);
    void (*note)(void *context, const char *message);
    /* How far a long step has come, and NULL once it has ended. May be NULL itself. */
    void (*progress)(void *context, const char *text);
};

/* Fill in the first few; the rest start as zero. */
struct session {
    struct arena *arena;
    struct listener listener;
    const char *systemds; /* its folder, or NULL to search for it */
    const char *config;   /* SystemDS's configuration, or NULL for the one that it takes unasked */
    double timeout;       /* of a compilation, in seconds */
    uint64_t max_input;
    bool is_strict;            /* a warning is a failure */
    struct redactor *redactor; /* or NULL; one for all inputs, so that their names agree */
    const struct dump *like;   /* or NULL: a record, from which every script learns */
    bool spares_data;          /* so that a plan is the same where the data is missing */

    bool needs_no_spark; /* it compiles for the Python API, which comes without */
    struct data_file *data_files;
    bool has_told_scale;
    struct compiler *compiler;
    uint32_t compiled;
    double started;      /* the compiler */
    double progress_due; /* before then, no progress is shown */
};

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
    /* Of a Python program, for which `script` has only the path and the machine: */
    const char *python; /* NULL to search PATH */
    string_vec arguments;
    bool states_heap;
};

/* By the name, and by the first line, which a pipe does not have. A notebook hands over a journal.
 */
bool is_python_path(const char *path);
bool is_python_record(const char *path);
bool is_python_journal(const char *path);

/* read_dump(), with a model for each plan. */
struct dump *open_dump(struct arena *arena, const char *name, const struct input *input);

/* The same, but NULL where that fails, with the reason in `outcome`. */
struct dump *try_open_dump(struct arena *arena, const char *name, const struct input *input,
                           struct outcome *outcome);

/* A file or "-", which need not be a dump. It is closed with `arena`. */
struct input session_open(struct session *session, struct arena *arena, const char *path);

/* The following give a dump that session_settle() has yet to see. */

struct dump *session_read(struct session *session, struct arena *arena, const char *path);

struct dump *session_read_journal(struct session *session, struct arena *arena, const char *path);

/* Its one section is the runtime plan, with plan->script. Refuses a script with a mistake or with a
 * read of no size. */
struct dump *session_compile(struct session *session, struct arena *arena,
                             const struct compilation *compilation);
/* After a failure of that: whether SystemDS answered, so that the fault is the script's. */
bool session_has_compiler(const struct session *session);

/* They run a script or a Python program, and give its record. */
struct dump *session_run(struct session *session, const struct installation *installation,
                         const struct script_run *run);
struct dump *session_run_python(struct session *session, const struct script_run *run);

/* Tells the warnings, which a strict session refuses. */
void session_warn(const struct session *session, const struct diagnostics *diagnostics);

/* The same for a dump, which it then ties to the `sources` that it was made from, or redacts. */
void session_settle(struct session *session, struct dump *dump, string_vec sources);

/* Part of that: a script's plan learns from the session's record. Refuses another script. */
void session_learn(const struct session *session, struct dump *dump);

/* Reads the record that later scripts learn from. */
void session_read_like(struct session *session, const char *path);

/* For a step that failed before it could do so itself. */
void session_end_progress(struct session *session);

#define SETTLES_NOTHING "names nothing that is left to the data; --all lists what is"
bool assumption_has_effect(struct model *model, const struct script_assumption *stated);

double now_seconds(void);

/* private_folder.c: a folder that only this user can enter, for what a run keeps on disk while it
 * lasts. It is removed with the arena. Should this process die first, another removes it once the
 * programs that were started meanwhile have ended too. A link in it that is named "also-..." has
 * its target removed as well, and then `emptied` goes, unless that is NULL or holds something. */
const char *private_folder(struct arena *arena, const char *emptied);

/* sample.c: some of the rows of a script's inputs, in a private folder. */

/* "2%" or "0.02". Fails with FAILURE_USAGE where `text` is neither. */
double share_in(struct arena *arena, const char *text);

/* For a script as it was compiled on its real data. The files last as long as the arena, for any
 * number of runs. Refuses inputs that cannot be sampled by rows. */
const struct sample *draw_sample(struct session *session, struct arena *arena, struct model *model,
                                 double share);

/* kept_results.c: what trial runs print and write, kept in a private `folder` to be compared. */

/* Directs that run's writes and printing there. Its descriptor is closed with `arena`. */
void keep_results_of(const char *folder, struct arena *arena, uint32_t number,
                     struct script_run *run);

/* Compares each of `runs` with the first. SystemDS reads the matrices and frames, for `machine`. */
struct results;
void compare_results(struct session *session, const char *folder,
                     const struct installation *installation, const struct compilation *machine,
                     index_vec runs, struct results *results);
