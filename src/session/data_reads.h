/* Gives a script's reads what their data files tell, where nobody states it. */
#pragma once

#include "ir/script_info.h"
#include "session/session.h"

/* Counts the files of the reads that are new in `script`, into `compilation`. Returns whether the
 * compiler would now plan with other sizes. */
bool count_reads(struct session *session, struct arena *arena, struct compilation *compilation,
                 const struct script_info *script);

/* Why the file of a read has no size, with its line; or NULL. */
const char *fault_in_data(const struct compilation *compilation, const struct described_read *read);

/* Adds what was counted to the script's entries, so that a saved plan keeps it, and the classes
 * and lengths to the inputs of `compilation`. */
void record_counts(struct compilation *compilation, struct dump *dump);
