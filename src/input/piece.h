/* A line on its way through the intake. */
#pragma once

#include "input/anchor.h"

#define HARD_SPACE "\xc2\xa0"

struct piece {
    char *text; /* NUL-terminated; a stage may shorten it in place */
    uint32_t length, number;
    struct anchor anchor;
    bool plain;           /* known to hold no NUL, escape or carriage return */
    bool has_hard_spaces; /* U+00A0 */
    bool had_bar;         /* a progress bar was taken out */
};

static inline void piece_end_at(struct piece *piece, char *end) {
    *end = '\0';
    piece->length = (uint32_t)(end - piece->text);
}
