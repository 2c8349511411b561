/* What a line gives, where it runs and why. */
#include "base/text.h"
#include "view/memory/memory_brief.h"
#include "view/plan/sizes.h"
#include "view/script/listing.h"

enum { EXPRESSION_WIDTH = 44 };

static const char *describe_result_shape(struct arena *arena, const struct value *value) {
    const char *shape = describe_dimensions(arena, value);
    double density = value_density(value).likely;
    if (!(value->flags & VALUE_STATED) || value->cols.likely <= 1 || !(density > 0) ||
        density >= SPARSE_DENSITY)
        return shape;
    unsigned places = (unsigned)fmin(fmax(ceil(-log10(100 * density)), 0), 9);
    return arena_format(arena, "%s, %s%% full", shape, format_decimal(100 * density, places).text);
}

const char *describe_line_spark(struct arena *arena, struct describer *describer,
                                struct model *model, const struct line_spark *spark, double budget,
                                bool is_exact) {
    struct reason reason = reason_at(&spark->use.cause, budget);
    struct writer *out = writer_to_memory(arena);
    if (spark->inside)
        write_format(out, "inside %s", spark->inside);
    else
        write_text(out, text_on_one_line(arena, describe_expression(describer, spark->use.cause.op),
                                         EXPRESSION_WIDTH));
    if (is_forced_on_spark(model))
        write_text(out, ": forced by --exec spark");
    else if (reason.kind == REASON_OVER_BUDGET)
        write_format(out, " needs %s, %s", describe_need(reason.need).text,
                     is_exact ? describe_reason(arena, model, reason) : "over the budget");
    else
        write_format(out, ": %s", describe_reason(arena, model, reason));
    if (is_exact && spark->use.count > 1)
        write_format(out, "; %s more there", format_count(spark->use.count - 1).text);
    return writer_text(out);
}

struct line_words describe_line(struct arena *arena, struct describer *describer,
                                struct model *model, const struct line_facts *line) {
    const struct plan *plan = model->plan;
    struct line_words words = {"", "", ""};
    if (line->result) {
        words.shape = describe_result_shape(arena, line->result);
        words.size = arena_copy_text(arena, describe_value_size(line->result).text);
    }
    struct line_spark spark = line_spark_at(model, line, plan_budget(plan));
    uint32_t op = spark.use.count ? spark.use.cause.op : line_elsewhere(plan, line);
    if (op == NO_INDEX)
        return words;
    words.location = exec_name(exec_of(model, op));
    const char *why =
        spark.use.count
            ? describe_line_spark(arena, describer, model, &spark, plan_budget(plan), true)
            : text_on_one_line(arena, describe_expression(describer, op), EXPRESSION_WIDTH);
    VEC_PUSH(
        arena, words.notes,
        (struct line_note){TONE_DISTRIBUTED, arena_format(arena, "%s %s", words.location, why)});
    return words;
}
