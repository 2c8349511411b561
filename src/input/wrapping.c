/* Rejoins lines that a terminal, fold(1) or a mail program broke at some width.
 *
 * A string may hold real line breaks, and other programs write between SystemDS's lines. So a
 * break is undone only where the next word would not have fitted the widest line, and only once
 * some break nearby can be nothing else. */
#include "input/queue.h"

enum {
    SURVEYED_LINES = 300,
    MOST_VOTES = 24,
    CONTEXT = 8,          /* characters on each side of a break that are looked for elsewhere */
    NARROWEST_GUESS = 40, /* no string is doubted in narrower text */
    NARROWEST = 18,
    WIDEST = 1000,
};

/* How a line ends that something continues. */
enum break_kind {
    BREAK_NONE,        /* the next word would have fitted */
    BREAK_FULL,        /* at the full width */
    BREAK_AFTER_BLANK, /* earlier, keeping the blank */
    BREAK_FOR_BLANK,   /* earlier, in place of the blank */
};

/* A place where one line ends and the next begins. */
struct line_break {
    const struct slot *first;  /* where SystemDS began the line */
    const struct slot *before; /* the part that ends here */
    const struct slot *after;
    uint32_t index; /* of `after` */
    enum wrapped_text text;
};

static enum anchor_kind anchor_of(const struct slot *slot) {
    bool begins = slot->anchor.offset == slot->cut || slot->anchor.kind == ANCHOR_TITLE;
    return begins ? slot->anchor.kind : ANCHOR_NONE;
}

static char last_of(const struct slot *slot) {
    return *(slot->line.length ? slot->line.text + slot->line.length - 1 : "");
}

static bool is_instruction(const struct slot *slot) {
    const struct line *line = &slot->line;
    return line->dashes && past_any(line->text + line->dashes, WORD_LIST("CP", "SPARK"));
}

/* TEXT_OTHER if the line is not known to be SystemDS's by its start. */
static enum wrapped_text text_begun_by(const struct slot *slot) {
    enum anchor_kind kind = anchor_of(slot);
    const char *text = slot->line.text;
    if (!kind && is_digit(*text)) /* as most of a log does */
        return TEXT_OTHER;
    if (kind == ANCHOR_COUNTER || (kind == ANCHOR_TITLE && strstr(text, " Statistics:")))
        return TEXT_STATISTICS;
    if (kind == ANCHOR_TITLE)
        return past_any(text, WORD_LIST("# EXPLAIN", "CPLAN")) ? TEXT_STEPS : TEXT_OTHER;
    if (!slot->line.dashes && kind != ANCHOR_ITEM && strstr(text, "DMLRuntimeException") &&
        !log_level(text))
        return TEXT_CAUSE;
    bool is_dashed = slot->line.dashes >= 2 && is_ascii_letter(text[slot->line.dashes]);
    bool is_step =
        kind ? !text_starts_with(text, "Exception") : is_dashed && !strstr(text, "SCALAR");
    return is_step ? TEXT_STEPS : TEXT_OTHER;
}

/* Programs count characters or bytes, and a tab as one column or up to eight. */
static uint32_t least_width(const struct slot *slot) {
    const char *text = slot->line.text;
    return slot->cut + (uint32_t)characters_between(text, text + slot->line.length);
}

static uint32_t most_width(const struct line_break *gap) {
    const char *text = gap->before->line.text, *at = strchrnul(text, '\t');
    uint32_t width = gap->before->cut + (uint32_t)(at - text);
    for (; *at; at++)
        width += *at == '\t' ? 8 - width % 8 : 1;
    char next = gap->after->line.text[0];
    return width + (next == '\t' ? 7 : next & 0x80 ? 2 : 0);
}

/* A single word may stand out beyond the width. */
static void widen(struct wrapping *wrapping, const struct slot *slot) {
    uint32_t bytes = slot->cut + slot->line.length;
    if (bytes <= wrapping->width || bytes < wrapping->most_bytes ||
        !strpbrk(slot->line.text, " \t"))
        return;
    uint32_t width = least_width(slot);
    wrapping->width = width > wrapping->width ? width : wrapping->width;
    wrapping->most_bytes = bytes + (anchor_of(slot) == ANCHOR_ITEM);
}

static bool is_ranked(const char *text) {
    text += strspn(text, " -");
    size_t digits = strspn(text, DECIMAL_DIGITS), gap = strspn(text + digits, ") \t");
    return digits && gap >= 2 && text[digits + gap] &&
           (!is_digit(text[digits + gap]) || text[digits + gap + 1] == '-');
}

/* Only numbers, units and the ends of headings stand at the right of statistics. */
static bool is_end_of_statistics(const struct line_break *gap) {
    static const char words[] = "secs KB MB GB bytes total objects time instructions "
                                "Instruction Time Count Memory Misc Timers StdDev Mean";
    const char *text = gap->after->line.text, *first = gap->first->line.text;
    bool is_heading = first[strspn(first, " ")] == '#';
    if (gap->first == gap->before && !is_heading &&
        (is_ranked(first) ? !strpbrk(first, ".,") : is_ascii_letter(*first) && !strchr(first, ':')))
        return !is_ranked(text);
    if (is_ranked(text) || strpbrk(text, ":#-·") ||
        (text_starts_with(text, "  ") && !is_heading && !strpbrk(text, DECIMAL_DIGITS) &&
         text[strspn(text, " ")]))
        return false;
    for (size_t length; *text; text += length ? length : 1) {
        for (length = 0; is_ascii_letter(text[length]);)
            length++;
        if (length && !memmem(words, sizeof words, text, length))
            return false;
    }
    return true;
}

/* Whether the line after the break cannot be one of its own. */
static bool may_continue(const struct line_break *gap) {
    const struct line *line = &gap->after->line;
    const char *text = line->text;
    if (!gap->before->line.length || !line->length || anchor_of(gap->after) ||
        text_starts_with(text, "patch_") || is_fence(line))
        return false;
    if (gap->text == TEXT_STATISTICS)
        return is_end_of_statistics(gap) && !is_log_line(line);
    if (gap->text == TEXT_CAUSE && text_starts_with(text, "ERROR: Runtime"))
        return true;
    if (line->dashes >= 2 && gap->text != TEXT_CAUSE) { /* a rule in a string */
        const char *rest = text + line->dashes;
        return is_instruction(gap->first) && (*rest < 'A' || *rest > 'Z') &&
               !text_starts_with(rest, "  ") &&
               (*rest || last_of(gap->before) == '-' || last_of(gap->before) == ' ');
    }
    if (contains_any(text, WORD_LIST("Exception -- ", "Error -- ")) ||
        text_starts_with(text, "Caused by: "))
        return false;
    return strstr(text, "SCALAR") || !(is_log_line(line) || is_elision(line));
}

static enum break_kind kind_of(const struct line_break *gap, uint32_t width) {
    const char *next = gap->after->line.text;
    if (width > WIDEST || gap->before->line.length > 4 * WIDEST)
        return BREAK_NONE;
    uint32_t used = most_width(gap), word = (uint32_t)strcspn(next, " \t");
    if (width < NARROWEST && (anchor_of(gap->first) != ANCHOR_ITEM || used + word < NARROWEST))
        return BREAK_NONE;
    if (used >= width)
        return BREAK_FULL;
    if (is_space_or_tab(last_of(gap->before)))
        return used + word + (next[word] != '\0') > width ? BREAK_AFTER_BLANK : BREAK_NONE;
    uint32_t blanks = gap->text == TEXT_STATISTICS ? 24 : 2; /* may be lost together */
    return word && used + blanks + word > width ? BREAK_FOR_BLANK : BREAK_NONE;
}

/* "SCALAR.STRING.true" with any separators, or as much of it as the line has room for. */
static bool types_a_string(const char *scalar) {
    static const char *const words[] = {"SCALAR", "STRING", "true"};
    for (size_t at = 0; at < COUNT_OF(words); at++) {
        size_t length = strnlen(scalar, strlen(words[at]));
        if (strncmp(scalar, words[at], length) != 0)
            return false;
        for (scalar += length; *scalar == '.' || *scalar == '?' || *scalar & 0x80;)
            scalar++;
    }
    return true;
}

/* Whether the operand around the break may be a string, so that the break may be its own. */
static bool is_in_string(const struct wrapping *wrapping, const struct line_break *gap) {
    const char *first = gap->first->line.text;
    if (gap->text != TEXT_STEPS || anchor_of(gap->first) == ANCHOR_HEADER)
        return false;
    if (contains_any(first, WORD_LIST("LiteralOp ", " nvlist ", "spec=")) ||
        text_ends_with(gap->before->line.text, "sep="))
        return !strstr(gap->before->line.text, "] [");
    const struct slot *slot = gap->after;
    for (uint32_t at = gap->index; slot && at < gap->index + LITERAL_REACH && !anchor_of(slot);
         slot = framed_at(wrapping->framing, ++at)) {
        const char *text = slot->line.text, *scalar = strstr(text, "SCALAR");
        const char *matrix = strstr(text, "MATRIX");
        if (scalar && (!matrix || scalar < matrix))
            return scalar > text && types_a_string(scalar);
        if (matrix)
            return is_instruction(gap->first) && strchr(first, '=') && !strstr(first, "target=");
    }
    /* Bare words alone, before what imitates a step. */
    return is_instruction(gap->first) && !contains_any(first, WORD_LIST("var ", "."));
}

static bool occurs(struct queue *queue, const char *text) {
    for (uint32_t at = 0; at < queue->framed; at++) {
        const struct line *line = &queue_slot(queue, at)->line;
        if (line->length <= WIDEST && strstr(line->text, text))
            return true;
    }
    return false;
}

/* Whether the lines nearby have the text around the break with a blank in it, or without: that
 * many characters on each side, positive or negative. 0 if they have both or neither. */
static int blank_in_context(const struct wrapping *wrapping, const struct line_break *gap) {
    const struct line *before = &gap->before->line;
    struct queue *queue = wrapping->framing->queue;
    for (int size = CONTEXT; size > 0; size--) {
        char spaced[2 * CONTEXT + 2], glued[sizeof spaced];
        const char *end = before->text + before->length - smaller(before->length, (uint32_t)size);
        snprintf(spaced, sizeof spaced, "%.*s %.*s", size, end, size, gap->after->line.text);
        snprintf(glued, sizeof glued, "%.*s%.*s", size, end, size, gap->after->line.text);
        bool has_spaced = occurs(queue, spaced), has_glued = occurs(queue, glued);
        if (has_spaced || has_glued)
            return (has_spaced - has_glued) * size;
    }
    return 0;
}

/* As opposed to what a person or another program wrote there. */
static bool reads_as_rest(const struct wrapping *wrapping, const struct line_break *gap) {
    const char *text = gap->after->line.text;
    if (!*skip_indent(text))
        return false;
    if (gap->text == TEXT_STATISTICS) {
        const char *first = gap->first->line.text;
        return (anchor_of(gap->first) || first[strspn(first, " ")] == '#' ||
                (strchr(first, ':') && strchr(text, '.'))) &&
               (last_of(gap->before) != '.' || strstr(text, "sec")) &&
               !text_ends_with(gap->before->line.text, "Count");
    }
    if (gap->text == TEXT_CAUSE) /* SystemDS tells the place in one line */
        return !strstr(text, "STRING") &&
               contains_any(text, WORD_LIST(" block", "instruction: ", "°", "·"));
    if (anchor_of(gap->first) == ANCHOR_ITEM)
        return strstr(text, "°") || strstr(text, "·") || text_ends_with("false", text) ||
               text_ends_with("FP64", text) || text_ends_with("true", text) ||
               (last_of(gap->after) == ')' && !strpbrk(text, ".:"));
    return !strpbrk(text, "abcdefghijklmnopqrstuvwxyz") ||
           contains_any(text, WORD_LIST("]", "MATRIX", "SCALAR", "FP64", " copy")) ||
           strstr(" -1 copy, inplace, .true, .false", text) ||
           abs(blank_in_context(wrapping, gap)) >= 3;
}

static bool touches_blank(const struct line_break *gap) {
    return is_space_or_tab(last_of(gap->before)) || is_space_or_tab(gap->after->line.text[0]);
}

static uint32_t end_of_survey(struct wrapping *wrapping, uint32_t index) {
    uint32_t end = index + 1;
    for (const struct slot *slot;
         end < index + SURVEYED_LINES && (slot = framed_at(wrapping->framing, end)); end++) {
        if (text_starts_with(slot->line.text, "# EXPLAIN") || is_fence(&slot->line))
            break;
        if (text_begun_by(slot) && anchor_of(slot) != ANCHOR_TITLE)
            widen(wrapping, slot);
        wrapping->surveyed_to = slot->line.number;
    }
    return end;
}

/* Looks ahead for the width, and for breaks that are certain. */
static void survey(struct wrapping *wrapping, struct line_break gap) {
    uint32_t end = end_of_survey(wrapping, gap.index - 1), votes = 0;
    if (wrapping->surveyed_width != wrapping->width)
        wrapping->kinds = wrapping->blank_votes = 0;
    wrapping->surveyed_width = wrapping->width;
    for (; gap.index < end && votes < MOST_VOTES; gap.index++, gap.before = gap.after) {
        gap.after = framed_at(wrapping->framing, gap.index);
        enum break_kind kind = gap.text && may_continue(&gap) ? kind_of(&gap, wrapping->width) : 0;
        if (!kind) {
            gap.first = gap.after;
            if (text_begun_by(gap.after) || gap.text != TEXT_STATISTICS || !gap.after->line.length)
                gap.text = gap.after->line.dashes >= 2 && gap.text == TEXT_STEPS
                               ? TEXT_STEPS
                               : text_begun_by(gap.after);
        } else if (!is_in_string(wrapping, &gap)) {
            votes++;
            if (!reads_as_rest(wrapping, &gap))
                continue;
            wrapping->kinds |= 1U << BREAK_FULL | 1U << kind;
            if (kind == BREAK_FULL)
                wrapping->blank_votes +=
                    touches_blank(&gap) ? -CONTEXT : blank_in_context(wrapping, &gap);
        }
    }
}

static bool is_known(const struct wrapping *wrapping, enum break_kind kind) {
    return wrapping->surveyed_width == wrapping->width && (wrapping->kinds >> kind & 1);
}

/* A number with its three decimals, or a word, before the next column's. */
static bool parts_columns(const struct line_break *gap) {
    const struct line *before = &gap->before->line;
    const char *end = before->text + before->length;
    return is_digit(gap->after->line.text[0]) &&
           (before->length > 4 && is_digit(end[-1]) && is_digit(end[-2]) && is_digit(end[-3]) &&
            strchr(".,", end[-4]) && !strpbrk(gap->after->line.text, ".,"));
}

/* Nothing but a blank follows an item's kind, an id or an operand's whole type. */
static bool ends_word(const struct line_break *gap) {
    const char *next = gap->after->line.text;
    if (last_of(gap->before) == ')' && *next == '(')
        return true;
    return !strchr(".,]", *next) &&
           ends_with_any(gap->before->line.text,
                         WORD_LIST(".true", ".false", ".FP64", ".DOUBLE", " (C)", " (L)", " (I)"));
}

static bool lost_blank(const struct wrapping *wrapping, const struct line_break *gap,
                       enum break_kind kind) {
    const struct line *before = &gap->before->line;
    const char *next = gap->after->line.text, *word = before->text + before->length;
    if (touches_blank(gap))
        return false;
    if (gap->text == TEXT_STATISTICS ? parts_columns(gap) : ends_word(gap))
        return true;
    bool drops_blanks = wrapping->blank_votes > 0 ||
                        (!wrapping->blank_votes && is_known(wrapping, BREAK_FOR_BLANK));
    if (kind == BREAK_FULL && !drops_blanks && !is_known(wrapping, BREAK_FOR_BLANK))
        return false;
    if (word[-1] == '-' && before->length > 1 && !strchr(" -,", word[-2]) &&
        !text_ends_with(before->text, " map-"))
        return false; /* after a hyphen */
    if (kind != BREAK_FULL)
        return true;
    while (word > before->text && !is_space_or_tab(word[-1]))
        word--;
    bool word_fits = gap->before->cut + strlen(word) + strcspn(next, " \t") <= wrapping->width;
    int seen = blank_in_context(wrapping, gap);
    if (word_fits && drops_blanks)
        return seen > -CONTEXT / 2;
    return seen > (word_fits || least_width(gap->before) > wrapping->width ? 0 : 1);
}

static void note_guess(struct wrapping *wrapping, bool in_string) {
    VEC_PUSH(wrapping->framing->diagnostics->arena, wrapping->guesses,
             (struct guessed_break){wrapping->last_step, in_string});
}

static bool is_fixed_width(const struct wrapping *wrapping) {
    return wrapping->kinds == 1U << BREAK_FULL && wrapping->blank_votes < -CONTEXT;
}

/* What stood in place of the break: "" or " ". NULL if it is SystemDS's own. */
static const char *undo(struct wrapping *wrapping, const struct line_break *gap) {
    if (!gap->after || anchor_of(gap->after) || (!gap->text && !wrapping->kinds))
        return NULL;
    enum break_kind kind = kind_of(gap, wrapping->width);
    if (!kind || !may_continue(gap))
        return NULL;
    if (!is_known(wrapping, kind) && gap->text &&
        (gap->after->line.number > wrapping->surveyed_to ||
         wrapping->surveyed_width != wrapping->width)) {
        survey(wrapping, *gap);
        if (!(kind = kind_of(gap, wrapping->width)))
            return NULL;
    }
    bool is_step = gap->text == TEXT_STEPS, in_string = is_in_string(wrapping, gap);
    if (is_step && !in_string && is_known(wrapping, BREAK_FULL))
        wrapping->kinds |= 1U << kind;
    if (!is_known(wrapping, kind)) {
        if (is_step && (wrapping->width >= NARROWEST_GUESS || wrapping->kinds))
            note_guess(wrapping, in_string);
        return NULL;
    }
    bool blank = lost_blank(wrapping, gap, kind);
    bool is_certain = !is_step || (kind == BREAK_FULL && is_fixed_width(wrapping));
    if (!is_certain &&
        (in_string || (kind == BREAK_FULL && !touches_blank(gap) && !ends_word(gap) &&
                       blank_in_context(wrapping, gap) * (blank ? 1 : -1) < CONTEXT / 2)))
        note_guess(wrapping, in_string);
    return blank ? " " : "";
}

static void follow(struct wrapping *wrapping, const struct slot *slot) {
    enum wrapped_text text = text_begun_by(slot);
    if (anchor_of(slot) == ANCHOR_TITLE && text_starts_with(slot->line.text, "# EXPLAIN"))
        wrapping->width = wrapping->most_bytes = wrapping->surveyed_to = 0;
    if (text && anchor_of(slot) != ANCHOR_TITLE)
        widen(wrapping, slot);
    if (text == TEXT_STEPS)
        wrapping->last_step = slot->line.number;
    if (text || anchor_of(slot) || !slot->line.length ||
        (wrapping->text == TEXT_STEPS && slot->line.dashes < 2 && is_log_line(&slot->line)))
        wrapping->text = text;
}

/* After a logger's line that cut into it, a line goes on, if only to end. */
static uint32_t rest_after_log(const struct wrapping *wrapping, uint32_t index) {
    const struct slot *slot = NULL;
    uint32_t at = index + 1;
    while (at < index + LITERAL_REACH && (slot = framed_at(wrapping->framing, at)) &&
           is_log_line(&slot->line))
        at++;
    if (!slot || text_begun_by(slot) || anchor_of(slot) || slot->line.dashes >= 2)
        return NO_INDEX;
    return slot->line.length || framed_at(wrapping->framing, at + 1) ? at : NO_INDEX;
}

static void append(struct queue *queue, uint32_t index, const char *blank, uint32_t rest) {
    write_format(queue->draft, "%s%s%s", queue_slot(queue, index)->line.text, blank,
                 queue_slot(queue, rest)->line.text);
    queue_replace(queue, index);
    queue_remove(queue, rest);
    queue->framed--;
}

void rejoin(struct wrapping *wrapping, uint32_t index) {
    const struct slot *slot = framed_at(wrapping->framing, index);
    uint32_t rest = slot->was_interrupted ? rest_after_log(wrapping, index) : NO_INDEX;
    if (rest != NO_INDEX)
        append(wrapping->framing->queue, index, "", rest);
    follow(wrapping, slot);
    enum { MOST_PARTS = 200 };
    const char *blanks[MOST_PARTS];
    uint32_t parts = 0;
    for (struct line_break gap = {slot, slot, NULL, index + 1, wrapping->text}; parts < MOST_PARTS;
         gap.index++, gap.before = gap.after, parts++) {
        gap.after = framed_at(wrapping->framing, gap.index);
        if (!(blanks[parts] = undo(wrapping, &gap)))
            break;
    }
    for (uint32_t part = 0; part < parts; part++)
        append(wrapping->framing->queue, index, blanks[part], index + 1);
}
