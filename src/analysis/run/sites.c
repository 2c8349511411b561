/* The blocks that a heavy hitter may come from. */
#include "analysis/run/run.h"

#define MINOR_SHARE 0.1
#define MOST_RUNS 1e15

/* An operation that goes by a hitter's name. Functions and opcodes may share one. */
struct candidate {
    struct model *model;
    uint32_t op;
    bool by_callee;
};

typedef VEC(struct candidate) candidate_vec;

struct search {
    struct arena *arena, *scratch;
    const struct run *run;
    bool has_recursion;
    const struct hitter **timed; /* per function of the plan, or NULL */
    struct symbols names;        /* that are looked for */
    candidate_vec *candidates;   /* per name, in the dump's order */
    struct counted_row *row;     /* the one at hand */
};

static const struct opcode *opcode_of(const struct hitter *hitter) {
    return &opcode_table[opcode_find(hitter->opcode)];
}

static const char *name_in_plan(const struct hitter *hitter) {
    if (hitter->kind == HITTER_FUNCTION)
        return hitter->name;
    if (hitter->exec == EXEC_MR)
        return opcode_of_class(OP_JOB)->name;
    const struct opcode *opcode = opcode_of(hitter);
    return opcode->op_class == OP_FUSED ? opcode->name : local_opcode(hitter->opcode);
}

static void add_candidate_named(struct search *search, const char *name, struct candidate found) {
    symbol wanted = symbols_find(&search->names, name, strlen(name));
    if (wanted)
        VEC_PUSH(search->scratch, search->candidates[wanted], found);
}

/* A hop only flags the reblock and the checkpoint that follow it. */
static unsigned hop_flag_for(const struct opcode *opcode) {
    return opcode->op_class == OP_REBLOCK           ? OPERATION_REBLOCK
           : opcode_has(opcode, OPCODE_CHECKPOINTS) ? OPERATION_CHECKPOINT
                                                    : 0;
}

static const struct function *function_around(const struct plan *plan, const struct operation *op) {
    return &plan->functions.items[op_block(plan, op)->function];
}

static void add_candidates(struct search *search, struct model *model) {
    const struct plan *plan = model->plan;
    VEC_EACH (op, plan->ops) {
        if (op->exec == EXEC_NONE || function_around(plan, op)->unoptimized)
            continue;
        struct candidate found = {model, VEC_INDEX(plan->ops, op)};
        add_candidate_named(search, op_local_opcode(plan, op), found);
        if (op->flags & (OPERATION_REBLOCK | OPERATION_CHECKPOINT))
            for (const struct opcode *row = opcode_table; row < opcode_table + opcode_count; row++)
                if (op->flags & hop_flag_for(row))
                    add_candidate_named(search, row->name, found);
        found.by_callee = true;
        EACH_OPERAND (operand, plan, op)
            if (operand->role == ROLE_CALLEE && operand->source != NO_INDEX)
                add_candidate_named(
                    search, plan_text(plan, plan->functions.items[operand->source].name), found);
    }
}

/* The row "spoofCellTMP20" comes from the instruction that names the class codegen.TMP20. */
static bool runs_class(const struct plan *plan, const struct operation *op, const char *opcode) {
    const char *name = strstr(opcode, "TMP");
    EACH_OPERAND (operand, plan, op)
        if (name && !op_hop(plan, op) && text_ends_with(plan_text(plan, operand->name), name))
            return true;
    return false;
}

static bool matches_exactly(const struct hitter *hitter, const struct plan *plan,
                            const struct operation *op) {
    if (hitter->kind == HITTER_FUNCTION || hitter->exec == EXEC_MR ||
        (plan->is_hops && hop_flag_for(opcode_of(hitter))))
        return true;
    /* The runtime turns an instruction federated when it meets federated data. */
    if (op->exec != hitter->exec && !(hitter->exec == EXEC_FED && op->exec == EXEC_CP))
        return false;
    if (op_class_of(op) == OP_FUSED)
        return runs_class(plan, op, hitter->opcode);
    return op_hop(plan, op) || text_equal(plan_text(plan, op->opcode), hitter->opcode);
}

static bool may_be_recompiled(const struct plan *plan, const struct operation *op) {
    return op_block(plan, op)->recompile == STATED_TRUE ||
           function_around(plan, op)->recompile == STATED_TRUE;
}

/* The model does not count every test of a while loop, follows recursion only so far, and cannot
 * tell how often a fragment is entered. Bounds that rest on an assumed size prove nothing. */
static void count_runs(const struct search *search, struct site *site) {
    const struct plan *plan = site->model->plan;
    struct runs runs = block_runs(site->model, site->block);
    if (runs.most <= 0 || runs.most > MOST_RUNS || runs.guessed_loops ||
        plan->blocks.items[site->block].kind == BLOCK_WHILE || plan->is_fragment ||
        is_too_large_to_follow(site->model) ||
        (search->has_recursion && function_of_op(plan, site->op) != plan->main))
        return;
    if (plan_is_compiled(plan) && is_guess(runs.basis))
        VEC_EACH (guess, *plan_assumptions(site->model))
            if (!is_about_block(guess->kind) && basis_has(site->model, runs.basis, guess))
                return;
    site->most_runs = runs.most * site->op_count;
    site->may_run_less = runs.assumed || search->run->error;
}

static struct site *add_site(struct search *search, struct model *model, uint32_t index,
                             bool is_replanned) {
    const struct hitter *hitter = search->row->hitter;
    const struct operation *op = &model->plan->ops.items[index];
    site_vec *sites = &search->row->sites;
    if (!sites->count || VEC_LAST(*sites).model != model || VEC_LAST(*sites).block != op->block ||
        VEC_LAST(*sites).is_replanned != is_replanned)
        VEC_PUSH(search->arena, *sites,
                 (struct site){model, op->block, index, .is_replanned = is_replanned,
                               .most_runs = UNKNOWN, .runs = UNKNOWN, .seconds = UNKNOWN});
    struct site *site = &VEC_LAST(*sites);
    site->op_count++;
    if (model != run_model(search->run))
        return site;
    site->loop_depth = loops_around(model, index);
    const struct hitter *around = search->timed[function_of_op(model->plan, index)];
    if (around && around->seconds < MINOR_SHARE * hitter->seconds)
        site->cheap_in = around;
    if (hitter->kind != HITTER_FUNCTION || !op_has(op, OPCODE_CALLS_INDIRECTLY))
        count_runs(search, site);
    return site;
}

/* Where to look, from the likeliest. */
enum reach {
    AS_PLANNED, /* or planned as distributed, where recompilation may have made it local */
    AS_REPRINTED,
    PLANNED_OTHERWISE,
    REACH_COUNT
};

static void collect(struct search *search, candidate_vec candidates, enum reach reach) {
    const struct hitter *hitter = search->row->hitter;
    VEC_EACH (found, candidates) {
        const struct plan *plan = found->model->plan;
        const struct operation *op = &plan->ops.items[found->op];
        if (found->by_callee != (hitter->kind == HITTER_FUNCTION) ||
            (found->model != run_model(search->run)) != (reach == AS_REPRINTED))
            continue;
        bool is_exact = matches_exactly(hitter, plan, op);
        bool may_be_local = reach == AS_PLANNED && hitter->exec == EXEC_CP &&
                            op_is_distributed(op) && may_be_recompiled(plan, op);
        if (is_exact || may_be_local || reach == PLANNED_OTHERWISE)
            add_site(search, found->model, found->op, !is_exact);
    }
}

/* Once sizes are known, the recompiler fuses operations of one class: mmchain, +* and the like. */
static void collect_fusable(struct search *search, struct model *model) {
    const struct plan *plan = model->plan;
    const struct opcode *opcode = opcode_of(search->row->hitter);
    enum op_class class = opcode->op_class;
    if (class != OP_PRODUCT && class != OP_CELLWISE && class != OP_APPEND)
        return;
    VEC_EACH (op, plan->ops)
        if (op_class_of(op) == class && op->shape && may_be_recompiled(plan, op) &&
            !function_around(plan, op)->unoptimized)
            add_site(search, model, VEC_INDEX(plan->ops, op), true)->is_fused = true;
    site_vec *sites = &search->row->sites;
    uint32_t kept = 0;
    VEC_EACH (site, *sites)
        if (site->op_count > 1 || !opcode_has(opcode, OPCODE_PRODUCT_CHAIN))
            sites->items[kept++] = *site;
    sites->count = kept;
}

/* A block is reprinted at every recompilation: its first print stands for the rest. */
static void drop_reprints(struct arena *scratch, site_vec *sites) {
    struct map seen = {scratch};
    uint32_t kept = 0;
    VEC_EACH (site, *sites) {
        const struct block *block = &site->model->plan->blocks.items[site->block];
        if (map_number(&seen, map_pair(block->first_line, block->last_line)) == kept)
            sites->items[kept++] = *site;
    }
    sites->count = kept;
}

/* Inlined code keeps its own lines, outside those of its block, so no match rules nothing out. */
static void keep_script_line(site_vec *sites, uint32_t line) {
    uint32_t kept = 0;
    VEC_EACH (site, *sites) {
        const struct block *block = &site->model->plan->blocks.items[site->block];
        if (block->first_line <= line && line <= block->last_line)
            sites->items[kept++] = *site;
    }
    sites->count = kept ? kept : sites->count;
}

static double result_cells(const struct site *site) {
    const struct shape *shape = op_shape(site->model->plan, site_op(site));
    return shape->rows < 0 || shape->cols < 0 ? UNKNOWN : (double)shape->rows * (double)shape->cols;
}

int likeliest_site_first(const void *left, const void *right) {
    const struct site *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->seconds, a->seconds), ORDER(!b->cheap_in, !a->cheap_in),
                       ORDER(b->loop_depth, a->loop_depth), ORDER(b->most_runs, a->most_runs),
                       ORDER(result_cells(b), result_cells(a)),
                       ORDER(site_op(a)->line, site_op(b)->line), ORDER(a->op, b->op));
}

static void place_row(struct search *search, struct counted_row *row) {
    const struct hitter *hitter = row->hitter;
    symbol name = symbols_add(&search->names, name_in_plan(hitter));
    search->row = row;
    for (enum reach reach = AS_PLANNED; reach < REACH_COUNT && !row->sites.count; reach++) {
        collect(search, search->candidates[name], reach);
        if (reach == AS_REPRINTED)
            drop_reprints(search->scratch, &row->sites);
    }
    if (!row->sites.count && hitter->kind == HITTER_INSTRUCTION && search->run->plan)
        collect_fusable(search, run_model(search->run));
    if (hitter->row->first_line)
        keep_script_line(&row->sites, hitter->row->first_line);
    VEC_SORT(row->sites, likeliest_site_first);
}

counted_row_vec find_sites(struct arena *arena, const struct run *run,
                           const struct hitters *hitters) {
    counted_row_vec rows = {0};
    if (!hitters->all.count)
        return rows;
    struct arena *scratch = arena_child(arena);
    struct model *model = run_model(run);
    struct search search = {
        arena,
        scratch,
        run,
        .names = symbols_create(scratch),
        .timed =
            NEW_ARRAY(scratch, const struct hitter *, model ? model->plan->functions.count : 0),
        .candidates = NEW_ARRAY(scratch, candidate_vec, hitters->all.count + 1)};
    VEC_EACH (hitter, hitters->all) {
        VEC_PUSH(arena, rows, (struct counted_row){hitter});
        symbols_add(&search.names, name_in_plan(hitter));
        if (hitter->function != NO_INDEX)
            search.timed[hitter->function] = hitter;
    }
    for (uint32_t at = 0; model && at < model->plan->functions.count; at++)
        search.has_recursion |= plan_calls(model)->nodes[at].recursive;
    if (model)
        add_candidates(&search, model);
    VEC_EACH (reprint, run->recompiled)
        add_candidates(&search, (*reprint)->model);
    VEC_EACH (row, rows)
        if (row->hitter->kind != HITTER_RUNTIME)
            place_row(&search, row);
    arena_destroy(scratch);
    return rows;
}
