#include "cli/unread_options.h"

#include "base/suggest.h"
#include "base/symbols.h"
#include "base/text.h"
#include "dml/file.h"
#include "model/model.h"
#include "session/stated_facts.h"

struct option_uses {
    uint32_t started, finished;
    struct symbols inputs, inputs_read;           /* of the command line */
    struct symbols assumptions, assumptions_used; /* likewise */
    struct symbols arguments;                     /* likewise */
    struct symbols paths, arguments_wanted;       /* of the scripts */
};

void expect_option_uses(struct invocation *invocation) {
    if (!invocation->option_uses) {
        struct option_uses *uses = invocation->option_uses =
            NEW(invocation->arena, struct option_uses);
        struct symbols *tables[] = {
            &uses->inputs,           &uses->inputs_read, &uses->arguments,       &uses->paths,
            &uses->arguments_wanted, &uses->assumptions, &uses->assumptions_used};
        for (size_t at = 0; at < COUNT_OF(tables); at++)
            *tables[at] = symbols_create(invocation->arena);
    }
    invocation->option_uses->started++;
}

static bool has(const struct symbols *names, const char *name) {
    return symbols_find(names, name, strlen(name));
}

static void note_arguments(struct option_uses *uses, const struct compilation *compilation,
                           const struct dml_file *dml) {
    VEC_EACH (argument, dml->arguments)
        symbols_add(&uses->arguments_wanted, argument->name);
    VEC_EACH (argument, compilation->arguments)
        if (argument->is_typed)
            symbols_add(&uses->arguments, argument->name);
}

/* A later --input for the same file may have spelt its path differently. */
static bool is_read(const struct script_info *script, const struct script_input *input) {
    VEC_EACH (read, script->reads)
        if (read->origin == SIZE_BY_OPTION &&
            (text_equal(read->sized_by, input->path) || text_equal(read->path, input->path)))
            return true;
    return false;
}

/* A leftover does no harm while every size comes from an option. */
static void judge_leftover(const struct invocation *invocation, const struct script_info *script,
                           const struct compilation *compilation,
                           const struct script_input *input) {
    bool is_redirected = false;
    VEC_EACH (argument, compilation->arguments)
        is_redirected |= argument->is_typed;
    VEC_EACH (read, script->reads)
        if (read->origin == SIZE_BY_METADATA && !is_redirected)
            arena_fail(invocation->arena, FAILURE_INPUT,
                       "%s:%u: --input %s names nothing that the script reads, and the size of %s "
                       "would come from %s; correct the name, or remove it",
                       compilation->path, input->line, input->name, read->path, read->sized_by);
    if (!is_redirected)
        cli_note(invocation, "%s:%u: note: --input '%s' names nothing that the script reads",
                 compilation->path, input->line, input->name);
}

void note_option_uses(struct invocation *invocation, const struct compilation *compilation,
                      struct model *model) {
    const struct script_info *script = model->plan->script;
    struct option_uses *uses = invocation->option_uses;
    VEC_EACH (assumption, compilation->assumptions) {
        if (!assumption->comment)
            symbols_add(&uses->assumptions, assumption->text);
        if (assumption_has_effect(model, assumption))
            symbols_add(&uses->assumptions_used, assumption->text);
    }
    VEC_EACH (input, compilation->inputs) {
        if (!input->line && !input->is_recorded)
            symbols_add(&uses->inputs, input->name);
        if (is_read(script, input))
            symbols_add(&uses->inputs_read, input->name);
        else if (input->line)
            judge_leftover(invocation, script, compilation, input);
    }
    VEC_EACH (read, script->reads)
        symbols_add(&uses->paths, read->path);
    VEC_EACH (file, script->files)
        if (file->kind != FILE_BUILTIN)
            note_arguments(uses, compilation,
                           read_dml_file(script->arena, script_file_text(script->arena, file)));
    uses->finished++;
}

static const char *suggest(struct arena *arena, const char *name, const struct symbols *names,
                           const struct symbols *taken) {
    string_vec open = {0};
    for (symbol at = 1; at < names->entries.count; at++)
        if (!has(taken, symbol_text(names, at)))
            VEC_PUSH(arena, open, symbol_text(names, at));
    return suggest_names(arena, name, open.items, open.count);
}

void refuse_unread_options(struct invocation *invocation) {
    const struct option_uses *uses = invocation->option_uses;
    invocation->option_uses = NULL;
    if (!uses || uses->finished != uses->started)
        return;
    bool hides = invocation->redactor != NULL;
    for (symbol at = 1; at < uses->inputs.entries.count; at++) {
        const char *name = symbol_text(&uses->inputs, at);
        if (!has(&uses->inputs_read, name))
            usage_error(invocation, "--input '%s' names nothing that a script reads%s", name,
                        hides ? "" : suggest(invocation->arena, name, &uses->paths, &uses->inputs));
    }
    for (symbol at = 1; at < uses->assumptions.entries.count; at++)
        if (!has(&uses->assumptions_used, symbol_text(&uses->assumptions, at)))
            usage_error(invocation, "--assume '%s' " SETTLES_NOTHING,
                        symbol_text(&uses->assumptions, at));
    /* SystemDS lets spare arguments pass, so jobs share a list; only a near miss is refused. */
    for (symbol at = 1; at < uses->arguments.entries.count; at++) {
        const char *name = symbol_text(&uses->arguments, at);
        if (has(&uses->arguments_wanted, name))
            continue;
        const char *hint =
            suggest(invocation->arena, name, &uses->arguments_wanted, &uses->arguments);
        if (*hint)
            usage_error(invocation, "--arg '%s' names no argument of a script%s", name,
                        hides ? "" : hint);
        cli_note(invocation, "note: --arg '%s' names no argument of a script", name);
    }
}

void refuse_unread_arguments(struct invocation *invocation, const struct compilation *compilation) {
    const struct dml_file *dml = read_dml_file(invocation->arena, compilation->text);
    expect_option_uses(invocation);
    note_arguments(invocation->option_uses, compilation, dml);
    /* A sourced file may have arguments of its own. */
    invocation->option_uses->finished += !dml->imports.count;
    refuse_unread_options(invocation);
}
