#include "view/lineage/lineage_usage.h"

#include "analysis/lineage/lineage_leaves.h"
#include "view/lineage/lineage_notation.h"

/* Expressions are nested up to these estimated widths, which also bounds the recursion. */
enum { TEXT_WIDTH = 62, PICTURE_WIDTH = 36, NAME_WIDTH = 4 };

struct planner {
    const struct lineage_program *program;
    const struct lineage_values *values;
    struct listing_request request;
    struct step_facts *facts;
    uint32_t *leaf_reads;
};

const struct lineage_source *shown_source(const struct lineage_program *program,
                                          const struct lineage_slot *slot) {
    const struct lineage_source *first = program_source(program, slot->source);
    return slot_varies(slot) ? NULL : slot->carried ? program_source(program, first->next) : first;
}

static void count_read(struct planner *planner, const struct lineage_source *source,
                       uint32_t reader, uint32_t leaf_weight) {
    if (source->step == NO_INDEX) {
        planner->leaf_reads[source->item] += leaf_weight;
        return;
    }
    struct step_facts *facts = &planner->facts[source->step];
    facts->reads++;
    facts->last_reader = reader > facts->last_reader ? reader : facts->last_reader;
    facts->carried |= source->step >= reader || source->ages != AGE_LATEST;
}

static void count_reads(struct planner *planner) {
    const struct lineage_step *steps = planner->program->steps.items;
    for (uint32_t step = planner->program->steps.count; step-- > 0;) {
        for (uint32_t at = 0; at < program_slot_count(planner->program, step); at++)
            for (const struct lineage_source *source =
                     shown_source(planner->program, program_slot(planner->program, step, at));
                 source; source = program_source(planner->program, source->next))
                count_read(planner, source, step, 2);
        if (step_is_loop(&steps[step]) || steps[step].initial == NO_INDEX)
            continue;
        struct step_facts *loop = &planner->facts[steps[step].initial_loop];
        count_read(planner, program_source(planner->program, steps[step].initial),
                   steps[step].initial_loop, 1);
        if (program_source(planner->program, steps[step].initial)->step != NO_INDEX)
            planner->facts[program_source(planner->program, steps[step].initial)->step].initials++;
        planner->facts[step].next_initial = loop->next_initial;
        loop->next_initial = step + 1;
    }
}

/* A variable goes on under the name of its initial value, if nothing else needs that later. */
static void continue_variable(struct planner *planner, uint32_t step) {
    const struct lineage_step *steps = planner->program->steps.items;
    const struct lineage_source *initial = program_source(planner->program, steps[step].initial);
    if (!initial || initial->step == NO_INDEX || initial->ages != AGE_LATEST)
        return;
    struct step_facts *earlier = &planner->facts[initial->step];
    uint32_t loop = steps[step].initial_loop;
    if (steps[loop].depth || earlier->last_reader != loop || earlier->initials > 1)
        return;
    earlier->carried = earlier->is_continued = planner->facts[step].continues = true;
}

/* The first step from `reader` on that gives the source's name another value, or NO_INDEX. */
static uint32_t overwritten_at(const struct planner *planner, const struct lineage_source *source,
                               uint32_t reader) {
    if (source->step >= reader)
        return source->step;
    const struct step_facts *facts = &planner->facts[source->step];
    return facts->is_continued ? facts->last_reader : NO_INDEX;
}

static bool may_nest(const struct planner *planner, const struct lineage_slot *slot,
                     uint32_t reader) {
    const struct lineage_step *steps = planner->program->steps.items;
    uint32_t step = program_source(planner->program, slot->source)->step;
    if (planner->request.unfolded || slot->source_count > 1 || step == NO_INDEX)
        return false;
    const struct step_facts *facts = &planner->facts[step];
    if (planner->request.style == LISTING_FOR_PICTURE &&
        lineage_is_heavy(planner->values->lineage,
                         program_item(planner->program, steps[step].item)))
        return false;
    return facts->reads == 1 && !facts->carried && !facts->in_focus && reader <= facts->deadline &&
           steps[step].parent == steps[reader].parent &&
           steps[step].recomputed <= steps[reader].recomputed &&
           step != planner->program->step_of[planner->values->dag->result];
}

static uint32_t source_width(const struct planner *planner, const struct lineage_source *source) {
    if (source->step != NO_INDEX ||
        !lineage_is_constant(planner->values->lineage,
                             program_item(planner->program, source->item)))
        return NAME_WIDTH;
    uint32_t length = symbol_length(&planner->values->labels, planner->values->label[source->item]);
    return length < LONGEST_LABEL ? length : LONGEST_LABEL;
}

/* Moves the values that only this step uses into its expression, as far as they fit. */
static void nest_inputs(struct planner *planner, uint32_t step) {
    const struct lineage_item *item =
        program_item(planner->program, planner->program->steps.items[step].item);
    struct step_facts *facts = &planner->facts[step];
    uint32_t widest = planner->request.style == LISTING_FOR_TEXT ? TEXT_WIDTH : PICTURE_WIDTH;
    uint64_t width = strlen(lineage_operator(planner->values->lineage, item)) + 2 * item->count;
    facts->deadline = NO_INDEX;
    for (uint32_t at = 0; at < item->count; at++)
        for (const struct lineage_source *source =
                 shown_source(planner->program, program_slot(planner->program, step, at));
             source; source = program_source(planner->program, source->next)) {
            width += source_width(planner, source);
            if (overwritten_at(planner, source, step) < facts->deadline)
                facts->deadline = overwritten_at(planner, source, step);
        }
    for (uint32_t at = 0; at < item->count; at++) {
        const struct lineage_slot *slot = program_slot(planner->program, step, at);
        if (!may_nest(planner, slot, step))
            continue;
        struct step_facts *input =
            &planner->facts[program_source(planner->program, slot->source)->step];
        if (width + input->width > widest + NAME_WIDTH)
            continue;
        input->nested = true;
        width = width + input->width - NAME_WIDTH;
        if (input->deadline < facts->deadline)
            facts->deadline = input->deadline;
    }
    facts->width = width < UINT16_MAX ? (uint32_t)width : UINT16_MAX;
}

struct lineage_usage lineage_usage(struct arena *arena, const struct lineage_program *program,
                                   struct listing_request request) {
    uint32_t items = program->values->dag->items.count;
    struct planner planner = {program, program->values, request,
                              NEW_ARRAY(arena, struct step_facts, program->steps.count),
                              NEW_ARRAY(arena, uint32_t, items)};
    for (uint32_t at = 0; request.focus && at < items; at++)
        if (request.focus[at] && program->step_of[at] != NO_INDEX)
            planner.facts[program->step_of[at]].in_focus = true;
    count_reads(&planner);
    for (uint32_t at = 0; at < program->steps.count; at++)
        if (!step_is_loop(&program->steps.items[at]))
            continue_variable(&planner, at);
    for (uint32_t at = 0; at < program->steps.count; at++)
        if (!step_is_loop(&program->steps.items[at]))
            nest_inputs(&planner, at);
    return (struct lineage_usage){planner.facts, planner.leaf_reads};
}
