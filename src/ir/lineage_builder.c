#include "ir/lineage_builder.h"

/* Ids lie close together, so one map entry serves a page of them. */
enum { IDS_PER_PAGE = 16 };

/* An input that was not defined when it was named. */
struct forward_input {
    int64_t id;
    uint32_t slot, line;
};

struct lineage_builder {
    struct arena *scratch;
    struct dump *dump;
    struct lineage *lineage;
    struct lineage_dag *dag; /* the trace, or the patch being read */
    struct section section;
    struct map page_of;
    index_vec pages; /* of items, by id */
    uint64_t recent_key;
    uint32_t recent_page; /* NO_INDEX if there is none */
    VEC(struct forward_input) forward;
    struct lineage_item item;            /* being read */
    uint32_t first_operand, first_input; /* of it */
    bool separators_lost;
};

static uint32_t *item_with_id(struct lineage_builder *builder, int64_t id) {
    uint64_t key = (uint64_t)id / IDS_PER_PAGE;
    if (builder->recent_page == NO_INDEX || key != builder->recent_key)
        builder->recent_page = map_get(&builder->page_of, key);
    builder->recent_key = key;
    if (builder->recent_page == NO_INDEX) {
        builder->recent_page = builder->pages.count;
        map_put(&builder->page_of, key, builder->recent_page);
        for (unsigned at = 0; at < IDS_PER_PAGE; at++)
            VEC_PUSH(builder->scratch, builder->pages, NO_INDEX);
    }
    return &builder->pages.items[builder->recent_page + (uint64_t)id % IDS_PER_PAGE];
}

static uint32_t define_item(struct lineage_builder *builder, const struct lineage_item *item) {
    uint32_t index = builder->dag->items.count;
    VEC_PUSH(builder->dump->arena, builder->dag->items, *item);
    *item_with_id(builder, item->id) = index;
    return index;
}

static void begin_dag(struct lineage_builder *builder, struct lineage_dag *dag) {
    builder->dag = dag;
    dag->result = NO_INDEX;
    map_clear(&builder->page_of);
    builder->pages.count = builder->forward.count = builder->first_input = 0;
    builder->recent_page = NO_INDEX;
}

static void begin_trace(struct lineage_builder *builder, uint32_t line) {
    struct arena *arena = builder->dump->arena;
    builder->lineage = NEW_WITH(arena, struct lineage, .symbols = symbols_create(arena));
    builder->section = (struct section){SECTION_LINEAGE, line, .lineage = builder->lineage};
    builder->first_operand = 0;
    begin_dag(builder, &builder->lineage->trace);
}

struct lineage_builder *lineage_builder_create(struct arena *scratch, struct dump *dump,
                                               uint32_t line) {
    struct lineage_builder *builder = NEW_WITH(scratch, struct lineage_builder, .scratch = scratch,
                                               .dump = dump, .page_of.arena = scratch);
    begin_trace(builder, line);
    return builder;
}

static void resolve_forward_inputs(struct lineage_builder *builder) {
    struct diagnostics *diagnostics = &builder->dump->diagnostics;
    VEC_EACH (input, builder->forward) {
        uint32_t item = *item_with_id(builder, input->id);
        if (item == NO_INDEX) {
            warn_at(diagnostics, input->line, "input (%" PRId64 ") is not in the lineage trace",
                    input->id);
            builder->section.truncated = true;
            struct lineage_item missing = {input->id, .kind = LINEAGE_MISSING,
                                           .bits = LINEAGE_NO_BITS};
            item = define_item(builder, &missing);
        }
        builder->dag->inputs.items[input->slot] = item;
    }
    uint32_t on_cycle = lineage_sort(builder->scratch, builder->dag);
    if (on_cycle != NO_INDEX) {
        const struct lineage_item *item = &builder->dag->items.items[on_cycle];
        refuse_at(diagnostics, item->line,
                  "the lineage trace has a cycle: item (%" PRId64 ") is computed from itself",
                  item->id);
    }
}

/* SystemDS prints only what its result needs, so an unused item means that the end is gone. */
static void check_all_used(struct lineage_builder *builder) {
    const struct lineage_dag *dag = builder->dag;
    bool *used = NEW_ARRAY(builder->scratch, bool, dag->items.count);
    VEC_EACH (input, dag->inputs)
        used[*input] = true;
    for (uint32_t at = 0; at < dag->items.count; at++) {
        if (used[at] || at == dag->result)
            continue;
        warn_at(&builder->dump->diagnostics, dag->items.items[dag->result].line,
                "the lineage trace is cut short: nothing uses item (%" PRId64 ") of line %u",
                dag->items.items[at].id, dag->items.items[at].line);
        builder->section.truncated = true;
        return;
    }
}

static void end_dag(struct lineage_builder *builder) {
    if (builder->forward.count)
        resolve_forward_inputs(builder);
    check_all_used(builder);
}

static void index_patches(struct lineage_builder *builder) {
    struct lineage *lineage = builder->lineage;
    lineage->patch_of = arena_indices(builder->dump->arena, lineage->symbols.entries.count);
    for (uint32_t at = 0; at < lineage->patches.count; at++) {
        struct lineage_patch *patch = &lineage->patches.items[at];
        if (lineage->patch_of[patch->name] == NO_INDEX)
            lineage->patch_of[patch->name] = at;
        else
            warn_at(&builder->dump->diagnostics, patch->line,
                    "patch_%s is printed again; the first one counts",
                    lineage_text(lineage, patch->name));
        VEC_EACH (item, patch->dag.items) {
            uint32_t parameter = lineage_parameter(lineage, item);
            if (parameter != NO_INDEX && parameter >= patch->parameters)
                patch->parameters = parameter + 1;
        }
    }
}

static void check_patch_uses(struct lineage_builder *builder, const struct lineage_dag *dag,
                             bool *warned) {
    VEC_EACH (item, dag->items) {
        if (item->kind != LINEAGE_DEDUP || warned[item->name])
            continue;
        const struct lineage_patch *patch = lineage_patch_of(builder->lineage, item);
        const char *name = lineage_text(builder->lineage, item->name);
        if (patch && patch->parameters <= item->count)
            continue;
        warned[item->name] = true;
        if (patch)
            warn_at(&builder->dump->diagnostics, item->line,
                    "patch_%s needs %u inputs, but this item has %u", name, patch->parameters,
                    item->count);
        else
            warn_at(&builder->dump->diagnostics, item->line,
                    "patch_%s is missing, so what this item computes is unknown", name);
    }
}

/* Sorts a graph that has an item for each patch, whose inputs are the patches that it applies. */
static void refuse_patch_cycle(struct lineage_builder *builder) {
    const struct lineage *lineage = builder->lineage;
    struct lineage_dag uses = {.result = NO_INDEX};
    VEC_EACH (patch, lineage->patches) {
        struct lineage_item user = {.kind = LINEAGE_DEDUP, .first = uses.inputs.count};
        VEC_EACH (item, patch->dag.items)
            if (lineage_patch_of(lineage, item))
                VEC_PUSH(builder->scratch, uses.inputs, lineage->patch_of[item->name]);
        user.count = uses.inputs.count - user.first;
        VEC_PUSH(builder->scratch, uses.items, user);
    }
    uint32_t on_cycle = lineage_sort(builder->scratch, &uses);
    if (on_cycle != NO_INDEX)
        refuse_at(&builder->dump->diagnostics, lineage->patches.items[on_cycle].line,
                  "the lineage trace has a cycle: patch_%s applies itself",
                  lineage_text(lineage, lineage->patches.items[on_cycle].name));
}

void lineage_finish(struct lineage_builder *builder, uint32_t last_line) {
    struct lineage *lineage = builder->lineage;
    VEC_EACH (unread, lineage->unread) {
        warn_at(&builder->dump->diagnostics, unread->line,
                "cannot read this line of the lineage trace");
        builder->section.truncated |= unread->line > builder->section.last_line;
    }
    end_dag(builder);
    if (lineage->patches.count) {
        index_patches(builder);
        refuse_patch_cycle(builder);
    }
    bool *warned = NEW_ARRAY(builder->scratch, bool, lineage->symbols.entries.count);
    check_patch_uses(builder, &lineage->trace, warned);
    VEC_EACH (patch, lineage->patches)
        check_patch_uses(builder, &patch->dag, warned);
    builder->section.last_line = last_line;
    if (lineage->trace.result != NO_INDEX)
        dump_add(builder->dump, builder->section);
}

void lineage_begin_item(struct lineage_builder *builder, int64_t id, uint32_t line, size_t dashes) {
    if (*item_with_id(builder, id) != NO_INDEX) {
        /* What stands between two traces belongs to neither. */
        struct lineage *lineage = builder->lineage;
        while (lineage->unread.count && VEC_LAST(lineage->unread).line > builder->section.last_line)
            lineage->unread.count--;
        lineage_finish(builder, builder->section.last_line);
        begin_trace(builder, line);
    }
    builder->item = (struct lineage_item){id, line, .dashes = (uint16_t)dashes};
}

symbol lineage_intern(struct lineage_builder *builder, struct span text) {
    return symbols_intern(&builder->lineage->symbols, text.text, text.length);
}

void lineage_add_operand(struct lineage_builder *builder, struct lineage_operand operand) {
    VEC_PUSH(builder->dump->arena, builder->lineage->operands, operand);
}

void lineage_add_input(struct lineage_builder *builder, int64_t id) {
    uint32_t item = *item_with_id(builder, id);
    if (item == NO_INDEX)
        VEC_PUSH(builder->scratch, builder->forward,
                 (struct forward_input){id, builder->dag->inputs.count, builder->item.line});
    VEC_PUSH(builder->dump->arena, builder->dag->inputs, item);
}

/* The execution type stands before the opcode. */
static void name_creation(struct lineage_builder *builder, struct lineage_item *item) {
    item->name = builder->lineage->operands.items[item->first + (item->count > 1)].value;
    if (item->count > 1 || lineage_parameter(builder->lineage, item) != NO_INDEX ||
        builder->separators_lost)
        return;
    builder->separators_lost = true;
    warn_at(&builder->dump->diagnostics, item->line,
            "this lineage item has no ° between its operands; was its encoding changed?");
}

void lineage_end_item(struct lineage_builder *builder, enum lineage_kind kind, symbol name,
                      int32_t bits) {
    struct lineage_item *item = &builder->item;
    uint32_t operands = builder->lineage->operands.count, inputs = builder->dag->inputs.count;
    item->kind = (uint8_t)kind;
    item->name = name;
    item->bits = bits;
    item->first = lineage_is_leaf(item) ? builder->first_operand : builder->first_input;
    item->count = (lineage_is_leaf(item) ? operands : inputs) - item->first;
    if (kind == LINEAGE_CREATION)
        name_creation(builder, item);
    builder->section.last_line = item->line;
    builder->dag->result = define_item(builder, item);
    builder->lineage->printed++;
    builder->first_operand = operands;
    builder->first_input = inputs;
}

void lineage_begin_patch(struct lineage_builder *builder, uint32_t line, struct span name) {
    end_dag(builder);
    struct lineage_patch patch = {lineage_intern(builder, name), line};
    VEC_PUSH(builder->dump->arena, builder->lineage->patches, patch);
    begin_dag(builder, &VEC_LAST(builder->lineage->patches).dag);
}

void lineage_add_unread(struct lineage_builder *builder, uint32_t line, struct span text) {
    builder->lineage->operands.count = builder->first_operand;
    builder->dag->inputs.count = builder->first_input;
    while (builder->forward.count && VEC_LAST(builder->forward).slot >= builder->first_input)
        builder->forward.count--;
    struct unread_line unread = {line, span_copy(builder->dump->arena, text)};
    VEC_PUSH(builder->dump->arena, builder->lineage->unread, unread);
}

void lineage_add_elision(struct lineage_builder *builder, uint32_t line) {
    warn_at(&builder->dump->diagnostics, line, "items of the lineage trace were left out here");
    builder->section.truncated = true;
}
