#include "cli/record_output.h"

#include "base/text.h"
#include "render/flame_svg.h"
#include "render/folded.h"
#include "view/record/record_view.h"

static bool draws_flame(const struct invocation *invocation) {
    const char *view = option_text(invocation, "view");
    return view && text_equal(view, "flame");
}

void check_record_format(const struct invocation *invocation) {
    if (draws_flame(invocation) && invocation->format != FORMAT_SVG)
        usage_error(invocation, "--view flame is drawn as SVG: add --svg or -o FILE.svg");
    if (option_given(invocation, "view") && !wants_picture(invocation))
        usage_error(invocation, "--view picks a picture: add --svg");
    if (option_given(invocation, "max-nodes") &&
        (draws_flame(invocation) || invocation->format == FORMAT_JSON ||
         invocation->format == FORMAT_TEXT || invocation->format == FORMAT_FOLDED))
        usage_error(invocation, "--max-nodes limits a graph: add --svg, --dot or --html");
}

static void write_document(struct invocation *invocation, const struct run_profile *profile,
                           const struct view_options *options, uint32_t ignored) {
    const struct run *run = profile->run;
    struct document *document = cli_document(invocation, run->dump->name);
    document_subject(
        document,
        (struct subject){.dump = run->dump, .section = run->plan, .ignored_findings = ignored});
    document_heading(document, 1, "%s", run->dump->name);
    describe_run(document, profile);
    if (document_shows_graphs(document)) {
        document_heading(document, 2, "Time by line");
        document_graph(document, record_graph(profile->arena, profile->times, options->max_nodes));
    }
    document_finish(document);
}

void write_record(struct invocation *invocation, const struct run_profile *profile,
                  const struct view_options *options, uint32_t ignored) {
    struct arena *arena = profile->arena;
    const struct line_times *times = profile->times;
    if (invocation->format == FORMAT_JSON) {
        struct json *json = cli_json(invocation);
        run_json(json, profile);
        json_open_list(json, "more_runs");
        json_close(json);
        json_close(json);
    } else if (invocation->format == FORMAT_FOLDED) {
        write_folded_stacks(arena, cli_output(invocation), record_stacks(arena, times));
    } else if (draws_flame(invocation)) {
        write_flame_svg(arena, cli_output(invocation), record_title(arena, times),
                        record_stacks(arena, times));
    } else if (wants_picture(invocation)) {
        cli_graph(invocation, record_graph(arena, times, options->max_nodes));
    } else {
        write_document(invocation, profile, options, ignored);
    }
}

static const struct run_record *first_record(const struct dump *dump) {
    const struct section *section = dump_first(dump, PROGRAM_SECTIONS);
    return section ? plan_record(section->plan) : NULL;
}

bool are_compared_as_records(const struct invocation *invocation, const struct dump *old,
                             const struct dump *new) {
    return first_record(old) && first_record(new) && !option_given(invocation, "section") &&
           !wants_picture(invocation);
}

enum status diff_records(struct invocation *invocation, const struct dump *old,
                         const struct dump *new, const char *title) {
    struct arena *arena = invocation->arena;
    if (old->sections.count > 1 || new->sections.count > 1)
        cli_note(invocation, "note: comparing the first run of each record");
    const struct record_diff *diff =
        record_diff_of(arena, line_times_of(arena, first_record(old), false),
                       line_times_of(arena, first_record(new), false));
    if (invocation->format == FORMAT_JSON) {
        struct json *json = cli_json(invocation);
        record_diff_json(json, diff);
        json_close(json);
    } else {
        struct document *document = cli_document(invocation, title);
        if (invocation->format != FORMAT_TEXT)
            document_heading(document, 1, "%s", title);
        document_subject(document,
                         (struct subject){.dump = new,
                                          .section = dump_first(new, PROGRAM_SECTIONS),
                                          .old_plan = dump_first(old, PROGRAM_SECTIONS)->plan});
        describe_record_diff(document, diff, option_given(invocation, "all"));
        document_finish(document);
    }
    return record_diff_is_same(diff) ? STATUS_OK : STATUS_DIFFERENT;
}
