#include "analysis/run/run.h"

/* What any instruction costs, in the work model's seconds: it decides among scalar sites. */
#define LEAST_COST 1e-7
/* A function that took far less than the row can hold little of it. */
#define CHEAP_FUNCTION 0.01

/* Of one run of the site's block. */
static double site_cost(const struct site *site) {
    const struct plan *plan = site->model->plan;
    const char *opcode = op_local_opcode(plan, site_op(site));
    double cost = LEAST_COST * site->op_count;
    double planned = block_runs(site->model, site->block).in_sequence;
    for (uint32_t op = site->op; planned > 0 && op < plan->blocks.items[site->block].end_op; op++)
        if (text_equal(op_local_opcode(plan, &plan->ops.items[op]), opcode))
            cost += plan_work(site->model)->of_op[op] / planned;
    return site->cheap_in ? CHEAP_FUNCTION * cost : cost;
}

/* Returns whether the row has a site in the plan. */
static bool share_row(struct counted_row *row, const struct model *model, const double *runs) {
    double whole = 0;
    VEC_EACH (site, row->sites) {
        if (site->model != model)
            return false;
        site->runs = runs[site->block] * site->op_count;
        /* A site that no run was found for still takes the row if it has no rival. */
        site->seconds = fmax(runs[site->block], 1e-6) * site_cost(site);
        whole += site->seconds;
    }
    bool is_placed = whole > 0 && isfinite(whole);
    VEC_EACH (site, row->sites)
        site->seconds = is_placed ? row->hitter->seconds * site->seconds / whole : UNKNOWN;
    VEC_SORT(row->sites, likeliest_site_first);
    return is_placed;
}

static void estimate(struct arena *arena, struct block_times *times, const struct run *run) {
    const struct plan *plan = run_plan(run);
    double *heaviest = NEW_ARRAY(arena, double, plan->blocks.count);
    times->runs = solve_runs(arena, run_model(run), times->rows, run->error != NULL);
    for (uint32_t at = 0; at < plan->blocks.count; at++) {
        const struct block *block = &plan->blocks.items[at];
        VEC_PUSH(arena, times->blocks,
                 (struct block_time){key_of_function(plan, block->function), block->first_line,
                                     block->last_line, at, 0, times->runs[at]});
    }
    VEC_EACH (row, times->rows) {
        bool is_placed = share_row(row, run_model(run), times->runs);
        times->unplaced_seconds +=
            is_placed || row->hitter->is_inclusive ? 0 : row->hitter->seconds;
        if (!is_placed || row->hitter->is_inclusive)
            continue;
        VEC_EACH (site, row->sites) {
            struct block_time *time = &times->blocks.items[site->block];
            time->seconds += fmax(site->seconds, 0);
            time->heaviest = site->seconds > heaviest[site->block] ? row->hitter : time->heaviest;
            heaviest[site->block] = fmax(heaviest[site->block], site->seconds);
        }
    }
}

static void measure(struct arena *arena, struct block_times *times, struct model *model) {
    const struct run_record *record = plan_record(model->plan);
    struct arena *scratch = arena_child(arena);
    const double *seconds = plan_times(model, true)->node_seconds;
    symbol *key_of = NEW_ARRAY(scratch, symbol, record->nodes.count); /* of the block around it */
    const char **function_of = NEW_ARRAY(scratch, const char *, record->nodes.count);
    struct symbols keys = symbols_create(scratch);
    function_of[0] = "MAIN";
    for (uint32_t at = 1; at < record->nodes.count; at++) {
        const struct timed_node *node = &record->nodes.items[at];
        uint32_t first = node->location.first, last = node->location.last;
        function_of[at] = node->kind == TIMED_FUNCTION ? node->name : function_of[node->parent];
        key_of[at] = key_of[node->parent];
        if (node->kind >= TIMED_BLOCK && node->kind <= TIMED_PARFOR)
            key_of[at] =
                symbols_add(&keys, arena_format(scratch, "%u %u %s", first, last, function_of[at]));
        if (key_of[at] > times->blocks.count)
            VEC_PUSH(arena, times->blocks,
                     (struct block_time){function_of[at], first, last, NO_INDEX, 0, UNKNOWN});
        if (key_of[at])
            times->blocks.items[key_of[at] - 1].seconds += seconds[at];
    }
    arena_destroy(scratch);
}

static int slowest_first(const void *left, const void *right) {
    const struct block_time *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->seconds, a->seconds), ORDER(a->block, b->block),
                       ORDER(a->first_line, b->first_line));
}

struct block_times *block_times_of(struct arena *arena, const struct run *run,
                                   const struct hitters *hitters) {
    struct block_times *times =
        NEW_WITH(arena, struct block_times, .rows = find_sites(arena, run, hitters));
    if (run_record(run))
        measure(arena, times, run_model(run));
    else if (times->rows.count && run->plan)
        estimate(arena, times, run);
    VEC_SORT(times->blocks, slowest_first);
    while (times->blocks.count && VEC_LAST(times->blocks).seconds <= 0)
        times->blocks.count--;
    VEC_EACH (block, times->blocks)
        times->seconds += block->seconds;
    return times;
}
