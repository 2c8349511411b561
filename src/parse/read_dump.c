#include "parse/read_dump.h"

#include "base/text.h"
#include "ir/error_report.h"
#include "parse/label_lines.h"
#include "parse/sections.h"

struct grammar {
    bool (*starts)(struct lines *lines);
    void (*parse)(struct lines *lines, struct dump *dump);
};

static const struct grammar grammars[] = {
    {script_starts, parse_script},         {cplan_starts, parse_cplan},
    {lineage_starts, parse_lineage},       {plan_starts, parse_plan},
    {statistics_starts, parse_statistics}, {error_report_starts, parse_error_report},
};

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
    uint32_t count = dump->sections.count;
    struct section *last = count >= 2 ? &VEC_LAST(dump->sections) : NULL,
                   *trace = last ? last - 1 : NULL;
    if (!trace || trace->kind != SECTION_ERROR || !trace->error->may_be_survived)
        return;
    bool had_ended = count > 2 && trace[-1].kind == SECTION_STATISTICS;
    if (last->kind == SECTION_ERROR || (!had_ended && !section_is(last, PROGRAM_SECTIONS))) {
        *trace = *last;
        dump->sections.count--;
    }
}

static void read_sections(struct lines *lines, struct label_lines *labels, struct dump *dump) {
    bool asked = false; /* for statistics, since the last section */
    for (const struct line *line; (line = lines_peek(lines, 0));) {
        uint32_t at = line->length ? 0 : COUNT_OF(grammars), count = dump->sections.count;
        while (at < COUNT_OF(grammars) && !grammars[at].starts(lines))
            at++;
        if (at < COUNT_OF(grammars)) {
            label_lines_flush(labels, dump);
            grammars[at].parse(lines, dump);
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
    read_sections(lines, label_lines_create(intake), dump);
    if (!dump->sections.count)
        lines_refuse(lines);
    dump->latin1 = lines_were_latin1(lines);
    guessed_breaks guesses = lines_guesses(lines);
    VEC_EACH (guess, guesses)
        VEC_PUSH(arena, dump->guesses, *guess);
    arena_destroy(intake);
    return dump;
}
