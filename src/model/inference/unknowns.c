/* What the data decides: each unknown gets an identity, and a value that is stated or assumed. */
#include "base/hash.h"
#include "model/inference/simulation.h"

/* Where nothing bounds them. */
enum { ASSUMED_CLASS_COUNT = 10, ASSUMED_SIDE = 100, ASSUMED_LENGTH = 5 };

/* Further columns of an input whose first ones are stated are left unknown. */
enum { MOST_FILLED_COLUMNS = 10000 };

/* Identities. */

static uint64_t key_of(const struct plan *plan, enum assumption_kind kind, uint32_t site,
                       struct location location) {
    if (is_about_input(kind))
        return HASH(kind, hash_text(declared_path(plan, site)));
    const char *text = location.first && plan_is_compiled(plan)
                           ? script_text(plan->script, location.file, location.first)
                           : "";
    if (!*text)
        return HASH(kind, site);
    uint64_t twins = 0;
    for (uint32_t line = 1; line < location.first; line++)
        twins += !strcmp(script_text(plan->script, location.file, line), text);
    return HASH(kind, location.file ? hash_text(plan->script->files.items[location.file].path) : 0,
                hash_text(text), twins);
}

/* The copies that inlining makes of a line share one. */
static struct assumption *assumption_at(struct inference *run, enum assumption_kind kind,
                                        uint32_t site) {
    const struct plan *plan = run->plan;
    uint32_t index = map_get(&run->assumption_of_site, map_pair(kind, site));
    if (index != NO_INDEX)
        return &run->assumptions.items[index];
    struct location location = site_written_at(plan, kind, site);
    uint64_t key = key_of(plan, kind, site, location);
    index = map_number(&run->assumption_of_key, key);
    if (index == run->assumptions.count) {
        VEC_PUSH(
            run->arena, run->assumptions,
            (struct assumption){.key = key,
                                .kind = kind,
                                .op = is_about_block(kind) ? NO_INDEX : site,
                                .block = is_about_block(kind) ? site : NO_INDEX,
                                .input = is_about_input(kind) ? declared_path(plan, site) : NULL,
                                .shown_by = NO_INDEX,
                                .location = location});
    }
    map_put(&run->assumption_of_site, map_pair(kind, site), index);
    return &run->assumptions.items[index];
}

/* By the user, or else from outside; NULL if neither has. */
static const double *settled_values(struct inference *run, enum assumption_kind kind,
                                    uint32_t site) {
    const struct stated_fact *fact = fact_about(run->plan, kind, site);
    if (fact || !run->settled->all.count)
        return fact ? fact->values : NULL;
    uint32_t at = map_get(&run->settled->index, assumption_at(run, kind, site)->key);
    return at == NO_INDEX ? NULL : &run->settled->all.items[at].value;
}

double stated_value(struct inference *run, enum assumption_kind kind, uint32_t site) {
    const double *values = settled_values(run, kind, site);
    if (!values)
        return NAN;
    struct assumption *assumption = assumption_at(run, kind, site);
    assumption->is_settled = true;
    return assumption->value = is_share(kind) ? *values : round(*values);
}

basis assume(struct inference *run, enum assumption_kind kind, uint32_t site, double value,
             double most) {
    struct assumption *assumption = assumption_at(run, kind, site);
    if (value >= assumption->value && (run->in_main || !assumption->is_used)) {
        assumption->value = value;
        assumption->most = most;
    }
    assumption->is_used |= run->in_main && !is_about_input(kind);
    return basis_of(run->bases, VEC_INDEX(run->assumptions, assumption), value < most);
}

bool use_inputs(struct inference *run, basis set) {
    bool has_any = false;
    VEC_EACH (member, *members_of(run->bases, is_guess(set) ? set : 0)) {
        struct assumption *assumption = &run->assumptions.items[*member];
        assumption->is_used |= run->in_main && is_about_input(assumption->kind);
        has_any |= is_about_input(assumption->kind);
    }
    run->has_open_sizes |= has_any && run->in_main;
    return has_any;
}

/* Inputs. */

static bool is_needed(struct inference *run, uint32_t op) {
    uint64_t key = assumption_at(run, ASSUMED_CLASSES, op)->key;
    uint32_t index = run->open ? map_get(&run->open->assumption_of_key, key) : NO_INDEX;
    return index != NO_INDEX && run->open->assumptions.items[index].is_used;
}

static void assume_classes(struct inference *run, struct value *value) {
    uint32_t count = value->classes && value->class_count != EVERY_COLUMN
                         ? (uint32_t)fmin(value->cols.high, MOST_FILLED_COLUMNS)
                         : 1;
    double *classes = NEW_ARRAY(run->arena, double, count);
    for (uint32_t at = 0; at < count; at++)
        classes[at] = classes_of_column(value, at) ? classes_of_column(value, at)
                                                   : (double)ASSUMED_CLASS_COUNT;
    value->classes = classes;
    value->class_count = count == 1 ? EVERY_COLUMN : count;
}

/* The share of its columns that hold strings, by the schema that ends its declaration; else NAN. */
static double text_share(const struct plan *plan, uint32_t op) {
    double columns = 0, strings = 0;
    EACH_OPERAND (operand, plan, &plan->ops.items[op]) {
        for (const char *at = plan_text(plan, operand->name); operand->role == ROLE_OPTION && *at;
             at += strcspn(at, ","), at += strspn(at, ", ")) {
            strings += text_starts_with(at, "STRING");
            columns += text_starts_with(at, "STRING") || text_starts_with(at, "FP") ||
                       text_starts_with(at, "INT") || text_starts_with(at, "BOOLEAN");
        }
    }
    return columns ? strings / columns : NAN;
}

/* Where nothing tells, the columns whose distinct values are stated are the ones of text. */
static void size_frame_cells(struct inference *run, uint32_t op, struct value *value) {
    const struct stated_fact *classes = fact_about(run->plan, ASSUMED_CLASSES, op);
    double share = text_share(run->plan, op);
    double length = share == 0 ? 0 : stated_value(run, ASSUMED_CHARACTERS, op);
    if (isnan(length)) {
        value->rests_on[OF_DENSITY] = assume(run, ASSUMED_CHARACTERS, op, ASSUMED_LENGTH, INFINITY);
        use_inputs(run, value->rests_on[OF_DENSITY]);
        if (!run->assumes)
            return;
        length = ASSUMED_LENGTH;
        if (isnan(share) && classes && classes->count > 1 && is_bounded(value->cols))
            share = classes->count / value->cols.high;
    }
    share = fmin(1, share);
    value->cell_bytes = (uint16_t)(share * string_bytes(length) + (1 - share) * sizeof(double));
}

/* It stays unknown, and only its work is counted by a guess. */
static void name_missing_extent(struct inference *run, uint32_t op, struct value *value,
                                enum facet side) {
    enum assumption_kind kind = side == OF_ROWS ? ASSUMED_ROWS : ASSUMED_COLS;
    if (is_bounded(side == OF_ROWS ? value->rows : value->cols))
        return;
    value->rests_on[side] = assume(run, kind, op, ASSUMED_EXTENT, INFINITY);
    assumption_at(run, kind, op)->input = declared_path(run->plan, op);
}

void describe_input(struct inference *run, uint32_t op, struct value *value) {
    if (!plan_is_compiled(run->plan) || !declared_path(run->plan, op))
        return;
    const struct stated_fact *fact = fact_about(run->plan, ASSUMED_CLASSES, op);
    value->classes = settled_values(run, ASSUMED_CLASSES, op);
    value->class_count = fact && fact->count > 1 ? fact->count : EVERY_COLUMN;
    if (has_all_classes(value)) {
        stated_value(run, ASSUMED_CLASSES, op);
    } else if (!run->assumes || is_needed(run, op)) {
        value->rests_on[OF_CELLS] = assume(run, ASSUMED_CLASSES, op, ASSUMED_CLASS_COUNT, INFINITY);
        if (run->assumes)
            assume_classes(run, value);
    }
    for (enum facet side = OF_ROWS; side <= OF_COLS; side++)
        name_missing_extent(run, op, value, side);
    if (value->kind == VALUE_MATRIX)
        bound_by_classes(value);
    else
        size_frame_cells(run, op, value);
    value_finish(value);
    decide_density(run, op, value);
}

/* Results. */

static basis of_all_inputs(struct inference *run, enum facet facet, bool scalars) {
    basis all = 0;
    VEC_EACH (argument, run->arguments)
        if ((argument->value->kind == VALUE_SCALAR) == scalars)
            all = unite(run->bases, all, argument->value->rests_on[facet]);
    return all;
}

static basis of_shapes(struct inference *run) {
    return unite(run->bases, of_all_inputs(run, OF_ROWS, false),
                 of_all_inputs(run, OF_COLS, false));
}

static basis of_scalars(struct inference *run) {
    return of_all_inputs(run, OF_NUMBER, true);
}

/* Not the values that are grouped, nor a table's weights, nor any where a number gives the size. */
static bool is_counted(const struct inference *run, uint32_t position, struct range extent) {
    const struct argument *own = &run->arguments.items[position];
    VEC_EACH (other, run->arguments)
        if ((other != own && text_equal(other->key, "groups")) ||
            (other->value->kind == VALUE_SCALAR && !other->is_option && !other->value->text &&
             other->value->number.high == extent.high))
            return false;
    return own->value->kind != VALUE_SCALAR && (*own->key || position < 2);
}

/* An extent that equals one among the inputs is taken to be that one; any other may follow from
 * them all. */
static basis of_extent(struct inference *run, struct range extent) {
    basis found = 0, cells = 0;
    bool is_found = false;
    if (extent.high <= 1)
        return 0;
    for (uint32_t at = 0; at < run->arguments.count; at++) {
        const struct value *value = run->arguments.items[at].value;
        bool counts = counts_by_cells(run->opcode) && is_counted(run, at, extent);
        const double candidates[] = {
            [OF_ROWS] = run->arguments.items[at].is_option ? NAN : value->rows.high,
            [OF_COLS] = value->kind != VALUE_SCALAR ? value->cols.high : NAN,
            [OF_CELLS] = counts ? value_of_cells(value).high : NAN};
        for (size_t facet = 0; facet < COUNT_OF(candidates); facet++) {
            is_found |= candidates[facet] == extent.high;
            if (candidates[facet] == extent.high)
                found = unite(run->bases, found, value->rests_on[facet]);
        }
        cells = counts ? unite(run->bases, cells, value->rests_on[OF_CELLS]) : cells;
    }
    if (!is_found)
        found = unite(run->bases, of_shapes(run), of_scalars(run));
    return is_found && is_exact(extent) ? found : unite(run->bases, found, cells);
}

static basis of_scalar(struct inference *run, struct range number) {
    bool has_data = false;
    VEC_EACH (argument, run->arguments)
        has_data |= argument->value->kind != VALUE_SCALAR;
    if (!has_data)
        return of_scalars(run);
    if (run->opcode->op_class == OP_METADATA)
        return of_extent(run, number);
    basis cells = keeps_labels(run->opcode) ? of_all_inputs(run, OF_CELLS, false) : 0;
    if (keeps_labels(run->opcode) || !is_bounded(number))
        return cells;
    return unite(run->bases, of_shapes(run), of_all_inputs(run, OF_CELLS, false));
}

/* The open run follows labels from their input, to learn whether a size needs them. */
static basis of_cells(struct inference *run, const struct value *value) {
    bool is_bounded = run->assumes && (value->flags & (VALUE_BOUNDED | VALUE_UNIFORM));
    if (!keeps_labels(run->opcode) && !is_bounded)
        return 0;
    basis cells = of_all_inputs(run, OF_CELLS, false);
    if (run->opcode->compute || run->opcode->op_class == OP_GENERATE)
        cells = unite(run->bases, cells, of_scalars(run));
    return run->opcode->op_class == OP_AGGREGATE && !keeps_labels(run->opcode)
               ? of_all_inputs(run, OF_COLS, false)
               : cells;
}

/* As y == k does. In a loop over k, no filter by it can keep everything each time, so the open run
 * learns that the classes are needed. */
static bool picks_class(const struct inference *run) {
    if (run->opcode->compute != cell_equal)
        return false;
    bool has_variable = false;
    VEC_EACH (input, run->inputs)
        has_variable |= input->name && value_at(&run->store, input->object)->kind == VALUE_SCALAR;
    return run->assumes || (has_variable && run->loops_open);
}

void inherit_basis(struct inference *run, struct value *value) {
    memset(value->rests_on, 0, sizeof value->rests_on);
    if (!plan_is_compiled(run->plan))
        return;
    if (value->kind == VALUE_SCALAR) {
        if (run->assumes || !is_exact(value->number))
            value->rests_on[OF_NUMBER] = of_scalar(run, value->number);
        return;
    }
    if (run->assumes || !is_exact(value->rows))
        value->rests_on[OF_ROWS] = of_extent(run, value->rows);
    if (run->assumes || !is_exact(value->cols))
        value->rests_on[OF_COLS] = of_extent(run, value->cols);
    value->rests_on[OF_CELLS] = of_cells(run, value);
    if (value->kind == VALUE_FRAME || value_density(value).low < SPARSE_DENSITY)
        value->rests_on[OF_DENSITY] = of_all_inputs(run, OF_DENSITY, false);
    if (picks_class(run))
        value->rests_on[OF_DENSITY] =
            unite(run->bases, value->rests_on[OF_DENSITY], of_all_inputs(run, OF_CELLS, false));
}

static bool have_all_inputs(const struct inference *run, bool (*holds)(struct range extent)) {
    VEC_EACH (argument, run->arguments)
        if (argument->value->kind != VALUE_SCALAR &&
            !(holds(argument->value->rows) && holds(argument->value->cols)))
            return false;
    return true;
}

/* Filters by one selection keep the same rows, so the first of them stands for all. */
static uint32_t first_filter(struct inference *run, enum facet side) {
    for (uint32_t at = 0; at < run->arguments.count; at++) {
        if (!text_equal(run->arguments.items[at].key, "select"))
            continue;
        uint64_t key = map_pair(run->inputs.items[at].object, side);
        if (map_get(&run->filters, key) == NO_INDEX)
            map_put(&run->filters, key, run->index);
        return map_get(&run->filters, key);
    }
    return run->index;
}

static double plausible_extent(const struct inference *run, struct range extent) {
    bool are_labels = counts_by_cells(run->opcode);
    if (!is_bounded(extent))
        return fmax(extent.likely, are_labels ? ASSUMED_CLASS_COUNT : ASSUMED_SIDE);
    struct application use = use_in_hand(run, 0);
    bool has_bounds = nth_matrix(&use, 0)->flags & VALUE_BOUNDED;
    return are_labels && !has_bounds ? fmin(extent.likely, ASSUMED_CLASS_COUNT) : extent.likely;
}

/* Gives the extent that is stated or assumed, or UNKNOWN to leave it a range. */
static double decide_extent(struct inference *run, struct value *value, enum facet side) {
    enum assumption_kind kind = side == OF_ROWS ? ASSUMED_ROWS : ASSUMED_COLS;
    struct range extent = side == OF_ROWS ? value->rows : value->cols;
    basis *rests_on = &value->rests_on[side];
    bool is_filtered = value->flags & (side == OF_ROWS ? VALUE_FILTERS_ROWS : VALUE_FILTERS_COLS);
    VEC_EACH (argument, run->arguments)
        if (is_filtered && text_is_among(argument->key, "select offset") &&
            is_guess(argument->value->rests_on[OF_DENSITY]))
            *rests_on = unite(run->bases, *rests_on, argument->value->rests_on[OF_DENSITY]);
    if (!run->assumes && use_inputs(run, *rests_on) && !fact_about(run->plan, kind, run->index))
        return UNKNOWN;
    if (!run->opcode->size)
        return UNKNOWN;
    if (!is_filtered &&
        (is_bounded(extent) ? !have_all_inputs(run, is_exact) : !have_all_inputs(run, is_bounded)))
        return UNKNOWN;
    uint32_t site = is_filtered && !fact_about(run->plan, kind, run->index)
                        ? first_filter(run, side)
                        : run->index;
    double stated = stated_value(run, kind, site);
    if (!isnan(stated)) {
        *rests_on = 0;
        return fmin(extent.high, fmax(stated, fmin(1, extent.low)));
    }
    double plausible = round(plausible_extent(run, extent));
    /* Chance or another assumption has decided it. */
    if (is_bounded(extent) && (extent.low >= 0.9 * plausible || (*rests_on && !is_filtered)))
        return UNKNOWN;
    *rests_on = unite(run->bases, *rests_on, assume(run, kind, site, plausible, extent.high));
    run->has_open_sizes |= plausible < extent.high && run->in_main;
    return run->assumes && plausible < extent.high ? plausible : UNKNOWN;
}

/* So that a measured run can tell the classes. */
static void note_shown(struct inference *run, basis set, double extent, bool in_cols) {
    const index_vec *members = members_of(run->bases, set);
    struct assumption *only = members->count == 1 ? &run->assumptions.items[*members->items] : NULL;
    if (only && only->kind == ASSUMED_CLASSES && only->shown_by == NO_INDEX &&
        only->value == extent) {
        only->shown_by = run->index;
        only->shown_in_cols = in_cols;
    }
}

void decide_shape(struct inference *run, struct value *value, struct shape *shape) {
    inherit_basis(run, value);
    for (enum facet side = OF_ROWS; side <= OF_COLS && plan_is_compiled(run->plan); side++) {
        int64_t *known = side == OF_ROWS ? &shape->rows : &shape->cols;
        struct range extent = side == OF_ROWS ? value->rows : value->cols;
        if (*known >= 0)
            value->rests_on[side] = 0;
        else if (!is_exact(extent))
            *known = (int64_t)fmin(decide_extent(run, value, side), 9e18);
        if (use_inputs(run, value->rests_on[side]))
            note_shown(run, value->rests_on[side], extent.likely, side == OF_COLS);
    }
    value->flags &= ~(VALUE_FILTERS_ROWS | VALUE_FILTERS_COLS);
    if (value->kind != VALUE_FRAME || !plan_is_compiled(run->plan))
        return;
    VEC_EACH (argument, run->arguments)
        value->cell_bytes = (uint16_t)fmax(value->cell_bytes, argument->value->cell_bytes);
    if (run->assumes && !value->cell_bytes)
        value->cell_bytes = string_bytes(ASSUMED_LENGTH);
}

void decide_density(struct inference *run, uint32_t op, struct value *value) {
    struct range density = value_density(value);
    bool is_file = op_class_of(op_at(run, op)) == OP_DECLARE;
    if (!plan_is_compiled(run->plan) || value->kind != VALUE_MATRIX || value->cols.high <= 1 ||
        density.low >= SPARSE_DENSITY || density.likely < 1 ||
        !(is_file || selects_cells(op_info(op_at(run, op)))))
        return;
    double stated = stated_value(run, ASSUMED_DENSITY, op);
    if (isnan(stated)) {
        value->rests_on[OF_DENSITY] = assume(run, ASSUMED_DENSITY, op, 1, 1);
        assumption_at(run, ASSUMED_DENSITY, op)->input = declared_path(run->plan, op);
        return;
    }
    value->nonzeros = range_times(value_cells(value), exactly(stated));
    value->rests_on[OF_DENSITY] = 0;
    value_finish(value);
}
