/* A loop over cells, rows or columns, written again for whole matrices. */
#include "dml/file.h"

enum { MOST_COUNTERS = 2, LONGEST_BODY = 300 /* tokens */ };
enum axis { AXIS_ROWS, AXIS_COLS, AXIS_NONE };

struct counter {
    const char *name, *from, *to;
    bool covers_all;
    enum axis axis;
};

struct rewriting {
    struct arena *arena;
    const struct dml_file *file;
    const struct dml_token *tokens;
    struct writer *out;
    struct counter counters[MOST_COUNTERS];
    uint32_t counter_count;
    string_vec targets; /* of the whole body */
    string_vec widened; /* so far: each held one trip's value, and now holds those of all */
    bool fails;
};

static const char *word_at(const struct rewriting *form, uint32_t at) {
    return dml_token_text(form->arena, &form->file->tokens, &form->tokens[at]);
}

static bool is_listed(string_vec names, const char *name) {
    return index_of_text(names, name) != NO_INDEX;
}

static struct counter *counter_at(struct rewriting *form, uint32_t at) {
    for (struct counter *counter = form->counters; counter < form->counters + form->counter_count;
         counter++)
        if (dml_is_word(form->file, at, counter->name))
            return counter;
    return NULL;
}

static bool varies(struct rewriting *form, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at++)
        if (counter_at(form, at) || is_listed(form->widened, word_at(form, at)))
            return true;
    return false;
}

/* The first such sign outside brackets, or `end`. */
static uint32_t find_sign(const struct rewriting *form, uint32_t at, uint32_t end,
                          const char *sign) {
    for (; at < end && !dml_is_word(form->file, at, sign); at++)
        if (form->tokens[at].kind == '(' || form->tokens[at].kind == '[')
            at = form->tokens[at].partner;
    return smaller(at, end);
}

/* for ( i in from : to ) */
static bool add_counter(struct rewriting *form, const struct dml_statement *head) {
    uint32_t name = head->first_token + 2, close = head->end_token - 1;
    uint32_t end = find_sign(form, name, close, ","), colon = find_sign(form, name, end, ":");
    if (colon == end || !text_is_among(word_at(form, head->first_token), "for parfor"))
        return false;
    const char *from = dml_passage(form->arena, form->file, name + 2, colon);
    form->counters[form->counter_count++] = (struct counter){
        word_at(form, name), from, dml_passage(form->arena, form->file, colon + 1, end),
        text_equal(from, "1") && text_is_among(word_at(form, colon + 1), "nrow ncol") &&
            form->tokens[colon + 2].partner + 1 == end,
        AXIS_NONE};
    return true;
}

/* One side of an index, for all trips. */
static const char *side_of(struct rewriting *form, uint32_t first, uint32_t end, enum axis axis) {
    struct counter *counter = end == first + 1 ? counter_at(form, first) : NULL;
    if (!counter) {
        form->fails |= varies(form, first, end) || form->counter_count > 1;
        return dml_passage(form->arena, form->file, first, end);
    }
    form->fails |= counter->axis != axis && counter->axis != AXIS_NONE;
    counter->axis = axis;
    return counter->covers_all ? ""
                               : arena_format(form->arena, "%s:%s", counter->from, counter->to);
}

static const char *index_at(struct rewriting *form, uint32_t open) {
    uint32_t close = form->tokens[open].partner, comma = find_sign(form, open + 1, close, ",");
    const char *rows = side_of(form, open + 1, comma, AXIS_ROWS);
    const char *cols = side_of(form, smaller(comma + 1, close), close, AXIS_COLS);
    return *rows || *cols ? arena_format(form->arena, "[%s, %s]", rows, cols) : "";
}

static const char *function_at(struct rewriting *form, uint32_t at) {
    static const char *const aggregates[][2] = {{"sum", "Sums"}, {"mean", "Means"},
                                                {"max", "Maxs"}, {"min", "Mins"},
                                                {"sd", "Sds"},   {"var", "Vars"}};
    const char *name = word_at(form, at);
    uint32_t close = form->tokens[at + 1].partner;
    bool has_one = find_sign(form, at + 2, close, ",") == close;
    for (size_t row = 0; row < COUNT_OF(aggregates) && has_one; row++)
        if (text_equal(name, aggregates[row][0]) && form->counter_count == 1)
            return arena_format(form->arena, "%s%s", form->counters->axis ? "col" : "row",
                                aggregates[row][1]);
    if (text_is_among(name, "as.scalar as.matrix"))
        return "";
    form->fails |= !text_is_among(name, has_one ? "abs ceil cos exp floor log round sign sin sqrt"
                                                : "ifelse log max min");
    return name;
}

/* Returns the last token that it took. */
static uint32_t write_name(struct rewriting *form, uint32_t at) {
    const struct dml_token *next = &form->tokens[at + 1];
    const char *name = word_at(form, at);
    const struct counter *counter = counter_at(form, at);
    if (next->kind == '(' && text_equal(name, "as.scalar") && next[2].kind == '[' &&
        next[2].partner + 1 == next->partner && varies(form, at + 3, next->partner)) {
        write_format(form->out, "%s%s", word_at(form, at + 2), index_at(form, at + 3));
        form->fails |= is_listed(form->widened, word_at(form, at + 2));
        return next->partner;
    }
    if (next->kind == '[' && varies(form, at, next->partner)) {
        write_format(form->out, "%s%s", name, index_at(form, at + 1));
        form->fails |= is_listed(form->widened, name);
        return next->partner;
    }
    if (next->kind == '(' && varies(form, at, next->partner)) {
        name = function_at(form, at);
    } else if (counter) {
        form->fails |= form->counter_count > 1 || counter->axis != AXIS_ROWS;
        name = arena_format(form->arena, "seq(%s, %s)", counter->from, counter->to);
    } else {
        form->fails |= is_listed(form->targets, name) && !is_listed(form->widened, name);
    }
    write_text(form->out, name);
    return at;
}

static void write_expression(struct rewriting *form, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at++) {
        const struct dml_token *token = &form->tokens[at];
        if (at > first && token->start > token[-1].start + token[-1].length)
            write_char(form->out, ' ');
        /* Only rows on the left of a product stack up. */
        if (text_starts_with(form->file->tokens.text + token->start, "%*%"))
            form->fails |= form->counter_count > 1 || form->counters->axis != AXIS_ROWS ||
                           token[3].kind != DML_NAME || token[4].kind == '(' ||
                           token[4].kind == '[' || varies(form, at + 3, at + 4);
        if (token->kind == DML_NAME)
            at = write_name(form, at);
        else
            write_text(form->out, word_at(form, at));
    }
}

static void write_statement(struct rewriting *form, const struct dml_statement *statement,
                            string_vec scalars) {
    uint32_t at = statement->first_token, end = statement->end_token;
    const struct dml_token *tokens = form->tokens;
    const char *target = word_at(form, at);
    bool is_indexed = tokens[at + 1].kind == '[';
    uint32_t sign = is_indexed ? tokens[at + 1].partner + 1 : at + 1;
    bool adds = tokens[sign].kind == DML_ADD_ASSIGN;
    bool repeats = text_equal(word_at(form, sign + 1), target) && tokens[sign + 2].kind == '+';
    if (statement->is_control || statement->targets.count != 1 || sign >= end ||
        (is_indexed && !varies(form, at, sign)) || !varies(form, sign, end)) {
        form->fails = true;
    } else if (!is_indexed && (adds || repeats) && !is_listed(form->widened, target)) {
        const char *by_axis = form->counters->axis ? "rowSums" : "colSums";
        write_format(form->out, "%s = %s + %s(", target, target,
                     is_listed(scalars, target) ? "sum" : by_axis);
        write_expression(form, sign + (adds ? 1 : 3), end);
        write_char(form->out, ')');
    } else {
        write_format(form->out, "%s%s %s ", target, is_indexed ? index_at(form, at + 1) : "",
                     word_at(form, sign));
        write_expression(form, sign + 1, end);
        if (!is_indexed)
            VEC_PUSH(form->arena, form->widened, target);
    }
}

static const struct dml_statement *head_of(const struct dml_file *file, uint32_t line,
                                           const char *counter) {
    VEC_EACH (head, file->statements)
        if (head->line == line && head->is_control &&
            dml_is_word(file, head->first_token + 2, counter))
            return head;
    return NULL;
}

static const char *rewrite(struct rewriting form, const struct dml_statement *head,
                           string_vec scalars) {
    uint32_t end = head->body_end;
    const struct dml_statement *last = head;
    while (last < &VEC_LAST(form.file->statements) && last[1].first_token < end) {
        last++;
        VEC_EACH (target, last->targets)
            VEC_PUSH(form.arena, form.targets, *target);
    }
    /* An aggregate comes before the index that tells its axis. */
    for (uint32_t at = head->end_token; at < end; at++)
        if (form.tokens[at].kind == '[' && varies(&form, at, form.tokens[at].partner))
            index_at(&form, at);
    form.out = writer_to_memory(form.arena);
    for (const struct dml_statement *each = head + 1; each <= last; each++) {
        write_text(form.out, form.out->length ? "; " : "");
        write_statement(&form, each, scalars);
    }
    return form.fails || form.counters->axis == AXIS_NONE ? NULL : writer_text(form.out);
}

const char *dml_whole_form(struct arena *arena, const struct dml_file *file, uint32_t line,
                           const char *counter, string_vec scalars) {
    struct rewriting form = {arena, file, file->tokens.all.items};
    const struct dml_statement *head = head_of(file, line, counter);
    if (!head || head->body_end - head->end_token > LONGEST_BODY || !add_counter(&form, head))
        return NULL;
    struct rewriting nest = form;
    bool is_alone = head > file->statements.items && head[-1].is_control &&
                    head[-1].body_end > head->first_token &&
                    head[-1].body_end <= head->body_end + 1;
    bool nests = is_alone && add_counter(&nest, head - 1) &&
                 !varies(&nest, head->first_token + 3, head->end_token);
    const char *both = nests ? rewrite(nest, head, scalars) : NULL;
    return both ? both : rewrite(form, head, scalars);
}
