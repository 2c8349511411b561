/* Adds up the facts about operations for each function and block, and for each heap. */
#include "view/explorer/explorer.h"

double explorer_local_heap(struct model *model, uint32_t op) {
    double heap_mb = local_heap_mb_of(model, op);
    return expected_on_spark(model, op) || heap_mb > SMALLEST_HEAP_MB ? heap_mb : UNKNOWN;
}

struct mover {
    double heap_mb;
    struct tally *innermost;
    bool was_distributed;
};

static int by_heap(const void *left, const void *right) {
    const struct mover *a = left, *b = right;
    return ORDER(a->heap_mb, b->heap_mb);
}

static void add_step(struct explorer *explorer, struct mover mover) {
    for (struct tally *tally = mover.innermost; tally; tally = tally->outer) {
        /* In the smallest heap, all that can move is distributed. */
        if (!tally->steps.count)
            VEC_PUSH(explorer->arena, tally->steps,
                     (struct heap_step){0, tally->distributed_when_run + tally->may_leave,
                                        tally->may_leave});
        struct heap_step step = VEC_LAST(tally->steps);
        tally->steps.count -= step.heap_mb == mover.heap_mb;
        VEC_PUSH(explorer->arena, tally->steps,
                 (struct heap_step){mover.heap_mb, step.distributed - 1,
                                    mover.was_distributed ? step.moved + 1 : step.moved - 1});
    }
}

void explorer_count(struct explorer *explorer) {
    struct model *model = explorer->model;
    VEC(struct mover) movers = {0};
    VEC_EACH (item, explorer->items) {
        item->tally.outer = item->parent == NO_INDEX ? &explorer->tally
                                                     : &explorer->items.items[item->parent].tally;
        if (item->kind != ITEM_OPERATION)
            continue;
        uint32_t op = item->index;
        bool distributed = shown_on_spark(model, op), in_loop = loops_around(model, op);
        bool stays = expected_on_spark(model, op);
        bool unknown = shows_result(model->plan, op) && bytes_of(model, op) < 0;
        double heap_mb = explorer_local_heap(model, op);
        bool moves = heap_mb > 0 && is_work(model->plan, op);
        for (struct tally *tally = item->tally.outer; tally; tally = tally->outer) {
            tally->operations++;
            tally->distributed += distributed;
            tally->distributed_when_run += stays;
            tally->in_loops += in_loop;
            tally->of_unknown_size += unknown;
            tally->may_leave += moves && !stays;
        }
        if (moves)
            VEC_PUSH(explorer->arena, movers, (struct mover){heap_mb, item->tally.outer, stays});
    }
    VEC_SORT(movers, by_heap);
    VEC_EACH (mover, movers)
        add_step(explorer, *mover);
}
