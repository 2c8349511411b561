/* Most of a runtime plan is instructions of a few forms, which comparisons pass several times
 * faster than flex's tables. They give the same tokens, and hand the line over where it takes
 * another form. */
#include "grammar/plan_parser.h"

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

static int hand_over(struct plan_reader *reader, enum handover handover, int token) {
    reader->expected = EXPECT_RULES;
    reader->handover = handover;
    return token;
}

/* A name without dots, and perhaps one of the commonest types. */
static int scan_operand(struct plan_reader *reader, struct simple_operand *operand) {
    static const bool ends_name[UINT8_MAX + 1] = {
        [' '] = true, ['\n'] = true, ['.'] = true, ['='] = true, [0xc2] = true /* of a pilcrow */};
    if (*reader->position != ' ')
        return hand_over(reader, HANDOVER_OPERANDS, NO_SHORTCUT);
    char *name = reader->position + 1, *end = name;
    while (!ends_name[(uint8_t)*end])
        end++;
    *operand = (struct simple_operand){name, (uint32_t)(end - name)};
    if (!ends_operand(*end) && !(end = past_common_type(end, operand)))
        return hand_over(reader, HANDOVER_OPERANDS, NO_SHORTCUT);
    reader->position = end;
    reader->expected = *end == '\n'                               ? EXPECT_LINE
                       : reader->expected == EXPECT_DECLARED_NAME ? EXPECT_PATH
                                                                  : EXPECT_OPERAND;
    return *end == '\n' ? PLAN_LAST_OPERAND : PLAN_SIMPLE_OPERAND;
}

/* The path after a createvar's name, if "true" follows it. */
static int scan_path(struct plan_reader *reader, PLAN_STYPE *value) {
    char *path = reader->position + 1, *end = memchr(path, ' ', (size_t)(reader->line_end - path));
    char *flag = end;
    reader->expected = EXPECT_OPERAND;
    if (!end || !takes(&flag, " true "))
        return scan_operand(reader, &value->simple);
    uint32_t like = builder_find_ending(&reader->builder, reader_rest(reader, end));
    value->temporary = (struct temporary){path, (uint32_t)(end - path), like};
    reader->position = end;
    if (like == NO_INDEX)
        return PLAN_TEMPORARY;
    reader->expected = EXPECT_LINE;
    return PLAN_DECLARED_ALIKE;
}

static int scan_opcode(struct plan_reader *reader, struct opcode_word *opcode) {
    char *name = reader->position;
    enum exec_type exec = takes(&name, "CP ")      ? EXEC_CP
                          : takes(&name, "SPARK ") ? EXEC_SPARK
                                                   : EXEC_NONE;
    if (!exec || ends_operand(*name) || !reader->lines.dashes ||
        reader_is_in(reader, SCOPE_CALL_TREE) || reader_is_in(reader, SCOPE_JOB))
        return hand_over(reader, HANDOVER_LINE, NO_SHORTCUT);
    if (reader_leaves_scope(reader, SCOPE_OPERATION))
        return PLAN_END;
    char *end = name;
    bool declares = exec == EXEC_CP && takes(&end, "createvar") && ends_operand(*end);
    while (!ends_operand(*end))
        end++;
    *opcode = (struct opcode_word){name, (uint32_t)(end - name), exec};
    reader->position = end;
    reader->expected = declares ? EXPECT_DECLARED_NAME : EXPECT_OPERAND;
    return PLAN_OPCODE;
}

/* Takes the line's depth from its dashes. False if their number is odd. */
static bool start_line(struct plan_reader *reader) {
    uint32_t dashes = reader->lines.dashes;
    reader->builder.line = reader->lines.last_number;
    reader->builder.indent = dashes / 2;
    reader->trailing_space = false;
    /* The call tree is as deep as the longest chain of calls, and nothing recurses on it. */
    return dashes % 2 == 0 && (dashes / 2 < UINT16_MAX || reader_is_in(reader, SCOPE_CALL_TREE));
}

static int scan_line(struct plan_reader *reader, PLAN_STYPE *value) {
    if (!(reader->position = reader_next_line(reader))) /* the open scopes end one by one */
        return reader->scopes.count && reader->scopes.count-- ? PLAN_END : PLAN_YYEOF;
    if (reader->instruction_goes_on) {
        reader->position--; /* to the \xff, which stands for the newline between words */
        return hand_over(reader, HANDOVER_OPERANDS, PLAN_CONTINUED);
    }
    if (!start_line(reader))
        return hand_over(reader, HANDOVER_UNREADABLE, PLAN_JUNK);
    reader->expected = EXPECT_OPCODE;
    return scan_opcode(reader, &value->opcode);
}

int scan_by_shortcut(struct plan_reader *reader, PLAN_STYPE *value) {
    switch (reader->expected) {
    case EXPECT_LINE:
        return scan_line(reader, value);
    case EXPECT_OPCODE:
        return scan_opcode(reader, &value->opcode);
    case EXPECT_PATH:
        return scan_path(reader, value);
    default:
        return scan_operand(reader, &value->simple);
    }
}
