/* What the files of session/ ask of each other. */
#pragma once

#include "session/session.h"

void session_note(const struct session *session, const char *format, ...) PRINTF_LIKE(2, 3);

/* Shows "DOING PATH" and the rest, a few times a second at most, until session_end_progress(). */
void session_progress(struct session *session, const char *doing, const char *path,
                      const char *format, ...) PRINTF_LIKE(4, 5);

static inline bool script_reads(const struct script_info *script, const char *path) {
    VEC_EACH (hop, script->hops)
        if (hop->path && !hop->writes && text_equal(hop->path, path))
            return true;
    return false;
}

/* compile.c: only the mistakes of a script; NULL if it compiles. */
const struct script_info *session_mistakes(struct session *session, struct arena *arena,
                                           const struct compilation *compilation);

/* runner.c: however the run ends, SystemDS's temporary files are private meanwhile, and gone
 * afterwards. Java's status is 0 after most failures. `record` gets what the probe wrote, or NULL.
 */
struct ending run_script(struct arena *arena, const struct installation *installation,
                         const struct script_run *run, FILE **record);

/* data_reads.c */

/* Counts the files of the reads that are new in `script`, into `compilation`. Returns whether the
 * compiler would now plan with other sizes. */
bool count_reads(struct session *session, struct arena *arena, struct compilation *compilation,
                 const struct script_info *script);

/* Why the file of a read has no size, with its line; or NULL. */
const char *fault_in_data(const struct compilation *compilation, const struct described_read *read);

/* Adds what was counted to the script's entries, so that a saved plan keeps it, and the classes
 * and lengths to the inputs of `compilation`. */
void record_counts(struct compilation *compilation, struct dump *dump);

/* matching.c: gives the dump's plans a script with these files, and a place to each block whose
 * lines are certainly theirs. Returns how many have one. Compiled scripts are left as they are. */
uint32_t match_script(struct dump *dump, const struct script_file *files, uint32_t count);

/* sample.c: counts in a .mtd file, or in "rows=10 cols=5". Keys are spelt as they stand there. */
double count_in_metadata(const char *metadata, const char *key); /* or UNKNOWN */
const char *scale_metadata(struct arena *arena, const char *metadata, const char *const *keys,
                           double factor);

/* script_mistakes.c */

/* Fails with "file.dml:3: cause" if the script did not compile, or reads a file of no size. */
void refuse_mistakes(const struct script_info *script, const struct compilation *compilation);

/* Of a script that has one: on one line, and placed in the user's files. */
struct mistake first_mistake(const struct script_info *script);

/* stated_facts.c. A malformed text fails with FAILURE_USAGE. */

/* "X=1000x10,csv", without its path. */
struct script_input read_input_option(struct arena *arena, const char *text);

/* "kmeans.dml:87:trips=30", or without a place "trips=30". */
struct script_assumption read_assumption(struct arena *arena, const char *text);

/* Before the dump's model is asked anything. */
void state_facts(const struct session *session, struct dump *dump,
                 const struct compilation *compilation);
