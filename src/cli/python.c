#include "cli/python.h"

#include "base/text.h"

static void check_options(const struct invocation *invocation, const char *path) {
    static const char allowed[] = "save python heap cores timeout all view max-nodes ignore output "
                                  "redact strict color json markdown html dot svg folded";
    VEC_EACH (given, invocation->options) {
        const char *name = given->spec->name;
        if (text_is_among(name, "scale input sample"))
            usage_error(
                invocation,
                "--%s does not go with a Python program, which makes its own inputs; --save "
                "a run, and then: explain memory FILE.record --scale 100",
                name);
        if (!text_is_among(name, allowed))
            usage_error(invocation, "--%s does not go with a Python program%s", name,
                        text_equal(name, "arg") ? "; put its arguments after --" : "");
        if (text_is_among(name, "heap cores") && strchr(given->value, ','))
            usage_error(invocation, "a Python program runs once, so --%s takes one value", name);
        if (text_is_among(name, "save output") && is_python_path(given->value))
            usage_error(invocation, "%s is named like a Python file; name another", given->value);
    }
    if (invocation->files.count > 1)
        usage_error(invocation, "put the program's arguments after --: explain analyze %s -- %s",
                    path, invocation->files.items[1]);
}

void check_python_use(const struct invocation *invocation) {
    bool runs = invocation->command == &analyze_command;
    VEC_EACH (path, invocation->files) {
        if (is_python_path(*path) && !runs)
            arena_fail(invocation->arena, FAILURE_INPUT,
                       "%s: a Python program has no plan until it runs, and only analyze runs it: "
                       "explain analyze %s --save FILE.record gives a record that %s takes",
                       *path, *path,
                       invocation->command == &doc_command ? "profile" : invocation->command->name);
        if (is_python_path(*path) && path == invocation->files.items)
            check_options(invocation, *path);
        else if (option_given(invocation, "python"))
            usage_error(invocation, "--python needs a Python program (FILE.py)");
        if (is_python_record(*path) && runs)
            usage_error(invocation, "%s is a record; explain profile shows it", *path);
        VEC_EACH (given, invocation->options)
            if (text_is_among(given->spec->name,
                              "exec config arg num-executors executor-memory executor-cores") &&
                is_python_record(*path))
                usage_error(invocation,
                            "--%s does not go with %s: the Python API runs on a single "
                            "node, with SystemDS's default configuration",
                            given->spec->name, *path);
    }
}

bool compiles_record_again(const struct invocation *invocation, const char *path) {
    VEC_EACH (given, invocation->options)
        if (given->spec->inputs == INPUT_SCRIPT || text_equal(given->spec->name, "heap"))
            return is_python_record(path);
    return invocation->command->takes_only_scripts && is_python_record(path);
}

struct dump *cli_run_python(struct invocation *invocation, const struct script_run *run) {
    const struct compilation *script = run->script;
    struct session *session = invocation->session;
    session->listener.reads(session->listener.context, script->path);
    return session_run_python(
        session, &(struct python_run){script->path, invocation->program_arguments,
                                      option_text(invocation, "python"),
                                      option_given(invocation, "heap") ? script->heap : 0,
                                      option_given(invocation, "cores") ? script->cores : 0,
                                      run->timeout, run->output, run->errors});
}
