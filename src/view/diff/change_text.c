#include "view/diff/diff_view.h"

#include "analysis/diff/growth.h"
#include "view/memory/memory_view.h"
#include "view/plan/describe.h"

enum { WIDEST_QUOTE = 76, RENAMES_NAMED = 8, INPUTS_NAMED = 6 };

struct wording {
    struct arena *arena;
    const struct plan_diff *diff;
    const struct compared_plan *old, *new;
    struct map returned; /* from an operation of the new plan to the transfer of its result */
    /* The one at hand. */
    struct change_text *text;
    const struct change *change;
};

PRINTF_LIKE(2, 3) static void add_detail(const struct wording *wording, const char *format, ...) {
    VEC_PUSH(wording->arena, wording->text->details, FORMATTED(wording->arena, format));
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
    const struct plan *plan = side->plan;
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
    return arena_format(arena, "peak memory %s", describe_need(peak_need(peak_in(side))).text);
}

struct title_order {
    uint32_t subject, index;
    const char **title;
};

static int in_plan_order(const void *left, const void *right) {
    const struct title_order *a = left, *b = right;
    return FIRST_ORDER(ORDER(a->subject, b->subject), ORDER(a->index, b->index));
}

/* In the plan's order, since a describer works a block at a time. */
static void write_titles(struct arena *arena, const struct compared_plan *side,
                         change_texts texts) {
    struct arena *scratch = arena_child(arena);
    VEC(struct title_order) order = {0};
    VEC_EACH (text, texts)
        if (text->side == side || text->change->kind == CHANGE_CHANGED)
            VEC_PUSH(scratch, order,
                     (struct title_order){text->change->subject, index_in(side, text->change),
                                          text->side == side ? &text->title : &text->old_title});
    VEC_SORT(order, in_plan_order);
    struct describer *describer = order.count ? describer_create(scratch, side->plan) : NULL;
    VEC_EACH (entry, order)
        *entry->title = title_in(arena, describer, side, entry->subject, entry->index);
    arena_destroy(scratch);
}

static uint32_t line_in(const struct compared_plan *side, const struct change *change) {
    enum change_subject subject = change->subject;
    uint32_t index = index_in(side, change);
    if (index == NO_INDEX || subject == SUBJECT_CALL)
        return 0;
    if (subject == SUBJECT_BLOCK)
        return side->plan->blocks.items[index].line;
    if (subject == SUBJECT_FUNCTION)
        return side->plan->functions.items[index].line;
    return side->plan->ops.items[index].line;
}

/* Says what the lines were, unless the old plan is a baseline, which has none. */
static const char *location_of_change(struct arena *arena, const struct change_text *text) {
    const struct compared_plan *side = text->side;
    uint32_t partner = side->block_partners[text->block], block = text->block;
    if (!side->is_new && partner != NO_INDEX && !plan_is_compiled(side->plan)) {
        side = side->other;
        block = partner;
        partner = text->block;
    }
    const char *location =
        text->change->subject != SUBJECT_BLOCK && side == text->side
            ? describe_op_location(arena, side->model, index_in(side, text->change))
            : describe_location(arena, side->model, block);
    if (!side->is_new)
        return arena_format(arena, "%s (old plan)", location);
    const struct block *now = &side->plan->blocks.items[block];
    const struct block *was = partner == NO_INDEX ? now : &side->other->plan->blocks.items[partner];
    if (plan_is_compiled(side->plan) || !was->last_line ||
        (was->first_line == now->first_line && was->last_line == now->last_line))
        return location;
    return arena_format(arena, "%s (was %s)", location, describe_lines(was).text);
}

static struct change_text locate(struct arena *arena, const struct plan_diff *diff,
                                 const struct change *change) {
    const struct compared_plan *side = side_of(diff, change);
    uint32_t index = index_in(side, change);
    struct change_text text = {change,
                               side,
                               .line = line_in(&diff->new, change),
                               .old_line = line_in(&diff->old, change),
                               .function = NO_INDEX,
                               .block = NO_INDEX};
    if (change->subject == SUBJECT_FUNCTION) {
        text.function = index;
    } else if (change->subject == SUBJECT_CALL) {
        text.function = side->calls->edges.items[index].caller;
        text.location = describe_function(side->plan, text.function);
    } else if (index != NO_INDEX) {
        bool is_block = change->subject == SUBJECT_BLOCK;
        text.op = change->subject == SUBJECT_OPERATION ? changed_op(side, change) : NULL;
        text.block = is_block ? index : changed_op(side, change)->block;
        text.function = side->plan->blocks.items[text.block].function;
        text.source = (is_block ? source_of_block : source_of)(side->model, index);
        text.location = location_of_change(arena, &text);
    }
    return text;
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

static void tell_size(const struct wording *wording, const struct operation *before) {
    const struct shape *was = op_shape(wording->old->plan, before);
    const struct shape *is = op_shape(wording->new->plan, wording->text->op);
    const char *shape = describe_shape(wording->arena, wording->old->model, before);
    double bytes = bytes_of(wording->old->model, wording->change->old);
    if (was->rows == is->rows && was->cols == is->cols)
        add_detail(wording, "%s non-zeros, was %s", format_count(is->nonzeros).text,
                   format_count(was->nonzeros).text);
    else if (!*shape)
        add_detail(wording, "was a scalar");
    else if (bytes < 0)
        add_detail(wording, "was %s", shape);
    else
        add_detail(wording, "was %s, %s", shape, format_bytes(bytes).text);
}

static void tell_past(const struct wording *wording) {
    const struct change *change = wording->change;
    const struct change_text *text = wording->text;
    struct arena *arena = wording->arena;
    const struct compared_plan *old = wording->old, *new = wording->new;
    const struct operation *before = changed_op(old, change);
    bool shows_options = false;
    if (change_has(change, ASPECT_EXEC))
        add_detail(wording, "%swas %s", text->op->exec ? "" : "now fused, ",
                   before->exec ? exec_name(before->exec) : "fused");
    if (change_has(change, ASPECT_OPCODE))
        add_detail(wording, "%s in place of %s", plan_text(new->plan, text->op->opcode),
                   plan_text(old->plan, before->opcode));
    bool same_operator = !change_has(change, ASPECT_EXEC) && !change_has(change, ASPECT_OPCODE);
    if (change_has(change, ASPECT_OPTIONS) ||
        (same_operator && change_has(change, ASPECT_INPUTS))) {
        const char *was = options_text(arena, old->plan, before);
        const char *is = options_text(arena, new->plan, text->op);
        shows_options = !text_equal(was, is);
        if (shows_options)
            add_detail(wording, "options %s, were %s", is, was);
    }
    if (change_has(change, ASPECT_LITERALS) || change_has(change, ASPECT_INPUTS) ||
        (change_has(change, ASPECT_OPTIONS) && !shows_options)) {
        if (!text_equal(text->title, text->old_title))
            add_detail(wording, "was %s", text_shorten(arena, text->old_title, WIDEST_QUOTE));
        else if (!shows_options)
            add_detail(wording, "other operands than at old %s",
                       describe_reference(arena, old->model, change->old));
    }
    if (change_has(change, ASPECT_SIZE))
        tell_size(wording, before);
    if (change_has(change, ASPECT_PLACE))
        add_detail(wording, "was in %s", describe_location(arena, old->model, before->block));
}

static void tell_consequences(const struct wording *wording) {
    struct model *model = wording->new->model;
    const struct change *change = wording->change;
    const struct operation *op = wording->text->op;
    if (change->distributed && op_class_of(op) == OP_CALL && !op_is_distributed(op))
        add_detail(wording, "the callee has distributed work");
    if (!op_is_distributed(op) || op_is_bookkeeping(op))
        return;
    struct reason reason = wording->text->reason = planned_reason(model, change->new);
    if (change->verdict != VERDICT_WORSE)
        return;
    if (reason.kind == REASON_OVER_BUDGET)
        add_detail(wording, "needs %s: %s", describe_need(reason.need).text,
                   describe_reason(wording->arena, model, reason));
    else if (reason.kind != REASON_NONE)
        add_detail(wording, "%s", describe_reason(wording->arena, model, reason));
    uint32_t at = map_get(&wording->returned, change->new);
    const struct transfer *back = at == NO_INDEX ? NULL : &plan_memory(model)->transfers.items[at];
    if (back && change->bytes >= MEGABYTE && back->bytes.likely >= MEGABYTE)
        add_detail(wording, "its %s result returns to the driver%s",
                   format_bytes(back->bytes.likely).text,
                   back->repeats ? " in every iteration" : "");
}

static void tell_contents(const struct wording *wording, uint32_t first, uint32_t end) {
    uint32_t computing = 0, distributed = 0;
    VEC_RANGE (op, wording->text->side->plan->ops, first, end) {
        computing += !op_is_bookkeeping(op);
        distributed += !op_is_bookkeeping(op) && op_is_distributed(op);
    }
    if (distributed)
        add_detail(wording, "holds %s, %s distributed", format_counted(computing, "operation").text,
                   format_count(distributed).text);
    else if (computing)
        add_detail(wording, "holds %s", format_counted(computing, "operation").text);
}

static void tell_block(const struct wording *wording) {
    const struct change *change = wording->change;
    const struct change_text *text = wording->text;
    const struct plan *plan = text->side->plan;
    const struct block *block = &plan->blocks.items[text->block];
    if (change_has(change, ASPECT_PLACE)) {
        add_detail(wording, "runs in another order; was at old @%u", text->old_line);
    } else if (change_has(change, ASPECT_OPCODE)) {
        add_detail(wording, "was %s", text->old_title);
    } else if (change->kind != CHANGE_CHANGED) {
        uint32_t other = block->kind == BLOCK_IF ? block_else(plan, text->block) : NO_INDEX;
        uint32_t end = other == NO_INDEX ? block->end : plan->blocks.items[other].end;
        tell_contents(wording, block->first_op, plan->blocks.items[end - 1].end_op);
    }
}

static void tell_function(const struct wording *wording) {
    const struct change *change = wording->change;
    const struct plan *old = wording->old->plan;
    const struct function *function =
        &wording->text->side->plan->functions.items[wording->text->function];
    if (change_has(change, ASPECT_NAME))
        add_detail(wording, "was %s", plan_text(old, old->functions.items[change->old].key));
    else if (change->kind == CHANGE_CHANGED)
        add_detail(wording, "the same operations, connected or grouped differently");
    else
        tell_contents(wording, function->first_op, function->end_op);
}

static void tell_memory(const struct wording *wording) {
    static const char *const excuses[] = {
        [EXCUSE_LOCAL_WORK] = "it holds work that became local",
        [EXCUSE_LESS_WORK] = "that saves work",
        [EXCUSE_OTHER_FUNCTIONS] = "the same work, cut into other functions",
    };
    const struct memory_peak *old = peak_in(wording->old), *new = peak_in(wording->new);
    struct quantity was = describe_need(peak_need(old));
    if (old->bytes <= 0)
        add_detail(wording, "was %s", was.text);
    else if (new->bytes >= 2 * old->bytes)
        add_detail(wording, "was %s (%s times as much)", was.text,
                   format_decimal(new->bytes / old->bytes, new->bytes < 10 * old->bytes).text);
    else
        add_detail(wording, "was %s (%s%s)", was.text, new->bytes > old->bytes ? "+" : "-",
                   format_percent(fabs(new->bytes / old->bytes - 1)).text);
    if (wording->diff->peak_excuse)
        add_detail(wording, "%s", excuses[wording->diff->peak_excuse]);
    if (old->unknown_calls != new->unknown_calls)
        add_detail(wording, "calls that cannot be followed: %u, were %u", new->unknown_calls,
                   old->unknown_calls);
    if (old->unknown_sizes != new->unknown_sizes)
        add_detail(wording, "matrices of unknown size: %u, were %u", new->unknown_sizes,
                   old->unknown_sizes);
}

static void add_list(const struct wording *wording, string_vec names, uint32_t most,
                     const char *separator) {
    const char *named = join_texts(
        wording->arena, (string_vec){names.items, smaller(names.count, most)}, separator);
    add_detail(wording, names.count > most ? "%s and %u more" : "%s", named, names.count - most);
}

/* A name that changed in several functions is told once, and that of a file not at all. */
static void tell_renames(const struct wording *wording) {
    struct map told = {wording->arena};
    string_vec names = {0};
    VEC_EACH (rename, wording->diff->renames) {
        const char *old = plan_text(wording->old->plan, rename->old);
        const char *new = plan_text(wording->new->plan, rename->new);
        if ((!variable_of_file(old) || wording->diff->renames.count == 1) &&
            map_number(&told, map_pair(rename->old, rename->new)) == names.count)
            VEC_PUSH(wording->arena, names, arena_format(wording->arena, "%s → %s", old, new));
    }
    add_list(wording, names, RENAMES_NAMED, ", ");
}

/* Small growth is told as a share, and any other with both shapes. */
static const char *describe_resize(const struct wording *wording, const struct change *change) {
    struct arena *arena = wording->arena;
    const struct compared_plan *old = wording->old, *new = wording->new;
    const struct operation *before = changed_op(old, change), *after = changed_op(new, change);
    const struct operand *label =
        op_operand(new->plan, after, op_hop(new->plan, after) ? ROLE_LABEL : ROLE_OUTPUT);
    const char *name = label ? plan_text(new->plan, label->name) : "input";
    name = variable_of_file(name) ? variable_of_file(name) : name;
    const char *was = describe_shape(arena, old->model, before);
    const char *is = describe_shape(arena, new->model, after);
    double bytes = bytes_of(old->model, change->old);
    if (bytes > 0 && change->bytes > 0 && change->bytes != bytes &&
        fabs(change->bytes / bytes - 1) < 0.25)
        return arena_format(arena, "%s %s", name, describe_factor(bytes, change->bytes).text);
    if (text_equal(was, is))
        return arena_format(arena, "%s %s → %s non-zeros", name,
                            format_count(op_shape(old->plan, before)->nonzeros).text,
                            format_count(op_shape(new->plan, after)->nonzeros).text);
    return arena_format(arena, "%s %s → %s", name, was, is);
}

static void tell_inputs(const struct wording *wording) {
    string_vec inputs = {0};
    VEC_EACH (change, wording->diff->changes)
        if (is_resized_file(wording->diff, change))
            VEC_PUSH(wording->arena, inputs, describe_resize(wording, change));
    add_list(wording, inputs, INPUTS_NAMED, "; ");
}

static const char *say_runs(struct arena *arena, const struct pile *pile) {
    if (pile->runs.most == 1)
        return "once";
    const char *bound = pile->task.runs.guessed_loops ? "an assumed "
                        : pile->task.runs.assumed     ? "up to "
                                                      : "";
    return arena_format(arena, "%s%s times", bound, describe_times(pile->runs.most).text);
}

static const char *say_density(struct arena *arena, struct work_pair pair) {
    struct extent was = largest_input(&pair.old->task.load),
                  is = largest_input(&pair.new->task.load);
    if (is.bytes == was.bytes) {
        was = pair.old->task.load.result;
        is = pair.new->task.load.result;
    }
    return arena_format(arena, "a %s x %s matrix is %s dense, was %s", describe_times(is.rows).text,
                        describe_times(is.cols).text, format_percent(extent_density(is)).text,
                        format_percent(extent_density(was)).text);
}

static const char *say_cause(struct arena *arena, const struct growth *growth, bool is_worse) {
    const struct pile *old = growth->pair.old, *new = growth->pair.new;
    if (growth->regression == REGRESSION_PARFOR)
        return arena_format(arena, "%s workers %s share it", describe_times(growth->workers).text,
                            is_worse ? "no longer" : "now");
    if (growth->regression == REGRESSION_TRIPS)
        return arena_format(arena, "%s trips, was %s",
                            describe_times(is_worse ? growth->trips : growth->trips_before).text,
                            describe_times(is_worse ? growth->trips_before : growth->trips).text);
    if (!old || !new) {
        const struct pile *only = new ? new : old;
        return arena_format(arena, "%s %s, %s%s", new ? "runs" : "ran", say_runs(arena, only),
                            only->runs.most == 1 ? "" : "each ", describe_work(arena, &only->once));
    }
    if (growth->regression == REGRESSION_SPARSITY)
        return say_density(arena, growth->pair);
    if (growth->repeats)
        return arena_format(arena, "runs %s, was %s", say_runs(arena, new), say_runs(arena, old));
    return arena_format(arena, "%s%s, was %s", new->runs.most == 1 ? "" : "each run ",
                        describe_work(arena, &new->once), describe_work(arena, &old->once));
}

/* Why it adds or saves work, and how much. */
static void tell_growth(const struct wording *wording, const struct growth *growth) {
    struct arena *arena = wording->arena;
    bool is_worse = wording->change->verdict == VERDICT_WORSE;
    const struct compared_plan *side = is_worse ? wording->new : wording->old;
    uint32_t heaviest = pile_in(side, growth->pair)->task.op;
    const char *cause = say_cause(arena, growth, is_worse);
    if (growth->subject == SUBJECT_OPERATION && heaviest != growth->blamed &&
        growth->regression != REGRESSION_SPARSITY)
        add_detail(wording, "%s in %s %s",
                   op_script_name(side->plan, &side->plan->ops.items[heaviest]),
                   describe_function(side->plan, function_of_op(side->plan, heaviest)), cause);
    else
        add_detail(wording, "%s", cause);
    if (growth->before <= 0)
        add_detail(wording, "%s %s of work", is_worse ? "adds" : "saves",
                   describe_cost(growth->after).text);
    else
        add_detail(wording, "work%s %s",
                   growth->regression == REGRESSION_PARFOR ? " in sequence" : "",
                   is_worse ? costs_from_to(arena, growth->before, growth->after)
                            : costs_from_to(arena, growth->after, growth->before));
}

/* As an option spells them: "500", "5/20/?", "0.25". */
static const char *stated_values(struct arena *arena, const struct stated_fact *fact) {
    string_vec values = {0};
    for (uint32_t at = 0; at < fact->count; at++) {
        bool is_unknown = fact->count > 1 && !fact->values[at];
        VEC_PUSH(arena, values, is_unknown ? "?" : arena_format(arena, "%.15g", fact->values[at]));
    }
    return join_texts(arena, values, "/");
}

static void tell_facts(const struct wording *wording) {
    uint32_t old = wording->change->old, new = wording->change->new;
    for (enum assumption_kind kind = 0; kind < ASSUMPTION_KIND_COUNT; kind++)
        if (is_about_block(kind) == !wording->text->op &&
            is_restated(wording->diff, kind, old, new))
            add_detail(
                wording, "stated %s %s → %s", assumption_kind_name(kind),
                stated_values(wording->arena, fact_about(wording->old->judged->plan, kind, old)),
                stated_values(wording->arena, fact_about(wording->new->judged->plan, kind, new)));
}

static void tell_details(const struct wording *wording) {
    const struct change *change = wording->change;
    if (change_has(change, ASPECT_FACTS))
        tell_facts(wording);
    if (change->growth)
        tell_growth(wording, change->growth);
    if (wording->text->op && change->kind == CHANGE_CHANGED)
        tell_past(wording);
    if (wording->text->op && change->kind != CHANGE_REMOVED)
        tell_consequences(wording);
    if (change_has(change, ASPECT_RECOMPILE))
        add_detail(wording, "%s recompiled at run time",
                   is_now_recompiled(wording->diff, change) ? "now" : "no longer");
    else if (change->subject == SUBJECT_BLOCK)
        tell_block(wording);
    else if (change->subject == SUBJECT_FUNCTION)
        tell_function(wording);
    else if (change->subject == SUBJECT_MEMORY)
        tell_memory(wording);
    else if (change->subject == SUBJECT_NAMES)
        tell_renames(wording);
    else if (change->subject == SUBJECT_INPUTS)
        tell_inputs(wording);
}

change_texts describe_changes(struct arena *arena, const struct plan_diff *diff, change_vec changes,
                              uint32_t first, uint32_t end) {
    struct wording wording = {arena, diff, &diff->old, &diff->new, .returned.arena = arena};
    change_texts texts = {0};
    if (diff->verdict == VERDICT_WORSE)
        VEC_EACH (transfer, plan_memory(diff->new.model)->transfers)
            if (transfer->direction == TRANSFER_TO_DRIVER)
                map_put(&wording.returned, transfer->origin,
                        VEC_INDEX(plan_memory(diff->new.model)->transfers, transfer));
    VEC_RANGE (change, changes, first, end)
        VEC_PUSH(arena, texts, locate(arena, diff, change));
    write_titles(arena, &diff->old, texts);
    write_titles(arena, &diff->new, texts);
    VEC_EACH (text, texts) {
        wording.text = text;
        wording.change = text->change;
        tell_details(&wording);
    }
    return texts;
}
