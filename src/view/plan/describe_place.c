/* Places, shapes and sizes in words. */
#include "view/plan/describe.h"

const char *describe_source(struct arena *arena, const struct plan *plan,
                            struct location location) {
    if (!location.first)
        return "";
    const char *path = plan->script->files.items[location.file].path;
    return location.last > location.first
               ? arena_format(arena, "%s:%u-%u", path, location.first, location.last)
               : arena_format(arena, "%s:%u", path, location.first);
}

const char *describe_source_text(struct arena *arena, const struct plan *plan,
                                 struct location location, size_t width) {
    /* Of a dump, only the block is known, and its first line would mislead. */
    if (!location.first || (location.last > location.first && !plan_is_compiled(plan)))
        return "";
    const char *text = skip_indent(script_text(plan->script, location.file, location.first));
    return text_on_one_line(arena, text_without_tabs(arena, text), width);
}

const char *describe_reference(struct arena *arena, struct model *model, uint32_t op) {
    const struct plan *plan = model->plan;
    if (plan_is_compiled(plan) && source_of(model, op).first)
        return describe_source(arena, plan, source_of(model, op));
    return arena_format(arena, "@%u", plan->ops.items[op].line);
}

const char *dump_line_mark(struct arena *arena, const struct plan *plan, uint32_t dump_line) {
    return plan_is_compiled(plan) ? "" : arena_format(arena, " @%u", dump_line);
}

void json_put_lines(struct json *json, const char *file, uint32_t first, uint32_t last,
                    const char *text) {
    json_open_row(json, "source");
    json_put_string(json, "file", file);
    json_put_integer(json, "line", first);
    json_put_integer(json, "last_line", last);
    json_put_string(json, "text", text);
    json_close(json);
}

void json_put_source(struct json *json, const struct plan *plan, struct location location) {
    if (plan && location.first)
        json_put_lines(json, plan->script->files.items[location.file].path, location.first,
                       location.last,
                       skip_indent(script_text(plan->script, location.file, location.first)));
    else
        json_put_null(json, "source");
}

static struct quantity line_number(uint32_t line) {
    return line ? format_decimal(line, 0) : (struct quantity){"?"};
}

static struct quantity line_range(const char *before, uint32_t first, uint32_t last) {
    struct quantity words;
    char *end = stpcpy(stpcpy(words.text, before), line_number(first).text);
    if (last != first)
        stpcpy(stpcpy(end, "-"), line_number(last).text);
    return words;
}

struct quantity describe_lines(const struct block *block) {
    uint32_t first = block->first_line, last = block->last_line;
    return first || last ? line_range(first == last ? "line " : "lines ", first, last)
                         : (struct quantity){"lines unknown"};
}

const char *describe_shape(struct arena *arena, struct model *model, const struct operation *op) {
    const struct plan *plan = model->plan;
    if (op_yields_scalar(plan, op))
        return "";
    const struct shape *shape = op_shape(plan, op);
    const struct value *value = value_of(model, (uint32_t)(op - plan->ops.items));
    if (value && value->kind != VALUE_LIST &&
        (shape->rows < 0 || shape->cols < 0 || (value->flags & VALUE_MISPRINTED)))
        return describe_dimensions(arena, value);
    char text[2 * sizeof(struct quantity)];
    char *end = stpcpy(stpcpy(stpcpy(text, format_count(shape->rows).text), " x "),
                       format_count(shape->cols).text);
    return arena_copy(arena, text, (size_t)(end - text));
}

const char *describe_function(const struct plan *plan, uint32_t function) {
    const char *key = plan_text(plan, plan->functions.items[function].key);
    const char *name = plan_text(plan, plan->functions.items[function].name);
    if (function == plan->main || key_is_plain(key))
        return plan_is_compiled(plan) && key_is_builtin(key) ? builtin_name(name) : name;
    const char *slash = strrchr(key, '/');
    return slash && strstr(slash, "::") ? slash + 1 : key;
}

const char *describe_traits(struct arena *arena, struct model *model, uint32_t index) {
    const struct function *function = &model->plan->functions.items[index];
    const struct call_node *node = &plan_calls(model)->nodes[index];
    const char *origin = function->unoptimized ? ", unoptimized copy"
                         : function->external  ? ", external"
                         : function->undefined ? ", not in the dump"
                                               : "";
    const char *calls = "";
    if (!node->reachable && !function->unoptimized)
        calls = ", not called statically";
    else if (node->reachable && node->loop_depth)
        calls = node->loop_depth == 1
                    ? ", called in a loop"
                    : arena_format(arena, ", called %u loops deep", node->loop_depth);
    return arena_format(arena, "%s%s%s", origin, node->recursive ? ", recursive" : "", calls);
}

/* With the built-in function that the lines call, if that is where the code is. */
static const char *in_script(struct arena *arena, const struct plan *plan, struct location source,
                             const char *builtin) {
    const char *lines = describe_source(arena, plan, source);
    return builtin ? arena_format(arena, "%s, inside %s", lines, builtin) : lines;
}

const char *describe_block(struct arena *arena, struct model *model, uint32_t index) {
    const struct plan *plan = model->plan;
    struct location source = source_of_block(model, index);
    if (source.first)
        return in_script(arena, plan, source, builtin_around_block(model, index));
    const struct block *block = &plan->blocks.items[index];
    const char *function =
        plan->is_recompiled ? "recompiled" : describe_function(plan, block->function);
    return arena_format(arena, "%s, %s", function, describe_lines(block).text);
}

const char *describe_block_briefly(struct arena *arena, struct model *model, uint32_t index) {
    const struct plan *plan = model->plan;
    enum { WIDEST_NAME = 24 };
    if (source_of_block(model, index).first)
        return describe_source(arena, plan, source_of_block(model, index));
    const struct block *block = &plan->blocks.items[index];
    const char *function = describe_function(plan, block->function);
    const char *separator = strrchr(function, ':');
    function = text_shorten(arena, separator ? separator + 1 : function, WIDEST_NAME);
    uint32_t first = block->first_line, last = block->last_line;
    return arena_format(arena, "%s%s", function,
                        first || last ? line_range(":", first, last).text : "");
}

static const char *with_loop(struct arena *arena, const struct plan *plan, uint32_t index,
                             const char *location) {
    const struct block *loop = &plan->blocks.items[index];
    if (!loop->loop_depth)
        return location;
    while (!block_is_loop(loop))
        loop = &plan->blocks.items[loop->parent];
    struct location lines = block_written_at(plan, (uint32_t)(loop - plan->blocks.items));
    if (is_in_builtin(plan->script, lines))
        return arena_format(arena, "%s, in its %s loop", location, block_keyword(loop->kind));
    if (!lines.first) /* for some loops, SystemDS prints none either */
        lines = (struct location){0, loop->first_line, loop->last_line};
    return arena_format(arena, "%s, in %s %s", location, block_keyword(loop->kind),
                        lines.first || lines.last ? line_range("", lines.first, lines.last).text
                                                  : "loop");
}

const char *describe_location(struct arena *arena, struct model *model, uint32_t index) {
    return with_loop(arena, model->plan, index, describe_block(arena, model, index));
}

static const char *op_lines(struct arena *arena, struct model *model, uint32_t op) {
    struct location source = source_of(model, op);
    return source.first ? in_script(arena, model->plan, source, builtin_around(model, op))
                        : describe_block(arena, model, model->plan->ops.items[op].block);
}

const char *describe_op_location(struct arena *arena, struct model *model, uint32_t op) {
    return with_loop(arena, model->plan, model->plan->ops.items[op].block,
                     op_lines(arena, model, op));
}

const char *describe_op_site(struct arena *arena, struct model *model, uint32_t op) {
    return arena_format(arena, "%s%s", op_lines(arena, model, op),
                        dump_line_mark(arena, model->plan, model->plan->ops.items[op].line));
}

const char *describe_op_site_briefly(struct arena *arena, struct model *model, uint32_t op) {
    const struct plan *plan = model->plan;
    const struct operation *operation = &plan->ops.items[op];
    struct location source = source_of(model, op);
    return arena_format(arena, "%s%s",
                        source.first ? describe_source(arena, plan, source)
                                     : describe_block_briefly(arena, model, operation->block),
                        dump_line_mark(arena, plan, operation->line));
}

/* A call states nothing about its results, and a list's shape nothing about its size. */
bool shows_result(const struct plan *plan, uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    return !op_yields_scalar(plan, op) && (op->shape || op_class_of(op) != OP_CALL) &&
           !(op_is_bookkeeping(op) && !op->shape) && op_info(op)->layout != LAYOUT_CALL &&
           op_class_of(op) != OP_LIST;
}

struct quantity describe_value_size(const struct value *value) {
    return bytes_shown(value) > 0
               ? describe_bytes(bytes_shown(value), value_certainty(value), false)
               : (struct quantity){""};
}

struct quantity describe_size(struct model *model, uint32_t op) {
    double bytes = bytes_of(model, op);
    return bytes > 0 ? describe_bytes(bytes, certainty_of_size(model, op), false)
                     : (struct quantity){""};
}

static void write_extent(struct writer *out, struct range extent, basis rests_on) {
    if (is_bounded(extent))
        write_format(out, "%s%s",
                     is_guess(rests_on) ? "~"
                     : is_exact(extent) ? ""
                                        : "≤",
                     format_count((int64_t)fmin(extent_shown(extent), 9e18)).text);
    else
        write_char(out, '?');
}

const char *describe_dimensions(struct arena *arena, const struct value *value) {
    struct writer *out = writer_to_memory(arena);
    write_extent(out, value->rows, value->rests_on[OF_ROWS]);
    write_text(out, " x ");
    write_extent(out, value->cols, value->rests_on[OF_COLS]);
    return writer_text(out);
}

void write_undistributed(struct writer *out, struct counts counts) {
    const uint32_t numbers[] = {counts.cp, counts.gpu, counts.federated, counts.out_of_core};
    static const char *const places[] = {"local", "GPU", "federated", "out-of-core"};
    for (size_t at = 0; at < COUNT_OF(places); at++)
        if (!at || numbers[at])
            write_format(out, "%s%s %s", at ? ", " : "", format_count(numbers[at]).text,
                         places[at]);
}

const char *name_operations(const struct plan *plan, uint32_t count) {
    if (plan->is_hops)
        return count == 1 ? "hop" : "hops";
    return count == 1 ? "instruction" : "instructions";
}
