/* What stands on one line of a DML file. */
#include "base/text.h"
#include "dml/file.h"

const struct dml_function *dml_function_at(const struct dml_file *file, uint32_t line) {
    uint32_t low = 0, high = file->functions.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (file->functions.items[middle].last_line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low < file->functions.count && file->functions.items[low].line <= line
               ? &file->functions.items[low]
               : NULL;
}

/* The first that ends on the line or after it; it may be a DML_END. */
static const struct dml_token *token_from(const struct dml_tokens *tokens, uint32_t line) {
    uint32_t low = 0, high = tokens->all.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (tokens->all.items[middle].last_line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return &tokens->all.items[low];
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
