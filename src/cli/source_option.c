#include "cli/source_option.h"

#include "analysis/script/matching.h"
#include "base/text.h"
#include "cli/file_guard.h"
#include "input/script_file.h"

static struct script_file read_file(struct arena *arena, const char *path) {
    struct script_file file = {path, FILE_SCRIPT};
    for (const char *at = read_script_source(arena, path).text; *at; at = strchr(at, '\n') + 1)
        VEC_PUSH(arena, file.lines, arena_copy(arena, at, strcspn(at, "\n")));
    return file;
}

/* With as many scripts as operands, each has its own. */
static string_vec paths_for(const struct invocation *invocation, const char *operand) {
    string_vec paths = option_texts(invocation, "source");
    for (uint32_t at = 0; paths.count == invocation->files.count && at < paths.count; at++)
        if (text_equal(invocation->files.items[at], operand))
            return (string_vec){paths.items + at, 1};
    return paths;
}

void apply_source_option(const struct invocation *invocation, struct dump *dump, const char *path) {
    if (!option_given(invocation, "source"))
        return;
    if (option_given(invocation, "redact"))
        usage_error(invocation, "--source would show the script that --redact hides");
    string_vec paths = paths_for(invocation, path);
    struct script_file *files = NEW_ARRAY(dump->arena, struct script_file, paths.count);
    for (uint32_t at = 0; at < paths.count; at++) {
        guard_input(invocation, paths.items[at]);
        files[at] = read_file(dump->arena, paths.items[at]);
    }
    const struct section *first = dump_first(dump, PLAN_SECTIONS);
    if (!match_script(dump, files, paths.count) && first && !plan_is_compiled(first->plan))
        cli_note(invocation, "%s: note: no block agrees with the lines of %s", dump->name,
                 *paths.items);
}
