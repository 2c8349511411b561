#include "systemds/value.h"

#define SHORT_ROW 7

/* A range that is no wider than this is as good as one figure. */
#define NARROW 1.1

const struct value any_scalar = {.number = {-INFINITY, NAN, INFINITY}};
const struct value any_list = {.kind = VALUE_LIST, .rows = {0, 0, INFINITY}};
const struct value any_matrix = {.kind = VALUE_MATRIX,
                                 .rows = {1, 1, INFINITY},
                                 .cols = {1, 1, INFINITY},
                                 .nonzeros = {0, 1, INFINITY}};

static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

struct range range_times(struct range a, struct range b) {
    return (struct range){times(a.low, b.low), times(a.likely, b.likely), times(a.high, b.high)};
}

double matrix_bytes(double rows, double cols, double nonzeros) {
    if (rows < 0 || cols < 0)
        return -1;
    double cells = times(rows, cols), dense = 152 + 8 * cells;
    if (nonzeros < 0 || cols <= 1 || nonzeros >= SPARSE_DENSITY * cells)
        return dense;
    if (nonzeros == 0)
        return 56;
    double filled_rows = fmin(rows, nonzeros);
    double row_bytes = 88 + 12 * fmax(4, nonzeros / filled_rows);
    return fmin(dense, 104 + 8 * rows + filled_rows * row_bytes);
}

struct value scalar_value(double number) {
    return isnan(number) ? any_scalar : (struct value){.number = exactly(number)};
}

struct value tracked_scalar(struct value scalar, uint32_t unknown) {
    if (!scalar.pattern && !scalar.text && !is_exact(scalar.number)) {
        scalar.pattern = unknown;
        scalar.least = 1;
        scalar.most = 0;
    }
    return scalar;
}

struct value matrix_value(struct range rows, struct range cols, struct range density) {
    return (struct value){.kind = VALUE_MATRIX,
                          .rows = rows,
                          .cols = cols,
                          .nonzeros = range_times(range_times(rows, cols), density)};
}

static double share(double part, double whole) {
    return whole <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

struct range value_density(const struct value *value) {
    if (value->kind != VALUE_MATRIX)
        return exactly(1);
    struct range cells = value_cells(value);
    double low = share(value->nonzeros.low, cells.low);
    double likely = share(value->nonzeros.likely, cells.likely);
    double high = share(value->nonzeros.high, is_bounded(cells) ? cells.high : cells.likely);
    return (struct range){fmin(low, likely), likely, fmax(likely, high)};
}

struct range value_of_cells(const struct value *value) {
    if (value->kind == VALUE_SCALAR)
        return value->number;
    bool has_zeros = value->nonzeros.low < value_cells(value).high;
    if (value->flags & VALUE_UNIFORM)
        return (struct range){has_zeros ? fmin(0, value->least) : value->least, NAN,
                              has_zeros ? fmax(0, value->most) : value->most};
    return value->flags & VALUE_BOUNDED ? (struct range){value->least, NAN, value->most}
                                        : any_scalar.number;
}

void bound_cells(struct value *value, struct range cells) {
    bool is_finite = isfinite(cells.low) && isfinite(cells.high);
    value->flags &= ~(VALUE_UNIFORM | VALUE_FILLING | VALUE_BOUNDED | VALUE_SHIFTED | VALUE_LABELS |
                      VALUE_SPANS | VALUE_COUNTS);
    value->flags |= is_finite ? VALUE_BOUNDED : 0;
    value->least = is_finite ? cells.low : 0;
    value->most = is_finite ? cells.high : 0;
}

double classes_of_column(const struct value *value, double column) {
    if (!value->classes || column < 0)
        return 0;
    return value->class_count == EVERY_COLUMN ? *value->classes
           : column < value->class_count      ? value->classes[(uint32_t)column]
                                              : 0;
}

/* The fewest and the most of any column. */
static struct range classes_of_all(const struct value *value) {
    struct range all = exactly(classes_of_column(value, value->cols.high - 1));
    for (uint32_t at = 0; all.low && value->class_count != EVERY_COLUMN && at < value->cols.high;
         at++)
        all = range_either(all, exactly(value->classes[at]));
    return all;
}

bool has_all_classes(const struct value *value) {
    return classes_of_all(value).low > 0;
}

void bound_by_classes(struct value *value) {
    struct range classes = classes_of_all(value);
    if (!classes.low || value->kind != VALUE_MATRIX)
        return;
    /* A file that is said to have zeros counts its labels from there. */
    bool has_zeros = value->nonzeros.high < value_cells(value).low;
    bound_cells(value, (struct range){!has_zeros, NAN, classes.high});
    value->flags |= VALUE_DISCRETE | VALUE_LABELS;
    value->flags |= is_exact(classes) && !has_zeros ? VALUE_SPANS : 0;
    if (!has_zeros)
        value->nonzeros = value_cells(value);
}

uint16_t string_bytes(double characters) {
    return (uint16_t)fmin(UINT16_MAX, 60 + 2 * characters);
}

static struct range in_order(struct range range) {
    double high = fmax(0, round(range.high)),
           low = isfinite(range.low) ? fmin(high, fmax(0, round(range.low))) : 0;
    double likely = isfinite(range.likely) ? round(range.likely) : low;
    return (struct range){low, fmin(high, fmax(low, likely)), high};
}

/* A cell of a frame takes from a bit to a string's object, whose length nothing bounds. */
static struct range frame_bytes(const struct value *value) {
    struct range cell = !(value->flags & VALUE_TEXT) ? exactly(8)
                        : value->cell_bytes          ? exactly(value->cell_bytes)
                                                     : (struct range){1, 56, INFINITY};
    return range_times(value_cells(value), cell);
}

static double compact_bytes(double rows, double cols, double nonzeros) {
    return cols > 1 && nonzeros < SPARSE_DENSITY * rows * cols ? 200 + 4 * rows + 12 * nonzeros
                                                               : INFINITY;
}

void value_finish(struct value *value) {
    if (value->kind == VALUE_SCALAR || value->kind == VALUE_LIST)
        return;
    struct range rows = value->rows = in_order(value->rows);
    struct range cols = value->cols = in_order(value->cols);
    struct range nonzeros = value->nonzeros =
        in_order(range_min(value->nonzeros, value_cells(value)));
    if (value->kind == VALUE_FRAME) {
        value->bytes = frame_bytes(value);
        return;
    }
    double high = isinf(rows.high) ? INFINITY : matrix_bytes(rows.high, cols.high, nonzeros.high);
    /* With fewer cells, the same non-zeros may be stored densely, which takes more. */
    if (!has_exact_shape(value))
        high = fmax(high, 152 + 8 * fmin(value_cells(value).high, nonzeros.high / SPARSE_DENSITY));
    value->bytes =
        in_order((struct range){matrix_bytes(rows.low, cols.low, nonzeros.low),
                                matrix_bytes(rows.likely, cols.likely, nonzeros.likely), high});
    /* The buffer pool compacts a matrix whose rows hold less than their own headers. */
    if (value->flags & VALUE_COMPACT)
        value->bytes = range_min(
            value->bytes, (struct range){compact_bytes(rows.low, cols.low, nonzeros.low),
                                         compact_bytes(rows.likely, cols.likely, nonzeros.likely),
                                         compact_bytes(rows.high, cols.high, nonzeros.high)});
    else if (nonzeros.low < SHORT_ROW * rows.low && !(value->flags & VALUE_UNIFORM))
        value->bytes.low = fmin(value->bytes.low, compact_bytes(rows.low, cols.low, nonzeros.low));
    if (value->flags & VALUE_UNPACKED) {
        value->bytes.likely = matrix_bytes(rows.likely, cols.likely, -1);
        value->bytes.high = high = matrix_bytes(rows.high, cols.high, -1);
    }
    if (isfinite(high) && !is_bounded(value_cells(value)))
        value->bytes.likely = value->bytes.high;
}

double pooled_bytes(const struct value *value) {
    double rows = value->rows.likely, cols = value->cols.likely, nonzeros = value->nonzeros.likely;
    bool is_compacted = value->kind == VALUE_MATRIX && nonzeros >= rows &&
                        nonzeros < SHORT_ROW * rows &&
                        value->bytes.likely < matrix_bytes(rows, cols, -1);
    return is_compacted ? fmin(value->bytes.likely,
                               fmax(value->bytes.low, compact_bytes(rows, cols, nonzeros)))
                        : value->bytes.likely;
}

struct value value_either(const struct value *a, const struct value *b) {
    if (a->kind != b->kind)
        return a->kind == VALUE_SCALAR ? *b : *a;
    struct value either = {.kind = a->kind,
                           .rows = range_either(a->rows, b->rows),
                           .cols = range_either(a->cols, b->cols),
                           .nonzeros = range_either(a->nonzeros, b->nonzeros),
                           .text = a->text == b->text ? a->text : NULL,
                           .flags = (a->flags | b->flags) &
                                    (VALUE_DISCRETE | VALUE_VARIES | VALUE_TEXT)};
    if (a->kind == VALUE_SCALAR && (isnan(a->number.likely) || isnan(b->number.likely)))
        either.number.likely = NAN;
    if (a->kind == VALUE_SCALAR)
        either.rhythm = (struct rhythm){0};
    if (a->kind == VALUE_MATRIX && (a->flags & b->flags & VALUE_BOUNDED))
        bound_cells(&either, range_either(value_of_cells(a), value_of_cells(b)));
    for (size_t facet = 0; facet < FACET_COUNT; facet++)
        either.rests_on[facet] = is_guess(b->rests_on[facet]) || !a->rests_on[facet]
                                     ? b->rests_on[facet]
                                     : a->rests_on[facet];
    either.cell_bytes = a->cell_bytes > b->cell_bytes ? a->cell_bytes : b->cell_bytes;
    either.bytes = range_either(a->bytes, b->bytes);
    return either;
}

enum certainty certainty_of(struct range bytes, bool stated) {
    if (!is_bounded(bytes))
        return CERTAINTY_UNKNOWN;
    if (bytes.likely > NARROW * bytes.low && NARROW * bytes.likely >= bytes.high)
        return CERTAINTY_WORST_CASE;
    return stated && bytes.high <= NARROW * bytes.low ? CERTAINTY_KNOWN : CERTAINTY_INFERRED;
}

enum certainty value_certainty(const struct value *value) {
    enum certainty certainty = certainty_of(value->bytes, (value->flags & VALUE_STATED) != 0);
    if (certainty != CERTAINTY_UNKNOWN && has_assumed_bytes(value))
        return CERTAINTY_ASSUMED;
    /* How SystemDS lays out a known number of non-zeros is no matter of the data. */
    bool is_counted = value->kind == VALUE_MATRIX && is_exact(value_cells(value)) &&
                      value->nonzeros.high <= NARROW * value->nonzeros.low;
    return certainty == CERTAINTY_WORST_CASE && is_counted ? CERTAINTY_INFERRED : certainty;
}

const char *certainty_name(enum certainty certainty) {
    static const char *const names[] = {"known", "inferred", "worst-case", "assumed", "unknown"};
    return names[certainty];
}
