#include "parse/plan_reader.h"

#include "base/text.h"
#include "base/units.h"
#include "input/recognize.h"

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

bool reader_start_line(struct plan_reader *reader) {
    uint32_t dashes = reader->lines.dashes;
    reader->builder.line = reader->lines.last_number;
    reader->builder.indent = dashes / 2;
    reader->trailing_space = false;
    /* The call tree is as deep as the longest chain of calls, and nothing recurses on it. */
    if (dashes / 2 >= UINT16_MAX && !reader_is_in(reader, SCOPE_CALL_TREE))
        return false;
    return dashes % 2 == 0;
}

void reader_open(struct plan_reader *reader, enum scope_kind kind) {
    VEC_PUSH(reader->builder.scratch, reader->scopes, (struct scope){kind, reader->builder.indent});
}

static bool has_only_bare_words(const struct plan_builder *builder) {
    return !builder->has_typed && !op_has(&builder->op, OPCODE_BARE_WORDS) &&
           (op_class_of(&builder->op) != OP_COPY || op_has(&builder->op, OPCODE_TYPED_COPY));
}

bool reader_hop_goes_on(struct plan_reader *reader) {
    if (!reader->lines.continuations)
        plan_lines_find_continuation(&reader->lines, CONTINUED_HOP);
    return reader->lines.continuations > 0;
}

static bool instruction_goes_on(struct plan_reader *reader) {
    struct plan_lines *lines = &reader->lines;
    enum op_class op_class = op_class_of(&reader->builder.op);
    if (lines->continuations || op_class == OP_DECLARE || op_class == OP_FREE ||
        op_class == OP_MOVE)
        return lines->continuations > 0;
    if (has_only_bare_words(&reader->builder))
        plan_lines_find_continuation(lines, CONTINUED_BARE_WORDS);
    else if (plan_lines_may_continue(lines) && instruction_is_open(&reader->builder))
        plan_lines_find_continuation(lines, CONTINUED_INSTRUCTION);
    return lines->continuations > 0;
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
    if (!line->dashes && strpbrk(line->text, "0123456789") && !strstr(line->text, ": "))
        cause = "it may be the rest of a wrapped line";
    if (!elision)
        warn_at(builder->diagnostics, line->number, "cannot read this line of the plan (%s): %s",
                cause, text_shorten(builder->scratch, line->text, QUOTED_WIDTH));
}

static bool read_line_number(const char **text, uint32_t *number, bool *unset) {
    *unset = **text == '-';
    size_t length = *unset + strspn(*text + *unset, "0123456789");
    int64_t value;
    if (!parse_integer(*text, length, &value) || value > INT32_MAX)
        return false;
    *number = *unset ? 0 : (uint32_t)value;
    *text += length;
    return true;
}

bool reader_block_lines(struct plan_reader *reader, struct span lines) {
    struct block *block = &reader->block;
    const char *text = lines.text;
    bool first_unset, last_unset;
    *block = (struct block){0};
    if (!read_line_number(&text, &block->first_line, &first_unset))
        return false;
    text = *text == '-' ? text + 1 : lines.text;
    if (!read_line_number(&text, &block->last_line, &last_unset))
        return false;
    block->unset_lines = (uint8_t)(first_unset | last_unset << 1);
    return true;
}

void reader_block_in_place(struct plan_reader *reader, struct span names) {
    reader->block.has_in_place = true;
    reader->block.in_place =
        symbols_intern(&reader->builder.plan->symbols, names.text, names.length);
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
