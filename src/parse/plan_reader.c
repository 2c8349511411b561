#include "parse/plan_reader.h"

char *reader_next_line(struct plan_reader *reader) {
    /* The scanner looks a byte past the newline, and takes a NUL for the end of its buffer. */
    static const char ending[SPAN_PADDING] = "\n\n";
    struct plan_lines *lines = &reader->lines;
    if (!plan_lines_next(lines))
        return NULL;
    size_t length = lines->current->length - lines->offset;
    if (1 + length + sizeof ending > reader->copy_size) {
        reader->copy_size = 2 * (1 + length + sizeof ending);
        reader->copy = arena_resize(reader->builder.scratch, reader->copy, reader->copy_size);
    }
    reader->copy[0] = '\xff';
    char *line = reader->copy + 1;
    memcpy(line, lines->current->text + lines->offset, length);
    reader->line_end = memcpy(line + length, ending, sizeof ending);
    return line;
}

static bool has_only_bare_words(const struct plan_builder *builder) {
    return !builder->has_typed && !op_has(&builder->op, OPCODE_BARE_WORDS) &&
           (op_class_of(&builder->op) != OP_COPY || op_has(&builder->op, OPCODE_TYPED_COPY));
}

/* Only the commonest lines are ruled out: a literal may have a rule such as "-----Results". */
static bool may_be_rest_of_literal(const struct line *line) {
    return line && (line->dashes < 2 || !text_starts_with(line->text + line->dashes, "CP"));
}

static bool instruction_goes_on(struct plan_reader *reader) {
    struct plan_lines *lines = &reader->lines;
    enum op_class op_class = op_class_of(&reader->builder.op);
    if (lines->continuations || op_class == OP_DECLARE || op_class == OP_FREE ||
        op_class == OP_MOVE)
        return lines->continuations > 0;
    if (has_only_bare_words(&reader->builder))
        return plan_lines_continue(lines, CONTINUED_BARE_WORDS);
    return may_be_rest_of_literal(lines_peek(lines->lines, 1)) &&
           instruction_is_open(&reader->builder) &&
           plan_lines_continue(lines, CONTINUED_INSTRUCTION);
}

void reader_instruction_line_end(struct plan_reader *reader) {
    reader->instruction_goes_on = instruction_goes_on(reader);
    if (!reader->instruction_goes_on)
        reader_settle(reader, build_instruction_end(&reader->builder));
}

void reader_reject(struct plan_reader *reader, const char *cause) {
    enum { QUOTED_WIDTH = 60 };
    struct plan_builder *builder = &reader->builder;
    const struct line *line = lines_peek(reader->lines.lines, 0);
    bool elision = is_elision(line);
    builder->line = line->number;
    build_unread(builder, (struct span){line->text, line->length}, elision);
    if (!line->dashes && strpbrk(line->text, DECIMAL_DIGITS) && !strstr(line->text, ": "))
        cause = "it may be the rest of a wrapped line";
    if (!elision)
        warn_at(builder->diagnostics, line->number, "cannot read this line of the plan (%s): %s",
                cause, text_shorten(builder->scratch, line->text, QUOTED_WIDTH));
}

/* "12-20", or one number for both. A negative one is unset. */
bool reader_block_lines(struct plan_reader *reader, struct span lines) {
    const char *dash = memchr(lines.text + 1, '-', lines.length - 1);
    struct span start = dash ? span_between(lines.text, dash) : lines;
    struct span end = dash ? span_between(dash + 1, span_end(lines)) : lines;
    int64_t first, last;
    if (!parse_integer(start.text, start.length, &first) ||
        !parse_integer(end.text, end.length, &last))
        return false;
    reader->block = (struct block){.first_line = first < 0 ? 0 : (uint32_t)first,
                                   .last_line = last < 0 ? 0 : (uint32_t)last,
                                   .unset_lines = (*start.text == '-') | (*end.text == '-') << 1};
    return first <= INT32_MAX && last <= INT32_MAX;
}

void reader_open_block(struct plan_reader *reader, enum block_kind kind) {
    if (kind == BLOCK_ELSE)
        reader->block = (struct block){0};
    reader->block.kind = (uint8_t)kind;
    reader->block.trailing_space = reader->trailing_space;
    build_block(&reader->builder, reader->block);
    reader_open(reader,
                kind == BLOCK_GENERIC || kind == BLOCK_PREDICATE ? SCOPE_GENERIC : SCOPE_CONTROL);
}

void reader_call_tree_entry(struct plan_reader *reader, bool recursive) {
    uint32_t below_title = reader->builder.indent - VEC_LAST(reader->scopes).indent;
    if (below_title < 2 || !build_call_tree_entry(&reader->builder, below_title - 2, recursive))
        reader_reject(reader, "this call has no caller");
}
