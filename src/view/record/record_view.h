/* A measured run in every format. */
#pragma once

#include "analysis/record/record_diff.h"
#include "view/script/script_view.h"

/* How it ended, the script with its times and sizes, memory and waits. */
void describe_record(struct document *document, const struct line_times *times, bool all);

/* The keys that a record adds to those of a run. */
void record_json(struct json *json, struct arena *arena, const struct line_times *times);
/* `line` may be NULL. */
void record_line_json(struct json *json, const char *key, const struct run_record *record,
                      const struct line_time *line);
/* Where it stopped, into the open object. */
void record_stop_json(struct json *json, const struct run_record *record);

/* By function, loop and line. */
stack_frames record_stacks(struct arena *arena, const struct line_times *times);

/* The lines in their loops and functions, heated by time. `max_nodes` is 0 for no limit. */
struct graph *record_graph(struct arena *arena, const struct line_times *times, uint32_t max_nodes);

void describe_record_diff(struct document *document, const struct record_diff *diff, bool all);
void record_diff_json(struct json *json, const struct record_diff *diff);

/* The operands of what was running when the run stopped, then the loops and calls around it. */
string_vec stop_details(struct arena *arena, const struct run_record *record, bool all);
