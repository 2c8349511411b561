/* A query searches backwards from its reader: to the last block that sets the variable, and along
 * both paths where that block lies in a branch or a loop. */
#include "model/stated/stated.h"

/* Places that one query may visit. */
enum { MAX_STEPS = 256 };

struct mark {
    uint32_t block, op;
};

typedef VEC(struct mark) mark_vec;

/* The value of `name` at the start of a block, or at the end of its body. */
struct step {
    symbol name;
    uint32_t block;
    bool at_end;
    struct origin origin; /* as far as it is known */
};

struct dataflow {
    struct arena *arena;
    const struct plan *plan;
    struct map readers;   /* from an operand that its block did not write to that block */
    struct map variables; /* numbers them for `writes` */
    VEC(mark_vec) writes, blocks_by_depth;

    uint32_t reader; /* the block that the query starts from */
    struct map seen;
    VEC(struct step) steps;
    origin_vec origins;
};

/* Temporaries never leave their block, and they are most of all names. */
static bool outlives_block(const struct plan *plan, const struct operand *operand) {
    const char *name = plan_text(plan, operand->name);
    return operand->role == ROLE_OUTPUT && operand->name && !text_starts_with(name, "_Var") &&
           !text_starts_with(name, "_mVar");
}

static void note_operands(struct dataflow *flow, const struct operation *op) {
    const struct plan *plan = flow->plan;
    EACH_OPERAND (operand, plan, op) {
        if (operand->role == ROLE_INPUT && operand->source == NO_INDEX && operand->name)
            map_put(&flow->readers, VEC_INDEX(plan->operands, operand), op->block);
        if (!outlives_block(plan, operand))
            continue;
        uint32_t variable = map_number(&flow->variables, operand->name);
        if (variable == flow->writes.count)
            VEC_PUSH(flow->arena, flow->writes, (mark_vec){0});
        VEC_PUSH(flow->arena, flow->writes.items[variable],
                 (struct mark){op->block, VEC_INDEX(plan->ops, op)});
    }
}

struct dataflow *dataflow_of(struct arena *arena, const struct plan *plan, uint32_t function) {
    const struct function *body = &plan->functions.items[function];
    struct dataflow *flow = NEW_WITH(arena, struct dataflow, arena, plan, .readers.arena = arena,
                                     .variables.arena = arena, .seen.arena = arena);
    VEC_RANGE (block, plan->blocks, body->first_block, body->end_block) {
        if (block->depth == flow->blocks_by_depth.count)
            VEC_PUSH(arena, flow->blocks_by_depth, (mark_vec){0});
        VEC_PUSH(arena, flow->blocks_by_depth.items[block->depth],
                 (struct mark){VEC_INDEX(plan->blocks, block)});
        VEC_RANGE (op, plan->ops, block->first_op, block->end_op)
            note_operands(flow, op);
    }
    return flow;
}

/* The last in the blocks [first, end), or NULL. */
static const struct mark *last_among(mark_vec marks, uint32_t first, uint32_t end) {
    uint32_t count = VEC_FIRST_FROM(marks, block, end);
    return count && marks.items[count - 1].block >= first ? &marks.items[count - 1] : NULL;
}

static mark_vec writes_of(const struct dataflow *flow, symbol name) {
    uint32_t variable = map_get(&flow->variables, name);
    return variable == NO_INDEX ? (mark_vec){0} : flow->writes.items[variable];
}

static bool body_sets(const struct dataflow *flow, uint32_t block, symbol name) {
    return last_among(writes_of(flow, name), block + 1, flow->plan->blocks.items[block].end);
}

/* The IF of an ELSE; any other block itself. */
static uint32_t head_of(const struct dataflow *flow, uint32_t block) {
    const struct mark *before =
        last_among(flow->blocks_by_depth.items[flow->plan->blocks.items[block].depth], 0, block);
    return before && block_else(flow->plan, before->block) == block ? before->block : block;
}

/* A place is visited once as carried, and once more if it is also reached directly. */
static bool is_new(struct dataflow *flow, struct step step) {
    uint64_t key = map_pair(step.name, 2 * step.block + step.at_end);
    if (map_get(&flow->seen, key) <= step.origin.carried)
        return false;
    map_put(&flow->seen, key, step.origin.carried);
    return true;
}

static void visit(struct dataflow *flow, struct step step, uint32_t block, bool at_end) {
    step.block = block;
    step.at_end = at_end;
    if (flow->steps.count < MAX_STEPS && is_new(flow, step))
        VEC_PUSH(flow->arena, flow->steps, step);
}

/* At its top and after it, a value comes from before the loop or from an iteration. */
static void visit_loop(struct dataflow *flow, struct step step, uint32_t loop) {
    visit(flow, step, loop, false);
    step.origin.carried |=
        flow->reader >= loop && flow->reader < flow->plan->blocks.items[loop].end;
    visit(flow, step, loop, true);
}

/* After a block whose body sets the variable, and is the last to do so. */
static void visit_paths(struct dataflow *flow, struct step step, uint32_t block) {
    uint32_t head = head_of(flow, block);
    bool both_set = head != block && body_sets(flow, head, step.name);
    if (both_set)
        visit(flow, step, head, true);
    visit(flow, step, block, true);
    if (!both_set && flow->plan->blocks.items[head].kind == BLOCK_IF)
        visit(flow, step, head, false);
}

static void report(struct dataflow *flow, uint32_t op, struct origin origin) {
    origin.op = op;
    origin.setter = origin.setter == NO_INDEX ? op : origin.setter;
    VEC_EACH (known, flow->origins) {
        if (known->op == op && (op != NO_INDEX || known->variable == origin.variable)) {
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

/* Follows an input through the copies in its block, to an operation or out of the block. Hops are
 * in no order of execution, so every read sees the block's start. */
static void follow(struct dataflow *flow, const struct operand *input, struct origin origin) {
    const struct plan *plan = flow->plan;
    for (unsigned copies = 0; input->source != NO_INDEX; copies++) {
        const struct operand *earlier = copies < MAX_STEPS ? passed_on(plan, input->source) : NULL;
        if (!earlier) {
            report(flow, input->source, origin);
            return;
        }
        input = earlier;
    }
    struct step step = {input->name, .origin = origin};
    uint32_t block = map_get(&flow->readers, VEC_INDEX(plan->operands, input));
    if (block == NO_INDEX)
        return;
    flow->reader = flow->steps.count ? flow->reader : block;
    /* The bounds of a for loop are computed once. */
    if (plan->blocks.items[block].kind == BLOCK_WHILE && body_sets(flow, block, step.name))
        visit_loop(flow, step, block);
    else
        visit(flow, step, block, false);
}

static void follow_write(struct dataflow *flow, struct step step, uint32_t op) {
    if (step.origin.setter == NO_INDEX) {
        step.origin.setter = op;
        step.origin.variable = step.name;
    }
    if (passed_on(flow->plan, op))
        follow(flow, passed_on(flow->plan, op), step.origin);
    else
        report(flow, op, step.origin);
}

static void expand(struct dataflow *flow, struct step step) {
    const struct block *blocks = flow->plan->blocks.items;
    uint32_t body = step.at_end ? step.block : blocks[step.block].parent;
    uint32_t end = step.at_end ? blocks[body].end : step.block;
    const struct mark *write;
    /* The function's own body is NO_INDEX, and so starts at block 0. */
    while (!(write = last_among(writes_of(flow, step.name), body + 1, end))) {
        if (body == NO_INDEX) {
            step.origin.variable = step.name;
            report(flow, NO_INDEX, step.origin);
            return;
        }
        if (block_is_loop(&blocks[body]) && body_sets(flow, body, step.name)) {
            visit_loop(flow, step, body);
            return;
        }
        end = head_of(flow, body);
        body = blocks[body].parent;
        if (!is_new(flow, (struct step){step.name, end, false, step.origin}))
            return;
    }
    mark_vec siblings = flow->blocks_by_depth.items[body == NO_INDEX ? 0 : blocks[body].depth + 1];
    uint32_t around = last_among(siblings, 0, write->block + 1)->block;
    if (around == write->block)
        follow_write(flow, step, write->op);
    else
        (block_is_loop(&blocks[around]) ? visit_loop : visit_paths)(flow, step, around);
}

origin_vec dataflow_origins(struct dataflow *flow, const struct operand *input) {
    flow->origins.count = flow->steps.count = 0;
    map_clear(&flow->seen);
    follow(flow, input, (struct origin){.setter = NO_INDEX, .variable = input->name});
    for (uint32_t at = 0; at < flow->steps.count; at++)
        expand(flow, flow->steps.items[at]);
    return flow->origins;
}
