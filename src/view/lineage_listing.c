#include "view/lineage_listing.h"

#include <inttypes.h>

#include "analysis/lineage_leaves.h"
#include "base/map.h"
#include "base/text.h"
#include "base/units.h"
#include "view/lineage_notation.h"

/* Expressions are nested up to these estimated widths, which also bounds the recursion. */
enum { TEXT_WIDTH = 62, PICTURE_WIDTH = 36, NAME_WIDTH = 4 };

struct step_facts {
    uint32_t reads;    /* sources that name it */
    uint32_t width;    /* of its expression */
    uint32_t deadline; /* the first later step that overwrites a value which its expression reads */
    uint32_t last_reader, initials; /* how many variables start from it */
    uint32_t line, initial_line;

    uint32_t next_initial; /* chains a loop, and the steps that get an initial value before it */
    bool carried, nested, in_focus;
    bool continues, is_continued; /* it shares its name with its initial value; or is that */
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
    struct step_facts *facts;
    uint32_t *leaf_reads, *leaf_line; /* per item */
    struct map varying_line;          /* by a slot's history */
    struct name_series inputs, counters, variables;
    struct writer *out;
};

static const struct lineage_item *item_at(const struct lister *lister, uint32_t index) {
    return &lister->values->dag->items.items[index];
}

static const struct lineage_source *source_at(const struct lister *lister, uint32_t index) {
    return index == NO_INDEX ? NULL : &lister->program->sources.items[index];
}

static uint32_t slot_count(const struct lister *lister, uint32_t step) {
    const struct lineage_step *found = &lister->program->steps.items[step];
    return step_is_loop(found) ? 0 : item_at(lister, found->item)->count;
}

static const struct lineage_slot *slot_at(const struct lister *lister, uint32_t step,
                                          uint32_t position) {
    return &lister->program->slots.items[lister->program->steps.items[step].first_slot + position];
}

static bool slot_varies(const struct lineage_slot *slot) {
    return slot->source_count > 1 && !slot->reads_step;
}

/* The first of the sources that are spelled out where the slot stands, or NULL. */
static const struct lineage_source *shown_source(const struct lister *lister,
                                                 const struct lineage_slot *slot) {
    const struct lineage_source *first = source_at(lister, slot->source);
    return slot_varies(slot) ? NULL : slot->carried ? source_at(lister, first->next) : first;
}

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

static void count_read(struct lister *lister, const struct lineage_source *source, uint32_t reader,
                       uint32_t leaf_weight) {
    if (source->step == NO_INDEX) {
        lister->leaf_reads[source->item] += leaf_weight;
        return;
    }
    struct step_facts *facts = &lister->facts[source->step];
    facts->reads++;
    facts->last_reader = reader > facts->last_reader ? reader : facts->last_reader;
    facts->carried |= source->step >= reader || source->ages != AGE_LATEST;
}

/* A leaf that is only one variable's initial value ends up with 1, and needs no name. */
static void count_reads(struct lister *lister) {
    const struct lineage_step *steps = lister->program->steps.items;
    for (uint32_t step = lister->program->steps.count; step-- > 0;) {
        for (uint32_t at = 0; at < slot_count(lister, step); at++)
            for (const struct lineage_source *source =
                     shown_source(lister, slot_at(lister, step, at));
                 source; source = source_at(lister, source->next))
                count_read(lister, source, step, 2);
        if (step_is_loop(&steps[step]) || steps[step].initial == NO_INDEX)
            continue;
        struct step_facts *loop = &lister->facts[steps[step].initial_loop];
        count_read(lister, source_at(lister, steps[step].initial), steps[step].initial_loop, 1);
        if (source_at(lister, steps[step].initial)->step != NO_INDEX)
            lister->facts[source_at(lister, steps[step].initial)->step].initials++;
        lister->facts[step].next_initial = loop->next_initial;
        loop->next_initial = step + 1;
    }
}

/* A variable goes on under the name of its initial value, if nothing else needs that later. */
static void continue_variable(struct lister *lister, uint32_t step) {
    const struct lineage_step *steps = lister->program->steps.items;
    const struct lineage_source *initial = source_at(lister, steps[step].initial);
    if (!initial || initial->step == NO_INDEX || initial->ages != AGE_LATEST)
        return;
    struct step_facts *earlier = &lister->facts[initial->step];
    uint32_t loop = steps[step].initial_loop;
    if (steps[loop].depth || earlier->last_reader != loop || earlier->initials > 1)
        return;
    earlier->carried = earlier->is_continued = lister->facts[step].continues = true;
}

/* The first step from `reader` on that gives the source's name another value, or NO_INDEX. */
static uint32_t overwritten_at(const struct lister *lister, const struct lineage_source *source,
                               uint32_t reader) {
    if (source->step >= reader)
        return source->step;
    const struct step_facts *facts = &lister->facts[source->step];
    return facts->is_continued ? facts->last_reader : NO_INDEX;
}

static bool may_nest(const struct lister *lister, const struct lineage_slot *slot,
                     uint32_t reader) {
    const struct lineage_step *steps = lister->program->steps.items;
    uint32_t step = source_at(lister, slot->source)->step;
    if (lister->request.unfolded || slot->source_count > 1 || step == NO_INDEX)
        return false;
    const struct step_facts *facts = &lister->facts[step];
    if (lister->request.style == LISTING_FOR_PICTURE &&
        lineage_is_heavy(lister->values->lineage, item_at(lister, steps[step].item)))
        return false;
    return facts->reads == 1 && !facts->carried && !facts->in_focus && reader <= facts->deadline &&
           steps[step].parent == steps[reader].parent &&
           steps[step].recomputed <= steps[reader].recomputed &&
           step != lister->program->step_of[lister->values->dag->result];
}

static uint32_t source_width(const struct lister *lister, const struct lineage_source *source) {
    if (source->step != NO_INDEX ||
        !lineage_is_constant(lister->values->lineage, item_at(lister, source->item)))
        return NAME_WIDTH;
    uint32_t length = symbol_length(&lister->values->labels, lister->values->label[source->item]);
    return length < LONGEST_LABEL ? length : LONGEST_LABEL;
}

/* Moves the values that only this step uses into its expression, as far as they fit. */
static void nest_inputs(struct lister *lister, uint32_t step) {
    const struct lineage_item *item = item_at(lister, lister->program->steps.items[step].item);
    struct step_facts *facts = &lister->facts[step];
    uint32_t widest = lister->request.style == LISTING_FOR_TEXT ? TEXT_WIDTH : PICTURE_WIDTH;
    uint64_t width = strlen(lineage_operator(lister->values->lineage, item)) + 2 * item->count;
    facts->deadline = NO_INDEX;
    for (uint32_t at = 0; at < item->count; at++)
        for (const struct lineage_source *source = shown_source(lister, slot_at(lister, step, at));
             source; source = source_at(lister, source->next)) {
            width += source_width(lister, source);
            if (overwritten_at(lister, source, step) < facts->deadline)
                facts->deadline = overwritten_at(lister, source, step);
        }
    for (uint32_t at = 0; at < item->count; at++) {
        const struct lineage_slot *slot = slot_at(lister, step, at);
        if (!may_nest(lister, slot, step))
            continue;
        struct step_facts *input = &lister->facts[source_at(lister, slot->source)->step];
        if (width + input->width > widest + NAME_WIDTH)
            continue;
        input->nested = true;
        width = width + input->width - NAME_WIDTH;
        if (input->deadline < facts->deadline)
            facts->deadline = input->deadline;
    }
    facts->width = width < UINT16_MAX ? (uint32_t)width : UINT16_MAX;
}

static uint32_t add_line(struct lister *lister, struct listing_line line) {
    VEC_PUSH(lister->arena, lister->listing->lines, line);
    return lister->listing->lines.count - 1;
}

static bool has_input_line(const struct lister *lister, uint32_t index) {
    const struct lineage_item *item = item_at(lister, index);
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
        const struct lineage_item *item = item_at(lister, at);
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
    } else if (lineage_is_leaf(item_at(lister, item))) {
        write_text(lister->out, text_shorten(lister->scratch, lineage_label(lister->values, item),
                                             LONGEST_LABEL));
    } else {
        write_format(lister->out, "%%%" PRId64, item_at(lister, item)->id);
    }
}

static void write_expression(struct lister *lister, uint32_t step, unsigned binding);

static void write_source(struct lister *lister, const struct lineage_source *source,
                         unsigned binding) {
    if (source->step == NO_INDEX) {
        write_leaf(lister, source->item);
        return;
    }
    const struct step_facts *facts = &lister->facts[source->step];
    if (facts->nested) {
        write_expression(lister, source->step, binding);
        return;
    }
    const char *name = lister->listing->lines.items[facts->line].name;
    if (source->ages == AGE_LATEST)
        write_text(lister->out, name);
    else
        write_format(lister->out, "%s(%s)", source->ages == AGE_PREVIOUS ? "previous" : "earlier",
                     name);
    VEC_PUSH(lister->arena, lister->listing->reads, facts->line);
}

static void write_choices(struct lister *lister, const struct lineage_slot *slot) {
    bool has_last = false;
    write_char(lister->out, '{');
    for (uint32_t at = slot->source; at != NO_INDEX; at = source_at(lister, at)->next) {
        write_text(lister->out, at == slot->source ? "" : ", ");
        write_source(lister, source_at(lister, at), 0);
        has_last |= source_at(lister, at)->item == slot->last_item;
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
    const struct lineage_slot *slot = slot_at(lister, reading->step, position);
    const struct lineage_source *source = shown_source(lister, slot);
    if (!source) {
        uint32_t line = map_get(&lister->varying_line, varying_key(lister, reading->step, slot));
        write_text(lister->out, lister->listing->lines.items[line].name);
        VEC_PUSH(lister->arena, lister->listing->reads, line);
    } else if (source->next != NO_INDEX) {
        write_choices(lister, slot);
    } else {
        if (slot->carried)
            VEC_PUSH(lister->arena, lister->listing->reads,
                     lister->facts[source->step].initial_line);
        write_source(lister, source, binding);
    }
}

static void write_expression(struct lister *lister, uint32_t step, unsigned binding) {
    lineage_write_operation(lister->out, lister->values->lineage,
                            item_at(lister, lister->program->steps.items[step].item), binding,
                            write_slot, &(struct reading){lister, step});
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
                                .item = source_at(lister, slot->source)->item, .step = step,
                                .name = next_name(lister, &lister->counters)};
    uint32_t first_read = lister->listing->reads.count;
    write_choices(lister, slot);
    finish_line(lister, &line, first_read);
    map_put(&lister->varying_line, key, add_line(lister, line));
}

static void add_loop(struct lister *lister, uint32_t index) {
    const struct lineage_step *steps = lister->program->steps.items, *loop = &steps[index];
    for (uint32_t next = lister->facts[index].next_initial; next;
         next = lister->facts[next - 1].next_initial) {
        uint32_t step = next - 1, item = source_at(lister, steps[step].initial)->item;
        if (lister->facts[step].continues)
            lister->facts[step].initial_line =
                lister->facts[source_at(lister, steps[step].initial)->step].line;
        else
            lister->facts[step].initial_line = add_line(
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
        for (uint32_t at = 0; at < slot_count(lister, step); at++)
            add_varying(lister, step, slot_at(lister, step, at));
}

static void add_statement(struct lister *lister, uint32_t index) {
    const struct lineage_step *step = &lister->program->steps.items[index];
    struct listing_line line = {LISTING_STATEMENT, step->depth, step->item, .step = index};
    if (step->item == lister->values->dag->result && !step->depth)
        line.name = "result";
    else if (lister->facts[index].continues)
        line.name = lister->listing->lines.items[lister->facts[index].initial_line].name;
    else if (lister->facts[index].carried)
        line.name = next_name(lister, &lister->variables);
    else
        line.name = arena_format(lister->arena, "%%%" PRId64, item_at(lister, step->item)->id);
    lister->facts[index].line = add_line(lister, line);
}

static void add_result(struct lister *lister) {
    uint32_t result = lister->values->dag->result, step = lister->program->step_of[result];
    bool in_loop = step != NO_INDEX && lister->program->steps.items[step].depth;
    if (!in_loop && !lineage_is_leaf(item_at(lister, result)))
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
            line->name = lister->listing->lines.items[lister->facts[line->step].line].name;
            write_source(lister,
                         source_at(lister, lister->program->steps.items[line->step].initial), 0);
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
    struct lister lister = {.arena = arena,
                            .scratch = scratch,
                            .listing = NEW(arena, struct lineage_listing),
                            .program = program,
                            .values = values,
                            .request = request,
                            .facts = NEW_ARRAY(scratch, struct step_facts, program->steps.count),
                            .leaf_reads = NEW_ARRAY(scratch, uint32_t, items),
                            .leaf_line = arena_indices(scratch, items),
                            .varying_line.arena = scratch,
                            .inputs.letters = "abcdefgh",
                            .counters.letters = "ijk",
                            .variables.letters = "suvwpqrz",
                            .out = writer_to_memory(scratch)};
    *lister.listing = (struct lineage_listing){.program = program};
    for (uint32_t at = 0; request.focus && at < items; at++)
        if (request.focus[at] && program->step_of[at] != NO_INDEX)
            lister.facts[program->step_of[at]].in_focus = true;
    count_reads(&lister);
    for (uint32_t at = 0; at < program->steps.count; at++)
        if (!step_is_loop(&program->steps.items[at]))
            continue_variable(&lister, at);
    for (uint32_t at = 0; at < program->steps.count; at++)
        if (!step_is_loop(&program->steps.items[at]))
            nest_inputs(&lister, at);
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
