#include "session/settings.h"

#include <strings.h>
#include <unistd.h>

#include "dml/file.h"
#include "input/script_file.h"
#include "session/python_parts.h"

enum { MOST_CORES = 32767, SMALLEST_EXECUTOR_MB = 450 };

struct reading {
    struct arena *arena;
    struct compilation *compilation;
    uint32_t line;      /* of the comment; 0 for what was typed */
    const char *option; /* in hand */
    struct script_source source;
};

bool is_script_path(const char *path) {
    return has_extension(path, ".dml");
}

/* Nobody means thousands of gigabytes, nor 1125 by a factor of 1.125. */
void refuse_ambiguous_amount(struct arena *arena, const char *option, const char *text) {
    if (!may_be_thousands(text))
        return;
    const char *end = strchr(text, '.') + strlen(".000"), *unit = end + strspn(end, " ");
    if (*unit ? !strchr("gtp", *unit | 0x20) : end[-1] == '0')
        arena_fail(arena, FAILURE_USAGE,
                   "the point in --%s %s is ambiguous; leave it out for thousands, or write "
                   "fewer decimals",
                   option, text);
}

double size_in_option(struct arena *arena, const char *option, const char *text) {
    double bytes;
    refuse_ambiguous_amount(arena, option, text);
    if (!parse_size(text, &bytes) || bytes > 1e18)
        arena_fail(arena, FAILURE_USAGE, "--%s needs a size such as 8g, 5734m or 4GB, not '%s'",
                   option, text);
    return bytes;
}

static double memory_in(const struct reading *reading, const char *text, double least_mb) {
    double bytes = size_in_option(reading->arena, reading->option, text);
    if (bytes < least_mb * MEGABYTE)
        arena_fail(reading->arena, FAILURE_USAGE,
                   "--%s %s is less than %.0f MB; give a unit, as in 8g or 512m", reading->option,
                   text, least_mb);
    return bytes;
}

static uint32_t count_in(const struct reading *reading, const char *text) {
    int64_t count;
    if (!parse_integer(text, strlen(text), &count) || count < 1 || count > MOST_CORES)
        arena_fail(reading->arena, FAILURE_USAGE,
                   "--%s needs a whole number from 1 to %d, not '%s'", reading->option, MOST_CORES,
                   text);
    return (uint32_t)count;
}

static void set_input(struct reading *reading, const char *text) {
    struct script_input input = read_input_option(reading->arena, text);
    input.line = reading->line;
    VEC_PUSH(reading->arena, reading->compilation->inputs, input);
}

static void set_argument(struct reading *reading, const char *text) {
    text += *text == '$';
    const char *name = arena_copy(reading->arena, text, strcspn(text, "="));
    if (!*name || text[identifier_length(text)] != '=')
        arena_fail(reading->arena, FAILURE_USAGE,
                   "--arg needs a name and a value, such as maxi=10, not '%s'", text);
    VEC_PUSH(reading->arena, reading->compilation->arguments,
             (struct script_argument){name, text + strlen(name) + 1, !reading->line});
}

/* A comment is about the code before it on its line, or else about the next. */
static uint32_t line_of_code(const struct reading *reading) {
    struct dml_tokens tokens = dml_tokenize(reading->arena, reading->compilation->text);
    VEC_EACH (token, tokens.all)
        if (token->line >= reading->line)
            return token->line;
    return reading->line;
}

static void set_assumption(struct reading *reading, const char *text) {
    struct script_assumption assumption = read_assumption(reading->arena, text);
    if (!assumption.line && !reading->line)
        arena_fail(reading->arena, FAILURE_USAGE, "--assume '%s': say on which line, as in 12:%s",
                   text, text);
    assumption.line = assumption.line ? assumption.line : line_of_code(reading);
    assumption.comment = reading->line;
    VEC_PUSH(reading->arena, reading->compilation->assumptions, assumption);
}

static void set_heap(struct reading *reading, const char *text) {
    reading->compilation->heap = memory_in(reading, text, 1);
}

static void set_scale(struct reading *reading, const char *text) {
    double *factor = &reading->compilation->scale;
    refuse_ambiguous_amount(reading->arena, reading->option, text);
    if (*text == '0' && is_digit(text[1]))
        arena_fail(reading->arena, FAILURE_USAGE,
                   "the comma before '%s' in --scale is unclear; write 1000, or 1.05", text);
    const char *rest = parse_decimal(text, factor);
    if (!rest || *rest || *factor < 1e-6 || *factor > 1e9)
        arena_fail(reading->arena, FAILURE_USAGE,
                   "--scale needs a factor from 0.000001 to 1e9, not '%s'", text);
}

static void set_cores(struct reading *reading, const char *text) {
    reading->compilation->cores = count_in(reading, text);
    reading->compilation->states_cores = true;
}

static void set_executors(struct reading *reading, const char *text) {
    reading->compilation->executors = count_in(reading, text);
}

static void set_executor_cores(struct reading *reading, const char *text) {
    reading->compilation->executor_cores = count_in(reading, text);
}

static void set_executor_memory(struct reading *reading, const char *text) {
    reading->compilation->executor_memory = memory_in(reading, text, SMALLEST_EXECUTOR_MB);
}

static void set_mode(struct reading *reading, const char *text) {
    uint32_t mode = index_of_text(split_text(reading->arena, EXEC_MODES, "|"), text);
    if (mode == NO_INDEX)
        arena_fail(reading->arena, FAILURE_USAGE, "--exec is one of " EXEC_MODES ", not '%s'",
                   text);
    reading->compilation->mode = mode;
}

/* They describe data and machine, and so may stand in a script. */
static const struct setter {
    const char *name, *example;
    void (*apply)(struct reading *reading, const char *text);
} setters[] = {
    {"input", "NAME=ROWSxCOLS", set_input},
    {"arg", "NAME=VALUE", set_argument},
    {"assume", "LINE:WHAT=N", set_assumption},
    {"heap", "SIZE", set_heap},
    {"scale", "N", set_scale},
    {"cores", "N", set_cores},
    {"exec", EXEC_MODES, set_mode},
    {"num-executors", "N", set_executors},
    {"executor-memory", "SIZE", set_executor_memory},
    {"executor-cores", "N", set_executor_cores},
};

static const struct setter *setter_named(const char *name) {
    for (size_t at = 0; at < COUNT_OF(setters); at++)
        if (text_equal(setters[at].name, name))
            return &setters[at];
    return NULL;
}

void change_setting(struct arena *arena, struct compilation *compilation, const char *name,
                    const char *value) {
    if (setter_named(name))
        setter_named(name)->apply(&(struct reading){arena, compilation, .option = name}, value);
}

/* Split at blanks, except inside quotes. Nothing is expanded. */
static string_vec words_in(const struct reading *reading, const char *text) {
    string_vec words = {0};
    struct writer *word = writer_to_memory(reading->arena);
    while (*(text += strspn(text, " \t")) && *text != '#') {
        char quote = 0;
        for (; *text && (quote || !strchr(" \t", *text)); text++)
            if (*text == quote || (!quote && strchr("\"'", *text)))
                quote = (char)(quote ? 0 : *text);
            else
                write_char(word, *text);
        if (quote)
            arena_fail(reading->arena, FAILURE_USAGE, "a quote in this comment is not closed");
        VEC_PUSH(reading->arena, words, writer_take(word, reading->arena));
    }
    return words;
}

static void apply_comment(struct reading *reading, const char *text) {
    string_vec words = words_in(reading, text);
    words.count -= words.count && text_equal(VEC_LAST(words), "\\");
    for (uint32_t at = 0; at < words.count; at++) {
        const char *word =
            arena_copy(reading->arena, words.items[at], strcspn(words.items[at], "="));
        const char *value = strchr(words.items[at], '=');
        /* The findings read it from the script's text, which a saved plan keeps. */
        if (is_ignore_option(word)) {
            while (at + 1 < words.count && !after_dashes(words.items[at + 1]))
                at++;
            continue;
        }
        const struct setter *setter = text_starts_with(word, "--") ? setter_named(word + 2) : NULL;
        if (!setter)
            arena_fail(
                reading->arena, FAILURE_USAGE,
                "'%s' may not stand in a script, which can only describe data and machine: "
                "--input, --arg, --assume, --scale, --heap, --cores, --exec and the executors",
                word);
        if (!value && ++at == words.count)
            arena_fail(reading->arena, FAILURE_USAGE, "%s needs a value: %s", word,
                       setter->example);
        reading->option = setter->name;
        setter->apply(reading, value ? value + 1 : words.items[at]);
    }
}

/* "--heap 4g", "-heap=4g" and "heap 4g" do; "heap is short" and "--input names a file" do not. */
static bool starts_with_option(const char *text) {
    text = after_dashes(text) ? after_dashes(text) : text;
    size_t length = strcspn(text, " \t=");
    const char *value = text + length + strspn(text + length, " \t=");
    bool is_value = strcspn(value, "0123456789=") < strcspn(value, " \t") ||
                    text_starts_with(value, "spark") || text_starts_with(value, "singlenode");
    for (size_t at = 0; at < COUNT_OF(setters) && is_value; at++)
        if (length == strlen(setters[at].name) && !strncasecmp(text, setters[at].name, length))
            return true;
    return false;
}

/* Options that follow a word like "explain", anywhere in a comment. */
static bool is_near_miss(struct arena *arena, const char *text) {
    static const char *const keyword[] = {"explain"};
    for (text = comment_words(text); *text;) {
        size_t length = strcspn(text, " \t:=");
        const char *rest = comment_words(text + length);
        bool is_marked = after_dashes(rest) || memchr(text, ':', (size_t)(rest - text));
        if (is_marked && starts_with_option(rest) &&
            *suggest_names(arena, arena_copy(arena, text, length), keyword, 1))
            return true;
        text = rest;
    }
    return false;
}

static void apply_comments(void *argument) {
    struct reading *reading = argument;
    uint32_t last = 0; /* line with options */
    VEC_EACH (comment, reading->source.comments) {
        reading->line = comment->line;
        const char *options = options_in_comment(comment->text, last && comment->line == last + 1);
        const char *words = comment_words(comment->text);
        if (options) {
            apply_comment(reading, options);
            last = comment->line;
        } else if (is_near_miss(reading->arena, words) ||
                   (last && after_dashes(words) && starts_with_option(words))) {
            arena_fail(reading->arena, FAILURE_USAGE,
                       "this comment looks like options; start its line with '# explain: --' "
                       "to use them, or reword it");
        }
    }
}

static bool has_metadata(struct arena *arena, const char *script, const char *path) {
    const char *name = arena_format(arena, "%s.mtd", path), *folder = path_folder(arena, script);
    return access(name, F_OK) == 0 || (folder && access(path_join(arena, folder, name), F_OK) == 0);
}

/* An input that is named like an argument gives that argument a path, unless --arg does. */
static void settle_path(struct arena *arena, struct compilation *compilation,
                        struct script_input *input) {
    VEC_EACH (argument, compilation->arguments)
        if (text_equal(argument->name, input->name))
            input->path = argument->value;
    if (input->path)
        return;
    input->path = input->name;
    if (input->name[identifier_length(input->name)])
        return;
    /* SystemDS would take the value of $1 for a number. */
    if (is_digit(*input->name))
        input->path = arena_format(arena, "input%s", input->name);
    VEC_PUSH(arena, compilation->arguments, (struct script_argument){input->name, input->path});
}

void settle_inputs(struct arena *arena, struct compilation *compilation) {
    uint32_t kept = 0;
    VEC_EACH (input, compilation->inputs) {
        settle_path(arena, compilation, input);
        /* The comment describes the usual input, not a file that the command line names instead. */
        VEC_EACH (argument, compilation->arguments)
            input->is_redirected |=
                input->line && argument->is_typed &&
                text_equal(path_resolve(arena, argument->value), path_resolve(arena, input->path));
        if (!input->is_redirected || !has_metadata(arena, compilation->path, input->path))
            compilation->inputs.items[kept++] = *input;
    }
    compilation->inputs.count = kept;
}

const char *configuration_file(struct session *session, const char *copy) {
    const char *path = session->config, *unasked = "SystemDS-config.xml";
    const char *own = copy ? arena_format(session->arena, "%s/%s", copy, unasked) : unasked;
    if (!path)
        path = access(own, F_OK) == 0 ? own : access(unasked, F_OK) == 0 ? unasked : NULL;
    if (path)
        session->listener.reads(session->listener.context, path);
    return path;
}

struct compilation default_compilation(const char *path, const char *text) {
    return (struct compilation){.path = path,
                                .text = text,
                                .scale = 1,
                                .heap = 4 * GIGABYTE,
                                .cores = 8,
                                .executors = 4,
                                .executor_memory = 8 * GIGABYTE,
                                .executor_cores = 4};
}

struct compilation read_compilation(struct session *session, struct arena *arena,
                                    const char *path) {
    if (is_python_record(path))
        return recorded_compilation(session, arena, path);
    if (is_python_path(path))
        return default_compilation(path, "");
    session->listener.reads(session->listener.context, path);
    struct script_source source = read_script_source(arena, path);
    struct compilation script =
        default_compilation(text_equal(path, "-") ? "stdin.dml" : path, source.text);
    script.config = configuration_file(session, NULL);
    struct reading reading = {arena, &script, .source = source};
    struct outcome outcome;
    if (!arena_run(arena, apply_comments, &reading, &outcome))
        arena_fail(arena, FAILURE_INPUT, "%s:%u: %s", script.path, reading.line, outcome.message);
    return script;
}

/* The file itself may be a link to anywhere. */
static const char *folder_of(struct arena *arena, const char *path) {
    return path_resolve(arena, strchr(path, '/') ? path_folder(arena, path) : ".");
}

struct project_copy copy_holding(struct arena *arena, const char *path, const char *original) {
    const char *own = folder_of(arena, path), *other = folder_of(arena, original);
    if (*own != '/' || *other != '/' || text_equal(own, other))
        return (struct project_copy){0};
    while (text_equal(strrchr(own, '/'), strrchr(other, '/'))) {
        own = path_folder(arena, own);
        other = path_folder(arena, other);
    }
    return (struct project_copy){arena_format(arena, "%s/", own[1] ? own : ""),
                                 arena_format(arena, "%s/", other[1] ? other : "")};
}
