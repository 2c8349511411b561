#include "cli/script_input.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/file_guard.h"
#include "cli/progress.h"
#include "cli/script_mistakes.h"
#include "cli/unread_options.h"
#include "parse/read_dump.h"

enum { DEFAULT_TIMEOUT = 120, NAME_WIDTH = 40 };

struct session {
    struct compiler *compiler;
    uint32_t compiled;
    time_t started;
};

struct attempt {
    struct session *session;
    struct arena *arena;
    const struct compilation *compilation;
    struct patience patience;
    const char *label;
    int width; /* of the progress shown */
    const char *text;
};

static struct session *session_of(struct invocation *invocation) {
    if (!invocation->session) {
        struct installation found =
            find_installation(invocation->arena, option_text(invocation, "systemds"));
        invocation->session = NEW(invocation->arena, struct session);
        *invocation->session =
            (struct session){compiler_start(invocation->arena, &found), .started = time(NULL)};
    }
    return invocation->session;
}

static void show_progress(void *context) {
    struct attempt *attempt = context;
    long seconds = (long)(time(NULL) - attempt->session->started);
    int width = fprintf(stderr, "\r%s, %ld s", attempt->label, seconds);
    attempt->width = width > attempt->width ? width : attempt->width;
}

static void run(void *argument) {
    struct attempt *attempt = argument;
    attempt->text = compiler_run(attempt->session->compiler, attempt->arena, attempt->compilation,
                                 attempt->patience);
}

static const char *compile_text(struct invocation *invocation, struct arena *arena,
                                const struct compilation *compilation) {
    struct attempt attempt = {NULL, arena, compilation,
                              .patience.seconds =
                                  option_number(invocation, "timeout", DEFAULT_TIMEOUT)};
    if (attempt.patience.seconds <= 0)
        usage_error(invocation, "--timeout must be above 0");
    if (!compilation->text[strspn(compilation->text, " \t\n")])
        arena_fail(arena, FAILURE_INPUT, "%s: the script is empty", compilation->path);
    if (compilation->config && access(compilation->config, R_OK) != 0)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot open: %s", compilation->config,
                   strerror(errno));
    attempt.session = session_of(invocation);
    uint32_t done = attempt.session->compiled;
    attempt.label = arena_format(arena, "explain: compiling %s%s",
                                 text_on_one_line(arena, compilation->path, NAME_WIDTH),
                                 done ? arena_format(arena, " (%u done)", done) : "");
    if (isatty(STDERR_FILENO)) {
        attempt.patience.tick = show_progress;
        attempt.patience.context = &attempt;
    }
    run_and_wipe(arena, run, &attempt, &attempt.width);
    return attempt.text;
}

static void guard_files(const struct invocation *invocation, const struct script_info *script) {
    VEC_EACH (file, script->files)
        if (file->kind == FILE_SOURCED)
            guard_input(invocation, file->path);
    VEC_EACH (read, script->reads) {
        if (*read->path && !text_equal(read->path, "-"))
            guard_input(invocation, read->path);
        if (read->origin == SIZE_BY_METADATA)
            guard_input(invocation, read->sized_by);
    }
}

struct reading {
    struct arena *arena;
    const char *name;
    struct input input;
    struct dump *dump;
};

static void read_text(void *argument) {
    struct reading *reading = argument;
    reading->dump = read_dump(reading->arena, reading->name, &reading->input);
    const struct section *first = reading->dump->sections.items;
    if (reading->dump->sections.count != 1 || first->kind != SECTION_RUNTIME ||
        !plan_is_compiled(first->plan))
        refuse_at(&reading->dump->diagnostics, 0, "a string in it imitates SystemDS's output");
}

/* NULL if the text is worth asking for again, with its strings escaped. */
static struct dump *compile_and_read(struct invocation *invocation, struct arena *arena,
                                     const struct compilation *compilation) {
    struct arena *scratch = arena_child(arena);
    const char *text = compile_text(invocation, scratch, compilation);
    struct reading reading = {arena, compilation->path, {.bytes = text, .length = strlen(text)}};
    if (text_starts_with(text, SCRIPT_TITLE))
        refuse_mistakes(read_script_mistakes(scratch, reading.name, &reading.input), compilation);
    struct outcome outcome;
    if (compilation->escapes)
        read_text(&reading);
    else if (!arena_run(arena, read_text, &reading, &outcome) ||
             reading.dump->diagnostics.warnings.count)
        reading.dump = NULL;
    arena_destroy(scratch);
    return reading.dump;
}

struct dump *cli_compile(struct invocation *invocation, struct arena *arena,
                         const struct compilation *compilation) {
    expect_option_uses(invocation);
    struct dump *dump = compile_and_read(invocation, arena, compilation);
    if (!dump) {
        struct compilation escaped = *compilation;
        escaped.escapes = true;
        dump = compile_and_read(invocation, arena, &escaped);
    }
    const struct script_info *script = dump->sections.items->plan->script;
    guard_files(invocation, script);
    refuse_mistakes(script, compilation);
    invocation->session->compiled++;
    note_option_uses(invocation, compilation, script);
    dump->diagnostics.hides_lines = true;
    VEC_EACH (warning, dump->diagnostics.warnings)
        warning->line = 0;
    return dump;
}

bool cli_compiler_answered(const struct invocation *invocation) {
    return invocation->session && compiler_is_running(invocation->session->compiler);
}
