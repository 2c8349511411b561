#include "view/trace/trace_view.h"

enum { PROCEDURES_SHOWN = 12, RANKS_AT_EACH_END = 5, NAME_WIDTH = 58 };

/* A moment as the time since the trace's first record, exact enough to tell the window's ends and
 * a hundredth of it apart. */
static const char *moment_text(struct arena *arena, const struct trace_times *times, int64_t ns) {
    unsigned places = 2;
    for (int64_t enough = 1000000000; places < 9 && window_ns(times) < enough; enough /= 10)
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
    if (selection->focus.count) {
        uint32_t others = selection->focus.count - 1;
        const char *name = trace->procedures.items[selection->focus.items[0]].name;
        const char *more =
            others ? arena_format(arena, " or %u other%s", others, plural(others)) : "";
        VEC_PUSH(arena, notes,
                 arena_format(arena, "Only stacks through %s%s", fit_name(arena, name, NAME_WIDTH),
                              more));
    }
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
    document_text(document, TONE_PLAIN, "%s (%s), %s over %s; %s",
                  format_counted(trace->ranks.count, "rank").text,
                  trace->hybrid ? "hybrid: processes with threads" : "not hybrid",
                  format_counted((int64_t)records, "record").text,
                  format_ns((double)(trace->last_ns - trace->first_ns)).text,
                  formats[trace->format]);
    string_vec notes = selection_notes(document->arena, times);
    VEC_EACH (note, notes)
        document_text(document, TONE_NOTE, "%s", *note);
    if (times->samples != records)
        document_text(document, TONE_NOTE, "%s selected",
                      format_counted((int64_t)times->samples, "record").text);
}

static void put_duration(struct table *table, const struct trace_calls *calls, double ns) {
    TABLE_TEXTS(table, TONE_PLAIN, format_ns(ns).text,
                format_percent(share_of_total(calls, ns)).text);
}

static void describe_procedures(struct document *document, const struct trace_calls *calls,
                                bool all) {
    document_heading(document, 2, "Top procedures, of %s summed over ranks",
                     format_ns(calls->total_ns).text);
    struct table *table = TABLE_BEGIN(document, {"procedure", COLUMN_CODE}, {"self", COLUMN_NUMBER},
                                      {"", COLUMN_NUMBER}, {"inclusive", COLUMN_NUMBER},
                                      {"", COLUMN_NUMBER}, {"samples", COLUMN_NUMBER});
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
    table_more(table, 0, left_out, NULL);
    if (left_out)
        put_duration(table, calls, left_out_ns);
    table_finish(table);
}

static void describe_parallelism(struct document *document, const struct trace_times *times) {
    struct arena *arena = document->arena;
    const double *share = times->share;
    document_heading(document, 2, "Parallelism");
    document_text(
        document, TONE_PLAIN,
        "On average %s of %s busy: %s of their time busy, %s waiting, %s idle",
        format_decimal(share[ACTIVITY_BUSY] * times->traced_ranks, 1).text,
        format_counted(times->traced_ranks, "rank").text, format_percent(share[ACTIVITY_BUSY]).text,
        format_percent(share[ACTIVITY_WAITING]).text, format_percent(share[ACTIVITY_IDLE]).text);
    if (times->traced_ranks > 1 && times->busiest != NO_INDEX)
        document_text(document, TONE_PLAIN,
                      "Imbalance: the busiest rank (%s) is busy %s longer than the mean",
                      times->trace->ranks.items[times->busiest].name,
                      format_percent(times->imbalance).text);
    uint32_t empty = times->ranks.count - times->traced_ranks;
    if (empty)
        document_text(document, TONE_QUIET, "Not counted: %s without records",
                      format_counted(empty, "rank").text);
    struct chart_point *points = NEW_ARRAY(arena, struct chart_point, times->steps);
    for (uint32_t step = 0; step < times->steps; step++) {
        double offset = (double)window_ns(times) * step / times->steps;
        const char *moment = moment_text(arena, times, times->start_ns + (int64_t)offset);
        points[step] = (struct chart_point){.value = round(times->busy_ranks[step] * 100) / 100,
                                            .label = arena_format(arena, "busy at %s", moment)};
    }
    document_chart(document,
                   &(struct chart){"Busy ranks", moment_text(arena, times, times->start_ns),
                                   moment_text(arena, times, times->end_ns), points, times->steps,
                                   .limit = -1});
}

static void put_rank(struct table *table, const struct trace_times *times,
                     const struct rank_time *time) {
    const struct rank *rank = time->rank;
    double window = (double)window_ns(times);
    table_line(table, 0, TONE_QUIET, "%u", time->position);
    TABLE_TEXTS(table, TONE_PLAIN, rank->name, format_count((int64_t)time->samples).text);
    if (!rank->records)
        return;
    TABLE_TEXTS(table, TONE_PLAIN,
                time->samples ? moment_text(table->arena, times, time->first_ns) : "",
                time->samples ? moment_text(table->arena, times, time->last_ns) : "",
                format_percent(window > 0 ? time->busy_ns / window : -1).text);
    TABLE_TEXTS(table, TONE_QUIET, format_count(rank->min_location).text,
                format_count(rank->max_location).text);
}

static void put_extreme_ranks(struct table *table, const struct trace_times *times) {
    ranked_vec traced = {0};
    VEC_EACH (time, times->ranks)
        if (time->rank->records)
            VEC_PUSH(table->arena, traced,
                     (struct ranked){time->busy_ns, VEC_INDEX(times->ranks, time)});
    VEC_SORT(traced, heaviest_first);
    for (uint32_t at = 0; at < traced.count; at++) {
        if (at < RANKS_AT_EACH_END || traced.count - at <= RANKS_AT_EACH_END) {
            put_rank(table, times, &times->ranks.items[traced.items[at].index]);
        } else if (at == RANKS_AT_EACH_END) {
            table_row(table, 0, 0);
            TABLE_TEXTS(table, TONE_QUIET, "",
                        describe_more(table->arena, traced.count - 2 * RANKS_AT_EACH_END, NULL));
        }
    }
}

static void describe_ranks(struct document *document, const struct trace_times *times, bool all) {
    bool every = all || times->ranks.count <= 4 * RANKS_AT_EACH_END || !times->traced_ranks;
    document_heading(document, 2, every ? "Ranks" : "Ranks, the busiest first");
    struct table *table = TABLE_BEGIN(
        document, {"#", COLUMN_NUMBER}, {"rank", COLUMN_TEXT}, {"records", COLUMN_NUMBER},
        {"first", COLUMN_NUMBER}, {"last", COLUMN_NUMBER}, {"busy", COLUMN_NUMBER},
        {"first at byte", COLUMN_NUMBER}, {"last at byte", COLUMN_NUMBER});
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

/* A trace's call tree as a table. It is indented only where it forks, since real stacks are too
 * deep for a step per call. */

#define MINOR_SHARE 0.02

enum { TREE_WIDTH = 70, WIDEST_NAME = 64, NARROWEST_NAME = 24, INDENT = 3, SHORTEST_ELISION = 3 };

struct tree_table {
    struct table *table;
    const struct trace_calls *calls;
    bool all;
    double least_ns;
    uint32_t *major_callees; /* of each node */
    uint32_t *level;         /* of each node that has been passed */
};

static bool is_major(const struct tree_table *tree, const struct tree_node *node) {
    return node->inclusive.ns > 0 && node->inclusive.ns >= tree->least_ns;
}

static bool is_only_callee(const struct tree_table *tree, const struct tree_node *node) {
    return node->parent != NO_INDEX && tree->major_callees[node->parent] == 1;
}

/* Whether the node merely hands its time on to the next one. */
static bool passes_through(const struct tree_table *tree, uint32_t index) {
    const struct tree_node *node = &tree->calls->tree.items[index];
    return !tree->all && is_only_callee(tree, node) && tree->major_callees[index] == 1 &&
           node->inclusive.ns - node[1].inclusive.ns < tree->least_ns / 2;
}

static void put_node(const struct tree_table *tree, uint32_t index) {
    const struct tree_node *node = &tree->calls->tree.items[index];
    const struct trace *trace = tree->calls->times->trace;
    const struct procedure *procedure = procedure_of(trace, node->frame);
    struct table *table = tree->table;
    bool continues = is_only_callee(tree, node);
    const char *before = continues ? "↳ " : "";
    const char *after =
        trace->frames.items[node->frame].inlined && !procedure->is_placeholder ? " (inlined)" : "";
    size_t indent = (size_t)tree->level[index] * INDENT;
    size_t width = indent + NARROWEST_NAME < TREE_WIDTH ? TREE_WIDTH - indent : NARROWEST_NAME;
    width = (width < WIDEST_NAME ? width : WIDEST_NAME) - text_width(before) - strlen(after);
    (continues || node->parent == NO_INDEX ? table_row : table_branch)(table, tree->level[index],
                                                                       0);
    table_cell(table, procedure->activity == ACTIVITY_WAITING ? TONE_NOTE : TONE_PLAIN, "%s%s%s",
               before, fit_name(table->arena, procedure->name, width), after);
    put_duration(table, tree->calls, node->inclusive.ns);
    if (node->self.ns >= tree->least_ns / 20 && node->self.ns > 0)
        table_text(table, TONE_STRONG,
                   format_percent(share_of_total(tree->calls, node->self.ns)).text);
}

/* Returns how many nodes the row stands for. */
static uint32_t put_row(struct tree_table *tree, uint32_t index) {
    const struct tree_node *node = &tree->calls->tree.items[index];
    uint32_t level =
        node->parent == NO_INDEX ? 0 : tree->level[node->parent] + !is_only_callee(tree, node);
    uint32_t passed = 0;
    tree->level[index] = level;
    while (passes_through(tree, index + passed))
        tree->level[index + passed++] = level;
    /* The first call is shown all the same: it is the one that the caller's source names. */
    put_node(tree, index);
    if (passed <= SHORTEST_ELISION)
        return 1;
    table_line(tree->table, level, TONE_QUIET, "↳ … %s calls", format_count(passed - 1).text);
    return passed;
}

static void describe_call_tree(struct document *document, const struct trace_calls *calls,
                               bool all) {
    document_heading(document, 2,
                     all ? "Call tree" : "Call tree, down to 2%% (--all for the rest)");
    struct table *table =
        TABLE_BEGIN(document, {"procedure", COLUMN_CODE}, {"inclusive", COLUMN_NUMBER},
                    {"", COLUMN_NUMBER}, {"self", COLUMN_NUMBER});
    struct tree_table tree = {table,
                              calls,
                              all,
                              .least_ns = all ? 0 : calls->total_ns * MINOR_SHARE,
                              .major_callees = NEW_ARRAY(table->arena, uint32_t, calls->tree.count),
                              .level = NEW_ARRAY(table->arena, uint32_t, calls->tree.count)};
    VEC_EACH (node, calls->tree)
        if (node->parent != NO_INDEX && is_major(&tree, node))
            tree.major_callees[node->parent]++;
    for (uint32_t at = 0; at < calls->tree.count;)
        at = is_major(&tree, &calls->tree.items[at]) ? at + put_row(&tree, at)
                                                     : calls->tree.items[at].end;
    table_finish(table);
}

stack_frames trace_stacks(struct arena *arena, const struct trace_times *times) {
    const struct trace_calls *calls = sum_calls(arena, times, false);
    stack_frames frames = {0};
    VEC_EACH (node, calls->tree)
        VEC_PUSH(arena, frames,
                 (struct stack_frame){.name = procedure_of(times->trace, node->frame)->name,
                                      .depth = node->depth,
                                      .self_ns = node->self.ns});
    return frames;
}

void describe_trace(struct document *document, const struct trace_times *times,
                    const struct view_options *options) {
    const struct trace_calls *calls = sum_calls(document->arena, times, false);
    introduce_trace(document, times);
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
