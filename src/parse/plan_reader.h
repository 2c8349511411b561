/* What the readers of a plan share: its lines, the open scopes and the builder. */
#pragma once

#include "input/recognize.h"
#include "ir/plan_builder.h"
#include "ir/rewrite.h"

/* Which lines of a log belong to the plan. */
struct plan_lines {
    struct lines *lines;
    const struct line *current; /* NULL before the first line and after the last */
    uint32_t offset; /* where its words start: after the dashes, or a title's log prefix */
    uint32_t dashes;
    uint32_t last_number;   /* of the last line that belonged */
    uint32_t continuations; /* lines of a literal that are still to come */
    uint32_t resumes_at;    /* the number of a line up to which the plan is known to go on */
    /* Searches that failed are not repeated before these line numbers. */
    uint32_t no_resumption_before, no_continuation_before;
    unsigned stage; /* how far the header has come */
    bool in_main;   /* the reader sets it */
    bool closed;    /* an empty line ended the plan */
};

/* Moves on to the plan's next line, past log lines. False, for good, at the plan's end. */
bool plan_lines_next(struct plan_lines *plan_lines);

/* Whether a plan whose body reaches that far is closed by an empty line there. */
bool plan_closes_at(struct lines *lines, uint32_t ahead);

enum continued { CONTINUED_INSTRUCTION, CONTINUED_BARE_WORDS, CONTINUED_HOP };

/* Whether a literal that the current line leaves open goes on in the next. */
bool plan_lines_continue(struct plan_lines *plan_lines, enum continued what);

/* At a reprint's title. If it is like an earlier one, adds its section and moves past it. */
bool read_like_earlier(struct lines *lines, struct dump *dump);

/* After that was false, and the reprint was parsed without a warning. `parsed` is the section's
 * plan before it was packed. */
void keep_as_model(struct dump *dump, const struct plan *parsed, const struct section *section);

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
    size_t length = (size_t)(reader->line_end - from);
    return (struct span){line->text + line->length - length, length};
}

static inline void reader_open(struct plan_reader *reader, enum scope_kind kind) {
    VEC_PUSH(reader->builder.scratch, reader->scopes, (struct scope){kind, reader->builder.indent});
}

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

/* An unquoted literal may go on in the next line. If none does, the instruction is complete. */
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
void reader_open_block(struct plan_reader *reader, enum block_kind kind);

void reader_call_tree_entry(struct plan_reader *reader, bool recursive);

/* The next token, which may start a new line. After NO_SHORTCUT, see `handover`. */
enum { NO_SHORTCUT = -1 };
union plan_value;
int scan_by_shortcut(struct plan_reader *reader, union plan_value *value);

/* Runs the grammar over the plan's lines. */
void reader_parse(struct plan_reader *reader);
