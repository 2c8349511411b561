#include "session/settings.h"

#include <strings.h>
#include <unistd.h>

#include "base/suggest.h"
#include "base/text.h"
#include "base/units.h"

#include "dml/file.h"
#include "dml/option_comment.h"
#include "input/script_file.h"
#include "session/input_size.h"
#include "session/paths.h"
#include "session/python.h"
#include "session/stated_facts.h"

enum { MOST_CORES = 32767, SMALLEST_EXECUTOR_MB = 450 };

struct reading {
    struct arena *arena;
    struct compilation compilation;
    uint32_t line; /* of the comment; 0 for what was typed */
};

static _Noreturn PRINTF_LIKE(2, 3) void refuse(const struct reading *reading, const char *format,
                                               ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(reading->arena, format, arguments);
    va_end(arguments);
    if (!reading->line)
        arena_fail(reading->arena, FAILURE_USAGE, "%s", message);
    arena_fail(reading->arena, FAILURE_INPUT, "%s:%u: %s", reading->compilation.path, reading->line,
               message);
}

bool is_script_path(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && !strcasecmp(extension, ".dml");
}

/* Nobody means thousands of gigabytes, nor 1125 by a factor of 1.125. */
const char *doubt_about_amount(struct arena *arena, const char *option, const char *text) {
    if (!may_be_thousands(text))
        return NULL;
    const char *end = strchr(text, '.') + strlen(".000"), *unit = end + strspn(end, " ");
    if (*unit ? strchr("gtp", *unit | 0x20) != NULL : end[-1] != '0')
        return NULL;
    return arena_format(arena,
                        "the point in --%s %s is ambiguous; leave it out for thousands, or write "
                        "fewer decimals",
                        option, text);
}

static void refuse_doubt(const struct reading *reading, const char *option, const char *text) {
    const char *doubt = doubt_about_amount(reading->arena, option, text);
    if (doubt)
        refuse(reading, "%s", doubt);
}

static double memory_in(const struct reading *reading, const char *option, const char *text,
                        double least_mb) {
    double bytes;
    refuse_doubt(reading, option, text);
    if (!parse_size(text, &bytes) || bytes > 1e18)
        refuse(reading, "--%s needs a size such as 8g, 5734m or 4GB, not '%s'", option, text);
    if (bytes < least_mb * MEGABYTE)
        refuse(reading, "--%s %s is less than %.0f MB; give a unit, as in 8g or 512m", option, text,
               least_mb);
    return bytes;
}

static uint32_t count_in(const struct reading *reading, const char *option, const char *text) {
    int64_t count;
    if (!parse_integer(text, strlen(text), &count) || count < 1 || count > MOST_CORES)
        refuse(reading, "--%s needs a whole number from 1 to %d, not '%s'", option, MOST_CORES,
               text);
    return (uint32_t)count;
}

static double factor_in(const struct reading *reading, const char *text) {
    double factor;
    refuse_doubt(reading, "scale", text);
    if (*text == '0' && is_digit(text[1]))
        refuse(reading, "the comma before '%s' in --scale is unclear; write 1000, or 1.05", text);
    const char *rest = parse_decimal(text, &factor);
    if (!rest || *rest || factor < 1e-6 || factor > 1e9)
        refuse(reading, "--scale needs a factor from 0.000001 to 1e9, not '%s'", text);
    return factor;
}

/* A path may hold = itself. */
static void add_input(struct reading *reading, const char *text) {
    for (const char *equals = text; *equals && (equals = strchr(equals + 1, '='));) {
        struct input_size size = read_input_size(reading->arena, equals + 1);
        if (size.problem)
            refuse(reading, "--input '%s': %s", text, size.problem);
        struct script_input input = {.metadata = size.metadata,
                                     .line = reading->line,
                                     .classes = size.classes,
                                     .characters = size.characters};
        if (!input.metadata)
            continue;
        text += *text == '$';
        input.name = arena_copy(reading->arena, text, (size_t)(equals - text));
        VEC_PUSH(reading->arena, reading->compilation.inputs, input);
        return;
    }
    refuse(reading, "--input needs a name and a size, such as X=1000000x100, not '%s'", text);
}

static bool is_argument_name(const char *name) {
    while (is_letter_or_digit(*name) || *name == '_')
        name++;
    return !*name;
}

static void add_argument(struct reading *reading, const char *text) {
    text += *text == '$';
    const char *name = arena_copy(reading->arena, text, strcspn(text, "="));
    if (!*name || !text[strlen(name)] || !is_argument_name(name))
        refuse(reading, "--arg needs a name and a value, such as maxi=10, not '%s'", text);
    VEC_PUSH(reading->arena, reading->compilation.arguments,
             (struct script_argument){name, text + strlen(name) + 1, !reading->line});
}

/* A comment is about the code before it on its line, or else about the next. */
static uint32_t line_of_code(const struct reading *reading) {
    struct dml_tokens tokens = dml_tokenize(reading->arena, reading->compilation.text);
    VEC_EACH (token, tokens.all)
        if (token->line >= reading->line)
            return token->line;
    return reading->line;
}

static void add_assumption(struct reading *reading, const char *text) {
    struct script_assumption assumption;
    const char *problem = read_assumption(reading->arena, text, &assumption);
    if (!problem && !assumption.line && !reading->line)
        problem = arena_format(reading->arena, "say on which line, as in 12:%s", text);
    if (problem)
        refuse(reading, "--assume '%s': %s", text, problem);
    assumption.line = assumption.line ? assumption.line : line_of_code(reading);
    assumption.comment = reading->line;
    VEC_PUSH(reading->arena, reading->compilation.assumptions, assumption);
}

static void set_heap(struct reading *reading, const char *text) {
    reading->compilation.heap = memory_in(reading, "heap", text, 1);
}

static void set_scale(struct reading *reading, const char *text) {
    reading->compilation.scale = factor_in(reading, text);
}

static void set_cores(struct reading *reading, const char *text) {
    reading->compilation.cores = count_in(reading, "cores", text);
    reading->compilation.states_cores = true;
}

static void set_executors(struct reading *reading, const char *text) {
    reading->compilation.executors = count_in(reading, "num-executors", text);
}

static void set_executor_cores(struct reading *reading, const char *text) {
    reading->compilation.executor_cores = count_in(reading, "executor-cores", text);
}

static void set_executor_memory(struct reading *reading, const char *text) {
    reading->compilation.executor_memory =
        memory_in(reading, "executor-memory", text, SMALLEST_EXECUTOR_MB);
}

static void set_mode(struct reading *reading, const char *text) {
    if (!text_is_among(text, "hybrid singlenode spark"))
        refuse(reading, "--exec is one of hybrid|singlenode|spark, not '%s'", text);
    reading->compilation.mode = text_equal(text, "hybrid")  ? MODE_HYBRID
                                : text_equal(text, "spark") ? MODE_SPARK
                                                            : MODE_SINGLE_NODE;
}

/* They describe data and machine, and so may stand in a script. */
static const struct setter {
    const char *name, *example;
    void (*apply)(struct reading *reading, const char *text);
} setters[] = {
    {"input", "NAME=ROWSxCOLS", add_input},
    {"arg", "NAME=VALUE", add_argument},
    {"assume", "LINE:WHAT=N", add_assumption},
    {"heap", "SIZE", set_heap},
    {"scale", "N", set_scale},
    {"cores", "N", set_cores},
    {"exec", "hybrid|singlenode|spark", set_mode},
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

void change_setting(struct arena *arena, struct compilation *compilation, struct setting setting) {
    struct reading reading = {arena, *compilation};
    if (setter_named(setting.name))
        setter_named(setting.name)->apply(&reading, setting.value);
    *compilation = reading.compilation;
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
            refuse(reading, "a quote in this comment is not closed");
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
            refuse(reading,
                   "'%s' may not stand in a script, which can only describe data and machine: "
                   "--input, --arg, --assume, --scale, --heap, --cores, --exec and the executors",
                   word);
        if (!value && ++at == words.count)
            refuse(reading, "%s needs a value: %s", word, setter->example);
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

static void apply_comments(struct reading *reading, const struct script_source *source) {
    uint32_t last = 0; /* line with options */
    VEC_EACH (comment, source->comments) {
        reading->line = comment->line;
        const char *options = options_in_comment(comment->text, last && comment->line == last + 1);
        const char *words = comment_words(comment->text);
        if (options) {
            apply_comment(reading, options);
            last = comment->line;
        } else if (is_near_miss(reading->arena, words) ||
                   (last && after_dashes(words) && starts_with_option(words))) {
            refuse(reading, "this comment looks like options; start its line with '# explain: --' "
                            "to use them, or reword it");
        }
    }
    reading->line = 0;
}

static bool has_metadata(const struct reading *reading, const char *path) {
    const char *script = reading->compilation.path, *slash = strrchr(script, '/');
    const char *name = arena_format(reading->arena, "%s.mtd", path);
    return access(name, F_OK) == 0 ||
           (slash &&
            access(arena_format(reading->arena, "%.*s/%s", (int)(slash - script), script, name),
                   F_OK) == 0);
}

/* The comment describes the usual input, not a file that the command line names in its place. */
static void drop_overruled_inputs(struct reading *reading) {
    struct arena *arena = reading->arena;
    uint32_t kept = 0;
    VEC_EACH (input, reading->compilation.inputs) {
        VEC_EACH (argument, reading->compilation.arguments)
            input->is_redirected |=
                input->line && argument->is_typed &&
                text_equal(path_resolve(arena, argument->value), path_resolve(arena, input->path));
        if (!input->is_redirected || !has_metadata(reading, input->path))
            reading->compilation.inputs.items[kept++] = *input;
    }
    reading->compilation.inputs.count = kept;
}

/* An input that is named like an argument gives that argument a path, unless --arg does. */
static void settle_paths(struct reading *reading) {
    struct compilation *compilation = &reading->compilation;
    VEC_EACH (input, compilation->inputs) {
        VEC_EACH (argument, compilation->arguments)
            if (text_equal(argument->name, input->name))
                input->path = argument->value;
        if (input->path)
            continue;
        input->path = input->name;
        if (!is_argument_name(input->name))
            continue;
        /* SystemDS would take the value of $1 for a number. */
        if (is_digit(*input->name))
            input->path = arena_format(reading->arena, "input%s", input->name);
        VEC_PUSH(reading->arena, compilation->arguments,
                 (struct script_argument){input->name, input->path});
    }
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

static void read_script(struct reading *reading, struct session *session, const char *path) {
    session->listener.reads(session->listener.context, path);
    struct script_source source = read_script_source(reading->arena, path);
    reading->compilation =
        default_compilation(text_equal(path, "-") ? "stdin.dml" : path, source.text);
    reading->compilation.config = configuration_file(session, NULL);
    apply_comments(reading, &source);
}

struct compilation settle_compilation(struct session *session, struct arena *arena,
                                      const char *path, setting_vec typed) {
    struct reading reading = {arena};
    if (is_python_record(path))
        reading.compilation = recorded_compilation(session, arena, path);
    else if (is_python_path(path))
        reading.compilation = default_compilation(path, "");
    else
        read_script(&reading, session, path);
    VEC_EACH (setting, typed)
        if (setter_named(setting->name))
            setter_named(setting->name)->apply(&reading, setting->value);
    settle_paths(&reading);
    drop_overruled_inputs(&reading);
    return reading.compilation;
}
