#include "session/session.h"

#include <time.h>
#include <unistd.h>

#include "input/script_file.h"
#include "ir/redact/redact.h"
#include "model/model.h"
#include "session/parts.h"

enum { WARNINGS_TOLD = 20, NAME_WIDTH = 40 };
#define FIRST_SHOWN 1.0 /* seconds */
#define REFRESH 0.2

double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void session_note(const struct session *session, const char *format, ...) {
    session->listener.note(session->listener.context, FORMATTED(session->arena, format));
}

void session_progress(struct session *session, const char *doing, const char *path,
                      const char *format, ...) {
    if (!session->listener.progress || now_seconds() < session->progress_due)
        return;
    session->progress_due = now_seconds() + REFRESH;
    struct arena *arena = session->arena;
    const char *rest = FORMATTED(arena, format);
    session->listener.progress(
        session->listener.context,
        arena_format(arena, "%s %s%s", doing, text_on_one_line(arena, path, NAME_WIDTH), rest));
}

void session_end_progress(struct session *session) {
    session->progress_due = 0;
    if (session->listener.progress)
        session->listener.progress(session->listener.context, NULL);
}

struct dump *open_dump(struct arena *arena, const char *name, const struct input *input) {
    struct dump *dump = read_dump(arena, name, input);
    model_sections(dump);
    return dump;
}

struct opening {
    struct arena *arena;
    const char *name;
    const struct input *input;
    struct dump *dump;
};

static void open_job(void *argument) {
    struct opening *opening = argument;
    opening->dump = open_dump(opening->arena, opening->name, opening->input);
}

struct dump *try_open_dump(struct arena *arena, const char *name, const struct input *input,
                           struct outcome *outcome) {
    struct opening opening = {arena, name, input};
    arena_run(arena, open_job, &opening, outcome);
    return opening.dump;
}

struct input session_open(struct session *session, struct arena *arena, const char *path) {
    session->listener.reads(session->listener.context, path);
    if (is_directory(path))
        arena_fail(arena, FAILURE_INPUT, "%s: this is a directory; name a log or plan in it", path);
    return (struct input){.stream = text_equal(path, "-") ? stdin : open_to_read(arena, path),
                          .max_bytes = session->max_input};
}

struct reading {
    struct session *session;
    const char *name;
};

static void tell_progress(void *context, uint64_t done, uint64_t total) {
    const struct reading *reading = context;
    if (total && done <= total)
        session_progress(reading->session, "reading", reading->name, ": %d%% of %s",
                         (int)(100.0 * (double)done / (double)total),
                         format_bytes((double)total).text);
    else
        session_progress(reading->session, "reading", reading->name, ": %s",
                         format_bytes((double)done).text);
}

struct dump *session_read(struct session *session, struct arena *arena, const char *path) {
    struct arena *scratch = arena_child(arena);
    struct reading reading = {session, text_equal(path, "-") ? "<stdin>" : path};
    struct input input = session_open(session, scratch, path);
    /* Someone who pastes into the terminal is not waiting. */
    if (session->listener.progress && !isatty(fileno(input.stream))) {
        input.progress = tell_progress;
        input.context = &reading;
    }
    session->progress_due = now_seconds() + FIRST_SHOWN;
    struct outcome outcome;
    struct dump *dump = try_open_dump(arena, reading.name, &input, &outcome);
    session_end_progress(session);
    arena_destroy(scratch);
    if (!dump)
        arena_fail(arena, outcome.failure, "%s", outcome.message);
    return dump;
}

void session_warn(const struct session *session, const struct diagnostics *diagnostics) {
    uint64_t total = diagnostics->warnings.count + diagnostics->omitted;
    for (uint32_t at = 0; at < diagnostics->warnings.count && at < WARNINGS_TOLD; at++) {
        const struct warning *warning = &diagnostics->warnings.items[at];
        const char *message =
            session->redactor ? redact_warning(session->redactor, warning) : warning->message;
        if (warning->line)
            session_note(session, "%s:%u: warning: %s", diagnostics->file, warning->line, message);
        else
            session_note(session, "%s: warning: %s", diagnostics->file, message);
    }
    if (total > WARNINGS_TOLD)
        session_note(session, "%s: warning: %" PRIu64 " more warning%s not shown",
                     diagnostics->file, total - WARNINGS_TOLD, plural(total - WARNINGS_TOLD));
    if (total && session->is_strict)
        refuse_at(diagnostics, 0, "%" PRIu64 " warning%s, and --strict allows none", total,
                  plural(total));
}

static void tie_to_sources(struct session *session, struct dump *dump, string_vec paths) {
    struct script_file *files = NEW_ARRAY(dump->arena, struct script_file, paths.count);
    for (uint32_t at = 0; at < paths.count; at++) {
        session->listener.reads(session->listener.context, paths.items[at]);
        const char *text = read_script_source(dump->arena, paths.items[at]).text;
        files[at] =
            (struct script_file){paths.items[at], .lines = text_split_lines(dump->arena, text)};
    }
    const struct section *first = dump_first(dump, PLAN_SECTIONS);
    if (!match_script(dump, files, paths.count) && first && !plan_is_compiled(first->plan))
        session_note(session, "%s: note: no block agrees with the lines of %s", dump->name,
                     *paths.items);
}

void session_settle(struct session *session, struct dump *dump, string_vec sources) {
    session_warn(session, &dump->diagnostics);
    if (sources.count)
        tie_to_sources(session, dump, sources);
    if (session->redactor)
        redact_dump(session->redactor, dump);
    session_learn(session, dump);
}

static const struct plan *recorded_in(const struct dump *dump) {
    const struct section *section = dump_first(dump, PROGRAM_SECTIONS);
    return section && plan_record(section->plan) ? section->plan : NULL;
}

void session_read_like(struct session *session, const char *path) {
    struct dump *dump = session_read(session, session->arena, path);
    session_settle(session, dump, (string_vec){0});
    if (!recorded_in(dump))
        refuse_at(&dump->diagnostics, 0, "--like needs a record, as analyze --save writes it");
    if (plan_record(recorded_in(dump))->state != RUN_FINISHED)
        refuse_at(&dump->diagnostics, 0, "this run did not finish, so --like cannot learn from it");
    session->like = dump;
}

void session_learn(const struct session *session, struct dump *dump) {
    if (!session->like)
        return;
    const struct plan *recorded = recorded_in(session->like);
    bool has_script = false;
    VEC_EACH (section, dump->sections) {
        if (!section_is(section, PROGRAM_SECTIONS))
            continue;
        has_script |= plan_as_compiled(section->plan) != NULL;
        if (plan_is_compiled(section->plan) && !model_learn(section->model, recorded))
            refuse_at(&session->like->diagnostics, 0,
                      "this is a run of another script (%s), not of %s",
                      recorded->script->files.items->path, dump->name);
    }
    if (!has_script)
        refuse_at(&dump->diagnostics, 0, "--like goes with a script or its saved plan, not a log");
}
