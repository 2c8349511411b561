/* The lines that were read ahead, each in memory of its own until it is dropped. */
#pragma once

#include "input/unwrap.h"

/* A power of two, with room for the grammars' look-ahead and the intake's own. */
enum { QUEUE_SIZE = 2 * MAX_LOOKAHEAD };

struct slot {
    struct line line;
    struct anchor anchor;
    bool had_bar;
    uint32_t capacity;
    char *memory;
};

struct queue {
    struct arena *arena;
    struct unwrapper unwrapper;
    uint32_t first, count;
    struct slot slots[QUEUE_SIZE];
};

static inline struct slot *queue_slot(struct queue *queue, uint32_t index) {
    return &queue->slots[(queue->first + index) % QUEUE_SIZE];
}

/* Reads at least one more line. False at the end. */
bool queue_grow(struct queue *queue);

/* Reads as far as `index`; NULL past the end. */
static inline struct slot *queue_at(struct queue *queue, uint32_t index) {
    while (index >= queue->count)
        if (!queue_grow(queue))
            return NULL;
    return queue_slot(queue, index);
}

void queue_drop_first(struct queue *queue);

/* Later lines move up. */
void queue_remove(struct queue *queue, uint32_t index);
