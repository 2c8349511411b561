/* What trial runs print and write, kept in a private folder until it has been compared. */
#pragma once

#include "analysis/run/results.h"
#include "session/session.h"

struct kept_results {
    struct session *session;
    const char *folder; /* removed with the session's arena */
};

struct kept_results keep_results(struct session *session);

/* Directs that run's writes and printing there. Its descriptor is closed with `arena`. */
void keep_results_of(const struct kept_results *kept, struct arena *arena, uint32_t number,
                     struct script_run *run);

/* Compares each of `runs` with the first. SystemDS reads the matrices and frames, for `machine`. */
void compare_results(const struct kept_results *kept, const struct installation *installation,
                     const struct compilation *machine, index_vec runs, struct results *results);
