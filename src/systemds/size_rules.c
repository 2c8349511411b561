/* Operators that move, gather or generate cells. */
#include "systemds/size_rules.h"

#define DENSE exactly(1)
#define ONE exactly(1)
#define RARE 0.001

bool keeps_labels(const struct opcode *opcode) {
    static size_rule *const rules[] = {
        size_same,          size_replaced,   size_choice,        size_extreme,
        size_least,         size_greatest,   size_column_maxima, size_row_extremes,
        size_running_sum,   size_transposed, size_reshaped,      size_sorted,
        size_without_empty, size_range,      size_distinct,      size_row_running_sum};
    for (size_t at = 0; at < COUNT_OF(rules); at++)
        if (opcode->size == rules[at])
            return true;
    if (opcode->op_class != OP_CELLWISE)
        return opcode->op_class == OP_APPEND;
    return opcode->compute == cell_add || opcode->compute == cell_subtract ||
           opcode->compute == cell_max || opcode->compute == cell_min;
}

bool counts_pairs(const struct opcode *opcode) {
    return opcode->size == size_table;
}

bool counts_by_cells(const struct opcode *opcode) {
    return opcode->size == size_table || opcode->size == size_one_hot ||
           opcode->size == size_groups || opcode->size == size_distinct ||
           opcode->size == size_encoded;
}

bool selects_cells(const struct opcode *opcode) {
    return opcode->size == size_selection;
}

const struct value *nth_matrix(const struct application *use, uint32_t position) {
    for (uint32_t at = 0; at < use->count; at++)
        if (use->arguments[at].value->kind != VALUE_SCALAR && position-- == 0)
            return use->arguments[at].value;
    return &any_matrix;
}

const struct value *nth_input(const struct application *use, uint32_t position) {
    for (uint32_t at = 0; at < use->count; at++)
        if (!use->arguments[at].is_option && position-- == 0)
            return use->arguments[at].value;
    return &any_scalar;
}

uint32_t input_count(const struct application *use) {
    uint32_t count = 0;
    for (uint32_t at = 0; at < use->count; at++)
        count += !use->arguments[at].is_option;
    return count;
}

/* An input whose position is sure, because none of the `expected` ones is missing. */
static const struct value *sure_input(const struct application *use, uint32_t position,
                                      uint32_t expected) {
    return input_count(use) >= expected ? nth_input(use, position) : &any_scalar;
}

/* Of an instruction, options included. */
static const struct value *nth_operand(const struct application *use, uint32_t position) {
    return !use->is_hop && position < use->count ? use->arguments[position].value : &any_scalar;
}

/* NULL if it is missing. */
static const struct value *keyed(const struct application *use, const char *key) {
    for (uint32_t at = 0; at < use->count; at++)
        if (text_equal(use->arguments[at].key, key))
            return use->arguments[at].value;
    return NULL;
}

/* A hop's parameters have no keys and no order: its largest matrix is the one it works on. */
static const struct value *target_of(const struct application *use) {
    const struct value *target = keyed(use, "target");
    if (target)
        return target->kind == VALUE_SCALAR ? &any_matrix : target;
    target = nth_matrix(use, 0);
    for (uint32_t at = 0; at < use->count; at++)
        if (use->arguments[at].value->bytes.high > target->bytes.high)
            target = use->arguments[at].value;
    return target;
}

static bool says(const struct value *value, const char *word) {
    return value && value->text && text_equal(value->text, word);
}

static bool is_number(const struct value *value, double number) {
    return value && is_known_number(value) && value->number.low == number;
}

static bool has_option_with(const struct application *use, const char *word) {
    for (const struct argument *at = use->arguments; at < use->arguments + use->count; at++)
        if (at->is_option && at->value->text && strstr(at->value->text, word))
            return true;
    return false;
}

/* A number of rows or columns that a scalar gives. */
static struct range extent_of(const struct value *scalar) {
    if (!scalar || scalar->kind != VALUE_SCALAR || scalar->number.high < 0)
        return ANY_EXTENT;
    struct range number = scalar->number;
    double low = is_exact(number) ? floor(number.low) : fmax(1, floor(number.low));
    return (struct range){low, isnan(number.likely) ? low : floor(number.likely),
                          floor(number.high)};
}

static struct range up_to(struct range extent) {
    return (struct range){fmin(1, extent.low), extent.likely, extent.high};
}

static struct value shaped_like(const struct value *like, struct range density) {
    return matrix_value(like->rows, like->cols, density);
}

/* A part of a matrix or a frame. Unless chance placed the non-zeros, it may hold most or none. */
static struct value part_of(const struct value *whole, struct range rows, struct range cols) {
    struct value part = matrix_value(rows, cols, value_density(whole));
    if (!(whole->flags & VALUE_RANDOM))
        part.nonzeros.high = fmin(value_cells(&part).high, whole->nonzeros.high);
    part.kind = whole->kind;
    part.flags = whole->flags & (VALUE_DISCRETE | VALUE_RANDOM | VALUE_UNIFORM | VALUE_BOUNDED |
                                 VALUE_TEXT | VALUE_LABELS);
    part.flags |= is_exact(rows) && rows.low == whole->rows.high ? whole->flags & VALUE_SPANS : 0;
    part.least = whole->least;
    part.most = whole->most;
    if (whole->class_count == EVERY_COLUMN || (is_exact(cols) && cols.low == whole->cols.high)) {
        part.classes = whole->classes;
        part.class_count = whole->class_count;
    }
    return part;
}

/* The same shape. */

struct value size_same(const struct application *use) {
    struct value result = *nth_matrix(use, 0);
    result.pattern = 0;
    result.classes = result.kind == VALUE_FRAME ? result.classes : NULL;
    result.flags &= ~(VALUE_COMPACT | VALUE_UNPACKED | VALUE_SHIFTED);
    return result;
}

struct value size_same_dense(const struct application *use) {
    return shaped_like(nth_matrix(use, 0), DENSE);
}

struct value size_same_shape(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    struct value result = shaped_like(input, ANY_DENSITY);
    result.kind = input->kind;
    result.flags = input->flags & VALUE_TEXT;
    return result;
}

struct value size_missing(const struct application *use) {
    return shaped_like(nth_matrix(use, 0), (struct range){0, RARE, 1});
}

struct value size_replaced(const struct application *use) {
    struct value result = *target_of(use);
    const struct value *pattern = keyed(use, "pattern");
    struct range cells = value_cells(&result);
    if (is_number(pattern, 0))
        result.nonzeros = cells;
    else if (!pattern || (!pattern->text && !is_exact(pattern->number)))
        result.nonzeros.high = cells.high;
    /* Missing cells are taken to be the exception. */
    else if (!says(pattern, "NaN"))
        result.nonzeros.low = 0;
    /* Labels have no missing cells. */
    if (!(result.flags & VALUE_LABELS) || !says(pattern, "NaN")) {
        result.flags &= ~(VALUE_UNIFORM | VALUE_BOUNDED | VALUE_LABELS | VALUE_SPANS);
        result.classes = NULL;
    }
    result.flags &= ~(VALUE_UNPACKED | VALUE_SHIFTED);
    return result;
}

struct value size_triangle(const struct application *use) {
    const struct value *input = target_of(use);
    struct range density = says(keyed(use, "values"), "false") ? DENSE : value_density(input);
    return shaped_like(input, range_times(density, exactly(0.5)));
}

struct value size_cumulated(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    return shaped_like(input, (struct range){value_density(input).low, 1, 1});
}

static struct value running_sum(const struct application *use, struct range terms) {
    struct value result = size_cumulated(use);
    struct range cell = value_of_cells(nth_matrix(use, 0));
    if (cell.low >= 0)
        bound_cells(&result, (struct range){cell.low, NAN, cell.high * terms.high});
    result.flags |= nth_matrix(use, 0)->flags & VALUE_DISCRETE;
    return result;
}

struct value size_running_sum(const struct application *use) {
    return running_sum(use, nth_matrix(use, 0)->rows);
}

struct value size_row_running_sum(const struct application *use) {
    return running_sum(use, nth_matrix(use, 0)->cols);
}

/* On Spark, a running aggregate first sums up each block of rows. */
struct value size_block_totals(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    return matrix_value(range_max(ONE, range_times(input->rows, exactly(1.0 / BLOCK_SIZE))),
                        input->cols, ANY_DENSITY);
}

/* Scalars and casts. */

struct value size_scalar(const struct application *use) {
    (void)use;
    return any_scalar;
}

static struct value count_value(struct range count) {
    if (!is_bounded(count))
        count.likely = NAN;
    return (struct value){.number = count};
}

struct value size_rows(const struct application *use) {
    return count_value(nth_matrix(use, 0)->rows);
}

struct value size_cols(const struct application *use) {
    return count_value(nth_matrix(use, 0)->cols);
}

struct value size_length(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    return count_value(input->kind == VALUE_LIST ? input->rows : value_cells(input));
}

struct value matrix_from(const struct value *value) {
    return value->kind == VALUE_SCALAR ? matrix_value(ONE, ONE, ANY_DENSITY)
           : value->kind == VALUE_LIST ? matrix_value(value->rows, ONE, ANY_DENSITY)
                                       : shaped_like(value, ANY_DENSITY);
}

struct value size_as_matrix(const struct application *use) {
    return matrix_from(nth_input(use, 0));
}

struct value size_as_frame(const struct application *use) {
    struct value result = size_as_matrix(use);
    result.kind = VALUE_FRAME;
    return result;
}

/* Aggregates. */

static struct range any_among(struct range density, struct range count) {
    return (struct range){density.low, fmin(1, density.likely * count.likely),
                          density.high > 0 ? fmin(1, density.high * count.high) : 0};
}

struct value any_cell_of(const struct value *matrix) {
    struct range cell = value_of_cells(matrix);
    return isfinite(cell.high) ? (struct value){.number = {cell.low, cell.high, cell.high}}
                               : any_scalar;
}

struct value size_extreme(const struct application *use) {
    return any_cell_of(nth_matrix(use, 0));
}

struct value size_least(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    struct value least = size_extreme(use);
    if (input->flags & VALUE_LABELS)
        least.number.likely = least.number.low;
    return input->flags & VALUE_SPANS ? scalar_value(input->least) : least;
}

struct value size_greatest(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    /* The more groups there are, the smaller is each. */
    if (input->flags & VALUE_COUNTS)
        return count_value(
            (struct range){0, ceil(input->most / fmax(1, value_cells(input).likely)), input->most});
    return input->flags & VALUE_SPANS ? scalar_value(input->most) : size_extreme(use);
}

static struct value with_cells_of(struct value result, const struct value *input) {
    if (input->flags & VALUE_DISCRETE) {
        bound_cells(&result, value_of_cells(input));
        result.flags |= VALUE_DISCRETE;
    }
    return result;
}

struct value size_column_maxima(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    struct value result = with_cells_of(size_per_column(use), input);
    result.least = input->flags & VALUE_SPANS ? result.most : result.least;
    return result;
}

struct value size_row_extremes(const struct application *use) {
    struct value result = with_cells_of(size_per_row(use), nth_matrix(use, 0));
    result.flags |= result.flags & VALUE_DISCRETE ? 0 : VALUE_ROW_EXTREMES;
    return result;
}

/* Of zeros and ones, it is the number of non-zeros. */
struct value size_total(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    struct range cell = value_of_cells(input);
    if (cell.low >= 1 && is_bounded(cell) && (input->flags & VALUE_DISCRETE))
        return count_value(
            range_times(value_cells(input), (struct range){cell.low, cell.high, cell.high}));
    if (cell.low < 0 || cell.high != 1 || !(input->flags & VALUE_DISCRETE))
        return any_scalar;
    return (struct value){.number = {0, is_bounded(input->nonzeros) ? input->nonzeros.likely : NAN,
                                     input->nonzeros.high}};
}

/* Whole numbers from 1 on. */
static struct value indices(struct range count, double most) {
    struct value result = matrix_value(count, ONE, DENSE);
    result.flags = VALUE_DISCRETE;
    bound_cells(&result, (struct range){1, NAN, most});
    return result;
}

struct value size_position(const struct application *use) {
    return indices(nth_matrix(use, 0)->rows, nth_matrix(use, 0)->cols.high);
}

/* As many as the greatest of these indices, where the script gives none or a negative number. */
static struct range extent_for(const struct value *given, const struct value *cells) {
    struct value most = cells->flags & VALUE_SPANS ? scalar_value(cells->most) : any_cell_of(cells);
    return extent_of(!given || given->number.high < 0 ? &most : given);
}

struct value size_per_row(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    return matrix_value(input->rows, ONE, any_among(value_density(input), input->cols));
}

struct value size_per_column(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    return matrix_value(ONE, input->cols, any_among(value_density(input), input->rows));
}

struct value size_groups(const struct application *use) {
    const struct value *count = keyed(use, "ngroups"), *groups = keyed(use, "groups");
    struct range rows = !count && groups ? extent_for(NULL, groups) : extent_of(count);
    return matrix_value(rows, target_of(use)->cols, ANY_DENSITY);
}

struct value size_distinct(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    struct range cell = value_of_cells(input), count = up_to(value_cells(input));
    if (opcode_has(use->opcode, OPCODE_KEEPS_SIDES) && input->cols.high > 1)
        return matrix_value(up_to(input->rows), up_to(input->cols), ANY_DENSITY);
    if (input->flags & VALUE_LABELS)
        count = range_min(count, exactly(cell.high - cell.low + 1));
    count.low = input->flags & VALUE_SPANS ? count.high : count.low;
    return with_cells_of(matrix_value(count, ONE, ANY_DENSITY), input);
}

/* A scalar for one quantile, and a vector for a vector of them. */
struct value size_quantiles(const struct application *use) {
    const struct value *asked = nth_input(use, input_count(use) - 1);
    return input_count(use) > 1 && asked->kind == VALUE_MATRIX ? shaped_like(asked, ANY_DENSITY)
                                                               : any_scalar;
}

/* Each value beside its weight. */
struct value size_sorted_values(const struct application *use) {
    return matrix_value(nth_matrix(use, 0)->rows, exactly(2), ANY_DENSITY);
}

/* first second weights rows cols; a dimension is -1 unless the script gives it. */
struct value size_table(const struct application *use) {
    const struct value *matrix = nth_matrix(use, 0);
    struct range pairs = value_cells(matrix), extents[2];
    for (uint32_t side = 0; side < 2; side++)
        extents[side] = extent_for(sure_input(use, 3 + side, 5),
                                   use->is_hop ? &any_scalar : nth_input(use, side));
    struct value result = matrix_value(extents[0], extents[1], ANY_DENSITY);
    result.nonzeros = (struct range){0, pairs.likely, pairs.high};
    result.flags = VALUE_DISCRETE;
    if (opcode_has(use->opcode, OPCODE_ONE_PER_ROW)) {
        result.rows = sure_input(use, 3, 5)->number.high < 0 ? matrix->rows : result.rows;
        result.nonzeros = pairs;
        result.flags |= VALUE_COMPACT;
    } else if (is_number(sure_input(use, 2, 5), 1)) {
        result.flags |= VALUE_COUNTS;
        result.most = pairs.high;
    }
    return result;
}

struct value size_one_hot(const struct application *use) {
    const struct value *input = target_of(use), *given = keyed(use, "max");
    struct range most = extent_for(given ? given : &any_scalar, input), length = value_cells(input);
    struct value result = says(keyed(use, "dir"), "rows") ? matrix_value(most, length, DENSE)
                                                          : matrix_value(length, most, DENSE);
    result.nonzeros = length;
    /* With few classes it is dense from the start. */
    bool is_sparse = matrix_bytes(result.rows.likely, result.cols.likely, length.likely) <
                     matrix_bytes(result.rows.likely, result.cols.likely, -1);
    result.flags = VALUE_DISCRETE | (is_sparse || !is_bounded(most) ? VALUE_COMPACT : 0);
    return result;
}

/* Reorganizing. */

static struct value transposed(struct value matrix) {
    struct range rows = matrix.rows;
    matrix.rows = matrix.cols;
    matrix.cols = rows;
    return matrix;
}

struct value size_transposed(const struct application *use) {
    struct value result = transposed(size_same(use));
    result.classes = NULL;
    result.flags &= ~(VALUE_FILLING | VALUE_SPANS);
    return result;
}

struct value size_diagonal(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    if (input->cols.low > 1)
        return matrix_value(input->rows, ONE, ANY_DENSITY);
    struct value result = matrix_value(input->rows, input->rows, DENSE);
    result.nonzeros = range_min(input->nonzeros, input->rows);
    result.flags = VALUE_COMPACT;
    if (!is_exact(input->cols))
        result.cols.low = 1;
    return result;
}

struct value size_reshaped(const struct application *use) {
    struct value result = size_same(use);
    struct range cells = value_cells(&result);
    result.rows = range_min(extent_of(sure_input(use, 1, 3)), exactly(cells.high));
    result.cols = range_min(extent_of(sure_input(use, 2, 3)), exactly(cells.high));
    result.flags &= ~(VALUE_FILLING | (result.cols.high > 1 ? VALUE_SPANS : 0));
    return result;
}

/* target by decreasing index.return */
struct value size_sorted(const struct application *use) {
    const struct value *wants_order = sure_input(use, 3, 4);
    struct value result = size_same(use);
    if (is_number(wants_order, 1))
        return indices(result.rows, result.rows.high);
    if (!is_number(wants_order, 0))
        result.cols.low = 1;
    return result;
}

struct value size_without_empty(const struct application *use) {
    const struct value *input = target_of(use), *margin = keyed(use, "margin");
    const struct value *select = keyed(use, "select");
    bool by_rows = says(margin, "rows");
    struct range extent = by_rows ? input->rows : input->cols, kept = up_to(extent);
    if (!margin)
        return part_of(input, up_to(input->rows), kept);
    if (select && select->kind == VALUE_MATRIX)
        kept = range_max(ONE, range_min(extent, select->nonzeros));
    else if (!select && value_density(input).low >= 1)
        kept = extent;
    else if (!select && is_bounded(extent))
        kept = range_min(kept, range_max(ONE, input->nonzeros));
    /* On Spark, the offsets of what is kept stand for a selection too. */
    const struct value *offsets = keyed(use, "offset");
    if (offsets && offsets->kind == VALUE_MATRIX) {
        select = offsets->nonzeros.likely < kept.likely ? offsets : NULL;
        kept = range_max(ONE, range_min(kept, offsets->nonzeros));
    }
    if (!is_bounded(kept))
        kept.likely = kept.low;
    struct value result =
        by_rows ? part_of(input, kept, input->cols) : part_of(input, input->rows, kept);
    if (!select)
        result.nonzeros = input->nonzeros;
    if (offsets)
        result.nonzeros = (struct range){0, result.nonzeros.likely, input->nonzeros.high};
    result.flags |= by_rows ? VALUE_FILTERS_ROWS : VALUE_FILTERS_COLS;
    return result;
}

/* How many lie from one index to another, among `all`. */
static struct range span_of(const struct value *from, const struct value *to, struct range all) {
    if (from->pattern && from->pattern == to->pattern && from->least == to->least &&
        to->most >= from->most && !(from->flags & VALUE_CAPPED)) {
        struct range span = range_min(exactly(to->most - from->most + 1), exactly(all.high));
        return to->flags & VALUE_CAPPED ? up_to(span) : span;
    }
    double likely = to->number.likely - from->number.likely + 1;
    struct range span = {
        fmax(1, floor(to->number.low) - floor(from->number.high) + 1),
        isnan(likely) ? all.likely : likely,
        fmin(all.high, floor(to->number.high) - fmax(1, floor(from->number.low)) + 1)};
    return span.low > span.high ? up_to(all) : span;
}

/* matrix first-row last-row first-column last-column */
struct value size_range(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    struct range first = sure_input(use, 3, 5)->number;
    struct value part =
        part_of(input, span_of(sure_input(use, 1, 5), sure_input(use, 2, 5), input->rows),
                span_of(sure_input(use, 3, 5), sure_input(use, 4, 5), input->cols));
    if (input->classes && !part.classes && is_exact(first) && first.low >= 1 &&
        first.low <= input->class_count && !(sure_input(use, 3, 5)->flags & VALUE_VARIES)) {
        part.classes = input->classes + (uint32_t)first.low - 1;
        part.class_count = input->class_count - ((uint32_t)first.low - 1);
        bound_by_classes(&part);
        if (part.rows.low < input->rows.high)
            part.flags &= ~VALUE_SPANS;
    }
    return part;
}

/* matrix part first-row last-row first-column last-column */
struct value size_range_replaced(const struct application *use) {
    struct value result = size_same(use);
    const struct value *part = nth_input(use, 1);
    bool is_cell = part->kind == VALUE_SCALAR;
    struct range cells = is_cell ? ONE : value_cells(part);
    struct range added = is_cell ? ANY_DENSITY : part->nonzeros;
    double row = sure_input(use, 2, 6)->number.low, col = sure_input(use, 4, 6)->number.low;
    bool fills = result.nonzeros.high == 0 ||
                 ((result.flags & VALUE_FILLING) && (row > result.least || col > result.most));
    if (!fills)
        result.nonzeros.low = fmax(0, result.nonzeros.low - cells.high);
    result.nonzeros = range_add(result.nonzeros, added);
    result.flags &= VALUE_TEXT;
    result.flags |= fills ? VALUE_FILLING : 0;
    result.least = fills ? sure_input(use, 3, 6)->number.high : 0;
    result.most = fills ? sure_input(use, 5, 6)->number.high : 0;
    return result;
}

bool binds_columns(const struct application *use) {
    return !opcode_has(use->opcode, OPCODE_BINDS_ROWS) && !has_option_with(use, "false");
}

struct value size_appended(const struct application *use) {
    bool columns = binds_columns(use);
    struct value result = *nth_matrix(use, 0);
    struct range *along = columns ? &result.cols : &result.rows;
    struct range *across = columns ? &result.rows : &result.cols;
    *along = result.nonzeros = exactly(0);
    struct range cells = value_of_cells(&result);
    uint32_t labels = VALUE_DISCRETE | VALUE_LABELS;
    result.pattern = 0;
    result.classes = NULL;
    result.flags &= VALUE_TEXT;
    for (const struct argument *at = use->arguments; at < use->arguments + use->count; at++) {
        const struct value *part = at->value;
        if (part->kind == VALUE_SCALAR)
            continue;
        struct range other = columns ? part->rows : part->cols;
        struct range times = so_many(at->times);
        times.low = at->may_be_absent ? 0 : times.low;
        *along = range_add(*along, range_times(columns ? part->cols : part->rows, times));
        *across = is_exact(other) && other.low > 0 ? other : *across;
        result.nonzeros = range_add(result.nonzeros, range_times(part->nonzeros, times));
        cells = range_either(cells, value_of_cells(part));
        labels &= part->flags;
    }
    if (labels & VALUE_LABELS) {
        bound_cells(&result, cells);
        result.flags |= labels;
    }
    return nth_input(use, 0)->kind == VALUE_SCALAR ? any_scalar : result;
}

/* Products and solvers. */

static double filled_by_chance(double density, double inner) {
    return density >= 1 ? 1 : density <= 0 ? 0 : -expm1(inner * log1p(-density));
}

static struct value product_of(const struct value *left, const struct value *right) {
    struct range a = value_density(left), b = value_density(right);
    struct range inner = is_exact(left->cols) ? left->cols : right->rows;
    struct range density = range_times(any_among(a, inner), any_among(b, inner));
    /* Beside a dense factor, that bound is reached. Two sparse ones meet by chance. */
    if (a.likely < 1 && b.likely < 1)
        density.likely = filled_by_chance(a.likely * b.likely, inner.likely);
    if (a.low >= 1 || b.low >= 1 || (left->flags & right->flags & VALUE_RANDOM))
        density.low = filled_by_chance(a.low * b.low, inner.low);
    return matrix_value(left->rows, right->cols, density);
}

bool turns_factor(const struct application *use, uint32_t side) {
    return opcode_has(use->opcode, OPCODE_FLAGS_TRANSPOSES)
               ? says(nth_operand(use, 2 + side), "true")
               : side == 0 && opcode_has(use->opcode, OPCODE_TRANSPOSES_LEFT);
}

struct value size_product(const struct application *use) {
    struct value factors[2];
    for (uint32_t side = 0; side < 2; side++)
        factors[side] =
            turns_factor(use, side) ? transposed(*nth_matrix(use, side)) : *nth_matrix(use, side);
    return product_of(&factors[0], &factors[1]);
}

struct value size_self_product(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    struct value other = transposed(*input);
    return has_option_with(use, "RIGHT") ? product_of(input, &other) : product_of(&other, input);
}

struct value size_product_chain(const struct application *use) {
    return matrix_value(nth_matrix(use, 0)->cols, ONE, DENSE);
}

/* W U V: a scalar loss, a matrix with the non-zeros of W, or that times one of the factors. */
struct value size_weighted_product(const struct application *use) {
    const struct value *weights = nth_matrix(use, 0), *factor = nth_matrix(use, 1);
    if (has_option_with(use, "LEFT"))
        return matrix_value(factor->cols, weights->cols, DENSE);
    if (has_option_with(use, "RIGHT"))
        return matrix_value(weights->rows, factor->cols, DENSE);
    return use->is_hop ? any_matrix : *weights;
}

struct value size_solution(const struct application *use) {
    return matrix_value(nth_matrix(use, 0)->cols, nth_matrix(use, 1)->cols, DENSE);
}

struct value size_eigen(const struct application *use) {
    struct range side = nth_matrix(use, 0)->rows;
    return matrix_value(side, use->result == 0 ? ONE : side, DENSE);
}

struct value size_svd(const struct application *use) {
    const struct value *input = nth_matrix(use, 0);
    struct range rank = range_min(input->rows, input->cols);
    if (use->result != 1)
        return matrix_value(use->result == 0 ? input->rows : input->cols, rank, DENSE);
    struct value diagonal = matrix_value(rank, rank, DENSE);
    diagonal.nonzeros = rank;
    return diagonal;
}

struct value size_qr(const struct application *use) {
    return shaped_like(nth_matrix(use, 0), use->result == 0 ? DENSE : ANY_DENSITY);
}

/* A permutation and two triangles. */
struct value size_square_factors(const struct application *use) {
    struct value result = shaped_like(nth_matrix(use, 0), exactly(0.5));
    if (use->result == 0)
        result.nonzeros = result.rows;
    return result;
}

/* Generators. */

struct value size_random(const struct application *use) {
    uint32_t pdf = 0;
    while (pdf < use->count && !says(nth_operand(use, pdf), "uniform") &&
           !says(nth_operand(use, pdf), "normal") && !says(nth_operand(use, pdf), "poisson"))
        pdf++;
    if (pdf == use->count)
        return any_matrix;
    /* min max sparsity seed, and on Spark a directory */
    const struct value *before = nth_operand(use, pdf - 1);
    uint32_t first = pdf - 4 - (before->text && !is_exact(before->number));
    struct range least = nth_operand(use, first)->number,
                 most = nth_operand(use, first + 1)->number;
    struct range density = nth_operand(use, first + 2)->number;
    bool is_known = says(nth_operand(use, pdf), "uniform") && is_exact(least) && is_exact(most);
    if (is_known && least.low == 0 && most.low == 0)
        density = exactly(0);
    struct value result =
        matrix_value(extent_of(nth_operand(use, 0)), extent_of(nth_operand(use, 1)),
                     is_exact(density) ? density : ANY_DENSITY);
    result.flags = VALUE_RANDOM;
    if (is_known) {
        result.flags |= VALUE_UNIFORM | (least.low < most.low ? 0 : VALUE_DISCRETE);
        result.least = least.low;
        result.most = most.low;
    }
    return result;
}

struct value size_sequence(const struct application *use) {
    struct range from = nth_operand(use, use->count - 3)->number;
    struct range to = nth_operand(use, use->count - 2)->number;
    struct range step = nth_operand(use, use->count - 1)->number;
    struct value length = any_scalar;
    if (is_exact(from) && is_exact(step) && step.low != 0 && (is_exact(to) || to.low >= from.low)) {
        double unit = fabs(step.low) * (1 - 1e-12);
        length.number = (struct range){fabs(to.low - from.low) / unit + 1,
                                       fabs(to.likely - from.low) / unit + 1,
                                       fabs(to.high - from.low) / unit + 1};
    }
    struct value result = indices(extent_of(&length), INFINITY);
    bound_cells(&result, range_either(from, to));
    return result;
}

struct value size_sample(const struct application *use) {
    return indices(extent_of(nth_operand(use, 1)), nth_operand(use, 0)->number.high);
}

/* Frames. */

static struct value text_frame(struct range rows, struct range cols) {
    return (struct value){.kind = VALUE_FRAME,
                          .rows = rows,
                          .cols = cols,
                          .nonzeros = range_times(rows, cols),
                          .flags = VALUE_TEXT};
}

/* However many columns encoding makes of one, each row has one non-zero among them. */
struct value size_encoded(const struct application *use) {
    const struct value *frame =
        use->opcode->layout == LAYOUT_RESULTS || use->is_hop ? nth_matrix(use, 0) : target_of(use);
    const struct value *spec = keyed(use, "spec") ? keyed(use, "spec") : nth_input(use, 1);
    if (use->result > 0) {
        struct range rows = range_min(encoded_codes(frame, spec->text), frame->rows);
        return text_frame(rows, frame->cols);
    }
    struct value result = shaped_like(frame, ANY_DENSITY);
    result.cols = encoded_width(frame, spec->text);
    result.flags = VALUE_COMPACT;
    if (spec->text && (strstr(spec->text, "embedding") || strstr(spec->text, "bag_of_words")))
        result.nonzeros.high = INFINITY;
    return result;
}

struct value size_decoded(const struct application *use) {
    const struct value *input = target_of(use);
    return text_frame(input->rows, up_to(input->cols));
}

/* Neural networks. */

/* The last twelve inputs: strides, paddings, N C H W, and K C R S of the filter. */
enum { STRIDE, PADDING = 2, CHANNELS = 5, IMAGE_SIDE, FILTERS = 8, FILTER_SIDE = 10, WINDOW = 12 };

static double setting(const struct application *use, uint32_t which) {
    struct range number = sure_input(use, input_count(use) - WINDOW + which, WINDOW + 1)->number;
    return is_exact(number) ? number.low : NAN;
}

static struct value images(struct range count, double cells, struct range density) {
    return matrix_value(count, cells >= 1 ? exactly(cells) : ANY_EXTENT, density);
}

static double output_pixels(const struct application *use) {
    double pixels = 1;
    for (uint32_t side = 0; side < 2; side++)
        pixels *= floor((setting(use, IMAGE_SIDE + side) + 2 * setting(use, PADDING + side) -
                         setting(use, FILTER_SIDE + side)) /
                        setting(use, STRIDE + side)) +
                  1;
    return pixels;
}

struct value size_convolution(const struct application *use) {
    return images(nth_matrix(use, 0)->rows, setting(use, FILTERS) * output_pixels(use), DENSE);
}

struct value size_pooling(const struct application *use) {
    return images(nth_matrix(use, 0)->rows, setting(use, CHANNELS) * output_pixels(use),
                  ANY_DENSITY);
}

struct value size_image_gradient(const struct application *use) {
    return images(nth_matrix(use, 1)->rows,
                  setting(use, CHANNELS) * setting(use, IMAGE_SIDE) * setting(use, IMAGE_SIDE + 1),
                  ANY_DENSITY);
}

struct value size_filter_gradient(const struct application *use) {
    double filters = setting(use, FILTERS);
    return images(
        filters >= 1 ? exactly(filters) : ANY_EXTENT,
        setting(use, CHANNELS) * setting(use, FILTER_SIDE) * setting(use, FILTER_SIDE + 1), DENSE);
}
