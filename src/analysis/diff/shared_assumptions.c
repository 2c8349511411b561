/* Which assumptions of two plans are about the same thing. */
#include "analysis/diff/steps.h"

/* A baseline has no text to know a site by, so it goes by its place in the old plan. 0 if it has no
 * partner. */
static uint64_t site_key(const struct compared_plan *side, const struct assumption *assumption) {
    bool is_block = assumption->op == NO_INDEX;
    uint32_t site = is_block ? assumption->block : assumption->op;
    uint32_t partner = (is_block ? side->block_partners : side->op_partners)[site];
    return partner == NO_INDEX ? 0 : map_pair(assumption->kind + 1, side->is_new ? partner : site);
}

/* The side's model, or another that knows what only the other side states. */
static struct model *learn_from_other(struct arena *arena, const struct compared_plan *side) {
    const assumption_vec *others = plan_assumptions(side->other->judged);
    struct map stated = {arena};
    VEC_EACH (other, *others)
        if (other->is_settled)
            map_put(&stated, site_key(side->other, other), VEC_INDEX(*others, other));
    VEC(struct settlement) learnt = {0};
    VEC_EACH (own, *plan_assumptions(side->judged)) {
        uint64_t key = own->is_settled ? 0 : site_key(side, own);
        uint32_t at = key ? map_get(&stated, key) : NO_INDEX;
        if (at != NO_INDEX)
            VEC_PUSH(arena, learnt,
                     (struct settlement){own->key, fmin(others->items[at].value, own->most)});
    }
    if (!learnt.count)
        return side->judged;
    struct model *model = model_create(arena, side->judged->plan);
    model_settle(model, learnt.items, learnt.count);
    return model;
}

void share_assumptions(struct plan_diff *diff) {
    struct model *old = learn_from_other(diff->arena, &diff->old);
    diff->new.judged = learn_from_other(diff->arena, &diff->new);
    diff->old.judged = old;
}

bool are_guesses_shared(const struct compared_plan *side, basis set) {
    if (!is_guess(set))
        return true;
    VEC_EACH (own, *plan_assumptions(side->judged)) {
        if (!basis_has(side->judged, set, own))
            continue;
        uint64_t key = site_key(side, own);
        bool is_shared = false;
        VEC_EACH (other, *plan_assumptions(side->other->judged))
            is_shared |= key && key == site_key(side->other, other);
        if (!is_shared)
            return false;
    }
    return true;
}
