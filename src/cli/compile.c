/* explain compile: a script's plans as text that every command reads later. */
#include "cli/command.h"

static enum status run(struct invocation *invocation) {
    const struct dump *dump =
        cli_read_dump(invocation, invocation->arena, *invocation->files.items);
    write_raw_script(cli_output(invocation), dump->sections.items[0].plan->script);
    return STATUS_OK;
}

const struct command compile_command = {
    .name = "compile",
    .operands = "SCRIPT",
    .summary = "The plan of a script, with no data and no run, to read later.",
    .examples = "explain compile train.dml --input X=1000000x100 -o train.plan\n"
                "explain compile train.dml --redact -o shared.plan\n",
    .min_files = 1,
    .max_files = 1,
    .formats = FORMAT_BIT(FORMAT_TEXT),
    .takes_only_scripts = true,
    .run = run,
};
