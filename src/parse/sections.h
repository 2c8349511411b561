/* The grammars' entry points. Each starts at the current line, reads one section into `dump`,
 * and stops before the first line that is not its own. It always consumes at least one line.
 * The current line may still have a log prefix, or a glued warning, before a title. `scratch` is
 * emptied afterwards. */
#pragma once

#include "input/recognize.h"
#include "ir/dump.h"

/* A program, a reprinted block after "EXPLAIN RECOMPILE", or a fragment of either. */
void parse_plan(struct lines *lines, struct dump *dump, struct arena *scratch);
/* What the probe prints after a script's two plans, which become one section. */
void parse_script(struct lines *lines, struct dump *dump, struct arena *scratch);
void parse_cplan(struct lines *lines, struct dump *dump, struct arena *scratch);
void parse_lineage(struct lines *lines, struct dump *dump, struct arena *scratch);
void parse_statistics(struct lines *lines, struct dump *dump, struct arena *scratch);
void parse_error_report(struct lines *lines, struct dump *dump, struct arena *scratch);

/* Whether that grammar's section starts at the current line. They are asked about every line
 * outside a section, so they say no quickly; they may look ahead, and consume nothing. */
bool plan_starts(struct lines *lines);
bool script_starts(struct lines *lines);
bool cplan_starts(struct lines *lines);
bool lineage_starts(struct lines *lines);
bool statistics_starts(struct lines *lines);
bool error_report_starts(struct lines *lines);

/* What a driving script echoes between runs. Set `arena` in a zeroed one to start. */
struct label_lines {
    struct arena *arena;
    VEC(struct pending_label) pending;
    uint32_t line, headings;
};

/* For a line outside any section. Of a key that comes again, the last value counts. */
void label_lines_read(struct label_lines *reader, const struct line *line);

/* Adds what was read since the last call to the dump's labels. */
void label_lines_flush(struct label_lines *reader, struct dump *dump);
