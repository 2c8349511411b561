/* A person's note after an instruction. Nothing marks where an instruction ends, but what SystemDS
 * prints after the result is numbers, flags and capitals. */
#include "ir/plan_builder.h"

/* What an instruction's last words may be. */
enum tail { TAIL_OPTIONS, TAIL_NAMES, TAIL_ANYTHING };

static const char *word_at(const struct plan_builder *builder, uint32_t at) {
    return at < builder_operand_count(builder)
               ? plan_text(builder->plan, builder_operands(builder)[at].name)
               : "";
}

void builder_cut_note(struct plan_builder *builder, uint32_t first) {
    enum { QUOTED_WIDTH = 40 };
    const struct operand *operands = builder_operands(builder);
    struct operand note =
        builder_join(builder, operands + first, operands + builder_operand_count(builder), false);
    const char *text = plan_text(builder->plan, note.name);
    warn_at(builder->diagnostics, builder->op.line, "ignored a note after the instruction: %s",
            text_shorten(builder->scratch, text + strspn(text, " "), QUOTED_WIDTH));
    builder->plan->operands.count = builder->op.first_operand + first;
    builder->ending = 0;
}

static bool is_name(const char *word) {
    while (is_letter_or_digit(*word) || *word == '_' || *word == '.')
        word++;
    return !*word;
}

static bool is_option(const char *word) {
    const char *end = word;
    while (is_digit(*end) || (*end >= 'A' && *end <= 'Z') || (*end && strchr("_.,-*", *end)))
        end++;
    if (!*end)
        return word[0] != '-' || word[1] != '-';
    if (is_name(word) && strpbrk(word + 1, CAPITAL_LETTERS) && !strchr(word, '.'))
        return true; /* such as XtXv */
    return word_index(word, WORD_LIST("true", "false", "copy", "inplace", "inplace_pinned",
                                      "Infinity", "null", "-Infinity")) != NO_INDEX;
}

/* A single sign may also be a file's separator, which a flag follows. */
static bool starts_note(const char *word, const char *next) {
    return past_any(word, WORD_LIST("<-", "<=", "->", "=>", "//", "--", "←", "#", "|")) &&
           (word[1] || !is_option(next));
}

static uint32_t find_note(const struct plan_builder *builder, uint32_t at, enum tail tail) {
    for (; at < builder_operand_count(builder); at++) {
        const char *word = word_at(builder, at);
        if (!*word                 ? tail != TAIL_ANYTHING && *word_at(builder, at + 1)
            : tail == TAIL_OPTIONS ? !is_option(word)
            : tail == TAIL_NAMES   ? !is_name(word)
                                   : starts_note(word, word_at(builder, at + 1)))
            return at;
    }
    return NO_INDEX;
}

/* name path temporary [TYPE] format numbers... update-type, and more for formats such as CSV. */
static uint32_t find_note_in_declaration(const struct plan_builder *builder) {
    if (builder->op.shape) /* it ends like an earlier one */
        return NO_INDEX;
    uint32_t at = builder_find_boolean(builder, NAME_AND_PATH);
    bool is_binary = text_starts_with(word_at(builder, at + 2), "binary");
    return find_note(builder, at + 3, is_binary ? TAIL_OPTIONS : TAIL_ANYTHING);
}

/* A third operand of a move is the format of the file that it moves to. */
static uint32_t find_note_in_assignment(const struct plan_builder *builder, uint32_t typed_end) {
    static const char formats[] = "binary binaryblock binarycell text textcell csv mm libsvm hdf5";
    uint32_t count = builder_operand_count(builder), end = typed_end > 2 ? typed_end : 2;
    if (count <= end || (count == end + 1 && !*word_at(builder, end)))
        return NO_INDEX;
    if (builder_operands(builder)[end - 1].flags & OPERAND_SAYS_TRUE)
        return find_note(builder, end, TAIL_NAMES);
    bool has_format = text_is_among(word_at(builder, count - 1), formats);
    return op_class_of(&builder->op) == OP_MOVE && has_format ? NO_INDEX : end;
}

static uint32_t start_of_note(const struct plan_builder *builder) {
    const struct operation *op = &builder->op;
    uint32_t end = end_of_typed(builder);
    if (end == builder_operand_count(builder) || op_class_of(op) == OP_CALL)
        return NO_INDEX;
    switch (op_info(op)->layout) {
    case LAYOUT_VARIABLES:
        return op_class_of(op) == OP_DECLARE       ? find_note_in_declaration(builder)
               : op_class_of(op) != OP_FREE        ? find_note_in_assignment(builder, end)
               : op_has(op, OPCODE_NAMES_FILE_TOO) ? NO_INDEX
                                                   : find_note(builder, 1, TAIL_NAMES);
    case LAYOUT_RESULTS:
    case LAYOUT_COMPRESSION:
        return find_note(builder, end, TAIL_NAMES);
    case LAYOUT_SINK:
        return find_note(builder, end, TAIL_ANYTHING);
    default:
        if (!end)
            return NO_INDEX;
        bool is_free = op->info == UNKNOWN_OPCODE || op_class_of(op) == OP_REBLOCK;
        return find_note(builder, end, is_free ? TAIL_ANYTHING : TAIL_OPTIONS);
    }
}

const char *builder_drop_note(struct plan_builder *builder) {
    uint32_t first = start_of_note(builder);
    if (first == NO_INDEX)
        return NULL;
    const char *word = word_at(builder, first), *dot = strchr(word, '.');
    if (*word == '_' || (is_digit(*word) && !is_name(word)) ||
        (dot && dot[1] >= 'A' && dot[1] <= 'Z'))
        return "its last operand is cut short, or has other text glued to it";
    while (first > 1 && !*word_at(builder, first - 1) &&
           operand_is_bare(&builder_operands(builder)[first - 1]))
        first--;
    builder_cut_note(builder, first);
    return NULL;
}
