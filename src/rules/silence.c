/* "# explain: --ignore ID" at the end of a line. */
#include "base/hash.h"
#include "rules/rule.h"

static void read_options(struct map *silences, struct model *model, struct location at,
                         const char *options) {
    struct arena *arena = silences->arena;
    const char *place =
        arena_format(arena, "%s:%u: ", model->plan->script->files.items[at.file].path, at.first);
    char *rest = arena_copy(arena, options, strcspn(options, "#"));
    bool ignores = false, lacks_id = false;
    for (const char *word; (word = strsep(&rest, " \t,=\"'\xc2\xa0"));) {
        if (after_dashes(word)) {
            ignores = is_ignore_option(word);
            lacks_id |= ignores;
        } else if (ignores && *word) {
            map_put(silences, HASH(rule_bit(arena, word, place), at.file, at.first), 0);
            lacks_id = false;
        }
        if (ignores && !dml_line_has_code(dml_of(model, at.file), at.first))
            arena_fail(arena, FAILURE_INPUT,
                       "%s--ignore belongs at the end of the line that it silences", place);
    }
    if (lacks_id)
        arena_fail(arena, FAILURE_INPUT, "%s--ignore needs the id of a finding, such as made-dense",
                   place);
}

static void read_file(struct map *silences, struct model *model, uint32_t file) {
    const struct script_file *text = &model->plan->script->files.items[file];
    bool has_any = false;
    VEC_EACH (line, text->lines)
        has_any |= text->kind != FILE_BUILTIN && strstr(*line, "--ignore");
    if (!has_any)
        return;
    const struct dml_file *dml = dml_of(model, file);
    VEC_EACH (comment, dml->tokens.raw_comments) {
        char *words = dml_token_text(silences->arena, &dml->tokens, comment);
        if (*words == '/' && text_ends_with(words + 2, "*/"))
            words[comment->length - strlen("*/")] = '\0';
        /* It may follow a remark of the author's. */
        const char *options = NULL;
        for (const char *mark = words; mark && !options; mark = strchr(mark + 1, '#'))
            options = options_in_comment(mark, false);
        if (options)
            read_options(silences, model, (struct location){file, comment->line}, options);
    }
}

struct map read_silences(struct arena *arena, struct model *model) {
    const struct script_info *script = model ? model->plan->script : NULL;
    struct map silences = {arena};
    for (uint32_t file = 0; script && file < script->files.count; file++)
        read_file(&silences, model, file);
    return silences;
}

bool is_silenced(const struct map *silences, const struct finding *finding) {
    struct location source = finding->source;
    for (uint32_t line = source.first; line && line <= source.last; line++)
        if (map_get(silences, HASH(1U << rule_index(finding->rule), source.file, line)) != NO_INDEX)
            return true;
    return false;
}
