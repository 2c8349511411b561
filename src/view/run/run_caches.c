/* What the buffer pool and the lineage cache did for a run. */
#include "base/text.h"
#include "view/run/run_profile.h"
#include "view/run/statistics_view.h"

struct share {
    enum figure figure;
    const char *words;
};

static const struct column columns[] = {{NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT}};

/* "163 from memory, 2 from files". Shows nothing if the log has none of the figures. */
static void add_shares(struct table *table, const struct run *run, const char *title,
                       enum tone tone, const struct share *shares) {
    struct writer *out = writer_to_memory(table->arena);
    uint32_t line = 0;
    for (; shares->words; shares++) {
        double amount = run_figure(run, shares->figure);
        if (amount >= 0)
            line = statistics_figure_line(run_statistics(run), shares->figure);
        if (amount > 0)
            write_format(out, "%s%s%s", out->length ? ", " : "", format_count((int64_t)amount).text,
                         shares->words);
    }
    if (!line)
        return;
    table_row(table, 0, line);
    table_text(table, TONE_PLAIN, title);
    table_text(table, out->length ? tone : TONE_PLAIN, out->length ? writer_text(out) : "none");
}

static void add_buffer_pool(struct table *table, const struct run *run) {
    static const struct share hits[] = {{FIGURE_HITS_MEMORY, " from memory"},
                                        {FIGURE_HITS_LINEAGE, " rebuilt from lineage"},
                                        {FIGURE_HITS_BUFFER, " from the write buffer"},
                                        {FIGURE_HITS_DISK, " from local disk"},
                                        {FIGURE_HITS_FILES, " from files"},
                                        {0}};
    static const struct share writes[] = {
        {FIGURE_WRITES_BUFFER, " to the write buffer"}, {FIGURE_WRITES_FILES, " to files"}, {0}};
    static const struct share evictions[] = {{FIGURE_WRITES_DISK, " to local disk"}, {0}};
    add_shares(table, run, "buffer pool hits", TONE_PLAIN, hits);
    add_shares(table, run, "buffer pool writes", TONE_PLAIN, writes);
    add_shares(table, run, "buffer pool evictions", TONE_BAD, evictions);
}

static void add_time(struct table *table, const struct run *run, enum figure figure,
                     const char *title, enum tone tone, const char *meaning) {
    table_row(table, 0, statistics_figure_line(run_statistics(run), figure));
    table_text(table, TONE_PLAIN, title);
    table_cell(table, tone, "%s %s", format_seconds(run_figure(run, figure)).text, meaning);
}

static void add_lineage_cache(struct table *table, const struct run *run) {
    static const struct share hits[] = {{FIGURE_REUSE_HITS_MEMORY, " from memory"},
                                        {FIGURE_REUSE_HITS_DISK, " from local disk"},
                                        {FIGURE_REUSE_HITS_DELETED, " too late (deleted)"},
                                        {0}};
    static const struct share writes[] = {{FIGURE_REUSE_WRITES_MEMORY, " to memory"},
                                          {FIGURE_REUSE_WRITES_DISK, " to local disk"},
                                          {FIGURE_REUSE_DELETED, " deleted"},
                                          {0}};
    static const struct share rewrites[] = {{FIGURE_REUSE_REWRITES, " for partial reuse"}, {0}};
    /* 2.0, which does not print the time saved, counts functions as blocks. */
    bool tells_functions =
        run_figure(run, FIGURE_REUSE_SAVED) >= 0 || run_figure(run, FIGURE_REUSE_FUNCTIONS) > 0;
    const struct share levels[] = {
        {FIGURE_REUSE_INSTRUCTIONS, " instructions"},
        {FIGURE_REUSE_BLOCKS, tells_functions ? " blocks" : " blocks or function calls"},
        {FIGURE_REUSE_FUNCTIONS, " function calls"},
        {0}};
    add_shares(table, run, "lineage cache hits", TONE_PLAIN, hits);
    add_shares(table, run, "lineage cache reused", TONE_PLAIN, levels);
    add_shares(table, run, "lineage cache writes", TONE_PLAIN, writes);
    add_shares(table, run, "lineage cache rewrites", TONE_PLAIN, rewrites);
    if (run_figure(run, FIGURE_REUSE_SAVED) >= 0)
        add_time(table, run, FIGURE_REUSE_SAVED, "lineage cache saved", TONE_GOOD,
                 "by SystemDS's own estimate");
    if (run_figure(run, FIGURE_REUSE_MISSED) > 0)
        add_time(table, run, FIGURE_REUSE_MISSED, "lineage cache missed", TONE_BAD,
                 "to compute again what it had deleted");
    if (run_figure(run, FIGURE_REUSE_WOULD_SAVE) >= 0)
        add_time(table, run, FIGURE_REUSE_WOULD_SAVE, "lineage reuse would save", TONE_GOOD,
                 "by SystemDS's own estimate");
}

static bool has_topic(const struct statistics *statistics, enum topic topic) {
    VEC_EACH (counter, statistics->counters)
        if (counter->topic == topic)
            return true;
    return false;
}

void describe_run_caches(struct document *document, const struct run *run) {
    const struct statistics *statistics = run_statistics(run);
    if (!statistics)
        return;
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    add_buffer_pool(table, run);
    add_lineage_cache(table, run);
    if (table->rows.count)
        document_heading(document, 2, "Caches");
    table_finish(table);
    if (has_topic(statistics, TOPIC_FEDERATED)) {
        document_heading(document, 2, "Federated requests");
        describe_counters(document, statistics, 1U << TOPIC_FEDERATED, false);
    }
}
