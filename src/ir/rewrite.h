/* A copy of a plan with other text. The copy has its own symbols, so nothing that was replaced or
 * left out stays in it; its numbers are the caller's to change afterwards. */
#pragma once

#include "ir/plan.h"

enum text_site {
    SITE_OPCODE,
    SITE_OPERAND, /* its name; the role says what that is */
    SITE_FUNCTION_KEY,
    SITE_IN_PLACE, /* the whole list: "A, B" */
    SITE_HOP_NOTE,
};

/* Where a text stands in the original. What does not apply is NULL. */
struct text_location {
    enum text_site site;
    const struct function *function;
    const struct block *block;
    const struct operation *op;
    const struct operand *operand;
};

struct rewrite {
    /* The text to put there, which is copied. It is asked in the order of the copy, but never for
     * empty text. */
    const char *(*text)(void *context, const struct text_location *location, const char *text);
    void *context;
    /* The functions to keep, in their new order; NULL keeps all. The main program and every
     * callee must be among them. */
    const index_vec *functions;
};

struct plan *rewrite_plan(struct arena *arena, const struct plan *plan,
                          const struct rewrite *rewrite);
