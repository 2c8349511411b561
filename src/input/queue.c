#include "input/queue.h"

/* A fuzzer's runs are short, so that it soon catches any use of a dropped line. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { RUN_LENGTH = 2 };
#else
enum { RUN_LENGTH = 64 };
#endif

/* Nearly all of a large dump is runs of steps or items in printable ASCII. They bypass the other
 * stages, and are copied at once into memory that the last of them owns. */
static bool push_clean_run(struct queue *queue) {
    struct splitter *splitter = &queue->unwrapper.splitter;
    const char *start = splitter->chunk->buffer + splitter->start, *next = start, *end;
    const char *unusual = splitter->chunk->buffer + splitter->unusual;
    uint32_t first = queue->count;
    for (; queue->count - first < RUN_LENGTH && splitter->number < MAX_LINES - 1 &&
           (end = memchr(next, '\n', (size_t)(unusual - next)));
         next = end + 1) {
        uint32_t length = (uint32_t)(end - next), dashes = leading_dashes(next, length);
        enum anchor_kind kind = step_or_item_at(next, dashes);
        if (!kind)
            break;
        *queue_slot(queue, queue->count++) =
            (struct slot){{next, length, ++splitter->number, dashes}, {kind, 0}};
    }
    size_t size = (size_t)(next - start);
    if (!size)
        return false;
    splitter->start += size;
    char *text = memcpy(arena_resize(queue->arena, NULL, size), start, size);
    queue_slot(queue, queue->count - 1)->memory = text;
    bool is_clean = !may_hold_markup(text, size);
    for (uint32_t at = first; at < queue->count; at++) {
        struct line *line = &queue_slot(queue, at)->line;
        queue_slot(queue, at)->is_clean = is_clean;
        line->text = text;
        text += line->length;
        *text++ = '\0';
    }
    return true;
}

static inline void give_text(struct queue *queue, struct slot *slot, const char *text,
                             uint32_t length) {
    slot->memory = memcpy(arena_resize(queue->arena, NULL, length + 1), text, length);
    slot->memory[length] = '\0';
    slot->line =
        (struct line){slot->memory, length, slot->line.number, leading_dashes(text, length)};
}

bool queue_grow(struct queue *queue) {
    struct unwrapper *unwrapper = &queue->unwrapper;
    /* After a step or item that came straight from the input, another needs no unwrapping. */
    if (unwrapper->literal_reach == LITERAL_REACH && !unwrapper->quoted.active &&
        !unwrapper->holding && push_clean_run(queue))
        return true;
    struct piece piece;
    if (!unwrapper_next(unwrapper, &piece))
        return false;
    struct slot *slot = queue_slot(queue, queue->count++);
    *slot = (struct slot){
        .line.number = piece.number, .anchor = piece.anchor, .had_bar = piece.had_bar};
    give_text(queue, slot, piece.text, piece.length);
    return true;
}

/* The line before takes the memory over if its own text is in it. */
static void release(struct queue *queue, uint32_t index) {
    char *memory = queue_slot(queue, index)->memory;
    if (index && !queue_slot(queue, index - 1)->memory)
        queue_slot(queue, index - 1)->memory = memory;
    else if (memory)
        arena_resize(queue->arena, memory, 0);
}

void queue_remove(struct queue *queue, uint32_t index) {
    release(queue, index);
    for (queue->count--; index < queue->count; index++)
        *queue_slot(queue, index) = *queue_slot(queue, index + 1);
}

void queue_replace(struct queue *queue, uint32_t index) {
    release(queue, index);
    give_text(queue, queue_slot(queue, index), queue->draft->buffer,
              (uint32_t)queue->draft->length);
    queue->draft->length = 0;
}
