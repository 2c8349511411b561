/* A compiled script as its author wrote it, with what is known of each line beside it. */
#include "ir/python_program.h"
#include "view/plan/plan_views.h"
#include "view/script/script_view.h"

enum { WIDEST_LINE = 160, LONGEST_COMMENT_SHOWN = 4 };
#define LEAST_MEASURED_SHARE 0.005
#define LEAST_SHARE 0.01
#define LARGE_SHARE 0.2

struct lister {
    struct model *model;
    const struct script_info *script;
    const struct view_options *options;
    const struct line_times *times; /* NULL for what was planned */
    finding_vec findings;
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
    return lister->model->like && !lister->work;
}

static struct line_words add_planned(struct arena *scratch, const struct lister *lister,
                                     const struct line_facts *line) {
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
    struct line_words words = planned_words(scratch, lister->describer, lister->model, line);
    TABLE_TEXTS(lister->table, TONE_PLAIN, words.shape, words.size);
    table_text(lister->table, TONE_DISTRIBUTED, words.location);
    return words;
}

static struct quantity describe_density(const struct measured_size *size) {
    if (size && size->is_frame)
        return (struct quantity){"frame"};
    return measured_density(size) >= 0 ? format_percent(measured_density(size))
                                       : (struct quantity){""};
}

static struct line_words add_measured(struct arena *scratch, const struct lister *lister,
                                      struct location location) {
    static const struct line_time idle;
    struct table *table = lister->table;
    const struct line_time *line = line_time_at(lister->times, location);
    struct line_words words = measured_words(scratch, lister->times, line, lister->options->all);
    line = line ? line : &idle;
    const struct compared_size *result = &line->result;
    double share = share_of_time(lister->times, line->seconds);
    TABLE_TEXTS(table, share >= LARGE_SHARE ? TONE_STRONG : TONE_PLAIN,
                line->seconds > 0 ? format_seconds(line->seconds).text : "",
                share >= LEAST_MEASURED_SHARE ? format_percent(share).text : "");
    TABLE_TEXTS(table, TONE_PLAIN,
                line_starts_more(line) ? format_seconds(line->total_seconds).text : "",
                line->runs > 0 ? format_runs(line->runs).text : "", words.shape,
                describe_density(result->largest).text, words.size);
    table_text(table,
               !result->largest                        ? TONE_PLAIN
               : line->miss.largest == result->largest ? TONE_BAD
                                                       : TONE_QUIET,
               result->largest && result->planned ? format_bytes(extent_bytes(result->planned)).text
                                                  : "");
    return words;
}

/* Only their ids: the list below the script explains them. */
static void note_findings(const struct lister *lister, const struct line_facts *line,
                          struct line_words *words) {
    const struct finding_rule *last = NULL;
    VEC_EACH (finding, lister->findings) {
        if (finding->model != lister->model || finding->rule == last || !line->ops.count ||
            line_key(finding->source) != line_key(line->location))
            continue;
        last = finding->rule;
        add_line_note(words, rule_warns(last) ? TONE_BAD : TONE_NOTE, "%s %s", severity_name(last),
                      last->id);
    }
}

static void add_line(const struct lister *lister, uint32_t number) {
    struct table *table = lister->table;
    struct arena *scratch = arena_child(table->arena);
    const struct line_facts *line = line_at(lister->model, (struct location){lister->file, number});
    uint32_t dump_line =
        line->ops.count ? lister->model->plan->ops.items[VEC_LAST(line->ops)].line : 0;
    table_row(table, 0, dump_line);
    table_cell(table, TONE_QUIET, "%u", number);
    struct line_words words = lister->times ? add_measured(scratch, lister, line->location)
                                            : add_planned(scratch, lister, line);
    const char *text =
        text_without_tabs(scratch, script_text(lister->script, lister->file, number));
    text = text_on_one_line(scratch, text, WIDEST_LINE);
    table_text(table, dml_line_has_code(lister->dml, number) ? TONE_PLAIN : TONE_QUIET, text);
    note_findings(lister, line, &words);
    VEC_EACH (note, words.notes)
        add_remark(lister, dump_line, note->tone,
                   arena_format(scratch, "%*s└ %s", (int)strspn(text, " "), "", note->text));
    arena_destroy(scratch);
}

static bool is_named(const struct lister *lister, const struct dml_function *definition) {
    const char *wanted = name_of_key(lister->options->function);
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
    const char *const *figures = lister->times ? WORD_LIST("line", "time", "share", "total", "runs",
                                                           "result", "non-zero", "size", "estimate")
                                 : shows_time(lister)
                                     ? WORD_LIST("line", "time", "share", "result", "size")
                                     : WORD_LIST("line", "work", "result", "size");
    struct arena *arena = document->arena;
    VEC(struct column) columns = {0};
    for (; *figures; figures++)
        VEC_PUSH(arena, columns, (struct column){*figures, COLUMN_NUMBER});
    if (!lister->times)
        VEC_PUSH(arena, columns, (struct column){"", COLUMN_TEXT});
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
                 finding_vec findings) {
    struct arena *scratch = arena_child(document->arena);
    struct lister lister = {model,    model->plan->script,
                            options,  NULL,
                            findings, describer_create(scratch, model->plan)};
    if (options->first_line && !options->function)
        lister.work = work_done_for(scratch, model,
                                    (struct location){0, options->first_line, options->last_line});
    for (; lister.file < model->plan->script->files.count; lister.file++)
        list_file(document, &lister);
    arena_destroy(scratch);
}

void list_measured(struct document *document, const struct line_times *times, bool all) {
    struct lister lister = {times->model, times->record->script, &(struct view_options){.all = all},
                            times};
    for (; lister.file < lister.script->files.count; lister.file++)
        list_file(document, &lister);
}
