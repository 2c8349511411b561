/* Finds the prefix that a dump's lines share, from what stands before their anchors. */
#include "input/queue.h"

/* How far to look for a line that confirms a prefix. */
enum { NEIGHBOURHOOD = 4 };

static const struct slot *ahead(struct framing *framing, uint32_t distance) {
    return queue_at(framing->queue, framing->queue->framed + distance);
}

static struct span prefix_of(const struct slot *slot) {
    return (struct span){slot->line.text, slot->anchor.offset};
}

/* Indentation and quoting marks, without any word or number. */
static bool prefix_is_bare(struct span prefix) {
    for (uint32_t at = 0; at < prefix.length; at++)
        if (is_letter_or_digit(prefix.text[at]) || prefix.text[at] == '-')
            return false;
    return true;
}

/* Whether more than words and blanks set it off, so that prose is unlikely to have its shape. */
static bool prefix_has_punctuation(struct span prefix) {
    for (uint32_t at = 0; at < prefix.length; at++)
        if (!is_letter_or_digit(prefix.text[at]) && !is_space_or_tab(prefix.text[at]))
            return true;
    return false;
}

/* Whether exactly this prefix stands before the line's anchor. */
static bool frames(struct span prefix, const struct slot *slot, enum likeness likeness) {
    return slot->anchor.kind &&
           prefix_match(prefix, slot->line.text, likeness) == slot->anchor.offset;
}

static struct span copy_to(char *buffer, struct span prefix) {
    return (struct span){memcpy(buffer, prefix.text, prefix.length), prefix.length};
}

static void adopt(struct framing *framing, struct span prefix) {
    const struct slot *slot = framing->slot;
    bool renamed =
        !frames(framing->current, slot, SAME_WORDS) && frames(framing->current, slot, SAME_SHAPE);
    if (slot->anchor.kind == ANCHOR_TITLE) {
        framing->interrupted =
            renamed ? copy_to(framing->interrupted_text, framing->current) : (struct span){0};
        framing->words_vary = false;
    } else if (renamed && framing->interrupted.length && !framing->warned &&
               frames(framing->interrupted, slot, SAME_WORDS)) {
        framing->warned = true;
        warn_at(framing->diagnostics, slot->line.number,
                "the output of several programs is interleaved; pick one prefix with grep");
    } else {
        framing->words_vary = renamed;
    }
    framing->current = copy_to(framing->current_text, prefix);
}

/* A literal can imitate anything. It gives itself away when the dump goes on as before, right
 * after the operand's type. */
static bool is_inside_literal(struct framing *framing) {
    if (!holds_literals(framing->last_kind) || framing->literal_closed ||
        framing->since_anchor > LITERAL_REACH)
        return false;
    const char *type = framing->last_kind == ANCHOR_ITEM ? "·SCALAR·" : ".SCALAR.STRING";
    const struct slot *previous = framing->slot, *next;
    for (uint32_t distance = 1; distance < LITERAL_REACH; distance++, previous = next) {
        next = ahead(framing, distance);
        if (!next || (next->anchor.kind == ANCHOR_TITLE))
            return false;
        if (frames(framing->current, next, SAME_WORDS))
            return strstr(previous->line.text, type) != NULL;
    }
    return false;
}

static const struct slot *next_anchored(struct framing *framing) {
    const struct slot *next = ahead(framing, 1);
    for (uint32_t distance = 2; next && !next->anchor.kind; distance++)
        next = distance < NEIGHBOURHOOD ? ahead(framing, distance) : NULL;
    return next;
}

/* Whether the lines that follow have this line's prefix too. */
static bool is_shared(struct framing *framing) {
    struct span own = prefix_of(framing->slot);
    const struct slot *next = ahead(framing, 1), *anchored = next_anchored(framing);
    if (anchored && frames(own, anchored, SAME_SHAPE))
        return true;
    return next && !next->anchor.kind && prefix_match(own, next->line.text, SAME_WORDS) != NO_INDEX;
}

/* As in print("trace: " + lineage(X)), where only the first line has something before it. */
static bool leads_a_dump(struct framing *framing) {
    const struct slot *slot = framing->slot, *next = ahead(framing, 1);
    if (!holds_literals(slot->anchor.kind))
        return false;
    return (next && next->anchor.kind == slot->anchor.kind) ||
           (slot->anchor.kind == ANCHOR_ITEM && strstr(slot->line.text, "·"));
}

/* What to cut from an anchored line that the current prefix does not frame. `matched` is how much
 * of it that prefix covers. */
static uint32_t reconsider(struct framing *framing, uint32_t matched) {
    const struct slot *slot = framing->slot;
    struct span own = prefix_of(slot);
    bool extends = matched < own.length;
    if (extends && is_inside_literal(framing))
        return matched;
    const struct slot *body = slot->anchor.kind == ANCHOR_TITLE ? next_anchored(framing) : NULL;
    if (body && body->anchor.kind != ANCHOR_TITLE) {
        /* A logger writes only before the title, so the line after it knows better. */
        uint32_t shared = prefix_match(prefix_of(body), slot->line.text, SAME_WORDS);
        if (shared <= own.length) {
            adopt(framing, prefix_of(body));
            return shared;
        }
    }
    bool in_dump = framing->last_kind && framing->since_anchor < NEIGHBOURHOOD;
    if (extends && in_dump && slot->anchor.kind == ANCHOR_COUNTER &&
        framing->last_kind == ANCHOR_COUNTER && !prefix_has_punctuation(own) && !is_shared(framing))
        return matched; /* a longer label that ends like a known one */
    if (prefix_is_bare(own) || is_shared(framing) ||
        (in_dump && !extends && slot->anchor.kind != ANCHOR_TITLE)) {
        adopt(framing, own);
        return slot->anchor.offset;
    }
    if (body && body->anchor.offset) /* both have a prefix, if not the same */
        return slot->anchor.offset;
    return leads_a_dump(framing) ? slot->anchor.offset : extends ? matched : 0;
}

static uint32_t cut_before_anchor(struct framing *framing) {
    uint32_t matched = prefix_match(framing->current, framing->slot->line.text, SAME_WORDS);
    if (matched != framing->slot->anchor.offset)
        return reconsider(framing, matched);
    if (matched != framing->current.length) /* its last blanks have changed */
        framing->current = copy_to(framing->current_text, prefix_of(framing->slot));
    return matched;
}

/* NO_INDEX for a line that another container or logger wrote between the dump's. */
static uint32_t cut_without_anchor(struct framing *framing) {
    struct span current = framing->current;
    const char *text = framing->slot->line.text;
    uint32_t matched = prefix_match(current, text, framing->words_vary ? SAME_SHAPE : SAME_WORDS);
    if (matched != NO_INDEX)
        return matched;
    if (!prefix_has_punctuation(current) || prefix_match(current, text, SAME_SHAPE) == NO_INDEX)
        return 0;
    const struct slot *next;
    for (uint32_t distance = 1; distance < LITERAL_REACH && framing->since_anchor < LITERAL_REACH &&
                                (next = ahead(framing, distance));
         distance++)
        if (prefix_match(current, next->line.text, SAME_WORDS) != NO_INDEX)
            return NO_INDEX;
    return 0;
}

/* The rule above "CPLAN:" may come before its prefix is known. */
static uint32_t cut_before_rule(struct framing *framing) {
    const struct slot *title = ahead(framing, 1);
    if (!title || title->anchor.kind != ANCHOR_TITLE)
        return 0;
    const char *text = framing->slot->line.text;
    return (uint32_t)(past_prefix(prefix_of(title), text) - text);
}

static bool continues_a_dump(const struct slot *slot) {
    return slot && (slot->anchor.kind ? slot->anchor.kind != ANCHOR_TITLE
                                      : text_starts_with(slot->line.text, "--"));
}

/* The line `distance` ahead, if an empty line stands before it. */
static const struct slot *after_blank(struct framing *framing, uint32_t distance) {
    const struct slot *slot = ahead(framing, distance);
    if (!slot || distance == 1)
        return slot;
    const char *before = ahead(framing, distance - 1)->line.text;
    return *skip_indent(past_prefix(framing->current, before)) ? NULL : slot;
}

static const char *anchor_text(const struct slot *slot) {
    return slot && slot->anchor.kind ? slot->line.text + slot->anchor.offset : "";
}

/* Traces of one value each stand between empty lines too, but none is one operation by itself. */
static bool spaces_a_trace(struct framing *framing) {
    enum { MOST_VALUES = 64 };
    for (uint32_t distance = 1; distance < 2 * MOST_VALUES; distance += 2) {
        const struct slot *next = after_blank(framing, distance);
        if (!next || next->anchor.kind != ANCHOR_ITEM)
            return false;
        if (strchr("ID", item_letter(anchor_text(next))))
            return true;
    }
    return false;
}

/* Up to three lines introduce a code-generation plan, and its title has a rule right below it. */
static bool spaces_a_preamble(struct framing *framing) {
    for (uint32_t distance = 1; distance <= 5 && after_blank(framing, distance); distance += 2)
        if (text_starts_with(anchor_text(ahead(framing, distance)), "CPLAN: "))
            return after_blank(framing, distance + 2) != NULL;
    return false;
}

/* Mail programs and trackers can put an empty line after each line, where SystemDS has none. */
static bool starts_double_spacing(struct framing *framing) {
    if (spaces_a_preamble(framing))
        return true;
    if (framing->since_anchor || !framing->last_kind)
        return false;
    if (framing->last_kind == ANCHOR_ITEM)
        return framing->literal_closed && spaces_a_trace(framing);
    /* After a step, dashes without an anchor may be a literal's. */
    const struct slot *next = ahead(framing, 1);
    return framing->in_error ||
           (continues_a_dump(next) && (next->anchor.kind || framing->last_kind != ANCHOR_STEP) &&
            continues_a_dump(after_blank(framing, 3)));
}

static bool is_spacing(struct framing *framing, bool blank) {
    if (!framing->double_spaced && blank && starts_double_spacing(framing))
        framing->double_spaced = framing->blank_expected = true;
    if (!framing->double_spaced)
        return false;
    bool expected = framing->blank_expected;
    framing->blank_expected = !expected;
    framing->double_spaced = blank || !expected;
    return expected && blank;
}

/* Takes the prefix off the line. Returns false if it is no part of the output at all. */
static bool unframe(struct framing *framing) {
    struct slot *slot = framing->slot;
    uint32_t cut = 0;
    if (framing->current.length || slot->anchor.offset)
        cut = slot->anchor.kind ? cut_before_anchor(framing) : cut_without_anchor(framing);
    if (!cut && !slot->anchor.kind && slot->line.length &&
        slot->line.text[slot->line.length - 1] == '-')
        cut = cut_before_rule(framing);
    if (cut == NO_INDEX)
        return false;
    if (cut) {
        slot->line.text += cut;
        slot->line.length -= cut;
        slot->cut = cut;
        remove_border(slot);
        slot->line.dashes = leading_dashes(slot->line.text, slot->line.length);
    }
    bool blank = !slot->anchor.kind && !*skip_indent(slot->line.text);
    if ((blank && slot->had_bar) ||
        ((blank || framing->double_spaced) && is_spacing(framing, blank)))
        return false;
    if (slot->anchor.kind == ANCHOR_TITLE || (slot->anchor.kind && cut == slot->anchor.offset)) {
        framing->last_kind = slot->anchor.kind;
        framing->since_anchor = 0;
        framing->in_error =
            text_starts_with(slot->line.text, "An Error") && !strstr(slot->line.text, " -- ");
        framing->literal_closed = slot->anchor.kind == ANCHOR_ITEM &&
                                  (item_letter(slot->line.text) != 'L' ||
                                   ends_with_any(slot->line.text, WORD_LIST("true", "false")));
    } else {
        framing->since_anchor++;
    }
    return true;
}

/* Passes the lines, of those already read, that unframe() would leave as they are. */
static void pass_clean_steps(const struct framing *framing, struct queue *queue) {
    if (framing->last_kind != ANCHOR_STEP || framing->since_anchor || framing->current.length ||
        framing->double_spaced)
        return;
    uint32_t end = queue->framed;
    while (end < queue->count && queue_slot(queue, end)->anchor.kind == ANCHOR_STEP &&
           queue_slot(queue, end)->is_clean)
        end++;
    queue->framed = end;
}

const struct slot *framed_at(struct framing *framing, uint32_t index) {
    struct queue *queue = framing->queue;
    while (queue->framed <= index) {
        const struct slot *slot = framing->slot = queue_at(queue, queue->framed);
        if (!slot)
            return NULL;
        if (!framing->first_anchor) {
            framing->first_anchor = slot->anchor.kind ? slot->line.number : 0;
            framing->has_text = framing->has_text || *skip_indent(slot->line.text);
        }
        if (!unframe(framing)) {
            queue_remove(queue, queue->framed);
            continue;
        }
        if (!slot->is_clean)
            remove_markup(&framing->markup, queue);
        queue->framed++;
        pass_clean_steps(framing, queue);
    }
    return queue_slot(queue, index);
}
