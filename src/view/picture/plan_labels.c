/* What the nodes and clusters of a plan's picture say. */
#include "ir/plan_raw.h"
#include "view/memory/memory_view.h"
#include "view/picture/picture.h"

enum { LISTED_OPERATIONS = 3, LISTED_NOTES = 2, TOOLTIP_LINES = 30, PATHS_WORTH_TELLING = 16 };
enum { STATEMENT_COLUMNS = 36, SOURCE_COLUMNS = 40, CONTROL_COLUMNS = 40 };

#define DOT " · "

static void add_line(struct writer *out, const char *text) {
    if (out->length && *text)
        write_char(out, '\n');
    write_text(out, text);
}

static const char *finish_lines(struct writer *out) {
    return out->length ? writer_text(out) : NULL;
}

static const char *say_location(enum exec_type exec) {
    static const char *const places[EXEC_TYPE_COUNT] = {[EXEC_SPARK] = "on Spark",
                                                        [EXEC_MR] = "on MapReduce",
                                                        [EXEC_GPU] = "on the GPU",
                                                        [EXEC_FED] = "federated",
                                                        [EXEC_OOC] = "out of core"};
    return places[exec] ? places[exec] : "local";
}

/* "17 operations, 1 distributed" */
static const char *say_load(struct arena *arena, const struct load *load) {
    struct quantity count = format_counted(load->listed, "operation");
    if (!load->elsewhere)
        return arena_copy_text(arena, count.text);
    if (!load->computing)
        return arena_format(arena, "%s, %s loading %s", count.text,
                            format_count(load->elsewhere).text, say_location(load->exec));
    return arena_format(arena, "%s, %s %s", count.text, format_count(load->computing).text,
                        exec_is_distributed(load->exec) ? "distributed" : say_location(load->exec));
}

/* On one line, though a literal in it may span several. */
static const char *say_statement(const struct picture *picture, uint32_t op) {
    const struct plan *plan = picture->plan;
    const char *text = op_is_bookkeeping(&plan->ops.items[op]) && picture->all
                           ? ""
                           : describe_in_full(picture->weights->describer, op, STATEMENT_COLUMNS);
    if (!*text) {
        struct writer *out = writer_to_memory(picture->arena);
        write_text(out, plan_text(plan, plan->ops.items[op].opcode));
        EACH_OPERAND (operand, plan, &plan->ops.items[op])
            if (operand->role >= ROLE_INPUT && operand->role <= ROLE_OUTPUT && operand->name)
                write_format(out, " %s", plan_text(plan, operand->name));
        text = writer_text(out);
    }
    return arena_copy_text(picture->arena, text_printable(picture->arena, text));
}

/* The same shortened: where results would crowd out what is called, without them. */
static const char *say_gist(const struct picture *picture, uint32_t op) {
    const char *statement = say_statement(picture, op), *equals = strstr(statement, " = ");
    if (equals && equals < statement + strcspn(statement, "(") &&
        text_width(statement) > STATEMENT_COLUMNS &&
        op_class_of(&picture->plan->ops.items[op]) == OP_CALL)
        statement = equals + strlen(" = ");
    return text_shorten(picture->arena, statement, STATEMENT_COLUMNS);
}

/* "while i < 20"; "" for a generic block. */
static const char *say_control(const struct picture *picture, uint32_t block) {
    const char *control = describe_control(picture->weights->describer, block);
    return text_on_one_line(picture->arena, arena_copy_text(picture->arena, control),
                            CONTROL_COLUMNS);
}

/* "needs 1.5 GB", or "" where the memory is not worth a word. */
static const char *say_need(const struct picture *picture, uint32_t op) {
    if (!op_needs_memory(picture->plan, &picture->plan->ops.items[op]))
        return "";
    struct need need = need_of(picture->model, op);
    if (need.bytes < MEGABYTE)
        return need.at_least && shown_on_spark(picture->model, op) ? "needs unknown memory" : "";
    bool over_budget = reason_of(picture->model, op).kind == REASON_OVER_BUDGET;
    return arena_format(picture->arena, "needs %s%s", describe_need(need).text,
                        over_budget ? ", over budget" : "");
}

static const char *say_paths(const struct picture *picture, uint32_t function) {
    double paths = picture->weights->paths[function];
    return arena_format(picture->arena, "%s%s call paths", paths >= MANY_PATHS ? "over " : "",
                        format_count((int64_t)paths).text);
}

static const char *say_traits(const struct picture *picture, uint32_t index) {
    const char *traits = describe_traits(picture->arena, picture->model, index);
    if (picture->weights->paths[index] >= PATHS_WORTH_TELLING)
        traits = arena_format(picture->arena, "%s, %s", traits, say_paths(picture, index));
    return *traits ? traits + strlen(", ") : "";
}

static void add_raw_operation(struct writer *out, const struct plan *plan, uint32_t op) {
    write_format(out, "%s@%u ", out->length ? "\n" : "", plan->ops.items[op].line);
    write_raw_operation(out, plan, &plan->ops.items[op]);
}

/* "train.dml:12: Z = max(X, 0)", without the folder, which would widen every node. */
static const char *say_source(const struct picture *picture, struct location location,
                              bool with_text) {
    const char *lines = describe_source(picture->arena, picture->plan, location);
    const char *text =
        with_text ? describe_source_text(picture->arena, picture->plan, location, SOURCE_COLUMNS)
                  : "";
    return arena_format(picture->arena, "%s%s%s", path_name(lines), *text ? ": " : "", text);
}

/* A built-in function that is opened shows its own lines. */
static struct location location_of_block(const struct picture *picture, uint32_t block) {
    return is_builtin_function(picture->plan, picture->plan->blocks.items[block].function)
               ? block_written_at(picture->plan, block)
               : source_of_block(picture->model, block);
}

static void add_notes(const struct picture *picture, struct writer *out, enum plan_part part,
                      uint32_t index) {
    unsigned count = 0;
    highlight_vec highlights = highlights_on(picture->weights, part, index);
    VEC_EACH (highlight, highlights)
        if (highlight->note && highlight->mark != MARK_REMOVED && count++ < LISTED_NOTES)
            add_line(out, text_printable(out->arena, highlight->note));
}

static struct graph_link link_in_block(const struct plan *plan, uint32_t block, uint32_t line) {
    symbol key = plan->functions.items[plan->blocks.items[block].function].key;
    return (struct graph_link){line, .function = plan_text(plan, key)};
}

static struct graph_node node_for(const struct load *load, enum node_kind kind) {
    return (struct graph_node){.kind = kind,
                               .exec = load->elsewhere ? load->exec : EXEC_CP,
                               .mark = load->mark,
                               .heat = load->heat,
                               .large = load->large,
                               .quiet = load->elsewhere && !load->computing,
                               .importance = load->priority,
                               .amount = load->listed};
}

static enum node_kind kind_of_operation(const struct plan *plan, const struct operation *op,
                                        double bytes) {
    if (op_class_of(op) == OP_READ || op_class_of(op) == OP_WRITE)
        return NODE_DATA;
    if (op_class_of(op) == OP_CALL)
        return NODE_FUNCTION;
    return op_yields_scalar(plan, op) && bytes >= 0 && bytes < MEGABYTE ? NODE_VALUE : NODE_STEP;
}

static struct graph_node label_operation(const struct picture *picture, uint32_t index,
                                         const struct load *load) {
    struct model *model = picture->model;
    const struct plan *plan = picture->plan;
    const struct operation *op = &plan->ops.items[index];
    double bytes = bytes_of(model, index), worked = operation_bytes(picture->weights, index);
    struct graph_node node = node_for(load, kind_of_operation(plan, op, worked));
    bool is_fused = op->exec == EXEC_NONE && node.kind == NODE_STEP && !op_yields_scalar(plan, op);
    struct writer *detail = writer_to_memory(picture->arena),
                  *tooltip = writer_to_memory(picture->arena);
    if (node.kind != NODE_FUNCTION || !(bytes < 0))
        write_text(detail, describe_shape(picture->arena, model, op));
    if (detail->length && (is_fused || bytes > 0))
        write_format(detail, DOT "%s", is_fused ? "fused" : describe_size(model, index).text);
    if (shown_on_spark(model, index) || (node.large && worked > 1.5 * bytes))
        add_line(detail, say_need(picture, index));
    add_notes(picture, detail, PART_OPERATION, index);
    if (plan->script) {
        bool is_builtin = is_builtin_function(plan, function_of_op(plan, index));
        add_line(detail,
                 say_source(picture, is_builtin ? written_at(plan, index) : source_of(model, index),
                            true));
    }
    node.title = say_statement(picture, index);
    write_text(tooltip, node.title);
    add_raw_operation(tooltip, plan, index);
    add_line(tooltip, op_info(op)->summary ? op_info(op)->summary : "");
    node.detail = finish_lines(detail);
    node.tooltip = writer_text(tooltip);
    node.link = link_in_block(plan, op->block, op->line);
    node.quiet |= op_is_bookkeeping(op) || is_fused;
    if (node.kind == NODE_FUNCTION)
        node.title = say_gist(picture, index);
    if (node.kind == NODE_VALUE && load->notable)
        node.kind = NODE_STEP;
    return node;
}

/* The weightiest operations of a range; of equals the later, which is nearer to a named result. */
static unsigned find_leaders(const struct picture *picture, struct op_range range,
                             struct load leaders[LISTED_OPERATIONS + 1]) {
    unsigned count = 0;
    for (uint32_t op = range.first; op < range.end; op++) {
        if (!operation_is_drawn(picture->weights, op, false))
            continue;
        struct load load = load_of_operation(picture->weights, op);
        if (!load.notable &&
            !block_is_plain(op_block(picture->plan, &picture->plan->ops.items[op])))
            continue; /* a predicate's steps say nothing by themselves */
        unsigned at = count;
        for (; at && load.priority >= leaders[at - 1].priority; at--)
            leaders[at] = leaders[at - 1];
        leaders[at] = load;
        count += count < LISTED_OPERATIONS;
    }
    return count;
}

/* The first of them, and the others only if they are notable. */
static void list_leaders(const struct picture *picture, struct writer *detail,
                         struct op_range range, const struct load *whole) {
    struct load leaders[LISTED_OPERATIONS + 1];
    for (unsigned at = 0, count = find_leaders(picture, range, leaders); at < count; at++) {
        uint32_t op = leaders[at].top;
        if (at && !leaders[at].notable)
            continue;
        double bytes = operation_bytes(picture->weights, op);
        add_line(detail, say_gist(picture, op));
        if (bytes >= MEGABYTE) {
            bool at_least = is_work(picture->plan, op) && need_of(picture->model, op).at_least;
            write_format(detail, DOT "%s%s", at_least ? "≥ " : "", format_bytes(bytes).text);
        }
        if (whole->elsewhere && !leaders[at].elsewhere) /* unlike the node that lists it */
            write_text(detail, ", local");
        add_notes(picture, detail, PART_OPERATION, op);
    }
}

static void list_assignments(const struct picture *picture, struct writer *detail,
                             struct op_range range) {
    struct describer *describer = picture->weights->describer;
    for (uint32_t op = range.first, listed = 0; op < range.end && listed < LISTED_OPERATIONS; op++)
        if (op_is_shown(describer, op))
            add_line(detail,
                     ++listed == LISTED_OPERATIONS
                         ? "…"
                         : text_on_one_line(picture->arena, describe_statement(describer, op),
                                            STATEMENT_COLUMNS));
}

static const char *tooltip_of(const struct picture *picture, struct op_range range) {
    struct writer *out = writer_to_memory(picture->arena);
    for (uint32_t op = range.first, lines = 0; op < range.end && lines <= TOOLTIP_LINES; op++) {
        if (!operation_is_drawn(picture->weights, op, picture->all))
            continue;
        if (lines++ == TOOLTIP_LINES)
            add_line(out, "…");
        else
            add_raw_operation(out, picture->plan, op);
    }
    return finish_lines(out);
}

static const char *raw_block_title(struct arena *arena, const struct plan *plan, uint32_t block) {
    struct writer *out = writer_to_memory(arena);
    write_format(out, "@%u ", plan->blocks.items[block].line);
    write_raw_block_title(out, plan, &plan->blocks.items[block]);
    return writer_text(out);
}

/* The script lines of neighbouring blocks, as those of one block. */
static const char *lines_of(const struct picture *picture, const struct piece *pieces,
                            uint32_t count) {
    struct location location = location_of_block(picture, pieces->index);
    struct block span = picture->plan->blocks.items[pieces->index];
    for (const struct piece *piece = pieces + 1; piece < pieces + count; piece++) {
        if (piece->kind != PIECE_BLOCK)
            continue;
        const struct block *block = &picture->plan->blocks.items[piece->index];
        struct location next = location_of_block(picture, piece->index);
        if (next.file == location.file && next.last > location.last)
            location.last = next.last;
        if (!span.last_line)
            span.first_line = block->first_line;
        if (block->last_line > span.last_line)
            span.last_line = block->last_line;
    }
    return location.first ? say_source(picture, location, false)
                          : arena_copy_text(picture->arena, describe_lines(&span).text);
}

static void title_blocks(const struct picture *picture, struct graph_node *node,
                         struct writer *detail, const struct piece *pieces, uint32_t count) {
    struct arena *arena = picture->arena;
    const struct plan *plan = picture->plan;
    uint32_t block = pieces->index;
    const char *lines = lines_of(picture, pieces, count);
    const char *control = count == 1 ? say_control(picture, block) : "";
    node->link = link_in_block(plan, block, plan->blocks.items[block].line);
    add_line(detail, *control ? lines
                              : describe_source_text(arena, plan, location_of_block(picture, block),
                                                     SOURCE_COLUMNS));
    if (count > 1) {
        node->title =
            arena_format(arena, "%s" DOT "%s", lines, format_counted(count, "block").text);
        return;
    }
    add_notes(picture, detail, PART_BLOCK, block);
    node->title = *control ? control : lines;
    node->kind = pieces->kind == PIECE_PREDICATE ? NODE_DECISION : *control ? NODE_FOLD : NODE_STEP;
    node->tooltip = arena_format(arena, "%s\n%s", raw_block_title(arena, plan, block),
                                 node->tooltip ? node->tooltip : "");
}

static struct graph_node label_removed(struct arena *arena, const struct piece *first,
                                       uint32_t count) {
    struct graph_node node = node_for(&first->load, count > 1 ? NODE_FOLD : NODE_STEP);
    node.title = first->note;
    if (count > 1)
        node.detail = arena_format(arena, "and %s more", format_count(count - 1).text);
    return node;
}

struct graph_node label_pieces(const struct picture *picture, const struct piece *pieces,
                               uint32_t count, const struct leaf *leaf) {
    struct arena *arena = picture->arena;
    const struct plan *plan = picture->plan;
    if (pieces->kind == PIECE_FUNCTION)
        return label_function(picture, pieces->index);
    if (pieces->kind == PIECE_REMOVED)
        return label_removed(arena, pieces, count);
    if (leaf->is_operation)
        return label_operation(picture, pieces->index, &pieces->load);
    struct load load = leaf->load;
    struct op_range range = leaf->ops;
    struct graph_node node = node_for(&load, NODE_FOLD);
    struct writer *detail = writer_to_memory(arena);
    node.mark = load.mark == MARK_REMOVED ? MARK_CHANGED : load.mark;
    node.tooltip = tooltip_of(picture, range);
    if (pieces->kind == PIECE_OPERATION) {
        const struct operation *first = &plan->ops.items[range.first];
        node.title = say_load(arena, picture->all ? &(struct load){.listed = count} : &load);
        node.link = link_in_block(plan, first->block, first->line);
    } else {
        title_blocks(picture, &node, detail, pieces, count);
    }
    if (range.first < range.end)
        node.link.last_line = plan->ops.items[range.end - 1].line;
    if (node.kind != NODE_DECISION || load.notable)
        list_leaders(picture, detail, range, &load);
    if (!load.operations && node.kind == NODE_STEP)
        list_assignments(picture, detail, range);
    else if (pieces->kind == PIECE_BLOCK && load.listed > (node.kind != NODE_FOLD)) {
        add_line(detail, say_load(arena, &load));
        if (load.loops > (count == 1 && block_is_loop(&plan->blocks.items[pieces->index])))
            write_format(detail, ", %s", format_counted(load.loops, "loop").text);
    }
    node.detail = finish_lines(detail);
    return node;
}

struct graph_node label_function(const struct picture *picture, uint32_t index) {
    struct arena *arena = picture->arena;
    const struct plan *plan = picture->plan;
    const struct function *function = &plan->functions.items[index];
    const struct load *load = &picture->weights->functions[index];
    const char *key = plan_text(plan, function->key);
    struct writer *detail = writer_to_memory(arena);
    /* Of a dump, the counts are SystemDS's own. */
    uint32_t distributed = function->counts.distributed;
    if (plan_is_compiled(plan) && !plan->is_hops) {
        write_text(detail, say_load(arena, load));
    } else if (!function->undefined && !function->external) {
        write_undistributed(detail, function->counts);
        if (distributed)
            write_format(detail, ", %s distributed %s", format_count(distributed).text,
                         name_operations(plan, distributed));
    }
    if (load->loops)
        write_format(detail, DOT "%s", format_counted(load->loops, "loop").text);
    add_line(detail, say_traits(picture, index));
    add_notes(picture, detail, PART_FUNCTION, index);
    const struct signature *signature = script_signature(plan, index);
    if (signature && function->first_block < function->end_block) {
        struct location start = is_builtin_function(plan, index)
                                    ? source_of_block(picture->model, function->first_block)
                                    : signature->location;
        start.last = start.first;
        add_line(detail, say_source(picture, start, true));
    }
    if (load->notable && load->operations)
        list_leaders(picture, detail, (struct op_range){load->top, load->top + 1}, load);
    struct graph_node node = node_for(load, NODE_FUNCTION);
    node.name = function->unoptimized ? arena_format(arena, "%s (unoptimized)", key) : key;
    node.title = describe_function(plan, index);
    node.detail = finish_lines(detail);
    node.tooltip = function->line ? arena_format(arena, "@%u %s", function->line, key) : key;
    node.link = (struct graph_link){function->line, .function = key};
    node.quiet = !picture->weights->calls->nodes[index].reachable && !load->notable;
    node.importance = picture->weights->reach[index];
    return node;
}

struct graph_node label_functions(const struct picture *picture, index_vec functions,
                                  const struct load *load) {
    struct arena *arena = picture->arena;
    const struct plan *plan = picture->plan;
    if (functions.count == 1)
        return label_function(picture, *functions.items);
    struct writer *names = writer_to_memory(arena);
    for (uint32_t at = 0; at < functions.count && at <= TOOLTIP_LINES; at++)
        add_line(names, at < TOOLTIP_LINES ? describe_function(plan, functions.items[at]) : "…");
    struct graph_node node = node_for(load, NODE_FOLD);
    node.title = arena_format(arena, "%s %sfunctions", format_count(functions.count).text,
                              picture->leaves.count ? "more " : "");
    node.detail = say_load(arena, load);
    if (load->notable && load->operations)
        node.detail = arena_format(arena, "%s\ncostliest: %s", node.detail,
                                   describe_function(plan, function_of_op(plan, load->top)));
    node.tooltip = finish_lines(names);
    return node;
}

/* Puts the notes after the title, and takes the strongest mark. */
static void highlight_cluster(const struct picture *picture, struct graph_cluster *cluster,
                              enum plan_part part, uint32_t index) {
    struct writer *title = writer_to_memory(picture->arena);
    write_text(title, cluster->title);
    highlight_vec highlights = highlights_on(picture->weights, part, index);
    VEC_EACH (highlight, highlights) {
        if (highlight->mark == MARK_REMOVED)
            continue;
        cluster->mark = highlight->mark > cluster->mark ? highlight->mark : cluster->mark;
        if (highlight->note)
            write_format(title, DOT "%s", highlight->note);
    }
    cluster->title = writer_text(title);
}

static struct graph_cluster label_function_cluster(const struct picture *picture, uint32_t index) {
    struct graph_node node = label_function(picture, index);
    const char *traits = say_traits(picture, index);
    struct graph_cluster cluster = {
        node.title, *traits ? traits : NULL,
        arena_format(picture->arena, "%s\n%s", node.tooltip, node.detail ? node.detail : ""),
        node.link, .kind = CLUSTER_FUNCTION};
    highlight_cluster(picture, &cluster, PART_FUNCTION, index);
    return cluster;
}

struct graph_cluster label_cluster(const struct picture *picture, const struct piece *piece,
                                   bool has_predicate) {
    const struct plan *plan = picture->plan;
    if (piece->kind == PIECE_FUNCTION)
        return label_function_cluster(picture, piece->index);
    const struct block *block = &plan->blocks.items[piece->index];
    struct graph_cluster cluster = {block_counts(block) ? "bounds" : "condition",
                                    .tooltip = raw_block_title(picture->arena, plan, piece->index),
                                    .link = link_in_block(plan, piece->index, block->line)};
    if (piece->kind == PIECE_PREDICATE)
        return cluster;
    const char *control = say_control(picture, piece->index), *lines = lines_of(picture, piece, 1);
    cluster.title = *control ? control : lines;
    cluster.kind = !*control ? CLUSTER_GROUP : block_is_loop(block) ? CLUSTER_LOOP : CLUSTER_BRANCH;
    if (has_predicate && block->kind == BLOCK_IF)
        cluster.title = "then";
    else if (!has_predicate && piece->kind == PIECE_ELSE)
        cluster.title =
            arena_format(picture->arena, "else (%s)",
                         say_control(picture, picture->pieces.items[piece->parent].index));
    else if (!has_predicate && *control && (block->last_line || plan->script))
        cluster.subtitle = lines;
    highlight_cluster(picture, &cluster, PART_BLOCK, piece->index);
    return cluster;
}

void label_costliest(const struct picture *picture, uint32_t node) {
    struct arena *arena = picture->arena;
    struct graph *graph = picture->graph;
    uint32_t op = picture->leaves.items[node].load.top;
    if (op == picture->weights->most_repeated) {
        uint32_t loops = loops_around(picture->model, op);
        graph->nodes.items[node].badge =
            loops ? arena_format(arena, "inside %s", format_counted(loops, "loop").text)
                  : say_paths(picture, function_of_op(picture->plan, op));
        graph_note(graph, "Nothing is distributed or known to be large. Look at what repeats: %s",
                   say_gist(picture, op));
    } else {
        const char *need = say_need(picture, op);
        graph->nodes.items[node].badge = "look here first";
        graph_note(graph, "Look here first: %s, %s%s%s",
                   text_shorten(arena, say_statement(picture, op), STATEMENT_COLUMNS),
                   say_location(exec_of(picture->model, op)), *need ? ", " : "", need);
    }
    double work = plan_work(picture->model)->of_op[op];
    graph_note(graph, "in %s%s%s", describe_op_location(arena, picture->model, op),
               dump_line_mark(arena, picture->plan, picture->plan->ops.items[op].line),
               work > 0 ? arena_format(arena, "; about %s of the work",
                                       format_percent(share_of_work(picture->model, work)).text)
                        : "");
}
