/* A script's plan, from the session's JVM. */
#include <errno.h>
#include <unistd.h>

#include "base/text.h"
#include "model/model.h"
#include "session/data_reads.h"
#include "session/python.h"
#include "session/script_mistakes.h"
#include "session/session.h"
#include "session/stated_facts.h"

enum { NAME_WIDTH = 40 };

struct attempt {
    struct session *session;
    struct arena *arena;
    const struct compilation *compilation;
    const char *label, *text;
};

static void show_progress(void *context) {
    struct attempt *attempt = context;
    const struct listener *listener = &attempt->session->listener;
    listener->progress(listener->context,
                       arena_format(attempt->arena, "%s, %ld s", attempt->label,
                                    (long)(now_seconds() - attempt->session->started)));
}

static void run(void *argument) {
    struct attempt *attempt = argument;
    attempt->text = compiler_run(
        attempt->session->compiler, attempt->arena, attempt->compilation,
        (struct patience){attempt->session->timeout,
                          attempt->session->listener.progress ? show_progress : NULL, attempt});
}

static const char *compile_text(struct session *session, struct arena *arena,
                                const struct compilation *compilation) {
    if (!compilation->text[strspn(compilation->text, " \t\n")])
        arena_fail(arena, FAILURE_INPUT, "%s: the script is empty", compilation->path);
    if (compilation->config && access(compilation->config, R_OK) != 0)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot open: %s", compilation->config,
                   strerror(errno));
    if (!session->compiler) {
        struct installation found =
            (session->needs_no_spark ? find_local_installation
                                     : find_installation)(session->arena, session->systemds);
        session->compiler = compiler_start(session->arena, &found);
        session->started = now_seconds();
    }
    struct attempt attempt = {
        session, arena, compilation,
        arena_format(
            arena, "compiling %s%s", text_on_one_line(arena, compilation->path, NAME_WIDTH),
            session->compiled ? arena_format(arena, " (%u done)", session->compiled) : "")};
    session_await(session, arena, run, &attempt);
    return attempt.text;
}

static void tell_files(const struct listener *listener, const struct script_info *script) {
    VEC_EACH (file, script->files)
        if (file->kind == FILE_SOURCED)
            listener->reads(listener->context, file->path);
    VEC_EACH (read, script->reads) {
        if (*read->path && !text_equal(read->path, "-"))
            listener->reads(listener->context, read->path);
        if (*read->layout.file && !text_equal(read->layout.file, "-"))
            listener->reads(listener->context, read->layout.file);
        if (read->origin == SIZE_BY_METADATA)
            listener->reads(listener->context, read->sized_by);
    }
}

struct reading {
    struct arena *arena;
    const char *name;
    struct input input;
    struct dump *dump;
};

static void read_text(void *argument) {
    struct reading *reading = argument;
    reading->dump = open_dump(reading->arena, reading->name, &reading->input);
    const struct section *first = reading->dump->sections.items;
    if (reading->dump->sections.count != 1 || first->kind != SECTION_RUNTIME ||
        !plan_is_compiled(first->plan))
        refuse_at(&reading->dump->diagnostics, 0, "a string in it imitates SystemDS's output");
}

/* NULL if it is worth asking again: with its strings escaped, or with the sizes of its data. */
static struct dump *compile_and_read(struct session *session, struct arena *arena,
                                     struct compilation *compilation) {
    struct arena *scratch = arena_child(arena);
    const char *text = compile_text(session, scratch, compilation);
    struct reading reading = {arena, compilation->path, {.bytes = text, .length = strlen(text)}};
    struct outcome outcome;
    if (text_starts_with(text, SCRIPT_TITLE)) {
        const struct script_info *script =
            read_script_mistakes(scratch, reading.name, &reading.input);
        if (count_reads(session, arena, compilation, script)) {
            arena_destroy(scratch);
            return NULL;
        }
        refuse_mistakes(script, compilation);
    }
    if (compilation->escapes)
        read_text(&reading);
    else if (!arena_run(arena, read_text, &reading, &outcome) ||
             reading.dump->diagnostics.warnings.count)
        reading.dump = NULL;
    arena_destroy(scratch);
    compilation->escapes |= !reading.dump;
    if (reading.dump &&
        count_reads(session, arena, compilation, reading.dump->sections.items->plan->script))
        return NULL;
    return reading.dump;
}

struct dump *session_compile(struct session *session, struct arena *arena,
                             const struct compilation *compilation) {
    struct compilation settled = *compilation;
    settled.spares_data = session->spares_data;
    if (settled.record)
        scale_recorded_inputs(session, arena, &settled);
    struct dump *dump = NULL;
    while (!dump)
        dump = compile_and_read(session, arena, &settled);
    const struct script_info *script = dump->sections.items->plan->script;
    tell_files(&session->listener, script);
    refuse_mistakes(script, &settled);
    record_counts(&settled, dump);
    if (settled.record)
        dump = tie_like_record(arena, dump, settled.record->plan->script);
    state_facts(session, dump, &settled);
    /* Redaction rewrites the plan afterwards, and its lines would then not match the record's. */
    const struct run_record *record = plan_record(model_plan(settled.record));
    if (record && record->state == RUN_FINISHED && !session->redactor && !session->like)
        model_learn(dump->sections.items->model, settled.record->plan);
    session->compiled++;
    dump->diagnostics.hides_lines = true;
    VEC_EACH (warning, dump->diagnostics.warnings)
        warning->line = 0;
    return dump;
}

const struct script_info *session_mistakes(struct session *session, struct arena *arena,
                                           const struct compilation *compilation) {
    const char *text = compile_text(session, arena, compilation);
    struct input input = {.bytes = text, .length = strlen(text)};
    return text_starts_with(text, SCRIPT_TITLE)
               ? read_script_mistakes(arena, compilation->path, &input)
               : NULL;
}

bool session_has_compiler(const struct session *session) {
    return session->compiler && compiler_is_running(session->compiler);
}
