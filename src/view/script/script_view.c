#include "view/script/script_view.h"

#include <math.h>

#include "analysis/facts.h"
#include "base/text.h"
#include "view/findings_view.h"
#include "view/memory/memory_brief.h"
#include "view/plan/sizes.h"
#include "view/plan/work_view.h"

static const char *mode_name(const struct machine *machine) {
    return text_equal(machine->mode, "SINGLE_NODE") ? "singlenode"
           : text_equal(machine->mode, "SPARK")     ? "spark"
                                                    : "hybrid";
}

const char *describe_machine(struct arena *arena, const struct script_info *script,
                             bool with_heap) {
    const struct machine *machine = &script->machine;
    struct writer *out = writer_to_memory(arena);
    write_format(out, "SystemDS %s, %s: ", script->systemds, mode_name(machine));
    if (with_heap)
        write_format(out, "%s heap, ", format_bytes((double)machine->heap).text);
    write_format(out, "%s core%s", format_count(machine->cores).text,
                 plural((uint64_t)machine->cores));
    if (machine->executors > 0)
        write_format(out, "; %s executor%s of %s and %s core%s",
                     format_count(machine->executors).text, plural((uint64_t)machine->executors),
                     format_bytes((double)machine->executor_memory).text,
                     format_count(machine->executor_cores).text,
                     plural((uint64_t)machine->executor_cores));
    if (machine->config)
        write_format(out, "; configured by %s", machine->config);
    return writer_text(out);
}

void describe_settings(struct document *document, const struct plan *plan) {
    document_text(document, TONE_QUIET, "%s",
                  describe_machine(document->arena, plan->script, true));
}

#define LARGE_SHARE 0.2

struct marking {
    const struct plan *plan;
    finding_vec findings;
    struct line_shares work;
};

/* The ids of the findings on a line; the list below the script explains them. */
static void note_findings(void *context, struct arena *arena, const struct line_facts *line,
                          line_note_vec *notes) {
    const struct marking *marking = context;
    const struct finding_rule *last = NULL;
    VEC_EACH (finding, marking->findings) {
        if (finding->plan != marking->plan || finding->rule == last ||
            (!line->ops.count && !line->folded.count))
            continue;
        struct place place = source_of(marking->plan, finding->op);
        if (place.file != line->place.file || place.first != line->place.first)
            continue;
        last = finding->rule;
        VEC_PUSH(arena, *notes,
                 (struct line_note){
                     last->severity == SEVERITY_WARNING ? TONE_BAD : TONE_NOTE,
                     arena_format(arena, "%s %s", severity_name(last->severity), last->id)});
    }
}

static void add_work_cell(void *context, struct table *table, const struct line_facts *line) {
    const struct marking *marking = context;
    double share = share_at(&marking->work, line->place);
    table_text(table, share >= LARGE_SHARE ? TONE_STRONG : TONE_PLAIN,
               share >= 0.01 ? format_percent(share).text : "");
}

static const char *describe_spark_use(struct arena *arena, const struct plan *plan) {
    struct spark_use use = plan_spark_use(plan);
    if (!use.count)
        return "no computation on Spark";
    const char *which = use.undecided == use.count
                            ? ""
                            : arena_format(arena, " %s of them", format_count(use.undecided).text);
    return arena_format(
        arena, "%s operation%s on Spark%s", format_count(use.count).text, plural(use.count),
        use.undecided ? arena_format(arena, ",%s only if unknown sizes turn out large", which)
                      : "");
}

void describe_script(struct document *document, const struct dump *dump,
                     const struct section *section, const struct view_options *options) {
    const struct plan *plan = section->plan;
    check_listing(document->arena, plan, options);
    struct marking marking = {plan, find_findings(document->arena, dump, 0),
                              line_shares_of(document->arena, plan)};
    document_heading(document, 1, "%s: %s", plan->script->files.items->path,
                     describe_spark_use(document->arena, plan));
    describe_settings(document, plan);
    static const struct column work = {"work", COLUMN_NUMBER};
    list_script(document, plan, options,
                &(struct listing_extras){&work, 1, add_work_cell, .notes = note_findings,
                                         .context = &marking});
    if (options->function || options->first_line)
        return;
    describe_work_total(document, plan);
    describe_findings(document, marking.findings, options->all);
    document_heading(document, 2, "Memory");
    view_memory_brief(document, plan);
}

static void put_line(struct json *json, const struct plan *plan, const struct line_facts *line) {
    json_open_record(json, NULL);
    json_put_integer(json, "line", line->place.first);
    json_put_string(json, "text", script_text(plan->script, line->place.file, line->place.first));
    const struct plan *own = line->result_plan;
    bool has_result = has_sized_result(line);
    const struct shape *shape = has_result ? op_shape(own, &own->ops.items[line->result]) : NULL;
    json_put_amount(json, "rows", shape ? (double)shape->rows : UNKNOWN);
    json_put_amount(json, "cols", shape ? (double)shape->cols : UNKNOWN);
    json_put_amount(json, "bytes", shape ? round(bytes_of(own, line->result)) : UNKNOWN);
    uint32_t distributed = 0;
    VEC_EACH (op, line->ops)
        distributed += is_distributed_work(plan, *op);
    VEC_EACH (op, line->folded)
        distributed += is_distributed_work(plan, *op);
    json_put_integer(json, "distributed", distributed);
    json_close(json);
}

static void put_files(struct json *json, const struct plan *plan, bool in_full) {
    static const char *const kinds[] = {"script", "sourced", "builtin"};
    json_open_array(json, "files");
    for (uint32_t at = 0; at < plan->script->files.count; at++) {
        const struct script_file *file = &plan->script->files.items[at];
        json_open_object(json, NULL);
        json_put_string(json, "file", file->path);
        json_put_string(json, "kind", kinds[file->kind]);
        if (in_full) {
            json_open_array(json, "lines");
            for (uint32_t line = 0; line < file->lines.count; line++)
                put_line(json, plan, &plan_lines(plan)->of_file[at][line]);
            json_close(json);
        }
        json_close(json);
    }
    json_close(json);
}

void json_put_script(struct json *json, const struct plan *plan, bool in_full) {
    const struct machine *machine = &plan->script->machine;
    bool has_cluster = machine->executors > 0;
    json_open_object(json, "script");
    json_put_string(json, "systemds", plan->script->systemds);
    json_put_string(json, "exec", mode_name(machine));
    json_put_amount(json, "heap_mb", round((double)machine->heap / MEGABYTE));
    json_put_amount(json, "cores", (double)machine->cores);
    json_put_amount(json, "executors", has_cluster ? (double)machine->executors : UNKNOWN);
    json_put_amount(json, "executor_memory_mb",
                    has_cluster ? round((double)machine->executor_memory / MEGABYTE) : UNKNOWN);
    json_put_amount(json, "executor_cores",
                    has_cluster ? (double)machine->executor_cores : UNKNOWN);
    json_put_string(json, "config", machine->config);
    put_files(json, plan, in_full);
    json_close(json);
}
