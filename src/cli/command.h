/* What a command is, and what it can ask of the command line. */
#pragma once

#include "ir/dump.h"
#include "render/render.h"
#include "session/session.h"
#include "view/section_view.h"

/* As diff(1). A command reaches the last through arena_fail(). */
enum status { STATUS_OK, STATUS_DIFFERENT, STATUS_TROUBLE };

/* What an operand turns out to be. A record and a saved plan are logs. */
enum input_kind {
    INPUT_SCRIPT = 1,
    INPUT_LOG = 2,
    INPUT_RUNS = 4, /* logs that are compared by their times */
    INPUT_TRACE = 8,
    INPUT_CALL_GRAPH = 16,
};

#define INPUT_PLANS (INPUT_SCRIPT | INPUT_LOG)
#define INPUT_PROFILES (INPUT_TRACE | INPUT_CALL_GRAPH)

/* Help, the manual page and shell completion are all generated from these. An option that would do
 * nothing for the format or the input is refused. */
struct option_spec {
    const char *name;  /* without dashes */
    const char *value; /* "SIZE", "FILE", "a|b|c" (checked), or NULL for a flag */
    const char *help;  /* one short line */
    unsigned formats;  /* the FORMAT_BITs that it goes with; 0 for all */
    unsigned inputs;   /* likewise, of enum input_kind */
};

struct invocation;

struct command {
    const char *name;
    const char *operands;    /* "FILE...", "OLD NEW" */
    const char *summary;     /* the question it answers */
    const char *examples;    /* lines of "explain ...", each ending in a newline */
    unsigned min_files;      /* with 1, standard input stands in for a missing file */
    unsigned max_files;      /* 0 for any number */
    unsigned formats;        /* FORMAT_BITs */
    bool takes_only_scripts; /* whatever their names */
    /* Beside the common ones; each list ends with an empty spec. */
    const struct option_spec *options[3];
    enum status (*run)(struct invocation *invocation);
    const char *lists; /* the options that it takes lists in, between blanks; or NULL */
};

extern const struct command show_command, summary_command, diff_command, check_command,
    memory_command, profile_command, compile_command, analyze_command, doc_command;

struct given_option {
    const struct option_spec *spec;
    const char *value;
};

struct invocation {
    struct arena *arena;
    const struct command *command;
    enum format format;
    string_vec files;
    string_vec program_arguments; /* what follows a Python program and "--" */
    VEC(struct given_option) options;
    struct file_guard *guard;
    struct session *session;
    int progress_width;              /* of the line that stands on the terminal */
    struct output_file *output_file; /* with -o */
    struct writer *output;
    struct option_uses *option_uses; /* by the scripts that were compiled so far */
    struct redactor *redactor;       /* with --redact: one for all inputs, so that names agree */
};

static inline bool wants_picture(const struct invocation *invocation) {
    return (FORMAT_BIT(invocation->format) & PICTURE_FORMATS) != 0;
}

static inline bool wants_image(const struct invocation *invocation) {
    return (FORMAT_BIT(invocation->format) & IMAGE_FORMATS) != 0;
}

/* Options. A malformed value is a usage error; of a repeated option the last counts. */
bool option_given(const struct invocation *invocation, const char *name);
const char *option_text(const struct invocation *invocation, const char *name); /* or NULL */
string_vec option_texts(const struct invocation *invocation, const char *name);
string_vec option_list(const struct invocation *invocation,
                       const char *option); /* split at commas */
uint32_t option_count(const struct invocation *invocation, const char *name, uint32_t fallback);
double option_size(const struct invocation *invocation, const char *name, double fallback);
double option_number(const struct invocation *invocation, const char *name, double fallback);

/* Once a command knows what it was given: refuses the options that go with none of these kinds. */
void expect_input(const struct invocation *invocation, unsigned kinds);

/* From --all, --function, --lines, --focus, --depth, --view, --max-nodes and --source, as far as
 * the command has them. */
struct view_options option_views(const struct invocation *invocation);

/* From --ignore: a bit per row of finding_rules. */
uint32_t option_ignored_findings(const struct invocation *invocation);

_Noreturn void usage_error(const struct invocation *invocation, const char *format, ...)
    PRINTF_LIKE(2, 3);

/* "explain: ..." on standard error, made harmless for a terminal. */
void cli_note(const struct invocation *invocation, const char *format, ...) PRINTF_LIKE(2, 3);

/* With --redact, the message without file names and what it quotes. cli_note() applies it. */
const char *cli_redact_message(const struct invocation *invocation, const char *text);

/* Input. Starts the session, by the options. */
void start_session(struct invocation *invocation);

/* Reads a file or "-", or compiles a script, into `arena`, and settles it. */
struct dump *cli_read_dump(struct invocation *invocation, struct arena *arena, const char *path);

/* Jobs that all get their turn, so that one command tells every mistake. `last` starts as zero. */
void cli_attempt(struct invocation *invocation, struct outcome *last, void (*job)(void *),
                 void *argument);
void cli_end_attempts(const struct invocation *invocation, const struct outcome *last);

/* cli_read_dump(), where a script gets the sourced files and the metadata of its own `copy`. */
struct dump *cli_read_copy(struct invocation *invocation, struct arena *arena, const char *path,
                           struct project_copy copy);

/* The section that --section names, else the first of these kinds, with a note if there are more.
 * Fails if there is none; `wanted` says what, as in "a plan". */
const struct section *cli_pick_section(const struct invocation *invocation, const struct dump *dump,
                                       unsigned kinds, const char *wanted);

/* The same for the section with that number, as it was typed. */
const struct section *cli_numbered_section(const struct invocation *invocation,
                                           const struct dump *dump, const char *number,
                                           unsigned kinds, const char *wanted);

/* Output: standard output or -o. Check everything first, since nothing may be written before a
 * failure. The caller of the command flushes it. */
struct writer *cli_output(struct invocation *invocation);
/* What a command has to say, in each form that it can. Every function gets `data`. */
struct answer {
    void *data;
    const char *title;
    bool shows_title;       /* as a heading, except in plain text */
    struct subject subject; /* the plan that a page lets the reader explore, if any */
    void (*document)(struct document *document, void *data);
    void (*json)(struct json *json, void *data); /* into the open document */
    const struct graph *(*graph)(struct arena *arena, void *data);
    /* Formats that it writes itself, such as a plot's SVG, from which PNG and PDF are made. These
     * come before the others. */
    void (*write[FORMAT_COUNT])(struct writer *out, void *data);
};

/* Writes it in the format that was asked for; a usage error if it has no such form. */
void cli_answer(struct invocation *invocation, const struct answer *answer);
