#include "rules/rule.h"

#define LARGE_TRANSFER (100 * MEGABYTE)

static void find(struct finding_context *context) {
    uint32_t reported = NO_INDEX;
    VEC_EACH (transfer, plan_memory(context->model)->transfers) {
        const struct execution *execution = largest_execution(context->model, transfer->op);
        bool is_broadcast = execution && execution->broadcast >= LARGE_TRANSFER;
        double bytes = transfer->bytes.likely;
        if (!transfer->repeats || bytes < LARGE_TRANSFER || transfer->op == reported ||
            (transfer->direction != TRANSFER_TO_DRIVER && !is_broadcast))
            continue;
        uint32_t sender = is_broadcast ? transfer->op : transfer->origin;
        if (plan_is_compiled(context->plan) && !has_sure_place(context->model, sender))
            continue;
        reported = transfer->op;
        struct finding finding = spark_finding(context, sender);
        finding.weight = weight_of_runs(context, transfer->op, bytes);
        report_finding(context, transfer->op, finding, "%s %s",
                       is_broadcast ? "broadcasts" : "collects", format_bytes(bytes).text);
    }
}

const struct finding_rule collect_in_loop_rule = {
    "collect-in-loop", "large data moves through the driver in every iteration",
    "Raise the heap or shrink this intermediate.", find, RULE_ABOUT_SPARK};
