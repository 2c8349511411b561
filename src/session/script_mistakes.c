/* What is wrong with a script or its options, in words that say what to add. */
#include "dml/file.h"
#include "session/data.h"

enum { MESSAGE_WIDTH = 400, MOST_OPTIONS = 30 };

static const struct dml_file *read_file(const struct script_info *script, uint32_t file) {
    return read_dml_file(script->arena,
                         script_file_text(script->arena, &script->files.items[file]));
}

static bool calls_any(const struct dml_file *caller, uint32_t line, const struct dml_file *callee) {
    VEC_EACH (function, callee->functions)
        if (dml_line_calls(caller, line, builtin_name(function->name)))
            return true;
    return false;
}

/* The user's first call of a function in that file, or else the only call of a built-in one. */
static struct location first_call_into(const struct script_info *script, uint32_t wanted) {
    const struct script_file *files = script->files.items;
    VEC(const struct dml_file *) dml = {0};
    for (uint32_t file = 0; file < script->files.count; file++)
        VEC_PUSH(script->arena, dml, read_file(script, file));
    struct location only = {0};
    uint32_t calls = 0;
    for (uint32_t file = 0; file < dml.count; file++) {
        for (uint32_t line = 1; files[file].kind != FILE_BUILTIN && line <= files[file].lines.count;
             line++) {
            for (uint32_t callee = 0; callee < dml.count; callee++) {
                if (files[callee].kind != FILE_BUILTIN ||
                    !calls_any(dml.items[file], line, dml.items[callee]))
                    continue;
                only = (struct location){file, line, line};
                if (callee == wanted)
                    return only;
                calls++;
            }
        }
    }
    return calls == 1 ? only : (struct location){0};
}

static struct mistake outside_builtins(const struct script_info *script, struct location location,
                                       const char *message) {
    if (script->files.items[location.file].kind == FILE_BUILTIN) {
        message = arena_format(script->arena, "%s (inside SystemDS's %s:%u)", message,
                               script->files.items[location.file].path, location.first);
        location = first_call_into(script, location.file);
    }
    return (struct mistake){location, message};
}

static _Noreturn void refuse(const struct script_info *script, struct location location,
                             const char *message) {
    struct mistake told = outside_builtins(script, location, message);
    struct diagnostics at = {script->arena, script->files.items[told.location.file].path};
    refuse_at(&at, told.location.first, "%s", told.message);
}

struct wanted {
    struct location first;
    string_vec options;
};

static void want(struct arena *arena, struct wanted *wanted, struct location location,
                 const char *option, const char *name, const char *value) {
    const char *text = arena_format(arena, "--%s %s", option,
                                    shell_word(arena, arena_format(arena, "%s=%s", name, value)));
    if (!wanted->options.count)
        wanted->first = location;
    if (wanted->options.count < MOST_OPTIONS && index_of_text(wanted->options, text) == NO_INDEX)
        VEC_PUSH(arena, wanted->options, text);
}

static void refuse_wanted(const struct script_info *script, const struct wanted *wanted,
                          const char *cause) {
    if (wanted->options.count)
        refuse(script, wanted->first,
               arena_format(script->arena, "%s; add %s", cause,
                            join_texts(script->arena, wanted->options, " ")));
}

/* Whether it is the whole path of a read, also through "file = $X". */
static bool names_an_input(const struct script_info *script, struct location location,
                           const char *name) {
    const struct dml_file *dml = read_file(script, location.file);
    VEC_EACH (access, dml->accesses)
        if (!access->writes && access->path.count == 1 &&
            access->path.items->kind == PIECE_ARGUMENT &&
            text_equal(access->path.items->text, name + 1))
            return true;
    return false;
}

static void refuse_missing_arguments(const struct script_info *script) {
    static const char opening[] = "The parameter $";
    struct wanted wanted = {0};
    VEC_EACH (mistake, script->mistakes) {
        if (!text_starts_with(mistake->message, opening) || wanted.options.count == MOST_OPTIONS)
            continue;
        const char *name = mistake->message + strlen(opening) - 1;
        name = arena_copy(script->arena, name, strcspn(name, " "));
        bool is_input = names_an_input(script, mistake->location, name);
        want(script->arena, &wanted, mistake->location, is_input ? "input" : "arg", name + 1,
             is_input ? "ROWSxCOLS" : "VALUE");
    }
    refuse_wanted(script, &wanted, "an argument has no value");
}

/* Says why a data file that is there gave no size. */
static void refuse_data(const struct script_info *script, const struct compilation *compilation,
                        const struct described_read *read, const char *option) {
    const char *fault = fault_in_data(compilation, read), *file = read->layout.file;
    if (fault)
        refuse(script, read->location,
               arena_format(script->arena, "%s (or state its size: %s)", fault, option));
    if (!compilation->spares_data && !*read->layout.format && data_parts(script->arena, file).count)
        refuse(script, read->location,
               arena_format(script->arena,
                            "nothing says the format of %s; give read() one, such as "
                            "format=\"csv\", or add %s",
                            file, option));
}

/* A file that the script wrote itself gets its size as the script runs. */
static struct wanted missing_sizes(const struct script_info *script,
                                   const struct compilation *compilation, const char *size) {
    struct wanted wanted = {0};
    VEC_EACH (read, script->reads) {
        if (read->origin != SIZE_MISSING || !read->path[strspn(read->path, " ")] ||
            (script->runtime_plan &&
             (!script_reads(script, read->path) || script_writes(script, read->path))))
            continue;
        const char *name = read->path;
        VEC_EACH (argument, compilation->arguments)
            if (text_equal(argument->value, read->path))
                name = argument->name;
        want(script->arena, &wanted, read->location, "input", name, size);
        if (!script->mistakes.count || fault_in_data(compilation, read))
            refuse_data(script, compilation, read, VEC_LAST(wanted.options));
    }
    return wanted;
}

/* SystemDS's messages run over several lines, and a syntax error lists every token. */
static const char *on_one_line(struct arena *arena, const char *message) {
    const char *tokens = strstr(message, " expecting {");
    tokens = tokens ? tokens : strstr(message, " ([@");
    char *line = arena_copy(arena, message, tokens ? (size_t)(tokens - message) : strlen(message));
    char *end = line;
    for (const char *at = line + strspn(line, " \t\n:"); *at; at++)
        if (!strchr(" \t\n", *at) || (at[1] && !strchr(" \t\n", at[1])))
            *end++ = (char)(strchr("\t\n", *at) ? ' ' : *at);
    *end = '\0';
    return text_on_one_line(arena, line, MESSAGE_WIDTH);
}

struct mistake first_mistake(const struct script_info *script) {
    const struct mistake *mistake = script->mistakes.items;
    return outside_builtins(script, mistake->location,
                            on_one_line(script->arena, mistake->message));
}

void refuse_mistakes(const struct script_info *script, const struct compilation *compilation) {
    const struct mistake *mistake = script->mistakes.items;
    refuse_missing_arguments(script);
    struct wanted sizes = missing_sizes(
        script, compilation,
        mistake && strstr(mistake->message, "FRAME") ? "ROWSxCOLS,frame" : "ROWSxCOLS");
    if (!mistake) {
        refuse_wanted(script, &sizes,
                      compilation->spares_data
                          ? "check opens no data file, so the size of an input is not known"
                          : "the size of an input is not known");
        return;
    }
    /* Not knowing that an input is a frame or a scalar can be the cause. */
    const char *message = on_one_line(script->arena, mistake->message);
    sizes.first = mistake->location;
    refuse_wanted(
        script, &sizes,
        arena_format(script->arena, "%s (and the size of an input is not known)", message));
    refuse(script, mistake->location, message);
}
