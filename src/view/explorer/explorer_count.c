/* Adds up the facts about operations for each function and block, and for each heap. */
#include "view/explorer/explorer.h"

double explorer_local_heap(struct model *model, uint32_t op) {
    double heap_mb = local_heap_mb_of(model, op);
    return expected_on_spark(model, op) || heap_mb > SMALLEST_HEAP_MB ? heap_mb : UNKNOWN;
}

/* The tally of `*holder`, which then becomes its parent; that of the plan comes last. */
static struct tally *next_tally(struct explorer *explorer, uint32_t *holder) {
    if (*holder == NO_INDEX)
        return &explorer->tally;
    struct explorer_item *item = &explorer->items.items[*holder];
    *holder = item->parent;
    return &item->tally;
}

#define EACH_TALLY_AROUND(each, explorer, holder)                                                  \
    for (struct tally * (each) = next_tally(explorer, &(holder)); (each);                          \
         (each) = (each) == &(explorer)->tally ? NULL : next_tally(explorer, &(holder)))

struct mover {
    double heap_mb;
    uint32_t holder;
    bool was_distributed;
};

static int by_heap(const void *left, const void *right) {
    const struct mover *a = left, *b = right;
    return ORDER(a->heap_mb, b->heap_mb);
}

/* In the smallest heap, all that can move is distributed. */
static void add_to_first_steps(struct explorer *explorer, struct mover mover) {
    EACH_TALLY_AROUND(tally, explorer, mover.holder) {
        if (!tally->steps.count)
            VEC_PUSH(explorer->arena, tally->steps,
                     (struct heap_step){0, tally->distributed_when_run, 0});
        tally->steps.items->distributed += !mover.was_distributed;
        tally->steps.items->moved += !mover.was_distributed;
    }
}

static void add_step(struct explorer *explorer, struct mover mover) {
    EACH_TALLY_AROUND(tally, explorer, mover.holder) {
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
        if (item->kind != ITEM_OPERATION)
            continue;
        uint32_t op = item->index, holder = item->parent;
        bool distributed = shown_on_spark(model, op), in_loop = loops_around(model, op);
        bool stays = expected_on_spark(model, op);
        bool unknown = shows_result(model->plan, op) && bytes_of(model, op) < 0;
        EACH_TALLY_AROUND(tally, explorer, holder) {
            tally->operations++;
            tally->distributed += distributed;
            tally->distributed_when_run += stays;
            tally->in_loops += in_loop;
            tally->of_unknown_size += unknown;
        }
        double heap_mb = explorer_local_heap(model, op);
        if (heap_mb > 0 && is_work(model->plan, op))
            VEC_PUSH(explorer->arena, movers, (struct mover){heap_mb, item->parent, stays});
    }
    VEC_SORT(movers, by_heap);
    VEC_EACH (mover, movers)
        add_to_first_steps(explorer, *mover);
    VEC_EACH (mover, movers)
        add_step(explorer, *mover);
}
