#include "config.h"

#include <unistd.h>

#include "base/text.h"
#include "cli/file_guard.h"
#include "cli/help.h"
#include "cli/options.h"
#include "ir/redact/redact.h"

struct program {
    int count;
    char **arguments;
    struct invocation invocation;
    bool named_command;
    enum status status;
    struct outcome outcome;
};

static void run(void *argument) {
    struct program *program = argument;
    struct invocation *invocation = &program->invocation;
    program->named_command = parse_arguments(invocation, program->count, program->arguments);
    if (option_given(invocation, "redact"))
        invocation->redactor = redactor_create(invocation->arena);
    if (option_given(invocation, "version") || option_given(invocation, "help"))
        guard_command_line(invocation);
    if (option_given(invocation, "version")) {
        write_text(cli_output(invocation), PACKAGE_STRING "\n");
    } else if (option_given(invocation, "help") && program->named_command) {
        write_command_help(cli_output(invocation), invocation->command);
    } else if (option_given(invocation, "help")) {
        write_overview(cli_output(invocation));
    } else {
        complete_invocation(invocation);
        guard_command_line(invocation);
        start_session(invocation);
        program->status = invocation->command->run(invocation);
    }
    if (invocation->output_file)
        output_file_commit(invocation->output_file);
    else if (invocation->output)
        writer_flush(invocation->output);
}

static void report_failure(void *argument) {
    const struct program *program = argument;
    cli_note(&program->invocation, "%s", program->outcome.message);
    if (program->outcome.failure == FAILURE_USAGE)
        fprintf(stderr, "Try 'explain %s%s--help'.\n",
                program->named_command ? program->invocation.command->name : "",
                program->named_command ? " " : "");
}

int main(int count, char **arguments) {
    struct arena *arena = arena_create();
    struct program program = {count, arguments, .invocation.arena = arena};
    struct outcome second;
    if (!arena || !arena_run(arena, run, &program, &program.outcome)) {
        program.status = STATUS_TROUBLE;
        if (program.outcome.failure != FAILURE_CLOSED &&
            (!arena || !arena_run(arena, report_failure, &program, &second)))
            fputs("explain: out of memory\n", stderr);
    }
    arena_destroy(arena);
    return (int)program.status;
}
