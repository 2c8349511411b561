#include "input/framing.h"

#include "base/text.h"
#include "input/markup.h"

/* How far to look for a line that confirms a prefix. */
enum { NEIGHBOURHOOD = 4 };

/* The line being judged. */
struct position {
    struct framing *framing;
    struct queue *queue;
    uint32_t index;
    const struct slot *slot;
};

static const struct slot *ahead(const struct position *here, uint32_t distance) {
    return queue_at(here->queue, here->index + distance);
}

static struct prefix kept(const struct kept_prefix *prefix) {
    return (struct prefix){prefix->text, prefix->length};
}

static struct prefix prefix_of(const struct slot *slot) {
    return (struct prefix){slot->line.text, slot->anchor.offset};
}

static bool is_blank_text(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return !*text;
}

/* Whether exactly this prefix stands before the line's anchor. */
static bool frames(struct prefix prefix, const struct slot *slot, enum likeness likeness) {
    return slot->anchor.kind &&
           prefix_match(prefix, slot->line.text, likeness) == slot->anchor.offset;
}

static void keep(struct kept_prefix *copy, struct prefix prefix) {
    memcpy(copy->text, prefix.text, prefix.length);
    copy->length = prefix.length;
}

static void adopt(const struct position *here, struct prefix prefix) {
    struct framing *framing = here->framing;
    const struct slot *slot = here->slot;
    bool renamed = !frames(kept(&framing->current), slot, SAME_WORDS) &&
                   frames(kept(&framing->current), slot, SAME_SHAPE);
    if (slot->anchor.kind == ANCHOR_TITLE) {
        keep(&framing->interrupted, renamed ? kept(&framing->current) : (struct prefix){"", 0});
        framing->words_vary = false;
    } else if (renamed && framing->interrupted.length && !framing->warned &&
               frames(kept(&framing->interrupted), slot, SAME_WORDS)) {
        framing->warned = true;
        warn_at(framing->diagnostics, slot->line.number,
                "the output of several programs is interleaved; pick one prefix with grep");
    } else {
        framing->words_vary = renamed;
    }
    keep(&framing->current, prefix);
}

/* A literal can imitate anything. It gives itself away when the dump goes on as before, right
 * after the operand's type. */
static bool is_inside_literal(const struct position *here) {
    const struct framing *framing = here->framing;
    if (!holds_literals(framing->last_kind) || framing->literal_closed ||
        framing->since_anchor > LITERAL_REACH)
        return false;
    const struct slot *previous = here->slot, *next;
    for (uint32_t distance = 1; distance < LITERAL_REACH; distance++, previous = next) {
        next = ahead(here, distance);
        if (!next || (next->anchor.kind == ANCHOR_TITLE))
            return false;
        if (frames(kept(&framing->current), next, SAME_WORDS))
            return strstr(previous->line.text,
                          framing->last_kind == ANCHOR_ITEM ? "·SCALAR·" : ".SCALAR.STRING") !=
                   NULL;
    }
    return false;
}

static const struct slot *next_anchored(const struct position *here) {
    const struct slot *next;
    for (uint32_t distance = 1; distance < NEIGHBOURHOOD && (next = ahead(here, distance));
         distance++)
        if (next->anchor.kind)
            return next;
    return NULL;
}

/* Whether the lines that follow have this line's prefix too. */
static bool is_shared(const struct position *here) {
    struct prefix own = prefix_of(here->slot);
    const struct slot *next = ahead(here, 1), *anchored = next_anchored(here);
    if (anchored && frames(own, anchored, SAME_SHAPE))
        return true;
    return next && !next->anchor.kind && prefix_match(own, next->line.text, SAME_WORDS) != NO_INDEX;
}

/* As in print("trace: " + lineage(X)), where only the first line has something before it. */
static bool leads_a_dump(const struct position *here) {
    const struct slot *slot = here->slot, *next = ahead(here, 1);
    if (!holds_literals(slot->anchor.kind))
        return false;
    return (next && next->anchor.kind == slot->anchor.kind) ||
           (slot->anchor.kind == ANCHOR_ITEM && strstr(slot->line.text, "·"));
}

/* What to cut from an anchored line that the current prefix does not frame. `matched` is how much
 * of it that prefix covers. */
static uint32_t reconsider(const struct position *here, uint32_t matched) {
    const struct framing *framing = here->framing;
    const struct slot *slot = here->slot;
    struct prefix own = prefix_of(slot);
    bool extends = matched < own.length;
    if (extends && is_inside_literal(here))
        return matched;
    const struct slot *body = slot->anchor.kind == ANCHOR_TITLE ? next_anchored(here) : NULL;
    if (body && body->anchor.kind != ANCHOR_TITLE) {
        /* A logger writes only before the title, so the line after it knows better. */
        uint32_t shared = prefix_match(prefix_of(body), slot->line.text, SAME_WORDS);
        if (shared <= own.length) {
            adopt(here, prefix_of(body));
            return shared;
        }
    }
    bool in_dump = framing->last_kind && framing->since_anchor < NEIGHBOURHOOD;
    if (extends && in_dump && slot->anchor.kind == ANCHOR_COUNTER &&
        framing->last_kind == ANCHOR_COUNTER && !prefix_has_punctuation(own) && !is_shared(here))
        return matched; /* a longer label that ends like a known one */
    if (prefix_is_bare(own) || is_shared(here) ||
        (in_dump && !extends && slot->anchor.kind != ANCHOR_TITLE)) {
        adopt(here, own);
        return own.length;
    }
    if (body && body->anchor.offset) /* both have a prefix, if not the same */
        return own.length;
    return leads_a_dump(here) ? own.length : extends ? matched : 0;
}

static uint32_t cut_before_anchor(const struct position *here) {
    struct kept_prefix *current = &here->framing->current;
    uint32_t matched = prefix_match(kept(current), here->slot->line.text, SAME_WORDS);
    if (matched != here->slot->anchor.offset)
        return reconsider(here, matched);
    if (matched != current->length) /* its last blanks have changed */
        keep(current, prefix_of(here->slot));
    return matched;
}

/* NO_INDEX for a line that another container or logger wrote between the dump's. */
static uint32_t cut_without_anchor(const struct position *here) {
    const struct framing *framing = here->framing;
    struct prefix current = kept(&framing->current);
    const char *text = here->slot->line.text;
    uint32_t matched = prefix_match(current, text, framing->words_vary ? SAME_SHAPE : SAME_WORDS);
    if (matched != NO_INDEX)
        return matched;
    if (!prefix_has_punctuation(current) || prefix_match(current, text, SAME_SHAPE) == NO_INDEX)
        return 0;
    const struct slot *next;
    for (uint32_t distance = 1; distance < LITERAL_REACH && framing->since_anchor < LITERAL_REACH &&
                                (next = ahead(here, distance));
         distance++)
        if (prefix_match(current, next->line.text, SAME_WORDS) != NO_INDEX)
            return NO_INDEX;
    return 0;
}

/* The rule above "CPLAN:" may come before its prefix is known. */
static uint32_t cut_before_rule(const struct position *here) {
    const struct slot *title = ahead(here, 1);
    if (!title || title->anchor.kind != ANCHOR_TITLE)
        return 0;
    uint32_t matched = prefix_match(prefix_of(title), here->slot->line.text, SAME_WORDS);
    return matched == NO_INDEX ? 0 : matched;
}

static bool is_blank_after_prefix(const struct framing *framing, const struct slot *slot) {
    uint32_t matched = prefix_match(kept(&framing->current), slot->line.text, SAME_WORDS);
    return is_blank_text(slot->line.text + (matched == NO_INDEX ? 0 : matched));
}

static bool continues_a_dump(const struct slot *slot) {
    return slot && (slot->anchor.kind ? slot->anchor.kind != ANCHOR_TITLE
                                      : text_starts_with(slot->line.text, "--"));
}

/* The line `distance` ahead, if an empty line stands before it. */
static const struct slot *after_blank(const struct position *here, uint32_t distance) {
    const struct slot *slot = ahead(here, distance);
    return slot && (distance == 1 ||
                    is_blank_after_prefix(here->framing, ahead(here, distance - 1)))
               ? slot
               : NULL;
}

static const char *anchor_text(const struct slot *slot) {
    return slot && slot->anchor.kind ? slot->line.text + slot->anchor.offset : "";
}

static bool is_operation(const char *item) {
    return strchr(item, ')')[3] == 'I' || strchr(item, ')')[3] == 'D';
}

/* Traces of one value each stand between empty lines too, but none is one operation by itself. */
static bool spaces_a_trace(const struct position *here) {
    enum { MOST_VALUES = 64 };
    for (uint32_t distance = 1; distance < 2 * MOST_VALUES; distance += 2) {
        const struct slot *next = after_blank(here, distance);
        if (!next || next->anchor.kind != ANCHOR_ITEM)
            return false;
        if (is_operation(anchor_text(next)))
            return true;
    }
    return false;
}

/* Up to three lines introduce a code-generation plan, and its title has a rule right below it. */
static bool spaces_a_preamble(const struct position *here) {
    for (uint32_t distance = 1; distance <= 5 && after_blank(here, distance); distance += 2)
        if (text_starts_with(anchor_text(ahead(here, distance)), "CPLAN: "))
            return after_blank(here, distance + 2) != NULL;
    return false;
}

/* Mail programs and trackers can put an empty line after each line, where SystemDS has none. */
static bool starts_double_spacing(const struct position *here) {
    const struct framing *framing = here->framing;
    if (spaces_a_preamble(here))
        return true;
    if (framing->since_anchor || !framing->last_kind)
        return false;
    if (framing->last_kind == ANCHOR_ITEM)
        return framing->literal_closed && spaces_a_trace(here);
    /* After a step, dashes without an anchor may be a literal's. */
    const struct slot *next = ahead(here, 1);
    return framing->in_error ||
           (continues_a_dump(next) && (next->anchor.kind || framing->last_kind != ANCHOR_STEP) &&
            continues_a_dump(after_blank(here, 3)));
}

static bool is_spacing(const struct position *here, bool blank) {
    struct framing *framing = here->framing;
    if (!framing->double_spaced && blank && starts_double_spacing(here))
        framing->double_spaced = framing->blank_expected = true;
    if (!framing->double_spaced)
        return false;
    bool expected = framing->blank_expected;
    framing->blank_expected = !expected;
    framing->double_spaced = blank || !expected;
    return expected && blank;
}

static bool closes_its_literal(const struct line *line) {
    const char *id_end = line->text;
    while (*id_end != ')')
        id_end++;
    return id_end[3] != 'L' || text_ends_with(line->text, "true") ||
           text_ends_with(line->text, "false");
}

bool unframe(struct framing *framing, struct queue *queue, uint32_t index) {
    struct slot *slot = queue_slot(queue, index);
    struct position here = {framing, queue, index, slot};
    uint32_t cut = 0;
    if (framing->current.length || slot->anchor.offset)
        cut = slot->anchor.kind ? cut_before_anchor(&here) : cut_without_anchor(&here);
    if (!cut && !slot->anchor.kind && slot->line.length &&
        slot->line.text[slot->line.length - 1] == '-')
        cut = cut_before_rule(&here);
    if (cut == NO_INDEX)
        return false;
    if (cut) {
        slot->line.text += cut;
        slot->line.length -= cut;
        slot->cut = cut;
        remove_border(slot);
        slot->line.dashes = leading_dashes(slot->line.text, slot->line.length);
    }
    bool blank = !slot->anchor.kind && is_blank_text(slot->line.text);
    if ((blank && slot->had_bar) || ((blank || framing->double_spaced) && is_spacing(&here, blank)))
        return false;
    if (slot->anchor.kind == ANCHOR_TITLE || (slot->anchor.kind && cut == slot->anchor.offset)) {
        framing->last_kind = slot->anchor.kind;
        framing->since_anchor = 0;
        framing->in_error =
            text_starts_with(slot->line.text, "An Error") && !strstr(slot->line.text, " -- ");
        framing->literal_closed =
            slot->anchor.kind == ANCHOR_ITEM && closes_its_literal(&slot->line);
    } else {
        framing->since_anchor++;
    }
    return true;
}

uint32_t count_unframed(const struct framing *framing, struct queue *queue, uint32_t index) {
    if (framing->last_kind != ANCHOR_STEP || framing->since_anchor || framing->current.length ||
        framing->double_spaced)
        return 0;
    uint32_t end = index;
    while (end < queue->count && queue_slot(queue, end)->anchor.kind == ANCHOR_STEP &&
           queue_slot(queue, end)->is_clean)
        end++;
    return end - index;
}
