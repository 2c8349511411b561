/* Opens a job's inputs, and keeps one JVM for all its scripts. It knows no command line, and prints
 * nothing: its listener does. */
#pragma once

#include "parse/read_dump.h"
#include "session/compiler.h"
#include "session/runner.h"

struct listener {
    void *context;
    /* A file, or "-", that this program or SystemDS reads. */
    void (*reads)(void *context, const char *path);
    void (*note)(void *context, const char *message);
    /* How far a long step has come, and NULL once it has ended in any way. May be NULL itself. */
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
    double started;
};

/* read_dump(), with a model for each plan. */
struct dump *open_dump(struct arena *arena, const char *name, const struct input *input);

/* A file or "-", which need not be a dump. It is closed with `arena`. */
struct input session_open(struct session *session, struct arena *arena, const char *path);

/* The following give a dump that session_settle() has yet to see. */

struct dump *session_read(struct session *session, struct arena *arena, const char *path);

/* Its one section is the runtime plan, with plan->script. Refuses a script with a mistake or with a
 * read of no size. */
struct dump *session_compile(struct session *session, struct arena *arena,
                             const struct compilation *compilation);
/* Only the mistakes of a script; NULL if it compiles. */
const struct script_info *session_mistakes(struct session *session, struct arena *arena,
                                           const struct compilation *compilation);
/* After a failure of that: whether SystemDS answered, so that the fault is the script's. */
bool session_has_compiler(const struct session *session);

/* Runs a script, and gives its record. */
struct dump *session_run(struct session *session, const struct installation *installation,
                         const struct script_run *run);

/* Tells the warnings, which a strict session refuses. */
void session_warn(const struct session *session, const struct diagnostics *diagnostics);

/* The same for a dump, which it then ties to the `sources` that it was made from, or redacts. */
void session_settle(struct session *session, struct dump *dump, string_vec sources);

/* Part of that: a script's plan learns from the session's record. Refuses another script. */
void session_learn(const struct session *session, struct dump *dump);

/* Reads the record that later scripts learn from. */
void session_read_like(struct session *session, const char *path);

/* For the parts of session/. */

void session_note(const struct session *session, const char *format, ...) PRINTF_LIKE(2, 3);
/* Runs a job that reports progress, and ends that whether the job ends or fails. */
void session_await(struct session *session, struct arena *arena, void (*job)(void *),
                   void *argument);
double now_seconds(void);
