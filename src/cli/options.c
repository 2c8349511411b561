#include "cli/options.h"

#include <unistd.h>

const struct command *const commands[] = {&show_command,    &summary_command, &diff_command,
                                          &check_command,   &memory_command,  &profile_command,
                                          &compile_command, &analyze_command, &doc_command};
const size_t command_count = COUNT_OF(commands);

const struct format_spec formats[FORMAT_COUNT] = {
    [FORMAT_TEXT] = {{0}, "text", ".txt"},
    [FORMAT_JSON] = {{"json", NULL, "write JSON"}, "JSON", ".json"},
    [FORMAT_MARKDOWN] = {{"markdown", NULL, "write Markdown"}, "Markdown", ".md .markdown"},
    [FORMAT_HTML] = {{"html", NULL, "write one self-contained page"}, "HTML", ".html .htm"},
    [FORMAT_DOT] = {{"dot", NULL, "write a graph for Graphviz"}, "DOT", ".dot .gv"},
    [FORMAT_SVG] = {{"svg", NULL, "draw a picture (-o also takes .png and .pdf)"}, "SVG", ".svg"},
    [FORMAT_PNG] = {{0}, "PNG", ".png"},
    [FORMAT_PDF] = {{0}, "PDF", ".pdf"},
    [FORMAT_RAW] = {{"raw", NULL, "write SystemDS's own text, cleaned"}, "raw text"},
    [FORMAT_FOLDED] = {{"folded", NULL, "write stacks for flame-graph tools"},
                       "folded stacks",
                       ".folded"},
    [FORMAT_CSV] = {{"csv", NULL, "write a row for each run, as CSV"}, "CSV", ".csv"},
};

const struct option_spec common_options[] = {
    {"output", "FILE", "write here, in the format of its extension (-o)"},
    {"section", "N", "use the Nth section of the input, as summary lists them",
     .inputs = INPUT_PLANS | INPUT_RUNS},
    {"source", "FILE", "quote this script, which the dump was made from (repeatable)"},
    {"redact", NULL, "replace names, strings, paths and hosts, for sharing"},
    {"strict", NULL, "exit with status 2 on any warning"},
    {"color", "auto|always|never", "when to colour text; auto honours NO_COLOR"},
    {"max-input", "SIZE", "refuse more input than this, after decompression"},
    {"help", NULL, "describe the command (-h)"},
    {"version", NULL, "print the version"},
    {0},
};

static void add_options(struct arena *arena, option_vec *specs, const struct option_spec *spec) {
    for (; spec && spec->name; spec++)
        VEC_PUSH(arena, *specs, spec);
}

option_vec options_of(struct arena *arena, const struct command *command) {
    option_vec specs = {0};
    for (size_t group = 0; group < COUNT_OF(command->options); group++)
        add_options(arena, &specs, command->options[group]);
    for (unsigned format = 0; format < FORMAT_COUNT; format++)
        if ((command->formats & FORMAT_BIT(format)) && formats[format].option.name)
            VEC_PUSH(arena, specs, &formats[format].option);
    add_options(arena, &specs, common_options);
    add_options(arena, &specs, script_options);
    return specs;
}

static const struct option_spec *find_option(struct arena *arena, const struct command *command,
                                             const char *name) {
    option_vec specs = options_of(arena, command);
    VEC_EACH (spec, specs)
        if (text_equal((*spec)->name, name))
            return *spec;
    return NULL;
}

static const struct option_spec *find_anywhere(struct arena *arena, const char *name) {
    const struct option_spec *spec = NULL;
    for (size_t at = 0; at < command_count && !spec; at++)
        spec = find_option(arena, commands[at], name);
    return spec;
}

static _Noreturn void unknown_option(const struct invocation *invocation, const char *name) {
    struct arena *arena = invocation->arena;
    struct writer *owners = writer_to_memory(arena);
    for (size_t at = 0; at < command_count; at++)
        if (find_option(arena, commands[at], name))
            write_format(owners, "%s%s", owners->length ? ", " : "", commands[at]->name);
    if (owners->length)
        usage_error(invocation, "--%s does not go with %s; it is an option of %s", name,
                    invocation->command->name, writer_text(owners));
    string_vec names = {0};
    option_vec specs = options_of(arena, invocation->command);
    VEC_EACH (spec, specs)
        VEC_PUSH(arena, names, arena_format(arena, "--%s", (*spec)->name));
    const char *typed = arena_format(arena, "--%s", name);
    usage_error(invocation, "unknown option %s%s", typed,
                suggest_names(arena, typed, names.items, names.count));
}

/* Splits "--name=value", "-oFILE" and "-h". */
static const char *option_name(const struct invocation *invocation, const char *argument,
                               const char **value) {
    *value = NULL;
    if (argument[1] == 'o') {
        *value = argument[2] ? argument + 2 : NULL;
        return "output";
    }
    if (text_equal(argument, "-h"))
        return "help";
    if (argument[1] != '-')
        usage_error(invocation, "unknown option %s; long options take two dashes", argument);
    size_t length = strcspn(argument + 2, "=");
    *value = argument[2 + length] ? argument + 3 + length : NULL;
    return arena_copy(invocation->arena, argument + 2, length);
}

static bool is_option(const char *argument) {
    return argument[0] == '-' && argument[1];
}

static bool are_choices(const struct invocation *invocation, const struct option_spec *spec,
                        const char *value) {
    const char *lists = invocation->command->lists;
    string_vec values = lists && text_is_among(spec->name, lists)
                            ? list_items(invocation->arena, value)
                            : (string_vec){&value, 1, 1};
    VEC_EACH (each, values)
        if (index_of_text(split_text(invocation->arena, spec->value, "|"), *each) == NO_INDEX)
            return false;
    return true;
}

/* A bare --color means "always", as it does for diff and grep. */
static bool takes_next(const struct option_spec *spec, const char *next) {
    return spec->value &&
           (!text_equal(spec->name, "color") || (next && text_is_among(next, "auto always never")));
}

/* The position of the command's name, which options may precede; 0 if there is none. */
static int find_command(struct invocation *invocation, int count, char **arguments) {
    invocation->command = &show_command;
    int at = 1;
    for (; at < count && is_option(arguments[at]); at++) {
        if (text_equal(arguments[at], "--"))
            return 0;
        const char *value, *name = option_name(invocation, arguments[at], &value);
        const struct option_spec *spec = find_anywhere(invocation->arena, name);
        at += spec && !value && takes_next(spec, arguments[at + 1]);
    }
    for (size_t which = 0; at < count && which < command_count; which++) {
        if (text_equal(arguments[at], commands[which]->name)) {
            invocation->command = commands[which];
            return at;
        }
    }
    return 0;
}

/* Returns how many further arguments the option used. */
static int parse_option(struct invocation *invocation, const char *argument, const char *next) {
    const char *value, *name = option_name(invocation, argument, &value);
    const struct option_spec *spec = find_option(invocation->arena, invocation->command, name);
    if (!spec)
        unknown_option(invocation, name);
    if (value && !spec->value)
        usage_error(invocation, "--%s takes no value", name);
    bool separate = !value && takes_next(spec, next);
    if (separate && !next)
        usage_error(invocation, "--%s needs a value: %s", name, spec->value);
    if (separate)
        value = next;
    if (value && strchr(spec->value, '|') && !are_choices(invocation, spec, value))
        usage_error(invocation, "--%s is one of %s, not '%s'", name, spec->value, value);
    VEC_PUSH(invocation->arena, invocation->options, (struct given_option){spec, value});
    return separate;
}

bool parse_arguments(struct invocation *invocation, int count, char **arguments) {
    int command_at = find_command(invocation, count, arguments);
    bool only_files = false;
    for (int at = 1; at < count; at++) {
        if (at == command_at)
            continue;
        if (only_files && invocation->files.count == 1 && is_python_path(*invocation->files.items))
            VEC_PUSH(invocation->arena, invocation->program_arguments, arguments[at]);
        else if (only_files || !is_option(arguments[at]))
            VEC_PUSH(invocation->arena, invocation->files, arguments[at]);
        else if (text_equal(arguments[at], "--"))
            only_files = true;
        else
            at += parse_option(invocation, arguments[at], arguments[at + 1]);
    }
    return command_at > 0;
}

static enum format format_of_path(const struct invocation *invocation, const char *path) {
    /* Text under such a name would only fail in the program that opens it. */
    static const char foreign[] =
        ".avif .bmp .db .doc .docx .eps .feather .gif .gz .h5 .ipynb .jpeg .jpg .jsonl .ods .odt "
        ".parquet .pkl .ppt .pptx .ps .rtf .sqlite .tex .tif .tiff .toml .tsv .webp .xls .xlsm "
        ".xlsx .xml .yaml .yml .zip .zst";
    struct writer *known = writer_to_memory(invocation->arena);
    for (unsigned format = 0; format < FORMAT_COUNT; format++) {
        const char *extensions = formats[format].extensions;
        if (has_extension(path, extensions))
            return format;
        if (extensions && (invocation->command->formats & FORMAT_BIT(format)))
            write_format(known, " %.*s", (int)strcspn(extensions, " "), extensions);
    }
    if (has_extension(path, foreign))
        usage_error(invocation, "%s cannot write %s files; it writes%s", invocation->command->name,
                    strrchr(path, '.'), writer_text(known));
    return FORMAT_TEXT;
}

static void choose_format(struct invocation *invocation) {
    const char *path = option_text(invocation, "output");
    enum format by_flag = FORMAT_TEXT,
                by_path = path ? format_of_path(invocation, path) : FORMAT_TEXT;
    for (unsigned format = 0; format < FORMAT_COUNT; format++) {
        const char *name = formats[format].option.name;
        if (!name || !option_given(invocation, name))
            continue;
        if (by_flag != FORMAT_TEXT)
            usage_error(invocation, "--%s and --%s cannot be combined",
                        formats[by_flag].option.name, name);
        by_flag = format;
    }
    if (by_flag != FORMAT_TEXT && by_path != FORMAT_TEXT && by_flag != by_path)
        usage_error(invocation, "--%s contradicts %s, which names %s", formats[by_flag].option.name,
                    path, formats[by_path].noun);
    invocation->format = by_flag != FORMAT_TEXT ? by_flag : by_path;
    if (!(invocation->command->formats & FORMAT_BIT(invocation->format)))
        usage_error(invocation, "%s cannot write %s", invocation->command->name,
                    formats[invocation->format].noun);
}

const char *name_formats(struct arena *arena, unsigned bits) {
    string_vec nouns = {0};
    for (unsigned format = 0; format < FORMAT_COUNT; format++)
        if (bits & FORMAT_BIT(format))
            VEC_PUSH(arena, nouns, formats[format].noun);
    return join_choices(arena, nouns);
}

static const char *name_inputs(struct arena *arena, unsigned bits) {
    static const char *const all[] = {"a script (FILE.dml)", "a log", "many runs", "a trace",
                                      "a .dc file"};
    string_vec nouns = {0};
    for (unsigned bit = 0; bit < COUNT_OF(all); bit++)
        if (bits >> bit & 1)
            VEC_PUSH(arena, nouns, all[bit]);
    return join_choices(arena, nouns);
}

void expect_input(const struct invocation *invocation, unsigned kinds) {
    VEC_EACH (given, invocation->options)
        if (given->spec->inputs && !(given->spec->inputs & kinds))
            usage_error(invocation, "--%s needs %s%s", given->spec->name,
                        name_inputs(invocation->arena, given->spec->inputs),
                        text_equal(given->spec->name, "heap")
                            ? "; for a plan, it is an option of memory"
                            : "");
}

static void refuse_idle_options(const struct invocation *invocation) {
    VEC_EACH (given, invocation->options)
        if (given->spec->formats && !(given->spec->formats & FORMAT_BIT(invocation->format)))
            usage_error(invocation, "--%s needs %s as the format", given->spec->name,
                        name_formats(invocation->arena,
                                     given->spec->formats & invocation->command->formats));
    bool has_script = invocation->command->takes_only_scripts;
    VEC_EACH (file, invocation->files)
        has_script |= is_compilable(*file) || is_directory(*file);
    expect_input(invocation, has_script ? ~0U : ~(unsigned)INPUT_SCRIPT);
}

/* "explain sumary plan.txt" reads as show with two files. */
static void refuse_misspelt_command(const struct invocation *invocation) {
    const char *first = invocation->files.items[0], *names[COUNT_OF(commands)];
    for (size_t at = 0; at < command_count; at++)
        names[at] = commands[at]->name;
    const char *hint = suggest_names(invocation->arena, first, names, command_count);
    if (*hint && access(first, F_OK) != 0)
        usage_error(invocation, "unknown command '%s'%s", first, hint);
}

static void check_python_options(const struct invocation *invocation, const char *path) {
    static const char allowed[] = "save python heap cores timeout all view max-nodes ignore output "
                                  "redact strict color json markdown html dot svg folded";
    VEC_EACH (given, invocation->options) {
        const char *name = given->spec->name;
        if (text_is_among(name, "scale input sample"))
            usage_error(
                invocation,
                "--%s does not go with a Python program, which makes its own inputs; --save "
                "a run, and then: explain memory FILE.record --scale 100",
                name);
        if (!text_is_among(name, allowed))
            usage_error(invocation, "--%s does not go with a Python program%s", name,
                        text_equal(name, "arg") ? "; put its arguments after --" : "");
        if (text_is_among(name, "heap cores") && strchr(given->value, ','))
            usage_error(invocation, "a Python program runs once, so --%s takes one value", name);
        if (text_is_among(name, "save output") && is_python_path(given->value))
            usage_error(invocation, "%s is named like a Python file; name another", given->value);
    }
    if (invocation->files.count > 1)
        usage_error(invocation, "put the program's arguments after --: explain analyze %s -- %s",
                    path, invocation->files.items[1]);
}

/* Only analyze runs a program, and some options mean nothing to the Python API. */
static void check_python_use(const struct invocation *invocation) {
    bool runs = invocation->command == &analyze_command;
    VEC_EACH (path, invocation->files) {
        if (is_python_path(*path) && !runs)
            arena_fail(invocation->arena, FAILURE_INPUT,
                       "%s: a Python program has no plan until it runs, and only analyze runs it: "
                       "explain analyze %s --save FILE.record gives a record that %s takes",
                       *path, *path,
                       invocation->command == &doc_command ? "profile" : invocation->command->name);
        if (is_python_path(*path) && path == invocation->files.items)
            check_python_options(invocation, *path);
        else if (option_given(invocation, "python"))
            usage_error(invocation, "--python needs a Python program (FILE.py)");
        if (is_python_record(*path) && runs)
            usage_error(invocation, "%s is a record; explain profile shows it", *path);
        VEC_EACH (given, invocation->options)
            if (text_is_among(given->spec->name,
                              "exec config arg num-executors executor-memory executor-cores") &&
                is_python_record(*path))
                usage_error(invocation,
                            "--%s does not go with %s: the Python API runs on a single "
                            "node, with SystemDS's default configuration",
                            given->spec->name, *path);
    }
}

void complete_invocation(struct invocation *invocation) {
    const struct command *command = invocation->command;
    choose_format(invocation);
    if (!invocation->files.count && command->min_files == 1 && !isatty(STDIN_FILENO))
        VEC_PUSH(invocation->arena, invocation->files, "-");
    uint32_t given = invocation->files.count, from_pipe = 0;
    if (given > 1 && command == &show_command)
        refuse_misspelt_command(invocation);
    check_python_use(invocation);
    if (given < command->min_files || (command->max_files && given > command->max_files))
        usage_error(invocation, "%s takes %s, but got %u file%s", command->name, command->operands,
                    given, plural(given));
    VEC_EACH (file, invocation->files)
        from_pipe += text_equal(*file, "-");
    if (from_pipe > 1)
        usage_error(invocation, "standard input can be read only once");
    refuse_idle_options(invocation);
    note_unswept_arguments(invocation);
}
