/* Takes out of each line what was meant for a terminal, and the wrappers around it. */
#include "input/unwrap.h"

#define BAR_START "[Stage "

/* Past the ECMA-48 sequence that starts at `at`. A broken one loses only its escape character, so
 * that no text goes with it. */
static const char *skip_escape(const char *at) {
    const char *next = at + 1;
    if (*next == ']') { /* a window title or a link, up to its terminator */
        next += strcspn(next, "\a\x1b");
        return *next == '\a' ? next + 1 : *next ? next : at + 1;
    }
    bool has_parameters = *next == '[';
    if (has_parameters)
        for (next++; *next >= '0' && *next <= '?';)
            next++;
    else if (*next == '(' || *next == ')') /* a character set, as tput sgr0 sends */
        next++;
    return *next >= (has_parameters ? '@' : '0') && *next <= '~' ? next + 1 : at + 1;
}

/* Colour codes and other escape sequences, NULs, and carriage returns at the end. */
static void remove_controls(struct piece *piece) {
    const char *from = piece->text, *end = from + piece->length;
    char *to = piece->text;
    while (from < end) {
        size_t kept = (size_t)(strchrnul(from, '\x1b') - from);
        if (to != from)
            memmove(to, from, kept);
        to += kept;
        from += kept;
        if (from < end)
            from = *from ? skip_escape(from) : from + 1;
    }
    while (to > piece->text && to[-1] == '\r')
        to--;
    piece_end_at(piece, to);
}

/* Past "[Stage 17:=====>    (1 + 1) / 2]", or NULL. */
static const char *skip_bar(const char *at) {
    at = past_any(at, WORD_LIST(BAR_START));
    size_t digits = at ? strspn(at, DECIMAL_DIGITS) : 0;
    if (!digits || at[digits] != ':')
        return NULL;
    at += digits + 1;
    at += strspn(at, "=> ");
    if (*at != '(')
        return NULL;
    at += strspn(at, "0123456789()+-/ ");
    return *at == ']' ? at + 1 : NULL;
}

/* Past a carriage return and the blanks that overwrite a bar, or NULL. */
static const char *skip_wipe(const char *at) {
    enum { NARROWEST_BAR = 20 };
    size_t blanks = strspn(at + 1, " ");
    at += 1 + blanks;
    return blanks < NARROWEST_BAR ? NULL : *at == '\r' ? at + 1 : *at ? NULL : at;
}

/* Spark's progress bars, and the blanks that wipe them. Returns whether there were any. */
static bool remove_progress_bars(struct piece *piece) {
    if (!strstr(piece->text, BAR_START) && (piece->plain || !strchr(piece->text, '\r')))
        return false;
    bool found = false;
    char *to = piece->text;
    for (const char *from = piece->text; *from;) {
        const char *after = *from == '[' || *from == '\r' ? skip_bar(from + (*from == '\r')) : NULL;
        if (!after && *from == '\r')
            after = skip_wipe(from);
        if (after) {
            found = true;
            from = after + (*after == '\r' && after[1] != ' ');
        } else {
            *to++ = *from++;
        }
    }
    piece_end_at(piece, to);
    piece->had_bar |= found;
    return found;
}

static void locate_anchor(struct piece *piece) {
    piece->anchor =
        find_anchor(piece->text, piece->length < MAX_PREFIX ? piece->length : MAX_PREFIX);
}

static void clean(struct piece *piece) {
    if (!piece->plain)
        remove_controls(piece);
    locate_anchor(piece);
    bool intact = piece->plain && piece->anchor.kind && !piece->anchor.offset;
    if (!intact && remove_progress_bars(piece))
        locate_anchor(piece);
}

/* Inside a dump, text that looks like JSON or HTML is a literal and stays as it is. */
static bool may_be_literal(const struct unwrapper *unwrapper, const struct piece *piece) {
    return unwrapper->literal_reach && piece->anchor.kind != ANCHOR_TITLE;
}

/* Copies at most `limit` bytes and a NUL, which may be onto themselves. Returns the end. */
static char *soften_spaces(char *to, const char *from, size_t limit) {
    for (; *from && limit; limit--) {
        bool hard = from[0] == HARD_SPACE[0] && from[1] == HARD_SPACE[1];
        *to++ = *(hard ? " " : from);
        from += 1 + hard;
    }
    *to = '\0';
    return to;
}

/* Text copied from a web page has no-break spaces for spaces. Those of a literal stay, unless they
 * hide the line's own anchor. */
static void repair_spaces(const struct unwrapper *unwrapper, struct piece *piece) {
    if (holds_literals(piece->anchor.kind) && strchr(piece->text, ' '))
        return;
    if (unwrapper->literal_reach && !piece->anchor.kind) {
        char start[MAX_PREFIX + 1];
        char *end = soften_spaces(start, piece->text, MAX_PREFIX);
        if (!find_anchor(start, (size_t)(end - start)).kind)
            return;
    }
    piece_end_at(piece, soften_spaces(piece->text, piece->text, piece->length));
    locate_anchor(piece);
}

/* Past the field of a CSV record that starts at `field`. */
static char *past_field(char *field, char separator) {
    for (bool quoted = false; *field && (quoted || *field != separator); field++)
        quoted ^= *field == '"';
    return field;
}

/* A CSV export shows itself by a line of the dump in quotes, after or before another column. */
static void find_column(struct unwrapper *unwrapper, const struct piece *piece) {
    char *text = piece->text, *quote = text + piece->anchor.offset - 1;
    if (*quote != '"' || (quote > text && !strchr(",;\t", quote[-1])) || strstr(text, "\":"))
        return;
    char separator = *(quote > text ? quote - 1 : ","), *end = past_field(quote, separator);
    bool is_json = end[-2] == 'n' && end[-3] == '\\';
    if (end[-1] != '"' || is_json || (*end && !end[1]))
        return;
    unwrapper->separator = separator;
    unwrapper->column = 0;
    for (char *field = text; (field = past_field(field, separator)) < quote; field++)
        unwrapper->column++;
}

/* Leaves only the dump's column, until a line has too few. */
static void pick_column(struct unwrapper *unwrapper, struct piece *piece) {
    char *field = piece->text, *end = past_field(field, unwrapper->separator), *to = piece->text;
    for (uint32_t column = 0; column < unwrapper->column; column++) {
        if (!*end) {
            unwrapper->separator = '\0';
            return;
        }
        end = past_field(field = end + 1, unwrapper->separator);
    }
    bool quoted = *field == '"' && end[-1] == '"';
    for (const char *from = field + quoted; from < end - quoted;
         from += 1 + (quoted && *from == '"'))
        *to++ = *from;
    piece_end_at(piece, to);
    locate_anchor(piece);
}

/* The next line of the input itself. Past the end, its text is NULL. */
static void read_line(struct unwrapper *unwrapper, struct piece *piece) {
    if (!splitter_next(&unwrapper->splitter, piece)) {
        *piece = (struct piece){0};
        return;
    }
    clean(piece);
    if (piece->has_hard_spaces)
        repair_spaces(unwrapper, piece);
    if (piece->anchor.offset && !unwrapper->separator && !unwrapper->quoted.active)
        find_column(unwrapper, piece);
    if (unwrapper->separator && (piece->anchor.offset || !piece->anchor.kind))
        pick_column(unwrapper, piece);
}

/* Takes in a line that was read. If it is JSON, `piece` becomes the next line decoded from it. */
static void unquote(struct unwrapper *unwrapper, struct piece *piece) {
    struct quoted *quoted = &unwrapper->quoted;
    while (piece->text && (quoted->active || !may_be_literal(unwrapper, piece)) &&
           quoted_take(quoted, piece)) {
        if (quoted_next(quoted, piece)) {
            clean(piece);
            return;
        }
        read_line(unwrapper, piece);
    }
    if (!quoted->active)
        return;
    quoted_finish(quoted);
    unwrapper->held = *piece;
    unwrapper->holding = quoted_next(quoted, piece);
    if (unwrapper->holding)
        clean(piece);
}

static void unjoin(struct unwrapper *unwrapper, struct piece *piece) {
    struct joined *joined = &unwrapper->joined;
    bool is_in_html = joined->in_pre || joined->joint == JOINT_BREAK_TAG;
    if ((is_in_html || !may_be_literal(unwrapper, piece)) && joined_take(joined, piece)) {
        unwrapper->literal_reach = 0;
        joined_next(joined, piece);
        clean(piece);
    } else if (piece->anchor.kind) {
        unwrapper->literal_reach = holds_literals(piece->anchor.kind) ? LITERAL_REACH : 0;
    } else if (unwrapper->literal_reach) {
        unwrapper->literal_reach--;
    }
}

bool unwrapper_next(struct unwrapper *unwrapper, struct piece *piece) {
    if (unwrapper->joined.rest) {
        joined_next(&unwrapper->joined, piece);
        clean(piece);
        return true;
    }
    if (unwrapper->holding) {
        unwrapper->holding = false;
        *piece = unwrapper->held;
    } else if (unwrapper->quoted.active && quoted_next(&unwrapper->quoted, piece)) {
        clean(piece);
    } else {
        read_line(unwrapper, piece);
        unquote(unwrapper, piece);
    }
    if (!piece->text)
        return false;
    unjoin(unwrapper, piece);
    return true;
}
