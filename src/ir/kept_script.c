#include "ir/kept_script.h"

#include "base/text.h"
#include "base/units.h"

static struct plan *copy_of(struct arena *arena, const struct plan *plan) {
    struct plan *copy = NEW(arena, struct plan);
    *copy = *plan;
    copy->facts = NULL;
    copy->kept = NULL;
    return copy;
}

/* A hop for each instruction, which tells nothing but an estimate once it gets one. */
static struct plan *blank_hops(struct arena *arena, const struct plan *plan) {
    struct plan *hops = copy_of(arena, plan);
    hops->is_hops = true;
    memset(&hops->ops, 0, sizeof hops->ops);
    memset(&hops->hops, 0, sizeof hops->hops);
    memset(&hops->shapes, 0, sizeof hops->shapes);
    memset(&hops->estimates, 0, sizeof hops->estimates);
    VEC_PUSH(arena, hops->shapes, (struct shape){0});
    VEC_PUSH(arena, hops->estimates, plan->estimates.items[0]);
    VEC_EACH (op, plan->ops) {
        VEC_PUSH(arena, hops->ops,
                 (struct operation){.block = op->block,
                                    .opcode = op->opcode,
                                    .hop = hops->hops.count,
                                    .info = op->info,
                                    .exec = op->exec,
                                    .flags = OPERATION_IS_HOP});
        VEC_PUSH(arena, hops->hops, (struct hop){0});
    }
    return hops;
}

static void add_estimate(struct script_info *kept, uint32_t index, int64_t bytes) {
    const struct operation *op = &kept->runtime_plan->ops.items[index];
    struct plan *hops = kept->hop_plan;
    hops->hops.items[index].estimate = hops->estimates.count;
    VEC_PUSH(kept->arena, hops->estimates,
             (struct estimate){UNKNOWN, UNKNOWN, UNKNOWN, (int64_t)((double)bytes / MEGABYTE)});
    script_add_link(kept, op->line, (struct place){0})->item = kept->hops.count;
    VEC_PUSH(kept->arena, kept->hops,
             (struct script_hop){.operator_text = "",
                                 .name = "",
                                 .shape = *op_shape(kept->runtime_plan, op),
                                 .result_bytes = UNKNOWN,
                                 .total_bytes = bytes,
                                 .block = op->block,
                                 .op = index,
                                 .instruction = index});
}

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
    VEC_EACH (record, kept->records) {
        if (!text_equal(record->keyword, "estimates"))
            continue;
        for (uint32_t at = 0; at < record->field_count && fits; at++) {
            const struct script_field *field = &kept->fields.items[record->first_field + at];
            fits = op < plan->ops.count && field->type == FIELD_INTEGER;
            if (fits && field->integer > 0)
                add_estimate(kept, op, field->integer);
            op = next_estimated(plan, op + 1);
        }
    }
    if (!fits || op != plan->ops.count)
        refuse_at(diagnostics, VEC_LAST(kept->records).line,
                  "these estimates do not fit the plan above; write the baseline again with "
                  "check --update");
}

void keep_script(struct plan *plan, struct script_info *kept,
                 const struct diagnostics *diagnostics) {
    kept->hop_plan = kept->runtime_plan = copy_of(kept->arena, plan);
    script_derive(kept, diagnostics);
    if (kept->machine.cores > 0)
        kept->runtime_plan->header.cores.local = kept->machine.cores;
    kept->hop_plan = blank_hops(kept->arena, kept->runtime_plan);
    add_estimates(kept, diagnostics);
    plan->kept = kept;
}

void write_kept_script(struct writer *out, const struct plan *plan) {
    if (!plan->kept)
        return;
    write_format(out, KEPT_TITLE "%d):\n", KEPT_VERSION);
    write_script_records(out, plan->kept);
}
