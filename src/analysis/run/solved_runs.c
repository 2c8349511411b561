/* Each loop has a factor, its trips, and each branch one, its share. A round computes the counts
 * that these imply, and moves each free factor by the mean of observed / implied over the rows
 * below it. A row that stays far off loses its say: recompilation has changed its opcodes. */
#include "analysis/run/block_times.h"

#include <math.h>

enum { MOST_ROUNDS = 400, FEWEST_ROUNDS = 30 };
#define EFFORT 2e7      /* blocks and sites, times rounds */
#define DAMPING 0.5     /* nested loops all move at once */
#define FIRST_SPREAD 8. /* of log(observed / implied), at which a row has half its say */
#define LAST_SPREAD 0.1
#define RAREST 1e-9
#define MOST_RUNS 1e15

struct factor {
    double value, most;
    bool is_free;
};

/* Of the rows below a block, for each time that it is entered. */
struct pull {
    double observed, implied;
};

struct solver {
    struct model *model;
    const struct plan *plan;
    const struct call_graph *calls;
    counted_row_vec rows;
    index_vec *callees;     /* per block, but for recursive calls */
    struct factor *factors; /* per block: runs of its children, for each time it is entered */
    double *entries, *runs; /* per block; they differ for a while loop's condition */
    double *calls_of, *counted_calls; /* per function; the latter 0 where no row tells */
    struct pull *own, *body, *of_function;
};

/* For a loop, that is not how often its condition runs. */
static double planned_entries(struct model *model, uint32_t block) {
    double entries = 0;
    if (!block_is_loop(&model->plan->blocks.items[block]))
        return block_runs(model, block).count;
    for (const struct loop_trips *each = trips_of(model, block); each; each = each->next)
        entries += each->entries.count;
    return entries;
}

static struct factor loop_factor(struct model *model, uint32_t block, bool ended_early) {
    double entries = planned_entries(model, block), trips = 0;
    enum certainty worst = CERTAINTY_KNOWN;
    for (const struct loop_trips *each = trips_of(model, block); each; each = each->next) {
        trips += each->entries.count * each->trips;
        worst = each->certainty > worst ? each->certainty : worst;
    }
    if (entries <= 0)
        return (struct factor){ASSUMED_TRIPS, MOST_RUNS, true};
    double mean = fmin(trips / entries, MOST_RUNS);
    return (struct factor){mean, worst == CERTAINTY_UNKNOWN ? MOST_RUNS : mean,
                           worst > CERTAINTY_INFERRED || ended_early};
}

static struct factor branch_factor(struct model *model, uint32_t block, uint32_t other) {
    const struct block *blocks = model->plan->blocks.items;
    double entries = planned_entries(model, block), share = 0.5;
    if (entries > 0 && blocks[block].end > block + 1)
        share = fmin(planned_entries(model, block + 1) / entries, 1);
    else if (entries > 0 && other != NO_INDEX && blocks[other].end > other + 1)
        share = 1 - fmin(planned_entries(model, other + 1) / entries, 1);
    return (struct factor){share, 1, share > 0 && share < 1};
}

static void start_block(struct arena *scratch, struct solver *solver, uint32_t at,
                        bool ended_early) {
    const struct block *block = &solver->plan->blocks.items[at];
    const struct call_node *nodes = solver->calls->nodes;
    VEC_RANGE (op, solver->plan->ops, block->first_op, block->end_op) {
        uint32_t callee = op_callee(solver->plan, op);
        if (callee != NO_INDEX && !(nodes[callee].recursive && nodes[block->function].recursive))
            VEC_PUSH(scratch, solver->callees[at], callee);
    }
    if (block_is_loop(block))
        solver->factors[at] = loop_factor(solver->model, at, ended_early);
    if (block->kind != BLOCK_IF)
        return;
    uint32_t other = block_else(solver->plan, at);
    solver->factors[at] = branch_factor(solver->model, at, other);
    if (other != NO_INDEX)
        solver->factors[other].value = 1 - solver->factors[at].value;
}

/* Calls that no plan shows, recursive ones and those of eval(), are known only by their row. */
static void imply_runs(struct solver *solver) {
    const struct plan *plan = solver->plan;
    memset(solver->calls_of, 0, plan->functions.count * sizeof *solver->calls_of);
    solver->calls_of[plan->main] = 1;
    for (uint32_t rank = plan->functions.count; rank-- > 0;) {
        uint32_t index = solver->calls->callees_first[rank];
        const struct function *function = &plan->functions.items[index];
        const struct call_node *node = &solver->calls->nodes[index];
        if (node->recursive || !node->reachable)
            solver->calls_of[index] = fmax(solver->calls_of[index], solver->counted_calls[index]);
        for (uint32_t at = function->first_block; at < function->end_block; at++) {
            const struct block *block = &plan->blocks.items[at];
            solver->entries[at] =
                block->parent == NO_INDEX
                    ? solver->calls_of[index]
                    : fmin(solver->entries[block->parent] * solver->factors[block->parent].value,
                           MOST_RUNS);
            solver->runs[at] = solver->entries[at] *
                               (block->kind == BLOCK_WHILE ? solver->factors[at].value + 1 : 1);
            VEC_EACH (callee, solver->callees[at])
                solver->calls_of[*callee] += solver->runs[at];
        }
    }
}

static void weigh_rows(struct solver *solver, double spread) {
    memset(solver->own, 0, solver->plan->blocks.count * sizeof *solver->own);
    VEC_EACH (row, solver->rows) {
        double implied = 0, observed = (double)row->hitter->count;
        VEC_EACH (site, row->sites)
            if (site->model == solver->model && !site->is_fused)
                implied += solver->runs[site->block] * site->op_count;
        if (implied <= 0 || observed <= 0)
            continue;
        double error = log(observed / implied) / spread;
        double say = 1 / fmax(implied, observed) / (1 + error * error);
        VEC_EACH (site, row->sites) {
            solver->own[site->block].observed += say * site->op_count * observed / implied;
            solver->own[site->block].implied += say * site->op_count;
        }
    }
}

static void add_pull(struct pull *sum, struct pull part, double times) {
    sum->observed += part.observed * times;
    sum->implied += part.implied * times;
}

static void gather_pulls(struct solver *solver) {
    const struct plan *plan = solver->plan;
    memset(solver->body, 0, plan->blocks.count * sizeof *solver->body);
    memset(solver->of_function, 0, plan->functions.count * sizeof *solver->of_function);
    for (uint32_t rank = 0; rank < plan->functions.count; rank++) {
        uint32_t index = solver->calls->callees_first[rank];
        const struct function *function = &plan->functions.items[index];
        for (uint32_t at = function->end_block; at-- > function->first_block;) {
            const struct block *block = &plan->blocks.items[at];
            struct pull pull = solver->own[at];
            VEC_EACH (callee, solver->callees[at])
                add_pull(&pull, solver->of_function[*callee], 1);
            if (block->kind == BLOCK_WHILE)
                add_pull(&solver->body[at], pull, 1);
            add_pull(&pull, solver->body[at], solver->factors[at].value);
            add_pull(block->parent == NO_INDEX ? &solver->of_function[index]
                                               : &solver->body[block->parent],
                     pull, 1);
        }
    }
}

static double step_of(struct pull pull) {
    return pull.implied > 0 && isfinite(pull.observed) ? pow(pull.observed / pull.implied, DAMPING)
                                                       : 1;
}

static void move_factors(struct solver *solver) {
    const struct plan *plan = solver->plan;
    for (uint32_t at = 0; at < plan->blocks.count; at++) {
        struct factor *factor = &solver->factors[at];
        if (!factor->is_free)
            continue;
        double moved = factor->value * step_of(solver->body[at]);
        uint32_t other = plan->blocks.items[at].kind == BLOCK_IF ? block_else(plan, at) : NO_INDEX;
        if (other != NO_INDEX)
            moved /= moved + (1 - factor->value) * step_of(solver->body[other]);
        factor->value = fmin(fmax(moved, RAREST), factor->most);
        if (other != NO_INDEX)
            solver->factors[other].value = 1 - factor->value;
    }
}

double *solve_runs(struct arena *arena, struct model *model, counted_row_vec rows,
                   bool ended_early) {
    struct arena *scratch = arena_child(arena);
    uint32_t blocks = model->plan->blocks.count, functions = model->plan->functions.count;
    struct solver solver = {model,
                            model->plan,
                            plan_calls(model),
                            rows,
                            .callees = NEW_ARRAY(scratch, index_vec, blocks),
                            .factors = NEW_ARRAY(scratch, struct factor, blocks),
                            .entries = NEW_ARRAY(scratch, double, blocks),
                            .runs = NEW_ARRAY(arena, double, blocks),
                            .calls_of = NEW_ARRAY(scratch, double, functions),
                            .counted_calls = NEW_ARRAY(scratch, double, functions),
                            .own = NEW_ARRAY(scratch, struct pull, blocks),
                            .body = NEW_ARRAY(scratch, struct pull, blocks),
                            .of_function = NEW_ARRAY(scratch, struct pull, functions)};
    double size = blocks;
    VEC_EACH (row, rows) {
        size += row->sites.count;
        if (row->hitter->function != NO_INDEX)
            solver.counted_calls[row->hitter->function] = fmax(0, (double)row->hitter->count);
    }
    for (uint32_t at = 0; at < blocks; at++)
        start_block(scratch, &solver, at, ended_early);
    uint32_t rounds = (uint32_t)fmax(FEWEST_ROUNDS, fmin(MOST_ROUNDS, EFFORT / (size + 1)));
    for (uint32_t round = 0; round < rounds; round++) {
        imply_runs(&solver);
        weigh_rows(&solver, FIRST_SPREAD * pow(LAST_SPREAD / FIRST_SPREAD, (double)round / rounds));
        gather_pulls(&solver);
        move_factors(&solver);
    }
    imply_runs(&solver);
    arena_destroy(scratch);
    return solver.runs;
}
