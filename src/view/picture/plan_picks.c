#include "view/picture/plan_picks.h"

#include "analysis/dataflow.h"
#include "base/suggest.h"
#include "base/text.h"

struct picker {
    struct arena *arena;
    const struct plan *plan;
    const struct view_options *options;
    uint32_t only; /* function, or NO_INDEX */
    uint8_t *picks;
    symbol name;  /* the focus, if the dump spells it anywhere */
    int64_t line; /* of "@72", else UNKNOWN */
    int64_t id;   /* of "22" or "%22", else UNKNOWN */
};

static bool is_searched(const struct picker *picker, uint32_t function) {
    if (picker->only != NO_INDEX)
        return function == picker->only;
    return picker->options->all || !picker->plan->functions.items[function].unoptimized;
}

static bool is_in_asked_lines(const struct view_options *options, const struct block *block) {
    return !options->first_line ||
           block_touches_lines(block, options->first_line, options->last_line);
}

static bool pick_lines(struct picker *picker) {
    bool any = false;
    VEC_EACH (block, picker->plan->blocks) {
        if (!is_searched(picker, block->function) || !is_in_asked_lines(picker->options, block))
            continue;
        memset(picker->picks + block->first_op, PICK_SHOWN, block->end_op - block->first_op);
        any |= block->first_op < block->end_op;
    }
    return any;
}

static bool has_id(const struct picker *picker, const struct operation *op) {
    const struct hop *hop = op_hop(picker->plan, op);
    if (hop)
        return hop->id == picker->id;
    const struct operand *output = op_operand(picker->plan, op, ROLE_OUTPUT);
    const char *name = output ? plan_text(picker->plan, output->name) : "";
    const char *digits = *name == '_' ? strstr(name, "Var") : NULL;
    int64_t id;
    return digits && op_class_of(op) != OP_DECLARE &&
           parse_integer(digits + 3, strlen(digits + 3), &id) && id == picker->id;
}

static bool is_named(const struct picker *picker, const struct operation *op) {
    const char *focus = picker->options->focus;
    return (picker->name && op->opcode == picker->name) || op->line == picker->line ||
           (picker->id != UNKNOWN && has_id(picker, op)) ||
           (op->info != UNKNOWN_OPCODE && text_equal(op_info(op)->name, focus)) ||
           (op_info(op)->display && text_equal(op_info(op)->display, focus));
}

static bool uses_name(const struct picker *picker, const struct operation *op,
                      enum operand_role role) {
    EACH_OPERAND (operand, picker->plan, op)
        if (operand->role == role && operand->name == picker->name && picker->name)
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
static void trace_inputs(const struct picker *picker, struct web *web, struct dataflow *flow,
                         uint32_t index) {
    const struct operation *op = &picker->plan->ops.items[index];
    bool is_searched_here =
        is_in_asked_lines(picker->options, &picker->plan->blocks.items[op->block]);
    bool sets_focus = is_searched_here && uses_name(picker, op, ROLE_OUTPUT);
    bool is_copy = op_is_bookkeeping(op), has_origin = false;
    EACH_OPERAND (operand, picker->plan, op) {
        if (operand->role != ROLE_INPUT || op_class_of(op) == OP_FREE)
            continue;
        origin_vec origins = dataflow_origins(flow, operand);
        VEC_EACH (origin, origins) {
            if (origin->op == NO_INDEX) {
                if (picker->name && origin->variable == picker->name && !is_copy &&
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
    if ((sets_focus && !(is_copy && has_origin)) || (is_searched_here && is_named(picker, op)))
        add_seed(web, index);
}

static bool may_hold_focus(const struct picker *picker, const struct function *function) {
    for (const struct operation *op = picker->plan->ops.items + function->first_op;
         op < picker->plan->ops.items + function->end_op; op++)
        if (is_named(picker, op) || uses_name(picker, op, ROLE_OUTPUT) ||
            uses_name(picker, op, ROLE_INPUT))
            return true;
    return false;
}

static bool pick_focus_in(struct picker *picker, struct arena *scratch, uint32_t index) {
    const struct function *function = &picker->plan->functions.items[index];
    struct dataflow *flow = dataflow_of(scratch, picker->plan, index);
    struct web web = {graph_create(scratch, NULL), function->first_op, {0}};
    for (uint32_t op = function->first_op; op < function->end_op; op++)
        trace_inputs(picker, &web, flow, op);
    const bool *reached = graph_reach(
        scratch, web.graph, function->end_op - function->first_op, web.seeds.items, web.seeds.count,
        picker->options->has_depth ? picker->options->depth : NO_INDEX);
    for (uint32_t op = function->first_op; op < function->end_op; op++) {
        const struct block *block = &picker->plan->blocks.items[picker->plan->ops.items[op].block];
        if (reached[op - web.first_op] && is_in_asked_lines(picker->options, block))
            picker->picks[op] = PICK_SHOWN;
    }
    VEC_EACH (seed, web.seeds)
        picker->picks[*seed + web.first_op] = PICK_FOCUS;
    return web.seeds.count > 0;
}

static bool pick_focus(struct picker *picker) {
    const char *focus = picker->options->focus;
    const char *number = focus + (*focus == '@' || *focus == '%');
    picker->name = symbols_find(&picker->plan->symbols, focus, strlen(focus));
    picker->line = picker->id = UNKNOWN;
    if (is_digit(*number))
        parse_integer(number, strlen(number), *focus == '@' ? &picker->line : &picker->id);
    struct arena *scratch = arena_child(picker->arena);
    bool any = false;
    for (uint32_t function = 0; function < picker->plan->functions.count; function++) {
        arena_reset(scratch);
        if (is_searched(picker, function) &&
            may_hold_focus(picker, &picker->plan->functions.items[function]))
            any |= pick_focus_in(picker, scratch, function);
    }
    arena_destroy(scratch);
    return any;
}

static void offer(const struct picker *picker, string_vec *names, bool *offered, symbol name) {
    const char *text = plan_text(picker->plan, name);
    if (name && !offered[name] && !name_is_generated(text))
        VEC_PUSH(picker->arena, *names, text);
    offered[name] = true;
}

static const char *near_names(const struct picker *picker) {
    const struct plan *plan = picker->plan;
    bool *offered = NEW_ARRAY(picker->arena, bool, plan->symbols.entries.count);
    string_vec names = {0};
    VEC_EACH (op, plan->ops) {
        const struct block *block = &plan->blocks.items[op->block];
        if (!is_searched(picker, block->function) || !is_in_asked_lines(picker->options, block) ||
            op_class_of(op) == OP_FREE || op_class_of(op) == OP_DECLARE)
            continue;
        if (!offered[op->opcode] && op_info(op)->display &&
            !text_equal(op_info(op)->display, plan_text(plan, op->opcode)))
            VEC_PUSH(picker->arena, names, op_info(op)->display);
        offer(picker, &names, offered, op->opcode);
        EACH_OPERAND (operand, plan, op)
            if (operand->role == ROLE_INPUT || operand->role == ROLE_OUTPUT)
                offer(picker, &names, offered, operand->name);
    }
    return suggest_names(picker->arena, picker->options->focus, names.items, names.count);
}

const uint8_t *plan_picks(struct arena *arena, const struct plan *plan, uint32_t function,
                          const struct view_options *options) {
    if (!options->focus && !options->first_line)
        return NULL;
    struct picker picker = {.arena = arena,
                            .plan = plan,
                            .options = options,
                            .only = function,
                            .picks = NEW_ARRAY(arena, uint8_t, plan->ops.count)};
    if (options->focus ? pick_focus(&picker) : pick_lines(&picker))
        return picker.picks;
    const char *where = function == NO_INDEX ? "the plan" : describe_function(plan, function);
    if (options->first_line)
        where = arena_format(arena, "lines %u-%u of %s", options->first_line, options->last_line,
                             where);
    if (!options->focus)
        arena_fail(arena, FAILURE_USAGE, "no block touches %s", where);
    arena_fail(arena, FAILURE_USAGE, "no variable, opcode or id '%s' in %s%s", options->focus,
               where, near_names(&picker));
}
