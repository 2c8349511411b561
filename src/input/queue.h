/* The lines that were read ahead, each in its place until it is dropped. */
#pragma once

#include "input/unwrap.h"

/* A power of two, with room for the grammars' look-ahead and the intake's own. */
enum { QUEUE_SIZE = 2 * MAX_LOOKAHEAD };

struct slot {
    struct line line;
    struct anchor anchor;
    uint32_t cut; /* the length of the prefix that it has lost */
    bool had_bar;
    bool is_clean;        /* a step or item without a prefix or any markup */
    bool was_interrupted; /* by a logger's line, which was taken off its end */
    char *memory; /* freed with it: its text, and that of the lines before it that have none */
};

struct queue {
    struct arena *arena;
    struct unwrapper unwrapper;
    uint32_t first, count;
    struct slot *slots;
};

void queue_init(struct queue *queue, struct arena *arena, const struct input *input,
                struct diagnostics *diagnostics);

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

static inline void queue_drop_first(struct queue *queue) {
    char *memory = queue_slot(queue, 0)->memory;
    queue->first++;
    queue->count--;
    if (memory)
        arena_resize(queue->arena, memory, 0);
}

/* Later lines move up. */
void queue_remove(struct queue *queue, uint32_t index);

/* Each gives the line `index` new text. */
void queue_replace(struct queue *queue, uint32_t index, const char *text, size_t length);
void queue_append(struct queue *queue, uint32_t index, const char *blank, const struct line *rest);
