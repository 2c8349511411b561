/* The counters and tables of the statistics, as they were printed. */
#include "ir/statistics.h"
#include "view/run/run_profile.h"

enum { WIDEST_NAME = 60 };

/* SystemDS's abbreviations. One means different things under different labels. */
static const struct meaning {
    const char *title, *name, *words;
} meanings[] = {
    {"Cache ", "Mem", "memory"},
    {"Cache ", "Li", "lineage"},
    {"Cache ", "WB", "write buffer"},
    {"Cache ", "FS", "local disk"},
    {"Cache ", "HDFS", "files"},
    {"Cache ", "ACQr", "acquire to read"},
    {"Cache ", "ACQm", "acquire to modify"},
    {"Cache ", "RLS", "release"},
    {"Cache ", "EXP", "export"},
    {"HOP DAGs", "PRED", "predicates"},
    {"HOP DAGs", "SB", "blocks"},
    {"Spark trans", "par", "parallelize"},
    {"Spark trans", "bc", "broadcast"},
    {"Spark trans", "col", "collect"},
    {"Async. OP", "pf", "prefetch"},
    {"Async. OP", "bc", "broadcast"},
    {"LinCache", "Mem", "memory"},
    {"LinCache", "FS", "local disk"},
    {"LinCache", "Del", "deleted"},
    {"LinCache", "Ins", "instructions"},
    {"LinCache", "SB", "blocks"},
    {"LinCache", "Fn", "functions"},
    {"LinCache", "Rd", "read"},
    {"LinCache", "Wr", "write"},
    {"LinCache", "S", "saved"},
    {"LinCache", "M", "missed"},
    {"LinCache", "P", "probing"},
    {"LinCache", "Col", "collected"},
    {"LinCache", "Loc", "local RDDs"},
    {"LinCache", "Dist", "persisted RDDs"},
    {"Codegen", "DAG", "DAGs"},
    {"Codegen", "CP", "plans"},
    {"Codegen", "JC", "Java classes"},
    {"Federated", "Inst", "instructions"},
    {"Fed Put", "Sc", "scalars"},
    {"Fed Put", "Li", "lists"},
    {"Fed Put", "Ma", "matrices"},
    {"Fed Put", "Mat", "matrices"},
    {"Fed Put", "Fr", "frames"},
    {"Fed Put", "Frame", "frames"},
    {"Fed Put", "MC", "metadata"},
};

static const char *plain_name(const struct statistic *counter, const char *name) {
    for (size_t at = 0; at < COUNT_OF(meanings); at++)
        if (text_equal(meanings[at].name, name) &&
            text_starts_with(counter->title, meanings[at].title))
            return meanings[at].words;
    return name;
}

struct quantity describe_amount(double amount, enum unit unit) {
    if (unit == UNIT_SECONDS)
        return amount == 0 ? (struct quantity){"0 ms"} : format_seconds(amount);
    if (unit == UNIT_BYTES)
        return format_bytes(amount);
    if (unit == UNIT_PERCENT)
        return format_percent(amount / 100);
    return amount == floor(amount) ? format_count((int64_t)amount) : format_decimal(amount, 3);
}

/* "memory 163, files 2": named values in plain words. Without `all`, those of 0 are left out. */
static const char *describe_counter(struct arena *arena, const struct statistics *statistics,
                                    const struct statistic *counter, bool all) {
    struct writer *out = writer_to_memory(arena);
    VEC_RANGE (value, statistics->values, counter->first_value,
               counter->first_value + counter->value_count) {
        if (value->name && value->amount == 0 && !all)
            continue;
        write_text(out, !out->length ? "" : value->name ? ", " : " / ");
        if (value->name)
            write_format(out, "%s ", plain_name(counter, value->name));
        write_text(out, value->amount < 0 ? value->digits
                                          : describe_amount(value->amount, value->unit).text);
    }
    return out->length || !counter->value_count ? writer_text(out) : "0";
}

struct table *counter_table(struct document *document, const struct statistics *statistics,
                            unsigned topics, bool all) {
    static const struct column columns[] = {{NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT}};
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    VEC_EACH (counter, statistics->counters) {
        if (!(topics >> counter->topic & 1))
            continue;
        bool is_part = strlen(counter->indent) > strlen(statistics->counters.items[0].indent);
        table_row(table, is_part, counter->line);
        TABLE_TEXTS(table, TONE_PLAIN, counter->title,
                    describe_counter(table->arena, statistics, counter, all));
    }
    return table;
}

static const char *describe_timers(struct arena *arena, const struct statistics *statistics,
                                   const struct heavy_hitter *row, bool all) {
    struct writer *out = writer_to_memory(arena);
    VEC_RANGE (timer, statistics->timers, row->first_timer, row->first_timer + row->timer_count)
        if (timer->seconds > 0 || all)
            write_format(out, "%s%s %s", out->length ? ", " : "", timer->name,
                         describe_amount(timer->seconds, UNIT_SECONDS).text);
    return writer_text(out);
}

static void describe_table(struct document *document, const struct statistics *statistics,
                           const struct hitter_table *hitters, bool all) {
    bool is_objects = hitters->kind == TABLE_OBJECTS;
    bool has_counts = hitters->rows.count && hitters->rows.items[0].count >= 0;
    document_heading(document, 2, "%s",
                     hitters->title                    ? hitters->title
                     : hitters->kind == TABLE_REUSABLE ? "Time that reuse would save"
                                                       : "Heavy hitter instructions");
    if (!hitters->rows.count)
        document_text(document, TONE_QUIET, "none");
    double largest = 0;
    VEC_EACH (row, hitters->rows)
        largest = fmax(largest, row->amount);
    struct table *table = TABLE_BEGIN(
        document, {"name", COLUMN_CODE}, {is_objects ? "memory" : "time", COLUMN_NUMBER},
        {has_counts ? "calls" : NULL, COLUMN_NUMBER}, {NULL, COLUMN_BAR}, {NULL, COLUMN_TEXT});
    VEC_EACH (row, hitters->rows) {
        table_row(table, 0, row->line);
        TABLE_TEXTS(table, TONE_PLAIN,
                    all ? row->name : text_shorten(table->arena, row->name, WIDEST_NAME),
                    describe_amount(row->amount, is_objects ? UNIT_BYTES : UNIT_SECONDS).text,
                    has_counts ? format_count(row->count).text : "");
        table_bar(table, TONE_NOTE, largest > 0 ? row->amount / largest : 0);
        const char *timers = describe_timers(table->arena, statistics, row, all);
        if (*timers)
            table_text(table, TONE_QUIET, timers);
    }
    table_finish(table);
}

static void describe(struct document *document, const struct section *section,
                     const struct view_options *options) {
    const struct statistics *statistics = section->statistics;
    table_finish(counter_table(document, statistics, ~0U, options->all));
    VEC_EACH (hitters, statistics->tables)
        describe_table(document, statistics, hitters, options->all);
    if (statistics->unread.count)
        document_heading(document, 2, "Other lines");
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_TEXT}, {NULL, COLUMN_CODE});
    VEC_EACH (kept, statistics->unread) {
        table_row(table, 0, kept->line);
        table_cell(table, TONE_QUIET, "@%u", kept->line);
        table_text(table, TONE_PLAIN, kept->text);
    }
    table_finish(table);
}

static const char *headline(struct arena *arena, const struct section *section) {
    static const char *const names[] = {[ORIGIN_DRIVER] = "Statistics",
                                        [ORIGIN_WORKER] = "Statistics of a federated worker",
                                        [ORIGIN_SITES] = "Statistics of all federated workers"};
    const struct statistics *statistics = section->statistics;
    const struct hitter_table *table = statistics_table(statistics, TABLE_INSTRUCTIONS);
    double execution = statistics_figure(statistics, FIGURE_EXECUTION);
    struct writer *out = writer_to_memory(arena);
    write_format(out, "%s%s: ", names[statistics->origin], truncated_mark(section->truncated));
    if (execution >= 0 && statistics_were_timed(statistics))
        write_format(out, "executed in %s; ", format_seconds(execution).text);
    write_format(out, "%u counter%s", statistics->counters.count,
                 plural(statistics->counters.count));
    if (table)
        write_format(out, ", %u heavy hitter%s", table->rows.count, plural(table->rows.count));
    return writer_text(out);
}

static void summary_json(struct json *json, struct arena *arena, const struct section *section) {
    (void)arena;
    const struct hitter_table *table = statistics_table(section->statistics, TABLE_INSTRUCTIONS);
    table = table ? table : &(const struct hitter_table){0};
    JSON_ROWS (json, "heavy_hitters", row, table->rows) {
        json_put_string(json, "name", row->name);
        json_put_amount(json, "seconds", row->amount);
        json_put_count(json, "count", row->count);
    }
}

void counters_json(struct json *json, const struct statistics *statistics) {
    statistics = statistics ? statistics : &(const struct statistics){0};
    JSON_ROWS (json, "counters", counter, statistics->counters) {
        json_put_integer(json, "line", counter->line);
        json_put_string(json, "label", counter->title);
        json_put_string(json, "topic", topic_name(counter->topic));
        json_open_list(json, "values");
        VEC_RANGE (value, statistics->values, counter->first_value,
                   counter->first_value + counter->value_count) {
            json_open_row(json, NULL);
            json_put_string(json, "name", value->name);
            json_put_amount(json, "amount", value->amount);
            json_put_string(json, "unit", unit_name(value->unit));
            json_close(json);
        }
        json_close(json);
    }
}

static void row_json(struct json *json, const struct statistics *statistics,
                     const struct hitter_table *table, const struct heavy_hitter *row) {
    json_put_integer(json, "line", row->line);
    json_put_integer(json, "rank", row->rank);
    json_put_string(json, "name", row->name);
    json_put_amount(json, table->kind == TABLE_OBJECTS ? "bytes" : "seconds", row->amount);
    json_put_count(json, "count", row->count);
    if (row->deviation)
        json_put_string(json, "deviation", row->deviation);
    if (row->first_line) {
        json_put_string(json, "script", row->script);
        json_put_integer(json, "first_line", row->first_line);
        json_put_line(json, "last_line", row->last_line);
    }
    if (!row->timer_count)
        return;
    json_open_list(json, "timers");
    VEC_RANGE (timer, statistics->timers, row->first_timer, row->first_timer + row->timer_count) {
        json_open_row(json, NULL);
        json_put_string(json, "name", timer->name);
        json_put_amount(json, "seconds", timer->seconds);
        json_put_count(json, "count", timer->count);
        json_close(json);
    }
    json_close(json);
}

static void full_json(struct json *json, struct arena *arena, const struct section *section) {
    static const char *const origins[] = {"driver", "worker", "all-workers"};
    static const char *const kinds[] = {"instructions", "objects", "n-grams", "out-of-core",
                                        "reusable"};
    const struct statistics *statistics = section->statistics;
    (void)arena;
    json_put_string(json, "origin", origins[statistics->origin]);
    counters_json(json, statistics);
    JSON_OBJECTS (json, "tables", table, statistics->tables) {
        json_put_integer(json, "line", table->line);
        json_put_string(json, "kind", kinds[table->kind]);
        json_put_string(json, "title", table->title);
        JSON_ROWS (json, "rows", row, table->rows)
            row_json(json, statistics, table, row);
    }
    JSON_ROWS (json, "unread", kept, statistics->unread) {
        json_put_integer(json, "line", kept->line);
        json_put_string(json, "text", kept->text);
    }
}

static void raw(struct writer *out, const struct dump *dump, const struct section *section) {
    (void)dump;
    write_raw_statistics(out, section->statistics);
}

const struct section_view statistics_view = {headline, describe, summary_json, full_json, raw};
