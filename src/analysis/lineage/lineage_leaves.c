/* What the leaves of a lineage trace stand for. */
#include "analysis/lineage/lineage_values.h"

#include "systemds/opcodes.h"

struct labeller {
    struct writer *out;
    const struct lineage *lineage;
    const struct lineage_operand *fields;
    uint32_t count;
    bool certain;
};

/* Places in a creation's instruction, after the execution type and the opcode. */
enum { FIRST_ARGUMENT = 2 };
enum { RAND_ROWS = FIRST_ARGUMENT, RAND_MIN = 5, RAND_MAX_VALUE, RAND_SPARSITY, RAND_SEED };
enum { READ_PATH = 3, READ_TYPE = 5, READ_FORMAT, READ_ROWS, READ_OPTIONS = 12 };
enum { SEQ_FROM = 5, SAMPLE_SEED = 5 };
enum { RAND_FIELDS = RAND_SEED + 5, SEQ_FIELDS = 9, SAMPLE_FIELDS = 8 }; /* for a matrix */

static const char *field(const struct labeller *labeller, uint32_t at) {
    return at < labeller->count ? lineage_text(labeller->lineage, labeller->fields[at].value) : "";
}

static bool field_equals(const struct labeller *labeller, uint32_t at, double wanted) {
    double value;
    const char *rest = parse_decimal(field(labeller, at), &value);
    return rest && !*rest && value == wanted;
}

static bool is_temporary_operand(const char *name) {
    name += text_starts_with(name, "¶") ? strlen("¶") : 0;
    return past_any(name, WORD_LIST("_Var", "_mVar", "_fVar")) != NULL;
}

static void write_quoted(struct writer *out, const char *text) {
    write_char(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            write_char(out, '\\');
        write_char(out, *text);
    }
    write_char(out, '"');
}

static void write_field(struct labeller *labeller, const char *before, uint32_t at) {
    const char *text = field(labeller, at);
    bool unknown = is_temporary_operand(text);
    labeller->certain &= !unknown;
    write_text(labeller->out, before);
    write_text(labeller->out, unknown ? "?" : text);
}

static void write_fields(struct labeller *labeller, const char *before, uint32_t from,
                         uint32_t to) {
    for (uint32_t at = from; at < to; at++)
        write_field(labeller, at == from ? before : ", ", at);
}

static void write_shape(struct labeller *labeller, const char *before, uint32_t rows) {
    for (uint32_t at = rows; at < rows + 2; at++) {
        const char *text = field(labeller, at);
        int64_t size;
        write_text(labeller->out, at == rows ? before : " x ");
        if (parse_integer(text, strlen(text), &size))
            write_text(labeller->out, format_count(size).text);
        else
            write_field(labeller, "", at);
    }
}

static void write_seed(struct labeller *labeller, uint32_t at) {
    if (field_equals(labeller, at, -1))
        labeller->certain = false;
    else
        write_field(labeller, ", seed=", at);
}

static void write_rand(struct labeller *labeller) {
    /* Spark has a directory before the distribution; the others have a thread count after it. */
    uint32_t pdf = RAND_SEED + 1 + text_equal(field(labeller, 0), "SPARK");
    bool uniform = text_equal(field(labeller, pdf), "uniform");
    bool dense = field_equals(labeller, RAND_SPARSITY, 1);
    if (uniform && field_equals(labeller, RAND_MIN, 0) &&
        field_equals(labeller, RAND_MAX_VALUE, 0)) {
        write_shape(labeller, "zeros(", RAND_ROWS);
    } else if (uniform && dense &&
               labeller->fields[RAND_MIN].value == labeller->fields[RAND_MAX_VALUE].value) {
        write_field(labeller, "matrix(", RAND_MIN);
        write_shape(labeller, ", ", RAND_ROWS);
    } else {
        write_shape(labeller, "rand(", RAND_ROWS);
        if (!field_equals(labeller, RAND_MIN, 0) || !field_equals(labeller, RAND_MAX_VALUE, 1)) {
            write_field(labeller, ", min=", RAND_MIN);
            write_field(labeller, ", max=", RAND_MAX_VALUE);
        }
        if (!dense)
            write_field(labeller, ", sparsity=", RAND_SPARSITY);
        if (!uniform)
            write_field(labeller, ", pdf=", pdf);
        if (text_equal(field(labeller, pdf), "poisson"))
            write_field(labeller, ", lambda=", pdf + 1);
        write_seed(labeller, RAND_SEED);
    }
}

/* The format's options are shown where they are not those of a plain CSV file. */
static void write_read(struct labeller *labeller) {
    static const char *const defaults[] = {"false", ",", "true", "0.0"};
    static const char *const names[] = {", header=", ", sep=", ", fill=", ", default="};
    bool csv = text_equal(field(labeller, READ_FORMAT), "csv");
    write_text(labeller->out, "read(");
    write_quoted(labeller->out, field(labeller, READ_PATH));
    write_field(labeller, ", ", READ_FORMAT);
    if (!text_equal(field(labeller, READ_TYPE), "MATRIX"))
        write_field(labeller, ", ", READ_TYPE);
    write_shape(labeller, ", ", READ_ROWS);
    for (uint32_t at = READ_OPTIONS; at < labeller->count; at++) {
        uint32_t option = at - READ_OPTIONS;
        bool named = csv && option < COUNT_OF(names);
        if (!text_equal(field(labeller, at), named ? defaults[option] : ""))
            write_field(labeller, named ? names[option] : ", ", at);
    }
}

static void write_creation(struct labeller *labeller) {
    const char *opcode = field(labeller, 1);
    const struct opcode *row = &opcode_table[opcode_find(opcode)];
    if (row->layout == LAYOUT_RAND && labeller->count == RAND_FIELDS) {
        write_rand(labeller);
    } else if (row->op_class == OP_DECLARE && labeller->count > READ_ROWS + 1) {
        write_read(labeller);
    } else if (row->layout == LAYOUT_SEQUENCE && labeller->count == SEQ_FIELDS) {
        write_fields(labeller, "seq(", SEQ_FROM, SEQ_FIELDS - 1);
    } else if (row->layout == LAYOUT_SAMPLE && labeller->count == SAMPLE_FIELDS) {
        write_fields(labeller, "sample(", FIRST_ARGUMENT, SAMPLE_SEED);
        write_seed(labeller, SAMPLE_SEED);
    } else {
        bool has_output = labeller->fields[labeller->count - 1].data_type != 0;
        write_format(labeller->out, "%s(", opcode);
        write_fields(labeller, "", FIRST_ARGUMENT, labeller->count - has_output);
        labeller->certain = false;
    }
    write_char(labeller->out, ')');
    if (!text_equal(field(labeller, 0), "CP"))
        write_field(labeller, " on ", 0);
}

bool lineage_is_constant(const struct lineage *lineage, const struct lineage_item *item) {
    return item->kind == LINEAGE_LITERAL &&
           !text_equal(lineage_text(lineage, lineage->operands.items[item->first].is_literal),
                       "false");
}

bool lineage_write_leaf(struct writer *out, const struct lineage *lineage,
                        const struct lineage_item *leaf) {
    if (leaf->kind == LINEAGE_MISSING) {
        write_char(out, '%');
        write_integer(out, leaf->id);
        return false;
    }
    const struct lineage_operand *first = &lineage->operands.items[leaf->first];
    struct labeller labeller = {out, lineage, first, leaf->count, .certain = true};
    if (leaf->count > 1)
        write_creation(&labeller);
    else if (!lineage_is_constant(lineage, leaf))
        write_field(&labeller, "", 0);
    else if (text_equal(lineage_text(lineage, first->value_type), "STRING") ||
             strpbrk(field(&labeller, 0), " \n"))
        write_quoted(out, field(&labeller, 0));
    else
        write_text(out, field(&labeller, 0));
    return labeller.certain;
}
