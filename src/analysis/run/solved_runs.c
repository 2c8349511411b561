/* Each loop has a factor, its trips, and each branch one, its share. A round computes the counts
 * that these imply, and moves each free factor by the mean of observed / implied over the rows
 * below it. A row that stays far off loses its say: recompilation has changed its opcodes. */
#include "analysis/run/solved_runs.h"

#include <math.h>

#include "model/model.h"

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
    const struct call_graph *calls;
    counted_row_vec rows;
    struct factor *factors; /* per block: runs of its children, for each time it is entered */
    double *entries, *runs; /* per block; they differ for a while loop's condition */
    double *calls_of, *counted_calls; /* per function; the latter 0 where no row tells */
    struct pull *own, *body, *of_function;
};

static struct factor loop_factor(struct model *model, uint32_t block, bool ended_early) {
    double entries = 0, trips = 0;
    enum certainty worst = CERTAINTY_KNOWN;
    for (const struct loop_trips *each = trips_of(model, block); each; each = each->next) {
        entries += each->entries.count;
        trips += each->entries.count * each->trips;
        worst = each->certainty > worst ? each->certainty : worst;
    }
    if (entries <= 0)
        return (struct factor){ASSUMED_TRIPS, MOST_RUNS, true};
    double mean = fmin(trips / entries, MOST_RUNS);
    return (struct factor){mean, worst == CERTAINTY_UNKNOWN ? MOST_RUNS : mean,
                           worst > CERTAINTY_INFERRED || ended_early};
}

static struct factor branch_factor(struct model *model, uint32_t block) {
    const struct plan *plan = model->plan;
    uint32_t other = block_else(plan, block);
    double entries = block_runs(model, block).count, share = 0.5;
    bool has_body = plan->blocks.items[block].end > block + 1;
    uint32_t witness = has_body ? block + 1 : other + 1;
    if (entries > 0 &&
        (has_body || (other != NO_INDEX && plan->blocks.items[other].end > witness))) {
        const struct loop_trips *trips = trips_of(model, witness);
        double taken = 0;
        for (; trips; trips = trips->next)
            taken += trips->entries.count;
        taken =
            block_is_loop(&plan->blocks.items[witness]) ? taken : block_runs(model, witness).count;
        share = has_body ? fmin(taken / entries, 1) : 1 - fmin(taken / entries, 1);
    }
    return (struct factor){share, 1, share > 0 && share < 1};
}

static void start_factors(struct solver *solver, bool ended_early) {
    struct model *model = solver->model;
    for (uint32_t at = 0; at < model->plan->blocks.count; at++) {
        const struct block *block = &model->plan->blocks.items[at];
        if (block_is_loop(block))
            solver->factors[at] = loop_factor(model, at, ended_early);
        if (block->kind != BLOCK_IF)
            continue;
        solver->factors[at] = branch_factor(model, at);
        if (block_else(model->plan, at) != NO_INDEX)
            solver->factors[block_else(model->plan, at)].value = 1 - solver->factors[at].value;
    }
}

/* The callee, unless the call is recursive or there is none. */
static uint32_t plain_callee(const struct solver *solver, uint32_t op) {
    const struct plan *plan = solver->model->plan;
    uint32_t callee = op_class_of(&plan->ops.items[op]) == OP_CALL
                          ? op_callee(plan, &plan->ops.items[op])
                          : NO_INDEX;
    const struct call_node *nodes = solver->calls->nodes;
    return callee != NO_INDEX && nodes[callee].recursive &&
                   nodes[function_of_op(plan, op)].recursive
               ? NO_INDEX
               : callee;
}

/* Calls that no plan shows, recursive ones and those of eval(), are known only by their row. */
static void imply_runs(struct solver *solver, const index_vec *callees) {
    const struct plan *plan = solver->model->plan;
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
            VEC_EACH (callee, callees[at])
                solver->calls_of[*callee] += solver->runs[at];
        }
    }
}

static uint32_t block_of_site(const struct site *site) {
    return site->model->plan->ops.items[site->op].block;
}

static void weigh_rows(struct solver *solver, double spread) {
    memset(solver->own, 0, solver->model->plan->blocks.count * sizeof *solver->own);
    VEC_EACH (row, solver->rows) {
        double implied = 0, observed = (double)row->hitter->count;
        if (row->sites.count && row->sites.items->is_fused)
            continue;
        VEC_EACH (site, row->sites)
            implied += site->model == solver->model
                           ? solver->runs[block_of_site(site)] * site->op_count
                           : 0;
        if (implied <= 0 || observed <= 0)
            continue;
        double error = log(observed / implied) / spread;
        double say = 1 / fmax(implied, observed) / (1 + error * error);
        VEC_EACH (site, row->sites) {
            if (site->model->plan != solver->model->plan)
                continue;
            solver->own[block_of_site(site)].observed += say * site->op_count * observed / implied;
            solver->own[block_of_site(site)].implied += say * site->op_count;
        }
    }
}

static void add_pull(struct pull *sum, struct pull part, double times) {
    sum->observed += part.observed * times;
    sum->implied += part.implied * times;
}

static void gather_pulls(struct solver *solver, const index_vec *callees) {
    const struct plan *plan = solver->model->plan;
    memset(solver->body, 0, plan->blocks.count * sizeof *solver->body);
    memset(solver->of_function, 0, plan->functions.count * sizeof *solver->of_function);
    for (uint32_t rank = 0; rank < plan->functions.count; rank++) {
        uint32_t index = solver->calls->callees_first[rank];
        const struct function *function = &plan->functions.items[index];
        for (uint32_t at = function->end_block; at-- > function->first_block;) {
            const struct block *block = &plan->blocks.items[at];
            struct pull pull = solver->own[at];
            VEC_EACH (callee, callees[at])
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
    const struct plan *plan = solver->model->plan;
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

static index_vec *callees_by_block(struct arena *arena, const struct solver *solver) {
    index_vec *callees = NEW_ARRAY(arena, index_vec, solver->model->plan->blocks.count);
    for (uint32_t op = 0; op < solver->model->plan->ops.count; op++)
        if (plain_callee(solver, op) != NO_INDEX)
            VEC_PUSH(arena, callees[solver->model->plan->ops.items[op].block],
                     plain_callee(solver, op));
    return callees;
}

double *solve_runs(struct arena *arena, struct model *model, counted_row_vec rows,
                   bool ended_early) {
    struct arena *scratch = arena_child(arena);
    uint32_t blocks = model->plan->blocks.count, functions = model->plan->functions.count;
    struct solver solver = {model,
                            plan_calls(model),
                            rows,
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
        if (row->function != NO_INDEX)
            solver.counted_calls[row->function] = fmax(0, (double)row->hitter->count);
    }
    const index_vec *callees = callees_by_block(scratch, &solver);
    start_factors(&solver, ended_early);
    uint32_t rounds = (uint32_t)fmax(FEWEST_ROUNDS, fmin(MOST_ROUNDS, EFFORT / (size + 1)));
    for (uint32_t round = 0; round < rounds; round++) {
        imply_runs(&solver, callees);
        weigh_rows(&solver, FIRST_SPREAD * pow(LAST_SPREAD / FIRST_SPREAD, (double)round / rounds));
        gather_pulls(&solver, callees);
        move_factors(&solver);
    }
    imply_runs(&solver, callees);
    arena_destroy(scratch);
    return solver.runs;
}
