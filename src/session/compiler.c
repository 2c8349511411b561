/* The other end is probe/explain/Main.java. */
#include "session/compiler.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <unistd.h>

#include "base/text.h"
#include "base/units.h"
#include "session/child.h"
#include "session/session.h"

enum { TICK_MS = 200, KEPT_MESSAGES = 1 << 16 };

struct compiler {
    struct arena *arena;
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
    struct arena *arena = compiler->process = arena_child(compiler->arena);
    arena_on_destroy(arena, close_ends, compiler);
    /* Unlike a pipe, a socket can be written without risking SIGPIPE. */
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, compiler->channel) != 0 ||
        pipe2(compiler->log, O_CLOEXEC) != 0)
        arena_fail(arena, FAILURE_INPUT, "cannot start Java: %s", strerror(errno));
    string_vec words = java_command(arena, &compiler->installation);
    static const char *const options[] = {
        "-XX:TieredStopAtLevel=1",      "-XX:+UseSerialGC", "-Xmn128m",
        "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",    "-Dfile.encoding=UTF-8",
    };
    for (size_t at = 0; at < COUNT_OF(options); at++)
        VEC_PUSH(arena, words, options[at]);
    if (!compiler->lacks_security_manager)
        VEC_PUSH(arena, words, "-Djava.security.manager=allow");
    VEC_PUSH(arena, words, "-Dexplain.command=compile");
    VEC_PUSH(arena, words, arena_format(arena, "-javaagent:%s", compiler->installation.probe));
    VEC_PUSH(arena, words, "explain.Main");
    child_start(arena, words,
                (struct child_setup){compiler->channel[1], compiler->channel[1], compiler->log[1]});
    close_end(&compiler->channel[1]);
    close_end(&compiler->log[1]);
}

struct compiler *compiler_start(struct arena *arena, const struct installation *installation) {
    return NEW_WITH(arena, struct compiler, arena, *installation, .channel = {-1, -1},
                    .log = {-1, -1}, .messages = writer_to_memory(arena));
}

bool compiler_is_running(const struct compiler *compiler) {
    return compiler->process != NULL;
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
        if (!input->metadata)
            continue;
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
    while (text_starts_with(text, "WARNING: ") || text_starts_with(text, "SLF4J") ||
           text_starts_with(text, "Picked up "))
        text += strcspn(text, "\n") + (strchr(text, '\n') != NULL);
    return *text ? arena_copy(arena, text, strcspn(text, "\n")) : "it gave no reason";
}

static void stop(struct compiler *compiler) {
    arena_destroy(compiler->process);
    compiler->process = NULL;
}

static _Noreturn void give_up(struct compiler *compiler, const char *path, const char *why) {
    stop(compiler);
    arena_fail(compiler->arena, FAILURE_INPUT, "%s: %s", path, why);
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
        give_up(compiler, path,
                arena_format(arena, "Java stopped while compiling with %s: %s",
                             compiler->installation.systemds, cause_of_death(compiler, arena)));
    compiler->lacks_security_manager = true;
    compiler->messages->length = 0;
    launch(compiler);
}

const char *compiler_run(struct compiler *compiler, struct arena *arena,
                         const struct compilation *compilation, struct patience patience) {
    if (!compiler->process)
        launch(compiler);
    compiler->messages->length = 0;
    const struct writer *job = job_of(arena, compilation);
    struct writer *answer = writer_to_memory(arena);
    double deadline = now_seconds() + patience.seconds;
    for (size_t sent = 0; !answer->length || answer->buffer[answer->length - 1];) {
        if (compiler->channel[0] < 0 && compiler->log[0] < 0) {
            /* A JVM that cannot start may say so on either stream. */
            write_bytes(compiler->messages, writer_text(answer), answer->length);
            restart_or_give_up(compiler, arena, compilation->path);
            sent = answer->length = 0;
        }
        if (now_seconds() > deadline)
            give_up(compiler, compilation->path,
                    arena_format(arena, "SystemDS has no plan after %s; --timeout waits longer",
                                 format_seconds(patience.seconds).text));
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
        if (patience.tick)
            patience.tick(patience.context);
    }
    return answer->buffer;
}
