/* What --update stores. */
#include <sys/stat.h>

#include "analysis/diff/baseline.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/check.h"
#include "ir/kept_script.h"
#include "ir/plan_raw.h"

struct candidate {
    struct arena *arena;
    logged_plans plans;
    const char *text;
    bool stands_for_plans;
};

static const char *text_of_baseline(struct arena *arena, logged_plans plans) {
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (logged, plans) {
        struct arena *scratch = arena_child(arena);
        struct plan *baseline = baseline_of(scratch, logged->section->plan);
        write_raw_plan(out, baseline);
        write_kept_script(out, baseline);
        arena_destroy(scratch);
    }
    return writer_text(out);
}

static void judge_candidate(void *argument) {
    struct candidate *candidate = argument;
    struct arena *arena = candidate->arena;
    struct input input = {.bytes = candidate->text, .length = strlen(candidate->text)};
    logged_plans stored = find_logged_plans(arena, open_dump(arena, "", &input));
    if (stored.count != candidate->plans.count)
        return;
    for (uint32_t at = 0; at < stored.count; at++)
        if (!baseline_stands_for(arena, stored.items[at].section->plan,
                                 candidate->plans.items[at].section->plan))
            return;
    candidate->stands_for_plans = text_equal(text_of_baseline(arena, stored), candidate->text);
}

/* Whether `text` is free of noise, and has the plans' fingerprints, budgets and scripts. */
static bool stands_for(struct arena *arena, const char *text, logged_plans plans) {
    struct candidate candidate = {arena_child(arena), plans, text, false};
    struct outcome outcome;
    if (!arena_run(arena, judge_candidate, &candidate, &outcome) &&
        outcome.failure != FAILURE_INPUT)
        arena_fail(arena, outcome.failure, "%s", outcome.message);
    arena_destroy(candidate.arena);
    return candidate.stands_for_plans;
}

/* Empty unless it is a regular file that can be read. */
static const char *stored_text(struct arena *arena, const char *path) {
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream)
        return "";
    arena_own_stream(arena, stream);
    size_t size = (size_t)status.st_size;
    char *text = NEW_ARRAY(arena, char, size + 1);
    return fread(text, 1, size, stream) == size ? text : "";
}

const char *baseline_text(struct arena *arena, logged_plans plans, const char *path) {
    struct arena *scratch = arena_child(arena);
    const char *stored = stored_text(scratch, path), *text = NULL;
    /* Even where independent operations came in another order this time. */
    if (!*stored || !stands_for(scratch, stored, plans)) {
        text = text_of_baseline(arena, plans);
        if (!stands_for(scratch, text, plans))
            refuse_at(&plans.items[0].dump->diagnostics, plans.items[0].section->line,
                      "this plan reads differently without its noise; copy the dump itself to %s",
                      path);
    }
    arena_destroy(scratch);
    return text;
}
