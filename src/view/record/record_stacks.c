/* A record's tree, with blocks and branches left out and operations merged into their lines. */
#include "base/text.h"
#include "systemds/names.h"
#include "view/record/record_view.h"

enum { NAME_WIDTH = 80 };

struct frame {
    const char *name;
    double seconds;
    struct location location;
    uint32_t depth, parent, first_child, last_child, next;
};

struct stacking {
    struct arena *arena;
    const struct line_times *times;
    VEC(struct frame) frames;
    struct symbols names;
    struct map children;
};

static uint32_t child_named(struct stacking *stacking, uint32_t parent, const char *name,
                            uint32_t line) {
    uint64_t key = map_pair(parent, symbols_add(&stacking->names, name));
    uint32_t child = map_get(&stacking->children, key);
    if (child != NO_INDEX)
        return child;
    child = stacking->frames.count;
    map_put(&stacking->children, key, child);
    VEC_PUSH(stacking->arena, stacking->frames,
             (struct frame){.name = name,
                            .location = stacking->times->lines.items[line].location,
                            .depth = stacking->frames.items[parent].depth + 1,
                            .parent = parent});
    struct frame *outer = &stacking->frames.items[parent];
    *(outer->last_child ? &stacking->frames.items[outer->last_child].next : &outer->first_child) =
        child;
    outer->last_child = child;
    return child;
}

static const char *line_name(const struct stacking *stacking, uint32_t index) {
    const struct line_times *times = stacking->times;
    const struct line_time *line = &times->lines.items[index];
    const char *path = times->record->script->files.items[line->location.file].path;
    const char *text = measured_text(times->record, line);
    return arena_format(stacking->arena, "%s:%u %s",
                        strrchr(path, '/') ? strrchr(path, '/') + 1 : path, line->location.first,
                        text_on_one_line(stacking->arena, text, NAME_WIDTH));
}

/* What a node stands on: its frame, and the line that this frame already tells. */
struct footing {
    uint32_t frame, line;
};

static struct footing footing_of(struct stacking *stacking, const char **line_names, uint32_t at,
                                 struct footing outer) {
    const struct line_times *times = stacking->times;
    const struct timed_node *node = &times->record->nodes.items[at];
    uint32_t line = times->node_line[at];
    if (node->kind == TIMED_FUNCTION && !times->is_folded[node->parent])
        return (struct footing){
            child_named(stacking, outer.frame,
                        arena_format(stacking->arena, "%s()", name_of_key(node->name)), line),
            line};
    bool is_transparent = node->kind == TIMED_BLOCK || node->kind == TIMED_IF;
    if (!is_transparent && line != outer.line && times->lines.items[line].location.first) {
        line_names[line] = line_names[line] ? line_names[line] : line_name(stacking, line);
        outer = (struct footing){child_named(stacking, outer.frame, line_names[line], line), line};
    }
    if (timed_is_wait(node->kind))
        outer.frame =
            child_named(stacking, outer.frame,
                        arena_format(stacking->arena, "[%s]", wait_title(node->kind)), line);
    return outer;
}

stack_frames record_stacks(struct arena *arena, const struct line_times *times) {
    const struct run_record *record = times->record;
    struct stacking stacking = {arena, times, .children.arena = arena};
    stacking.names = symbols_create(arena);
    VEC_PUSH(arena, stacking.frames,
             (struct frame){.name = "main", .seconds = times->node_seconds[0]});
    struct footing *footings = NEW_ARRAY(arena, struct footing, record->nodes.count);
    const char **line_names = NEW_ARRAY(arena, const char *, times->lines.count);
    for (uint32_t at = 1; at < record->nodes.count; at++) {
        footings[at] =
            footing_of(&stacking, line_names, at, footings[record->nodes.items[at].parent]);
        stacking.frames.items[footings[at].frame].seconds += times->node_seconds[at];
    }
    stack_frames ordered = {0};
    const struct frame *frames = stacking.frames.items;
    uint32_t at = 0;
    do {
        VEC_PUSH(arena, ordered,
                 (struct stack_frame){frames[at].name, frames[at].depth, frames[at].seconds * 1e9,
                                      .file = frames[at].location.file,
                                      .script_line = frames[at].location.first});
        uint32_t next = frames[at].first_child;
        for (; !next && at; at = frames[at].parent)
            next = frames[at].next;
        at = next;
    } while (at);
    return ordered;
}
