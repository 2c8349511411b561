/* Reading the values of the options that were given. */
#include "cli/command.h"
#include "rules/findings.h"

static const struct given_option *find_given(const struct invocation *invocation,
                                             const char *name) {
    for (uint32_t at = invocation->options.count; at-- > 0;)
        if (text_equal(invocation->options.items[at].spec->name, name))
            return &invocation->options.items[at];
    return NULL;
}

bool option_given(const struct invocation *invocation, const char *name) {
    return find_given(invocation, name) != NULL;
}

const char *option_text(const struct invocation *invocation, const char *name) {
    const struct given_option *given = find_given(invocation, name);
    return given ? given->value : NULL;
}

string_vec option_texts(const struct invocation *invocation, const char *name) {
    string_vec values = {0};
    VEC_EACH (given, invocation->options)
        if (text_equal(given->spec->name, name))
            VEC_PUSH(invocation->arena, values, given->value);
    return values;
}

string_vec option_list(const struct invocation *invocation, const char *option) {
    string_vec given = option_texts(invocation, option);
    if (!given.count)
        return given;
    string_vec items =
        split_text(invocation->arena, join_texts(invocation->arena, given, ","), ",");
    if (index_of_text(items, "") != NO_INDEX)
        usage_error(invocation, "--%s has an empty item", option);
    return items;
}

static bool parse_count(const char *text, size_t length, uint32_t *count) {
    int64_t value;
    if (!parse_integer(text, length, &value) || value < 0 || value >= NO_INDEX)
        return false;
    *count = (uint32_t)value;
    return true;
}

uint32_t option_count(const struct invocation *invocation, const char *name, uint32_t fallback) {
    const char *text = option_text(invocation, name);
    if (text && !parse_count(text, strlen(text), &fallback))
        usage_error(invocation, "--%s needs a whole number from 0 up, not '%s'", name, text);
    return fallback;
}

double option_size(const struct invocation *invocation, const char *name, double fallback) {
    const char *text = option_text(invocation, name);
    return text ? size_in_option(invocation->arena, name, text) : fallback;
}

double option_number(const struct invocation *invocation, const char *name, double fallback) {
    const char *text = option_text(invocation, name);
    if (!text)
        return fallback;
    refuse_ambiguous_amount(invocation->arena, name, text);
    const char *rest = parse_decimal(text, &fallback);
    if (!rest || *rest)
        usage_error(invocation, "--%s needs a number, not '%s'", name, text);
    return fallback;
}

uint32_t option_ignored_findings(const struct invocation *invocation) {
    string_vec ids = option_texts(invocation, "ignore");
    uint32_t ignored = 0;
    VEC_EACH (id, ids)
        ignored |= rule_bit(invocation->arena, *id, NULL);
    return ignored;
}

static void read_lines(const struct invocation *invocation, struct view_options *options) {
    const char *text = option_text(invocation, "lines");
    if (!text)
        return;
    size_t length = strcspn(text, "-");
    const char *last = text[length] ? text + length + 1 : text;
    if (!parse_count(text, length, &options->first_line) ||
        !parse_count(last, strlen(last), &options->last_line) || options->first_line == 0 ||
        options->first_line > options->last_line)
        usage_error(invocation, "--lines needs a line or a range such as 12-20, not '%s'", text);
}

struct view_options option_views(const struct invocation *invocation) {
    static const char *const views[] = {
        [VIEW_CALLS] = "calls", [VIEW_BLOCKS] = "blocks", [VIEW_OPS] = "ops"};
    struct view_options options = {
        .all = option_given(invocation, "all"),
        .function = option_text(invocation, "function"),
        .focus = option_text(invocation, "focus"),
        .has_depth = option_given(invocation, "depth"),
        .depth = option_count(invocation, "depth", 0),
        .has_max_nodes = option_given(invocation, "max-nodes"),
        .max_nodes = option_count(invocation, "max-nodes", DEFAULT_MAX_NODES),
    };
    read_lines(invocation, &options);
    const char *view = option_text(invocation, "view");
    for (unsigned at = VIEW_CALLS; view && at < COUNT_OF(views); at++)
        if (text_equal(view, views[at]))
            options.view = at;
    return options;
}
