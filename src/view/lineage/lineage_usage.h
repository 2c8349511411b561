/* How a listing uses each step of a program: which get a name, and which nest in their reader. */
#pragma once

#include "view/lineage/lineage_listing.h"

struct step_facts {
    uint32_t reads; /* sources that name it */
    uint32_t last_reader;
    uint32_t initials; /* how many variables start from it */
    uint32_t width;    /* of its expression */
    uint32_t deadline; /* the first later step that overwrites a value which its expression reads */
    /* Chains a loop and the steps that get an initial value before it; plus one, to end at 0. */
    uint32_t next_initial;
    bool carried; /* from one trip or one loop to the next: it is named as a variable */
    bool nested, in_focus;
    bool continues, is_continued; /* it shares its name with its initial value; or is that */
};

struct lineage_usage {
    struct step_facts *steps;
    uint32_t *leaf_reads; /* per item; 1 if it is nothing but one variable's initial value */
};

struct lineage_usage lineage_usage(struct arena *arena, const struct lineage_program *program,
                                   struct listing_request request);

/* Whether it reads one leaf after another, as a loop's counter does. */
static inline bool slot_varies(const struct lineage_slot *slot) {
    return slot->source_count > 1 && !slot->reads_step;
}

/* The first of the sources that are spelled out where the slot stands, or NULL. */
const struct lineage_source *shown_source(const struct lineage_program *program,
                                          const struct lineage_slot *slot);
