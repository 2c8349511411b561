/* What the readers of a database's files share. */
#pragma once

#include "hpctoolkit/binary_file.h"
#include "ir/trace.h"

enum { RECORD_SIZE = 12 };

/* Where a rank's records are. Each starts with a 64-bit time and a 32-bit call-path id. */
struct record_span {
    const char *path;
    uint64_t start, end;
    unsigned record_size;
};

struct database {
    struct arena *arena;
    const char *directory;
    struct trace *trace;
    struct map frame_of_id;
    int64_t ns_per_tick;
    VEC(struct record_span) spans; /* one for each rank */
    struct arena *open_arena;      /* one file at a time, since there may be one for each rank */
    struct binary_file *open_file;
};

const char *database_path(const struct database *database, const char *name);
bool is_time_metric(const char *name);

/* A span must hold whole records, and lie within `file`. */
void add_rank(struct database *database, const struct binary_file *file, const char *name,
              struct record_span span);

/* Version 2. */
void read_experiment(struct database *database);
void read_merged_traces(struct database *database);
void read_unmerged_traces(struct database *database, string_vec names);

void read_version_4(struct database *database);
