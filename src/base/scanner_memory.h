/* A scanner's memory is an arena's, so that a failure anywhere frees it. With malloc(), flex loses
 * a new buffer if its next allocation fails. */
#pragma once

#include "base/arena.h"

/* For the last section of a scanner with noyyalloc, noyyrealloc and noyyfree. `arena` may use
 * `scanner`. */
#define SCANNER_ALLOCATES_FROM(arena)                                                              \
    void *yyrealloc(void *memory, yy_size_t size, yyscan_t scanner) {                              \
        return arena_resize(arena, memory, size);                                                  \
    }                                                                                              \
    void *yyalloc(yy_size_t size, yyscan_t scanner) {                                              \
        return yyrealloc(NULL, size, scanner);                                                     \
    }                                                                                              \
    void yyfree(void *memory, yyscan_t scanner) {                                                  \
        yyrealloc(memory, 0, scanner);                                                             \
    }
