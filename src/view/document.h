/* What to say, free of any format: headings, paragraphs, tables, trees, charts and graphs.
 * Each element goes to the renderer when it is complete, so a huge document is never held.
 * Text is plain: it may come straight from a dump, and the renderer makes it harmless. */
#pragma once

#include "base/base.h"

struct dump;
struct graph;
struct plot;
struct plan;
struct plan_overlay;
struct section;

enum tone {
    TONE_PLAIN,
    TONE_QUIET,
    TONE_STRONG,
    TONE_GOOD,
    TONE_NOTE,
    TONE_BAD,
    TONE_DISTRIBUTED,
    TONE_COUNT
};

/* "quiet", "bad", ...; "" for TONE_PLAIN. */
static inline const char *tone_name(enum tone tone) {
    static const char *const names[TONE_COUNT] = {"",     "quiet", "strong",     "good",
                                                  "note", "bad",   "distributed"};
    return names[tone];
}

enum column_style {
    COLUMN_TEXT,
    COLUMN_CODE,
    COLUMN_NUMBER, /* aligned right */
    COLUMN_BAR,
};

/* A table whose titles are all NULL has no heading row. */
struct column {
    const char *title;
    enum column_style style;
};

/* A stretch of a paragraph or a cell. `link` is a relative URL that is safe as it stands. */
struct phrase {
    const char *text, *link;
    bool is_code;
};

typedef VEC(struct phrase) phrase_vec;

/* The first has the depth 0, and each is at most one deeper than the one before. */
struct list_item {
    phrase_vec phrases;
    uint32_t depth;
    bool is_numbered; /* alike for all of one depth */
};

struct cell {
    const char *text;
    float bar; /* COLUMN_BAR: from 0 to 1 */
    enum tone tone;
    const phrase_vec *phrases; /* what `text` is made of, or NULL */
};

/* A row may have fewer cells than the table has columns; its last cell then runs on. */
struct row {
    uint32_t first_cell, cell_count;
    uint32_t depth;
    uint32_t line;  /* of the dump, where the row tells of one: interactive formats link to it */
    bool is_branch; /* a node of a tree, joined to its parent by a line; else only indented */
};

struct table {
    struct arena *arena; /* lives until table_finish(): a place for the cells' text */
    struct document *document;
    const struct column *columns;
    uint32_t column_count;
    bool has_titles, is_tree;
    bool is_listing; /* of a script: its lines keep their indentation */
    bool is_map;     /* a format that can paints each cell in its tone */
    VEC(struct row) rows;
    VEC(struct cell) cells;
};

struct chart_point {
    double value;
    uint32_t line; /* of the dump, or 0 */
    const char *label;
};

/* One quantity, in equal steps. */
struct chart {
    const char *title;
    const char *first_label, *last_label; /* the ends of the horizontal axis */
    const struct chart_point *points;
    uint32_t count;
    bool in_bytes;
    double limit; /* a line across, or negative for none */
    const char *limit_label;
};

struct quantity chart_value(const struct chart *chart, double value);

/* The highest point in one of `parts` equal stretches: a coarse picture loses no peak. */
const struct chart_point *chart_peak(const struct chart *chart, size_t part, size_t parts);

/* Time by call path: what folded stacks and flame graphs show. */
struct stack_frame {
    const char *name;
    uint32_t depth; /* 0 for a root */
    double self_ns; /* without the frames below it */
    uint32_t line;  /* of the dump, where the frame stands for a part of a plan; else 0 */
    uint32_t file, script_line; /* the same for a line of a script */
};

/* In preorder: a frame's callees follow it, one level deeper. */
typedef VEC(struct stack_frame) stack_frames;

/* The plan that a document's line numbers refer to. */
struct subject {
    const struct dump *dump;
    const struct section *section;
    uint32_t ignored_findings;          /* a bit per rule */
    const struct plan_overlay *overlay; /* what the document says of its parts, or NULL */
    struct model *old_model;            /* what it is compared with, or NULL */
    bool answer_comes_first; /* the page opens on the document, even where it has a script */
};

typedef VEC(const struct graph *) graph_vec;

/* A subject, ready for an interactive format. web/data.js describes the JSON. */
struct exploration {
    const char *plan_json;
    const struct chart *memory; /* or NULL */
    graph_vec graphs;
};

/* What a format implements. Those from `prose` on may be NULL. */
struct document_format {
    void (*heading)(void *state, unsigned level, const char *text);
    void (*paragraph)(void *state, enum tone tone, const char *text);
    void (*code)(void *state, const char *text);
    void (*table)(void *state, const struct table *table);
    void (*chart)(void *state, const struct chart *chart);
    void (*prose)(void *state, phrase_vec phrases);
    void (*list)(void *state, const struct list_item *items, size_t count);
    void (*anchor)(void *state, const char *name);
    void (*graph)(void *state, const struct graph *graph);
    void (*finish)(void *state, const struct exploration *exploration); /* which may be NULL */
    void (*plot)(void *state, const struct plot *plot);
    void (*flame)(void *state, const char *title, stack_frames frames);
};

struct document {
    struct arena *arena;
    const struct document_format *format;
    void *state;
    /* Set by make_explorable() in "view/explorer/explorer.h", else NULL. */
    const struct exploration *(*explore)(struct document *document);
    struct subject subject; /* without a section until there is one */
    index_vec lines;        /* of the dump, that the rows of an explorable document tell of */
};

/* Level 1 is the title of a file or a section, level 2 a part of it. */
void document_heading(struct document *document, unsigned level, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Consecutive paragraphs read as the lines of one. */
void document_text(struct document *document, enum tone tone, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A paragraph of its own, which may hold code and links. */
void document_prose(struct document *document, const struct phrase *phrases, size_t count);

void document_list(struct document *document, const struct list_item *items, size_t count);

/* Links to "#name" lead to the heading that follows. `name` has only letters, digits, - and _. */
void document_anchor(struct document *document, const char *name);

/* Lines to be shown as they are. */
void document_code(struct document *document, const char *text);
void document_chart(struct document *document, const struct chart *chart);

/* Only a page shows plots, so a table must say the same. */
bool document_shows_plots(const struct document *document);
void document_plot(struct document *document, const struct plot *plot);

/* Text cannot show graphs: ask before building one. */
bool document_shows_graphs(const struct document *document);
void document_graph(struct document *document, const struct graph *graph);

/* A flame graph. Only interactive formats show it. */
void document_flame(struct document *document, const char *title, stack_frames frames);

/* An explorable document lets the reader explore its first subject; others ignore it. */
void document_subject(struct document *document, struct subject subject);
void document_finish(struct document *document);

struct table *table_begin(struct document *document, const struct column *columns, size_t count);
/* The same with the columns in place. They last until the caller's block ends. */
#define TABLE_BEGIN(document, ...)                                                                 \
    table_begin(document, (const struct column[]){__VA_ARGS__},                                    \
                COUNT_OF(((const struct column[]){__VA_ARGS__})))
void table_row(struct table *table, uint32_t depth, uint32_t line);
void table_branch(struct table *table, uint32_t depth, uint32_t line);

/* Both copy their text. */
void table_text(struct table *table, enum tone tone, const char *text);
void table_cell(struct table *table, enum tone tone, const char *format, ...) PRINTF_LIKE(3, 4);
/* Several cells in one tone. */
#define TABLE_TEXTS(table, tone, ...)                                                              \
    table_texts(table, tone, (const char *const[]){__VA_ARGS__},                                   \
                COUNT_OF(((const char *const[]){__VA_ARGS__})))
void table_texts(struct table *table, enum tone tone, const char *const *texts, size_t count);
void table_phrases(struct table *table, const struct phrase *phrases, size_t count);
void table_bar(struct table *table, enum tone tone, double fraction);

/* A new row, and its first cell. */
void table_line(struct table *table, uint32_t depth, enum tone tone, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A paragraph with describe_more(), unless `count` is 0. */
void document_more(struct document *document, uint32_t count, const char *noun);

/* A row with describe_more(), unless `count` is 0. */
void table_more(struct table *table, uint32_t depth, uint32_t count, const char *noun);

/* Renders and frees the table. One without rows shows nothing. */
void table_finish(struct table *table);

/* "6 more (--all)", or with a noun "6 more plans (--all)": what was left out for brevity. */
const char *describe_more(struct arena *arena, uint32_t count, const char *noun);
