#include "view/profile_graph.h"

#include "base/text.h"
#include "base/units.h"

#define MINOR_SHARE 0.005

enum { ALWAYS_ROOM_FOR = 30 };

static const char *describe_share(struct arena *arena, double share, const void *context) {
    (void)context;
    return arena_format(arena, "%s in all", format_percent(share).text);
}

struct graph *fold_profile_graph(struct graph *graph, const struct profile_options *options,
                                 const char *noun) {
    uint32_t budget = options->max_nodes;
    if (!options->has_max_nodes && !options->all) {
        uint32_t major = 0;
        VEC_EACH (node, graph->nodes)
            major += node->importance >= MINOR_SHARE;
        uint32_t wanted = major + major / 4; /* with the folds beside them */
        wanted = wanted > ALWAYS_ROOM_FOR ? wanted : ALWAYS_ROOM_FOR;
        budget = wanted < budget ? wanted : budget;
    }
    return graph_fold(
        graph,
        (struct fold_rule){.max_nodes = budget, .noun = noun, .describe_amount = describe_share});
}

const char *fit_name(struct arena *arena, const char *name, size_t width) {
    name = text_printable(arena, name);
    if (text_width(name) <= width)
        return name;
    const char *close = strrchr(name, ')'), *open = close;
    for (size_t unmatched = 1; close && unmatched && open > name;) {
        open--;
        unmatched += (*open == ')') - (*open == '(');
    }
    if (open && open > name && close - open > 2)
        name = arena_format(arena, "%.*s(…%s", (int)(open - name), name, close);
    if (text_width(name) <= width)
        return name;
    /* Both ends tell names apart: a scope comes first, a clone's number or a module last. */
    const char *tail = name + strlen(name);
    for (size_t kept = 0; tail > name && kept < width / 4;)
        kept += (*--tail & 0xc0) != 0x80;
    return arena_format(arena, "%s%s", text_shorten(arena, name, width - text_width(tail)), tail);
}
