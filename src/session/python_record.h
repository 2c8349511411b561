/* From a journal to a record that is like any other. */
#pragma once

#include "session/python.h"
#include "session/python_journal.h"

/* `ending` is Python's. The dump needs nothing of the journal's arena. */
struct dump *record_of_journal(struct session *session, struct arena *arena,
                               struct journal *journal, struct run_ending ending);
