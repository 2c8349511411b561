/* The script's files with their margins. web/data.js describes the keys. */
#include "analysis/diff/pairing.h"
#include "view/explorer/explorer.h"

enum { MAX_SCRIPT_LINES = 20000, LINE_COLUMNS = 400 };
enum { MAX_CALLED_LINES = 12, MAX_OPENED_CALLS = 500 };

struct scribe {
    struct json *json;
    const struct explorer *explorer;
    struct arena *scratch; /* of one line */
    uint32_t *opened_calls;
    const struct record_diff *record_diff; /* or NULL */
    struct map pair_of_line;               /* by the new file and line, in its pairs */
};

static void put_words(const struct scribe *scribe, const char *key, const char *text) {
    json_add_text(scribe->json, key, text_on_one_line(scribe->scratch, text, LINE_COLUMNS));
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

static void put_called_lines(const struct scribe *scribe, const struct line_facts *line) {
    called_line_vec called = lines_called_by(scribe->scratch, scribe->explorer->model, line);
    if (!called.count)
        return;
    ++*scribe->opened_calls;
    json_open_list(scribe->json, "calls");
    for (uint32_t at = 0, shown = 0; at < called.count && shown < MAX_CALLED_LINES; at++) {
        const struct called_line *other = &called.items[at];
        if (other->line->location.first > MAX_SCRIPT_LINES)
            continue;
        shown += !other->passes_on;
        json_open_list(scribe->json, NULL);
        json_put_integer(scribe->json, NULL, other->line->location.file);
        json_put_integer(scribe->json, NULL, other->line->location.first);
        json_put_number(scribe->json, NULL, round(1e4 * other->share) / 1e4);
        json_put_bool(scribe->json, NULL, other->passes_on);
        json_close(scribe->json);
    }
    json_close(scribe->json);
}

static void put_contrasts(const struct scribe *scribe, const struct margin *margin) {
    if (!margin->contrasts.count)
        return;
    json_open_list(scribe->json, "contrasts");
    VEC_EACH (contrast, margin->contrasts)
        json_put_strings(scribe->json, NULL,
                         (string_vec){contrast->words, COUNT_OF(contrast->words)});
    json_close(scribe->json);
}

static void put_time_change(const struct scribe *scribe, struct location location) {
    uint32_t at = map_get(&scribe->pair_of_line, map_pair(location.file, location.first));
    if (at == NO_INDEX)
        return;
    const struct timed_pair *pair = &scribe->record_diff->pairs.items[at];
    json_open_row(scribe->json, "change");
    json_put_string(scribe->json, "mark", pair->changes & LINE_SLOWER ? "slower" : "faster");
    put_words(scribe, "note",
              arena_format(scribe->scratch, "by %s", format_seconds(fabs(pair->gain)).text));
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
    if (margins->model == scribe->explorer->model)
        json_add_index(json, "lead", item_of(scribe->explorer, margin.lead));
    put_words(scribe, "estimatedSize", margin.estimated_size);
    put_contrasts(scribe, &margin);
    if (margins->model == scribe->explorer->model && plan_is_compiled(margins->model->plan)) {
        put_time_change(scribe, location);
        if (*scribe->opened_calls < MAX_OPENED_CALLS)
            put_called_lines(scribe, line_at(margins->model, location));
    }
    if (plan_is_compiled(margins->model->plan))
        put_steps(scribe, margins, line_at(margins->model, location));
    if (margin.words.notes.count)
        JSON_ROWS (json, "notes", note, margin.words.notes) {
            json_put_string(json, "tone", tone_name(note->tone));
            put_words(scribe, "text", note->text);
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
            text_equal(basename(path), basename(file->path)))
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

static void compare_records(struct scribe *scribe, const struct line_times *old) {
    struct arena *arena = scribe->explorer->arena;
    scribe->record_diff = record_diff_of(arena, old, scribe->explorer->margins.times);
    for (uint32_t at = 0; at < scribe->record_diff->changed; at++) {
        const struct timed_pair *pair = &scribe->record_diff->pairs.items[at];
        if (pair->new && pair->changes &(LINE_SLOWER | LINE_FASTER))
            map_put(&scribe->pair_of_line,
                    map_pair(pair->new->location.file, pair->new->location.first), at);
    }
}

static const char *headline_of(const struct scribe *scribe) {
    const struct explorer *explorer = scribe->explorer;
    const struct plan_overlay *overlay = explorer->weights->overlay;
    if (scribe->record_diff)
        return arena_format(explorer->arena, "The old run %s, the new one %s",
                            describe_run_end(explorer->arena, scribe->record_diff->old),
                            describe_run_end(explorer->arena, scribe->record_diff->new));
    return overlay && overlay->title ? overlay->title : "";
}

void explorer_script_json(struct json *json, const struct explorer *explorer) {
    const struct plan *plan = explorer->model->plan;
    struct model *old_model = explorer->subject.old_model;
    struct scribe scribe = {json, explorer, arena_child(explorer->arena), &(uint32_t){0},
                            .pair_of_line.arena = explorer->arena};
    struct margins margins = explorer->margins, old = {0};
    /* --source names one script for both plans, which leaves nothing to compare. */
    if (old_model && plan_is_compiled(old_model->plan) && plan_is_compiled(plan))
        old = margins_of(explorer->arena, old_model);
    if (old.times && margins.times)
        compare_records(&scribe, old.times);
    json_open_row(json, "script");
    json_put_bool(json, "exact", plan_is_compiled(plan));
    json_put_bool(json, "opensFirst", !explorer->subject.answer_comes_first);
    put_words(&scribe, "headline", headline_of(&scribe));
    if (margins.stop.first && margins.stop.first <= MAX_SCRIPT_LINES)
        json_put_string(
            json, "stop",
            arena_format(explorer->arena, "%u:%u", margins.stop.file, margins.stop.first));
    put_words(&scribe, "costMeaning", margins.cost_meaning);
    if (old.whole_cost > 0 && margins.whole_cost > 0)
        json_put_number(json, "oldCost", round(1000 * old.whole_cost / margins.whole_cost) / 1000);
    JSON_ROWS (json, "files", file, plan->script->files) {
        put_file(&scribe, &margins, VEC_INDEX(plan->script->files, file));
        if (old.model)
            put_old_version(&scribe, &old, VEC_INDEX(plan->script->files, file));
    }
    json_close(json);
    arena_destroy(scribe.scratch);
}
