#include "cli/script_mistakes.h"

#include "analysis/script/outline.h"
#include "base/dml.h"

enum { MESSAGE_WIDTH = 400, MOST_OPTIONS = 30 };

static bool calls_any(const struct file_outline *caller, uint32_t line,
                      const struct file_outline *callee) {
    VEC_EACH (definition, callee->definitions)
        if (line_calls(caller, line, definition->name))
            return true;
    return false;
}

/* The user's first call of a function in that file; failing that, the only call of a built-in one.
 */
static struct place first_call_into(const struct script_info *script, uint32_t wanted) {
    struct file_outline *outlines =
        NEW_ARRAY(script->arena, struct file_outline, script->files.count);
    for (uint32_t file = 0; file < script->files.count; file++)
        outlines[file] = outline_of(script->arena, &script->files.items[file]);
    struct place only = {0};
    uint32_t calls = 0;
    for (uint32_t file = 0; file < script->files.count; file++) {
        for (uint32_t line = 1;
             script->files.items[file].kind != FILE_BUILTIN && line <= outlines[file].code.count;
             line++) {
            for (uint32_t callee = 0; callee < script->files.count; callee++) {
                if (script->files.items[callee].kind != FILE_BUILTIN ||
                    !calls_any(&outlines[file], line, &outlines[callee]))
                    continue;
                only = (struct place){file, line, line};
                if (callee == wanted)
                    return only;
                calls++;
            }
        }
    }
    return calls == 1 ? only : (struct place){0};
}

static _Noreturn void refuse(const struct script_info *script, struct place place,
                             const char *message) {
    if (script->files.items[place.file].kind == FILE_BUILTIN) {
        message = arena_format(script->arena, "%s (inside SystemDS's %s:%u)", message,
                               script->files.items[place.file].path, place.first);
        place = first_call_into(script, place.file);
    }
    struct diagnostics at = {script->arena, script->files.items[place.file].path};
    refuse_at(&at, place.first, "%s", message);
}

/* As a shell takes it. */
static const char *quoted(struct arena *arena, const char *word) {
    struct writer *out = writer_to_memory(arena);
    bool plain = true;
    for (const char *at = word; *at; at++) {
        plain &= is_name_character(*at) || strchr("./:=,-", *at);
        write_text(out, *at == '\'' ? "'\\''" : (char[]){*at, 0});
    }
    return plain ? word : arena_format(arena, "'%s'", writer_text(out));
}

struct wanted {
    struct place first;
    string_vec options;
};

static void want(struct arena *arena, struct wanted *wanted, struct place place, const char *option,
                 const char *name, const char *value) {
    const char *text = arena_format(arena, "--%s %s", option,
                                    quoted(arena, arena_format(arena, "%s=%s", name, value)));
    VEC_EACH (earlier, wanted->options)
        if (text_equal(*earlier, text))
            return;
    if (!wanted->options.count)
        wanted->first = place;
    if (wanted->options.count < MOST_OPTIONS)
        VEC_PUSH(arena, wanted->options, text);
}

static void refuse_wanted(const struct script_info *script, const struct wanted *wanted,
                          const char *cause) {
    if (!wanted->options.count)
        return;
    struct writer *message = writer_to_memory(script->arena);
    write_format(message, "%s; add", cause);
    VEC_EACH (option, wanted->options)
        write_format(message, " %s", *option);
    refuse(script, wanted->first, writer_text(message));
}

/* Whether NAME is the whole path of a read() in the file. */
static bool is_read(struct arena *arena, const struct script_file *file, const char *name) {
    VEC_EACH (line, file->lines) {
        for (const char *at = dml_code(arena, *line); (at = dml_find_word(at, "read"));) {
            at += strlen("read");
            at += strspn(at, " \t(");
            if (!text_starts_with(at, name))
                continue;
            at += strlen(name);
            if (strchr(",)", at[strspn(at, " \t")]))
                return true;
        }
    }
    return false;
}

/* Also through "file = $X". */
static bool names_an_input(const struct script_info *script, struct place place, const char *name) {
    struct arena *arena = script->arena;
    const struct script_file *file = &script->files.items[place.file];
    const char *line = script_text(script, place.file, place.first);
    line += strspn(line, " \t");
    size_t length = strcspn(line, " \t=<");
    const char *value = line + length + strspn(line + length, " \t=<-");
    return is_read(arena, file, name) || (length && text_starts_with(value, name) &&
                                          is_read(arena, file, arena_copy(arena, line, length)));
}

static void refuse_missing_arguments(const struct script_info *script) {
    static const char opening[] = "The parameter $";
    struct wanted wanted = {0};
    VEC_EACH (mistake, script->mistakes) {
        if (!text_starts_with(mistake->message, opening) || wanted.options.count == MOST_OPTIONS)
            continue;
        const char *name = mistake->message + strlen(opening) - 1;
        name = arena_copy(script->arena, name, strcspn(name, " "));
        bool is_input = names_an_input(script, mistake->place, name);
        want(script->arena, &wanted, mistake->place, is_input ? "input" : "arg", name + 1,
             is_input ? "ROWSxCOLS" : "VALUE");
    }
    refuse_wanted(script, &wanted, "an argument has no value");
}

static bool is_still_read(const struct script_info *script, const char *path) {
    VEC_EACH (hop, script->hops)
        if (hop->path && !hop->writes && text_equal(hop->path, path))
            return true;
    return false;
}

/* A file that the script wrote itself gets its size as the script runs. */
static bool is_written(const struct script_info *script, const char *path) {
    VEC_EACH (hop, script->hops)
        if (hop->path && hop->writes && text_equal(hop->path, path))
            return true;
    return false;
}

static struct wanted missing_sizes(const struct script_info *script,
                                   const struct compilation *compilation, const char *size) {
    struct wanted wanted = {0};
    VEC_EACH (read, script->reads) {
        if (read->origin != SIZE_MISSING || !read->path[strspn(read->path, " ")] ||
            (script->runtime_plan &&
             (!is_still_read(script, read->path) || is_written(script, read->path))))
            continue;
        const char *name = read->path;
        VEC_EACH (argument, compilation->arguments)
            if (text_equal(argument->value, read->path))
                name = argument->name;
        want(script->arena, &wanted, read->place, "input", name, size);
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

void refuse_mistakes(const struct script_info *script, const struct compilation *compilation) {
    const struct mistake *mistake = script->mistakes.items;
    refuse_missing_arguments(script);
    struct wanted sizes = missing_sizes(
        script, compilation,
        mistake && strstr(mistake->message, "FRAME") ? "ROWSxCOLS,frame" : "ROWSxCOLS");
    if (!mistake) {
        refuse_wanted(script, &sizes, "the size of an input is not known");
        return;
    }
    /* Not knowing that an input is a frame or a scalar can be the cause. */
    const char *message = on_one_line(script->arena, mistake->message);
    sizes.first = mistake->place;
    refuse_wanted(
        script, &sizes,
        arena_format(script->arena, "%s (and the size of an input is not known)", message));
    refuse(script, mistake->place, message);
}
