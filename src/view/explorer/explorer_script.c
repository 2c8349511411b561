/* The script's files with their margins. web/data.js describes the keys. */
#include <math.h>

#include "analysis/diff/line_pairs.h"
#include "view/explorer/explorer.h"

enum { MAX_SCRIPT_LINES = 20000, LINE_COLUMNS = 400 };

struct scribe {
    struct json *json;
    const struct explorer *explorer;
    struct arena *scratch; /* of one line */
};

static void put_words(const struct scribe *scribe, const char *key, const char *text) {
    if (*text)
        json_put_string(scribe->json, key, text_on_one_line(scribe->scratch, text, LINE_COLUMNS));
}

/* The line's mark and its reason at the heaps of the slider, from the smallest. */
static void put_steps(const struct scribe *scribe, const struct margins *margins,
                      const struct line_facts *line) {
    struct model *model = margins->model;
    budget_vec steps = line_spark_steps(scribe->scratch, model, line);
    uint32_t first = 0;
    while (first < steps.count && heap_mb_for(steps.items[first]) <= SMALLEST_HEAP_MB)
        first++;
    if (first == steps.count &&
        !line_spark_at(model, line, SMALLEST_HEAP_MB * MEGABYTE * BUDGET_SHARE).use.count)
        return;
    json_open_list(scribe->json, "steps");
    for (uint32_t at = first; at <= steps.count; at++) {
        double budget = at ? steps.items[at - 1] : 0;
        struct line_spark spark = line_spark_at(model, line, budget);
        json_open_row(scribe->json, NULL);
        json_put_number(scribe->json, "heap", at == first ? 0 : heap_mb_for(budget));
        if (spark.use.count)
            put_words(scribe, "why",
                      describe_line_spark(scribe->scratch, margins->describer, model, &spark,
                                          budget, false));
        json_close(scribe->json);
    }
    json_close(scribe->json);
}

static void put_line(const struct scribe *scribe, const struct margins *margins,
                     struct location location) {
    struct json *json = scribe->json;
    struct margin margin = margin_at(scribe->scratch, margins, location);
    json_open_row(json, NULL);
    put_words(scribe, "text",
              text_without_tabs(scribe->scratch, script_text(margins->model->plan->script,
                                                             location.file, location.first)));
    put_words(scribe, "shape", margin.words.shape);
    put_words(scribe, "size", margin.words.size);
    put_words(scribe, "place", margin.words.location);
    put_words(scribe, "cost", margin.cost);
    put_words(scribe, "runs", margin.runs);
    if (margin.share > 0)
        json_put_number(json, "share", round(1000 * margin.share) / 1000);
    if (margin.lead != NO_INDEX && margins->model == scribe->explorer->model &&
        scribe->explorer->item_of_op[margin.lead] != NO_INDEX)
        json_put_index(json, "lead", scribe->explorer->item_of_op[margin.lead]);
    if (plan_is_compiled(margins->model->plan))
        put_steps(scribe, margins, line_at(margins->model, location));
    if (margin.words.notes.count) {
        json_open_list(json, "notes");
        VEC_EACH (note, margin.words.notes) {
            json_open_row(json, NULL);
            json_put_string(json, "tone", tone_name(note->tone));
            put_words(scribe, "text", note->text);
            json_close(json);
        }
        json_close(json);
    }
    json_close(json);
    arena_reset(scribe->scratch);
}

static void put_file(const struct scribe *scribe, const struct margins *margins, uint32_t index) {
    const struct script_file *file = &margins->model->plan->script->files.items[index];
    put_words(scribe, "path", file->path);
    json_put_bool(scribe->json, "builtin", file->kind == FILE_BUILTIN);
    json_put_bool(scribe->json, "cut", file->lines.count > MAX_SCRIPT_LINES);
    json_open_list(scribe->json, "lines");
    for (uint32_t line = 1; line <= smaller(file->lines.count, MAX_SCRIPT_LINES); line++)
        put_line(scribe, margins, (struct location){index, line, line});
    json_close(scribe->json);
}

static const char *base_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* The old version of a file: the script's is the old script, a sourced one's has the same name. */
static uint32_t old_version(const struct script_info *old, const struct script_info *new,
                            uint32_t index) {
    const struct script_file *file = &new->files.items[index];
    uint32_t namesake = index ? NO_INDEX : 0;
    for (uint32_t at = 1; file->kind == FILE_SOURCED && at < old->files.count; at++) {
        const char *path = old->files.items[at].path;
        if (text_equal(path, file->path))
            return at;
        if (old->files.items[at].kind == FILE_SOURCED &&
            text_equal(base_name(path), base_name(file->path)))
            namesake = at;
    }
    return namesake;
}

static string_vec lines_on_page(const struct script_file *file) {
    string_vec lines = file->lines;
    lines.count = smaller(lines.count, MAX_SCRIPT_LINES);
    return lines;
}

static void put_old_version(const struct scribe *scribe, const struct margins *old,
                            uint32_t index) {
    const struct script_info *script = scribe->explorer->model->plan->script;
    uint32_t old_index = old_version(old->model->plan->script, script, index);
    if (old_index == NO_INDEX)
        return;
    json_open_row(scribe->json, "old");
    put_file(scribe, old, old_index);
    json_close(scribe->json);
    line_pair_vec pairs = pair_lines(
        scribe->scratch, lines_on_page(&old->model->plan->script->files.items[old_index]),
        lines_on_page(&script->files.items[index]));
    json_open_list(scribe->json, "pairs");
    VEC_EACH (pair, pairs) {
        json_open_list(scribe->json, NULL);
        json_put_integer(scribe->json, NULL, pair->old);
        json_put_integer(scribe->json, NULL, pair->new);
        json_put_bool(scribe->json, NULL, pair->differs);
        json_close(scribe->json);
    }
    json_close(scribe->json);
}

void explorer_script_json(struct json *json, const struct explorer *explorer) {
    const struct plan *plan = explorer->model->plan;
    struct model *old_model = explorer->subject.old_model;
    const struct plan_overlay *overlay = explorer->weights->overlay;
    const struct scribe scribe = {json, explorer, arena_child(explorer->arena)};
    struct margins margins = explorer->margins, old = {0};
    /* --source names one script for both plans, which leaves nothing to compare. */
    if (old_model && plan_is_compiled(old_model->plan) && plan_is_compiled(plan))
        old = margins_of(explorer->arena, old_model);
    json_open_row(json, "script");
    json_put_bool(json, "exact", plan_is_compiled(plan));
    json_put_bool(json, "opensFirst", !explorer->subject.answer_comes_first);
    put_words(&scribe, "headline", overlay && overlay->title ? overlay->title : "");
    put_words(&scribe, "costMeaning", margins.cost_meaning ? margins.cost_meaning : "");
    if (old.whole_cost > 0 && margins.whole_cost > 0)
        json_put_number(json, "oldCost", round(1000 * old.whole_cost / margins.whole_cost) / 1000);
    json_open_list(json, "files");
    for (uint32_t file = 0; file < plan->script->files.count; file++) {
        json_open_row(json, NULL);
        put_file(&scribe, &margins, file);
        if (old.model)
            put_old_version(&scribe, &old, file);
        json_close(json);
    }
    json_close(json);
    json_close(json);
    arena_destroy(scribe.scratch);
}
