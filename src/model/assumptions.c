#include "model/cache.h"

/* A branch can at most double its work, and a matrix that turns out sparse only makes the answer
 * safer. */
static double leverage(enum assumption_kind kind) {
    return kind == ASSUMED_TAKEN ? 0.5 : kind == ASSUMED_DENSITY ? 0.25 : 1;
}

static struct bases *bases_of(struct model *model) {
    return inference_of(model)->bases;
}

/* `set`, and what the value's shape rests on; or its density too. */
static basis with_value(struct model *model, basis set, const struct value *value,
                        bool with_density) {
    struct bases *bases = bases_of(model);
    if (value->kind == VALUE_SCALAR)
        return set;
    set = unite(bases, set, unite(bases, value->rests_on[OF_ROWS], value->rests_on[OF_COLS]));
    return with_density ? unite(bases, set, value->rests_on[OF_DENSITY]) : set;
}

basis size_basis(struct model *model, uint32_t op) {
    basis all = 0;
    for (const struct execution *each = executions_of(model, op); each; each = each->next)
        for (uint32_t at = 0; at <= each->argument_count; at++)
            all = with_value(model, all, value_in(each, at), false);
    return all;
}

bool basis_has(struct model *model, basis set, const struct assumption *assumption) {
    VEC_EACH (member, *members_of(bases_of(model), set))
        if (inference_of(model)->assumptions.items[*member].key == assumption->key)
            return true;
    return false;
}

static void add_share(struct model *model, double *shares, basis set, double share) {
    VEC_EACH (member, *members_of(bases_of(model), set))
        shares[*member] += share;
}

static void share_work(struct model *model, double *shares) {
    double all = plan_work(model)->in_sequence;
    VEC_EACH (op, *executed_operations(model)) {
        for (struct task task = {model, *op}; all > 0 && next_task(&task) && task.execution;) {
            basis set = task.runs.basis;
            for (uint32_t at = 0; at <= task.execution->argument_count; at++)
                set = with_value(model, set, value_in(task.execution, at), true);
            struct work once = set ? work_of_one_run(&task.load) : (struct work){0};
            add_share(model, shares, set, work_cost(&once) * task.runs.in_sequence / all);
        }
    }
}

static void share_peak(struct model *model, double *shares) {
    const struct driver_memory *memory = plan_memory(model);
    VEC_EACH (live, memory->live)
        add_share(model, shares, with_value(model, 0, live->value, true),
                  live->bytes.likely / fmax(1, memory->peak.bytes));
}

static int weightiest_first(const void *left, const void *right) {
    const struct assumption *a = left, *b = right;
    return FIRST_ORDER(ORDER(a->is_settled, b->is_settled), ORDER(b->weight, a->weight),
                       ORDER(a->kind, b->kind), ORDER(a->op, b->op), ORDER(a->block, b->block));
}

const assumption_vec *plan_assumptions(struct model *model) {
    struct cache *cache = cache_of(model);
    if (is_script_of_hops(model->plan))
        return plan_assumptions(model_as_compiled(model));
    if (cache->assumptions)
        return cache->assumptions;
    const assumption_vec *all = &inference_of(model)->assumptions;
    assumption_vec *list = NEW(cache->arena, assumption_vec);
    double *of_work = NEW_ARRAY(cache->arena, double, all->count);
    double *of_peak = NEW_ARRAY(cache->arena, double, all->count);
    if (all->count) {
        share_work(model, of_work);
        share_peak(model, of_peak);
    }
    for (uint32_t at = 0; at < all->count; at++) {
        struct assumption assumption = all->items[at];
        if (!assumption.is_used && !assumption.is_settled)
            continue;
        double weight = fmin(1, fmax(of_work[at], of_peak[at])) * leverage(assumption.kind);
        assumption.weight = round(1e4 * weight) / 1e4;
        assumption.source = assumption.op == NO_INDEX ? source_of_block(model, assumption.block)
                                                      : source_of(model, assumption.op);
        assumption.source.last = assumption.source.first;
        VEC_PUSH(cache->arena, *list, assumption);
    }
    VEC_SORT(*list, weightiest_first);
    return cache->assumptions = list;
}

void model_settle(struct model *model, const struct settlement *settlements, uint32_t count) {
    struct settlements *settled = &model->settled;
    settled->index.arena = model->arena;
    for (uint32_t at = 0; at < count; at++) {
        if (!(settlements[at].value >= 0 && isfinite(settlements[at].value)))
            continue;
        map_put(&settled->index, settlements[at].key, settled->all.count);
        VEC_PUSH(model->arena, settled->all, settlements[at]);
    }
    model_forget(model);
}
