/* One input: the sections that were found in it, in order. */
#pragma once

#include "base/base.h"

enum section_kind {
    SECTION_RUNTIME,
    SECTION_HOPS,
    SECTION_RECOMPILE,
    SECTION_CPLAN,
    SECTION_LINEAGE,
    SECTION_STATISTICS,
    SECTION_ERROR,
    SECTION_KIND_COUNT
};

#define SECTION_BIT(kind) (1U << (kind))
#define PROGRAM_SECTIONS (SECTION_BIT(SECTION_RUNTIME) | SECTION_BIT(SECTION_HOPS))
#define PLAN_SECTIONS (PROGRAM_SECTIONS | SECTION_BIT(SECTION_RECOMPILE))

struct section {
    enum section_kind kind;
    uint32_t line, last_line;
    bool truncated;
    bool awaits_statistics; /* the command before it asked for them, or the shell killed its run */
    union {
        struct plan *plan; /* PLAN_SECTIONS */
        struct cplan *cplan;
        struct lineage *lineage;
        struct statistics *statistics;
        struct error_report *error;
    };
    struct model *model; /* of a plan, once model_sections() has given it one */
};

/* What tells a run from others: "rows=100" or "Shape: tall". A heading, "OLD:", has no key. */
struct label {
    const char *key, *value;
    uint32_t line; /* 0 if it is from a path */
};

typedef VEC(struct label) label_vec;

struct dump {
    struct arena *arena;
    const char *name;
    VEC(struct section) sections;
    label_vec labels;     /* from the lines between them */
    struct plan *running; /* the program whose recompiled blocks may follow, or NULL */
    struct diagnostics diagnostics;
    guessed_breaks guesses; /* in the order of their lines */
    bool latin1;
    struct plan_packer *packer; /* of pack_plan() */
    struct reprints *reprints;  /* of read_like_earlier() */
};

struct dump *dump_create(struct arena *arena, const char *name);
void dump_add(struct dump *dump, struct section section);

/* The first section whose kind is among the SECTION_BITs, or NULL. */
const struct section *dump_first(const struct dump *dump, unsigned kinds);

static inline bool section_is(const struct section *section, unsigned kinds) {
    return (SECTION_BIT(section->kind) & kinds) != 0;
}

/* As JSON spells it: "runtime", "hops", ... */
const char *section_kind_name(enum section_kind kind);
