/* From the probe's records to what they say. Functions, blocks and instructions come in the order
 * of the runtime plan; hops have the ids of the hop plan. */
#include "ir/entry_reader.h"
#include "ir/python_program.h"

/* A field that the first probes lacked; NULL without it. */
static fields later_field(const struct entry_reader *reader, uint32_t at, enum field_type type) {
    fields first = &reader->script->fields.items[reader->entry->first_field];
    return at < reader->entry->field_count && first[at].type == type ? &first[at] : NULL;
}

static uint32_t statement_in(const struct entry_reader *reader, uint32_t at) {
    fields field = later_field(reader, at, FIELD_INTEGER);
    if (!field || field->integer < 0)
        return NO_INDEX;
    entry_fits(reader, field->integer < reader->script->statements.count);
    return (uint32_t)field->integer;
}

static uint32_t column_in(const struct entry_reader *reader, uint32_t at) {
    fields field = later_field(reader, at, FIELD_INTEGER);
    return field && field->integer > 0 && field->integer < NO_INDEX ? (uint32_t)field->integer : 0;
}

static enum data_type data_type_named(const char *word) {
    for (unsigned type = DATA_SCALAR; type < DATA_TYPE_COUNT; type++)
        if (text_equal(word, data_type_name(type)))
            return type;
    return DATA_UNKNOWN;
}

static void on_systemds(struct entry_reader *reader, fields field) {
    reader->script->systemds = field[0].text;
}

static void on_machine(struct entry_reader *reader, fields field) {
    reader->script->machine = (struct machine){field[0].text, field[1].integer, field[2].integer};
}

static void on_cluster(struct entry_reader *reader, fields field) {
    struct machine *machine = &reader->script->machine;
    machine->executors = field[0].integer;
    machine->executor_memory = field[1].integer;
    machine->executor_cores = field[2].integer;
}

static void on_config(struct entry_reader *reader, fields field) {
    reader->script->machine.config = field[0].text;
    reader->script->machine.buffer_percent = field[1].integer;
}

static void on_file(struct entry_reader *reader, fields field) {
    const char *const *kinds = WORD_LIST("script", "sourced", "builtin");
    struct script_file file = {field[1].text, entry_choice(reader, field, kinds)};
    entry_fits(reader, (file.kind == FILE_SCRIPT) == !reader->script->files.count);
    VEC_PUSH(reader->arena, reader->script->files, file);
}

static void on_line(struct entry_reader *reader, fields field) {
    entry_fits(reader, reader->script->files.count);
    VEC_PUSH(reader->arena, VEC_LAST(reader->script->files).lines, field[0].text);
}

static void on_data(struct entry_reader *reader, fields field) {
    enum size_origin origin =
        entry_choice(reader, field + 1, WORD_LIST("option", "metadata", "script", "none", "file"));
    VEC_PUSH(reader->arena, reader->script->reads,
             (struct described_read){field[0].text, origin, field[2].text,
                                     one_line_at(reader, field + 3),
                                     .layout = {"", "", "", "", "", ""}, .rows = UNKNOWN,
                                     .cols = UNKNOWN, .nonzeros = UNKNOWN});
}

static void on_layout(struct entry_reader *reader, fields field) {
    entry_fits(reader, reader->script->reads.count);
    struct described_read *read = &VEC_LAST(reader->script->reads);
    read->layout = (struct file_layout){field[0].text,    field[1].text,    field[2].text,
                                        field[3].text,    field[4].text,    field[5].text,
                                        field[6].integer, field[7].integer, field[8].integer};
    read->rows = count_at(field + 9);
    read->cols = count_at(field + 10);
    read->nonzeros = count_at(field + 11);
}

static void on_counted(struct entry_reader *reader, fields field) {
    entry_fits(reader, field[0].integer >= 0 && field[0].integer < reader->script->reads.count &&
                           field[1].integer > 0);
    struct described_read *read = &reader->script->reads.items[field[0].integer];
    read->share_counted = (double)field[1].integer / MILLIONTHS;
    read->column_types = *field[2].text ? field[2].text : NULL;
}

static void on_mistake(struct entry_reader *reader, fields field) {
    VEC_PUSH(reader->arena, reader->script->mistakes,
             (struct mistake){one_line_at(reader, field), field[2].text});
}

static void on_function(struct entry_reader *reader, fields field) {
    struct script_info *script = reader->script;
    struct signature signature = {field[0].text, location_at(reader, field + 1)};
    entry_fits(reader, reader->script->runtime_plan);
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

static void on_parameter(struct entry_reader *reader, fields field) {
    entry_fits(reader, reader->script->signatures.count);
    struct signature *signature = &VEC_LAST(reader->script->signatures);
    parameter_vec *list =
        text_equal(reader->entry->keyword, "result") ? &signature->results : &signature->parameters;
    struct parameter parameter = {field[0].text, data_type_named(field[1].text), field[2].text,
                                  field[3].text};
    VEC_PUSH(reader->arena, *list, parameter);
}

static void on_block(struct entry_reader *reader, fields field) {
    const struct plan *plan = reader->script->runtime_plan;
    entry_fits(reader, plan);
    while (reader->next_block < plan->blocks.count &&
           plan->blocks.items[reader->next_block].kind == BLOCK_ELSE)
        reader->next_block++;
    entry_fits(reader, reader->next_block < plan->blocks.count);
    reader->block = reader->next_block++;
    const struct block *block = &plan->blocks.items[reader->block];
    entry_fits(reader, text_equal(block_kind_name(block->kind), field[0].text));
    reader->next_op = block->first_op;
    reader->block_link = reader->script->links.count;
    fields variable = later_field(reader, 4, FIELD_STRING);
    script_add_link(reader->script, block->line, location_at(reader, field + 1))->variable =
        variable ? variable->text : NULL;
}

static void on_statement(struct entry_reader *reader, fields field) {
    entry_add_statement(reader,
                        (struct statement){location_at(reader, field), statement_in(reader, 3),
                                           count_at(field + 4), count_at(field + 5)});
}

static void on_assignment(struct entry_reader *reader, fields field) {
    struct assignment assignment = {statement_in(reader, 0), field[1].text};
    entry_fits(reader, reader->script->hops.count && assignment.statement != NO_INDEX);
    VEC_LAST(reader->script->hops).assignment_count++;
    VEC_PUSH(reader->arena, reader->script->assignments, assignment);
}

static void on_hop(struct entry_reader *reader, fields field) {
    struct script_info *script = reader->script;
    entry_fits(reader, reader->block != NO_INDEX && field[0].integer >= 0);
    struct script_hop hop = {
        .name = field[2].text,
        .data_type = data_type_named(field[3].text),
        .location = location_at(reader, field + 4),
        .shape = {count_at(field + 7), count_at(field + 8), count_at(field + 9)},
        .result_bytes = count_at(field + 10),
        .total_bytes = count_at(field + 11),
        .statement = statement_in(reader, 12),
        .first_assignment = script->assignments.count,
        .column = column_in(reader, 13),
        .first_input = script->inputs.count,
        .block = reader->block,
        .op = NO_INDEX,
        .instruction = NO_INDEX,
    };
    map_put(&reader->hop_of_id, (uint64_t)field[0].integer, script->hops.count);
    VEC_PUSH(script->arena, script->hops, hop);
}

static void add_input(struct entry_reader *reader, struct hop_input input) {
    entry_fits(reader, reader->script->hops.count);
    VEC_LAST(reader->script->hops).input_count++;
    VEC_PUSH(reader->arena, reader->script->inputs, input);
}

static void on_input(struct entry_reader *reader, fields field) {
    uint32_t hop = map_get(&reader->hop_of_id, (uint64_t)field[1].integer);
    entry_fits(reader, hop != NO_INDEX && hop + 1 < reader->script->hops.count);
    add_input(reader, (struct hop_input){field[0].text, hop, NULL, ""});
}

static void on_literal(struct entry_reader *reader, fields field) {
    add_input(reader, (struct hop_input){field[0].text, NO_INDEX, field[1].text, field[2].text});
}

static void on_file_access(struct entry_reader *reader, fields field) {
    entry_fits(reader, reader->script->hops.count);
    struct script_hop *hop = &VEC_LAST(reader->script->hops);
    hop->path = field[0].text;
    hop->format = field[1].text;
    hop->writes = text_equal(reader->entry->keyword, "writes");
}

static void on_instruction(struct entry_reader *reader, fields field) {
    struct script_info *script = reader->script;
    const struct plan *plan = script->runtime_plan;
    entry_fits(reader, reader->block != NO_INDEX &&
                           reader->next_op < plan->blocks.items[reader->block].end_op);
    uint32_t index = reader->next_op++;
    const struct operation *op = &plan->ops.items[index];
    entry_fits(reader, text_equal(plan_text(plan, op->opcode), field[0].text));
    uint32_t hop = map_get(&reader->hop_of_id, (uint64_t)field[1].integer);
    struct location location = location_at(reader, field + 2);
    /* Code generation compiles copies of the hops, which keep their lines but not their file. */
    struct location block = script->links.items[reader->block_link].location;
    if (!location.first && field[3].integer >= block.first && field[4].integer <= block.last)
        location = entry_location(reader, block.file, field[3].integer, field[4].integer);
    if (hop != NO_INDEX) {
        struct script_hop *behind = &script->hops.items[hop];
        location = behind->location.first ? behind->location : location;
        if (behind->instruction == NO_INDEX || !op_is_bookkeeping(op))
            behind->instruction = index;
    }
    struct script_link *link = script_add_link(script, op->line, location);
    link->item = hop;
    link->statement = statement_in(reader, 5);
}

static void on_stated(struct entry_reader *reader, fields field) {
    (void)field;
    entry_fits(reader, derive_stated_fact(reader->script, reader->entry));
}

static void on_unsized(struct entry_reader *reader, fields field) {
    (void)field;
    entry_fits(reader, reader->block != NO_INDEX && reader->script->links.count);
    VEC_LAST(reader->script->links).estimate = UNKNOWN;
}

/* A later probe may add entries, which are skipped. */
static const struct entry_form forms[] = {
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
    {NULL},
};

static void link_hop_plan(struct entry_reader *reader) {
    struct script_info *script = reader->script;
    const struct plan *plan = script->hop_plan;
    VEC_EACH (op, plan->ops) {
        const struct hop *printed = op_hop(plan, op);
        uint32_t hop = printed ? map_get(&reader->hop_of_id, printed->id) : NO_INDEX;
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
                entry_location(reader, owner->location.file, block->first_line, block->last_line));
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
    struct entry_reader reader = {script->arena, script, diagnostics, .hop_of_id.arena = scratch,
                                  .block = NO_INDEX};
    VEC_EACH (entry, script->entries)
        take_entry(&reader, script, entry, forms);
    if (!script->files.count)
        refuse_at(diagnostics, 0, "the script's own lines are missing; compile it again");
    if (script->runtime_plan)
        script->runtime_plan->script = script;
    if (script->hop_plan) {
        script->hop_plan->script = script;
        link_hop_plan(&reader);
        if (!script->statements.count)
            make_statements(script, scratch);
        python_derive(script, diagnostics);
    }
    arena_destroy(scratch);
}
