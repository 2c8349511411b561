#include "session/stated_facts.h"

#include <strings.h>

#include "base/text.h"
#include "base/units.h"
#include "model/model.h"
#include "session/input_size.h"
#include "session/paths.h"

static bool read_value(struct arena *arena, const char *text, struct script_assumption *into) {
    if (!is_share(into->kind))
        return read_whole_number(arena, text, &into->value);
    const char *rest = parse_decimal(text, &into->value);
    if (rest && *rest == '%')
        into->value /= 100;
    return rest && !rest[*rest == '%'] && into->value >= 0 && into->value <= 1;
}

const char *read_assumption(struct arena *arena, const char *text,
                            struct script_assumption *assumption) {
    const char *equals = strrchr(text, '=');
    char *place = arena_copy(arena, text, equals ? (size_t)(equals - text) : 0);
    char *colon = strrchr(place, ':');
    *assumption = (struct script_assumption){.text = text, .kind = ASSUMED_ROWS};
    while (assumption->kind < ASSUMPTION_KIND_COUNT &&
           strcasecmp(colon ? colon + 1 : place, assumption_kind_name(assumption->kind)) != 0)
        assumption->kind++;
    if (!equals || assumption->kind == ASSUMPTION_KIND_COUNT)
        return "write a line and trips=, rows=, cols=, density= or taken=, as in 12:trips=30";
    if (!read_value(arena, equals + 1, assumption))
        return is_share(assumption->kind) ? "it needs a share from 0 to 1, such as 0.1 or 10%"
                                          : "it needs a whole number, such as 30 or 1,000";
    if (!colon)
        return NULL;
    *colon = '\0';
    colon = strrchr(place, ':');
    const char *digits = colon ? colon + 1 : place;
    int64_t line;
    if (!parse_integer(digits, strlen(digits), &line) || line < 1 || line >= NO_INDEX)
        return "its place is LINE or FILE:LINE, as in 12:trips=30";
    assumption->line = (uint32_t)line;
    assumption->file = colon ? arena_copy(arena, place, (size_t)(colon - place)) : NULL;
    return NULL;
}

static void state_inputs(struct script_info *script, const struct script_input *input) {
    const struct plan *plan = script->runtime_plan;
    struct arena *scratch = arena_child(script->arena);
    const char *wanted = path_resolve(scratch, input->path);
    double *classes = NEW_ARRAY(scratch, double, input->classes.count);
    for (uint32_t at = 0; at < input->classes.count; at++)
        classes[at] = (double)input->classes.items[at];
    for (uint32_t op = 0, number = 0; op < plan->ops.count; op++) {
        const char *path = declared_path(plan, op);
        bool is_it = path && text_equal(path_resolve(scratch, path), wanted);
        if (is_it && input->classes.count)
            add_stated_entry(script, ASSUMED_CLASSES, number,
                             (struct stated_fact){classes, input->classes.count});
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
