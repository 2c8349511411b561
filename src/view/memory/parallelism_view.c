/* Cores, threads, the work in blocks, and parfor workers. */
#include "view/memory/memory_tables.h"
#include "view/plan/describe.h"

enum { MAX_THREAD_COUNTS = 6, MANY_WORKERS = 10000 };

static const char *say_flops(struct arena *arena, double work, bool at_least) {
    if (at_least && work <= 0)
        return "unknown";
    return arena_format(arena, "%s%s", at_least ? "at least " : "", describe_flops(work).text);
}

static const char *describe_cores(struct arena *arena, int64_t cores, const char *where) {
    if (cores < 0)
        return arena_format(arena, "%s cores unknown", where);
    return arena_format(arena, "%s %s core%s", format_count(cores).text, where,
                        plural((uint64_t)cores));
}

static void view_threads(const struct memory_view *view, const struct parallelism *parallelism) {
    if (view->plan->is_hops) {
        document_text(view->document, TONE_QUIET,
                      "Thread counts need a plan from -explain runtime.");
        return;
    }
    if (!parallelism->threads.count)
        return;
    struct writer *text = writer_to_memory(view->arena);
    for (uint32_t i = 0; i < parallelism->threads.count && i < MAX_THREAD_COUNTS; i++) {
        const struct thread_use *use =
            &parallelism->threads.items[parallelism->threads.count - 1 - i];
        write_format(text, "%s%s ", i ? ", " : "", format_count(use->instructions).text);
        if (use->threads < 0)
            write_text(text, "with no thread count");
        else
            write_format(text, "on %s", format_counted(use->threads, "thread").text);
    }
    document_text(view->document, TONE_PLAIN, "Local instructions on matrices: %s%s.",
                  writer_text(text), parallelism->threads.count > MAX_THREAD_COUNTS ? ", ..." : "");
}

static void cell_threads(const struct memory_view *view, struct table *table, uint32_t op) {
    table_text(table, TONE_NOTE,
               op_threads(view->plan, op_in(view->plan, op)) < 0 ? "no count" : "1");
}

static void view_serial(const struct memory_view *view, const struct parallelism *parallelism) {
    ranked_vec ranked = {0};
    VEC_EACH (op, parallelism->serial)
        VEC_PUSH(view->arena, ranked, (struct ranked){need_of(view->model, *op).bytes, *op});
    struct table *table = TABLE_BEGIN(view->document, {"large, on one thread", COLUMN_CODE},
                                      {"needs", COLUMN_NUMBER}, {"threads"}, {"where"});
    list_operations(view, table, ranked, cell_threads);
}

static void start_block_row(const struct memory_view *view, struct table *table, uint32_t block) {
    uint32_t line = view->plan->blocks.items[block].line;
    table_row(table, 0, line);
    table_cell(table, TONE_PLAIN, "%s%s", describe_block_briefly(table->arena, view->model, block),
               dump_line_mark(table->arena, view->plan, line));
}

static void view_blocks(const struct memory_view *view, const struct parallelism *parallelism) {
    if (!parallelism->blocks.count)
        return;
    document_text(view->document, TONE_QUIET,
                  "Work is for one run of a block. Width is the most operations that could run "
                  "side by side.");
    struct table *table =
        TABLE_BEGIN(view->document, {"block"}, {"work", COLUMN_NUMBER},
                    {"critical path", COLUMN_NUMBER}, {"width", COLUMN_NUMBER}, {NULL});
    VEC_RANGE (work, parallelism->blocks, 0, rows_shown(view, parallelism->blocks.count)) {
        const struct block *block = &view->plan->blocks.items[work->block];
        start_block_row(view, table, work->block);
        table_text(table, TONE_PLAIN, say_flops(table->arena, work->work, work->at_least));
        table_text(table, TONE_PLAIN, say_flops(table->arena, work->critical_path, work->at_least));
        table_text(table, TONE_PLAIN, format_count(work->width).text);
        if (block->loop_depth || plan_calls(view->model)->nodes[block->function].loop_depth)
            table_text(table, TONE_NOTE, "in a loop");
    }
    finish_rows(view, table, parallelism->blocks.count);
}

static void cell_workers(const struct memory_view *view, struct table *table,
                         const struct parfor_memory *parfor) {
    double workers = parfor_workers(parfor, view->budget);
    int64_t cores = plan_parallelism(view->model)->local_cores;
    if (workers < 0 || (!is_bounded(parfor->per_worker) && workers > MANY_WORKERS))
        table_text(table, TONE_PLAIN,
                   view->budget < 0 || !is_bounded(parfor->per_worker) ? "unknown" : "any number");
    else if (workers > MANY_WORKERS)
        table_cell(table, TONE_PLAIN, "over %s", format_count(MANY_WORKERS).text);
    else if (workers == 0)
        table_text(table, TONE_BAD, "none without eviction");
    else
        table_cell(table, workers < (double)cores ? TONE_BAD : TONE_PLAIN, "%s%s%s",
                   !is_bounded(parfor->per_worker) ? "at most " : "", describe_number(workers).text,
                   workers < (double)cores ? ", fewer than the cores" : "");
}

static void view_parfors(const struct memory_view *view) {
    const struct driver_memory *memory = view->memory;
    struct table *table =
        TABLE_BEGIN(view->document, {"parfor"}, {"shared", COLUMN_NUMBER},
                    {"per worker", COLUMN_NUMBER}, {"workers that fit in the budget"});
    VEC_RANGE (parfor, memory->parfors, 0, rows_shown(view, memory->parfors.count)) {
        start_block_row(view, table, parfor->block);
        table_text(table, TONE_PLAIN, format_bytes(parfor->shared).text);
        table_text(table, TONE_PLAIN, describe_need(parfor_need(parfor)).text);
        cell_workers(view, table, parfor);
    }
    finish_rows(view, table, memory->parfors.count);
}

void view_parallelism(const struct memory_view *view) {
    const struct parallelism *parallelism = plan_parallelism(view->model);
    document_heading(view->document, 2, "Parallelism: %s, %s",
                     describe_cores(view->arena, parallelism->local_cores, "local"),
                     describe_cores(view->arena, parallelism->remote_cores, "remote"));
    view_threads(view, parallelism);
    view_blocks(view, parallelism);
    view_serial(view, parallelism);
    view_parfors(view);
}
