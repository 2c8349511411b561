/* Ranks against time, free of any format: a grid of cells, each of one series. */
#pragma once

#include "analysis/trace/trace_time.h"
#include "view/document.h"

/* The procedures with the most self time are series 0 and up. */
enum { NAMED_SERIES = 7, SERIES_OTHER = NAMED_SERIES, SERIES_WAITING, SERIES_IDLE, SERIES_COUNT };

struct timeline_series {
    const char *name; /* NULL if there is no such series */
    double share;     /* of the selected ranks' time */
};

struct timeline_mark {
    uint8_t series;
    bool mostly_idle;
};

struct timeline_lane {
    const char *name;
    struct timeline_mark *marks; /* one for each step */
};

struct timeline_tick {
    double place; /* from 0 to 1 */
    const char *label;
};

struct timeline {
    const char *title;
    string_vec notes;
    uint32_t steps;
    VEC(struct timeline_lane) lanes;
    VEC(struct timeline_tick) ticks;
    struct timeline_series series[SERIES_COUNT];
    const double *busy_ranks; /* for each step */
    uint32_t rank_count;      /* the most that can be busy */
};

/* `times` was measured with rows. */
struct timeline *trace_timeline(struct arena *arena, const struct trace_times *times);

/* As a letter for each cell. */
void describe_timeline(struct document *document, const struct trace_times *times);
