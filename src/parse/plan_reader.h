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

struct plan_reader {
    struct plan_builder builder;
    struct plan_lines lines;
    VEC(struct scope) scopes;
    uint32_t fed;        /* bytes of the current line that the scanner has got */
    bool line_is_open;   /* and more are to come */
    bool trailing_space; /* in the current line */
    struct block block;  /* whose title is being read */
};

/* Follows each newline in the scanner's input. No UTF-8 text has it. The scanner looks one byte
 * ahead, so without it the next line would be taken before this one is known to be complete. */
#define LINE_START '\xff'

/* Gives the scanner one line at a time, without its dashes. */
size_t reader_feed(struct plan_reader *reader, char *buffer, size_t room);

/* Takes the depth of the line that was fed last from its dashes. False if their number is odd. */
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

/* Starts the line that was fed last, if its depth is that of the open generic block's operations.
 */
static inline bool reader_stays_in_generic_block(struct plan_reader *reader) {
    return reader->scopes.count && VEC_LAST(reader->scopes).kind == SCOPE_GENERIC &&
           reader->lines.dashes == 2 * (VEC_LAST(reader->scopes).indent + 1) &&
           reader_start_line(reader);
}

/* At the end of an operation's line: whether an unquoted literal goes on in the next. */
bool reader_continues(struct plan_reader *reader, bool is_hop);

/* Keeps the current line as unread, with a warning. */
void reader_reject(struct plan_reader *reader, const char *cause);

/* The parts of a block's title. False if a line number is too large. */
bool reader_block_lines(struct plan_reader *reader, struct span lines);
void reader_block_in_place(struct plan_reader *reader, struct span names);
void reader_open_block(struct plan_reader *reader, enum block_kind kind);

void reader_call_tree_entry(struct plan_reader *reader, bool recursive);

/* Runs the grammar over the plan's lines. */
void reader_parse(struct plan_reader *reader);
