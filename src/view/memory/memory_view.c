/* The peak, the largest operations and the transfers. */
#include "view/memory/memory_view.h"

#include <math.h>

#include "base/text.h"
#include "systemds/names.h"
#include "view/memory/memory_tables.h"
#include "view/plan/assumptions_view.h"
#include "view/plan/sizes.h"
#include "view/section_view.h"

enum { NAMES_WIDTH = 30, MAX_NAMES = 8, MAX_CALLS_NAMED = 6, LABEL_WIDTH = 60 };

bool memory_chart(struct arena *arena, struct model *model, struct chart *chart) {
    const struct plan *plan = model->plan;
    const struct driver_memory *memory = plan_memory(model);
    if (memory->peak.op == NO_INDEX || !memory->over_time.count)
        return false;
    struct describer *describer = describer_create(arena, plan);
    struct chart_point *points = NEW_ARRAY(arena, struct chart_point, memory->over_time.count);
    for (uint32_t i = 0; i < memory->over_time.count; i++) {
        const struct memory_point *point = &memory->over_time.items[i];
        const struct operation *op = &plan->ops.items[point->op];
        const char *statement =
            text_shorten(arena, describe_statement(describer, point->op), LABEL_WIDTH);
        points[i] = (struct chart_point){
            .value = point->bytes,
            .line = op->line,
            .label = arena_format(arena, "%s in %s", statement,
                                  plan_is_compiled(plan)
                                      ? describe_reference(arena, model, point->op)
                                      : describe_block_briefly(arena, model, op->block))};
    }
    double budget = plan_budget(plan);
    *chart = (struct chart){
        .title = memory->peak.certainty == CERTAINTY_UNKNOWN
                     ? "Live memory on the driver, in program order (as far as known)"
                     : "Live memory on the driver, in program order",
        .first_label = "start",
        .last_label = "end",
        .points = points,
        .count = memory->over_time.count,
        .in_bytes = true,
        .limit = budget,
        .limit_label = arena_format(arena, "budget %s", format_bytes(budget).text)};
    return true;
}

static void view_title(const struct memory_view *view) {
    const char *kind =
        arena_format(view->arena, "%s plan%s", view->model->plan->is_hops ? "Hop" : "Runtime",
                     truncated_mark(view->report->truncated));
    if (view->budget < 0) {
        document_heading(view->document, 1, "%s: budget unknown", kind);
        return;
    }
    document_heading(view->document, 1, "%s: budget %s, from a heap of about %s", kind,
                     describe_megabytes(view->arena, view->budget / MEGABYTE),
                     format_bytes(view->budget / BUDGET_SHARE).text);
}

static const char *describe_share(const struct memory_view *view, double bytes) {
    double share = bytes / view->budget;
    if (share >= 10)
        return arena_format(view->arena, "%s times the budget", describe_number(share).text);
    return arena_format(view->arena, "%s of the budget",
                        share < 0.01 ? "under 1%" : format_percent(share).text);
}

static void cell_size(struct table *table, struct range bytes, enum certainty certainty) {
    table_text(table, TONE_PLAIN,
               describe_bytes(is_bounded(bytes) ? bytes.likely : UNKNOWN, certainty, false).text);
}

/* The peak. */

static void tell_range(const struct memory_view *view, const struct memory_peak *peak) {
    if (peak->certainty == CERTAINTY_ASSUMED && !is_bounded(peak->range)) {
        document_text(view->document, TONE_NOTE,
                      "Without what is assumed below, it is at least %s and has no bound.",
                      format_bytes(peak->range.low).text);
        return;
    }
    if (is_bounded(peak->range)) {
        if (peak->range.high > 1.02 * peak->range.low)
            document_text(view->document, TONE_NOTE,
                          "It lies between %s and %s, depending on the data and the path taken.",
                          format_bytes(peak->range.low).text, format_bytes(peak->range.high).text);
        return;
    }
    struct writer *causes = writer_to_memory(view->arena);
    if (peak->unknown_sizes)
        write_format(causes, "; %s value%s of unknown size", format_count(peak->unknown_sizes).text,
                     plural(peak->unknown_sizes));
    if (peak->unknown_calls)
        write_format(causes, "; %s recursive or unresolved call%s",
                     format_count(peak->unknown_calls).text, plural(peak->unknown_calls));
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
        const char *text = plan_text(view->model->plan, *name);
        if (variable_of_file(text) && value->names.count == 1)
            text = variable_of_file(text);
        if (!name_is_generated(text) && !variable_of_file(text) && count < MAX_NAMES)
            write_format(names, "%s%s", count++ ? ", " : "", text);
    }
    if (!count)
        write_text(names, describe_result(view->describer, value->origin));
    if (!names->length && value->names.count)
        write_text(names, plan_text(view->model->plan, value->names.items[0]));
    if (value->holder != function_of_op(view->model->plan, view->memory->peak.op))
        write_format(
            names, " in %s",
            plan_text(view->model->plan, view->model->plan->functions.items[value->holder].name));
    return text_shorten(view->arena, writer_text(names), NAMES_WIDTH);
}

static void view_live_values(const struct memory_view *view, const struct driver_memory *memory) {
    static const struct column columns[] = {{"live at the peak", COLUMN_CODE},
                                            {"size", COLUMN_NUMBER},
                                            {NULL, COLUMN_BAR},
                                            {"shape", COLUMN_NUMBER},
                                            {"from", COLUMN_TEXT}};
    struct table *table = table_begin(view->document, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < rows_shown(view, memory->live.count); i++) {
        const struct live_value *value = &memory->live.items[i];
        const struct operation *origin = &view->model->plan->ops.items[value->origin];
        table_row(table, 0, origin->line);
        table_text(table, TONE_PLAIN, name_value(view, value));
        cell_size(table, value->bytes,
                  certainty_of(value->bytes, value->value->flags & VALUE_STATED));
        table_bar(table, TONE_NOTE, value->bytes.likely / memory->peak.bytes);
        table_text(
            table, TONE_PLAIN,
            arena_format(table->arena, "%s%s", describe_dimensions(table->arena, value->value),
                         value->bytes.likely > 1.5 * value->value->bytes.likely ? " each" : ""));
        cell_location(view, table, value->origin);
    }
    table_finish(table);
    note_rows_left(view, memory->live.count);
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
    const char *share = view->budget > 0 && (peak->certainty != CERTAINTY_WORST_CASE ||
                                             peak->bytes < 10 * view->budget)
                            ? arena_format(view->arena, ", %s", describe_share(view, peak->bytes))
                            : "";
    document_heading(document, 2, "Peak on the driver: %s%s", describe_need(peak_need(peak)).text,
                     share);
    const struct operation *op = &view->model->plan->ops.items[peak->op];
    const char *statement =
        text_shorten(view->arena, describe_statement(view->describer, peak->op), LABEL_WIDTH);
    document_text(document, TONE_PLAIN, "At %s in %s%s.", statement,
                  describe_op_location(view->arena, view->model, peak->op),
                  dump_line_mark(view->arena, view->model->plan, op->line));
    tell_calls(view, &memory->peak_calls);
    tell_range(view, peak);
    if (plan_is_python(memory->plan) && view->budget >= 0 && peak->bytes > view->budget)
        document_text(document, TONE_BAD, "%s an OutOfMemoryError.",
                      exceeds_heap(memory) ? "The heap cannot hold that: expect"
                                           : "That leaves Java little room, and risks");
    else if (exceeds_heap(memory))
        document_text(document, TONE_BAD,
                      "The heap cannot hold the operation @%u: expect an OutOfMemoryError.",
                      view->model->plan->ops.items[memory->sure_op].line);
    else if (view->budget >= 0 && peak->bytes > view->budget)
        document_text(document, TONE_BAD, "That exceeds the budget: expect eviction to disk.");
    struct chart chart;
    if (memory_chart(view->arena, view->model, &chart))
        document_chart(document, &chart);
    view_live_values(view, memory);
}

/* Operations against the budget. */

static void view_operations(const struct memory_view *view, ranked_vec ranked) {
    static const struct column columns[] = {{"operation", COLUMN_CODE},
                                            {"needs", COLUMN_NUMBER},
                                            {"runs", COLUMN_TEXT},
                                            {"where", COLUMN_TEXT}};
    struct table *table = table_begin(view->document, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < rows_shown(view, ranked.count); i++) {
        uint32_t index = ranked.items[i].index;
        const struct operation *op = &view->model->plan->ops.items[index];
        struct need need = need_of(view->model, index);
        table_row(table, 0, op->line);
        cell_statement(view, table, index);
        table_text(table, TONE_PLAIN, describe_need(need).text);
        enum exec_type exec = exec_of(view->model, index);
        if (exec_is_distributed(exec))
            table_cell(table, TONE_DISTRIBUTED, "%s: %s", exec_name(exec),
                       describe_reason(table->arena, view->model, reason_of(view->model, index)));
        else if (view->budget > 0 && op->exec == EXEC_CP && !need.at_least &&
                 (need.certainty != CERTAINTY_WORST_CASE || need.bytes < 10 * view->budget))
            table_cell(table, need.bytes > view->budget ? TONE_BAD : TONE_PLAIN, "local: %s",
                       describe_share(view, need.bytes));
        else
            table_text(table, TONE_PLAIN, exec == EXEC_CP ? "local" : exec_name(exec));
        cell_location(view, table, index);
    }
    table_finish(table);
    note_rows_left(view, ranked.count);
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
    sort_ranked(ranked);
    document_heading(view->document, 2, "Largest operations");
    tell_reasons(view, count_spark_work(model, true).by_reason);
    uint32_t shown = rows_shown(view, ranked.count);
    for (uint32_t i = shown; i < ranked.count; i++)
        if (exec_is_distributed(exec_of(model, ranked.items[i].index)))
            VEC_PUSH(view->arena, distributed, ranked.items[i]);
    ranked.count = shown;
    view_operations(view, ranked);
    if (distributed.count) {
        document_heading(view->document, 2, "Other distributed operations");
        view_operations(view, distributed);
    }
}

/* Transfers. */

static const char *name_transfer(const struct memory_view *view, const struct transfer *transfer) {
    const char *name = plan_text(view->model->plan, transfer->name);
    if (*name && !name_is_generated(name))
        return name;
    const char *result = describe_result(view->describer, transfer->origin);
    return *result ? arena_format(view->arena, "%s", result) : name;
}

static void add_transfer(const struct memory_view *view, struct table *table,
                         const struct transfer *transfer) {
    table_row(table, 0, view->model->plan->ops.items[transfer->op].line);
    table_text(table, TONE_PLAIN,
               text_shorten(table->arena, name_transfer(view, transfer), NAMES_WIDTH / 2));
    cell_size(table, transfer->bytes, transfer->certainty);
    table_text(table, TONE_PLAIN, transfer->direction == TRANSFER_TO_DRIVER ? "driver" : "cluster");
    table_text(table, transfer->repeats ? TONE_BAD : TONE_PLAIN,
               transfer->repeats ? "every iteration" : "once");
    cell_statement(view, table, transfer->op);
    cell_location(view, table, transfer->op);
}

static void view_transfers(const struct memory_view *view) {
    static const struct column columns[] = {{"value", COLUMN_CODE}, {"size", COLUMN_NUMBER},
                                            {"to", COLUMN_TEXT},    {"moves", COLUMN_TEXT},
                                            {"for", COLUMN_CODE},   {"where", COLUMN_TEXT}};
    /* A transfer in a loop ranks as if the loop ran this often, one of unknown size as 1 MB. */
    const double iterations = 10, unknown_bytes = MEGABYTE;
    const struct driver_memory *memory = view->memory;
    ranked_vec ranked = {0};
    uint32_t to_driver = 0, repeating = 0;
    for (uint32_t i = 0; i < memory->transfers.count; i++) {
        const struct transfer *transfer = &memory->transfers.items[i];
        double bytes = is_bounded(transfer->bytes) ? transfer->bytes.likely : unknown_bytes;
        VEC_PUSH(view->arena, ranked,
                 (struct ranked){transfer->repeats ? bytes * iterations : bytes, i});
        to_driver += transfer->direction == TRANSFER_TO_DRIVER;
        repeating += transfer->repeats;
    }
    if (!ranked.count) {
        document_heading(view->document, 2, "Transfers between driver and cluster: none");
        return;
    }
    sort_ranked(ranked);
    document_heading(view->document, 2,
                     "Transfers: %s to the driver, %s to the cluster; %s in loops",
                     format_count(to_driver).text, format_count(ranked.count - to_driver).text,
                     format_count(repeating).text);
    struct table *table = table_begin(view->document, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < rows_shown(view, ranked.count); i++)
        add_transfer(view, table, &memory->transfers.items[ranked.items[i].index]);
    table_finish(table);
    note_rows_left(view, ranked.count);
}

void view_memory(struct document *document, const struct memory_report *report) {
    struct model *model = report->model;
    struct arena *arena = arena_child(document->arena);
    const struct memory_view view = {.arena = arena,
                                     .document = document,
                                     .model = model,
                                     .report = report,
                                     .memory = plan_memory(model),
                                     .describer = describer_create(arena, model->plan),
                                     .budget = plan_budget(model->plan)};
    view_title(&view);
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
