/* Fills a plan in the order of its text. The structure is in plan_builder.c, the operands in
 * operand_builder.c, and what they mean in the builders of instructions, jobs and hops. */
#pragma once

#include "ir/plan.h"

/* So many bytes may be read from the start of a span of the current line, however short it is. */
enum { SPAN_PADDING = 16 };

/* A createvar's first operands. */
enum { NAME_AND_PATH = 2 };

/* The commonest tokens, each no larger than a span. */
struct opcode_word {
    const char *text;
    uint32_t length;
    enum exec_type exec;
};

/* An operand after a space, without key or pilcrows. */
struct simple_operand {
    const char *name;
    uint32_t length;
    uint8_t data_type, value_type, flags;
};

/* A temporary's createvar, from its path on. */
struct temporary {
    const char *path;
    uint32_t length;
    uint32_t like; /* the operation that has the rest, or NO_INDEX if its operands follow */
};

/* What is known so far about the variable, opcode or function of one name. */
struct name_facts {
    uint32_t writer; /* 1 + the last operation that wrote it */
    uint32_t writer_block;
    uint16_t info; /* 1 + its row in opcode_table */
    bool is_variable;
    bool is_declared; /* that writer is a createvar */
};

struct plan_builder {
    struct arena *arena;   /* the plan's */
    struct arena *scratch; /* until the plan is finished */
    struct diagnostics *diagnostics;
    struct plan *plan;
    uint32_t line, indent;      /* of the line being read: the caller sets them */
    uint32_t function, block;   /* the innermost open ones, or NO_INDEX */
    uint32_t last_closed;       /* block */
    struct operation op;        /* being read */
    struct hop hop;             /* of `op` */
    bool has_typed, has_string; /* among the operands of `op` */
    const char *problem;        /* why `op` cannot be accepted */
    struct writer *words;       /* a name that may hold spaces */
    struct recent_name *recent; /* a cache before the symbols, once the plan proves large */
    VEC(struct name_facts) facts;
    index_vec callees;         /* operands whose `source` is still a key */
    struct symbols shape_keys; /* a key's number is its index in the plan */
    struct symbols endings;    /* of lines: see builder_find_ending() */
    index_vec ended_by;        /* per ending: an operation, or NO_INDEX */
    symbol ending;             /* of `op`, if it is the first to have it */
    struct map hops_by_id;     /* of the current block */
    uint32_t hops_block;
    uint32_t job_indent;
};

void builder_init(struct plan_builder *builder, struct arena *arena, struct arena *scratch,
                  struct diagnostics *diagnostics);

/* Closes what is open, resolves calls and returns the plan. */
struct plan *builder_finish(struct plan_builder *builder);

/* The header. `figures` is "1434MB/?MB/?MB" or "2/?"; `sizes` is "83/4". */
void build_title(struct plan_builder *builder, struct span mode);
void build_resources(struct plan_builder *builder, struct resources *resources,
                     struct span figures);
void build_program_size(struct plan_builder *builder, struct span label, struct span sizes);

/* Words collect until a function, a call tree entry or a note takes them. */
void build_word(struct plan_builder *builder, struct span word);
symbol builder_take_words(struct plan_builder *builder);

/* False if its depth does not fit the entry before. */
bool build_call_tree_entry(struct plan_builder *builder, uint32_t depth, bool recursive);

void build_function(struct plan_builder *builder, struct function traits);
void build_main(struct plan_builder *builder);
void build_function_end(struct plan_builder *builder);

void build_block(struct plan_builder *builder, struct block traits);
void build_block_end(struct plan_builder *builder);

/* Keeps the text of a line that is not part of the grammar. */
void build_unread(struct plan_builder *builder, struct span text, bool elision);

/* An operation: begin, its operands, end. An end returns NULL, or why the line is unreadable. */
void build_operation(struct plan_builder *builder, struct opcode_word opcode);

enum operand_form { FORM_TYPED = 1, FORM_KEYED = 2 };

/* `text` starts with its separator. `flags` is the OPERAND_SAYS_ one that it ends in, if any. */
void build_operand(struct plan_builder *builder, struct span text, unsigned form, unsigned flags);

/* Without a separator: a hop's literal, or a word of a job. */
void build_glued(struct plan_builder *builder, struct span text, enum operand_role role,
                 unsigned flags);

void build_simple_operand(struct plan_builder *builder, struct simple_operand operand);

/* What follows a temporary's path or a hop's inputs is sizes, of which a plan has few. Finds an
 * earlier operation whose line ended in this text, or NO_INDEX. */
uint32_t builder_find_ending(struct plan_builder *builder, struct span ending);

void build_temporary(struct plan_builder *builder, struct temporary temporary);

const char *build_instruction_end(struct plan_builder *builder);

/* Whether the operands so far lack the output, so that a literal may go on in the next line. */
bool instruction_is_open(const struct plan_builder *builder);

void build_job(struct plan_builder *builder, struct span opcode);
void build_job_field(struct plan_builder *builder, struct span label);
void build_job_end(struct plan_builder *builder);

/* `text` is "12) ba(+*)". */
void build_hop(struct plan_builder *builder, struct span text);
void build_hop_input(struct plan_builder *builder, struct span id);
void build_hop_sizes(struct plan_builder *builder, struct span shape, struct span estimate);
const char *build_hop_end(struct plan_builder *builder, enum exec_type exec);
const char *build_hop_like(struct plan_builder *builder, uint32_t earlier);

static inline symbol builder_intern(struct plan_builder *builder, struct span text) {
    return symbols_intern(&builder->plan->symbols, text.text, text.length);
}

/* For the builder's own files. */
static inline struct name_facts *builder_facts(struct plan_builder *builder, symbol name) {
    while (builder->facts.count <= name)
        VEC_PUSH(builder->scratch, builder->facts, (struct name_facts){0});
    return &builder->facts.items[name];
}

static inline bool operand_is_bare(const struct operand *operand) {
    return !operand->data_type && !operand->key &&
           !(operand->flags & (OPERAND_SAYS_TRUE | OPERAND_SAYS_FALSE | OPERAND_MARKED));
}

/* Takes the last `mark` and what follows off `text`, which has one, and returns the latter. */
static inline struct span take_suffix(struct span *text, char mark) {
    const char *end = span_end(*text);
    while (text->text[--text->length] != mark)
        continue;
    return span_between(span_end(*text) + 1, end);
}

static inline struct operand *builder_operands(const struct plan_builder *builder) {
    return builder->plan->operands.items + builder->op.first_operand;
}

static inline uint32_t builder_operand_count(const struct plan_builder *builder) {
    return builder->plan->operands.count - builder->op.first_operand;
}

/* One past the last typed operand. */
static inline uint32_t end_of_typed(const struct plan_builder *builder) {
    uint32_t end = builder->has_typed ? builder_operand_count(builder) : 0;
    while (end > 0 && !builder_operands(builder)[end - 1].data_type)
        end--;
    return end;
}

/* The first "true" or "false" from `at` on; at least the number of operands if there is none. */
uint32_t builder_find_boolean(const struct plan_builder *builder, uint32_t at);

/* Takes a person's note off the end of the instruction being read, with a warning: from the operand
 * `first`, or from wherever its own words end. The latter returns NULL, or why it is unreadable. */
void builder_cut_note(struct plan_builder *builder, uint32_t first);
const char *builder_drop_note(struct plan_builder *builder);

/* Rows, columns, one or two block sizes, and non-zeros. */
void builder_set_shape(struct plan_builder *builder, const int64_t *numbers, uint32_t count);

/* Chooses the block of the operation being read, and then adds it. */
void builder_place(struct plan_builder *builder);
void builder_commit(struct plan_builder *builder);

/* Does both for an instruction, linking its inputs to their writers and sizing its result. */
void builder_connect(struct plan_builder *builder);

/* Operands [first, end) as one, for text that held spaces. It has the type of the last, and with
 * `keep_key` the key of the first. */
struct operand builder_join(struct plan_builder *builder, const struct operand *first,
                            const struct operand *end, bool keep_key);

/* Each changes the operands [first, end) of the operation being read: it removes or joins them. */
void builder_remove(struct plan_builder *builder, uint32_t first, uint32_t end);
void builder_collapse(struct plan_builder *builder, uint32_t first, uint32_t end);

/* Makes the operand at `at` name a function: in the namespace before it, or by its whole key. */
void builder_mark_callee(struct plan_builder *builder, uint32_t at, bool has_namespace);
