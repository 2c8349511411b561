/* What the readers of meta.db, profile.db and trace.db share. */
#pragma once

#include "hpctoolkit/reader.h"

/* HPCToolkit sums a context's "function" value over what is nested in it, but not over calls,
 * inlined or not. These say what such a value adds to. */
enum { ADDS_TO_TOTAL = 1, ADDS_TO_LOOPS = 2 };

struct version4 {
    struct database *database;
    struct trace *trace;
    struct arena *scratch;
    struct binary_file *meta, *profiles, *traces;
    struct map strings;    /* from an offset in meta.db to a symbol */
    uint64_t string_bytes; /* of all those */
    struct map adds_to;    /* from a context id to ADDS_TO flags */
};

struct array {
    uint64_t start, count, stride;
};

/* Where the fields that describe an array are, and the least that an item needs. */
struct array_layout {
    unsigned count_at, count_size, stride_at, least_stride;
    const char *what;
};

/* The start of a section, given where the file's header points at it. */
uint64_t read_section(struct binary_file *file, uint64_t pointer_at, uint64_t least_size);

/* The array that the section starts by pointing at. */
struct array read_array(struct binary_file *file, uint64_t section, struct array_layout layout);

/* The string that meta.db points at from `offset`; 0 for a null pointer. */
symbol read_string(struct version4 *reader, uint64_t offset);

void read_contexts(struct version4 *reader);
void read_ranks(struct version4 *reader, struct array profiles);
void read_loop_metric(struct version4 *reader, uint64_t summary_profile);
