#include "input/queue.h"

/* Nobody marks up a longer line, and some searches here are quadratic in it. */
enum { LONGEST_PASTE = 4096 };

/* A line is edited in place, since only pilcrows make it grow. */
struct edit {
    struct queue *queue;
    char *text;
    /* What may be a literal, and stays as it is. */
    size_t literal, literal_end;
};

static bool is_name_character(char character) {
    return is_letter_or_digit(character) || character == '_';
}

static bool is_mark(const char *text, const char *at) {
    switch (*at) {
    case ':': /* of a clock, or of "WARNING:", "SLF4J(W):" and their kin */
        if (!at[1])
            return false;
        return is_digit(at[-1]) ? is_digit(at[1]) && is_digit(at[2]) && at[3] == ':'
                                : at[-1] == 'G' || at[-1] == 'J' || at[-1] == 'j' ||
                                      (at[-1] == ')' && at - text > 3 && at[-3] == '(');
    case '*':
        return at[1] == '*';
    default:
        return is_name_character(at[1]) || at[1] == '#';
    }
}

bool may_hold_markup(const char *text, size_t length) {
    for (const char *mark = ":*&?"; *mark; mark++)
        for (const char *at = text + 1; (at = memchr(at, *mark, (size_t)(text + length - at)));
             at++)
            if (is_mark(text, at))
                return true;
    return false;
}

static void end_at(struct slot *slot, const char *end) {
    slot->line.length = (uint32_t)(end - slot->line.text);
    ((char *)slot->line.text)[slot->line.length] = '\0';
}

void remove_border(struct slot *slot) {
    const char *text = slot->line.text, *left = skip_indent(text - slot->cut);
    const char *after = left < text ? past_any(left, WORD_LIST("|", "│", "║", "`")) : NULL;
    if (!after)
        return;
    size_t size = (size_t)(after - left), length = without_padding(text, slot->line.length);
    if (length >= size && !memcmp(text + length - size, left, size))
        end_at(slot, text + without_padding(text, length - size));
}

static const char *last_literal_end(const char *text) {
    const char *end = NULL;
    for (const char *at = text; (at = strstr(at, "STRING")); at++)
        if (past_any(at, WORD_LIST("STRING.true", "STRING·true")))
            end = strchr(at, 'e') + 1;
    return end;
}

/* From the end of the opcode to the end of the last string, which may be in a later line. */
static void find_literal(struct edit *edit) {
    const char *text = edit->text, *end = last_literal_end(text);
    for (uint32_t distance = 1; distance < LITERAL_REACH; distance++) {
        const struct slot *next = queue_at(edit->queue, edit->queue->framed + distance);
        if (!next || next->anchor.kind)
            break;
        if (last_literal_end(next->line.text))
            end = text + strlen(text);
    }
    if (strstr(text, "LiteralOp ") && strstr(text, " ["))
        end = strstr(text, " [");
    size_t start = strcspn(text, " ");
    start += text[start] ? 1 + strcspn(text + start + 1, " ") : 0;
    edit->literal = start;
    edit->literal_end = end ? (size_t)(end - text) : start;
}

static bool is_literal(const struct edit *edit, const char *at) {
    return at >= edit->text + edit->literal && at < edit->text + edit->literal_end;
}

/* Whether `text` is like `pattern`, in which 9 stands for any digit. */
static bool is_like(const char *text, const char *pattern) {
    for (; *pattern; pattern++, text++)
        if (*pattern == '9' ? !is_digit(*text) : *pattern != *text)
            return false;
    return true;
}

static bool starts_log_line(const char *text) {
    static const char *const starts[] = {"99/99/99 99:99", "9999-99-99", "99:99:99", "WARNING: ",
                                         "log4j:",         "SLF4J",      "[WARN",    "[INFO"};
    for (size_t at = 0; at < COUNT_OF(starts); at++)
        if (is_like(text, starts[at]) || (*text == '[' && is_like(text + 1, starts[at])))
            return is_log_line(&(struct line){text, (uint32_t)strlen(text), 0, 0});
    return false;
}

/* Standard error may cut into a line of standard output, whose rest then has a line of its own. */
static bool remove_log_line(const struct edit *edit) {
    if (!strchr(edit->text, ':'))
        return false;
    for (char *at = edit->text + 1; *at; at++) {
        if ((is_digit(*at) || strchr("[WlS", *at)) && starts_log_line(at) &&
            !(is_literal(edit, at) && (at[-1] == ' ' || last_literal_end(at)))) {
            *at = '\0';
            return true;
        }
    }
    return false;
}

/* Of the stars in "**ba+***", one is the opcode's. */
static void remove_bold(struct edit *edit) {
    char *to = edit->text;
    for (const char *from = to; *from;) {
        bool bold = from[0] == '*' && from[1] == '*' && !is_literal(edit, from);
        if (!bold)
            *to++ = *from;
        from += bold ? 2 : 1;
    }
    *to = '\0';
    find_literal(edit);
}

/* In an opcode, or in the arrow of an estimate. */
static bool shows_escaping(const struct edit *edit) {
    for (const char *at = edit->text; (at = strchr(at, '&')); at++)
        if (past_any(at, WORD_LIST("&gt;", "&lt;", "&amp;", "&quot;", "&apos;", "&#")) &&
            (at < edit->text + edit->literal || at[-1] == '-') && !is_literal(edit, at))
            return true;
    return false;
}

/* Java prints budgets and estimates in the digits of its locale. */
static void use_ascii_digits(char *text) {
    char *to = text;
    for (const char *from = text; *from;) {
        uint32_t character;
        size_t size = utf8_decode(from, 4, &character);
        int digit = size > 1 ? digit_value(character) : -1;
        if (digit < 0)
            to = (char *)memmove(to, from, size) + size;
        else
            *to++ = (char)('0' + digit);
        from += size;
    }
    *to = '\0';
}

static size_t garbled_length(const char *text) {
    size_t length = 0;
    while (text[length] == '?' || text[length] & 0x80)
        length++;
    return length;
}

/* A word or a key's value such as "?_Var3?" is a variable between pilcrows. */
static void restore_pilcrows(const struct edit *edit) {
    struct writer *out = edit->queue->draft;
    for (const char *at = edit->text; *at;) {
        size_t mark = at > edit->text && strchr(" =", at[-1]) ? garbled_length(at) : 0, name = 0;
        while (mark && is_name_character(at[mark + name]))
            name++;
        const char *closing = at + mark + name;
        if (name && garbled_length(closing) == mark && !memcmp(at, closing, mark) &&
            strchr(" .", closing[mark]) && !is_literal(edit, at)) {
            write_format(out, "¶%.*s¶", (int)name, at + mark);
            at = closing + mark;
        } else {
            write_char(out, *at++);
        }
    }
    queue_replace(edit->queue, edit->queue->framed);
}

static bool is_ascii(const struct line *line) {
    uint64_t bits = 0, word;
    size_t at = 0;
    for (; at + sizeof word <= line->length; at += sizeof word) {
        memcpy(&word, line->text + at, sizeof word);
        bits |= word;
    }
    for (; at < line->length; at++)
        bits |= (uint8_t)line->text[at];
    return !(bits & 0x8080808080808080U);
}

static bool has_garbled_word(const char *text) {
    for (const char *at = text; (at = strpbrk(at, " =")); at++)
        if (garbled_length(at + 1) && !text_starts_with(at + 1, "¶"))
            return true;
    return false;
}

void remove_markup(struct markup *markup, struct queue *queue) {
    struct slot *slot = queue_slot(queue, queue->framed);
    struct edit edit = {queue, (char *)slot->line.text};
    bool is_own = slot->line.dashes >= 2 || (slot->anchor.kind && slot->anchor.offset == slot->cut);
    if (slot->anchor.kind || !slot->line.length)
        markup->in_statistics = slot->anchor.kind == ANCHOR_COUNTER;
    is_own =
        is_own || (markup->in_statistics && slot->line.length &&
                   (*edit.text == ' ' || strstr(edit.text, ":\t") || !is_log_line(&slot->line)));
    markup->is_escaped &= slot->anchor.kind != ANCHOR_TITLE;
    if (!is_own || slot->line.length > LONGEST_PASTE || slot->anchor.kind == ANCHOR_TITLE ||
        text_starts_with(edit.text, "Exception"))
        return;
    bool is_item = slot->anchor.kind == ANCHOR_ITEM;
    if (!may_hold_markup(edit.text, slot->line.length) && (is_item || is_ascii(&slot->line)))
        return;
    find_literal(&edit);
    slot->was_interrupted = remove_log_line(&edit);
    if (strstr(edit.text, "**"))
        remove_bold(&edit);
    markup->is_escaped = markup->is_escaped || markup->in_statistics || shows_escaping(&edit);
    if (markup->is_escaped && strchr(edit.text, '&')) {
        unescape_entities(edit.text);
        find_literal(&edit);
    }
    bool is_hop = !is_item && edit.text[slot->line.dashes] == '(';
    if (slot->anchor.kind == ANCHOR_HEADER)
        use_ascii_digits(edit.text);
    else if (is_hop && strstr(edit.text, "] ["))
        use_ascii_digits(strstr(edit.text, "] ["));
    end_at(slot, edit.text + strlen(edit.text));
    if (!slot->anchor.kind)
        slot->anchor = (struct anchor){anchor_at(edit.text), slot->cut};
    if (slot->anchor.kind == ANCHOR_STEP && !is_hop && has_garbled_word(edit.text))
        restore_pilcrows(&edit);
}
