/* What people and their tools put into SystemDS's lines: borders, bold, entities, another logger's
 * line, and the marks of a locale or a code page. */
#pragma once

#include "input/queue.h"

struct markup {
    bool in_statistics; /* whose rows have no anchor */
    bool is_escaped;    /* an entity stood where no literal can, so those of literals are too */
};

/* Whether text of printable ASCII may hold any of that. It is asked about many lines at once. */
bool may_hold_markup(const char *text, size_t length);

/* Restores the queue's line `index`, which has just lost its prefix. */
void remove_markup(struct markup *markup, struct queue *queue, uint32_t index);

/* Takes off the right border of a table whose left one is the prefix that the line just lost. */
void remove_border(struct slot *slot);
