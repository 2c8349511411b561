/* From the probe's records to what they say. Functions, blocks and instructions come in the order
 * of the runtime plan; hops have the ids of the hop plan. */
#include "ir/python_program.h"

struct builder {
    struct script_info *script;
    const struct diagnostics *diagnostics;
    const struct script_entry *record;
    const struct plan *plan;
    struct map hop_of_id;
    uint32_t next_block;
    uint32_t block, block_link, next_op; /* of the last block record */
};

typedef const struct script_field *fields;

static _Noreturn void refuse(const struct builder *builder, const char *problem) {
    refuse_at(builder->diagnostics, builder->record->line,
              "this \"%s\" record %s; compile the script again", builder->record->keyword, problem);
}

static void require(const struct builder *builder, bool holds) {
    if (!holds)
        refuse(builder, "does not fit the plans or the records before it");
}

/* From a file, a first and a last line. */
static struct location place_of(const struct builder *builder, int64_t file, int64_t first,
                                int64_t last) {
    if (file < 0 || file >= builder->script->files.count || first < 1 || first >= NO_INDEX)
        return (struct location){0};
    uint32_t count = builder->script->files.items[file].lines.count;
    last = last > count ? count : last;
    return (struct location){(uint32_t)file, (uint32_t)first,
                             (uint32_t)(last < first ? first : last)};
}

static struct location place_at(const struct builder *builder, fields field) {
    return place_of(builder, field[0].integer, field[1].integer, field[2].integer);
}

/* A field that the first probes lacked; NULL without it. */
static fields later_field(const struct builder *builder, uint32_t at, enum field_type type) {
    fields first = &builder->script->fields.items[builder->record->first_field];
    return at < builder->record->field_count && first[at].type == type ? &first[at] : NULL;
}

static uint32_t statement_in(const struct builder *builder, uint32_t at) {
    fields field = later_field(builder, at, FIELD_INTEGER);
    if (!field || field->integer < 0)
        return NO_INDEX;
    require(builder, field->integer < builder->script->statements.count);
    return (uint32_t)field->integer;
}

static uint32_t column_in(const struct builder *builder, uint32_t at) {
    fields field = later_field(builder, at, FIELD_INTEGER);
    return field && field->integer > 0 && field->integer < NO_INDEX ? (uint32_t)field->integer : 0;
}

static unsigned choice(const struct builder *builder, const char *word, const char *const *words) {
    uint32_t at = word_index(word, words);
    if (at == NO_INDEX)
        refuse(builder, "has an unknown word");
    return at;
}

static enum data_type data_type_named(const char *word) {
    for (unsigned type = DATA_SCALAR; type < DATA_TYPE_COUNT; type++)
        if (text_equal(word, data_type_name(type)))
            return type;
    return DATA_UNKNOWN;
}

static void on_systemds(struct builder *builder, fields field) {
    builder->script->systemds = field[0].text;
}

static void on_machine(struct builder *builder, fields field) {
    builder->script->machine = (struct machine){field[0].text, field[1].integer, field[2].integer};
}

static void on_cluster(struct builder *builder, fields field) {
    struct machine *machine = &builder->script->machine;
    machine->executors = field[0].integer;
    machine->executor_memory = field[1].integer;
    machine->executor_cores = field[2].integer;
}

static void on_config(struct builder *builder, fields field) {
    builder->script->machine.config = field[0].text;
    builder->script->machine.buffer_percent = field[1].integer;
}

static void on_file(struct builder *builder, fields field) {
    const char *const *kinds = WORD_LIST("script", "sourced", "builtin");
    struct script_file file = {field[1].text, choice(builder, field[0].text, kinds)};
    require(builder, (file.kind == FILE_SCRIPT) == !builder->script->files.count);
    VEC_PUSH(builder->script->arena, builder->script->files, file);
}

static void on_line(struct builder *builder, fields field) {
    require(builder, builder->script->files.count);
    VEC_PUSH(builder->script->arena, VEC_LAST(builder->script->files).lines, field[0].text);
}

static int64_t count_or_unknown(int64_t count) {
    return count < 0 ? UNKNOWN : count;
}

static void on_data(struct builder *builder, fields field) {
    enum size_origin origin =
        choice(builder, field[1].text, WORD_LIST("option", "metadata", "script", "none", "file"));
    struct location location = place_of(builder, field[3].integer, field[4].integer, 0);
    VEC_PUSH(builder->script->arena, builder->script->reads,
             (struct described_read){field[0].text, origin, field[2].text, location,
                                     .layout = {"", "", "", "", "", ""}, .rows = UNKNOWN,
                                     .cols = UNKNOWN, .nonzeros = UNKNOWN});
}

static void on_layout(struct builder *builder, fields field) {
    require(builder, builder->script->reads.count);
    struct described_read *read = &VEC_LAST(builder->script->reads);
    read->layout = (struct file_layout){.file = field[0].text,
                                        .format = field[1].text,
                                        .separator = field[2].text,
                                        .index_separator = field[3].text,
                                        .missing_words = field[4].text,
                                        .schema = field[5].text,
                                        .has_header = field[6].integer,
                                        .is_frame = field[7].integer,
                                        .fills_in = field[8].integer};
    read->rows = count_or_unknown(field[9].integer);
    read->cols = count_or_unknown(field[10].integer);
    read->nonzeros = count_or_unknown(field[11].integer);
}

static void on_counted(struct builder *builder, fields field) {
    require(builder, field[0].integer >= 0 && field[0].integer < builder->script->reads.count &&
                         field[1].integer > 0);
    struct described_read *read = &builder->script->reads.items[field[0].integer];
    read->share_counted = (double)field[1].integer / MILLIONTHS;
    read->column_types = *field[2].text ? field[2].text : NULL;
}

static void on_mistake(struct builder *builder, fields field) {
    struct mistake mistake = {place_of(builder, field[0].integer, field[1].integer, 0),
                              field[2].text};
    VEC_PUSH(builder->script->arena, builder->script->mistakes, mistake);
}

static void on_function(struct builder *builder, fields field) {
    struct script_info *script = builder->script;
    struct signature signature = {field[0].text, place_at(builder, field + 1)};
    require(builder, builder->plan);
    /* An unoptimized copy follows its function, and has lost its place. */
    if (script->signatures.count && text_equal(VEC_LAST(script->signatures).key, signature.key))
        signature.location = VEC_LAST(script->signatures).location;
    const struct plan *plans[] = {script->runtime_plan, script->hop_plan};
    for (size_t at = 0; at < COUNT_OF(plans) && plans[at]; at++) {
        symbol key = symbols_find(&plans[at]->symbols, signature.key, strlen(signature.key));
        VEC_EACH (function, plans[at]->functions)
            if (function->key == key && function->line)
                script_add_link(script, function->line, signature.location)->item =
                    script->signatures.count;
    }
    VEC_PUSH(script->arena, script->signatures, signature);
}

static void on_parameter(struct builder *builder, fields field) {
    require(builder, builder->script->signatures.count);
    struct signature *signature = &VEC_LAST(builder->script->signatures);
    parameter_vec *list = text_equal(builder->record->keyword, "result") ? &signature->results
                                                                         : &signature->parameters;
    struct parameter parameter = {field[0].text, data_type_named(field[1].text), field[2].text,
                                  field[3].text};
    VEC_PUSH(builder->script->arena, *list, parameter);
}

static void on_block(struct builder *builder, fields field) {
    const struct plan *plan = builder->plan;
    require(builder, plan);
    while (builder->next_block < plan->blocks.count &&
           plan->blocks.items[builder->next_block].kind == BLOCK_ELSE)
        builder->next_block++;
    require(builder, builder->next_block < plan->blocks.count);
    builder->block = builder->next_block++;
    const struct block *block = &plan->blocks.items[builder->block];
    require(builder, text_equal(block_kind_name(block->kind), field[0].text));
    builder->next_op = block->first_op;
    builder->block_link = builder->script->links.count;
    fields variable = later_field(builder, 4, FIELD_STRING);
    script_add_link(builder->script, block->line, place_at(builder, field + 1))->variable =
        variable ? variable->text : NULL;
}

static void on_statement(struct builder *builder, fields field) {
    struct script_info *script = builder->script;
    struct statement statement = {place_at(builder, field), statement_in(builder, 3),
                                  count_or_unknown(field[4].integer),
                                  count_or_unknown(field[5].integer)};
    uint32_t depth = 0;
    for (uint32_t at = statement.caller; at != NO_INDEX; at = script->statements.items[at].caller)
        require(builder, ++depth < MAX_NESTING);
    VEC_PUSH(script->arena, script->statements, statement);
}

static void on_assignment(struct builder *builder, fields field) {
    struct assignment assignment = {statement_in(builder, 0), field[1].text};
    require(builder, builder->script->hops.count && assignment.statement != NO_INDEX);
    VEC_LAST(builder->script->hops).assignment_count++;
    VEC_PUSH(builder->script->arena, builder->script->assignments, assignment);
}

static void on_hop(struct builder *builder, fields field) {
    struct script_info *script = builder->script;
    require(builder, builder->block != NO_INDEX && field[0].integer >= 0);
    struct script_hop hop = {
        .name = field[2].text,
        .data_type = data_type_named(field[3].text),
        .location = place_at(builder, field + 4),
        .shape = {count_or_unknown(field[7].integer), count_or_unknown(field[8].integer),
                  count_or_unknown(field[9].integer)},
        .result_bytes = count_or_unknown(field[10].integer),
        .total_bytes = count_or_unknown(field[11].integer),
        .statement = statement_in(builder, 12),
        .first_assignment = script->assignments.count,
        .column = column_in(builder, 13),
        .first_input = script->inputs.count,
        .block = builder->block,
        .op = NO_INDEX,
        .instruction = NO_INDEX,
    };
    map_put(&builder->hop_of_id, (uint64_t)field[0].integer, script->hops.count);
    VEC_PUSH(script->arena, script->hops, hop);
}

static void add_input(struct builder *builder, struct hop_input input) {
    require(builder, builder->script->hops.count);
    VEC_LAST(builder->script->hops).input_count++;
    VEC_PUSH(builder->script->arena, builder->script->inputs, input);
}

static void on_input(struct builder *builder, fields field) {
    uint32_t hop = map_get(&builder->hop_of_id, (uint64_t)field[1].integer);
    require(builder, hop != NO_INDEX && hop + 1 < builder->script->hops.count);
    add_input(builder, (struct hop_input){field[0].text, hop, NULL, ""});
}

static void on_literal(struct builder *builder, fields field) {
    add_input(builder, (struct hop_input){field[0].text, NO_INDEX, field[1].text, field[2].text});
}

static void on_file_access(struct builder *builder, fields field) {
    require(builder, builder->script->hops.count);
    struct script_hop *hop = &VEC_LAST(builder->script->hops);
    hop->path = field[0].text;
    hop->format = field[1].text;
    hop->writes = text_equal(builder->record->keyword, "writes");
}

static void on_instruction(struct builder *builder, fields field) {
    struct script_info *script = builder->script;
    require(builder, builder->block != NO_INDEX &&
                         builder->next_op < builder->plan->blocks.items[builder->block].end_op);
    uint32_t index = builder->next_op++;
    const struct operation *op = &builder->plan->ops.items[index];
    require(builder, text_equal(plan_text(builder->plan, op->opcode), field[0].text));
    uint32_t hop = map_get(&builder->hop_of_id, (uint64_t)field[1].integer);
    struct location location = place_at(builder, field + 2);
    /* Code generation compiles copies of the hops, which keep their lines but not their file. */
    struct location block = script->links.items[builder->block_link].location;
    if (!location.first && field[3].integer >= block.first && field[4].integer <= block.last)
        location = place_of(builder, block.file, field[3].integer, field[4].integer);
    if (hop != NO_INDEX) {
        struct script_hop *behind = &script->hops.items[hop];
        location = behind->location.first ? behind->location : location;
        if (behind->instruction == NO_INDEX || !op_is_bookkeeping(op))
            behind->instruction = index;
    }
    struct script_link *link = script_add_link(script, op->line, location);
    link->item = hop;
    link->statement = statement_in(builder, 5);
}

static void on_stated(struct builder *builder, fields field) {
    (void)field;
    require(builder, derive_stated_fact(builder->script, builder->record));
}

static void on_unsized(struct builder *builder, fields field) {
    (void)field;
    require(builder, builder->block != NO_INDEX && builder->script->links.count);
    VEC_LAST(builder->script->links).estimate = UNKNOWN;
}

/* `types` has a field_type for each field. A later probe may add fields, and records. */
static const struct record_kind {
    const char *keyword, *types;
    void (*add)(struct builder *builder, fields field);
} kinds[] = {
    {"instruction", "siiii", on_instruction},
    {"hop", "isswiiiiiiii", on_hop},
    {"input", "si", on_input},
    {"literal", "ssw", on_literal},
    {"assigns", "is", on_assignment},
    {"statement", "iiiiii", on_statement},
    {"line", "s", on_line},
    {"block", "wiii", on_block},
    {"reads", "ss", on_file_access},
    {"writes", "ss", on_file_access},
    {"function", "siii", on_function},
    {"parameter", "swws", on_parameter},
    {"result", "swws", on_parameter},
    {"systemds", "s", on_systemds},
    {"machine", "wii", on_machine},
    {"cluster", "iii", on_cluster},
    {"config", "si", on_config},
    {"file", "ws", on_file},
    {"data", "swsii", on_data},
    {"layout", "ssssssiiiiii", on_layout},
    {"counted", "iis", on_counted},
    {"mistake", "iis", on_mistake},
    {"stated", "wii", on_stated},
    {"unsized", "", on_unsized},
};

static void add_record(struct builder *builder, const struct script_entry *record) {
    const struct record_kind *kind = kinds;
    while (kind < kinds + COUNT_OF(kinds) && !text_equal(kind->keyword, record->keyword))
        kind++;
    if (kind == kinds + COUNT_OF(kinds))
        return;
    builder->record = record;
    for (uint32_t at = 0; kind->types[at]; at++)
        if (at >= record->field_count ||
            (char)builder->script->fields.items[record->first_field + at].type != kind->types[at])
            refuse(builder, "has the wrong fields");
    kind->add(builder, &builder->script->fields.items[record->first_field]);
}

static void link_hop_plan(struct builder *builder) {
    struct script_info *script = builder->script;
    const struct plan *plan = script->hop_plan;
    VEC_EACH (op, plan->ops) {
        const struct hop *printed = op_hop(plan, op);
        uint32_t hop = printed ? map_get(&builder->hop_of_id, printed->id) : NO_INDEX;
        if (hop == NO_INDEX)
            continue;
        script->hops.items[hop].op = VEC_INDEX(plan->ops, op);
        script_add_link(script, op->line, script->hops.items[hop].location)->item = hop;
    }
    VEC_EACH (block, plan->blocks) {
        const struct script_link *owner =
            script_link_at(plan, plan->functions.items[block->function].line);
        if (owner && block->line)
            script_add_link(
                script, block->line,
                place_of(builder, owner->location.file, block->first_line, block->last_line));
    }
}

/* The first probes told no statements. Then each hop's own lines stand for one, and a hop from
 * another file than its block's was inlined where its result is read. */
static void make_statements(struct script_info *script, struct arena *scratch) {
    uint32_t *caller = arena_indices(scratch, script->hops.count);
    for (uint32_t at = script->hops.count; at-- > 0;) {
        struct script_hop *hop = &script->hops.items[at];
        const struct plan *plan = script->runtime_plan;
        const struct block *block = &plan->blocks.items[hop->block];
        const struct signature *owner = script_signature(plan, block->function);
        uint32_t file = owner ? owner->location.file : 0, reader = caller[at];
        if (hop->location.first) {
            hop->statement = script->statements.count;
            VEC_PUSH(
                script->arena, script->statements,
                (struct statement){hop->location, hop->location.file == file ? NO_INDEX : reader});
            reader = hop->location.file == file ? hop->statement : reader;
            enum op_class op_class =
                hop->op == NO_INDEX ? OP_LOAD : op_class_of(&script->hop_plan->ops.items[hop->op]);
            hop->first_assignment = script->assignments.count;
            hop->assignment_count =
                op_class != OP_LOAD && op_class != OP_WRITE && op_class != OP_PRINT;
            VEC_PUSH(script->arena, script->assignments,
                     (struct assignment){hop->statement, hop->name});
        }
        VEC_RANGE (input, script->inputs, hop->first_input, hop->first_input + hop->input_count)
            if (input->hop != NO_INDEX)
                caller[input->hop] = reader;
    }
}

void script_derive(struct script_info *script, const struct diagnostics *diagnostics) {
    *script = (struct script_info){
        .arena = script->arena,
        .entries = script->entries,
        .fields = script->fields,
        .hop_plan = script->hop_plan,
        .runtime_plan = script->runtime_plan,
        .measured = script->measured,
        .systemds = "",
        .machine.mode = "",
    };
    struct arena *scratch = arena_child(script->arena);
    struct builder builder = {script, diagnostics, .plan = script->runtime_plan,
                              .hop_of_id.arena = scratch, .block = NO_INDEX};
    VEC_EACH (record, script->entries)
        add_record(&builder, record);
    if (!script->files.count)
        refuse_at(diagnostics, 0, "the script's own lines are missing; compile it again");
    if (script->runtime_plan)
        script->runtime_plan->script = script;
    if (script->hop_plan) {
        script->hop_plan->script = script;
        link_hop_plan(&builder);
        if (!script->statements.count)
            make_statements(script, scratch);
        python_derive(script, diagnostics);
    }
    arena_destroy(scratch);
}
