#include "systemds/work.h"

const struct rates nominal_rates = {
    .flops = 5e9,
    .read = 5e9,
    .written = 1.5e9, /* a result is allocated, and later collected as garbage */
    .filed = 2e8,
    .shuffled = 1e8,
    .sent = 2e8,
    .local_steps = 2e5,
    .distributed_steps = 50,
    .recompiled = 5e4,
    .evicted = 2e8,
};

/* What one cell costs, in simple floating-point operations. */
enum { PER_FUNCTION = 100, PER_RANDOM_CELL = 100, PER_LOOKUP = 200, PER_COMPARISON = 20 };

/* Factorizations run on one thread, in a library that is far slower than SystemDS's products. */
enum { PER_ELIMINATION = 4, PER_SPECTRUM = 50 };

enum { TEXT_PER_BINARY = 10 };

static double cells_of(const struct extent *extent) {
    return extent->rows * extent->cols;
}

static double density_of(const struct extent *extent) {
    return extent->nonzeros / fmax(1, cells_of(extent));
}

/* A dense block's zeros are visited like any other cell. */
static double stored_cells(const struct extent *extent) {
    return extent->bytes >= cells_of(extent) * sizeof(double) ? cells_of(extent) : extent->nonzeros;
}

struct survey {
    double input_bytes, largest_input; /* bytes */
    double cells;                      /* stored in the largest input or the result */
};

static struct survey survey_of(const struct workload *load) {
    struct survey survey = {.cells = stored_cells(&load->result)};
    for (const struct extent *input = load->inputs; input < load->inputs + load->input_count;
         input++) {
        survey.input_bytes += input->bytes;
        survey.largest_input = fmax(survey.largest_input, input->bytes);
        survey.cells = fmax(survey.cells, stored_cells(input));
    }
    return survey;
}

/* m k n is the root of the three matrices' cells, whichever of them are transposed. */
static double product_flops(const struct workload *load) {
    const struct extent *left = &load->inputs[0], *right = &load->inputs[load->input_count > 1];
    double terms = sqrt(cells_of(left) * cells_of(right) * fmax(1, cells_of(&load->result)));
    return (load->is_symmetric ? 1 : 2) * terms * density_of(left) * density_of(right);
}

static double flops_of(const struct workload *load, enum work_rule rule, double cells) {
    const struct extent *first = &load->inputs[0], *second = &load->inputs[1];
    double cubic = cells_of(first) * fmin(first->rows, first->cols);
    switch (rule) {
    case WORK_PER_CELL:
        return cells;
    case WORK_OF_FUNCTION:
        return PER_FUNCTION * cells;
    case WORK_OF_LOOKUPS:
        return PER_LOOKUP * cells;
    case WORK_OF_GENERATING:
        return (load->is_constant ? 1 : PER_RANDOM_CELL) * load->result.nonzeros;
    case WORK_OF_SORTING:
        return PER_COMPARISON * first->rows * log2(first->rows + 1);
    case WORK_OF_PRODUCT:
        return product_flops(load);
    case WORK_OF_CHAIN:
        return 4 * stored_cells(first);
    case WORK_OF_SAMPLED_PRODUCT:
        return 4 * stored_cells(first) * second->cols;
    case WORK_OF_ELIMINATION:
        return PER_ELIMINATION * cubic;
    case WORK_OF_SPECTRUM:
        return PER_SPECTRUM * cubic;
    case WORK_OF_CONVOLUTION:
        return 2 * cells_of(&load->result) *
               load->inputs[load->input_count ? load->input_count - 1 : 0].cols;
    case WORK_OF_FILTER_GRADIENT:
        return 2 * cells_of(second) * load->result.cols;
    case WORK_OF_DATA_GRADIENT:
        return 2 * cells_of(second) * first->cols;
    default:
        return 0;
    }
}

static void touch_memory(struct work *work, const struct workload *load, enum work_rule rule,
                         struct survey survey) {
    work->read = survey.input_bytes;
    work->written = load->result.bytes;
    if (rule == WORK_OF_SLICE && !load->is_distributed) {
        work->read = load->result.bytes;
    } else if (rule == WORK_OF_UPDATE && load->is_in_place && !load->is_distributed) {
        work->read = work->written = load->inputs[1].bytes;
    } else if (rule == WORK_OF_FILE) {
        work->filed =
            fmax(survey.input_bytes, load->result.bytes) * (load->is_text ? TEXT_PER_BINARY : 1);
    } else if (load->is_symmetric) {
        work->read = survey.largest_input;
    }
}

static bool has_vector_input(const struct workload *load) {
    for (uint32_t at = 0; at < load->input_count; at++)
        if (load->inputs[at].rows < load->result.rows || load->inputs[at].cols < load->result.cols)
            return true;
    return false;
}

static enum traffic_rule traffic_of(const struct workload *load) {
    enum traffic_rule rule = opcode_traffic(load->opcode);
    if (load->is_symmetric && load->opcode->traffic == TRAFFIC_AS_ITS_CLASS)
        return TRAFFIC_NONE;
    if (rule != TRAFFIC_JOINS)
        return rule;
    if (load->is_mapped || (load->is_logical && has_vector_input(load)))
        return TRAFFIC_BROADCASTS;
    return load->input_count > 1 ? TRAFFIC_SHUFFLES_INPUTS : TRAFFIC_NONE;
}

static void move_data(struct work *work, const struct workload *load, struct survey survey) {
    enum traffic_rule rule = traffic_of(load);
    if (rule == TRAFFIC_BROADCASTS)
        work->broadcast = survey.input_bytes - survey.largest_input;
    if (rule == TRAFFIC_SHUFFLES_INPUTS || rule == TRAFFIC_SHUFFLES_ALL)
        work->shuffled += survey.input_bytes;
    if (rule == TRAFFIC_SHUFFLES_RESULT || rule == TRAFFIC_SHUFFLES_ALL)
        work->shuffled += load->result.bytes;
    if (rule == TRAFFIC_REPLICATES)
        work->shuffled = load->inputs[0].bytes * ceil(load->result.cols / BLOCK_SIZE) +
                         load->inputs[1].bytes * ceil(load->result.rows / BLOCK_SIZE);
    if (load->is_collected)
        work->collected = load->result.bytes;
}

const struct opcode *file_reader(void) {
    return &opcode_table[opcode_find("PRead")];
}

struct work work_of_one_run(const struct workload *load) {
    enum work_rule rule = opcode_work(load->opcode);
    if (rule == WORK_NONE)
        return (struct work){0};
    struct survey survey = survey_of(load);
    struct work work = {.flops = flops_of(load, rule, survey.cells),
                        .recompiled = load->recompiled};
    if (load->is_fused)
        return work;
    touch_memory(&work, load, rule, survey);
    if (load->is_distributed)
        move_data(&work, load, survey);
    work.distributed_steps = load->is_distributed;
    work.local_steps = !load->is_distributed;
    return work;
}

void work_add(struct work *sum, const struct work *part, double times) {
    sum->flops += times * part->flops;
    sum->read += times * part->read;
    sum->written += times * part->written;
    sum->filed += times * part->filed;
    sum->shuffled += times * part->shuffled;
    sum->broadcast += times * part->broadcast;
    sum->collected += times * part->collected;
    sum->local_steps += times * part->local_steps;
    sum->distributed_steps += times * part->distributed_steps;
    sum->recompiled += times * part->recompiled;
}

double work_cost(const struct work *work) {
    const struct rates *rates = &nominal_rates;
    return work->flops / rates->flops + work->read / rates->read + work->written / rates->written +
           work->filed / rates->filed + work->shuffled / rates->shuffled +
           (work->broadcast + work->collected) / rates->sent +
           work->local_steps / rates->local_steps +
           work->distributed_steps / rates->distributed_steps +
           work->recompiled / rates->recompiled;
}
