/* What an instruction's operands mean. Nothing in its text is quoted, so the opcode's layout
 * decides which words belong together and which are inputs and outputs. */
#include "ir/plan_builder.h"

#define SAYS_EITHER (OPERAND_SAYS_TRUE | OPERAND_SAYS_FALSE)

static const char *text_of(const struct plan_builder *builder, const struct operand *operand) {
    return plan_text(builder->plan, operand->name);
}

static bool read_integer(const struct plan_builder *builder, const struct operand *operand,
                         int64_t *value) {
    return operand_is_bare(operand) &&
           parse_integer(text_of(builder, operand),
                         symbol_length(&builder->plan->symbols, operand->name), value);
}

static bool is_boolean(const struct plan_builder *builder, const struct operand *operand) {
    const char *text = text_of(builder, operand);
    return operand_is_bare(operand) && (text_equal(text, "true") || text_equal(text, "false"));
}

uint32_t builder_find_boolean(const struct plan_builder *builder, uint32_t at) {
    while (at < builder_operand_count(builder) &&
           !is_boolean(builder, &builder_operands(builder)[at]))
        at++;
    return at;
}

/* The operation of the open block that last wrote the variable. */
static uint32_t writer_of(const struct plan_builder *builder, symbol name) {
    if (name >= builder->facts.count)
        return NO_INDEX;
    const struct name_facts *facts = &builder->facts.items[name];
    return facts->writer && facts->writer_block == builder->block ? facts->writer - 1 : NO_INDEX;
}

static bool is_declared(const struct plan_builder *builder, symbol name) {
    return writer_of(builder, name) != NO_INDEX && builder->facts.items[name].is_declared;
}

bool instruction_is_open(const struct plan_builder *builder) {
    const struct operand *operands = builder_operands(builder);
    if (op_class_of(&builder->op) == OP_FREE ||
        (op_has(&builder->op, OPCODE_ASSIGNS) && !op_has(&builder->op, OPCODE_TYPED_COPY)))
        return false;
    for (uint32_t at = builder_operand_count(builder); at-- > 0;)
        if (operands[at].data_type && !operands[at].key && !(operands[at].flags & SAYS_EITHER) &&
            (operands[at].data_type == DATA_SCALAR || operands[at].data_type == DATA_LIST ||
             (at > 0 && is_declared(builder, operands[at].name))))
            return false;
    return true;
}

/* Gives each string literal in [first, end) the words before it. Returns the new `end`. */
static uint32_t join_literals(struct plan_builder *builder, uint32_t first, uint32_t end,
                              bool keep_keys) {
    if (!builder->has_string)
        return end;
    struct operand *operands = builder_operands(builder);
    uint32_t kept = first, words = first;
    for (uint32_t at = first; at < end; at++) {
        struct operand operand = operands[kept++] = operands[at];
        if ((operand.flags & OPERAND_SAYS_TRUE) && operand_is_string(&operand)) {
            operands[words] = builder_join(builder, operands + words, operands + kept, keep_keys);
            kept = ++words;
        } else if (operand.data_type && (words + 1 == kept || (operand.flags & SAYS_EITHER))) {
            words = kept;
        }
    }
    builder_remove(builder, kept, end);
    return kept;
}

/* Gives each key before `end` the words after it. Returns the new `end`. */
static uint32_t join_values(struct plan_builder *builder, uint32_t end) {
    struct operand *operands = builder_operands(builder);
    uint32_t kept = 0;
    for (uint32_t at = 0, next; at < end; at = next) {
        for (next = at + 1; operands[at].key && next < end && !operands[next].key;)
            next++;
        operands[kept++] = builder_join(builder, operands + at, operands + next, true);
    }
    builder_remove(builder, kept, end);
    return kept;
}

static void assign_inputs(struct plan_builder *builder, uint32_t first, uint32_t end) {
    struct operand *operands = builder_operands(builder);
    for (struct operand *operand = operands + first; operand < operands + end; operand++) {
        if (operand->flags & OPERAND_SAYS_TRUE)
            operand->role = ROLE_LITERAL;
        else if (operand->data_type || (operand->flags & (OPERAND_SAYS_FALSE | OPERAND_MARKED)) ||
                 name_is_generated(text_of(builder, operand)))
            operand->role = ROLE_INPUT;
        else
            operand->role = ROLE_OPTION;
    }
}

/* The count is the first number after the outputs. On Spark only generated code has one. */
static void find_threads(struct plan_builder *builder, uint32_t first) {
    struct operand *operands = builder_operands(builder);
    if (builder->op.exec == EXEC_SPARK ? op_class_of(&builder->op) != OP_FUSED
                                       : op_class_of(&builder->op) == OP_REBLOCK)
        return;
    int64_t count;
    for (uint32_t at = first; at < builder_operand_count(builder); at++) {
        if (read_integer(builder, &operands[at], &count)) {
            operands[at].role = ROLE_THREADS;
            return;
        }
    }
}

static const char *assign_results(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    uint32_t at = join_literals(builder, 0, end_of_typed(builder), false);
    assign_inputs(builder, 0, at);
    int64_t number;
    for (; at < builder_operand_count(builder) && operands[at].name &&
           !read_integer(builder, &operands[at], &number) && !is_boolean(builder, &operands[at]);
         at++)
        operands[at].role = ROLE_OUTPUT;
    find_threads(builder, at);
    return NULL;
}

static const char *assign_plain(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    uint32_t first = 0, end = end_of_typed(builder);
    bool known = builder->op.info != UNKNOWN_OPCODE;
    if (!known && end < builder_operand_count(builder) && is_declared(builder, operands[end].name))
        return assign_results(builder);
    if (known && (end == 0 || ((operands[end - 1].flags & OPERAND_SAYS_TRUE) &&
                               op_class_of(&builder->op) != OP_CACHE)))
        return "the instruction has no output";
    /* The name of generated code is no part of a literal after it. */
    while (op_class_of(&builder->op) == OP_FUSED && first < end &&
           operand_is_bare(&operands[first]))
        first++;
    end = join_literals(builder, first, end, false);
    assign_inputs(builder, first, end);
    if (end == 0)
        return NULL;
    if (!(operands[end - 1].flags & SAYS_EITHER))
        operands[end - 1].role = ROLE_OUTPUT;
    if (op_class_of(&builder->op) != OP_GENERATE)
        find_threads(builder, end);
    else if (end > 1 && op_info(&builder->op)->layout == LAYOUT_RAND &&
             (builder->op.exec == EXEC_CP || builder->op.exec == EXEC_OOC))
        find_threads(builder, end - 2);
    return NULL;
}

/* The scalar, spelled like an input, and its file. */
static const char *assign_read(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    uint32_t end = end_of_typed(builder);
    if (end < 2 || !operands[0].data_type)
        return "the read lacks its variable or its path";
    assign_inputs(builder, 1, join_literals(builder, 1, end, false));
    operands[0].role = ROLE_OUTPUT;
    if (operands[1].role == ROLE_LITERAL)
        operands[1].role = ROLE_PATH;
    return NULL;
}

/* The values, their groups, the result, and then the number of groups. */
static const char *assign_grouping(struct plan_builder *builder) {
    enum { RESULT = 2 };
    if (end_of_typed(builder) <= RESULT)
        return "the instruction has no output";
    assign_inputs(builder, 0, end_of_typed(builder));
    builder_operands(builder)[RESULT].role = ROLE_OUTPUT;
    return NULL;
}

/* The input and the result, both untyped after a transformencode; or, with bins, two inputs and
 * two untyped results. The id of a workload may stand before the thread count. */
static const char *assign_compression(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    uint32_t count = builder_operand_count(builder), names = count;
    int64_t number;
    while (names > 0 && read_integer(builder, &operands[names - 1], &number))
        names--;
    if (names < 2)
        return "the instruction has no output";
    uint32_t typed = end_of_typed(builder), inputs = typed && typed < names ? typed : names - 1;
    for (uint32_t at = 0; at < names; at++)
        operands[at].role = at >= inputs                             ? ROLE_OUTPUT
                            : operands[at].flags & OPERAND_SAYS_TRUE ? ROLE_LITERAL
                                                                     : ROLE_INPUT;
    if (names < count)
        find_threads(builder, count - 1);
    return NULL;
}

/* Spark prints a scalar variable without pilcrows, just like a constant. */
static bool names_variable(struct plan_builder *builder, const char *key, symbol value) {
    const char *text = plan_text(builder->plan, value);
    if (text_is_among(key, "target target2 meta offset select groups weights features labels model "
                           "hyperparams val_features val_labels embedding"))
        return *text && !is_digit(*text) && *text != '-' && !text_is_among(text, "NaN Infinity");
    return text_is_among(key, "max maxdim pattern replacement spec ngroups") &&
           builder_facts(builder, value)->is_variable;
}

/* A list prints a matrix just like a string. In list(X=X), X may be a parameter not yet seen. */
static enum operand_role role_of_entry(struct plan_builder *builder, const struct operand *entry) {
    return entry->key == entry->name || builder_facts(builder, entry->name)->is_variable
               ? ROLE_INPUT
               : ROLE_LITERAL;
}

/* The compiler appends its k= to the script's parameters; paramserv's is the script's own. */
static bool counts_threads(const struct plan_builder *builder, const struct operand *last) {
    struct operand value = {.name = last->name};
    int64_t count;
    return op_class_of(&builder->op) != OP_CALL &&
           text_equal(plan_text(builder->plan, last->key), "k") &&
           read_integer(builder, &value, &count);
}

static const char *assign_keywords(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    uint32_t end = end_of_typed(builder);
    if (end == 0)
        return "the instruction has no output";
    if (!operands[0].key)
        return assign_plain(builder);
    uint32_t output = join_values(builder, end - 1);
    assign_inputs(builder, 0, output);
    for (uint32_t at = 0; at < output; at++) {
        struct operand *operand = &operands[at];
        const char *key = plan_text(builder->plan, operand->key);
        if (op_class_of(&builder->op) == OP_LIST && operand->role == ROLE_OPTION)
            operand->role = role_of_entry(builder, operand);
        if (operand->role != ROLE_OPTION)
            continue;
        if (at + 1 == output && counts_threads(builder, operand))
            operand->role = ROLE_THREADS;
        else if (op_class_of(&builder->op) == OP_CALL && operand->name &&
                 text_is_among(key, "upd agg val"))
            builder_mark_callee(builder, at, false);
        else if (names_variable(builder, key, operand->name))
            operand->role = ROLE_INPUT;
    }
    operands[output].role = ROLE_OUTPUT;
    find_threads(builder, output + 1);
    return NULL;
}

/* The value, the path, the format; then the format's own options, which are never literals. */
static const char *assign_write(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    uint32_t end = 0;
    for (unsigned typed = 0; end < builder_operand_count(builder) && typed < 3; end++)
        typed += operands[end].data_type != DATA_UNTYPED;
    end = join_literals(builder, 0, end, false);
    if (end < 2)
        return "the write has no path";
    assign_inputs(builder, 0, builder_operand_count(builder));
    if (operands[1].role == ROLE_LITERAL)
        operands[1].role = ROLE_PATH;
    return NULL;
}

/* A line that ends in blanks has empty words there. */
static uint32_t end_of_words(const struct plan_builder *builder, uint32_t first) {
    const struct operand *operands = builder_operands(builder);
    uint32_t end = builder_operand_count(builder);
    while (end > first && !operands[end - 1].name && operand_is_bare(&operands[end - 1]))
        end--;
    return end;
}

/* namespace name [optimized] inputs outputs; only the namespace may hold spaces. */
static const char *assign_call(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    int64_t inputs, outputs;
    for (uint32_t after_name = 2; after_name + 1 < builder_operand_count(builder); after_name++) {
        uint32_t counts = after_name + is_boolean(builder, &operands[after_name]);
        if (counts + 1 >= builder_operand_count(builder) ||
            !read_integer(builder, &operands[counts], &inputs) ||
            !read_integer(builder, &operands[counts + 1], &outputs))
            continue;
        builder_collapse(builder, 0, after_name - 1);
        uint32_t first = counts - after_name + 4, end = end_of_words(builder, first);
        if (inputs < 0 || outputs < 0 || outputs > end - first || inputs > end - first - outputs)
            return "the call has fewer operands than it announces";
        uint32_t last = inputs ? end_of_typed(builder) : first;
        if (operands[end - 1].data_type == DATA_UNTYPED && last >= first + inputs &&
            last + outputs < end)
            builder_cut_note(builder, end = last + (uint32_t)outputs);
        end = join_literals(builder, first, end - (uint32_t)outputs, true);
        assign_inputs(builder, first, end);
        for (uint32_t at = end; at < end + outputs; at++)
            operands[at].role = ROLE_OUTPUT;
        builder_mark_callee(builder, 1, true);
        return NULL;
    }
    return "the call lacks its function or its operand counts";
}

static void declare_shape(struct plan_builder *builder, uint32_t at) {
    const struct operand *operands = builder_operands(builder);
    uint32_t end = builder_operand_count(builder), count = 0;
    int64_t numbers[5];
    for (; at < end && count < COUNT_OF(numbers); at++) {
        if (read_integer(builder, &operands[at], &numbers[count]))
            count++;
        else if (count)
            break;
    }
    if (count >= 4)
        builder_set_shape(builder, numbers, count);
}

/* name path temporary [TYPE] format rows cols block-size... non-zeros ... */
static const char *assign_declaration(struct plan_builder *builder) {
    if (!builder->op.shape) { /* else it came with the words of an earlier one */
        uint32_t temporary = builder_find_boolean(builder, NAME_AND_PATH);
        if (temporary >= builder_operand_count(builder))
            return "the createvar lacks its path or its type";
        builder_collapse(builder, 1, temporary);
        declare_shape(builder, NAME_AND_PATH + 1);
    }
    builder_operands(builder)[0].role = ROLE_OUTPUT;
    builder_operands(builder)[1].role = ROLE_PATH;
    return NULL;
}

static const char *assign_variables(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    uint32_t count = builder_operand_count(builder);
    if (op_class_of(&builder->op) == OP_DECLARE)
        return assign_declaration(builder);
    if (op_class_of(&builder->op) == OP_FREE) {
        count = count > 1 && op_has(&builder->op, OPCODE_NAMES_FILE_TOO) ? 1 : count;
        for (uint32_t at = 0; at < count; at++)
            operands[at].role = operands[at].name ? ROLE_INPUT : ROLE_OPTION;
        return NULL;
    }
    join_literals(builder, 0, count, false);
    count = end_of_words(builder, 0);
    if (count < 2)
        return "the assignment lacks its source or its target";
    operands[0].role = operands[0].flags & OPERAND_SAYS_TRUE ? ROLE_LITERAL : ROLE_INPUT;
    if (count > 2 && op_class_of(&builder->op) == OP_MOVE) { /* to a file, in a format */
        builder_collapse(builder, 1, count - 1);
        operands[1].role = ROLE_PATH;
    } else {
        operands[count - 1].role = ROLE_OUTPUT;
    }
    return NULL;
}

static void connect_input(struct plan_builder *builder, struct operand *input, bool renames) {
    const struct plan *plan = builder->plan;
    builder_facts(builder, input->name)->is_variable = true;
    input->source = writer_of(builder, input->name);
    /* An operation with several results has only the size of its first. */
    if (renames && input->source != NO_INDEX &&
        op_operand(plan, &plan->ops.items[input->source], ROLE_OUTPUT)->name == input->name)
        builder->op.shape = plan->ops.items[input->source].shape;
}

static void connect_output(struct plan_builder *builder, symbol name) {
    struct name_facts *facts = builder_facts(builder, name);
    facts->writer = builder->plan->ops.count + 1;
    facts->writer_block = builder->block;
    facts->is_declared = op_class_of(&builder->op) == OP_DECLARE;
    facts->is_variable = true;
}

void builder_connect(struct plan_builder *builder) {
    builder_place(builder);
    enum op_class op_class = op_class_of(&builder->op);
    bool renames = op_class == OP_COPY || op_class == OP_MOVE;
    struct operand *operand = builder_operands(builder), *output = NULL, *last_output = NULL;
    const struct operand *end = operand + builder_operand_count(builder);
    for (; operand < end; operand++) {
        if (operand->role == ROLE_INPUT) {
            connect_input(builder, operand, renames);
        } else if (operand->role == ROLE_OUTPUT) {
            output = output ? output : operand;
            last_output = operand;
        }
    }
    builder->op.before_output = (uint32_t)((output ? output : end) - builder_operands(builder));
    if (output && !renames && op_class != OP_DECLARE && is_declared(builder, output->name))
        builder->op.shape = builder->plan->ops.items[writer_of(builder, output->name)].shape;
    for (; output && output <= last_output; output++)
        if (output->role == ROLE_OUTPUT)
            connect_output(builder, output->name);
    builder_commit(builder);
}

const char *build_instruction_end(struct plan_builder *builder) {
    static const char *(*const assign[])(struct plan_builder *) = {
        [LAYOUT_PLAIN] = assign_plain,
        [LAYOUT_KEYWORDS] = assign_keywords,
        [LAYOUT_SINK] = assign_write,
        [LAYOUT_RESULTS] = assign_results,
        [LAYOUT_VARIABLES] = assign_variables,
        [LAYOUT_CALL] = assign_call,
        [LAYOUT_SOURCE] = assign_read,
        [LAYOUT_GROUPING] = assign_grouping,
        [LAYOUT_COMPRESSION] = assign_compression,
        [LAYOUT_RAND] = assign_plain,
        [LAYOUT_SAMPLE] = assign_plain,
        [LAYOUT_SEQUENCE] = assign_plain,
        [LAYOUT_CELLS] = assign_plain,
    };
    if (builder->problem)
        return builder->problem;
    if (builder->plan->is_hops)
        return "an instruction among hops";
    enum op_layout layout = op_info(&builder->op)->layout;
    const struct operand *first = builder_operands(builder);
    if (builder->op.info == UNKNOWN_OPCODE && end_of_typed(builder) > 1 && first->key &&
        !first->data_type)
        layout = LAYOUT_KEYWORDS;
    const char *problem = builder_drop_note(builder);
    if (!problem)
        problem = assign[layout](builder);
    if (!problem)
        builder_connect(builder);
    return problem;
}
