/* Lines, shapes, functions and places in words. */
#include "analysis/size.h"
#include "base/text.h"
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

const char *describe_shape(struct arena *arena, const struct plan *plan,
                           const struct operation *op) {
    if (op_yields_scalar(plan, op))
        return "";
    const struct shape *shape = op_shape(plan, op);
    char text[2 * sizeof(struct quantity)];
    char *end = stpcpy(stpcpy(stpcpy(text, format_count(shape->rows).text), " x "),
                       format_count(shape->cols).text);
    return arena_copy(arena, text, (size_t)(end - text));
}

const char *describe_function(const struct plan *plan, uint32_t function) {
    const char *key = plan_text(plan, plan->functions.items[function].key);
    const char *name = plan_text(plan, plan->functions.items[function].name);
    if (function == plan->main || text_starts_with(key, ".defaultNS::") ||
        text_starts_with(key, ".builtinNS::"))
        return name;
    const char *slash = strrchr(key, '/');
    return slash && strstr(slash, "::") ? slash + 1 : key;
}

const char *describe_block(struct arena *arena, const struct plan *plan, uint32_t index) {
    const struct block *block = &plan->blocks.items[index];
    const char *function =
        plan->is_recompiled ? "recompiled" : describe_function(plan, block->function);
    return arena_format(arena, "%s, %s", function, describe_lines(block).text);
}

const char *describe_block_briefly(struct arena *arena, const struct plan *plan, uint32_t index) {
    enum { WIDEST_NAME = 24 };
    const struct block *block = &plan->blocks.items[index];
    const char *function = describe_function(plan, block->function);
    const char *separator = strrchr(function, ':');
    function = text_shorten(arena, separator ? separator + 1 : function, WIDEST_NAME);
    return has_lines(block) ? arena_format(arena, "%s:%s", function, line_range(block).text)
                            : function;
}

const char *describe_place(struct arena *arena, const struct plan *plan, uint32_t index) {
    const struct block *loop = &plan->blocks.items[index];
    const char *block = describe_block(arena, plan, index);
    if (!loop->loop_depth)
        return block;
    while (!block_is_loop(loop))
        loop = &plan->blocks.items[loop->parent];
    return arena_format(arena, "%s, in %s %s", block, block_keyword(loop->kind),
                        has_lines(loop) ? line_range(loop).text : "loop");
}
