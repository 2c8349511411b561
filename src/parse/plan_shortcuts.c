#include "parse/plan_shortcuts.h"

/* Moves past the word if the text starts with it. The line's padding lets it read past the end. */
static inline bool takes(char **text, const char *word) {
    if (memcmp(*text, word, strlen(word)) != 0)
        return false;
    *text += strlen(word);
    return true;
}

static bool ends_operand(char character) {
    return character == ' ' || character == '\n';
}

static char *past_common_type(char *text, struct simple_operand *operand) {
    if (takes(&text, ".MATRIX.FP64")) {
        operand->data_type = DATA_MATRIX;
        operand->value_type = FP64_VALUE_TYPE;
    } else if (takes(&text, ".SCALAR.")) {
        operand->data_type = DATA_SCALAR;
        operand->value_type = takes(&text, "FP64")      ? FP64_VALUE_TYPE
                              : takes(&text, "INT64")   ? INT64_VALUE_TYPE
                              : takes(&text, "BOOLEAN") ? BOOLEAN_VALUE_TYPE
                              : takes(&text, "STRING")  ? STRING_VALUE_TYPE
                                                        : 0;
        operand->flags = takes(&text, ".false")  ? OPERAND_SAYS_FALSE
                         : takes(&text, ".true") ? OPERAND_SAYS_TRUE
                                                 : 0;
    }
    return operand->value_type && ends_operand(*text) ? text : NULL;
}

char *past_simple_operand(char *space, struct simple_operand *operand) {
    if (*space != ' ')
        return NULL;
    char *name = space + 1, *end = name + strcspn(name, " \n.=\xc2"); /* \xc2 starts a pilcrow */
    *operand = (struct simple_operand){name, (uint32_t)(end - name)};
    return ends_operand(*end) ? end : past_common_type(end, operand);
}

char *past_temporary_path(struct plan_reader *reader, char *space, struct temporary *temporary) {
    char *path = space + 1, *end = memchr(path, ' ', reader_rest(reader, path).length), *flag = end;
    if (!end || !takes(&flag, " true "))
        return NULL;
    uint32_t like = builder_find_ending(&reader->builder, reader_rest(reader, end));
    *temporary = (struct temporary){path, (uint32_t)(end - path), like};
    return end;
}
