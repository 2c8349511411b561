#include "view/lineage/lineage_listing.h"

#include "base/hash.h"

/* Expressions are nested up to these estimated widths, which also bounds the recursion. */
enum { TEXT_WIDTH = 62, PICTURE_WIDTH = 36, NAME_WIDTH = 4 };

/* How the listing uses a step: whether it gets a name, or nests in its reader. */
struct step_facts {
    uint32_t reads; /* sources that name it */
    uint32_t last_reader;
    uint32_t initials; /* how many variables start from it */
    uint32_t width;    /* of its expression */
    uint32_t deadline; /* the first later step that overwrites a value which its expression reads */
    /* Chains a loop and the steps that get an initial value before it. Step 0 is never such. */
    uint32_t next_initial;
    uint32_t line, initial_line;
    bool carried; /* from one trip or one loop to the next: it is named as a variable */
    bool nested, in_focus;
    bool continues, is_continued; /* it shares its name with its initial value; or is that */
};

struct name_series {
    const char *letters; /* the first also starts the numbered names that follow */
    uint32_t used;
};

struct lister {
    struct arena *arena, *scratch;
    struct lineage_listing *listing;
    const struct lineage_values *values;
    const struct lineage_step *steps;
    struct listing_request request;
    struct step_facts *facts;
    uint32_t *leaf_reads;    /* per item; 1 if it is nothing but one variable's initial value */
    uint32_t *leaf_line;     /* per item */
    struct map varying_line; /* by a slot's history */
    struct name_series inputs, counters, variables;
    struct writer *out;  /* the line that is being written */
    uint32_t first_read; /* of that line */
};

/* Whether it reads one leaf after another, as a loop's counter does. */
static bool slot_varies(const struct lineage_slot *slot) {
    return slot->source->next && !slot->reads_step;
}

/* The first of the sources that are spelled out where the slot stands, or NULL. */
static const struct lineage_source *shown_source(const struct lineage_slot *slot) {
    return slot_varies(slot) ? NULL : slot->carried ? slot->source->next : slot->source;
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

static void count_reads(struct lister *lister, uint32_t index) {
    const struct lineage_step *step = &lister->steps[index];
    VEC_EACH (slot, step->slots)
        for (const struct lineage_source *source = shown_source(slot); source;
             source = source->next)
            count_read(lister, source, index, 2);
    if (!step->initial)
        return;
    count_read(lister, step->initial, step->initial_loop, 1);
    if (step->initial->step != NO_INDEX)
        lister->facts[step->initial->step].initials++;
    lister->facts[index].next_initial = lister->facts[step->initial_loop].next_initial;
    lister->facts[step->initial_loop].next_initial = index;
}

/* A variable goes on under the name of its initial value, if nothing else needs that later. */
static void continue_variable(struct lister *lister, uint32_t step) {
    const struct lineage_source *initial = lister->steps[step].initial;
    if (!initial || initial->step == NO_INDEX || initial->ages != AGE_LATEST)
        return;
    struct step_facts *earlier = &lister->facts[initial->step];
    uint32_t loop = lister->steps[step].initial_loop;
    if (!lister->steps[loop].depth && earlier->last_reader == loop && earlier->initials <= 1)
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

static bool may_nest(const struct lister *lister, const struct lineage_source *source,
                     uint32_t reader) {
    const struct lineage_values *values = lister->values;
    if (lister->request.unfolded || source->next || source->step == NO_INDEX)
        return false;
    const struct lineage_step *step = &lister->steps[source->step];
    const struct step_facts *facts = &lister->facts[source->step];
    if (lister->request.for_picture &&
        lineage_is_heavy(values->lineage, value_item(values, step->item)))
        return false;
    return facts->reads == 1 && !facts->carried && !facts->in_focus && reader <= facts->deadline &&
           step->parent == lister->steps[reader].parent &&
           step->recomputed <= lister->steps[reader].recomputed &&
           source->step != lister->listing->program->step_of[values->dag->result];
}

static uint32_t source_width(const struct lineage_values *values, uint32_t item) {
    return lineage_is_constant(values->lineage, value_item(values, item))
               ? smaller(symbol_length(&values->labels, values->label[item]), LONGEST_LABEL)
               : NAME_WIDTH;
}

/* Moves the values that only this step uses into its expression, as far as they fit. */
static void nest_inputs(struct lister *lister, uint32_t index) {
    const struct lineage_step *step = &lister->steps[index];
    const struct lineage_item *item = value_item(lister->values, step->item);
    struct step_facts *facts = &lister->facts[index];
    uint32_t widest = lister->request.for_picture ? PICTURE_WIDTH : TEXT_WIDTH;
    uint64_t width = strlen(lineage_operator(lister->values->lineage, item)) + 2 * item->count;
    facts->deadline = NO_INDEX;
    VEC_EACH (slot, step->slots)
        for (const struct lineage_source *source = shown_source(slot); source;
             source = source->next) {
            width += source_width(lister->values, source->item);
            facts->deadline = smaller(facts->deadline, overwritten_at(lister, source, index));
        }
    VEC_EACH (slot, step->slots) {
        if (!may_nest(lister, slot->source, index))
            continue;
        struct step_facts *input = &lister->facts[slot->source->step];
        if (width + input->width > widest + NAME_WIDTH)
            continue;
        input->nested = true;
        width = width + input->width - NAME_WIDTH;
        facts->deadline = smaller(facts->deadline, input->deadline);
    }
    facts->width = width < UINT16_MAX ? (uint32_t)width : UINT16_MAX;
}

static void plan_steps(struct lister *lister, const struct lineage_program *program) {
    for (uint32_t at = 0; lister->request.focus && at < lister->values->dag->items.count; at++)
        if (lister->request.focus[at] && program->step_of[at] != NO_INDEX)
            lister->facts[program->step_of[at]].in_focus = true;
    for (uint32_t at = program->steps.count; at-- > 0;)
        count_reads(lister, at);
    for (uint32_t at = 0; at < program->steps.count; at++)
        continue_variable(lister, at);
    for (uint32_t at = 0; at < program->steps.count; at++)
        if (!step_is_loop(&lister->steps[at]))
            nest_inputs(lister, at);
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

/* A leaf's label, or "%16". */
static const char *item_name(const struct lister *lister, uint32_t index) {
    const struct lineage_item *item = value_item(lister->values, index);
    return lineage_is_leaf(item) ? lineage_label(lister->values, index)
                                 : arena_format(lister->arena, "%%%" PRId64, item->id);
}

static const char *line_name(const struct lister *lister, uint32_t line) {
    return lister->listing->lines.items[line].name;
}

static uint32_t add_line(struct lister *lister, struct listing_line line) {
    const bool *focus = lister->request.focus;
    if (line.kind == LISTING_STATEMENT ? lister->facts[line.step].in_focus
                                       : line.kind != LISTING_LOOP && focus && focus[line.item])
        line.mark = MARK_FOCUS;
    VEC_PUSH(lister->arena, lister->listing->lines, line);
    return lister->listing->lines.count - 1;
}

static bool is_generated_input(const struct lineage_item *item) {
    return item->kind == LINEAGE_CREATION && item->count > 1;
}

static bool has_input_line(const struct lister *lister, uint32_t index) {
    const struct lineage_item *item = value_item(lister->values, index);
    if (lister->request.focus && lister->request.focus[index] && lineage_is_leaf(item))
        return true;
    if (is_generated_input(item))
        return lister->leaf_reads[index] > 1;
    /* "-1" stands for an argument that was not given. */
    return item->kind == LINEAGE_MISSING ||
           (lister->request.for_picture && !lineage_is_constant(lister->values->lineage, item) &&
            !text_equal(lineage_label(lister->values, index), "-1"));
}

static void add_input(struct lister *lister, uint32_t item) {
    struct listing_line line = {LISTING_INPUT, .item = item, .step = NO_INDEX,
                                .name = item_name(lister, item)};
    if (is_generated_input(value_item(lister->values, item))) {
        line.text = line.name;
        line.name = next_name(lister, &lister->inputs);
    }
    if (value_item(lister->values, item)->kind == LINEAGE_MISSING)
        line.remark = "not in the trace";
    lister->leaf_line[item] = add_line(lister, line);
}

static void write_read(struct lister *lister, uint32_t line) {
    write_text(lister->out, line_name(lister, line));
    VEC_PUSH(lister->arena, lister->listing->reads, line);
}

static void write_leaf(struct lister *lister, uint32_t item) {
    if (lister->leaf_line[item] != NO_INDEX)
        write_read(lister, lister->leaf_line[item]);
    else
        write_text(lister->out,
                   text_shorten(lister->scratch, item_name(lister, item), LONGEST_LABEL));
}

static void write_expression(struct lister *lister, uint32_t step, unsigned binding);

static void write_source(struct lister *lister, const struct lineage_source *source,
                         unsigned binding) {
    if (source->step == NO_INDEX) {
        write_leaf(lister, source->item);
    } else if (lister->facts[source->step].nested) {
        write_expression(lister, source->step, binding);
    } else if (source->ages == AGE_LATEST) {
        write_read(lister, lister->facts[source->step].line);
    } else {
        write_text(lister->out, source->ages == AGE_PREVIOUS ? "previous(" : "earlier(");
        write_read(lister, lister->facts[source->step].line);
        write_char(lister->out, ')');
    }
}

static void write_choices(struct lister *lister, const struct lineage_slot *slot) {
    bool has_last = false;
    for (const struct lineage_source *source = slot->source; source; source = source->next) {
        write_text(lister->out, source == slot->source ? "{" : ", ");
        write_source(lister, source, 0);
        has_last |= source->item == slot->last_item;
    }
    write_text(lister->out, slot->has_more ? ", …" : "");
    if (slot->has_more && !slot->reads_step && !has_last) {
        write_text(lister->out, ", ");
        write_leaf(lister, slot->last_item);
    }
    write_char(lister->out, '}');
}

struct reading {
    struct lister *lister;
    const struct lineage_step *step;
};

static void write_slot(void *context, uint32_t position, unsigned binding) {
    const struct reading *reading = context;
    struct lister *lister = reading->lister;
    const struct lineage_slot *slot = &reading->step->slots.items[position];
    const struct lineage_source *source = shown_source(slot);
    if (!source) {
        write_read(lister,
                   map_get(&lister->varying_line, HASH(slot->history, reading->step->parent)));
    } else if (source->next) {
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
                            value_item(lister->values, lister->steps[step].item), binding,
                            write_slot, &(struct reading){lister, &lister->steps[step]});
}

/* Gives the line what was written and read since the last one. */
static void finish_line(struct lister *lister, struct listing_line *line) {
    line->text = writer_take(lister->out, lister->arena);
    line->first_read = lister->first_read;
    line->end_read = lister->first_read = lister->listing->reads.count;
}

static void add_varying(struct lister *lister, uint32_t step, const struct lineage_slot *slot) {
    uint64_t key = HASH(slot->history, lister->steps[step].parent);
    if (!slot_varies(slot) || map_get(&lister->varying_line, key) != NO_INDEX)
        return;
    struct listing_line line = {LISTING_VARYING, lister->steps[step].depth, slot->source->item,
                                step, next_name(lister, &lister->counters)};
    write_choices(lister, slot);
    finish_line(lister, &line);
    map_put(&lister->varying_line, key, add_line(lister, line));
}

static void add_loop(struct lister *lister, uint32_t index) {
    const struct lineage_step *steps = lister->steps, *loop = &steps[index], *first = loop;
    struct step_facts *facts = lister->facts;
    for (uint32_t step = facts[index].next_initial; step; step = facts[step].next_initial) {
        struct listing_line line = {LISTING_INITIAL, loop->depth, steps[step].initial->item, step};
        facts[step].initial_line =
            facts[step].continues ? facts[steps[step].initial->step].line : add_line(lister, line);
    }
    while (step_is_loop(first))
        first++;
    const char *text = arena_format(lister->arena, "repeat %u", loop->fewest_trips);
    if (loop->most_trips > loop->fewest_trips)
        text = arena_format(lister->arena, "%s to %u", text, loop->most_trips);
    add_line(lister,
             (struct listing_line){LISTING_LOOP, loop->depth, first->item, index, .text = text});
    for (uint32_t step = index + 1; step < loop->end; step = steps[step].end)
        VEC_EACH (slot, steps[step].slots)
            add_varying(lister, step, slot);
}

static void add_statement(struct lister *lister, uint32_t index) {
    const struct lineage_step *step = &lister->steps[index];
    struct step_facts *facts = &lister->facts[index];
    struct listing_line line = {LISTING_STATEMENT, step->depth, step->item, index};
    if (step->item == lister->values->dag->result && !step->depth)
        line.name = "result";
    else if (facts->continues)
        line.name = line_name(lister, facts->initial_line);
    else
        line.name =
            facts->carried ? next_name(lister, &lister->variables) : item_name(lister, step->item);
    if (step->recomputed)
        line.remark = step->runs == 1 ? "recomputed"
                                      : arena_format(lister->arena, "%s of %s recomputed",
                                                     format_count(step->recomputed).text,
                                                     format_count(step->runs).text);
    facts->line = add_line(lister, line);
}

static void add_result(struct lister *lister) {
    uint32_t result = lister->values->dag->result, step = lister->listing->program->step_of[result];
    bool in_loop = step != NO_INDEX && lister->steps[step].depth;
    if (!in_loop && !lineage_is_leaf(value_item(lister->values, result)))
        return;
    struct listing_line line = {LISTING_RESULT, .item = result, .step = NO_INDEX, .name = "result"};
    write_source(lister, &(struct lineage_source){step, result, .ages = AGE_LATEST}, 0);
    finish_line(lister, &line);
    add_line(lister, line);
}

/* Only now, when every line has its name: a loop reads values from further down. */
static void write_lines(struct lister *lister) {
    VEC_EACH (line, lister->listing->lines) {
        if (line->kind == LISTING_STATEMENT) {
            write_expression(lister, line->step, 0);
            finish_line(lister, line);
        } else if (line->kind == LISTING_INITIAL) {
            line->name = line_name(lister, lister->facts[line->step].line);
            write_source(lister, lister->steps[line->step].initial, 0);
            finish_line(lister, line);
        }
    }
}

struct lineage_listing lineage_listing(struct arena *arena, const struct lineage_values *values,
                                       struct listing_request request) {
    uint32_t items = values->dag->items.count;
    const struct lineage_program *program =
        lineage_program(arena, values, request.kept, !request.unfolded);
    struct arena *scratch = arena_child(arena);
    struct lineage_listing listing = {values, program};
    struct lister lister = {arena,
                            scratch,
                            &listing,
                            values,
                            program->steps.items,
                            request,
                            .facts = NEW_ARRAY(scratch, struct step_facts, program->steps.count),
                            .leaf_reads = NEW_ARRAY(scratch, uint32_t, items),
                            .leaf_line = arena_indices(scratch, items),
                            .varying_line.arena = scratch,
                            .inputs.letters = "abcdefgh",
                            .counters.letters = "ijk",
                            .variables.letters = "suvwpqrz",
                            .out = writer_to_memory(scratch)};
    plan_steps(&lister, program);
    for (uint32_t at = 0; at < items; at++)
        if (lister.leaf_reads[at] && has_input_line(&lister, at))
            add_input(&lister, at);
    for (uint32_t at = 0; at < program->steps.count; at++)
        if (step_is_loop(&program->steps.items[at]))
            add_loop(&lister, at);
        else if (!lister.facts[at].nested)
            add_statement(&lister, at);
    write_lines(&lister);
    add_result(&lister);
    arena_destroy(scratch);
    return listing;
}
