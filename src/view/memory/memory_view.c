/* The peak, the largest operations and the transfers. */
#include "view/memory/memory_tables.h"
#include "view/plan/plan_views.h"
#include "view/section_view.h"

enum { NAMES_WIDTH = 30, STATEMENT_WIDTH = 30, LABEL_WIDTH = 60 };
enum { MAX_NAMES = 8, MAX_CALLS_NAMED = 6 };

void finish_rows(const struct memory_view *view, struct table *table, uint32_t count) {
    table_finish(table);
    document_more(view->document, count - rows_shown(view, count), NULL);
}

static const char *statement_within(const struct memory_view *view, uint32_t op, size_t width) {
    return text_shorten(view->arena, describe_statement(view->describer, op), width);
}

static void cell_location(const struct memory_view *view, struct table *table, uint32_t op) {
    table_text(table, TONE_QUIET, describe_op_site_briefly(table->arena, view->model, op));
}

void cells_of_site(const struct memory_view *view, struct table *table, uint32_t op) {
    table_text(table, TONE_PLAIN, statement_within(view, op, STATEMENT_WIDTH));
    cell_location(view, table, op);
}

void list_operations(const struct memory_view *view, struct table *table, ranked_vec ops,
                     void (*cells)(const struct memory_view *view, struct table *table,
                                   uint32_t op)) {
    VEC_SORT(ops, heaviest_first);
    VEC_RANGE (op, ops, 0, rows_shown(view, ops.count)) {
        table_row(table, 0, op_in(view->plan, op->index)->line);
        table_text(table, TONE_PLAIN, statement_within(view, op->index, STATEMENT_WIDTH));
        table_text(table, TONE_PLAIN, describe_need(need_of(view->model, op->index)).text);
        cells(view, table, op->index);
        cell_location(view, table, op->index);
    }
    finish_rows(view, table, ops.count);
}

const char *describe_megabytes(struct arena *arena, double megabytes) {
    return arena_format(arena, "%s MB", describe_number(megabytes).text);
}

const struct chart *memory_chart(struct arena *arena, struct model *model) {
    const struct plan *plan = model->plan;
    const struct driver_memory *memory = plan_memory(model);
    if (memory->peak.op == NO_INDEX || !memory->over_time.count)
        return NULL;
    struct describer *describer = describer_create(arena, plan);
    VEC(struct chart_point) points = {0};
    VEC_EACH (point, memory->over_time) {
        const struct operation *op = op_in(plan, point->op);
        const char *statement =
            text_shorten(arena, describe_statement(describer, point->op), LABEL_WIDTH);
        const char *place = plan_is_compiled(plan)
                                ? describe_reference(arena, model, point->op)
                                : describe_block_briefly(arena, model, op->block);
        const char *label = arena_format(arena, "%s in %s", statement, place);
        VEC_PUSH(arena, points, (struct chart_point){point->bytes, op->line, label});
    }
    double budget = plan_budget(plan);
    const char *title = memory->peak.certainty == CERTAINTY_UNKNOWN
                            ? "Live memory on the driver, in program order (as far as known)"
                            : "Live memory on the driver, in program order";
    return NEW_WITH(arena, struct chart, title, "start", "end", points.items, points.count,
                    .in_bytes = true, .limit = budget,
                    .limit_label = arena_format(arena, "budget %s", format_bytes(budget).text));
}

static void view_title(const struct memory_view *view, bool truncated) {
    const char *budget = "unknown";
    if (view->budget >= 0)
        budget = arena_format(view->arena, "%s, from a heap of about %s",
                              describe_megabytes(view->arena, view->budget / MEGABYTE),
                              format_bytes(view->budget / BUDGET_SHARE).text);
    document_heading(view->document, 1, "%s plan%s: budget %s",
                     view->plan->is_hops ? "Hop" : "Runtime", truncated_mark(truncated), budget);
}

/* A worst case far above the budget says nothing of it. */
static bool has_share(const struct memory_view *view, struct need need) {
    return view->budget > 0 &&
           (need.certainty != CERTAINTY_WORST_CASE || need.bytes < 10 * view->budget);
}

static const char *describe_share(const struct memory_view *view, double bytes) {
    double share = bytes / view->budget;
    if (share >= 10)
        return arena_format(view->arena, "%s times the budget", describe_number(share).text);
    return arena_format(view->arena, "%s of the budget",
                        share < 0.01 ? "under 1%" : format_percent(share).text);
}

static struct quantity describe_range(struct range bytes, enum certainty certainty) {
    return describe_bytes(is_bounded(bytes) ? bytes.likely : UNKNOWN, certainty, false);
}

/* The peak. */

static void tell_gaps(const struct memory_view *view, const struct memory_peak *peak) {
    struct writer *causes = writer_to_memory(view->arena);
    if (peak->unknown_sizes)
        write_format(causes, "; %s of unknown size",
                     format_counted(peak->unknown_sizes, "value").text);
    if (peak->unknown_calls)
        write_format(causes, "; %s",
                     format_counted(peak->unknown_calls, "recursive or unresolved call").text);
    if (peak->partial)
        write_text(causes, is_too_large_to_follow(view->model)
                               ? "; the rest of a plan too large to follow"
                               : "; what the dump lacks of the program");
    document_text(view->document, TONE_NOTE, "%s Not counted:%s.",
                  peak->op == NO_INDEX ? "Nothing of known size lives there."
                  : peak->at_least
                      ? "This is a lower bound."
                      : arena_format(view->arena, "It is at least %s, and has no bound.",
                                     format_bytes(peak->range.low).text),
                  causes->length ? writer_text(causes) + 1 : " values of unknown size");
}

static void tell_range(const struct memory_view *view, const struct memory_peak *peak) {
    struct quantity low = format_bytes(peak->range.low);
    if (!is_bounded(peak->range) && peak->certainty == CERTAINTY_ASSUMED)
        document_text(view->document, TONE_NOTE,
                      "Without what is assumed below, it is at least %s and has no bound.",
                      low.text);
    else if (!is_bounded(peak->range))
        tell_gaps(view, peak);
    else if (peak->range.high > 1.02 * peak->range.low)
        document_text(view->document, TONE_NOTE,
                      "It lies between %s and %s, depending on the data and the path taken.",
                      low.text, format_bytes(peak->range.high).text);
}

static void tell_calls(const struct memory_view *view, const index_vec *calls) {
    if (!calls->count)
        return;
    struct writer *path = writer_to_memory(view->arena);
    for (uint32_t i = 0; i < calls->count; i++) {
        if (i == MAX_CALLS_NAMED / 2 && calls->count > MAX_CALLS_NAMED) {
            write_format(path, " > %u more", calls->count - MAX_CALLS_NAMED);
            i = calls->count - MAX_CALLS_NAMED / 2;
        }
        write_format(path, "%s%s", i ? " > " : "",
                     describe_op_site(view->arena, view->model, calls->items[i]));
    }
    document_text(view->document, TONE_PLAIN, "Called from %s.", writer_text(path));
}

static const char *name_value(const struct memory_view *view, const struct live_value *value) {
    struct writer *names = writer_to_memory(view->arena);
    unsigned count = 0;
    VEC_EACH (name, value->names) {
        const char *text = plan_text(view->plan, *name);
        if (variable_of_file(text) && value->names.count == 1)
            text = variable_of_file(text);
        if (!name_is_generated(text) && !variable_of_file(text) && count < MAX_NAMES)
            write_format(names, "%s%s", count++ ? ", " : "", text);
    }
    if (!count)
        write_text(names, describe_result(view->describer, value->origin));
    if (!names->length && value->names.count)
        write_text(names, plan_text(view->plan, value->names.items[0]));
    if (value->holder != function_of_op(view->plan, view->memory->peak.op))
        write_format(names, " in %s",
                     plan_text(view->plan, view->plan->functions.items[value->holder].name));
    return text_shorten(view->arena, writer_text(names), NAMES_WIDTH);
}

static void view_live_values(const struct memory_view *view, const struct driver_memory *memory) {
    struct table *table =
        TABLE_BEGIN(view->document, {"live at the peak", COLUMN_CODE}, {"size", COLUMN_NUMBER},
                    {NULL, COLUMN_BAR}, {"shape", COLUMN_NUMBER}, {"from"});
    VEC_RANGE (value, memory->live, 0, rows_shown(view, memory->live.count)) {
        table_row(table, 0, op_in(view->plan, value->origin)->line);
        enum certainty certainty = certainty_of(value->bytes, value->value->flags & VALUE_STATED);
        TABLE_TEXTS(table, TONE_PLAIN, name_value(view, value),
                    describe_range(value->bytes, certainty).text);
        table_bar(table, TONE_NOTE, value->bytes.likely / memory->peak.bytes);
        table_cell(table, TONE_PLAIN, "%s%s", describe_dimensions(table->arena, value->value),
                   value->bytes.likely > 1.5 * value->value->bytes.likely ? " each" : "");
        cell_location(view, table, value->origin);
    }
    finish_rows(view, table, memory->live.count);
    if (memory->other_workers > 0)
        document_text(view->document, TONE_PLAIN, "The other workers of the parfor hold %s more.",
                      format_bytes(memory->other_workers).text);
}

static void view_peak(const struct memory_view *view) {
    const struct driver_memory *memory = view->memory;
    const struct memory_peak *peak = &memory->peak;
    struct document *document = view->document;
    if (peak->op == NO_INDEX) {
        document_heading(document, 2, "Peak on the driver: %s",
                         peak->certainty == CERTAINTY_UNKNOWN ? "unknown" : "no matrices");
        tell_range(view, peak);
        return;
    }
    bool shares = has_share(view, peak_need(peak));
    document_heading(document, 2, "Peak on the driver: %s%s%s", describe_need(peak_need(peak)).text,
                     shares ? ", " : "", shares ? describe_share(view, peak->bytes) : "");
    document_text(document, TONE_PLAIN, "At %s in %s%s.",
                  statement_within(view, peak->op, LABEL_WIDTH),
                  describe_op_location(view->arena, view->model, peak->op),
                  dump_line_mark(view->arena, view->plan, op_in(view->plan, peak->op)->line));
    tell_calls(view, &memory->peak_calls);
    tell_range(view, peak);
    if (plan_is_python(memory->plan) && view->budget >= 0 && peak->bytes > view->budget)
        document_text(document, TONE_BAD, "%s an OutOfMemoryError.",
                      exceeds_heap(memory) ? "The heap cannot hold that: expect"
                                           : "That leaves Java little room, and risks");
    else if (exceeds_heap(memory))
        document_text(document, TONE_BAD,
                      "The heap cannot hold the operation %s%s: expect an OutOfMemoryError.",
                      plan_is_compiled(view->plan) ? "in " : "",
                      describe_reference(view->arena, view->model, memory->sure_op));
    else if (view->budget >= 0 && peak->bytes > view->budget)
        document_text(document, TONE_BAD, "That exceeds the budget: expect eviction to disk.");
    const struct chart *chart = memory_chart(view->arena, view->model);
    if (chart)
        document_chart(document, chart);
    view_live_values(view, memory);
}

/* Operations against the budget. */

static void cell_place(const struct memory_view *view, struct table *table, uint32_t op) {
    struct need need = need_of(view->model, op);
    enum exec_type exec = exec_of(view->model, op);
    if (exec_is_distributed(exec))
        table_cell(table, TONE_DISTRIBUTED, "%s: %s", exec_name(exec),
                   describe_reason(table->arena, view->model, reason_of(view->model, op)));
    else if (op_in(view->plan, op)->exec == EXEC_CP && !need.at_least && has_share(view, need))
        table_cell(table, need.bytes > view->budget ? TONE_BAD : TONE_PLAIN, "local: %s",
                   describe_share(view, need.bytes));
    else
        table_text(table, TONE_PLAIN, exec == EXEC_CP ? "local" : exec_name(exec));
}

static void view_operations(const struct memory_view *view, ranked_vec ranked) {
    struct table *table = TABLE_BEGIN(view->document, {"operation", COLUMN_CODE},
                                      {"needs", COLUMN_NUMBER}, {"runs"}, {"where"});
    list_operations(view, table, ranked, cell_place);
}

static void tell_reasons(const struct memory_view *view, const uint32_t counts[]) {
    static const char *const phrases[] = {[REASON_OVER_BUDGET] = "over budget",
                                          [REASON_UNKNOWN_SIZE] = "of unknown size",
                                          [REASON_NEVER_SIZED] = "never recompiled with sizes",
                                          [REASON_FOLLOWS_INPUT] = "following an input",
                                          [REASON_DIMENSIONS] = "with too many rows or columns",
                                          [REASON_LOADS] = "loading or caching data",
                                          [REASON_UNEXPLAINED] = "for no visible reason"};
    struct writer *text = writer_to_memory(view->arena);
    for (size_t kind = REASON_OVER_BUDGET; kind < COUNT_OF(phrases); kind++)
        if (counts[kind])
            write_format(text, "%s%s %s", text->length ? ", " : "", format_count(counts[kind]).text,
                         phrases[kind]);
    document_text(view->document, TONE_PLAIN, "Distributed: %s.",
                  text->length ? writer_text(text) : "none");
}

static void view_largest(const struct memory_view *view) {
    struct model *model = view->model;
    ranked_vec ranked = {0}, distributed = {0};
    for (uint32_t i = 0; i < model->plan->ops.count; i++)
        if (shown_on_spark(model, i) || (is_work(model->plan, i) && need_of(model, i).bytes > 0))
            VEC_PUSH(view->arena, ranked, (struct ranked){need_of(model, i).bytes, i});
    if (!ranked.count)
        return;
    VEC_SORT(ranked, heaviest_first);
    document_heading(view->document, 2, "Largest operations");
    tell_reasons(view, count_spark_work(model, true).by_reason);
    uint32_t shown = rows_shown(view, ranked.count);
    VEC_RANGE (op, ranked, shown, ranked.count)
        if (exec_is_distributed(exec_of(model, op->index)))
            VEC_PUSH(view->arena, distributed, *op);
    ranked.count = shown;
    view_operations(view, ranked);
    if (distributed.count) {
        document_heading(view->document, 2, "Other distributed operations");
        view_operations(view, distributed);
    }
}

/* Transfers. */

static const char *name_transfer(const struct memory_view *view, const struct transfer *transfer) {
    const char *name = plan_text(view->plan, transfer->name);
    const char *result =
        *name && !name_is_generated(name) ? "" : describe_result(view->describer, transfer->origin);
    return *result ? result : name;
}

static void add_transfer(const struct memory_view *view, struct table *table,
                         const struct transfer *transfer) {
    table_row(table, 0, view->plan->ops.items[transfer->op].line);
    TABLE_TEXTS(table, TONE_PLAIN,
                text_shorten(table->arena, name_transfer(view, transfer), NAMES_WIDTH / 2),
                describe_range(transfer->bytes, transfer->certainty).text,
                transfer->direction == TRANSFER_TO_DRIVER ? "driver" : "cluster");
    table_text(table, transfer->repeats ? TONE_BAD : TONE_PLAIN,
               transfer->repeats ? "every iteration" : "once");
    cells_of_site(view, table, transfer->op);
}

static void view_transfers(const struct memory_view *view) {
    /* A transfer in a loop ranks as if the loop ran this often, one of unknown size as 1 MB. */
    const double iterations = 10, unknown_bytes = MEGABYTE;
    const struct driver_memory *memory = view->memory;
    ranked_vec ranked = {0};
    uint32_t to_driver = 0, repeating = 0;
    VEC_EACH (transfer, memory->transfers) {
        double bytes = is_bounded(transfer->bytes) ? transfer->bytes.likely : unknown_bytes;
        bytes *= transfer->repeats ? iterations : 1;
        VEC_PUSH(view->arena, ranked, (struct ranked){bytes, ranked.count});
        to_driver += transfer->direction == TRANSFER_TO_DRIVER;
        repeating += transfer->repeats;
    }
    if (!ranked.count) {
        document_heading(view->document, 2, "Transfers between driver and cluster: none");
        return;
    }
    VEC_SORT(ranked, heaviest_first);
    document_heading(view->document, 2,
                     "Transfers: %s to the driver, %s to the cluster; %s in loops",
                     format_count(to_driver).text, format_count(ranked.count - to_driver).text,
                     format_count(repeating).text);
    struct table *table =
        TABLE_BEGIN(view->document, {"value", COLUMN_CODE}, {"size", COLUMN_NUMBER}, {"to"},
                    {"moves"}, {"for", COLUMN_CODE}, {"where"});
    for (uint32_t i = 0; i < rows_shown(view, ranked.count); i++)
        add_transfer(view, table, &memory->transfers.items[ranked.items[i].index]);
    finish_rows(view, table, ranked.count);
}

void view_memory(struct document *document, const struct memory_report *report) {
    struct model *model = report->model;
    struct arena *arena = arena_child(document->arena);
    const struct memory_view view = {arena,
                                     document,
                                     model,
                                     model->plan,
                                     plan_memory(model),
                                     describer_create(arena, model->plan),
                                     .budget = plan_budget(model->plan),
                                     .other_budget = report->other_budget,
                                     .all = report->all};
    view_title(&view, report->truncated);
    if (report->other_budget >= 0) {
        view_what_if(&view);
    } else {
        view_peak(&view);
        view_heaps(&view);
        view_largest(&view);
        view_transfers(&view);
        view_heap_steps(&view);
        view_parallelism(&view);
    }
    if (plan_is_compiled(model->plan))
        describe_assumptions(document, model, report->all);
    arena_destroy(arena);
}
