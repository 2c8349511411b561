#include "parse/read_dump.h"

#include "parse/sections.h"

struct grammar {
    bool (*starts)(struct lines *lines);
    void (*parse)(struct lines *lines, struct dump *dump);
};

static const struct grammar grammars[] = {
    {cplan_starts, parse_cplan},
    {lineage_starts, parse_lineage},
    {plan_starts, parse_plan},
    {statistics_starts, parse_statistics},
    {error_report_starts, parse_error_report},
};

struct dump *read_dump(struct arena *arena, const char *name, const struct input *input) {
    struct dump *dump = dump_create(arena, name);
    struct arena *intake = arena_child(arena);
    struct lines *lines = lines_open(intake, input, &dump->diagnostics);
    while (lines_peek(lines, 0)) {
        size_t at = 0;
        while (at < COUNT_OF(grammars) && !grammars[at].starts(lines))
            at++;
        if (at < COUNT_OF(grammars))
            grammars[at].parse(lines, dump);
        else
            lines_advance(lines);
    }
    if (!dump->sections.count)
        lines_refuse(lines);
    dump->latin1 = lines_were_latin1(lines);
    arena_destroy(intake);
    return dump;
}
