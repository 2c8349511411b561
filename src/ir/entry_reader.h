/* What the builders of a script, of its Python program and of its record share. Each goes through
 * entries with a table of the forms that it knows. */
#pragma once

#include "ir/script_info.h"

struct entry_reader {
    struct arena *arena;
    struct script_info *script;
    const struct diagnostics *diagnostics;
    bool is_of_run; /* compiling again would not mend its entries */
    const struct script_entry *entry;
    /* For the probe's entries: */
    struct map hop_of_id;
    uint32_t next_block, block, block_link, next_op; /* of the last block entry */
    /* For Python's: */
    uint32_t module_count;
    index_vec made_by; /* for each generated line, its Python statement or NO_INDEX */
    /* For a record's: */
    struct run_record *record;
    index_vec open; /* the latest node at each depth */
    bool has_run;
};

typedef const struct script_field *fields;

/* A table of them ends in one without a keyword. */
struct entry_form {
    const char *keyword, *types; /* a field_type for each field; later probes may add more */
    void (*take)(struct entry_reader *reader, fields field);
};

/* Hands an entry of `text` to its form, and returns that; NULL if it has none. */
const struct entry_form *take_entry(struct entry_reader *reader, const struct script_info *text,
                                    const struct script_entry *entry,
                                    const struct entry_form *forms);

/* Refuse the entry at hand unless it holds. */
void entry_check(const struct entry_reader *reader, bool holds, const char *problem);
void entry_fits(const struct entry_reader *reader, bool holds);

/* The word's index in `words`. */
unsigned entry_choice(const struct entry_reader *reader, fields word, const char *const *words);

/* Unknown outside the files, as in one that was loaded only as the script ran. */
struct location entry_location(const struct entry_reader *reader, int64_t file, int64_t first,
                               int64_t last);

/* From a file, a first and a last line. */
static inline struct location location_at(const struct entry_reader *reader, fields field) {
    return entry_location(reader, field[0].integer, field[1].integer, field[2].integer);
}

static inline struct location one_line_at(const struct entry_reader *reader, fields field) {
    return entry_location(reader, field[0].integer, field[1].integer, 0);
}

static inline int64_t count_at(fields field) {
    return field->integer < 0 ? UNKNOWN : field->integer;
}

void entry_add_statement(struct entry_reader *reader, struct statement statement);
