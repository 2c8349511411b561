/* libexplain-plan: reads what Apache SystemDS prints about a script.
 *
 * No function prints or exits. Each that can fail returns a status, and describes the failure in
 * `error` unless that is NULL. A dump never changes once it is read: any number of threads may
 * use one dump or several, with the one exception that explain_render() names.
 *
 * A pointer that is needed but NULL is EXPLAIN_BAD_ARGUMENT; to the functions without a status, a
 * NULL dump has no sections and no warnings. A thread needs a stack of 512 KB.
 *
 * Later releases may add enumerators, section kinds, and fields at the end of explain_node. */
#ifndef EXPLAIN_PLAN_H
#define EXPLAIN_PLAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef enum {
    EXPLAIN_OK = 0,
    EXPLAIN_NO_MEMORY = 1,
    EXPLAIN_BAD_INPUT = 2,    /* unreadable, unrecognised or past a limit */
    EXPLAIN_BAD_ARGUMENT = 3, /* a NULL, no such section, or the wrong kind of one */
    EXPLAIN_WRITE_FAILED = 4
} explain_status;

/* Names the file, the line and the cause. It may quote the input, control characters included. */
typedef struct {
    char message[1024];
} explain_error;

/* One input. Every string that it hands out is UTF-8 and lives until explain_free(). */
typedef struct explain_dump explain_dump;

/* Reads a plan, a log or anything else that the explain program reads. Lines that cannot be read
 * become warnings and do not fail the call. On failure *dump is NULL. */
explain_status explain_read_file(const char *path, explain_dump **dump, explain_error *error);

/* The same for `length` bytes, which the caller may free afterwards. `name` is for messages. */
explain_status explain_read_buffer(const char *name, const void *bytes, size_t length,
                                   explain_dump **dump, explain_error *error);

/* Accepts NULL. */
void explain_free(explain_dump *dump);

/* Sections are counted from 0. Past the last one, the answers are NULL, 0 and false.
 * The kinds: "runtime", "hops" and "recompile", which are plans; "cplan", "lineage",
 * "statistics" and "error". */
size_t explain_section_count(const explain_dump *dump);
const char *explain_section_kind(const explain_dump *dump, size_t section);
size_t explain_section_line(const explain_dump *dump, size_t section);
bool explain_section_truncated(const explain_dump *dump, size_t section);

/* The first thousand warnings are kept. Past the last one the message is NULL. `line` may be
 * NULL; it gets 0 for a warning about the whole input. */
size_t explain_warning_count(const explain_dump *dump);
const char *explain_warning(const explain_dump *dump, size_t warning, size_t *line);

typedef enum {
    EXPLAIN_LOCAL = 0,
    EXPLAIN_DISTRIBUTED = 1, /* Spark and MapReduce, reblocks and checkpoints among them */
    EXPLAIN_REBLOCKS = 2,
    EXPLAIN_CHECKPOINTS = 3,
    EXPLAIN_GPU = 4,
    EXPLAIN_FEDERATED = 5,
    EXPLAIN_OUT_OF_CORE = 6
} explain_counter;

/* A plan's operations of that kind, by SystemDS's own rule; -1 if the section is no plan. */
int64_t explain_count(const explain_dump *dump, size_t section, explain_counter counter);

/* "v1:" and 16 hexadecimal digits, equal for plans that differ only by noise. */
typedef struct {
    char text[64];
} explain_hash;

explain_status explain_fingerprint(const explain_dump *dump, size_t section, explain_hash *hash,
                                   explain_error *error);

typedef enum { EXPLAIN_FUNCTION = 0, EXPLAIN_BLOCK = 1, EXPLAIN_OPERATION = 2 } explain_node_kind;

/* Valid during one call of the visitor. No string is NULL. */
typedef struct {
    explain_node_kind kind;
    size_t depth;      /* 0 for a function; a node's parent is the last one before it with less */
    size_t line;       /* of the input; 0 for the unnamed function or block around a fragment */
    const char *name;  /* a function's key or "MAIN"; "GENERIC", "WHILE", ...; an opcode */
    const char *text;  /* in the script's terms: "fit", "while i < 20", "%22 = max(X, %21)" */
    const char *exec;  /* an operation's "CP", "SPARK", "MR", "GPU", "FED" or "OOC"; else "" */
    bool bookkeeping;  /* an operation that only declares, names or frees a value */
    size_t loop_depth; /* loops around it within its function; a loop counts itself */
    size_t first_script_line, last_script_line; /* of the block; 0 if unknown */
    int64_t rows, cols, nonzeros; /* of an operation's result; -1 if unknown or a scalar */
} explain_node;

/* Visits a plan's functions, blocks and operations in the dump's order, without the unoptimized
 * copies of functions, until the visitor returns false. */
explain_status explain_walk(const explain_dump *dump, size_t section,
                            bool (*visit)(const explain_node *node, void *context), void *context,
                            explain_error *error);

typedef enum {
    EXPLAIN_TEXT = 0,
    EXPLAIN_JSON = 1,
    EXPLAIN_MARKDOWN = 2,
    EXPLAIN_RAW = 3,
    EXPLAIN_DOT = 4,
    EXPLAIN_SVG = 5,
    EXPLAIN_HTML = 6
} explain_format;

/* Writes a section as `explain show --section` does, and flushes the stream.
 *
 * DOT, SVG and HTML use Graphviz, which keeps global state: while one of them is being written,
 * no other thread may write one, or use Graphviz itself. Graphviz also does not survive every
 * failure to allocate. */
explain_status explain_render(const explain_dump *dump, size_t section, explain_format format,
                              FILE *stream, explain_error *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
