/* A dump gives line numbers but no file, and inlined code keeps the numbers of the file that it
 * came from. So the lines are shown only where they agree with what the block does. */
#include "view/plan/script.h"

#include <errno.h>

#include "base/files.h"
#include "base/text.h"

enum { MAX_SCRIPT_BYTES = 16 << 20, MAX_BLOCK_LINES = 2000, TAB_WIDTH = 4 };

struct script_row {
    const char *text;
    const char *code;    /* the same, with comments and strings blanked */
    uint32_t definition; /* the first line of the function around it, or 0 */
};

struct script {
    const char *file_name; /* without its directory */
    VEC(struct script_row) rows;
};

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Without carriage returns and a byte-order mark, and with spaces for tabs. */
static char *read_text(struct arena *arena, const char *path) {
    struct arena *scratch = arena_child(arena);
    FILE *file = fopen(path, "rb");
    if (!file)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot open: %s", path, strerror(errno));
    arena_own_stream(scratch, file);
    struct writer *text = writer_to_memory(scratch);
    size_t count = 0;
    for (int byte; (byte = getc(file)) != EOF;) {
        if (byte == 0 || ++count > MAX_SCRIPT_BYTES)
            arena_fail(arena, FAILURE_INPUT, "%s: not a DML script: %s", path,
                       byte ? "it is larger than 16 MB" : "it is binary, or not in UTF-8");
        if (byte == '\t')
            write_repeated(text, ' ', TAB_WIDTH);
        else if (byte != '\r')
            write_char(text, (char)byte);
    }
    if (ferror(file))
        arena_fail(arena, FAILURE_INPUT, "%s: %s", path, strerror(errno));
    char *content = writer_take(text, arena);
    arena_destroy(scratch);
    return content + (text_starts_with(content, "\xef\xbb\xbf") ? 3 : 0);
}

/* Of the comment or string that starts at `at`, or 0. */
static size_t prose_length(const char *at) {
    if (*at == '#')
        return strcspn(at, "\n");
    if (text_starts_with(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : strlen(at);
    }
    if (*at != '"' && *at != '\'')
        return 0;
    size_t length = 1;
    while (at[length] && at[length] != *at)
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] != 0);
}

static char *code_of(struct arena *arena, const char *text) {
    char *code = arena_copy_text(arena, text);
    for (char *at = code; *at;) {
        char *end = at + prose_length(at);
        if (end == at)
            at++;
        for (; at < end; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
    return code;
}

static bool is_name_character(char character) {
    return is_digit(character) || character == '_' ||
           ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

static bool has_word(const char *code, const char *word) {
    size_t length = strlen(word);
    for (const char *at = code; length && (at = strstr(at, word)); at += length)
        if ((at == code || !is_name_character(at[-1])) && !is_name_character(at[length]))
            return true;
    return false;
}

/* A definition runs from the word "function" to the brace that closes its body. */
static void find_definitions(struct script *script) {
    uint32_t definition = 0, depth = 0;
    for (uint32_t line = 1; line <= script->rows.count; line++) {
        struct script_row *row = &script->rows.items[line - 1];
        if (!definition && has_word(row->code, "function")) {
            definition = line;
            depth = 0;
        }
        row->definition = definition;
        for (const char *at = row->code; definition && *at; at++)
            if (*at == '{')
                depth++;
            else if (*at == '}' && depth && --depth == 0)
                definition = 0;
    }
}

struct script *script_read(struct arena *arena, const char *path) {
    struct script *script = NEW(arena, struct script);
    script->file_name = arena_format(arena, "%s", base_name(path));
    char *text = read_text(arena, path), *code = code_of(arena, text);
    for (size_t at = 0; text[at];) {
        size_t end = at + strcspn(text + at, "\n");
        VEC_PUSH(arena, script->rows, (struct script_row){text + at, code + at, 0});
        at = end + (text[end] == '\n');
        text[end] = code[end] = '\0';
    }
    find_definitions(script);
    return script;
}

const char *script_line(const struct script *script, uint32_t number) {
    return number >= 1 && number <= script->rows.count ? script->rows.items[number - 1].text : "";
}

static const struct script_row *row_at(const struct script *script, uint32_t line) {
    return &script->rows.items[line - 1];
}

static bool lies_in_script(const struct script *script, const struct block *block) {
    return block->first_line && block->first_line <= block->last_line &&
           block->last_line <= script->rows.count;
}

static bool mentions(const struct script *script, const struct block *block, const char *word) {
    for (uint32_t line = block->first_line; line <= block->last_line; line++)
        if (has_word(row_at(script, line)->code, word))
            return true;
    return false;
}

/* Also true where there is nothing to check. */
static bool control_agrees(const struct script *script, const struct block *block) {
    if ((block->kind != BLOCK_IF && !block_is_loop(block)) || !block->first_line)
        return true;
    if (!lies_in_script(script, block))
        return false;
    const char *opening = row_at(script, block->first_line)->code;
    return has_word(opening, block_keyword(block->kind)) &&
           (block->kind == BLOCK_IF || !strchr(opening, '{') ||
            strchr(row_at(script, block->last_line)->code, '}'));
}

/* The loops and branches around the block, and those just before and after it, tell a script that
 * was edited since. */
static bool surroundings_agree(const struct script *script, const struct plan *plan,
                               uint32_t index) {
    const struct block *blocks = plan->blocks.items;
    const struct function *function = &plan->functions.items[blocks[index].function];
    if (blocks[index].end < function->end_block &&
        !control_agrees(script, &blocks[blocks[index].end]))
        return false;
    for (uint32_t at = index > function->first_block ? index - 1 : NO_INDEX; at != NO_INDEX;
         at = blocks[at].parent)
        if (!control_agrees(script, &blocks[at]))
            return false;
    return control_agrees(script, &blocks[index]);
}

static bool belongs_to_function(const struct script *script, const struct plan *plan,
                                const struct block *block) {
    uint32_t definition = row_at(script, block->first_line)->definition;
    if (definition != row_at(script, block->last_line)->definition)
        return false;
    if (block->function == plan->main)
        return true;
    const struct function *function = &plan->functions.items[block->function];
    const char *key = base_name(plan_text(plan, function->key));
    if (strstr(key, ".dml::"))
        return text_starts_with(key, script->file_name) &&
               text_starts_with(key + strlen(script->file_name), "::");
    return definition &&
           has_word(row_at(script, definition)->code, plan_text(plan, function->name));
}

/* A checkpoint, or a TWrite of the variable's own TRead: the compiler adds these. */
static bool only_renews(const struct plan *plan, const struct operation *op, symbol variable) {
    const struct operand *input = op_operand(plan, op, ROLE_INPUT);
    if (!op_is_bookkeeping(op) || !input)
        return false;
    if (input->source == NO_INDEX)
        return input->name == variable;
    enum op_class source = op_class_of(&plan->ops.items[input->source]);
    return source == OP_CACHE || source == OP_LOAD;
}

/* Every variable that it sets is named in its lines, and at least one thing that it touches. */
static bool statements_agree(const struct script *script, const struct plan *plan,
                             const struct block *block) {
    bool has_evidence = false, computes = false;
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        const struct operation *op = &plan->ops.items[at];
        enum op_class op_class = op_class_of(op);
        if (op_class == OP_FREE || op_class == OP_DECLARE || op_class == OP_CACHE)
            continue;
        computes |= !op_is_bookkeeping(op);
        if (!has_evidence && op_class == OP_PRINT)
            has_evidence = mentions(script, block, "print") || mentions(script, block, "stop");
        EACH_OPERAND (operand, plan, op) {
            const char *name = plan_text(plan, operand->name);
            bool sets = operand->role == ROLE_OUTPUT && !only_renews(plan, op, operand->name);
            if ((!sets && (operand->role != ROLE_INPUT || has_evidence)) || !operand->name ||
                name_is_generated(name))
                continue;
            bool named = mentions(script, block, name);
            if (sets && !named)
                return false;
            has_evidence |= named;
            computes |= sets;
        }
    }
    return has_evidence && computes;
}

bool script_lines_of(const struct script *script, const struct plan *plan, uint32_t block,
                     uint32_t *first, uint32_t *last) {
    const struct block *own = &plan->blocks.items[block];
    if (own->kind == BLOCK_ELSE || own->kind == BLOCK_PREDICATE || !lies_in_script(script, own) ||
        !belongs_to_function(script, plan, own) || !surroundings_agree(script, plan, block))
        return false;
    if (own->kind == BLOCK_GENERIC && (own->last_line - own->first_line >= MAX_BLOCK_LINES ||
                                       !statements_agree(script, plan, own)))
        return false;
    *first = own->first_line;
    *last = own->kind == BLOCK_GENERIC ? own->last_line : own->first_line;
    return true;
}
