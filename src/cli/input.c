/* Reading a command's inputs and choosing among their sections. */
#include "cli/input.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/file_guard.h"
#include "cli/progress.h"
#include "cli/script_input.h"
#include "cli/source_option.h"
#include "ir/redact/redact.h"

enum { WARNINGS_PRINTED = 20 };

void cli_warnings(const struct invocation *invocation, const struct diagnostics *diagnostics) {
    uint64_t total = diagnostics->warnings.count + diagnostics->omitted;
    for (uint32_t at = 0; at < diagnostics->warnings.count && at < WARNINGS_PRINTED; at++) {
        const struct warning *warning = &diagnostics->warnings.items[at];
        const char *message =
            invocation->redactor ? redact_warning(invocation->redactor, warning) : warning->message;
        if (warning->line)
            cli_note(invocation, "%s:%u: warning: %s", diagnostics->file, warning->line, message);
        else
            cli_note(invocation, "%s: warning: %s", diagnostics->file, message);
    }
    if (total > WARNINGS_PRINTED)
        cli_note(invocation, "%s: warning: %" PRIu64 " more warning%s not shown", diagnostics->file,
                 total - WARNINGS_PRINTED, plural(total - WARNINGS_PRINTED));
    if (total && option_given(invocation, "strict"))
        refuse_at(diagnostics, 0, "%" PRIu64 " warning%s, and --strict allows none", total,
                  plural(total));
}

static FILE *open_file(struct arena *arena, const char *path) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot open: %s", path, strerror(errno));
    arena_own_stream(arena, stream);
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && S_ISDIR(status.st_mode))
        arena_fail(arena, FAILURE_INPUT, "%s: this is a directory; name a log or plan in it", path);
    return stream;
}

static uint64_t max_input(const struct invocation *invocation) {
    double bytes = option_size(invocation, "max-input", (double)DEFAULT_MAX_INPUT);
    if (bytes < 1)
        usage_error(invocation, "--max-input must be above 0");
    return bytes < (double)INT64_MAX ? (uint64_t)bytes : INT64_MAX;
}

struct input cli_open_input(const struct invocation *invocation, struct arena *arena,
                            const char *path) {
    struct input input = {.max_bytes = max_input(invocation)};
    guard_input(invocation, path);
    input.stream = text_equal(path, "-") ? stdin : open_file(arena, path);
    return input;
}

static struct dump *read_file(struct invocation *invocation, struct arena *arena,
                              const char *path) {
    struct arena *reading = arena_child(arena);
    struct input input = cli_open_input(invocation, reading, path);
    const char *name = input.stream == stdin ? "<stdin>" : path;
    struct dump *dump = read_dump_with_progress(arena, name, input);
    arena_destroy(reading);
    return dump;
}

struct dump *cli_read_dump(struct invocation *invocation, struct arena *arena, const char *path) {
    return cli_read_copy(invocation, arena, path, (struct project_copy){0});
}

struct dump *cli_read_copy(struct invocation *invocation, struct arena *arena, const char *path,
                           struct project_copy copy) {
    struct dump *dump;
    if (is_script_path(path) || invocation->command->takes_only_scripts) {
        struct compilation compilation = script_compilation(invocation, arena, path);
        compilation.config = configuration_file(invocation, copy.folder);
        compilation.copy = copy.folder;
        compilation.original = copy.original;
        dump = cli_compile(invocation, arena, &compilation);
    } else {
        dump = read_file(invocation, arena, path);
    }
    cli_warnings(invocation, &dump->diagnostics);
    apply_source_option(invocation, dump, path);
    cli_redact(invocation, dump);
    return dump;
}

struct one_read {
    struct invocation *invocation;
    const char *path;
    struct dump **dump;
};

static void read_one(void *argument) {
    const struct one_read *one = argument;
    *one->dump = cli_read_dump(one->invocation, one->invocation->arena, one->path);
}

struct dump **cli_read_dumps(struct invocation *invocation, string_vec paths) {
    struct arena *arena = invocation->arena;
    struct dump **dumps = NEW_ARRAY(arena, struct dump *, paths.count);
    struct outcome last = {0}, outcome;
    for (uint32_t at = 0; at < paths.count && last.failure != FAILURE_USAGE; at++) {
        if (arena_run(arena, read_one, &(struct one_read){invocation, paths.items[at], &dumps[at]},
                      &outcome))
            continue;
        if (last.failure && !text_equal(last.message, outcome.message))
            cli_note(invocation, "%s", last.message);
        last = outcome;
    }
    if (last.failure)
        arena_fail(arena, last.failure, "%s", last.message);
    return dumps;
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
