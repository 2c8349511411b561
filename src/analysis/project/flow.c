#include "analysis/project/flow.h"

#include "base/map.h"
#include "base/text.h"

enum {
    FEW_STEPS = 7,
    MOST_STEPS = 12,
    MOST_MERGED_ONE_BY_ONE = 400,
    MOST_ORIGINS = 6,
    MOST_NAMES = 8
};
/* What it costs to merge two neighbours, in statements. */
enum { GAP_COST = 4, REMARK_COST = 4, CONTROL_COST = 6, CALL_COST = 24 };

struct marks {
    bool is_output, prints, reaches_output, has_input;
};

/* Its nodes are the accesses, and then each outermost statement. */
struct builder {
    struct arena *arena;
    const struct project_file *file;
    access_vec accesses;
    const struct symbols *builtins;
    struct flow flow;
    VEC(struct marks) marks;
    struct symbols variables;
    VEC(index_vec) origins; /* by variable: the nodes that may have set it */
    uint32_t next_call, next_access;
};

static void add_name(struct arena *arena, string_vec *names, const char *name) {
    VEC_EACH (earlier, *names)
        if (text_equal(*earlier, name))
            return;
    if (names->count < MOST_NAMES)
        VEC_PUSH(arena, *names, name);
}

static uint32_t add_node(struct builder *builder, struct flow_node node) {
    VEC_PUSH(builder->arena, builder->flow.nodes, node);
    VEC_PUSH(builder->arena, builder->marks, (struct marks){0});
    return builder->flow.nodes.count - 1;
}

static void add_edge(struct builder *builder, uint32_t from, uint32_t to, const char *variable) {
    struct flow_edge edge = {from, to};
    if (variable)
        VEC_PUSH(builder->arena, edge.variables, variable);
    if (from != to)
        VEC_PUSH(builder->arena, builder->flow.edges, edge);
}

static index_vec *origins_of(struct builder *builder, const char *variable) {
    symbol name = symbols_add(&builder->variables, variable);
    while (builder->origins.count <= name)
        VEC_PUSH(builder->arena, builder->origins, (index_vec){0});
    return &builder->origins.items[name];
}

static void connect(struct builder *builder, uint32_t access, uint32_t node, const char *variable) {
    if (builder->accesses.items[access].access->writes)
        add_edge(builder, node, access, variable);
    else
        add_edge(builder, access, node, variable);
}

static void add_calls(struct builder *builder, uint32_t statement, uint32_t node) {
    const struct dml_file *dml = builder->file->dml;
    for (; builder->next_call < dml->calls.count; builder->next_call++) {
        const struct dml_call *call = &dml->calls.items[builder->next_call];
        struct routine callee = builder->file->callees[builder->next_call];
        string_vec *calls = &builder->flow.nodes.items[node].calls;
        if (call->statement > statement)
            break;
        if (call->statement < statement)
            continue;
        builder->marks.items[node].prints |= text_equal(call->name, "print");
        if (callee.file || strstr(call->name, "::") ||
            symbols_find(builder->builtins, call->name, strlen(call->name)))
            add_name(builder->arena, calls, call->name);
        for (uint32_t at = 0; callee.file && at < builder->accesses.count; at++)
            if (builder->accesses.items[at].call == builder->next_call)
                connect(builder, at, node, NULL);
    }
}

/* Returns the access that the statement consists of, or else `node`. */
static uint32_t add_accesses(struct builder *builder, uint32_t statement, uint32_t node) {
    uint32_t own = links_of((struct routine){builder->file, NO_INDEX})->accesses.count;
    for (; builder->next_access < own; builder->next_access++) {
        const struct dml_access *access = builder->accesses.items[builder->next_access].access;
        if (access->statement > statement)
            break;
        if (access->statement == statement && access->is_whole_statement)
            return builder->next_access++;
        if (access->statement == statement)
            connect(builder, builder->next_access, node, NULL);
    }
    return node;
}

static void add_statement(struct builder *builder, uint32_t index, uint32_t node) {
    const struct dml_statement *statement = &builder->file->dml->statements.items[index];
    builder->flow.nodes.items[node].last = index;
    add_calls(builder, index, node);
    node = add_accesses(builder, index, node);
    VEC_EACH (use, statement->uses) {
        const index_vec *origins = origins_of(builder, *use);
        bool is_read = node < builder->accesses.count && !builder->marks.items[node].is_output;
        for (uint32_t at = 0; !is_read && at < origins->count; at++)
            add_edge(builder, origins->items[at], node, *use);
    }
    VEC_EACH (target, statement->targets) {
        index_vec *origins = origins_of(builder, *target);
        bool passes_on = false;
        VEC_EACH (use, statement->uses)
            passes_on |= text_equal(*use, *target);
        if (statement->always_runs || passes_on)
            origins->count = 0;
        origins->count -=
            origins->count == MOST_ORIGINS || (origins->count && VEC_LAST(*origins) == node);
        VEC_PUSH(builder->arena, *origins, node);
    }
}

/* Edges come in the program's order, but for those of called functions and loops: hence rounds. */
static void mark_paths(struct builder *builder) {
    struct marks *marks = builder->marks.items;
    const struct flow_edge *edges = builder->flow.edges.items;
    bool writes = false, has_paths = false;
    VEC_EACH (mark, builder->marks)
        writes |= mark->is_output;
    builder->flow.ends_in_prints = !writes;
    VEC_EACH (mark, builder->marks)
        mark->reaches_output = writes ? mark->is_output : mark->prints;
    for (int round = 0; round < 2; round++) {
        for (uint32_t at = 0, count = builder->flow.edges.count; at < count; at++) {
            const struct flow_edge *forward = &edges[at], *backward = &edges[count - 1 - at];
            marks[forward->to].has_input |= marks[forward->from].has_input;
            marks[backward->from].reaches_output |= marks[backward->to].reaches_output;
        }
    }
    VEC_EACH (mark, builder->marks)
        has_paths |= mark->has_input && mark->reaches_output;
    for (uint32_t at = 0; at < builder->marks.count; at++)
        marks[at].has_input |=
            !has_paths || marks[at].is_output || builder->flow.nodes.items[at].calls.count;
}

static uint32_t merge_cost(const struct builder *builder, const struct flow_node *a,
                           const struct flow_node *b) {
    const struct dml_statement *first = &builder->file->dml->statements.items[a->first];
    const struct dml_statement *second = &builder->file->dml->statements.items[b->first];
    return a->parts + b->parts + GAP_COST * second->follows_gap +
           REMARK_COST * (second->remark != NULL) +
           CONTROL_COST * (first->is_control + second->is_control) +
           CALL_COST * ((a->calls.count > 0) + (b->calls.count > 0));
}

static void absorb(struct arena *arena, struct flow_node *node, const struct flow_node *next) {
    node->last = next->last;
    node->parts += next->parts;
    VEC_EACH (call, next->calls)
        add_name(arena, &node->calls, *call);
}

/* Only neighbours merge, so that no cycle arises. */
static void add_steps(const struct builder *builder, struct flow *flow, index_vec kept,
                      uint32_t *image) {
    uint32_t base = flow->nodes.count, chunk = kept.count / MOST_MERGED_ONE_BY_ONE + 1;
    for (uint32_t at = 0; at < kept.count; at++)
        if (at % chunk)
            absorb(builder->arena, &VEC_LAST(flow->nodes),
                   &builder->flow.nodes.items[kept.items[at]]);
        else
            VEC_PUSH(builder->arena, flow->nodes, builder->flow.nodes.items[kept.items[at]]);
    struct flow_node *nodes = flow->nodes.items;
    for (; flow->nodes.count > base + FEW_STEPS; flow->nodes.count--) {
        uint32_t best = base;
        for (uint32_t at = base; at + 1 < flow->nodes.count; at++)
            if (merge_cost(builder, &nodes[at], &nodes[at + 1]) <
                merge_cost(builder, &nodes[best], &nodes[best + 1]))
                best = at;
        if (flow->nodes.count <= base + MOST_STEPS &&
            merge_cost(builder, &nodes[best], &nodes[best + 1]) >= CONTROL_COST)
            break;
        absorb(builder->arena, &nodes[best], &nodes[best + 1]);
        memmove(&nodes[best + 1], &nodes[best + 2], (flow->nodes.count - best - 2) * sizeof *nodes);
    }
    uint32_t step = base;
    VEC_EACH (node, kept) {
        step += builder->flow.nodes.items[*node].first > nodes[step].last;
        image[*node] = step;
    }
}

/* A file that is read, or written, in several places is one node. */
static void add_files(const struct builder *builder, struct flow *flow, uint32_t *image) {
    struct symbols names = symbols_create(builder->arena);
    for (uint32_t at = 0; at < builder->accesses.count; at++) {
        const struct file_access *found = &builder->accesses.items[at];
        if (!builder->marks.items[at].reaches_output || has_parameter(found->path))
            continue;
        image[at] = symbols_add(&names, arena_format(builder->arena, "%d%s", found->access->writes,
                                                     spell_text(builder->arena, found->path))) -
                    1;
        if (image[at] == flow->nodes.count)
            VEC_PUSH(builder->arena, flow->nodes, builder->flow.nodes.items[at]);
    }
}

static void add_edges(const struct builder *builder, struct flow *flow, const uint32_t *image) {
    struct map edge_of = {.arena = builder->arena};
    VEC_EACH (edge, builder->flow.edges) {
        uint32_t from = image[edge->from], to = image[edge->to];
        if (from == NO_INDEX || to == NO_INDEX || from == to)
            continue;
        uint32_t index = map_get(&edge_of, map_pair(from, to));
        if (index >= flow->edges.count) {
            index = flow->edges.count;
            map_put(&edge_of, map_pair(from, to), index);
            VEC_PUSH(builder->arena, flow->edges, (struct flow_edge){from, to});
        }
        VEC_EACH (variable, edge->variables)
            add_name(builder->arena, &flow->edges.items[index].variables, *variable);
    }
}

/* In a crowded picture, an edge into a step goes if another way leads there. Those from files
 * stay while they are few. */
static void thin_out(struct arena *arena, struct flow *flow, uint32_t first_step) {
    if (2 * flow->edges.count <= 3 * flow->nodes.count)
        return;
    /* For each node, a bit per step: those that it leads to, and those that it reaches later. */
    uint32_t *next = NEW_ARRAY(arena, uint32_t, flow->nodes.count);
    uint32_t *later = NEW_ARRAY(arena, uint32_t, flow->nodes.count);
    VEC_EACH (edge, flow->edges)
        next[edge->from] |= edge->to >= first_step ? 1U << (edge->to - first_step) : 0;
    for (uint32_t node = flow->nodes.count; node-- > 0;)
        for (uint32_t step = first_step; step < flow->nodes.count; step++)
            later[node] |= next[node] >> (step - first_step) & 1 ? next[step] | later[step] : 0;
    uint32_t kept = 0;
    VEC_EACH (edge, flow->edges)
        if (edge->to < first_step || (edge->from < first_step && first_step <= FEW_STEPS) ||
            !(later[edge->from] >> (edge->to - first_step) & 1))
            flow->edges.items[kept++] = *edge;
    flow->omits_edges = kept < flow->edges.count;
    flow->edges.count = kept;
}

struct flow find_flow(struct arena *arena, const struct project_file *file, access_vec accesses,
                      const struct symbols *builtins) {
    struct builder builder = {arena, file, accesses, builtins};
    builder.variables = symbols_create(arena);
    VEC_EACH (found, accesses) {
        add_node(&builder, (struct flow_node){found});
        VEC_LAST(builder.marks) =
            (struct marks){.is_output = found->access->writes, .has_input = !found->access->writes};
    }
    uint32_t node = NO_INDEX;
    for (uint32_t at = 0; at < file->dml->statements.count; at++) {
        const struct dml_statement *statement = &file->dml->statements.items[at];
        if (statement->function != NO_INDEX)
            continue;
        if (!statement->is_nested || node == NO_INDEX)
            node = add_node(&builder, (struct flow_node){.first = at, .parts = 1});
        add_statement(&builder, at, node);
    }
    mark_paths(&builder);
    index_vec kept = {0};
    for (uint32_t at = accesses.count; at < builder.marks.count; at++)
        if (builder.marks.items[at].has_input && builder.marks.items[at].reaches_output)
            VEC_PUSH(arena, kept, at);
    struct flow flow = {.ends_in_prints = builder.flow.ends_in_prints};
    uint32_t *image = arena_indices(arena, builder.marks.count + 1);
    add_files(&builder, &flow, image);
    uint32_t first_step = flow.nodes.count;
    add_steps(&builder, &flow, kept, image);
    add_edges(&builder, &flow, image);
    thin_out(arena, &flow, first_step);
    return flow;
}
