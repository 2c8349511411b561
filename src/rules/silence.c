/* "# explain: --ignore ID" at the end of a line. */
#include "base/hash.h"
#include "dml/option_comment.h"
#include "rules/rule.h"

struct silences {
    struct arena *arena;
    const struct script_info *script;
    struct map lines; /* by rule, file and line */
};

static _Noreturn void refuse(const struct silences *silences, struct location at, const char *why) {
    arena_fail(silences->arena, FAILURE_INPUT, "%s:%u: %s",
               silences->script->files.items[at.file].path, at.first, why);
}

static void add_silence(struct silences *silences, struct location at, const char *id) {
    const struct finding_rule *rule = finding_rule_or_null(id);
    if (!rule)
        refuse(silences, at, no_such_finding(silences->arena, id));
    map_put(&silences->lines, HASH(rule_index(rule), at.file, at.first), 0);
}

static void read_options(struct silences *silences, struct location at, const char *options,
                         bool follows_code) {
    char *rest = arena_copy_text(silences->arena, options);
    rest[strcspn(rest, "#")] = '\0';
    bool ignores = false, lacks_id = false;
    for (const char *word; (word = strsep(&rest, " \t,=\"'\xc2\xa0"));) {
        if (after_dashes(word)) {
            ignores = is_ignore_option(word);
            lacks_id |= ignores;
        } else if (ignores && *word) {
            add_silence(silences, at, word);
            lacks_id = false;
        }
        if (ignores && !follows_code)
            refuse(silences, at, "--ignore belongs at the end of the line that it silences");
    }
    if (lacks_id)
        refuse(silences, at, "--ignore needs the id of a finding, such as made-dense");
}

static void read_file(struct silences *silences, struct model *model, uint32_t file) {
    const struct script_file *text = &silences->script->files.items[file];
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
            read_options(silences, (struct location){file, comment->line}, options,
                         dml_line_has_code(dml, comment->line));
    }
}

static bool is_silenced(const struct silences *silences, const struct finding *finding) {
    struct location source = finding->source;
    for (uint32_t line = source.first; line && line <= source.last; line++)
        if (map_get(&silences->lines, HASH(rule_index(finding->rule), source.file, line)) !=
            NO_INDEX)
            return true;
    return false;
}

void drop_silenced(struct arena *arena, const struct run *run, finding_vec *findings) {
    struct model *model = run_model(run);
    if (!model || !model->plan->script)
        return;
    struct silences silences = {arena, model->plan->script, {.arena = arena}};
    for (uint32_t file = 0; file < silences.script->files.count; file++)
        read_file(&silences, model, file);
    uint32_t kept = 0;
    VEC_EACH (finding, *findings)
        if (!is_silenced(&silences, finding))
            findings->items[kept++] = *finding;
    findings->count = kept;
}
