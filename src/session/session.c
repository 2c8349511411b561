#include "session/session.h"

#include <errno.h>
#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "input/script_file.h"
#include "ir/redact/redact.h"
#include "model/model.h"
#include "session/matching.h"
#include "session/paths.h"
#include "session/script_mistakes.h"
#include "session/stated_facts.h"

enum { WARNINGS_TOLD = 20, NAME_WIDTH = 40 };
#define FIRST_SHOWN 1.0 /* seconds */
#define REFRESH 0.2

double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void session_note(const struct session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(session->arena, format, arguments);
    va_end(arguments);
    session->listener.note(session->listener.context, message);
}

void session_await(struct session *session, struct arena *arena, void (*job)(void *),
                   void *argument) {
    struct outcome outcome;
    bool succeeded = arena_run(arena, job, argument, &outcome);
    if (session->listener.progress)
        session->listener.progress(session->listener.context, NULL);
    if (!succeeded)
        arena_fail(arena, outcome.failure, "%s", outcome.message);
}

struct dump *open_dump(struct arena *arena, const char *name, const struct input *input) {
    struct dump *dump = read_dump(arena, name, input);
    model_sections(dump);
    return dump;
}

struct input session_open(struct session *session, struct arena *arena, const char *path) {
    session->listener.reads(session->listener.context, path);
    if (is_directory(path))
        arena_fail(arena, FAILURE_INPUT, "%s: this is a directory; name a log or plan in it", path);
    FILE *stream = text_equal(path, "-") ? stdin : fopen(path, "rbe");
    if (!stream)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot open: %s", path, strerror(errno));
    if (stream != stdin)
        arena_own_stream(arena, stream);
    return (struct input){.stream = stream, .max_bytes = session->max_input};
}

struct reading {
    const struct listener *listener;
    struct arena *arena, *scratch;
    const char *name;
    struct input input;
    struct dump *dump;
    double due;
};

static void tell_progress(void *context, uint64_t done, uint64_t total) {
    struct reading *reading = context;
    struct arena *arena = reading->scratch;
    if (now_seconds() < reading->due)
        return;
    reading->due = now_seconds() + REFRESH;
    const char *amount =
        total && done <= total
            ? arena_format(arena, "%d%% of %s", (int)(100.0 * (double)done / (double)total),
                           format_bytes((double)total).text)
            : arena_copy_text(arena, format_bytes((double)done).text);
    reading->listener->progress(reading->listener->context,
                                arena_format(arena, "reading %s: %s",
                                             text_on_one_line(arena, reading->name, NAME_WIDTH),
                                             amount));
}

static void read_input(void *argument) {
    struct reading *reading = argument;
    reading->dump = open_dump(reading->arena, reading->name, &reading->input);
}

struct dump *session_read(struct session *session, struct arena *arena, const char *path) {
    struct reading reading = {&session->listener, arena, arena_child(arena),
                              text_equal(path, "-") ? "<stdin>" : path,
                              .due = now_seconds() + FIRST_SHOWN};
    reading.input = session_open(session, reading.scratch, path);
    /* Someone who pastes into the terminal is not waiting. */
    if (session->listener.progress && !isatty(fileno(reading.input.stream))) {
        reading.input.progress = tell_progress;
        reading.input.context = &reading;
    }
    session_await(session, arena, read_input, &reading);
    arena_destroy(reading.scratch);
    return reading.dump;
}

/* Without a run, the probe's file holds the script's mistakes or nothing. */
static struct dump *read_record(struct arena *arena, const struct script_run *run,
                                struct run_ending ending) {
    const char *name = run->script->path;
    FILE *stream = ending.record;
    char start[sizeof SCRIPT_TITLE] = "";
    if (!stream || !fgets(start, sizeof start, stream) || fseek(stream, 0, SEEK_SET) != 0)
        arena_fail(arena, FAILURE_INPUT, "%s: %s before the script started to run", name,
                   ending.was_stopped ? "SystemDS was stopped"
                   : ending.status ? arena_format(arena, "Java ended with status %d", ending.status)
                                   : "nothing was measured; SystemDS ended, or the probe did,");
    struct input input = {.stream = stream};
    if (text_equal(start, SCRIPT_TITLE))
        refuse_mistakes(read_script_mistakes(arena, name, &input), run->script);
    struct dump *dump = open_dump(arena, name, &input);
    if (dump->sections.count != 1 || dump->sections.items->kind != SECTION_RUNTIME ||
        !plan_record(dump->sections.items->plan))
        refuse_at(&dump->diagnostics, 0, "the probe left no record that can be read");
    return dump;
}

struct running {
    struct arena *arena;
    const struct script_run *run;
    struct run_ending ending;
    struct dump *dump;
};

static void take_record(void *argument) {
    struct running *running = argument;
    running->dump = read_record(running->arena, running->run, running->ending);
}

struct dump *session_run(struct session *session, const struct installation *installation,
                         const struct script_run *run) {
    struct running running = {session->arena, run, run_script(session->arena, installation, run)};
    struct outcome outcome;
    if (!arena_run(session->arena, take_record, &running, &outcome))
        arena_fail(session->arena, outcome.failure, "%s%s", outcome.message,
                   run->sample ? " (this was on a sample of the rows)" : "");
    state_facts(session, running.dump, run->script);
    return running.dump;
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
        files[at].path = paths.items[at];
        for (const char *line = read_script_source(dump->arena, files[at].path).text; *line;
             line = strchr(line, '\n') + 1)
            VEC_PUSH(dump->arena, files[at].lines,
                     arena_copy(dump->arena, line, strcspn(line, "\n")));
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
