/* Measured lines in words, alike in every format. */
#pragma once

#include "base/units.h"
#include "model/model.h"
#include "view/plan/work_words.h"
#include "view/script/listing.h"

/* "train.dml:12", or "no line". */
const char *describe_measured_location(struct arena *arena, const struct run_record *record,
                                       struct location location);

/* The line's text without its indentation; if the record has none, what it computed. */
const char *measured_text(const struct run_record *record, const struct line_time *line);

/* "train.dml:12: w = w - g" */
const char *describe_measured_line(struct arena *arena, const struct run_record *record,
                                   struct location location);

/* The operands of what was running when the run stopped, then the loops and calls around it. */
string_vec stop_details(struct arena *arena, const struct run_record *record, bool all);

/* "12,000" */
struct quantity describe_measured_count(double count);

/* "20,000 x 300" */
const char *describe_extent(struct arena *arena, const struct measured_size *extent);

/* "reading files", "waiting for Spark", ... */
const char *wait_title(enum timed_kind kind);

/* "train.dml finished in 2.31 s" */
const char *record_title(struct arena *arena, const struct line_times *times);

/* What there is to say of a line beside its figures. Without `all`, short waits are left out. */
line_note_vec line_notes(struct arena *arena, const struct line_times *times,
                         const struct line_time *line, bool all);
