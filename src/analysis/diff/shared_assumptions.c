#include "analysis/diff/shared_assumptions.h"

#include "base/hash.h"
#include "base/map.h"

/* A baseline has no text to know a site by. So it is known by its partner in the old plan, and in
 * an unchanged function by its place among those of its kind. 0 if it has no partner. */
static uint64_t site_key(const struct plan_diff *diff, enum side side,
                         const struct assumption *assumption) {
    const struct compared_plan *own = diff_side(diff, side);
    const struct plan *plan = own->model->plan;
    bool is_block = assumption->op == NO_INDEX;
    uint32_t site = is_block ? assumption->block : assumption->op;
    uint32_t at = is_block ? plan->blocks.items[site].function : function_of_op(plan, site);
    if (own->function_partners[at] == NO_INDEX)
        return 0;
    uint32_t old_function = side == SIDE_OLD ? at : own->function_partners[at];
    if (own->function_changed[at]) {
        uint32_t partner = (is_block ? own->block_partners : own->op_partners)[site];
        return partner == NO_INDEX
                   ? 0
                   : HASH(assumption->kind, old_function, side == SIDE_OLD ? site : partner);
    }
    const struct function *function = &plan->functions.items[at];
    uint32_t earlier = 0;
    for (uint32_t other = is_block ? function->first_block : function->first_op; other < site;
         other++)
        earlier += is_site(plan, assumption->kind, other);
    return HASH(assumption->kind, old_function, earlier);
}

typedef VEC(struct settlement) settlement_vec;

static settlement_vec stated_by_other(struct arena *arena, const struct plan_diff *diff,
                                      enum side side) {
    const assumption_vec *others = plan_assumptions(diff_side(diff, other_side(side))->model);
    struct map stated = {.arena = arena};
    for (uint32_t at = 0; at < others->count; at++)
        if (others->items[at].is_settled)
            map_put(&stated, site_key(diff, other_side(side), &others->items[at]), at);
    settlement_vec settlements = {0};
    if (!stated.count)
        return settlements;
    VEC_EACH (own, *plan_assumptions(diff_side(diff, side)->model)) {
        uint64_t key = own->is_settled ? 0 : site_key(diff, side, own);
        uint32_t at = key ? map_get(&stated, key) : NO_INDEX;
        if (at != NO_INDEX)
            VEC_PUSH(arena, settlements,
                     (struct settlement){own->key, fmin(others->items[at].value, own->most)});
    }
    return settlements;
}

void share_assumptions(struct arena *arena, struct plan_diff *diff) {
    struct compared_plan *sides[SIDE_COUNT] = {&diff->old, &diff->new};
    settlement_vec learnt[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++)
        learnt[side] = stated_by_other(arena, diff, side);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        if (!learnt[side].count)
            continue;
        struct model *own = model_create(arena, sides[side]->model->plan);
        model_settle(own, learnt[side].items, learnt[side].count);
        sides[side]->model = sides[side]->judged = own;
    }
}

bool are_guesses_shared(const struct plan_diff *diff, enum side side, basis set) {
    if (!is_guess(set))
        return true;
    struct model *model = diff_side(diff, side)->model;
    VEC_EACH (own, *plan_assumptions(model)) {
        if (!basis_has(model, set, own))
            continue;
        uint64_t key = site_key(diff, side, own);
        bool is_shared = false;
        VEC_EACH (other, *plan_assumptions(diff_side(diff, other_side(side))->model))
            is_shared |=
                key && other->kind == own->kind && key == site_key(diff, other_side(side), other);
        if (!is_shared)
            return false;
    }
    return true;
}
