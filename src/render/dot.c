/* Graphs through Graphviz. No other file touches it; this one builds against 2.42 and 14. */
/* First, since Graphviz 14 defines and then undefines a PRINTF_LIKE of its own. */
#include <gvc.h>

#include "render/dot.h"

#include <dlfcn.h>

#include "config.h"
#include "render/palette.h"
#include "render/render.h"

enum {
    MAX_CLUSTERS = 400, /* agwrite() is quadratic in them */
    LARGE_GRAPH = 300,  /* nodes and edges, past which layout trades beauty for time */
    EDGE_COLUMNS = 32,
    ROW_COLUMNS = 112, /* of the titles that stand side by side in a sequence */
};

/* The context is never freed: in 2.42 the text plugin keeps a pointer into it, and the next layout
 * in the process would read freed memory. */
struct layout_engine {
    GVC_t *context;
};

/* A graph in cgraph's hands. Destroying `arena` releases it all. */
struct drawing {
    Agdisc_t discipline; /* first, so that open_ids() finds the drawing */
    Agiddisc_t ids;
    IDTYPE last_id;
    struct arena *arena;
    const struct graph *graph;
    const struct layout_point *sizes; /* of bare boxes without labels, or NULL */
    bool flat;                        /* too many clusters: they are named in the labels */
    Agraph_t *root, **clusters;
    Agnode_t **nodes;
    Agedge_t **edges;
    GVC_t *laid_out_by;
    char *rendered;
    size_t rendered_size;
};

/* cgraph's own ids are the addresses of names, and order follows them. Counting instead gives the
 * same output on every run; cgraph still keeps the names. */
static void *open_ids(Agraph_t *graph, Agdisc_t *discipline) {
    (void)graph;
    return discipline;
}

static long map_id(void *state, int kind, char *name, IDTYPE *id, int create) {
    (void)kind, (void)create;
    if (!name)
        *id = ++((struct drawing *)state)->last_id;
    return !name;
}

static void free_id(void *state, int kind, IDTYPE id) {
    (void)state, (void)kind, (void)id;
}

static char *print_id(void *state, int kind, IDTYPE id) {
    (void)state, (void)kind, (void)id;
    return NULL;
}

static void close_ids(void *state) {
    (void)state;
}

static void *checked(const struct drawing *drawing, void *made) {
    if (!made)
        arena_fail(drawing->arena, FAILURE_MEMORY, "out of memory in Graphviz");
    return made;
}

static void set_default(struct drawing *drawing, int kind, const char *name, const char *value) {
    checked(drawing, agattr(drawing->root, kind, (char *)name, (char *)value));
}

static Agsym_t *attribute(struct drawing *drawing, void *object, const char *name) {
    int kind = AGTYPE(object) == AGINEDGE ? AGEDGE : (int)AGTYPE(object);
    Agsym_t *known = agattr(drawing->root, kind, (char *)name, NULL);
    return known ? known : checked(drawing, agattr(drawing->root, kind, (char *)name, ""));
}

static void set(struct drawing *drawing, void *object, const char *name, const char *value) {
    Agsym_t *key = attribute(drawing, object, name);
    if (!text_equal(agxget(object, key), value))
        agxset(object, key, (char *)value);
}

static void set_number(struct drawing *drawing, void *object, const char *name, double value) {
    set(drawing, object, name, format_decimal(value, 2).text);
}

static void set_html_label(struct drawing *drawing, void *object, const char *label) {
    agxset(object, attribute(drawing, object, "label"),
           checked(drawing, agstrdup_html(drawing->root, (char *)label)));
}

static void set_tooltip(struct drawing *drawing, void *object, const char *text,
                        const char *fallback) {
    text = text ? text : fallback;
    if (text && !drawing->sizes)
        set(drawing, object, "tooltip", dot_tooltip(drawing->arena, text));
}

/* For each node. A round takes longer than the graph is large, so a huge one gets few. */
static const char *straightening_rounds(struct arena *arena, const struct graph *graph) {
    double share = (double)HUGE_GRAPH / (double)graph_size(graph);
    /* In thousandths, since %f follows the locale. */
    unsigned rounds = 1 + (unsigned)(3000 * share * share * share);
    return share >= 1 ? "3" : arena_format(arena, "%u.%03u", rounds / 1000, rounds % 1000);
}

static void set_defaults(struct drawing *drawing) {
    static const struct {
        int kind;
        const char *name, *value;
    } defaults[] = {
        {AGRAPH, "compound", "true"},    {AGRAPH, "labelloc", "t"},
        {AGRAPH, "labeljust", "l"},      {AGRAPH, "nodesep", "0.25"},
        {AGRAPH, "ranksep", "0.3"},      {AGRAPH, "pad", "0.25"},
        {AGRAPH, "tooltip", " "},        {AGNODE, "shape", "box"},
        {AGNODE, "margin", "0.12,0.05"}, {AGNODE, "width", "0.3"},
        {AGNODE, "height", "0.25"},      {AGNODE, "style", "filled,rounded"},
        {AGEDGE, "arrowsize", "0.7"},    {AGEDGE, "fontsize", "11"},
    };
    const struct graph *graph = drawing->graph;
    for (size_t at = 0; at < COUNT_OF(defaults); at++)
        set_default(drawing, defaults[at].kind, defaults[at].name, defaults[at].value);
    for (int kind = AGRAPH; kind <= AGEDGE; kind++)
        set_default(drawing, kind, "fontname", drawing->sizes ? "Courier" : FONT_FAMILY);
    if (drawing->sizes) {
        set_default(drawing, AGRAPH, "fontsize", "11");
        set_default(drawing, AGNODE, "fixedsize", "true");
        set_default(drawing, AGNODE, "label", "");
    }
    if (graph->left_to_right)
        set_default(drawing, AGRAPH, "rankdir", "LR");
    if (graph_size(graph) > LARGE_GRAPH) {
        set_default(drawing, AGRAPH, "nslimit", straightening_rounds(drawing->arena, graph));
        set_default(drawing, AGRAPH, "mclimit", "0.3");
    }
}

static void add_cluster(struct drawing *drawing, uint32_t index) {
    const struct graph_cluster *cluster = &drawing->graph->clusters.items[index];
    char *name = arena_format(drawing->arena, "cluster_%u", index);
    Agraph_t *drawn = checked(drawing, agsubg(drawing->clusters[cluster->parent], name, 1));
    drawing->clusters[index] = drawn;
    if (drawing->sizes) {
        /* With an empty line for the heads of arrows. */
        set(drawing, drawn, "label",
            arena_format(drawing->arena, "%s\\n ",
                         dot_plain_label(drawing->arena, cluster->title ? cluster->title : "",
                                         LAYOUT_LABEL_COLUMNS)));
        return;
    }
    set_html_label(drawing, drawn, dot_cluster_label(drawing->arena, cluster));
    set(drawing, drawn, "style",
        cluster->kind == CLUSTER_FUNCTION ? "filled"
        : cluster->kind == CLUSTER_BRANCH ? "filled,rounded,dashed"
                                          : "filled,rounded");
    set(drawing, drawn, "fillcolor", cluster_paint(cluster).fill);
    set(drawing, drawn, "color", cluster_paint(cluster).stroke);
    set_number(drawing, drawn, "penwidth", cluster->kind == CLUSTER_LOOP || cluster->mark ? 2 : 1);
    set_tooltip(drawing, drawn, cluster->tooltip, cluster->title ? cluster->title : " ");
}

static void add_clusters(struct drawing *drawing) {
    const struct graph *graph = drawing->graph;
    const bool *used = graph_used_clusters(drawing->arena, graph);
    uint32_t count = 0;
    for (uint32_t cluster = 1; cluster < graph->clusters.count; cluster++)
        count += used[cluster];
    drawing->flat = count > MAX_CLUSTERS;
    drawing->clusters[NO_CLUSTER] = drawing->root;
    for (uint32_t cluster = 1; cluster < graph->clusters.count && !drawing->flat; cluster++)
        if (used[cluster])
            add_cluster(drawing, cluster);
}

static char *node_name(struct drawing *drawing, uint32_t index) {
    const char *wanted = drawing->graph->nodes.items[index].name;
    char *name = wanted ? (char *)dot_name(drawing->arena, wanted) : NULL;
    for (unsigned attempt = 0; !name || agnode(drawing->root, name, 0); attempt++)
        name = attempt ? arena_format(drawing->arena, "n%u_%u", index, attempt)
                       : arena_format(drawing->arena, "n%u", index);
    return name;
}

static void style_node(struct drawing *drawing, Agnode_t *drawn, const struct graph_node *node) {
    struct node_style style = node_style_of(node);
    const char *shape = "box", *corners = "";
    if (node->kind == NODE_FOLD || node->kind == NODE_DATA)
        shape = node->kind == NODE_FOLD ? "folder" : "cylinder";
    else if (node->kind == NODE_DECISION)
        corners = ",diagonals";
    else if (exec_is_distributed(node->exec))
        shape = "box3d";
    else if (node->kind != NODE_FUNCTION)
        corners = ",rounded";
    set(drawing, drawn, "shape", shape);
    set(drawing, drawn, "style",
        arena_format(drawing->arena, "filled%s%s", corners, style.dashed ? ",dashed" : ""));
    set(drawing, drawn, "fillcolor", style.fill.text);
    set(drawing, drawn, "color", style.paint.stroke);
    set_number(drawing, drawn, "penwidth", style.border);
}

static void add_node(struct drawing *drawing, uint32_t index) {
    const struct graph_node *node = &drawing->graph->nodes.items[index];
    Agraph_t *home = drawing->flat ? drawing->root : drawing->clusters[node->cluster];
    Agnode_t *drawn = checked(drawing, agnode(home, node_name(drawing, index), 1));
    drawing->nodes[index] = drawn;
    if (drawing->sizes) {
        set_number(drawing, drawn, "width", drawing->sizes[index].x / POINTS_PER_INCH);
        set_number(drawing, drawn, "height", drawing->sizes[index].y / POINTS_PER_INCH);
        return;
    }
    const char *location =
        drawing->flat ? drawing->graph->clusters.items[node->cluster].title : NULL;
    set_html_label(drawing, drawn, dot_node_label(drawing->arena, node, location));
    style_node(drawing, drawn, node);
    set_tooltip(drawing, drawn, node->tooltip, node->title ? node->title : " ");
}

/* dot complains unless the cluster holds this end and not the other. */
static void clip_edge(struct drawing *drawing, Agedge_t *drawn, const char *name, uint32_t cluster,
                      uint32_t inside, uint32_t outside) {
    if (drawing->clusters[cluster] && graph_separates(drawing->graph, cluster, inside, outside))
        set(drawing, drawn, name, agnameof(drawing->clusters[cluster]));
}

static void style_edge(struct drawing *drawing, Agedge_t *drawn, const struct graph_edge *edge,
                       double heaviest) {
    struct edge_style style = edge_style_of(drawing->graph, edge, heaviest);
    set(drawing, drawn, "color", style.colour);
    set(drawing, drawn, "arrowhead", edge_looks[edge->kind].arrow);
    set_number(drawing, drawn, "penwidth", style.width);
    if (style.width > 3) /* the head grows with the line already */
        set(drawing, drawn, "arrowsize", "0.45");
    if (style.dashed)
        set(drawing, drawn, "style", "dashed");
    if (edge->label)
        set(drawing, drawn, "fontcolor",
            edge->kind == EDGE_TRANSFER || edge->hot ? "#a84a00" : COLOUR_MUTED);
    set_tooltip(drawing, drawn, edge->tooltip, edge->label ? edge->label : " ");
}

static Agedge_t *join(struct drawing *drawing, uint32_t upper, uint32_t lower) {
    return checked(drawing,
                   agedge(drawing->root, drawing->nodes[upper], drawing->nodes[lower], NULL, 1));
}

static void add_edge(struct drawing *drawing, uint32_t index, double heaviest) {
    const struct graph_edge *edge = &drawing->graph->edges.items[index];
    /* An edge back into a loop is laid out the other way round. Left out of the ranking instead
     * (constraint=false), it may lie within one rank, where Graphviz 2.42 can loop for ever. */
    bool turned = edge->kind == EDGE_REPEAT;
    Agedge_t *drawn = join(drawing, turned ? edge->to : edge->from, turned ? edge->from : edge->to);
    drawing->edges[index] = drawn;
    if (edge->label)
        set(drawing, drawn, "label",
            arena_format(drawing->arena, "\u00a0\u00a0%s",
                         dot_plain_label(drawing->arena, edge->label, EDGE_COLUMNS)));
    if (turned) {
        set(drawing, drawn, "dir", "back");
        set(drawing, drawn, "arrowtail", "vee");
        set(drawing, drawn, "weight", "0");
    }
    if (edge->kind == EDGE_CONTROL)
        set(drawing, drawn, "weight", "4");
    clip_edge(drawing, drawn, turned ? "lhead" : "ltail", edge->from_cluster, edge->from, edge->to);
    clip_edge(drawing, drawn, turned ? "ltail" : "lhead", edge->to_cluster, edge->to, edge->from);
    if (!drawing->sizes)
        style_edge(drawing, drawn, edge, heaviest);
}

/* Graphviz puts side by side all that could run at once. Unseen edges break such rows, and put each
 * frame below what comes before it. */
static void keep_narrow(struct drawing *drawing) {
    enum { MARGIN = 10 };
    const struct graph *graph = drawing->graph;
    uint32_t *row_of = NEW_ARRAY(drawing->arena, uint32_t, graph->nodes.count);
    uint32_t *filled = NEW_ARRAY(drawing->arena, uint32_t, graph->nodes.count + 1);
    uint32_t *last_in = NEW_ARRAY(drawing->arena, uint32_t, graph->nodes.count + 1);
    for (uint32_t at = 0, rows = 0, top = 0; at < graph->nodes.count; at++) {
        const struct graph_node *node = &graph->nodes.items[at];
        bool is_late_input = false; /* it feeds a node before it, and so cannot stand below that */
        uint32_t natural = 0;
        VEC_EACH (edge, graph->edges) {
            is_late_input |= edge->from == at && edge->to < at && edge->kind == EDGE_DATA;
            if (edge->to == at && edge->from < at && edge->kind != EDGE_REPEAT &&
                row_of[edge->from] >= natural)
                natural = row_of[edge->from] + 1;
        }
        if (is_late_input)
            continue;
        if (at && node->cluster != node[-1].cluster)
            top = rows;
        uint32_t width = MARGIN + smaller((uint32_t)text_width(node->title), LAYOUT_LABEL_COLUMNS);
        uint32_t row = natural > top ? natural : top;
        while (filled[row] + width > ROW_COLUMNS)
            row++;
        if (row > natural)
            set(drawing, join(drawing, last_in[row - 1], at), "style", "invis");
        row_of[at] = row;
        filled[row] += width;
        last_in[row] = at;
        rows += row == rows;
    }
}

static void *gvc_function(struct arena *arena, const char *name) {
    void *library = dlopen(GVC_LIBRARY, RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        arena_fail(arena, FAILURE_OUTPUT, "cannot load Graphviz's %s; --dot needs no layout",
                   GVC_LIBRARY);
    return function;
}

/* libgvc is loaded on first use: linking it would add a third to the time of every small job. */
#define GVC(drawing, function) ((__typeof__(function) *)gvc_function((drawing)->arena, #function))

static void release_drawing(void *resource) {
    struct drawing *drawing = resource;
    if (drawing->laid_out_by)
        GVC(drawing, gvFreeLayout)(drawing->laid_out_by, drawing->root);
    if (drawing->root)
        agclose(drawing->root);
    free(drawing->rendered);
}

static struct drawing *draw(struct arena *parent, const struct graph *graph,
                            const struct layout_point *sizes) {
    struct arena *arena = arena_child(parent);
    struct drawing *drawing =
        NEW_WITH(arena, struct drawing, .discipline = AgDefaultDisc, .ids = AgIdDisc,
                 .arena = arena, .graph = graph, .sizes = sizes,
                 .clusters = NEW_ARRAY(arena, Agraph_t *, graph->clusters.count),
                 .nodes = NEW_ARRAY(arena, Agnode_t *, graph->nodes.count),
                 .edges = NEW_ARRAY(arena, Agedge_t *, graph->edges.count));
    drawing->discipline.id = &drawing->ids;
    drawing->ids.open = open_ids;
    drawing->ids.map = map_id;
    drawing->ids.free = free_id;
    drawing->ids.print = print_id;
    drawing->ids.close = close_ids;
    arena_on_destroy(arena, release_drawing, drawing);
    drawing->root = checked(drawing, agopen("explain", Agdirected, &drawing->discipline));
    set_defaults(drawing);
    add_clusters(drawing);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        add_node(drawing, node);
    double heaviest = graph_heaviest_weight(graph);
    for (uint32_t edge = 0; edge < graph->edges.count; edge++)
        add_edge(drawing, edge, heaviest);
    if (graph->is_sequence && graph_size(graph) <= LARGE_GRAPH)
        keep_narrow(drawing);
    const char *label = sizes ? NULL : dot_graph_label(arena, graph);
    if (label)
        set_html_label(drawing, drawing->root, label);
    return drawing;
}

struct layout_engine *layout_engine_create(struct arena *arena) {
    return NEW(arena, struct layout_engine);
}

static int ignore_message(char *message) {
    (void)message;
    return 0;
}

static void lay_out(struct layout_engine *engine, struct drawing *drawing) {
    __typeof__(gvContext) *create_context = GVC(drawing, gvContext);
    agusererrf printer = agseterrf(ignore_message);
    if (!engine->context)
        engine->context = create_context();
    if (engine->context && GVC(drawing, gvLayout)(engine->context, drawing->root, "dot") == 0)
        drawing->laid_out_by = engine->context;
    agseterrf(printer);
    if (!drawing->laid_out_by)
        arena_fail(drawing->arena, FAILURE_OUTPUT,
                   "Graphviz could not lay the picture out: is its dot plugin installed "
                   "(Debian package: graphviz)? --dot needs no layout");
}

/* Into drawing->rendered: as DOT without a layout, else in `format`. */
static void render(struct drawing *drawing, const char *format) {
    FILE *memory = checked(drawing, open_memstream(&drawing->rendered, &drawing->rendered_size));
    agusererrf printer = agseterrf(ignore_message);
    int status = drawing->laid_out_by ? GVC(drawing, gvRender)(drawing->laid_out_by, drawing->root,
                                                               (char *)format, memory)
                                      : agwrite(drawing->root, memory);
    agseterrf(printer);
    if (fclose(memory) != 0 || status != 0 || !drawing->rendered_size)
        arena_fail(drawing->arena, FAILURE_OUTPUT, "this Graphviz could not write %s", format);
}

/* Cairo dates each PDF. Spaces in its place keep the file's offsets right. */
static void blank_creation_date(char *pdf, size_t size) {
    static const char key[] = "/CreationDate (D:";
    char *start = memmem(pdf, size, key, sizeof key - 1);
    char *end = start ? memchr(start, ')', size - (size_t)(start - pdf)) : NULL;
    if (end)
        memset(start, ' ', (size_t)(end + 1 - start));
}

void render_graph(struct arena *arena, struct writer *out, const struct graph *graph,
                  enum format format) {
    static const char *const names[FORMAT_COUNT] = {
        [FORMAT_DOT] = "dot", [FORMAT_SVG] = "svg", [FORMAT_PNG] = "png", [FORMAT_PDF] = "pdf"};
    struct arena *scratch = arena_child(arena);
    struct drawing *drawing =
        draw(scratch, format == FORMAT_DOT ? graph : graph_for_layout(scratch, graph), NULL);
    /* In inches: it bounds the bitmap's memory, and PDF allows no larger page. */
    if (format == FORMAT_PNG || format == FORMAT_PDF)
        set(drawing, drawing->root, "size", format == FORMAT_PNG ? "100,100" : "199,199");
    if (format != FORMAT_DOT)
        lay_out(&(struct layout_engine){0}, drawing);
    render(drawing, names[format]);
    if (format == FORMAT_PDF)
        blank_creation_date(drawing->rendered, drawing->rendered_size);
    write_bytes(out, drawing->rendered, drawing->rendered_size);
    arena_destroy(scratch);
}

/* Graphviz counts upward from the bottom. */
static struct layout_point point_in(const struct drawing *drawing, pointf location) {
    boxf bounds = GD_bb(drawing->root);
    return (struct layout_point){location.x - bounds.LL.x, bounds.UR.y - location.y};
}

static struct layout_box box_in(const struct drawing *drawing, boxf area) {
    struct layout_point corner = point_in(drawing, (pointf){area.LL.x, area.UR.y});
    return (struct layout_box){corner.x, corner.y, area.UR.x - area.LL.x, area.UR.y - area.LL.y};
}

static struct layout_edge route_of(struct arena *arena, const struct drawing *drawing,
                                   Agedge_t *edge) {
    struct layout_edge route = {0};
    if (!ED_spl(edge) || !ED_spl(edge)->size || !ED_spl(edge)->list->size)
        return route;
    const bezier *curve = ED_spl(edge)->list;
    route.count = (uint32_t)curve->size;
    route.points = NEW_ARRAY(arena, struct layout_point, route.count);
    for (uint32_t at = 0; at < route.count; at++)
        route.points[at] = point_in(drawing, curve->list[curve->sflag ? route.count - 1 - at : at]);
    route.tip = curve->sflag   ? point_in(drawing, curve->sp)
                : curve->eflag ? point_in(drawing, curve->ep)
                               : route.points[route.count - 1];
    route.label =
        ED_label(edge) ? point_in(drawing, ED_label(edge)->pos) : route.points[route.count / 2];
    return route;
}

struct graph_layout layout_graph(struct layout_engine *engine, struct arena *arena,
                                 const struct graph *graph, const struct layout_point *sizes) {
    struct drawing *drawing = draw(arena, graph, sizes);
    lay_out(engine, drawing);
    struct layout_box bounds = box_in(drawing, GD_bb(drawing->root));
    struct graph_layout layout = {
        .width = bounds.width,
        .height = bounds.height,
        .nodes = NEW_ARRAY(arena, struct layout_box, graph->nodes.count),
        .clusters = NEW_ARRAY(arena, struct layout_box, graph->clusters.count),
        .edges = NEW_ARRAY(arena, struct layout_edge, graph->edges.count),
    };
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        struct layout_point centre = point_in(drawing, ND_coord(drawing->nodes[node]));
        struct layout_point size = sizes[node];
        layout.nodes[node] =
            (struct layout_box){centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
    }
    for (uint32_t cluster = 1; cluster < graph->clusters.count; cluster++)
        if (drawing->clusters[cluster])
            layout.clusters[cluster] = box_in(drawing, GD_bb(drawing->clusters[cluster]));
    for (uint32_t edge = 0; edge < graph->edges.count; edge++)
        layout.edges[edge] = route_of(arena, drawing, drawing->edges[edge]);
    arena_destroy(drawing->arena);
    return layout;
}
