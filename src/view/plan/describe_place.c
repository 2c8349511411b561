/* Lines, shapes, functions and places in words. */
#include "view/plan/describe.h"

static void append(struct quantity *words, const char *text) {
    memcpy(words->text + strlen(words->text), text, strlen(text) + 1);
}

static bool has_lines(const struct block *block) {
    return block->first_line || block->last_line;
}

static struct quantity line_range(const struct block *block) {
    struct quantity range = {"?"};
    if (block->first_line)
        range = format_decimal(block->first_line, 0);
    if (block->last_line != block->first_line) {
        append(&range, "-");
        append(&range, block->last_line ? format_decimal(block->last_line, 0).text : "?");
    }
    return range;
}

struct quantity describe_lines(const struct block *block) {
    if (!has_lines(block))
        return (struct quantity){"lines unknown"};
    struct quantity words = {"line"};
    append(&words, block->first_line == block->last_line ? " " : "s ");
    append(&words, line_range(block).text);
    return words;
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
    return has_lines(block) ? arena_format(arena, "%s:%s", function, line_range(block).text)
                            : function;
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
    /* SystemDS prints no lines for some loops. */
    struct block known = {.first_line = lines.first, .last_line = lines.last};
    const struct block *shown = lines.first ? &known : loop;
    return arena_format(arena, "%s, in %s %s", location, block_keyword(loop->kind),
                        has_lines(shown) ? line_range(shown).text : "loop");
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
