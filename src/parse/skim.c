#include "parse/skim.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/text.h"
#include "parse/label_lines.h"
#include "parse/sections.h"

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
        if (cplan_starts(lines) || lineage_starts(lines) || script_starts(lines))
            return false;
        if (plan_starts(lines)) {
            label_lines_flush(labels, dump);
            if (log->plan_line || dump->sections.count || !skip_plan(lines, log))
                return false;
        } else if (statistics_starts(lines)) {
            if (dump->sections.count)
                return false;
            label_lines_flush(labels, dump);
            parse_statistics(lines, dump);
        } else if (error_report_starts(lines)) {
            return false;
        } else {
            if (!log->plan_line)
                label_lines_read(labels, line);
            lines_advance(lines);
        }
    }
    return dump->sections.count == 1 && !dump->diagnostics.warnings.count;
}

bool skim_log(struct arena *arena, const char *name, const struct input *input,
              struct skimmed_log *log) {
    *log = (struct skimmed_log){dump_create(arena, name)};
    struct arena *intake = arena_child(arena);
    bool is_plain = skim_lines(lines_open(intake, input, &log->dump->diagnostics),
                               label_lines_create(intake), log);
    arena_destroy(intake);
    return is_plain;
}
