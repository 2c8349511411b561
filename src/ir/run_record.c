#include "ir/run_record.h"

#include "ir/entry_reader.h"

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

static int64_t amount(const struct entry_reader *reader, fields field) {
    entry_check(reader, field->integer >= 0, "has a negative amount");
    return field->integer;
}

static double seconds_at(const struct entry_reader *reader, fields nanoseconds) {
    return (double)amount(reader, nanoseconds) * NANOSECOND;
}

static struct timed_node *latest(const struct entry_reader *reader) {
    entry_check(reader, reader->record->nodes.count, "follows no node");
    return &VEC_LAST(reader->record->nodes);
}

static void on_run(struct entry_reader *reader, fields field) {
    reader->has_run = true;
    reader->record->state = entry_choice(reader, field, states);
    reader->record->collecting_seconds = seconds_at(reader, field + 1);
    reader->record->reuses = !text_equal(field[2].text, "NONE");
}

static void on_python(struct entry_reader *reader, fields field) {
    reader->record->python_seconds = seconds_at(reader, field);
}

static void on_cpu(struct entry_reader *reader, fields field) {
    reader->record->cpu_seconds = seconds_at(reader, field);
}

static void close_nodes(struct entry_reader *reader, uint32_t depth) {
    for (; reader->open.count > depth; reader->open.count--)
        reader->record->nodes.items[VEC_LAST(reader->open)].end = reader->record->nodes.count;
}

static void on_node(struct entry_reader *reader, fields field) {
    struct run_record *record = reader->record;
    int64_t depth = amount(reader, field);
    struct timed_node node = {.kind = entry_choice(reader, field + 1, kinds),
                              .line = reader->entry->line,
                              .location = location_at(reader, field + 2),
                              .statement = NO_INDEX,
                              .name = field[5].text,
                              .runs = amount(reader, field + 6),
                              .seconds = seconds_at(reader, field + 7)};
    entry_check(reader,
                depth <= reader->open.count && !depth == !record->nodes.count &&
                    !depth == (node.kind == TIMED_MAIN),
                "does not fit into the tree");
    close_nodes(reader, (uint32_t)depth);
    node.parent = depth ? VEC_LAST(reader->open) : NO_INDEX;
    VEC_PUSH(reader->arena, reader->open, record->nodes.count);
    VEC_PUSH(reader->arena, record->nodes, node);
}

static enum exec_type exec_named(const char *name) {
    for (unsigned exec = EXEC_CP; exec < EXEC_TYPE_COUNT; exec++)
        if (text_equal(name, exec_name(exec)))
            return exec;
    return EXEC_NONE;
}

static void on_exec(struct entry_reader *reader, fields field) {
    latest(reader)->exec = exec_named(field[0].text);
    latest(reader)->planned_exec = exec_named(field[1].text);
}

static void on_size(struct entry_reader *reader, fields field) {
    unsigned role =
        entry_choice(reader, field, WORD_LIST("largest", "smallest", "planned", "operand"));
    struct measured_size *extent =
        NEW_WITH(reader->arena, struct measured_size, count_at(field + 3), count_at(field + 4),
                 count_at(field + 5), count_at(field + 6), text_equal(field[2].text, "FRAME"));
    struct timed_node *node = latest(reader);
    const struct measured_size **slots[] = {&node->largest, &node->smallest, &node->planned};
    if (role < COUNT_OF(slots))
        *slots[role] = extent;
    else
        VEC_PUSH(reader->arena, reader->record->stop.operands,
                 (struct named_size){field[1].text, *extent});
}

static uint32_t statement_at(const struct entry_reader *reader, fields field) {
    entry_check(reader, amount(reader, field) < reader->script->statements.count,
                "names no statement of the script");
    return (uint32_t)field->integer;
}

static void on_statement(struct entry_reader *reader, fields field) {
    latest(reader)->statement = statement_at(reader, field);
}

static void on_assignment(struct entry_reader *reader, fields field) {
    struct timed_node *node = latest(reader);
    VEC_PUSH(reader->arena, node->assigns, statement_at(reader, field));
}

static void on_mode(struct entry_reader *reader, fields field) {
    latest(reader)->is_remote = !text_equal(field[0].text, "LOCAL");
}

static void on_count(struct entry_reader *reader, fields field) {
    const char *const *names = WORD_LIST("trips", "reused", "jobs", "bytes", "workers", "warm");
    struct timed_node *node = latest(reader);
    int64_t *counts[] = {&node->trips, &node->reused,  &node->jobs,
                         &node->bytes, &node->workers, &node->warm_nanos};
    *counts[entry_choice(reader, field, names)] = amount(reader, field + 1);
}

static void on_cause(struct entry_reader *reader, fields field) {
    struct timed_node *node = latest(reader);
    if (one_line_at(reader, field).first)
        VEC_PUSH(reader->arena, node->causes, one_line_at(reader, field));
}

static void on_peak(struct entry_reader *reader, fields field) {
    reader->record->peak.bytes = amount(reader, field);
    reader->record->peak.location = one_line_at(reader, field + 1);
}

static void on_held(struct entry_reader *reader, fields field) {
    struct measured_size extent = {UNKNOWN, UNKNOWN, UNKNOWN, amount(reader, field + 1), false};
    VEC_PUSH(reader->arena, reader->record->peak.values,
             (struct named_size){field[0].text, extent});
}

static void on_stop(struct entry_reader *reader, fields field) {
    struct run_stop *stop = &reader->record->stop;
    stop->line = reader->entry->line;
    stop->location = location_at(reader, field);
    stop->opcode = field[3].text;
    stop->is_by_systemds = text_equal(field[4].text, "systemds");
    stop->message = field[5].text;
}

static void on_inside(struct entry_reader *reader, fields field) {
    struct stop_context context = {entry_choice(reader, field, kinds),
                                   one_line_at(reader, field + 1), amount(reader, field + 3),
                                   field[4].text, field[5].integer};
    VEC_PUSH(reader->arena, reader->record->stop.contexts, context);
}

static void on_sample(struct entry_reader *reader, fields field) {
    reader->record->sample = (double)amount(reader, field) / 1e6;
}

static const struct entry_form forms[] = {
    {"node", "iwiiisii", on_node},
    {"exec", "ss", on_exec},
    {"size", "wswiiii", on_size},
    {"count", "wi", on_count},
    {"mode", "w", on_mode},
    {"cause", "ii", on_cause},
    {"run", "wiw", on_run},
    {"peak", "iii", on_peak},
    {"held", "si", on_held},
    {"of", "i", on_statement},
    {"assigns", "i", on_assignment},
    {"stop", "iiisws", on_stop},
    {"inside", "wiiisi", on_inside},
    {"python", "i", on_python},
    {"cpu", "i", on_cpu},
    {"sample", "i", on_sample},
    {NULL},
};

void record_derive(struct run_record *record, const struct diagnostics *diagnostics) {
    *record = (struct run_record){record->text, record->script, record->line,
                                  .stop = {.opcode = "", .message = ""}};
    struct entry_reader reader = {record->text->arena, record->script, diagnostics,
                                  .is_of_run = true, .record = record};
    VEC_EACH (entry, record->text->entries) {
        const struct entry_form *form = take_entry(&reader, record->text, entry, forms);
        entry_check(&reader, form, "is of no known kind");
        entry_check(&reader, entry->field_count == strlen(form->types), "has too many fields");
    }
    if (!reader.has_run || !record->nodes.count)
        refuse_at(diagnostics, record->line, "the run's record is damaged: it holds no run");
    close_nodes(&reader, 0);
}
