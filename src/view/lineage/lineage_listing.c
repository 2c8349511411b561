#include "view/lineage/lineage_listing.h"

#include <inttypes.h>

#include "analysis/lineage/lineage_leaves.h"
#include "base/map.h"
#include "base/text.h"
#include "base/units.h"
#include "view/lineage/lineage_notation.h"
#include "view/lineage/lineage_usage.h"

struct step_lines {
    uint32_t line, initial_line;
};

struct name_series {
    const char *letters; /* the first also starts the numbered names that follow */
    uint32_t used;
};

struct lister {
    struct arena *arena, *scratch;
    struct lineage_listing *listing;
    const struct lineage_program *program;
    const struct lineage_values *values;
    struct listing_request request;
    const struct step_facts *facts;
    struct step_lines *locations;     /* per step */
    uint32_t *leaf_reads, *leaf_line; /* per item */
    struct map varying_line;          /* by a slot's history */
    struct name_series inputs, counters, variables;
    struct writer *out;
};

/* A variable of the trace keeps its name, so a made-up one must differ from all of those. */
static const char *next_name(struct lister *lister, struct name_series *series) {
    const char *name;
    do {
        uint32_t number = series->used++;
        name = number < strlen(series->letters)
                   ? arena_copy(lister->arena, &series->letters[number], 1)
                   : arena_format(lister->arena, "%c%u", series->letters[0], number + 1);
    } while (symbols_find(&lister->values->labels, name, strlen(name)));
    return name;
}

static uint32_t add_line(struct lister *lister, struct listing_line line) {
    VEC_PUSH(lister->arena, lister->listing->lines, line);
    return lister->listing->lines.count - 1;
}

static bool has_input_line(const struct lister *lister, uint32_t index) {
    const struct lineage_item *item = program_item(lister->program, index);
    if (lister->request.focus && lister->request.focus[index] && lineage_is_leaf(item))
        return lister->leaf_reads[index] > 0;
    if (item->kind == LINEAGE_CREATION && item->count > 1)
        return lister->leaf_reads[index] > 1;
    if (!lister->leaf_reads[index] || lineage_is_constant(lister->values->lineage, item))
        return false;
    /* "-1" stands for an argument that was not given. */
    return item->kind == LINEAGE_MISSING ||
           (lister->request.style == LISTING_FOR_PICTURE &&
            !text_equal(lineage_label(lister->values, index), "-1"));
}

static void add_inputs(struct lister *lister) {
    for (uint32_t at = 0; at < lister->values->dag->items.count; at++) {
        if (!has_input_line(lister, at))
            continue;
        const struct lineage_item *item = program_item(lister->program, at);
        struct listing_line line = {LISTING_INPUT, .item = at, .step = NO_INDEX};
        if (item->kind == LINEAGE_CREATION && item->count > 1) {
            line.name = next_name(lister, &lister->inputs);
            line.text = lineage_label(lister->values, at);
        } else {
            line.name = lineage_is_leaf(item) ? lineage_label(lister->values, at)
                                              : arena_format(lister->arena, "%%%" PRId64, item->id);
        }
        lister->leaf_line[at] = add_line(lister, line);
    }
}

static void write_leaf(struct lister *lister, uint32_t item) {
    uint32_t line = lister->leaf_line[item];
    if (line != NO_INDEX) {
        write_text(lister->out, lister->listing->lines.items[line].name);
        VEC_PUSH(lister->arena, lister->listing->reads, line);
    } else if (lineage_is_leaf(program_item(lister->program, item))) {
        write_text(lister->out, text_shorten(lister->scratch, lineage_label(lister->values, item),
                                             LONGEST_LABEL));
    } else {
        write_format(lister->out, "%%%" PRId64, program_item(lister->program, item)->id);
    }
}

static void write_expression(struct lister *lister, uint32_t step, unsigned binding);

static void write_source(struct lister *lister, const struct lineage_source *source,
                         unsigned binding) {
    if (source->step == NO_INDEX) {
        write_leaf(lister, source->item);
        return;
    }
    if (lister->facts[source->step].nested) {
        write_expression(lister, source->step, binding);
        return;
    }
    const char *name = lister->listing->lines.items[lister->locations[source->step].line].name;
    if (source->ages == AGE_LATEST)
        write_text(lister->out, name);
    else
        write_format(lister->out, "%s(%s)", source->ages == AGE_PREVIOUS ? "previous" : "earlier",
                     name);
    VEC_PUSH(lister->arena, lister->listing->reads, lister->locations[source->step].line);
}

static void write_choices(struct lister *lister, const struct lineage_slot *slot) {
    bool has_last = false;
    write_char(lister->out, '{');
    for (uint32_t at = slot->source; at != NO_INDEX;
         at = program_source(lister->program, at)->next) {
        write_text(lister->out, at == slot->source ? "" : ", ");
        write_source(lister, program_source(lister->program, at), 0);
        has_last |= program_source(lister->program, at)->item == slot->last_item;
    }
    write_text(lister->out, slot->has_more ? ", …" : "");
    if (slot->has_more && !slot->reads_step && !has_last) {
        write_text(lister->out, ", ");
        write_leaf(lister, slot->last_item);
    }
    write_char(lister->out, '}');
}

static uint64_t varying_key(const struct lister *lister, uint32_t step,
                            const struct lineage_slot *slot) {
    return lineage_mix(slot->history, lister->program->steps.items[step].parent);
}

struct reading {
    struct lister *lister;
    uint32_t step;
};

static void write_slot(void *context, uint32_t position, unsigned binding) {
    const struct reading *reading = context;
    struct lister *lister = reading->lister;
    const struct lineage_slot *slot = program_slot(lister->program, reading->step, position);
    const struct lineage_source *source = shown_source(lister->program, slot);
    if (!source) {
        uint32_t line = map_get(&lister->varying_line, varying_key(lister, reading->step, slot));
        write_text(lister->out, lister->listing->lines.items[line].name);
        VEC_PUSH(lister->arena, lister->listing->reads, line);
    } else if (source->next != NO_INDEX) {
        write_choices(lister, slot);
    } else {
        if (slot->carried)
            VEC_PUSH(lister->arena, lister->listing->reads,
                     lister->locations[source->step].initial_line);
        write_source(lister, source, binding);
    }
}

static void write_expression(struct lister *lister, uint32_t step, unsigned binding) {
    lineage_write_operation(lister->out, lister->values->lineage,
                            program_item(lister->program, lister->program->steps.items[step].item),
                            binding, write_slot, &(struct reading){lister, step});
}

/* Gives the line what was written and read since the last one. */
static void finish_line(struct lister *lister, struct listing_line *line, uint32_t first_read) {
    line->text = writer_take(lister->out, lister->arena);
    line->first_read = first_read;
    line->read_count = lister->listing->reads.count - first_read;
}

static void add_varying(struct lister *lister, uint32_t step, const struct lineage_slot *slot) {
    uint64_t key = varying_key(lister, step, slot);
    if (!slot_varies(slot) || map_get(&lister->varying_line, key) != NO_INDEX)
        return;
    struct listing_line line = {LISTING_VARYING, .depth = lister->program->steps.items[step].depth,
                                .item = program_source(lister->program, slot->source)->item,
                                .step = step, .name = next_name(lister, &lister->counters)};
    uint32_t first_read = lister->listing->reads.count;
    write_choices(lister, slot);
    finish_line(lister, &line, first_read);
    map_put(&lister->varying_line, key, add_line(lister, line));
}

static void add_loop(struct lister *lister, uint32_t index) {
    const struct lineage_step *steps = lister->program->steps.items, *loop = &steps[index];
    for (uint32_t next = lister->facts[index].next_initial; next;
         next = lister->facts[next - 1].next_initial) {
        uint32_t step = next - 1, item = program_source(lister->program, steps[step].initial)->item;
        if (lister->facts[step].continues)
            lister->locations[step].initial_line =
                lister->locations[program_source(lister->program, steps[step].initial)->step].line;
        else
            lister->locations[step].initial_line = add_line(
                lister, (struct listing_line){LISTING_INITIAL, loop->depth, item, .step = step});
    }
    uint32_t first = index;
    while (step_is_loop(&steps[first]))
        first++;
    const char *text = arena_format(lister->arena, "repeat %u", loop->fewest_trips);
    if (loop->most_trips > loop->fewest_trips)
        text = arena_format(lister->arena, "%s to %u", text, loop->most_trips);
    add_line(lister, (struct listing_line){LISTING_LOOP, loop->depth, steps[first].item, index,
                                           .text = text});
    for (uint32_t step = index + 1; step < loop->end; step = steps[step].end)
        for (uint32_t at = 0; at < program_slot_count(lister->program, step); at++)
            add_varying(lister, step, program_slot(lister->program, step, at));
}

static void add_statement(struct lister *lister, uint32_t index) {
    const struct lineage_step *step = &lister->program->steps.items[index];
    struct listing_line line = {LISTING_STATEMENT, step->depth, step->item, .step = index};
    if (step->item == lister->values->dag->result && !step->depth)
        line.name = "result";
    else if (lister->facts[index].continues)
        line.name = lister->listing->lines.items[lister->locations[index].initial_line].name;
    else if (lister->facts[index].carried)
        line.name = next_name(lister, &lister->variables);
    else
        line.name = arena_format(lister->arena, "%%%" PRId64,
                                 program_item(lister->program, step->item)->id);
    lister->locations[index].line = add_line(lister, line);
}

static void add_result(struct lister *lister) {
    uint32_t result = lister->values->dag->result, step = lister->program->step_of[result];
    bool in_loop = step != NO_INDEX && lister->program->steps.items[step].depth;
    if (!in_loop && !lineage_is_leaf(program_item(lister->program, result)))
        return;
    struct listing_line line = {LISTING_RESULT, .item = result, .step = NO_INDEX, .name = "result"};
    uint32_t first_read = lister->listing->reads.count;
    write_source(lister, &(struct lineage_source){step, result, .ages = AGE_LATEST}, 0);
    finish_line(lister, &line, first_read);
    add_line(lister, line);
}

/* Only now, when every line has its name: a loop reads values from further down. */
static void write_lines(struct lister *lister) {
    VEC_EACH (line, lister->listing->lines) {
        uint32_t first_read = lister->listing->reads.count;
        if (line->kind == LISTING_STATEMENT) {
            write_expression(lister, line->step, 0);
        } else if (line->kind == LISTING_INITIAL) {
            line->name = lister->listing->lines.items[lister->locations[line->step].line].name;
            write_source(
                lister,
                program_source(lister->program, lister->program->steps.items[line->step].initial),
                0);
        } else {
            continue;
        }
        finish_line(lister, line, first_read);
    }
}

struct lineage_listing *lineage_listing(struct arena *arena, const struct lineage_values *values,
                                        struct listing_request request) {
    uint32_t items = values->dag->items.count;
    const struct lineage_program *program =
        lineage_program(arena, values, request.kept, !request.unfolded);
    struct arena *scratch = arena_child(arena);
    struct lineage_usage usage = lineage_usage(scratch, program, request);
    struct lister lister = {.arena = arena,
                            .scratch = scratch,
                            .listing = NEW(arena, struct lineage_listing),
                            .program = program,
                            .values = values,
                            .request = request,
                            .facts = usage.steps,
                            .leaf_reads = usage.leaf_reads,
                            .locations =
                                NEW_ARRAY(scratch, struct step_lines, program->steps.count),
                            .leaf_line = arena_indices(scratch, items),
                            .varying_line.arena = scratch,
                            .inputs.letters = "abcdefgh",
                            .counters.letters = "ijk",
                            .variables.letters = "suvwpqrz",
                            .out = writer_to_memory(scratch)};
    *lister.listing = (struct lineage_listing){.program = program};
    VEC_RESERVE(arena, lister.listing->lines, (size_t)program->steps.count + 1);
    add_inputs(&lister);
    for (uint32_t at = 0; at < program->steps.count; at++)
        if (step_is_loop(&program->steps.items[at]))
            add_loop(&lister, at);
        else if (!lister.facts[at].nested)
            add_statement(&lister, at);
    write_lines(&lister);
    add_result(&lister);
    VEC_EACH (line, lister.listing->lines)
        line->in_focus =
            line->kind == LISTING_STATEMENT
                ? lister.facts[line->step].in_focus
                : line->kind != LISTING_LOOP && request.focus && request.focus[line->item];
    arena_destroy(scratch);
    return lister.listing;
}

const char *listing_line_text(struct arena *arena, const struct listing_line *line) {
    if (!line->name || !line->text)
        return line->name ? line->name : line->text;
    return arena_format(arena, "%s = %s", line->name, line->text);
}

const char *listing_line_remark(struct arena *arena, const struct lineage_listing *listing,
                                const struct listing_line *line) {
    const struct lineage_item *item = &listing->program->values->dag->items.items[line->item];
    if (line->kind == LISTING_INPUT && item->kind == LINEAGE_MISSING)
        return "not in the trace";
    if (line->kind != LISTING_STATEMENT)
        return NULL;
    const struct lineage_step *step = &listing->program->steps.items[line->step];
    if (!step->recomputed)
        return NULL;
    if (step->runs == 1)
        return "recomputed";
    return arena_format(arena, "%s of %s recomputed", format_count(step->recomputed).text,
                        format_count(step->runs).text);
}
