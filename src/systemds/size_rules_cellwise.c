/* Operators that work cell by cell: the value of a scalar, and the density of a matrix. */
#include "systemds/size_rules.h"

#define CELL_FUNCTION(name, expression)                                                            \
    double cell_##name(double a, double b) {                                                       \
        (void)b;                                                                                   \
        return expression;                                                                         \
    }

CELL_FUNCTION(add, a + b)
CELL_FUNCTION(subtract, a - b)
CELL_FUNCTION(multiply, (a) * (b))
CELL_FUNCTION(divide, a / b)
CELL_FUNCTION(power, pow(a, b))
CELL_FUNCTION(remainder, a - floor(a / b) * b)
CELL_FUNCTION(quotient, floor(a / b))
CELL_FUNCTION(less, a < b)
CELL_FUNCTION(at_most, a <= b)
CELL_FUNCTION(greater, a > b)
CELL_FUNCTION(at_least, a >= b)
CELL_FUNCTION(equal, a == b)
CELL_FUNCTION(unequal, a != b)
CELL_FUNCTION(and, a != 0 && b != 0)
CELL_FUNCTION(or, a != 0 || b != 0)
CELL_FUNCTION(xor, (a != 0) != (b != 0))
CELL_FUNCTION(not, a == 0)
CELL_FUNCTION(min, fmin(a, b))
CELL_FUNCTION(max, fmax(a, b))
CELL_FUNCTION(same, a)
CELL_FUNCTION(abs, fabs(a))
CELL_FUNCTION(sign, (a > 0) - (a < 0))
CELL_FUNCTION(sqrt, sqrt(a))
CELL_FUNCTION(exp, exp(a))
CELL_FUNCTION(log, log(a) / log(b))
CELL_FUNCTION(round, floor(a + 0.5))
CELL_FUNCTION(floor, floor(a))
CELL_FUNCTION(ceil, ceil(a))
CELL_FUNCTION(truncate, trunc(a))
CELL_FUNCTION(positive, fmax(a, 0))
CELL_FUNCTION(truth, a != 0)
CELL_FUNCTION(keeps_zero, a == 0 ? 0 : NAN)
CELL_FUNCTION(fills_zero, a + NAN)

static double nearest_in(struct range range, double number) {
    return fmin(range.high, fmax(range.low, number));
}

/* The extremes of a function lie at the ends of its operands' ranges, at 0 or where they meet. */
static struct range range_of_results(cell_function *compute, struct range a, struct range b) {
    const double lefts[] = {a.low, a.high, nearest_in(a, 0), nearest_in(a, b.low)};
    const double rights[] = {b.low, b.high, nearest_in(b, 0), nearest_in(b, a.low)};
    struct range result = {INFINITY, NAN, -INFINITY};
    for (size_t left = 0; left < (is_exact(a) ? 1 : COUNT_OF(lefts)); left++) {
        for (size_t right = 0; right < (is_exact(b) ? 1 : COUNT_OF(rights)); right++) {
            double number = compute(lefts[left], rights[right]);
            if (isnan(number))
                return any_scalar.number;
            result.low = fmin(result.low, number);
            result.high = fmax(result.high, number);
        }
    }
    if (is_exact(result))
        return exactly(result.low);
    if (!isnan(a.likely) && !isnan(b.likely))
        result.likely = compute(a.likely, b.likely);
    return result;
}

/* Sums and multiples of one unknown stay tied to it, and so does a minimum from above. */
static void track(struct value *result, cell_function *compute, const struct value *a,
                  const struct value *b) {
    const struct value *tracked = a->pattern ? a : b, *other = a->pattern ? b : a;
    bool is_known = is_exact(other->number);
    if (!tracked->pattern || is_exact(result->number) || ((a->flags | b->flags) & VALUE_CAPPED))
        return;
    if (compute == cell_min) {
        tracked = b->pattern && (!a->pattern || b->least != 1 || b->most != 0) ? b : a;
        result->flags |= VALUE_CAPPED;
        result->least = tracked->least;
        result->most = tracked->most;
    } else if ((compute == cell_add || compute == cell_subtract) &&
               (is_known || other->pattern == tracked->pattern)) {
        result->least = compute(a->pattern ? a->least : 0, b->pattern ? b->least : 0);
        result->most =
            compute(a->pattern ? a->most : a->number.low, b->pattern ? b->most : b->number.low);
    } else if (compute == cell_multiply && is_known) {
        result->least = tracked->least * other->number.low;
        result->most = tracked->most * other->number.low;
    } else {
        return;
    }
    result->pattern = tracked->pattern;
}

static double common_divisor(double a, double b) {
    while (b >= 1) {
        double rest = fmod(a, b);
        a = b;
        b = rest;
    }
    return a;
}

/* Of a condition that is known to hold so often; else NAN. */
static double odds_of(const struct value *condition) {
    return is_constant(condition)       ? condition->number.low != 0
           : condition->rhythm.odds > 0 ? condition->rhythm.odds
                                        : NAN;
}

/* A remainder of a counter takes its values in turn: i %% 1000 == 0 holds every 1,000th time. */
static void follow_rhythm(struct value *result, cell_function *compute, const struct value *a,
                          const struct value *b) {
    const struct rhythm *own = is_constant(a) ? &b->rhythm : &a->rhythm;
    double modulus = b->number.low, first = odds_of(a), second = odds_of(b), odds = NAN;
    bool has_constant = is_constant(a) || is_constant(b);
    if ((compute == cell_add || compute == cell_subtract) && has_constant)
        result->rhythm = (struct rhythm){own->stride, own->each};
    else if (compute == cell_remainder && is_constant(b) && modulus > 1 && isfinite(modulus))
        result->rhythm.each = (a->rhythm.stride >= 1 && isfinite(a->rhythm.stride)
                                   ? common_divisor(a->rhythm.stride, modulus)
                                   : 1) /
                              modulus;
    else if ((compute == cell_equal || compute == cell_unequal) && has_constant && own->each > 0)
        odds = compute == cell_equal ? own->each : 1 - own->each;
    else if (compute == cell_not)
        odds = 1 - first;
    else if (compute == cell_and)
        odds = first == 0 || second == 0 ? 0 : first * second;
    else if (compute == cell_or)
        odds = first == 1 || second == 1 ? 1 : first + second - first * second;
    if (odds > 0 && odds < 1)
        result->rhythm.odds = odds;
    else if (!isnan(odds) && is_exact(result->number))
        result->flags &= ~VALUE_VARIES;
}

struct value combine_scalars(cell_function *compute, const struct value *a, const struct value *b) {
    struct value result = any_scalar;
    bool is_open = !is_exact(a->number) || !is_exact(b->number);
    if (a->text && b->text && is_open && (compute == cell_equal || compute == cell_unequal))
        result = scalar_value(compute(a->text == b->text, 1));
    else if (!is_open || compute != cell_remainder)
        result.number = range_of_results(compute, a->number, b->number);
    result.flags = (a->flags | b->flags) & VALUE_VARIES;
    track(&result, compute, a, b);
    if (!is_constant(&result))
        follow_rhythm(&result, compute, a, b);
    return result;
}

/* A vector is stretched along the other operand. */
static struct range common_extent(struct range a, struct range b) {
    return is_exact(a) && a.low > 1 ? a : is_exact(b) && b.low > 1 ? b : range_max(a, b);
}

/* One operand, as far as the zeros of the result go. */
struct side {
    struct range density;
    double cells[5]; /* what its non-zero cells may be */
    size_t count;
};

static struct side side_of(const struct value *value, const struct value *other, bool is_left,
                           bool selects) {
    if (is_known_number(value))
        return (struct side){exactly(value->number.low != 0), {value->number.low}, 1};
    struct side side = {value_density(value), {is_left ? 0.37 : 0.57}, 1};
    if (!selects && !(value->flags & VALUE_DISCRETE))
        return side;
    bool meets = is_known_number(other) && other->number.low != 0;
    side.cells[side.count++] = meets ? other->number.low : 1;
    side.cells[side.count++] = -1;
    if (selects) {
        side.cells[side.count++] = 1e300;
        side.cells[side.count++] = -1e300;
    }
    if (selects && value->kind == VALUE_SCALAR)
        side.density = ANY_DENSITY;
    return side;
}

/* The share of non-zero results among the cells where each operand is zero, or is not. */
static struct range share_of_nonzeros(cell_function *compute, const struct side *a,
                                      const struct side *b) {
    bool zero = false, nonzero = false;
    for (size_t left = 0; left < (a ? a->count : 1); left++)
        for (size_t right = 0; right < (b ? b->count : 1); right++)
            *(compute(a ? a->cells[left] : 0, b ? b->cells[right] : 0) == 0 ? &zero : &nonzero) =
                true;
    return (struct range){!zero, nonzero, nonzero};
}

/* A threshold cuts a uniform distribution in two. The bound stays, as SystemDS plans with it. */
static void cut_uniform(struct range *share, cell_function *compute, const struct value *matrix,
                        const struct value *scalar) {
    if (!(matrix->flags & VALUE_UNIFORM) || matrix->least == matrix->most ||
        !is_known_number(scalar) || compute == cell_remainder || compute == cell_quotient)
        return;
    double cut = scalar->number.low, width = matrix->most - matrix->least;
    double below = fmin(1, fmax(0, (cut - matrix->least) / width));
    share->low = share->likely = below * (compute(matrix->least + 1e-9 * width, cut) != 0) +
                                 (1 - below) * (compute(matrix->most - 1e-9 * width, cut) != 0);
}

enum overlap { OVERLAP_ANY, OVERLAP_FULL, OVERLAP_BY_CHANCE };

/* `shares`: of non-zero results where neither operand, only the left, only the right and both are
 * non-zero. */
static struct range density_at(const struct range shares[4], double a, double b, double both) {
    const double parts[] = {1 - a - b + both, a - both, b - both, both};
    struct range density = {0};
    for (size_t at = 0; at < COUNT_OF(parts); at++)
        density = range_add(density, (struct range){shares[at].low * parts[at],
                                                    shares[at].likely * parts[at],
                                                    shares[at].high * parts[at]});
    return density;
}

/* The same over the ways in which the operands' non-zeros may overlap. */
static struct range density_between(const struct range shares[4], double a, double b,
                                    enum overlap overlap) {
    struct range most = density_at(shares, a, b, fmin(a, b));
    if (overlap == OVERLAP_FULL)
        return most;
    struct range any = range_either(most, density_at(shares, a, b, fmax(0, a + b - 1)));
    struct range by_chance = density_at(shares, a, b, a * b);
    return overlap == OVERLAP_ANY ? any : (struct range){by_chance.low, by_chance.likely, any.high};
}

static struct range density_of(const struct range shares[4], struct range a, struct range b,
                               enum overlap overlap) {
    struct range density = {1, 0, 0};
    for (unsigned corner = 0; corner < 4; corner++)
        density = range_either(density, density_between(shares, corner & 1 ? a.high : a.low,
                                                        corner & 2 ? b.high : b.low, overlap));
    density.likely = fmax(0, density_between(shares, a.likely, b.likely, overlap).likely);
    /* Where zeros turn into non-zeros, the operands' worst case is not the result's. */
    if (shares[0].high > 0 && density.likely < density.high && density.low < density.likely * 0.9)
        density.likely = density.high;
    return density;
}

/* The zeros of a matrix all become one number, and may so become zeros again: log(X + 1). */
static void follow_zeros(struct value *result, cell_function *compute, const struct value *a,
                         const struct value *b) {
    const struct value *matrix = a->kind == VALUE_SCALAR ? b : a, *scalar = matrix == a ? b : a;
    bool was_shifted = matrix->flags & VALUE_SHIFTED;
    if (scalar->kind != VALUE_SCALAR || matrix->cols.high <= 1 ||
        (!was_shifted && value_density(matrix).low >= SPARSE_DENSITY))
        return;
    double before = was_shifted ? matrix->least : 0;
    double number = is_exact(scalar->number) ? scalar->number.low : NAN;
    double after = matrix == a ? compute(before, number) : compute(number, before);
    double others = was_shifted ? matrix->most : value_density(matrix).high;
    if (after == 0 && was_shifted) {
        result->nonzeros = range_times(value_cells(result), (struct range){0, others, others});
    } else if (isnan(before) && compute == cell_log) {
        result->nonzeros.low = 0;
    } else if (after != 0 && (isfinite(after) || compute == cell_add) &&
               !(result->flags & VALUE_DISCRETE)) {
        result->flags = (result->flags & ~VALUE_BOUNDED) | VALUE_SHIFTED;
        result->least = after;
        result->most = others;
    }
}

/* Labels stay labels when they are shifted, and each of them is about as common as any other. */
static void follow_labels(struct value *result, cell_function *compute, const struct value *a,
                          const struct value *b) {
    const struct value *labels = a->flags & VALUE_LABELS ? a : b, *other = labels == a ? b : a;
    if (!(labels->flags & VALUE_LABELS))
        return;
    if ((compute == cell_add || compute == cell_subtract) && other->kind == VALUE_SCALAR &&
        is_bounded(other->number)) {
        result->flags |= VALUE_DISCRETE | VALUE_LABELS;
        result->flags |= is_constant(other) ? labels->flags & VALUE_SPANS : 0;
    } else if (compute == cell_equal &&
               other->rows.high <= (other->kind == VALUE_SCALAR ? INFINITY : 1) &&
               result->nonzeros.low == 0) {
        result->nonzeros.likely =
            fmin(result->nonzeros.likely,
                 value_cells(result).likely / (labels->most - labels->least + 1));
    }
}

static struct value combine(cell_function *compute, const struct value *a, const struct value *b,
                            bool selects) {
    if (a->kind == VALUE_SCALAR && b->kind == VALUE_SCALAR)
        return combine_scalars(compute, a, b);
    const struct value *first = a->kind == VALUE_SCALAR ? b : a;
    const struct value *second = b->kind == VALUE_SCALAR ? a : b;
    struct side left = side_of(a, b, true, selects), right = side_of(b, a, false, selects);
    struct range shares[] = {
        share_of_nonzeros(compute, NULL, NULL), share_of_nonzeros(compute, &left, NULL),
        share_of_nonzeros(compute, NULL, &right), share_of_nonzeros(compute, &left, &right)};
    /* 0 / 0 is NaN, but a divisor is taken to have no zeros unless it is known to. */
    if (compute == cell_divide && a->kind != VALUE_SCALAR && right.density.likely >= 1)
        shares[0] = exactly(0);
    /* Of a sparse matrix, SystemDS raises only the stored cells to a power other than 0. */
    if (compute == cell_power && b->kind == VALUE_SCALAR && b->number.high < 0 &&
        left.density.high < SPARSE_DENSITY)
        shares[0] = shares[2] = exactly(0);
    if (selects)
        cut_uniform(&shares[right.density.high > 0 ? 3 : 1], compute, a, b);
    enum overlap overlap = a == b || (a->pattern && a->pattern == b->pattern && a->kind == b->kind)
                               ? OVERLAP_FULL
                           : (a->flags | b->flags) & VALUE_RANDOM ? OVERLAP_BY_CHANCE
                                                                  : OVERLAP_ANY;
    struct value result = matrix_value(common_extent(first->rows, second->rows),
                                       common_extent(first->cols, second->cols),
                                       density_of(shares, left.density, right.density, overlap));
    result.flags = (first->flags & second->flags & VALUE_RANDOM) |
                   ((selects && compute != cell_max && compute != cell_min) ||
                            (first->flags & second->flags & VALUE_DISCRETE)
                        ? VALUE_DISCRETE
                        : 0);
    if (fabs(result.nonzeros.likely - first->nonzeros.likely) < 1 && !selects)
        result.pattern = first->pattern;
    /* Only whole numbers, which may become dimensions, are worth following. */
    if ((result.flags & VALUE_DISCRETE) ||
        ((a->flags | b->flags) & (VALUE_DISCRETE | VALUE_UNIFORM)))
        bound_cells(&result, compute == cell_remainder
                                 ? range_either(exactly(0), value_of_cells(b))
                                 : range_of_results(compute, value_of_cells(a), value_of_cells(b)));
    /* Bounds on one side of a comparison decide it. */
    if ((result.flags & VALUE_BOUNDED) && ((a->flags | b->flags) & VALUE_LABELS) && selects &&
        result.least == result.most && !is_guess(a->rests_on[OF_CELLS] | b->rests_on[OF_CELLS]))
        result.nonzeros = result.most ? value_cells(&result) : exactly(0);
    /* As in D <= rowMins(D): real numbers seldom tie. */
    if ((second->flags & VALUE_ROW_EXTREMES) && first->cols.low > 1 && result.nonzeros.low == 0 &&
        (compute == cell_equal || compute == cell_at_most || compute == cell_at_least))
        result.nonzeros.likely = fmin(result.nonzeros.likely, result.rows.likely);
    follow_zeros(&result, compute, a, b);
    if (result.flags & VALUE_BOUNDED)
        follow_labels(&result, compute, a, b);
    return result;
}

static struct value fold(const struct application *use, bool selects) {
    cell_function *compute = use->opcode->compute;
    uint32_t count = input_count(use);
    if (use->opcode->op_class != OP_CELLWISE && count == 1) {
        const struct value unused = scalar_value(M_E);
        struct value plain = *nth_input(use, 0);
        if (plain.flags & VALUE_UNIFORM)
            bound_cells(&plain, value_of_cells(&plain));
        return combine(compute, &plain, &unused, selects);
    }
    struct value result = combine(compute, nth_input(use, 0), nth_input(use, 1), selects);
    for (uint32_t at = 2; at < count; at++)
        result = combine(compute, &result, nth_input(use, at), selects);
    /* A hop does not tell on which side its literal stands, nor how many it has. */
    if (use->is_hop && result.kind == VALUE_SCALAR && (count < 2 || use->opcode->display))
        return any_scalar;
    if (count < 2 && result.kind == VALUE_MATRIX && !opcode_has(use->opcode, OPCODE_SYMMETRIC))
        result.nonzeros.high = value_cells(&result).high;
    return result;
}

struct value size_arithmetic(const struct application *use) {
    return fold(use, false);
}

struct value size_selection(const struct application *use) {
    return fold(use, true);
}

struct value size_scaled_sum(const struct application *use) {
    struct value sum =
        combine(cell_add, nth_matrix(use, 0), nth_input(use, input_count(use) - 1), false);
    sum.flags |= VALUE_UNPACKED;
    return sum;
}

struct value size_one_minus_product(const struct application *use) {
    const struct value one = scalar_value(1);
    struct value product = combine(cell_multiply, nth_input(use, 0), nth_input(use, 1), false);
    return combine(cell_subtract, &one, &product, false);
}

struct value size_choice(const struct application *use) {
    const struct value *test = nth_input(use, 0), *yes = nth_input(use, 1), *no = nth_input(use, 2);
    bool is_whole = input_count(use) == 3;
    if (is_whole && test->kind == VALUE_SCALAR && yes->kind == no->kind)
        return is_exact(test->number) ? *(test->number.low != 0 ? yes : no) : value_either(yes, no);
    const struct value *matrix = test->kind != VALUE_SCALAR  ? test
                                 : yes->kind != VALUE_SCALAR ? yes
                                                             : no;
    if (matrix->kind == VALUE_SCALAR)
        return any_scalar;
    if (!is_whole)
        return matrix_value(matrix->rows, matrix->cols, ANY_DENSITY);
    struct range taken = side_of(yes, no, true, false).density,
                 other = side_of(no, yes, false, false).density;
    struct range density = range_min(range_add(taken, other), exactly(1));
    if (other.high == 0 && test->kind == VALUE_MATRIX)
        density = range_min(density, value_density(test));
    density.low = fmax(0, taken.low + other.low - 1);
    return matrix_value(matrix->rows, matrix->cols, density);
}
