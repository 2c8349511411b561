/* The changes inside one function, before they are judged. */
#include "analysis/diff/steps.h"

bool leads_to_spark(const struct compared_plan *side, const struct operation *op) {
    uint32_t callee = op_class_of(op) == OP_CALL ? op_callee(side->plan, op) : NO_INDEX;
    return (op_is_distributed(op) && !op_is_bookkeeping(op)) ||
           (callee != NO_INDEX && side->function_partners[callee] != NO_INDEX &&
            side->reaches_distributed[callee]);
}

/* The innermost loop or branch that a block is, or lies in. */
static uint32_t control_around(const struct compared_plan *side, uint32_t block) {
    return block_at(side, block)->kind == BLOCK_GENERIC ? block_at(side, block)->parent : block;
}

/* The change of that loop or branch speaks for all it holds. */
static bool in_single_control(const struct compared_plan *side, uint32_t block) {
    uint32_t control = block == NO_INDEX ? NO_INDEX : control_around(side, block);
    return control != NO_INDEX && side->block_partners[control] == NO_INDEX;
}

static bool in_same_control(const struct plan_diff *diff, uint32_t old, uint32_t new) {
    uint32_t before = control_around(&diff->old, old);
    uint32_t after = control_around(&diff->new, new);
    return before == NO_INDEX || after == NO_INDEX ? before == after
                                                   : diff->old.block_partners[before] == after;
}

/* TRead and the createvar of a file only introduce a name, unless the hop is a checkpoint. */
static bool only_introduces(const struct operation *op) {
    return (op_class_of(op) == OP_LOAD || op_class_of(op) == OP_DECLARE) &&
           !(op->flags & OPERATION_CHECKPOINT);
}

/* Whether an input comes from an operation that is listed as added or removed. */
static bool is_listed_source(const struct compared_plan *side, const struct value_input *input) {
    return input->node != NO_INDEX && side->node_partners[input->node] == NO_INDEX &&
           !only_introduces(node_op(side->graph, input->node));
}

static bool is_variable(const struct compared_plan *side, const struct value_input *input) {
    return input->node == NO_INDEX || op_class_of(node_op(side->graph, input->node)) == OP_LOAD;
}

/* Whether the source shares its block with the reader here, but not on the other side, where
 * `reader` then has to take it from a variable. */
static bool source_was_parted(const struct compared_plan *side, const struct value_input *input,
                              uint32_t reader) {
    const struct compared_plan *other = side->other;
    uint32_t partner = input->node == NO_INDEX ? NO_INDEX : side->node_partners[input->node];
    return partner != NO_INDEX && !is_variable(side, input) &&
           node_op(side->graph, input->node)->block ==
               node_op(side->graph, other->node_partners[reader])->block &&
           node_op(other->graph, partner)->block != node_op(other->graph, reader)->block;
}

/* The variable that an input reads, through a TRead; 0 if it reads none. */
static uint64_t variable_of(const struct compared_plan *side, const struct value_input *input) {
    if (input->node == NO_INDEX)
        return input->name;
    const struct value_node *load = &side->graph->nodes.items[input->node];
    if (!is_variable(side, input) || load->first_input == load->end_input)
        return 0;
    const struct value_input *name = &side->graph->inputs.items[load->first_input];
    return name->node == NO_INDEX ? name->name : 0;
}

static bool reads_the_same(const struct plan_diff *diff, const struct value_input *before,
                           const struct value_input *after) {
    uint64_t variable = variable_of(&diff->old, before);
    if (variable || before->node == NO_INDEX || after->node == NO_INDEX)
        return variable == variable_of(&diff->new, after) &&
               (variable || before->node == after->node);
    /* Equal values may have been paired crosswise. */
    const struct value_node *olds = diff->old.graph->nodes.items;
    uint32_t partner = diff->new.node_partners[after->node];
    uint64_t value = olds[before->node].value;
    return before->name == after->name &&
           (value == diff->new.graph->nodes.items[after->node].value ||
            (partner != NO_INDEX && value == olds[partner].value));
}

/* Whether it reads something else, and no added or removed operation accounts for that. */
static bool is_rewired(const struct plan_diff *diff, uint32_t old_node, uint32_t new_node) {
    const struct compared_plan *old = &diff->old, *new = &diff->new;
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
        if (!reads_the_same(diff, before, after) && !is_listed_source(old, before) &&
            !is_listed_source(new, after) &&
            !(is_variable(new, after) && source_was_parted(old, before, new_node)) &&
            !(is_variable(old, before) && source_was_parted(new, after, old_node)))
            return true;
    }
    return false;
}

/* Going to or from a block without a partner only means that a block was cut or joined. */
static bool changed_place(const struct plan_diff *diff, uint32_t old, uint32_t new) {
    uint32_t partner = diff->old.block_partners[old];
    bool have_partners = partner != NO_INDEX && diff->new.block_partners[new] != NO_INDEX;
    return !in_same_control(diff, old, new) || (have_partners && partner != new);
}

bool is_restated(const struct plan_diff *diff, enum assumption_kind kind, uint32_t old,
                 uint32_t new) {
    const struct stated_fact *was = fact_about(diff->old.judged->plan, kind, old);
    const struct stated_fact *is = fact_about(diff->new.judged->plan, kind, new);
    for (uint32_t at = 0; was && is && at < smaller(was->count, is->count); at++)
        if (was->values[at] != is->values[at] &&
            (kind != ASSUMED_CLASSES || (was->values[at] && is->values[at])))
            return true;
    return false;
}

static unsigned aspect_of_facts(const struct plan_diff *diff, bool is_block, uint32_t old,
                                uint32_t new) {
    for (enum assumption_kind kind = 0; kind < ASSUMPTION_KIND_COUNT; kind++)
        if (is_about_block(kind) == is_block && is_restated(diff, kind, old, new))
            return ASPECT_BIT(ASPECT_FACTS);
    return 0;
}

static unsigned aspects_of(const struct plan_diff *diff, uint32_t old, uint32_t new) {
    const struct value_node *was = &diff->old.graph->nodes.items[old];
    const struct value_node *is = &diff->new.graph->nodes.items[new];
    const struct operation *before = node_op(diff->old.graph, old);
    const struct operation *after = node_op(diff->new.graph, new);
    unsigned aspects = aspect_of_facts(diff, false, was->op, is->op);
    aspects |= changed_place(diff, before->block, after->block) ? ASPECT_BIT(ASPECT_PLACE) : 0;
    if (was->value == is->value)
        return aspects;
    aspects |= before->exec != after->exec ? ASPECT_BIT(ASPECT_EXEC) : 0;
    aspects |= was->action != is->action ? ASPECT_BIT(ASPECT_OPCODE) : 0;
    aspects |= was->literals != is->literals ? ASPECT_BIT(ASPECT_LITERALS) : 0;
    aspects |= was->size != is->size ? ASPECT_BIT(ASPECT_SIZE) : 0;
    aspects |= is_rewired(diff, old, new) ? ASPECT_BIT(ASPECT_INPUTS) : 0;
    /* Another backend or operator brings its own options. */
    if (before->flags != after->flags ||
        (was->words != is->words && before->exec == after->exec && was->action == is->action))
        aspects |= ASPECT_BIT(ASPECT_OPTIONS);
    return aspects;
}

static void list_pair(struct plan_diff *diff, uint32_t old, uint32_t new) {
    uint32_t old_op = diff->old.graph->nodes.items[old].op;
    uint32_t new_op = diff->new.graph->nodes.items[new].op;
    diff->old.op_partners[old_op] = new_op;
    diff->new.op_partners[new_op] = old_op;
    unsigned aspects = aspects_of(diff, old, new);
    if (!aspects)
        return;
    const struct operation *before = node_op(diff->old.graph, old);
    const struct operation *after = node_op(diff->new.graph, new);
    if (aspects == ASPECT_BIT(ASPECT_PLACE) && !leads_to_spark(&diff->new, after) &&
        (in_single_control(&diff->old, before->block) ||
         in_single_control(&diff->new, after->block)))
        return;
    const unsigned inherited =
        ASPECT_BIT(ASPECT_EXEC) | ASPECT_BIT(ASPECT_SIZE) | ASPECT_BIT(ASPECT_PLACE);
    add_change(diff, SUBJECT_OPERATION, old_op, new_op, aspects)->is_repeat =
        op_is_bookkeeping(after) && op_class_of(after) != OP_DECLARE && !(aspects & ~inherited);
}

static void list_single(struct plan_diff *diff, const struct compared_plan *side, uint32_t index) {
    const struct value_node *node = &side->graph->nodes.items[index];
    const struct operation *op = node_op(side->graph, index);
    if (in_single_control(side, op->block) && !leads_to_spark(side, op))
        return;
    bool names_listed = op_is_bookkeeping(op) && node->first_input < node->end_input &&
                        is_listed_source(side, &side->graph->inputs.items[node->first_input]);
    add_single(diff, side, SUBJECT_OPERATION, node->op)->is_repeat =
        only_introduces(op) || names_listed;
}

static void list_singles(struct plan_diff *diff, const struct compared_plan *side) {
    const struct function *function = side->graph->function;
    for (uint32_t at = 0; at < side->graph->nodes.count; at++)
        if (side->node_partners[at] == NO_INDEX)
            list_single(diff, side, at);
    for (uint32_t at = function->first_block; at < function->end_block; at++) {
        const struct block *block = block_at(side, at);
        if (side->block_partners[at] != NO_INDEX || !value_block_at(side->graph, at)->hash ||
            in_single_control(side, block->parent))
            continue;
        add_single(diff, side, SUBJECT_BLOCK, at)->is_repeat = block->kind == BLOCK_GENERIC;
        /* An ELSE comes and goes with its IF, which is the sibling before it. */
        if (block->kind == BLOCK_IF && block_else(side->plan, at) != NO_INDEX)
            at = block_else(side->plan, at);
    }
}

/* The old place of a block that only runs earlier or later than it did, else NO_INDEX. */
static uint32_t reordered_from(const struct plan_diff *diff, uint32_t block) {
    const struct value_block *values = value_block_at(diff->new.graph, block);
    if (block_at(&diff->new, block)->kind != BLOCK_GENERIC || !values->hash)
        return NO_INDEX;
    uint32_t partner = diff->new.node_partners[values->end_node - 1];
    if (values->first_node == values->end_node || partner == NO_INDEX)
        return NO_INDEX;
    uint32_t old = node_op(diff->old.graph, partner)->block;
    bool whole = diff->old.block_partners[old] == NO_INDEX &&
                 value_block_at(diff->old.graph, old)->hash == values->hash;
    return whole && in_same_control(diff, old, block) ? old : NO_INDEX;
}

static bool recompiles_differently(uint8_t before, uint8_t after) {
    return (before == STATED_TRUE) != (after == STATED_TRUE);
}

static void list_block_pair(struct plan_diff *diff, uint32_t new) {
    uint32_t partner = diff->new.block_partners[new];
    uint32_t old = partner == NO_INDEX ? reordered_from(diff, new) : partner;
    if (old == NO_INDEX)
        return;
    const struct block *was = block_at(&diff->old, old), *is = block_at(&diff->new, new);
    unsigned aspects = aspect_of_facts(diff, true, old, new);
    if (partner == NO_INDEX)
        aspects |= ASPECT_BIT(ASPECT_PLACE);
    else if (was->kind != is->kind)
        aspects |= ASPECT_BIT(ASPECT_OPCODE);
    else if (is->kind == BLOCK_GENERIC && recompiles_differently(was->recompile, is->recompile))
        aspects |= ASPECT_BIT(ASPECT_RECOMPILE);
    if (aspects)
        add_change(diff, SUBJECT_BLOCK, old, new, aspects);
}

static void drop_repeats(struct plan_diff *diff, uint32_t first) {
    uint32_t kept = first;
    for (uint32_t at = first; at < diff->changes.count; at++)
        if (!diff->changes.items[at].is_repeat)
            diff->changes.items[kept++] = diff->changes.items[at];
    if (kept > first)
        diff->changes.count = kept;
}

void list_function_changes(struct plan_diff *diff) {
    const struct compared_plan *old = &diff->old, *new = &diff->new;
    const struct function *before = old->graph->function, *after = new->graph->function;
    uint32_t first = diff->changes.count;
    for (uint32_t at = 0; at < new->graph->nodes.count; at++)
        if (new->node_partners[at] != NO_INDEX)
            list_pair(diff, new->node_partners[at], at);
    list_singles(diff, new);
    list_singles(diff, old);
    for (uint32_t at = after->first_block; at < after->end_block; at++)
        list_block_pair(diff, at);
    bool flag_differs = recompiles_differently(before->recompile, after->recompile);
    if (flag_differs || (diff->changes.count == first && old->graph->hash != new->graph->hash))
        add_change(diff, SUBJECT_FUNCTION, VEC_INDEX(diff->old.plan->functions, before),
                   VEC_INDEX(diff->new.plan->functions, after),
                   ASPECT_BIT(flag_differs ? ASPECT_RECOMPILE : ASPECT_INPUTS));
    drop_repeats(diff, first);
}

void list_whole_function(struct plan_diff *diff, const struct compared_plan *side,
                         uint32_t function) {
    const struct function *whole = &side->plan->functions.items[function];
    add_single(diff, side, SUBJECT_FUNCTION, function);
    for (uint32_t at = whole->first_op; at < whole->end_op; at++)
        if (leads_to_spark(side, &side->plan->ops.items[at]))
            add_single(diff, side, SUBJECT_OPERATION, at);
}
