/* Ties what --input and --assume say of the data to the plan, which then keeps it. */
#include "model/model.h"
#include "session/parts.h"
#include "session/paths.h"

static void state_inputs(struct script_info *script, const struct script_input *input) {
    const struct plan *plan = script->runtime_plan;
    struct arena *scratch = arena_child(script->arena);
    const char *wanted = path_resolve(scratch, input->path);
    for (uint32_t op = 0, number = 0; op < plan->ops.count; op++) {
        const char *path = declared_path(plan, op);
        bool is_it = path && text_equal(path_resolve(scratch, path), wanted);
        if (is_it && input->classes.count)
            add_stated_entry(script, ASSUMED_CLASSES, number,
                             (struct stated_fact){input->classes.items, input->classes.count});
        if (is_it && input->characters > 0)
            add_stated_entry(script, ASSUMED_CHARACTERS, number,
                             (struct stated_fact){&input->characters, 1});
        number += path != NULL;
    }
    arena_destroy(scratch);
}

/* A file goes by the end of its path. */
static bool is_at(const struct script_info *script, const struct script_assumption *assumption,
                  struct location location) {
    if (!location.first || location.first != assumption->line)
        return false;
    if (!assumption->file)
        return location.file == 0;
    const char *path = script->files.items[location.file].path;
    const char *file = assumption->file + 2 * (size_t)text_starts_with(assumption->file, "./");
    return text_ends_with(path, file) &&
           (strlen(path) == strlen(file) || path[strlen(path) - strlen(file) - 1] == '/');
}

static void state_assumption(struct script_info *script,
                             const struct script_assumption *assumption) {
    const struct plan *plan = script->runtime_plan;
    enum assumption_kind kind = assumption->kind;
    uint32_t end = is_about_block(kind) ? plan->blocks.count : plan->ops.count;
    for (uint32_t index = 0, number = 0; index < end; index++) {
        if (!is_site(plan, kind, index))
            continue;
        if (is_at(script, assumption, site_written_at(plan, kind, index)))
            add_stated_entry(script, kind, number, (struct stated_fact){&assumption->value, 1});
        number++;
    }
}

bool assumption_has_effect(struct model *model, const struct script_assumption *stated) {
    VEC_EACH (assumption, *plan_assumptions(model))
        if (assumption->is_settled && assumption->kind == stated->kind &&
            is_at(model->plan->script, stated, assumption->location))
            return true;
    return false;
}

void state_facts(const struct session *session, struct dump *dump,
                 const struct compilation *compilation) {
    const struct section *section = dump->sections.items;
    struct script_info *script = section->plan->script;
    uint32_t before = script->entries.count;
    VEC_EACH (input, compilation->inputs)
        if (input->classes.count || input->characters > 0)
            state_inputs(script, input);
    VEC_EACH (assumption, compilation->assumptions)
        state_assumption(script, assumption);
    for (uint32_t at = before; at < script->entries.count; at++)
        derive_stated_fact(script, &script->entries.items[at]);
    VEC_EACH (assumption, compilation->assumptions)
        if (assumption->comment && !assumption_has_effect(section->model, assumption))
            session_note(session, "%s:%u: note: --assume '%s' " SETTLES_NOTHING, compilation->path,
                         assumption->comment, assumption->text);
}
