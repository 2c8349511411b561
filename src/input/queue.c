#include "input/queue.h"

/* A slot keeps memory of up to this size for its next line. A fuzzer's build keeps none, so that
 * any use of a dropped line is caught. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { KEPT_CAPACITY = 0, CAPACITY_STEP = 1 };
#else
enum { KEPT_CAPACITY = 2048, CAPACITY_STEP = 128 };
#endif

bool queue_grow(struct queue *queue) {
    struct piece piece;
    if (!unwrapper_next(&queue->unwrapper, &piece))
        return false;
    struct slot *slot = queue_slot(queue, queue->count++);
    if (piece.length >= slot->capacity) {
        slot->capacity = (piece.length / CAPACITY_STEP + 1) * CAPACITY_STEP;
        slot->memory = arena_resize(queue->arena, slot->memory, slot->capacity);
    }
    memcpy(slot->memory, piece.text, piece.length + 1);
    slot->line = (struct line){slot->memory, piece.length, piece.number};
    slot->anchor = piece.anchor;
    slot->had_bar = piece.had_bar;
    return true;
}

static void release(struct queue *queue, struct slot *slot) {
    if (slot->capacity > KEPT_CAPACITY) {
        slot->memory = arena_resize(queue->arena, slot->memory, 0);
        slot->capacity = 0;
    }
}

void queue_drop_first(struct queue *queue) {
    release(queue, queue_slot(queue, 0));
    queue->first++;
    queue->count--;
}

void queue_remove(struct queue *queue, uint32_t index) {
    struct slot removed = *queue_slot(queue, index);
    release(queue, &removed);
    for (queue->count--; index < queue->count; index++)
        *queue_slot(queue, index) = *queue_slot(queue, index + 1);
    *queue_slot(queue, index) = removed;
}
