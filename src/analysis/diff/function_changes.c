#include "analysis/diff/function_changes.h"

#include "ir/counts.h"

struct lister {
    struct arena *arena;
    struct plan_diff *diff;
    const struct matching *matching;
};

bool does_or_calls_spark_work(const struct compared_plan *side, const struct operation *op) {
    if (op_class_of(op) != OP_CALL)
        return op_is_distributed_compute(op);
    uint32_t callee = op_callee(side->model->plan, op);
    return callee != NO_INDEX && side->function_partners[callee] != NO_INDEX &&
           side->reaches_distributed[callee];
}

static bool op_stands_out(const struct compared_plan *side, const struct operation *op) {
    return (op_is_distributed(op) && !op_is_bookkeeping(op)) || does_or_calls_spark_work(side, op);
}

static void add_one_sided(const struct lister *lister, const struct compared_plan *side,
                          enum change_subject subject, uint32_t index, bool is_repeat) {
    bool added = side == &lister->diff->new;
    VEC_PUSH(lister->arena, lister->diff->changes,
             (struct change){.kind = added ? CHANGE_ADDED : CHANGE_REMOVED,
                             .subject = subject,
                             .old = added ? NO_INDEX : index,
                             .new = added ? index : NO_INDEX,
                             .is_repeat = is_repeat});
}

static void add_changed(const struct lister *lister, enum change_subject subject, uint32_t old,
                        uint32_t new, unsigned aspects, bool is_repeat) {
    VEC_PUSH(lister->arena, lister->diff->changes,
             (struct change){.kind = CHANGE_CHANGED,
                             .subject = subject,
                             .old = old,
                             .new = new,
                             .aspects = aspects,
                             .is_repeat = is_repeat});
}

static const struct block *block_at(const struct matched_side *side, uint32_t block) {
    return &side->graph->plan->blocks.items[block];
}

/* The innermost loop or branch that a block is, or lies in. */
static uint32_t control_around(const struct matched_side *side, uint32_t block) {
    return block_at(side, block)->kind == BLOCK_GENERIC ? block_at(side, block)->parent : block;
}

/* The change of that loop or branch speaks for all it holds. */
static bool in_single_control(const struct matched_side *side, uint32_t block) {
    uint32_t control = block == NO_INDEX ? NO_INDEX : control_around(side, block);
    return control != NO_INDEX && side->block_partners[control] == NO_INDEX;
}

static bool in_same_control(const struct matching *matching, uint32_t old, uint32_t new) {
    uint32_t before = control_around(&matching->old, old);
    uint32_t after = control_around(&matching->new, new);
    return before == NO_INDEX || after == NO_INDEX ? before == after
                                                   : matching->old.block_partners[before] == after;
}

/* TRead and the createvar of a file only introduce a name, unless the hop is a checkpoint. */
static bool only_introduces(const struct operation *op) {
    return (op_class_of(op) == OP_LOAD || op_class_of(op) == OP_DECLARE) &&
           !(op->flags & OPERATION_CHECKPOINT);
}

/* Whether an input comes from an operation that is listed as added or removed. */
static bool is_listed_source(const struct matched_side *side, const struct value_input *input) {
    return input->node != NO_INDEX && side->node_partners[input->node] == NO_INDEX &&
           !only_introduces(node_op(side->graph, input->node));
}

static bool is_variable(const struct matched_side *side, const struct value_input *input) {
    return input->node == NO_INDEX || op_class_of(node_op(side->graph, input->node)) == OP_LOAD;
}

/* Whether the source shares its block with the reader here, but not on the other side, where
 * `reader` then has to take it from a variable. */
static bool source_was_parted(const struct matched_side *side, const struct value_input *input,
                              const struct matched_side *other, uint32_t reader) {
    uint32_t partner = input->node == NO_INDEX ? NO_INDEX : side->node_partners[input->node];
    return partner != NO_INDEX && !is_variable(side, input) &&
           node_op(side->graph, input->node)->block ==
               node_op(side->graph, other->node_partners[reader])->block &&
           node_op(other->graph, partner)->block != node_op(other->graph, reader)->block;
}

/* The variable that an input reads, through a TRead; 0 if it reads none. */
static uint64_t variable_of(const struct matched_side *side, const struct value_input *input) {
    if (input->node == NO_INDEX)
        return input->name;
    const struct value_node *load = &side->graph->nodes.items[input->node];
    if (!is_variable(side, input) || load->first_input == load->end_input)
        return 0;
    const struct value_input *name = &side->graph->inputs.items[load->first_input];
    return name->node == NO_INDEX ? name->name : 0;
}

static bool reads_the_same(const struct matching *matching, const struct value_input *before,
                           const struct value_input *after) {
    uint64_t variable = variable_of(&matching->old, before);
    if (variable || before->node == NO_INDEX || after->node == NO_INDEX)
        return variable == variable_of(&matching->new, after) &&
               (variable || before->node == after->node);
    /* Equal values may have been paired crosswise. */
    const struct value_node *olds = matching->old.graph->nodes.items;
    uint32_t partner = matching->new.node_partners[after->node];
    uint64_t value = olds[before->node].value;
    return before->name == after->name &&
           (value == matching->new.graph->nodes.items[after->node].value ||
            (partner != NO_INDEX && value == olds[partner].value));
}

/* Whether it reads something else, and no added or removed operation accounts for that. */
static bool is_rewired(const struct matching *matching, uint32_t old_node, uint32_t new_node) {
    const struct matched_side *old = &matching->old, *new = &matching->new;
    const struct value_node *was = &old->graph->nodes.items[old_node];
    const struct value_node *is = &new->graph->nodes.items[new_node];
    if (was->end_input - was->first_input != is->end_input - is->first_input)
        return true;
    for (uint32_t at = is->first_input; at < is->end_input; at++) {
        const struct value_input *after = &new->graph->inputs.items[at];
        const struct value_input *before =
            input_in_slot(old->graph, old_node, after->slot, at - is->first_input);
        if (!before)
            return true;
        if (!reads_the_same(matching, before, after) && !is_listed_source(old, before) &&
            !is_listed_source(new, after) &&
            !(is_variable(new, after) && source_was_parted(old, before, new, new_node)) &&
            !(is_variable(old, before) && source_was_parted(new, after, old, old_node)))
            return true;
    }
    return false;
}

/* Going to or from a block without a partner only means that a block was cut or joined. */
static bool changed_place(const struct matching *matching, uint32_t old, uint32_t new) {
    uint32_t partner = matching->old.block_partners[old];
    return !in_same_control(matching, old, new) ||
           (partner != new &&partner != NO_INDEX && matching->new.block_partners[new] != NO_INDEX);
}

static unsigned aspects_of(const struct matching *matching, uint32_t old, uint32_t new) {
    const struct value_node *was = &matching->old.graph->nodes.items[old];
    const struct value_node *is = &matching->new.graph->nodes.items[new];
    const struct operation *before = node_op(matching->old.graph, old);
    const struct operation *after = node_op(matching->new.graph, new);
    unsigned aspects =
        changed_place(matching, before->block, after->block) ? ASPECT_BIT(ASPECT_PLACE) : 0;
    if (was->value == is->value)
        return aspects;
    aspects |= before->exec != after->exec ? ASPECT_BIT(ASPECT_EXEC) : 0;
    aspects |= was->action != is->action ? ASPECT_BIT(ASPECT_OPCODE) : 0;
    aspects |= was->literals != is->literals ? ASPECT_BIT(ASPECT_LITERALS) : 0;
    aspects |= was->size != is->size ? ASPECT_BIT(ASPECT_SIZE) : 0;
    aspects |= is_rewired(matching, old, new) ? ASPECT_BIT(ASPECT_INPUTS) : 0;
    /* Another backend or operator brings its own options. */
    if (before->flags != after->flags ||
        (was->words != is->words && before->exec == after->exec && was->action == is->action))
        aspects |= ASPECT_BIT(ASPECT_OPTIONS);
    return aspects;
}

static void list_pair(const struct lister *lister, uint32_t old, uint32_t new) {
    const struct matching *matching = lister->matching;
    uint32_t old_op = matching->old.graph->nodes.items[old].op;
    uint32_t new_op = matching->new.graph->nodes.items[new].op;
    lister->diff->old.op_partners[old_op] = new_op;
    lister->diff->new.op_partners[new_op] = old_op;
    unsigned aspects = aspects_of(matching, old, new);
    if (!aspects)
        return;
    const struct operation *before = node_op(matching->old.graph, old);
    const struct operation *after = node_op(matching->new.graph, new);
    if (aspects == ASPECT_BIT(ASPECT_PLACE) && !op_stands_out(&lister->diff->new, after) &&
        (in_single_control(&matching->old, before->block) ||
         in_single_control(&matching->new, after->block)))
        return;
    const unsigned inherited =
        ASPECT_BIT(ASPECT_EXEC) | ASPECT_BIT(ASPECT_SIZE) | ASPECT_BIT(ASPECT_PLACE);
    bool is_repeat =
        op_is_bookkeeping(after) && op_class_of(after) != OP_DECLARE && !(aspects & ~inherited);
    add_changed(lister, SUBJECT_OPERATION, old_op, new_op, aspects, is_repeat);
}

static void list_single(const struct lister *lister, const struct compared_plan *plan,
                        const struct matched_side *side, uint32_t index) {
    const struct value_node *node = &side->graph->nodes.items[index];
    const struct operation *op = node_op(side->graph, index);
    if (in_single_control(side, op->block) && !op_stands_out(plan, op))
        return;
    bool names_listed = op_is_bookkeeping(op) && node->first_input < node->end_input &&
                        is_listed_source(side, &side->graph->inputs.items[node->first_input]);
    add_one_sided(lister, plan, SUBJECT_OPERATION, node->op, only_introduces(op) || names_listed);
}

static void list_single_blocks(const struct lister *lister, const struct compared_plan *plan,
                               const struct matched_side *side) {
    const struct function *function = side->graph->function;
    for (uint32_t at = function->first_block; at < function->end_block; at++) {
        const struct block *block = block_at(side, at);
        if (side->block_partners[at] != NO_INDEX || !value_block_at(side->graph, at)->hash ||
            in_single_control(side, block->parent))
            continue;
        /* An ELSE comes and goes with its IF, which is the sibling before it. */
        add_one_sided(lister, plan, SUBJECT_BLOCK, at, block->kind == BLOCK_GENERIC);
        if (block->kind == BLOCK_IF && block_else(plan->model->plan, at) != NO_INDEX)
            at = block_else(plan->model->plan, at);
    }
}

/* The old place of a block that only runs earlier or later than it did, else NO_INDEX. */
static uint32_t reordered_from(const struct matching *matching, uint32_t block) {
    const struct value_block *values = value_block_at(matching->new.graph, block);
    if (block_at(&matching->new, block)->kind != BLOCK_GENERIC || !values->hash)
        return NO_INDEX;
    uint32_t partner = matching->new.node_partners[values->end_node - 1];
    if (values->first_node == values->end_node || partner == NO_INDEX)
        return NO_INDEX;
    uint32_t old = node_op(matching->old.graph, partner)->block;
    bool whole = matching->old.block_partners[old] == NO_INDEX &&
                 value_block_at(matching->old.graph, old)->hash == values->hash;
    return whole && in_same_control(matching, old, block) ? old : NO_INDEX;
}

static void list_block_pairs(const struct lister *lister) {
    const struct matching *matching = lister->matching;
    const struct function *function = matching->new.graph->function;
    for (uint32_t new = function->first_block; new < function->end_block; new ++) {
        uint32_t old = matching->new.block_partners[new];
        if (old == NO_INDEX) {
            old = reordered_from(matching, new);
            if (old != NO_INDEX)
                add_changed(lister, SUBJECT_BLOCK, old, new, ASPECT_BIT(ASPECT_PLACE), false);
            continue;
        }
        const struct block *before = block_at(&matching->old, old);
        const struct block *after = block_at(&matching->new, new);
        if (before->kind != after->kind)
            add_changed(lister, SUBJECT_BLOCK, old, new, ASPECT_BIT(ASPECT_OPCODE), false);
        else if (after->kind == BLOCK_GENERIC &&
                 (before->recompile == STATED_TRUE) != (after->recompile == STATED_TRUE))
            add_changed(lister, SUBJECT_BLOCK, old, new, ASPECT_BIT(ASPECT_RECOMPILE), false);
    }
}

static void drop_repeats(struct plan_diff *diff, uint32_t first) {
    uint32_t kept = first;
    for (uint32_t at = first; at < diff->changes.count; at++)
        if (!diff->changes.items[at].is_repeat)
            diff->changes.items[kept++] = diff->changes.items[at];
    if (kept > first)
        diff->changes.count = kept;
}

void list_function_changes(struct arena *arena, struct plan_diff *diff,
                           const struct matching *matching) {
    const struct lister lister = {arena, diff, matching};
    const struct matched_side *old = &matching->old, *new = &matching->new;
    uint32_t first = diff->changes.count;
    for (uint32_t at = 0; at < new->graph->nodes.count; at++) {
        if (new->node_partners[at] == NO_INDEX)
            list_single(&lister, &diff->new, new, at);
        else
            list_pair(&lister, new->node_partners[at], at);
    }
    for (uint32_t at = 0; at < old->graph->nodes.count; at++)
        if (old->node_partners[at] == NO_INDEX)
            list_single(&lister, &diff->old, old, at);
    list_single_blocks(&lister, &diff->new, new);
    list_single_blocks(&lister, &diff->old, old);
    list_block_pairs(&lister);
    const struct function *before = old->graph->function, *after = new->graph->function;
    bool flag_differs = (before->recompile == STATED_TRUE) != (after->recompile == STATED_TRUE);
    if (flag_differs || diff->changes.count == first)
        add_changed(&lister, SUBJECT_FUNCTION,
                    (uint32_t)(before - diff->old.model->plan->functions.items),
                    (uint32_t)(after - diff->new.model->plan->functions.items),
                    ASPECT_BIT(flag_differs ? ASPECT_RECOMPILE : ASPECT_INPUTS), false);
    drop_repeats(diff, first);
}

void list_whole_function(struct arena *arena, struct plan_diff *diff,
                         const struct compared_plan *side, uint32_t function) {
    const struct lister lister = {.arena = arena, .diff = diff};
    const struct function *whole = &side->model->plan->functions.items[function];
    add_one_sided(&lister, side, SUBJECT_FUNCTION, function, false);
    for (uint32_t at = whole->first_op; at < whole->end_op; at++)
        if (op_stands_out(side, &side->model->plan->ops.items[at]))
            add_one_sided(&lister, side, SUBJECT_OPERATION, at, false);
}
