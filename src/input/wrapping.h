/* Rejoins lines that a terminal, fold(1) or a mail program broke at some width.
 *
 * A string may hold real line breaks, and other programs write between SystemDS's lines. So a
 * break is undone only where the next word would not have fitted the widest line, and only once
 * some break nearby can be nothing else. */
#pragma once

#include "input/queue.h"

/* How a line ends that something continues. */
enum break_kind {
    BREAK_NONE,        /* the next word would have fitted */
    BREAK_FULL,        /* at the full width */
    BREAK_AFTER_BLANK, /* earlier, keeping the blank */
    BREAK_FOR_BLANK,   /* earlier, in place of the blank */
};

enum wrapped_text { TEXT_OTHER, TEXT_STEPS, TEXT_STATISTICS, TEXT_CAUSE };

/* Starts zeroed. */
struct wrapping {
    uint32_t width;          /* of the widest line that SystemDS began, since the plan's title */
    uint32_t most_bytes;     /* no shorter line is measured */
    uint32_t surveyed_width; /* at which the following were found */
    unsigned kinds;          /* a bit for each break_kind that is certain to occur */
    int blank_votes;         /* above 0 if full lines lost a blank too */
    uint32_t surveyed_to;    /* a line's number */
    enum wrapped_text text;  /* that the last lines were */
    uint32_t last_step;      /* its number */
    guessed_breaks guesses;
};

/* The lines of the queue that have lost their prefix: `at` reads on to one, NULL past the end. */
struct framed_lines {
    struct queue *queue;
    const struct slot *(*at)(struct framed_lines *lines, uint32_t index);
    uint32_t count;
};

/* Makes the line `index` whole, and removes its other parts. Lines come in order, each once. */
void rejoin(struct wrapping *wrapping, struct framed_lines *lines, uint32_t index);

/* In place of that, for a line of printable ASCII that is a whole step. */
static inline void wrapping_pass(struct wrapping *wrapping, const struct line *line) {
    wrapping->width = line->length > wrapping->width ? line->length : wrapping->width;
}
