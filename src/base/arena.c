#include "base/base.h"

#include <stdalign.h>

#if defined(__SANITIZE_ADDRESS__)
#define SEPARATE_ALLOCATIONS 1
#elif defined(__has_feature)
#define SEPARATE_ALLOCATIONS __has_feature(address_sanitizer)
#else
#define SEPARATE_ALLOCATIONS 0
#endif

enum { FIRST_CHUNK = 2048, LARGEST_CHUNK = 1 << 20 };

/* A log may hold small plans by the hundred thousand, each with dozens of short vectors. These come
 * from the chunks, in sizes that double, and wait in a pool for their next use. */
enum { SMALLEST_POOLED = 32, POOL_COUNT = 6, LARGEST_POOLED = SMALLEST_POOLED << (POOL_COUNT - 1) };

struct pool {
    struct arena *arena;
    struct owned *unused;
};

/* The header of resizable memory. Each malloc() is in its arena's ring. */
struct owned {
    alignas(max_align_t) struct owned *next; /* NULL if it is pooled and in use */
    union {
        struct owned *previous;
        struct pool *pool;
    };
};

struct cleanup {
    struct cleanup *next;
    void (*release)(void *);
    void *resource;
};

struct escape {
    jmp_buf target;
    struct outcome *outcome;
};

struct arena {
    struct owned ring;
    char *free;
    size_t left, chunk_size;
    struct pool pools[POOL_COUNT];
    struct cleanup *cleanups;
    struct arena *root, *parent, *children, *older, *younger;
    struct escape *escape; /* of the root */
};

struct arena *arena_create(void) {
    struct arena *arena = calloc(1, sizeof *arena);
    if (arena) {
        arena->ring.previous = arena->ring.next = &arena->ring;
        arena->chunk_size = FIRST_CHUNK;
        arena->root = arena;
    }
    return arena;
}

static _Noreturn void out_of_memory(struct arena *arena) {
    arena_fail(arena, FAILURE_MEMORY, "out of memory");
}

struct arena *arena_child(struct arena *parent) {
    struct arena *child = arena_create();
    if (!child)
        out_of_memory(parent);
    child->root = parent->root;
    child->parent = parent;
    child->older = parent->children;
    if (child->older)
        child->older->younger = child;
    parent->children = child;
    return child;
}

void arena_expect(struct arena *arena, size_t bytes) {
    arena->chunk_size = bytes;
}

void arena_reset(struct arena *arena) {
    for (struct arena *child = arena->children, *older; child; child = older) {
        older = child->older;
        arena_reset(child);
        free(child);
    }
    arena->children = NULL;
    for (; arena->cleanups; arena->cleanups = arena->cleanups->next)
        arena->cleanups->release(arena->cleanups->resource);
    for (struct owned *owned = arena->ring.next, *next; owned != &arena->ring; owned = next) {
        next = owned->next;
        free(owned);
    }
    arena->ring.previous = arena->ring.next = &arena->ring;
    arena->left = 0;
    memset(arena->pools, 0, sizeof arena->pools);
    /* The next use is likely to need as much; larger chunks would come fresh from the kernel. */
    if (arena->chunk_size > 32 * FIRST_CHUNK)
        arena->chunk_size = 32 * FIRST_CHUNK;
}

void arena_destroy(struct arena *arena) {
    if (!arena)
        return;
    arena_reset(arena);
    if (arena->older)
        arena->older->younger = arena->younger;
    if (arena->younger)
        arena->younger->older = arena->older;
    else if (arena->parent)
        arena->parent->children = arena->older;
    free(arena);
}

bool arena_run(struct arena *arena, void (*job)(void *), void *argument, struct outcome *outcome) {
    struct arena *const root = arena->root;
    struct escape *const outer = root->escape;
    struct escape escape = {.outcome = outcome};
    outcome->failure = FAILURE_NONE;
    outcome->message[0] = '\0';
    root->escape = &escape;
    if (setjmp(escape.target) == 0)
        job(argument);
    root->escape = outer;
    return outcome->failure == FAILURE_NONE;
}

void arena_fail(struct arena *arena, enum failure failure, const char *format, ...) {
    struct escape *escape = arena->root->escape;
    if (!escape)
        abort();
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(escape->outcome->message, sizeof escape->outcome->message, format, arguments);
    va_end(arguments);
    escape->outcome->failure = failure;
    longjmp(escape->target, 1);
}

static void *adopt(struct arena *arena, struct owned *owned) {
    owned->previous = &arena->ring;
    owned->next = arena->ring.next;
    owned->next->previous = owned;
    arena->ring.next = owned;
    return owned + 1;
}

void arena_on_destroy(struct arena *arena, void (*release)(void *), void *resource) {
    struct owned *owned = malloc(sizeof *owned + sizeof(struct cleanup));
    if (!owned) {
        release(resource);
        out_of_memory(arena);
    }
    struct cleanup *cleanup = adopt(arena, owned);
    *cleanup = (struct cleanup){arena->cleanups, release, resource};
    arena->cleanups = cleanup;
}

static void *reallocate(struct arena *arena, void *memory, size_t size) {
    struct owned *old = memory ? (struct owned *)memory - 1 : NULL;
    if (size == 0) {
        if (old) {
            old->previous->next = old->next;
            old->next->previous = old->previous;
            free(old);
        }
        return NULL;
    }
    struct owned *moved = size > SIZE_MAX / 2 ? NULL : realloc(old, sizeof *old + size);
    if (!moved)
        out_of_memory(arena);
    if (!memory)
        return adopt(arena, moved);
    moved->previous->next = moved->next->previous = moved;
    return moved + 1;
}

static void *take(struct arena *arena, size_t size, size_t alignment) {
    if (SEPARATE_ALLOCATIONS || size > LARGEST_CHUNK / 8)
        return reallocate(arena, NULL, size);
    size_t padding = -(uintptr_t)arena->free & (alignment - 1);
    if (size + padding > arena->left) {
        size_t chunk = arena->chunk_size > size ? arena->chunk_size : size;
        arena->free = reallocate(arena, NULL, chunk);
        arena->left = chunk;
        padding = 0;
        if (arena->chunk_size < LARGEST_CHUNK)
            arena->chunk_size *= 2;
    }
    char *memory = arena->free + padding;
    arena->free = memory + size;
    arena->left -= size + padding;
    return memory;
}

static size_t pooled_size(const struct pool *pool) {
    return (size_t)SMALLEST_POOLED << (pool - pool->arena->pools);
}

static void *take_pooled(struct arena *arena, size_t size) {
    struct pool *pool = arena->pools;
    for (size_t held = SMALLEST_POOLED; held < size; held *= 2)
        pool++;
    pool->arena = arena;
    struct owned *owned = pool->unused;
    if (owned)
        pool->unused = owned->next;
    else
        owned = take(arena, sizeof *owned + pooled_size(pool), alignof(max_align_t));
    *owned = (struct owned){.pool = pool};
    return owned + 1;
}

static void *allocate(struct arena *arena, size_t size) {
    return !SEPARATE_ALLOCATIONS && size && size <= LARGEST_POOLED ? take_pooled(arena, size)
                                                                   : reallocate(arena, NULL, size);
}

void *arena_resize(struct arena *arena, void *memory, size_t size) {
    if (!memory)
        return allocate(arena, size);
    struct owned *old = (struct owned *)memory - 1;
    if (old->next)
        return reallocate(arena, memory, size);
    struct pool *pool = old->pool;
    size_t held = pooled_size(pool);
    if (size <= held && size > held / 2)
        return memory;
    void *moved = allocate(pool->arena, size);
    if (moved)
        memcpy(moved, memory, size < held ? size : held);
    old->next = pool->unused;
    pool->unused = old;
    return moved;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        out_of_memory(arena);
    if (bytes <= LARGEST_CHUNK / 8)
        return memset(take(arena, bytes ? bytes : 1, alignof(max_align_t)), 0, bytes);
    /* calloc() leaves pages untouched, so a sparsely used table costs little. */
    struct owned *owned = calloc(1, sizeof *owned + bytes);
    if (!owned)
        out_of_memory(arena);
    return adopt(arena, owned);
}

uint32_t *arena_indices(struct arena *arena, size_t count) {
    return memset(NEW_ARRAY(arena, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

void *arena_duplicate(struct arena *arena, const void *bytes, size_t size) {
    return memcpy(take(arena, size ? size : 1, alignof(uint64_t)), bytes, size);
}

char *arena_copy(struct arena *arena, const char *text, size_t length) {
    char *copy = take(arena, length + 1, 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_copy_text(struct arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text));
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < 0)
        out_of_memory(arena);
    if ((size_t)length < sizeof small)
        return arena_copy(arena, small, (size_t)length);
    char *text = take(arena, (size_t)length + 1, 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...) {
    return FORMATTED(arena, format);
}
