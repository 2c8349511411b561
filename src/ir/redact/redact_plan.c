#include "ir/redact/aliases.h"
#include "ir/rewrite.h"

/* The numbers after sinit's shape were a string in the script. */
enum { SINIT_SHAPE_OPERANDS = 3 };

enum { TYPE_LETTERS = 2 };

static void replace(struct plan *plan, symbol *name, const char *text) {
    *name = symbols_add(&plan->symbols, text);
}

static void keep_vocabulary(struct redactor *redactor, struct plan *plan, symbol *name,
                            const char *otherwise) {
    if (*name && !is_vocabulary(redactor, plan_text(plan, *name)))
        replace(plan, name, otherwise);
}

static const char *redact_literal(struct redactor *redactor, const struct plan *plan,
                                  const struct operation *op, const struct operand *operand) {
    const char *text = plan_text(plan, operand->name);
    /* A file format, or the "no tensor dimensions" of a reshape. */
    bool is_setting = op_class_of(op) == OP_WRITE || op_class_of(op) == OP_READ
                          ? is_vocabulary(redactor, text)
                          : text_equal(text, "-1");
    return operand_is_string(operand) && !is_setting ? redact_string(redactor, text)
                                                     : redact_word(redactor, text);
}

static const char *redact_name(struct redactor *redactor, const struct plan *plan,
                               const struct operation *op, const struct operand *operand) {
    const char *text = plan_text(plan, operand->name);
    switch (operand->role) {
    case ROLE_INPUT:
    case ROLE_OUTPUT:
    case ROLE_LABEL:
        return op->exec == EXEC_MR && is_plain_number(text) ? text
                                                            : redact_variable(redactor, text);
    case ROLE_LITERAL:
        return redact_literal(redactor, plan, op, operand);
    case ROLE_PATH:
        return alias_of(redactor, ALIAS_PATH, text);
    case ROLE_NAMESPACE:
        return redact_namespace(redactor, text);
    case ROLE_CALLEE:
        return redact_function_key(redactor, text);
    case ROLE_STEP:
        return redact_operator(redactor, text, opcode_is_listed(text));
    default:
        if (op_info(op)->layout == LAYOUT_CELLS && !op_hop(plan, op) &&
            operand - plan->operands.items - op->first_operand >= SINIT_SHAPE_OPERANDS)
            return redact_string(redactor, text);
        return redact_word(redactor, text);
    }
}

static void redact_operation(struct redactor *redactor, struct plan *plan, struct operation *op) {
    bool keys_are_names = op_info(op)->layout == LAYOUT_CALL || op_class_of(op) == OP_LIST ||
                          op_has(op, OPCODE_CALLS_BY_NAME);
    /* Any word that starts with "spoof" is taken for generated code. */
    if (op_class_of(op) == OP_FUSED)
        replace(plan, &op->opcode, op_info(op)->name);
    /* A hop is known by what stands in its parentheses, after a letter or two: "ua(+R)". */
    const char *opcode = plan_text(plan, op->opcode), *inner = strchr(opcode, '(');
    bool is_known = op->info != UNKNOWN_OPCODE && (!inner || inner - opcode <= TYPE_LETTERS);
    replace(plan, &op->opcode, redact_operator(redactor, opcode, is_known));
    VEC_RANGE (operand, plan->operands, op->first_operand, op->first_operand + op->operand_count) {
        if (operand_is_hop(operand))
            continue;
        replace(plan, &operand->name, redact_name(redactor, plan, op, operand));
        const char *key = plan_text(plan, operand->key);
        replace(plan, &operand->key,
                (keys_are_names ? redact_variable : redact_word)(redactor, key));
    }
}

static void redact_in_place(struct redactor *redactor, struct arena *arena, struct plan *plan,
                            struct block *block) {
    struct writer *names = writer_to_memory(arena);
    for (const char *next = plan_text(plan, block->in_place); *next; next += strspn(next, ", ")) {
        size_t length = strcspn(next, ", ");
        write_text(names, names->length ? ", " : "");
        write_text(names, redact_variable(redactor, arena_copy(arena, next, length)));
        next += length;
    }
    replace(plan, &block->in_place, writer_text(names));
}

void redact_plan(struct redactor *redactor, struct arena *arena, struct plan *plan) {
    if (!plan->symbols.slots) /* it is packed, and shares its tables */
        *plan = *copy_plan(plan->arena, plan, NULL);
    VEC_EACH (function, plan->functions) {
        if (function->implicit || function == &plan->functions.items[plan->main])
            continue;
        replace(plan, &function->key,
                redact_function_key(redactor, plan_text(plan, function->key)));
        replace(plan, &function->name,
                alias_of(redactor, ALIAS_FUNCTION, plan_text(plan, function->name)));
    }
    VEC_EACH (op, plan->ops)
        redact_operation(redactor, plan, op);
    VEC_EACH (block, plan->blocks)
        if (block->in_place)
            redact_in_place(redactor, arena, plan, block);
    VEC_EACH (hop, plan->hops) {
        hop->note = 0;
        hop->suffix = symbol_length(&plan->symbols, hop->suffix) <= TYPE_LETTERS ? hop->suffix : 0;
        replace(plan, &hop->update, redact_word(redactor, plan_text(plan, hop->update)));
    }
    VEC_EACH (type, plan->value_types)
        keep_vocabulary(redactor, plan, type, "UNKNOWN");
    keep_vocabulary(redactor, plan, &plan->header.mode, plan->is_hops ? "HOPS" : "RUNTIME");
    keep_vocabulary(redactor, plan, &plan->header.distributed_label, "SP");
    plan->unread.count = 0;
}
