/* Phrases for the labels of a plan's picture. Each is one line, and lives in the arena. */
#pragma once

#include "view/picture/plan_weights.h"

/* What a statement is shortened to where it shares a label with others. */
enum { STATEMENT_COLUMNS = 36 };

struct labeller {
    struct arena *arena;
    const struct plan_weights *weights;
    bool all; /* bookkeeping counts */
};

/* "3 loops" */
const char *say_count(struct arena *arena, uint32_t count, const char *noun);

/* "on Spark", "local" */
const char *say_location(enum exec_type exec);

/* "17 operations, 1 distributed" */
const char *say_load(struct arena *arena, const struct load *load);

/* On one line, though a literal in it may span several. */
const char *say_statement(const struct labeller *labeller, uint32_t op);

/* The same, but where results would crowd out what is called, without them. */
const char *say_gist(const struct labeller *labeller, uint32_t op);

/* "while i < 20", shortened; "" for a generic block. */
const char *say_control(const struct labeller *labeller, uint32_t block);

/* "needs 1.5 GB", or "" where the memory is not worth a word. */
const char *say_need(const struct labeller *labeller, uint32_t op);

/* "1,024 call paths" */
const char *say_paths(const struct labeller *labeller, uint32_t function);

/* "recursive, called 2 loops deep" */
const char *say_traits(const struct labeller *labeller, uint32_t index);
