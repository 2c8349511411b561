/* A DML file as tokens and comments, between its scanner and its readers. */
#pragma once

#include "base/base.h"

/* A bracket, a comma, a semicolon and a plus are their own character. */
enum dml_token_kind {
    DML_END,
    DML_ASSIGN = '=',
    DML_NAME = 256,
    DML_ARGUMENT,
    DML_STRING,
    DML_NUMBER,
    DML_ADD_ASSIGN,
    DML_OPERATOR,
    DML_COMMENT,
};

struct dml_token {
    int kind;
    uint32_t start, length; /* in the text */
    uint32_t line, last_line;
    uint32_t partner; /* of an opening bracket: the closing one, or the end */
};

/* Comments on lines that follow each other, or one that stands after code. */
struct dml_comment {
    uint32_t line, last_line;
    uint32_t next_token;
    bool follows_code, is_block;
    bool has_hash_rule; /* "####", which its lines no longer show */
    string_vec lines;
};

struct dml_tokens {
    struct arena *arena;
    const char *text;
    uint32_t position, line;   /* of the scanner */
    VEC(struct dml_token) all; /* several DML_END close it, so that looking ahead is safe */
    VEC(struct dml_comment) comments;
    VEC(struct dml_token) raw_comments; /* each as it stands in the text, with its marks */
};

/* In the scanner. Calls dml_matched() for every piece of `text`, in order. */
void dml_scan(struct dml_tokens *tokens);

/* `kind` is DML_END for blanks. */
void dml_matched(struct dml_tokens *tokens, int kind, size_t length);

struct dml_tokens dml_tokenize(struct arena *arena, const char *text);

static inline char *dml_token_text(struct arena *arena, const struct dml_tokens *tokens,
                                   const struct dml_token *token) {
    return arena_copy(arena, tokens->text + token->start, token->length);
}

static inline bool dml_token_is(const struct dml_tokens *tokens, const struct dml_token *token,
                                const char *word) {
    return token->length == strlen(word) &&
           !memcmp(tokens->text + token->start, word, token->length);
}
