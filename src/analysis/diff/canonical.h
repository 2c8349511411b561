/* A plan without its noise: per function, a graph of values that are known by what defines them,
 * and not by their names or their order. The fingerprint hashes it and a diff matches it. */
#pragma once

#include "ir/plan.h"

struct value_input {
    uint64_t slot; /* the hash of its key, or its position among the inputs */
    uint64_t name; /* with a node, which of its outputs; else the hash of the variable */
    uint32_t node; /* or NO_INDEX, for a variable that the block finds set */
};

/* Every hop is a node, and every instruction but rmvar and those that only name a temporary.
 * A node comes after its inputs. */
struct value_node {
    uint32_t op;
    uint32_t first_input, end_input;
    /* Hashes of its own parts. */
    uint64_t action;   /* the opcode; cpvar, mvvar and assignvar are one */
    uint64_t literals; /* with their places among the inputs */
    uint64_t words;    /* options, the callee, and the script's names for the outputs */
    uint64_t size;
    uint64_t placement; /* the execution type and a hop's flags */
    uint64_t value;     /* all of those, and its inputs' values */
    uint64_t uses;      /* everything downstream, which tells equal values apart */
};

struct value_block {
    uint32_t first_node, end_node;
    uint64_t hash; /* with its children; 0 for a block that does nothing */
};

struct value_graph {
    const struct plan *plan;
    const struct function *function;
    VEC(struct value_node) nodes;
    VEC(struct value_input) inputs;
    VEC(struct value_block) blocks; /* from function->first_block */
    uint64_t hash;                  /* without the function's name */
};

struct canonical_plan {
    const struct plan *plan;
    const char **keys; /* see canonical_function_keys() */
    uint64_t hash;
    struct value_builder *builder;
};

/* Whether it has call hops that do not name their callee, as before SystemDS 3. */
bool has_unnamed_calls(const struct plan *plan);

/* Unoptimized copies and functions that the dump lacks are left out of all comparisons. */
static inline bool function_is_compared(const struct function *function) {
    return !function->unoptimized && !function->undefined;
}

/* With `unnamed_calls`, the printed call tree stands in for the callees of operations. */
struct canonical_plan *canonical_plan_of(struct arena *arena, const struct plan *plan,
                                         bool unnamed_calls);

/* Its later graphs have the new names of variables. */
struct plan_diff;
void canonical_rename(struct canonical_plan *canonical, const struct plan_diff *diff);

/* Whether a function that both plans have unoptimized, as eval() runs it, differs. */
bool unoptimized_copies_differ(struct canonical_plan *old, struct canonical_plan *new);

/* Valid until the next call on the same plan. */
const struct value_graph *value_graph_of(struct canonical_plan *canonical, uint32_t function);

static inline const struct value_block *value_block_at(const struct value_graph *graph,
                                                       uint32_t block) {
    return &graph->blocks.items[block - graph->function->first_block];
}

static inline const struct operation *node_op(const struct value_graph *graph, uint32_t node) {
    return &graph->plan->ops.items[graph->nodes.items[node].op];
}

/* Which parts of a plan's text vary between compilations and releases without meaning anything.
 * Stored fingerprints depend on these rules, so they are kept apart from the names that views
 * use, which may grow freely. */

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
