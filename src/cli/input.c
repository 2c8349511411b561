/* Reading a command's inputs and choosing among their sections. */
#include <unistd.h>

#include "cli/file_guard.h"
#include "cli/options.h"

enum { DEFAULT_TIMEOUT = 120 };

static void guard(void *invocation, const char *path) {
    guard_input(invocation, path);
}

static void note(void *invocation, const char *message) {
    cli_note(invocation, "%s", message);
}

/* Blanks instead of escape sequences, so that any terminal will do. */
static void show_progress(void *context, const char *text) {
    struct invocation *invocation = context;
    int before = invocation->progress_width;
    invocation->progress_width = text ? (int)(strlen("explain: ") + text_width(text)) : 0;
    if (before > invocation->progress_width)
        fprintf(stderr, "\r%*s\r", before, "");
    if (text)
        fprintf(stderr, "\rexplain: %s", text);
}

void start_session(struct invocation *invocation) {
    double max_input = option_size(invocation, "max-input", (double)DEFAULT_MAX_INPUT);
    double timeout = option_number(invocation, "timeout", DEFAULT_TIMEOUT);
    if (max_input < 1 || timeout <= 0)
        usage_error(invocation, "--%s must be above 0", max_input < 1 ? "max-input" : "timeout");
    if (option_given(invocation, "source") && invocation->redactor)
        usage_error(invocation, "--source would show the script that --redact hides");
    invocation->session = NEW_WITH(
        invocation->arena, struct session, .arena = invocation->arena,
        .listener = {invocation, guard, note, isatty(STDERR_FILENO) ? show_progress : NULL},
        .systemds = option_text(invocation, "systemds"),
        .config = option_text(invocation, "config"), .timeout = timeout,
        .max_input = (uint64_t)max_input, .is_strict = option_given(invocation, "strict"),
        .spares_data = invocation->command == &check_command, .redactor = invocation->redactor);
    if (option_given(invocation, "like"))
        session_read_like(invocation->session, option_text(invocation, "like"));
}

/* With as many scripts as operands, each has its own. */
static string_vec sources_of(const struct invocation *invocation, const char *operand) {
    string_vec paths = option_texts(invocation, "source");
    for (uint32_t at = 0; paths.count == invocation->files.count && at < paths.count; at++)
        if (text_equal(invocation->files.items[at], operand))
            return (string_vec){paths.items + at, 1};
    return paths;
}

struct dump *cli_read_dump(struct invocation *invocation, struct arena *arena, const char *path) {
    return cli_read_copy(invocation, arena, path, (struct project_copy){0});
}

/* A program's record is compiled again where an option asks for other data or another machine. */
static bool needs_compiling(const struct invocation *invocation, const char *path) {
    VEC_EACH (given, invocation->options)
        if (given->spec->inputs == INPUT_SCRIPT || text_equal(given->spec->name, "heap"))
            return invocation->command->takes_only_scripts || is_compilable(path);
    return invocation->command->takes_only_scripts || is_script_path(path);
}

struct dump *cli_read_copy(struct invocation *invocation, struct arena *arena, const char *path,
                           struct project_copy copy) {
    struct dump *dump;
    if (needs_compiling(invocation, path)) {
        struct compilation compilation = script_compilation(invocation, arena, path);
        if (!compilation.record) {
            compilation.config = configuration_file(invocation->session, copy.folder);
            compilation.copy = copy.folder;
            compilation.original = copy.original;
        }
        dump = cli_compile(invocation, arena, &compilation);
    } else if (is_python_journal(path)) {
        dump = session_read_journal(invocation->session, arena, path);
    } else {
        dump = session_read(invocation->session, arena, path);
    }
    session_settle(invocation->session, dump, sources_of(invocation, path));
    return dump;
}

void cli_attempt(struct invocation *invocation, struct outcome *last, void (*job)(void *),
                 void *argument) {
    struct outcome outcome;
    if (last->failure == FAILURE_USAGE || arena_run(invocation->arena, job, argument, &outcome))
        return;
    if (last->failure && !text_equal(last->message, outcome.message))
        cli_note(invocation, "%s", last->message);
    *last = outcome;
}

void cli_end_attempts(const struct invocation *invocation, const struct outcome *last) {
    if (last->failure)
        arena_fail(invocation->arena, last->failure, "%s", last->message);
}

const struct section *cli_numbered_section(const struct invocation *invocation,
                                           const struct dump *dump, const char *number,
                                           unsigned kinds, const char *wanted) {
    int64_t at;
    if (!parse_integer(number, strlen(number), &at) || at < 0)
        usage_error(invocation, "--section needs a whole number from 1 up, not '%s'", number);
    if (at == 0 || at > dump->sections.count)
        refuse_at(&dump->diagnostics, 0, "there is no section %s; it has %u, counted from 1",
                  number, dump->sections.count);
    const struct section *section = &dump->sections.items[at - 1];
    if (!section_is(section, kinds))
        refuse_at(&dump->diagnostics, section->line, "section %s (%s) is not %s", number,
                  section_kind_name(section->kind), wanted);
    return section;
}

const struct section *cli_pick_section(const struct invocation *invocation, const struct dump *dump,
                                       unsigned kinds, const char *wanted) {
    const struct diagnostics *diagnostics = &dump->diagnostics;
    if (option_given(invocation, "section"))
        return cli_numbered_section(invocation, dump, option_text(invocation, "section"), kinds,
                                    wanted);
    const struct section *first = dump_first(dump, kinds);
    if (!first)
        refuse_at(diagnostics, 0, "this needs %s, and there is none; see explain summary", wanted);
    uint32_t candidates = 0;
    VEC_EACH (section, dump->sections)
        candidates += section_is(section, kinds);
    if (candidates > 1)
        cli_note(invocation, "%s:%u: note: using section %td of %u; --section N picks another",
                 dump->name, first->line, first - dump->sections.items + 1, dump->sections.count);
    return first;
}
