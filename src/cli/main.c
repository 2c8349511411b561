#include "config.h"

#include "cli/file_guard.h"
#include "cli/options.h"
#include "ir/redact/redact.h"

enum { TERM_WIDTH = 22 };

static void write_entry(struct writer *out, const char *term, const char *meaning) {
    if (strlen(term) > TERM_WIDTH)
        write_format(out, "  %s\n  %*s  %s\n", term, TERM_WIDTH, "", meaning);
    else
        write_format(out, "  %-*s  %s\n", TERM_WIDTH, term, meaning);
}

static void write_options(struct writer *out, const struct command *command) {
    option_vec specs = options_of(out->arena, command);
    VEC_EACH (each, specs) {
        const struct option_spec *spec = *each;
        if (spec == common_options)
            write_text(out, "\nOptions of every command:\n");
        else if (spec == script_options)
            write_text(
                out, "\nOptions of scripts (FILE.dml), which SystemDS compiles without running:\n");
        else if (each == specs.items)
            write_format(out, "\nOptions of %s:\n", command->name);
        write_entry(out,
                    arena_format(out->arena, "--%s%s%s", spec->name, spec->value ? " " : "",
                                 spec->value ? spec->value : ""),
                    spec->help);
    }
}

static void write_examples(struct writer *out, const char *examples, uint32_t most) {
    string_vec lines = text_split_lines(out->arena, examples);
    VEC_RANGE (line, lines, 0, smaller(most, lines.count))
        write_format(out, "  %s\n", *line);
}

static void write_overview(struct writer *out) {
    write_text(out,
               "Usage: explain [COMMAND] [OPTION...] FILE...\n\n"
               "Explains an Apache SystemDS script, or what SystemDS prints about one: plans,\n"
               "lineage traces and statistics, alone or inside a log.\n"
               "A FILE of - is standard input.\n\n"
               "Commands (show is the default; explain COMMAND --help tells more):\n");
    for (size_t at = 0; at < command_count; at++)
        write_entry(out,
                    arena_format(out->arena, "%s %s", commands[at]->name, commands[at]->operands),
                    commands[at]->summary);
    write_options(out, &show_command);
    write_text(
        out, "\nExamples:\n  systemds script.dml -exec hybrid -explain runtime -stats > run.log\n");
    for (size_t at = 0; at < command_count; at++)
        write_examples(out, commands[at]->examples, commands[at] == &show_command ? 3 : 1);
    write_text(out, "\nExit status: 0 fine; 1 different, or a check failed; 2 trouble.\n");
}

static void write_command_help(struct writer *out, const struct command *command) {
    write_format(out, "Usage: explain %s [OPTION...] %s\n\n%s\n", command->name, command->operands,
                 command->summary);
    write_options(out, command);
    write_text(out, "\nExamples:\n");
    write_examples(out, command->examples, UINT32_MAX);
}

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
    if (program->invocation.session)
        session_end_progress(program->invocation.session);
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
