#include "view/picture/plan_labels.h"

#include "base/text.h"
#include "ir/counts.h"
#include "ir/plan_raw.h"
#include "model/model.h"
#include "view/plan/sizes.h"

enum { LISTED_OPERATIONS = 3, LISTED_NOTES = 2, TOOLTIP_LINES = 30 };

#define DOT " · "

/* A label's detail or a tooltip, built a line at a time. */
enum { SOURCE_COLUMNS = 40 };

static void add_line(struct writer *out, const char *text) {
    if (out->length && *text)
        write_char(out, '\n');
    write_text(out, text);
}

static const char *finish_lines(const struct labeller *labeller, struct writer *out) {
    return out->length ? writer_take(out, labeller->arena) : NULL;
}

static const char *raw_operation(struct arena *arena, const struct plan *plan, uint32_t op) {
    struct writer *out = writer_to_memory(arena);
    write_raw_operation(out, plan, &plan->ops.items[op]);
    return writer_text(out);
}

/* "train.dml:12: Z = max(X, 0)", without the folder, which would widen every node. */
static const char *say_source(const struct labeller *labeller, struct location location,
                              bool with_text) {
    const struct plan *plan = labeller->weights->model->plan;
    const char *lines = describe_source(labeller->arena, plan, location);
    const char *text =
        with_text ? describe_source_text(labeller->arena, plan, location, SOURCE_COLUMNS) : "";
    return arena_format(labeller->arena, "%s%s%s",
                        strrchr(lines, '/') ? strrchr(lines, '/') + 1 : lines, *text ? ": " : "",
                        text);
}

/* A built-in function that is opened shows its own lines. */
static struct location location_of_block(struct model *model, uint32_t block) {
    const struct plan *plan = model->plan;
    struct location written = block_written_at(plan, block);
    return is_builtin_function(plan, plan->blocks.items[block].function)
               ? written
               : source_of_block(model, block);
}

static const char *say_lines(const struct labeller *labeller, uint32_t block) {
    struct model *model = labeller->weights->model;
    struct location location = location_of_block(model, block);
    return location.first ? say_source(labeller, location, false)
                          : arena_copy_text(labeller->arena,
                                            describe_lines(&model->plan->blocks.items[block]).text);
}

static void add_notes(const struct plan_weights *weights, struct writer *out, enum plan_part part,
                      uint32_t index) {
    unsigned count = 0;
    for (const struct plan_highlight *highlight = highlight_first(weights, part, index);
         highlight && count < LISTED_NOTES; highlight = highlight_next(weights, highlight)) {
        if (highlight->note && highlight->mark != MARK_REMOVED) {
            add_line(out, text_printable(out->arena, highlight->note));
            count++;
        }
    }
}

static const char *key_of_block(const struct plan *plan, uint32_t block) {
    return plan_text(plan, plan->functions.items[plan->blocks.items[block].function].key);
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

static enum node_kind kind_of_operation(const struct plan *plan, uint32_t index, double bytes) {
    const struct operation *op = &plan->ops.items[index];
    if (op_class_of(op) == OP_READ || op_class_of(op) == OP_WRITE)
        return NODE_DATA;
    if (op_class_of(op) == OP_CALL)
        return NODE_FUNCTION;
    return op_yields_scalar(plan, op) && bytes >= 0 && bytes < MEGABYTE ? NODE_VALUE : NODE_STEP;
}

static struct graph_node label_operation(const struct labeller *labeller,
                                         const struct piece *piece) {
    struct arena *arena = labeller->arena;
    struct model *model = labeller->weights->model;
    const struct operation *op = &model->plan->ops.items[piece->index];
    double bytes = bytes_of(model, piece->index),
           worked = operation_bytes(labeller->weights, piece->index);
    struct graph_node node =
        node_for(&piece->load, kind_of_operation(model->plan, piece->index, worked));
    bool is_fused =
        op->exec == EXEC_NONE && node.kind == NODE_STEP && !op_yields_scalar(model->plan, op);
    const char *shape =
        node.kind == NODE_FUNCTION && bytes < 0 ? "" : describe_shape(arena, model, op);
    struct writer *detail = writer_to_memory(arena);
    write_text(detail, shape);
    if (*shape && (is_fused || bytes > 0))
        write_format(detail, DOT "%s",
                     is_fused ? "fused" : describe_size(model, piece->index).text);
    if (shown_on_spark(model, piece->index) || (node.large && worked > 1.5 * bytes))
        add_line(detail, say_need(labeller, piece->index));
    add_notes(labeller->weights, detail, PART_OPERATION, piece->index);
    if (model->plan->script)
        add_line(detail, say_source(labeller,
                                    is_builtin_function(model->plan,
                                                        function_of_op(model->plan, piece->index))
                                        ? written_at(model->plan, piece->index)
                                        : source_of(model, piece->index),
                                    true));
    node.title = say_statement(labeller, piece->index);
    node.detail = finish_lines(labeller, detail);
    const char *summary = op_info(op)->summary;
    node.tooltip = arena_format(arena, "%s\n@%u %s%s%s", node.title, op->line,
                                raw_operation(arena, model->plan, piece->index),
                                summary ? "\n" : "", summary ? summary : "");
    node.link =
        (struct graph_link){.line = op->line, .function = key_of_block(model->plan, op->block)};
    node.quiet |= op_is_bookkeeping(op) || is_fused;
    if (node.kind == NODE_FUNCTION)
        node.title = text_shorten(arena, say_gist(labeller, piece->index), STATEMENT_COLUMNS);
    if (node.kind == NODE_VALUE && piece->load.notable)
        node.kind = NODE_STEP;
    return node;
}

/* The weightiest operations of a range; of equals the later, which is nearer to a named result. */
struct leaders {
    struct load loads[LISTED_OPERATIONS];
    unsigned count;
};

static struct leaders leaders_in(const struct plan_weights *weights, struct op_range range) {
    struct leaders leaders = {0};
    for (uint32_t op = range.first; op < range.end; op++) {
        if (!operation_is_drawn(weights, op, false))
            continue;
        struct load load = load_of_operation(weights, op);
        enum block_kind kind =
            weights->model->plan->blocks.items[weights->model->plan->ops.items[op].block].kind;
        if (!load.notable && kind != BLOCK_GENERIC && kind != BLOCK_PREDICATE)
            continue; /* a predicate's steps say nothing by themselves */
        unsigned at = leaders.count;
        leaders.count += leaders.count < LISTED_OPERATIONS;
        for (; at && load.priority >= leaders.loads[at - 1].priority; at--)
            if (at < LISTED_OPERATIONS)
                leaders.loads[at] = leaders.loads[at - 1];
        if (at < LISTED_OPERATIONS)
            leaders.loads[at] = load;
    }
    return leaders;
}

/* The first of them, and the others only if they are notable. */
static void list_leaders(const struct labeller *labeller, struct writer *detail,
                         struct op_range range, const struct load *whole) {
    const struct plan_weights *weights = labeller->weights;
    struct leaders leaders = leaders_in(weights, range);
    for (unsigned at = 0; at < leaders.count; at++) {
        const struct load *load = &leaders.loads[at];
        if (at && !load->notable)
            continue;
        double bytes = operation_bytes(weights, load->top);
        add_line(detail,
                 text_shorten(labeller->arena, say_gist(labeller, load->top), STATEMENT_COLUMNS));
        if (bytes >= MEGABYTE)
            write_format(detail, DOT "%s%s",
                         is_work(weights->model->plan, load->top) &&
                                 need_of(weights->model, load->top).at_least
                             ? "≥ "
                             : "",
                         format_bytes(bytes).text);
        if (whole->elsewhere && !load->elsewhere) /* unlike the node that lists it */
            write_text(detail, ", local");
        add_notes(weights, detail, PART_OPERATION, load->top);
    }
}

static void list_assignments(const struct labeller *labeller, struct writer *detail,
                             struct op_range range) {
    struct describer *describer = labeller->weights->describer;
    for (uint32_t op = range.first, listed = 0; op < range.end && listed < LISTED_OPERATIONS;
         op++) {
        if (!op_is_shown(describer, op))
            continue;
        const char *statement = text_printable(labeller->arena, describe_statement(describer, op));
        add_line(detail, ++listed == LISTED_OPERATIONS
                             ? "…"
                             : text_shorten(labeller->arena, statement, STATEMENT_COLUMNS));
    }
}

static const char *tooltip_of(const struct labeller *labeller, struct op_range range) {
    const struct plan *plan = labeller->weights->model->plan;
    struct writer *out = writer_to_memory(labeller->arena);
    unsigned lines = 0;
    for (uint32_t op = range.first; op < range.end && lines <= TOOLTIP_LINES; op++) {
        if (!operation_is_drawn(labeller->weights, op, labeller->all))
            continue;
        if (lines++ == TOOLTIP_LINES) {
            add_line(out, "…");
        } else {
            write_format(out, "%s@%u ", out->length ? "\n" : "", plan->ops.items[op].line);
            write_raw_operation(out, plan, &plan->ops.items[op]);
        }
    }
    return finish_lines(labeller, out);
}

static const char *raw_block_title(struct arena *arena, const struct plan *plan, uint32_t block) {
    struct writer *out = writer_to_memory(arena);
    write_format(out, "@%u ", plan->blocks.items[block].line);
    write_raw_block_title(out, plan, &plan->blocks.items[block]);
    return writer_text(out);
}

/* The script lines of neighbouring blocks, as those of one block. */
static const char *lines_of(const struct labeller *labeller, const struct piece *pieces,
                            uint32_t count) {
    struct model *model = labeller->weights->model;
    struct location location = location_of_block(model, pieces->index);
    struct block span = model->plan->blocks.items[pieces->index];
    for (const struct piece *piece = pieces + 1; piece < pieces + count; piece++) {
        if (piece->kind != PIECE_BLOCK)
            continue;
        const struct block *block = &model->plan->blocks.items[piece->index];
        struct location next = location_of_block(model, piece->index);
        if (next.file == location.file && next.last > location.last)
            location.last = next.last;
        if (!span.last_line)
            span.first_line = block->first_line;
        if (block->last_line > span.last_line)
            span.last_line = block->last_line;
    }
    return location.first ? say_source(labeller, location, false)
                          : arena_copy_text(labeller->arena, describe_lines(&span).text);
}

static void title_blocks(const struct labeller *labeller, struct graph_node *node,
                         struct writer *detail, const struct piece *pieces, uint32_t count) {
    struct arena *arena = labeller->arena;
    struct model *model = labeller->weights->model;
    const char *lines = lines_of(labeller, pieces, count);
    const char *control = count == 1 ? say_control(labeller, pieces->index) : "";
    node->title = count > 1
                      ? arena_format(arena, "%s" DOT "%s", lines, say_count(arena, count, "block"))
                  : *control ? control
                             : lines;
    if (*control)
        add_line(detail, lines);
    else
        add_line(detail,
                 describe_source_text(arena, model->plan, location_of_block(model, pieces->index),
                                      SOURCE_COLUMNS));
    if (count == 1) {
        add_notes(labeller->weights, detail, PART_BLOCK, pieces->index);
        node->kind = pieces->kind == PIECE_PREDICATE ? NODE_DECISION
                     : *control                      ? NODE_FOLD
                                                     : NODE_STEP;
        node->tooltip =
            arena_format(arena, "%s\n%s", raw_block_title(arena, model->plan, pieces->index),
                         node->tooltip ? node->tooltip : "");
    }
    node->link.line = model->plan->blocks.items[pieces->index].line;
    node->link.function = key_of_block(model->plan, pieces->index);
}

static struct graph_node label_removed(const struct labeller *labeller, const struct piece *pieces,
                                       uint32_t count) {
    struct graph_node node = node_for(&pieces->load, count > 1 ? NODE_FOLD : NODE_STEP);
    node.title = labeller->weights->overlay->highlights.items[pieces->index].note;
    if (count > 1)
        node.detail = arena_format(labeller->arena, "and %s more", format_count(count - 1).text);
    return node;
}

struct graph_node label_pieces(const struct labeller *labeller, const struct piece *pieces,
                               uint32_t count) {
    struct arena *arena = labeller->arena;
    const struct plan *plan = labeller->weights->model->plan;
    if (pieces->kind == PIECE_FUNCTION)
        return label_function(labeller, pieces->index);
    if (pieces->kind == PIECE_REMOVED)
        return label_removed(labeller, pieces, count);
    if (pieces->kind == PIECE_OPERATION && count == 1)
        return label_operation(labeller, pieces);
    struct load load = {0};
    struct op_range range = piece_operations(plan, pieces);
    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        load_add(&load, &piece->load);
        if (piece->kind != PIECE_REMOVED)
            range.end = piece_operations(plan, piece).end;
    }
    struct graph_node node = node_for(&load, NODE_FOLD);
    struct writer *detail = writer_to_memory(arena);
    node.mark = load.mark == MARK_REMOVED ? MARK_CHANGED : load.mark;
    node.tooltip = tooltip_of(labeller, range);
    if (pieces->kind == PIECE_OPERATION) {
        node.title = labeller->all ? say_count(arena, count, "operation") : say_load(arena, &load);
        node.link =
            (struct graph_link){.line = plan->ops.items[range.first].line,
                                .function = key_of_block(plan, plan->ops.items[range.first].block)};
    } else {
        title_blocks(labeller, &node, detail, pieces, count);
    }
    if (range.first < range.end)
        node.link.last_line = plan->ops.items[range.end - 1].line;
    if (node.kind != NODE_DECISION || load.notable)
        list_leaders(labeller, detail, range, &load);
    if (!load.operations && node.kind == NODE_STEP)
        list_assignments(labeller, detail, range);
    else if (pieces->kind == PIECE_BLOCK && load.listed > (node.kind != NODE_FOLD)) {
        add_line(detail, say_load(arena, &load));
        if (load.loops > (count == 1 && block_is_loop(&plan->blocks.items[pieces->index])))
            write_format(detail, ", %s", say_count(arena, load.loops, "loop"));
    }
    node.detail = finish_lines(labeller, detail);
    return node;
}

static void add_count(struct writer *out, uint32_t count, const char *what) {
    if (count)
        write_format(out, ", %s %s", format_count(count).text, what);
}

struct graph_node label_function(const struct labeller *labeller, uint32_t index) {
    struct arena *arena = labeller->arena;
    const struct plan_weights *weights = labeller->weights;
    const struct function *function = &weights->model->plan->functions.items[index];
    const struct load *load = &weights->functions[index];
    const char *key = plan_text(weights->model->plan, function->key);
    struct counts counts = function->counts;
    struct writer *detail = writer_to_memory(arena);
    /* SystemDS's own counts are of the plan as it is printed. */
    if (plan_is_compiled(weights->model->plan) && !weights->model->plan->is_hops) {
        write_text(detail, say_load(arena, load));
        counts = (struct counts){0};
    } else if (!function->undefined && !function->external) {
        write_format(detail, "%s local", format_count(counts.cp).text);
    }
    add_count(detail, counts.distributed,
              arena_format(arena, "distributed %s",
                           name_operations(weights->model->plan, counts.distributed)));
    add_count(detail, counts.gpu, "GPU");
    add_count(detail, counts.federated, "federated");
    add_count(detail, counts.out_of_core, "out-of-core");
    if (load->loops)
        write_format(detail, DOT "%s", say_count(arena, load->loops, "loop"));
    add_line(detail, say_traits(labeller, index));
    add_notes(weights, detail, PART_FUNCTION, index);
    const struct signature *signature = script_signature(weights->model->plan, index);
    if (signature && function->first_block < function->end_block) {
        struct location location = is_builtin_function(weights->model->plan, index)
                                       ? source_of_block(weights->model, function->first_block)
                                       : signature->location;
        add_line(detail,
                 say_source(labeller,
                            (struct location){location.file, location.first, location.first},
                            true));
    }
    if (load->notable && load->operations)
        list_leaders(labeller, detail, (struct op_range){load->top, load->top + 1}, load);
    struct graph_node node = node_for(load, NODE_FUNCTION);
    node.name = function->unoptimized ? arena_format(arena, "%s (unoptimized)", key) : key;
    node.title = describe_function(weights->model->plan, index);
    node.detail = finish_lines(labeller, detail);
    node.tooltip = function->line ? arena_format(arena, "@%u %s", function->line, key) : key;
    node.link = (struct graph_link){.line = function->line, .function = key};
    node.quiet = !weights->calls->nodes[index].reachable && !load->notable;
    node.importance = weights->reach[index];
    return node;
}

struct graph_node label_functions(const struct labeller *labeller, index_vec functions,
                                  bool are_the_rest) {
    struct arena *arena = labeller->arena;
    const struct plan_weights *weights = labeller->weights;
    struct writer *names = writer_to_memory(arena), *detail = writer_to_memory(arena);
    struct load load = {0};
    for (uint32_t at = 0; at < functions.count; at++) {
        load_add(&load, &weights->functions[functions.items[at]]);
        if (at <= TOOLTIP_LINES)
            add_line(names, at < TOOLTIP_LINES
                                ? describe_function(weights->model->plan, functions.items[at])
                                : "…");
    }
    add_line(detail, say_load(arena, &load));
    if (load.notable && load.operations) {
        uint32_t block = weights->model->plan->ops.items[load.top].block;
        write_format(detail, "\ncostliest: %s",
                     describe_function(weights->model->plan,
                                       weights->model->plan->blocks.items[block].function));
    }
    struct graph_node node = node_for(&load, NODE_FOLD);
    node.title = say_count(arena, functions.count, are_the_rest ? "more function" : "function");
    node.detail = finish_lines(labeller, detail);
    node.tooltip = finish_lines(labeller, names);
    return node;
}

/* Appends the notes to the title, and returns the strongest mark. */
static enum graph_mark own_highlights(const struct plan_weights *weights, struct writer *title,
                                      enum plan_part part, uint32_t index) {
    enum graph_mark mark = MARK_NONE;
    for (const struct plan_highlight *highlight = highlight_first(weights, part, index); highlight;
         highlight = highlight_next(weights, highlight)) {
        if (highlight->mark == MARK_REMOVED)
            continue;
        mark = highlight->mark > mark ? highlight->mark : mark;
        if (highlight->note)
            write_format(title, DOT "%s", highlight->note);
    }
    return mark;
}

/* The sibling before an ELSE. */
static uint32_t if_of(const struct plan *plan, uint32_t otherwise) {
    uint32_t block = otherwise - 1;
    while (plan->blocks.items[block].parent != plan->blocks.items[otherwise].parent &&
           plan->blocks.items[block].parent != NO_INDEX)
        block = plan->blocks.items[block].parent;
    return block;
}

struct graph_cluster label_cluster(const struct labeller *labeller, const struct piece *piece,
                                   bool has_predicate) {
    const struct plan_weights *weights = labeller->weights;
    struct writer *title = writer_to_memory(labeller->arena);
    struct graph_cluster cluster = {.kind = CLUSTER_FUNCTION};
    if (piece->kind == PIECE_FUNCTION) {
        struct graph_node node = label_function(labeller, piece->index);
        const char *traits = say_traits(labeller, piece->index);
        write_text(title, node.title);
        cluster.subtitle = *traits ? traits : NULL;
        cluster.mark = own_highlights(weights, title, PART_FUNCTION, piece->index);
        cluster.tooltip =
            arena_format(labeller->arena, "%s\n%s", node.tooltip, node.detail ? node.detail : "");
        cluster.link = node.link;
    } else {
        const struct block *block = &weights->model->plan->blocks.items[piece->index];
        const char *control = say_control(labeller, piece->index);
        const char *lines = say_lines(labeller, piece->index);
        cluster.kind = piece->kind == PIECE_PREDICATE || !*control ? CLUSTER_GROUP
                       : block_is_loop(block)                      ? CLUSTER_LOOP
                                                                   : CLUSTER_BRANCH;
        if (piece->kind == PIECE_PREDICATE)
            write_text(title, block->kind == BLOCK_FOR || block->kind == BLOCK_PARFOR
                                  ? "bounds"
                                  : "condition");
        else if (has_predicate && block->kind == BLOCK_IF)
            write_text(title, "then");
        else if (!has_predicate && block->kind == BLOCK_ELSE)
            write_format(title, "else (%s)",
                         say_control(labeller, if_of(weights->model->plan, piece->index)));
        else
            write_text(title, *control ? control : lines);
        if (cluster.kind != CLUSTER_GROUP && !has_predicate && block->kind != BLOCK_ELSE &&
            (block->last_line || weights->model->plan->script))
            cluster.subtitle = lines;
        if (piece->kind != PIECE_PREDICATE)
            cluster.mark = own_highlights(weights, title, PART_BLOCK, piece->index);
        cluster.tooltip = raw_block_title(labeller->arena, weights->model->plan, piece->index);
        cluster.link = (struct graph_link){
            .line = block->line, .function = key_of_block(weights->model->plan, piece->index)};
    }
    cluster.title = writer_text(title);
    return cluster;
}
