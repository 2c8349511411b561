#include "ir/script_info.h"

/* The first instruction from `at` on that takes a field, or the number of instructions. */
static uint32_t next_estimated(const struct plan *plan, uint32_t at) {
    while (at < plan->ops.count && !has_kept_estimate(&plan->ops.items[at]))
        at++;
    return at;
}

static void add_estimates(struct script_info *kept, const struct diagnostics *diagnostics) {
    const struct plan *plan = kept->runtime_plan;
    uint32_t op = next_estimated(plan, 0);
    bool fits = true;
    VEC_EACH (record, kept->entries) {
        if (!text_equal(record->keyword, "estimates"))
            continue;
        for (uint32_t at = 0; at < record->field_count && fits; at++) {
            const struct script_field *field = &kept->fields.items[record->first_field + at];
            fits = op < plan->ops.count && field->type == FIELD_INTEGER;
            if (fits && field->integer > 0)
                script_add_link(kept, plan->ops.items[op].line, (struct location){0})->estimate =
                    field->integer;
            op = next_estimated(plan, op + 1);
        }
    }
    if (!fits || op != plan->ops.count)
        refuse_at(diagnostics, VEC_LAST(kept->entries).line,
                  "these estimates do not fit the plan above; write the baseline again with "
                  "check --update");
}

/* One for each for loop, in order. */
static void add_counters(struct script_info *kept) {
    const struct plan *plan = kept->runtime_plan;
    uint32_t block = 0;
    VEC_EACH (record, kept->entries) {
        if (!text_equal(record->keyword, "counter") || !record->field_count)
            continue;
        while (block < plan->blocks.count && !block_counts(&plan->blocks.items[block]))
            block++;
        if (block < plan->blocks.count)
            script_add_link(kept, plan->blocks.items[block++].line, (struct location){0})
                ->variable = kept->fields.items[record->first_field].text;
    }
}

void keep_script(struct plan *plan, struct script_info *kept,
                 const struct diagnostics *diagnostics) {
    kept->runtime_plan = arena_duplicate(kept->arena, plan, sizeof *plan);
    kept->runtime_plan->kept = NULL;
    script_derive(kept, diagnostics);
    if (kept->machine.cores > 0)
        kept->runtime_plan->header.cores.local = kept->machine.cores;

    add_estimates(kept, diagnostics);
    add_counters(kept);
    plan->kept = kept;
}

void write_kept_script(struct writer *out, const struct plan *plan) {
    if (!plan->kept)
        return;
    write_format(out, KEPT_TITLE "%d):\n", KEPT_VERSION);
    write_script_entries(out, plan->kept);
}
