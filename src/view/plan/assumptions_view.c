#include "view/plan/plan_views.h"

#include "view/plan/describe.h"

enum { ASSUMPTIONS_SHOWN = 4, WIDEST_NAME = 30 };

#define WEIGHT_SHOWN 0.1

static const char *result_name(struct arena *arena, struct model *model,
                               const struct assumption *assumption) {
    const struct script_hop *hop = script_hop_of(model->plan, assumption->op);
    const char *variable = hop ? variable_of_hop(model->plan->script, hop) : NULL;
    const struct opcode *opcode = op_info(&model->plan->ops.items[assumption->op]);
    const char *name = opcode->display ? opcode->display : opcode->name;
    return variable ? variable
           : is_ascii_letter(*name) && opcode->op_class != OP_INDEX
               ? arena_format(arena, "%s(...)", name)
               : "a result";
}

static const char *input_words(struct arena *arena, struct model *model,
                               const struct assumption *assumption, struct quantity count) {
    const struct value *value = value_of(model, assumption->op);
    const char *name = text_on_one_line(arena, assumption->input, WIDEST_NAME);
    if (assumption->kind == ASSUMED_DENSITY)
        return arena_format(arena, "%s is dense", name);
    if (assumption->kind == ASSUMED_ROWS || assumption->kind == ASSUMED_COLS)
        return arena_format(arena, "for its work, %s has %s %s", name, count.text,
                            assumption->kind == ASSUMED_ROWS ? "rows" : "columns");
    if (assumption->kind == ASSUMED_CHARACTERS)
        return arena_format(arena, "a text in %s has %s characters", name, count.text);
    if (value && value->cols.high <= 1 && value->kind == VALUE_MATRIX)
        return arena_format(arena, "%s has %s classes", name, count.text);
    return arena_format(arena, "a column of %s has %s distinct values", name, count.text);
}

/* "y has 10 classes" */
static const char *assumption_words(struct arena *arena, struct model *model,
                                    const struct assumption *assumption) {
    struct quantity count = format_count((int64_t)fmin(assumption->value, 9e18));
    if (assumption->input)
        return input_words(arena, model, assumption, count);
    const char *builtin = assumption->op == NO_INDEX
                              ? builtin_around_block(model, assumption->block)
                              : builtin_around(model, assumption->op);
    const char *inside = builtin ? arena_format(arena, " in %s", builtin) : "";
    const char *article = builtin ? "a" : "the";
    const char *all = assumption->value >= assumption->most ? "all " : "";
    switch (assumption->kind) {
    case ASSUMED_TRIPS_OF_LOOP:
        return arena_format(arena, "%s loop%s takes %s%s trip%s", article, inside, all, count.text,
                            plural((uint64_t)fmin(assumption->value, 2)));
    case ASSUMED_TAKEN:
        return arena_format(arena, "%s branch%s is taken every other time", article, inside);
    case ASSUMED_DENSITY:
        return arena_format(arena, "%s%s is dense", result_name(arena, model, assumption), inside);
    default:
        return arena_format(arena, "%s%s has %s%s %s", result_name(arena, model, assumption),
                            inside, all, count.text,
                            assumption->kind == ASSUMED_ROWS ? "rows" : "columns");
    }
}

static const char *extent_option(struct arena *arena, int64_t extent, const char *unknown) {
    return extent >= 0 ? arena_format(arena, "%" PRId64, extent) : unknown;
}

/* Before --scale, where the probe tells that. */
static struct shape stated_shape(const struct plan *plan, const struct assumption *assumption) {
    VEC_EACH (read, plan->script->reads)
        if (text_equal(read->path, assumption->input) && read->rows >= 0)
            return (struct shape){read->rows, read->cols, read->nonzeros};
    return *op_shape(plan, &plan->ops.items[assumption->op]);
}

/* It repeats what is known of the file, since a later --input replaces an earlier one. */
static const char *input_option(struct arena *arena, struct model *model,
                                const struct assumption *assumption) {
    const struct plan *plan = model->plan;
    const struct value *value = value_of(model, assumption->op);
    struct shape shape = stated_shape(plan, assumption);
    struct writer *out = writer_to_memory(arena);
    bool is_extent = assumption->kind == ASSUMED_ROWS || assumption->kind == ASSUMED_COLS;
    write_format(out, "%s=%sx%s", assumption->input,
                 extent_option(arena, shape.rows, assumption->kind == ASSUMED_ROWS ? "N" : "?"),
                 extent_option(arena, shape.cols, assumption->kind == ASSUMED_COLS ? "N" : "?"));
    if (value && value->kind == VALUE_FRAME)
        write_text(out, ",frame");
    else if (shape.nonzeros >= 0 &&
             (double)shape.nonzeros < (double)shape.rows * (double)shape.cols)
        write_format(out, ",nnz=%" PRId64, shape.nonzeros);
    EACH_OPERAND (operand, plan, &plan->ops.items[assumption->op])
        if (operand->role == ROLE_OPTION &&
            text_is_among(plan_text(plan, operand->name), "csv text mm libsvm"))
            write_format(out, ",%s", plan_text(plan, operand->name));
    for (enum assumption_kind kind = ASSUMED_CLASSES; is_about_input(kind); kind++) {
        const struct stated_fact *fact = fact_about(plan, kind, assumption->op);
        for (uint32_t at = 0; fact && kind != assumption->kind && at < fact->count; at++)
            write_format(out, "%s%.0f",
                         at ? "/" : arena_format(arena, ",%s=", assumption_kind_name(kind)),
                         fact->values[at]);
    }
    if (!is_extent)
        write_format(out, ",%s=%s", assumption_kind_name(assumption->kind),
                     is_share(assumption->kind) ? "SHARE" : "N");
    return writer_text(out);
}

/* "--input y=60000x1,classes=N"; NULL for a dump, which takes no options. */
static const char *assumption_option(struct arena *arena, struct model *model,
                                     const struct assumption *assumption) {
    struct location location = assumption->location;
    if (assumption->input)
        return arena_format(arena, "--input %s",
                            shell_word(arena, input_option(arena, model, assumption)));
    if (!plan_is_compiled(model->plan) || !location.first)
        return NULL;
    const struct script_file *file = &model->plan->script->files.items[location.file];
    const char *slash = file->kind == FILE_BUILTIN ? strrchr(file->path, '/') : NULL;
    const char *place =
        location.file ? arena_format(arena, "%s:", slash ? slash + 1 : file->path) : "";
    return arena_format(
        arena, "--assume %s",
        shell_word(arena, arena_format(arena, "%s%u:%s=%s", place, location.first,
                                       assumption_kind_name(assumption->kind),
                                       is_share(assumption->kind) ? "SHARE" : "N")));
}

/* A size that nothing bounds may be far larger, so it is told however little it weighs. */
static bool is_worth_telling(const struct assumption *assumption) {
    return assumption->weight >= WEIGHT_SHOWN ||
           (!is_about_block(assumption->kind) && assumption->kind != ASSUMED_CHARACTERS &&
            assumption->value < assumption->most);
}

void describe_assumptions(struct document *document, struct model *model, bool all) {
    /* Nothing can be stated for a dump, whose line on work says how much of it is assumed. */
    if (!plan_is_compiled(model->plan))
        return;
    struct table *table = TABLE_BEGIN(document, {0}, {0}, {NULL, COLUMN_CODE});
    uint32_t count = 0;
    VEC_EACH (assumption, *plan_assumptions(model)) {
        if (assumption->is_settled ||
            !(is_worth_telling(assumption) || (all && assumption->weight > 0)) ||
            (++count > ASSUMPTIONS_SHOWN && !all))
            continue;
        struct location source = assumption->source;
        table_row(table, 0, 0);
        table_text(table, TONE_PLAIN, assumption_words(table->arena, model, assumption));
        table_text(table, TONE_QUIET,
                   source.file || !source.first
                       ? describe_source(table->arena, model->plan, source)
                       : arena_format(table->arena, "line %u", source.first));
        const char *option = assumption_option(table->arena, model, assumption);
        table_text(table, TONE_PLAIN, option ? option : "");
    }
    if (count)
        document_heading(document, 2, "Assumed");
    table_finish(table);
    if (count > ASSUMPTIONS_SHOWN && !all)
        document_more(document, count - ASSUMPTIONS_SHOWN, "assumption");
}

void json_put_assumptions(struct json *json, struct arena *arena, struct model *model) {
    const struct plan *plan = model->plan;
    json_open_array(json, "assumptions");
    VEC_EACH (assumption, *plan_assumptions(model)) {
        if (assumption->is_settled || !(assumption->weight > 0 || is_worth_telling(assumption)))
            continue;
        json_open_row(json, NULL);
        json_put_string(json, "kind", assumption_kind_name(assumption->kind));
        json_put_string(json, "what", assumption_words(arena, model, assumption));
        json_put_number(json, "value", assumption->value);
        json_put_string(json, "option", assumption_option(arena, model, assumption));
        json_put_number(json, "weight", assumption->weight);
        json_put_line(json, "line",
                      assumption->op == NO_INDEX ? plan->blocks.items[assumption->block].line
                                                 : plan->ops.items[assumption->op].line);
        json_put_source(json, plan, assumption->source);
        json_close(json);
    }
    json_close(json);
}
