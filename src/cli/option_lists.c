#include "cli/options.h"

string_vec list_items(struct arena *arena, const char *text) {
    string_vec items = split_text(arena, text, ",");
    VEC_EACH (item, items) {
        const char *start = skip_indent(*item);
        *item = arena_copy(arena, start, trimmed_length(start, strlen(start)));
    }
    return items;
}

static bool lists_numbers(struct arena *arena, const char *typed) {
    const char *equals = strchr(typed, '=');
    string_vec items = equals ? list_items(arena, equals + 1) : (string_vec){0};
    VEC_EACH (item, items) {
        double number;
        const char *rest = parse_decimal(*item, &number);
        if (!rest || *rest)
            return false;
    }
    return items.count > 1;
}

static struct listed_option listed_argument(const struct invocation *invocation,
                                            const char *typed) {
    const char *name = typed + (*typed == '$'), *equals = strchr(typed, '=');
    struct listed_option list = {"arg", arena_copy(invocation->arena, name, strcspn(name, "=")),
                                 typed, list_items(invocation->arena, equals + 1)};
    VEC_EACH (value, list.values)
        if (**value == '0' && is_digit((*value)[1]))
            usage_error(invocation,
                        "the comma before '%s' in --arg %s is unclear; write 1000, or 1.05", *value,
                        list.argument);
    return list;
}

static bool is_set_again(const struct invocation *invocation, const struct given_option *given) {
    size_t name = text_equal(given->spec->name, "arg") ? strcspn(given->value, "=") + 1 : 0;
    VEC_RANGE (later, invocation->options, VEC_INDEX(invocation->options, given) + 1,
               invocation->options.count)
        if (later->spec == given->spec && !strncmp(later->value, given->value, name))
            return true;
    return false;
}

option_lists find_option_lists(const struct invocation *invocation) {
    struct arena *arena = invocation->arena;
    option_lists lists = {0};
    string_vec names =
        split_text(arena, invocation->command->lists ? invocation->command->lists : "", " ");
    VEC_EACH (each, names) {
        const char *name = *each;
        VEC_EACH (given, invocation->options) {
            if (!text_equal(given->spec->name, name) || !strchr(given->value, ',') ||
                is_set_again(invocation, given))
                continue;
            if (!text_equal(name, "arg"))
                VEC_PUSH(arena, lists,
                         (struct listed_option){name, NULL, given->value,
                                                list_items(arena, given->value)});
            else if (lists_numbers(arena, given->value))
                VEC_PUSH(arena, lists, listed_argument(invocation, given->value));
        }
    }
    return lists;
}

void note_unswept_arguments(const struct invocation *invocation) {
    const char *lists = invocation->command->lists;
    string_vec arguments = option_texts(invocation, "arg");
    VEC_EACH (argument, arguments)
        if (lists_numbers(invocation->arena, *argument) && !(lists && text_is_among("arg", lists)))
            cli_note(invocation, "note: the numbers in this --arg are one string to the script; "
                                 "explain memory would try each");
}

uint32_t count_combinations(const struct invocation *invocation, option_lists lists,
                            uint32_t most) {
    uint64_t count = 1;
    VEC_EACH (list, lists) {
        count *= list->values.count;
        if (count > most)
            usage_error(invocation, "the lists may have at most %u combinations", most);
    }
    return (uint32_t)count;
}

const char *listed_value(option_lists lists, const struct listed_option *list,
                         uint32_t combination) {
    for (const struct listed_option *later = list + 1; later < lists.items + lists.count; later++)
        combination /= later->values.count;
    return list->values.items[combination % list->values.count];
}

const char *option_in(const struct invocation *invocation, option_lists lists, const char *name,
                      uint32_t combination) {
    VEC_EACH (list, lists)
        if (text_equal(list->name, name))
            return listed_value(lists, list, combination);
    return option_text(invocation, name);
}

void choose_combination(struct arena *arena, option_lists lists, uint32_t combination,
                        struct compilation *compilation) {
    VEC_EACH (list, lists) {
        const char *value = listed_value(lists, list, combination);
        if (!list->argument)
            change_setting(arena, compilation, list->name, value);
        VEC_EACH (argument, compilation->arguments)
            if (list->argument && text_equal(argument->name, list->argument))
                argument->value = value;
    }
}
