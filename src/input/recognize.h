/* What a line is, and what stands before it, judged without a grammar. */
#pragma once

#include "input/lines.h"

/* Anchors: words with which SystemDS begins a line. What stands before one is not SystemDS's. */
enum anchor_kind {
    ANCHOR_NONE,
    ANCHOR_TITLE,   /* begins a section; a logger or another program may write before it */
    ANCHOR_HEADER,  /* comes early in a section, but need not begin one */
    ANCHOR_COUNTER, /* a line of statistics */
    ANCHOR_STEP,    /* a block, hop or instruction, with its dashes */
    ANCHOR_ITEM,    /* a lineage item */
};

struct anchor {
    enum anchor_kind kind;
    uint32_t offset; /* 0 without an anchor */
};

/* The anchor with which the NUL-terminated `text` begins. */
enum anchor_kind anchor_at(const char *text);

static inline uint32_t leading_dashes(const char *text, uint32_t length) {
    uint32_t count = 0;
    while (count + 8 <= length && memcmp(text + count, "--------", 8) == 0)
        count += 8;
    while (count + 2 <= length && memcmp(text + count, "--", 2) == 0)
        count += 2;
    return count + (count < length && text[count] == '-');
}

/* ANCHOR_STEP or ANCHOR_ITEM if that begins the line, which starts with so many dashes and may end
 * in a line feed. */
enum anchor_kind step_or_item_at(const char *text, uint32_t dashes);

/* After "(12) ", or NULL. */
static inline const char *past_id(const char *text) {
    if (text[0] != '(' || !is_digit(text[1]))
        return NULL;
    for (text++; is_digit(*text);)
        text++;
    return text[0] == ')' && text[1] == ' ' ? text + 2 : NULL;
}

/* 'L', 'C', 'I' or 'D' if `text` begins as a lineage item does, with any dashes; else 0. */
static inline char item_letter(const char *text) {
    while (*text == '-')
        text++;
    text = past_id(text);
    if (!text || text[0] != '(' || !text[1] || text[2] != ')' || !strchr("ILCD", text[1]))
        return '\0';
    return text[1];
}

/* The first anchor that begins in the first `reach` bytes of the NUL-terminated `text`, which
 * has at least that many. */
struct anchor find_anchor(const char *text, size_t reach);

/* Such a line may hold a literal, which can be any text and run over many lines. */
static inline bool holds_literals(enum anchor_kind kind) {
    return kind == ANCHOR_STEP || kind == ANCHOR_ITEM;
}

/* A logger's line (timestamp, level, class), a stack trace's, or a JVM's warning. */
bool is_log_line(const struct line *line);

/* Where a logger's line names its level, such as "WARN"; NULL in any other line. */
const char *log_level(const char *text);

/* "..." and its kin, where someone left lines out of a paste. */
bool is_elision(const struct line *line);

/* A code fence, which closes whatever stood inside it. */
bool is_fence(const struct line *line);

/* A title that certainly begins a new section, and so ends the current one. */
bool is_section_title(const struct line *line);

/* A prefix is known by one example, and found by its likeness on other lines. */
enum likeness {
    SAME_WORDS, /* numbers, dates and the padding between them may differ */
    SAME_SHAPE, /* any word may differ too */
};

/* How much of the NUL-terminated `text` is like `prefix`, or NO_INDEX if it does not begin so.
 * The prefix's last blanks may be missing, as on an empty line that was trimmed. */
uint32_t prefix_match(struct span prefix, const char *text, enum likeness likeness);

/* `text` without that prefix, in the same words, if it has it. */
const char *past_prefix(struct span prefix, const char *text);
