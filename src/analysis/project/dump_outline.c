#include "analysis/project/project.h"

bool has_builtin_namespace(const struct plan *plan, uint32_t function) {
    return key_is_builtin(plan_text(plan, plan->functions.items[function].key));
}

const char *called_name(const struct plan *plan, uint32_t function) {
    const char *key = plan_text(plan, plan->functions.items[function].key);
    const char *name = plan_text(plan, plan->functions.items[function].name);
    if (has_builtin_namespace(plan, function))
        return builtin_name(name);
    return *key == '.' && key[1] != '/' && key[1] != '.' ? name : path_name(key);
}

static dml_text text_of(struct arena *arena, enum dml_piece_kind kind, const char *text) {
    return (dml_text){NEW_WITH(arena, struct dml_piece, kind, text), 1};
}

static const struct operand *operand_at(const struct plan *plan, const struct operation *op,
                                        uint32_t position) {
    return position < op->operand_count ? &plan->operands.items[op->first_operand + position]
                                        : NULL;
}

/* `computed` stands for a variable. */
static dml_text text_of_operand(struct arena *arena, const struct plan *plan,
                                const struct operand *operand, const char *computed) {
    return operand && operand->role != ROLE_INPUT
               ? text_of(arena, PIECE_LITERAL, plan_text(plan, operand->name))
               : text_of(arena, PIECE_CODE, computed);
}

/* createvar pREADX path false MATRIX format ...; write X path format ...; a hop has only a name. */
static void add_access(struct arena *arena, struct dml_file *file, const struct plan *plan,
                       uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    const struct operand *first = operand_at(plan, op, 0);
    bool writes = op_class_of(op) == OP_WRITE;
    const char *name = first && !operand_is_hop(first) ? plan_text(plan, first->name) : "";
    bool declares = op_class_of(op) == OP_DECLARE && variable_of_file(name);
    if (!writes && !declares && !(op_class_of(op) == OP_READ && op_hop(plan, op)))
        return;
    name = declares ? variable_of_file(name) : name;
    struct dml_access access = {writes, .statement = file->statements.count - 1,
                                .variable = *name && !name_is_generated(name) ? name : NULL,
                                .op = index};
    if (op_hop(plan, op)) {
        const char *what = access.variable ? name : arena_format(arena, "@%u", op->line);
        access.path = text_of(arena, PIECE_CODE, arena_format(arena, "the file of %s", what));
    } else {
        const struct operand *format = operand_at(plan, op, writes ? 2 : 4);
        access.path = text_of_operand(arena, plan, operand_at(plan, op, 1), "a computed path");
        access.format = format ? text_of_operand(arena, plan, format, "?") : (dml_text){0};
        if (writes && first && operand_origin(plan, first) != NO_INDEX)
            access.op = operand_origin(plan, first);
    }
    VEC_PUSH(arena, file->accesses, access);
}

static void add_operation(struct arena *arena, struct dml_file *file, const struct plan *plan,
                          uint32_t index, struct dml_statement statement) {
    const struct operation *op = &plan->ops.items[index];
    EACH_OPERAND (operand, plan, op) {
        /* Within a block, a hop's inputs come with it. */
        if (operand->role == ROLE_INPUT && !operand_is_hop(operand))
            VEC_PUSH(arena, statement.uses, plan_text(plan, operand->name));
        else if (operand->role == ROLE_OUTPUT)
            VEC_PUSH(arena, statement.targets, plan_text(plan, operand->name));
    }
    VEC_PUSH(arena, file->statements, statement);
    uint32_t callee = op_callee(plan, op);
    if (callee != NO_INDEX || op_class_of(op) == OP_PRINT)
        VEC_PUSH(arena, file->calls,
                 (struct dml_call){callee == NO_INDEX ? "print" : called_name(plan, callee),
                                   file->statements.count - 1});
    add_access(arena, file, plan, index);
}

/* A hop plan does not name the results of a call: they are what is read, and was never set. */
static void name_results(struct arena *arena, struct dml_file *file, uint32_t first_statement) {
    struct symbols known = symbols_create(arena);
    struct dml_statement *last_call = NULL;
    uint32_t call = 0;
    for (uint32_t at = first_statement; at < file->statements.count; at++) {
        struct dml_statement *statement = &file->statements.items[at];
        VEC_EACH (use, statement->uses)
            if (last_call && !symbols_find(&known, *use, strlen(*use)))
                VEC_PUSH(arena, last_call->targets, symbol_text(&known, symbols_add(&known, *use)));
        VEC_EACH (target, statement->targets)
            symbols_add(&known, *target);
        for (; call < file->calls.count && file->calls.items[call].statement <= at; call++)
            if (file->calls.items[call].statement == at &&
                !text_equal(file->calls.items[call].name, "print"))
                last_call = statement;
    }
}

static void add_function(struct arena *arena, struct dml_file *file, const struct plan *plan,
                         const struct function *function, uint32_t number) {
    const struct block *outermost = NULL;
    for (uint32_t at = function->first_op; at < function->end_op; at++) {
        const struct operation *op = &plan->ops.items[at];
        if (op_class_of(op) == OP_FREE || op_class_of(op) == OP_METADATA)
            continue;
        const struct block *block = op_block(plan, op);
        while (block->parent != NO_INDEX)
            block = &plan->blocks.items[block->parent];
        bool continues = block == outermost || (outermost && block->kind == BLOCK_ELSE);
        outermost = block;
        add_operation(arena, file, plan, at,
                      (struct dml_statement){block->first_line, block->last_line, number,
                                             block_keyword(block->kind), .is_nested = continues,
                                             .is_control = block->kind != BLOCK_GENERIC,
                                             .always_runs = block->kind == BLOCK_GENERIC});
    }
}

struct dml_file *outline_of_dump(struct arena *arena, const struct plan *plan) {
    struct dml_file *file = NEW(arena, struct dml_file);
    for (uint32_t at = 0; at < plan->functions.count; at++) {
        const struct function *function = &plan->functions.items[at];
        if (function->unoptimized || has_builtin_namespace(plan, at))
            continue;
        uint32_t first_statement = file->statements.count;
        add_function(arena, file, plan, function,
                     at == plan->main ? NO_INDEX : file->functions.count);
        if (at == plan->main && plan->is_hops)
            name_results(arena, file, first_statement);
        if (at != plan->main)
            VEC_PUSH(arena, file->functions, (struct dml_function){called_name(plan, at)});
    }
    return file;
}
