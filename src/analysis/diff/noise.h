/* Which parts of a plan's text vary between compilations and releases without meaning anything.
 * Stored fingerprints depend on these rules, so they are kept apart from the names that views
 * use, which may grow freely. */
#pragma once

#include "ir/plan.h"

/* A number that the compiler counted up, as part of a text. */
struct counter {
    size_t start, length; /* 0 long if there is none */
};

/* Of a name that the compiler made up: _mVar7, pREADparsertemp63, or 3_x from an inlined call. */
struct counter name_counter(const char *name);

/* Of a generated class: codegen.TMP12, spoof(TMP12). */
struct counter class_counter(const char *word);

/* Whether a word is a directory under the scratch space, which holds a process id. */
bool is_scratch_path(const char *word);

/* Whether an option changes from machine to machine or from run to run: the scratch memory of a
 * neural operator, which follows the cores or the GPU, and the id of a compression's workload. */
bool option_is_volatile(const struct plan *plan, const struct operation *op,
                        const struct operand *option);

/* One spelling for all releases, without counters. */
const char *canonical_opcode(struct arena *arena, const char *opcode);
const char *canonical_word(struct arena *arena, const char *word);
const char *canonical_value_type(const char *type);

/* Of a canonical key. Built-in functions got a namespace of their own only in later releases. */
uint64_t function_key_hash(const char *key);

/* Per function, its key without the directories of its namespace, but for as many as tell it from
 * the plan's other functions. */
const char **canonical_function_keys(struct arena *arena, const struct plan *plan);
