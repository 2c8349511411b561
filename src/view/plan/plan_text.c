#include "view/plan/plan_views.h"

#include "analysis/project/project.h"
#include "ir/plan_raw.h"
#include "view/plan/describe.h"

enum { WIDEST_STATEMENT = 160, LONGEST_EXCERPT = 40 };

const char *plan_headline(struct arena *arena, const struct section *section) {
    const struct plan *plan = section->plan;
    const struct resources *budget = &plan->header.budget_mb, *cores = &plan->header.cores;
    struct writer *out = writer_to_memory(arena);
    if (plan->is_recompiled && plan->blocks.count)
        write_format(out, "Recompiled %s, %s",
                     plan->blocks.items[0].kind == BLOCK_PREDICATE ? "predicate" : "block",
                     describe_lines(plan->blocks.items).text);
    else
        write_text(out, plan->is_recompiled ? "Recompiled block"
                        : plan->is_hops     ? "Hop plan"
                                            : "Runtime plan");
    write_format(out, "%s: ", truncated_mark(section->truncated));
    struct counts counts = count_plan(plan);
    write_undistributed(out, counts);
    write_format(out, " and %s distributed %s", format_count(counts.distributed).text,
                 plan->is_hops ? "hops" : "instructions");
    if (budget->local != UNKNOWN)
        write_format(out, "; budget %s", format_bytes((double)budget->local * MEGABYTE).text);
    if (cores->local != UNKNOWN)
        write_format(out, ", %s", format_counted(cores->local, "core").text);
    if (cores->remote_count && cores->remote[0] != UNKNOWN)
        write_format(out, " (%s in the cluster)", format_count(cores->remote[0]).text);
    write_text(out, plan_is_single_node(plan) ? "; single-node" : "");
    return writer_text(out);
}

struct lister {
    struct document *document;
    struct model *model;
    const struct plan *plan;
    const struct view_options *options;
    struct describer *describer;
    struct writer *words;
    struct table *table;
    uint32_t unread; /* the next one to show */
};

static void list_unread_before(struct lister *lister, uint32_t line, uint32_t depth) {
    const struct plan *plan = lister->plan;
    while (lister->unread < plan->unread.count && plan->unread.items[lister->unread].line < line) {
        const struct unread_line *unread = &plan->unread.items[lister->unread++];
        table_row(lister->table, depth, unread->line);
        table_cell(lister->table, TONE_BAD, "%s @%u: %s", unread->elision ? "left out" : "not read",
                   unread->line,
                   text_shorten(lister->table->arena, unread->text, WIDEST_STATEMENT));
    }
}

static const char *placement(struct lister *lister, const struct operation *op) {
    struct writer *words = lister->words;
    words->length = 0;
    if (op->exec > EXEC_CP)
        write_format(words, "%s %s", exec_name(op->exec),
                     describe_reference(lister->table->arena, lister->model,
                                        VEC_INDEX(lister->plan->ops, op)));
    else if (op->exec == EXEC_NONE && !op_yields_scalar(lister->plan, op))
        write_text(words, "fused");
    if (op->flags & OPERATION_REBLOCK)
        write_text(words, words->length ? ", reblocked" : "reblocked");
    if (op->flags & OPERATION_CHECKPOINT)
        write_text(words, words->length ? ", checkpointed" : "checkpointed");
    const struct hop *hop = op_hop(lister->plan, op);
    if (hop && hop->note)
        write_format(words, "%s%s", words->length ? ", " : "", plan_text(lister->plan, hop->note));
    return writer_text(words);
}

static void list_operation(struct lister *lister, uint32_t index, uint32_t depth) {
    struct model *model = lister->model;
    const struct operation *op = &model->plan->ops.items[index];
    struct table *table = lister->table;
    bool shown = op_is_shown(lister->describer, index);
    list_unread_before(lister, op->line, depth);
    if (!shown && !lister->options->all)
        return;
    table_row(table, depth, op->line);
    if (!shown && op_is_bookkeeping(op)) {
        lister->words->length = 0;
        write_raw_operation(lister->words, model->plan, op);
        table_text(table, TONE_QUIET, writer_text(lister->words));
        return;
    }
    enum tone tone = op_is_distributed(op) ? TONE_DISTRIBUTED : TONE_PLAIN;
    const char *statement = describe_statement(lister->describer, index);
    table_text(table, tone,
               lister->options->all || strlen(statement) <= WIDEST_STATEMENT
                   ? statement
                   : text_shorten(table->arena, statement, WIDEST_STATEMENT));
    const char *where = placement(lister, op);
    bool has_shape = shows_result(model->plan, index);
    if (!has_shape && !*where)
        return;
    table_text(table, TONE_QUIET, has_shape ? describe_shape(table->arena, model, op) : "");
    table_text(table, tone, has_shape ? describe_size(model, index).text : "");
    table_text(table, op->exec > EXEC_CP ? TONE_DISTRIBUTED : TONE_QUIET, where);
}

static bool is_selected(const struct lister *lister, uint32_t first, uint32_t end) {
    for (uint32_t at = first; lister->options->first_line && at < end; at++)
        if (block_touches_lines(&lister->plan->blocks.items[at], lister->options->first_line,
                                lister->options->last_line))
            return true;
    return !lister->options->first_line;
}

static bool has_something_to_show(struct lister *lister, const struct block *block) {
    if (block->kind != BLOCK_GENERIC || lister->options->all || lister->plan->is_recompiled)
        return true;
    for (uint32_t at = block->first_op; at < block->end_op; at++)
        if (op_is_shown(lister->describer, at))
            return true;
    return false;
}

static void list_title(struct lister *lister, uint32_t index) {
    const struct block *block = &lister->plan->blocks.items[index];
    struct writer *words = lister->words;
    words->length = 0;
    write_text(words, describe_control(lister->describer, index));
    if (block->kind != BLOCK_ELSE && (block->kind == BLOCK_GENERIC || block->last_line)) {
        write_text(words, words->length ? ", " : "");
        write_text(words, describe_lines(block).text);
    }
    if (block->in_place)
        write_format(words, ", updates %s in place", plan_text(lister->plan, block->in_place));
    if (block->recompile == STATED_TRUE)
        write_text(words, block->kind == BLOCK_GENERIC ? ", recompiled at run time"
                                                       : ", recompiled on entry");
    table_branch(lister->table, block->depth + 1U, block->line);
    table_text(lister->table, block->kind == BLOCK_GENERIC ? TONE_QUIET : TONE_STRONG,
               writer_text(words));
}

static void list_script(struct lister *lister, uint32_t index, uint32_t depth) {
    struct model *model = lister->model;
    const struct block *block = &model->plan->blocks.items[index];
    struct location location = block_written_at(model->plan, index);
    if (!is_in_builtin(model->plan->script, location))
        location = source_of_block(model, index);
    if (!location.first || block->kind == BLOCK_ELSE)
        return;
    uint32_t first = location.first, last = block->kind == BLOCK_GENERIC ? location.last : first;
    for (uint32_t number = first; number <= last && number - first < LONGEST_EXCERPT; number++) {
        struct location line = {location.file, number, number};
        const char *text = describe_source_text(lister->table->arena, model->plan, line, SIZE_MAX);
        if (*text)
            table_line(lister->table, depth, TONE_NOTE, "# %u: %s", number, text);
    }
}

static void list_folded(struct lister *lister, uint32_t first, uint32_t end, uint32_t end_op,
                        uint32_t depth) {
    struct counts counts =
        count_operations(lister->plan, lister->plan->blocks.items[first].first_op, end_op);
    table_branch(lister->table, depth, lister->plan->blocks.items[first].line);
    table_cell(lister->table, counts.distributed ? TONE_DISTRIBUTED : TONE_QUIET,
               "… %u block%s: %s local, %s distributed", end - first, plural(end - first),
               format_count(counts.cp).text, format_count(counts.distributed).text);
}

static void list_exits(struct lister *lister, const struct block *block) {
    for (uint32_t at = block->first_exit; at < block->end_exit; at++)
        list_operation(lister, at, block->depth + 2U);
}

/* Not by recursion, since the library promises to fit a small stack. */
static void list_blocks(struct lister *lister, const struct function *function) {
    const struct block *blocks = lister->plan->blocks.items;
    uint32_t open = NO_INDEX; /* the innermost block that is listed and has not ended */
    for (uint32_t index = function->first_block;;) {
        for (; open != NO_INDEX && index >= blocks[open].end; open = blocks[open].parent)
            list_exits(lister, &blocks[open]);
        if (index >= function->end_block)
            return;
        const struct block *block = &blocks[index];
        if (lister->options->has_depth && block->depth >= lister->options->depth) {
            uint32_t end = open == NO_INDEX ? function->end_block : blocks[open].end;
            list_folded(lister, index, end,
                        open == NO_INDEX ? function->end_op : blocks[open].first_exit,
                        block->depth + 1U);
            index = end;
        } else if (!is_selected(lister, index, block->end) ||
                   !has_something_to_show(lister, block)) {
            index = block->end;
        } else {
            list_unread_before(lister, block->line, block->depth + 1U);
            list_title(lister, index);
            list_script(lister, index, block->depth + 2U);
            for (uint32_t at = block->first_op; at < block->end_op; at++)
                list_operation(lister, at, block->depth + 2U);
            open = index++;
        }
    }
}

static struct table *begin_listing(struct lister *lister, uint32_t first_line) {
    static const struct column columns[] = {
        {NULL, COLUMN_CODE}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_TEXT}};
    lister->unread = VEC_FIRST_FROM(lister->plan->unread, line, first_line);
    return lister->table = table_begin(lister->document, columns, COUNT_OF(columns));
}

/* Where the text of the function at `index` starts, or would if there were one. */
static uint32_t line_of_function(const struct plan *plan, uint32_t index) {
    return index < plan->functions.count && plan->functions.items[index].line
               ? plan->functions.items[index].line
               : NO_INDEX;
}

static void list_function(struct lister *lister, uint32_t index) {
    struct model *model = lister->model;
    const struct function *function = &model->plan->functions.items[index];
    if (!model->plan->is_recompiled)
        document_heading(lister->document, 2, "%s%s%s",
                         index == model->plan->main ? "" : "function ",
                         describe_function(model->plan, index),
                         describe_traits(lister->document->arena, model, index));
    struct table *table = begin_listing(lister, line_of_function(model->plan, index));
    list_blocks(lister, function);
    list_unread_before(lister, line_of_function(model->plan, index + 1), 1);
    table_finish(table);
}

void describe_plan(struct document *document, const struct section *section,
                   const struct view_options *options) {
    struct model *model = section->model;
    struct arena *arena = arena_child(document->arena);
    struct lister lister = {document,
                            model,
                            model->plan,
                            options,
                            literal_describer_create(arena, model->plan),
                            .words = writer_to_memory(arena)};
    uint32_t only =
        options->function ? find_function(arena, model->plan, options->function) : NO_INDEX;
    const struct function *chosen = only == NO_INDEX ? NULL : &model->plan->functions.items[only];
    if (!is_selected(&lister, chosen ? chosen->first_block : 0,
                     chosen ? chosen->end_block : model->plan->blocks.count))
        arena_fail(arena, FAILURE_USAGE, "no block touches lines %u-%u", options->first_line,
                   options->last_line);
    struct table *preamble = begin_listing(&lister, 0);
    list_unread_before(&lister, line_of_function(model->plan, 0), 0);
    table_finish(preamble);

    for (uint32_t turn = 0; turn < model->plan->functions.count; turn++) {
        uint32_t index = turn == 0 ? model->plan->main : turn - (turn <= model->plan->main);
        const struct function *function = &model->plan->functions.items[index];
        if ((!chosen || function->key == chosen->key) && (options->all || !function->unoptimized) &&
            !(options->omits_builtins && has_builtin_namespace(model->plan, index)) &&
            is_selected(&lister, function->first_block, function->end_block))
            list_function(&lister, index);
    }
    arena_destroy(arena);
}
