/* What another heap would change. */
#include <math.h>

#include "base/text.h"
#include "view/memory/memory_tables.h"

enum { OPS_PER_STEP = 4 };

static void tell_stuck(const struct memory_view *view) {
    const struct heap_steps *steps = plan_heap_steps(view->model);
    uint32_t unknown = 0, first_unknown = NO_INDEX, first_other = NO_INDEX;
    VEC_EACH (index, steps->stuck) {
        /* One that follows an input is stuck for that input's reason. */
        enum reason_kind kind = reason_of(view->model, *index).kind;
        if (kind == REASON_DIMENSIONS || kind == REASON_NEVER_SIZED || kind == REASON_UNEXPLAINED) {
            first_other = first_other == NO_INDEX ? *index : first_other;
        } else {
            first_unknown = unknown ? first_unknown : *index;
            unknown++;
        }
    }
    if (unknown) {
        document_text(view->document, TONE_NOTE,
                      "No heap can be promised for %s operation%s that depend%s on unknown sizes "
                      "(first %s).",
                      format_count(unknown).text, plural(unknown), unknown == 1 ? "s" : "",
                      describe_reference(view->arena, view->model, first_unknown));
        document_text(view->document, TONE_PLAIN,
                      "SystemDS places these anew at run time, when it knows their sizes.");
    }
    if (first_other != NO_INDEX) {
        uint32_t count = steps->stuck.count - unknown;
        document_text(
            view->document, TONE_NOTE, "No heap moves %s operation%s (first %s: %s).",
            format_count(count).text, plural(count),
            describe_reference(view->arena, view->model, first_other),
            describe_reason(view->arena, view->model, reason_of(view->model, first_other)));
    }
}

static void add_heap(const struct memory_view *view, struct table *table, const char *purpose,
                     struct heap_advice heap) {
    if (heap.megabytes < 0)
        return;
    table_row(table, 0, heap.op == NO_INDEX ? 0 : view->model->plan->ops.items[heap.op].line);
    table_text(table, TONE_PLAIN, purpose);
    table_cell(table, TONE_STRONG, "%s%s",
               heap.certainty == CERTAINTY_UNKNOWN      ? "at least "
               : heap.certainty == CERTAINTY_ASSUMED    ? "perhaps "
               : heap.certainty == CERTAINTY_WORST_CASE ? "up to "
                                                        : "~",
               describe_megabytes(table->arena, heap.megabytes));
    table_cell(table, TONE_PLAIN, "-Xmx%s", describe_heap_setting(heap.megabytes).text);
    if (heap.op != NO_INDEX) {
        cell_statement(view, table, heap.op);
        cell_location(view, table, heap.op);
    } else if (heap.megabytes == SMALLEST_SPARK_HEAP_MB) {
        table_text(table, TONE_QUIET, "Spark may start");
    }
}

static void tell_limits(const struct memory_view *view) {
    const struct heap_steps *steps = plan_heap_steps(view->model);
    const struct heaps *heaps = plan_heaps(view->model);
    if (plan_is_single_node(view->model->plan) || (steps && steps->single_node))
        document_text(view->document, TONE_NOTE, "%s", single_node_note(view->model->plan));
    else if (!steps)
        document_text(view->document, TONE_PLAIN,
                      "To tell what stays off Spark takes the plan's \"Memory Budget\" line.");
    if (heaps->without_spark.is_too_large || heaps->to_run.is_too_large)
        document_text(
            view->document, TONE_NOTE,
            "No machine has the heap to do all on the driver: the work belongs on the cluster.");
    else if (heaps->without_eviction.is_too_large)
        document_text(view->document, TONE_NOTE,
                      "No machine has the heap to keep every matrix in memory.");
    if (is_forced_on_spark(view->model))
        document_text(
            view->document, TONE_NOTE,
            "The plan was compiled with -exec spark, which no heap changes; try -exec hybrid.");
    else if (steps && steps->stuck.count)
        tell_stuck(view);
    if (view->model->plan->is_hops && !view->model->plan->script)
        document_text(view->document, TONE_QUIET,
                      "A hop plan does not show the predicates of if, while and for.");
    if (view->memory->peak.partial)
        document_text(view->document, TONE_NOTE,
                      "The dump is incomplete: the rest of the program may need more.");
}

void view_heaps(const struct memory_view *view) {
    static const struct column columns[] = {{"enough to", COLUMN_TEXT},
                                            {"heap", COLUMN_NUMBER},
                                            {"setting", COLUMN_CODE},
                                            {"because of", COLUMN_CODE},
                                            {"where", COLUMN_TEXT}};
    const struct heaps *heaps = plan_heaps(view->model);
    document_heading(view->document, 2, "Which heap?");
    struct table *table = table_begin(view->document, columns, COUNT_OF(columns));
    add_heap(view, table, "run", heaps->to_run);
    if (!plan_is_single_node(view->model->plan))
        add_heap(view, table, "stay off Spark", heaps->without_spark);
    if (!plan_is_python(view->model->plan))
        add_heap(view, table, "evict nothing", heaps->without_eviction);
    table_finish(table);
    double example = heaps->without_spark.megabytes > 0 ? heaps->without_spark.megabytes
                                                        : heaps->to_run.megabytes;
    if (example > 0 && plan_is_python(view->model->plan))
        document_text(
            view->document, TONE_QUIET,
            "Set JAVA_TOOL_OPTIONS=-Xmx%s in the environment, or in os.environ before "
            "SystemDSContext(); "
            "else Java takes a quarter of the machine's memory. Python's own copies come on top.",
            describe_heap_setting(example).text);
    else if (example > 0)
        document_text(view->document, TONE_QUIET,
                      "For bin/systemds, set SYSTEMDS_STANDALONE_OPTS=-Xmx%s; for spark-submit, "
                      "--driver-memory %s.",
                      describe_heap_setting(example).text, describe_heap_setting(example).text);
    tell_limits(view);
}

static void tell_recompiled(const struct memory_view *view, uint32_t count) {
    if (count)
        document_text(
            view->document, TONE_PLAIN,
            "Already at the plan's own heap, %s distributed operation%s local once recompiled.",
            format_count(count).text, count == 1 ? " is" : "s are");
}

static void add_step(const struct memory_view *view, struct table *table,
                     const struct budget_step *step) {
    uint32_t count = step->ops.count;
    uint32_t shown = !view->report->all && count > OPS_PER_STEP + 1 ? OPS_PER_STEP : count;
    for (uint32_t i = 0; i < shown; i++) {
        uint32_t op = step->ops.items[i];
        table_row(table, 0, view->model->plan->ops.items[op].line);
        table_text(table, TONE_STRONG,
                   i ? "" : describe_megabytes(table->arena, heap_mb_for(step->budget)));
        table_text(table, TONE_PLAIN,
                   i ? "" : describe_megabytes(table->arena, ceil(step->budget / MEGABYTE)));
        cell_statement(view, table, op);
        cell_location(view, table, op);
    }
    if (shown < count) {
        table_row(table, 0, 0);
        table_text(table, TONE_PLAIN, "");
        table_text(table, TONE_PLAIN, "");
        table_text(table, TONE_QUIET, describe_more(table->arena, count - shown, NULL));
    }
}

void view_heap_steps(const struct memory_view *view) {
    static const struct column columns[] = {{"heap", COLUMN_NUMBER},
                                            {"budget", COLUMN_NUMBER},
                                            {"becomes local", COLUMN_CODE},
                                            {"where", COLUMN_TEXT}};
    const struct heap_steps *steps = plan_heap_steps(view->model);
    uint32_t count = 0;
    while (steps && count < steps->steps.count &&
           heap_mb_for(steps->steps.items[count].budget) <= LARGEST_HEAP_MB)
        count++;
    uint32_t recompiled =
        steps ? plan_what_if(view->arena, view->model, view->budget).recompiled : 0;
    if (!count && !recompiled)
        return;
    document_heading(view->document, 2, "What a larger heap makes local");
    tell_recompiled(view, recompiled);
    struct table *table = table_begin(view->document, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < rows_shown(view, count); i++)
        add_step(view, table, &steps->steps.items[i]);
    table_finish(table);
    note_rows_left(view, count);
}

static void view_moves(const struct memory_view *view, ranked_vec moves, bool to_local) {
    const struct column columns[] = {
        {to_local ? "becomes local" : "becomes distributed", COLUMN_CODE},
        {"needs", COLUMN_NUMBER},
        {"local from a heap of", COLUMN_NUMBER},
        {NULL, COLUMN_TEXT},
        {"where", COLUMN_TEXT}};
    sort_ranked(moves);
    struct table *table = table_begin(view->document, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < rows_shown(view, moves.count); i++) {
        uint32_t index = moves.items[i].index;
        const struct operation *op = &view->model->plan->ops.items[index];
        table_row(table, 0, op->line);
        cell_statement(view, table, index);
        table_text(table, TONE_PLAIN, describe_need(need_of(view->model, index)).text);
        table_text(table, TONE_PLAIN,
                   describe_megabytes(table->arena, local_heap_mb_of(view->model, index)));
        table_text(table, to_local ? TONE_GOOD : TONE_BAD,
                   loops_around(view->model, index) ? "in a loop" : "");
        cell_location(view, table, index);
    }
    table_finish(table);
    note_rows_left(view, moves.count);
}

void view_what_if(const struct memory_view *view) {
    double budget = view->report->other_budget;
    struct what_if what_if = plan_what_if(view->arena, view->model, budget);
    uint32_t distributed = what_if.distributed;
    ranked_vec moves = {0};
    VEC_EACH (op, what_if.moves)
        VEC_PUSH(view->arena, moves, (struct ranked){local_from_of(view->model, *op), *op});
    bool to_local = budget > view->budget;
    document_heading(view->document, 2, "With a heap of %s, the budget is %s",
                     describe_megabytes(view->arena, budget / BUDGET_SHARE / MEGABYTE),
                     describe_megabytes(view->arena, budget / MEGABYTE));
    const char *left =
        distributed ? arena_format(view->arena, "%s", format_count(distributed).text) : "none";
    if (!moves.count)
        document_text(view->document, TONE_STRONG, "Nothing moves. Distributed operations: %s.",
                      left);
    else
        document_text(view->document, to_local ? TONE_GOOD : TONE_BAD,
                      "%s operation%s become%s %s. Distributed operations then: %s.",
                      format_count(moves.count).text, plural(moves.count),
                      moves.count == 1 ? "s" : "", to_local ? "local" : "distributed", left);
    tell_recompiled(view, what_if.recompiled);
    const struct heaps *heaps = plan_heaps(view->model);
    if (heaps->to_run.megabytes > budget / BUDGET_SHARE / MEGABYTE)
        document_text(view->document, TONE_BAD, "That heap may be too small to run in.");
    view_moves(view, moves, to_local);
    view_heaps(view);
}
