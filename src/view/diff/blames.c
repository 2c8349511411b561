/* The failures of a check by the line that they point at, for the reader of a pull request. */
#include "base/symbols.h"
#include "base/text.h"
#include "view/diff/check_report.h"

/* The worst of each file first, so that a limit on their number leaves out no file. */
static int worst_first(const void *left, const void *right) {
    const struct blame *a = left, *b = right;
    const struct check_message *first = a->messages.items[0], *second = b->messages.items[0];
    if (a->rank != b->rank)
        return ORDER(a->rank, b->rank);
    if (first->level != second->level)
        return ORDER(first->level, second->level);
    return first->weight != second->weight ? ORDER(second->weight, first->weight)
                                           : ORDER(a->file, b->file);
}

blame_vec blames_of(struct arena *arena, const check_report *report) {
    blame_vec blames = {0};
    struct symbols locations;
    index_vec blame_at = {0}; /* by symbol */
    locations = symbols_create(arena);
    VEC_EACH (file, *report) {
        uint32_t rank = 0;
        VEC_EACH (message, file->messages) {
            if (message->level == CHECK_NOTE)
                continue;
            struct blame blame = {file, message->source.path ? message->source.path : file->name,
                                  message->source.path ? message->source.line : message->line};
            const char *location =
                arena_format(arena, "%td %u %s", file - report->items, blame.line, blame.path);
            symbol key = symbols_add(&locations, location);
            while (blame_at.count <= key)
                VEC_PUSH(arena, blame_at, NO_INDEX);
            if (blame_at.items[key] == NO_INDEX) {
                blame_at.items[key] = blames.count;
                blame.rank = rank++;
                VEC_PUSH(arena, blames, blame);
            }
            VEC_PUSH(arena, blames.items[blame_at.items[key]].messages, message);
        }
    }
    VEC_SORT(blames, worst_first);
    return blames;
}

const char *blame_text(struct arena *arena, const struct blame *blame,
                       const struct check_message *message) {
    if (message->level == CHECK_ERROR) {
        const char *location = blame->line
                                   ? arena_format(arena, "%s:%u: ", blame->path, blame->line)
                                   : arena_format(arena, "%s: ", blame->path);
        return message->text + (text_starts_with(message->text, location) ? strlen(location) : 0);
    }
    if (message->source.path && !text_equal(blame->path, blame->file->name))
        return arena_format(arena, "%s (as %s uses it)", message->text, blame->file->name);
    return message->location && !message->source.path
               ? arena_format(arena, "%s (%s)", message->text, message->location)
               : message->text;
}
