#include "ir/script_info.h"

/* Entries hold integers, so a share is written in parts of this. */
#define WHOLE 1e15

static const char *const *const kind_names =
    WORD_LIST("classes", "chars", "rows", "cols", "density", "trips", "taken");

const char *assumption_kind_name(enum assumption_kind kind) {
    return kind_names[kind];
}

/* createvar name path is-temporary ... */
const char *declared_path(const struct plan *plan, uint32_t op) {
    const struct operation *declaration = &plan->ops.items[op];
    const struct operand *temporary =
        op_class_of(declaration) == OP_DECLARE ? op_operand(plan, declaration, ROLE_OPTION) : NULL;
    return temporary && temporary > &plan->operands.items[declaration->first_operand] &&
                   text_equal(plan_text(plan, temporary->name), "false")
               ? plan_text(plan, temporary[-1].name)
               : NULL;
}

bool is_site(const struct plan *plan, enum assumption_kind kind, uint32_t index) {
    if (is_about_input(kind))
        return declared_path(plan, index) != NULL;
    if (!is_about_block(kind))
        return !op_is_bookkeeping(&plan->ops.items[index]);
    const struct block *block = &plan->blocks.items[index];
    return kind == ASSUMED_TAKEN ? block->kind == BLOCK_IF : block_is_loop(block);
}

/* The dump's, which a copy of the plan keeps. */
static uint32_t line_of(const struct plan *plan, enum assumption_kind kind, uint32_t site) {
    return is_about_block(kind) ? plan->blocks.items[site].line : plan->ops.items[site].line;
}

struct location site_written_at(const struct plan *plan, enum assumption_kind kind, uint32_t site) {
    const struct script_link *link = script_link_at(plan, line_of(plan, kind, site));
    uint32_t statement = is_about_block(kind) ? NO_INDEX : statement_of(plan, site);
    struct location location = statement != NO_INDEX
                                   ? plan->script->statements.items[statement].location
                               : link ? link->location
                                      : (struct location){0};
    location.last = location.first;
    return location;
}

const struct stated_fact *fact_about(const struct plan *plan, enum assumption_kind kind,
                                     uint32_t index) {
    if (!plan->script || !plan->script->facts.count)
        return NULL;
    uint32_t at = map_get(&plan->script->fact_of_site, map_pair(kind, line_of(plan, kind, index)));
    return at == NO_INDEX ? NULL : &plan->script->facts.items[at];
}

void add_stated_entry(struct script_info *script, enum assumption_kind kind, uint32_t number,
                      struct stated_fact fact) {
    script_add_entry(script, "stated", 0);
    script_add_field(script, (struct script_field){FIELD_WORD, .text = assumption_kind_name(kind)});
    script_add_field(script, (struct script_field){FIELD_INTEGER, number, ""});
    for (uint32_t at = 0; at < fact.count; at++) {
        int64_t value = llround(fact.values[at] * (is_share(kind) ? WHOLE : 1));
        script_add_field(script, (struct script_field){FIELD_INTEGER, value, ""});
    }
}

static uint32_t nth_site(const struct plan *plan, enum assumption_kind kind, int64_t number) {
    uint32_t end = is_about_block(kind) ? plan->blocks.count : plan->ops.count;
    for (uint32_t index = 0; index < end && number >= 0; index++)
        if (is_site(plan, kind, index) && number-- == 0)
            return index;
    return NO_INDEX;
}

bool derive_stated_fact(struct script_info *script, const struct script_entry *entry) {
    const struct script_field *fields = &script->fields.items[entry->first_field];
    const struct plan *plan = script->runtime_plan;
    uint32_t kind = word_index(fields->text, kind_names);
    /* A later release may know more kinds. */
    if (kind == NO_INDEX)
        return true;
    uint32_t site = plan ? nth_site(plan, kind, fields[1].integer) : NO_INDEX;
    uint32_t count = entry->field_count - 2;
    double *values = NEW_ARRAY(script->arena, double, count);
    for (uint32_t at = 0; at < count; at++) {
        values[at] = (double)fields[2 + at].integer / (is_share(kind) ? WHOLE : 1);
        if (fields[2 + at].type != FIELD_INTEGER || values[at] < 0 ||
            (is_share(kind) && values[at] > 1))
            return false;
    }
    if (site == NO_INDEX)
        return false;
    script->fact_of_site.arena = script->arena;
    map_put(&script->fact_of_site, map_pair(kind, line_of(plan, kind, site)), script->facts.count);
    VEC_PUSH(script->arena, script->facts, (struct stated_fact){values, count});
    return true;
}
