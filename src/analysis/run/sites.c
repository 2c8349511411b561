#include "analysis/run/sites.h"

#include "base/map.h"
#include "base/text.h"

#define SEVERAL (NO_INDEX - 1)
#define MINOR_SHARE 0.1

/* A run's operations by what a heavy hitter would call them. */
struct entry {
    struct model *model;
    uint32_t op;
    uint32_t next;
};

struct site_finder {
    struct arena *arena;
    struct model *model;
    const struct call_graph *calls;
    const struct repeats *repeats;
    bool ended_early;
    uint32_t *functions;         /* per symbol of the plan: the one of that name, or SEVERAL */
    const struct hitter **timed; /* per function of the plan, or NULL */
    struct symbols names;
    index_vec planned, recompiled; /* per name: its first entry */
    VEC(struct entry) entries;
};

/* The hitter that a search is for. */
struct search {
    struct site_finder *finder;
    const struct hitter *hitter;
    site_vec sites;
};

enum match { MATCH_NONE, MATCH_REPLANNED, MATCH_EXACT };

/* Functions and opcodes may share a name. */
static symbol function_name(struct site_finder *finder, const char *name) {
    return symbols_add(&finder->names, arena_format(finder->arena, "%s()", name));
}

static void add_entry(struct site_finder *finder, index_vec *heads, symbol name,
                      struct model *model, uint32_t op) {
    while (heads->count <= name)
        VEC_PUSH(finder->arena, *heads, NO_INDEX);
    VEC_PUSH(finder->arena, finder->entries, (struct entry){model, op, heads->items[name]});
    heads->items[name] = finder->entries.count - 1;
}

static void add_calls(struct site_finder *finder, index_vec *heads, struct model *model,
                      uint32_t op, symbol *names) {
    const struct plan *plan = model->plan;
    EACH_OPERAND (operand, plan, &plan->ops.items[op]) {
        if (operand->role != ROLE_CALLEE || operand->source == NO_INDEX)
            continue;
        symbol name = plan->functions.items[operand->source].name;
        if (!names[operand->source])
            names[operand->source] = function_name(finder, plan_text(plan, name));
        add_entry(finder, heads, names[operand->source], model, op);
    }
}

/* A hop only flags the reblock and the checkpoint that follow it. */
static unsigned hop_flag_for(const struct opcode *opcode) {
    return opcode->op_class == OP_REBLOCK           ? OPERATION_REBLOCK
           : opcode_has(opcode, OPCODE_CHECKPOINTS) ? OPERATION_CHECKPOINT
                                                    : 0;
}

static void add_flagged(struct site_finder *finder, index_vec *heads, struct model *model,
                        uint32_t op) {
    const struct plan *plan = model->plan;
    for (const struct opcode *row = opcode_table; row < opcode_table + opcode_count; row++)
        if (plan->ops.items[op].flags & hop_flag_for(row))
            add_entry(finder, heads, symbols_add(&finder->names, row->name), model, op);
}

/* Backwards, so that each list is in the dump's order. */
static void index_plan(struct site_finder *finder, index_vec *heads, struct model *model) {
    const struct plan *plan = model->plan;
    struct arena *scratch = arena_child(finder->arena);
    symbol *opcodes = NEW_ARRAY(scratch, symbol, plan->symbols.entries.count);
    symbol *callees = NEW_ARRAY(scratch, symbol, plan->functions.count);
    for (uint32_t at = plan->ops.count; at-- > 0;) {
        const struct operation *op = &plan->ops.items[at];
        if (op->exec == EXEC_NONE ||
            plan->functions.items[plan->blocks.items[op->block].function].unoptimized)
            continue;
        if (!opcodes[op->opcode])
            opcodes[op->opcode] = symbols_add(&finder->names, op_local_opcode(plan, op));
        add_entry(finder, heads, opcodes[op->opcode], model, at);
        if (op_class_of(op) == OP_CALL)
            add_calls(finder, heads, model, at, callees);
        if (op->flags & (OPERATION_REBLOCK | OPERATION_CHECKPOINT))
            add_flagged(finder, heads, model, at);
    }
    arena_destroy(scratch);
}

static void index_functions(struct site_finder *finder, const struct hitters *hitters) {
    const struct plan *plan = model_plan(finder->model);
    finder->functions = arena_indices(finder->arena, plan->symbols.entries.count);
    for (uint32_t at = 0; at < plan->functions.count; at++) {
        const struct function *function = &plan->functions.items[at];
        uint32_t *slot = &finder->functions[function->name];
        if (at != plan->main && !function->unoptimized)
            *slot = *slot == NO_INDEX ? at : SEVERAL;
    }
    finder->timed = NEW_ARRAY(finder->arena, const struct hitter *, plan->functions.count);
    VEC_EACH (hitter, hitters->all)
        if (hitter_function(finder, hitter) != NO_INDEX)
            finder->timed[hitter_function(finder, hitter)] = hitter;
}

struct site_finder *site_finder_create(struct arena *arena, const struct run *run) {
    struct site_finder *finder = NEW(arena, struct site_finder);
    finder->arena = arena;
    finder->model = run_model(run);
    finder->ended_early = run->error != NULL;
    finder->names = symbols_create(arena);
    if (finder->model) {
        finder->calls = plan_calls(finder->model);
        finder->repeats = find_repeats(arena, finder->model->plan, finder->calls);
        index_functions(finder, find_hitters(arena, run));
        index_plan(finder, &finder->planned, finder->model);
    }
    for (uint32_t at = run->recompiled.count; at-- > 0;)
        index_plan(finder, &finder->recompiled, run->recompiled.items[at]->model);
    return finder;
}

uint32_t hitter_function(const struct site_finder *finder, const struct hitter *hitter) {
    if (!finder->model || hitter->kind != HITTER_FUNCTION)
        return NO_INDEX;
    symbol name = symbols_find(&finder->model->plan->symbols, hitter->name, strlen(hitter->name));
    return !name || finder->functions[name] == SEVERAL ? NO_INDEX : finder->functions[name];
}

/* The row "spoofCellTMP20" comes from the instruction that names the class codegen.TMP20. */
static bool runs_class(const struct plan *plan, const struct operation *op, const char *opcode) {
    const char *name = strstr(opcode, "TMP");
    if (!name || (op->flags & OPERATION_IS_HOP))
        return false;
    EACH_OPERAND (operand, plan, op)
        if (text_ends_with(plan_text(plan, operand->name), name))
            return true;
    return false;
}

static enum match match_of(const struct hitter *hitter, const struct plan *plan,
                           const struct operation *op) {
    if (hitter->kind == HITTER_FUNCTION || hitter->exec == EXEC_MR)
        return MATCH_EXACT;
    if (plan->is_hops && hop_flag_for(&opcode_table[opcode_find(hitter->opcode)]))
        return MATCH_EXACT;
    /* The runtime turns an instruction federated when it meets federated data. */
    bool same_location =
        op->exec == hitter->exec || (hitter->exec == EXEC_FED && op->exec == EXEC_CP);
    bool same_opcode = op_class_of(op) == OP_FUSED
                           ? runs_class(plan, op, hitter->opcode)
                           : (op->flags & OPERATION_IS_HOP) ||
                                 text_equal(plan_text(plan, op->opcode), hitter->opcode);
    return same_location && same_opcode ? MATCH_EXACT : MATCH_REPLANNED;
}

static bool may_be_recompiled(const struct plan *plan, const struct operation *op) {
    const struct block *block = &plan->blocks.items[op->block];
    return block->recompile == STATED_TRUE ||
           plan->functions.items[block->function].recompile == STATED_TRUE;
}

static const struct block *block_of(const struct plan *plan, uint32_t op) {
    return &plan->blocks.items[plan->ops.items[op].block];
}

static void add_site(struct search *search, const struct entry *entry, bool is_replanned) {
    const struct site_finder *finder = search->finder;
    const struct operation *op = &entry->model->plan->ops.items[entry->op];
    struct site *last = search->sites.count ? &VEC_LAST(search->sites) : NULL;
    if (!last || last->model != entry->model || last->is_replanned != is_replanned ||
        block_of(last->model->plan, last->op) != block_of(model_plan(entry->model), entry->op)) {
        VEC_PUSH(finder->arena, search->sites,
                 (struct site){.model = entry->model,
                               .op = entry->op,
                               .is_replanned = is_replanned,
                               .runs = UNKNOWN,
                               .seconds = UNKNOWN});
        last = &VEC_LAST(search->sites);
    }
    last->op_count++;
    last->repeats.times = UNKNOWN;
    if (model_plan(entry->model) != model_plan(finder->model))
        return;
    last->loop_depth = loops_around(entry->model, entry->op);
    const struct hitter *around =
        finder->timed[block_of(model_plan(entry->model), entry->op)->function];
    if (around && around->seconds < MINOR_SHARE * search->hitter->seconds)
        last->cheap_in = around;
    bool is_counted =
        search->hitter->kind != HITTER_FUNCTION || !op_has(op, OPCODE_CALLS_INDIRECTLY);
    if (is_counted && finder->repeats[op->block].times >= 0) {
        last->repeats = finder->repeats[op->block];
        last->repeats.times *= last->op_count;
        last->repeats.is_bound |= finder->ended_early;
    }
}

/* With MATCH_EXACT, also the distributed operations that recompilation may have made local. */
static void collect(struct search *search, const index_vec *heads, symbol name, enum match least) {
    const struct site_finder *finder = search->finder;
    for (uint32_t at = name < heads->count ? heads->items[name] : NO_INDEX; at != NO_INDEX;
         at = finder->entries.items[at].next) {
        const struct entry *entry = &finder->entries.items[at];
        const struct operation *op = &entry->model->plan->ops.items[entry->op];
        enum match match = match_of(search->hitter, model_plan(entry->model), op);
        bool may_be_local = search->hitter->exec == EXEC_CP && op_is_distributed(op) &&
                            entry->model == finder->model &&
                            may_be_recompiled(model_plan(entry->model), op);
        if (match >= least || may_be_local)
            add_site(search, entry, match != MATCH_EXACT);
    }
}

/* Once sizes are known, the recompiler fuses operations of one class: mmchain, +* and the like. */
static void collect_fusable(struct search *search) {
    struct model *model = search->finder->model;
    const struct opcode *opcode = &opcode_table[opcode_find(search->hitter->opcode)];
    if (!model || (opcode->op_class != OP_PRODUCT && opcode->op_class != OP_CELLWISE &&
                   opcode->op_class != OP_APPEND))
        return;
    for (uint32_t at = 0; at < model->plan->ops.count; at++) {
        const struct operation *op = &model->plan->ops.items[at];
        if (op_class_of(op) != opcode->op_class || !op->shape ||
            !may_be_recompiled(model->plan, op) ||
            model->plan->functions.items[function_of_op(model->plan, at)].unoptimized)
            continue;
        add_site(search, &(struct entry){model, at}, true);
        VEC_LAST(search->sites).is_fused = true;
    }
    uint32_t kept = 0;
    VEC_EACH (site, search->sites)
        if (site->op_count > 1 || !opcode_has(opcode, OPCODE_PRODUCT_CHAIN))
            search->sites.items[kept++] = *site;
    search->sites.count = kept;
}

/* A block is reprinted at every recompilation: its first print stands for the rest. */
static void drop_reprints(struct search *search) {
    struct map seen = {.arena = search->finder->arena};
    uint32_t kept = 0;
    VEC_EACH (site, search->sites) {
        const struct block *block = block_of(site->model->plan, site->op);
        uint64_t lines = map_pair(block->first_line, block->last_line);
        if (map_get(&seen, lines) == NO_INDEX)
            search->sites.items[kept++] = *site;
        map_put(&seen, lines, 0);
    }
    search->sites.count = kept;
}

/* Inlined code keeps its own lines, outside those of its block, so no match rules nothing out. */
static void keep_script_line(struct search *search, uint32_t line) {
    uint32_t kept = 0;
    VEC_EACH (site, search->sites) {
        const struct block *block = block_of(site->model->plan, site->op);
        if (block->first_line <= line && line <= block->last_line)
            search->sites.items[kept++] = *site;
    }
    search->sites.count = kept ? kept : search->sites.count;
}

static double result_cells(const struct site *site) {
    const struct shape *shape =
        op_shape(site->model->plan, &site->model->plan->ops.items[site->op]);
    return shape->rows < 0 || shape->cols < 0 ? UNKNOWN : (double)shape->rows * (double)shape->cols;
}

static int likeliest_first(const void *left, const void *right) {
    const struct site *a = left, *b = right;
    if (!a->cheap_in != !b->cheap_in)
        return a->cheap_in ? 1 : -1;
    if (a->loop_depth != b->loop_depth)
        return ORDER(b->loop_depth, a->loop_depth);
    if (a->repeats.times != b->repeats.times)
        return ORDER(b->repeats.times, a->repeats.times);
    if (result_cells(a) != result_cells(b))
        return ORDER(result_cells(b), result_cells(a));
    uint32_t a_line = a->model->plan->ops.items[a->op].line,
             b_line = b->model->plan->ops.items[b->op].line;
    return a_line != b_line ? ORDER(a_line, b_line) : ORDER(a->op, b->op);
}

static symbol name_of(struct site_finder *finder, const struct hitter *hitter) {
    if (hitter->kind == HITTER_FUNCTION)
        return function_name(finder, hitter->name);
    if (hitter->exec == EXEC_MR)
        return symbols_add(&finder->names, opcode_of_class(OP_JOB)->name);
    const struct opcode *row = &opcode_table[opcode_find(hitter->opcode)];
    return symbols_add(&finder->names,
                       row->op_class == OP_FUSED ? row->name : local_opcode(hitter->opcode));
}

site_vec find_sites(struct site_finder *finder, const struct hitter *hitter) {
    struct search search = {.finder = finder, .hitter = hitter};
    if (hitter->kind == HITTER_RUNTIME)
        return search.sites;
    symbol name = name_of(finder, hitter);
    collect(&search, &finder->planned, name, MATCH_EXACT);
    if (!search.sites.count) {
        collect(&search, &finder->recompiled, name, MATCH_EXACT);
        drop_reprints(&search);
    }
    if (!search.sites.count)
        collect(&search, &finder->planned, name, MATCH_REPLANNED);
    if (!search.sites.count && hitter->kind == HITTER_INSTRUCTION)
        collect_fusable(&search);
    if (hitter->row->first_line)
        keep_script_line(&search, hitter->row->first_line);
    VEC_SORT(search.sites, likeliest_first);
    return search.sites;
}
