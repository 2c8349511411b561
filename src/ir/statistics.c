#include "ir/statistics.h"

#include "base/text.h"

/* `name` is NULL for a counter's first value. */
static const struct figure_source {
    const char *title, *name;
} figure_sources[FIGURE_COUNT] = {
    [FIGURE_ELAPSED] = {"Total elapsed time", NULL},
    [FIGURE_COMPILATION] = {"Total compilation time", NULL},
    [FIGURE_EXECUTION] = {"Total execution time", NULL},
    [FIGURE_SPARK_COMPILED] = {"Number of compiled Spark inst", NULL},
    [FIGURE_SPARK_EXECUTED] = {"Number of executed Spark inst", NULL},
    [FIGURE_MR_EXECUTED] = {"Number of executed MR Jobs", NULL},
    [FIGURE_SPARK_START] = {"Spark ctx create time", NULL},
    [FIGURE_SPARK_PARALLELIZE] = {"Spark trans times", "par"},
    [FIGURE_SPARK_BROADCAST] = {"Spark trans times", "bc"},
    [FIGURE_SPARK_COLLECT] = {"Spark trans times", "col"},
    [FIGURE_RECOMPILED_PREDICATES] = {"HOP DAGs recompiled", "PRED"},
    [FIGURE_RECOMPILED_BLOCKS] = {"HOP DAGs recompiled", "SB"},
    [FIGURE_RECOMPILED_FUNCTIONS] = {"Functions recompiled", NULL},
    [FIGURE_BLOCK_RECOMPILATION] = {"HOP DAGs recompile time", NULL},
    [FIGURE_FUNCTION_RECOMPILATION] = {"Functions recompile time", NULL},
    [FIGURE_CODEGEN] = {"Codegen compile times", "DAG"},
    [FIGURE_PARFOR_LOOPS] = {"ParFor loops optimized", NULL},
    [FIGURE_PARFOR_OPTIMIZE] = {"ParFor optimize time", NULL},
    [FIGURE_PARFOR_INITIALIZE] = {"ParFor initialize time", NULL},
    [FIGURE_PARFOR_MERGE] = {"ParFor result merge time", NULL},
    [FIGURE_PARAMSERV] = {"Paramserv total execution time", NULL},
    [FIGURE_PARAMSERV_WORKERS] = {"Paramserv total num workers", NULL},
    [FIGURE_JIT] = {"Total JIT compile time", NULL},
    [FIGURE_GC] = {"Total JVM GC time", NULL},
    [FIGURE_CACHE_ACQUIRE] = {"Cache times", "ACQr"},
    [FIGURE_CACHE_RELEASE] = {"Cache times", "RLS"},
    [FIGURE_CACHE_EXPORT] = {"Cache times", "EXP"},
    [FIGURE_HITS_MEMORY] = {"Cache hits", "Mem"},
    [FIGURE_HITS_LINEAGE] = {"Cache hits", "Li"},
    [FIGURE_HITS_BUFFER] = {"Cache hits", "WB"},
    [FIGURE_HITS_DISK] = {"Cache hits", "FS"},
    [FIGURE_HITS_FILES] = {"Cache hits", "HDFS"},
    [FIGURE_WRITES_BUFFER] = {"Cache writes", "WB"},
    [FIGURE_WRITES_DISK] = {"Cache writes", "FS"},
    [FIGURE_WRITES_FILES] = {"Cache writes", "HDFS"},
    [FIGURE_REUSE_HITS_MEMORY] = {"LinCache hits", "Mem"},
    [FIGURE_REUSE_HITS_DISK] = {"LinCache hits", "FS"},
    [FIGURE_REUSE_HITS_DELETED] = {"LinCache hits", "Del"},
    [FIGURE_REUSE_INSTRUCTIONS] = {"LinCache MultiL", "Ins"},
    [FIGURE_REUSE_BLOCKS] = {"LinCache MultiL", "SB"},
    [FIGURE_REUSE_FUNCTIONS] = {"LinCache MultiL", "Fn"},
    [FIGURE_REUSE_WRITES_MEMORY] = {"LinCache writes", "Mem"},
    [FIGURE_REUSE_WRITES_DISK] = {"LinCache writes", "FS"},
    [FIGURE_REUSE_DELETED] = {"LinCache writes", "Del"},
    [FIGURE_REUSE_REWRITES] = {"LinCache Rewrites", NULL},
    [FIGURE_REUSE_SAVED] = {"LinCache Computetime", "S"},
    [FIGURE_REUSE_MISSED] = {"LinCache Computetime", "M"},
    [FIGURE_REUSE_WOULD_SAVE] = {"Compute Time", "Saved"},
};

static const struct counter_value *find_figure(const struct statistics *statistics,
                                               enum figure figure, uint32_t *line) {
    const struct figure_source *source = &figure_sources[figure];
    if (!statistics || !source->title)
        return NULL;
    VEC_EACH (counter, statistics->counters) {
        if (!text_starts_with(counter->title, source->title))
            continue;
        for (uint32_t at = 0; at < counter->value_count; at++) {
            const struct counter_value *value =
                &statistics->values.items[counter->first_value + at];
            if (!source->name || (value->name && text_equal(value->name, source->name))) {
                *line = counter->line;
                return value;
            }
        }
    }
    return NULL;
}

double statistics_figure(const struct statistics *statistics, enum figure figure) {
    uint32_t line;
    const struct counter_value *value = find_figure(statistics, figure, &line);
    return value && value->amount >= 0 ? value->amount : UNKNOWN_AMOUNT;
}

uint32_t statistics_figure_line(const struct statistics *statistics, enum figure figure) {
    uint32_t line = 0;
    find_figure(statistics, figure, &line);
    return line;
}

bool statistics_were_timed(const struct statistics *statistics) {
    double execution = statistics_figure(statistics, FIGURE_EXECUTION);
    double elapsed = statistics_figure(statistics, FIGURE_ELAPSED);
    return execution > 0 || elapsed > 0 ||
           (execution == 0 && elapsed < 0 && statistics->origin == ORIGIN_DRIVER);
}

enum figure figure_of_value(const struct statistics *statistics,
                            const struct counter_value *value) {
    uint32_t line;
    unsigned figure = 0;
    while (figure < FIGURE_COUNT && find_figure(statistics, figure, &line) != value)
        figure++;
    return figure;
}

const struct hitter_table *statistics_table(const struct statistics *statistics,
                                            enum hitter_table_kind kind) {
    if (statistics)
        VEC_EACH (table, statistics->tables)
            if (table->kind == kind)
                return table;
    return NULL;
}

/* Each is specific enough that a script's own output is unlikely to start with it. */
static const struct label_start {
    const char *text;
    enum topic topic;
} label_starts[] = {
    {"Total elapsed time", TOPIC_TIME},
    {"Total compilation time", TOPIC_TIME},
    {"Total execution time", TOPIC_TIME},
    {"MatrixBlock times", TOPIC_TIME},
    {"Number of compiled Spark", TOPIC_SPARK},
    {"Number of executed Spark", TOPIC_SPARK},
    {"Number of compiled MR", TOPIC_SPARK},
    {"Number of executed MR", TOPIC_SPARK},
    {"Spark ctx create", TOPIC_SPARK},
    {"Spark trans ", TOPIC_SPARK},
    {"Spark async", TOPIC_SPARK},
    {"Async. OP", TOPIC_SPARK},
    {"HOP DAGs recompile", TOPIC_RECOMPILATION},
    {"Functions recompile", TOPIC_RECOMPILATION},
    {"Cache hits (", TOPIC_CACHE},
    {"Cache writes (", TOPIC_CACHE},
    {"Cache times (", TOPIC_CACHE},
    {"Max size of live objects", TOPIC_CACHE},
    {"LinCache ", TOPIC_LINEAGE},
    {"Compute Time (Elapsed/", TOPIC_LINEAGE},
    {"Space Used (C/", TOPIC_LINEAGE},
    {"Cache Full Timestamp", TOPIC_LINEAGE},
    {"Codegen ", TOPIC_CODEGEN},
    {"ParFor ", TOPIC_PARFOR},
    {"Paramserv ", TOPIC_PARAMSERV},
    {"PS fed ", TOPIC_PARAMSERV},
    {"HE PS ", TOPIC_PARAMSERV},
    {"Federated I/O", TOPIC_FEDERATED},
    {"Federated Execute", TOPIC_FEDERATED},
    {"Federated prefetch", TOPIC_FEDERATED},
    {"Fed Put", TOPIC_FEDERATED},
    {"Fed LookupTable", TOPIC_FEDERATED},
    {"Fed ReuseRead", TOPIC_FEDERATED},
    {"Fed SerialReuse", TOPIC_FEDERATED},
    {"Transferred bytes (", TOPIC_FEDERATED},
    {"Server I/O bytes", TOPIC_FEDERATED},
    {"Worker I/O bytes", TOPIC_FEDERATED},
    {"Basic Compilation Time", TOPIC_FEDERATED},
    {"Total Privacy Fetch Time", TOPIC_FEDERATED},
    {"Privacy Propagation Time", TOPIC_FEDERATED},
    {"Plan Enumeration Time", TOPIC_FEDERATED},
    {"Plan Selection Time", TOPIC_FEDERATED},
    {"Native mkl ", TOPIC_NATIVE},
    {"Native openblas ", TOPIC_NATIVE},
    {"LibMatrixDNN ", TOPIC_NATIVE},
    {"CUDA/CuLibraries", TOPIC_GPU},
    {"Number of executed GPU", TOPIC_GPU},
    {"GPU mem ", TOPIC_GPU},
    {"GPU conversion ", TOPIC_GPU},
    {"TransformEncode ", TOPIC_TRANSFORM},
    {"CLA Compression", TOPIC_COMPRESSION},
    {"Decompression with ", TOPIC_COMPRESSION},
    {"Decompression to ", TOPIC_COMPRESSION},
    {"get calls", TOPIC_OUT_OF_CORE},
    {"put calls", TOPIC_OUT_OF_CORE},
    {"loadFromDisk", TOPIC_OUT_OF_CORE},
    {"evict writes", TOPIC_OUT_OF_CORE},
    {"reclaim runs", TOPIC_OUT_OF_CORE},
    {"Total JIT compile", TOPIC_JVM},
    {"Total JVM GC", TOPIC_JVM},
};

enum topic topic_of_label(const char *label) {
    for (size_t at = 0; at < COUNT_OF(label_starts); at++)
        if (label[0] == label_starts[at].text[0] && text_starts_with(label, label_starts[at].text))
            return label_starts[at].topic;
    return TOPIC_OTHER;
}

const char *topic_name(enum topic topic) {
    static const char *const names[TOPIC_COUNT] = {
        "time",        "spark",       "recompilation", "cache",  "lineage", "codegen",
        "parfor",      "paramserv",   "federated",     "native", "gpu",     "transform",
        "compression", "out-of-core", "jvm",           "other"};
    return names[topic];
}

const char *unit_name(enum unit unit) {
    static const char *const names[] = {"number", "seconds", "bytes", "percent"};
    return names[unit];
}
