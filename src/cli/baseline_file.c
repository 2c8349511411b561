#include "cli/baseline_file.h"

#include <sys/stat.h>

#include "analysis/diff/baseline.h"
#include "analysis/diff/fingerprint.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/output_file.h"
#include "cli/paths.h"
#include "ir/plan_raw.h"
#include "parse/read_dump.h"

struct candidate {
    struct arena *arena;
    const struct plan *plan;
    const char *fingerprint;
    const char *text;
    bool stands_for_plan;
};

static const char *text_of_baseline(struct arena *arena, const struct plan *plan) {
    struct arena *scratch = arena_child(arena);
    struct writer *out = writer_to_memory(arena);
    write_raw_plan(out, baseline_of(scratch, plan));
    arena_destroy(scratch);
    return writer_text(out);
}

static void judge_candidate(void *argument) {
    struct candidate *candidate = argument;
    struct arena *arena = candidate->arena;
    struct input input = {.stream =
                              fmemopen((char *)candidate->text, strlen(candidate->text), "r")};
    if (!input.stream)
        return;
    arena_own_stream(arena, input.stream);
    const struct section *section = dump_first(read_dump(arena, "", &input), PROGRAM_SECTIONS);
    candidate->stands_for_plan =
        section && !section->truncated &&
        section->plan->header.budget_mb.local == candidate->plan->header.budget_mb.local &&
        text_equal(plan_fingerprint(arena, section->plan), candidate->fingerprint) &&
        text_equal(text_of_baseline(arena, section->plan), candidate->text);
}

/* Whether `text` is free of noise, and has the plan's fingerprint and budget. */
static bool stands_for(struct arena *arena, const char *text, const struct plan *plan,
                       const char *fingerprint) {
    struct candidate candidate = {arena_child(arena), plan, fingerprint, text, false};
    struct outcome outcome;
    if (!arena_run(arena, judge_candidate, &candidate, &outcome) &&
        outcome.failure != FAILURE_INPUT)
        arena_fail(arena, outcome.failure, "%s", outcome.message);
    arena_destroy(candidate.arena);
    return candidate.stands_for_plan;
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

const char *baseline_text(const struct invocation *invocation, struct checked_plan checked,
                          const char *path) {
    struct arena *scratch = arena_child(invocation->arena);
    const struct plan *plan = checked.section->plan;
    const char *fingerprint = plan_fingerprint(scratch, plan), *stored = stored_text(scratch, path);
    const char *text = NULL;
    /* Even where independent operations came in another order this time. */
    if (!*stored || !stands_for(scratch, stored, plan, fingerprint)) {
        text = text_of_baseline(invocation->arena, plan);
        if (!stands_for(scratch, text, plan, fingerprint))
            refuse_at(&checked.dump->diagnostics, checked.section->line,
                      "this plan reads differently without its noise; copy the dump itself to %s",
                      path);
    }
    arena_destroy(scratch);
    return text;
}

void write_baseline(struct arena *arena, const char *path, const char *text) {
    struct arena *scratch = arena_child(arena);
    make_directories_for(scratch, path);
    struct output_file *file = output_file_open(scratch, path);
    write_text(output_file_writer(file), text);
    output_file_commit(file);
    arena_destroy(scratch);
}
