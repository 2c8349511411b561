/* The operands of one operation, and what it makes of them. */
#include "model/inference/simulation.h"

void take_operation(struct inference *run, uint32_t index) {
    run->index = index;
    run->op = op_at(run, index);
    run->opcode = op_info(run->op);
    run->arguments.count = run->inputs.count = 0;
    run->runs_as = NULL;
}

struct value literal_value(const char *text, bool is_string) {
    double number = NAN;
    const char *rest = is_string ? NULL : parse_decimal(text + (*text == '-'), &number);
    number = rest && !*rest ? (*text == '-' ? -number : number)
             : text_equal(text, "true") || text_equal(text, "TRUE")   ? 1
             : text_equal(text, "false") || text_equal(text, "FALSE") ? 0
                                                                      : NAN;
    struct value value = scalar_value(is_string ? NAN : number);
    value.text = rest && !*rest ? NULL : text;
    return value;
}

static uint32_t literal_object(struct inference *run, const struct operand *operand) {
    bool is_string = operand_is_string(operand);
    uint32_t *cached = &run->literals[2 * (size_t)operand->name + is_string];
    if (!*cached)
        *cached = 1 + store_scalar(&run->store,
                                   literal_value(plan_text(run->plan, operand->name), is_string));
    return *cached - 1;
}

void add_operand(struct inference *run, const struct operand *operand, symbol name,
                 uint32_t object) {
    object = object == NO_INDEX ? literal_object(run, operand) : object;
    VEC_PUSH(run->arena, run->inputs, (struct named_object){name, object});
    VEC_PUSH(
        run->arena, run->arguments,
        (struct argument){.value = value_at(&run->store, object),
                          .key = operand_is_hop(operand) ? "" : plan_text(run->plan, operand->key),
                          .times = 1,
                          .is_option = operand->role == ROLE_OPTION});
}

static bool same_range(struct range a, struct range b) {
    return a.low == b.low && a.high == b.high;
}

uint32_t blur_object(struct inference *run, uint32_t chosen, const struct value *any) {
    const struct value *own = value_at(&run->store, chosen);
    if (own->kind == VALUE_SCALAR)
        return store_add(&run->store, any, 0, 0);
    if (own->kind == VALUE_LIST ||
        (same_range(own->rows, any->rows) && same_range(own->cols, any->cols) &&
         same_range(own->nonzeros, any->nonzeros) &&
         (!has_known_cells(run, own) || own->pattern == any->pattern)))
        return chosen;
    struct value value = *any;
    value.rows.likely = own->rows.likely;
    value.cols.likely = own->cols.likely;
    value.nonzeros.likely = own->nonzeros.likely;
    value.bytes.likely = own->bytes.likely;
    return store_link(&run->store, &value, object_at(&run->store, chosen)->origin, FORM_ALIAS,
                      store_resolve(&run->store, chosen), NO_INDEX);
}

/* The result. */

struct value with_stated_shape(struct value value, const struct shape *stated) {
    struct range density = value_density(&value), cells = value_cells(&value);
    value.rows = stated->rows >= 0 ? exactly((double)stated->rows) : value.rows;
    value.cols = stated->cols >= 0 ? exactly((double)stated->cols) : value.cols;
    struct range now = value_cells(&value);
    bool is_whole = stated->rows >= 0 && stated->cols >= 0;
    if (is_whole && stated->nonzeros >= 0)
        value.nonzeros = exactly((double)stated->nonzeros);
    else if ((now.low != cells.low || now.high != cells.high) &&
             (is_bounded(cells) || !is_bounded(value.nonzeros)))
        value.nonzeros = range_times(now, density);
    value_finish(&value);
    value.flags &= ~VALUE_STATED;
    value.flags |= is_whole && value.bytes.low == shape_bytes(stated) ? VALUE_STATED : 0;
    return value;
}

static struct value apply_rule(const struct inference *run, uint32_t which) {
    struct application use = use_in_hand(run, which);
    return use.opcode->size ? use.opcode->size(&use) : any_matrix;
}

/* A printed size tells that of an input, if the rule passes one of its dimensions on. */
static void learn_input(struct inference *run, uint32_t at, const struct shape *stated) {
    struct argument *argument = &run->arguments.items[at];
    const struct value *old = argument->value;
    if (old->kind != VALUE_MATRIX || has_exact_shape(old) || run->inputs.items[at].name == 0 ||
        op_class_of(run->op) == OP_INDEX)
        return;
    const double mark = 7777777;
    struct shape learned = {.rows = UNKNOWN, .cols = UNKNOWN, .nonzeros = UNKNOWN};
    for (int side = 0; side < 2; side++) {
        struct value trial = *old;
        struct range *extent = side ? &trial.cols : &trial.rows, before = *extent;
        *extent = exactly(mark);
        argument->value = &trial;
        struct value result = apply_rule(run, 0);
        int64_t found = result.kind == VALUE_SCALAR || is_exact(before)    ? UNKNOWN
                        : is_exact(result.rows) && result.rows.low == mark ? stated->rows
                        : is_exact(result.cols) && result.cols.low == mark ? stated->cols
                                                                           : UNKNOWN;
        if ((double)found >= before.low && (double)found <= before.high)
            *(side ? &learned.cols : &learned.rows) = found;
    }
    argument->value = old;
    if (learned.rows == UNKNOWN && learned.cols == UNKNOWN)
        return;
    struct value value = with_stated_shape(*old, &learned);
    value.flags &= ~VALUE_STATED;
    store_set_value(&run->store, run->inputs.items[at].object, &value);
    argument->value = value_at(&run->store, run->inputs.items[at].object);
}

/* Only the first: another operand of a cell-wise operation may be a vector. */
static void learn_inputs(struct inference *run, const struct shape *stated) {
    for (uint32_t at = 0; at < run->arguments.count && at < MOST_COMPARED; at++) {
        learn_input(run, at, stated);
        if (run->arguments.items[at].value->kind == VALUE_MATRIX &&
            op_class_of(run->op) != OP_PRODUCT)
            return;
    }
}

/* SystemDS's own bound: a hop's estimate, or the budget for what it chose to run locally. */
static void apply_bound(const struct inference *run, struct value *value) {
    double bound = op_result_bound(run->plan, run->op);
    /* SystemDS sizes a frame as if its cells were numbers. */
    if (bound < 0 || (value->flags & VALUE_TEXT) || bound >= value->bytes.high ||
        bound < value->bytes.low || (value->flags & VALUE_UNPACKED))
        return;
    struct range bytes = value->bytes;
    if (has_exact_shape(value)) {
        value->nonzeros = range_min(value->nonzeros, exactly(bound / 8));
        value_finish(value);
    } else if (!op_hop(run->plan, run->op)) {
        return;
    }
    value->bytes =
        (struct range){bytes.low, is_bounded(bytes) ? fmin(bytes.likely, bound) : bound, bound};
}

/* Where it knows no input's rows or columns, SystemDS gives some operators 0 of them, and goes on
 * from there. */
static bool is_misprinted(const struct inference *run, const struct value *value,
                          const struct shape *stated) {
    bool has_matrix = false;
    VEC_EACH (argument, run->arguments) {
        if (argument->value->flags & VALUE_MISPRINTED)
            return true;
        has_matrix |= argument->value->kind == VALUE_MATRIX;
    }
    return has_matrix && stated && value->kind == VALUE_MATRIX &&
           (stated->rows == 0) != (stated->cols == 0) &&
           (stated->rows == 0 ? value->rows : value->cols).high > 0;
}

/* Spark leaves an aggregate in a matrix of one cell. */
static struct value in_one_cell(struct inference *run, struct value scalar) {
    struct value cell = matrix_from(&scalar);
    inherit_basis(run, &scalar);
    if (run->assumes && is_guess(scalar.rests_on[OF_NUMBER]) && !isnan(scalar.number.likely))
        scalar.number.high = scalar.number.likely;
    bound_cells(&cell, scalar.number);
    cell.rests_on[OF_CELLS] = scalar.rests_on[OF_NUMBER];
    value_finish(&cell);
    return cell;
}

static void follow_comparison(struct inference *run, struct value *result) {
    const struct value *left = argument_at(run, 0), *right = argument_at(run, 1);
    cell_function *compute = run->opcode->compute;
    bool is_ordered = compute && compute(1, 0) != compute(0, 1);
    run->greater = !is_ordered ? NULL : compute(1, 0) != 0 ? left : right;
    run->lesser = run->greater == left ? right : left;
    /* A counter that only some iterations raise nears its limit no faster than its greatest value.
     */
    double gap = left->number.high - right->number.high;
    if (isfinite(gap) && note_comparison(run, run->index, gap) && is_exact(left->number) &&
        is_exact(right->number) && left->rhythm.each + right->rhythm.each == 0)
        result->flags &= ~VALUE_VARIES;
}

struct value infer_result(struct inference *run, uint32_t which, const struct shape *stated,
                          enum data_type type) {
    if (op_class_of(run->op) == OP_APPEND)
        spread_lists(run);
    note_misfit(run, run->index);
    struct value value = apply_rule(run, which);
    if (type == DATA_SCALAR) {
        if (value.kind != VALUE_SCALAR)
            value = op_class_of(run->op) == OP_INDEX ? any_cell_of(&value) : any_scalar;
        if (run->opcode->precedence == BINDS_COMPARISON && run->arguments.count >= 2)
            follow_comparison(run, &value);
        inherit_basis(run, &value);
        return tracked_scalar(value, run->index + 1);
    }
    if (type == DATA_LIST)
        return (struct value){
            .kind = VALUE_LIST, .rows = {0, 0, INFINITY}, .bytes = {0, 0, INFINITY}};
    if (value.kind == VALUE_SCALAR && op_class_of(run->op) == OP_AGGREGATE &&
        plan_is_compiled(run->plan))
        return in_one_cell(run, value);
    bool misprinted = is_misprinted(run, &value, stated);
    /* The compiler's shapes are sometimes false, and recompilation corrects them. */
    bool is_doubted =
        run->is_cautious && (run->opcode->size || op_class_of(run->op) != OP_GENERATE);
    stated = misprinted || is_doubted ? NULL : stated;
    if (which == 0 && run->reprinted && run->reprinted[run->index] && !has_exact_shape(&value))
        stated = run->reprinted[run->index];
    if (stated && which == 0 && !has_exact_shape(&value) &&
        (stated->rows > 1 || stated->cols > 1)) {
        learn_inputs(run, stated);
        value = apply_rule(run, which);
    }
    if (value.kind == VALUE_SCALAR && op_class_of(run->op) == OP_AGGREGATE)
        value = matrix_from(&value);
    if (value.kind == VALUE_SCALAR || value.kind == VALUE_LIST)
        value = any_matrix;
    if (type == DATA_FRAME && value.kind != VALUE_FRAME)
        value.flags |= VALUE_TEXT;
    if (type == DATA_FRAME || type == DATA_MATRIX)
        value.kind = type == DATA_FRAME ? VALUE_FRAME : VALUE_MATRIX;
    value.flags |= becomes_scaled_sum(run) ? VALUE_UNPACKED : 0;
    struct shape printed = stated ? *stated : *run->plan->shapes.items, shape = printed;
    decide_shape(run, &value, &shape);
    value = with_stated_shape(value, &shape);
    if (shape.rows != printed.rows || shape.cols != printed.cols)
        value.flags &= ~VALUE_STATED;
    decide_density(run, run->index, &value);
    value.flags |= misprinted ? VALUE_MISPRINTED : 0;
    if (which == 0 && !misprinted)
        apply_bound(run, &value);
    if (!value.pattern && value.nonzeros.low < value_cells(&value).low)
        value.pattern = run->index + 1;
    return value;
}
