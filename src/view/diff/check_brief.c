#include "view/diff/check_brief.h"

#include "base/text.h"

enum { FILES_SHOWN = 8, LINES_SHOWN = 6, WIDEST_CODE = 48, WIDEST_MESSAGE = 200 };

static bool is_worth_a_row(const struct checked_file *file) {
    return file->figures.work || file->updated || file_ruling(file) != RULING_PASSED;
}

static void list_file(struct table *table, const struct checked_file *file) {
    enum ruling ruling = file_ruling(file);
    table_row(table, 0, 0);
    table_text(table, TONE_PLAIN, file->name);
    if (ruling != RULING_PASSED && file->judgements.count > 1)
        table_cell(table, TONE_BAD, "%s (%s)", ruling_text(ruling),
                   judgements_text(table->arena, file));
    else if (ruling != RULING_PASSED)
        table_text(table, TONE_BAD, ruling_text(ruling));
    else
        table_text(table, TONE_GOOD,
                   file->updated                     ? "baseline written"
                   : file->verdict == VERDICT_BETTER ? "better"
                                                     : ruling_text(ruling));
    const char *figures[] = {file->figures.work, file->figures.peak, file->figures.heap};
    for (size_t at = 0; at < COUNT_OF(figures); at++)
        table_text(table, TONE_PLAIN, figures[at] ? figures[at] : "");
}

static void list_files(struct document *document, const check_report *report, bool all) {
    static const struct column columns[] = {{"Plan", COLUMN_CODE},
                                            {"Verdict", COLUMN_TEXT},
                                            {"Work", COLUMN_TEXT},
                                            {"Peak memory", COLUMN_TEXT},
                                            {"Heap to run", COLUMN_TEXT}};
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    uint32_t listed = 0;
    for (enum ruling ruling = 0; ruling < RULING_COUNT; ruling++)
        VEC_EACH (file, *report)
            if (file_ruling(file) == ruling && (all || is_worth_a_row(file)) &&
                (listed++ < FILES_SHOWN || all))
                list_file(table, file);
    table_finish(table);
    if (listed > FILES_SHOWN && !all)
        document_text(document, TONE_QUIET, "%s",
                      describe_more(document->arena, listed - FILES_SHOWN, "plan"));
}

static void list_blame(struct table *table, const struct blame *blame, bool with_code) {
    const struct check_message *message = blame->messages.items[0];
    table_row(table, 0, 0);
    if (blame->line)
        table_cell(table, TONE_PLAIN, "%s:%u", blame->path, blame->line);
    else
        table_text(table, TONE_PLAIN, blame->path);
    table_text(table, TONE_BAD, blame_ids(table->arena, blame));
    if (with_code)
        table_text(table, TONE_PLAIN,
                   text_shorten(table->arena, message->source.text ? message->source.text : "",
                                WIDEST_CODE));
    table_text(table, TONE_PLAIN, text_shorten(table->arena, message->text, WIDEST_MESSAGE));
}

static void list_blames(struct document *document, const check_report *report, bool all) {
    static const struct column plain[] = {
        {"Where", COLUMN_CODE}, {"Failure", COLUMN_TEXT}, {"Why", COLUMN_TEXT}};
    static const struct column coded[] = {{"Where", COLUMN_CODE},
                                          {"Failure", COLUMN_TEXT},
                                          {"Line", COLUMN_CODE},
                                          {"Why", COLUMN_TEXT}};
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
    if (shown < blames.count)
        document_text(document, TONE_QUIET, "%s",
                      describe_more(document->arena, blames.count - shown, "line"));
}

void check_report_brief(struct document *document, const check_report *report, bool all) {
    document_heading(document, 3, "explain check: %s",
                     check_report_headline(document->arena, report));
    list_files(document, report, all);
    list_blames(document, report, all);
}
