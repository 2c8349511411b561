#include "input/queue.h"

/* A slot keeps memory of up to this size for its next line. A fuzzer's build keeps none, so that
 * any use of a dropped line is caught. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { KEPT_CAPACITY = 0, CAPACITY_STEP = 1 };
#else
enum { KEPT_CAPACITY = 2048, CAPACITY_STEP = 128 };
#endif

enum { RUN_LENGTH = 64 };

static inline struct slot *push(struct queue *queue, struct line line, struct anchor anchor) {
    struct slot *slot = queue_slot(queue, queue->count++);
    if (line.length >= slot->capacity) {
        slot->capacity = (line.length / CAPACITY_STEP + 1) * CAPACITY_STEP;
        slot->memory = arena_resize(queue->arena, slot->memory, slot->capacity);
    }
    memcpy(slot->memory, line.text, line.length);
    slot->memory[line.length] = '\0';
    slot->line = (struct line){slot->memory, line.length, line.number};
    slot->anchor = anchor;
    slot->had_bar = false;
    return slot;
}

/* Nearly all of a large dump is runs of clean steps or items, which bypass the other stages. */
static bool push_clean_run(struct queue *queue) {
    struct splitter *splitter = &queue->unwrapper.splitter;
    uint32_t count = 0;
    for (struct line line; count < RUN_LENGTH; count++) {
        line.text = splitter_peek_plain(splitter, &line.length);
        enum anchor_kind kind = line.text ? step_or_item_at(line.text, line.length) : ANCHOR_NONE;
        if (!kind)
            break;
        line.number = splitter_skip(splitter, line.length);
        push(queue, line, (struct anchor){kind, 0});
    }
    return count > 0;
}

bool queue_grow(struct queue *queue) {
    if (unwrapper_is_idle(&queue->unwrapper) && push_clean_run(queue))
        return true;
    struct piece piece;
    if (!unwrapper_next(&queue->unwrapper, &piece))
        return false;
    struct line line = {piece.text, piece.length, piece.number};
    push(queue, line, piece.anchor)->had_bar = piece.had_bar;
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
