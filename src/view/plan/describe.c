/* Operations and predicates as the expressions that a script would hold. */

#include "view/plan/spelling.h"

enum {
    WIDEST_LITERAL = 48,
    WIDEST_TERMS = 36,
    MOST_INLINED_OPERATIONS = 60,
    MOST_NESTED_LEVELS = 4,
    LONGEST_PREDICATE = 600, /* shared values can make its text grow exponentially */
};

struct describer *describer_create(struct arena *arena, const struct plan *plan) {
    return NEW_WITH(arena, struct describer, plan, writer_to_memory(arena), .last_reads = {arena});
}

struct describer *literal_describer_create(struct arena *arena, const struct plan *plan) {
    struct describer *describer = describer_create(arena, plan);
    describer->is_literal = true;
    return describer;
}

static bool uses_terms(const struct describer *describer, uint32_t op) {
    return !describer->is_literal && has_script_terms(describer->plan, op);
}

static bool speaks_of_script(const struct describer *describer) {
    return !describer->is_literal && plan_is_compiled(describer->plan);
}

/* A script's reader has never seen the compiler's temporaries. */
static bool is_unheard_of(const struct describer *describer, const char *name) {
    return speaks_of_script(describer) && (*name == '%' || name_is_generated(name));
}

static const struct operation *op_at(const struct describer *describer, uint32_t op) {
    return &describer->plan->ops.items[op];
}

static const char *name_of(const struct describer *describer, const struct operand *operand) {
    return plan_text(describer->plan, operand->name);
}

static bool is_argument(const struct operand *operand) {
    return operand->role == ROLE_INPUT || operand->role == ROLE_LITERAL;
}

/* Returns how many there are, which may be more than fit. */
static uint32_t arguments_of(const struct plan *plan, const struct operation *op,
                             const struct operand **arguments, uint32_t room) {
    uint32_t count = 0;
    EACH_OPERAND (operand, plan, op)
        if (is_argument(operand) && count++ < room)
            arguments[count - 1] = operand;
    return count;
}

static void write_variable(struct describer *describer, const char *before,
                           const struct operand *operand) {
    const char *number = temporary_number(name_of(describer, operand));
    write_text(describer->out, before);
    write_text(describer->out, number ? "%" : "");
    write_text(describer->out, number ? number : name_of(describer, operand));
}

static void write_hop_name(struct describer *describer, const struct operation *op) {
    const struct plan *plan = describer->plan;
    enum op_class op_class = op_class_of(op);
    const struct operand *name = op_operand(plan, op,
                                            op_class == OP_LOAD    ? ROLE_INPUT
                                            : op_class == OP_STORE ? ROLE_OUTPUT
                                                                   : ROLE_LABEL);
    if (name && name->name && !(op_class == OP_READ && name_is_generated(name_of(describer, name))))
        write_text(describer->out, name_of(describer, name));
    else if (op_info(op)->layout != LAYOUT_CALL)
        write_format(describer->out, "%%%u", op_hop(plan, op)->id);
}

/* It gives a hop's value, and is not one of the steps on the way there. */
static bool ends_hop(const struct plan *plan, uint32_t index) {
    const struct script_hop *hop = plan->script ? script_hop_of(plan, index) : NULL;
    return hop && (plan->is_hops ? hop->op : hop->instruction) == index;
}

/* A dump loses the name of a variable that is dead when its block ends; the probe does not. */
static const char *name_in_script(const struct plan *plan, uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    if (!ends_hop(plan, index) || op_is_bookkeeping(op) || op_class_of(op) == OP_CALL)
        return NULL;
    return script_variable(plan, index);
}

static void write_result(struct describer *describer, uint32_t index) {
    uint32_t assignment = naming_assignment(describer, index);
    const struct operation *op = op_at(describer, assignment == NO_INDEX ? index : assignment);
    if (op_has(op, OPCODE_NO_RESULT))
        return;
    const char *name = assignment == NO_INDEX ? name_in_script(describer->plan, index) : NULL;
    size_t start = describer->out->length;
    if (name)
        write_text(describer->out, name);
    else if (op_hop(describer->plan, op))
        write_hop_name(describer, op);
    else
        EACH_OPERAND (operand, describer->plan, op)
            if (operand->role == ROLE_OUTPUT)
                write_variable(describer, describer->out->length > start ? ", " : "", operand);
}

static void write_expression(struct describer *describer, uint32_t index, enum precedence context);

static bool has_name(struct describer *describer, const struct operand *input) {
    return operand_is_hop(input) || name_in_script(describer->plan, input->source) ||
           naming_assignment(describer, input->source) != NO_INDEX;
}

/* Whether the operation that makes an input is written in its place. */
static bool is_nested(struct describer *describer, const struct operand *input) {
    bool is_inner = describer->nests && is_subexpression(describer, input->source);
    if (!uses_terms(describer, input->source))
        return is_inner;
    return !ends_hop(describer->plan, input->source) && (is_inner || !has_name(describer, input));
}

static void write_value(struct describer *describer, const struct operand *operand,
                        enum precedence context) {
    const struct plan *plan = describer->plan;
    uint32_t source = operand->role == ROLE_INPUT ? operand->source : NO_INDEX;
    const struct operand *file =
        source != NO_INDEX && op_class_of(op_at(describer, source)) == OP_DECLARE
            ? op_operand(plan, op_at(describer, source), ROLE_PATH)
            : NULL;
    if (operand->role != ROLE_INPUT) {
        if (operand_is_string(operand) || operand->role == ROLE_PATH)
            write_format(
                describer->out, "\"%s\"",
                text_shorten(describer->out->arena, name_of(describer, operand), WIDEST_LITERAL));
        else if (literal_needs_brackets(name_of(describer, operand), context))
            write_format(describer->out, "(%s)", name_of(describer, operand));
        else
            write_text(describer->out, name_of(describer, operand));
    } else if (file && !describer->is_literal && plan->script && script_variable(plan, source)) {
        write_text(describer->out, script_variable(plan, source));
    } else if (file && variable_of_file(name_of(describer, operand))) {
        write_argument(describer, "read(", file);
        write_char(describer->out, ')');
    } else if (source == NO_INDEX && operand_is_hop(operand)) {
        write_format(describer->out, "%%%u", operand->hop_id);
    } else if (source != NO_INDEX && describer->inlines) {
        write_expression(describer, source, context);
    } else if (source != NO_INDEX && is_nested(describer, operand)) {
        if (describer->levels--)
            write_expression(describer, source, context);
        else
            write_text(describer->out, UNPRINTED);
        describer->levels++;
    } else if (source != NO_INDEX && has_name(describer, operand)) {
        write_result(describer, source);
    } else if (source != NO_INDEX && uses_terms(describer, source)) {
        const char *name = script_variable(plan, source);
        write_text(describer->out, name ? name : context == BINDS_LOOSEST ? "" : "(");
        if (!name)
            write_script_terms(describer->out, plan, source, WIDEST_TERMS);
        write_text(describer->out, name || context == BINDS_LOOSEST ? "" : ")");
    } else {
        write_variable(describer, "", operand);
    }
}

void write_argument(struct describer *describer, const char *before,
                    const struct operand *operand) {
    write_text(describer->out, before);
    write_value(describer, operand, BINDS_LOOSEST);
}

/* A product may transpose its inputs itself: left right output threads is-left is-right. */
static bool is_transposed(const struct plan *plan, const struct operation *op, uint32_t side) {
    enum { FIRST_FLAG = 4 };
    return op->operand_count > FIRST_FLAG + 1 && side < 2 && op_has(op, OPCODE_FLAGS_TRANSPOSES) &&
           text_equal(
               plan_text(plan, plan->operands.items[op->first_operand + FIRST_FLAG + side].name),
               "true");
}

static bool write_infix(struct describer *describer, const struct operation *op,
                        enum precedence context) {
    if (!opcode_is_infix(op_info(op)))
        return false;
    const char *sign = op_script_name(describer->plan, op);
    enum precedence precedence = op_info(op)->precedence;
    uint32_t count = arguments_of(describer->plan, op, NULL, 0), written = 0;
    if (count < (op_has(op, OPCODE_SYMMETRIC) ? 1 : 2))
        return false;
    write_text(describer->out, precedence < context ? "(" : "");
    EACH_OPERAND (operand, describer->plan, op) {
        if (!is_argument(operand))
            continue;
        bool transposed = is_transposed(describer->plan, op, written);
        if (written++) {
            write_char(describer->out, ' ');
            write_text(describer->out, sign);
            write_char(describer->out, ' ');
        }
        write_text(describer->out, transposed ? "t(" : "");
        write_value(describer, operand, opcode_input_binding(op_info(op), written - 1));
        write_text(describer->out, transposed ? ")" : "");
    }
    if (count == 1)
        write_format(describer->out, " %s " UNPRINTED, sign);
    write_text(describer->out, precedence < context ? ")" : "");
    return true;
}

/* A range whose ends are the same is written as one of them. */
static bool write_formula(struct describer *describer, const struct operation *op,
                          enum precedence context) {
    const struct opcode *opcode = op_info(op);
    const struct operand *arguments[6];
    if (!opcode->formula || arguments_of(describer->plan, op, arguments, COUNT_OF(arguments)) !=
                                opcode_formula_inputs(opcode))
        return false;
    write_text(describer->out, opcode->precedence < context ? "(" : "");
    for (const char *next = opcode->formula; *next; next++) {
        if (*next != '#') {
            write_char(describer->out, *next);
            continue;
        }
        uint32_t at = (uint32_t)(*++next - '0');
        write_value(describer, arguments[at], opcode_input_binding(opcode, at));
        if (next[1] == ':' && arguments[at]->name == arguments[at + 1]->name &&
            arguments[at]->source == arguments[at + 1]->source)
            next += strlen(":#2");
    }
    write_text(describer->out, opcode->precedence < context ? ")" : "");
    return true;
}

static void write_callee(struct describer *describer, const struct operation *op) {
    const struct plan *plan = describer->plan;
    const struct operand *callee = op_operand(plan, op, ROLE_CALLEE);
    if (op_class_of(op) == OP_JOB) {
        const char *separator = "[";
        write_text(describer->out, op_info(op)->name);
        EACH_OPERAND (operand, plan, op) {
            if (operand->role == ROLE_STEP) {
                write_format(describer->out, "%s%s", separator, name_of(describer, operand));
                separator = ", ";
            }
        }
        write_text(describer->out, *separator == ',' ? "]" : "");
    } else if (op_info(op)->layout == LAYOUT_CALL && callee) {
        write_text(describer->out, name_of(describer, callee));
    } else {
        write_text(describer->out, op_script_name(plan, op));
    }
}

/* An append of two values has offsets that only SystemDS needs, and after its result true for
 * columns or false for rows. */
static bool append_has_offsets(const struct plan *plan, const struct operation *op) {
    return op_class_of(op) == OP_APPEND && !op_hop(plan, op) && op_operand(plan, op, ROLE_OPTION);
}

/* Bare words that say what is computed: a class, the operators of a chain, the kind of quantile. */
static bool names_computation(const struct describer *describer, const struct operation *op,
                              const struct operand *option) {
    const struct operand *first = describer->plan->operands.items + op->first_operand;
    if (op_class_of(op) == OP_FUSED)
        return strchr(name_of(describer, option), '.') != NULL;
    if (!op_has(op, OPCODE_ARITHMETIC) || op_hop(describer->plan, op))
        return false;
    if (op_has(op, OPCODE_KIND_AFTER_RESULT))
        return option > first && option[-1].role == ROLE_OUTPUT;
    return option == first || (option == first + 1 && first->role == ROLE_OPTION);
}

static bool is_worth_listing(const struct describer *describer, const struct operation *op,
                             const struct operand *operand, uint32_t listed, bool has_offsets) {
    const struct plan *plan = describer->plan;
    if (op_class_of(op) == OP_WRITE || (listed >= 2 && is_argument(operand) && has_offsets))
        return listed < 2 && operand->role != ROLE_OPTION && operand->role != ROLE_LABEL;
    if (operand->role == ROLE_OPTION && operand->key)
        return !text_equal(plan_text(plan, operand->key), "bRmEmptyBC");
    if (operand->role == ROLE_OPTION)
        return names_computation(describer, op, operand);
    if (operand->role == ROLE_LABEL)
        return op_class_of(op) != OP_CACHE;
    return is_argument(operand) || operand->role == ROLE_PATH ||
           (operand->role == ROLE_CALLEE && operand->key);
}

static bool is_target(const struct plan *plan, const struct operand *operand) {
    return operand->role == ROLE_INPUT && !operand_is_hop(operand) && operand->key &&
           !operand->data_type && text_equal(plan_text(plan, operand->key), "target");
}

static void write_call(struct describer *describer, const struct operation *op) {
    const struct plan *plan = describer->plan;
    uint32_t listed = 0;
    bool has_offsets = append_has_offsets(plan, op);
    write_callee(describer, op);
    write_char(describer->out, '(');
    EACH_OPERAND (operand, plan, op)
        if (is_target(plan, operand) && listed++ == 0)
            write_value(describer, operand, BINDS_LOOSEST);
    EACH_OPERAND (operand, plan, op) {
        if (is_target(plan, operand) ||
            !is_worth_listing(describer, op, operand, listed, has_offsets))
            continue;
        write_text(describer->out, listed++ ? ", " : "");
        if (!operand_is_hop(operand) && operand->key)
            write_format(describer->out, "%s=", plan_text(plan, operand->key));
        write_value(describer, operand, BINDS_LOOSEST);
    }
    if (op_hop(plan, op) && (op_class_of(op) == OP_CELLWISE ? listed < 2 : listed == 0))
        write_text(describer->out, listed ? ", " UNPRINTED : UNPRINTED);
    write_char(describer->out, ')');
}

static void write_assigned(struct describer *describer, const struct operation *op,
                           enum precedence context) {
    const struct operand *value = NULL;
    if (!arguments_of(describer->plan, op, &value, 1)) {
        write_text(describer->out, UNPRINTED);
        return;
    }
    /* "TRead X [chkpt]" under "TWrite X" is how hops keep a variable in cluster memory. */
    const struct operation *load = input_producer(describer->plan, value);
    bool checkpoint = load && op_class_of(load) == OP_LOAD && (load->flags & OPERATION_CHECKPOINT);
    write_text(describer->out, checkpoint ? "checkpoint(" : "");
    write_value(describer, value, context);
    write_text(describer->out, checkpoint ? ")" : "");
}

static void write_expression(struct describer *describer, uint32_t index, enum precedence context) {
    const struct operation *op = op_at(describer, index);
    if (describer->inlines && describer->out->length > LONGEST_PREDICATE)
        write_text(describer->out, UNPRINTED);
    else if (op_has(op, OPCODE_ASSIGNS) && !op_operand(describer->plan, op, ROLE_PATH))
        write_assigned(describer, op, context);
    else if (!write_infix(describer, op, context) && !write_generator(describer, op) &&
             !write_formula(describer, op, context))
        write_call(describer, op);
}

static struct writer *restart(struct describer *describer) {
    describer->out->length = 0;
    describer->inlines = false;
    describer->nests = speaks_of_script(describer);
    describer->levels = 2;
    return describer->out;
}

const char *describe_result(struct describer *describer, uint32_t op) {
    struct writer *out = restart(describer);
    write_result(describer, op);
    return is_unheard_of(describer, writer_text(out)) ? describe_expression(describer, op)
                                                      : writer_text(out);
}

const char *describe_expression(struct describer *describer, uint32_t op) {
    struct writer *out = restart(describer);
    if (uses_terms(describer, op))
        write_script_terms(out, describer->plan, op, WIDEST_TERMS);
    else
        write_expression(describer, op, BINDS_LOOSEST);
    return writer_text(out);
}

static const char *statement_in_terms(struct describer *describer, uint32_t op, size_t columns) {
    struct writer *out = restart(describer);
    const char *name = script_variable(describer->plan, op);
    if (name)
        write_format(out, "%s = ", name);
    write_script_terms(out, describer->plan, op, columns > out->length ? columns - out->length : 0);
    return writer_text(out);
}

const char *describe_statement(struct describer *describer, uint32_t op) {
    if (uses_terms(describer, op))
        return statement_in_terms(describer, op, WIDEST_TERMS);
    struct writer *out = restart(describer);
    /* The value already goes by the name that this assigns, which would read "X = X". */
    bool only_names = naming_assignment(describer, op) == op;
    write_text(out, only_names ? "keep " : "");
    write_result(describer, op);
    if (only_names)
        return writer_text(out);
    if (is_unheard_of(describer, writer_text(out)))
        return describe_expression(describer, op);
    write_text(out, out->length ? " = " : "");
    write_expression(describer, op, BINDS_LOOSEST);
    return writer_text(out);
}

const char *describe_in_full(struct describer *describer, uint32_t op, size_t columns) {
    if (uses_terms(describer, op))
        return statement_in_terms(describer, op, columns);
    if (naming_assignment(describer, op) == op)
        return describe_statement(describer, op);
    struct writer *out = restart(describer);
    if (!is_subexpression(describer, op))
        write_result(describer, op);
    write_text(out, out->length ? " = " : "");
    size_t start = out->length;
    /* "… / …" would say nothing. */
    int fewest = opcode_is_infix(op_info(op_at(describer, op))) ? 1 : 0;
    describer->nests = true;
    for (describer->levels = MOST_NESTED_LEVELS;; describer->levels--) {
        out->length = start;
        write_expression(describer, op, BINDS_LOOSEST);
        if (describer->levels == fewest || text_width(writer_text(out)) <= columns)
            return writer_text(out);
    }
}

static bool title_tells_predicate(const struct block *block) {
    return block->kind != BLOCK_GENERIC && block->kind != BLOCK_PREDICATE &&
           block->end_op - block->first_op <= MOST_INLINED_OPERATIONS;
}

const char *describe_control(struct describer *describer, uint32_t block) {
    const struct block *control = &describer->plan->blocks.items[block];
    struct writer *out = restart(describer);
    uint32_t parts[3], count = 0;
    VEC_RANGE (op, describer->plan->ops, control->first_op,
               title_tells_predicate(control) ? control->end_op : 0) {
        const struct operand *output = op_operand(describer->plan, op, ROLE_OUTPUT);
        if (count < COUNT_OF(parts) && output &&
            text_equal(name_of(describer, output), PREDICATE_VARIABLE))
            parts[count++] = VEC_INDEX(describer->plan->ops, op);
    }
    write_text(out, block_keyword(control->kind));
    describer->inlines = true;
    for (uint32_t part = 0; part < count; part++) {
        size_t before = out->length;
        write_text(out, part == 0 ? " " : part == 1 ? ":" : " by ");
        write_expression(describer, parts[part], count > 1 ? BINDS_TIGHTEST : BINDS_LOOSEST);
        if (text_equal(writer_text(out) + before, " by 1"))
            out->length = before;
    }
    return writer_text(out);
}

bool op_is_shown(struct describer *describer, uint32_t index) {
    const struct plan *plan = describer->plan;
    const struct operation *op = op_at(describer, index);
    if (op_class_of(op) == OP_DECLARE || op_class_of(op) == OP_FREE || op_class_of(op) == OP_LOAD)
        return false;
    if (title_tells_predicate(&plan->blocks.items[op->block]))
        return !op_is_bookkeeping(op) && (op->exec > EXEC_CP || !op_yields_scalar(plan, op));
    return !op_is_bookkeeping(op) || naming_assignment(describer, index) != index;
}
