#include "ir/redact/aliases.h"
#include "ir/statistics.h"

/* Numbers stay, but not the four of an address. */
static bool is_known_text(const struct redactor *redactor, const char *text) {
    for (const char *dot = text; (dot = strchr(dot, '.')); dot++)
        if (is_digit(dot[1]))
            return false;
    return !text[known_words_length(redactor, WORDS_OF_COUNTERS, text)];
}

static bool is_known_counter(const struct redactor *redactor, const struct statistics *statistics,
                             const struct statistic *counter) {
    bool known = counter->topic != TOPIC_OTHER && is_known_text(redactor, counter->label);
    for (uint32_t at = 0; at < counter->value_count; at++) {
        const char *before = statistics->values.items[counter->first_value + at].before;
        known &= is_known_text(redactor, before) && !(at > 0 && text_equal(before, "."));
    }
    return known;
}

/* The unit, without what someone wrote after it. */
static const char *redact_ending(struct redactor *redactor, const char *after) {
    char *ending =
        arena_copy(redactor->arena, after, known_words_length(redactor, WORDS_OF_COUNTERS, after));
    return strsep(&ending, "0123456789");
}

/* "sp_mapmm" and "MR-Job_GMR" stay; "fit_t3" keeps its thread. */
static const char *redact_instruction_name(struct redactor *redactor, const char *name) {
    static const char *const prefixes[] = {"", "sp_", "fed_", "gpu_", "ooc_", "MR-Job_"};
    for (size_t at = 0; at < COUNT_OF(prefixes) && !has_alias(redactor, ALIAS_FUNCTION, name);
         at++) {
        if (!text_starts_with(name, prefixes[at]))
            continue;
        const char *opcode = name + strlen(prefixes[at]);
        if (opcode_is_listed(opcode) || is_vocabulary(redactor, opcode))
            return name;
        const struct opcode *row = &opcode_table[opcode_find(opcode)];
        if (row->op_class == OP_FUSED && !has_alias(redactor, ALIAS_FUNCTION, opcode))
            return arena_format(redactor->arena, "%s%s", prefixes[at], row->name);
    }
    const char *thread = strrchr(name, '_');
    if (!thread || thread[1] != 't' || !is_plain_number(thread + 2) ||
        has_alias(redactor, ALIAS_FUNCTION, name))
        return redact_function_key(redactor, name);
    const char *key = arena_copy(redactor->arena, name, (size_t)(thread - name));
    return arena_format(redactor->arena, "%s%s", redact_function_key(redactor, key), thread);
}

static void redact_row(struct redactor *redactor, enum hitter_table_kind kind,
                       struct heavy_hitter *row) {
    bool has_place = row->name[row->bare_length] != '\0';
    const char *bare = arena_copy(redactor->arena, row->name, row->bare_length);
    row->name = kind == TABLE_OBJECTS  ? redact_variable(redactor, bare)
                : kind == TABLE_NGRAMS ? redact_string(redactor, bare)
                                       : redact_instruction_name(redactor, bare);
    row->bare_length = (uint32_t)strlen(row->name);
    if (row->deviation && row->deviation[strspn(row->deviation, "0123456789.,() ")])
        row->deviation = NULL;
    if (row->script)
        row->script = alias_of(redactor, ALIAS_PATH, row->script);
    if (has_place)
        row->name = arena_format(redactor->arena, "%s [%s%s%u:0-%u:0]", row->name,
                                 row->script ? row->script : "", row->script ? " " : "",
                                 row->first_line, row->last_line);
}

void redact_statistics(struct redactor *redactor, struct statistics *statistics) {
    uint32_t kept = 0;
    VEC_EACH (counter, statistics->counters) {
        counter->after = redact_ending(redactor, counter->after);
        if (is_known_counter(redactor, statistics, counter))
            statistics->counters.items[kept++] = *counter;
    }
    VEC_EACH (timer, statistics->timers)
        if (!is_known_text(redactor, timer->name))
            timer->name = redact_word(redactor, timer->name);
    statistics->counters.count = kept;
    VEC_EACH (table, statistics->tables) {
        if (table->title)
            table->title =
                arena_copy(redactor->arena, table->title,
                           known_words_length(redactor, WORDS_OF_COUNTERS, table->title));
        VEC_EACH (row, table->rows)
            redact_row(redactor, table->kind, row);
    }
    statistics->unread.count = 0;
}
