/* A script as its author sees it: data flows from the inputs through statements and calls to the
 * outputs. */
#include <float.h>

#include "base/hash.h"
#include "view/script/script_parts.h"
#include "view/script/script_view.h"

enum { SCREEN_NODES = 28, FEWEST_IN_A_FUNCTION = 8, NAMES_ON_AN_EDGE = 3, TITLE_WIDTH = 64 };
#define LEAST_SHARE 0.01
#define WORTH_OPENING 0.25

/* A main program or a function that is to be drawn. */
struct opening {
    struct location within;
    uint32_t call; /* its node, or NO_INDEX */
    uint32_t depth;
    double share;
    uint32_t cluster, entry; /* once it is drawn */
};

struct drawing {
    struct arena *arena;
    struct model *model;
    const struct view_options *options;
    struct graph *graph;
    struct describer *describer;
    VEC(struct opening) openings;
    /* Of the routine at hand: */
    struct script_routine routine;
    uint32_t *cluster_of_arm;
    uint32_t first_node;
};

bool can_draw_script(struct model *model) {
    return plan_is_compiled(model->plan) && !model->plan->is_hops &&
           dml_of(model, 0)->statements.count;
}

/* Frames. */

/* "line 12, 8 trips" */
static const char *describe_loop_at(const struct drawing *drawing, uint32_t line) {
    const struct plan *plan = drawing->model->plan;
    for (uint32_t block = 0; block < plan->blocks.count; block++) {
        struct location location = block_written_at(plan, block);
        if (location.file != drawing->routine.file || location.first != line ||
            !block_is_loop(&plan->blocks.items[block]))
            continue;
        const struct loop_trips *trips = trips_of(drawing->model, block);
        if (trips && trips->certainty <= CERTAINTY_INFERRED)
            return arena_format(drawing->arena, "line %u, %s", line,
                                format_counted((int64_t)trips->trips, "trip").text);
    }
    return arena_format(drawing->arena, "line %u", line);
}

static uint32_t cluster_of(struct drawing *drawing, uint32_t index) {
    const struct dml_arm *arm = &drawing->routine.flow.arms.items[index];
    if (drawing->cluster_of_arm[index] != NO_INDEX)
        return drawing->cluster_of_arm[index];
    const struct dml_statement *head = statement_at(&drawing->routine, arm->head);
    struct graph_cluster cluster = {
        arm->is_else ? "else" : text_on_one_line(drawing->arena, head->text, TITLE_WIDTH * 2 / 3),
        arm->is_loop ? describe_loop_at(drawing, head->line) : NULL, head->text,
        .parent = cluster_of(drawing, arm->parent),
        .kind = arm->is_loop ? CLUSTER_LOOP : CLUSTER_BRANCH};
    return drawing->cluster_of_arm[index] = graph_add_cluster(drawing->graph, cluster);
}

/* Nodes. */

static const char *describe_part(const struct drawing *drawing, const struct script_part *part) {
    struct writer *out = writer_to_memory(drawing->arena);
    uint32_t first = statement_at(&drawing->routine, part->first)->line,
             last = statement_at(&drawing->routine, part->last)->last_line;
    if (part->statements > 1)
        write_format(out, "and %u more in lines %u-%u", part->statements - 1, first, last);
    else
        write_format(out, "line %u", first);
    if (part->share >= LEAST_SHARE)
        write_format(out, " · %s", format_percent(fmin(part->share, 1)).text);
    return writer_text(out);
}

static const char *tooltip_of(const struct drawing *drawing, const struct script_part *part) {
    enum { MOST_STATEMENTS = 20 };
    const struct script_routine *routine = &drawing->routine;
    const char *path = drawing->model->plan->script->files.items[routine->file].path;
    struct writer *out = writer_to_memory(drawing->arena);
    for (uint32_t step = part->first;
         step <= smaller(part->last, part->first + MOST_STATEMENTS - 1); step++) {
        const struct dml_statement *statement = statement_at(routine, step);
        write_format(out, "%s%s:%u: %s", out->length ? "\n" : "", path, statement->line,
                     statement->text);
        struct line_words words = planned_words(drawing->arena, drawing->describer, drawing->model,
                                                line_of_step(routine, step));
        VEC_EACH (note, words.notes)
            write_format(out, "\n  %s", note->text);
    }
    return writer_text(out);
}

static void add_part(struct drawing *drawing, const struct script_part *part, uint32_t depth) {
    const struct line_facts *line = line_of_step(&drawing->routine, part->lead);
    const struct dml_statement *statement = statement_at(&drawing->routine, part->lead);
    struct location callee = callee_of_line(drawing->model, line);
    uint32_t lead = lead_of_line(drawing->model, line);
    struct graph_node node = {
        .title = text_on_one_line(drawing->arena, statement->text, TITLE_WIDTH),
        .detail = describe_part(drawing, part),
        .tooltip = tooltip_of(drawing, part),
        .link.line = lead == NO_INDEX ? 0 : drawing->model->plan->ops.items[lead].line,
        .cluster = cluster_of(drawing, part->arm),
        .kind = part->statements > 1    ? NODE_FOLD
                : is_access(statement)  ? NODE_DATA
                : statement->is_control ? NODE_DECISION
                : callee.first          ? NODE_FUNCTION
                                        : NODE_STEP,
        .exec = part->is_on_spark ? EXEC_SPARK : EXEC_CP,
        .importance = part->importance,
        .amount = part->share};
    if (node.kind == NODE_FUNCTION)
        node.link.function = function_written_at(drawing->model, callee);
    uint32_t index = graph_add_node(drawing->graph, node);
    if (callee.first)
        VEC_PUSH(drawing->arena, drawing->openings,
                 (struct opening){callee, index, depth + 1, part->share});
}

/* Edges. */

struct wire {
    uint32_t from, to;
    bool is_carried;
    const char *variable;
    const struct value *value;
};

static int compare_ends(const struct wire *a, const struct wire *b) {
    return FIRST_ORDER(ORDER(a->from, b->from), ORDER(a->to, b->to),
                       ORDER(a->is_carried, b->is_carried));
}

static int compare_wires(const void *one, const void *other) {
    const struct wire *a = one, *b = other;
    return FIRST_ORDER(compare_ends(a, b), strcmp(a->variable, b->variable));
}

static const struct value *value_fed(const struct drawing *drawing, const struct dml_feed *feed) {
    if (feed->from == NO_INDEX)
        return NULL;
    const struct line_facts *line = line_of_step(&drawing->routine, feed->from);
    bool is_sole =
        !line->assigned.count && statement_at(&drawing->routine, feed->from)->targets.count == 1;
    return is_sole ? line->result : value_assigned(line, feed->variable);
}

typedef VEC(struct wire) wire_vec;

/* What a loop updates is drawn only to its first reader there: the others follow from that one. */
static bool repeats_an_update(struct map *drawn, const struct script_routine *routine,
                              const struct dml_feed *feed) {
    const struct dml_feed *end = routine->flow.feeds.items + routine->flow.feeds.count;
    bool is_updated = false;
    for (const struct dml_feed *other = feed; other < end && other->to == feed->to; other++)
        is_updated |= other->is_carried && text_equal(other->variable, feed->variable);
    uint32_t before = drawn->count;
    return is_updated &&
           map_number(drawn, map_pair(feed->from, (uint32_t)hash_text(feed->variable))) < before;
}

/* A function's parameters share a node before those of its parts, and its results one after them.
 * NO_INDEX for a step that is left out. */
static uint32_t node_of_step(const struct drawing *drawing, uint32_t step) {
    const struct script_routine *routine = &drawing->routine;
    if (step == NO_INDEX)
        return drawing->first_node - 1;
    uint32_t part =
        step == routine->flow.steps.count ? routine->parts.count : routine->part_of[step];
    return part == NO_INDEX ? NO_INDEX : drawing->first_node + part;
}

static wire_vec find_wires(struct drawing *drawing) {
    struct map updates = {.arena = drawing->arena};
    const struct script_routine *routine = &drawing->routine;
    wire_vec wires = {0};
    VEC_EACH (feed, routine->flow.feeds) {
        uint32_t from = node_of_step(drawing, feed->from), to = node_of_step(drawing, feed->to);
        if (from != NO_INDEX && to != NO_INDEX && from != to &&
            (feed->from != NO_INDEX || dml_takes_data(routine->function, feed->variable)) &&
            !repeats_an_update(&updates, routine, feed))
            VEC_PUSH(drawing->arena, wires,
                     (struct wire){from, to, feed->is_carried, feed->variable,
                                   value_fed(drawing, feed)});
    }
    VEC_SORT(wires, compare_wires);
    return wires;
}

/* One for all the wires between two nodes. The largest value gives its shape. */
static struct graph_edge edge_of(struct arena *arena, const struct wire *first,
                                 const struct wire *end) {
    struct writer *names = writer_to_memory(arena);
    const struct wire *largest = first;
    for (const struct wire *wire = first; wire < end; wire++)
        if (wire->value && (!largest->value || is_larger_value(wire->value, largest->value)))
            largest = wire;
    struct graph_edge edge = {first->from, first->to,
                              .kind = first->is_carried ? EDGE_REPEAT : EDGE_DATA};
    write_text(names, largest->variable);
    if (largest->value && !first->is_carried) {
        write_format(names, ": %s", describe_dimensions(arena, largest->value));
        edge.weight = fmax(bytes_shown(largest->value), 0);
    }
    uint32_t count = 1;
    for (const struct wire *wire = first; wire < end; wire++)
        if (!text_equal(wire->variable, largest->variable) &&
            (wire == first || !text_equal(wire->variable, wire[-1].variable)) &&
            count++ <= NAMES_ON_AN_EDGE)
            write_format(names, "%s %s", count == 2 ? ";" : ",",
                         count > NAMES_ON_AN_EDGE ? "…" : wire->variable);
    edge.label = edge.tooltip = writer_text(names);
    return edge;
}

static void add_edges(struct drawing *drawing) {
    wire_vec wires = find_wires(drawing);
    struct graph *graph = drawing->graph;
    uint32_t first_edge = graph->edges.count;
    for (uint32_t at = 0, end; at < wires.count; at = end) {
        const struct wire *wire = &wires.items[at];
        for (end = at; end < wires.count && !compare_ends(&wires.items[end], wire);)
            end++;
        struct graph_edge edge = edge_of(drawing->arena, wire, wires.items + end);
        /* A value with many readers is labelled once. */
        for (uint32_t other = graph->edges.count;
             edge.label && other-- > first_edge && graph->edges.items[other].from == edge.from;)
            if (text_equal(graph->edges.items[other].tooltip, edge.tooltip))
                edge.label = NULL;
        graph_add_edge(graph, edge);
    }
}

/* A read inside a larger statement, which is an input all the same. */
struct inner_read {
    const struct script_hop *hop;
    uint32_t step;
};

typedef VEC(struct inner_read) inner_read_vec;

static inner_read_vec inner_reads(const struct drawing *drawing) {
    const struct script_routine *routine = &drawing->routine;
    inner_read_vec reads = {0};
    VEC_EACH (hop, drawing->model->plan->script->hops) {
        uint32_t line = hop->location.first, step = routine->flow.steps.count;
        if (!hop->path || hop->writes || hop->data_type == DATA_SCALAR ||
            hop->location.file != routine->file ||
            !dml_line_calls(dml_of(drawing->model, routine->file), line, "read"))
            continue;
        while (step-- > 0 && statement_at(routine, step)->line > line)
            continue;
        if (step != NO_INDEX && statement_at(routine, step)->last_line >= line &&
            routine->part_of[step] != NO_INDEX && !is_access(statement_at(routine, step)))
            VEC_PUSH(drawing->arena, reads, (struct inner_read){hop, step});
    }
    return reads;
}

static uint32_t add_port(struct drawing *drawing, const char *title, enum node_kind kind) {
    return graph_add_node(
        drawing->graph,
        (struct graph_node){.title = title, .cluster = drawing->cluster_of_arm[0], .kind = kind});
}

static void add_inner_read(struct drawing *drawing, struct inner_read read) {
    const struct value *value = value_of_hop(drawing->model, read.hop);
    uint32_t file =
        add_port(drawing, arena_format(drawing->arena, "read(\"%s\")", read.hop->path), NODE_DATA);
    graph_add_edge(drawing->graph,
                   (struct graph_edge){file, node_of_step(drawing, read.step),
                                       value ? describe_dimensions(drawing->arena, value) : NULL,
                                       .weight = value ? fmax(bytes_shown(value), 0) : 0});
}

/* Routines. */

/* The default picture should fit a screen. A budget that the reader names is spent in full. */
static bool is_sparing(const struct view_options *options) {
    return !options->has_max_nodes && !options->all;
}

static void draw_routine(struct drawing *drawing, uint32_t index, uint32_t most) {
    struct opening *opening = &drawing->openings.items[index];
    struct view_options options = *drawing->options;
    options.first_line = index ? 0 : options.first_line;
    struct script_routine *routine = &drawing->routine;
    *routine = routine_at(drawing->arena, drawing->model, opening->within, &options);
    inner_read_vec reads = inner_reads(drawing);
    uint32_t beside = reads.count + (routine->function ? 2 : 0); /* its arguments and results */
    merge_parts(routine, most > beside ? most - beside : 1, is_sparing(&options));
    if (routine->function)
        opening->cluster = graph_add_cluster(
            drawing->graph,
            (struct graph_cluster){function_written_at(drawing->model, opening->within),
                                   drawing->model->plan->script->files.items[routine->file].path,
                                   .kind = CLUSTER_FUNCTION});
    opening->entry = routine->parts.count ? drawing->graph->nodes.count : NO_INDEX;
    if (!routine->parts.count)
        return;
    drawing->cluster_of_arm = arena_indices(drawing->arena, routine->flow.arms.count);
    drawing->cluster_of_arm[0] = opening->cluster;
    if (routine->function)
        add_port(drawing, "arguments", NODE_VALUE);
    drawing->first_node = drawing->graph->nodes.count;
    uint32_t depth = opening->depth; /* new openings move this one */
    VEC_EACH (part, routine->parts)
        add_part(drawing, part, depth);
    if (routine->function && routine->function->results.count)
        add_port(drawing, "results", NODE_VALUE);
    add_edges(drawing);
    VEC_EACH (read, reads)
        add_inner_read(drawing, *read);
}

/* Unasked, only a function of the user's own that holds much of the work is opened. */
static bool is_wanted(const struct drawing *drawing, const struct opening *opening) {
    const struct view_options *options = drawing->options;
    if (options->has_depth)
        return opening->depth <= options->depth;
    if (options->first_line && opening->depth == 1)
        return true;
    return options->all || (opening->share >= WORTH_OPENING &&
                            !is_in_builtin(drawing->model->plan->script, opening->within));
}

static void draw_routines(struct drawing *drawing, uint32_t budget) {
    struct graph *graph = drawing->graph;
    struct map drawn = {drawing->arena}; /* from a function's text to its opening */
    for (uint32_t at = 0; at < drawing->openings.count; at++) {
        struct opening opening = drawing->openings.items[at];
        uintptr_t function = (uintptr_t)dml_function_at(dml_of(drawing->model, opening.within.file),
                                                        opening.within.first);
        bool fits = graph->nodes.count + FEWEST_IN_A_FUNCTION <= budget;
        if (!at ||
            (map_get(&drawn, function) == NO_INDEX && is_wanted(drawing, &opening) && fits)) {
            draw_routine(drawing, at, budget - graph->nodes.count);
            map_put(&drawn, function, at);
        }
        uint32_t same = at ? map_get(&drawn, function) : NO_INDEX;
        const struct opening *callee = same == NO_INDEX ? NULL : &drawing->openings.items[same];
        if (!callee || callee->entry == NO_INDEX)
            continue;
        bool is_recursive = graph_encloses(graph, callee->cluster, opening.call);
        graph_add_edge(graph, (struct graph_edge){opening.call, callee->entry,
                                                  .kind = is_recursive ? EDGE_RECURSIVE : EDGE_CALL,
                                                  .to_cluster = callee->cluster});
    }
}

static void add_heat(struct graph *graph, bool is_measured) {
    double hottest = 0;
    VEC_EACH (node, graph->nodes)
        hottest = fmax(hottest, node->amount);
    VEC_EACH (node, graph->nodes)
        node->heat = node->amount >= LEAST_SHARE ? (float)(node->amount / hottest)
                     : node->exec == EXEC_SPARK && hottest >= LEAST_SHARE
                         ? FLT_MIN /* or its fill would seem a heat */
                         : 0;
    graph->heat_meaning =
        is_measured ? "share of the measured time" : "share of the estimated work";
}

struct graph *script_graph(struct arena *arena, struct model *model,
                           const struct view_options *options) {
    check_listing(arena, model, options);
    struct drawing drawing = {arena, model, options,
                              graph_create(arena, script_headline(arena, model)),
                              describer_create(arena, model->plan)};
    struct graph *graph = drawing.graph;
    bool fits_a_screen = is_sparing(options) && !(options->has_depth && options->depth);
    uint32_t budget = fits_a_screen          ? SCREEN_NODES
                      : node_budget(options) ? node_budget(options)
                                             : NO_INDEX;
    struct location root =
        options->function ? function_named(model, options->function) : (struct location){0};
    VEC_PUSH(arena, drawing.openings, (struct opening){root, NO_INDEX});
    draw_routines(&drawing, budget);
    if (!graph->nodes.count)
        graph_note(graph, "No statement here handles a matrix or a frame.");
    add_heat(graph, plan_record(model->plan));
    graph->weight_meaning = "data size";
    graph->weights_are_bytes = graph->is_sequence = true;
    if (is_sparing(options))
        graph_limit_edges(graph, graph->nodes.count * 3 / 2 + FEWEST_IN_A_FUNCTION);
    return graph;
}
