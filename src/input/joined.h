/* Lines that were joined or escaped on the way: by HTML, a printed string, syslog or a terminal. */
#pragma once

#include "input/piece.h"

enum joint { JOINT_NONE, JOINT_BREAK_TAG, JOINT_BACKSLASH, JOINT_OCTAL, JOINT_RETURN };

struct joined {
    enum joint joint; /* of the last line taken */
    bool in_pre;      /* inside an element whose text is escaped */
    char *rest;       /* of the line being split, or NULL */
    uint32_t number;
};

/* Whether the next line is expected to be HTML too. */
static inline bool joined_is_in_html(const struct joined *joined) {
    return joined->in_pre || joined->joint == JOINT_BREAK_TAG;
}

/* Takes the line, to split it in place, if its anchors show that it is such a line. */
bool joined_take(struct joined *joined, const struct piece *piece);

/* The next line of it, while there is a `rest`. */
void joined_next(struct joined *joined, struct piece *piece);

/* "&gt;" and its kin, in place. */
void unescape_entities(char *text);
