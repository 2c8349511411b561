/* Hops come before fusion and the choice of physical operators, so they are close to the script. */
#include "view/plan/spelling.h"

enum { MOST_LEVELS = 4, MOST_ARGUMENTS = 4, WIDEST_STRING = 24 };

struct speller {
    struct writer *out;
    const struct script_info *script;
};

static const struct operation *printed(const struct script_info *script,
                                       const struct script_hop *hop) {
    return hop->op == NO_INDEX ? NULL : &script->hop_plan->ops.items[hop->op];
}

bool has_script_terms(const struct plan *plan, uint32_t index) {
    const struct script_hop *hop = plan->script ? script_hop_of(plan, index) : NULL;
    const struct operation *op = &plan->ops.items[index];
    const struct operation *own = hop ? printed(plan->script, hop) : NULL;
    if (!own || op_is_bookkeeping(op) || op_is_bookkeeping(own))
        return false;
    enum op_class op_class = op_class_of(op);
    /* An instruction spells these out better, or they are no part of the script. */
    if (op_class == OP_GENERATE || op_class == OP_CACHE || op_class == OP_REBLOCK ||
        op_class == OP_FUSED || op_class_of(own) == OP_READ)
        return false;
    return op_class != OP_REORGANIZE || op_class_of(own) == OP_REORGANIZE;
}

static void write_hop(const struct speller *speller, const struct script_hop *hop,
                      enum precedence context, uint32_t levels);

/* Where the compiler cut a block in two, it passes a value on in a variable of its own. */
static const struct hop_input *stored_in(const struct script_info *script,
                                         const struct script_hop *load) {
    enum { FARTHEST = 2000 };
    for (const struct script_hop *hop = load;
         hop-- > script->hops.items && load - hop < FARTHEST;) {
        const struct operation *op = printed(script, hop);
        if (op && op_class_of(op) == OP_STORE && hop->input_count &&
            text_equal(hop->name, load->name))
            return &script->inputs.items[hop->first_input];
    }
    return NULL;
}

static void write_input(const struct speller *speller, const struct hop_input *input,
                        enum precedence context, uint32_t levels) {
    struct writer *out = speller->out;
    if (input->literal && text_equal(input->value_type, "STRING")) {
        write_format(out, "\"%s\"", text_shorten(out->arena, input->literal, WIDEST_STRING));
        return;
    }
    if (input->literal) {
        write_format(out, literal_needs_brackets(input->literal, context) ? "(%s)" : "%s",
                     input->literal);
        return;
    }
    const struct script_hop *hop = &speller->script->hops.items[input->hop];
    const struct operation *op = printed(speller->script, hop);
    bool is_loaded = op && op_class_of(op) == OP_LOAD;
    const char *name =
        is_loaded ? name_before_inlining(hop->name) : variable_of_hop(speller->script, hop);
    const struct hop_input *stored =
        is_loaded && name_is_generated(name) ? stored_in(speller->script, hop) : NULL;
    if (stored && levels)
        write_input(speller, stored, context, levels - 1);
    else if (name && !name_is_generated(name))
        write_text(out, name);
    else if (levels && op && !is_loaded)
        write_hop(speller, hop, context, levels - 1);
    else
        write_text(out, "…");
}

static bool is_same_input(const struct hop_input *a, const struct hop_input *b) {
    return a->hop == b->hop && (!a->literal || text_equal(a->literal, b->literal));
}

static void write_formula(const struct speller *speller, const struct opcode *opcode,
                          const struct hop_input *inputs, uint32_t levels) {
    for (const char *next = opcode->formula; *next; next++) {
        if (*next != '#') {
            write_char(speller->out, *next);
            continue;
        }
        uint32_t at = (uint32_t)(*++next - '0');
        write_input(speller, &inputs[at], opcode_input_binding(opcode, at), levels);
        if (next[1] == ':' && is_same_input(&inputs[at], &inputs[at + 1]))
            next += strlen(":#2");
    }
}

static const char *name_of_call(const struct plan *plan, const struct operation *op) {
    const struct operand *callee = op_operand(plan, op, ROLE_CALLEE);
    uint32_t function = op_callee(plan, op);
    if (op_info(op)->layout != LAYOUT_CALL || !callee)
        return op_script_name(plan, op);
    return function != NO_INDEX ? name_of_key(plan_text(plan, plan->functions.items[function].key))
                                : plan_text(plan, callee->name);
}

/* Of named arguments, most are defaults that the script never stated. */
static void write_call(const struct speller *speller, const struct script_hop *hop,
                       const struct hop_input *inputs, uint32_t levels) {
    struct writer *out = speller->out;
    write_format(out, "%s(",
                 name_of_call(speller->script->hop_plan, printed(speller->script, hop)));
    uint32_t listed = 0;
    for (const struct hop_input *input = inputs; input < inputs + hop->input_count; input++) {
        bool is_data =
            !input->literal && speller->script->hops.items[input->hop].data_type != DATA_SCALAR;
        if (*input->key && !is_data)
            continue;
        if (listed == MOST_ARGUMENTS)
            break;
        write_text(out, listed++ ? ", " : "");
        write_input(speller, input, BINDS_LOOSEST, levels);
    }
    if (hop->path && *hop->path)
        write_format(out, "%s\"%s\"", listed ? ", " : "",
                     text_shorten(out->arena, hop->path, WIDEST_STRING));
    else if (listed < hop->input_count)
        write_text(out, listed ? ", …" : "…");
    write_char(out, ')');
}

/* The compiler makes rand() of matrix(1, rows, cols). */
static bool write_constant(const struct speller *speller, const struct script_hop *hop,
                           const struct hop_input *inputs, uint32_t levels) {
    static const char *const keys[] = {"min", "rows", "cols", "max"};
    const struct hop_input *parts[COUNT_OF(keys)] = {0};
    for (size_t at = 0; at < COUNT_OF(keys); at++) {
        for (const struct hop_input *input = inputs; input < inputs + hop->input_count; input++)
            parts[at] = text_equal(input->key, keys[at]) ? input : parts[at];
        if (!parts[at])
            return false;
    }
    if (!is_same_input(parts[0], parts[3]))
        return false;
    for (size_t at = 0; at < 3; at++) {
        write_text(speller->out, at ? ", " : "matrix(");
        write_input(speller, parts[at], BINDS_LOOSEST, levels);
    }
    write_char(speller->out, ')');
    return true;
}

static void write_hop(const struct speller *speller, const struct script_hop *hop,
                      enum precedence context, uint32_t levels) {
    const struct operation *op = printed(speller->script, hop);
    const struct opcode *opcode = op_info(op);
    const struct hop_input *inputs =
        hop->input_count ? &speller->script->inputs.items[hop->first_input] : NULL;
    bool is_infix = opcode_is_infix(opcode) && hop->input_count >= 2;
    if (inputs && op_class_of(op) == OP_GENERATE && write_constant(speller, hop, inputs, levels))
        return;
    if (!inputs) {
        write_format(speller->out, "%s()", name_of_call(speller->script->hop_plan, op));
    } else if (!is_infix &&
               !(opcode->formula && opcode_formula_inputs(opcode) == hop->input_count)) {
        write_call(speller, hop, inputs, levels);
    } else {
        write_text(speller->out, opcode->precedence < context ? "(" : "");
        for (uint32_t at = 0; is_infix && at < smaller(hop->input_count, 2 * MOST_ARGUMENTS);
             at++) {
            if (at)
                write_format(speller->out, " %s ", op_script_name(speller->script->hop_plan, op));
            write_input(speller, &inputs[at], opcode_input_binding(opcode, at), levels);
        }
        if (!is_infix)
            write_formula(speller, opcode, inputs, levels);
        write_text(speller->out, opcode->precedence < context ? ")" : "");
    }
}

void write_script_terms(struct writer *out, const struct plan *plan, uint32_t op, size_t columns) {
    struct speller speller = {out, plan->script};
    size_t start = out->length;
    for (uint32_t levels = MOST_LEVELS;; levels--) {
        out->length = start;
        write_hop(&speller, script_hop_of(plan, op), BINDS_LOOSEST, levels);
        if (levels == 1 || text_width(writer_text(out) + start) <= columns)
            return;
    }
}
