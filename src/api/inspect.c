/* A plan's counts, its fingerprint and its tree. */
#include "analysis/diff/fingerprint.h"
#include "api/call.h"
#include "ir/counts.h"
#include "model/model.h"
#include "view/plan/describe.h"

int64_t explain_count(const explain_dump *dump, size_t section, explain_counter counter) {
    if (section >= explain_section_count(dump) ||
        !section_is(&dump->dump->sections.items[section], PLAN_SECTIONS))
        return -1;
    struct counts counts = count_plan(dump->dump->sections.items[section].plan);
    const int64_t values[] = {
        [EXPLAIN_LOCAL] = counts.cp,
        [EXPLAIN_DISTRIBUTED] = counts.distributed,
        [EXPLAIN_REBLOCKS] = counts.reblocks,
        [EXPLAIN_CHECKPOINTS] = counts.checkpoints,
        [EXPLAIN_GPU] = counts.gpu,
        [EXPLAIN_FEDERATED] = counts.federated,
        [EXPLAIN_OUT_OF_CORE] = counts.out_of_core,
    };
    return (size_t)counter < COUNT_OF(values) ? values[counter] : -1;
}

struct hashing {
    struct call call;
    explain_hash *hash;
};

static void hash_job(void *argument) {
    struct hashing *hashing = argument;
    call_require(&hashing->call, hashing->hash != NULL, "hash");
    const struct plan *plan = call_section(&hashing->call, PLAN_SECTIONS, "a plan")->plan;
    snprintf(hashing->hash->text, sizeof hashing->hash->text, "%s",
             plan_fingerprint(hashing->call.arena, plan));
}

explain_status explain_fingerprint(const explain_dump *dump, size_t section, explain_hash *hash,
                                   explain_error *error) {
    struct hashing hashing = {{.handle = dump, .section = section}, hash};
    if (hash)
        hash->text[0] = '\0';
    return call_once(&hashing.call, hash_job, error);
}

struct walk {
    struct call call;
    bool (*visit)(const explain_node *node, void *context);
    void *context;
    const struct plan *plan;
    struct describer *describer;
};

static explain_node node_of_block(const struct block *block) {
    return (explain_node){.kind = EXPLAIN_BLOCK,
                          .depth = block->depth + 1U,
                          .line = block->implicit ? 0 : block->line,
                          .name = block_kind_name(block->kind),
                          .exec = "",
                          .loop_depth = block->loop_depth,
                          .first_script_line = block->first_line,
                          .last_script_line = block->last_line,
                          .rows = UNKNOWN,
                          .cols = UNKNOWN,
                          .nonzeros = UNKNOWN};
}

static bool walk_operations(const struct walk *walk, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at++) {
        const struct operation *op = &walk->plan->ops.items[at];
        explain_node node = node_of_block(&walk->plan->blocks.items[op->block]);
        node.kind = EXPLAIN_OPERATION;
        node.depth++;
        node.line = op->line;
        node.name = plan_text(walk->plan, op->opcode);
        node.text = describe_statement(walk->describer, at);
        node.exec = exec_name(op->exec);
        node.bookkeeping = op_is_bookkeeping(op);
        if (!op_yields_scalar(walk->plan, op)) {
            node.rows = op_shape(walk->plan, op)->rows;
            node.cols = op_shape(walk->plan, op)->cols;
            node.nonzeros = op_shape(walk->plan, op)->nonzeros;
        }
        if (!walk->visit(&node, walk->context))
            return false;
    }
    return true;
}

static bool walk_blocks(const struct walk *walk, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at = walk->plan->blocks.items[at].end) {
        const struct block *block = &walk->plan->blocks.items[at];
        explain_node node = node_of_block(block);
        node.text = describe_control(walk->describer, at);
        if (!walk->visit(&node, walk->context) ||
            !walk_operations(walk, block->first_op, block->end_op) ||
            !walk_blocks(walk, at + 1, block->end) ||
            !walk_operations(walk, block->first_exit, block->end_exit))
            return false;
    }
    return true;
}

static void walk_job(void *argument) {
    struct walk *walk = argument;
    call_require(&walk->call, walk->visit != NULL, "visit");
    const struct plan *plan = walk->plan = call_section(&walk->call, PLAN_SECTIONS, "a plan")->plan;
    walk->describer = literal_describer_create(walk->call.arena, plan);
    VEC_EACH (function, plan->functions) {
        explain_node node = {.kind = EXPLAIN_FUNCTION,
                             .line = function->implicit ? 0 : function->line,
                             .name = plan_text(plan, function->key),
                             .text = plan_text(plan, function->name),
                             .exec = "",
                             .rows = UNKNOWN,
                             .cols = UNKNOWN,
                             .nonzeros = UNKNOWN};
        if (!function->unoptimized && !function->undefined &&
            !(walk->visit(&node, walk->context) &&
              walk_blocks(walk, function->first_block, function->end_block)))
            return;
    }
}

explain_status explain_walk(const explain_dump *dump, size_t section,
                            bool (*visit)(const explain_node *node, void *context), void *context,
                            explain_error *error) {
    struct walk walk = {{.handle = dump, .section = section}, .visit = visit, .context = context};
    return call_once(&walk.call, walk_job, error);
}
