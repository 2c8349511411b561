#include "input/terminal.h"

#include "base/text.h"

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

void remove_controls(struct piece *piece) {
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
    if (!text_starts_with(at, BAR_START))
        return NULL;
    at += strlen(BAR_START);
    size_t digits = strspn(at, "0123456789");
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

bool remove_progress_bars(struct piece *piece) {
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
