#include "cli/help.h"

#include "cli/options.h"
#include "cli/script_options.h"

enum { TERM_WIDTH = 22 };

static void write_entry(struct writer *out, const char *term, const char *meaning) {
    if (strlen(term) > TERM_WIDTH)
        write_format(out, "  %s\n  %*s  %s\n", term, TERM_WIDTH, "", meaning);
    else
        write_format(out, "  %-*s  %s\n", TERM_WIDTH, term, meaning);
}

static void write_option(struct writer *out, const struct option_spec *spec) {
    write_entry(out,
                arena_format(out->arena, "--%s%s%s", spec->name, spec->value ? " " : "",
                             spec->value ? spec->value : ""),
                spec->help);
}

static void write_options(struct writer *out, const struct command *command) {
    option_vec specs = options_of(out->arena, command);
    if (specs.count)
        write_format(out, "\nOptions of %s:\n", command->name);
    VEC_EACH (spec, specs)
        write_option(out, *spec);
    write_text(out, "\nOptions of every command:\n");
    for (const struct option_spec *spec = common_options; spec->name; spec++)
        write_option(out, spec);
    write_text(out, "\nOptions of scripts (FILE.dml), which SystemDS compiles without running:\n");
    for (const struct option_spec *spec = script_options; spec->name; spec++)
        write_option(out, spec);
}

static void write_examples(struct writer *out, const char *examples, size_t most) {
    for (; *examples && most > 0; most--) {
        int length = (int)strcspn(examples, "\n") + 1;
        write_format(out, "  %.*s", length, examples);
        examples += length;
    }
}

void write_overview(struct writer *out) {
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

void write_command_help(struct writer *out, const struct command *command) {
    write_format(out, "Usage: explain %s [OPTION...] %s\n\n%s\n", command->name, command->operands,
                 command->summary);
    write_options(out, command);
    write_text(out, "\nExamples:\n");
    write_examples(out, command->examples, SIZE_MAX);
}
