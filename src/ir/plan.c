#include "ir/plan.h"

const struct operand *op_operand(const struct plan *plan, const struct operation *op,
                                 enum operand_role role) {
    /* Each reader of a result asks for it, and thousands of inputs may come first. */
    uint32_t at = role == ROLE_OUTPUT && !op_hop(plan, op) ? op->before_output : 0;
    for (; at < op->operand_count; at++)
        if (plan->operands.items[op->first_operand + at].role == role)
            return &plan->operands.items[op->first_operand + at];
    return NULL;
}

uint32_t op_callee(const struct plan *plan, const struct operation *op) {
    const struct operand *callee =
        op_class_of(op) == OP_CALL ? op_operand(plan, op, ROLE_CALLEE) : NULL;
    return callee ? callee->source : NO_INDEX;
}

const char *op_local_opcode(const struct plan *plan, const struct operation *op) {
    bool by_row = op_hop(plan, op) && op->info != UNKNOWN_OPCODE;
    return local_opcode(by_row ? op_info(op)->name : plan_text(plan, op->opcode));
}

int64_t op_threads(const struct plan *plan, const struct operation *op) {
    const struct operand *threads = op_operand(plan, op, ROLE_THREADS);
    int64_t count;
    if (!threads || !parse_integer(plan_text(plan, threads->name),
                                   symbol_length(&plan->symbols, threads->name), &count))
        return UNKNOWN;
    return count > 0 ? count : UNKNOWN;
}

uint32_t operand_origin(const struct plan *plan, const struct operand *operand) {
    /* Real chains have a link or two; the bound keeps a contrived one from costing quadratic time.
     */
    enum { LONGEST_CHAIN = 64 };
    uint32_t origin = operand->role == ROLE_INPUT ? operand->source : NO_INDEX;
    for (int links = 0; origin != NO_INDEX && links < LONGEST_CHAIN; links++) {
        const struct operation *op = &plan->ops.items[origin];
        if (op_class_of(op) != OP_COPY && op_class_of(op) != OP_MOVE)
            break;
        const struct operand *input = op_operand(plan, op, ROLE_INPUT);
        if (!input || input->source == NO_INDEX)
            break;
        origin = input->source;
    }
    return origin;
}

const char *op_script_name(const struct plan *plan, const struct operation *op) {
    bool appends = op_class_of(op) == OP_APPEND && !op_hop(plan, op);
    /* After its result, an append of two values has true for columns or false for rows. */
    const struct operand *direction = appends ? op_operand(plan, op, ROLE_OPTION) : NULL;
    if (direction) {
        const char *text = plan_text(plan, direction->name);
        uint8_t type = plan->operands.items[op->first_operand].data_type;
        if ((type == DATA_MATRIX || type == DATA_FRAME) &&
            (text_equal(text, "true") || text_equal(text, "false")))
            return append_name(*text == 't');
    }
    if (op_info(op)->display)
        return op_info(op)->display;
    return op->info == UNKNOWN_OPCODE ? plan_text(plan, op->opcode) : op_info(op)->name;
}

bool block_touches_lines(const struct block *block, uint32_t first, uint32_t last) {
    uint32_t own_last = block->last_line > block->first_line ? block->last_line : block->first_line;
    return block->first_line <= last && own_last >= first;
}

uint32_t block_else(const struct plan *plan, uint32_t block) {
    const struct block *branch = &plan->blocks.items[block];
    bool has_else = branch->kind == BLOCK_IF && branch->end < plan->blocks.count &&
                    plan->blocks.items[branch->end].kind == BLOCK_ELSE &&
                    plan->blocks.items[branch->end].parent == branch->parent;
    return has_else ? branch->end : NO_INDEX;
}

/* Without Spark, SystemDS still prints the header of MapReduce, which it no longer has. */
bool plan_is_single_node(const struct plan *plan) {
    const struct resources *budget = &plan->header.budget_mb;
    VEC_EACH (function, plan->functions)
        if (function->counts.printed_distributed)
            return false;
    if (budget->line)
        return budget->remote_count == 2 && budget->remote[0] == UNKNOWN &&
               budget->remote[1] == UNKNOWN;
    return text_equal(plan_text(plan, plan->header.distributed_label), "MR") &&
           plan->shapes.count && VEC_LAST(plan->shapes).block_size_count == 1;
}

const char *exec_name(enum exec_type exec) {
    static const char *const names[EXEC_TYPE_COUNT] = {"",    "CP",  "SPARK", "MR",
                                                       "GPU", "FED", "OOC",   "CP_FILE"};
    return names[exec];
}

const char *data_type_name(enum data_type type) {
    static const char *const names[DATA_TYPE_COUNT] = {"",     "SCALAR", "MATRIX", "FRAME",
                                                       "LIST", "TENSOR", "OBJECT", "UNKNOWN"};
    return names[type];
}

const char *block_kind_name(enum block_kind kind) {
    static const char *const names[] = {"GENERIC", "IF", "ELSE", "WHILE", "FOR", "PARFOR", "PRED"};
    return names[kind];
}

const char *block_keyword(enum block_kind kind) {
    static const char *const keywords[] = {"", "if", "else", "while", "for", "parfor", "predicate"};
    return keywords[kind];
}

static inline void count_one(struct counts *counts, const struct operation *op) {
    counts->printed++;
    counts->calls += op_class_of(op) == OP_CALL;
    counts->printed_distributed += op_is_distributed(op);
    if (op->flags & OPERATION_EXIT)
        return;
    counts->reblocks += (op->flags & OPERATION_REBLOCK) != 0;
    counts->checkpoints += (op->flags & OPERATION_CHECKPOINT) != 0;
    if (op->exec == EXEC_CP || op->exec == EXEC_CP_FILE) {
        counts->cp++;
        return;
    }
    counts->distributed += op_is_distributed(op);
    counts->gpu += op->exec == EXEC_GPU;
    counts->federated += op->exec == EXEC_FED;
    counts->out_of_core += op->exec == EXEC_OOC;
    if (op->exec == EXEC_SPARK) {
        counts->reblocks += op_class_of(op) == OP_REBLOCK;
        counts->checkpoints += op_has(op, OPCODE_CHECKPOINTS);
    }
}

struct counts count_operations(const struct plan *plan, uint32_t first, uint32_t end) {
    struct counts counts = {0};
    for (uint32_t at = first; at < end; at++)
        count_one(&counts, &plan->ops.items[at]);
    return counts;
}

struct counts count_plan(const struct plan *plan) {
    struct counts sum = {0};
    VEC_EACH (function, plan->functions) {
        const struct counts *part = &function->counts;
        sum.printed += part->printed;
        sum.printed_distributed += part->printed_distributed;
        if (function->unoptimized)
            continue;
        sum.cp += part->cp;
        sum.distributed += part->distributed;
        sum.reblocks += part->reblocks;
        sum.checkpoints += part->checkpoints;
        sum.gpu += part->gpu;
        sum.federated += part->federated;
        sum.out_of_core += part->out_of_core;
        sum.calls += part->calls;
    }
    return sum;
}
