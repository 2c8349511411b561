/* What every kind of section can be shown as. `show` and `summary` know nothing more of them. */
#pragma once

#include "ir/dump.h"
#include "view/document.h"

enum graph_view { VIEW_DEFAULT, VIEW_CALLS, VIEW_BLOCKS, VIEW_OPS };

enum { DEFAULT_MAX_NODES = 150 };

/* What the reader asked to see. Zeroes and NULLs ask for nothing special. */
struct view_options {
    bool all;                       /* bookkeeping and unoptimized copies too */
    bool omits_builtins;            /* the functions that SystemDS brings */
    const char *function;           /* only this one */
    uint32_t first_line, last_line; /* only blocks that touch these script lines */
    const char *focus;              /* a variable, opcode or id */
    bool focus_may_miss;            /* it is meant for another section, perhaps */
    bool has_depth;
    uint32_t depth; /* levels of a tree, or steps from the focus */
    enum graph_view view;
    bool has_max_nodes;
    uint32_t max_nodes;    /* 0 for no budget */
    bool lists_operations; /* of a compiled script too, in place of its lines */
};

static inline uint32_t node_budget(const struct view_options *options) {
    return options->has_max_nodes ? options->max_nodes : DEFAULT_MAX_NODES;
}

struct section_view {
    /* One line: "Lineage trace: 10,004 items". */
    const char *(*headline)(struct arena *arena, const struct section *section);
    /* The readable text, below the headline. */
    void (*describe)(struct document *document, const struct section *section,
                     const struct view_options *options);
    /* The kind's keys in `summary --json` and in `show --json`, after "kind", "line" and
     * "truncated". */
    void (*summary_json)(struct json *json, struct arena *arena, const struct section *section);
    void (*full_json)(struct json *json, struct arena *arena, const struct section *section);
    void (*raw)(struct writer *out, const struct dump *dump, const struct section *section);
    /* Within the node budget. NULL for a kind that has no picture. */
    struct graph *(*graph)(struct arena *arena, const struct section *section,
                           const struct view_options *options);
};

extern const struct section_view plan_view, cplan_view, lineage_view, statistics_view, error_view;

const struct section_view *view_of(const struct section *section);

/* Follows the name of the kind in a headline. */
static inline const char *truncated_mark(bool truncated) {
    return truncated ? " (truncated)" : "";
}
