/* What stands on one line of a DML file. */
#include "base/text.h"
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
