#include "view/diff/change_text.h"

#include <math.h>

#include "base/map.h"
#include "base/text.h"
#include "systemds/names.h"
#include "view/diff/growth_text.h"
#include "view/memory/memory_brief.h"
#include "view/plan/describe_source.h"
#include "view/plan/work_words.h"

enum { WIDEST_QUOTE = 76, RENAMES_NAMED = 8, INPUTS_NAMED = 6 };

struct wording {
    struct arena *arena;
    const struct plan_diff *diff;
    const struct driver_memory *transfers; /* of the new plan, once it is needed */
    struct map returned;                   /* from an operation to the transfer of its result */
};

const char *change_sign(const struct change *change) {
    return change->kind == CHANGE_ADDED ? "+" : change->kind == CHANGE_REMOVED ? "-" : "~";
}

static void add_detail(const struct wording *wording, struct change_text *text, const char *format,
                       ...) PRINTF_LIKE(3, 4);

static void add_detail(const struct wording *wording, struct change_text *text, const char *format,
                       ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *detail = arena_vformat(wording->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(wording->arena, text->details, detail);
}

static const char *operation_title(struct arena *arena, struct describer *describer,
                                   const struct plan *plan, uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    const struct operand *name = op_operand(plan, op, ROLE_INPUT);
    if (op_class_of(op) == OP_LOAD && name)
        return arena_format(arena, "%s %s", op->flags & OPERATION_CHECKPOINT ? "checkpoint" : "use",
                            plan_text(plan, name->name));
    if (plan->blocks.items[op->block].kind != BLOCK_GENERIC && op_is_bookkeeping(op) &&
        *describe_control(describer, op->block))
        return arena_copy_text(arena, describe_control(describer, op->block));
    const char *value = arena_copy_text(arena, describe_expression(describer, index));
    if (op_is_bookkeeping(op) && text_equal(value, describe_result(describer, index)))
        return arena_format(arena, "keep %s for later blocks", value);
    return arena_copy_text(arena, describe_statement(describer, index));
}

static const char *title_in(struct arena *arena, struct describer *describer,
                            const struct compared_plan *side, enum change_subject subject,
                            uint32_t index) {
    const struct plan *plan = side->model->plan;
    if (subject == SUBJECT_OPERATION)
        return operation_title(arena, describer, plan, index);
    if (subject == SUBJECT_BLOCK)
        return plan->blocks.items[index].kind == BLOCK_GENERIC
                   ? "block"
                   : arena_copy_text(arena, describe_control(describer, index));
    if (subject == SUBJECT_FUNCTION)
        return arena_format(arena, "function %s", describe_function(plan, index));
    if (subject == SUBJECT_NAMES || subject == SUBJECT_INPUTS)
        return subject == SUBJECT_NAMES ? "renamed" : "inputs resized";
    if (subject == SUBJECT_CALL)
        return arena_format(arena, "call of %s",
                            describe_function(plan, side->calls->edges.items[index].callee));
    const struct memory_peak *peak = &side->memory->peak;
    return arena_format(arena, "peak memory %s", describe_need(peak_need(peak)).text);
}

struct title_order {
    uint32_t subject, index, text;
};

static int in_plan_order(const void *left, const void *right) {
    const struct title_order *a = left, *b = right;
    return a->subject != b->subject ? ORDER(a->subject, b->subject) : ORDER(a->index, b->index);
}

/* In the plan's order, since a describer works a block at a time. */
static void write_titles(const struct wording *wording, const struct compared_plan *side,
                         struct change_text *texts, uint32_t count) {
    struct arena *scratch = arena_child(wording->arena);
    bool is_new = side == &wording->diff->new;
    VEC(struct title_order) order = {0};
    for (uint32_t at = 0; at < count; at++) {
        const struct change *change = texts[at].change;
        if (change->kind != (is_new ? CHANGE_REMOVED : CHANGE_ADDED))
            VEC_PUSH(scratch, order,
                     (struct title_order){change->subject, is_new ? change->new : change->old, at});
    }
    VEC_SORT(order, in_plan_order);
    struct describer *describer = order.count ? describer_create(scratch, side->model->plan) : NULL;
    VEC_EACH (entry, order) {
        struct change_text *text = &texts[entry->text];
        const char *title = title_in(wording->arena, describer, side, entry->subject, entry->index);
        *(side == side_of(wording->diff, text->change) ? &text->title : &text->old_title) = title;
    }
    arena_destroy(scratch);
}

static uint32_t line_in(const struct compared_plan *side, enum change_subject subject,
                        uint32_t index) {
    if (index == NO_INDEX || subject == SUBJECT_CALL)
        return 0;
    if (subject == SUBJECT_BLOCK)
        return side->model->plan->blocks.items[index].line;
    if (subject == SUBJECT_FUNCTION)
        return side->model->plan->functions.items[index].line;
    return side->model->plan->ops.items[index].line;
}

/* Says what the lines were, unless the old plan is a baseline, which has none. */
static const char *location_of_change(const struct wording *wording,
                                      const struct change_text *text) {
    const struct plan_diff *diff = wording->diff;
    const struct compared_plan *side = side_of(diff, text->change);
    if (text->block == NO_INDEX)
        return text->change->subject == SUBJECT_CALL
                   ? describe_function(side->model->plan, text->function)
                   : NULL;
    uint32_t partner = side->block_partners[text->block], block = text->block;
    if (side == &diff->old && partner != NO_INDEX && !plan_is_compiled(side->model->plan)) {
        side = &diff->new;
        partner = block;
        block = diff->old.block_partners[block];
    }
    bool has_line = text->change->subject != SUBJECT_BLOCK && side == side_of(diff, text->change);
    const char *location =
        has_line ? describe_op_location(wording->arena, side->model, index_of(text->change))
                 : describe_location(wording->arena, side->model, block);
    if (side == &diff->old)
        return arena_format(wording->arena, "%s (old plan)", location);
    const struct block *now = &side->model->plan->blocks.items[block];
    const struct block *was =
        partner == NO_INDEX ? now : &diff->old.model->plan->blocks.items[partner];
    if (plan_is_compiled(side->model->plan) || !was->last_line ||
        (was->first_line == now->first_line && was->last_line == now->last_line))
        return location;
    return arena_format(wording->arena, "%s (was %s)", location, describe_lines(was).text);
}

static void locate(const struct wording *wording, struct change_text *text) {
    const struct change *change = text->change;
    const struct compared_plan *side = side_of(wording->diff, change);
    uint32_t index = index_of(change);
    text->line = line_in(&wording->diff->new, change->subject, change->new);
    text->old_line = line_in(&wording->diff->old, change->subject, change->old);
    text->block = text->function = NO_INDEX;
    if (change->subject == SUBJECT_OPERATION)
        text->op = &side->model->plan->ops.items[index];
    if (change->subject == SUBJECT_FUNCTION)
        text->function = index;
    else if (change->subject == SUBJECT_CALL)
        text->function = side->calls->edges.items[index].caller;
    else if (change->subject == SUBJECT_BLOCK)
        text->block = index;
    else if (index != NO_INDEX)
        text->block = side->model->plan->ops.items[index].block;
    if (text->block != NO_INDEX)
        text->function = side->model->plan->blocks.items[text->block].function;
    if (text->block != NO_INDEX)
        text->source = change->subject == SUBJECT_BLOCK ? source_of_block(side->model, index)
                                                        : source_of(side->model, index);
    text->location = location_of_change(wording, text);
}

static const char *options_text(struct arena *arena, const struct plan *plan,
                                const struct operation *op) {
    static const struct {
        unsigned flag;
        const char *name;
    } flags[] = {{OPERATION_REBLOCK, "rblk"},
                 {OPERATION_CHECKPOINT, "chkpt"},
                 {OPERATION_FOUT, "FOUT"},
                 {OPERATION_LOUT, "LOUT"}};
    struct writer *out = writer_to_memory(arena);
    EACH_OPERAND (operand, plan, op)
        if (operand->role == ROLE_OPTION && operand->name && op_class_of(op) != OP_CALL)
            write_format(out, " %s%s%s", plan_text(plan, operand->key), operand->key ? "=" : "",
                         plan_text(plan, operand->name));
    for (size_t at = 0; at < COUNT_OF(flags); at++)
        if (op->flags & flags[at].flag)
            write_format(out, " %s", flags[at].name);
    return out->length ? text_shorten(arena, writer_text(out) + 1, WIDEST_QUOTE) : "none";
}

static void tell_size(const struct wording *wording, struct change_text *text,
                      const struct operation *before) {
    struct model *old = wording->diff->old.model;
    const struct shape *was = op_shape(old->plan, before);
    const struct shape *is = op_shape(wording->diff->new.model->plan, text->op);
    const char *shape = describe_shape(wording->arena, old, before);
    double bytes = bytes_of(old, text->change->old);
    if (was->rows == is->rows && was->cols == is->cols)
        add_detail(wording, text, "%s non-zeros, was %s", format_count(is->nonzeros).text,
                   format_count(was->nonzeros).text);
    else if (!*shape)
        add_detail(wording, text, "was a scalar");
    else if (bytes < 0)
        add_detail(wording, text, "was %s", shape);
    else
        add_detail(wording, text, "was %s, %s", shape, format_bytes(bytes).text);
}

static void tell_past(const struct wording *wording, struct change_text *text) {
    const struct change *change = text->change;
    struct arena *arena = wording->arena;
    struct model *old = wording->diff->old.model;
    const struct plan *new = wording->diff->new.model->plan;
    const struct operation *before = &old->plan->ops.items[change->old];
    bool shows_options = false;
    if (change_has(change, ASPECT_EXEC))
        add_detail(wording, text, "%swas %s", text->op->exec ? "" : "now fused, ",
                   before->exec ? exec_name(before->exec) : "fused");
    if (change_has(change, ASPECT_OPCODE))
        add_detail(wording, text, "%s in place of %s", plan_text(new, text->op->opcode),
                   plan_text(old->plan, before->opcode));
    bool same_operator = !change_has(change, ASPECT_EXEC) && !change_has(change, ASPECT_OPCODE);
    if (change_has(change, ASPECT_OPTIONS) ||
        (same_operator && change_has(change, ASPECT_INPUTS))) {
        const char *was = options_text(arena, old->plan, before),
                   *is = options_text(arena, new, text->op);
        shows_options = !text_equal(was, is);
        if (shows_options)
            add_detail(wording, text, "options %s, were %s", is, was);
    }
    if (change_has(change, ASPECT_LITERALS) || change_has(change, ASPECT_INPUTS) ||
        (change_has(change, ASPECT_OPTIONS) && !shows_options)) {
        if (!text_equal(text->title, text->old_title))
            add_detail(wording, text, "was %s", text_shorten(arena, text->old_title, WIDEST_QUOTE));
        else if (!shows_options)
            add_detail(wording, text, "other operands than at old %s",
                       describe_reference(arena, old, change->old));
    }
    if (change_has(change, ASPECT_SIZE))
        tell_size(wording, text, before);
    if (change_has(change, ASPECT_PLACE))
        add_detail(wording, text, "was in %s", describe_location(arena, old, before->block));
}

static const struct transfer *return_of(struct wording *wording, uint32_t op) {
    if (!wording->transfers) {
        wording->transfers = plan_memory(wording->diff->new.model);
        for (uint32_t at = 0; at < wording->transfers->transfers.count; at++)
            if (wording->transfers->transfers.items[at].direction == TRANSFER_TO_DRIVER)
                map_put(&wording->returned, wording->transfers->transfers.items[at].origin, at);
    }
    uint32_t at = map_get(&wording->returned, op);
    return at == NO_INDEX ? NULL : &wording->transfers->transfers.items[at];
}

static void tell_consequences(struct wording *wording, struct change_text *text) {
    const struct compared_plan *new = &wording->diff->new;
    const struct change *change = text->change;
    if (change->distributed && op_class_of(text->op) == OP_CALL && !op_is_distributed(text->op))
        add_detail(wording, text, "the callee has distributed work");
    if (!op_is_distributed(text->op) || op_is_bookkeeping(text->op))
        return;
    text->reason = planned_reason(new->model, change->new);
    if (change->verdict != VERDICT_WORSE)
        return;
    if (text->reason.kind == REASON_OVER_BUDGET)
        add_detail(wording, text, "needs %s: %s", describe_need(text->reason.need).text,
                   describe_reason(wording->arena, new->model, text->reason));
    else if (text->reason.kind != REASON_NONE)
        add_detail(wording, text, "%s", describe_reason(wording->arena, new->model, text->reason));
    const struct transfer *back =
        change->bytes >= MEGABYTE ? return_of(wording, change->new) : NULL;
    if (back && back->bytes.likely >= MEGABYTE)
        add_detail(wording, text, "its %s result returns to the driver%s",
                   format_bytes(back->bytes.likely).text,
                   back->repeats ? " in every iteration" : "");
}

static void tell_contents(const struct wording *wording, struct change_text *text, uint32_t first,
                          uint32_t end) {
    const struct plan *plan = model_plan(side_of(wording->diff, text->change)->model);
    uint32_t computing = 0, distributed = 0;
    for (uint32_t at = first; at < end; at++) {
        const struct operation *op = &plan->ops.items[at];
        computing += !op_is_bookkeeping(op);
        distributed += !op_is_bookkeeping(op) && op_is_distributed(op);
    }
    if (distributed)
        add_detail(wording, text, "holds %s operation%s, %s distributed",
                   format_count(computing).text, plural(computing), format_count(distributed).text);
    else if (computing)
        add_detail(wording, text, "holds %s operation%s", format_count(computing).text,
                   plural(computing));
}

static void tell_recompile(const struct wording *wording, struct change_text *text,
                           uint8_t recompile) {
    add_detail(wording, text, "%s recompiled at run time",
               recompile == STATED_TRUE ? "now" : "no longer");
}

static void tell_block(const struct wording *wording, struct change_text *text) {
    const struct change *change = text->change;
    const struct plan *plan = model_plan(side_of(wording->diff, change)->model);
    const struct block *block = &plan->blocks.items[text->block];
    if (change_has(change, ASPECT_RECOMPILE)) {
        tell_recompile(wording, text, block->recompile);
    } else if (change_has(change, ASPECT_PLACE)) {
        add_detail(wording, text, "runs in another order; was at old @%u", text->old_line);
    } else if (change->kind == CHANGE_CHANGED) {
        if (!change_has(change, ASPECT_WORK))
            add_detail(wording, text, "was %s", text->old_title);
    } else {
        uint32_t other = block->kind == BLOCK_IF ? block_else(plan, text->block) : NO_INDEX;
        uint32_t end = other == NO_INDEX ? block->end : plan->blocks.items[other].end;
        tell_contents(wording, text, block->first_op, plan->blocks.items[end - 1].end_op);
    }
}

static void tell_function(const struct wording *wording, struct change_text *text) {
    const struct change *change = text->change;
    const struct function *function =
        &side_of(wording->diff, change)->model->plan->functions.items[text->function];
    if (change_has(change, ASPECT_RECOMPILE))
        tell_recompile(wording, text, function->recompile);
    else if (change_has(change, ASPECT_NAME))
        add_detail(wording, text, "was %s",
                   plan_text(wording->diff->old.model->plan,
                             wording->diff->old.model->plan->functions.items[change->old].key));
    else if (change->kind == CHANGE_CHANGED)
        add_detail(wording, text, "the same operations, connected or grouped differently");
    else
        tell_contents(wording, text, function->first_op, function->end_op);
}

static void tell_memory(const struct wording *wording, struct change_text *text) {
    const struct memory_peak *old = &wording->diff->old.memory->peak;
    const struct memory_peak *new = &wording->diff->new.memory->peak;
    struct quantity was = describe_need(peak_need(old));
    if (old->bytes <= 0)
        add_detail(wording, text, "was %s", was.text);
    else if (new->bytes >= 2 * old->bytes)
        add_detail(wording, text, "was %s (%s times as much)", was.text,
                   format_decimal(new->bytes / old->bytes, new->bytes < 10 * old->bytes).text);
    else
        add_detail(wording, text, "was %s (%s%s)", was.text, new->bytes > old->bytes ? "+" : "-",
                   format_percent(fabs(new->bytes / old->bytes - 1)).text);
    static const char *const excuses[] = {[EXCUSE_LOCAL_WORK] = "it holds work that became local",
                                          [EXCUSE_LESS_WORK] = "that saves work",
                                          [EXCUSE_OTHER_FUNCTIONS] =
                                              "the same work, cut into other functions"};
    if (wording->diff->peak_excuse)
        add_detail(wording, text, "%s", excuses[wording->diff->peak_excuse]);
    if (old->unknown_calls != new->unknown_calls)
        add_detail(wording, text, "calls that cannot be followed: %u, were %u", new->unknown_calls,
                   old->unknown_calls);
    if (old->unknown_sizes != new->unknown_sizes)
        add_detail(wording, text, "matrices of unknown size: %u, were %u", new->unknown_sizes,
                   old->unknown_sizes);
}

/* A name that changed in several functions is told once, and that of a file not at all. */
static void tell_renames(const struct wording *wording, struct change_text *text) {
    const struct plan_diff *diff = wording->diff;
    struct map told = {.arena = wording->arena};
    struct writer *out = writer_to_memory(wording->arena);
    VEC_EACH (rename, diff->renames->variables) {
        const char *old = plan_text(diff->old.model->plan, rename->old);
        if (map_get(&told, map_pair(rename->old, rename->new)) != NO_INDEX ||
            (variable_of_file(old) && diff->renames->variables.count > 1))
            continue;
        if (told.count < RENAMES_NAMED)
            write_format(out, "%s%s → %s", told.count ? ", " : "", old,
                         plan_text(diff->new.model->plan, rename->new));
        map_put(&told, map_pair(rename->old, rename->new), 0);
    }
    if (told.count > RENAMES_NAMED)
        write_format(out, " and %u more", told.count - RENAMES_NAMED);
    add_detail(wording, text, "%s", writer_text(out));
}

/* Small growth is told as a share, and any other with both shapes. */
static const char *describe_resize(struct arena *arena, const struct plan_diff *diff,
                                   const struct change *change) {
    struct model *old = diff->old.model;
    struct model *new = diff->new.model;
    const struct operation *before = &old->plan->ops.items[change->old],
                           *after = &new->plan->ops.items[change->new];
    const struct operand *label =
        op_operand(new->plan, after, op_hop(new->plan, after) ? ROLE_LABEL : ROLE_OUTPUT);
    const char *name = label ? plan_text(new->plan, label->name) : "input";
    name = variable_of_file(name) ? variable_of_file(name) : name;
    const char *was = describe_shape(arena, old, before), *is = describe_shape(arena, new, after);
    double bytes = bytes_of(old, change->old);
    if (bytes > 0 && change->bytes > 0 && change->bytes != bytes &&
        fabs(change->bytes / bytes - 1) < 0.25)
        return arena_format(arena, "%s %s", name, describe_factor(bytes, change->bytes).text);
    if (text_equal(was, is))
        return arena_format(arena, "%s %s → %s non-zeros", name,
                            format_count(op_shape(old->plan, before)->nonzeros).text,
                            format_count(op_shape(new->plan, after)->nonzeros).text);
    return arena_format(arena, "%s %s → %s", name, was, is);
}

static void tell_inputs(const struct wording *wording, struct change_text *text) {
    const struct plan_diff *diff = wording->diff;
    struct writer *out = writer_to_memory(wording->arena);
    uint32_t count = 0;
    VEC_EACH (change, diff->changes)
        if (change->subject == SUBJECT_OPERATION && change_has(change, ASPECT_SIZE) &&
            op_opens_file(diff->new.model->plan, &diff->new.model->plan->ops.items[change->new]) &&
            count++ < INPUTS_NAMED)
            write_format(out, "%s%s", count > 1 ? "; " : "",
                         describe_resize(wording->arena, diff, change));
    if (count > INPUTS_NAMED)
        write_format(out, " and %u more", count - INPUTS_NAMED);
    add_detail(wording, text, "%s", writer_text(out));
}

static void tell_growth(const struct wording *wording, struct change_text *text) {
    string_vec words = describe_growth(wording->arena, wording->diff, text->change);
    VEC_EACH (word, words)
        add_detail(wording, text, "%s", *word);
}

struct change_text *describe_changes(struct arena *arena, const struct plan_diff *diff,
                                     const uint32_t *indices, uint32_t count) {
    struct wording wording = {arena, diff, .returned.arena = arena};
    struct change_text *texts = NEW_ARRAY(arena, struct change_text, count);
    for (uint32_t at = 0; at < count; at++)
        texts[at].change = &diff->changes.items[indices[at]];
    write_titles(&wording, &diff->old, texts, count);
    write_titles(&wording, &diff->new, texts, count);
    for (struct change_text *text = texts; text < texts + count; text++) {
        const struct change *change = text->change;
        locate(&wording, text);
        if (change->growth)
            tell_growth(&wording, text);
        if (text->op && change->kind == CHANGE_CHANGED)
            tell_past(&wording, text);
        if (text->op && change->kind != CHANGE_REMOVED)
            tell_consequences(&wording, text);
        if (change->subject == SUBJECT_BLOCK)
            tell_block(&wording, text);
        else if (change->subject == SUBJECT_FUNCTION)
            tell_function(&wording, text);
        else if (change->subject == SUBJECT_MEMORY)
            tell_memory(&wording, text);
        else if (change->subject == SUBJECT_NAMES)
            tell_renames(&wording, text);
        else if (change->subject == SUBJECT_INPUTS)
            tell_inputs(&wording, text);
    }
    return texts;
}

struct change_text *describe_all_changes(struct arena *arena, const struct plan_diff *diff) {
    uint32_t *indices = NEW_ARRAY(arena, uint32_t, diff->changes.count);
    for (uint32_t at = 0; at < diff->changes.count; at++)
        indices[at] = at;
    return describe_changes(arena, diff, indices, diff->changes.count);
}

const char *describe_budgets(struct arena *arena, const struct plan_diff *diff) {
    double old = plan_budget(diff->old.model->plan), new = plan_budget(diff->new.model->plan);
    if (old < 0 || new < 0 || old == new)
        return NULL;
    return arena_format(arena, "the memory budget went from %s MB to %s MB%s",
                        format_count(diff->old.model->plan->header.budget_mb.local).text,
                        format_count(diff->new.model->plan->header.budget_mb.local).text,
                        !diff->changes.count ? ""
                        : new < old          ? ", which can move operations to the cluster"
                                             : ", which can make operations local");
}

/* The budget at which an operation is local, or UNKNOWN. */
static double budget_for(struct model *model, uint32_t op) {
    if (plan_heap_steps(model)) {
        double budget = local_from_of(model, op);
        return isfinite(budget) ? budget : UNKNOWN;
    }
    struct reason reason = planned_reason(model, op);
    return reason.kind == REASON_OVER_BUDGET && !reason.need.at_least ? reason.need.bytes : UNKNOWN;
}

const char *describe_heap_advice(struct arena *arena, const struct plan_diff *diff) {
    double budget = 0;
    VEC_EACH (change, diff->changes) {
        if (change->verdict != VERDICT_WORSE || change->subject != SUBJECT_OPERATION ||
            !op_is_distributed(&diff->new.model->plan->ops.items[change->new]))
            continue;
        double needed = budget_for(diff->new.model, change->new);
        if (needed < 0)
            return NULL;
        budget = fmax(budget, needed);
    }
    if (budget <= fmax(plan_budget(diff->new.model->plan), 0))
        return NULL;
    double heap_mb = heap_mb_for(budget);
    return arena_format(arena, "a heap of about %s MB would keep these operations local%s",
                        describe_number(heap_mb).text, suggest_heap(arena, heap_mb));
}
