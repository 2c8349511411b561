/* The stages, in order: source, encoding, splitter, terminal, quoted, joined, framing, markup,
 * wrapping. */
#include "input/lines.h"

#include "base/text.h"
#include "base/units.h"
#include "input/framing.h"
#include "input/markup.h"
#include "input/wrapping.h"

struct lines {
    struct framed_lines framed; /* first, so that frame_up_to() finds the rest */
    uint32_t ready;             /* lines at the front of the queue that are whole */
    uint32_t first_anchor;
    bool has_text;
    struct framing framing;
    struct markup markup;
    struct wrapping wrapping;
    struct queue queue;
};

static const struct slot *frame_up_to(struct framed_lines *framed, uint32_t index) {
    struct lines *lines = (struct lines *)framed;
    while (framed->count <= index) {
        const struct slot *slot = queue_at(&lines->queue, framed->count);
        if (!slot)
            return NULL;
        if (!lines->first_anchor) {
            lines->first_anchor = slot->anchor.kind ? slot->line.number : 0;
            lines->has_text = lines->has_text || slot->line.text[strspn(slot->line.text, " \t")];
        }
        if (!unframe(&lines->framing, &lines->queue, framed->count)) {
            queue_remove(&lines->queue, framed->count);
            continue;
        }
        if (!slot->is_clean)
            remove_markup(&lines->markup, &lines->queue, framed->count);
        framed->count++;
        framed->count += count_unframed(&lines->framing, &lines->queue, framed->count);
    }
    return queue_slot(&lines->queue, index);
}

struct lines *lines_open(struct arena *arena, const struct input *input,
                         struct diagnostics *diagnostics) {
    struct lines *lines = NEW(arena, struct lines);
    lines->framed = (struct framed_lines){&lines->queue, frame_up_to, 0};
    lines->framing.diagnostics = diagnostics;
    queue_init(&lines->queue, arena, input, diagnostics);
    return lines;
}

/* A clean line is whole if the next is clean too. */
static void pass_clean_lines(struct lines *lines) {
    struct queue *queue = &lines->queue;
    uint32_t at = lines->ready;
    for (; at + 1 < lines->framed.count && queue_slot(queue, at)->is_clean &&
           queue_slot(queue, at + 1)->is_clean;
         at++)
        wrapping_pass(&lines->wrapping, &queue_slot(queue, at)->line);
    lines->ready = at;
}

/* Apart from lines_peek(), so that looking at a line again costs next to nothing. */
__attribute__((noinline)) static const struct line *read_up_to(struct lines *lines,
                                                               uint32_t ahead) {
    while (lines->ready <= ahead) {
        if (ahead >= MAX_LOOKAHEAD || !frame_up_to(&lines->framed, lines->ready))
            return NULL;
        frame_up_to(&lines->framed, lines->ready + 1);
        pass_clean_lines(lines);
        if (lines->ready <= ahead)
            rejoin(&lines->wrapping, &lines->framed, lines->ready++);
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
    queue_drop_first(&lines->queue);
    lines->ready--;
    lines->framed.count--;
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
    if (lines->first_anchor)
        refuse_at(diagnostics, lines->first_anchor,
                  "this looks like SystemDS output, but too little of it is intact to read");
    if (splitter->saw_nul)
        refuse_at(diagnostics, 0, "this is binary data, not text");
    if (!lines->has_text)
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
