/* The script's files with their margins. web/data.js describes the keys. */
#include "analysis/diff/pairing.h"
#include "analysis/run/run.h"
#include "view/explorer/explorer.h"
#include "view/record/record_view.h"

enum { MAX_SCRIPT_LINES = 20000, LINE_COLUMNS = 400 };
enum { MAX_CALLED_LINES = 12, MAX_OPENED_CALLS = 500 };

#define SHARE_SHOWN 0.001

/* Of the explorer's script, or of the old one that it is compared with. */
struct scribe {
    struct json *json;
    const struct explorer *explorer;
    struct model *model;
    struct describer *describer;
    struct arena *scratch;          /* of one line */
    const struct line_times *times; /* NULL unless it was measured */
    struct location stop;           /* where that run stopped, in the user's own files */
    double whole_cost;
    uint32_t opened_calls;
    const struct record_diff *record_diff; /* or NULL */
    struct map pair_of_line;               /* by the new file and line, in its pairs */
};

static struct location own_stop(struct model *model, const struct run_record *record) {
    const struct run_stop *stop = &record->stop;
    if (!is_in_builtin(record->script, stop->location))
        return stop->location;
    VEC_EACH (context, stop->contexts)
        if (!timed_is_loop(context->kind) && !is_in_builtin(record->script, context->location))
            return context->location;
    uint32_t op = stopped_operation(model);
    return op == NO_INDEX ? stop->location : source_of(model, op);
}

static struct scribe scribe_of(struct json *json, const struct explorer *explorer,
                               struct model *model) {
    struct arena *arena = explorer->arena;
    const struct line_times *times = plan_times(model, false);
    return (struct scribe){json,
                           explorer,
                           model,
                           describer_create(arena, model->plan),
                           arena_child(arena),
                           times,
                           times ? own_stop(model, times->record) : (struct location){0},
                           times ? times->seconds : plan_work(model)->in_sequence,
                           .pair_of_line.arena = arena};
}

static void put_words(const struct scribe *scribe, const char *key, const char *text) {
    json_add_text(scribe->json, key, text_on_one_line(scribe->scratch, text, LINE_COLUMNS));
}

/* The line's mark and its reason at the heaps of the slider, from the smallest. */
static void put_steps(const struct scribe *scribe, const struct line_facts *line) {
    struct model *model = scribe->model;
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
                      describe_line_spark(scribe->scratch, scribe->describer, model, &spark, budget,
                                          false));
        json_close(scribe->json);
    }
    json_close(scribe->json);
}

static void put_called_lines(struct scribe *scribe, const struct line_facts *line) {
    called_line_vec called = lines_called_by(scribe->scratch, scribe->model, line);
    if (!called.count)
        return;
    scribe->opened_calls++;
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

static void put_contrast(const struct scribe *scribe, const char *name, const char *measured,
                         const char *estimated) {
    json_put_strings(scribe->json, NULL,
                     (string_vec){(const char *[]){name, measured, estimated}, 3});
}

static void put_contrasts(const struct scribe *scribe, const struct line_facts *facts,
                          const struct line_time *line, const struct line_words *words) {
    const struct measured_size *real = line->result.largest, *planned = line->result.planned;
    const double *forecast = plan_forecast(scribe->model)->line_seconds;
    /* The forecast of a loop's line is without its body. */
    double seconds = forecast && line->control == TIMED_OP ? forecast[facts->index] : 0;
    if (!real && !(seconds > 0))
        return;
    struct quantity size = extent_bytes(planned) < 0 ? (struct quantity){"unknown"}
                                                     : format_bytes(extent_bytes(planned));
    int64_t nonzeros = planned ? planned->nonzeros : UNKNOWN;
    put_words(scribe, "estimatedSize", real ? size.text : "");
    json_open_list(scribe->json, "contrasts");
    if (real) {
        put_contrast(scribe, "Shape", words->shape,
                     planned ? describe_extent(scribe->scratch, planned) : "unknown");
        put_contrast(scribe, "Non-zeros",
                     real->nonzeros < 0 ? "unknown" : format_count(real->nonzeros).text,
                     nonzeros < 0 ? "unknown" : format_count(nonzeros).text);
        put_contrast(scribe, "Size", words->size, size.text);
    }
    if (seconds > 0)
        put_contrast(scribe, "Time", format_seconds(line->total_seconds).text,
                     format_seconds(seconds).text);
    json_close(scribe->json);
}

static void put_time_change(const struct scribe *scribe, struct location location) {
    uint32_t at = map_get(&scribe->pair_of_line, line_key(location));
    if (at == NO_INDEX)
        return;
    const struct timed_pair *pair = &scribe->record_diff->pairs.items[at];
    json_open_row(scribe->json, "change");
    json_put_string(scribe->json, "mark", pair->changes & LINE_SLOWER ? "slower" : "faster");
    put_words(scribe, "note",
              arena_format(scribe->scratch, "by %s", format_seconds(fabs(pair->gain)).text));
    json_close(scribe->json);
}

/* Where it stopped, all is told; the calls and loops around that point to it. */
static void note_stop(const struct scribe *scribe, struct location location,
                      struct line_words *words) {
    const struct run_record *record = scribe->times->record;
    bool is_there = line_key(record->stop.location) == line_key(location);
    bool is_own = line_key(scribe->stop) == line_key(location), leads_there = is_own;
    VEC_EACH (context, record->stop.contexts)
        leads_there |= line_key(context->location) == line_key(location);
    if (leads_there && !is_there)
        add_line_note(words, TONE_BAD, "%s inside, at %s",
                      record->state == RUN_FAILED ? "failed" : "stopped",
                      describe_measured_location(words->arena, record, record->stop.location));
    string_vec details =
        is_own || is_there ? stop_details(words->arena, record, false) : (string_vec){0};
    VEC_EACH (detail, details)
        add_line_note(words, TONE_PLAIN, "%s", *detail);
}

/* Returns the line's share of the whole cost. */
static double put_time(const struct scribe *scribe, const struct line_time *line) {
    struct writer *runs = writer_to_memory(scribe->scratch);
    if (line->runs > 0)
        write_format(runs, "%s run%s", format_runs(line->runs).text, line->runs == 1 ? "" : "s");
    if (line_starts_more(line))
        write_format(runs, "%s%s with all that it starts", runs->length ? "; " : "",
                     format_seconds(line->total_seconds).text);
    put_words(scribe, "cost", line->seconds > 0 ? format_seconds(line->seconds).text : "");
    put_words(scribe, "runs", writer_text(runs));
    return share_of_time(scribe->times, line->seconds);
}

/* What happened takes the place of what was planned. In the user's files, a built-in function
 * counts on its call. */
static void put_line(struct scribe *scribe, struct location location) {
    struct json *json = scribe->json;
    struct model *model = scribe->model;
    const struct line_facts *line = line_at(model, location);
    const struct line_times *times =
        plan_times(model, is_in_builtin(model->plan->script, location));
    const struct line_time *time = times ? line_time_at(times, location) : NULL;
    struct line_words words = times
                                  ? measured_words(scribe->scratch, times, time, false)
                                  : planned_words(scribe->scratch, scribe->describer, model, line);
    bool is_new = model == scribe->explorer->model;
    put_words(scribe, "text",
              text_without_tabs(scribe->scratch,
                                script_text(model->plan->script, location.file, location.first)));
    put_words(scribe, "shape", words.shape);
    put_words(scribe, "size", words.size);
    put_words(scribe, "place", words.location);
    double share = time ? put_time(scribe, time) : 0;
    if (!times && share_of_work(model, line->work) > SHARE_SHOWN) {
        share = share_of_work(model, line->work);
        put_words(scribe, "cost", describe_cost(line->work).text);
    }
    if (share > 0)
        json_put_number(json, "share", round(1000 * share) / 1000);
    if (is_new)
        json_add_index(json, "lead", item_of(scribe->explorer, lead_of_line(model, line)));
    if (time)
        put_contrasts(scribe, line, time, &words);
    put_time_change(scribe, location);
    if (is_new && plan_is_compiled(model->plan) && scribe->opened_calls < MAX_OPENED_CALLS)
        put_called_lines(scribe, line);
    if (plan_is_compiled(model->plan))
        put_steps(scribe, line);
    if (times)
        note_stop(scribe, location, &words);
    if (words.notes.count)
        JSON_ROWS (json, "notes", note, words.notes) {
            json_put_string(json, "tone", tone_name(note->tone));
            put_words(scribe, "text", note->text);
        }
}

static string_vec lines_on_page(const struct script_file *file) {
    return (string_vec){file->lines.items, smaller(file->lines.count, MAX_SCRIPT_LINES)};
}

static void put_file(struct scribe *scribe, uint32_t index) {
    const struct script_file *file = &scribe->model->plan->script->files.items[index];
    put_words(scribe, "path", file->path);
    json_put_bool(scribe->json, "builtin", file->kind == FILE_BUILTIN);
    json_put_bool(scribe->json, "cut", file->lines.count > MAX_SCRIPT_LINES);
    string_vec lines = lines_on_page(file);
    JSON_ROWS (scribe->json, "lines", text, lines) {
        uint32_t line = VEC_INDEX(lines, text) + 1;
        put_line(scribe, (struct location){index, line, line});
        arena_reset(scribe->scratch);
    }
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

static void put_old_version(struct scribe *scribe, uint32_t index) {
    const struct script_info *old = scribe->model->plan->script,
                             *script = scribe->explorer->model->plan->script;
    uint32_t old_index = old_version(old, script, index);
    if (old_index == NO_INDEX)
        return;
    json_open_row(scribe->json, "old");
    put_file(scribe, old_index);
    json_close(scribe->json);
    line_pair_vec pairs = pair_lines(scribe->scratch, lines_on_page(&old->files.items[old_index]),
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
    const struct record_diff *diff = record_diff_of(scribe->explorer->arena, old, scribe->times);
    scribe->record_diff = diff;
    VEC_EACH (pair, diff->pairs)
        if ((pair->changes & (LINE_SLOWER | LINE_FASTER)) && pair->new)
            map_put(&scribe->pair_of_line, line_key(pair->new->location),
                    VEC_INDEX(diff->pairs, pair));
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
    struct scribe scribe = scribe_of(json, explorer, explorer->model), old = {0};
    /* --source names one script for both plans, which leaves nothing to compare. */
    if (old_model && plan_is_compiled(old_model->plan) && plan_is_compiled(plan))
        old = scribe_of(json, explorer, old_model);
    if (old.times && scribe.times)
        compare_records(&scribe, old.times);
    json_open_row(json, "script");
    json_put_bool(json, "exact", plan_is_compiled(plan));
    json_put_bool(json, "opensFirst", !explorer->subject.answer_comes_first);
    put_words(&scribe, "headline", headline_of(&scribe));
    if (scribe.stop.first && scribe.stop.first <= MAX_SCRIPT_LINES)
        put_words(&scribe, "stop",
                  arena_format(scribe.scratch, "%u:%u", scribe.stop.file, scribe.stop.first));
    if (scribe.times || scribe.whole_cost > 0)
        put_words(&scribe, "costMeaning", scribe.times ? "measured time" : "estimated work");
    if (old.whole_cost > 0 && scribe.whole_cost > 0)
        json_put_number(json, "oldCost", round(1000 * old.whole_cost / scribe.whole_cost) / 1000);
    JSON_ROWS (json, "files", file, plan->script->files) {
        put_file(&scribe, VEC_INDEX(plan->script->files, file));
        if (old.model)
            put_old_version(&old, VEC_INDEX(plan->script->files, file));
    }
    json_close(json);
}
