#include "view/script/script_view.h"

#include "view/findings_view.h"
#include "view/memory/memory_view.h"
#include "view/plan/describe.h"
#include "view/plan/plan_views.h"

static const char *mode_name(const struct machine *machine) {
    return text_equal(machine->mode, "SINGLE_NODE") ? "singlenode"
           : text_equal(machine->mode, "SPARK")     ? "spark"
                                                    : "hybrid";
}

/* "8" or "2 to 32" */
static const char *describe_span(struct arena *arena, int64_t least, int64_t most, bool is_bytes) {
    struct quantity from = is_bytes ? format_bytes((double)least) : format_count(least);
    struct quantity to = is_bytes ? format_bytes((double)most) : format_count(most);
    return least < most ? arena_format(arena, "%s to %s", from.text, to.text)
                        : arena_copy_text(arena, from.text);
}

const char *describe_machines(struct arena *arena, const struct script_info *script,
                              const struct machine *least, const struct machine *most) {
    const struct machine *machine = &script->machine;
    struct writer *out = writer_to_memory(arena);
    write_format(out, "SystemDS %s, %s: %s heap, %s core%s", script->systemds, mode_name(machine),
                 describe_span(arena, least->heap, most->heap, true),
                 describe_span(arena, least->cores, most->cores, false),
                 plural((uint64_t)most->cores));
    if (most->executors > 0)
        write_format(out, "; %s executor%s of %s and %s core%s",
                     describe_span(arena, least->executors, most->executors, false),
                     plural((uint64_t)most->executors),
                     describe_span(arena, least->executor_memory, most->executor_memory, true),
                     describe_span(arena, least->executor_cores, most->executor_cores, false),
                     plural((uint64_t)most->executor_cores));
    if (machine->config)
        write_format(out, "; configured by %s", machine->config);
    return writer_text(out);
}

void describe_settings(struct document *document, const struct plan *plan) {
    document_text(document, TONE_QUIET, "%s",
                  describe_machines(document->arena, plan->script, &plan->script->machine,
                                    &plan->script->machine));
    VEC_EACH (read, plan->script->reads)
        if (read->share_counted > 0 && read->share_counted < 1)
            document_text(document, TONE_NOTE, "%s: its %s extrapolated from %s of the file",
                          read->path,
                          read->origin == SIZE_BY_FILE ? "size and values are" : "values are",
                          format_percent(read->share_counted).text);
}

const char *script_headline(struct arena *arena, struct model *model) {
    struct spark_use use = plan_spark_use(model);
    struct writer *out = writer_to_memory(arena);
    write_format(out, "%s: %s, %s on Spark", model->plan->script->files.items->path,
                 describe_forecast(arena, model),
                 use.count ? format_counted(use.count, "operation").text : "no computation");
    if (use.undecided == use.count && use.count)
        write_text(out, ", only if unknown sizes turn out large");
    else if (use.undecided)
        write_format(out, ", %s of them only if unknown sizes turn out large",
                     format_count(use.undecided).text);
    return writer_text(out);
}

void describe_script(struct document *document, const struct dump *dump,
                     const struct section *section, const struct view_options *options) {
    struct model *model = section->model;
    check_listing(document->arena, model, options);
    finding_vec findings = find_findings(document->arena, dump, 0);
    document_heading(document, 1, "%s", script_headline(document->arena, model));
    describe_settings(document, model->plan);
    list_script(document, model, options, findings);
    if (options->function || options->first_line)
        return;
    describe_work_total(document, model);
    describe_findings(document, findings, options->all);
    document_heading(document, 2, "Memory");
    view_memory_brief(document, model);
    describe_assumptions(document, model, options->all);
}

static void put_line(struct json *json, struct model *model, const struct line_facts *line) {
    json_put_integer(json, "line", line->location.first);
    json_put_string(json, "text",
                    script_text(model->plan->script, line->location.file, line->location.first));
    const struct value *result = line->result;
    json_put_amount(json, "rows", result ? extent_shown(result->rows) : UNKNOWN);
    json_put_amount(json, "cols", result ? extent_shown(result->cols) : UNKNOWN);
    json_put_amount(json, "bytes", result ? round(bytes_shown(result)) : UNKNOWN);
    json_put_string(json, "certainty", result ? certainty_name(value_certainty(result)) : NULL);
    json_put_number(json, "work_share", round(1e4 * share_of_work(model, line->work)) / 1e4);
    const double *seconds = plan_forecast(model)->line_seconds;
    json_put_cost(json, "seconds", seconds ? seconds[line->index] : 0);
    json_put_integer(json, "on_spark",
                     line_spark_at(model, line, plan_budget(model->plan)).use.count);
    json_put_integer(json, "distributed", line_planned_on_spark(model, line));
}

static void put_files(struct json *json, struct model *model, bool in_full) {
    static const char *const kinds[] = {"script", "sourced", "builtin"};
    JSON_OBJECTS (json, "files", file, model->plan->script->files) {
        json_put_string(json, "file", file->path);
        json_put_string(json, "kind", kinds[file->kind]);
        if (!in_full)
            continue;
        struct location location = {VEC_INDEX(model->plan->script->files, file)};
        JSON_ROWS (json, "lines", text, file->lines) {
            location.first++;
            put_line(json, model, line_at(model, location));
        }
    }
}

static void put_counted_files(struct json *json, const struct script_info *script) {
    json_open_array(json, "counted");
    VEC_EACH (read, script->reads) {
        if (read->share_counted <= 0)
            continue;
        json_open_row(json, NULL);
        json_put_string(json, "path", read->path);
        json_put_count(json, "rows", read->rows);
        json_put_count(json, "cols", read->cols);
        json_put_count(json, "nonzeros", read->nonzeros);
        json_put_amount(json, "share_read", read->share_counted);
        json_open_list(json, "column_types");
        for (const char *type = read->column_types; type && *type; type++)
            json_put_string(json, NULL, *type == 'n' ? "number" : "text");
        json_close(json);
        json_close(json);
    }
    json_close(json);
}

void json_put_script(struct json *json, struct model *model, bool in_full) {
    const struct machine *machine = &model->plan->script->machine;
    bool has_cluster = machine->executors > 0;
    json_open_object(json, "script");
    json_put_string(json, "systemds", model->plan->script->systemds);
    json_put_string(json, "exec", mode_name(machine));
    json_put_amount(json, "heap_mb", round((double)machine->heap / MEGABYTE));
    json_put_amount(json, "cores", (double)machine->cores);
    json_put_amount(json, "executors", has_cluster ? (double)machine->executors : UNKNOWN);
    json_put_amount(json, "executor_memory_mb",
                    has_cluster ? round((double)machine->executor_memory / MEGABYTE) : UNKNOWN);
    json_put_amount(json, "executor_cores",
                    has_cluster ? (double)machine->executor_cores : UNKNOWN);
    json_put_string(json, "config", machine->config);
    put_counted_files(json, model->plan->script);
    put_files(json, model, in_full);
    json_close(json);
}
