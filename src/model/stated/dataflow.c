/* One walk over the function's blocks gives each variable a value as in single-assignment form:
 * values join after a branch and at the top of a loop. A query follows copies and joins back. */
#include "model/stated/dataflow.h"

/* Values that one query may visit. */
enum { MAX_STEPS = 256 };

enum value_kind {
    VALUE_UNSET, /* by this function */
    VALUE_WRITTEN,
    VALUE_JOINED,
    VALUE_LOOPED, /* `first` on entering the loop, `second` from its previous iteration */
};

struct value {
    enum value_kind kind;
    symbol variable;
    uint32_t first, second; /* values; for VALUE_WRITTEN, `first` is the operation */
    uint32_t loop;          /* VALUE_LOOPED: its block */
    uint32_t seen;          /* the last query that came by */
};

struct change {
    symbol variable;
    uint32_t value;
};

struct step {
    uint32_t value;
    uint32_t setter;
    symbol variable;
    bool carried;
};

struct dataflow {
    struct arena *arena;
    const struct plan *plan;
    struct map reads,
        readers; /* from an operand that its block did not write: its value and block */
    VEC(struct value) values;
    struct map current;         /* from a variable to its value */
    VEC(struct change) history; /* the values that were replaced, to leave an arm of a branch */
    uint32_t query, reader;     /* the block that it starts from */
    VEC(struct step) steps;
    origin_vec origins;
};

static uint32_t value_of(struct dataflow *flow, symbol variable) {
    if (map_get(&flow->current, variable) == NO_INDEX) {
        map_put(&flow->current, variable, flow->values.count);
        VEC_PUSH(flow->arena, flow->values, (struct value){VALUE_UNSET, variable});
    }
    return map_get(&flow->current, variable);
}

static void assign(struct dataflow *flow, symbol variable, uint32_t value) {
    struct change before = {variable, value_of(flow, variable)};
    VEC_PUSH(flow->arena, flow->history, before);
    map_put(&flow->current, variable, value);
}

static void assign_new(struct dataflow *flow, struct value value) {
    VEC_PUSH(flow->arena, flow->values, value);
    assign(flow, value.variable, flow->values.count - 1);
}

/* Temporaries never leave their block, and they are most of all names. */
static bool outlives_block(const struct plan *plan, const struct operand *operand) {
    const char *name = plan_text(plan, operand->name);
    return operand->role == ROLE_OUTPUT && operand->name && !text_starts_with(name, "_Var") &&
           !text_starts_with(name, "_mVar");
}

static void walk_operations(struct dataflow *flow, uint32_t first, uint32_t end) {
    const struct plan *plan = flow->plan;
    VEC_RANGE (op, plan->ops, first, end) {
        EACH_OPERAND (operand, plan, op) {
            if (operand->role != ROLE_INPUT || operand->source != NO_INDEX || !operand->name)
                continue;
            map_put(&flow->reads, VEC_INDEX(plan->operands, operand),
                    value_of(flow, operand->name));
            map_put(&flow->readers, VEC_INDEX(plan->operands, operand), op->block);
        }
    }
    /* Hops are in no order of execution, so every read sees the block's start. */
    for (uint32_t at = first; at < end; at++)
        EACH_OPERAND (operand, plan, &plan->ops.items[at])
            if (outlives_block(plan, operand))
                assign_new(flow, (struct value){VALUE_WRITTEN, operand->name, at});
}

static void walk_blocks(struct dataflow *flow, uint32_t first, uint32_t end);

static void walk_loop(struct dataflow *flow, uint32_t index) {
    const struct plan *plan = flow->plan;
    const struct block *loop = &plan->blocks.items[index];
    if (loop->kind != BLOCK_WHILE) /* its bounds are computed once */
        walk_operations(flow, loop->first_op, loop->end_op);
    uint32_t first_top = flow->values.count;
    VEC_RANGE (op, plan->ops, loop->end_op, plan->blocks.items[loop->end - 1].end_op) {
        EACH_OPERAND (operand, plan, op) {
            if (!outlives_block(plan, operand))
                continue;
            uint32_t known_values = flow->values.count, before = value_of(flow, operand->name);
            if (before < first_top || before >= known_values)
                assign_new(flow,
                           (struct value){VALUE_LOOPED, operand->name, before, .loop = index});
        }
    }
    uint32_t end_top = flow->values.count;
    if (loop->kind == BLOCK_WHILE)
        walk_operations(flow, loop->first_op, loop->end_op);
    walk_blocks(flow, index + 1, loop->end);
    for (uint32_t top = first_top; top < end_top; top++) {
        if (flow->values.items[top].kind != VALUE_LOOPED)
            continue;
        uint32_t last = value_of(flow, flow->values.items[top].variable);
        flow->values.items[top].second = last;
        assign(flow, flow->values.items[top].variable, top);
    }
}

typedef VEC(struct change) change_vec;

/* Walks one arm and undoes it. Returns the values that it left, which `left` maps too. */
static change_vec walk_arm(struct dataflow *flow, struct map *left, uint32_t arm) {
    change_vec changes = {0};
    uint32_t start = flow->history.count;
    if (arm != NO_INDEX)
        walk_blocks(flow, arm + 1, flow->plan->blocks.items[arm].end);
    while (flow->history.count > start) {
        struct change undone = flow->history.items[--flow->history.count];
        if (map_get(left, undone.variable) == NO_INDEX) {
            struct change last = {undone.variable, value_of(flow, undone.variable)};
            map_put(left, last.variable, last.value);
            VEC_PUSH(left->arena, changes, last);
        }
        map_put(&flow->current, undone.variable, undone.value);
    }
    return changes;
}

static void join(struct dataflow *flow, symbol variable, uint32_t first, uint32_t second) {
    second = second == NO_INDEX ? value_of(flow, variable) : second;
    assign_new(flow, (struct value){VALUE_JOINED, variable, first, second});
}

static void walk_branch(struct dataflow *flow, uint32_t index) {
    struct arena *scratch = arena_child(flow->arena);
    struct map then_values = {.arena = scratch}, else_values = {.arena = scratch};
    change_vec then_changes = walk_arm(flow, &then_values, index);
    change_vec else_changes = walk_arm(flow, &else_values, block_else(flow->plan, index));
    VEC_EACH (change, then_changes)
        join(flow, change->variable, change->value, map_get(&else_values, change->variable));
    VEC_EACH (change, else_changes)
        if (map_get(&then_values, change->variable) == NO_INDEX)
            join(flow, change->variable, change->value, NO_INDEX);
    arena_destroy(scratch);
}

static void walk_blocks(struct dataflow *flow, uint32_t first, uint32_t end) {
    const struct block *blocks = flow->plan->blocks.items;
    for (uint32_t at = first; at < end; at = blocks[at].end) {
        if (block_is_loop(&blocks[at])) {
            walk_loop(flow, at);
            continue;
        }
        walk_operations(flow, blocks[at].first_op, blocks[at].end_op);
        if (blocks[at].kind != BLOCK_IF) {
            walk_blocks(flow, at + 1, blocks[at].end);
            continue;
        }
        walk_branch(flow, at);
        if (block_else(flow->plan, at) != NO_INDEX)
            at = block_else(flow->plan, at);
    }
}

struct dataflow *dataflow_of(struct arena *arena, const struct plan *plan, uint32_t function) {
    const struct function *body = &plan->functions.items[function];
    struct dataflow *flow =
        NEW_WITH(arena, struct dataflow, .arena = arena, .plan = plan, .current.arena = arena,
                 .reads.arena = arena, .readers.arena = arena);
    walk_blocks(flow, body->first_block, body->end_block);
    return flow;
}

static void report(struct dataflow *flow, uint32_t op, struct step step) {
    struct origin origin = {op, step.setter == NO_INDEX ? op : step.setter, step.variable,
                            step.carried};
    VEC_EACH (known, flow->origins) {
        if (known->op == origin.op &&
            (origin.op != NO_INDEX || known->variable == origin.variable)) {
            known->carried &= origin.carried;
            return;
        }
    }
    if (flow->origins.count < MAX_ORIGINS)
        VEC_PUSH(flow->arena, flow->origins, origin);
}

/* The input that an operation only passes on, or NULL. */
static const struct operand *passed_on(const struct plan *plan, uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    return op_is_bookkeeping(op) && op_class_of(op) != OP_DECLARE ? op_operand(plan, op, ROLE_INPUT)
                                                                  : NULL;
}

static void visit(struct dataflow *flow, struct step step) {
    /* A value is visited once as carried, and once more if it also arrives directly. */
    uint32_t stamp = 2 * flow->query + !step.carried;
    if (flow->values.items[step.value].seen >= stamp || flow->steps.count == MAX_STEPS)
        return;
    flow->values.items[step.value].seen = stamp;
    VEC_PUSH(flow->arena, flow->steps, step);
}

/* Follows an input through the copies in its block, to an operation or out of the block. */
static void follow(struct dataflow *flow, const struct operand *input, struct step step) {
    const struct plan *plan = flow->plan;
    for (unsigned copies = 0; input->source != NO_INDEX; copies++) {
        const struct operand *earlier = copies < MAX_STEPS ? passed_on(plan, input->source) : NULL;
        if (!earlier) {
            report(flow, input->source, step);
            return;
        }
        input = earlier;
    }
    step.value = map_get(&flow->reads, VEC_INDEX(plan->operands, input));
    if (!flow->steps.count)
        flow->reader = map_get(&flow->readers, VEC_INDEX(plan->operands, input));
    if (step.value != NO_INDEX)
        visit(flow, step);
}

static void expand(struct dataflow *flow, struct step step) {
    struct value value = flow->values.items[step.value];
    if (value.kind == VALUE_UNSET) {
        step.variable = value.variable;
        report(flow, NO_INDEX, step);
    } else if (value.kind == VALUE_WRITTEN) {
        const struct operand *input = passed_on(flow->plan, value.first);
        if (step.setter == NO_INDEX) {
            step.setter = value.first;
            step.variable = value.variable;
        }
        if (input)
            follow(flow, input, step);
        else
            report(flow, value.first, step);
    } else {
        step.value = value.first;
        visit(flow, step);
        step.value = value.second;
        step.carried |= value.kind == VALUE_LOOPED && flow->reader >= value.loop &&
                        flow->reader < flow->plan->blocks.items[value.loop].end;
        visit(flow, step);
    }
}

origin_vec dataflow_origins(struct dataflow *flow, const struct operand *input) {
    flow->query++;
    flow->origins.count = flow->steps.count = 0;
    follow(flow, input, (struct step){.setter = NO_INDEX, .variable = input->name});
    for (uint32_t at = 0; at < flow->steps.count; at++)
        expand(flow, flow->steps.items[at]);
    return flow->origins;
}
