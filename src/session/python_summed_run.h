/* The measurements of all compute() calls as one run, on the program's own lines. */
#pragma once

#include "session/python_journal.h"

struct summed_node {
    struct timed_node sums;
    uint32_t first_child, last_child, next; /* 0 for none */
};

/* Its locations and statements are those of the journal's frames. */
struct summed_run {
    struct journal *journal;
    VEC(struct summed_node) nodes;
    struct symbols keys;
    struct run_record record;      /* for its state, peak, stop and totals; it has no nodes */
    uint32_t measured, unmeasured; /* computes; the latter ran to their end unseen by the probe */
};

/* Reads the probe's files, and tells the journal's computes what they hold. Only the stop of the
 * compute with `stop_tag` is kept. */
struct summed_run *sum_computes(struct journal *journal, int64_t stop_tag);

/* The run stopped in this frame, which may be NO_INDEX. */
void stop_in_frame(struct summed_run *run, uint32_t frame, const char *message);

/* As an answer names the API's variable `key`. */
const char *python_name(const struct compute *compute, const char *key);

/* A message of SystemDS's, with Python's names for the variables in it. */
const char *in_python_names(struct arena *arena, const struct compute *compute,
                            const char *message);
