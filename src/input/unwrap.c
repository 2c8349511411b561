#include "input/unwrap.h"

#include "input/terminal.h"

void unwrapper_init(struct unwrapper *unwrapper, struct arena *arena, const struct input *input,
                    struct diagnostics *diagnostics) {
    *unwrapper = (struct unwrapper){0};
    splitter_init(&unwrapper->splitter, arena, input, diagnostics);
    quoted_init(&unwrapper->quoted, arena);
}

static void clean(struct piece *piece) {
    if (!piece->plain)
        remove_controls(piece);
    piece->anchor = find_anchor(piece->text, MAX_PREFIX);
    bool intact = piece->plain && piece->anchor.kind && !piece->anchor.offset;
    if (!intact && remove_progress_bars(piece))
        piece->anchor = find_anchor(piece->text, MAX_PREFIX);
}

/* Inside a dump, text that looks like JSON or HTML is a literal and stays as it is. */
static bool may_be_literal(const struct unwrapper *unwrapper, const struct piece *piece) {
    return unwrapper->literal_reach && piece->anchor.kind != ANCHOR_TITLE;
}

/* The next line of the input, or of the JSON strings in it. */
static bool next_unquoted(struct unwrapper *unwrapper, struct piece *piece) {
    struct quoted *quoted = &unwrapper->quoted;
    for (;;) {
        if ((quoted->active || unwrapper->holding) && quoted_next(quoted, piece)) {
            clean(piece);
            return true;
        }
        if (unwrapper->holding) {
            unwrapper->holding = false;
            *piece = unwrapper->held;
            return piece->text != NULL;
        }
        bool found = splitter_next(&unwrapper->splitter, piece);
        if (found)
            clean(piece);
        if (found && (quoted->active || !may_be_literal(unwrapper, piece)) &&
            quoted_take(quoted, piece))
            continue;
        if (!quoted->active)
            return found;
        quoted_finish(quoted);
        unwrapper->held = found ? *piece : (struct piece){0};
        unwrapper->holding = true;
    }
}

bool unwrapper_next(struct unwrapper *unwrapper, struct piece *piece) {
    struct joined *joined = &unwrapper->joined;
    if (!joined->rest) {
        if (!next_unquoted(unwrapper, piece))
            return false;
        if ((may_be_literal(unwrapper, piece) && !joined_is_in_html(joined)) ||
            !joined_take(joined, piece)) {
            if (holds_literals(piece->anchor.kind))
                unwrapper->literal_reach = LITERAL_REACH;
            else if (piece->anchor.kind)
                unwrapper->literal_reach = 0;
            else if (unwrapper->literal_reach)
                unwrapper->literal_reach--;
            return true;
        }
        unwrapper->literal_reach = 0;
    }
    joined_next(joined, piece);
    clean(piece);
    return true;
}
