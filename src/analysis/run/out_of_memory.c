/* Which operation an OutOfMemoryError ended. Java's trace names only a class of instructions. */
#include "analysis/run/run.h"

bool ran_out_of_memory(const struct run *run) {
    if (!run->error)
        return false;
    VEC_EACH (cause, run_error(run)->causes)
        if (strstr(cause->exception, "OutOfMemoryError") ||
            strstr(cause->message, "OutOfMemoryError"))
            return true;
    return false;
}

/* From its name to the frame's end. A worker thread's trace has none; that of its caller does. */
static const char *instruction_class(const struct error_report *error) {
    for (uint32_t at = error->causes.count; at-- > 0;) {
        VEC_EACH (frame, error->causes.items[at].trace) {
            const char *name = strstr(*frame, "Instruction.processInstruction(");
            while (name && name > *frame && name[-1] != '.')
                name--;
            if (name)
                return text_starts_with(name, "FunctionCall") ? NULL : name;
        }
    }
    return NULL;
}

/* A product that is planned for unknown sizes may become one with itself. */
static bool may_run_in(const struct plan *plan, const struct execution *execution,
                       const char *java_class) {
    const struct opcode *opcode = op_info(&plan->ops.items[execution->op]);
    bool is_square = opcode_has(opcode, OPCODE_PLAIN_PRODUCT) &&
                     execution->result->rows.likely == execution->result->cols.likely;
    return opcode_runs_in(opcode, java_class) ||
           (is_square && opcode_runs_in(opcode_with(OPCODE_SELF_PRODUCT), java_class));
}

static uint32_t find_among(struct model *model, const char *java_class) {
    const struct plan *plan = model->plan;
    double heap_mb = plan_budget(plan) > 0 ? heap_mb_for(plan_budget(plan)) : INFINITY, most = 0;
    uint32_t found = NO_INDEX;
    VEC_EACH (op, *executed_operations(model)) {
        const struct execution *execution = largest_execution(model, *op);
        if (execution->is_fused || (java_class && !may_run_in(plan, execution, java_class)))
            continue;
        double held = execution->pinned;
        if (heap_mb_to_run(held, 0, plan_buffer_percent(plan)) > heap_mb)
            return *op;
        /* What has no known size may have any. */
        held = is_bounded(execution->need) ? held : fmax(held, plan_budget(plan) / 2);
        if (held > most) {
            most = held;
            found = *op;
        }
    }
    return found;
}

/* A record names the line; of its operations, this is the one with the opcode, else the last. */
static uint32_t find_measured(struct model *model, const struct run_stop *stop) {
    const struct plan *plan = model->plan;
    uint32_t found = NO_INDEX;
    VEC_EACH (op, *executed_operations(model)) {
        struct location location = written_at(plan, *op);
        if (!location.first || location.file != stop->location.file ||
            location.first != stop->location.first)
            continue;
        if (text_equal(op_local_opcode(plan, &plan->ops.items[*op]), local_opcode(stop->opcode)))
            return *op;
        found = *op;
    }
    return found;
}

uint32_t find_out_of_memory(const struct run *run) {
    const struct run_record *record = run_record(run);
    if (record && text_starts_with(record->stop.message, "OutOfMemoryError"))
        return find_measured(run_model(run), &record->stop);
    if (!run->plan || !ran_out_of_memory(run))
        return NO_INDEX;
    const char *java_class = instruction_class(run_error(run));
    uint32_t op = java_class ? find_among(run_model(run), java_class) : NO_INDEX;
    return op != NO_INDEX ? op : find_among(run_model(run), NULL);
}
