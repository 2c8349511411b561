#include "dml/passages.h"

#include "base/text.h"

static bool is_word(const struct dml_file *file, uint32_t at, const char *word) {
    return dml_token_is(&file->tokens, &file->tokens.all.items[at], word);
}

const struct dml_statement *dml_assignment_at(const struct dml_file *file, uint32_t line,
                                              const char *variable) {
    VEC_EACH (statement, file->statements)
        if (statement->line == line && !statement->is_control)
            VEC_EACH (target, statement->targets)
                if (text_equal(*target, variable))
                    return statement;
    return NULL;
}

uint32_t dml_count_word(const struct dml_file *file, uint32_t first, uint32_t end,
                        const char *word) {
    uint32_t count = 0;
    for (uint32_t at = first; at < end; at++)
        count += is_word(file, at, word);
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

uint32_t dml_body_end(const struct dml_file *file, const struct dml_statement *head) {
    const struct dml_token *tokens = file->tokens.all.items;
    const struct dml_statement *next = head, *last = &VEC_LAST(file->statements);
    uint32_t at = head->end_token, open_branches = is_word(file, head->first_token, "if");
    while (tokens[at].kind != DML_END) {
        while (next < last && next->first_token < at)
            next++;
        if (tokens[at].kind != '{' && next->first_token != at)
            break;
        bool opens_body = tokens[at].kind != '{' && next->is_control;
        open_branches += is_word(file, at, "if");
        at = tokens[at].kind == '{' ? tokens[at].partner + 1 : next->end_token;
        if (opens_body)
            continue;
        at += tokens[at].kind == ';';
        if (!open_branches || !is_word(file, at, "else"))
            break;
        open_branches--;
        at++;
    }
    return at;
}

const struct dml_statement *dml_loop_around(const struct dml_file *file,
                                            const struct dml_statement *statement) {
    for (const struct dml_statement *head = statement; head-- > file->statements.items;)
        if (head->is_control && !is_word(file, head->first_token, "if") &&
            dml_body_end(file, head) > statement->first_token)
            return head;
    return NULL;
}

dml_statement_vec dml_branches_around(struct arena *arena, const struct dml_file *file,
                                      uint32_t line) {
    dml_statement_vec heads = {0};
    for (uint32_t at = file->statements.count; at-- > 0;) {
        const struct dml_statement *head = &file->statements.items[at];
        if (head->line <= line && is_word(file, head->first_token, "if") &&
            file->tokens.all.items[dml_body_end(file, head) - 1].line >= line)
            VEC_PUSH(arena, heads, head);
    }
    return heads;
}
