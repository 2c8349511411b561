#include "view/diff/check_report.h"

#include "base/text.h"
#include "base/units.h"

enum { SHOWN_PER_RULE = 5, WIDEST_LINE = 94 };

uint32_t count_failures(const struct checked_file *file) {
    uint32_t count = 0;
    VEC_EACH (remark, file->remarks)
        count += remark->fails;
    return count;
}

uint32_t count_failed_files(const check_report *report) {
    uint32_t count = 0;
    VEC_EACH (file, *report)
        count += count_failures(file) > 0;
    return count;
}

const char *check_report_headline(struct arena *arena, const check_report *report) {
    uint32_t failed = count_failed_files(report), updated = 0, all = report->count;
    VEC_EACH (file, *report)
        updated += file->updated;
    const char *headline =
        failed ? arena_format(arena, "%u of %u plan%s failed", failed, all, plural(all))
               : arena_format(arena, "%u plan%s passed", all, plural(all));
    return updated ? arena_format(arena, "%s, %u baseline%s written", headline, updated,
                                  plural(updated))
                   : headline;
}

const char *remark_text(struct arena *arena, const struct checked_file *file,
                        const struct remark *remark) {
    return arena_format(arena, "%s%s: %s: %s%s", file->name,
                        remark->line ? arena_format(arena, ":%u", remark->line) : "", remark->rule,
                        remark->message,
                        remark->place ? arena_format(arena, " (%s)", remark->place) : "");
}

/* Breaks a long message where its clauses end. */
static void list_message(struct table *table, const struct remark *remark) {
    for (const char *rest = remark->message; *rest;) {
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

static void list_remark(struct table *table, const struct remark *remark) {
    const char *line = remark->line ? arena_format(table->arena, " @%u", remark->line) : "";
    table_row(table, 0, remark->line);
    table_text(table, remark->fails ? TONE_BAD : TONE_NOTE, remark->fails ? "FAIL" : "note");
    if (!remark->fails) {
        table_cell(table, TONE_PLAIN, "%s%s", remark->message, line);
        return;
    }
    table_cell(table, TONE_STRONG, "%s%s%s%s", remark->rule, line, remark->place ? ": " : "",
               remark->place ? remark->place : "");
    list_message(table, remark);
}

static void describe_file(struct document *document, const struct checked_file *file, bool all) {
    static const struct column columns[] = {{NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT}};
    bool failed = count_failures(file) > 0;
    const char *relation = !file->baseline ? "" : file->updated ? ", written to " : ", against ";
    document_text(document, failed ? TONE_BAD : TONE_GOOD, "%s  %s%s%s",
                  failed ? "FAILED" : "passed", file->name, relation,
                  file->baseline ? file->baseline : "");
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    const struct remark *remarks = file->remarks.items;
    for (uint32_t first = 0, end = 0; first < file->remarks.count; first = end) {
        while (end < file->remarks.count && text_equal(remarks[end].rule, remarks[first].rule))
            end++;
        uint32_t shown = all || end - first <= SHOWN_PER_RULE + 1 ? end - first : SHOWN_PER_RULE;
        for (uint32_t at = first; at < first + shown; at++)
            list_remark(table, &remarks[at]);
        if (first + shown == end)
            continue;
        table_row(table, 0, 0);
        table_text(table, remarks[first].fails ? TONE_BAD : TONE_NOTE,
                   remarks[first].fails ? "FAIL" : "note");
        table_cell(table, TONE_QUIET, "%s: %s", remarks[first].rule,
                   describe_more(table->arena, end - first - shown, NULL));
    }
    table_finish(table);
}

void check_report_describe(struct document *document, const check_report *report, bool all) {
    VEC_EACH (file, *report)
        describe_file(document, file, all);
    if (report->count > 1)
        document_text(document, TONE_STRONG, "%s", check_report_headline(document->arena, report));
}

static void put_remarks(struct json *json, const char *key, const struct checked_file *file,
                        bool failures) {
    json_open_array(json, key);
    VEC_EACH (remark, file->remarks) {
        if (remark->fails != failures)
            continue;
        json_open_record(json, NULL);
        json_put_string(json, "id", remark->rule);
        json_put_count(json, "line", remark->line ? (int64_t)remark->line : -1);
        json_put_string(json, "place", remark->place);
        json_put_string(json, "message", remark->message);
        json_close(json);
    }
    json_close(json);
}

void check_report_json(struct json *json, const check_report *report) {
    json_put_bool(json, "passed", count_failed_files(report) == 0);
    json_open_array(json, "files");
    VEC_EACH (file, *report) {
        json_open_object(json, NULL);
        json_put_string(json, "name", file->name);
        json_put_string(json, "baseline", file->baseline);
        json_put_bool(json, "passed", count_failures(file) == 0);
        json_put_bool(json, "updated", file->updated);
        put_remarks(json, "failures", file, true);
        put_remarks(json, "notes", file, false);
        json_close(json);
    }
    json_close(json);
}
