#include "parse/read_dump.h"

#include "base/hash.h"
#include "ir/error_report.h"
#include "parse/sections.h"

static const struct grammar {
    bool (*starts)(struct lines *lines);
    void (*parse)(struct lines *lines, struct dump *dump, struct arena *scratch);
} grammars[] = {
    {script_starts, parse_script},         {cplan_starts, parse_cplan},
    {lineage_starts, parse_lineage},       {plan_starts, parse_plan},
    {statistics_starts, parse_statistics}, {error_report_starts, parse_error_report},
};

/* The one whose section starts at the current line, or NULL. */
static const struct grammar *grammar_at(struct lines *lines, const struct line *line) {
    for (size_t at = 0; line->length && at < COUNT_OF(grammars); at++)
        if (grammars[at].starts(lines))
            return &grammars[at];
    return NULL;
}

/* The launcher, a shell or a CI job echoes the command line. */
static bool asks_for_statistics(const char *text) {
    const char *option = *text == '-' ? NULL : strstr(text, " -stats");
    return option && !is_letter_or_digit(option[strlen(" -stats")]) &&
           (strstr(text, ".dml") || strcasestr(text, "systemds") || strcasestr(text, "systemml"));
}

/* As a shell says it: "Killed", or "systemds: line 9: 4711 Killed  java ...". */
static bool tells_of_kill(const char *text) {
    const char *word = strstr(text, "Killed");
    return word &&
           (word == text ? !word[strspn(word + 6, " ") + 6]
                         : word - text >= 2 && is_digit(word[-2]) && strstr(text, ": line "));
}

/* A run that fails prints its statistics first. So it survived a trace that they follow, and
 * another report after a doubtful one knows better. */
static void drop_survived_trace(struct dump *dump) {
    if (dump->sections.count < 2)
        return;
    struct section *last = &VEC_LAST(dump->sections), *trace = last - 1;
    if (trace->kind != SECTION_ERROR || !trace->error->may_be_survived)
        return;
    bool had_ended = dump->sections.count > 2 && trace[-1].kind == SECTION_STATISTICS;
    if (last->kind == SECTION_ERROR || (!had_ended && !section_is(last, PROGRAM_SECTIONS))) {
        *trace = *last;
        dump->sections.count--;
    }
}

static void read_sections(struct lines *lines, struct label_lines *labels, struct dump *dump) {
    struct arena *scratch = arena_child(labels->arena);
    bool asked = false; /* for statistics, since the last section */
    for (const struct line *line; (line = lines_peek(lines, 0));) {
        uint32_t count = dump->sections.count;
        const struct grammar *grammar = grammar_at(lines, line);
        if (grammar) {
            label_lines_flush(labels, dump);
            grammar->parse(lines, dump, scratch);
            arena_reset(scratch);
        } else {
            if (count && section_is(&VEC_LAST(dump->sections), PLAN_SECTIONS) &&
                tells_of_kill(line->text))
                VEC_LAST(dump->sections).awaits_statistics = true;
            else if (asks_for_statistics(line->text))
                asked = true;
            label_lines_read(labels, line);
            lines_advance(lines);
        }
        if (dump->sections.count > count) {
            VEC_LAST(dump->sections).awaits_statistics = asked;
            asked = false;
            drop_survived_trace(dump);
        }
    }
    if (asked && !dump->sections.count)
        refuse_at(&dump->diagnostics, 0,
                  "the run did not finish: it asked for statistics, and the log ends before them");
}

struct dump *read_dump(struct arena *arena, const char *name, const struct input *input) {
    struct dump *dump = dump_create(arena, name);
    struct arena *intake = arena_child(arena);
    struct lines *lines = lines_open(intake, input, &dump->diagnostics);
    read_sections(lines, &(struct label_lines){intake}, dump);
    if (!dump->sections.count)
        lines_refuse(lines);
    dump->latin1 = lines_were_latin1(lines);
    dump->guesses = lines_guesses(lines);
    arena_destroy(intake);
    return dump;
}

/* Scratch files are named after the process: scratch_space//_p4711_10.0.0.1//_t0/temp3 */
static uint64_t add_to_digest(uint64_t digest, const struct line *line) {
    const char *end = line->text + line->length, *slash = memchr(line->text, '/', line->length);
    const char *process = slash ? strstr(slash, "/_p") : NULL;
    const char *rest = process ? strchr(process + 1, '/') : NULL;
    if (!rest)
        return XXH3_64bits_withSeed(line->text, line->length, digest);
    digest = XXH3_64bits_withSeed(line->text, (size_t)(process - line->text), digest);
    return XXH3_64bits_withSeed(rest, (size_t)(end - rest), digest);
}

static bool skip_plan(struct lines *lines, struct skimmed_log *log) {
    const struct line *line = lines_peek(lines, 0);
    log->plan_line = line->number;
    for (; line && line->length; line = lines_next(lines)) {
        if (line->dashes < 2 && *line->text != '#' && !text_starts_with(line->text, "PROGRAM"))
            return false;
        log->plan_digest = add_to_digest(log->plan_digest, line);
    }
    return line != NULL;
}

static bool skim_lines(struct lines *lines, struct label_lines *labels, struct skimmed_log *log) {
    struct dump *dump = log->dump;
    for (const struct line *line; (line = lines_peek(lines, 0));) {
        const struct grammar *grammar = grammar_at(lines, line);
        if (!grammar) {
            if (!log->plan_line)
                label_lines_read(labels, line);
            lines_advance(lines);
            continue;
        }
        if (dump->sections.count)
            return false;
        label_lines_flush(labels, dump);
        if (grammar->parse == parse_statistics)
            parse_statistics(lines, dump, labels->arena);
        else if (grammar->parse != parse_plan || log->plan_line || !skip_plan(lines, log))
            return false;
    }
    return dump->sections.count == 1 && !dump->diagnostics.warnings.count;
}

bool skim_log(struct arena *arena, const char *name, const struct input *input,
              struct skimmed_log *log) {
    *log = (struct skimmed_log){dump_create(arena, name)};
    struct arena *intake = arena_child(arena);
    bool is_plain = skim_lines(lines_open(intake, input, &log->dump->diagnostics),
                               &(struct label_lines){intake}, log);
    arena_destroy(intake);
    return is_plain;
}
