#include "ir/run_record.h"

#define NANOSECOND 1e-9

static const char *const states[RUN_STATE_COUNT + 1] = {"finished", "failed", "interrupted",
                                                        "running", "abandoned"};
static const char *const kinds[TIMED_KIND_COUNT + 1] = {
    "main",    "function", "block", "if",         "while",   "for",         "parfor",    "workers",
    "op",      "assign",   "line",  "read",       "spark",   "spark_start", "recompile", "evict",
    "restore", "setup",    "merge", "java_start", "compile", "send",        "fetch"};

const char *run_state_name(enum run_state state) {
    return states[state];
}

const char *timed_kind_name(enum timed_kind kind) {
    return kinds[kind];
}

struct builder {
    struct arena *arena;
    struct run_record *record;
    const struct diagnostics *diagnostics;
    const struct script_entry *entry;
    index_vec open; /* the latest node at each depth */
    bool has_run;
};

typedef const struct script_field *fields;

static void require(const struct builder *builder, bool holds, const char *problem) {
    if (!holds)
        refuse_at(builder->diagnostics, builder->entry->line,
                  "the run's record is damaged: this \"%s\" line %s", builder->entry->keyword,
                  problem);
}

static unsigned choice(const struct builder *builder, const char *word, const char *const *words) {
    uint32_t at = word_index(word, words);
    require(builder, at != NO_INDEX, "has an unknown word");
    return at;
}

static int64_t amount(const struct builder *builder, fields field) {
    require(builder, field->integer >= 0, "has a negative amount");
    return field->integer;
}

/* A file that was loaded only as the script ran has no place in its text. */
static struct location place_of(const struct builder *builder, int64_t file, int64_t first,
                                int64_t last) {
    const struct script_info *script = builder->record->script;
    if (file < 0 || file >= script->files.count)
        return (struct location){0};
    /* The outline of a script has no plans, and its files no lines. */
    uint32_t count = script->runtime_plan ? script->files.items[file].lines.count : INT32_MAX;
    if (first < 1 || first > count)
        return (struct location){0};
    last = last > count ? count : last < first ? first : last;
    return (struct location){(uint32_t)file, (uint32_t)first, (uint32_t)last};
}

static struct location line_at(const struct builder *builder, fields field) {
    return place_of(builder, field[0].integer, field[1].integer, 0);
}

static struct timed_node *latest(const struct builder *builder) {
    require(builder, builder->record->nodes.count, "follows no node");
    return &VEC_LAST(builder->record->nodes);
}

static void on_run(struct builder *builder, fields field) {
    builder->has_run = true;
    builder->record->state = choice(builder, field[0].text, states);
    builder->record->collecting_seconds = (double)amount(builder, field + 1) * NANOSECOND;
    builder->record->reuses = !text_equal(field[2].text, "NONE");
}

static void on_python(struct builder *builder, fields field) {
    builder->record->python_seconds = (double)amount(builder, field) * NANOSECOND;
}

static void on_cpu(struct builder *builder, fields field) {
    builder->record->cpu_seconds = (double)amount(builder, field) * NANOSECOND;
}

static void close_nodes(struct builder *builder, uint32_t depth) {
    for (; builder->open.count > depth; builder->open.count--)
        builder->record->nodes.items[VEC_LAST(builder->open)].end = builder->record->nodes.count;
}

static void on_node(struct builder *builder, fields field) {
    struct run_record *record = builder->record;
    int64_t depth = amount(builder, field);
    struct timed_node node = {
        .kind = choice(builder, field[1].text, kinds),
        .line = builder->entry->line,
        .location = place_of(builder, field[2].integer, field[3].integer, field[4].integer),
        .statement = NO_INDEX,
        .name = field[5].text,
        .runs = amount(builder, field + 6),
        .seconds = (double)amount(builder, field + 7) * NANOSECOND};
    require(builder,
            depth <= builder->open.count && !depth == !record->nodes.count &&
                !depth == (node.kind == TIMED_MAIN),
            "does not fit into the tree");
    close_nodes(builder, (uint32_t)depth);
    node.parent = depth ? VEC_LAST(builder->open) : NO_INDEX;
    VEC_PUSH(builder->arena, builder->open, record->nodes.count);
    VEC_PUSH(builder->arena, record->nodes, node);
}

static enum exec_type exec_named(const char *name) {
    for (unsigned exec = EXEC_CP; exec < EXEC_TYPE_COUNT; exec++)
        if (text_equal(name, exec_name(exec)))
            return exec;
    return EXEC_NONE;
}

static void on_exec(struct builder *builder, fields field) {
    latest(builder)->exec = exec_named(field[0].text);
    latest(builder)->planned_exec = exec_named(field[1].text);
}

static int64_t known(fields field) {
    return field->integer < 0 ? UNKNOWN : field->integer;
}

static void on_size(struct builder *builder, fields field) {
    unsigned role =
        choice(builder, field[0].text, WORD_LIST("largest", "smallest", "planned", "operand"));
    struct measured_size *extent =
        NEW_WITH(builder->arena, struct measured_size, known(field + 3), known(field + 4),
                 known(field + 5), known(field + 6), text_equal(field[2].text, "FRAME"));
    struct timed_node *node = latest(builder);
    const struct measured_size **slots[] = {&node->largest, &node->smallest, &node->planned};
    if (role < COUNT_OF(slots))
        *slots[role] = extent;
    else
        VEC_PUSH(builder->arena, builder->record->stop.operands,
                 (struct named_size){field[1].text, *extent});
}

static uint32_t statement_at(const struct builder *builder, fields field) {
    require(builder, amount(builder, field) < builder->record->script->statements.count,
            "names no statement of the script");
    return (uint32_t)field->integer;
}

static void on_statement(struct builder *builder, fields field) {
    latest(builder)->statement = statement_at(builder, field);
}

static void on_assignment(struct builder *builder, fields field) {
    struct timed_node *node = latest(builder);
    VEC_PUSH(builder->arena, node->assigns, statement_at(builder, field));
}

static void on_mode(struct builder *builder, fields field) {
    latest(builder)->is_remote = !text_equal(field[0].text, "LOCAL");
}

static void on_count(struct builder *builder, fields field) {
    const char *const *names = WORD_LIST("trips", "reused", "jobs", "bytes", "workers", "warm");
    struct timed_node *node = latest(builder);
    int64_t *counts[] = {&node->trips, &node->reused,  &node->jobs,
                         &node->bytes, &node->workers, &node->warm_nanos};
    *counts[choice(builder, field[0].text, names)] = amount(builder, field + 1);
}

static void on_cause(struct builder *builder, fields field) {
    struct timed_node *node = latest(builder);
    if (line_at(builder, field).first)
        VEC_PUSH(builder->arena, node->causes, line_at(builder, field));
}

static void on_peak(struct builder *builder, fields field) {
    builder->record->peak.bytes = amount(builder, field);
    builder->record->peak.location = line_at(builder, field + 1);
}

static void on_held(struct builder *builder, fields field) {
    struct measured_size extent = {UNKNOWN, UNKNOWN, UNKNOWN, amount(builder, field + 1), false};
    VEC_PUSH(builder->arena, builder->record->peak.values,
             (struct named_size){field[0].text, extent});
}

static void on_stop(struct builder *builder, fields field) {
    struct run_stop *stop = &builder->record->stop;
    stop->line = builder->entry->line;
    stop->location = place_of(builder, field[0].integer, field[1].integer, field[2].integer);
    stop->opcode = field[3].text;
    stop->is_by_systemds = text_equal(field[4].text, "systemds");
    stop->message = field[5].text;
}

static void on_inside(struct builder *builder, fields field) {
    struct stop_context context = {choice(builder, field[0].text, kinds),
                                   line_at(builder, field + 1), amount(builder, field + 3),
                                   field[4].text, field[5].integer};
    VEC_PUSH(builder->arena, builder->record->stop.contexts, context);
}

static void on_sample(struct builder *builder, fields field) {
    builder->record->sample = (double)amount(builder, field) / 1e6;
}

/* Each field is an enum field_type. */
static const struct form {
    const char *keyword, *fields;
    void (*take)(struct builder *builder, fields field);
} forms[] = {
    {"node", "iwiiisii", on_node},   {"exec", "ss", on_exec},         {"size", "wswiiii", on_size},
    {"count", "wi", on_count},       {"mode", "w", on_mode},          {"cause", "ii", on_cause},
    {"run", "wiw", on_run},          {"peak", "iii", on_peak},        {"held", "si", on_held},
    {"of", "i", on_statement},       {"assigns", "i", on_assignment}, {"stop", "iiisws", on_stop},
    {"inside", "wiiisi", on_inside}, {"python", "i", on_python},      {"cpu", "i", on_cpu},
    {"sample", "i", on_sample},
};

static void take(struct builder *builder) {
    const struct script_entry *entry = builder->entry;
    const struct form *form = forms;
    while (form < forms + COUNT_OF(forms) - 1 && !text_equal(form->keyword, entry->keyword))
        form++;
    require(builder, text_equal(form->keyword, entry->keyword), "is of no known kind");
    require(builder, entry->field_count == strlen(form->fields), "has too few or too many fields");
    fields field = builder->record->text->fields.items + entry->first_field;
    for (uint32_t at = 0; at < entry->field_count; at++)
        require(builder, (char)field[at].type == form->fields[at], "has a field of the wrong type");
    form->take(builder, field);
}

void record_derive(struct run_record *record, const struct diagnostics *diagnostics) {
    *record = (struct run_record){record->text, record->script, record->line,
                                  .stop = {.opcode = "", .message = ""}};
    struct builder builder = {record->text->arena, record, diagnostics};
    VEC_EACH (entry, record->text->entries) {
        builder.entry = entry;
        take(&builder);
    }
    if (!builder.has_run || !record->nodes.count)
        refuse_at(diagnostics, record->line, "the run's record is damaged: it holds no run");
    close_nodes(&builder, 0);
}
