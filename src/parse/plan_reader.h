/* What the plan scanner and grammar share: their input, the open scopes and the builder. */
#pragma once

#include "ir/plan_builder.h"
#include "parse/plan_lines.h"

/* What a line is, as far as nesting is concerned. */
enum scope_kind {
    SCOPE_FUNCTIONS,
    SCOPE_CALL_TREE,
    SCOPE_FUNCTION,
    SCOPE_CONTROL,
    SCOPE_GENERIC,
    SCOPE_JOB,
    SCOPE_OPERATION, /* opens none */
};

struct scope {
    enum scope_kind kind;
    uint32_t indent;
};

/* Where the shortcuts stand in a line. */
enum expected {
    EXPECT_LINE,
    EXPECT_OPCODE,
    EXPECT_DECLARED_NAME,
    EXPECT_PATH,
    EXPECT_OPERAND,
    EXPECT_RULES, /* they have left the rest of it to flex */
};

/* What flex is to start on, at the reader's position. */
enum handover { HANDOVER_NONE, HANDOVER_LINE, HANDOVER_OPERANDS, HANDOVER_UNREADABLE };

struct plan_reader {
    struct plan_builder builder;
    struct plan_lines lines;
    VEC(struct scope) scopes;
    char *copy, *line_end; /* of the current line, for the scanner to write in */
    size_t copy_size;
    char *position; /* in the copy, as far as the shortcuts have come */
    enum expected expected;
    enum handover handover;
    bool instruction_goes_on; /* in the next line */
    bool trailing_space;      /* in the current line */
    struct block block;       /* whose title is being read */
};

/* Moves on to the plan's next line and copies it, without its dashes, for the scanner. It ends in
 * a newline, and before it stands a \xff, which no UTF-8 has. NULL at the plan's end. */
char *reader_next_line(struct plan_reader *reader);

/* From a place in that copy up to its newline, as the input has it: flex writes into the copy. */
static inline struct span reader_rest(const struct plan_reader *reader, const char *from) {
    const struct line *line = reader->lines.current;
    uint32_t length = (uint32_t)(reader->line_end - from);
    return (struct span){line->text + line->length - length, length};
}

/* For yy_scan_buffer(): up to two newlines and two NULs. */
static inline size_t reader_buffer_size(const struct plan_reader *reader, const char *from) {
    return (size_t)(reader->line_end - from) + 4;
}

/* Takes the line's depth from its dashes. False if their number is odd. */
bool reader_start_line(struct plan_reader *reader);

void reader_open(struct plan_reader *reader, enum scope_kind kind);

/* Closes the innermost scope if a line of this kind cannot stand in it. */
static inline bool reader_leaves_scope(struct plan_reader *reader, enum scope_kind line) {
    if (!reader->scopes.count)
        return false;
    struct scope scope = VEC_LAST(reader->scopes);
    uint32_t indent = reader->builder.indent;
    bool inside =
        scope.kind == SCOPE_GENERIC
            ? line >= SCOPE_JOB && indent == scope.indent + 1
            : scope.kind != SCOPE_JOB && scope.kind != SCOPE_CALL_TREE && indent > scope.indent;
    reader->scopes.count -= !inside;
    return !inside;
}

/* Whether the current line stands inside an innermost scope of this kind. */
static inline bool reader_is_in(const struct plan_reader *reader, enum scope_kind kind) {
    return reader->scopes.count && VEC_LAST(reader->scopes).kind == kind &&
           reader->builder.indent > VEC_LAST(reader->scopes).indent;
}

/* At the plan's end. False if none is open. */
static inline bool reader_close_scope(struct plan_reader *reader) {
    return reader->scopes.count && reader->scopes.count--;
}

/* At the end of an operation's line, where an unquoted literal may go on in the next. If none does,
 * the instruction is complete. */
bool reader_hop_goes_on(struct plan_reader *reader);
void reader_instruction_line_end(struct plan_reader *reader);

/* Keeps the current line as unread, with a warning. */
void reader_reject(struct plan_reader *reader, const char *cause);

/* Rejects the line if the builder had a problem with it. */
static inline void reader_settle(struct plan_reader *reader, const char *problem) {
    if (problem)
        reader_reject(reader, problem);
}

/* The parts of a block's title. False if a line number is too large. */
bool reader_block_lines(struct plan_reader *reader, struct span lines);
void reader_block_in_place(struct plan_reader *reader, struct span names);
void reader_open_block(struct plan_reader *reader, enum block_kind kind);

void reader_call_tree_entry(struct plan_reader *reader, bool recursive);

/* Runs the grammar over the plan's lines. */
void reader_parse(struct plan_reader *reader);
