/* Stored fingerprints depend on every hash here. Only the dump's own words and numbers go into
 * one, never the value of an enumeration or a row of the opcode table. */
#include "analysis/diff/canonical.h"

#include "analysis/diff/diff.h"
#include "base/hash.h"

/* What is known of a symbol; the hashes are 0 until they are needed. */
struct symbol_facts {
    uint64_t text, word, action;
    uint32_t scope; /* when the variable was last set */
    uint32_t node, output;
    uint16_t writes; /* in that scope */
    bool classified, generated;
};

struct value_builder {
    struct arena *arena;
    const struct plan *plan;
    const char **keys;
    const struct plan_diff *diff; /* whose renames apply, or NULL */
    bool unnamed_calls;
    struct symbol_facts *symbols;
    uint64_t *value_types;
    uint64_t exec_names[EXEC_TYPE_COUNT], data_types[DATA_TYPE_COUNT];
    uint64_t assignment, word_false, word_unknown;
    uint32_t function;
    uint32_t scope, function_scope; /* each block is a new scope */
    index_vec block_nodes;          /* per operation of the current block */
    struct value_graph graph;
};

/* The hashes of one node, while its operands are read. */
struct draft {
    const struct operation *op;
    struct value_node node;
    uint64_t keyed_literals, keyed_words; /* sets: SystemDS prints them from a hash map */
    uint32_t arguments, positional_inputs, outputs;
    uint32_t pending_false;
    symbol previous_word;
    bool saw_second_block_size;
};

static uint64_t text_hash(struct value_builder *builder, symbol name) {
    struct symbol_facts *facts = &builder->symbols[name];
    if (!facts->text)
        facts->text = XXH3_64bits(plan_text(builder->plan, name),
                                  symbol_length(&builder->plan->symbols, name));
    return facts->text;
}

static uint64_t word_hash(struct value_builder *builder, symbol word) {
    struct symbol_facts *facts = &builder->symbols[word];
    if (!facts->word)
        facts->word = hash_text(canonical_word(builder->arena, plan_text(builder->plan, word)));
    return facts->word;
}

static uint64_t action_hash(struct value_builder *builder, symbol opcode) {
    struct symbol_facts *facts = &builder->symbols[opcode];
    if (!facts->action)
        facts->action =
            hash_text(canonical_opcode(builder->arena, plan_text(builder->plan, opcode)));
    return facts->action;
}

/* Under its new name, if it has one. */
static uint64_t variable_hash(struct value_builder *builder, uint32_t function, symbol name,
                              bool as_word) {
    const struct plan_diff *diff = builder->diff;
    uint32_t renamed = diff ? map_get(&diff->rename_of, map_pair(function, name)) : NO_INDEX;
    if (renamed != NO_INDEX)
        return hash_text(plan_text(diff->new.plan, diff->renames.items[renamed].new));
    return (as_word ? word_hash : text_hash)(builder, name);
}

/* In a call, a key is a variable of the callee. */
static uint64_t key_hash(struct value_builder *builder, const struct operation *op, symbol key) {
    return variable_hash(builder, builder->diff ? op_callee(builder->plan, op) : NO_INDEX, key,
                         false);
}

static bool is_generated(struct value_builder *builder, symbol name) {
    struct symbol_facts *facts = &builder->symbols[name];
    if (!facts->classified) {
        facts->classified = true;
        facts->generated = name_counter(plan_text(builder->plan, name)).length > 0;
    }
    return facts->generated;
}

/* A script's variable stands for itself in later blocks; a generated one for its definition. */
static bool is_bound(struct value_builder *builder, symbol name) {
    return builder->symbols[name].scope >=
           (is_generated(builder, name) ? builder->function_scope : builder->scope);
}

static void bind(struct value_builder *builder, symbol name, uint32_t node, uint32_t output) {
    struct symbol_facts *facts = &builder->symbols[name];
    facts->writes = facts->scope == builder->scope ? facts->writes + 1 : 0;
    facts->scope = builder->scope;
    facts->node = node;
    facts->output = output;
}

static struct value_input resolve(struct value_builder *builder, const struct operation *op,
                                  const struct operand *operand) {
    if (operand_is_hop(operand)) {
        uint32_t offset = operand->source - op_block(builder->plan, op)->first_op;
        if (operand->source == NO_INDEX || offset >= builder->block_nodes.count)
            return (struct value_input){.node = NO_INDEX};
        return (struct value_input){.node = builder->block_nodes.items[offset]};
    }
    const struct symbol_facts *facts = &builder->symbols[operand->name];
    /* A TRead gives the value from before the block, even where it is printed after the TWrite. */
    bool sees_block = operand->role == ROLE_INPUT && !(op->flags & OPERATION_IS_HOP);
    if (is_bound(builder, operand->name) && (facts->generated || sees_block))
        return (struct value_input){.node = facts->node, .name = facts->output};
    bool as_word = facts->generated || (operand->key && !operand->data_type);
    return (struct value_input){
        .node = NO_INDEX,
        .name = variable_hash(builder, builder->function, operand->name, as_word)};
}

static void add_input(struct value_builder *builder, struct draft *draft,
                      const struct operand *operand) {
    struct value_input input = resolve(builder, draft->op, operand);
    bool keyed = !operand_is_hop(operand) && operand->key;
    input.slot = keyed ? key_hash(builder, draft->op, operand->key) : draft->positional_inputs++;
    draft->arguments += !keyed;
    VEC_PUSH(builder->arena, builder->graph.inputs, input);
}

static void add_literal(struct value_builder *builder, struct draft *draft,
                        const struct operand *operand) {
    bool names_format = op_class_of(draft->op) == OP_WRITE;
    uint64_t text = (names_format ? word_hash : text_hash)(builder, operand->name);
    uint64_t type = builder->value_types[operand->value_type];
    if (operand->key)
        draft->keyed_literals += HASH(key_hash(builder, draft->op, operand->key), text, type);
    else
        draft->node.literals = HASH(draft->node.literals, draft->arguments++, text, type);
}

/* Releases append flags that are off by default, so a final "false" equals none. */
static void add_word(struct value_builder *builder, struct draft *draft, uint64_t word) {
    if (word == builder->word_false) {
        draft->pending_false++;
        return;
    }
    draft->node.words = HASH(draft->node.words, draft->pending_false, word);
    draft->pending_false = 0;
}

/* SystemML prints the block size twice. */
static bool is_second_block_size(const struct plan *plan, const struct draft *draft, symbol word) {
    const struct shape *shape = op_shape(plan, draft->op);
    int64_t number;
    return shape->block_size_count == 2 && !draft->saw_second_block_size &&
           word == draft->previous_word &&
           parse_integer(plan_text(plan, word), symbol_length(&plan->symbols, word), &number) &&
           number == shape->block_sizes[1];
}

/* Words that say again what the operands or the shape say, or only how a release stores data. */
static bool is_redundant_option(struct value_builder *builder, const struct draft *draft,
                                const struct operand *operand) {
    const char *text = plan_text(builder->plan, operand->name);
    if (op_info(draft->op)->layout == LAYOUT_CALL && builder->unnamed_calls)
        return true;
    if (op_has(draft->op, OPCODE_COUNTS_RESULTS) && !op_hop(builder->plan, draft->op))
        return text_equal(text, "1"); /* the number of results */
    switch (op_class_of(draft->op)) {
    case OP_COPY:
    case OP_MOVE:
        return true;
    case OP_CALL:
        return !operand->key &&
               (is_digit(*text) || text_equal(text, "true") || text_equal(text, "false"));
    case OP_DECLARE:
        return is_digit(text[*text == '-']);
    case OP_WRITE:
        return word_hash(builder, operand->name) == builder->word_unknown;
    default:
        return option_is_volatile(builder->plan, draft->op, operand);
    }
}

static void add_option(struct value_builder *builder, struct draft *draft,
                       const struct operand *operand) {
    if (is_redundant_option(builder, draft, operand))
        return;
    uint64_t word = word_hash(builder, operand->name);
    if (operand->key)
        draft->keyed_words += HASH(text_hash(builder, operand->key), word);
    else if (is_second_block_size(builder->plan, draft, operand->name))
        draft->saw_second_block_size = true;
    else
        add_word(builder, draft, word);
    draft->previous_word = operand->name;
}

static void add_callee(struct value_builder *builder, struct draft *draft,
                       const struct operand *operand) {
    if (builder->unnamed_calls)
        return;
    uint64_t callee = operand->source == NO_INDEX
                          ? text_hash(builder, operand->name)
                          : function_key_hash(builder->keys[operand->source]);
    draft->keyed_words += HASH(text_hash(builder, operand->key), callee);
}

/* An untyped name hashes as the word that it would be under an opcode without a table row. */
static void add_output(struct value_builder *builder, struct draft *draft,
                       const struct operand *operand) {
    bind(builder, operand->name, builder->graph.nodes.count, draft->outputs++);
    const struct symbol_facts *facts = &builder->symbols[operand->name];
    if (is_generated(builder, operand->name)) {
        add_word(builder, draft, builder->data_types[operand->data_type]);
        return;
    }
    add_word(builder, draft, variable_hash(builder, builder->function, operand->name, false));
    if (facts->writes) /* from, to and step all go to __pred */
        add_word(builder, draft, facts->writes);
}

/* A generated name is a variable wherever it stands. An untyped key=value does not say whether it
 * names one, and the parser's guess may depend on the order of functions: all count as inputs. */
static enum operand_role role_of(struct value_builder *builder, const struct operand *operand) {
    bool is_guess = operand->role == ROLE_OPTION || operand->role == ROLE_LITERAL;
    if (is_guess && operand->key && !operand->data_type)
        return ROLE_INPUT;
    if (operand->role != ROLE_OPTION || !is_generated(builder, operand->name))
        return operand->role;
    return is_bound(builder, operand->name) ? ROLE_INPUT : ROLE_OUTPUT;
}

static void add_operands(struct value_builder *builder, struct draft *draft) {
    /* Inputs first: an operation may overwrite what it reads. */
    draft->node.first_input = builder->graph.inputs.count;
    EACH_OPERAND (operand, builder->plan, draft->op) {
        enum operand_role role = role_of(builder, operand);
        if (role == ROLE_INPUT)
            add_input(builder, draft, operand);
        else if (role == ROLE_LITERAL)
            add_literal(builder, draft, operand);
    }
    EACH_OPERAND (operand, builder->plan, draft->op) {
        enum operand_role role = role_of(builder, operand);
        if (role == ROLE_OUTPUT)
            add_output(builder, draft, operand);
        else if (role == ROLE_CALLEE)
            add_callee(builder, draft, operand);
        else if (role == ROLE_OPTION && operand->name) /* pastes gain and lose trailing spaces */
            add_option(builder, draft, operand);
        else if (role == ROLE_LABEL || role == ROLE_FIELD || role == ROLE_STEP)
            add_word(builder, draft,
                     variable_hash(builder, builder->function, operand->name, true));
    }
    draft->node.end_input = builder->graph.inputs.count;
    draft->node.literals += draft->keyed_literals;
    draft->node.words += draft->keyed_words;
}

/* Releases disagree on whether a scalar is 0 x 0 or of unknown size. */
static uint64_t size_hash(const struct shape *shape) {
    if (shape->rows <= 0 && shape->cols <= 0)
        return 0;
    return HASH((uint64_t)shape->rows, (uint64_t)shape->cols, (uint64_t)shape->nonzeros);
}

static uint64_t placement_hash(const struct value_builder *builder, const struct operation *op) {
    uint64_t marks = (op->flags & OPERATION_REBLOCK ? 1U : 0) |
                     (op->flags & OPERATION_CHECKPOINT ? 2U : 0) |
                     (op->flags & OPERATION_FOUT ? 4U : 0) | (op->flags & OPERATION_LOUT ? 8U : 0);
    return builder->exec_names[op->exec] + marks;
}

static bool is_copy(const struct operation *op) {
    return op_class_of(op) == OP_COPY || op_class_of(op) == OP_MOVE;
}

static uint32_t add_node(struct value_builder *builder, uint32_t index) {
    struct value_graph *graph = &builder->graph;
    const struct operation *op = &builder->plan->ops.items[index];
    struct draft draft = {.op = op, .node.op = index};
    struct value_node *node = &draft.node;
    node->action = is_copy(op) ? builder->assignment : action_hash(builder, op->opcode);
    add_operands(builder, &draft);
    node->size = is_copy(op) ? 0 : size_hash(op_shape(builder->plan, op));
    node->placement = placement_hash(builder, op);
    uint64_t inputs = 0;
    VEC_RANGE (input, graph->inputs, node->first_input, node->end_input)
        inputs += HASH(input->slot, input->name,
                       input->node == NO_INDEX ? 0 : graph->nodes.items[input->node].value);
    node->value =
        HASH(node->action, node->literals, node->words, node->size, node->placement, inputs);
    VEC_PUSH(builder->arena, graph->nodes, *node);
    return graph->nodes.count - 1;
}

/* Whether it declares a temporary, or copies a value to a generated name. */
static bool only_names_temporary(struct value_builder *builder, const struct operation *op) {
    const struct plan *plan = builder->plan;
    if (op_class_of(op) == OP_DECLARE) {
        const struct operand *temporary = op_operand(plan, op, ROLE_OPTION);
        return !temporary || word_hash(builder, temporary->name) != builder->word_false;
    }
    if (!is_copy(op))
        return false;
    const struct operand *from = op_operand(plan, op, ROLE_INPUT);
    const struct operand *to = op_operand(plan, op, ROLE_OUTPUT);
    if (!from || !to || !is_generated(builder, to->name) || !is_bound(builder, from->name))
        return false;
    bind(builder, to->name, builder->symbols[from->name].node, builder->symbols[from->name].output);
    return true;
}

static void add_block(struct value_builder *builder, const struct block *block) {
    struct value_graph *graph = &builder->graph;
    struct value_block added = {.first_node = graph->nodes.count};
    builder->scope++;
    builder->block_nodes.count = 0;
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        const struct operation *op = &builder->plan->ops.items[at];
        bool skipped = op_class_of(op) == OP_FREE || only_names_temporary(builder, op);
        uint32_t node = skipped ? NO_INDEX : add_node(builder, at);
        if (op->flags & OPERATION_IS_HOP)
            VEC_PUSH(builder->arena, builder->block_nodes, node);
    }
    added.end_node = graph->nodes.count;
    VEC_PUSH(builder->arena, graph->blocks, added);
}

/* Fills in `uses`, and returns the hash of all nodes with theirs. */
static uint64_t trace_uses(struct value_graph *graph) {
    uint64_t all = 0;
    for (uint32_t at = graph->nodes.count; at-- > 0;) {
        const struct value_node *node = &graph->nodes.items[at];
        uint64_t whole = HASH(node->value, node->uses);
        VEC_RANGE (input, graph->inputs, node->first_input, node->end_input)
            if (input->node != NO_INDEX)
                graph->nodes.items[input->node].uses += HASH(whole, input->slot);
        all += whole;
    }
    return all;
}

static uint64_t hash_siblings(struct value_graph *graph, uint32_t first, uint32_t end) {
    uint64_t sequence = 0;
    for (uint32_t at = first; at < end; at = graph->plan->blocks.items[at].end) {
        const struct block *block = &graph->plan->blocks.items[at];
        struct value_block *hashed = &graph->blocks.items[at - graph->function->first_block];
        uint64_t values = 0, children = hash_siblings(graph, at + 1, block->end);
        for (uint32_t node = hashed->first_node; node < hashed->end_node; node++)
            values += graph->nodes.items[node].value;
        bool generic = block->kind == BLOCK_GENERIC;
        if ((generic || block->kind == BLOCK_ELSE) && !values && !children)
            continue;
        /* Only some releases print the flags of loops. */
        hashed->hash = HASH(hash_text(block_kind_name(block->kind)),
                            generic && block->recompile == STATED_TRUE, values, children);
        sequence = HASH(sequence, hashed->hash);
    }
    return sequence;
}

const struct value_graph *value_graph_of(struct canonical_plan *canonical, uint32_t function) {
    struct value_builder *builder = canonical->builder;
    struct value_graph *graph = &builder->graph;
    const struct function *source = &builder->plan->functions.items[function];
    builder->function = function;
    graph->function = source;
    graph->nodes.count = graph->inputs.count = graph->blocks.count = 0;
    builder->function_scope = builder->scope + 1;
    for (uint32_t at = source->first_block; at < source->end_block; at++)
        add_block(builder, &builder->plan->blocks.items[at]);
    uint64_t structure = hash_siblings(graph, source->first_block, source->end_block);
    uint64_t flow = trace_uses(graph);
    graph->hash = HASH(structure, flow, source->recompile == STATED_TRUE);
    return graph;
}

static struct value_builder *builder_create(struct arena *arena, const struct plan *plan,
                                            bool unnamed_calls) {
    struct value_builder *builder =
        NEW_WITH(arena, struct value_builder, arena, plan, canonical_function_keys(arena, plan),
                 .unnamed_calls = unnamed_calls, .graph.plan = plan, .assignment = hash_text("="),
                 .word_false = hash_text("false"), .word_unknown = hash_text("-1"),
                 .symbols = NEW_ARRAY(arena, struct symbol_facts, plan->symbols.entries.count),
                 .value_types = NEW_ARRAY(arena, uint64_t, plan->value_types.count));
    for (uint32_t at = 0; at < plan->value_types.count; at++)
        builder->value_types[at] =
            hash_text(canonical_value_type(plan_text(plan, plan->value_types.items[at])));
    for (unsigned exec = 0; exec < EXEC_TYPE_COUNT; exec++)
        builder->exec_names[exec] = hash_text(exec_name(exec));
    for (unsigned type = 0; type < DATA_TYPE_COUNT; type++)
        builder->data_types[type] = hash_text(data_type_name(type));
    return builder;
}

bool has_unnamed_calls(const struct plan *plan) {
    if (!plan->is_hops)
        return false;
    VEC_EACH (op, plan->ops)
        if (op_info(op)->layout == LAYOUT_CALL && !op_operand(plan, op, ROLE_CALLEE) &&
            !op_operand(plan, op, ROLE_OPTION))
            return true;
    return false;
}

static uint64_t hash_call_tree(struct arena *arena, const struct canonical_plan *canonical) {
    const struct call_graph *calls = call_graph_of(arena, canonical->plan, NULL, 0);
    uint64_t edges = 0;
    VEC_EACH (edge, calls->edges)
        edges += HASH(function_key_hash(canonical->keys[edge->caller]),
                      function_key_hash(canonical->keys[edge->callee]));
    return edges;
}

static uint64_t hash_functions(struct canonical_plan *canonical) {
    uint64_t all = 0;
    for (uint32_t at = 0; at < canonical->plan->functions.count; at++) {
        const struct function *function = &canonical->plan->functions.items[at];
        /* Its name in the script says all about a function that eval() loads. */
        if (function_is_compared(function) && !function->loaded)
            all +=
                HASH(function_key_hash(canonical->keys[at]), value_graph_of(canonical, at)->hash);
    }
    return all;
}

struct canonical_plan *canonical_plan_of(struct arena *arena, const struct plan *plan,
                                         bool unnamed_calls) {
    struct value_builder *builder = builder_create(arena, plan, unnamed_calls);
    struct canonical_plan *canonical =
        NEW_WITH(arena, struct canonical_plan, plan, builder->keys, .builder = builder);
    uint64_t calls = unnamed_calls ? hash_call_tree(arena, canonical) : 0;
    canonical->hash = HASH(plan->is_hops, hash_functions(canonical), calls);
    return canonical;
}

void canonical_rename(struct canonical_plan *canonical, const struct plan_diff *diff) {
    canonical->builder->diff = diff;
}

bool unoptimized_copies_differ(struct canonical_plan *old, struct canonical_plan *new) {
    struct map by_key = {old->builder->arena};
    for (uint32_t at = 0; at < old->plan->functions.count; at++)
        if (old->plan->functions.items[at].unoptimized)
            map_put(&by_key, function_key_hash(old->keys[at]), at);
    for (uint32_t at = 0; at < new->plan->functions.count; at++) {
        uint32_t partner = map_get(&by_key, function_key_hash(new->keys[at]));
        if (partner != NO_INDEX && new->plan->functions.items[at].unoptimized &&
            value_graph_of(old, partner)->hash != value_graph_of(new, at)->hash)
            return true;
    }
    return false;
}

const char *plan_fingerprint(struct arena *arena, const struct plan *plan) {
    struct arena *scratch = arena_child(arena);
    struct canonical_plan *canonical = canonical_plan_of(scratch, plan, has_unnamed_calls(plan));
    const char *text = arena_format(arena, "v1:%016" PRIx64, canonical->hash);
    arena_destroy(scratch);
    return text;
}
