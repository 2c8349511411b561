/* DML needs no separator between statements: one ends where an operand follows another. */
#include "dml/file.h"

enum { LONGEST_TEXT = 200, MOST_PIECES = 16, MOST_CALL_ARGUMENTS = 32 };

/* Tokens, without the one at `end`. */
struct range {
    uint32_t start, end;
};

typedef VEC(struct range) range_vec;

/* The text that a variable is sure to hold. */
struct known_text {
    dml_text text;
    bool is_set;
};

struct reader {
    struct arena *arena;
    struct dml_file *file;
    struct symbols variables, arguments;
    VEC(struct known_text) known; /* by function and variable */
    uint32_t function, function_end, block_end;
    uint32_t header_end; /* its last line */
    const char *folder;  /* of setwd(), or NULL */
};

static const struct dml_token *token_at(const struct reader *reader, uint32_t at) {
    return &reader->file->tokens.all.items[at];
}

static int kind_at(const struct reader *reader, uint32_t at) {
    return token_at(reader, at)->kind;
}

static const char *word_at(const struct reader *reader, uint32_t at) {
    return dml_token_text(reader->arena, &reader->file->tokens, token_at(reader, at));
}

static bool is_word(const struct reader *reader, uint32_t at, const char *word) {
    return dml_is_word(reader->file, at, word);
}

static bool is_call_of(const struct reader *reader, uint32_t at, const char *name) {
    return is_word(reader, at, name) && kind_at(reader, at + 1) == '(';
}

/* Past the token, and past all that it opens. */
static uint32_t past(const struct reader *reader, uint32_t at) {
    int kind = kind_at(reader, at);
    return (kind == '(' || kind == '[' ? token_at(reader, at)->partner : at) + 1;
}

/* On one line and without comments. */
static const char *text_of(const struct reader *reader, struct range range) {
    char text[LONGEST_TEXT + sizeof "…"];
    size_t length = 0;
    for (uint32_t at = range.start; at < range.end && length <= LONGEST_TEXT; at++) {
        const struct dml_token *token = token_at(reader, at);
        if (at > range.start && token->start > token[-1].start + token[-1].length)
            text[length++] = ' ';
        for (uint32_t byte = 0; byte < token->length && length <= LONGEST_TEXT; byte++)
            text[length++] = reader->file->tokens.text[token->start + byte];
    }
    if (length <= LONGEST_TEXT)
        return arena_copy(reader->arena, text, length);
    for (length = LONGEST_TEXT; length && (text[length] & 0xc0) == 0x80;)
        length--;
    return arena_format(reader->arena, "%.*s…", (int)length, text);
}

static const char *string_at(const struct reader *reader, uint32_t at) {
    char *text = dml_token_text(reader->arena, &reader->file->tokens, token_at(reader, at));
    size_t length = strlen(text);
    if (length > 1 && text[length - 1] == *text)
        text[length - 1] = '\0';
    return text + 1;
}

static range_vec split(const struct reader *reader, struct range range, int separator,
                       uint32_t most) {
    range_vec parts = {0};
    for (uint32_t at = range.start; at < range.end && parts.count < most; at++) {
        uint32_t start = at;
        while (at < range.end && kind_at(reader, at) != separator)
            at = past(reader, at);
        VEC_PUSH(reader->arena, parts, (struct range){start, smaller(at, range.end)});
    }
    return parts;
}

static range_vec items_in(const struct reader *reader, uint32_t bracket, uint32_t most) {
    return split(reader, (struct range){bracket + 1, token_at(reader, bracket)->partner}, ',',
                 most);
}

static struct known_text *known_text_of(struct reader *reader, const char *variable) {
    symbol name = symbols_add(&reader->variables,
                              arena_format(reader->arena, "%u %s", reader->function, variable));
    while (reader->known.count <= name)
        VEC_PUSH(reader->arena, reader->known, (struct known_text){0});
    return &reader->known.items[name];
}

static struct dml_piece piece_of(const struct reader *reader, struct range part) {
    int kind = part.end == part.start + 1 ? kind_at(reader, part.start) : DML_END;
    if (is_call_of(reader, part.start, "ifdef") && past(reader, part.start + 1) == part.end &&
        kind_at(reader, part.start + 2) == DML_ARGUMENT)
        return (struct dml_piece){PIECE_ARGUMENT, word_at(reader, part.start + 2) + 1};
    if (kind == DML_ARGUMENT)
        return (struct dml_piece){PIECE_ARGUMENT, word_at(reader, part.start) + 1};
    if (kind == DML_STRING)
        return (struct dml_piece){PIECE_LITERAL, string_at(reader, part.start)};
    return (struct dml_piece){PIECE_CODE, text_of(reader, part)};
}

static dml_text evaluate(struct reader *reader, struct range range) {
    dml_text text = {0};
    range_vec parts = split(reader, range, '+', MOST_PIECES + 1);
    VEC_EACH (part, parts) {
        bool is_variable = part->end == part->start + 1 && kind_at(reader, part->start) == DML_NAME;
        dml_text known =
            is_variable ? known_text_of(reader, word_at(reader, part->start))->text : (dml_text){0};
        VEC_EACH (piece, known)
            VEC_PUSH(reader->arena, text, *piece);
        if (!known.count)
            VEC_PUSH(reader->arena, text, piece_of(reader, *part));
    }
    if (text.count > MOST_PIECES)
        text.items[(text.count = 1) - 1] = (struct dml_piece){PIECE_CODE, text_of(reader, range)};
    return text;
}

static string_vec lines_of(const struct reader *reader, const struct dml_comment *comment) {
    return comment && comment->line > reader->header_end ? telling_lines(reader->arena, comment)
                                                         : (string_vec){0};
}

/* The first at or after the gap before this token, or NULL. */
static const struct dml_comment *comment_from(const struct reader *reader, uint32_t token) {
    const struct dml_tokens *tokens = &reader->file->tokens;
    uint32_t at = VEC_FIRST_FROM(tokens->comments, next_token, token);
    return at < tokens->comments.count ? &tokens->comments.items[at] : NULL;
}

/* At most `gap` empty lines away. */
static string_vec comment_above(const struct reader *reader, uint32_t at, uint32_t gap) {
    uint32_t after = VEC_FIRST_FROM(reader->file->tokens.comments, next_token, at + 1);
    const struct dml_comment *comment =
        after ? &reader->file->tokens.comments.items[after - 1] : NULL;
    bool is_near = comment && comment->next_token == at && !comment->follows_code &&
                   comment->last_line + 1 + gap >= token_at(reader, at)->line;
    return lines_of(reader, is_near ? comment : NULL);
}

static void add_argument(struct reader *reader, uint32_t at, struct range statement) {
    const char *name = word_at(reader, at) + 1;
    uint32_t index = symbols_add(&reader->arguments, name) - 1, line = token_at(reader, at)->line;
    if (index == reader->file->arguments.count) {
        struct dml_argument argument = {name};
        const struct dml_comment *beside = comment_from(reader, at + 1);
        bool is_definition = kind_at(reader, statement.start + 1) == DML_ASSIGN;
        if (is_definition && beside && beside->line == line)
            argument.comment = lines_of(reader, beside);
        /* A comment above several lines is about them all. */
        else if (is_definition && token_at(reader, statement.end)->line > line + 1)
            argument.comment = comment_above(reader, statement.start, 0);
        VEC_PUSH(reader->arena, reader->file->arguments, argument);
    }
    struct dml_argument *argument = &reader->file->arguments.items[index];
    if (at < 2 || !is_call_of(reader, at - 2, "ifdef") || kind_at(reader, at + 1) != ',')
        return;
    const char *known = argument->fallback,
               *own = text_of(reader, (struct range){at + 2, token_at(reader, at - 1)->partner});
    if (!known)
        argument->fallback = own;
    else if (!text_equal(known, own) && !text_is_among(own, known) && strlen(known) < LONGEST_TEXT)
        argument->fallback = arena_format(reader->arena, "%s or %s", known, own);
}

static void add_access(struct reader *reader, uint32_t at, struct range statement) {
    struct dml_statement *own = &VEC_LAST(reader->file->statements);
    struct dml_access access = {is_word(reader, at, "write"),
                                .statement = reader->file->statements.count - 1,
                                .line = token_at(reader, at)->line, .op = NO_INDEX};
    range_vec items = items_in(reader, at + 1, MOST_CALL_ARGUMENTS);
    if (items.count <= access.writes)
        return;
    access.path = evaluate(reader, items.items[access.writes]);
    VEC_EACH (item, items)
        if (is_word(reader, item->start, "format") &&
            kind_at(reader, item->start + 1) == DML_ASSIGN)
            access.format = evaluate(reader, (struct range){item->start + 2, item->end});
    if (access.writes) {
        access.variable = text_of(reader, items.items[0]);
        own->only_writes = items.items[0].end == items.items[0].start + 1;
    } else if (at == statement.start + 2 && past(reader, at + 1) == statement.end &&
               own->targets.count) {
        access.variable = own->targets.items[0];
        own->only_reads = true;
    }
    VEC_PUSH(reader->arena, reader->file->accesses, access);
}

static dml_bindings passed_in(struct reader *reader, uint32_t bracket, uint32_t skipped) {
    dml_bindings passed = {0};
    range_vec items = items_in(reader, bracket, MOST_CALL_ARGUMENTS);
    for (uint32_t at = skipped; at < items.count; at++) {
        struct range item = items.items[at];
        bool is_named = kind_at(reader, item.start + 1) == DML_ASSIGN;
        const char *name = is_named ? word_at(reader, item.start) : NULL;
        item.start += is_named ? 2 : 0;
        VEC_PUSH(reader->arena, passed, (struct dml_binding){name, evaluate(reader, item)});
    }
    return passed;
}

static void add_call(struct reader *reader, uint32_t at, struct range statement) {
    bool is_indirect = is_word(reader, at, "eval") && kind_at(reader, at + 2) == DML_STRING;
    bool passes_list = is_indirect && is_call_of(reader, at + 4, "list");
    VEC_PUSH(reader->arena, reader->file->calls,
             (struct dml_call){is_indirect ? string_at(reader, at + 2) : word_at(reader, at),
                               reader->file->statements.count - 1,
                               passes_list ? passed_in(reader, at + 5, 0)
                                           : passed_in(reader, at + 1, is_indirect)});
    if (is_word(reader, at, "read") || is_word(reader, at, "write"))
        add_access(reader, at, statement);
}

static bool is_use(const struct reader *reader, uint32_t at) {
    bool gives_size = at >= 2 && kind_at(reader, at + 1) == ')' &&
                      (is_call_of(reader, at - 2, "nrow") || is_call_of(reader, at - 2, "ncol"));
    return !gives_size && kind_at(reader, at + 1) != DML_ASSIGN;
}

/* Returns the first token of what the statement reads. */
static uint32_t add_targets(struct reader *reader, struct dml_statement *statement,
                            struct range range) {
    uint32_t first = range.start;
    uint32_t sign =
        kind_at(reader, first + 1) == '[' ? past(reader, first + 1) : past(reader, first);
    if (statement->is_control)
        return first + 1;
    if (kind_at(reader, first) == '[') {
        range_vec items = items_in(reader, first, NO_INDEX);
        VEC_EACH (item, items)
            VEC_PUSH(reader->arena, statement->targets, word_at(reader, item->start));
        return past(reader, first);
    }
    if (sign < range.end &&
        (kind_at(reader, sign) == DML_ASSIGN || kind_at(reader, sign) == DML_ADD_ASSIGN))
        VEC_PUSH(reader->arena, statement->targets, word_at(reader, first));
    return first;
}

static void remember_text(struct reader *reader, const struct dml_statement *statement,
                          struct range range) {
    dml_text text = {0};
    const struct known_text *earlier = known_text_of(reader, word_at(reader, range.start));
    /* A branch may or may not replace what was set before. */
    bool is_doubtful = statement->is_nested && earlier->is_set;
    if (!is_doubtful && kind_at(reader, range.start + 1) == DML_ASSIGN)
        text = evaluate(reader, (struct range){range.start + 2, range.end});
    bool has_text = false;
    VEC_EACH (piece, text)
        has_text |= piece->kind != PIECE_CODE;
    VEC_EACH (target, statement->targets)
        *known_text_of(reader, *target) =
            (struct known_text){has_text ? text : (dml_text){0}, true};
}

static void add_statement(struct reader *reader, struct range range, bool is_control,
                          bool is_nested) {
    const struct dml_token *first = token_at(reader, range.start);
    struct dml_statement statement = {first->line,
                                      token_at(reader, range.end - 1)->last_line,
                                      reader->function,
                                      text_of(reader, range),
                                      .is_nested = is_nested,
                                      .always_runs = !is_nested,
                                      .is_control = is_control,
                                      .is_loop = is_control && !is_word(reader, range.start, "if"),
                                      .follows_gap =
                                          range.start && first->line > first[-1].last_line + 1,
                                      .first_token = range.start,
                                      .end_token = range.end};
    string_vec above = comment_above(reader, range.start, 1);
    if (above.count)
        statement.remark = *above.items + strspn(*above.items, " -=*");
    uint32_t at = add_targets(reader, &statement, range);
    VEC_PUSH(reader->arena, reader->file->statements, statement);
    for (; at < range.end; at++) {
        if (kind_at(reader, at) == DML_ARGUMENT)
            add_argument(reader, at, range);
        else if (kind_at(reader, at) == DML_NAME && kind_at(reader, at + 1) == '(')
            add_call(reader, at, range);
        else if (kind_at(reader, at) == DML_NAME && is_use(reader, at))
            VEC_PUSH(reader->arena, VEC_LAST(reader->file->statements).uses, word_at(reader, at));
    }
    remember_text(reader, &statement, range);
}

static uint32_t statement_end(const struct reader *reader, uint32_t start) {
    bool after_operand = false, assigns = false;
    for (uint32_t at = start;; at = past(reader, at)) {
        int kind = kind_at(reader, at);
        bool is_operand = kind >= DML_NAME && kind <= DML_NUMBER;
        bool lists_targets = kind == '[' && kind_at(reader, past(reader, at)) == DML_ASSIGN &&
                             (assigns || (at > start && kind_at(reader, at - 1) == ')'));
        if (kind == DML_END || kind == ';' || kind == '{' || kind == '}' ||
            (after_operand && (is_operand || lists_targets)))
            return at;
        after_operand = is_operand || kind == '(' || kind == '[';
        assigns |= kind == DML_ASSIGN || kind == DML_ADD_ASSIGN;
    }
}

static bool starts_function(const struct reader *reader, uint32_t at) {
    return kind_at(reader, at) == DML_NAME && kind_at(reader, at + 1) == DML_ASSIGN &&
           (is_call_of(reader, at + 2, "function") ||
            is_call_of(reader, at + 2, "externalFunction"));
}

/* In the current function, each parameter holds what the caller passes. */
static void read_parameters(struct reader *reader, struct dml_function *function,
                            uint32_t bracket) {
    range_vec items = items_in(reader, bracket, NO_INDEX);
    VEC_EACH (item, items) {
        VEC_PUSH(reader->arena, function->parameters, text_of(reader, *item));
        range_vec sides = split(reader, *item, DML_ASSIGN, 2);
        if (!sides.count)
            continue;
        struct dml_piece *piece = NEW_WITH(reader->arena, struct dml_piece, PIECE_PARAMETER,
                                           word_at(reader, sides.items->end - 1));
        dml_text fallback = sides.count > 1 ? evaluate(reader, sides.items[1]) : (dml_text){0};
        VEC_PUSH(
            reader->arena, function->defaults,
            (struct dml_binding){piece->text, fallback, kind_at(reader, item->start + 1) == '['});
        *known_text_of(reader, piece->text) = (struct known_text){{piece, 1}, true};
    }
}

/* A heading above a function is about those that follow it too. */
static string_vec comment_on_function(const struct reader *reader, uint32_t start) {
    string_vec lines = comment_above(reader, start, 1);
    bool stands_apart = !comment_above(reader, start, 0).count;
    return is_one_word(lines) || (stands_apart && may_be_heading(lines)) ? (string_vec){0} : lines;
}

/* Returns the first token of its body. */
static uint32_t read_function(struct reader *reader, uint32_t start) {
    struct dml_function function = {word_at(reader, start), token_at(reader, start)->line,
                                    .comment = comment_on_function(reader, start)};
    uint32_t at = past(reader, start + 3);
    if (is_call_of(reader, at, "return")) {
        range_vec results = items_in(reader, at + 1, NO_INDEX);
        VEC_EACH (result, results) {
            VEC_PUSH(reader->arena, function.results, text_of(reader, *result));
            VEC_PUSH(reader->arena, function.result_names, word_at(reader, result->end - 1));
        }
        at = past(reader, at + 1);
    }
    if (is_word(reader, at, "implemented") && is_call_of(reader, at + 1, "in"))
        at = past(reader, at + 2);
    reader->function = reader->file->functions.count;
    reader->function_end = at - 1;
    read_parameters(reader, &function, start + 3);
    if (kind_at(reader, at) == '{') {
        reader->function_end = token_at(reader, at++)->partner;
        /* Some libraries keep the comment inside. One short line is about the first statement. */
        const struct dml_comment *inside = comment_from(reader, at);
        string_vec lines = lines_of(reader, inside && inside->next_token == at ? inside : NULL);
        bool is_long = lines.count > 1 || (lines.count && *lines.items == *inside->lines.items &&
                                           inside->lines.count > 1);
        if (lines.count && !is_one_word(lines) &&
            (inside->is_block || (is_long && !function.comment.count)))
            function.comment = lines;
    }
    function.last_line = token_at(reader, reader->function_end)->line;
    VEC_PUSH(reader->arena, reader->file->functions, function);
    return at;
}

static bool starts_import(const struct reader *reader, uint32_t at) {
    return is_call_of(reader, at, "source") && kind_at(reader, at + 2) == DML_STRING &&
           is_word(reader, at + 4, "as") && kind_at(reader, at + 5) == DML_NAME;
}

static bool sets_folder(const struct reader *reader, uint32_t at) {
    return is_call_of(reader, at, "setwd") && kind_at(reader, at + 2) == DML_STRING;
}

/* As in SystemDS, setwd() holds for the source() that follow in its file, and not for data. */
static const char *import_path(const struct reader *reader, const char *path) {
    const char *prefix = reader->folder ? arena_format(reader->arena, "%s/", reader->folder) : "";
    return *path == '/' || text_starts_with(path, prefix)
               ? path
               : arena_format(reader->arena, "%s%s", prefix, path);
}

static void read_code(struct reader *reader) {
    bool awaits_body = false;
    for (uint32_t at = 0, end; kind_at(reader, at) != DML_END; at = end) {
        int kind = kind_at(reader, at);
        bool is_control = is_call_of(reader, at, "if") || is_call_of(reader, at, "while") ||
                          is_call_of(reader, at, "for") || is_call_of(reader, at, "parfor");
        bool is_else = is_word(reader, at, "else");
        end = at + 1;
        if (at >= reader->function_end)
            reader->function = NO_INDEX;
        if (kind == '{' && at >= reader->block_end) {
            reader->block_end = token_at(reader, at)->partner;
        } else if (starts_function(reader, at)) {
            end = read_function(reader, at);
        } else if (starts_import(reader, at)) {
            VEC_PUSH(reader->arena, reader->file->imports,
                     (struct dml_import){import_path(reader, string_at(reader, at + 2)),
                                         word_at(reader, at + 5)});
            end = at + 6;
        } else if (sets_folder(reader, at)) {
            reader->folder = string_at(reader, at + 2);
            end = past(reader, at + 1);
        } else if ((kind == DML_NAME && !is_else) || kind == '[') {
            end = is_control ? past(reader, at + 1) : statement_end(reader, at);
            add_statement(reader, (struct range){at, end}, is_control,
                          awaits_body || at < reader->block_end);
        }
        awaits_body = is_control || is_else;
    }
}

/* The token after a block, or after one statement whose end is known. */
static uint32_t end_of_body(const struct reader *reader, uint32_t at) {
    const struct dml_file *file = reader->file;
    uint32_t next = VEC_FIRST_FROM(file->statements, first_token, at);
    if (kind_at(reader, at) == '{')
        at = token_at(reader, at)->partner + 1;
    else if (next < file->statements.count && file->statements.items[next].first_token == at)
        at = file->statements.items[next].body_end;
    while (kind_at(reader, at) == ';')
        at++;
    return at;
}

static void find_bodies(const struct reader *reader) {
    for (uint32_t at = reader->file->statements.count; at-- > 0;) {
        struct dml_statement *head = &reader->file->statements.items[at];
        head->then_end = head->is_control ? end_of_body(reader, head->end_token) : head->end_token;
        bool has_else =
            head->is_control && !head->is_loop && is_word(reader, head->then_end, "else");
        head->body_end = has_else ? end_of_body(reader, head->then_end + 1) : head->then_end;
    }
}

static uint32_t past_imports(const struct reader *reader) {
    uint32_t at = 0;
    while (starts_import(reader, at) || sets_folder(reader, at)) {
        at = starts_import(reader, at) ? at + 6 : past(reader, at + 1);
        at += kind_at(reader, at) == ';';
    }
    return at;
}

/* All comments before the first statement, but those that are about the code below them. */
static void read_header(struct reader *reader) {
    uint32_t first = past_imports(reader);
    string_vec *header = &reader->file->header;
    VEC_EACH (comment, reader->file->tokens.comments) {
        bool is_attached = comment->last_line + 1 >= token_at(reader, comment->next_token)->line &&
                           kind_at(reader, comment->next_token) != DML_END;
        if (comment->next_token > first || comment->follows_code ||
            (is_attached && comment->next_token == first && !licence_length(comment) &&
             (starts_function(reader, first) || header->count || first)))
            break;
        string_vec lines = telling_lines(reader->arena, comment);
        /* A file's title comes before its imports, and before any other description. */
        bool heads_code = comment->next_token || (header->count && starts_function(reader, 0));
        if (!lines.count || is_one_word(lines) || (heads_code && may_be_heading(lines)) ||
            (is_label(lines) && !comment->is_block && (is_attached || **lines.items >= 'a')))
            continue;
        VEC_EACH (line, lines)
            VEC_PUSH(reader->arena, *header, *line);
        VEC_PUSH(reader->arena, *header, "");
        reader->header_end = comment->last_line;
    }
}

struct dml_file *read_dml_file(struct arena *arena, const char *text) {
    struct dml_file *file =
        NEW_WITH(arena, struct dml_file, dml_tokenize(arena, arena_copy_text(arena, text)));
    struct reader reader = {arena, file, symbols_create(arena), symbols_create(arena),
                            .function = NO_INDEX};
    read_header(&reader);
    read_code(&reader);
    find_bodies(&reader);
    return file;
}
