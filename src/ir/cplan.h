/* A code-generation plan: the operators that SystemDS fuses into one generated class. */
#pragma once

#include "ir/unread.h"

struct cplan_property {
    const char *name, *value;
};

struct cplan_input {
    int64_t id;
    uint32_t node; /* an earlier one, or NO_INDEX if it was not printed */
};

struct cplan_node {
    int64_t id;
    uint32_t line;
    const char *opcode; /* "b(dot)", or "data" for a leaf */
    const char *data;   /* a leaf's name or constant; NULL for other nodes */
    int64_t hop;        /* that a leaf stands for */
    uint32_t first_input, input_count;
    uint32_t uses; /* 0 for an output */
};

struct cplan {
    /* From the log lines above the plan: NULL, or false, where those are gone. */
    const char *class_name;
    bool has_origin;
    int64_t hop, script_line, hash;

    const char *pattern; /* "CELLWISE" */
    VEC(struct cplan_property) properties;
    bool has_parameters;
    string_vec parameters; /* what "--inputs:" lists */
    VEC(struct cplan_node) nodes;
    VEC(struct cplan_input) inputs;
    unread_lines unread;
    uint32_t rules; /* dashed lines after the title: the second closes the plan */
};

/* The value, or NULL. */
const char *cplan_property(const struct cplan *cplan, const char *name);

/* As SystemDS prints it, without indentation or a newline. */
void cplan_write_node(struct writer *out, const struct cplan *cplan, const struct cplan_node *node);
void cplan_write_raw(struct writer *out, const struct cplan *cplan);

/* Set all but `first_input` to start. */
struct cplan_builder {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct cplan *cplan;
    struct map node_of; /* by id */
    uint32_t first_input;
};

void cplan_add_input(struct cplan_builder *builder, int64_t id);

/* Gives it the inputs that were added since the last node. */
void cplan_add_node(struct cplan_builder *builder, struct cplan_node node);
void cplan_add_unread(struct cplan_builder *builder, uint32_t line, const char *text);
