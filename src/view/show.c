#include "view/show.h"

#include "view/run/run_profile.h"
#include "view/script/script_view.h"

const struct section_view *view_of(const struct section *section) {
    static const struct section_view *const views[SECTION_KIND_COUNT] = {
        [SECTION_RUNTIME] = &plan_view,    [SECTION_HOPS] = &plan_view,
        [SECTION_RECOMPILE] = &plan_view,  [SECTION_CPLAN] = &cplan_view,
        [SECTION_LINEAGE] = &lineage_view, [SECTION_STATISTICS] = &statistics_view,
        [SECTION_ERROR] = &error_view,
    };
    return views[section->kind];
}

static bool shows_lines(const struct section *section, const struct view_options *options) {
    return section->kind == SECTION_RUNTIME && plan_is_compiled(section->plan) &&
           !options->lists_operations && !options->has_depth;
}

static void describe_section(struct document *document, const struct dump *dump,
                             const struct section *section, const struct view_options *options) {
    if (shows_lines(section, options)) {
        describe_script(document, dump, section, options);
        return;
    }
    const char *headline = view_of(section)->headline(document->arena, section);
    if (dump->sections.count == 1)
        document_heading(document, 1, "%s", headline);
    else
        document_heading(document, 1, "[%td] %s", section - dump->sections.items + 1, headline);
    view_of(section)->describe(document, section, options);
}

void describe_dump(struct document *document, const struct dump *dump, const struct section *only,
                   const struct view_options *options) {
    VEC_EACH (section, dump->sections)
        if (!only || section == only)
            describe_section(document, dump, section, options);
}

/* A page has room for all that `profile` tells. The summary has the findings. */
static void describe_runs(struct document *document, const struct dump *dump,
                          const struct view_options *options) {
    run_vec runs = find_runs(document->arena, dump);
    VEC_EACH (run, runs) {
        if (!run->statistics && !run->error && !run->recompiled.count && !run_record(run))
            continue;
        struct run_profile profile = run_profile_of(document->arena, run, options->all);
        if (runs.count > 1)
            document_heading(document, 1, "Run %td @%u", run - runs.items + 1, run->line);
        else
            document_heading(document, 1, "The run");
        describe_run(document, &profile);
        if (run == runs.items && run->plan && !run_record(run) &&
            run_plan(run)->functions.count > 1) {
            document_heading(document, 2, "Call graph");
            document_graph(document, run_graph(&profile, options));
        }
    }
}

void document_dump(struct document *document, const struct dump *dump, const struct section *only,
                   const struct view_options *options) {
    const struct section *lead = only ? only : dump_first(dump, PROGRAM_SECTIONS);
    lead = lead ? lead : dump_first(dump, DRAWN_SECTIONS);
    bool explored = lead && section_is(lead, PLAN_SECTIONS) && document->explore;
    if (explored)
        document_subject(document, (struct subject){dump, lead});
    if (!explored && dump->sections.count == 1 && lead && shows_lines(lead, options)) {
        describe_script(document, dump, lead, options);
        document_graph(document, view_of(lead)->graph(document->arena, lead, options));
        return;
    }
    describe_summary(document, dump, &(struct summary_options){.only = only});
    if (document->explore && !only)
        describe_runs(document, dump, options);
    if (lead && !explored && section_is(lead, DRAWN_SECTIONS))
        document_graph(document, view_of(lead)->graph(document->arena, lead, options));
    struct view_options for_text = *options;
    for_text.focus_may_miss = true;
    VEC_EACH (section, dump->sections) {
        if (only ? section != only
                 : section != lead && section->kind == SECTION_RECOMPILE && !options->all)
            continue;
        if (section == lead && explored)
            continue;
        if (dump->sections.count == 1 || only)
            view_of(section)->describe(document, section, &for_text);
        else
            describe_section(document, dump, section, &for_text);
    }
}

static void write_as_latin1(struct writer *out, const struct writer *text) {
    for (size_t at = 0; at < text->length;) {
        uint32_t character;
        at += utf8_decode(text->buffer + at, text->length - at, &character);
        write_char(out, (char)(character <= UINT8_MAX ? character : '?'));
    }
}

void write_raw_dump(struct writer *out, const struct dump *dump, const struct section *only) {
    struct writer *text = dump->latin1 ? writer_to_memory(out->arena) : out;
    VEC_EACH (section, dump->sections)
        if (!only || section == only)
            view_of(section)->raw(text, dump, section);
    if (dump->latin1)
        write_as_latin1(out, text);
}
