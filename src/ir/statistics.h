/* What SystemDS prints after a run: counters, then tables of heavy hitters.
 * Amounts are in seconds, bytes or plain numbers; UNKNOWN_AMOUNT where the dump lacks one. */
#pragma once

#include "ir/unread.h"

#define UNKNOWN_AMOUNT (-1.0)

enum unit { UNIT_NUMBER, UNIT_SECONDS, UNIT_BYTES, UNIT_PERCENT };

enum topic {
    TOPIC_TIME,
    TOPIC_SPARK,
    TOPIC_RECOMPILATION,
    TOPIC_CACHE,
    TOPIC_LINEAGE,
    TOPIC_CODEGEN,
    TOPIC_PARFOR,
    TOPIC_PARAMSERV,
    TOPIC_FEDERATED,
    TOPIC_NATIVE,
    TOPIC_GPU,
    TOPIC_TRANSFORM,
    TOPIC_COMPRESSION,
    TOPIC_OUT_OF_CORE,
    TOPIC_JVM,
    TOPIC_OTHER, /* a label that no known release prints */
};

struct counter_value {
    const char *name;   /* from the label's parentheses; NULL where they do not pair up */
    const char *before; /* as printed: what follows the label or the last value, such as ":\t" */
    const char *digits; /* as printed */
    double amount;
    enum unit unit;
    uint32_t line;
};

/* "Cache hits (Mem/Li/WB/FS/HDFS): 63/0/0/0/0." */
struct statistic {
    uint32_t line;
    const char *indent; /* a counter that is part of the one before is indented */
    const char *label;  /* as printed */
    const char *title;  /* the label without the names of its values */
    const char *after;  /* as printed: the unit and the full stop */
    enum topic topic;
    uint32_t first_value, value_count;
};

/* 1.x: "aqrd[0.001s,2]" */
struct misc_timer {
    const char *name;
    const char *digits; /* of the seconds, as printed */
    double seconds;
    int64_t count;
};

/* A row of any table. */
struct heavy_hitter {
    uint32_t line;
    int64_t rank;
    const char *name;      /* as printed, rejoined where it was wrapped */
    const char *digits;    /* of the amount, as printed; with its unit for an object */
    double amount;         /* seconds; bytes for an object */
    int64_t count;         /* negative where the table has none */
    const char *deviation; /* n-grams: "(0.889, 2.371)", else NULL */
    /* 1.x's fine-grained form appends a place to the name: "solve [fit.dml 148:0-148:9]". */
    uint32_t bare_length;           /* of the name without it */
    const char *script;             /* or NULL */
    uint32_t first_line, last_line; /* 0 where unknown */
    uint32_t first_timer, timer_count;
};

enum hitter_table_kind {
    TABLE_INSTRUCTIONS,
    TABLE_OBJECTS,
    TABLE_NGRAMS,
    TABLE_OUT_OF_CORE,
    TABLE_REUSABLE, /* -lineage estimate: the time that reuse would save */
};

struct hitter_table {
    uint32_t line;
    enum hitter_table_kind kind;
    const char *title;   /* without the colon; NULL if the paste lacks it */
    bool has_heading;    /* the line that names the columns */
    bool has_timers;     /* the column "Misc Timers" */
    bool is_list;        /* the old form: "-- 1) name 3.150 sec 1" */
    bool says_empty;     /* a lone "-" */
    uint32_t wrap_width; /* at which names were wrapped; 0 if none was */
    VEC(struct heavy_hitter) rows;
};

enum statistics_origin {
    ORIGIN_DRIVER,
    ORIGIN_WORKER, /* a federated worker's own log */
    ORIGIN_SITES,  /* -fedStats: the sum over all workers, after the driver's statistics */
};

enum figure {
#define FIGURE(figure, title, name) figure,
#include "ir/figure_list.h"
#undef FIGURE
    FIGURE_COUNT
};

struct statistics {
    const char *title; /* "SystemDS Statistics"; NULL if the paste lacks it */
    enum statistics_origin origin;
    VEC(struct statistic) counters;
    VEC(struct counter_value) values;
    VEC(struct hitter_table) tables;
    VEC(struct misc_timer) timers;
    unread_lines unread; /* neither a counter nor part of a table */
};

void write_raw_statistics(struct writer *out, const struct statistics *statistics);

/* UNKNOWN_AMOUNT if it was not printed, or `statistics` is NULL. */
double statistics_figure(const struct statistics *statistics, enum figure figure);

/* The dump line of that figure, or 0. */
uint32_t statistics_figure_line(const struct statistics *statistics, enum figure figure);

/* Which figure one of its values is; FIGURE_COUNT for none. */
enum figure figure_of_value(const struct statistics *statistics, const struct counter_value *value);

/* The first table of that kind, or NULL. `statistics` may be NULL. */
const struct hitter_table *statistics_table(const struct statistics *statistics,
                                            enum hitter_table_kind kind);

/* By how the label starts. */
enum topic topic_of_label(const char *label);

const char *topic_name(enum topic topic); /* as JSON spells it: "time", "spark", ... */
const char *unit_name(enum unit unit);    /* "number", "seconds", "bytes" or "percent" */

/* False where the run's timers never started and print zeros, as on a federated worker. */
bool statistics_were_timed(const struct statistics *statistics);
