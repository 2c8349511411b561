#include "view/script/listing.h"

#include "ir/python_program.h"
#include "view/memory/memory_view.h"
#include "view/plan/plan_views.h"

enum { WIDEST_LINE = 160, LONGEST_COMMENT_SHOWN = 4, EXPRESSION_WIDTH = 44 };
#define LEAST_SHARE 0.01
#define LARGE_SHARE 0.2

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

struct lister {
    struct model *model;
    const struct script_info *script;
    const struct view_options *options;
    const struct listing_extras *extras;
    struct describer *describer;
    struct table *table;
    uint32_t file;
    const struct dml_file *dml;
    const double *work; /* by line: what is done for the lines that the options select */
};

/* A row with text in the script's column only. */
static void add_remark(const struct lister *lister, uint32_t dump_line, enum tone tone,
                       const char *text) {
    table_row(lister->table, 0, dump_line);
    for (uint32_t at = 1; at < lister->table->column_count; at++)
        table_text(lister->table, TONE_PLAIN, "");
    table_text(lister->table, tone, text);
}

/* Only once a run has measured it. */
static bool shows_time(const struct lister *lister) {
    return lister->model->like && !lister->work && !lister->extras->replaces_plan;
}

static void add_share(const struct lister *lister, const struct line_facts *line) {
    double share =
        share_of_work(lister->model, lister->work ? lister->work[line->index] : line->work);
    if (shows_time(lister)) {
        const struct forecast *forecast = plan_forecast(lister->model);
        double seconds = forecast->line_seconds[line->index];
        share = seconds / forecast->seconds;
        table_text(lister->table, TONE_PLAIN,
                   share >= LEAST_SHARE ? describe_duration(seconds).text : "");
    }
    table_text(lister->table, share >= LARGE_SHARE ? TONE_STRONG : TONE_PLAIN,
               share >= LEAST_SHARE ? format_percent(fmin(1, share)).text : "");
}

static void add_line(const struct lister *lister, uint32_t number) {
    struct table *table = lister->table;
    struct arena *scratch = arena_child(table->arena);
    const struct listing_extras *extras = lister->extras;
    const struct line_facts *line = line_at(lister->model, (struct location){lister->file, number});
    uint32_t dump_line =
        line->ops.count ? lister->model->plan->ops.items[VEC_LAST(line->ops)].line : 0;
    struct line_words words = {0};
    table_row(table, 0, dump_line);
    table_cell(table, TONE_QUIET, "%u", number);
    if (extras->cells)
        extras->cells(extras->context, table, line);
    if (!extras->replaces_plan) {
        add_share(lister, line);
        words = describe_line(scratch, lister->describer, lister->model, line);
        TABLE_TEXTS(table, TONE_PLAIN, words.shape, words.size);
        table_text(table, TONE_DISTRIBUTED, words.location);
    }
    const char *text =
        text_without_tabs(scratch, script_text(lister->script, lister->file, number));
    text = text_on_one_line(scratch, text, WIDEST_LINE);
    table_text(table, dml_line_has_code(lister->dml, number) ? TONE_PLAIN : TONE_QUIET, text);
    if (extras->notes)
        extras->notes(extras->context, scratch, line, &words.notes);
    VEC_EACH (note, words.notes)
        add_remark(lister, dump_line, note->tone,
                   arena_format(scratch, "%*s└ %s", (int)strspn(text, " "), "", note->text));
    arena_destroy(scratch);
}

static bool is_named(const struct lister *lister, const struct dml_function *definition) {
    const char *wanted = lister->options->function;
    for (const char *colons; (colons = strstr(wanted, "::"));)
        wanted = colons + 2;
    if (!definition)
        return lister->file == 0 && (text_equal(wanted, "main") || text_equal(wanted, "MAIN"));
    return text_equal(definition->name, wanted) ||
           (lister->script->files.items[lister->file].kind == FILE_BUILTIN &&
            text_equal(builtin_name(definition->name), wanted));
}

static bool is_used(const struct lister *lister, const struct dml_function *definition) {
    for (uint32_t at = definition->line; at <= definition->last_line; at++) {
        const struct line_facts *line = line_at(lister->model, (struct location){lister->file, at});
        if (line &&
            (lister->work ? lister->work[line->index] > 0 : line->ops.count || line->result))
            return true;
    }
    return false;
}

/* By line, from [1]. Only the functions of a sourced file count, and only if they are called. */
static bool *choose_lines(struct arena *arena, const struct lister *lister) {
    const struct view_options *options = lister->options;
    const struct script_file *file = &lister->script->files.items[lister->file];
    bool *chosen = NEW_ARRAY(arena, bool, file->lines.count + 2);
    const struct dml_function *previous = NULL;
    bool used = false;
    for (uint32_t line = 1; line <= file->lines.count; line++) {
        const struct dml_function *definition = dml_function_at(lister->dml, line);
        if (definition != previous)
            used = definition && is_used(lister, definition);
        previous = definition;
        if (options->function)
            chosen[line] = is_named(lister, definition);
        else
            chosen[line] =
                file->kind == FILE_SCRIPT ||
                (used && (options->all || (file->kind == FILE_SOURCED && !options->first_line)));
        if (!options->function && !options->first_line && !chosen[line])
            chosen[line] = python_line_matters(lister->script, lister->file, line);
        if (options->first_line && (file->kind == FILE_SCRIPT || options->function))
            chosen[line] &= line >= options->first_line && line <= options->last_line;
    }
    return chosen;
}

static struct table *begin_listing(struct document *document, const struct lister *lister) {
    static const struct column planned[] = {{"time", COLUMN_NUMBER},
                                            {"share", COLUMN_NUMBER},
                                            {"result", COLUMN_NUMBER},
                                            {"size", COLUMN_NUMBER},
                                            {"", COLUMN_TEXT}};
    const struct listing_extras *extras = lister->extras;
    struct arena *arena = document->arena;
    VEC(struct column) columns = {0};
    VEC_PUSH(arena, columns, (struct column){"line", COLUMN_NUMBER});
    for (uint32_t at = 0; at < extras->column_count; at++)
        VEC_PUSH(arena, columns, extras->columns[at]);
    for (size_t at = !shows_time(lister); at < COUNT_OF(planned) && !extras->replaces_plan; at++)
        VEC_PUSH(arena, columns, planned[at]);
    if (!extras->replaces_plan && !shows_time(lister))
        columns.items[1 + extras->column_count].title = "work";
    VEC_PUSH(arena, columns,
             (struct column){lister->script->files.items[lister->file].path, COLUMN_CODE});
    return table_begin(document, columns.items, columns.count);
}

static void list_file(struct document *document, struct lister *lister) {
    uint32_t count = lister->script->files.items[lister->file].lines.count;
    lister->dml = dml_of(lister->model, lister->file);
    lister->table = begin_listing(document, lister);
    lister->table->is_listing = true;
    const bool *chosen = choose_lines(lister->table->arena, lister);
    for (uint32_t line = 1, end; line <= count; line = end) {
        for (end = line; chosen[end] && !dml_line_has_code(lister->dml, end);)
            end++;
        if (end - line > LONGEST_COMMENT_SHOWN && !lister->options->all) {
            add_remark(lister, 0, TONE_QUIET,
                       arena_format(lister->table->arena, "(%u lines without code)", end - line));
            continue;
        }
        end += end == line;
        for (; line < end && chosen[line]; line++) {
            if (!chosen[line - 1] && lister->table->rows.count)
                add_remark(lister, 0, TONE_QUIET, "");
            add_line(lister, line);
        }
    }
    table_finish(lister->table);
}

struct location function_named(struct model *model, const char *name) {
    struct lister lister = {model, model->plan->script, &(struct view_options){.function = name}};
    for (; lister.file < model->plan->script->files.count; lister.file++)
        VEC_EACH (definition, dml_of(model, lister.file)->functions)
            if (is_named(&lister, definition) && is_used(&lister, definition))
                return (struct location){lister.file, definition->line, definition->last_line};
    return (struct location){0};
}

void check_listing(struct arena *arena, struct model *model, const struct view_options *options) {
    const struct script_info *script = model->plan->script;
    struct lister *lister = &(struct lister){model, script, options};
    if (!options->function && options->first_line > script->files.items->lines.count)
        arena_fail(arena, FAILURE_USAGE, "%s has only %u lines", script->files.items->path,
                   script->files.items->lines.count);
    string_vec names = {0};
    bool found = !options->function || is_named(lister, NULL);
    for (; lister->file < script->files.count && !found; lister->file++) {
        VEC_EACH (definition, dml_of(model, lister->file)->functions) {
            found |= is_named(lister, definition);
            VEC_PUSH(arena, names,
                     function_written_at(model, (struct location){lister->file, definition->line}));
        }
    }
    if (!found)
        arena_fail(arena, FAILURE_USAGE, "the script has no function '%s'%s", options->function,
                   suggest_names(arena, options->function, names.items, names.count));
}

void list_script(struct document *document, struct model *model, const struct view_options *options,
                 const struct listing_extras *extras) {
    static const struct listing_extras none;
    struct arena *scratch = arena_child(document->arena);
    struct lister lister = {model, model->plan->script, options, extras ? extras : &none,
                            describer_create(scratch, model->plan)};
    if (options->first_line && !options->function)
        lister.work = work_done_for(scratch, model,
                                    (struct location){0, options->first_line, options->last_line});
    for (; lister.file < model->plan->script->files.count; lister.file++)
        list_file(document, &lister);
    arena_destroy(scratch);
}
