#include "analysis/diff/baseline_script.h"

#include "analysis/diff/baseline.h"
#include "analysis/diff/noise.h"
#include "base/hash.h"
#include "base/text.h"
#include "model/model.h"

static void add_record(struct script_info *kept, const char *keyword) {
    VEC_PUSH(kept->arena, kept->entries, (struct script_entry){keyword, 0, kept->fields.count});
}

static void add_field(struct script_info *kept, struct script_field field) {
    VEC_PUSH(kept->arena, kept->fields, field);
    VEC_LAST(kept->entries).field_count++;
}

static void add_text(struct script_info *kept, enum field_type type, const char *text) {
    add_field(kept, (struct script_field){type, .text = text});
}

static void add_integer(struct script_info *kept, int64_t integer) {
    add_field(kept, (struct script_field){FIELD_INTEGER, integer, ""});
}

static void add_machine(struct script_info *kept, const struct script_info *script) {
    VEC_EACH (record, script->entries) {
        if (!text_equal(record->keyword, "machine") && !text_equal(record->keyword, "cluster"))
            continue;
        add_record(kept, record->keyword);
        for (uint32_t at = 0; at < record->field_count; at++)
            add_field(kept, script->fields.items[record->first_field + at]);
    }
    if (script->machine.config) {
        add_record(kept, "config");
        add_text(kept, FIELD_STRING, "");
        add_integer(kept, script->machine.buffer_percent);
    }
}

static void add_parameters(struct script_info *kept, const char *keyword, parameter_vec list) {
    VEC_EACH (parameter, list) {
        add_record(kept, keyword);
        add_text(kept, FIELD_STRING, parameter->name);
        add_text(kept, FIELD_WORD, data_type_name(parameter->data_type));
        add_text(kept, FIELD_WORD, parameter->value_type);
        add_text(kept, FIELD_STRING, parameter->default_value);
    }
}

static void add_signature(struct script_info *kept, const char *key,
                          const struct signature *signature) {
    add_record(kept, "function");
    add_text(kept, FIELD_STRING, key);
    for (unsigned of_place = 0; of_place < 3; of_place++)
        add_integer(kept, UNKNOWN);
    add_parameters(kept, "parameter", signature->parameters);
    add_parameters(kept, "result", signature->results);
}

/* A record for each block, so that an edit changes few lines. */
static void add_estimates(struct script_info *kept, const struct plan *plan,
                          const struct function *function) {
    uint32_t block = NO_INDEX;
    for (uint32_t at = function->first_op; at < function->end_op; at++) {
        if (!has_kept_estimate(&plan->ops.items[at]))
            continue;
        if (plan->ops.items[at].block != block)
            add_record(kept, "estimates");
        block = plan->ops.items[at].block;
        add_integer(kept, compiled_need(plan, at));
    }
}

static void add_counters(struct script_info *kept, const struct plan *plan,
                         const struct function *function) {
    for (uint32_t at = function->first_block; at < function->end_block; at++) {
        const struct script_link *link = script_link_at(plan, plan->blocks.items[at].line);
        if (!block_counts(&plan->blocks.items[at]) || !link || !link->variable)
            continue;
        add_record(kept, "counter");
        add_text(kept, FIELD_STRING, link->variable);
    }
}

/* Their sites are counted anew, in the baseline's order of functions. */
static void add_facts(struct script_info *kept, const struct plan *plan, index_vec order,
                      enum assumption_kind kind) {
    uint32_t number = 0;
    VEC_EACH (index, order) {
        const struct function *function = &plan->functions.items[*index];
        uint32_t end = is_about_block(kind) ? function->end_block : function->end_op;
        for (uint32_t site = is_about_block(kind) ? function->first_block : function->first_op;
             site < end; site++) {
            if (!is_site(plan, kind, site))
                continue;
            if (fact_about(plan, kind, site))
                add_stated_entry(kept, kind, number, *fact_about(plan, kind, site));
            number++;
        }
    }
}

struct script_info *baseline_script_of(struct arena *arena, const struct plan *plan) {
    plan = plan_as_compiled(plan);
    if (!plan)
        return NULL;
    struct script_info *kept = NEW(arena, struct script_info);
    kept->arena = arena;
    add_machine(kept, plan->script);
    add_record(kept, "file");
    add_text(kept, FIELD_WORD, "script");
    add_text(kept, FIELD_STRING, "");
    const char **keys = canonical_function_keys(arena, plan);
    index_vec order = baseline_functions(arena, plan);
    VEC_EACH (function, order) {
        const struct signature *signature = script_signature(plan, *function);
        if (signature && !plan->functions.items[*function].unoptimized)
            add_signature(kept, keys[*function], signature);
        add_counters(kept, plan, &plan->functions.items[*function]);
        add_estimates(kept, plan, &plan->functions.items[*function]);
    }
    for (unsigned kind = 0; kind < ASSUMPTION_KIND_COUNT && plan->script->facts.count; kind++)
        add_facts(kept, plan, order, kind);
    return kept;
}

uint64_t baseline_script_digest(struct arena *arena, const struct plan *plan) {
    const struct script_info *kept = baseline_script_of(arena, plan);
    uint64_t digest = 0;
    if (!kept)
        return 0;
    VEC_EACH (record, kept->entries) {
        bool is_ordered = !text_equal(record->keyword, "estimates");
        uint64_t fields = 0;
        for (uint32_t at = 0; at < record->field_count; at++) {
            const struct script_field *field = &kept->fields.items[record->first_field + at];
            fields += HASH(is_ordered ? at : 0, (uint64_t)field->integer, hash_text(field->text));
        }
        digest = HASH(digest, hash_text(record->keyword), fields);
    }
    return digest;
}
