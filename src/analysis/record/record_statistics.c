#include "analysis/record/record_statistics.h"

#include "model/model.h"

/* Of all nodes of that kind outside parfor workers, or with `in_threads` in them too. */
static double seconds_of(const struct run_record *record, enum timed_kind kind, bool in_threads) {
    double seconds = 0;
    for (uint32_t at = 0; at < record->nodes.count;) {
        const struct timed_node *node = &record->nodes.items[at];
        seconds += node->kind == kind || kind == TIMED_KIND_COUNT ? node->seconds : 0;
        at = node->kind == TIMED_WORKERS && !in_threads ? node->end : at + 1;
    }
    return seconds;
}

static double count_of(const struct run_record *record, enum figure figure) {
    double count = 0;
    VEC_EACH (node, record->nodes) {
        if (figure == FIGURE_REUSE_HITS_MEMORY)
            count += (double)node->reused;
        else if (figure == FIGURE_SPARK_EXECUTED
                     ? real_exec(node) == EXEC_SPARK || node->is_remote
                     : node->kind ==
                           (figure == FIGURE_PARFOR_LOOPS ? TIMED_WORKERS : TIMED_RECOMPILE))
            count += (double)node->runs;
    }
    return count;
}

double record_figure(const struct run_record *record, enum figure figure) {
    switch (figure) {
    case FIGURE_EXECUTION:
        return seconds_of(record, TIMED_KIND_COUNT, false);
    case FIGURE_BLOCK_RECOMPILATION:
        return seconds_of(record, TIMED_RECOMPILE, true);
    case FIGURE_SPARK_START:
        return seconds_of(record, TIMED_SPARK_START, true);
    case FIGURE_CPU:
        return record->cpu_seconds > 0 ? record->cpu_seconds : UNKNOWN_AMOUNT;
    case FIGURE_GC:
        return record->collecting_seconds;
    case FIGURE_REUSE_HITS_MEMORY:
        return record->reuses ? count_of(record, figure) : UNKNOWN_AMOUNT;
    case FIGURE_SPARK_EXECUTED:
    case FIGURE_PARFOR_LOOPS:
    case FIGURE_RECOMPILED_BLOCKS:
        return count_of(record, figure);
    default:
        return UNKNOWN_AMOUNT;
    }
}

static const char *row_name(struct arena *arena, const struct timed_node *node) {
    static const char *const prefixes[EXEC_TYPE_COUNT] = {
        [EXEC_SPARK] = "sp_", [EXEC_GPU] = "gpu_", [EXEC_FED] = "fed_", [EXEC_OOC] = "ooc_"};
    const char *name = node->name;
    for (const char *next; node->kind == TIMED_FUNCTION && (next = strstr(name, "::"));)
        name = next + 2;
    return prefixes[node->exec] ? arena_format(arena, "%s%s", prefixes[node->exec], name) : name;
}

struct hitter_table *record_hitters(struct arena *arena, const struct run_record *record) {
    struct hitter_table *table = NEW(arena, struct hitter_table);
    struct symbols names = symbols_create(arena);
    double *below = NEW_ARRAY(arena, double, record->nodes.count);
    for (uint32_t at = record->nodes.count; at-- > 1;) {
        const struct timed_node *node = &record->nodes.items[at];
        below[node->parent] += below[at] + (node->kind == TIMED_WORKERS ? 0 : node->seconds);
    }
    for (uint32_t at = 0; at < record->nodes.count; at++) {
        const struct timed_node *node = &record->nodes.items[at];
        const struct opcode *opcode = &opcode_table[opcode_find(node->name)];
        bool is_call = opcode->op_class == OP_CALL && !opcode_has(opcode, OPCODE_CALLS_INDIRECTLY);
        if (!*node->name || (node->kind != TIMED_FUNCTION && (node->kind != TIMED_OP || is_call)))
            continue;
        const char *name = row_name(arena, node);
        symbol row = symbols_add(&names, name);
        if (row > table->rows.count)
            VEC_PUSH(arena, table->rows,
                     (struct heavy_hitter){
                         .line = node->line, .name = name, .bare_length = (uint32_t)strlen(name)});
        struct heavy_hitter *hitter = &table->rows.items[row - 1];
        hitter->amount += node->seconds + below[at];
        if (__builtin_add_overflow(hitter->count, node->runs, &hitter->count))
            hitter->count = INT64_MAX;
    }
    return table;
}
