/* Which operators a class of SystemDS's instructions runs, to read its stack traces. */
#include "base/text.h"
#include "systemds/size_rules.h"

/* By how their names start. With a flag or a rule, only the operators that have it. */
static const struct java_class {
    const char *start;
    enum op_class op_class;
    uint32_t flag;
    size_rule *size;
} java_classes[] = {
    {"MMTSJ", OP_PRODUCT, OPCODE_SELF_PRODUCT, NULL},
    {"Tsmm", OP_PRODUCT, OPCODE_SELF_PRODUCT, NULL},
    {"MMChain", OP_PRODUCT, OPCODE_PRODUCT_CHAIN, NULL},
    {"AggregateBinary", OP_PRODUCT, 0, size_product},
    {"Quaternary", OP_PRODUCT, 0, NULL},
    {"Aggregate", OP_AGGREGATE, 0, NULL},
    {"Ctable", OP_AGGREGATE, 0, size_table},
    {"BinaryMatrixMatrix", OP_SOLVE, 0, size_solution},
    {"Binary", OP_CELLWISE, 0, NULL},
    {"Ternary", OP_CELLWISE, 0, NULL},
    {"MatrixBuiltinNary", OP_CELLWISE, 0, NULL},
    {"MatrixBuiltinNary", OP_APPEND, 0, NULL},
    {"MatrixAppend", OP_APPEND, 0, NULL},
    {"FrameAppend", OP_APPEND, 0, NULL},
    {"Unary", OP_UNARY, 0, NULL},
    {"Unary", OP_CUMULATIVE, 0, NULL},
    {"Unary", OP_SOLVE, 0, size_same_dense},
    {"Unary", OP_SOLVE, 0, size_triangle},
    {"MultiReturnParameterized", OP_TRANSFORM, 0, NULL},
    {"MultiReturnBuiltin", OP_SOLVE, 0, NULL},
    {"Reorg", OP_REORGANIZE, 0, NULL},
    {"Reshape", OP_REORGANIZE, 0, size_reshaped},
    {"QuantileSort", OP_REORGANIZE, 0, size_sorted_values},
    {"MatrixIndexing", OP_INDEX, 0, NULL},
    {"FrameIndexing", OP_INDEX, 0, NULL},
    {"DataGen", OP_GENERATE, 0, NULL},
    {"Dnn", OP_NEURAL, 0, NULL},
    {"Spoof", OP_FUSED, 0, NULL},
    {"Variable", OP_CAST, 0, NULL},
    {"Variable", OP_WRITE, 0, NULL},
};

bool opcode_runs_in(const struct opcode *opcode, const char *java_class) {
    if (text_starts_with(java_class, "ParameterizedBuiltin"))
        return opcode->layout == LAYOUT_KEYWORDS;
    for (const struct java_class *row = java_classes; row < java_classes + COUNT_OF(java_classes);
         row++)
        if (text_starts_with(java_class, row->start) && opcode->op_class == row->op_class &&
            (!row->flag || opcode_has(opcode, row->flag)) &&
            (!row->size || opcode->size == row->size))
            return true;
    return false;
}
