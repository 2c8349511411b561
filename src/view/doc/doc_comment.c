/* The words of a comment on a page. */
#include "view/doc/doc_page.h"

/* The next run of exactly `length` backticks, or NULL. */
static const char *closing_ticks(const char *text, size_t length) {
    for (; (text = strchr(text, '`')); text += strspn(text, "`"))
        if (strspn(text, "`") == length)
            return text;
    return NULL;
}

static phrase_vec phrases_of(struct arena *arena, const char *text) {
    phrase_vec phrases = {0};
    for (const char *open; (open = strchr(text, '`'));) {
        size_t ticks = strspn(open, "`");
        const char *code = open + ticks, *close = closing_ticks(code, ticks);
        if (!close)
            break;
        if (open > text)
            VEC_PUSH(arena, phrases,
                     (struct phrase){arena_copy(arena, text, (size_t)(open - text))});
        VEC_PUSH(arena, phrases,
                 (struct phrase){arena_copy(arena, code, (size_t)(close - code)), .is_code = true});
        text = close + ticks;
    }
    if (*text)
        VEC_PUSH(arena, phrases, (struct phrase){text});
    return phrases;
}

void table_comment(struct table *table, const char *text) {
    phrase_vec phrases = phrases_of(table->arena, text);
    table_phrases(table, phrases.items, phrases.count);
}

/* Formats number a list by themselves, so a number that they would not give stays in the text. */
static void describe_list(struct document *document, const struct paragraph *items, size_t count) {
    struct arena *arena = document->arena;
    bool counts_up = true;
    uint32_t outermost = 0;
    for (size_t at = 0; at < count; at++)
        if (!items[at].depth)
            counts_up &= items[at].number && strtoul(items[at].number, NULL, 10) == ++outermost;
    struct list_item *list = NEW_ARRAY(arena, struct list_item, count);
    for (size_t at = 0; at < count; at++) {
        bool is_numbered = counts_up && outermost > 1 && !items[at].depth;
        const char *text = items[at].number && !is_numbered
                               ? arena_format(arena, "%s %s", items[at].number, items[at].text)
                               : items[at].text;
        list[at] = (struct list_item){phrases_of(arena, text), items[at].depth, is_numbered};
    }
    if (count == 1 && items->number)
        document_prose(document, list->phrases.items, list->phrases.count);
    else
        document_list(document, list, count);
}

void describe_paragraphs(struct document *document, paragraph_vec paragraphs) {
    for (uint32_t at = 0, end; at < paragraphs.count; at = end) {
        const struct paragraph *first = &paragraphs.items[at];
        end = at + 1;
        if (first->kind == PARAGRAPH_LAID_OUT) {
            document_code(document, first->text);
        } else if (first->kind == PARAGRAPH_PROSE) {
            phrase_vec phrases = phrases_of(document->arena, first->text);
            document_prose(document, phrases.items, phrases.count);
        } else {
            while (end < paragraphs.count && paragraphs.items[end].kind == PARAGRAPH_ITEM)
                end++;
            describe_list(document, first, end - at);
        }
    }
}
