#include "view/show.h"

#include "view/findings_view.h"
#include "view/memory/memory_view.h"
#include "view/plan/plan_views.h"
#include "view/run/run_profile.h"
#include "view/script/script_view.h"

enum { PLANS_IN_DETAIL = 2, SECTIONS_LISTED = 24 };

static bool is_chosen(const struct section *section, const struct section *only) {
    return !only || section == only;
}

/* Reprints and generated code come by the hundred: a stretch of them is one row. */
static uint32_t end_of_stretch(const struct dump *dump, uint32_t first) {
    const unsigned kinds = SECTION_BIT(SECTION_RECOMPILE) | SECTION_BIT(SECTION_CPLAN);
    uint32_t end = first;
    while (end < dump->sections.count && section_is(&dump->sections.items[end], kinds))
        end++;
    return end > first + 2 ? end : first + 1;
}

static const char *stretch_headline(struct arena *arena, const struct dump *dump, uint32_t first,
                                    uint32_t end) {
    uint32_t reprints = 0;
    for (uint32_t at = first; at < end; at++)
        reprints += dump->sections.items[at].kind == SECTION_RECOMPILE;
    uint32_t generated = end - first - reprints;
    return arena_format(arena, "%s%s%s",
                        reprints ? format_counted(reprints, "recompiled block").text : "",
                        reprints && generated ? " and " : "",
                        generated ? format_counted(generated, "code-generation plan").text : "");
}

static void list_sections(struct document *document, const struct dump *dump, bool all) {
    struct table *table =
        TABLE_BEGIN(document, {"section", COLUMN_NUMBER}, {"line", COLUMN_NUMBER}, {"content"});
    uint32_t first = 0;
    for (uint32_t end; first < dump->sections.count && (all || table->rows.count < SECTIONS_LISTED);
         first = end) {
        const struct section *section = &dump->sections.items[first];
        end = all ? first + 1 : end_of_stretch(dump, first);
        table_row(table, 0, section->line);
        if (end > first + 1)
            table_cell(table, TONE_PLAIN, "%u-%u", first + 1, end);
        else
            table_cell(table, TONE_PLAIN, "%u", end);
        table_cell(table, TONE_QUIET, "@%u", section->line);
        table_text(table, section->kind == SECTION_ERROR ? TONE_BAD : TONE_PLAIN,
                   end > first + 1 ? stretch_headline(table->arena, dump, first, end)
                                   : view_of(section)->headline(table->arena, section));
    }
    table_finish(table);
    document_more(document, dump->sections.count - first, "section");
}

static void summarize_plan(struct document *document, const struct section *section, bool all) {
    struct counts counts = count_plan(section->plan);
    if (plan_is_compiled(section->plan))
        describe_settings(document, section->plan);
    if (counts.reblocks || counts.checkpoints)
        document_text(document, TONE_PLAIN, "%s: %s, %s",
                      section->plan->is_hops ? "Flagged on hops" : "Among the distributed",
                      format_counted(counts.reblocks, "reblock").text,
                      format_counted(counts.checkpoints, "checkpoint").text);
    if (plan_is_single_node(section->plan))
        document_text(document, TONE_NOTE, "%s", single_node_note(section->plan));
    view_memory_brief(document, section->model);
    describe_work_by_line(document, section->model, all);
    describe_calls(document, section->model, all);
}

/* With one section chosen, those that point into it. */
static finding_vec findings_of(struct arena *arena, const struct dump *dump,
                               const struct summary_options *options) {
    finding_vec findings = find_findings(arena, dump, options->ignored_findings), chosen = {0};
    if (!options->only)
        return findings;
    VEC_EACH (finding, findings)
        if (finding->line >= options->only->line && finding->line <= options->only->last_line)
            VEC_PUSH(arena, chosen, *finding);
    return chosen;
}

void describe_summary(struct document *document, const struct dump *dump,
                      const struct summary_options *options) {
    const struct section *only = dump->sections.count == 1 ? dump->sections.items : options->only;
    uint32_t plans = 0;
    document_heading(document, 1, "%s", dump->name);
    if (options->only || dump->sections.count == 1)
        document_text(document, TONE_PLAIN, "%s", view_of(only)->headline(document->arena, only));
    else
        list_sections(document, dump, options->all);
    /* Several runs are for `profile` to compare. */
    run_vec runs = options->only ? (run_vec){0} : find_runs(document->arena, dump);
    if (runs.count == 1 && (runs.items->statistics || runs.items->error))
        describe_run_brief(document, runs.items);
    VEC_EACH (section, dump->sections) {
        if (!is_chosen(section, only) || !section_is(section, PROGRAM_SECTIONS) ||
            (plans++ >= PLANS_IN_DETAIL && !options->all))
            continue;
        if (!only)
            document_heading(document, 2, "Plan in section %td",
                             section - dump->sections.items + 1);
        summarize_plan(document, section, options->all);
    }
    if (plans > PLANS_IN_DETAIL && !options->all)
        document_more(document, plans - PLANS_IN_DETAIL, "plan");
    describe_findings(document, findings_of(document->arena, dump, options), options->all);
    if (only && section_is(only, PROGRAM_SECTIONS) && plan_is_compiled(only->plan))
        describe_assumptions(document, only->model, options->all);
}

static void put_sections(struct json *json, struct arena *arena, const struct dump *dump,
                         const struct section *only, bool in_full) {
    struct arena *scratch = arena_child(arena);
    json_put_string(json, "name", dump->name);
    json_open_array(json, "sections");
    VEC_EACH (section, dump->sections) {
        if (!is_chosen(section, only))
            continue;
        json_open_object(json, NULL);
        json_put_string(json, "kind", section_kind_name(section->kind));
        json_put_integer(json, "line", section->line);
        json_put_bool(json, "truncated", section->truncated);
        (in_full ? view_of(section)->full_json : view_of(section)->summary_json)(json, scratch,
                                                                                 section);
        json_close(json);
        arena_reset(scratch);
    }
    json_close(json);
    arena_destroy(scratch);
}

static void put_warnings(struct json *json, const struct diagnostics *diagnostics) {
    JSON_ROWS (json, "warnings", warning, diagnostics->warnings) {
        json_put_line(json, "line", warning->line);
        json_put_string(json, "message", warning->message);
    }
}

void summary_json(struct json *json, struct arena *arena, const struct dump *dump,
                  const struct summary_options *options) {
    json_open_object(json, NULL);
    put_sections(json, arena, dump, options->only, false);
    findings_json(json, arena, findings_of(arena, dump, options));
    put_warnings(json, &dump->diagnostics);
    json_close(json);
}

void dump_json(struct json *json, struct arena *arena, const struct dump *dump,
               const struct section *only) {
    put_sections(json, arena, dump, only, true);
    put_warnings(json, &dump->diagnostics);
}
