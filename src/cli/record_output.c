#include "cli/record_output.h"

#include "view/record/record_view.h"

static bool draws_flame(const struct invocation *invocation) {
    const char *view = option_text(invocation, "view");
    return view && text_equal(view, "flame");
}

void check_record_format(const struct invocation *invocation) {
    if (draws_flame(invocation) && !wants_image(invocation))
        usage_error(invocation,
                    "--view flame is drawn as SVG, PNG or PDF: add --svg or -o FILE.png");
    if (draws_flame(invocation) && option_given(invocation, "max-nodes"))
        usage_error(invocation, "--max-nodes limits a graph, and no flame graph");
}

static const struct graph *graph_of(const struct run_profile *profile,
                                    const struct view_options *options) {
    return profile->times && options->view != VIEW_CALLS
               ? record_graph(profile->arena, profile->times, options->max_nodes)
               : run_graph(profile, options);
}

void describe_run_graph(struct document *document, const struct run_profile *profile,
                        const struct view_options *options) {
    if (!document_shows_graphs(document) ||
        (!profile->times && run_plan(profile->run)->functions.count < 2))
        return;
    document_heading(document, 2, profile->times ? "Time by line" : "Call graph");
    document_graph(document, graph_of(profile, options));
}

struct shown {
    const struct run_profile *profile;
    const struct view_options *options;
};

static const struct graph *draw(struct arena *arena, void *data) {
    const struct shown *shown = data;
    (void)arena;
    return graph_of(shown->profile, shown->options);
}

static void describe(struct document *document, void *data) {
    const struct shown *shown = data;
    document_heading(document, 1, "%s", shown->profile->run->dump->name);
    describe_run(document, shown->profile);
    describe_run_graph(document, shown->profile, shown->options);
}

static void put(struct json *json, void *shown) {
    run_json(json, ((struct shown *)shown)->profile);
    json_open_list(json, "more_runs");
    json_close(json);
}

static void write_stacks(struct writer *out, void *shown) {
    write_folded_stacks(out->arena, out,
                        record_stacks(out->arena, ((struct shown *)shown)->profile->times));
}

static void write_flame(struct writer *out, void *shown) {
    const struct line_times *times = ((struct shown *)shown)->profile->times;
    write_flame_svg(out->arena, out, record_title(out->arena, times),
                    record_stacks(out->arena, times));
}

void write_record(struct invocation *invocation, const struct run_profile *profile,
                  const struct view_options *options, uint32_t ignored) {
    const struct run *run = profile->run;
    struct shown shown = {profile, options};
    struct answer answer = {
        &shown, run->dump->name, false, {run->dump, run->plan, ignored}, describe, put, draw};
    answer.write[FORMAT_FOLDED] = write_stacks;
    answer.write[FORMAT_SVG] = draws_flame(invocation) ? write_flame : NULL;
    cli_answer(invocation, &answer);
}

static const struct section *first_record(const struct dump *dump) {
    const struct section *section = dump_first(dump, PROGRAM_SECTIONS);
    return section && plan_record(section->plan) ? section : NULL;
}

bool are_compared_as_records(const struct invocation *invocation, const struct dump *old,
                             const struct dump *new) {
    return first_record(old) && first_record(new) && !option_given(invocation, "section") &&
           !wants_picture(invocation);
}

struct compared {
    const struct record_diff *diff;
    bool all;
};

static void describe_diff(struct document *document, void *data) {
    const struct compared *compared = data;
    describe_record_diff(document, compared->diff, compared->all);
}

static void put_diff(struct json *json, void *compared) {
    record_diff_json(json, ((struct compared *)compared)->diff);
}

enum status diff_records(struct invocation *invocation, const struct dump *old,
                         const struct dump *new, const char *title) {
    struct arena *arena = invocation->arena;
    if (old->sections.count > 1 || new->sections.count > 1)
        cli_note(invocation, "note: comparing the first run of each record");
    const struct section *before = first_record(old), *after = first_record(new);
    const struct record_diff *diff =
        record_diff_of(arena, plan_times(before->model, false), plan_times(after->model, false));
    struct compared compared = {diff, option_given(invocation, "all")};
    struct subject subject = {new, after, .old_model = before->model};
    cli_answer(invocation,
               &(struct answer){&compared, title, true, subject, describe_diff, put_diff});
    return record_diff_is_same(diff) ? STATUS_OK : STATUS_DIFFERENT;
}
