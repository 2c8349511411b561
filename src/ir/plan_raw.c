#include "ir/plan_raw.h"

static void write_symbol(struct writer *out, const struct plan *plan, symbol name) {
    write_bytes(out, plan_text(plan, name), symbol_length(&plan->symbols, name));
}

static const char *boolean_text(uint8_t state) {
    return state == STATED_TRUE ? "true" : "false";
}

void write_raw_operand(struct writer *out, const struct plan *plan, const struct operand *operand) {
    const char *mark = operand->flags & OPERAND_MARKED ? "¶" : "";
    if (operand->key) {
        write_symbol(out, plan, operand->key);
        write_char(out, '=');
    }
    write_text(out, mark);
    write_symbol(out, plan, operand->name);
    write_text(out, mark);
    if (operand->data_type) {
        write_char(out, '.');
        write_text(out, data_type_name(operand->data_type));
        write_char(out, '.');
        write_symbol(out, plan, plan->value_types.items[operand->value_type]);
    }
    if (operand->flags & (OPERAND_SAYS_TRUE | OPERAND_SAYS_FALSE))
        write_text(out, operand->flags & OPERAND_SAYS_TRUE ? ".true" : ".false");
}

static void write_separated(struct writer *out, const struct plan *plan,
                            const struct operand *operand) {
    if (!(operand->flags & OPERAND_GLUED))
        write_char(out, operand->flags & OPERAND_NEW_LINE ? '\n' : ' ');
    write_raw_operand(out, plan, operand);
}

static void write_job(struct writer *out, const struct plan *plan, const struct operation *op) {
    size_t dashes = 2 * ((size_t)plan->blocks.items[op->block].indent + 3);
    write_text(out, "MR-Job[");
    EACH_OPERAND (operand, plan, op) {
        if (operand->role == ROLE_FIELD) {
            write_char(out, '\n');
            write_repeated(out, '-', dashes);
            write_format(out, "  %-14s =", plan_text(plan, operand->name));
        } else {
            write_text(out, operand->role == ROLE_STEP ? " MR " : "");
            write_separated(out, plan, operand);
        }
    }
}

static void write_megabytes(struct writer *out, int64_t megabytes, const char *after) {
    if (megabytes == ESTIMATE_MAX)
        write_text(out, "MAX");
    else if (megabytes == UNKNOWN)
        write_char(out, '-');
    else
        write_integer(out, megabytes);
    write_text(out, after);
}

static void write_hop_sizes(struct writer *out, const struct plan *plan,
                            const struct operation *op) {
    const struct shape *shape = op_shape(plan, op);
    const struct estimate *estimate = op_estimate(plan, op);
    const struct hop *hop = op_hop(plan, op);
    int64_t leading[] = {shape->rows, shape->cols, shape->block_sizes[0], shape->block_sizes[1]};
    write_text(out, " [");
    for (unsigned at = 0; at < 2U + shape->block_size_count; at++) {
        write_integer(out, leading[at]);
        write_char(out, ',');
    }
    write_integer(out, shape->nonzeros);
    write_text(out, hop->update ? "," : "");
    write_symbol(out, plan, hop->update);
    write_char(out, ']');
    write_symbol(out, plan, hop->suffix);
    write_text(out, estimate->braces ? " {" : " [");
    write_megabytes(out, estimate->inputs, ",");
    write_megabytes(out, estimate->intermediate, ",");
    write_megabytes(out, estimate->output, " -> ");
    write_megabytes(out, estimate->total, estimate->total == ESTIMATE_MAX ? "" : "MB");
    write_char(out, estimate->braces ? '}' : ']');
}

static void write_hop(struct writer *out, const struct plan *plan, const struct operation *op) {
    static const char *const flags[] = {"", " [rblk]", " [chkpt]", " [rblk,chkpt]"};
    write_char(out, '(');
    write_integer(out, op_hop(plan, op)->id);
    write_text(out, ") ");
    write_symbol(out, plan, op->opcode);
    bool has_inputs = false;
    EACH_OPERAND (operand, plan, op) {
        if (!(operand->flags & OPERAND_IN_INPUTS)) {
            write_separated(out, plan, operand);
            continue;
        }
        write_text(out, has_inputs ? "," : " (");
        has_inputs = true;
        if (operand_is_hop(operand))
            write_integer(out, operand->hop_id);
        else
            write_format(out, "[%s]", plan_text(plan, operand->name));
    }
    write_text(out, has_inputs ? ")" : "");
    write_hop_sizes(out, plan, op);
    write_text(out, flags[(op->flags & OPERATION_REBLOCK ? 1 : 0) |
                          (op->flags & OPERATION_CHECKPOINT ? 2 : 0)]);
    write_text(out, op->exec ? ", " : "");
    write_text(out, exec_name(op->exec));
    write_text(out, op->flags & OPERATION_FOUT   ? " FOUT "
                    : op->flags & OPERATION_LOUT ? " LOUT "
                                                 : "");
    if (op_hop(plan, op)->note)
        write_format(out, " %s", plan_text(plan, op_hop(plan, op)->note));
}

void write_raw_operation(struct writer *out, const struct plan *plan, const struct operation *op) {
    if (op_hop(plan, op)) {
        write_hop(out, plan, op);
    } else if (op->exec == EXEC_MR && op_class_of(op) == OP_JOB) {
        write_job(out, plan, op);
    } else {
        write_text(out, exec_name(op->exec));
        write_char(out, ' ');
        write_symbol(out, plan, op->opcode);
        EACH_OPERAND (operand, plan, op)
            write_separated(out, plan, operand);
    }
}

void write_raw_block_title(struct writer *out, const struct plan *plan, const struct block *block) {
    long long first = block->unset_lines & 1 ? -1LL : block->first_line;
    long long last = block->unset_lines & 2 ? -1LL : block->last_line;
    write_text(out, block_kind_name(block->kind));
    if (block->kind == BLOCK_PREDICATE)
        write_format(out, " (line %lld)", first);
    else if (block->kind != BLOCK_ELSE)
        write_format(out, " (lines %lld-%lld)", first, last);
    if (block->indent == 0)
        write_char(out, ':');
    if (block->has_in_place)
        write_format(out, " [in-place=[%s]%s", plan_text(plan, block->in_place),
                     block->recompile ? ", " : "]");
    if (block->recompile)
        write_format(out, "%srecompile=%s]", block->has_in_place ? "" : " [",
                     boolean_text(block->recompile));
    write_text(out, block->trailing_space ? " " : "");
}

struct printer {
    struct writer *out;
    const struct plan *plan;
    unread_lines unread; /* still to print */
};

/* Starts what stood at `line`, after the unread lines that stood before it. */
static void start_line(struct printer *printer, uint32_t line, uint32_t indent) {
    write_unread_before(printer->out, &printer->unread, line);
    write_repeated(printer->out, '-', 2 * (size_t)indent);
}

static void print_operations(struct printer *printer, const struct block *block, uint32_t first,
                             uint32_t end) {
    VEC_RANGE (op, printer->plan->ops, first, end) {
        start_line(printer, op->line, block->indent + 1U);
        write_raw_operation(printer->out, printer->plan, op);
        write_char(printer->out, '\n');
    }
}

static void print_blocks(struct printer *printer, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at = printer->plan->blocks.items[at].end) {
        const struct block *block = &printer->plan->blocks.items[at];
        if (!block->implicit) {
            start_line(printer, block->line, block->indent);
            write_raw_block_title(printer->out, printer->plan, block);
            write_char(printer->out, '\n');
        }
        print_operations(printer, block, block->first_op, block->end_op);
        print_blocks(printer, at + 1, block->end);
        print_operations(printer, block, block->first_exit, block->end_exit);
    }
}

static void print_function(struct printer *printer, uint32_t index) {
    const struct plan *plan = printer->plan;
    const struct function *function = &plan->functions.items[index];
    if (!function->implicit && index == plan->main) {
        start_line(printer, function->line, 1);
        write_text(printer->out, "MAIN PROGRAM\n");
    } else if (!function->implicit && !function->undefined) {
        start_line(printer, function->line, 2);
        write_format(printer->out, "%sFUNCTION %s%s", function->external ? "EXTERNAL " : "",
                     plan_text(plan, function->key),
                     function->unoptimized || function->loaded ? " (unoptimized)" : "");
        if (function->recompile)
            write_format(printer->out, " [recompile=%s]", boolean_text(function->recompile));
        write_char(printer->out, '\n');
    }
    print_blocks(printer, function->first_block, function->end_block);
}

static void print_resources(struct printer *printer, const struct resources *resources,
                            const char *label, const char *unit) {
    if (!resources->line)
        return;
    start_line(printer, resources->line, 0);
    write_format(printer->out, "# %s local/remote = ", label);
    for (int at = -1; at < resources->remote_count; at++) {
        int64_t figure = at < 0 ? resources->local : resources->remote[at];
        if (figure == UNKNOWN)
            write_char(printer->out, '?');
        else
            write_integer(printer->out, figure);
        write_format(printer->out, "%s%s", unit,
                     at < 0 || at + 1 < resources->remote_count ? "/" : "");
    }
    write_char(printer->out, '\n');
}

static void print_header(struct printer *printer) {
    const struct plan *plan = printer->plan;
    const struct plan_header *header = &plan->header;
    if (plan->is_recompiled)
        write_text(printer->out, "EXPLAIN RECOMPILE \n");
    else if (header->title_line)
        write_format(printer->out, "# EXPLAIN (%s):\n", plan_text(plan, header->mode));
    print_resources(printer, &header->budget_mb, "Memory Budget", "MB");
    print_resources(printer, &header->cores, "Degree of Parallelism (vcores)", "");
    if (header->program_line) {
        start_line(printer, header->program_line, 0);
        write_text(printer->out, "PROGRAM");
        if (header->distributed_label)
            write_format(printer->out, " ( size CP/%s = %lld/%lld )",
                         plan_text(plan, header->distributed_label), (long long)header->cp_size,
                         (long long)header->distributed_size);
        write_char(printer->out, '\n');
    }
}

static void print_call_tree(struct printer *printer) {
    const struct plan *plan = printer->plan;
    start_line(printer, plan->header.call_tree_line, 2);
    write_text(printer->out, "FUNCTION CALL GRAPH\n------MAIN PROGRAM\n");
    VEC_EACH (entry, plan->call_tree) {
        start_line(printer, entry->line, entry->depth + 4);
        write_symbol(printer->out, plan, plan->functions.items[entry->function].key);
        write_text(printer->out, entry->recursive ? " (recursive)\n" : "\n");
    }
}

void write_raw_plan(struct writer *out, const struct plan *plan) {
    struct printer printer = {out, plan, plan->unread};
    print_header(&printer);
    if (plan->header.functions_line) {
        start_line(&printer, plan->header.functions_line, 1);
        write_text(out, "FUNCTIONS\n");
    }
    if (plan->header.call_tree_line)
        print_call_tree(&printer);
    for (uint32_t at = 0; at < plan->functions.count; at++)
        print_function(&printer, at);
    start_line(&printer, NO_INDEX, 0);
    write_text(out, plan->closed ? "\n" : "");
}
