#include "base/text.h"
#include "ir/redact/aliases.h"
#include "ir/statistics.h"
#include "systemds/opcodes.h"

/* A host, an address, a path or a script's own output, in what should be SystemDS's words. */
static bool may_tell(const char *text) {
    for (const char *at = text; *at; at++)
        if (strchr("@\\\"'=", *at) || (at[0] == ' ' && at[1] == '/') ||
            (strchr(".:", at[0]) && at[1] && !strchr(" \t)/,", at[1])))
            return true;
    return false;
}

static bool is_safe(const struct statistics *statistics, const struct statistic *counter) {
    enum { LONGEST_UNIT = sizeof " total objects)" };
    bool safe = counter->topic != TOPIC_OTHER && !may_tell(counter->label) &&
                !may_tell(counter->after) && strlen(counter->after) <= LONGEST_UNIT;
    for (uint32_t at = 0; at < counter->value_count; at++) {
        const char *before = statistics->values.items[counter->first_value + at].before;
        const char *word = before + strspn(before, ": \t");
        safe &=
            !may_tell(word) && strlen(word) <= LONGEST_UNIT && !(at > 0 && text_equal(word, "."));
    }
    return safe;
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
    if (row->script)
        row->script = alias_of(redactor, ALIAS_PATH, row->script);
    if (has_place)
        row->name = arena_format(redactor->arena, "%s [%s%s%u:0-%u:0]", row->name,
                                 row->script ? row->script : "", row->script ? " " : "",
                                 row->first_line, row->last_line);
}

void redact_statistics(struct redactor *redactor, struct statistics *statistics) {
    uint32_t kept = 0;
    VEC_EACH (counter, statistics->counters)
        if (is_safe(statistics, counter))
            statistics->counters.items[kept++] = *counter;
    statistics->counters.count = kept;
    VEC_EACH (table, statistics->tables)
        VEC_EACH (row, table->rows)
            redact_row(redactor, table->kind, row);
    statistics->kept.count = 0;
}
