#include "view/diff/check_report.h"

#include "base/symbols.h"
#include "base/text.h"
#include "base/units.h"

enum { SHOWN_PER_ID = 5, WIDEST_LINE = 94 };

static const struct {
    const char *of_message, *json_key;
    enum tone message_tone;
} levels[] = {
    [CHECK_ERROR] = {"ERROR", "errors", TONE_BAD},
    [CHECK_FAILURE] = {"FAIL", "failures", TONE_BAD},
    [CHECK_NOTE] = {"note", "notes", TONE_NOTE},
};

void add_check_message(struct arena *arena, struct checked_file *file,
                       struct check_message message) {
    message.text = arena_copy_text(arena, message.text);
    if (message.location)
        message.location = arena_copy_text(arena, message.location);
    if (message.source.path)
        message.source.path = arena_copy_text(arena, message.source.path);
    if (message.source.text)
        message.source.text = arena_copy_text(arena, message.source.text);
    VEC_PUSH(arena, file->messages, message);
}

void add_checked_file(struct arena *arena, check_report *report, const struct checked_file *file) {
    struct checked_file sorted = *file;
    sorted.messages.items = NULL;
    sorted.messages.count = sorted.messages.capacity = 0;
    for (enum check_level level = CHECK_ERROR; level <= CHECK_NOTE; level++)
        VEC_EACH (message, file->messages)
            if (message->level == level)
                VEC_PUSH(arena, sorted.messages, *message);
    VEC_PUSH(arena, *report, sorted);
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
        write_format(out, "; %s",
                     updated ? arena_format(arena, "%u not written", withheld)
                             : "no baseline was written");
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

/* Breaks a long message where its clauses end. */
static void list_clauses(struct table *table, const struct check_message *message) {
    for (const char *rest = message->text; *rest;) {
        const char *end = rest + strlen(rest);
        if (end - rest > WIDEST_LINE)
            for (const char *stop = strstr(rest, "; ");
                 stop && (!*end || stop - rest < WIDEST_LINE); stop = strstr(stop + 1, "; "))
                end = stop + 1;
        table_row(table, 0, 0);
        table_text(table, TONE_PLAIN, "");
        table_text(table, TONE_PLAIN, arena_copy(table->arena, rest, (size_t)(end - rest)));
        rest = end + (*end != '\0');
    }
}

static void list_message(struct table *table, const struct check_message *message) {
    const char *line = message->line ? arena_format(table->arena, " @%u", message->line) : "";
    table_row(table, 0, message->line);
    table_text(table, levels[message->level].message_tone, levels[message->level].of_message);
    if (message->level != CHECK_FAILURE) {
        table_cell(table, TONE_PLAIN, "%s%s", message->text, line);
        return;
    }
    table_cell(table, TONE_STRONG, "%s%s%s%s", message->id, line, message->location ? ": " : "",
               message->location ? message->location : "");
    if (message->source.text && *message->source.text) {
        table_row(table, 0, 0);
        table_text(table, TONE_PLAIN, "");
        table_cell(table, TONE_QUIET, "%u | %s", message->source.line,
                   text_on_one_line(table->arena, message->source.text, WIDEST_LINE));
    }
    list_clauses(table, message);
}

const char *blame_ids(struct arena *arena, const struct blame *blame) {
    struct writer *out = writer_to_memory(arena);
    struct symbols ids = symbols_create(arena);
    VEC_EACH (message, blame->messages) {
        const char *id = (*message)->id;
        if (!symbols_find(&ids, id, strlen(id)))
            write_format(out, "%s%s", out->length ? ", " : "", id);
        symbols_add(&ids, id);
    }
    return writer_text(out);
}

/* A line of a script is told once: its worst failure, under the ids of them all. */
static struct checked_file by_line(struct arena *arena, const struct checked_file *file) {
    struct checked_file merged = *file;
    const struct check_message *messages = file->messages.items;
    const char **ids = NEW_ARRAY(arena, const char *, file->messages.count);
    blame_vec blames = blames_of(arena, &(check_report){&merged, 1, 1});
    VEC_EACH (blame, blames)
        ids[blame->messages.items[0] - messages] = blame_ids(arena, blame);
    merged.messages.items = NULL;
    merged.messages.count = merged.messages.capacity = 0;
    for (uint32_t at = 0; at < file->messages.count; at++) {
        struct check_message message = messages[at];
        if (message.level == CHECK_FAILURE && message.source.text && *message.source.text)
            message.id = ids[at];
        if (message.id)
            VEC_PUSH(arena, merged.messages, message);
    }
    return merged;
}

static void describe_file(struct document *document, const struct checked_file *file, bool all) {
    static const struct column columns[] = {{NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT}};
    static const char *const titles[RULING_COUNT] = {"NOT JUDGED", "FAILED", "passed"};
    enum ruling ruling = file_ruling(file);
    const char *relation = !file->baseline     ? ""
                           : file->updated     ? ", written to "
                           : file->is_withheld ? ", not written to "
                                               : ", against ";
    document_text(document, ruling == RULING_PASSED ? TONE_GOOD : TONE_BAD, "%s  %s%s%s%s",
                  titles[ruling], file->name,
                  file->plans > 1  ? arena_format(document->arena, " (%u plans)", file->plans)
                  : file->runs > 1 ? arena_format(document->arena, " (%u runs)", file->runs)
                                   : "",
                  relation, file->baseline ? file->baseline : "");
    if (file->judgements.count > 1 && (all || ruling != RULING_PASSED))
        document_text(document, TONE_PLAIN, "%s", judgements_text(document->arena, file));
    if (file->figures.work)
        document_text(document, TONE_PLAIN, "%s", figures_line(document->arena, file->figures));
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    const struct check_message *messages = file->messages.items;
    for (uint32_t first = 0, end = 0; first < file->messages.count; first = end) {
        while (end < file->messages.count && text_equal(messages[end].id, messages[first].id))
            end++;
        uint32_t shown =
            all || messages[first].level == CHECK_ERROR || end - first <= SHOWN_PER_ID + 1
                ? end - first
                : SHOWN_PER_ID;
        for (uint32_t at = first; at < first + shown; at++)
            list_message(table, &messages[at]);
        if (first + shown == end)
            continue;
        table_row(table, 0, 0);
        table_text(table, levels[messages[first].level].message_tone,
                   levels[messages[first].level].of_message);
        table_cell(table, TONE_QUIET, "%s: %s", messages[first].id,
                   describe_more(table->arena, end - first - shown, NULL));
    }
    table_finish(table);
}

void check_report_describe(struct document *document, const check_report *report, bool all) {
    VEC_EACH (file, *report) {
        struct checked_file shown = all ? *file : by_line(document->arena, file);
        describe_file(document, &shown, all);
    }
    if (report->count > 1)
        document_text(document, TONE_STRONG, "%s", check_report_headline(document->arena, report));
}

static void put_source(struct json *json, const struct source_line *source) {
    if (!source->path) {
        json_put_null(json, "source");
        return;
    }
    json_open_row(json, "source");
    json_put_string(json, "file", source->path);
    json_put_integer(json, "line", source->line);
    json_put_integer(json, "last_line", source->last_line);
    json_put_string(json, "text", source->text ? source->text : "");
    json_close(json);
}

static void put_messages(struct json *json, const struct checked_file *file,
                         enum check_level level) {
    json_open_array(json, levels[level].json_key);
    VEC_EACH (message, file->messages) {
        if (message->level != level)
            continue;
        json_open_row(json, NULL);
        json_put_string(json, "id", message->id);
        json_put_count(json, "line", message->line ? (int64_t)message->line : -1);
        json_put_string(json, "place", message->location);
        json_put_string(json, "message", message->text);
        put_source(json, &message->source);
        json_close(json);
    }
    json_close(json);
}

void check_report_json(struct json *json, const check_report *report) {
    json_put_bool(json, "passed", report_ruling(report) == RULING_PASSED);
    json_put_string(json, "outcome", ruling_name(report_ruling(report)));
    JSON_OBJECTS (json, "files", file, *report) {
        json_put_string(json, "name", file->name);
        json_put_string(json, "baseline", file->baseline);
        json_put_bool(json, "passed", file_ruling(file) == RULING_PASSED);
        json_put_judgements(json, file);
        json_put_bool(json, "updated", file->updated);
        json_put_count(json, "plans", file->plans);
        for (enum side side = 0; side < SIDE_COUNT && file->figures.work; side++) {
            json_open_row(json, side == SIDE_OLD ? "old" : "new");
            json_put_figures(json, file->numbers[side]);
            json_close(json);
        }
        for (enum check_level level = CHECK_ERROR; level <= CHECK_NOTE; level++)
            put_messages(json, file, level);
    }
}
