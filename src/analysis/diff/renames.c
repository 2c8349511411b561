/* Variables that have another name in the new plan, and are used as before. */
#include "analysis/diff/steps.h"
#include "base/hash.h"

/* A variable of one function. */
struct usage {
    symbol name;
    uint64_t text;
    uint64_t hashes[2]; /* of all its uses, and of the first: that survives an edit nearby */
    bool is_paired;
};

struct usages {
    VEC(struct usage) list; /* by first use */
    struct map by_text;
};

static uint64_t operation_hash(const struct plan *plan, const struct operation *op) {
    const struct shape *shape = op_shape(plan, op);
    return HASH(op_has(op, OPCODE_ASSIGNS) ? 0 : op->info, (uint64_t)shape->rows,
                (uint64_t)shape->cols);
}

uint64_t hash_of_operations(const struct canonical_plan *canonical, uint32_t index) {
    const struct function *function = &canonical->plan->functions.items[index];
    uint64_t hash = 0;
    VEC_RANGE (op, canonical->plan->ops, function->first_op, function->end_op)
        if (!op_is_bookkeeping(op))
            hash += operation_hash(canonical->plan, op);
    return hash;
}

static void add_uses(struct usages *usages, const struct plan *plan, const struct operation *op) {
    uint64_t position = 0;
    EACH_OPERAND (operand, plan, op) {
        const char *name = plan_text(plan, operand->name);
        position += operand->role == ROLE_INPUT && !operand->key;
        if (operand_is_hop(operand) || name_counter(name).length ||
            (operand->role != ROLE_INPUT && operand->role != ROLE_OUTPUT &&
             operand->role != ROLE_LABEL))
            continue;
        uint64_t text = hash_text(name);
        uint64_t use = HASH(operation_hash(plan, op), operand->role, operand->key ? 0 : position);
        uint32_t at = map_number(&usages->by_text, text);
        if (at == usages->list.count)
            VEC_PUSH(usages->by_text.arena, usages->list,
                     (struct usage){operand->name, text, {0, use}});
        usages->list.items[at].hashes[0] += use;
    }
}

static struct usages usages_of(struct arena *arena, const struct plan *plan, uint32_t index) {
    const struct function *function = &plan->functions.items[index];
    struct usages usages = {.by_text.arena = arena};
    VEC_RANGE (op, plan->ops, function->first_op, function->end_op)
        if (op_class_of(op) != OP_FREE)
            add_uses(&usages, plan, op);
    return usages;
}

static bool is_single(const struct usage *usage, const struct usages *others) {
    return !usage->is_paired && map_get(&others->by_text, usage->text) == NO_INDEX;
}

void find_renames(struct plan_diff *diff, uint32_t function) {
    struct arena *scratch = arena_child(diff->arena);
    struct usages was = usages_of(scratch, diff->old.plan, function);
    struct usages is = usages_of(scratch, diff->new.plan, diff->old.function_partners[function]);
    for (unsigned round = 0; round < 2; round++) {
        struct key_stacks singles = key_stacks_create(scratch, is.list.count, round > 0);
        for (uint32_t at = is.list.count; at-- > 0;)
            if (is_single(&is.list.items[at], &was))
                key_stacks_push(&singles, is.list.items[at].hashes[round], at);
        VEC_EACH (usage, was.list) {
            uint32_t at =
                is_single(usage, &is) ? key_stacks_pop(&singles, usage->hashes[round]) : NO_INDEX;
            if (at == NO_INDEX)
                continue;
            usage->is_paired = is.list.items[at].is_paired = true;
            map_put(&diff->rename_of, map_pair(function, usage->name), diff->renames.count);
            VEC_PUSH(diff->arena, diff->renames,
                     (struct rename){usage->name, is.list.items[at].name});
        }
    }
    arena_destroy(scratch);
}
