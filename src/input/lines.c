/* The stages, in order: source, encoding, splitter, unwrap, quoted, joined, framing, markup,
 * wrapping. */
#include "input/queue.h"

struct lines {
    uint32_t ready; /* lines at the front of the queue that are whole */
    struct queue queue;
    struct framing framing;
    struct wrapping wrapping;
};

struct lines *lines_open(struct arena *arena, const struct input *input,
                         struct diagnostics *diagnostics) {
    struct lines *lines = NEW(arena, struct lines);
    lines->queue =
        (struct queue){.arena = arena,
                       .unwrapper.splitter = {source_open(arena, input, diagnostics), diagnostics,
                                              writer_to_memory(arena)},
                       .unwrapper.quoted.text = writer_to_memory(arena),
                       /* Not zeroed, so that a short input touches few of the pages. */
                       .slots = arena_resize(arena, NULL, QUEUE_SIZE * sizeof(struct slot)),
                       .draft = writer_to_memory(arena)};
    lines->framing = (struct framing){&lines->queue, diagnostics, .current.text = ""};
    lines->wrapping.framing = &lines->framing;
    return lines;
}

/* A clean line is whole if the next is clean too. */
static void pass_clean_lines(struct lines *lines) {
    struct queue *queue = &lines->queue;
    uint32_t at = lines->ready, width = lines->wrapping.width;
    for (; at + 1 < queue->framed; at++) {
        const struct slot *slot = queue_slot(queue, at);
        if (!slot->is_clean || !queue_slot(queue, at + 1)->is_clean)
            break;
        width = slot->line.length > width ? slot->line.length : width;
    }
    lines->wrapping.width = width;
    lines->ready = at;
}

/* Apart from lines_peek(), so that looking at a line again costs next to nothing. */
__attribute__((noinline)) static const struct line *read_up_to(struct lines *lines,
                                                               uint32_t ahead) {
    while (lines->ready <= ahead) {
        if (ahead >= MAX_LOOKAHEAD || !framed_at(&lines->framing, lines->ready))
            return NULL;
        framed_at(&lines->framing, lines->ready + 1);
        pass_clean_lines(lines);
        if (lines->ready <= ahead)
            rejoin(&lines->wrapping, lines->ready++);
    }
    return &queue_slot(&lines->queue, ahead)->line;
}

inline const struct line *lines_peek(struct lines *lines, uint32_t ahead) {
    return ahead < lines->ready ? &queue_slot(&lines->queue, ahead)->line
                                : read_up_to(lines, ahead);
}

inline void lines_advance(struct lines *lines) {
    if (!lines_peek(lines, 0))
        return;
    struct queue *queue = &lines->queue;
    if (queue_slot(queue, 0)->memory)
        arena_resize(queue->arena, queue_slot(queue, 0)->memory, 0);
    queue->first++;
    queue->count--;
    queue->framed--;
    lines->ready--;
}

const struct line *lines_next(struct lines *lines) {
    lines_advance(lines);
    return lines_peek(lines, 0);
}

bool lines_were_latin1(const struct lines *lines) {
    const struct splitter *splitter = &lines->queue.unwrapper.splitter;
    return splitter->converted && !splitter->beyond_latin1;
}

guessed_breaks lines_guesses(const struct lines *lines) {
    return lines->wrapping.guesses;
}

void lines_refuse(const struct lines *lines) {
    const struct splitter *splitter = &lines->queue.unwrapper.splitter;
    const struct diagnostics *diagnostics = splitter->diagnostics;
    if (diagnostics->warnings.count)
        refuse_at(diagnostics, diagnostics->warnings.items[0].line, "nothing could be read: %s",
                  diagnostics->warnings.items[0].message);
    if (lines->framing.first_anchor)
        refuse_at(diagnostics, lines->framing.first_anchor,
                  "this looks like SystemDS output, but too little of it is intact to read");
    if (splitter->saw_nul)
        refuse_at(diagnostics, 0, "this is binary data, not text");
    if (!lines->framing.has_text)
        refuse_at(diagnostics, 0, "the input is empty%s",
                  splitter->number ? " but for blank lines" : "");
    if (text_ends_with(diagnostics->file, ".dml"))
        refuse_at(diagnostics, 0,
                  "this is a script, not its plan; read the output of: systemds %s -explain",
                  diagnostics->file);
    refuse_at(diagnostics, 0,
              "no SystemDS plan, lineage trace or statistics in %s line%s of text; SystemDS "
              "prints them with -explain and -stats",
              format_count(splitter->number).text, plural(splitter->number));
}
