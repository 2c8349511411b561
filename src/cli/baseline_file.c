/* What --update stores. */
#include "cli/check.h"
#include "ir/plan_raw.h"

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

/* Whether `text` is free of noise, and has the plans' fingerprints, budgets and scripts. */
static bool stands_for(struct arena *arena, const char *text, logged_plans plans) {
    struct input input = {.bytes = text, .length = strlen(text)};
    struct outcome outcome;
    const struct dump *dump = try_open_dump(arena, "", &input, &outcome);
    if (!dump && outcome.failure != FAILURE_INPUT)
        arena_fail(arena, outcome.failure, "%s", outcome.message);
    logged_plans stored = dump ? find_logged_plans(arena, dump) : (logged_plans){0};
    bool is_same = stored.count == plans.count;
    for (uint32_t at = 0; at < plans.count && is_same; at++)
        is_same = baseline_stands_for(arena, stored.items[at].section->plan,
                                      plans.items[at].section->plan);
    return is_same && text_equal(text_of_baseline(arena, stored), text);
}

const char *baseline_text(struct arena *arena, logged_plans plans, const char *path) {
    struct arena *scratch = arena_child(arena);
    const char *stored = stored_text(scratch, path, SIZE_MAX), *text = NULL;
    /* Even where independent operations came in another order this time. */
    if (!*stored || !stands_for(scratch, stored, plans)) {
        arena_reset(scratch);
        text = text_of_baseline(arena, plans);
        if (!stands_for(scratch, text, plans))
            refuse_at(&plans.items[0].dump->diagnostics, plans.items[0].section->line,
                      "this plan reads differently without its noise; copy the dump itself to %s",
                      path);
    }
    arena_destroy(scratch);
    return text;
}
