/* What another heap would change. */
#include "view/memory/memory_tables.h"

enum { OPS_PER_STEP = 4 };

static void tell_stuck(const struct memory_view *view) {
    const struct heap_steps *steps = plan_heap_steps(view->model);
    index_vec unknown = {0}, other = {0};
    VEC_EACH (op, steps->stuck) {
        /* One that follows an input is stuck for that input's reason. */
        enum reason_kind kind = reason_of(view->model, *op).kind;
        if (kind == REASON_DIMENSIONS || kind == REASON_NEVER_SIZED || kind == REASON_UNEXPLAINED)
            VEC_PUSH(view->arena, other, *op);
        else
            VEC_PUSH(view->arena, unknown, *op);
    }
    if (unknown.count) {
        document_text(view->document, TONE_NOTE,
                      "No heap can be promised for %s that depend%s on unknown sizes (first %s).",
                      format_counted(unknown.count, "operation").text,
                      unknown.count == 1 ? "s" : "",
                      describe_reference(view->arena, view->model, *unknown.items));
        document_text(view->document, TONE_PLAIN,
                      "SystemDS places these anew at run time, when it knows their sizes.");
    }
    if (other.count)
        document_text(
            view->document, TONE_NOTE, "No heap moves %s (first %s: %s).",
            format_counted(other.count, "operation").text,
            describe_reference(view->arena, view->model, *other.items),
            describe_reason(view->arena, view->model, reason_of(view->model, *other.items)));
}

static void add_heap(const struct memory_view *view, struct table *table, const char *purpose,
                     struct heap_advice heap) {
    if (heap.megabytes < 0)
        return;
    table_row(table, 0, heap.op == NO_INDEX ? 0 : view->plan->ops.items[heap.op].line);
    table_text(table, TONE_PLAIN, purpose);
    table_cell(table, TONE_STRONG, "%s%s", hedge_of(heap, "~"),
               describe_megabytes(table->arena, heap.megabytes));
    table_cell(table, TONE_PLAIN, "-Xmx%s", describe_heap_setting(heap.megabytes).text);
    if (heap.op != NO_INDEX)
        cells_of_site(view, table, heap.op);
    else if (heap.megabytes == SMALLEST_SPARK_HEAP_MB)
        table_text(table, TONE_QUIET, "Spark may start");
}

static void tell_limits(const struct memory_view *view) {
    const struct heap_steps *steps = plan_heap_steps(view->model);
    const struct heaps *heaps = plan_heaps(view->model);
    if (plan_is_single_node(view->plan) || (steps && steps->single_node))
        document_text(view->document, TONE_NOTE, "%s", single_node_note(view->plan));
    else if (!steps)
        document_text(view->document, TONE_PLAIN,
                      "To tell what stays off Spark takes the plan's \"Memory Budget\" line.");
    if (heaps->needs_cluster)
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
    if (view->plan->is_hops && !view->plan->script)
        document_text(view->document, TONE_QUIET,
                      "A hop plan does not show the predicates of if, while and for.");
    if (view->memory->peak.partial)
        document_text(view->document, TONE_NOTE,
                      "The dump is incomplete: the rest of the program may need more.");
}

void view_heaps(const struct memory_view *view) {
    const struct heaps *heaps = plan_heaps(view->model);
    document_heading(view->document, 2, "Which heap?");
    struct table *table =
        TABLE_BEGIN(view->document, {"enough to"}, {"heap", COLUMN_NUMBER},
                    {"setting", COLUMN_CODE}, {"because of", COLUMN_CODE}, {"where"});
    add_heap(view, table, "run", heaps->to_run);
    if (!plan_is_single_node(view->plan))
        add_heap(view, table, "stay off Spark", heaps->without_spark);
    if (!plan_is_python(view->plan))
        add_heap(view, table, "evict nothing", heaps->without_eviction);
    table_finish(table);
    double example = heaps->without_spark.megabytes > 0 ? heaps->without_spark.megabytes
                                                        : heaps->to_run.megabytes;
    if (example > 0 && plan_is_python(view->plan))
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
    uint32_t shown = !view->all && count > OPS_PER_STEP + 1 ? OPS_PER_STEP : count;
    for (uint32_t i = 0; i < shown; i++) {
        uint32_t op = step->ops.items[i];
        table_row(table, 0, view->plan->ops.items[op].line);
        table_text(table, TONE_STRONG,
                   i ? "" : describe_megabytes(table->arena, heap_mb_for(step->budget)));
        table_text(table, TONE_PLAIN,
                   i ? "" : describe_megabytes(table->arena, ceil(step->budget / MEGABYTE)));
        cells_of_site(view, table, op);
    }
    if (shown < count) {
        table_row(table, 0, 0);
        TABLE_TEXTS(table, TONE_PLAIN, "", "");
        table_text(table, TONE_QUIET, describe_more(table->arena, count - shown, NULL));
    }
}

void view_heap_steps(const struct memory_view *view) {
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
    struct table *table =
        TABLE_BEGIN(view->document, {"heap", COLUMN_NUMBER}, {"budget", COLUMN_NUMBER},
                    {"becomes local", COLUMN_CODE}, {"where"});
    for (uint32_t i = 0; i < rows_shown(view, count); i++)
        add_step(view, table, &steps->steps.items[i]);
    finish_rows(view, table, count);
}

static void cells_of_move(const struct memory_view *view, struct table *table, uint32_t op) {
    table_text(table, TONE_PLAIN,
               describe_megabytes(table->arena, local_heap_mb_of(view->model, op)));
    table_text(table, view->other_budget > view->budget ? TONE_GOOD : TONE_BAD,
               loops_around(view->model, op) ? "in a loop" : "");
}

void view_what_if(const struct memory_view *view) {
    double budget = view->other_budget;
    struct what_if what_if = plan_what_if(view->arena, view->model, budget);
    ranked_vec moves = {0};
    VEC_EACH (op, what_if.moves)
        VEC_PUSH(view->arena, moves, (struct ranked){local_from_of(view->model, *op), *op});
    bool to_local = budget > view->budget;
    document_heading(view->document, 2, "With a heap of %s, the budget is %s",
                     describe_megabytes(view->arena, budget / BUDGET_SHARE / MEGABYTE),
                     describe_megabytes(view->arena, budget / MEGABYTE));
    struct quantity left =
        what_if.distributed ? format_count(what_if.distributed) : (struct quantity){"none"};
    if (!moves.count)
        document_text(view->document, TONE_STRONG, "Nothing moves. Distributed operations: %s.",
                      left.text);
    else
        document_text(view->document, to_local ? TONE_GOOD : TONE_BAD,
                      "%s become%s %s. Distributed operations then: %s.",
                      format_counted(moves.count, "operation").text, moves.count == 1 ? "s" : "",
                      to_local ? "local" : "distributed", left.text);
    tell_recompiled(view, what_if.recompiled);
    if (plan_heaps(view->model)->to_run.megabytes > budget / BUDGET_SHARE / MEGABYTE)
        document_text(view->document, TONE_BAD, "That heap may be too small to run in.");
    struct table *table = TABLE_BEGIN(
        view->document, {to_local ? "becomes local" : "becomes distributed", COLUMN_CODE},
        {"needs", COLUMN_NUMBER}, {"local from a heap of", COLUMN_NUMBER}, {NULL}, {"where"});
    list_operations(view, table, moves, cells_of_move);
    view_heaps(view);
}
