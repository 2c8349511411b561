#include "analysis/memory/local_form.h"

#include "base/text.h"

static const struct {
    const char *distributed, *local;
} local_forms[] = {
    {"mapmm", "ba+*"},
    {"cpmm", "ba+*"},
    {"rmm", "ba+*"},
    {"pmapmm", "ba+*"},
    {"zipmm", "ba+*"},
    {"pmm", "ba+*"},
    {"tsmm2", "tsmm"},
    {"mappend", "append"},
    {"rappend", "append"},
    {"gappend", "append"},
    {"galignedappend", "append"},
    {"mapLeftIndex", "leftIndex"},
};

const char *local_opcode(const char *opcode) {
    for (size_t at = 0; at < COUNT_OF(local_forms); at++)
        if (*opcode == *local_forms[at].distributed &&
            text_equal(opcode, local_forms[at].distributed))
            return local_forms[at].local;
    /* Spark broadcasts one side in "map+" and "mapwsloss", and shuffles both in "redwsloss". */
    bool has_prefix = text_starts_with(opcode, "map") || text_starts_with(opcode, "redw");
    return has_prefix && opcode_find(opcode + 3) != UNKNOWN_OPCODE ? opcode + 3 : opcode;
}

const char *op_local_opcode(const struct plan *plan, const struct operation *op) {
    const char *name = op_info(op)->name;
    if (!(op->flags & OPERATION_IS_HOP) || op->info == UNKNOWN_OPCODE)
        return local_opcode(plan_text(plan, op->opcode));
    return text_equal(name, "PWrite") ? "write" : text_equal(name, "Fed") ? "fedinit" : name;
}
