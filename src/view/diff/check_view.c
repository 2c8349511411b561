/* A check as a document, in full or on one screen, and as JSON. */
#include "view/diff/check_report.h"
#include "view/diff/diff_view.h"
#include "view/plan/describe.h"

enum { SHOWN_PER_ID = 5, WIDEST_LINE = 94 };
enum { FILES_SHOWN = 8, LINES_SHOWN = 6, WIDEST_CODE = 48, WIDEST_MESSAGE = 200 }; /* in brief */

static const struct {
    const char *label, *json_key;
    enum tone tone;
} levels[] = {
    [CHECK_ERROR] = {"ERROR", "errors", TONE_BAD},
    [CHECK_FAILURE] = {"FAIL", "failures", TONE_BAD},
    [CHECK_NOTE] = {"note", "notes", TONE_NOTE},
};

/* "max-slowdown: passed; run: 1 failed, 3 passed" */
static const char *judgements_text(struct arena *arena, const struct checked_file *file) {
    string_vec ids = {0};
    VEC_EACH (judgement, file->judgements)
        if (index_of_text(ids, judgement->id) == NO_INDEX)
            VEC_PUSH(arena, ids, judgement->id);
    VEC_EACH (id, ids) {
        uint32_t counts[RULING_COUNT] = {0}, all = 0;
        VEC_EACH (judgement, file->judgements) {
            counts[judgement->ruling] += text_equal(judgement->id, *id);
            all += text_equal(judgement->id, *id);
        }
        string_vec parts = {0};
        for (enum ruling ruling = 0; ruling < RULING_COUNT; ruling++)
            if (counts[ruling])
                VEC_PUSH(arena, parts,
                         all > 1 ? arena_format(arena, "%u %s", counts[ruling], ruling_text(ruling))
                                 : ruling_text(ruling));
        *id = arena_format(arena, "%s: %s", *id, join_texts(arena, parts, ", "));
    }
    return join_texts(arena, ids, "; ");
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
        TABLE_TEXTS(table, TONE_PLAIN, "", arena_copy(table->arena, rest, (size_t)(end - rest)));
        rest = end + (*end != '\0');
    }
}

static void list_message(struct table *table, const struct check_message *message) {
    const char *line = message->line ? arena_format(table->arena, " @%u", message->line) : "";
    table_row(table, 0, message->line);
    table_text(table, levels[message->level].tone, levels[message->level].label);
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

/* A line of a script is told once: its worst failure, under the ids of them all. */
static check_messages by_line(struct arena *arena, struct checked_file file) {
    const char **ids = NEW_ARRAY(arena, const char *, file.messages.count);
    blame_vec blames = blames_of(arena, &(check_report){&file, 1, 1});
    VEC_EACH (blame, blames)
        ids[VEC_INDEX(file.messages, blame->messages.items[0])] =
            join_texts(arena, blamed_ids(arena, blame, 1), ", ");
    check_messages merged = {0};
    for (uint32_t at = 0; at < file.messages.count; at++) {
        struct check_message message = file.messages.items[at];
        if (message.level == CHECK_FAILURE && message.source.text && *message.source.text)
            message.id = ids[at];
        if (message.id)
            VEC_PUSH(arena, merged, message);
    }
    return merged;
}

static void list_messages(struct document *document, check_messages messages, bool all) {
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT});
    for (uint32_t first = 0, end = 0; first < messages.count; first = end) {
        const struct check_message *lead = &messages.items[first];
        while (end < messages.count && text_equal(messages.items[end].id, lead->id))
            end++;
        bool is_cut = !all && lead->level != CHECK_ERROR && end - first > SHOWN_PER_ID + 1;
        VEC_RANGE (message, messages, first, is_cut ? first + SHOWN_PER_ID : end)
            list_message(table, message);
        if (!is_cut)
            continue;
        table_line(table, 0, levels[lead->level].tone, "%s", levels[lead->level].label);
        table_cell(table, TONE_QUIET, "%s: %s", lead->id,
                   describe_more(table->arena, end - first - SHOWN_PER_ID, NULL));
    }
    table_finish(table);
}

static void describe_file(struct document *document, const struct checked_file *file, bool all) {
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
    list_messages(document, all ? file->messages : by_line(document->arena, *file), all);
}

void check_report_describe(struct document *document, const check_report *report, bool all) {
    VEC_EACH (file, *report)
        describe_file(document, file, all);
    if (report->count > 1)
        document_text(document, TONE_STRONG, "%s", check_report_headline(document->arena, report));
}

static bool is_worth_a_row(const struct checked_file *file) {
    return file->figures.work || file->updated || file_ruling(file) != RULING_PASSED;
}

static void list_file(struct table *table, const struct checked_file *file) {
    enum ruling ruling = file_ruling(file);
    table_line(table, 0, TONE_PLAIN, "%s", file->name);
    if (ruling != RULING_PASSED && file->judgements.count > 1)
        table_cell(table, TONE_BAD, "%s (%s)", ruling_text(ruling),
                   judgements_text(table->arena, file));
    else if (ruling != RULING_PASSED)
        table_text(table, TONE_BAD, ruling_text(ruling));
    else
        table_text(table, TONE_GOOD,
                   file->updated     ? "baseline written"
                   : file->is_better ? "better"
                                     : ruling_text(ruling));
    if (file->figures.work)
        TABLE_TEXTS(table, TONE_PLAIN, file->figures.work, file->figures.peak, file->figures.heap);
    else
        TABLE_TEXTS(table, TONE_PLAIN, "", "", "");
}

static void list_files(struct document *document, const check_report *report, bool all) {
    struct table *table = TABLE_BEGIN(document, {"Plan", COLUMN_CODE}, {"Verdict"}, {"Work"},
                                      {"Peak memory"}, {"Heap to run"});
    uint32_t listed = 0;
    for (enum ruling ruling = 0; ruling < RULING_COUNT; ruling++)
        VEC_EACH (file, *report)
            if (file_ruling(file) == ruling && (all || is_worth_a_row(file)) &&
                (listed++ < FILES_SHOWN || all))
                list_file(table, file);
    table_finish(table);
    document_more(document, all ? 0 : listed - smaller(listed, FILES_SHOWN), "plan");
}

static void list_blame(struct table *table, const struct blame *blame, bool with_code) {
    const struct check_message *message = blame->messages.items[0];
    table_line(table, 0, TONE_PLAIN, blame->line ? "%s:%u" : "%s", blame->path, blame->line);
    table_text(table, TONE_BAD, join_texts(table->arena, blamed_ids(table->arena, blame, 1), ", "));
    if (with_code)
        table_text(table, TONE_PLAIN,
                   text_on_one_line(table->arena, message->source.text, WIDEST_CODE));
    table_text(table, TONE_PLAIN, text_shorten(table->arena, message->text, WIDEST_MESSAGE));
}

static void list_blames(struct document *document, const check_report *report, bool all) {
    static const struct column plain[] = {{"Where", COLUMN_CODE}, {"Failure"}, {"Why"}};
    static const struct column coded[] = {
        {"Where", COLUMN_CODE}, {"Failure"}, {"Line", COLUMN_CODE}, {"Why"}};
    blame_vec blames = blames_of(document->arena, report);
    uint32_t shown = all ? blames.count : smaller(blames.count, LINES_SHOWN);
    bool with_code = false;
    for (uint32_t at = 0; at < shown; at++)
        with_code |= blames.items[at].messages.items[0]->source.text != NULL;
    struct table *table = with_code ? table_begin(document, coded, COUNT_OF(coded))
                                    : table_begin(document, plain, COUNT_OF(plain));
    for (uint32_t at = 0; at < shown; at++)
        list_blame(table, &blames.items[at], with_code);
    table_finish(table);
    document_more(document, blames.count - shown, "line");
}

void check_report_brief(struct document *document, const check_report *report, bool all) {
    document_heading(document, 3, "explain check: %s",
                     check_report_headline(document->arena, report));
    list_files(document, report, all);
    list_blames(document, report, all);
}

static void put_messages(struct json *json, const struct checked_file *file,
                         enum check_level level) {
    json_open_array(json, levels[level].json_key);
    VEC_EACH (message, file->messages) {
        if (message->level != level)
            continue;
        json_open_row(json, NULL);
        json_put_string(json, "id", message->id);
        json_put_line(json, "line", message->line);
        json_put_string(json, "place", message->location);
        json_put_string(json, "message", message->text);
        struct source_line source = message->source;
        if (source.path)
            json_put_lines(json, source.path, source.line, source.last_line,
                           source.text ? source.text : "");
        else
            json_put_null(json, "source");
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
        for (unsigned is_new = 0; is_new < 2 && file->figures.work; is_new++) {
            json_open_row(json, is_new ? "new" : "old");
            json_put_figures(json, is_new ? file->after : file->before);
            json_close(json);
        }
        for (enum check_level level = CHECK_ERROR; level <= CHECK_NOTE; level++)
            put_messages(json, file, level);
    }
}
