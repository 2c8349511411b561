/* Memory with one lifetime, and the one way out of a job that cannot go on. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define NO_INDEX UINT32_MAX

enum failure {
    FAILURE_NONE,
    FAILURE_MEMORY,
    FAILURE_INPUT,  /* unreadable, unrecognised or past a limit */
    FAILURE_USAGE,  /* the request makes no sense */
    FAILURE_OUTPUT, /* a write or a layout failed */
    FAILURE_CLOSED, /* the reader of the output went away */
};

struct outcome {
    enum failure failure;
    char message[1024];
};

struct arena;

/* A root arena, or NULL without memory. Allocate from it only inside arena_run(). */
struct arena *arena_create(void);

/* An arena that is destroyed with `parent` at the latest, and fails along with it. */
struct arena *arena_child(struct arena *parent);

/* A hint for an arena that is made very often: it will need about so many bytes. */
void arena_expect(struct arena *arena, size_t bytes);

/* Runs the cleanups, newest first, and frees everything. Accepts NULL. */
void arena_destroy(struct arena *arena);

/* Like arena_destroy(), but the arena stays usable. Cheap enough to call per function. */
void arena_reset(struct arena *arena);

/* Calls job(argument). Returns false, with the reason in `outcome`, if it failed in any arena
 * of this family. Calls may nest. */
bool arena_run(struct arena *arena, void (*job)(void *), void *argument, struct outcome *outcome);

/* Leaves the innermost arena_run(). A message about input starts with "FILE:LINE: ". */
_Noreturn void arena_fail(struct arena *arena, enum failure failure, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Registers release(resource), so that files and library handles survive no failure. */
void arena_on_destroy(struct arena *arena, void (*release)(void *), void *resource);

/* Zeroed and aligned for any type. Never NULL. */
__attribute__((returns_nonnull)) void *arena_alloc(struct arena *arena, size_t count, size_t size);
#define NEW(arena, type) ((type *)arena_alloc(arena, 1, sizeof(type)))
#define NEW_WITH(arena, type, ...)                                                                 \
    ((type *)arena_duplicate(arena, &(type){__VA_ARGS__}, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* `count` indices, all NO_INDEX. */
uint32_t *arena_indices(struct arena *arena, size_t count);

/* realloc() for memory that the arena owns: `memory` is NULL or came from this function, and
 * new bytes are not zeroed. A size of 0 frees it and returns NULL. */
void *arena_resize(struct arena *arena, void *memory, size_t size);

/* A copy that is aligned for pointers and 64-bit numbers, and cannot be resized. */
void *arena_duplicate(struct arena *arena, const void *bytes, size_t size);

/* NUL-terminated copies. */
char *arena_copy(struct arena *arena, const char *text, size_t length);
char *arena_copy_text(struct arena *arena, const char *text);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(struct arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* In a function whose parameters end in `format, ...`: the text that they give. */
#define FORMATTED(arena, format)                                                                   \
    __extension__({                                                                                \
        va_list arguments_;                                                                        \
        va_start(arguments_, format);                                                              \
        char *formatted_ = arena_vformat(arena, format, arguments_);                               \
        va_end(arguments_);                                                                        \
        formatted_;                                                                                \
    })
