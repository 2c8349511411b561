/* The operations that --lines and --focus ask for. */
#include "view/picture/picture.h"

struct selector {
    struct arena *arena;
    const struct plan *plan;
    const struct view_options *options;
    uint32_t only; /* function, or NO_INDEX */
    uint8_t *selection;
    symbol name;  /* the focus, if the dump spells it anywhere */
    int64_t line; /* of "@72", else UNKNOWN */
    int64_t id;   /* of "22" or "%22", else UNKNOWN */
};

/* Whether --function and --lines leave it. */
static bool is_searched(const struct selector *selector, const struct block *block) {
    const struct view_options *options = selector->options;
    if (options->first_line && !block_touches_lines(block, options->first_line, options->last_line))
        return false;
    if (selector->only != NO_INDEX)
        return block->function == selector->only;
    return options->all || !selector->plan->functions.items[block->function].unoptimized;
}

static bool select_lines(struct selector *selector) {
    VEC_EACH (block, selector->plan->blocks)
        if (is_searched(selector, block))
            memset(selector->selection + block->first_op, OP_IS_SHOWN,
                   block->end_op - block->first_op);
    return memchr(selector->selection, OP_IS_SHOWN, selector->plan->ops.count);
}

static bool has_id(const struct selector *selector, const struct operation *op) {
    const struct hop *hop = op_hop(selector->plan, op);
    if (hop)
        return hop->id == selector->id;
    const struct operand *output = op_operand(selector->plan, op, ROLE_OUTPUT);
    const char *digits = output ? temporary_number(plan_text(selector->plan, output->name)) : NULL;
    return digits && op_class_of(op) != OP_DECLARE && strtoll(digits, NULL, 10) == selector->id;
}

static bool is_named(const struct selector *selector, const struct operation *op) {
    const char *focus = selector->options->focus;
    return (selector->name && op->opcode == selector->name) || op->line == selector->line ||
           (selector->id != UNKNOWN && has_id(selector, op)) ||
           (op->info != UNKNOWN_OPCODE && text_equal(op_info(op)->name, focus)) ||
           (op_info(op)->display && text_equal(op_info(op)->display, focus));
}

static bool writes_name(const struct selector *selector, const struct operation *op) {
    EACH_OPERAND (operand, selector->plan, op)
        if (operand->role == ROLE_OUTPUT && operand->name == selector->name && selector->name)
            return op_class_of(op) != OP_DECLARE;
    return false;
}

/* Adds the edges into an operation, and puts what it shows to be the focus among the seeds: a
 * variable stands for what computes it; a parameter, for what reads it. Both count from `first`. */
static void trace_inputs(const struct selector *selector, struct dataflow *flow, uint32_t first,
                         uint32_t index, struct graph *web, index_vec *seeds) {
    const struct operation *op = &selector->plan->ops.items[index];
    bool is_searched_here = is_searched(selector, op_block(selector->plan, op));
    bool sets_focus = is_searched_here && writes_name(selector, op);
    bool is_copy = op_is_bookkeeping(op), has_origin = false, reads_parameter = false;
    EACH_OPERAND (operand, selector->plan, op) {
        if (operand->role != ROLE_INPUT || op_class_of(op) == OP_FREE)
            continue;
        origin_vec origins = dataflow_origins(flow, operand);
        VEC_EACH (origin, origins) {
            if (origin->op == NO_INDEX) {
                reads_parameter |= selector->name && origin->variable == selector->name && !is_copy;
                continue;
            }
            has_origin = true;
            graph_add_edge(web, (struct graph_edge){origin->op - first, index - first});
            if (sets_focus && is_copy)
                VEC_PUSH(web->arena, *seeds, origin->op - first);
        }
    }
    if ((sets_focus && !(is_copy && has_origin)) ||
        (is_searched_here && (reads_parameter || is_named(selector, op))))
        VEC_PUSH(web->arena, *seeds, index - first);
}

static bool select_focus_in(struct selector *selector, struct arena *scratch, uint32_t index) {
    const struct plan *plan = selector->plan;
    uint32_t first = plan->functions.items[index].first_op,
             end = plan->functions.items[index].end_op;
    struct dataflow *flow = dataflow_of(scratch, plan, index);
    struct graph *web = graph_create(scratch, NULL);
    index_vec seeds = {0};
    for (uint32_t op = first; op < end; op++)
        trace_inputs(selector, flow, first, op, web, &seeds);
    const bool *reached =
        graph_reach(scratch, web, end - first, seeds.items, seeds.count,
                    selector->options->has_depth ? selector->options->depth : NO_INDEX);
    for (uint32_t op = first; op < end; op++)
        if (reached[op - first] && is_searched(selector, op_block(plan, &plan->ops.items[op])))
            selector->selection[op] = OP_IS_SHOWN;
    VEC_EACH (seed, seeds)
        selector->selection[first + *seed] = OP_IN_FOCUS;
    return seeds.count > 0;
}

static bool select_focus(struct selector *selector) {
    const char *focus = selector->options->focus;
    const char *number = focus + (*focus == '@' || *focus == '%');
    selector->name = symbols_find(&selector->plan->symbols, focus, strlen(focus));
    selector->line = selector->id = UNKNOWN;
    if (is_digit(*number))
        parse_integer(number, strlen(number), *focus == '@' ? &selector->line : &selector->id);
    struct arena *scratch = arena_child(selector->arena);
    bool any = false;
    for (uint32_t function = 0; function < selector->plan->functions.count; function++) {
        arena_reset(scratch);
        any |= select_focus_in(selector, scratch, function);
    }
    arena_destroy(scratch);
    return any;
}

static void offer(const struct selector *selector, string_vec *names, bool *offered, symbol name) {
    const char *text = plan_text(selector->plan, name);
    if (name && !offered[name] && !name_is_generated(text))
        VEC_PUSH(selector->arena, *names, text);
    offered[name] = true;
}

static const char *near_names(const struct selector *selector) {
    const struct plan *plan = selector->plan;
    bool *offered = NEW_ARRAY(selector->arena, bool, plan->symbols.entries.count);
    string_vec names = {0};
    VEC_EACH (op, plan->ops) {
        if (!is_searched(selector, op_block(plan, op)) || op_class_of(op) == OP_FREE ||
            op_class_of(op) == OP_DECLARE)
            continue;
        if (!offered[op->opcode] && op_info(op)->display &&
            !text_equal(op_info(op)->display, plan_text(plan, op->opcode)))
            VEC_PUSH(selector->arena, names, op_info(op)->display);
        offer(selector, &names, offered, op->opcode);
        EACH_OPERAND (operand, plan, op)
            if (operand->role == ROLE_INPUT || operand->role == ROLE_OUTPUT)
                offer(selector, &names, offered, operand->name);
    }
    return suggest_names(selector->arena, selector->options->focus, names.items, names.count);
}

const uint8_t *plan_selection(struct arena *arena, const struct plan *plan, uint32_t function,
                              const struct view_options *options) {
    if (!options->focus && !options->first_line)
        return NULL;
    struct selector selector = {arena, plan, options, function,
                                NEW_ARRAY(arena, uint8_t, plan->ops.count)};
    if (options->focus ? select_focus(&selector) : select_lines(&selector))
        return selector.selection;
    const char *where = function == NO_INDEX ? "the plan" : describe_function(plan, function);
    if (options->first_line)
        where = arena_format(arena, "lines %u-%u of %s", options->first_line, options->last_line,
                             where);
    if (!options->focus)
        arena_fail(arena, FAILURE_USAGE, "no block touches %s", where);
    arena_fail(arena, FAILURE_USAGE, "no variable, opcode or id '%s' in %s%s", options->focus,
               where, near_names(&selector));
}
