#include "cli/options.h"

#include "model/model.h"

const struct option_spec script_options[] = {
    {"input", "NAME=ROWSxCOLS", "size of $NAME or a path; add ,nnz=N ,classes=N ,csv ,frame",
     .inputs = INPUT_SCRIPT},
    {"arg", "NAME=VALUE", "the value of $NAME", .inputs = INPUT_SCRIPT},
    {"assume", "[FILE:]LINE:WHAT=N", "what the data decides: trips, rows, cols, density, taken",
     .inputs = INPUT_SCRIPT},
    {"heap", "SIZE", "the driver's heap (4g)", .inputs = INPUT_SCRIPT},
    {"cores", "N", "the driver's cores (8)", .inputs = INPUT_SCRIPT},
    {"exec", EXEC_MODES, "SystemDS's execution mode (hybrid)", .inputs = INPUT_SCRIPT},
    {"num-executors", "N", "Spark's executors (4)", .inputs = INPUT_SCRIPT},
    {"executor-memory", "SIZE", "the heap of each (8g)", .inputs = INPUT_SCRIPT},
    {"executor-cores", "N", "the cores of each (4)", .inputs = INPUT_SCRIPT},
    {"scale", "N", "multiply the rows of every input", .inputs = INPUT_SCRIPT},
    {"like", "FILE", "learn sizes, trips and speed from a record of the script",
     .inputs = INPUT_PLANS},
    {"config", "FILE", "SystemDS's XML configuration", .inputs = INPUT_SCRIPT},
    {"systemds", "DIR", "where SystemDS is, if not in SYSTEMDS_ROOT, PATH or Python",
     .inputs = INPUT_SCRIPT},
    {"timeout", "SECONDS", "give up on a compilation after this long (120)",
     .inputs = INPUT_SCRIPT},
    {0},
};

bool is_compilable(const char *path) {
    return is_script_path(path) || is_python_record(path);
}

struct compilation script_compilation(struct invocation *invocation, struct arena *arena,
                                      const char *path) {
    option_lists lists = find_option_lists(invocation);
    struct compilation script = read_compilation(invocation->session, arena, path);
    VEC_EACH (given, invocation->options) {
        const char *value = given->value;
        VEC_EACH (list, lists)
            if (list->typed == given->value && !list->argument)
                value = list->values.items[0];
        change_setting(arena, &script, given->spec->name, value);
    }
    settle_inputs(arena, &script);
    const struct dump *like = invocation->session->like;
    if (like && !script.states_cores)
        script.cores = (uint32_t)dump_first(like, PROGRAM_SECTIONS)->plan->script->machine.cores;
    return script;
}

/* An --input or --arg that no script takes is a misspelling, and the answer would be for another
 * size than the one that was asked for. */
struct option_uses {
    uint32_t unfinished; /* compilations */
    struct names {
        struct symbols typed, used;
    } inputs, assumptions, arguments;
    struct symbols paths; /* that the scripts read */
};

static struct option_uses *option_uses_of(struct invocation *invocation) {
    if (invocation->option_uses)
        return invocation->option_uses;
    struct arena *arena = invocation->arena;
    struct option_uses *uses = NEW_WITH(arena, struct option_uses, .paths = symbols_create(arena));
    uses->inputs = (struct names){symbols_create(arena), symbols_create(arena)};
    uses->assumptions = (struct names){symbols_create(arena), symbols_create(arena)};
    uses->arguments = (struct names){symbols_create(arena), symbols_create(arena)};
    return invocation->option_uses = uses;
}

static void note_arguments(struct option_uses *uses, const struct compilation *compilation,
                           const struct dml_file *dml) {
    VEC_EACH (argument, dml->arguments)
        symbols_add(&uses->arguments.used, argument->name);
    VEC_EACH (argument, compilation->arguments)
        if (argument->is_typed)
            symbols_add(&uses->arguments.typed, argument->name);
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
    if (is_redirected)
        return;
    VEC_EACH (read, script->reads)
        if (read->origin == SIZE_BY_METADATA)
            arena_fail(invocation->arena, FAILURE_INPUT,
                       "%s:%u: --input %s names nothing that the script reads, and the size of %s "
                       "would come from %s; correct the name, or remove it",
                       compilation->path, input->line, input->name, read->path, read->sized_by);
    cli_note(invocation, "%s:%u: note: --input '%s' names nothing that the script reads",
             compilation->path, input->line, input->name);
}

struct dump *cli_compile(struct invocation *invocation, struct arena *arena,
                         const struct compilation *compilation) {
    struct option_uses *uses = option_uses_of(invocation);
    uses->unfinished++;
    struct dump *dump = session_compile(invocation->session, arena, compilation);
    struct model *model = dump->sections.items->model;
    const struct script_info *script = model->plan->script;
    VEC_EACH (assumption, compilation->assumptions) {
        if (!assumption->comment)
            symbols_add(&uses->assumptions.typed, assumption->text);
        if (assumption_has_effect(model, assumption))
            symbols_add(&uses->assumptions.used, assumption->text);
    }
    VEC_EACH (input, compilation->inputs) {
        if (!input->line && !input->is_recorded)
            symbols_add(&uses->inputs.typed, input->name);
        if (is_read(script, input))
            symbols_add(&uses->inputs.used, input->name);
        else if (input->line)
            judge_leftover(invocation, script, compilation, input);
    }
    VEC_EACH (read, script->reads)
        symbols_add(&uses->paths, read->path);
    VEC_EACH (file, script->files)
        if (file->kind != FILE_BUILTIN)
            note_arguments(uses, compilation,
                           read_dml_file(script->arena, script_file_text(script->arena, file)));
    uses->unfinished--;
    return dump;
}

static string_vec all_but(const struct symbols *names, const struct symbols *others) {
    string_vec rest = {0};
    for (symbol at = 1; at < names->entries.count; at++)
        if (!symbols_find(others, symbol_text(names, at), symbol_length(names, at)))
            VEC_PUSH(names->arena, rest, symbol_text(names, at));
    return rest;
}

void refuse_unread_options(struct invocation *invocation) {
    const struct option_uses *uses = invocation->option_uses;
    invocation->option_uses = NULL;
    if (!uses || uses->unfinished)
        return;
    bool hides = invocation->redactor != NULL;
    string_vec unread = all_but(&uses->inputs.typed, &uses->inputs.used);
    string_vec open = all_but(&uses->paths, &uses->inputs.typed);
    VEC_EACH (name, unread)
        usage_error(invocation, "--input '%s' names nothing that a script reads%s", *name,
                    hides ? "" : suggest_names(invocation->arena, *name, open.items, open.count));
    unread = all_but(&uses->assumptions.typed, &uses->assumptions.used);
    VEC_EACH (text, unread)
        usage_error(invocation, "--assume '%s' " SETTLES_NOTHING, *text);
    /* SystemDS lets spare arguments pass, so jobs share a list; only a near miss is refused. */
    unread = all_but(&uses->arguments.typed, &uses->arguments.used);
    open = all_but(&uses->arguments.used, &uses->arguments.typed);
    VEC_EACH (name, unread) {
        const char *hint = suggest_names(invocation->arena, *name, open.items, open.count);
        if (*hint)
            usage_error(invocation, "--arg '%s' names no argument of a script%s", *name,
                        hides ? "" : hint);
        cli_note(invocation, "note: --arg '%s' names no argument of a script", *name);
    }
}

void refuse_unread_arguments(struct invocation *invocation, const struct compilation *compilation) {
    const struct dml_file *dml = read_dml_file(invocation->arena, compilation->text);
    note_arguments(option_uses_of(invocation), compilation, dml);
    /* A sourced file may have arguments of its own. */
    invocation->option_uses->unfinished += dml->imports.count;
    refuse_unread_options(invocation);
}
