#include "view/trace/trace_view.h"

#include <math.h>

#include "base/text.h"
#include "base/units.h"

enum { PROCEDURES_SHOWN = 12, RANKS_AT_EACH_END = 5, NAME_WIDTH = 58 };

/* A moment as the time since the trace's first record, exact enough to tell the window's ends and
 * a hundredth of it apart. */
static const char *moment_text(struct arena *arena, const struct trace_times *times, int64_t ns) {
    unsigned places = 2;
    for (int64_t enough = 1000000000; places < 9 && times->end_ns - times->start_ns < enough;
         enough /= 10)
        places++;
    double seconds = to_seconds((double)(ns - times->trace->first_ns));
    return arena_format(arena, "%s s", format_decimal(seconds, places).text);
}

string_vec selection_notes(struct arena *arena, const struct trace_times *times) {
    const struct trace_selection *selection = times->selection;
    const struct trace *trace = times->trace;
    string_vec notes = {0};
    if (selection->ranks.count < trace->ranks.count)
        VEC_PUSH(arena, notes,
                 arena_format(arena, "%s of %s ranks: first included %u, last included %u, %s",
                              format_count(selection->ranks.count).text,
                              format_count(trace->ranks.count).text, selection->ranks.items[0],
                              VEC_LAST(selection->ranks),
                              is_dense(selection) ? "dense" : "not dense"));
    if (times->start_ns > trace->first_ns || times->end_ns < trace->last_ns)
        VEC_PUSH(arena, notes,
                 arena_format(arena, "From %s to %s after the first record",
                              moment_text(arena, times, times->start_ns),
                              moment_text(arena, times, times->end_ns)));
    uint32_t others = selection->focus.count - 1;
    if (selection->focus.count)
        VEC_PUSH(arena, notes,
                 arena_format(
                     arena, "Only stacks through %s%s",
                     fit_name(arena, trace->procedures.items[selection->focus.items[0]].name,
                              NAME_WIDTH),
                     others ? arena_format(arena, " or %u other%s", others, plural(others)) : ""));
    if (selection->depth != NO_INDEX)
        VEC_PUSH(arena, notes,
                 arena_format(arena, "Calls more than %u below %s count as their caller",
                              selection->depth, selection->focus.count ? "the focus" : "a root"));
    return notes;
}

void introduce_trace(struct document *document, const struct trace_times *times) {
    static const char *const formats[] = {[TRACE_MERGED] = "version 2, merged",
                                          [TRACE_UNMERGED] = "version 2",
                                          [TRACE_VERSION_4] = "version 4"};
    const struct trace *trace = times->trace;
    uint64_t records = 0;
    VEC_EACH (rank, trace->ranks)
        records += rank->records;
    document_heading(document, 1, "HPCToolkit trace: %s", trace->name);
    document_text(document, TONE_PLAIN, "%s rank%s (%s), %s record%s over %s; %s",
                  format_count(trace->ranks.count).text, plural(trace->ranks.count),
                  trace->hybrid ? "hybrid: processes with threads" : "not hybrid",
                  format_count((int64_t)records).text, plural(records),
                  format_seconds(to_seconds((double)(trace->last_ns - trace->first_ns))).text,
                  formats[trace->format]);
    string_vec notes = selection_notes(document->arena, times);
    VEC_EACH (note, notes)
        document_text(document, TONE_NOTE, "%s", *note);
    if (times->samples != records)
        document_text(document, TONE_NOTE, "%s record%s selected",
                      format_count((int64_t)times->samples).text, plural(times->samples));
}

static void put_duration(struct table *table, const struct trace_calls *calls, double ns) {
    table_text(table, TONE_PLAIN, format_seconds(to_seconds(ns)).text);
    table_text(table, TONE_PLAIN, format_percent(share_of_total(calls, ns)).text);
}

static void describe_procedures(struct document *document, const struct trace_calls *calls,
                                bool all) {
    static const struct column columns[] = {
        {"procedure", COLUMN_CODE},   {"self", COLUMN_NUMBER}, {"", COLUMN_NUMBER},
        {"inclusive", COLUMN_NUMBER}, {"", COLUMN_NUMBER},     {"samples", COLUMN_NUMBER}};
    document_heading(document, 2, "Top procedures, of %s summed over ranks",
                     format_seconds(to_seconds(calls->total_ns)).text);
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    uint32_t left_out = 0;
    double left_out_ns = 0;
    VEC_EACH (cost, calls->procedures) {
        if (cost->procedure->activity == ACTIVITY_IDLE || (!all && cost->self.ns == 0))
            continue;
        if (!all && table->rows.count == PROCEDURES_SHOWN) {
            left_out++;
            left_out_ns += cost->self.ns;
            continue;
        }
        table_row(table, 0, 0);
        table_text(table, cost->procedure->activity == ACTIVITY_WAITING ? TONE_NOTE : TONE_PLAIN,
                   all ? cost->procedure->name
                       : fit_name(table->arena, cost->procedure->name, NAME_WIDTH));
        put_duration(table, calls, cost->self.ns);
        put_duration(table, calls, cost->inclusive.ns);
        table_text(table, TONE_QUIET, format_count((int64_t)cost->self.samples).text);
    }
    if (left_out) {
        table_row(table, 0, 0);
        table_text(table, TONE_QUIET, describe_more(table->arena, left_out, NULL));
        put_duration(table, calls, left_out_ns);
    }
    table_finish(table);
}

static void describe_parallelism(struct document *document, const struct trace_times *times) {
    struct arena *arena = document->arena;
    const double *share = times->share;
    document_heading(document, 2, "Parallelism");
    document_text(document, TONE_PLAIN,
                  "On average %s of %s rank%s busy: %s of their time busy, %s waiting, %s idle",
                  format_decimal(share[ACTIVITY_BUSY] * times->traced_ranks, 1).text,
                  format_count(times->traced_ranks).text, plural(times->traced_ranks),
                  format_percent(share[ACTIVITY_BUSY]).text,
                  format_percent(share[ACTIVITY_WAITING]).text,
                  format_percent(share[ACTIVITY_IDLE]).text);
    if (times->traced_ranks > 1 && times->busiest != NO_INDEX)
        document_text(document, TONE_PLAIN,
                      "Imbalance: the busiest rank (%s) is busy %s longer than the mean",
                      times->trace->ranks.items[times->busiest].name,
                      format_percent(times->imbalance).text);
    uint32_t empty = times->ranks.count - times->traced_ranks;
    if (empty)
        document_text(document, TONE_QUIET, "Not counted: %s rank%s without records",
                      format_count(empty).text, plural(empty));
    struct chart_point *points = NEW_ARRAY(arena, struct chart_point, times->steps);
    for (uint32_t step = 0; step < times->steps; step++) {
        double offset = (double)(times->end_ns - times->start_ns) * step / times->steps;
        const char *moment = moment_text(arena, times, times->start_ns + (int64_t)offset);
        points[step] = (struct chart_point){.value = round(times->busy_ranks[step] * 100) / 100,
                                            .label = arena_format(arena, "busy at %s", moment)};
    }
    document_chart(document,
                   &(struct chart){.title = "Busy ranks",
                                   .first_label = moment_text(arena, times, times->start_ns),
                                   .last_label = moment_text(arena, times, times->end_ns),
                                   .points = points,
                                   .count = times->steps,
                                   .limit = -1});
}

static void put_rank(struct table *table, const struct trace_times *times,
                     const struct rank_time *time) {
    const struct rank *rank = &times->trace->ranks.items[time->position];
    double window = (double)(times->end_ns - times->start_ns);
    table_row(table, 0, 0);
    table_cell(table, TONE_QUIET, "%u", time->position);
    table_text(table, TONE_PLAIN, rank->name);
    table_text(table, TONE_PLAIN, format_count((int64_t)time->samples).text);
    if (!rank->records)
        return;
    table_text(table, TONE_PLAIN,
               time->samples ? moment_text(table->arena, times, time->first_ns) : "");
    table_text(table, TONE_PLAIN,
               time->samples ? moment_text(table->arena, times, time->last_ns) : "");
    table_text(table, TONE_PLAIN, format_percent(window > 0 ? time->busy_ns / window : -1).text);
    table_text(table, TONE_QUIET, format_count(rank->min_location).text);
    table_text(table, TONE_QUIET, format_count(rank->max_location).text);
}

static int busiest_first(const void *left, const void *right) {
    const struct rank_time *a = left, *b = right;
    return a->busy_ns != b->busy_ns ? ORDER(b->busy_ns, a->busy_ns)
                                    : ORDER(a->position, b->position);
}

static void put_extreme_ranks(struct table *table, const struct trace_times *times) {
    VEC(struct rank_time) traced = {0};
    VEC_EACH (rank, times->ranks)
        if (times->trace->ranks.items[rank->position].records)
            VEC_PUSH(table->arena, traced, *rank);
    VEC_SORT(traced, busiest_first);
    for (uint32_t at = 0; at < traced.count; at++) {
        if (at < RANKS_AT_EACH_END || traced.count - at <= RANKS_AT_EACH_END) {
            put_rank(table, times, &traced.items[at]);
        } else if (at == RANKS_AT_EACH_END) {
            table_row(table, 0, 0);
            table_text(table, TONE_QUIET, "");
            table_text(table, TONE_QUIET,
                       describe_more(table->arena, traced.count - 2 * RANKS_AT_EACH_END, NULL));
        }
    }
}

static void describe_ranks(struct document *document, const struct trace_times *times, bool all) {
    static const struct column columns[] = {{"#", COLUMN_NUMBER},
                                            {"rank", COLUMN_TEXT},
                                            {"records", COLUMN_NUMBER},
                                            {"first", COLUMN_NUMBER},
                                            {"last", COLUMN_NUMBER},
                                            {"busy", COLUMN_NUMBER},
                                            {"first at byte", COLUMN_NUMBER},
                                            {"last at byte", COLUMN_NUMBER}};
    bool every = all || times->ranks.count <= 4 * RANKS_AT_EACH_END || !times->traced_ranks;
    document_heading(document, 2, every ? "Ranks" : "Ranks, the busiest first");
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    if (every)
        VEC_EACH (rank, times->ranks)
            put_rank(table, times, rank);
    else
        put_extreme_ranks(table, times);
    table_finish(table);
}

static void describe_density(struct document *document, const struct trace *trace) {
    const char *reason;
    double density = trace_call_density(trace, &reason);
    document_heading(document, 2, "Call density");
    if (reason) {
        document_text(document, TONE_PLAIN, "Cannot be known: %s.", reason);
        return;
    }
    document_text(document, TONE_PLAIN,
                  "%s: the share of the whole run's %s spent outside its procedures' own loops.",
                  format_decimal(density, 3).text, trace->loops.name);
    document_text(document, TONE_QUIET,
                  "It is an analogue of the JVM's figure, which counts yieldpoints.");
}

void describe_trace(struct document *document, const struct trace_times *times,
                    const struct profile_options *options) {
    const struct trace_calls *calls = sum_calls(document->arena, times, false);
    if (calls->total_ns > 0) {
        describe_procedures(document, calls, options->all);
        describe_call_tree(document, calls, options->all);
        if (document->format->flame)
            document_flame(document, "Time by call path", trace_stacks(document->arena, times));
        if (document_shows_graphs(document)) {
            document_heading(document, 2, "Call graph");
            document_graph(document, trace_graph(document->arena, times, options));
        }
    } else {
        document_text(document, TONE_NOTE, "No time passes in any procedure here.");
    }
    if (times->share[ACTIVITY_BUSY] >= 0)
        describe_parallelism(document, times);
    describe_ranks(document, times, options->all);
    describe_density(document, times->trace);
}
