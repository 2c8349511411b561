#include "view/plan/describe.h"

const char *describe_source(struct arena *arena, const struct plan *plan,
                            struct location location) {
    if (!location.first)
        return "";
    const char *path = plan->script->files.items[location.file].path;
    return location.last > location.first
               ? arena_format(arena, "%s:%u-%u", path, location.first, location.last)
               : arena_format(arena, "%s:%u", path, location.first);
}

static const char *unindented(const struct plan *plan, struct location location) {
    const char *text = script_text(plan->script, location.file, location.first);
    return text + strspn(text, " \t");
}

const char *describe_source_text(struct arena *arena, const struct plan *plan,
                                 struct location location, size_t width) {
    /* Of a dump, only the block is known, and its first line would mislead. */
    if (!location.first || (location.last > location.first && !plan_is_compiled(plan)))
        return "";
    char *text = arena_copy_text(arena, unindented(plan, location));
    for (char *tab = text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    for (size_t length = strlen(text); length && text[length - 1] == ' ';)
        text[--length] = '\0';
    return text_on_one_line(arena, text, width);
}

const char *describe_reference(struct arena *arena, struct model *model, uint32_t op) {
    const struct plan *plan = model->plan;
    if (plan_is_compiled(plan) && source_of(model, op).first)
        return describe_source(arena, plan, source_of(model, op));
    return arena_format(arena, "@%u", plan->ops.items[op].line);
}

const char *dump_line_mark(struct arena *arena, const struct plan *plan, uint32_t dump_line) {
    return plan_is_compiled(plan) ? "" : arena_format(arena, " @%u", dump_line);
}

void json_put_lines(struct json *json, const char *file, uint32_t first, uint32_t last,
                    const char *text) {
    json_open_row(json, "source");
    json_put_string(json, "file", file);
    json_put_integer(json, "line", first);
    json_put_integer(json, "last_line", last);
    json_put_string(json, "text", text);
    json_close(json);
}

void json_put_source(struct json *json, const struct plan *plan, struct location location) {
    if (plan && location.first)
        json_put_lines(json, plan->script->files.items[location.file].path, location.first,
                       location.last, unindented(plan, location));
    else
        json_put_null(json, "source");
}
