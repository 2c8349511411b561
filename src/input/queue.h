/* The lines that were read ahead, each in its place until it is dropped, and the stages that need
 * to see a line's neighbours: framing, markup and wrapping. */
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
    uint32_t framed; /* lines at the front that have lost their prefix and markup */
    struct slot *slots;
    struct writer *draft; /* of a line's new text */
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

/* Later lines move up. */
void queue_remove(struct queue *queue, uint32_t index);

/* Gives the line `index` the text of the draft, which it empties. */
void queue_replace(struct queue *queue, uint32_t index);

/* What people and their tools put into SystemDS's lines: borders, bold, entities, another logger's
 * line, and the marks of a locale or a code page. */
struct markup {
    bool in_statistics; /* whose rows have no anchor */
    bool is_escaped;    /* an entity stood where no literal can, so those of literals are too */
};

/* Whether text of printable ASCII may hold any of that. It is asked about many lines at once. */
bool may_hold_markup(const char *text, size_t length);

/* Restores the line after the framed ones, which has just lost its prefix. */
void remove_markup(struct markup *markup, struct queue *queue);

/* Takes off the right border of a table whose left one is the prefix that the line just lost. */
void remove_border(struct slot *slot);

struct framing {
    struct queue *queue;
    struct diagnostics *diagnostics;
    struct slot *slot;       /* being judged: the line after the framed ones */
    struct span current;     /* the prefix */
    struct span interrupted; /* the one that the last title displaced */
    char current_text[MAX_PREFIX + 1], interrupted_text[MAX_PREFIX + 1];
    bool words_vary;            /* within this dump, as thread names do */
    enum anchor_kind last_kind; /* of the last line that was taken for SystemDS's */
    uint32_t since_anchor;      /* lines since then */
    bool literal_closed;        /* that line cannot continue on the next */
    bool in_error;              /* that line is the title of an error report */
    bool double_spaced, blank_expected, warned;
    struct markup markup;
    uint32_t first_anchor; /* a line's number */
    bool has_text;         /* up to there */
};

/* The queue's line `index`, without its prefix and markup; NULL past the end. */
const struct slot *framed_at(struct framing *framing, uint32_t index);

enum wrapped_text { TEXT_OTHER, TEXT_STEPS, TEXT_STATISTICS, TEXT_CAUSE };

struct wrapping {
    struct framing *framing;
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

/* Makes the line `index` whole, and removes its other parts. Lines come in order, each once. */
void rejoin(struct wrapping *wrapping, uint32_t index);
