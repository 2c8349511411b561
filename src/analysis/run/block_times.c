#include "analysis/run/block_times.h"

#include <math.h>

#include "base/map.h"
#include "base/text.h"
#include "model/model.h"

/* What any instruction costs, in the work model's seconds: it decides among scalar sites. */
#define LEAST_COST 1e-7
/* A function that took far less than the row can hold little of it. */
#define CHEAP_FUNCTION 0.01

static uint32_t block_of(const struct site *site) {
    return site->model->plan->ops.items[site->op].block;
}

/* Of one run of the site's block. */
static double site_cost(const struct site *site) {
    struct model *model = site->model;
    const char *opcode = op_local_opcode(model->plan, &model->plan->ops.items[site->op]);
    double cost = LEAST_COST * site->op_count;
    for (uint32_t op = site->op; op < model->plan->blocks.items[block_of(site)].end_op; op++) {
        if (!text_equal(op_local_opcode(model->plan, &model->plan->ops.items[op]), opcode))
            continue;
        double planned = block_runs(model, block_of(site)).in_sequence;
        cost += planned > 0 ? plan_work(model)->of_op[op] / planned : 0;
    }
    return site->cheap_in ? CHEAP_FUNCTION * cost : cost;
}

static int slowest_site_first(const void *left, const void *right) {
    const struct site *a = left, *b = right;
    return a->seconds != b->seconds ? ORDER(b->seconds, a->seconds) : ORDER(a->op, b->op);
}

/* Returns whether the row has a site in the plan. */
static bool share_row(struct counted_row *row, const struct plan *plan, const double *runs) {
    double whole = 0;
    VEC_EACH (site, row->sites) {
        /* A site that no run was found for still takes the row if it has no rival. */
        site->runs = site->model->plan == plan ? runs[block_of(site)] * site->op_count : UNKNOWN;
        site->seconds =
            site->model->plan == plan ? fmax(runs[block_of(site)], 1e-6) * site_cost(site) : 0;
        whole += site->seconds;
    }
    bool is_placed = whole > 0 && isfinite(whole);
    VEC_EACH (site, row->sites)
        site->seconds = is_placed ? row->hitter->seconds * site->seconds / whole : UNKNOWN;
    if (is_placed)
        VEC_SORT(row->sites, slowest_site_first);
    return is_placed;
}

static void estimate(struct arena *arena, struct block_times *times, const struct run *run) {
    struct model *model = run_model(run);
    struct arena *scratch = arena_child(arena);
    uint32_t *entry_of = arena_indices(scratch, model->plan->blocks.count);
    double *heaviest = NEW_ARRAY(scratch, double, model->plan->blocks.count);
    times->runs = solve_runs(arena, model, times->rows, run->error != NULL);
    VEC_EACH (row, times->rows) {
        bool is_placed = share_row(row, model->plan, times->runs);
        if (row->hitter->is_inclusive)
            continue;
        times->unplaced_seconds += is_placed ? 0 : row->hitter->seconds;
        VEC_EACH (site, row->sites) {
            if (site->seconds <= 0)
                continue;
            uint32_t at = block_of(site);
            const struct block *block = &model->plan->blocks.items[at];
            if (entry_of[at] == NO_INDEX) {
                entry_of[at] = times->blocks.count;
                VEC_PUSH(
                    arena, times->blocks,
                    (struct block_time){
                        plan_text(model->plan, model->plan->functions.items[block->function].key),
                        block->first_line, block->last_line, at, 0, times->runs[at]});
            }
            struct block_time *entry = &times->blocks.items[entry_of[at]];
            entry->seconds += site->seconds;
            entry->heaviest = site->seconds > heaviest[at] ? row->hitter : entry->heaviest;
            heaviest[at] = fmax(heaviest[at], site->seconds);
        }
    }
    arena_destroy(scratch);
}

static void measure(struct arena *arena, struct block_times *times, struct model *model) {
    const struct run_record *record = plan_record(model->plan);
    struct arena *scratch = arena_child(arena);
    const double *seconds = plan_times(model, true)->node_seconds;
    uint32_t *entry_of = arena_indices(scratch, record->nodes.count);
    const char **function_of = NEW_ARRAY(scratch, const char *, record->nodes.count);
    struct symbols keys = symbols_create(scratch);
    function_of[0] = "MAIN";
    for (uint32_t at = 1; at < record->nodes.count; at++) {
        const struct timed_node *node = &record->nodes.items[at];
        function_of[at] = node->kind == TIMED_FUNCTION ? node->name : function_of[node->parent];
        entry_of[at] = entry_of[node->parent];
        if (node->kind >= TIMED_BLOCK && node->kind <= TIMED_PARFOR) {
            symbol key = symbols_add(&keys, arena_format(scratch, "%u %u %s", node->location.first,
                                                         node->location.last, function_of[at]));
            if (key > times->blocks.count)
                VEC_PUSH(arena, times->blocks,
                         (struct block_time){function_of[at], node->location.first,
                                             node->location.last, NO_INDEX, 0, UNKNOWN});
            entry_of[at] = key - 1;
        }
        if (entry_of[at] != NO_INDEX)
            times->blocks.items[entry_of[at]].seconds += seconds[at];
    }
    arena_destroy(scratch);
}

static int slowest_first(const void *left, const void *right) {
    const struct block_time *a = left, *b = right;
    if (a->seconds != b->seconds)
        return ORDER(b->seconds, a->seconds);
    return a->block != b->block ? ORDER(a->block, b->block) : ORDER(a->first_line, b->first_line);
}

struct block_times *block_times_of(struct arena *arena, const struct run *run,
                                   const struct hitters *hitters) {
    struct block_times *times = NEW(arena, struct block_times);
    struct site_finder *finder = hitters->all.count ? site_finder_create(arena, run) : NULL;
    VEC_EACH (hitter, hitters->all)
        VEC_PUSH(arena, times->rows,
                 (struct counted_row){hitter, hitter_function(finder, hitter),
                                      find_sites(finder, hitter)});
    times->is_measured = run_record(run) != NULL;
    if (run_record(run))
        measure(arena, times, run_model(run));
    else if (finder && run->plan)
        estimate(arena, times, run);
    VEC_SORT(times->blocks, slowest_first);
    while (times->blocks.count && VEC_LAST(times->blocks).seconds <= 0)
        times->blocks.count--;
    VEC_EACH (block, times->blocks)
        times->seconds += block->seconds;
    return times;
}
