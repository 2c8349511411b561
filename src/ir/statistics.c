#include "ir/statistics.h"

static const struct figure_source {
    const char *title, *name;
} figure_sources[] = {
#define FIGURE(figure, title, name) {title, name},
#include "ir/figure_list.h"
#undef FIGURE
};

static const struct counter_value *find_figure(const struct statistics *statistics,
                                               enum figure figure) {
    const struct figure_source *source = &figure_sources[figure];
    if (!statistics || !source->title)
        return NULL;
    VEC_EACH (counter, statistics->counters) {
        if (!text_starts_with(counter->title, source->title))
            continue;
        VEC_RANGE (value, statistics->values, counter->first_value,
                   counter->first_value + counter->value_count)
            if (!source->name || (value->name && text_equal(value->name, source->name)))
                return value;
    }
    return NULL;
}

double statistics_figure(const struct statistics *statistics, enum figure figure) {
    const struct counter_value *value = find_figure(statistics, figure);
    return value && value->amount >= 0 ? value->amount : UNKNOWN_AMOUNT;
}

uint32_t statistics_figure_line(const struct statistics *statistics, enum figure figure) {
    const struct counter_value *value = find_figure(statistics, figure);
    return value ? value->line : 0;
}

bool statistics_were_timed(const struct statistics *statistics) {
    double execution = statistics_figure(statistics, FIGURE_EXECUTION);
    double elapsed = statistics_figure(statistics, FIGURE_ELAPSED);
    return execution > 0 || elapsed > 0 ||
           (execution == 0 && elapsed < 0 && statistics->origin == ORIGIN_DRIVER);
}

enum figure figure_of_value(const struct statistics *statistics,
                            const struct counter_value *value) {
    unsigned figure = 0;
    while (figure < FIGURE_COUNT && find_figure(statistics, figure) != value)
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

/* Each start of a label is specific enough that a script's own output is unlikely to have it. */
static const struct {
    const char *name;
    const char *const *label_starts;
} topics[] = {
    [TOPIC_TIME] = {"time", WORD_LIST("Total elapsed time", "Total compilation time",
                                      "Total execution time", "MatrixBlock times")},
    [TOPIC_SPARK] = {"spark",
                     WORD_LIST("Number of compiled Spark", "Number of executed Spark",
                               "Number of compiled MR", "Number of executed MR", "Spark ctx create",
                               "Spark trans ", "Spark async", "Async. OP")},
    [TOPIC_RECOMPILATION] = {"recompilation",
                             WORD_LIST("HOP DAGs recompile", "Functions recompile")},
    [TOPIC_CACHE] = {"cache", WORD_LIST("Cache hits (", "Cache writes (", "Cache times (",
                                        "Max size of live objects")},
    [TOPIC_LINEAGE] = {"lineage", WORD_LIST("LinCache ", "Compute Time (Elapsed/", "Space Used (C/",
                                            "Cache Full Timestamp")},
    [TOPIC_CODEGEN] = {"codegen", WORD_LIST("Codegen ")},
    [TOPIC_PARFOR] = {"parfor", WORD_LIST("ParFor ")},
    [TOPIC_PARAMSERV] = {"paramserv", WORD_LIST("Paramserv ", "PS fed ", "HE PS ")},
    [TOPIC_FEDERATED] = {"federated",
                         WORD_LIST("Federated I/O", "Federated Execute", "Federated prefetch",
                                   "Fed Put", "Fed LookupTable", "Fed ReuseRead", "Fed SerialReuse",
                                   "Transferred bytes (", "Server I/O bytes", "Worker I/O bytes",
                                   "Basic Compilation Time", "Total Privacy Fetch Time",
                                   "Privacy Propagation Time", "Plan Enumeration Time",
                                   "Plan Selection Time")},
    [TOPIC_NATIVE] = {"native", WORD_LIST("Native mkl ", "Native openblas ", "LibMatrixDNN ")},
    [TOPIC_GPU] = {"gpu", WORD_LIST("CUDA/CuLibraries", "Number of executed GPU", "GPU mem ",
                                    "GPU conversion ")},
    [TOPIC_TRANSFORM] = {"transform", WORD_LIST("TransformEncode ")},
    [TOPIC_COMPRESSION] = {"compression", WORD_LIST("CLA Compression", "Decompression with ",
                                                    "Decompression to ")},
    [TOPIC_OUT_OF_CORE] = {"out-of-core", WORD_LIST("get calls", "put calls", "loadFromDisk",
                                                    "evict writes", "reclaim runs")},
    [TOPIC_JVM] = {"jvm", WORD_LIST("Total JIT compile", "Total JVM GC")},
    [TOPIC_OTHER] = {"other"},
};

enum topic topic_of_label(const char *label) {
    enum topic topic = 0;
    while (topic < TOPIC_OTHER && !past_any(label, topics[topic].label_starts))
        topic++;
    return topic;
}

const char *topic_name(enum topic topic) {
    return topics[topic].name;
}

const char *unit_name(enum unit unit) {
    static const char *const names[] = {"number", "seconds", "bytes", "percent"};
    return names[unit];
}
