#include "ir/plan_builder.h"

/* Room for this many names and operands spares most recompiled blocks any growing. */
#define USUAL_BLOCK 64U

void builder_init(struct plan_builder *builder, struct arena *arena, struct arena *scratch,
                  struct diagnostics *diagnostics) {
    static const char *const value_types[] = {"", "STRING", "FP64", "INT64", "BOOLEAN"};
    struct plan *plan = NEW(arena, struct plan);
    *builder = (struct plan_builder){arena,
                                     scratch,
                                     diagnostics,
                                     plan,
                                     .function = NO_INDEX,
                                     .block = NO_INDEX,
                                     .last_closed = NO_INDEX,
                                     .words = writer_to_memory(scratch),
                                     .shape_keys = symbols_create(scratch),
                                     .endings = symbols_create(scratch),
                                     .hops_by_id.arena = scratch};
    symbols_init_for(&plan->symbols, arena, USUAL_BLOCK);
    plan->arena = arena;
    plan->main = NO_INDEX;
    plan->header.cp_size = plan->header.distributed_size = UNKNOWN;
    plan->header.budget_mb.local = plan->header.cores.local = UNKNOWN;
    VEC_RESERVE(arena, plan->operands, USUAL_BLOCK);
    VEC_RESERVE(arena, plan->value_types, 8U);
    VEC_RESERVE(scratch, builder->facts, USUAL_BLOCK);
    VEC_RESERVE(arena, plan->ops, USUAL_BLOCK / 2);
    VEC_PUSH(arena, plan->shapes,
             (struct shape){UNKNOWN, UNKNOWN, UNKNOWN, {UNKNOWN, UNKNOWN}, .block_size_count = 1});
    VEC_PUSH(arena, plan->estimates, (struct estimate){UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, false});
    for (size_t at = 0; at < COUNT_OF(value_types); at++)
        VEC_PUSH(arena, plan->value_types, symbols_add(&plan->symbols, value_types[at]));
}

void build_title(struct plan_builder *builder, struct span mode) {
    builder->plan->header.title_line = builder->line;
    builder->plan->header.mode = builder_intern(builder, mode);
}

/* Takes the number up to the next slash off the front of `figures`. */
static int64_t next_figure(struct span *figures) {
    const char *slash = memchr(figures->text, '/', figures->length), *end = span_end(*figures);
    int64_t value;
    bool known = parse_integer(figures->text, strspn(figures->text, DECIMAL_DIGITS), &value);
    *figures = span_between(slash ? slash + 1 : end, end);
    return known ? value : UNKNOWN;
}

void build_resources(struct plan_builder *builder, struct resources *resources,
                     struct span figures) {
    *resources = (struct resources){.line = builder->line, .local = next_figure(&figures)};
    while (figures.length && resources->remote_count < MAX_REMOTE_FIGURES)
        resources->remote[resources->remote_count++] = next_figure(&figures);
}

void build_program_size(struct plan_builder *builder, struct span label, struct span sizes) {
    struct plan_header *header = &builder->plan->header;
    header->distributed_label = builder_intern(builder, label);
    header->cp_size = next_figure(&sizes);
    header->distributed_size = next_figure(&sizes);
}

void build_word(struct plan_builder *builder, struct span word) {
    write_bytes(builder->words, word.text, word.length);
}

symbol builder_take_words(struct plan_builder *builder) {
    const char *words = writer_text(builder->words);
    builder->words->length = 0;
    return symbols_add(&builder->plan->symbols, words + (*words == ' '));
}

bool build_call_tree_entry(struct plan_builder *builder, uint32_t depth, bool recursive) {
    struct plan *plan = builder->plan;
    symbol key = builder_take_words(builder);
    if (depth > (plan->call_tree.count ? VEC_LAST(plan->call_tree).depth + 1 : 0))
        return false;
    /* `function` holds the key until builder_finish(). */
    VEC_PUSH(builder->arena, plan->call_tree,
             (struct call_tree_entry){builder->line, key, depth, recursive});
    return true;
}

static uint32_t add_function(struct plan_builder *builder, struct function function) {
    struct plan *plan = builder->plan;
    const char *name = plan_text(plan, function.key);
    for (const char *colons; (colons = strstr(name, "::"));)
        name = colons + 2;
    function.name = symbols_add(&plan->symbols, name);
    function.first_block = function.end_block = plan->blocks.count;
    function.first_op = function.end_op = plan->ops.count;
    VEC_PUSH(builder->arena, plan->functions, function);
    return plan->functions.count - 1;
}

/* With an empty body, the exit instruction follows the predicate directly. It frees script
 * variables, while the predicate's own rmvar frees what the predicate computed. */
static void split_exit_from_predicate(struct plan *plan, struct block *block) {
    struct operation *last = &plan->ops.items[block->end_op - 1];
    if (op_class_of(last) != OP_FREE)
        return;
    EACH_OPERAND (operand, plan, last) {
        if (operand->role == ROLE_INPUT && operand->source == NO_INDEX) {
            last->flags |= OPERATION_EXIT;
            block->end_exit = block->end_op;
            block->first_exit = --block->end_op;
            return;
        }
    }
}

static void close_block(struct plan_builder *builder) {
    struct plan *plan = builder->plan;
    struct block *block = &plan->blocks.items[builder->block];
    block->end = plan->blocks.count;
    if (block->first_exit == block->end_exit)
        block->first_exit = block->end_exit = plan->ops.count;
    bool is_control = block->kind != BLOCK_GENERIC && block->kind != BLOCK_PREDICATE;
    if (is_control && block->end == builder->block + 1 && block->end_op > block->first_op)
        split_exit_from_predicate(plan, block);
    builder->last_closed = builder->block;
    builder->block = block->parent;
}

static void close_implicit_block(struct plan_builder *builder) {
    if (builder->block != NO_INDEX && builder->plan->blocks.items[builder->block].implicit)
        close_block(builder);
}

void build_function_end(struct plan_builder *builder) {
    if (builder->function == NO_INDEX)
        return;
    while (builder->block != NO_INDEX)
        close_block(builder);
    struct function *function = &builder->plan->functions.items[builder->function];
    function->end_block = builder->plan->blocks.count;
    function->end_op = builder->plan->ops.count;
    /* Now, while they are in the cache. */
    function->counts = count_operations(builder->plan, function->first_op, function->end_op);
    builder->function = builder->last_closed = NO_INDEX;
}

void build_function(struct plan_builder *builder, struct function traits) {
    build_function_end(builder);
    traits.line = builder->line;
    builder->function = add_function(builder, traits);
}

static void name_main(struct plan *plan, uint32_t function) {
    plan->main = function;
    plan->functions.items[function].key = symbols_add(&plan->symbols, "MAIN");
    plan->functions.items[function].name = symbols_add(&plan->symbols, "main");
}

void build_main(struct plan_builder *builder) {
    build_function(builder, (struct function){0});
    name_main(builder->plan, builder->function);
}

static void open_block(struct plan_builder *builder, struct block block) {
    struct plan *plan = builder->plan;
    if (builder->function == NO_INDEX) {
        const char *key =
            plan->is_recompiled && !plan->functions.count
                ? "MAIN"
                : arena_format(builder->scratch, "(unnamed, at line %u)", builder->line);
        build_function(
            builder, (struct function){.key = symbols_add(&plan->symbols, key), .implicit = true});
    }
    block.line = builder->line;
    block.function = builder->function;
    block.parent = builder->block;
    block.first_op = block.end_op = block.first_exit = block.end_exit = plan->ops.count;
    block.loop_depth = block_is_loop(&block);
    if (block.parent != NO_INDEX) {
        block.depth = plan->blocks.items[block.parent].depth + 1;
        block.loop_depth += plan->blocks.items[block.parent].loop_depth;
    }
    if (block.depth > MAX_NESTING)
        refuse_at(builder->diagnostics, builder->line,
                  "blocks nest deeper than the limit of %d levels", MAX_NESTING);
    builder->block = plan->blocks.count;
    VEC_PUSH(builder->arena, plan->blocks, block);
}

/* A fragment may start at an ELSE: it gets an IF that is never printed. */
static const struct block *branch_before_else(struct plan_builder *builder) {
    const struct plan *plan = builder->plan;
    uint32_t last = builder->last_closed;
    if (last == NO_INDEX || plan->blocks.items[last].kind != BLOCK_IF ||
        plan->blocks.items[last].parent != builder->block) {
        open_block(builder, (struct block){.kind = BLOCK_IF,
                                           .indent = (uint16_t)builder->indent,
                                           .implicit = true});
        close_block(builder);
    }
    return &plan->blocks.items[builder->last_closed];
}

void build_block(struct plan_builder *builder, struct block traits) {
    close_implicit_block(builder);
    if (traits.kind == BLOCK_ELSE) {
        const struct block *branch = branch_before_else(builder);
        traits.first_line = branch->first_line;
        traits.last_line = branch->last_line;
    }
    traits.indent = (uint16_t)builder->indent;
    open_block(builder, traits);
}

void build_block_end(struct plan_builder *builder) {
    close_implicit_block(builder);
    close_block(builder);
}

static bool belongs_to_open_block(const struct plan_builder *builder) {
    if (builder->block == NO_INDEX)
        return false;
    const struct plan *plan = builder->plan;
    const struct block *block = &plan->blocks.items[builder->block];
    if (block->indent + 1U != builder->indent)
        return false;
    if (builder->block + 1 == plan->blocks.count)
        return true;
    return op_class_of(&builder->op) == OP_FREE &&
           (block->first_exit == block->end_exit || block->end_exit == plan->ops.count);
}

void builder_place(struct plan_builder *builder) {
    if (!belongs_to_open_block(builder)) {
        close_implicit_block(builder);
        uint16_t indent = (uint16_t)(builder->indent - 1);
        if (!belongs_to_open_block(builder))
            open_block(builder, (struct block){.indent = indent, .implicit = true});
    }
    builder->op.block = builder->block;
}

void builder_commit(struct plan_builder *builder) {
    struct plan *plan = builder->plan;
    struct block *block = &plan->blocks.items[builder->block];
    if (builder->block + 1 == plan->blocks.count) {
        block->end_op++;
    } else {
        if (block->first_exit == block->end_exit)
            block->first_exit = plan->ops.count;
        block->end_exit = plan->ops.count + 1;
        builder->op.flags |= OPERATION_EXIT;
    }
    if (builder->ending)
        builder->ended_by.items[builder->ending] = plan->ops.count;
    builder->op.operand_count = builder_operand_count(builder);
    VEC_PUSH(builder->arena, plan->ops, builder->op);
    builder->op.first_operand = plan->operands.count;
}

uint32_t builder_find_ending(struct plan_builder *builder, struct span ending) {
    symbol known = symbols_intern(&builder->endings, ending.text, ending.length);
    while (builder->ended_by.count <= known)
        VEC_PUSH(builder->scratch, builder->ended_by, NO_INDEX);
    builder->ending = builder->ended_by.items[known] == NO_INDEX ? known : 0;
    return builder->ended_by.items[known];
}

void builder_set_shape(struct plan_builder *builder, const int64_t *numbers, uint32_t count) {
    builder->op.shape =
        symbols_intern(&builder->shape_keys, (const char *)numbers, count * sizeof *numbers);
    if (builder->op.shape == builder->plan->shapes.count)
        VEC_PUSH(builder->arena, builder->plan->shapes,
                 (struct shape){.rows = numbers[0],
                                .cols = numbers[1],
                                .block_sizes = {numbers[2], numbers[count - 2]},
                                .block_size_count = (uint8_t)(count - 3),
                                .nonzeros = numbers[count - 1]});
}

void build_unread(struct plan_builder *builder, struct span text, bool elision) {
    /* The plan's own arena may not outlive its packing. */
    const char *copy = span_copy(builder->diagnostics->arena, text);
    builder->words->length = 0;
    VEC_PUSH(builder->arena, builder->plan->unread,
             (struct unread_line){builder->line, copy, elision});
}

void builder_mark_callee(struct plan_builder *builder, uint32_t at, bool has_namespace) {
    struct plan *plan = builder->plan;
    struct operand *callee = builder_operands(builder) + at;
    callee->role = ROLE_CALLEE;
    if (has_namespace) {
        callee[-1].role = ROLE_NAMESPACE;
        write_text(builder->words, plan_text(plan, callee[-1].name));
        write_text(builder->words, "::");
    } else if (!strstr(plan_text(plan, callee->name), "::")) {
        write_text(builder->words, DEFAULT_NAMESPACE "::");
    }
    write_text(builder->words, plan_text(plan, callee->name));
    callee->source = builder_take_words(builder);
    VEC_PUSH(builder->scratch, builder->callees, builder->op.first_operand + at);
}

static uint32_t function_of_key(struct plan_builder *builder, struct map *by_key, symbol key) {
    uint32_t function = map_get(by_key, key);
    if (function == NO_INDEX) {
        function = add_function(builder, (struct function){.key = key, .undefined = true});
        map_put(by_key, key, function);
    }
    return function;
}

static void resolve_calls(struct plan_builder *builder) {
    struct plan *plan = builder->plan;
    struct map by_key = {.arena = builder->scratch};
    for (uint32_t at = plan->functions.count; at-- > 0;)
        if (at != plan->main && !plan->functions.items[at].unoptimized)
            map_put(&by_key, plan->functions.items[at].key, at);
    VEC_EACH (copy, plan->functions) {
        copy->loaded = copy->unoptimized && key_is_builtin(plan_text(plan, copy->key)) &&
                       map_get(&by_key, copy->key) == NO_INDEX;
        copy->unoptimized &= !copy->loaded;
        if (copy->loaded)
            map_put(&by_key, copy->key, VEC_INDEX(plan->functions, copy));
    }
    VEC_EACH (entry, plan->call_tree)
        entry->function = function_of_key(builder, &by_key, entry->function);
    VEC_EACH (at, builder->callees) {
        struct operand *callee = &plan->operands.items[*at];
        callee->source = function_of_key(builder, &by_key, callee->source);
    }
}

struct plan *builder_finish(struct plan_builder *builder) {
    struct plan *plan = builder->plan;
    build_function_end(builder);
    plan->operands.count = builder->op.first_operand;
    if (plan->main == NO_INDEX) {
        bool only_a_body = plan->functions.count == 1 && plan->functions.items[0].implicit &&
                           !plan->header.functions_line;
        name_main(plan,
                  only_a_body ? 0 : add_function(builder, (struct function){.implicit = true}));
    }
    resolve_calls(builder);
    return plan;
}
