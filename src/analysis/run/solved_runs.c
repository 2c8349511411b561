/* Each loop has a factor, its trips, and each branch one, its share. A round computes the counts
 * that these imply, and moves each free factor by the mean of observed / implied over the rows
 * below it. A row that stays far off loses its say: recompilation has changed its opcodes. */
#include "analysis/run/run.h"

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

struct solved_block {
    index_vec callees;    /* but for recursive calls */
    struct factor factor; /* runs of its children, for each time that it is entered */
    double entries;       /* its runs are more for a while loop's condition */
    struct pull own, body;
    struct solved_block *other; /* the ELSE of an IF, or NULL */
};

struct solved_function {
    double calls, counted_calls; /* the latter 0 where no row tells */
    struct pull body;
};

struct solver {
    struct model *model;
    const struct call_graph *calls;
    struct solved_block *blocks;
    struct solved_function *functions;
    double *runs;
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
    const struct plan *plan = solver->model->plan;
    const struct block *block = &plan->blocks.items[at];
    const struct call_node *nodes = solver->calls->nodes;
    struct solved_block *solved = &solver->blocks[at];
    VEC_RANGE (op, plan->ops, block->first_op, block->end_op) {
        uint32_t callee = op_callee(plan, op);
        if (callee != NO_INDEX && !(nodes[callee].recursive && nodes[block->function].recursive))
            VEC_PUSH(scratch, solved->callees, callee);
    }
    uint32_t other = block->kind == BLOCK_IF ? block_else(plan, at) : NO_INDEX;
    if (block_is_loop(block))
        solved->factor = loop_factor(solver->model, at, ended_early);
    else if (block->kind == BLOCK_IF)
        solved->factor = branch_factor(solver->model, at, other);
    solved->other = other == NO_INDEX ? NULL : &solver->blocks[other];
    if (solved->other)
        solved->other->factor.value = 1 - solved->factor.value;
}

/* Starts a round: it also clears the pulls. */
static void imply_runs(struct solver *solver) {
    const struct plan *plan = solver->model->plan;
    for (uint32_t at = 0; at < plan->functions.count; at++)
        solver->functions[at] =
            (struct solved_function){at == plan->main, solver->functions[at].counted_calls};
    for (uint32_t rank = plan->functions.count; rank-- > 0;) {
        uint32_t index = solver->calls->callees_first[rank];
        const struct function *function = &plan->functions.items[index];
        struct solved_function *around = &solver->functions[index];
        /* Calls that no plan shows, recursive ones and those of eval(), have only their row. */
        if (solver->calls->nodes[index].recursive || !solver->calls->nodes[index].reachable)
            around->calls = fmax(around->calls, around->counted_calls);
        for (uint32_t at = function->first_block; at < function->end_block; at++) {
            const struct block *block = &plan->blocks.items[at];
            struct solved_block *solved = &solver->blocks[at];
            const struct solved_block *parent =
                block->parent == NO_INDEX ? NULL : &solver->blocks[block->parent];
            solved->own = solved->body = (struct pull){0};
            solved->entries =
                parent ? fmin(parent->entries * parent->factor.value, MOST_RUNS) : around->calls;
            solver->runs[at] =
                solved->entries * (block->kind == BLOCK_WHILE ? solved->factor.value + 1 : 1);
            VEC_EACH (callee, solved->callees)
                solver->functions[*callee].calls += solver->runs[at];
        }
    }
}

static void weigh_row(struct solver *solver, const struct counted_row *row, double spread) {
    double implied = 0, observed = (double)row->hitter->count;
    VEC_EACH (site, row->sites)
        if (site->model == solver->model && !site->is_fused)
            implied += solver->runs[site->block] * site->op_count;
    if (implied <= 0 || observed <= 0)
        return;
    double error = log(observed / implied) / spread;
    double say = 1 / fmax(implied, observed) / (1 + error * error);
    VEC_EACH (site, row->sites) {
        solver->blocks[site->block].own.observed += say * site->op_count * observed / implied;
        solver->blocks[site->block].own.implied += say * site->op_count;
    }
}

static void add_pull(struct pull *sum, struct pull part, double times) {
    sum->observed += part.observed * times;
    sum->implied += part.implied * times;
}

static void gather_pulls(struct solver *solver) {
    const struct plan *plan = solver->model->plan;
    for (uint32_t rank = 0; rank < plan->functions.count; rank++) {
        uint32_t index = solver->calls->callees_first[rank];
        const struct function *function = &plan->functions.items[index];
        for (uint32_t at = function->end_block; at-- > function->first_block;) {
            const struct block *block = &plan->blocks.items[at];
            struct solved_block *solved = &solver->blocks[at];
            struct pull pull = solved->own;
            VEC_EACH (callee, solved->callees)
                add_pull(&pull, solver->functions[*callee].body, 1);
            if (block->kind == BLOCK_WHILE)
                add_pull(&solved->body, pull, 1);
            add_pull(&pull, solved->body, solved->factor.value);
            add_pull(block->parent == NO_INDEX ? &solver->functions[index].body
                                               : &solver->blocks[block->parent].body,
                     pull, 1);
        }
    }
}

static double step_of(struct pull pull) {
    return pull.implied > 0 && isfinite(pull.observed) ? pow(pull.observed / pull.implied, DAMPING)
                                                       : 1;
}

static void move_factor(struct solved_block *solved) {
    struct factor *factor = &solved->factor;
    double moved = factor->value * step_of(solved->body);
    if (solved->other)
        moved /= moved + (1 - factor->value) * step_of(solved->other->body);
    factor->value = fmin(fmax(moved, RAREST), factor->most);
    if (solved->other)
        solved->other->factor.value = 1 - factor->value;
}

double *solve_runs(struct arena *arena, struct model *model, counted_row_vec rows,
                   bool ended_early) {
    struct arena *scratch = arena_child(arena);
    uint32_t blocks = model->plan->blocks.count, functions = model->plan->functions.count;
    struct solver solver = {model, plan_calls(model),
                            NEW_ARRAY(scratch, struct solved_block, blocks),
                            .functions = NEW_ARRAY(scratch, struct solved_function, functions),
                            .runs = NEW_ARRAY(arena, double, blocks)};
    double size = blocks;
    VEC_EACH (row, rows) {
        size += row->sites.count;
        if (row->hitter->function != NO_INDEX)
            solver.functions[row->hitter->function].counted_calls =
                fmax(0, (double)row->hitter->count);
    }
    for (uint32_t at = 0; at < blocks; at++)
        start_block(scratch, &solver, at, ended_early);
    uint32_t rounds = (uint32_t)fmax(FEWEST_ROUNDS, fmin(MOST_ROUNDS, EFFORT / (size + 1)));
    for (uint32_t round = 0; round < rounds; round++) {
        imply_runs(&solver);
        double spread = FIRST_SPREAD * pow(LAST_SPREAD / FIRST_SPREAD, (double)round / rounds);
        VEC_EACH (row, rows)
            weigh_row(&solver, row, spread);
        gather_pulls(&solver);
        for (uint32_t at = 0; at < blocks; at++)
            if (solver.blocks[at].factor.is_free)
                move_factor(&solver.blocks[at]);
    }
    imply_runs(&solver);
    arena_destroy(scratch);
    return solver.runs;
}
