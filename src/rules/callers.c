/* What the caller of a built-in function can do about a cause inside it. */
#include "rules/rule.h"

/* Where the caller has no say, only so great a cause is worth knowing. */
#define WORTH_A_COPY 0.25

static const struct dml_function *definition_of(struct model *model, const char *builtin) {
    const struct script_info *script = model->plan->script;
    for (uint32_t file = 0; file < script->files.count; file++)
        if (script->files.items[file].kind == FILE_BUILTIN)
            VEC_EACH (function, dml_of(model, file)->functions)
                if (text_equal(builtin_name(function->name), builtin))
                    return function;
    return NULL;
}

/* "icpt" for "Integer icpt = 0"; NULL unless it is a scalar. */
static const char *scalar_parameter(struct arena *arena, const char *declaration) {
    const char *name = declaration + strcspn(declaration, " ");
    name += *name == ' ';
    return memchr(declaration, '[', (size_t)(name - declaration))
               ? NULL
               : arena_copy(arena, name, strcspn(name, " =<"));
}

/* By its own name, or by one that it was copied to. */
static bool is_asked(const struct dml_file *file, const struct dml_statement *branch,
                     const char *parameter) {
    VEC_EACH (copy, file->statements)
        if (copy->function == branch->function && copy->targets.count == 1 &&
            copy->end_token == copy->first_token + 3 &&
            dml_count_word(file, copy->end_token - 1, copy->end_token, parameter) &&
            dml_count_word(file, branch->first_token, branch->end_token, *copy->targets.items))
            return true;
    return dml_count_word(file, branch->first_token, branch->end_token, parameter) > 0;
}

/* The argument that decides a branch around the operation, or NULL. */
static const char *deciding_argument(struct arena *arena, struct finding *finding) {
    struct location written = written_at(finding->model->plan, finding->op);
    const struct dml_function *called = definition_of(finding->model, finding->inside);
    if (!called || !written.first)
        return NULL;
    const struct dml_file *file = dml_of(finding->model, written.file);
    dml_statement_vec branches = dml_branches_around(arena, file, written.first);
    VEC_EACH (branch, branches) {
        VEC_EACH (declaration, called->parameters) {
            const char *name = scalar_parameter(arena, *declaration);
            if (!name || !is_asked(file, *branch, name))
                continue;
            const char *head =
                dml_passage(arena, file, (*branch)->first_token + 2, (*branch)->end_token - 1);
            if (text_equal(head, name) &&
                !dml_count_word(file, (*branch)->end_token, (*branch)->body_end, "else"))
                finding->mended = arena_format(arena, "%s(…, %s=FALSE)", finding->inside, name);
            return name;
        }
    }
    return NULL;
}

bool advise_caller(struct arena *arena, struct finding *finding) {
    finding->mended = NULL;
    const char *argument = deciding_argument(arena, finding);
    const char *inside = finding->inside;
    if (argument)
        finding->advice = arena_format(
            arena, "%s does this because of its argument %s: change that, or do the step yourself.",
            inside, argument);
    else if (finding->reuse_helps)
        finding->advice = arena_format(
            arena, "Run with -lineage reuse_full, so that %s computes it once.", inside);
    else
        finding->advice = arena_format(
            arena,
            "No argument of %s avoids this: give it less data, or mend a copy of its script.",
            inside);
    return argument || finding->reuse_helps || finding->saving >= WORTH_A_COPY;
}
