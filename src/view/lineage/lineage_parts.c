/* What of a lineage trace the reader asked to see. */
#include "view/lineage/lineage_listing.h"

/* 16, %16 or (16); -1 for anything else. */
static int64_t id_in(const char *text) {
    size_t length = strlen(text);
    size_t before = text[0] == '%' || text[0] == '(',
           after = text[0] == '(' && text[length - 1] == ')';
    int64_t id;
    return parse_integer(text + before, length - before - after, &id) ? id : -1;
}

struct focus_search {
    struct arena *arena;
    const struct lineage_values *values;
    const char *wanted;
    bool *seeds;
    struct symbols seen;
    string_vec names; /* that would have matched something */
};

static bool is_wanted(struct focus_search *search, const char *name) {
    if (name && symbols_add(&search->seen, name) > search->names.count)
        VEC_PUSH(search->arena, search->names, name);
    return name && text_equal(name, search->wanted);
}

/* By opcode, operator, variable or file. */
static bool has_wanted_text(struct focus_search *search, const struct lineage_item *item) {
    const struct lineage *lineage = search->values->lineage;
    bool found = is_wanted(search, lineage_text(lineage, item->name)) ||
                 is_wanted(search, lineage_operator(lineage, item));
    for (uint32_t at = 0; lineage_is_leaf(item) && at < item->count; at++)
        found |= is_wanted(search,
                           lineage_text(lineage, lineage->operands.items[item->first + at].value));
    return found && *search->wanted;
}

/* By a name that the whole listing gives: "s", "a", "result". */
static bool seed_by_listing(struct focus_search *search) {
    const struct lineage_values *values = search->values;
    struct lineage_listing whole =
        lineage_listing(search->arena, values, (struct listing_request){0});
    bool *steps = NEW_ARRAY(search->arena, bool, whole.program->steps.count), found = false;
    VEC_EACH (line, whole.lines) {
        bool names_value = line->kind != LISTING_INITIAL && line->kind != LISTING_VARYING;
        if (!names_value || (line->name && line->name[0] == '%') || !is_wanted(search, line->name))
            continue;
        found = true;
        *(line->step == NO_INDEX ? &search->seeds[line->item] : &steps[line->step]) = true;
    }
    for (uint32_t at = 0; at < values->dag->items.count; at++) {
        uint32_t step = whole.program->step_of[at];
        search->seeds[at] |= step == NO_INDEX ? search->seeds[values->first[at]] : steps[step];
    }
    return found;
}

/* NULL if nothing matches and that is no error. */
static bool *find_focus(struct arena *arena, const struct lineage_values *values,
                        const char *wanted, bool required) {
    struct arena *scratch = arena_child(arena);
    struct focus_search search = {scratch, values, wanted,
                                  NEW_ARRAY(arena, bool, values->dag->items.count),
                                  symbols_create(scratch)};
    int64_t id = id_in(wanted);
    bool found = false;
    for (uint32_t at = 0; at < values->dag->items.count; at++) {
        const struct lineage_item *item = value_item(values, at);
        if (id >= 0 ? item->id == id : has_wanted_text(&search, item))
            found = search.seeds[at] =
                search.seeds[lineage_is_leaf(item) ? values->first[at] : at] = true;
    }
    found = found || (id < 0 && seed_by_listing(&search));
    if (!found && required)
        arena_fail(arena, FAILURE_USAGE, "nothing in the lineage trace is called '%s'%s", wanted,
                   suggest_names(arena, wanted, search.names.items, search.names.count));
    arena_destroy(scratch);
    return found ? search.seeds : NULL;
}

static struct lineage_listing list_trace(struct arena *arena, const struct section *section,
                                         const struct view_options *options,
                                         struct listing_request request) {
    const struct lineage *lineage = section->lineage;
    const struct lineage_dag *dag = options->all ? &lineage->trace : lineage_expand(arena, lineage);
    const struct lineage_values *values = lineage_values(arena, lineage, dag, EQUAL_VALUE);
    uint32_t depth = options->has_depth ? options->depth : NO_INDEX;
    if (options->focus)
        request.focus = find_focus(arena, values, options->focus, !options->focus_may_miss);
    if (request.focus) {
        request.kept = lineage_near(arena, dag, request.focus, depth);
    } else if (options->has_depth || (dag != &lineage->trace && !section->truncated)) {
        bool *result = NEW_ARRAY(arena, bool, dag->items.count);
        result[dag->result] = true;
        request.kept = lineage_near(arena, dag, result, depth);
    }
    return lineage_listing(arena, values, request);
}

lineage_listings lineage_parts(struct arena *arena, const struct section *section,
                               const struct view_options *options, bool for_picture) {
    const struct lineage *lineage = section->lineage;
    struct listing_request request = {.for_picture = for_picture, .unfolded = options->all};
    bool *listed = NEW_ARRAY(arena, bool, lineage->patches.count);
    lineage_listings parts = {0};
    VEC_PUSH(arena, parts, list_trace(arena, section, options, request));
    for (uint32_t at = 0; at < parts.count; at++) {
        const struct lineage_program *program = parts.items[at].program;
        VEC_EACH (step, program->steps) {
            const struct lineage_patch *patch =
                step_is_loop(step)
                    ? NULL
                    : lineage_patch_of(lineage, value_item(program->values, step->item));
            if (!patch || patch->dag.result == NO_INDEX ||
                listed[VEC_INDEX(lineage->patches, patch)])
                continue;
            listed[VEC_INDEX(lineage->patches, patch)] = true;
            const struct lineage_values *values =
                lineage_values(arena, lineage, &patch->dag, EQUAL_VALUE);
            VEC_PUSH(arena, parts, lineage_listing(arena, values, request));
            VEC_LAST(parts).title =
                arena_format(arena, "patch_%s", lineage_text(lineage, patch->name));
            VEC_LAST(parts).line = patch->line;
        }
    }
    return parts;
}
