/* The libFuzzer target for what reads many files: each input is a script for `doc`, and a log of
 * runs whose first line is also a path and a pattern. */
#include <stdio.h>
#include <stdlib.h>

#include "dml/file.h"
#include "parse/read_dump.h"
#include "render/render.h"
#include "session/session.h"
#include "view/campaign/campaign_view.h"
#include "view/doc/doc_page.h"
#include "view/plot.h"

struct job {
    struct arena *arena;
    struct input input;
};

static void as_script(void *argument) {
    struct job *job = argument;
    struct arena *arena = job->arena;
    const char *text = arena_copy(arena, job->input.bytes, job->input.length);
    struct project_file file = {"a.dml", "a", read_dml_file(arena, text)};
    struct project project = {arena};
    for (uint32_t at = 0; at < file.dml->imports.count; at++)
        VEC_PUSH(arena, file.imports, &file);
    VEC_PUSH(arena, project.files, &file);
    link_project(&project);
    struct doc_page page = {&file, ".md"};
    struct document *document = portable_markdown_document(arena, writer_to_memory(arena));
    file.verdict = verdict_of(arena, &page);
    VEC_PUSH(arena, project.files, &file); /* only several scripts can share a path */
    describe_doc_page(document, &page);
    describe_doc_index(document, &project, ".md");
}

static void as_runs(void *argument) {
    struct job *job = argument;
    struct arena *arena = job->arena;
    char *path = arena_copy(arena, job->input.bytes, job->input.length);
    path[strcspn(path, "\n")] = '\0';
    struct path_labels labels, matched;
    struct skimmed_log skimmed;
    read_path_labels(arena, path, NULL, &labels);
    skim_log(arena, "input", &job->input, &skimmed);
    const struct dump *dump = open_dump(arena, "input", &job->input);
    struct campaign *campaign = campaign_create(arena);
    campaign_add_log(campaign, dump, find_runs(arena, dump), &labels);
    campaign_add_blank(campaign, "blank", &labels);
    shorten_path_labels(campaign);
    const struct grouping *grouping = group_trials(campaign, default_keys(campaign));
    struct writer *out = writer_to_memory(arena);
    describe_campaign(text_document(arena, out, false), grouping, job->input.length & 1);
    write_run_sheet(out, write_csv_row, grouping, true);
    const struct plot *plots[] = {plot_curves(grouping), plot_bars(grouping, false)};
    for (size_t at = 0; at < COUNT_OF(plots); at++)
        if (plots[at])
            write_plot_svg(out, plots[at]);
    read_path_labels(arena, path + strlen(path) / 2, label_pattern_of(arena, path), &matched);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    struct job job = {arena_create(), {.bytes = bytes, .length = length, .max_bytes = 1 << 20}};
    struct outcome outcome;
    if (!arena_run(job.arena, as_script, &job, &outcome) ||
        (!arena_run(job.arena, as_runs, &job, &outcome) && outcome.failure != FAILURE_INPUT &&
         outcome.failure != FAILURE_USAGE)) {
        fprintf(stderr, "fault: %s\n", outcome.message);
        abort();
    }
    arena_destroy(job.arena);
    return 0;
}
