#include "view/picture/plan_selection.h"

#include "base/suggest.h"
#include "base/text.h"
#include "model/model.h"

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

static bool is_searched(const struct selector *selector, uint32_t function) {
    if (selector->only != NO_INDEX)
        return function == selector->only;
    return selector->options->all || !selector->plan->functions.items[function].unoptimized;
}

static bool is_in_asked_lines(const struct view_options *options, const struct block *block) {
    return !options->first_line ||
           block_touches_lines(block, options->first_line, options->last_line);
}

static bool select_lines(struct selector *selector) {
    bool any = false;
    VEC_EACH (block, selector->plan->blocks) {
        if (!is_searched(selector, block->function) || !is_in_asked_lines(selector->options, block))
            continue;
        memset(selector->selection + block->first_op, OP_IS_SHOWN, block->end_op - block->first_op);
        any |= block->first_op < block->end_op;
    }
    return any;
}

static bool has_id(const struct selector *selector, const struct operation *op) {
    const struct hop *hop = op_hop(selector->plan, op);
    if (hop)
        return hop->id == selector->id;
    const struct operand *output = op_operand(selector->plan, op, ROLE_OUTPUT);
    const char *name = output ? plan_text(selector->plan, output->name) : "";
    const char *digits = *name == '_' ? strstr(name, "Var") : NULL;
    int64_t id;
    return digits && op_class_of(op) != OP_DECLARE &&
           parse_integer(digits + 3, strlen(digits + 3), &id) && id == selector->id;
}

static bool is_named(const struct selector *selector, const struct operation *op) {
    const char *focus = selector->options->focus;
    return (selector->name && op->opcode == selector->name) || op->line == selector->line ||
           (selector->id != UNKNOWN && has_id(selector, op)) ||
           (op->info != UNKNOWN_OPCODE && text_equal(op_info(op)->name, focus)) ||
           (op_info(op)->display && text_equal(op_info(op)->display, focus));
}

static bool uses_name(const struct selector *selector, const struct operation *op,
                      enum operand_role role) {
    EACH_OPERAND (operand, selector->plan, op)
        if (operand->role == role && operand->name == selector->name && selector->name)
            return op_class_of(op) != OP_FREE && op_class_of(op) != OP_DECLARE;
    return false;
}

/* The values between a function's operations, as edges. Operations count from `first_op`. */
struct web {
    struct graph *graph;
    uint32_t first_op;
    index_vec seeds;
};

static void add_seed(struct web *web, uint32_t op) {
    VEC_PUSH(web->graph->arena, web->seeds, op - web->first_op);
}

/* A variable stands for what computes it; a parameter, for what reads it. */
static void trace_inputs(const struct selector *selector, struct web *web, struct dataflow *flow,
                         uint32_t index) {
    const struct operation *op = &selector->plan->ops.items[index];
    bool is_searched_here =
        is_in_asked_lines(selector->options, &selector->plan->blocks.items[op->block]);
    bool sets_focus = is_searched_here && uses_name(selector, op, ROLE_OUTPUT);
    bool is_copy = op_is_bookkeeping(op), has_origin = false;
    EACH_OPERAND (operand, selector->plan, op) {
        if (operand->role != ROLE_INPUT || op_class_of(op) == OP_FREE)
            continue;
        origin_vec origins = dataflow_origins(flow, operand);
        VEC_EACH (origin, origins) {
            if (origin->op == NO_INDEX) {
                if (selector->name && origin->variable == selector->name && !is_copy &&
                    is_searched_here)
                    add_seed(web, index);
                continue;
            }
            has_origin = true;
            graph_add_edge(web->graph, (struct graph_edge){.from = origin->op - web->first_op,
                                                           .to = index - web->first_op});
            if (sets_focus && is_copy)
                add_seed(web, origin->op);
        }
    }
    if ((sets_focus && !(is_copy && has_origin)) || (is_searched_here && is_named(selector, op)))
        add_seed(web, index);
}

static bool may_hold_focus(const struct selector *selector, const struct function *function) {
    for (const struct operation *op = selector->plan->ops.items + function->first_op;
         op < selector->plan->ops.items + function->end_op; op++)
        if (is_named(selector, op) || uses_name(selector, op, ROLE_OUTPUT) ||
            uses_name(selector, op, ROLE_INPUT))
            return true;
    return false;
}

static bool select_focus_in(struct selector *selector, struct arena *scratch, uint32_t index) {
    const struct function *function = &selector->plan->functions.items[index];
    struct dataflow *flow = dataflow_of(scratch, selector->plan, index);
    struct web web = {graph_create(scratch, NULL), function->first_op, {0}};
    for (uint32_t op = function->first_op; op < function->end_op; op++)
        trace_inputs(selector, &web, flow, op);
    const bool *reached = graph_reach(
        scratch, web.graph, function->end_op - function->first_op, web.seeds.items, web.seeds.count,
        selector->options->has_depth ? selector->options->depth : NO_INDEX);
    for (uint32_t op = function->first_op; op < function->end_op; op++) {
        const struct block *block =
            &selector->plan->blocks.items[selector->plan->ops.items[op].block];
        if (reached[op - web.first_op] && is_in_asked_lines(selector->options, block))
            selector->selection[op] = OP_IS_SHOWN;
    }
    VEC_EACH (seed, web.seeds)
        selector->selection[*seed + web.first_op] = OP_IN_FOCUS;
    return web.seeds.count > 0;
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
        if (is_searched(selector, function) &&
            may_hold_focus(selector, &selector->plan->functions.items[function]))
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
        const struct block *block = &plan->blocks.items[op->block];
        if (!is_searched(selector, block->function) ||
            !is_in_asked_lines(selector->options, block) || op_class_of(op) == OP_FREE ||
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
    struct selector selector = {.arena = arena,
                                .plan = plan,
                                .options = options,
                                .only = function,
                                .selection = NEW_ARRAY(arena, uint8_t, plan->ops.count)};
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
