/* A script's plan, from the one JVM of the session. The other end is probe/explain/Main.java. */
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "model/model.h"
#include "session/python_parts.h"

enum { TICK_MS = 200, KEPT_MESSAGES = 1 << 16 };

struct compiler {
    struct session *session;
    struct installation installation;
    struct arena *process;   /* NULL while there is none */
    int channel[2], log[2];  /* ours, then the JVM's; -1 when closed */
    struct writer *messages; /* the start of what the JVM logged during this compilation */
    bool lacks_security_manager;
};

static void close_end(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void close_ends(void *resource) {
    struct compiler *compiler = resource;
    for (int end = 0; end < 2; end++) {
        close_end(&compiler->channel[end]);
        close_end(&compiler->log[end]);
    }
}

static void launch(struct compiler *compiler) {
    struct arena *arena = compiler->process = arena_child(compiler->session->arena);
    arena_on_destroy(arena, close_ends, compiler);
    /* Unlike a pipe, a socket can be written without risking SIGPIPE. */
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, compiler->channel) != 0 ||
        pipe2(compiler->log, O_CLOEXEC) != 0)
        arena_fail(arena, FAILURE_INPUT, "cannot start Java: %s", strerror(errno));
    struct command_line java = java_command(arena, &compiler->installation);
    ADD_WORDS(&java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmn128m",
              "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Dfile.encoding=UTF-8");
    if (!compiler->lacks_security_manager)
        add_argument(&java, "-Djava.security.manager=allow");
    add_argument(&java, "-Dexplain.command=compile");
    add_argument(&java, "-javaagent:%s", compiler->installation.probe);
    add_argument(&java, "explain.Main");
    child_start(java,
                (struct child_setup){compiler->channel[1], compiler->channel[1], compiler->log[1]});
    close_end(&compiler->channel[1]);
    close_end(&compiler->log[1]);
}

static struct compiler *running_compiler(struct session *session) {
    struct arena *arena = session->arena;
    if (!session->compiler) {
        struct installation found =
            find_installation(arena, session->systemds, !session->needs_no_spark);
        session->compiler = NEW_WITH(arena, struct compiler, session, found, .channel = {-1, -1},
                                     .log = {-1, -1}, .messages = writer_to_memory(arena));
        session->started = now_seconds();
    }
    if (!session->compiler->process)
        launch(session->compiler);
    session->compiler->messages->length = 0;
    return session->compiler;
}

static void put(struct writer *job, const char *key, const char *value) {
    write_bytes(job, key, strlen(key) + 1);
    write_bytes(job, value, strlen(value) + 1);
}

static struct writer *job_of(struct arena *arena, const struct compilation *compilation) {
    static const char *const modes[] = {"HYBRID", "SINGLE_NODE", "SPARK"};
    struct writer *job = writer_to_memory(arena);
    put(job, "script", compilation->path);
    put(job, "text", compilation->text);
    VEC_EACH (argument, compilation->arguments) {
        put(job, "argument", arena_format(arena, "$%s", argument->name));
        put(job, "value", argument->value);
    }
    VEC_EACH (input, compilation->inputs) {
        put(job, "input", input->path);
        put(job, "metadata", input->metadata);
    }
    VEC_EACH (counted, compilation->counted) {
        if (!counted->metadata)
            continue;
        put(job, "counted", arena_format(arena, "%u %s", counted->line, counted->path));
        put(job, "counts", counted->metadata);
        put(job, "origin", counted->gives_size ? "file" : "");
    }
    if (compilation->config)
        put(job, "config", compilation->config);
    if (compilation->copy) {
        put(job, "copy", compilation->copy);
        put(job, "original", compilation->original);
    }
    if (compilation->escapes)
        put(job, "escapes", "");
    put(job, "exec", modes[compilation->mode]);
    put(job, "scale", format_decimal(compilation->scale, 6).text);
    put(job, "heap", format_decimal(compilation->heap, 0).text);
    put(job, "cores", format_decimal(compilation->cores, 0).text);
    put(job, "executors", format_decimal(compilation->executors, 0).text);
    put(job, "executor-memory", format_decimal(compilation->executor_memory, 0).text);
    put(job, "executor-cores", format_decimal(compilation->executor_cores, 0).text);
    write_char(job, '\0');
    return job;
}

/* Closes the descriptor at its end. */
static void receive(int *descriptor, struct writer *into, size_t most) {
    char bytes[1 << 16];
    ssize_t length = read(*descriptor, bytes, sizeof bytes);
    if (length > 0 && into->length < most)
        write_bytes(into, bytes, (size_t)length);
    if (length == 0 || (length < 0 && errno != EINTR))
        close_end(descriptor);
}

/* The probe's own last word, else the first thing that is not one of the JVM's usual warnings. */
static const char *cause_of_death(struct compiler *compiler, struct arena *arena) {
    const char *text = writer_text(compiler->messages), *own = strstr(text, "probe: ");
    if (own)
        text = own + strlen("probe: ");
    while (past_any(text, WORD_LIST("WARNING: ", "SLF4J", "Picked up ")))
        text += strcspn(text, "\n") + (strchr(text, '\n') != NULL);
    return *text ? arena_copy(arena, text, strcspn(text, "\n")) : "it gave no reason";
}

static void stop(struct compiler *compiler) {
    arena_destroy(compiler->process);
    compiler->process = NULL;
    session_end_progress(compiler->session);
}

/* Java 18 to 23 have a security manager only when asked, and later ones do not start when asked.
 * Nothing but the attempt tells them apart behind a shim. */
static void restart_or_give_up(struct compiler *compiler, struct arena *arena, const char *path) {
    const char *messages = writer_text(compiler->messages);
    stop(compiler);
    if (strstr(messages, "jdk.incubator.vector not found") ||
        strstr(messages, "Unrecognized option: --add-"))
        refuse_java(arena, compiler->installation.java, "is an older Java");
    if (compiler->lacks_security_manager || !strstr(messages, "Security Manager is not supported"))
        arena_fail(arena, FAILURE_INPUT, "%s: Java stopped while compiling with %s: %s", path,
                   compiler->installation.systemds, cause_of_death(compiler, arena));
    compiler->lacks_security_manager = true;
    running_compiler(compiler->session);
}

/* The probe's text, which holds the plans or the script's mistakes. Fails if the JVM does, or if it
 * takes too long; a later call then starts another. */
static struct input ask_probe(struct session *session, struct arena *arena,
                              const struct compilation *compilation) {
    if (!compilation->text[strspn(compilation->text, " \t\n")])
        arena_fail(arena, FAILURE_INPUT, "%s: the script is empty", compilation->path);
    if (compilation->config && access(compilation->config, R_OK) != 0)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot open: %s", compilation->config,
                   strerror(errno));
    struct compiler *compiler = running_compiler(session);
    const char *done =
        session->compiled ? arena_format(arena, " (%u done)", session->compiled) : "";
    const struct writer *job = job_of(arena, compilation);
    struct writer *answer = writer_to_memory(arena);
    double deadline = now_seconds() + session->timeout;
    for (size_t sent = 0; !answer->length || answer->buffer[answer->length - 1];) {
        if (compiler->channel[0] < 0 && compiler->log[0] < 0) {
            /* A JVM that cannot start may say so on either stream. */
            write_bytes(compiler->messages, writer_text(answer), answer->length);
            restart_or_give_up(compiler, arena, compilation->path);
            sent = answer->length = 0;
        }
        if (now_seconds() > deadline) {
            stop(compiler);
            arena_fail(arena, FAILURE_INPUT,
                       "%s: SystemDS has no plan after %s; --timeout waits longer",
                       compilation->path, format_seconds(session->timeout).text);
        }
        struct pollfd ends[] = {
            {compiler->channel[0], (short)(sent < job->length ? POLLIN | POLLOUT : POLLIN)},
            {compiler->log[0], POLLIN}};
        poll(ends, COUNT_OF(ends), TICK_MS);
        if (ends[0].revents & POLLOUT) {
            ssize_t length = send(ends[0].fd, job->buffer + sent, job->length - sent,
                                  MSG_NOSIGNAL | MSG_DONTWAIT);
            sent += length > 0 ? (size_t)length : 0;
        }
        if (ends[0].revents & ~POLLOUT)
            receive(&compiler->channel[0], answer, SIZE_MAX);
        if (ends[1].revents)
            receive(&compiler->log[0], compiler->messages, KEPT_MESSAGES);
        session_progress(session, "compiling", compilation->path, "%s, %ld s", done,
                         (long)(now_seconds() - session->started));
    }
    session_end_progress(session);
    return (struct input){.bytes = answer->buffer, .length = strlen(answer->buffer)};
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

/* NULL if it is worth asking again: with its strings escaped, or with the sizes of its data. */
static struct dump *read_answer(struct session *session, struct arena *arena, struct arena *scratch,
                                struct compilation *compilation) {
    struct input answer = ask_probe(session, scratch, compilation);
    if (text_starts_with(answer.bytes, SCRIPT_TITLE)) {
        const struct script_info *script =
            read_script_mistakes(scratch, compilation->path, &answer);
        if (count_reads(session, arena, compilation, script))
            return NULL;
        refuse_mistakes(script, compilation);
    }
    struct outcome outcome;
    struct dump *dump = compilation->escapes
                            ? open_dump(arena, compilation->path, &answer)
                            : try_open_dump(arena, compilation->path, &answer, &outcome);
    const struct section *section = dump && dump->sections.count == 1 ? dump->sections.items : NULL;
    bool is_plan = section && section->kind == SECTION_RUNTIME && plan_is_compiled(section->plan);
    if (!compilation->escapes && (!is_plan || dump->diagnostics.warnings.count)) {
        compilation->escapes = true;
        return NULL;
    }
    if (!is_plan)
        refuse_at(&dump->diagnostics, 0, "a string in it imitates SystemDS's output");
    return count_reads(session, arena, compilation, section->plan->script) ? NULL : dump;
}

struct dump *session_compile(struct session *session, struct arena *arena,
                             const struct compilation *compilation) {
    struct compilation settled = *compilation;
    settled.spares_data = session->spares_data;
    if (settled.record)
        scale_recorded_inputs(session, arena, &settled);
    struct dump *dump = NULL;
    while (!dump) {
        struct arena *scratch = arena_child(arena);
        dump = read_answer(session, arena, scratch, &settled);
        arena_destroy(scratch);
    }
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
    struct input answer = ask_probe(session, arena, compilation);
    return text_starts_with(answer.bytes, SCRIPT_TITLE)
               ? read_script_mistakes(arena, compilation->path, &answer)
               : NULL;
}

bool session_has_compiler(const struct session *session) {
    return session->compiler && session->compiler->process;
}
