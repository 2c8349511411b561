#include "input/queue.h"

#include "input/markup.h"

/* A fuzzer's runs are short, so that it soon catches any use of a dropped line. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { RUN_LENGTH = 2 };
#else
enum { RUN_LENGTH = 64 };
#endif

void queue_init(struct queue *queue, struct arena *arena, const struct input *input,
                struct diagnostics *diagnostics) {
    /* Not zeroed, so that a short input touches few of the pages. */
    *queue = (struct queue){.arena = arena,
                            .slots = arena_resize(arena, NULL, QUEUE_SIZE * sizeof(struct slot))};
    unwrapper_init(&queue->unwrapper, arena, input, diagnostics);
}

static struct slot *push(struct queue *queue, struct line line, struct anchor anchor) {
    struct slot *slot = queue_slot(queue, queue->count++);
    *slot = (struct slot){line, anchor};
    return slot;
}

/* Nearly all of a large dump is runs of clean steps or items. They bypass the other stages, and are
 * copied at once into memory that the last of them owns. */
static bool push_clean_run(struct queue *queue) {
    struct splitter *splitter = &queue->unwrapper.splitter;
    uint32_t first = queue->count, size = 0;
    for (struct line line; queue->count - first < RUN_LENGTH; size += line.length + 1) {
        line.text = splitter_peek_plain(splitter, &line.length);
        if (!line.text)
            break;
        line.dashes = leading_dashes(line.text, line.length);
        enum anchor_kind kind = step_or_item_at(line.text, line.dashes);
        if (!kind)
            break;
        line.number = splitter_skip(splitter, line.length);
        push(queue, line, (struct anchor){kind, 0});
    }
    if (!size)
        return false;
    char *text = arena_resize(queue->arena, NULL, size);
    memcpy(text, queue_slot(queue, first)->line.text, size);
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

bool queue_grow(struct queue *queue) {
    if (unwrapper_is_idle(&queue->unwrapper) && push_clean_run(queue))
        return true;
    struct piece piece;
    if (!unwrapper_next(&queue->unwrapper, &piece))
        return false;
    char *text =
        memcpy(arena_resize(queue->arena, NULL, piece.length + 1), piece.text, piece.length);
    text[piece.length] = '\0';
    struct line line = {text, piece.length, piece.number, leading_dashes(text, piece.length)};
    struct slot *slot = push(queue, line, piece.anchor);
    slot->had_bar = piece.had_bar;
    slot->memory = text;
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

static void adopt(struct queue *queue, uint32_t index, char *text, size_t length) {
    struct slot *slot = queue_slot(queue, index);
    release(queue, index);
    text[length] = '\0';
    slot->line = (struct line){text, (uint32_t)length, slot->line.number,
                               leading_dashes(text, (uint32_t)length)};
    slot->memory = text;
}

void queue_replace(struct queue *queue, uint32_t index, const char *text, size_t length) {
    adopt(queue, index, memcpy(arena_resize(queue->arena, NULL, length + 1), text, length), length);
}

void queue_append(struct queue *queue, uint32_t index, const char *blank, const struct line *rest) {
    const struct line *line = &queue_slot(queue, index)->line;
    size_t length = line->length + strlen(blank) + rest->length;
    char *text = arena_resize(queue->arena, NULL, length + 1);
    memcpy(stpcpy(mempcpy(text, line->text, line->length), blank), rest->text, rest->length);
    adopt(queue, index, text, length);
}
