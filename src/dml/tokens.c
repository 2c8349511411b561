#include "dml/tokens.h"

enum { LOOKAHEAD = 8, TAB_WIDTH = 8 };

static const char *comment_line(struct arena *arena, const char *start, const char *end,
                                bool is_block) {
    const char *mark = start + strspn(start, " \t");
    if (mark < end && *mark == (is_block ? '*' : '#'))
        start = mark + strspn(mark, is_block ? "*" : "#");
    while (end > start &&
           (strchr(" \t", end[-1]) || (!is_block && end[-1] == '#' && end[-2] == '#')))
        end--;
    end -= end > start && !is_block && end[-1] == '#' && end[-2] == ' ';
    struct writer *line = writer_to_memory(arena);
    for (; start < end; start++)
        if (*start == '\t')
            write_repeated(line, ' ', TAB_WIDTH - (line->length + 1) % TAB_WIDTH);
        else
            write_char(line, *start);
    return writer_text(line);
}

static void add_comment(struct dml_tokens *tokens, const struct dml_token *token) {
    const char *start = tokens->text + token->start, *end = start + token->length;
    VEC_PUSH(tokens->arena, tokens->raw_comments, *token);
    struct dml_comment *last = tokens->comments.count ? &VEC_LAST(tokens->comments) : NULL;
    struct dml_comment comment = {
        token->line, token->last_line, tokens->all.count,
        tokens->all.count && VEC_LAST(tokens->all).last_line == token->line, *start == '/'};
    if (!last || last->next_token != comment.next_token || last->last_line + 1 != comment.line ||
        last->follows_code || last->is_block || comment.is_block)
        VEC_PUSH(tokens->arena, tokens->comments, comment);
    last = &VEC_LAST(tokens->comments);
    last->last_line = comment.last_line;
    last->has_hash_rule |= text_starts_with(start, "###");
    if (comment.is_block) {
        end -= end - start >= 4 && text_starts_with(end - 2, "*/") ? 2 : 0;
        start++;
    }
    for (const char *stop; start <= end; start = stop + 1) {
        stop = memchr(start, '\n', (size_t)(end - start));
        stop = stop ? stop : end;
        VEC_PUSH(tokens->arena, last->lines,
                 comment_line(tokens->arena, start, stop, comment.is_block));
    }
}

void dml_matched(struct dml_tokens *tokens, int kind, size_t length) {
    struct dml_token token = {kind, tokens->position, (uint32_t)length, tokens->line};
    for (size_t at = 0; at < length; at++)
        tokens->line += tokens->text[tokens->position++] == '\n';
    token.last_line = tokens->line;
    if (kind == DML_COMMENT)
        add_comment(tokens, &token);
    else if (kind != DML_END)
        VEC_PUSH(tokens->arena, tokens->all, token);
}

static void pair_brackets(struct dml_tokens *tokens) {
    index_vec open = {0};
    for (uint32_t at = 0; at < tokens->all.count; at++) {
        int kind = tokens->all.items[at].kind;
        /* No brace stands inside other brackets: one of those was left open. */
        while ((kind == '{' || kind == '}') && open.count &&
               tokens->all.items[VEC_LAST(open)].kind != '{')
            tokens->all.items[open.items[--open.count]].partner = at - 1;
        if (kind == '(' || kind == '[' || kind == '{')
            VEC_PUSH(tokens->arena, open, at);
        else if (open.count && (kind == '}' || ((kind == ')' || kind == ']') &&
                                                tokens->all.items[VEC_LAST(open)].kind != '{')))
            tokens->all.items[open.items[--open.count]].partner = at;
    }
    VEC_EACH (unclosed, open)
        tokens->all.items[*unclosed].partner = tokens->all.count;
}

static void remove_indentation(string_vec *lines) {
    size_t least = SIZE_MAX;
    VEC_EACH (line, *lines) {
        size_t blanks = strspn(*line, " ");
        /* A rule, as in "#-----", often starts right at the mark. */
        if ((*line)[blanks + strspn(*line + blanks, "-=*")] && blanks < least)
            least = blanks;
    }
    VEC_EACH (line, *lines)
        *line += strspn(*line, " ") < least ? strspn(*line, " ") : least;
}

struct dml_tokens dml_tokenize(struct arena *arena, const char *text) {
    struct dml_tokens tokens = {arena, text, .line = 1};
    dml_scan(&tokens);
    pair_brackets(&tokens);
    for (int at = 0; at < LOOKAHEAD; at++)
        VEC_PUSH(arena, tokens.all,
                 (struct dml_token){DML_END, tokens.position, 0, tokens.line, tokens.line});
    VEC_EACH (comment, tokens.comments)
        remove_indentation(&comment->lines);
    return tokens;
}
