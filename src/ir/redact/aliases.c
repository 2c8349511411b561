#include "ir/redact/aliases.h"

#include "base/text.h"
#include "base/units.h"
#include "ir/plan.h"
#include "systemds/names.h"

/* SystemDS's own words among operands, separated by bars. */
static const char vocabulary[] =
    "true|false|TRUE|FALSE|null|NULL|NaN|Infinity|-Infinity|xxx|pREADxxx|copy|inplace|inplace_"
    "pinned|"
    "main|_internal|CP|SPARK|GPU|FED|OOC|MR|"
    "SCALAR|MATRIX|FRAME|LIST|TENSOR|OBJECT|UNKNOWN|"
    "FP32|FP64|INT32|INT64|UINT4|UINT8|INT|DOUBLE|BOOLEAN|STRING|CHARACTER|HASH32|HASH64|"
    "text|textcell|csv|libsvm|mm|matrixmarket|binary|binaryblock|binarycell|compressed|hdf5|jsonl|"
    "proto|parquet|matrix|frame|uniform|normal|poisson|"
    "LEFT|RIGHT|NONE|SINGLE_BLOCK|MULTI_BLOCK|ROW_VECTOR|COL_VECTOR|OUTER_VECTOR_VECTOR|FOUT|LOUT|"
    "MEMORY_AND_DISK|MEMORY_AND_DISK_SER|MEMORY_ONLY|XtXv|XtXvy|XtwXv|MEDIAN|VALUEPICK|RANGEPICK|"
    "IQM|"
    "POST|POST_NZ|PRE|BASIC|MINUS|LOG|LOG_MINUS|DIV_LEFT|DIV_RIGHT|MULT_BASIC|MULT_LEFT|MULT_RIGHT|"
    "MULT_MINUS_LEFT|MULT_MINUS_RIGHT|AUTO|JAVA|CUDA|EIGEN|QR|LU|SVD|REMOVE|TRANSFORMENCODE|"
    "target|target2|margin|select|offset|maxdim|empty.return|bRmEmptyBC|pattern|replacement|"
    "max|dir|cast|ignore|k|diag|values|groups|weights|fn|ngroups|spec|meta|sep|linesep|sparse|"
    "decimal|"
    "rows|cols|dist|mean|sd|sum|count|variance|rate|df|df1|df2|lower.tail|"
    "upd|agg|val|model|features|labels|val_features|val_labels|hyperparams|mode|utype|freq|epochs|"
    "batchsize|scheme|checkpointing|LOCAL|REMOTE_SPARK|FEDERATED|BSP|ASP|SBP|BATCH|EPOCH|"
    "DISJOINT_CONTIGUOUS|DISJOINT_ROUND_ROBIN|DISJOINT_RANDOM|OVERLAP_RESHUFFLE|"
    "jobtype|input labels|recReader inst|rand inst|mapper inst|shuffle inst|agg inst|other inst|"
    "output labels|result indices|num reducers|replication|GMR|GMRCELL|DATAGEN|REBLOCK|CSV_REBLOCK|"
    "CSV_WRITE|MMCJ|MMRJ|SORT|COMBINE|CM_COV|GROUPED_AGG|DATA_PARTITION|"
    "SP|RUNTIME|HOPS|RECOMPILE_RUNTIME|RECOMPILE_HOPS|CODEGEN|"
    "rlit|ParFor-ESP|ParFor-DPESP|ParFor-DPSP|ParFor-RMSP|ParFor-EMR|ParFor-DPMR|ParFor-RMMR";

struct redactor *redactor_create(struct arena *arena) {
    static const char *const prefixes[ALIAS_KIND_COUNT] = {"v",    "f",  "ns",    "s",
                                                           "path", "op", "patch", "input"};
    struct redactor *redactor = NEW(arena, struct redactor);
    redactor->arena = arena;
    known_words_init(&redactor->words, arena);
    redactor->vocabulary = symbols_create(arena);
    for (const char *word = vocabulary; *word; word += *word == '|') {
        symbols_intern(&redactor->vocabulary, word, strcspn(word, "|"));
        word += strcspn(word, "|");
    }
    for (unsigned kind = 0; kind < ALIAS_KIND_COUNT; kind++)
        redactor->aliases[kind] = begin_numbering(arena, prefixes[kind]);
    return redactor;
}

const char *alias_of(struct redactor *redactor, enum alias_kind kind, const char *text) {
    return numbered(&redactor->aliases[kind], text);
}

bool has_alias(const struct redactor *redactor, enum alias_kind kind, const char *text) {
    return symbols_find(&redactor->aliases[kind].originals, text, strlen(text)) != 0;
}

bool is_plain_number(const char *text) {
    const char *digits = text + (*text == '-');
    size_t whole = strspn(digits, "0123456789");
    double value;
    const char *rest = digits[whole] ? parse_decimal(text, &value) : "";
    return whole > 0 && rest && !*rest;
}

bool is_vocabulary(const struct redactor *redactor, const char *text) {
    return symbols_find(&redactor->vocabulary, text, strlen(text)) != 0;
}

const char *redact_variable(struct redactor *redactor, const char *text) {
    if (name_is_generated(text) || text_equal(text, PREDICATE_VARIABLE))
        return text;
    if (variable_of_file(text))
        return arena_format(redactor->arena, FILE_VARIABLE_PREFIX "%s",
                            alias_of(redactor, ALIAS_VARIABLE, variable_of_file(text)));
    return alias_of(redactor, ALIAS_VARIABLE, text);
}

const char *redact_namespace(struct redactor *redactor, const char *text) {
    return text_equal(text, DEFAULT_NAMESPACE) || text_equal(text, BUILTIN_NAMESPACE)
               ? text
               : alias_of(redactor, ALIAS_NAMESPACE, text);
}

const char *redact_function_key(struct redactor *redactor, const char *text) {
    const char *name = text;
    for (const char *colons; (colons = strstr(name, "::"));)
        name = colons + 2;
    if (name == text)
        return alias_of(redactor, ALIAS_FUNCTION, text);
    const char *space =
        redact_namespace(redactor, arena_copy(redactor->arena, text, (size_t)(name - text) - 2));
    return arena_format(redactor->arena, "%s::%s", space, alias_of(redactor, ALIAS_FUNCTION, name));
}

const char *redact_string(struct redactor *redactor, const char *text) {
    /* A string that names a function is what eval() calls. */
    if (has_alias(redactor, ALIAS_FUNCTION, text))
        return alias_of(redactor, ALIAS_FUNCTION, text);
    const char *builtin = arena_format(redactor->arena, "%s%s", builtin_prefixes[0], text);
    return has_alias(redactor, ALIAS_FUNCTION, builtin)
               ? alias_of(redactor, ALIAS_FUNCTION, builtin)
               : alias_of(redactor, ALIAS_STRING, text);
}

const char *redact_operator(struct redactor *redactor, const char *text, bool is_known) {
    /* MapReduce's "ak+" and its kin are in no table. */
    bool is_sign = strpbrk(text, "+*") && !text[strspn(text, "aksq+*")];
    return is_known || is_sign ? text : alias_of(redactor, ALIAS_OPERATOR, text);
}

const char *redact_word(struct redactor *redactor, const char *text) {
    bool is_separator = strlen(text) == 1 && strchr(" \t\n,;|*[]", *text);
    if (is_separator || is_plain_number(text) || is_vocabulary(redactor, text) ||
        opcode_is_listed(text) || name_is_generated(text) ||
        (text_starts_with(text, "codegen.") && name_is_generated(text + strlen("codegen."))))
        return text;
    if (variable_of_file(text) || has_alias(redactor, ALIAS_VARIABLE, text))
        return redact_variable(redactor, text);
    return strchr(text, '/') ? alias_of(redactor, ALIAS_PATH, text) : redact_string(redactor, text);
}
