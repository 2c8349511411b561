/* A record's tree, with blocks and branches left out and operations merged into their lines. */
#include "view/record/record_view.h"

enum { NAME_WIDTH = 80 };

struct frame {
    const char *name;
    struct location location;
    uint32_t depth, parent;
    double seconds;
    uint32_t below, next_place; /* frames at any depth, and where its next child goes in preorder */
};

struct stacking {
    struct arena *arena;
    const struct line_times *times;
    VEC(struct frame) frames; /* each after its parent */
    struct symbols names;
    struct map children;
    const char **line_names;
};

static uint32_t child_named(struct stacking *stacking, uint32_t parent, const char *name,
                            uint32_t line) {
    uint64_t key = map_pair(parent, symbols_add(&stacking->names, name));
    uint32_t child = 1 + map_number(&stacking->children, key);
    if (child == stacking->frames.count)
        VEC_PUSH(stacking->arena, stacking->frames,
                 (struct frame){name, stacking->times->lines.items[line].location,
                                stacking->frames.items[parent].depth + 1, parent});
    return child;
}

static const char *line_name(const struct stacking *stacking, uint32_t index) {
    const struct line_times *times = stacking->times;
    const struct line_time *line = &times->lines.items[index];
    const char *path = times->record->script->files.items[line->location.file].path;
    const char *text =
        text_on_one_line(stacking->arena, measured_text(times->record, line), NAME_WIDTH);
    return arena_format(stacking->arena, "%s:%u %s", path_name(path), line->location.first, text);
}

/* What a node stands on: its frame, and the line that this frame already tells. */
struct footing {
    uint32_t frame, line;
};

static struct footing footing_of(struct stacking *stacking, uint32_t at, struct footing outer) {
    const struct line_times *times = stacking->times;
    const struct timed_node *node = &times->record->nodes.items[at];
    uint32_t line = times->node_line[at];
    if (node->kind == TIMED_FUNCTION && !times->is_folded[node->parent]) {
        const char *name = arena_format(stacking->arena, "%s()", name_of_key(node->name));
        return (struct footing){child_named(stacking, outer.frame, name, line), line};
    }
    bool is_transparent = node->kind == TIMED_BLOCK || node->kind == TIMED_IF;
    if (!is_transparent && line != outer.line && times->lines.items[line].location.first) {
        const char **name = &stacking->line_names[line];
        *name = *name ? *name : line_name(stacking, line);
        outer = (struct footing){child_named(stacking, outer.frame, *name, line), line};
    }
    if (timed_is_wait(node->kind))
        outer.frame =
            child_named(stacking, outer.frame,
                        arena_format(stacking->arena, "[%s]", wait_title(node->kind)), line);
    return outer;
}

stack_frames record_stacks(struct arena *arena, const struct line_times *times) {
    const struct run_record *record = times->record;
    struct stacking stacking = {arena, times, .names = symbols_create(arena),
                                .children.arena = arena,
                                .line_names = NEW_ARRAY(arena, const char *, times->lines.count)};
    VEC_PUSH(arena, stacking.frames, (struct frame){"main", .seconds = times->node_seconds[0]});
    struct footing *footings = NEW_ARRAY(arena, struct footing, record->nodes.count);
    for (uint32_t at = 1; at < record->nodes.count; at++) {
        footings[at] = footing_of(&stacking, at, footings[record->nodes.items[at].parent]);
        stacking.frames.items[footings[at].frame].seconds += times->node_seconds[at];
    }
    struct frame *frames = stacking.frames.items;
    uint32_t count = stacking.frames.count;
    for (uint32_t at = count; at-- > 1;)
        frames[frames[at].parent].below += frames[at].below + 1;
    struct stack_frame *ordered = NEW_ARRAY(arena, struct stack_frame, count);
    VEC_EACH (frame, stacking.frames) {
        uint32_t place = frames[frame->parent].next_place;
        frames[frame->parent].next_place += frame->below + 1;
        frame->next_place = place + 1;
        ordered[place] = (struct stack_frame){frame->name, frame->depth, frame->seconds * 1e9,
                                              .file = frame->location.file, frame->location.first};
    }
    return (stack_frames){ordered, count};
}
