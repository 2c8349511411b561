/* The lines of the user's own files that each operation and block answers to. */
#pragma once

#include "analysis/script/outline.h"

struct sources {
    const struct file_outline *outlines; /* by file */
    /* By hop of the script: the call that an inlined hop came from, else unknown. */
    struct place *inlined_at;
    /* By hop: the variable that its line assigns it to, or NULL. */
    const char **variables;
    /* By function: the lines in the user's files from which a built-in is reached. */
    struct call_places *entries;
};

struct call_places {
    VEC(struct place) places;
};

struct sources *sources_of(struct arena *arena, const struct plan *plan);

/* Inlining puts "5_" before a function's variables. */
const char *name_before_inlining(const char *name);

/* Where the operation is written, be that in a built-in function. */
struct place written_at(const struct plan *plan, uint32_t op);
struct place block_written_at(const struct plan *plan, uint32_t block);

/* Where it stands in the function that runs it: an inlined operation at its call. */
struct place place_in_function(const struct plan *plan, const struct sources *sources, uint32_t op);

/* In the user's files: a built-in's operations and blocks are at the (first) call. */
struct place folded_op(const struct plan *plan, const struct sources *sources, uint32_t op);
struct place folded_block(const struct plan *plan, const struct sources *sources, uint32_t index);

/* The built-in function, as the line at `call` names it, that leads to the code at `written`. */
const char *builtin_called(const struct script_info *script, const struct sources *sources,
                           struct place call, struct place written);

static inline bool is_builtin_place(const struct script_info *script, struct place place) {
    return place.first && script->files.items[place.file].kind == FILE_BUILTIN;
}

static inline bool is_builtin_function(const struct plan *plan, uint32_t function) {
    const struct signature *signature = script_signature(plan, function);
    return signature && is_builtin_place(plan->script, signature->place);
}
