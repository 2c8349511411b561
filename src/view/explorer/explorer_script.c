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

static void put_line(const struct scribe *scribe, const struct margins *margins,
                     struct place place) {
    struct json *json = scribe->json;
    struct margin margin = margin_at(scribe->scratch, margins, place);
    json_open_record(json, NULL);
    put_words(scribe, "text",
              text_without_tabs(scribe->scratch,
                                script_text(margins->plan->script, place.file, place.first)));
    put_words(scribe, "shape", margin.words.shape);
    put_words(scribe, "size", margin.words.size);
    put_words(scribe, "place", margin.words.place);
    put_words(scribe, "cost", margin.cost);
    put_words(scribe, "runs", margin.runs);
    if (margin.share > 0)
        json_put_number(json, "share", round(1000 * margin.share) / 1000);
    if (margin.lead != NO_INDEX && margins->plan == scribe->explorer->plan &&
        scribe->explorer->item_of_op[margin.lead] != NO_INDEX)
        json_put_index(json, "lead", scribe->explorer->item_of_op[margin.lead]);
    if (margin.words.notes.count) {
        json_open_list(json, "notes");
        VEC_EACH (note, margin.words.notes) {
            json_open_record(json, NULL);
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
    const struct script_file *file = &margins->plan->script->files.items[index];
    put_words(scribe, "path", file->path);
    json_put_bool(scribe->json, "builtin", file->kind == FILE_BUILTIN);
    json_put_bool(scribe->json, "cut", file->lines.count > MAX_SCRIPT_LINES);
    json_open_list(scribe->json, "lines");
    for (uint32_t line = 1; line <= smaller(file->lines.count, MAX_SCRIPT_LINES); line++)
        put_line(scribe, margins, (struct place){index, line, line});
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
    const struct script_info *script = scribe->explorer->plan->script;
    uint32_t old_index = old_version(old->plan->script, script, index);
    if (old_index == NO_INDEX)
        return;
    json_open_record(scribe->json, "old");
    put_file(scribe, old, old_index);
    json_close(scribe->json);
    line_pair_vec pairs =
        pair_lines(scribe->scratch, lines_on_page(&old->plan->script->files.items[old_index]),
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
    const struct plan *plan = explorer->plan, *old_plan = explorer->subject.old_plan;
    const struct plan_overlay *overlay = explorer->weights->overlay;
    const struct scribe scribe = {json, explorer, arena_child(explorer->arena)};
    struct margins margins = explorer->margins, old = {0};
    /* --source names one script for both plans, which leaves nothing to compare. */
    if (old_plan && plan_is_compiled(old_plan) && plan_is_compiled(plan))
        old = margins_of(explorer->arena, old_plan);
    json_open_record(json, "script");
    json_put_bool(json, "exact", plan_is_compiled(plan));
    json_put_bool(json, "opensFirst", !explorer->subject.answer_comes_first);
    put_words(&scribe, "headline", overlay && overlay->title ? overlay->title : "");
    put_words(&scribe, "costMeaning", margins.cost_meaning ? margins.cost_meaning : "");
    if (old.whole_cost > 0 && margins.whole_cost > 0)
        json_put_number(json, "oldCost", round(1000 * old.whole_cost / margins.whole_cost) / 1000);
    json_open_list(json, "files");
    for (uint32_t file = 0; file < plan->script->files.count; file++) {
        json_open_record(json, NULL);
        put_file(&scribe, &margins, file);
        if (old.plan)
            put_old_version(&scribe, &old, file);
        json_close(json);
    }
    json_close(json);
    json_close(json);
    arena_destroy(scribe.scratch);
}
