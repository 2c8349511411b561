/* What every format says of a check. */
#include "view/diff/check_report.h"

#include "base/hash.h"

void add_check_message(struct arena *arena, struct checked_file *file,
                       struct check_message message) {
    const char **texts[] = {&message.text, &message.location, &message.source.path,
                            &message.source.text};
    for (size_t at = 0; at < COUNT_OF(texts); at++)
        *texts[at] = *texts[at] ? arena_copy_text(arena, *texts[at]) : NULL;
    VEC_PUSH(arena, file->messages, message);
}

void add_checked_file(struct arena *arena, check_report *report, const struct checked_file *file) {
    struct checked_file sorted = *file;
    sorted.messages = (check_messages){0};
    for (enum check_level level = CHECK_ERROR; level <= CHECK_NOTE; level++)
        VEC_EACH (message, file->messages)
            if (message->level == level)
                VEC_PUSH(arena, sorted.messages, *message);
    VEC_PUSH(arena, *report, sorted);
}

const char *ruling_text(enum ruling ruling) {
    static const char *const texts[RULING_COUNT] = {"not judged", "failed", "passed"};
    return texts[ruling];
}

const char *ruling_name(enum ruling ruling) {
    return ruling == RULING_NOT_JUDGED ? "not-judged" : ruling_text(ruling);
}

const char *criterion_id(enum criterion criterion) {
    static const char *const ids[CRITERION_COUNT] = {"baseline", "max-distributed", "max-memory",
                                                     "forbid", "fail-on"};
    return ids[criterion];
}

void json_put_judgements(struct json *json, const struct checked_file *file) {
    json_put_string(json, "outcome", ruling_name(file_ruling(file)));
    JSON_ROWS (json, "checks", judgement, file->judgements) {
        json_put_string(json, "id", judgement->id);
        json_put_string(json, "subject", judgement->subject);
        json_put_string(json, "outcome", ruling_name(judgement->ruling));
    }
}

const char *check_report_headline(struct arena *arena, const check_report *report) {
    uint32_t failed = count_files_ruled(report, RULING_FAILED), updated = 0, withheld = 0,
             all = report->count;
    uint32_t unjudged = count_files_ruled(report, RULING_NOT_JUDGED);
    const char *noun = "plan";
    VEC_EACH (file, *report) {
        updated += file->updated;
        withheld += file->is_withheld;
        noun = file->runs ? "comparison" : file->plans > 1 ? "file" : noun;
    }
    struct writer *out = writer_to_memory(arena);
    if (unjudged)
        write_format(out, "%u of %u %s%s could not be judged, %u failed", unjudged, all, noun,
                     plural(all), failed);
    else if (failed)
        write_format(out, "%u of %u %s%s failed", failed, all, noun, plural(all));
    else
        write_format(out, "%u %s%s passed", all, noun, plural(all));
    if (updated)
        write_format(out, ", %u baseline%s written", updated, plural(updated));
    if (withheld)
        write_text(out, updated ? arena_format(arena, "; %u not written", withheld)
                                : "; no baseline was written");
    return writer_text(out);
}

const char *check_message_line(struct arena *arena, const struct checked_file *file,
                               const struct check_message *message) {
    if (message->level == CHECK_ERROR)
        return message->text;
    if (message->source.path)
        return arena_format(arena, "%s:%u: %s: %s", message->source.path, message->source.line,
                            message->id, message->text);
    return arena_format(arena, "%s%s: %s: %s%s", file->name,
                        message->line ? arena_format(arena, ":%u", message->line) : "", message->id,
                        message->text,
                        message->location ? arena_format(arena, " (%s)", message->location) : "");
}

/* The worst of each file first, so that a limit on their number leaves out no file. */
static int worst_first(const void *left, const void *right) {
    const struct blame *a = left, *b = right;
    const struct check_message *first = a->messages.items[0], *second = b->messages.items[0];
    return FIRST_ORDER(ORDER(a->rank, b->rank), ORDER(first->level, second->level),
                       ORDER(second->weight, first->weight), ORDER(a->file, b->file));
}

blame_vec blames_of(struct arena *arena, const check_report *report) {
    blame_vec blames = {0};
    struct map blame_at = {arena};
    VEC_EACH (file, *report) {
        uint32_t rank = 0;
        VEC_EACH (message, file->messages) {
            if (message->level == CHECK_NOTE)
                continue;
            struct blame blame = {file, message->source.path ? message->source.path : file->name,
                                  message->source.path ? message->source.line : message->line};
            uint64_t key = HASH(VEC_INDEX(*report, file), blame.line, hash_text(blame.path));
            uint32_t at = map_number(&blame_at, key);
            if (at == blames.count) {
                blame.rank = rank++;
                VEC_PUSH(arena, blames, blame);
            }
            VEC_PUSH(arena, blames.items[at].messages, message);
        }
    }
    VEC_SORT(blames, worst_first);
    return blames;
}

string_vec blamed_ids(struct arena *arena, const struct blame *blames, uint32_t count) {
    string_vec ids = {0};
    for (uint32_t at = 0; at < count; at++)
        VEC_EACH (message, blames[at].messages)
            if (index_of_text(ids, (*message)->id) == NO_INDEX)
                VEC_PUSH(arena, ids, (*message)->id);
    return ids;
}

const char *blame_text(struct arena *arena, const struct blame *blame,
                       const struct check_message *message) {
    if (message->level == CHECK_ERROR) {
        const char *location = blame->line
                                   ? arena_format(arena, "%s:%u: ", blame->path, blame->line)
                                   : arena_format(arena, "%s: ", blame->path);
        return message->text + (text_starts_with(message->text, location) ? strlen(location) : 0);
    }
    if (message->source.path && !text_equal(blame->path, blame->file->name))
        return arena_format(arena, "%s (as %s uses it)", message->text, blame->file->name);
    return message->location && !message->source.path
               ? arena_format(arena, "%s (%s)", message->text, message->location)
               : message->text;
}

static const struct {
    const char *id, *title, *advice;
} others[] = {
    {"max-distributed", "the plan has more distributed operations than its limit",
     "explain memory names the heap that keeps them local."},
    {"max-memory", "the peak of memory is above its limit",
     "explain memory shows what is held at the peak."},
    {"slowdown", "the runs are slower than those of the baseline",
     "explain diff on the old and the new runs shows where the time went."},
    {"forbid", "the plan has a forbidden operation", "Rewrite the line, or drop it from --forbid."},
    {"no-baseline", "a plan has no baseline", "explain check --update writes one."},
    {"no-plan", "a baseline has no plan", "Restore the script, or delete its baseline."},
    {"no-run", "a run of the baseline has no new one", "Repeat that run, or delete its log."},
    {"not-judged", "a file could not be judged", "Mend the cause that the message names."},
};

struct check_help check_help_for(struct arena *arena, const char *id) {
    for (size_t at = 0; at < finding_rule_count; at++)
        if (text_equal(id, finding_rules[at]->id))
            return (struct check_help){"A finding that fails explain check",
                                       finding_rules[at]->title, finding_rules[at]->advice};
    for (size_t at = 0; at < COUNT_OF(others); at++)
        if (text_equal(id, others[at].id))
            return (struct check_help){"explain check does not pass", others[at].title,
                                       others[at].advice};
    return (struct check_help){
        "Compared with the baseline of this SystemDS plan",
        regression_rules[regression_named(id)].title,
        arena_format(arena,
                     "explain diff on the baseline and the script shows the change. Undo "
                     "it, accept it with explain check --update, or add --ignore %s.",
                     id)};
}
