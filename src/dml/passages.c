#include "dml/file.h"

const struct dml_function *dml_function_at(const struct dml_file *file, uint32_t line) {
    uint32_t at = VEC_FIRST_FROM(file->functions, last_line, line);
    return at < file->functions.count && file->functions.items[at].line <= line
               ? &file->functions.items[at]
               : NULL;
}

/* The first that ends on the line or after it; it may be a DML_END. */
static const struct dml_token *token_from(const struct dml_tokens *tokens, uint32_t line) {
    return &tokens->all.items[smaller(VEC_FIRST_FROM(tokens->all, last_line, line),
                                      tokens->all.count - 1)];
}

static bool is_on(const struct dml_token *token, uint32_t line) {
    return token->kind != DML_END && token->line <= line;
}

bool dml_line_has_code(const struct dml_file *file, uint32_t line) {
    return is_on(token_from(&file->tokens, line), line);
}

bool dml_line_has(const struct dml_file *file, uint32_t line, const char *word) {
    for (const struct dml_token *token = token_from(&file->tokens, line); is_on(token, line);
         token++)
        if (dml_token_is(&file->tokens, token, word))
            return true;
    return false;
}

bool dml_line_calls(const struct dml_file *file, uint32_t line, const char *name) {
    size_t length = strlen(name);
    for (const struct dml_token *token = token_from(&file->tokens, line); is_on(token, line);
         token++) {
        const char *end = file->tokens.text + token->start + token->length;
        if (token->kind == DML_NAME && token[1].kind == '(' && token->length >= length &&
            text_starts_with(end - length, name) &&
            (token->length == length || *(end - length - 1) == ':'))
            return true;
    }
    return false;
}

const struct dml_statement *dml_assignment_at(const struct dml_file *file, uint32_t line,
                                              const char *variable) {
    VEC_EACH (statement, file->statements)
        if (statement->line == line && index_of_text(statement->targets, variable) != NO_INDEX)
            return statement;
    return NULL;
}

uint32_t dml_count_word(const struct dml_file *file, uint32_t first, uint32_t end,
                        const char *word) {
    uint32_t count = 0;
    for (uint32_t at = first; at < end; at++)
        count += dml_is_word(file, at, word);
    return count;
}

const char *dml_passage(struct arena *arena, const struct dml_file *file, uint32_t first,
                        uint32_t end) {
    struct writer *out = writer_to_memory(arena);
    for (uint32_t at = first; at < end; at++) {
        const struct dml_token *token = &file->tokens.all.items[at];
        bool follows_gap = at > first && token->start > token[-1].start + token[-1].length;
        write_format(out, "%s%.*s", follows_gap ? " " : "", (int)token->length,
                     file->tokens.text + token->start);
    }
    return writer_text(out);
}

const struct dml_statement *dml_loop_around(const struct dml_file *file,
                                            const struct dml_statement *statement) {
    for (const struct dml_statement *head = statement; head-- > file->statements.items;)
        if (head->is_loop && head->body_end > statement->first_token)
            return head;
    return NULL;
}

dml_statement_vec dml_branches_around(struct arena *arena, const struct dml_file *file,
                                      uint32_t line) {
    dml_statement_vec heads = {0};
    for (uint32_t at = file->statements.count; at-- > 0;) {
        const struct dml_statement *head = &file->statements.items[at];
        if (head->line <= line && head->is_control && !head->is_loop &&
            file->tokens.all.items[head->body_end - 1].line >= line)
            VEC_PUSH(arena, heads, head);
    }
    return heads;
}
