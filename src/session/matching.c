/* Ties a dump to the script files that someone says it was compiled from. A dump gives line numbers
 * but no file, and inlined code keeps the numbers of the file that it came from. So the lines are
 * shown only where they agree with what the block does. */
#include "dml/file.h"
#include "session/parts.h"

enum { MAX_BLOCK_LINES = 2000 };

struct script {
    const char *file_name; /* without its directory */
    const struct dml_file *dml;
    uint32_t line_count;
};

static bool lies_in_script(const struct script *script, const struct block *block) {
    return block->first_line && block->first_line <= block->last_line &&
           block->last_line <= script->line_count;
}

static bool mentions(const struct script *script, const struct block *block, const char *word) {
    for (uint32_t line = block->first_line; line <= block->last_line; line++)
        if (dml_line_has(script->dml, line, word))
            return true;
    return false;
}

/* Also true where there is nothing to check. */
static bool control_agrees(const struct script *script, const struct block *block) {
    if ((block->kind != BLOCK_IF && !block_is_loop(block)) || !block->first_line)
        return true;
    if (!lies_in_script(script, block))
        return false;
    return dml_line_has(script->dml, block->first_line, block_keyword(block->kind)) &&
           (block->kind == BLOCK_IF || !dml_line_has(script->dml, block->first_line, "{") ||
            dml_line_has(script->dml, block->last_line, "}"));
}

/* The loops and branches around the block, and those just before and after it, tell a script that
 * was edited since. */
static bool surroundings_agree(const struct script *script, const struct plan *plan,
                               uint32_t index) {
    const struct block *blocks = plan->blocks.items;
    const struct function *function = &plan->functions.items[blocks[index].function];
    if (blocks[index].end < function->end_block &&
        !control_agrees(script, &blocks[blocks[index].end]))
        return false;
    for (uint32_t at = index > function->first_block ? index - 1 : NO_INDEX; at != NO_INDEX;
         at = blocks[at].parent)
        if (!control_agrees(script, &blocks[at]))
            return false;
    return control_agrees(script, &blocks[index]);
}

static bool belongs_to_function(const struct script *script, const struct plan *plan,
                                const struct block *block) {
    const struct dml_function *definition = dml_function_at(script->dml, block->first_line);
    if (definition != dml_function_at(script->dml, block->last_line))
        return false;
    if (block->function == plan->main)
        return true;
    const struct function *function = &plan->functions.items[block->function];
    const char *key = path_name(plan_text(plan, function->key));
    if (strstr(key, ".dml::"))
        return text_starts_with(key, script->file_name) &&
               text_starts_with(key + strlen(script->file_name), "::");
    return definition && text_equal(definition->name, plan_text(plan, function->name));
}

/* A checkpoint, or a TWrite of the variable's own TRead: the compiler adds these. */
static bool only_renews(const struct plan *plan, const struct operation *op, symbol variable) {
    const struct operand *input = op_operand(plan, op, ROLE_INPUT);
    if (!op_is_bookkeeping(op) || !input)
        return false;
    if (input->source == NO_INDEX)
        return input->name == variable;
    enum op_class source = op_class_of(&plan->ops.items[input->source]);
    return source == OP_CACHE || source == OP_LOAD;
}

/* Every variable that it sets is named in its lines, and at least one thing that it touches. */
static bool statements_agree(const struct script *script, const struct plan *plan,
                             const struct block *block) {
    bool has_evidence = false, computes = false;
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        const struct operation *op = &plan->ops.items[at];
        enum op_class op_class = op_class_of(op);
        if (op_class == OP_FREE || op_class == OP_DECLARE || op_class == OP_CACHE)
            continue;
        computes |= !op_is_bookkeeping(op);
        if (!has_evidence && op_class == OP_PRINT)
            has_evidence = mentions(script, block, "print") || mentions(script, block, "stop");
        EACH_OPERAND (operand, plan, op) {
            const char *name = plan_text(plan, operand->name);
            bool sets = operand->role == ROLE_OUTPUT && !only_renews(plan, op, operand->name);
            if ((!sets && (operand->role != ROLE_INPUT || has_evidence)) || !operand->name ||
                name_is_generated(name))
                continue;
            bool named = mentions(script, block, name);
            if (sets && !named)
                return false;
            has_evidence |= named;
            computes |= sets;
        }
    }
    return has_evidence && computes;
}

static bool agrees(const struct script *script, const struct plan *plan, uint32_t block) {
    const struct block *own = &plan->blocks.items[block];
    if (own->kind == BLOCK_ELSE || own->kind == BLOCK_PREDICATE || !lies_in_script(script, own) ||
        !belongs_to_function(script, plan, own) || !surroundings_agree(script, plan, block))
        return false;
    return own->kind != BLOCK_GENERIC || (own->last_line - own->first_line < MAX_BLOCK_LINES &&
                                          statements_agree(script, plan, own));
}

static void match_plan(struct script_info *info, const struct script *scripts, struct plan *plan) {
    plan->script = info;
    for (uint32_t at = 0; at < plan->blocks.count; at++) {
        const struct block *block = &plan->blocks.items[at];
        uint32_t file = 0;
        while (file < info->files.count && !agrees(&scripts[file], plan, at))
            file++;
        if (file < info->files.count && block->line)
            script_add_link(info, block->line,
                            (struct location){file, block->first_line, block->last_line});
    }
}

uint32_t match_script(struct dump *dump, const struct script_file *files, uint32_t count) {
    struct script_info *info =
        NEW_WITH(dump->arena, struct script_info, dump->arena, .systemds = "", .machine.mode = "");
    struct arena *scratch = arena_child(dump->arena);
    struct script *scripts = NEW_ARRAY(scratch, struct script, count);
    for (uint32_t at = 0; at < count; at++) {
        VEC_PUSH(dump->arena, info->files, files[at]);
        scripts[at] = (struct script){path_name(files[at].path),
                                      read_dml_file(scratch, script_file_text(scratch, &files[at])),
                                      files[at].lines.count};
    }
    VEC_EACH (section, dump->sections)
        if (section_is(section, PLAN_SECTIONS) && !section->plan->script)
            match_plan(info, scripts, section->plan);
    arena_destroy(scratch);
    return info->links.count;
}
